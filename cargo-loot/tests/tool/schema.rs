//! The JSON Schema and the reader agree on the shape of a file.

use loot_compiler::files::{File, Format, load};
use serde_json::{Value, json};

const EVERY_KEY: &str = include_str!("../../../tests/travel/golden.json");

/// Whether the schema accepts a file, and whether the reader does.
fn judges() -> impl Fn(&Value) -> (bool, bool) {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let schema = include_str!("../../../schema/loot.schema.json").parse().unwrap();
    compiler.add_resource("urn:loot", schema).unwrap();
    let index = compiler.compile("urn:loot", &mut schemas).unwrap();
    move |document| {
        let file = File {
            name: "file".into(),
            format: Format::Json,
            bytes: document.to_string().into_bytes().into(),
        };
        (schemas.validate(document, index).is_ok(), load(&file).is_ok())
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
        json!({ "all_of": [{ "name": "A", "quantity": 2, "one_of": inner }] }),
        json!({ "all_of": [{ "name": "A", "chance": "5%", "pity": [{ "from": 2 }] }] }),
    ] {
        assert_eq!(judge(&json!({ "tables": { "T": table } })), (false, false), "{table}");
    }
}
