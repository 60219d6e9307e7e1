//! Which files a search takes, and cargo's flags.

use crate::Folder;

/// A file with a table that `searched` can name.
fn table(name: &str) -> String {
    if name.ends_with(".rs") {
        "loot_table! { Coin: 1, Never: 0% }".into()
    } else {
        "table,name,weight\nT,Coin,1\nT,Never,0".into()
    }
}

fn project(others: &[(&str, &str)], tables: &[&str]) -> Folder {
    let texts: Vec<_> = tables.iter().map(|name| table(name)).collect();
    let tables = tables.iter().copied().zip(texts.iter().map(String::as_str));
    Folder::with(&tables.chain(others.iter().copied()).collect::<Vec<_>>())
}

/// The files that `check` warns of.
#[track_caller]
fn searched(command: &mut std::process::Command) -> String {
    let output = command.output().unwrap();
    let err = String::from_utf8(output.stderr).unwrap().replace('\\', "/");
    assert!(output.status.success(), "{err}");
    let warnings = err.lines().filter_map(|line| line.strip_prefix("warning: "));
    let mut files: Vec<_> = warnings.filter_map(|line| line.split([':', ',']).next()).collect();
    files.sort_unstable();
    files.join(" ")
}

fn workspace(root_package: &str) -> Folder {
    let root = format!("{root_package}\n[workspace]\nmembers = ['game-*']\nexclude = ['vendor']");
    project(
        &[
            ("Cargo.toml", &root),
            ("src/lib.rs", ""),
            ("game-a/Cargo.toml", "package.name = 'game-a'"),
            ("game-b/Cargo.toml", "[package]\nname = 'game-b'"),
            ("vendor/Cargo.toml", "[package]\nname = 'vendor'"),
        ],
        &["root.csv", "game-a/src/lib.rs", "game-b/src/lib.rs", "vendor/src/lib.rs"],
    )
}

#[test]
fn packages_are_chosen_as_cargo_chooses_them() {
    let folder = workspace("[package]\nname = 'root'");
    for (flags, files) in [
        ("", "root.csv"),
        (" .", "game-a/src/lib.rs game-b/src/lib.rs root.csv"),
        (" --workspace", "game-a/src/lib.rs game-b/src/lib.rs root.csv"),
        (" --workspace --exclude game-a --exclude root", "game-b/src/lib.rs"),
        (" -p game-b -p root@0.0.0", "game-b/src/lib.rs root.csv"),
        (" -p game-b@0 -p root@0.0", "game-b/src/lib.rs root.csv"),
        (" -p game-* --offline --locked --frozen", "game-a/src/lib.rs game-b/src/lib.rs"),
        (" --manifest-path game-a/Cargo.toml", "game-a/src/lib.rs"),
        (" --manifest-path vendor/Cargo.toml", "vendor/src/lib.rs"),
    ] {
        assert_eq!(searched(&mut folder.command(&format!("check{flags}"))), files, "{flags}");
    }
    assert!(folder.run("check").err.contains("note: skipped 2 other packages"));
    assert_eq!(searched(&mut folder.command("-p game-a check")), "game-a/src/lib.rs");
    assert!(folder.out("odds -p game-a --csv").contains("\nCoin,1,"));
    assert!(folder.out("report --workspace").starts_with("wrote 3 tables"));
    assert!(!folder.0.path().join("Cargo.lock").exists());
}

#[test]
fn a_workspace_that_is_no_package_has_its_members_and_its_own_files() {
    let folder = workspace("");
    let all = "game-a/src/lib.rs game-b/src/lib.rs root.csv";
    assert_eq!(searched(&mut folder.command("check")), all);
    let member = folder.0.path().join("game-a");
    assert_eq!(searched(folder.command("check").current_dir(&member)), "src/lib.rs");
    let from_member = searched(folder.command("check --workspace").current_dir(&member));
    assert!(from_member.starts_with("../root.csv ") && from_member.contains("game-b/src/lib.rs"));
}

