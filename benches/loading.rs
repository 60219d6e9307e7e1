//! Loading a whole game's tables at run time, and refusing files that pass a limit.

mod games;
#[path = "games/oversized.rs"]
mod oversized;

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use games::{Game, medians};
use loot_table::Tables;
use wait4::Wait4;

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

fn main() {
    if let [_, flag, title] = &std::env::args().collect::<Vec<_>>()[..] {
        if flag == "--refuse" {
            return oversized::CASES.iter().filter(|case| case.title == title).for_each(refuse);
        }
    }
    refusals();
    for (tables, entries) in [(1_500, 22_000), (15_000, 220_000)] {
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
