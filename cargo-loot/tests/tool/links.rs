//! Paths to the tables of other invocations. The right table always gives `Right`.

use crate::{Folder, Ran};

const MANIFEST: &str =
    "[package]\nname = 'game'\nedition = '2024'\n[dependencies]\nengine = '1'\n[workspace]";

/// Writes out `RIGHT` and `WRONG`, which are tables named `Gem`, and `CHEST(path)`.
fn expand(text: &str) -> String {
    let gem = |item| format!("loot_table! {{ pub enum Gem {{ {item}: 1 }} }}");
    let text = text.replace("RIGHT", &gem("Right")).replace("WRONG", &gem("Wrong"));
    let Some((before, rest)) = text.split_once("CHEST(") else { return text };
    let (path, after) = rest.split_once(')').unwrap();
    format!("{before}loot_table! {{ enum Chest {{ Jewel: 1 => {path} }} }}{after}")
}

fn folder(files: &[(&str, &str)]) -> Folder {
    let texts: Vec<_> = files.iter().map(|(_, text)| expand(text)).collect();
    let files = files.iter().zip(&texts).map(|((name, _), text)| (*name, text.as_str()));
    Folder::with(&[("Cargo.toml", MANIFEST)].into_iter().chain(files).collect::<Vec<_>>())
}

fn roll(folder: &Folder, words: &str) -> Ran {
    folder.run(format!("roll --table Chest --seed 1 {words}").trim_end())
}

#[track_caller]
fn assert_right(ran: Ran, case: &str) {
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("Right x1\n", ""), "{case}");
}

/// A crate with the modules `old` and `new`, and then `rest`.
fn with_two_gems(rest: &str) -> Folder {
    folder(&[("src/lib.rs", &format!("mod old {{ WRONG }}\nmod new {{ RIGHT }}\n{rest}"))])
}

#[test]
fn a_path_means_what_it_means_to_rustc() {
    for rest in [
        "mod v2 { loot_table! { pub enum GemV2 { Right: 1 } } } pub use v2::GemV2 as Gem; CHEST(crate::Gem)",
        "mod a { use crate::new as old; CHEST(old::Gem) }",
        "mod a { use super::{new::{self as gems}, old as _}; CHEST(gems::Gem) }",
        "mod a { mod old { WRONG } mod b { CHEST(super::super::new::Gem) } }",
        "mod a { mod old { RIGHT } CHEST(old::Gem) }",
        "use new::*; use engine::*; CHEST(self::Gem)",
        "use old::*; use new::Gem; CHEST(self::Gem)",
        "use old::*; RIGHT CHEST(self::Gem)",
        "mod a { use crate::old::*; } use a::*; use new::*; CHEST(self::Gem)",
        "mod a { loot_table! { enum Gem { Wrong: 1 } } } use a::*; use new::*; CHEST(self::Gem)",
        "mod a { pub mod b { pub(super) use crate::old::Gem; } } use a::b::*; use new::*; CHEST(self::Gem)",
        "mod a { pub mod b { pub(in crate) use crate::new::Gem; } } use a::b::*; CHEST(self::Gem)",
        "use new::Gem; mod a { use super::*; CHEST(self::Gem) }",
        "use b::*; use a::*; mod a { pub mod b { pub use crate::new::*; } } CHEST(self::Gem)",
        "mod a { pub use crate::b::*; } mod b { pub use crate::a::*; pub use crate::new::*; } CHEST(a::Gem)",
        "type Gem = new::Gem; CHEST(self::Gem)",
        "mod f { pub fn new() {} } use f::new as gems; mod gems { RIGHT } CHEST(gems::Gem)",
        "fn f() { use new as old; CHEST(old::Gem) }",
        "use new::Gem; fn f() { use old::Gem; CHEST(self::Gem) }",
        "fn f() { CHEST(new::Gem) assert!(new == 1); log!(new::Gem::table()); }",
        "mod r#mod { RIGHT } CHEST(r#mod::Gem)",
        "extern crate self as me; mod a { CHEST(::me::new::Gem) }",
        "#[cfg(unix)] use new::Gem; #[cfg(not(unix))] use crate::new::Gem; CHEST(self::Gem)",
        "use engine::*; #[cfg(unix)] mod gems { RIGHT } CHEST(gems::Gem)",
        "flags! { struct Other; } use new::*; CHEST(self::Gem)",
        "mod made { include!(env!(\"MADE\")); } use made::*; use new::*; CHEST(self::Gem)",
        "wrap! { CHEST(crate::new::Gem) }",
    ] {
        assert_right(roll(&with_two_gems(rest), ""), rest);
    }
}

