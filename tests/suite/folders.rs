//! Games of many files: what is read, in what order, and what the errors say.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use loot_table::odds::Odds;
use loot_table::{LoadError, ProblemKind, Tables, include_tables, loot_table};

pub struct Folder(pub PathBuf);

impl Folder {
    pub fn new(name: &str, files: &[(&str, &str)]) -> Self {
        let folder = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("folders").join(name));
        _ = fs::remove_dir_all(&folder.0);
        fs::create_dir_all(&folder.0).unwrap();
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.0.join(path).parent().unwrap()).unwrap();
        fs::write(self.0.join(path), bytes).unwrap();
    }

    pub fn load(&self) -> Result<Tables, LoadError> {
        Tables::load(&self.0)
    }

    /// `text` with paths that start inside the folder.
    fn short(&self, text: impl ToString) -> String {
        text.to_string().replace(&format!("{}/", self.0.display()), "")
    }

    #[track_caller]
    pub fn error(&self) -> String {
        self.short(self.load().unwrap_err())
    }

    pub fn skipped(&self) -> Vec<String> {
        self.load().unwrap().skipped().iter().map(|skipped| self.short(skipped)).collect()
    }
}

fn sheet(table: &str) -> String {
    format!("table,name,weight\n{table},Nail,1")
}

fn names(tables: &Tables) -> Vec<&str> {
    tables.iter().map(|table| table.name()).collect()
}

fn chance(tables: &Tables, table: &str, item: &str) -> String {
    Odds::of(tables.get(table).unwrap()).rate(item).unwrap().chance.fraction().unwrap()
}

#[test]
fn a_folder_is_included_baked_and_loaded_alike() {
    loot_table! {
        #[allow(loot::unwatched_folder)]
        include "suite/folder";
        include "suite/folder/deep/gems.csv";
        struct Vault { Chests[2] => Chest }
    }
    let typed = Odds::of(Vault::table()).rate("Ruby").unwrap();
    assert_eq!(typed.chance.fraction().unwrap(), "31/256");
    for tables in [include_tables!("suite/folder"), &Tables::load("suite/folder").unwrap()] {
        assert_eq!(names(tables), ["Chest", "Gem"]);
        assert_eq!(chance(tables, "Chest", "Ruby"), "1/16");
    }
}

#[test]
fn files_are_read_in_the_order_of_their_bytes() {
    let sorted = ["10.csv", "9.csv", "Z.CSV", "a/b/c.csv", "a/z.csv", "a-b.csv", "a.csv", "é.csv"];
    for order in [[0, 1, 2, 3, 4, 5, 6, 7], [7, 3, 5, 0, 6, 2, 4, 1]] {
        let folder = Folder::new("order", &[]);
        order.into_iter().for_each(|at| folder.write(sorted[at], sheet(&format!("T{at}"))));
        assert_eq!(
            names(&folder.load().unwrap()),
            ["T0", "T1", "T2", "T3", "T4", "T5", "T6", "T7"]
        );
    }
}

