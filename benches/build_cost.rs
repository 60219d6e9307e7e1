//! What tables cost to compile: `cargo bench -p loot-benches --bench build_cost [-- check clean size]`.

mod games;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use games::Game;
use wait4::Wait4;

const ONE_TABLE: &str = "
    loot_table::loot_table! { Common: 60, Rare: 10 => table!<Sword: 3, Shield: 1>, Nothing: 5 }
    fn main() { println!(\"{:?}\", Loot::roll(&mut loot_table::LootRng::new(42))); }";

const ONE_ERROR: &str = "
    #[derive(Debug, thiserror::Error)] enum Error { #[error(\"bad {0}\")] Bad(u32) }
    fn main() { println!(\"{}\", Error::Bad(1)); }";

struct Project(PathBuf);

impl Project {
    fn new(name: &str, dependency: &str) -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        std::fs::create_dir_all(root.join("src")).unwrap();
        let manifest = format!(
            "[package]\nname = \"probe\"\nedition = \"2024\"\n[dependencies]\n{dependency}\n[workspace]\n[profile.release]\nstrip = true\n"
        );
        std::fs::write(root.join("Cargo.toml"), manifest).unwrap();
        Self(root)
    }

    fn ours(name: &str, features: &str) -> Self {
        Self::new(
            name,
            &format!(
                "loot-table = {{ path = {:?}, features = [{features}] }}",
                concat!(env!("CARGO_MANIFEST_DIR"), "/..")
            ),
        )
    }

    /// The seconds and the peak megabytes of a Cargo command on `source`.
    fn cargo(&self, source: &str, command: &[&str]) -> (f64, u64) {
        std::fs::write(self.0.join("src/main.rs"), source).unwrap();
        let start = Instant::now();
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(command)
            .arg("--quiet")
            .current_dir(&self.0)
            .env("CARGO_TARGET_DIR", self.0.join("target"))
            .stdin(Stdio::null());
        #[expect(clippy::zombie_processes, reason = "`wait4` waits")]
        let usage = cargo.spawn().unwrap().wait4().unwrap();
        assert!(usage.status.success());
        (start.elapsed().as_secs_f64(), usage.rusage.maxrss / 1_000_000)
    }

    /// With the dependencies built, and nothing kept from the source before.
    fn check(&self, title: &str, source: &str) {
        _ = std::fs::remove_dir_all(self.0.join("target/debug/incremental"));
        let (seconds, megabytes) = self.cargo(source, &["check"]);
        println!("cargo check, {title}: {seconds:.2} s, {megabytes} MB");
    }

    fn clean_build(&self, source: &str) -> f64 {
        self.cargo(source, &["fetch"]);
        _ = std::fs::remove_dir_all(self.0.join("target"));
        self.cargo(source, &["build"]).0
    }

    fn bytes(&self, source: &str) -> u64 {
        self.cargo(source, &["build", "--release"]);
        self.0
            .join("target/release")
            .join(format!("probe{}", std::env::consts::EXE_SUFFIX))
            .metadata()
            .unwrap()
            .len()
    }
}

fn checks() {
    let project = Project::ours("checks", "\"files\"");
    project.cargo(ONE_TABLE, &["check"]);
    project.check("one small table", ONE_TABLE);
    for (title, game) in [
        ("one table of 1,000", Game::flat(1_000)),
        ("one table of 16,384", Game::flat(16_384)),
        ("15 tables with 200 entries", Game::usual(15, 200)),
        ("150 tables with 2,000 entries", Game::usual(150, 2_000)),
        ("1,500 tables with 20,000 entries", Game::usual(1_500, 20_000)),
    ] {
        project.check(title, &(game.inline() + "fn main() {}"));
    }
    for (tables, entries) in [(1_500, 22_000), (15_000, 220_000)] {
        std::fs::write(project.0.join("game.json"), Game::usual(tables, entries).json(&[]))
            .unwrap();
        let source =
            "fn main() { println!(\"{:?}\", loot_table::include_tables!(\"game.json\")); }";
        project
            .check(&format!("include_tables! of {tables} tables with {entries} entries"), source);
    }
}

fn clean_builds() {
    let (ours, theirs) =
        (Project::ours("clean", ""), Project::new("thiserror", "thiserror = \"2\""));
    let mut rounds = [(); 3].map(|()| (ours.clean_build(ONE_TABLE), theirs.clean_build(ONE_ERROR)));
    rounds.sort_by(|left, right| (left.0 / left.1).total_cmp(&(right.0 / right.1)));
    let (ours, theirs) = rounds[1];
    println!(
        "clean debug build: {ours:.1} s, {:.2}x the {theirs:.1} s of thiserror",
        ours / theirs
    );
}

/// The growth of a stripped release binary from 100 tables to 200, each rolled in a function of its own.
fn sizes() {
    let project = Project::ours("size", "");
    for entries in [4, 16, 128] {
        let bytes = [100, 200].map(|tables| {
            let table = |id| format!("enum T{id} {{ {} }}", (0..entries).map(|at| format!("Item{at}: {},", 1 + id + at * at)).collect::<String>());
            let rolls: String = (0..tables).map(|id| format!("|rng| T{id}::roll(rng) as u8,")).collect();
            let declared: String = (0..tables).map(table).collect();
            project.bytes(&format!(
                "loot_table::loot_table! {{ {declared} }} fn main() {{ std::hint::black_box::<&[fn(&mut loot_table::LootRng) -> u8]>(&[{rolls}]); }}"
            ))
        });
        println!(
            "a table of {entries} entries adds {} bytes of code and data",
            (bytes[1] - bytes[0]) / 100
        );
    }
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, part) in [("check", checks as fn()), ("clean", clean_builds), ("size", sizes)] {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            part();
        }
    }
}
