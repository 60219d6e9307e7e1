//! What the tool asks of a data file besides its tables.

use loot_files::{File, Format, Sniff, compile, load, sniff};

fn file(text: &str) -> File<'_> {
    let format = if text.starts_with('{') { Format::Json } else { Format::Sheet };
    File { name: "file".into(), format, bytes: text.as_bytes().into() }
}

#[test]
fn a_near_miss_is_told_from_an_unrelated_file() {
    for text in [
        "table,name,weight\nT,A,1",
        "loot table;item;drop rate\nT;A;100%",
        r#"{ "tables": { "T": { "all_of": [{ "name": "A" }] } } }"#,
    ] {
        assert_eq!(sniff(&file(text)), Sniff::Tables, "{text}");
    }
    for text in [
        "tabel,name,weight\nT,A,1",
        "table,name,wieght\nT,A,1",
        "monster,name,chance,subtable\nT,A,1%,",
        r#"{ "tables": { "T": { "oneof": [{ "name": "A", "weight": 1 }] } } }"#,
        r#"{ "tabels": { "T": { "oneOf": [] } } }"#,
        r#"{ "T": { "one_of": [{ "name": "A", "weight": 1 }] } }"#,
        r#"{ "tables": { "T": [{ "name": "A", "weight": 1 }] } }"#,
    ] {
        assert_eq!(sniff(&file(text)), Sniff::NearlyTables, "{text}");
        assert!(load(&file(text).into()).is_err(), "{text}");
    }
    for text in [
        "name,weight,height\nAda,60,170",
        "table,item,amount\n4,Soup,2",
        r#"{ "name": "game", "version": "1.0.0", "scripts": { "tables": "make" } }"#,
        r#"{ "tables": [{ "name": "Oak", "weight": 30 }] }"#,
        r#"{ "type": "object", "properties": { "tables": { "oneOf": [] } } }"#,
        include_str!("../../schema/loot.schema.json"),
    ] {
        assert_eq!(sniff(&file(text)), Sniff::Other, "{text}");
    }
}

#[test]
fn every_unread_column_is_listed() {
    let sheet = file("table,kind,item,weight,drop rate,Notes,# id,,\nT,all_of,A,,1%,x,7,x,");
    let listed = sheet.unread_columns();
    let shown: Vec<_> = listed.iter().map(ToString::to_string).collect();
    assert_eq!(shown, ["F (`Notes`)", "G (`# id`)", "H (no heading)"]);
    assert_eq!(compile(&sheet.into()).unread_columns, [listed]);
}