#[test]
fn other_files_are_listed_and_hidden_ones_are_not() {
    let folder = Folder::new(
        "skipped",
        &[
            ("README.txt", "The table of each monster, by name.\nWeight is relative."),
            ("art/icon.png", "\u{89}PNG"),
            ("orders.csv", "table,item,kind\n4,Soup,starter"),
            ("package.json", r#"{ "name": "game", "tables": 3 }"#),
            ("schema.json", include_str!("../../schema/loot.schema.json")),
            ("t.csv", &sheet("T")),
        ],
    );
    for hidden in [".git/t.csv", ".t.csv", "~$t.xlsx", ".~lock.t.csv#", "t.csv~", "#t.csv#"] {
        folder.write(hidden, sheet("T"));
    }
    assert_eq!(
        folder.skipped(),
        [
            "README.txt: it holds no tables",
            "art/icon.png: it is not a data file",
            "orders.csv: it holds no tables",
            "package.json: it holds no tables",
            "schema.json: it holds no tables",
        ]
    );
    assert_eq!(names(&Tables::load(folder.0.join(".git")).unwrap()), ["T"]);
}

#[test]
fn what_loads_alone_is_never_skipped() {
    for (name, text) in [
        ("x.csv", "table,item,kind\nX,Bones,All of"),
        ("x.csv", "table,name\nconst N = 3\n"),
        (
            "x.json",
            r#"{ "$schema": "a", "comment": ["\"", { "a": 1, "b": 2 }], "const": { "N": 3 } }"#,
        ),
        (
            "x.json",
            r#"{ "tables": { "X": { "comment": { "$ref": 1 }, "all_of": [{ "name": "A" }] } } }"#,
        ),
        ("x.loot", "const N = 3;"),
    ] {
        Tables::builder().text(name, text).build().unwrap();
        let folder = Folder::new("unskipped", &[("t.csv", &sheet("T")), (name, text)]);
        assert_eq!(folder.skipped(), [""; 0], "{text}");
    }
}

#[test]
fn a_broken_file_is_an_error_that_names_it() {
    for (name, text) in [
        ("x.csv", "tabel,name,weight\nX,A,1"),
        ("x.json", r#"{ "tables": { "X": { "oneof": [{ "name": "A", "weight": 1 }] } } }"#),
        ("x.json", r#"{ "tables": { "Gob"#),
        ("x.json", r#"{ "const": { "N": 3, } }"#),
        ("x.json", r#"{ "assert": ["chance(T, Nail) == 1/2"] }"#),
        ("x.loot", "enum X { A: }"),
        ("x.xlsx", "PK"),
    ] {
        let error = Folder::new("broken", &[("t.csv", &sheet("T")), (name, text)]).error();
        assert!(error.starts_with(name), "{text}: {error}");
    }
}

#[test]
fn the_faults_of_every_file_come_in_one_run() {
    let files = [("a.csv", "table,name,weight\nA,Nail,-1"), ("b/c.loot", "\nenum C { Nail: -1 }")];
    let folder = Folder::new("faults", &files);
    let error = folder.load().unwrap_err();
    let places = error.problems().iter().map(|it| (folder.short(it.file()), it.line().unwrap()));
    assert_eq!(Vec::from_iter(places), [("a.csv".into(), 2), ("b/c.loot".into(), 2)]);
}

#[test]
fn a_sheet_in_a_folder_is_never_named_after_its_file() {
    let files = [("a.csv", &*sheet("A")), ("Items.csv", "name,weight\nAnvil,40\n")];
    let tables = Folder::new("list_of_items", &files).load().unwrap();
    assert!(tables.get("Items").is_none() && tables.skipped().len() == 1);
    let files = [files[0], ("Boss.csv", "name,weight,subtable\nBag,1,A\n")];
    assert!(Folder::new("no_table_column", &files).error().contains("no `table` column"));
}

#[test]
fn a_name_declared_twice_shows_both_files() {
    for (first, second) in
        [(sheet("T"), "enum T { Nail: 1 }"), (sheet("T") + "\nconst N = 1\n", "const N = 2;")]
    {
        let folder = Folder::new("twice", &[("a.csv", &first), ("b.loot", second)]);
        let error = folder.load().unwrap_err();
        let [problem] = error.problems() else { panic!("{error}") };
        let ends = [problem, &problem.other_ends()[0]].map(|end| folder.short(end.file()));
        assert_eq!(ends, ["b.loot", "a.csv"]);
        assert!(folder.error().contains("a.csv, row "), "{error}");
    }
}

#[test]
fn no_tables_is_an_error() {
    for files in [&[][..], &[("notes.txt", "Hello")], &[("n.loot", "const N = 1;")]] {
        let error = Folder::new("none", files).load().unwrap_err();
        assert_eq!(error.kind(), ProblemKind::Format);
        assert!(error.problems()[0].file().ends_with("none"), "{error}");
        assert!(error.to_string().contains("holds no tables"), "{error}");
    }
    assert!(Tables::builder().build().unwrap_err().to_string().contains("holds no tables"));
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_nothing_is_read_twice() {
    let outside = Folder::new("outside", &[("o.csv", &sheet("O"))]);
    let folder = Folder::new("links", &[("a/t.csv", &sheet("T"))]);
    let link = |name, to: &str| std::os::unix::fs::symlink(to, folder.0.join(name)).unwrap();
    link("a/up", "..");
    link("a/self", ".");
    link("again", "a");
    link("copy.csv", "a/t.csv");
    link("more", outside.0.to_str().unwrap());
    link("knot", "knot");
    link(".#t.csv", "an editor's lock");
    assert_eq!(names(&folder.load().unwrap()), ["T", "O"]);
    assert_eq!(folder.skipped(), ["knot: it is a link that leads nowhere"]);

    link("gone.csv", "nowhere.csv");
    let error = folder.load().unwrap_err();
    assert!(error.kind() == ProblemKind::Io && error.source().is_some());
    assert!(folder.error().starts_with("gone.csv: cannot read"), "{error}");
}

#[test]
fn the_limit_on_bytes_holds_for_the_sum() {
    let folder = Folder::new("bytes", &[]);
    for name in ["a", "b", "c"] {
        let table =
            format!(r#"{{ "tables": {{ "{name}": {{ "all_of": [{{ "name": "A" }}] }} }} }}"#);
        folder.write(&format!("{name}.json"), table + &" ".repeat(17 << 20));
    }
    let error = folder.error();
    assert!(error.starts_with("b.json: ") && error.contains("32 MiB together"), "{error}");
    fs::remove_dir_all(folder.0).unwrap();
}

#[test]
fn the_limit_on_operands_holds_for_the_sum_and_is_said_once() {
    let list = vec!["1"; 250].join(",");
    let mut sources = Tables::builder();
    for file in 0..5 {
        let constants = (0..700).map(|at| format!("\"C{file}X{at}\": \"[{list}]\""));
        let text = format!("{{ \"const\": {{ {} }} }}", Vec::from_iter(constants).join(","));
        sources = sources.text(format!("{file}.json"), text);
    }
    let error = sources.build().unwrap_err();
    let [problem] = error.problems() else { panic!("{error}") };
    assert!(
        problem.file() == "2.json" && problem.message().contains("1,000,000 operands"),
        "{error}"
    );
}

#[test]
fn a_name_goes_before_a_phrase_whichever_file_is_first() {
    let user = ("user.csv", "table,name,weight,subtable\nGear,Sword,1,with Luck");
    let plain = ("plain.csv", "table,name,weight\nLuck,Keen,1");
    let named = ("named.csv", "table,name,weight\nwith Luck,Clover,1");
    let build = |files: &[(&str, &str)]| {
        let add = |sources: loot_table::TablesBuilder, &(name, text)| sources.text(name, text);
        files.iter().fold(Tables::builder(), add).build().unwrap()
    };
    for files in [[user, plain, named], [named, user, plain], [plain, named, user]] {
        assert_eq!(chance(&build(&files), "Gear", "Clover"), "1/1");
    }
    for files in [[user, plain], [plain, user]] {
        assert_eq!(chance(&build(&files), "Gear", "Sword { Keen }"), "1/1");
    }
}

#[test]
fn reloading_sees_files_come_and_go_and_survives_a_bad_one() {
    let folder = Folder::new("reload", &[("a.csv", &sheet("A"))]);
    let mut tables = folder.load().unwrap();
    folder.write("b.csv", sheet("B"));
    tables.reload(&folder.0).unwrap();
    folder.write("c.csv", sheet("B"));
    tables.reload(&folder.0).unwrap_err();
    assert_eq!(names(&tables), ["A", "B"]);
    fs::remove_file(folder.0.join("b.csv")).unwrap();
    fs::remove_file(folder.0.join("a.csv")).unwrap();
    tables.reload(&folder.0).unwrap();
    assert_eq!(names(&tables), ["B"]);
}

#[test]
fn a_builder_joins_paths_and_texts_and_reads_when_it_builds() {
    let folder = Folder::new("builder", &[("a.csv", &sheet("A"))]);
    let sources = Tables::builder()
        .text("net.loot", "enum Net { Via: 1 => B }")
        .path(&folder.0)
        .path(folder.0.join("a.csv"));
    assert_eq!(sources.build().unwrap_err().problems()[0].file(), "net.loot");
    folder.write("b.csv", sheet("B"));
    assert_eq!(names(&sources.build().unwrap()), ["Net", "A", "B"]);
    let error = sources.text("download", "").build().unwrap_err();
    assert!(error.to_string().starts_with("download: a data file ends in"), "{error}");
}

#[test]
fn only_a_build_script_that_watches_the_folder_ends_the_warning() {
    let watch =
        |path: &str| format!("fn main() {{ println!(\"cargo::rerun-if-changed={path}\"); }}");
    let package =
        Folder::new("watched", &[("assets/loot/t.csv", &sheet("T")), ("assets/lo/x", "")]);
    package.write("watch.rs", watch("assets"));
    let computed = |arguments: &str| format!("fn main() {{ println!({arguments}); }}");
    let warning = || {
        let tokens = r#"include "assets/loot";"#.parse().unwrap();
        let found = loot_files::include::compile(tokens, &package.0).diagnostics;
        found.first().map(|found| found.message.clone())
    };
    assert!(warning().unwrap().contains(&watch("assets/loot")));
    for (script, is_enough) in [
        (watch("assets/loot"), true),
        (watch("./assets/loot/"), true),
        (watch("assets").replace("::", ":"), true),
        (computed(r#""cargo:rerun-if-changed={}", "assets/loot""#), true),
        (computed(r#""cargo:rerun-if-changed={}/assets", env!("CARGO_MANIFEST_DIR")"#), true),
        (computed(r#"concat!("cargo:rerun-if-changed=", "assets")"#), true),
        (
            computed(r#""cargo:rerun-if-changed={}", root.join("assets").join("loot").display()"#),
            true,
        ),
        (
            computed(r#""cargo:rerun-if-changed={}", root.join("assets").join("lo").display()"#),
            false,
        ),
        (computed(r#""cargo:rerun-if-changed={}", "assets/lo""#), false),
        (computed(r#""cargo:warning={}", "assets/loot""#), false),
        (
            computed(r#""cargo::rerun-if-changed={DIR}""#) + r#"const DIR: &str = "assets/loot";"#,
            true,
        ),
        (r#"fn main() { cargo_emit::rerun_if_changed!("assets/loot"); }"#.into(), true),
        ("mod watch; fn main() { watch::main() }".into(), true),
        (watch("assets/lo"), false),
        (watch("assets/loot/t.csv"), false),
        (format!("/* {} */ fn main() {{}}", watch("assets/loot")), false),
        (format!("/// {}\nfn main() {{}}", watch("assets/loot")), false),
    ] {
        package.write("build.rs", &script);
        assert_eq!(warning().is_none(), is_enough, "{script}");
    }
    package.write("build.rs", watch("assets"));
    package.write("tools/make.rs", "fn main() {}");
    package.write("Cargo.toml", "[package]\nname = \"game\"\nbuild = \"tools/make.rs\"");
    assert!(warning().unwrap().contains("to `main` in `tools/make.rs`;"));
}
