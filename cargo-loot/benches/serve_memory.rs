//! The peak memory of `cargo loot serve`, as a table is opened at ever new arguments.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/tool/serve/client.rs"]
mod client;

use std::process::Command;

use client::Server;

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("game.loot");
    let rows = (1..=20).map(|at| format!("Item{at}(1..={at}): ({at} + luck),"));
    std::fs::write(&path, format!("enum T(luck: u32) {{ {} }}", String::from_iter(rows))).unwrap();
    let mut tool = Command::new(env!("CARGO_BIN_EXE_cargo-loot"));
    tool.arg("serve").arg(&path);
    let server = Server::start(tool);
    for luck in 1..=9_000 {
        server.ask(&format!("table?table=T&arg=luck%3D{luck}"));
        if [1, 1_000, 4_500, 9_000].contains(&luck) {
            let peak = server.peak_memory().expect("this benchmark needs Linux") as f64 / 1e6;
            println!("after {luck} arguments: {peak:.0} MB");
        }
    }
}
