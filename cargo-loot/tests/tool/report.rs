//! The report: its data, and the page in a real browser, which is `chromium`, or the program that `CHROMIUM` names.

use std::process::Command;

use serde_json::{Value, json};

use crate::{Folder, HOSTILE, LOOT};

/// Opens the report of `tables`, and gives the value of the function body `script`.
fn in_browser(tables: &str, script: &str) -> Value {
    let folder = Folder::with(&[("loot.json", tables)]);
    let probe = format!(
        "<script>const all = (selector) => [...document.querySelectorAll(selector)];\
         const texts = (selector) => all(selector).map((element) => element.textContent);\
         document.body.textContent = `RESULT ${{encodeURIComponent(JSON.stringify((() => {{ {script} }})()))}} `;</script></body>"
    );
    let page = folder.0.path().join("page.html");
    std::fs::write(&page, folder.out("report loot.json -o -").replace("</body>", &probe)).unwrap();

    let mut browser = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    browser.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
    ]);
    browser.args(["--disable-background-networking", "--disable-component-update", "--dump-dom"]);
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&page.metadata().unwrap()) == 0 {
        // It does not start as root otherwise.
        browser.arg("--no-sandbox");
    }
    browser
        .arg(format!("--user-data-dir={}", folder.0.path().join("profile").display()))
        .arg(&page);
    let dom = String::from_utf8(browser.output().expect("Chromium is installed").stdout).unwrap();
    let result =
        dom.split_once("<body>RESULT ").unwrap_or_else(|| panic!("the script failed: {dom}")).1;
    let bytes = result.split(' ').next().unwrap().split('%').skip(1).flat_map(|part| {
        [u8::from_str_radix(&part[..2], 16).unwrap()].into_iter().chain(part[2..].bytes())
    });
    serde_json::from_slice(&bytes.collect::<Vec<_>>()).unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_charts_searches_and_unfolds() {
    let seen = in_browser(
        LOOT,
        "const first = [texts('h2')[0], all('#curve polyline').length, texts('#pity td').at(-1)];
         const box = all('#search')[0];
         box.value = 'TOWER';
         box.dispatchEvent(new Event('input'));
         const found = all('#tables button').map((button) => button.firstChild.textContent);
         all('#tables button')[1].click();
         return [first, found, texts('h2')[0], texts('#odds td').slice(0, 2), texts('.tree li li')[0].slice(0, 14)];",
    );
    assert_eq!(
        seen,
        json!([
            ["Wyrm", 2, "80"],
            ["Wyrm", "Chest"],
            "Chest",
            ["Tower shield", "2.906%"],
            "Rune sword 75%"
        ])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn names_reach_the_page_as_text() {
    let seen = in_browser(
        HOSTILE,
        "return [all('#injected').length, texts('h2')[0], texts('#odds button').at(-1)];",
    );
    assert_eq!(seen, json!([0, "</title><b id=injected>", "</script><img id=injected src=x>"]));
}

/// The name and the worst case of each curve of the first table.
fn curves(sheet: &str) -> Value {
    let html = Folder::with(&[("t.csv", sheet)]).out("report t.csv -o -");
    let script = html.split_once("id=\"data\"").unwrap().1.split_once('>').unwrap().1;
    let data: Value = serde_json::from_str(script.split_once("</script>").unwrap().0).unwrap();
    let curves = data["tables"][0]["curves"].as_array().unwrap().iter();
    curves.map(|curve| (curve["name"].as_str().unwrap(), curve["worst"].clone())).collect()
}

#[test]
fn pity_is_charted_by_path() {
    let curves = curves(
        "table,name,weight,subtable,pity_by\n\
         Banner,Five,1%,FiveStar,9\nBanner,Four,rest,FourStar,\n\
         FiveStar,Featured,1,,2\nFiveStar,Standard,1,,\n\
         FourStar,Featured,1,,2\nFourStar,Standard,1,,",
    );
    assert_eq!(curves["Five.Featured"], 18);
    assert!(curves.get("Four.Featured").is_some() && curves.get("Featured").is_some(), "{curves}");
}

#[test]
fn an_item_with_another_source_keeps_its_own_curve() {
    let curves = curves(
        "table,name,weight,subtable,pity_by\n\
         Boss,Gem,1,,10\nBoss,Bag,9,Pouch,\nPouch,Gem,1,,2\nPouch,Coin,1,,",
    );
    assert_eq!([&curves["Boss.Gem"], &curves["Gem"]], [10, 2]);
}

#[test]
fn a_mistyped_argument_is_refused() {
    let folder = Folder::with(&[("t.csv", "table,params,name,weight\nT,luck: i32,Gem,1")]);
    let ran = folder.run("report t.csv --arg lukc=50 -o -");
    assert_eq!((ran.status, ran.out.as_str()), (2, ""));
    assert!(ran.err.contains("did you mean `luck`?"), "{}", ran.err);
}
