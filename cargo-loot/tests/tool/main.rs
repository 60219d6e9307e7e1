//! `cargo loot`, run as a user would.

mod agreement;
mod browser;
mod check;
mod collect;
mod commands;
mod diff;
mod export;
#[path = "../../../tests/suite/folder_cases.rs"]
mod folder_cases;
mod folders;
mod links;
mod odds;
mod packages;
mod patches;
mod properties;
#[allow(dead_code, unused_imports, reason = "only its random games are used here")]
#[path = "../../../tests/suite/reference/mod.rs"]
mod reference;
mod report;
mod schema;
mod serve;
mod solve;
mod sources;
mod targets;
mod total;
mod workbooks;
#[path = "../../../tests/suite/xlsx.rs"]
mod xlsx;

use std::process::Command;

/// A scratch folder to run the tool in.
struct Folder(tempfile::TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

const LOOT: &str = include_str!("../../../examples/assets/loot.json");

/// Names that would be markup, a formula or a terminal's control code if they did not stay text.
const HOSTILE: &str = r#"{ "tables": { "</title><b id=injected>": { "one_of": [
    { "name": "</script><img id=injected src=x>", "weight": 1 },
    { "name": "=1+1", "weight": 2 },
    { "name": "a|b *c* \u001b[31m", "weight": 3 } ] } } }"#;

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-loot"));
        command
            .arg("loot")
            .args(words.split(' '))
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE")
            .env_remove("CARGO_TERM_COLOR")
            .env_remove("CARGO_TARGET_DIR");
        command
    }

    fn run(&self, words: &str) -> Ran {
        let output = self.command(words).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    fn out(&self, words: &str) -> String {
        let ran = self.run(words);
        assert_eq!(ran.status, 0, "{}", ran.err);
        ran.out
    }

    /// The output of a command that is given `--json`.
    #[track_caller]
    fn json(&self, words: &str) -> serde_json::Value {
        self.out(&format!("{words} --json")).parse().unwrap()
    }

    /// The output of a command, with one space between the words of each line.
    #[track_caller]
    fn lines(&self, words: &str) -> Vec<String> {
        let squeezed = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        self.out(words).lines().map(squeezed).collect()
    }
}
