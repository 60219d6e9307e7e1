//! What is marked after a save.

use std::fs;

use serde_json::{Value, json};

use super::Server;
use super::saves::after;
use crate::Folder;

const GAME: &str = "enum Gems { Ruby: 1, Opal: 3 }
struct Orc(level: u8) { Gold(1..=3), Jewel: 10% => Gems, Crown: 1% if (level == 77), Dust: 0% }
enum Urn { Ash: 1 }";
const PRICES: &str = "name,value\nRuby,8\nGold,1\nDust,1\n";

struct Workbench {
    folder: Folder,
    server: Server,
}

impl Workbench {
    fn new() -> Self {
        let folder = Folder::with(&[("loot/game.loot", GAME), ("prices.csv", PRICES)]);
        Self { server: folder.serve("loot --values prices.csv"), folder }
    }

    /// Saves a file, and gives the marks that are not empty.
    fn save(&self, name: &str, text: &str) -> Value {
        after(&self.server, || fs::write(self.folder.0.path().join(name), text));
        let mut marks = self.server.ask("marks");
        marks
            .as_object_mut()
            .into_iter()
            .for_each(|all| all.retain(|_, names| *names != json!([])));
        marks
    }

    fn item(&self, table: &str, name: &str) -> Value {
        let table = self.server.ask(&format!("table?table={table}"));
        table["items"].as_array().unwrap().iter().find(|item| item["name"] == name).unwrap().clone()
    }
}

#[test]
fn the_marks_are_where_figures_moved() {
    let workbench = Workbench::new();
    for (from, to, marks) in [
        ("1, Opal: 3", "2, Opal: 6", json!({ "edited": ["Gems"] })),
        ("Ruby: 1", "Ruby: 0", json!({ "tables": ["Gems", "Orc"], "items": ["Opal", "Ruby"] })),
        ("1..=3", "1..=5", json!({ "tables": ["Orc"], "items": ["Gold"] })),
        ("1% if", "2% if", json!({ "tables": ["Orc"], "items": ["Crown"] })),
        ("enum Urn { Ash: 1 }", "", json!({ "removed": ["Urn"], "items": ["Ash"] })),
        (
            "enum Urn",
            "enum Pot { Jam: 1 } enum Urn",
            json!({ "tables": ["Pot"], "items": ["Jam"] }),
        ),
        ("Urn", "Vase", json!({ "edited": ["Vase"] })),
    ] {
        assert_eq!(workbench.save("loot/game.loot", &GAME.replace(from, to)), marks, "{to}");
        workbench.save("loot/game.loot", GAME);
    }
    let marks =
        workbench.save("prices.csv", &PRICES.replace(",8", ",16").replace("Dust,1", "Dust,2"));
    assert_eq!(marks, json!({ "tables": ["Gems", "Orc"], "items": ["Ruby"] }));
    assert_eq!(workbench.server.ask("table?table=Gems")["worth"]["was"], "▲ was 2");
    assert_eq!(workbench.save("loot/game.loot", &format!("// A comment.\n{GAME}")), marks);
}

#[test]
fn a_figure_stands_beside_the_one_before() {
    let workbench = Workbench::new();
    let edited = GAME
        .replace("Ruby: 1", "Ruby: 0")
        .replace("1..=3", "2")
        .replace("Dust: 0%", "Dust: 5%, Bone");
    workbench.save("loot/game.loot", &edited);
    assert_eq!(workbench.item("Gems", "Ruby")["was"], "▼ was 25%");
    assert_eq!(
        ["Dust", "Bone"].map(|name| workbench.item("Orc", name)["was"].take()),
        ["▲ was 0%", "new"]
    );
    let gold = workbench.item("Orc", "Gold");
    assert_eq!([&gold["mean_was"], &gold["quantity_was"]], [&json!(null), &json!("was 1–3")]);
    assert_eq!(workbench.server.ask("item?item=Opal")["sources"][0]["was"], "▲ was 7.5%");
}

#[test]
fn a_fault_elsewhere_neither_hides_a_change_nor_keeps_what_was_deleted() {
    let workbench = Workbench::new();
    workbench.save("loot/pot.loot", "enum Pot { Jam: 1 }");
    workbench.save("loot/bad.loot", "enum Bad { Tar: 1 } assert chance(Bad, Tar) < 1%;");
    let marks = workbench.save("loot/game.loot", &GAME.replace("1..=3", "9"));
    assert_eq!(marks, json!({ "tables": ["Orc"], "items": ["Gold"] }));

    let game = after(&workbench.server, || {
        fs::remove_file(workbench.folder.0.path().join("loot/pot.loot"))
    });
    assert!(game["problems"][0]["message"].as_str().unwrap().contains("1%"), "{game}");
    assert!(!game["tables"].to_string().contains("Pot") && game["stale"] == false, "{game}");
    assert_eq!(workbench.server.ask("marks")["removed"], json!(["Pot"]));
}
