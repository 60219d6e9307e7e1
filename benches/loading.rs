//! Loading a whole game's tables at run time, and refusing files that pass a limit.
//!
//! With the argument `names`, it measures only what refused loads leave in memory, and with
//! `definitions`, only those.

mod games;
#[path = "games/oversized.rs"]
mod oversized;

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use games::{Game, medians};
use loot_table::{ProblemKind, Tables};
use wait4::Wait4;

/// Tables and entries.
const SIZES: [(usize, usize); 2] = [(1_500, 22_000), (15_000, 220_000)];

/// Each case runs in a process of its own, whose peak memory is then that case's.
fn refusals() {
    for case in oversized::CASES {
        let mut child = Command::new(std::env::current_exe().unwrap());
        let usage = child.args(["--refuse", case.title]).spawn().unwrap().wait4().unwrap();
        assert!(usage.status.success());
        println!(", {} MB", usage.rusage.maxrss / 1_000_000);
    }
}

fn refuse(case: &oversized::Case) {
    let text = (case.text)();
    let start = Instant::now();
    let error = (case.load)(&text).unwrap_err();
    print!("{}: refused in {:.0} ms", case.title, start.elapsed().as_secs_f64() * 1e3);
    assert!(error.to_string().contains(case.complaint));
}

/// Loads that fail at the last step, on an assertion, each with 1 MB of names that are new.
fn refuse_new_names(loads: usize) {
    for load in 0..loads {
        let rows = (0..5_000).map(|row| format!("Item{load:099}x{row:096}: 1,"));
        let rows = String::from_iter(rows);
        let text = format!("enum T {{ A: 1, {rows} }} assert chance(T, A) == 50%;");
        let error = Tables::builder().text("t.loot", text).build().unwrap_err();
        assert_eq!(error.kind(), ProblemKind::Assertion, "{error}");
    }
}

/// Peak memory must not grow with the number of refused loads.
fn refused_names() {
    for loads in ["5", "50"] {
        let mut child = Command::new(std::env::current_exe().unwrap());
        let usage = child.args(["--names", loads]).spawn().unwrap().wait4().unwrap();
        assert!(usage.status.success());
        let peak = usage.rusage.maxrss / 1_000_000;
        println!("{loads} refused loads, each with 1 MB of new names: {peak} MB");
    }
}

/// The same game from one file and from a file for each table, both in the system's file cache.
fn folders() {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("loading");
    _ = fs::remove_dir_all(&home);
    let [small, large] = SIZES.map(|(tables, entries)| {
        let game = Game::usual(tables, entries);
        let (file, folder) = (home.join(format!("{tables}.json")), home.join(tables.to_string()));
        fs::create_dir_all(&folder).unwrap();
        fs::write(&file, game.json(&[])).unwrap();
        for (id, text) in game.json_files().iter().enumerate() {
            fs::write(folder.join(format!("T{id}.json")), text).unwrap();
        }
        assert_eq!(Tables::load(&folder).unwrap().iter().len(), tables);
        [file, folder]
    });
    let load = |path: &Path| _ = black_box(Tables::load(path).unwrap());
    let times = medians(
        9,
        [&mut || load(&small[0]), &mut || load(&small[1]), &mut || load(&large[0]), &mut || {
            load(&large[1])
        }],
    );
    for ((tables, _), pair) in SIZES.iter().zip(times.chunks(2)) {
        let (file, folder) = (pair[0], pair[1]);
        println!(
            "{tables} tables in as many files: loaded in {:.1} ms, {:.2}x one file",
            folder * 1e3,
            folder / file
        );
    }
    println!("ten times the files: {:.1}x the time", times[3] / times[1]);
    fs::remove_dir_all(home).unwrap();
}

/// The same game from definitions and from JSON text.
fn definitions() {
    let game = Game::usual(SIZES[0].0, SIZES[0].1);
    let (json, builder) = (game.json(&[]), game.definitions());
    let [from_json, built, made_and_built] = medians(
        21,
        [
            &mut || _ = black_box(Tables::from_json(&json).unwrap()),
            &mut || _ = black_box(builder.build().unwrap()),
            &mut || _ = black_box(game.definitions().build().unwrap()),
        ],
    );
    println!(
        "{} entries as definitions: built in {:.2}x the time of JSON, or {:.2}x with making them",
        SIZES[0].1,
        built / from_json,
        made_and_built / from_json
    );
}

fn main() {
    let args = Vec::from_iter(std::env::args().skip(1).filter(|arg| arg != "--bench"));
    match Vec::from_iter(args.iter().map(String::as_str))[..] {
        ["--refuse", title] => {
            return oversized::CASES.iter().filter(|case| case.title == title).for_each(refuse);
        }
        ["--names", loads] => return refuse_new_names(loads.parse().unwrap()),
        ["names"] => return refused_names(),
        ["definitions"] => return definitions(),
        _ => {}
    }
    refusals();
    refused_names();
    folders();
    definitions();
    for (tables, entries) in SIZES {
        let json = Game::usual(tables, entries).json(&[]);
        let mut load = || _ = black_box(Tables::from_json(&json).unwrap());
        let mut parse = || _ = black_box(serde_json::from_str::<serde_json::Value>(&json).unwrap());
        let [load, parse] = medians(9, [&mut load, &mut parse]);
        println!(
            "{tables} tables, {entries} entries: loaded in {:.1} ms, {:.1}x a serde_json::Value",
            load * 1e3,
            load / parse
        );
    }
}
