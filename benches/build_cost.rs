//! What tables cost to compile: `cargo bench -p loot-benches --bench build_cost -- ARGUMENTS`.
//!
//! | Argument | Effect |
//! |---|---|
//! | Some text, such as `clean` or `"check of 150 "` | Runs only the cases whose title has one of the texts |
//! | `GAME.json` | Checks and builds the types of that file instead |
//! | `--beside PATH` | Measures another checkout too, in turns with this one |
//! | `--rounds N` | Takes the median of N rounds, in place of three |
//!
//! Paths start at the root of this checkout.

mod games;

use std::fs;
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

/// What the command line asks for.
struct Options {
    /// This checkout, and any other.
    checkouts: Vec<PathBuf>,
    texts: Vec<String>,
    files: Vec<PathBuf>,
    rounds: usize,
}

impl Options {
    fn from_command_line() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let found = |path: String| {
            root.join(&path).canonicalize().unwrap_or_else(|error| panic!("{path}: {error}"))
        };
        let mut options =
            Self { checkouts: vec![root.into()], texts: Vec::new(), files: Vec::new(), rounds: 3 };
        let mut words = std::env::args().skip(1).filter(|word| word != "--bench");
        while let Some(word) = words.next() {
            match word.as_str() {
                "--beside" => {
                    options.checkouts.push(found(words.next().expect("`--beside` takes a path")));
                }
                "--rounds" => {
                    let rounds = words.next().and_then(|rounds| rounds.parse().ok());
                    options.rounds = rounds.filter(|&it| it > 0).expect("`--rounds` takes a count");
                }
                flag if flag.starts_with("--") => panic!("unknown flag `{flag}`"),
                path if path.ends_with(".json") => options.files.push(found(word)),
                _ => options.texts.push(word),
            }
        }
        options
    }

    fn wants(&self, title: &str) -> bool {
        self.texts.is_empty() || self.texts.iter().any(|text| title.contains(text))
    }

    /// A project for each checkout.
    fn projects(&self, name: &str, features: &str) -> Vec<Project> {
        let project = |(at, checkout): (usize, &PathBuf)| {
            let label =
                if at == 0 { "this checkout".into() } else { checkout.display().to_string() };
            let dependency =
                format!("loot-table = {{ path = {checkout:?}, features = [{features}] }}");
            Project::new(&format!("{name}-{at}"), label, &dependency)
        };
        self.checkouts.iter().enumerate().map(project).collect()
    }

    /// Measures the projects in turns. Prints their medians, and the first's ratios to the others.
    fn compare(&self, title: &str, projects: &[Project], measure: impl Fn(&Project) -> Cost) {
        let rounds: Vec<Vec<Cost>> =
            (0..self.rounds).map(|_| projects.iter().map(&measure).collect()).collect();
        let medians = |figure: &dyn Fn(&[Cost], usize) -> f64| {
            [0, 1, 2].map(|part| {
                let mut figures: Vec<_> = rounds.iter().map(|round| figure(round, part)).collect();
                figures.sort_by(f64::total_cmp);
                figures[figures.len() / 2]
            })
        };
        println!("{title}");
        for (at, Project { label, .. }) in projects.iter().enumerate() {
            let [time, cpu, memory] = medians(&|round, part| round[at][part]);
            print!("  {label:<24}{time:>7.2} s{cpu:>7.2} s of CPU{memory:>6.0} MB");
            if at != 0 {
                let [time, cpu, memory] = medians(&|round, part| round[0][part] / round[at][part]);
                print!(
                    "   ours is {time:.2}x the time, {cpu:.2}x the CPU, {memory:.2}x the memory"
                );
            }
            println!();
        }
    }
}

/// Seconds, seconds of CPU, and peak megabytes.
type Cost = [f64; 3];

struct Project {
    root: PathBuf,
    label: String,
}

