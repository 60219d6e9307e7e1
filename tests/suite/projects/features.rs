//! What each feature brings. The workspace has them all, so these projects build their own libraries.

use std::fs;
use std::path::Path;

use super::Project;
use crate::libraries::root;

impl Project {
    /// Depends on loot-table under the name `drops`, with only these features.
    fn with_features(name: &str, features: &[&str]) -> Self {
        let (folder, root) = (Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), root());
        let project = Self { folder, rustc_flags: Vec::new() };
        project.write_manifest(&format!(
            "drops = {{ package = \"loot-table\", path = {root:?}, features = {features:?} }}"
        ));
        project.write("src/main.rs", "fn main() {}");
        fs::copy(root.join("Cargo.lock"), project.folder.join("Cargo.lock")).unwrap();
        project
    }

    /// The names of the crates that it builds, with `edges` as for `cargo tree`.
    fn crates(&self, edges: &str) -> Vec<String> {
        let mut tree = self.command("tree");
        let output = tree.args(["--prefix=none", "--edges", edges]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let lines = String::from_utf8(output.stdout).unwrap();
        lines.lines().map(|line| line.split(' ').next().unwrap().into()).collect()
    }
}

#[track_caller]
fn assert_crates(crates: &[String], used: &str, unused: &[&str]) {
    assert!(crates.iter().any(|name| name == used), "{crates:?}");
    for part in unused {
        assert!(!crates.iter().any(|name| name.contains(part)), "{part} in {crates:?}");
    }
}

#[test]
fn a_default_build_has_no_file_reader() {
    let crates = Project::with_features("default_crates", &[]).crates("normal,build");
    assert_crates(&crates, "syn", &["loot-files", "json", "csv", "serde", "zerocopy"]);
}

#[test]
fn odds_bring_no_parser_into_the_game() {
    let crates = Project::with_features("odds_crates", &["odds"]).crates("normal,no-proc-macro");
    assert_crates(&crates, "loot-odds", &["loot-compiler", "loot-files", "syn", "json", "csv"]);
}

/// One test, so that the second build reuses the first and no thread waits for Cargo's lock.
#[test]
fn a_file_without_its_feature_names_the_feature() {
    let project = Project::with_features("missing_features", &[]);
    project.write(
        "src/main.rs",
        "drops::loot_table! { Gem: 1 }\n\
         fn main() { print!(\"{:?}\", Loot::roll(&mut drops::LootRng::new(1))); }",
    );
    assert_eq!(project.run(), "Gem");
    project.write(
        "src/main.rs",
        "drops::loot_table! { include \"loot.json\"; }\n\
         fn main() { drops::include_tables!(\"loot.json\"); }",
    );
    assert_eq!(project.cargo("run").unwrap_err().matches("needs the feature `files`").count(), 2);

    let project = Project::with_features("missing_features", &["files"]);
    project.write("loot.xlsx", "PK");
    project.write("src/main.rs", "fn main() { drops::include_tables!(\"loot.xlsx\"); }");
    let error = project.cargo("run").unwrap_err();
    let message =
        "loot.xlsx: reading an `.xlsx` file needs the feature `workbooks` of `loot-table`";
    assert!(error.contains(message), "{error}");
}
