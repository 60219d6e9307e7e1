//! Tables from a game's own data.

use loot_table::odds::Odds;
use loot_table::{Definition, Entry, LootRng, Pity, PityMap, ProblemKind, Tables, TablesBuilder};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::reference::game::BIOMES;
use crate::reference::generate::games;
use crate::support::{rolls, scaled};

fn one(table: Definition) -> TablesBuilder {
    Tables::builder().table("T", table)
}

fn chance(game: &TablesBuilder, item: &str) -> String {
    let tables = game.build().unwrap();
    Odds::of(tables.get("T").unwrap()).rate(item).unwrap().chance.fraction().unwrap()
}

fn error(game: TablesBuilder) -> String {
    game.build().unwrap_err().to_string()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

/// Says with methods what `table` says in JSON.
fn by_methods(table: &Value) -> Definition {
    let entries = |kind| table.get(kind).map(|rows| Vec::from_iter(list(rows).map(entry)));
    let one_of = entries("one_of").map(Definition::one_of);
    let all_of = entries("all_of").map(Definition::all_of);
    one_of.or(all_of).or(entries("first_of").map(Definition::first_of)).unwrap()
}

fn entry(row: &Value) -> Entry {
    let name = text(&row["name"]);
    let start = match ["one_of", "all_of", "first_of"].iter().any(|kind| row.get(kind).is_some()) {
        true => Entry::inline(name, by_methods(row)),
        false => row.get("table").map_or(Entry::item(&name), |it| Entry::table(&name, text(it))),
    };
    row.as_object().unwrap().iter().fold(start, |made, (key, value)| match key.as_str() {
        "name" | "table" | "one_of" | "all_of" | "first_of" => made,
        "weight" => made.weight(text(value)),
        "if" => made.guard(text(value)),
        "quantity" => made.quantity(text(value)),
        "rolls" => made.rolls(text(value)),
        "group" => made.group(text(value)),
        "with" => made.with(list(value).map(entry)),
        "args" => list(value).map(text).fold(made, Entry::arg),
        "pity" => list(value).map(pity).fold(made, Entry::pity),
        _ => panic!("no method says `{key}`"),
    })
}

fn pity(rule: &Value) -> Pity {
    rule.as_object().unwrap().iter().fold(Pity::new(), |made, (key, value)| match key.as_str() {
        "by" => made.by(text(value)),
        "from" => made.ramp(text(value), text(&rule["step"])),
        "steady" if value == true => made.steady(),
        "step" | "steady" => made,
        "reset_by" => list(value).map(text).fold(made, Pity::reset_by),
        "or_better" => list(value).map(text).fold(made, Pity::or_better),
        "counter" => made.counter(text(value)),
        _ => panic!("no method says `{key}`"),
    })
}

fn named_by_methods(table: &Value) -> Definition {
    let made = list(&table["params"]).map(text).fold(by_methods(table), Definition::param);
    let made = list(&table["allow"]).map(text).fold(made, Definition::allow);
    table.get("cap").map(text).into_iter().fold(made, Definition::cap)
}

#[derive(Debug, Deserialize, PartialEq, Serialize)]
struct Monster {
    hp: u32,
    loot: Definition,
}

#[test]
fn random_games_drop_as_from_json_by_methods_and_through_each_format() {
    let ways: [fn(Monster) -> Monster; 4] = [
        |monster| monster,
        |monster| ron::from_str(&ron::to_string(&monster).unwrap()).unwrap(),
        |monster| toml::from_str(&toml::to_string(&monster).unwrap()).unwrap(),
        |monster| serde_json::from_str(&serde_json::to_string(&monster).unwrap()).unwrap(),
    ];
    let drops = |tables: Tables, root: &str| {
        let (table, mut pity) = (tables.get(root).unwrap(), PityMap::new());
        let args: [(_, loot_table::Arg); 3] =
            [("luck", 2.into()), ("deep", true.into()), ("biome", "Swamp".into())];
        let takes = |name| table.params().any(|param| param == name);
        rolls(30, |rng| {
            let (mut roll, mut stacks) = (table.pity(&mut pity), Vec::new());
            for (name, value) in args.into_iter().filter(|(name, _)| takes(*name)) {
                roll = roll.arg(name, value);
            }
            roll.roll_stacks(rng, |stack| stacks.push(format!("{stack:?}"))).unwrap();
            stacks
        })
    };
    for (at, game) in games(20, true).take(scaled(120)).enumerate() {
        let file: Value = game.json().parse().unwrap();
        let mut builder = Tables::builder().enum_type("Biome", BIOMES);
        for (name, table) in file["tables"].as_object().unwrap() {
            let monster = Monster { hp: 1, loot: named_by_methods(table) };
            builder = builder.table(name, ways[at % ways.len()](monster).loot);
        }
        let both = [builder.build(), Tables::from_json(game.json())];
        let [defined, loaded] = both.map(|tables| drops(tables.unwrap(), &game.root_name()));
        assert_eq!(defined, loaded, "{}", game.json());
    }
}

#[test]
fn a_float_means_the_number_that_was_typed() {
    let of = |entry: Entry| chance(&one(Definition::all_of([entry, Entry::item("B")])), "A");
    let a = || Entry::item("A");
    for (double, single, exact) in [
        (0.3, 0.3, "3/10"),
        (1.0 / 3.0, 1.0f32 / 3.0, "1/3"),
        (0.005, 0.005, "1/200"),
        (0.123_456, 0.123_456, "1929/15625"),
        (1.0 / 4096.0, 1.0 / 4096.0, "1/4096"),
        (1e-9, 1e-9, "1/1000000000"),
        (0.5, 0.5, "1/2"),
    ] {
        assert_eq!([of(a().chance(double)), of(a().chance(single))], [exact; 2]);
    }
    assert_eq!([of(a().chance(1.0)), of(a().chance(-0.0))], [of(a()), of(a().chance("0%"))]);
    assert_eq!(of(a().chance(0.1 + 0.2)), "7500000000000001/25000000000000000");

    let tenths = [("A", 0.1f32), ("B", 0.2), ("C", 0.7)];
    let chances = Definition::one_of(tenths.map(|(name, part)| Entry::item(name).chance(part)));
    let weights = Definition::one_of(tenths.map(|(name, part)| Entry::item(name).weight(part)));
    assert_eq!([chance(&one(chances), "C"), chance(&one(weights), "C")], ["7/10"; 2]);
}

#[test]
fn floats_that_were_worked_out_keep_their_size() {
    for rate in (1..60).map(|step| 0.7f64.powi(step)) {
        let rows = [
            Entry::item("A").chance(rate),
            Entry::item("B").weight(rate),
            Entry::item("C").weight(1000),
        ];
        let tables = one(Definition::one_of(rows)).build().unwrap();
        let found = Odds::of(tables.get("T").unwrap()).rate("A").unwrap().chance.to_f64();
        assert!((found / rate - 1.0).abs() < 1e-15, "{rate} became {found}");
    }
}

#[test]
fn a_second_ramp_adds_to_the_first() {
    let rule = Pity::new().ramp(2, 0.25).by(4).ramp(3, 0.25);
    let table = Definition::all_of([Entry::item("A").chance(0.1).pity(rule)]);
    let file =
        "struct T { #[pity(from = 2, step = 25%, by = 4)] #[pity(from = 3, step = 25%)] A: 10% }";
    assert_eq!(chance(&one(table), "A"), chance(&Tables::builder().text("t.loot", file), "A"));
}

#[test]
fn a_name_is_any_string() {
    let names = ["", " ", "comment", "$schema", "a \"b\", c", "Gold(3)", "1/2", "with X", "剣\n"];
    for name in &names[2..] {
        let game = one(Definition::all_of([Entry::table("Via", name)]));
        let game = game.table(name, Definition::all_of([Entry::item(name).quantity(2..3)]));
        let tables = game.build().unwrap();
        assert_eq!(tables.get("T").unwrap().drops(&mut LootRng::new(1)).unwrap(), [(*name, 2)]);
    }
    for blank in &names[..2] {
        assert!(error(one(Definition::all_of([Entry::item(blank)]))).contains("name"));
    }
}

#[test]
fn an_error_names_the_table_the_entry_and_its_position() {
    let b = || Entry::item("B");
    for (entry, complaint) in [
        (b().chance(f64::NAN), "a chance is a number from 0 to 1, and `NaN` is not"),
        (b().chance(30.0), "a chance is a number from 0 to 1, and `30` is not"),
        (b().chance(-0.1f32), "a chance is a number from 0 to 1, and `-0.1` is not"),
        (b().weight(f32::INFINITY), "`inf` is not a number"),
        (b().weight(1).pity(Pity::new().by(3).counter("")), "a counter needs a name"),
        (b().weight(-3), "a weight cannot be negative"),
        (b().weight(1).quantity(4..4), "the range `4..4` is empty"),
        (b().weight(1).chance(0.5), "an entry has a `weight` or a `chance`, not both"),
        (b().weight(1).guard("dept > 2"), "`dept`"),
        (Entry::table("B", "Missing").weight(1), "`Missing`"),
    ] {
        let table = Definition::one_of([Entry::item("A").weight(1), entry]).param("depth: u8");
        let error = one(table).build().unwrap_err();
        let [problem] = error.problems() else { panic!("{error}") };
        assert_eq!((problem.kind(), problem.line()), (ProblemKind::Invalid, Some(2)));
        let message = error.to_string();
        assert!(
            message.starts_with("definitions, position 2: table `T`, entry `B`: "),
            "{message}"
        );
        assert!(message.contains(complaint), "{message}");
    }
    let whole = one(Definition::one_of([b().chance(0.5)])).build().unwrap_err();
    assert_eq!((whole.kind(), whole.problems()[0].table()), (ProblemKind::Invalid, Some("T")));
    let table = || Definition::all_of([b()]);
    let twice = one(table()).table("T", table()).build().unwrap_err();
    assert_eq!(twice.problems()[0].other_ends().len(), 1, "{twice}");
}

#[test]
fn an_error_outside_the_tables_names_its_declaration() {
    let game = || {
        let game = one(Definition::one_of([Entry::item("A").weight(1)])).constant("J", 1);
        game.enum_type("D", ["X"]).assert("chance(T, A) == 100%")
    };
    for (faulty, place) in [
        (game().constant("K", "3 +").constant("L", 1), "constant `K`"),
        (game().constant("K", f64::NAN), "constant `K`"),
        (game().constant("J", 2), "constant `J`"),
        (game().enum_type("E", ["A", "A"]), "enum type `E`"),
        (game().enum_type("E", [""; 0]), "enum type `E`"),
        (game().assert("chance(T, A) =="), "assertion `chance(T, A) ==`"),
        (game().assert("chance(T, B) > 1%"), "assertion `chance(T, B) > 1%`"),
    ] {
        let message = error(faulty);
        assert!(message.starts_with(&format!("definitions, {place}: ")), "{message}");
    }
    // What follows the last declaration is no part of it.
    let message = error(game().remove_entries("T", ["A"]));
    assert!(message.starts_with("definitions: this patches `T`"), "{message}");
}

#[test]
fn advice_names_the_method_to_call() {
    let gems = || Definition::all_of([Entry::item("Gem")]);
    for inline in [gems().cap(1), gems().param("n: u8")] {
        let message = error(one(Definition::all_of([Entry::inline("Bag", inline)])));
        assert!(message.contains("entry `Bag`: only a named table can have"), "{message}");
    }
    assert!(error(one(gems()).remove_entries("T", ["Gem"])).contains("give that to `patch`"));

    let rows = || {
        [Entry::item("A").chance("(luck)%"), Entry::item("B").chance(0.5), Entry::nothing().rest()]
    };
    let cut = || Definition::one_of(rows()).param("luck: u8");
    assert!(error(one(cut())).contains(r#"`.allow("cut_chance")`"#));
    one(cut().allow("cut_chance")).build().unwrap();
    one(cut()).allow("cut_chance").build().unwrap();

    let wet = Definition::all_of([Entry::item("A").guard("biome is Swamp")]).param("biome: Biome");
    assert!(error(one(wet.clone())).contains(r#"`.enum_type("Biome", ["Swamp"])`"#));
    one(wet).enum_type("Biome", ["Swamp"]).build().unwrap();
}

#[test]
fn nesting_without_end_is_refused() {
    let nest = |inner, _| Definition::all_of([Entry::inline("Deeper", inner)]);
    let table = (0..20_000).fold(Definition::all_of([Entry::item("A")]), nest);
    assert!(error(one(table)).contains("64"));
}

#[test]
fn definitions_and_files_use_and_patch_each_other() {
    let rows = [Entry::item("A").weight("BASE[1]"), Entry::table("Gems", "Gem").weight("comment")];
    let game = one(Definition::one_of(rows)).constant("BASE", [9, 3]).constant("comment", 1);
    let game = game.text("gems.csv", "table,name,weight\nGem,Ruby,1\nGem,Opal,1\n");
    assert_eq!(chance(&game, "Ruby"), "1/8");
    assert_eq!(chance(&game.clone().patch_text("m.loot", "patch T { remove A; }"), "Ruby"), "1/2");

    // Removals come first, so the new `Opal` stays.
    let added = [Entry::item("Jade").weight(1), Entry::item("Opal").weight(2)];
    let removed = vec![String::from("Opal")];
    let jade = Tables::builder().add_entries("Gem", added).remove_entries("Gem", removed);
    assert_eq!(chance(&game.clone().patch("jade", jade), "Ruby"), "1/16");
    let broken =
        Tables::builder().table("Gem", Definition::one_of([Entry::item("Jade").chance(0.5)]));
    let error = game.clone().patch("broken", broken).build().unwrap_err();
    assert_eq!(error.problems()[0].patch(), Some("broken"));

    game.clone().assert("chance(T, A) == 3/4").build().unwrap();
    assert_eq!(
        game.assert("chance(T, A) == 1/2").build().unwrap_err().kind(),
        ProblemKind::Assertion
    );
}

#[test]
fn a_definition_is_a_field_of_a_games_own_asset() {
    let ron = r#"Monster(hp: 7, loot: (one_of: [(name: "A", weight: 1.5), (name: "B", chance: "1/4", if: true)]))"#;
    let toml = "hp = 7\n[[loot.one_of]]\nname = 'A'\nweight = 1.5\n[[loot.one_of]]\nname = 'B'\nchance = '1/4'\nif = true";
    let json = r#"{"hp": 7, "loot": {"one_of": [{"name": "A", "weight": 1.5}, {"name": "B", "chance": "1/4", "if": true}]}}"#;
    let rows = [Entry::item("A").weight(1.5), Entry::item("B").chance("1/4").guard(true)];
    let monster = Monster { hp: 7, loot: Definition::one_of(rows) };
    assert_eq!(ron::from_str::<Monster>(ron).unwrap(), monster);
    assert_eq!(toml::from_str::<Monster>(toml).unwrap(), monster);
    assert_eq!(serde_json::from_str::<Monster>(json).unwrap(), monster);
    assert_eq!(serde_json::to_value(&monster).unwrap(), json.parse::<Value>().unwrap());

    for (from, to, complaint) in [
        ("weight", "wieght", "entry `A`: unknown key `wieght`: did you mean `weight`?"),
        ("\"1/4\"", "0.25", "entry `B`: the chance `0.25` could mean 0.25% or 25%"),
        ("1.5", "NaN", "entry `A`: `NaN` is not a number"),
    ] {
        let error = ron::from_str::<Monster>(&ron.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
    assert!(serde_json::to_string(&Entry::item("A").chance(f32::NAN)).is_err());
}