impl Project {
    fn new(name: &str, label: String, dependency: &str) -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&root).unwrap();
        let manifest = format!(
            "[package]\nname = \"probe\"\nedition = \"2024\"\n[dependencies]\n{dependency}\n[workspace]\n[profile.release]\nstrip = true\n"
        );
        fs::write(root.join("Cargo.toml"), manifest).unwrap();
        Self { root, label }
    }

    /// Runs a Cargo command on `source`, which is a library unless it has a `main`.
    fn cargo(&self, source: &str, command: &[&str]) -> Cost {
        let folder = self.root.join("src");
        _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder).unwrap();
        let file = if source.contains("fn main()") { "main.rs" } else { "lib.rs" };
        fs::write(folder.join(file), source).unwrap();
        let start = Instant::now();
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(command)
            .arg("--quiet")
            .current_dir(&self.root)
            .env("CARGO_TARGET_DIR", self.root.join("target"))
            .stdin(Stdio::null());
        #[expect(clippy::zombie_processes, reason = "`wait4` waits")]
        let ended = cargo.spawn().unwrap().wait4().unwrap();
        assert!(ended.status.success());
        let cpu = ended.rusage.utime + ended.rusage.stime;
        [start.elapsed().as_secs_f64(), cpu.as_secs_f64(), ended.rusage.maxrss as f64 / 1e6]
    }

    /// With the dependencies built, and nothing kept from the source before.
    fn afresh(&self, source: &str, command: &str) -> Cost {
        self.cargo(ONE_TABLE, &[command]);
        _ = fs::remove_dir_all(self.root.join("target/debug/incremental"));
        self.cargo(source, &[command])
    }

    fn clean_build(&self, source: &str) -> Cost {
        self.cargo(source, &["fetch"]);
        _ = fs::remove_dir_all(self.root.join("target"));
        self.cargo(source, &["build"])
    }

    fn bytes(&self, source: &str) -> u64 {
        self.cargo(source, &["build", "--release"]);
        let program = format!("target/release/probe{}", std::env::consts::EXE_SUFFIX);
        self.root.join(program).metadata().unwrap().len()
    }
}

/// Checks a program with these tables. With `is_built`, it builds a library of them too, where
/// rustc also generates code.
fn types(options: &Options, subject: &str, tables: &str, is_built: bool) {
    let projects = options.projects("tables", "\"files\"");
    let (title, program) = (format!("check of {subject}"), format!("{tables} fn main() {{}}"));
    if options.wants(&title) {
        options.compare(&title, &projects, |project| project.afresh(&program, "check"));
    }
    let title = format!("library of {subject}");
    if is_built && options.wants(&title) {
        options.compare(&title, &projects, |project| project.afresh(tables, "build"));
    }
}

fn made_up_games(options: &Options) {
    for (subject, game, is_built) in [
        ("one small table", Game::flat(4), false),
        ("one table of 1,000", Game::flat(1_000), false),
        ("one table of 16,384", Game::flat(16_384), false),
        ("15 tables with 200 entries", Game::usual(15, 200), false),
        ("150 tables with 2,000 entries", Game::usual(150, 2_000), true),
        ("1,500 tables with 20,000 entries", Game::usual(1_500, 20_000), true),
    ] {
        types(options, subject, &game.inline(), is_built);
    }
    for (tables, entries) in [(1_500, 22_000), (15_000, 220_000)] {
        let title = format!("check of include_tables! of {tables} tables with {entries} entries");
        if !options.wants(&title) {
            continue;
        }
        let json = Game::usual(tables, entries).json(&[]);
        let source =
            "fn main() { println!(\"{:?}\", loot_table::include_tables!(\"game.json\")); }";
        options.compare(&title, &options.projects("tables", "\"files\""), |project| {
            fs::write(project.root.join("game.json"), &json).unwrap();
            project.afresh(source, "check")
        });
    }
}

fn clean_builds(options: &Options) {
    let title = "clean debug build of one table";
    if !options.wants(title) {
        return;
    }
    let mut projects = options.projects("clean", "");
    projects.push(Project::new("thiserror", "thiserror".into(), "thiserror = \"2\""));
    options.compare(title, &projects, |project| {
        project.clean_build(if project.label == "thiserror" { ONE_ERROR } else { ONE_TABLE })
    });
}

/// The growth of a stripped release binary from 100 tables to 200, each rolled in a function of its own.
fn sizes(options: &Options) {
    for entries in [4, 16, 128] {
        let title = format!("size of a table of {entries} entries, in code and data");
        if !options.wants(&title) {
            continue;
        }
        let sources = [100, 200].map(|tables| {
            let table = |id| format!("enum T{id} {{ {} }}", (0..entries).map(|at| format!("Item{at}: {},", 1 + id + at * at)).collect::<String>());
            let rolls: String = (0..tables).map(|id| format!("|rng| T{id}::roll(rng) as u8,")).collect();
            let declared: String = (0..tables).map(table).collect();
            format!(
                "loot_table::loot_table! {{ {declared} }} fn main() {{ std::hint::black_box::<&[fn(&mut loot_table::LootRng) -> u8]>(&[{rolls}]); }}"
            )
        });
        println!("{title}");
        for project in options.projects("size", "") {
            let [fewer, more] = sources.each_ref().map(|source| project.bytes(source));
            println!("  {:<24}{:>7} bytes", project.label, (more - fewer) / 100);
        }
    }
}

fn main() {
    let options = Options::from_command_line();
    for file in &options.files {
        let tables = format!("#![allow(warnings)] loot_table::loot_table! {{ include {file:?}; }}");
        types(&options, &file.display().to_string(), &tables, true);
    }
    if options.files.is_empty() {
        made_up_games(&options);
        clean_builds(&options);
        sizes(&options);
    }
}