#[test]
fn a_wrong_choice_of_packages_is_misuse() {
    let folder = workspace("");
    for (flags, complaint) in [
        ("-p gaem-a", "no package `gaem-a`: did you mean `game-a`?"),
        ("-p [", "there are `game-a`, `game-b`"),
        ("-p game-a@0.1", "its version is 0.0.0"),
        ("--exclude game-a", "needs `--workspace`"),
        ("--manifest-path game-a", "the path of a `Cargo.toml`"),
        ("root.csv -p game-a", "do not mix"),
    ] {
        let ran = folder.run(&format!("check {flags}"));
        assert!(ran.status == 2 && ran.err.contains(complaint), "{flags}: {}", ran.err);
    }
}

#[test]
fn excluding_a_package_that_is_not_there_is_only_warned_of() {
    let folder = project(
        &[("Cargo.toml", "package.name = 'a'"), ("src/lib.rs", "loot_table! { A: 1 }")],
        &[],
    );
    let ran = folder.run("check --workspace --exclude nope --deny-warnings");
    assert!(ran.status == 0 && ran.out.starts_with("checked 1 table"), "{}", ran.err);
    assert!(ran.err.starts_with("warning: ") && ran.err.contains("no package `nope`"));
}

#[test]
fn ignored_and_built_files_are_left_out_but_a_module_named_target_is_not() {
    let folder = project(
        &[
            ("Cargo.toml", "[package]\nname = 'game'\n[workspace]"),
            ("src/lib.rs", "mod target;"),
            (".cargo/config.toml", "build.target-dir = 'out'"),
            (".gitignore", "/drafts\n*.old.csv"),
            ("assets/.ignore", "spare.csv"),
        ],
        &[
            "src/target/mod.rs",
            "assets/loot.csv",
            "assets/loot.old.csv",
            "assets/spare.csv",
            "drafts/loot.csv",
            "out/debug/loot.csv",
            "target/loot.csv",
        ],
    );
    for words in ["check", "check ."] {
        assert_eq!(searched(&mut folder.command(words)), "assets/loot.csv src/target/mod.rs");
    }
    let named = searched(&mut folder.command("check drafts assets/spare.csv"));
    assert_eq!(named, "assets/spare.csv drafts/loot.csv");
    std::fs::create_dir(folder.0.path().join(".git")).unwrap();
    assert_eq!(searched(&mut folder.command("check")), "assets/loot.csv src/target/mod.rs");
}

#[test]
fn a_file_that_git_tracks_is_read_although_it_is_ignored() {
    let folder = project(
        &[("Cargo.toml", "[package]\nname = 'game'"), (".gitignore", "/data\n*.tsv")],
        &["src/lib.rs", "data/deep/kept.csv", "data/deep/draft.csv", "kept.tsv", "draft.tsv"],
    );
    for words in ["init -q", "add -f data/deep/kept.csv kept.tsv"] {
        let mut git = std::process::Command::new("git");
        git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        assert!(
            git.args(words.split(' ')).current_dir(folder.0.path()).status().unwrap().success()
        );
    }
    assert_eq!(searched(&mut folder.command("check")), "data/deep/kept.csv kept.tsv src/lib.rs");
}

#[test]
fn a_search_needs_neither_cargo_nor_a_package() {
    let loose = project(&[], &["a.csv", "target/b.rs"]);
    let folder = workspace("[package]\nname = 'root'");
    let without_cargo = |folder: &Folder, words| {
        let mut command = folder.command(words);
        command.env("CARGO", folder.0.path().join("missing"));
        command
    };
    assert_eq!(searched(&mut without_cargo(&loose, "check .")), "a.csv target/b.rs");
    assert_eq!(searched(&mut without_cargo(&folder, "check")), "root.csv");
    let refused = without_cargo(&folder, "check --workspace").output().unwrap();
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("cannot run cargo"));
}

#[test]
fn colour_follows_the_flag_and_then_cargos_variable() {
    let folder = project(&[], &["t.csv"]);
    for (flag, variable, is_coloured) in [
        ("", "auto", false),
        (" --color always", "never", true),
        ("", "always", true),
        (" --color never", "always", false),
    ] {
        let mut command = folder.command(&format!("odds t.csv{flag}"));
        let output = command.env("CARGO_TERM_COLOR", variable).output().unwrap();
        let streams = [output.stdout, output.stderr].map(|bytes| bytes.contains(&0x1b));
        assert_eq!(streams, [is_coloured; 2], "{flag} {variable}");
    }
}