#[test]
fn what_only_the_compiler_knows_is_an_error() {
    for (rest, why) in [
        ("CHEST(crate::Gem)", "leads to a table of that name"),
        ("use a as b; use b as a; CHEST(a::Gem)", "leads to a table of that name"),
        ("use old::*; struct Gem; CHEST(self::Gem)", "no `loot_table!` declares"),
        ("#[cfg(a)] use old::Gem; #[cfg(not(a))] use new::Gem; CHEST(self::Gem)", "lib.rs:1 or"),
        ("use old::*; #[cfg(a)] use new::Gem; CHEST(self::Gem)", "lib.rs:2 or"),
        ("#[cfg(a)] use old::*; #[cfg(not(a))] use engine::*; CHEST(self::Gem)", "`engine`"),
        ("use old::*; use engine::Gem; CHEST(self::Gem)", "`engine`"),
        ("use old::*; use unlisted::Gem; CHEST(self::Gem)", "`unlisted`"),
        ("fn f() { use engine::*; CHEST(old::Gem) }", "may hide `old`"),
        ("use old::*; make!(Gem); CHEST(self::Gem)", "the `make!` at"),
        ("macro_rules! m { () => { use new::Gem; } } m!(); use old::*; CHEST(self::Gem)", "`m!`"),
        ("use old::*; include!(concat!(env!(\"OUT_DIR\"))); CHEST(self::Gem)", "`include!`"),
        ("#[cfg_attr(a, path = \"b.rs\")] mod gems; CHEST(gems::Gem)", "`#[cfg_attr]`"),
        ("mod gems; CHEST(gems::Gem)", "gems.rs is missing"),
        ("#[path = \"lib.rs\"] mod gems; CHEST(gems::Gem)", "a module of itself"),
        ("wrap! { mod a { CHEST(old::Gem) } }", "inside another macro"),
    ] {
        let Ran { status, out, err } = roll(&with_two_gems(rest), "");
        assert_eq!((status, out.as_str()), (1, ""), "{rest}");
        assert!(err.contains("cannot tell which table") && err.contains(why), "{rest}: {err}");
    }
}

#[test]
fn modules_are_read_from_the_files_that_rustc_reads() {
    for (module, file) in [
        ("pub mod gems;", "src/a/gems.rs"),
        ("pub mod gems;", "src/a/gems/mod.rs"),
        ("#[path = \"x.rs\"] pub mod gems;", "src/x.rs"),
        ("pub mod b { pub mod gems; } pub use b::gems;", "src/a/b/gems.rs"),
        ("pub mod b { #[path = \"x.rs\"] pub mod gems; } pub use b::*;", "src/a/b/x.rs"),
        ("#[path = \"y\"] pub mod b { pub mod gems; } pub use b::*;", "src/y/gems.rs"),
        ("#[path = \"z/loader.rs\"] pub mod b; pub use b::*;", "src/z/gems.rs"),
        ("pub mod gems { include!(\"x.rs\"); }", "src/x.rs"),
    ] {
        let folder = folder(&[
            ("src/main.rs", "mod a; mod chest;"),
            ("src/chest.rs", "CHEST(crate::a::gems::Gem)"),
            ("src/a.rs", module),
            ("src/z/loader.rs", "pub mod gems;"),
            ("src/gems.rs", "WRONG"),
            (file, "RIGHT"),
        ]);
        assert_right(roll(&folder, "src/chest.rs"), module);
        std::fs::remove_file(folder.0.path().join("Cargo.toml")).unwrap();
        assert_right(roll(&folder, "."), module);
    }
}

