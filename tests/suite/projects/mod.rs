//! What only a crate of its own can show. Each test builds one, and runs it.

mod features;
mod random_games;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::libraries::rustc_flags;

/// A package with a target folder of its own, so that none waits for another's lock.
struct Project {
    folder: PathBuf,
    rustc_flags: Vec<String>,
}

impl Project {
    /// Uses the workspace's build of loot-table, which has every feature, under the name `key`.
    fn new(name: &str, key: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        // Cargo does not know of the libraries, so it would not see that they have changed.
        if folder.exists() {
            fs::remove_dir_all(&folder).unwrap();
        }
        let rustc_flags = rustc_flags(&[(key, "loot_table@"), ("rand_core", "rand_core@0.10")]);
        let project = Self { folder, rustc_flags };
        project.write_manifest("");
        project
    }

    fn write_manifest(&self, dependencies: &str) {
        let name = self.folder.file_name().unwrap();
        self.write(
            "Cargo.toml",
            &format!(
                "[package]\nname = {name:?}\nedition = \"2024\"\n[dependencies]\n{dependencies}\n\
                 [profile.dev]\ndebug = false\n[workspace]"
            ),
        );
    }

    fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.folder.join(path).parent().unwrap()).unwrap();
        fs::write(self.folder.join(path), text).unwrap();
    }

    fn command(&self, command: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([command, "--quiet", "--offline", "--color=never"]).current_dir(&self.folder);
        cargo.env("CARGO_TARGET_DIR", self.folder.join("target"));
        cargo.env("CARGO_ENCODED_RUSTFLAGS", self.rustc_flags.join("\x1f"));
        // Most things are built once, and incremental state would make that much slower.
        cargo.env("CARGO_INCREMENTAL", "0");
        cargo
    }

    /// What it prints, or else what Cargo does.
    fn cargo(&self, command: &str) -> Result<String, String> {
        let output = self.command(command).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    fn run(&self) -> String {
        self.cargo("run").unwrap_or_else(|error| panic!("{error}"))
    }
}

#[test]
fn awkward_callers_build_and_run() {
    let project = Project::new("callers", "loot_table");
    project.write("every_feature.rs", include_str!("../../every_feature.rs"));
    let callers: Vec<_> = fs::read_dir("callers").unwrap().collect();
    assert!(!callers.is_empty());
    for caller in callers {
        let caller = caller.unwrap().path();
        project.write("src/main.rs", &fs::read_to_string(&caller).unwrap());
        project.cargo("run").unwrap_or_else(|error| panic!("{}: {error}", caller.display()));
    }
}

#[test]
fn editing_only_the_data_file_rebuilds() {
    let project = Project::new("stale_build", "loot_table");
    for table in [
        "{ loot_table::loot_table! { include \"loot.csv\"; } T::table() }",
        "loot_table::include_tables!(\"loot.csv\").get(\"T\").unwrap()",
    ] {
        let main = format!(
            "fn main() {{ print!(\"{{}}\", loot_table::odds::Odds::of({table}).rate(\"A\").unwrap().chance); }}"
        );
        project.write("src/main.rs", &main);
        let with_weight = |weight: &str| {
            project.write("loot.csv", &format!("table,name,weight\nT,A,{weight}\nT,B,1"));
            project.cargo("run")
        };
        assert_eq!([with_weight("1"), with_weight("3")], [Ok("0.5".into()), Ok("0.75".into())]);
        let error = with_weight("-3").unwrap_err();
        assert!(
            error.contains(
                "loot.csv, row 2, column C: table `T`, entry `A`: a weight cannot be negative"
            ),
            "{error}"
        );
        assert!(error.contains("due to 1 previous error"), "{error}");
        assert_eq!(with_weight("4"), Ok("0.8".into()));
    }
}

#[test]
fn a_renamed_dependency_works_through_a_re_export_and_across_crates() {
    let project = Project::new("renamed", "drops");
    project.write("src/lib.rs", "#![no_std]\npub use drops::{LootRng, loot_table as tables};\ntables! { pub enum Gem { Ruby: 1 } }");
    project.write(
        "src/main.rs",
        "renamed::tables! { Jewel: 1 => renamed::Gem }\n\
         fn main() { print!(\"{:?}\", Loot::roll(&mut renamed::LootRng::new(1))); }",
    );
    assert_eq!(project.run(), "Jewel(Ruby)");
}

#[test]
fn a_files_warnings_are_shown_and_cannot_fail_the_build() {
    let project = Project::new("file_warnings", "loot_table");
    project.write("loot.csv", "table,name,weight\nT,A,1\nT,A,1");
    project.write(
        "src/main.rs",
        "loot_table::loot_table! { include \"loot.csv\"; }\n\
         fn main() { print!(\"{:?}\", loot_table::include_tables!(\"loot.csv\").get(\"T\").is_some()); }",
    );
    let mut cargo = project.command("rustc");
    let output = cargo.args(["--", "-D", "warnings"]).output().unwrap();
    let shown = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{shown}");
    for part in [
        "loot.csv, row 3, column B: table `T`, entry `A`: this repeats an earlier row",
        "loot.csv, row 2, column B: the first `A` is here",
        "add `repeated_row` in a column headed `allow`",
    ] {
        assert_eq!(shown.matches(part).count(), 2, "{shown}");
    }
}

#[test]
fn a_baked_folder_is_fresh_or_says_that_it_may_not_be() {
    let project = Project::new("stale_folder", "loot_table");
    let table = |path: &str, item: &str| {
        let name = &item[..1];
        project.write(
            &format!("assets/loot/{path}.loot"),
            &format!("pub enum {name} {{ {item}: 1 }}"),
        );
    };
    // The tables and their items, and the warnings.
    let run = || {
        let output = project.command("run").output().unwrap();
        let [shown, warned] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert!(output.status.success(), "{warned}");
        (shown, warned)
    };
    project.write(
        "src/main.rs",
        "loot_table::loot_table! { include \"assets/loot\"; }\n\
         fn main() { for table in loot_table::include_tables!(\"assets/loot\") {\n\
         table.roll(&mut loot_table::LootRng::new(1), |item, _| print!(\"{item} \")).unwrap(); } }",
    );
    table("A", "Axe");
    let script = r#"fn main() { println!("cargo::rerun-if-changed=assets/loot"); }"#;
    let refused = project.command("build").output().unwrap();
    let errors = String::from_utf8(refused.stderr).unwrap();
    assert_eq!((refused.status.success(), errors.matches(script).count()), (false, 2), "{errors}");
    table("deep/B", "Bow");

    project.write("build.rs", script);
    let watched = || {
        let (shown, warned) = run();
        assert!(!warned.contains("unwatched_folder"), "{warned}");
        shown
    };
    assert_eq!(watched(), "Axe Bow ");
    table("deep/C", "Cap");
    assert_eq!(watched(), "Axe Bow Cap ");
    table("deep/B", "Bolt");
    assert_eq!(watched(), "Axe Bolt Cap ");
    fs::remove_file(project.folder.join("assets/loot/A.loot")).unwrap();
    assert_eq!(watched(), "Bolt Cap ");
}
