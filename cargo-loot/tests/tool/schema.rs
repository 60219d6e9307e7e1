//! The JSON Schema and the reader agree on the shape of a file.

use loot_compiler::Lint;
use loot_files::{File, Format, load};
use serde_json::{Value, json};

const SCHEMA: &str = include_str!("../../../schema/loot.schema.json");
const EVERY_KEY: &str = include_str!("../../../tests/travel/golden.json");

/// Whether the schema accepts a file, and whether the reader does.
fn judges() -> impl Fn(&Value) -> (bool, bool) {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let schema = SCHEMA.parse().unwrap();
    compiler.add_resource("urn:loot", schema).unwrap();
    let index = compiler.compile("urn:loot", &mut schemas).unwrap();
    move |document| {
        let file = File::new("file", Format::Json, document.to_string().into_bytes());
        (schemas.validate(document, index).is_ok(), load(&file.into()).is_ok())
    }
}

/// The JSON pointer of every value in a document.
fn pointers(value: &Value, here: String, found: &mut Vec<String>) {
    for (key, member) in value.as_object().into_iter().flatten() {
        pointers(member, format!("{here}/{key}"), found);
    }
    for (at, element) in value.as_array().into_iter().flatten().enumerate() {
        pointers(element, format!("{here}/{at}"), found);
    }
    found.push(here);
}

#[test]
fn the_schema_refuses_nothing_that_loads_and_all_unknown_keys() {
    let judge = judges();
    for document in [EVERY_KEY, crate::LOOT].map(|text| text.parse::<Value>().unwrap()) {
        assert_eq!(judge(&document), (true, true));
        let mut all = Vec::new();
        pointers(&document, String::new(), &mut all);
        for pointer in all {
            let changed = |change: &dyn Fn(&mut Value)| {
                let mut copy = document.clone();
                change(copy.pointer_mut(&pointer).unwrap());
                judge(&copy)
            };
            for other in [
                json!(null),
                json!(true),
                json!(0),
                json!(2),
                json!(2.5),
                json!("3"),
                json!("5%"),
                json!([]),
                json!({}),
            ] {
                assert_ne!(
                    changed(&|value| *value = other.clone()),
                    (false, true),
                    "{other} at {pointer}"
                );
            }
            if document.pointer(&pointer).unwrap().is_object() {
                assert_eq!(
                    changed(&|value| value["unknown"] = json!(1)),
                    (false, false),
                    "{pointer}"
                );
                assert_eq!(
                    changed(&|value| value["comment"] = json!("a note")),
                    (true, true),
                    "{pointer}"
                );
            }
        }
    }
}

#[test]
fn both_refuse_a_wrong_shape() {
    let judge = judges();
    let inner = json!([{ "name": "B", "weight": 1 }]);
    for table in [
        json!({}),
        json!({ "one_of": [] }),
        json!({ "one_of": inner, "all_of": [{ "name": "A" }] }),
        json!({ "one_of": [{ "name": "A" }] }),
        json!({ "one_of": [{ "weight": 1 }] }),
        json!({ "one_of": [{ "name": "A", "weight": -1 }] }),
        json!({ "one_of": [{ "name": "A", "weight": 1, "chance": "5%" }] }),
        json!({ "all_of": [{ "name": "A", "weight": 5 }] }),
        json!({ "all_of": [{ "name": "A", "chance": 0.6 }] }),
        json!({ "all_of": [{ "name": "A", "rolls": 2 }] }),
        json!({ "all_of": [{ "name": "A", "args": [1] }] }),
        json!({ "all_of": [{ "name": "A", "chance": "5%", "pity": [{ "from": 2 }] }] }),
    ] {
        assert_eq!(judge(&json!({ "tables": { "T": table } })), (false, false), "{table}");
    }
}

#[test]
fn both_take_a_quantity_and_properties_beside_a_table() {
    let (judge, rows) = (judges(), json!([{ "name": "B" }]));
    for (key, table) in
        [("table", json!("U")), ("all_of", rows.clone()), ("first_of", rows.clone())]
    {
        let entry = json!({ "name": "A", "quantity": 2, "with": rows, key: table });
        let file = json!({ "tables": { "T": { "all_of": [entry] }, "U": { "all_of": rows } } });
        assert_eq!(judge(&file), (true, true), "{key}");
    }
}

#[test]
fn both_take_allow_on_a_file_a_table_and_an_entry() {
    let judge = judges();
    let file = json!({ "tables": { "T": { "all_of": [{ "name": "A" }] } } });
    for pointer in ["", "/tables/T", "/tables/T/all_of/0"] {
        for (allow, is_valid) in
            [(json!(["cut_chance"]), true), (json!("cut_chance"), false), (json!([1]), false)]
        {
            let mut file = file.clone();
            file.pointer_mut(pointer).unwrap()["allow"] = allow;
            assert_eq!(judge(&file), (is_valid, is_valid), "{file}");
        }
    }
}

#[test]
fn both_judge_a_comment_that_holds_entries_as_a_table() {
    let judge = judges();
    for (comment, is_valid) in [
        (json!({ "one_of": [{ "name": "A", "weight": 1 }] }), true),
        (json!({ "one_of": [{ "name": "A" }] }), false),
        (json!({ "one_of": "picks one entry" }), true),
    ] {
        let file =
            json!({ "tables": { "comment": comment, "T": { "all_of": [{ "name": "A" }] } } });
        assert_eq!(judge(&file), (is_valid, is_valid), "{file}");
    }
}

#[test]
fn the_schema_keeps_to_draft_7_and_offers_every_warning() {
    assert!(SCHEMA.contains("draft-07") && !SCHEMA.contains("$defs"));
    let schema: Value = SCHEMA.parse().unwrap();
    let names: Vec<_> = Lint::ALL.iter().map(|lint| lint.name()).collect();
    assert_eq!(schema["definitions"]["allow"]["items"]["examples"], json!(names));
}
