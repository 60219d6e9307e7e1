//! `--base` in workspaces, hooks, submodules and shallow clones.

use std::process::Command;

use serde_json::Value;

use super::base::{git, write};
use super::edits_of;
use crate::Folder;

const GEM: &str = "loot_table! { pub enum Gem { Ruby: 1, Opal: 1 } }";
const BOSS: &str = "loot_table! { struct Boss { Jewel => gems::Gem, Vein => engine::Ore } }";
const BOSS_MANIFEST: &str = "package = { name = 'boss', edition = '2021' }
    dependencies = { gems.path = '../gems', engine.path = '../../engine' }";
const EDIT: &str = "Gem/Ruby: odds 1 -> 4";

fn commit(folder: &Folder, repository: &str) {
    for words in ["init -b main", "add .", "commit -m start"] {
        git(folder, &format!("-C {repository} {words}"));
    }
}

/// A workspace in the repository `game`, with a dependency outside it and an edit to `Gem`.
fn workspace() -> Folder {
    let folder = Folder::with(&[
        ("engine/Cargo.toml", "package.name = 'engine'"),
        ("engine/src/lib.rs", "loot_table! { pub enum Ore { Tin: 1 } }"),
        ("game/Cargo.toml", "workspace.members = ['boss', 'gems', 'fish']"),
        ("game/boss/Cargo.toml", BOSS_MANIFEST),
        ("game/boss/src/lib.rs", BOSS),
        ("game/gems/Cargo.toml", "package.name = 'gems'"),
        ("game/gems/src/lib.rs", GEM),
        ("game/fish/Cargo.toml", "package.name = 'fish'"),
        ("game/fish/src/lib.rs", "loot_table! { enum Fish { Cod: 1 } }"),
    ]);
    commit(&folder, "game");
    write(&folder, "game/gems/src/lib.rs", &GEM.replace("Ruby: 1", "Ruby: 4"));
    folder
}

fn diff(folder: &Folder, place: &str, flags: &str) -> Command {
    let mut command = folder.command(format!("diff --json --base main {flags}").trim());
    command.current_dir(folder.0.path().join(place));
    command
}

#[track_caller]
fn review(mut command: Command) -> Value {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
fn complaint(mut command: Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
#[cfg_attr(windows, ignore = "links need a privilege there")]
fn a_path_dependency_may_lie_outside_the_repository() {
    let folder = workspace();
    for (place, flags) in
        [("game", ""), ("game", "-p boss"), ("game/boss", "--workspace"), ("game", "boss")]
    {
        let review = review(diff(&folder, place, flags));
        assert_eq!(edits_of(&review), [EDIT], "{place} {flags}");
        assert!(review["changes"].as_array().unwrap().iter().any(|it| it["table"] == "Boss"));
    }
    assert!(folder.0.path().join("engine/src/lib.rs").is_file());
}

#[test]
fn a_manifest_path_is_followed_into_the_revision() {
    let folder = workspace();
    let absolute = folder.0.path().join("game/gems/Cargo.toml").display().to_string();
    for (place, path) in
        [("game", &*absolute), ("game/fish", "../gems/Cargo.toml"), ("", "game/gems/Cargo.toml")]
    {
        let review = review(diff(&folder, place, &format!("--manifest-path {path}")));
        assert_eq!(edits_of(&review), [EDIT], "{place} {path}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "links need a privilege there")]
fn a_package_may_be_new_moved_or_deleted() {
    let folder = workspace();
    let edits = |place, flags| edits_of(&review(diff(&folder, place, flags)));
    git(&folder, "-C game mv fish sea");
    write(&folder, "game/Cargo.toml", "workspace.members = ['boss', 'gems', 'sea']");
    assert_eq!(edits("game", "-p fish -p gems"), [EDIT]);

    write(&folder, "game/sea/Cargo.toml", "package.name = 'sea'");
    write(&folder, "game/sea/src/lib.rs", "loot_table! { enum Reef { Coral: 1 } }");
    let added = "Reef/-: added - -> one_of with 1 row (Coral)";
    assert_eq!(edits("game", "-p gems -p sea"), [EDIT, added]);
    assert_eq!(edits("game/sea", ""), [added]);
    assert!(edits("game", "--workspace").iter().any(|edit| edit.starts_with("Fish/-: removed")));
}

#[test]
fn a_hook_of_a_linked_worktree_reads_its_submodules() {
    let folder = Folder::with(&[("data/gems.rs", GEM), ("game/notes.md", "")]);
    commit(&folder, "data");
    git(&folder, "-C game init -b main");
    git(&folder, "-C game -c protocol.file.allow=always submodule add ../data data");
    git(&folder, "-C game commit -m data");
    git(&folder, "-C game worktree add ../linked");
    git(&folder, "-C linked -c protocol.file.allow=always submodule update --init");
    write(&folder, "linked/data/gems.rs", &GEM.replace("Ruby: 1", "Ruby: 4"));

    let git_dir = folder.0.path().join("game/.git/worktrees/linked");
    let mut command = diff(&folder, "linked", ".");
    command.env("GIT_INDEX_FILE", git_dir.join("index")).env("GIT_DIR", git_dir);
    assert_eq!(edits_of(&review(command)), [EDIT]);

    // The submodule no longer has the commit that `main` names.
    std::fs::remove_file(folder.0.path().join("linked/data/.git")).unwrap();
    commit(&folder, "linked/data");
    assert!(complaint(diff(&folder, "linked", ".")).contains("run `git fetch` there"));
}

#[test]
fn a_clone_that_lacks_the_revision_is_told_how_to_get_it() {
    let folder = Folder::with(&[("game/gems.rs", GEM)]);
    commit(&folder, "game");
    git(&folder, "-C game checkout -b topic");
    git(&folder, "-C game commit --allow-empty -m later");
    git(&folder, "clone --no-local --depth 1 game shallow");
    git(&folder, "clone game whole");
    assert!(complaint(diff(&folder, "whole", ".")).contains("did you mean `origin/main`?"));
    assert!(complaint(diff(&folder, "shallow", ".")).contains("`git fetch origin BRANCH:BRANCH`"));
    git(&folder, "-C shallow fetch origin main:main");
    assert_eq!(review(diff(&folder, "shallow", "."))["tables_changed"], 0);
}
