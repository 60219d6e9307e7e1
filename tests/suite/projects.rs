//! What only a crate of its own can show. Each test builds one, and runs it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::reference::generate::games;

struct Project(PathBuf);

impl Project {
    /// Depends on loot-table under the name `key`.
    fn new(name: &str, key: &str, features: &str) -> Self {
        let (home, project) =
            (env!("CARGO_MANIFEST_DIR"), Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)));
        let dependency = format!(
            "{key} = {{ package = \"loot-table\", path = {home:?}, features = [{features}] }}"
        );
        project.write(
            "Cargo.toml",
            &format!(
                "[package]\nname = \"{name}\"\nedition = \"2024\"\n[dependencies]\n{dependency}\n\
                 [profile.dev]\ndebug = false\n[workspace]"
            ),
        );
        fs::copy(Path::new(home).join("Cargo.lock"), project.0.join("Cargo.lock")).unwrap();
        project
    }

    fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.0.join(path).parent().unwrap()).unwrap();
        fs::write(self.0.join(path), text).unwrap();
    }

    /// What it prints, or else what Cargo does.
    fn cargo(&self, command: &str) -> Result<String, String> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([command, "--quiet", "--offline", "--color=never"]).current_dir(&self.0);
        let output =
            cargo.env("CARGO_TARGET_DIR", self.0.with_file_name("projects")).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    fn run(&self) -> String {
        self.cargo("run").unwrap_or_else(|error| panic!("{error}"))
    }
}

const ALL_FEATURES: &str = r#""files", "load", "odds""#;

const COMPARE: &str = r#"
#![allow(unused)]
use loot_table::{Arg, LootRng, PityMap, Table, Tables, odds::Odds};

#[derive(Clone, Copy, Debug)]
pub enum Biome { Plains, Swamp, Ocean }
type Stacks = Vec<(&'static str, u32)>;
type Typed<'a> = &'a mut dyn FnMut(&mut LootRng, i32, bool, Biome) -> Stacks;

fn compare(path: &str, baked: &Tables, typed: [Typed; 2], [inline, included]: [Table; 2]) {
    let loaded = Tables::load(path).unwrap();
    let handles = [inline, included, baked.get(inline.name()).unwrap(), loaded.get(inline.name()).unwrap()];
    let mut typed = typed.map(|roll| (roll, LootRng::new(1)));
    let mut handles = handles.map(|table| (table, LootRng::new(1), PityMap::new()));
    for round in 0..300 {
        let luck = [-2, 0, 1, 2, 3, i32::MIN, i32::MAX][round % 7];
        let (deep, biome) = (round % 2 == 0, [Biome::Plains, Biome::Swamp, Biome::Ocean][round % 3]);
        let mut results: Vec<_> = typed.iter_mut().map(|(roll, rng)| (roll(rng, luck, deep, biome), rng.clone())).collect();
        for (table, rng, pity) in &mut handles {
            let mut stacks = Vec::new();
            let roll = table.arg("luck", luck).arg("deep", deep).arg("biome", Arg::variant(&biome));
            roll.pity(pity).roll_into(rng, &mut stacks).unwrap();
            results.push((stacks, rng.clone()));
        }
        assert!(results.iter().all(|result| *result == results[0]), "{path} {inline:?}, roll {round}: {results:?}");
    }
    let odds = handles.map(|(table, ..)| {
        Odds::of(table).arg("luck", 1).arg("deep", true).arg("biome", "Swamp").without_pity().items().unwrap()
    });
    assert!(odds.iter().all(|rates| *rates == odds[0]), "{path}");
    print!(".");
}
"#;

#[test]
fn inline_included_baked_and_loaded_games_give_the_same_drops_and_odds() {
    let project = Project::new("random_games", "loot-table", ALL_FEATURES);
    let (mut source, mut main, mut tables) = (String::from(COMPARE), String::new(), 0);
    for (number, game) in games(9, true).take(60).enumerate() {
        let path = format!("games/{number}.json");
        project.write(&path, &game.json());
        source +=
            &format!("mod inline{number} {{ loot_table::loot_table! {{ {} }} }}\n", game.inline());
        source += &format!(
            "mod included{number} {{ loot_table::loot_table! {{ pub pity Luck; include {path:?}; }} }}\n"
        );
        main += &format!("let baked = loot_table::include_tables!({path:?});\n");
        let loaded = loot_table::Tables::from_json(game.json()).unwrap();
        for table in loaded.iter() {
            let state = if table.has_pity() { "&mut state," } else { "" };
            let args = table.params().collect::<Vec<_>>().join(",");
            let types =
                ["inline", "included"].map(|form| format!("{form}{number}::{}", table.name()));
            let [first, second] = types.each_ref().map(|name| {
                format!(
                    "&mut {{ let mut state = {}::Luck::default(); move |rng: &mut LootRng, luck: i32, deep: bool, biome: Biome| \
                     {name}::roll(rng, {state} {args}).items().collect() }}",
                    name.split_once("::").unwrap().0
                )
            });
            main += &format!(
                "compare({path:?}, baked, [{first}, {second}], [{}::table(), {}::table()]);\n",
                types[0], types[1]
            );
            tables += 1;
        }
    }
    project.write("src/main.rs", &format!("{source}fn main() {{ {main} }}"));
    assert_eq!(project.run(), ".".repeat(tables));
}

#[test]
fn editing_only_the_data_file_rebuilds() {
    let project = Project::new("stale_build", "loot-table", ALL_FEATURES);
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
    let project = Project::new("renamed", "drops", "");
    project.write("src/lib.rs", "#![no_std]\npub use drops::{LootRng, loot_table as tables};\ntables! { pub enum Gem { Ruby: 1 } }");
    project.write(
        "src/main.rs",
        "renamed::tables! { Jewel: 1 => renamed::Gem }\n\
         fn main() { print!(\"{:?}\", Loot::roll(&mut renamed::LootRng::new(1))); }",
    );
    assert_eq!(project.run(), "Jewel(Ruby)");

    let tree = project.cargo("tree").unwrap();
    assert!(
        tree.contains("syn")
            && ["json", "csv", "serde"].iter().all(|unused| !tree.contains(unused)),
        "{tree}"
    );
    project.write("src/main.rs", "renamed::tables! { include \"loot.json\"; }\nfn main() { drops::include_tables!(\"loot.json\"); }");
    assert_eq!(project.cargo("run").unwrap_err().matches("needs the feature `files`").count(), 2);
}
