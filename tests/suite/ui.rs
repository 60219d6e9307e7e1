//! Compile errors word for word: each program in `ui/fail` against the `.stderr` file beside it.
//! `SNAPSHOTS=overwrite` records new wording.

use std::process::Command;
use std::{env, fs};

use crate::libraries::{root, rustc_flags};

const DEPENDENCIES: [(&str, &str); 3] =
    [("loot_table", "loot_table@"), ("rand_08", "rand@0.8"), ("seq_macro", "seq_macro@")];

/// What rustc says of a file in `tests/ui/fail`.
fn errors(case: &str) -> String {
    let output = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .arg(format!("tests/ui/fail/{case}"))
        .args(["--edition=2024", "--emit=metadata", "--color=never", "--allow=dead_code"])
        // Long types and lines are written in full, whatever the terminal.
        .args(["--verbose", "--diagnostic-width=140", "--out-dir", env!("CARGO_TARGET_TMPDIR")])
        .args(rustc_flags(&DEPENDENCIES))
        // The libraries know their sources by paths from here.
        .current_dir(root())
        .env("CARGO_MANIFEST_DIR", root().join("tests/ui"))
        .output()
        .unwrap();
    assert!(!output.status.success(), "{case} compiles");
    normalize(&String::from_utf8(output.stderr).unwrap())
}

/// Drops rustc's closing summary, and the line numbers in our libraries, which any edit moves.
fn normalize(errors: &str) -> String {
    let (errors, _summary) = errors.split_once("\nerror: aborting due to").expect(errors);
    let (mut text, mut is_in_library) = (String::new(), false);
    for line in errors.replace("tests/ui/", "").lines() {
        let mut line = line.to_owned();
        if let Some((_, place)) = line.split_once("--> ") {
            is_in_library = !place.starts_with("fail/");
            if is_in_library {
                line = line
                    .split(':')
                    .next()
                    .unwrap()
                    .replace("--> ", "--> $WORKSPACE/")
                    .replace('\\', "/");
            }
        } else if is_in_library {
            let margin = line.find(|c: char| c != ' ' && !c.is_ascii_digit()).unwrap_or(0);
            line.replace_range(..margin, &" ".repeat(margin));
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}

#[test]
fn errors_are_as_recorded() {
    let folder = root().join("tests/ui");
    let files = fs::read_dir(folder.join("fail")).unwrap().map(|file| file.unwrap().file_name());
    let names = files.filter_map(|file| Some(file.to_str()?.strip_suffix(".rs")?.to_owned()));
    let (mut cases, mut changed) = (0, String::new());
    for name in names {
        let found = errors(&format!("{name}.rs"));
        let snapshot = folder.join(format!("fail/{name}.stderr"));
        if env::var_os("SNAPSHOTS").is_some_and(|mode| mode == "overwrite") {
            fs::write(snapshot, found).unwrap();
        } else if !fs::read_to_string(snapshot).is_ok_and(|text| text.lines().eq(found.lines())) {
            changed += &format!("fail/{name}.rs now gives:\n\n{found}\n");
        }
        cases += 1;
    }
    assert!(cases >= 20, "only {cases} cases were found");
    assert!(changed.is_empty(), "{changed}`SNAPSHOTS=overwrite` records this, for `git diff`");
}