#[test]
fn a_path_leads_into_the_crates_that_cargo_finds() {
    let manifest = "[package]\nname = 'my-game'\nedition = '2021'\n[workspace]\nexclude = ['far']
        [dependencies]\ngems = { package = 'real', path = 'real' }\nfar = { path = 'far' }";
    for main in [
        "CHEST(gems::Gem)",
        "mod gems { WRONG } CHEST(::gems::Gem)",
        "use engine::*; use gems::Gem; CHEST(self::Gem)",
        "CHEST(my_game::Gem)",
        "CHEST(far_lib::Gem)",
    ] {
        let folder = folder(&[
            ("Cargo.toml", manifest),
            ("src/main.rs", main),
            ("src/lib.rs", "pub use gems::*;"),
            ("real/Cargo.toml", "[package]\nname = 'real'\nedition = '2015'\n[lib]\npath = 'x.rs'"),
            (
                "real/x.rs",
                "mod b { RIGHT } mod a { mod b { WRONG } pub use b::Gem; } pub use a::*;",
            ),
            ("far/Cargo.toml", "[package]\nname = 'far'\n[lib]\nname = 'far_lib'"),
            ("far/src/lib.rs", "loot_table! { include \"gem.csv\"; }"),
            ("far/gem.csv", "table,name,weight\ngem,Right,1"),
        ]);
        assert_right(roll(&folder, ""), main);
    }
}

#[test]
fn a_file_in_no_crate_or_in_two_that_differ_is_an_error() {
    let shared = ("src/chest.rs", "CHEST(crate::Gem)");
    let stray = folder(&[("src/lib.rs", "WRONG"), shared]);
    assert!(roll(&stray, "").err.contains("no `mod` that the tool can follow leads to"));
    let twice =
        folder(&[("src/lib.rs", "mod chest; RIGHT"), ("src/main.rs", "mod chest; WRONG"), shared]);
    assert!(roll(&twice, "").err.contains("the crate it is built in"));
    let once = folder(&[("src/lib.rs", "mod chest; RIGHT"), ("src/main.rs", "mod chest;"), shared]);
    assert_eq!(roll(&once, "").status, 1);
}

#[test]
fn a_missing_mod_is_pointed_out() {
    let folder = folder(&[("src/main.rs", "CHEST(gems::Gem)"), ("src/gems.rs", "RIGHT")]);
    let ran = roll(&folder, "");
    assert_eq!(ran.out, "Right x1\n");
    assert!(ran.err.ends_with("nothing declares it: add `mod gems;`\n"), "{}", ran.err);
}

#[test]
fn many_globs_of_each_other_are_followed() {
    let globs: String = (0..25).map(|other| format!("pub use crate::m{other}::*; ")).collect();
    let modules: String = (0..25).map(|own| format!("mod m{own} {{ {globs} }} ")).collect();
    let rest = format!("{modules} mod a {{ {globs} pub use crate::new::*; }} CHEST(a::Gem)");
    assert_right(roll(&with_two_gems(&rest), ""), "25 modules");
}

#[test]
fn a_link_that_cannot_be_rolled_is_told_once_and_loses_only_what_rolls_it() {
    let step = |at: usize| format!("loot_table! {{ enum T{at} {{ X: 1 => crate::T{} }} }}", at + 1);
    let deep: String = (0..62).map(step).collect();
    let many = "loot_table! { struct Many { A[62] => table!<B: 1>, C, D, E } }";
    for (gem, rest, expected) in [
        ("A: 1 => crate::Chest", "", "roll each other's tables"),
        ("A: 60%, B: 30%", "", "the chances total 90%"),
        ("A: 60%, B: 60%", "", "the chances total 120%"),
        ("A: 1 => crate::Absent", "", "cannot tell which table `crate::Absent` is"),
        ("A: 1 => crate::T0(3)", "loot_table! { enum T0 { X: 1 } }", "takes 0 arguments"),
        ("A: 1 => crate::T0", &(deep + "loot_table! { enum T62 { X: 1 } }"), "64 tables deep"),
        ("A { P => crate::Many }: 1", many, "64 properties on a stack"),
    ] {
        let source = format!(
            "CHEST(crate::Gem) loot_table! {{ enum Gem {{ {gem} }} }} {rest}
            loot_table! {{ enum Sound {{ Right: 1 }} }}"
        );
        let folder = folder(&[("src/lib.rs", &source)]);
        for ran in [roll(&folder, ""), folder.run("list")] {
            assert_eq!((ran.status, ran.err.matches(expected).count()), (1, 1), "{}", ran.err);
        }
        assert_right(folder.run("roll --table Sound --seed 1"), expected);
    }
}
