//! The workbench in a real browser. The tests are in `tests/browser`, and need Node 20, Chromium and
//! `npm install --prefix cargo-loot/tests/browser --no-package-lock`.

use std::process::Command;

#[test]
#[ignore = "needs Chromium and Node"]
fn a_designer_can_use_the_page() {
    let output = Command::new("node")
        .args(["--test-reporter=spec", "all.js"])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser"))
        .env("CARGO_LOOT", env!("CARGO_BIN_EXE_cargo-loot"))
        .output()
        .expect("Node is installed");
    print!("{}", String::from_utf8_lossy(&output.stdout));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
