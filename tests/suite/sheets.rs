//! Sheets as people really save them.

use loot_table::Tables;
use loot_table::odds::{Odds, Rates};

const CLEAN: &str = "\
table,kind,name,weight,quantity,rolls,subtable
Boss,all_of,Bones,,,,
Boss,all_of,Coins,75%,9..=36,,
Boss,all_of,Pet,1/16384,,,
Boss,all_of,Hilt,5/423,,,
Boss,all_of,Key,1/128,,,
Boss,all_of,Bag,,,1..=3,Bag
Bag,one_of,Épée,12.5,,,
Bag,one_of,Nail,1200,2000,,
Bag,one_of,Tooth,2.9%,,,
Bag,one_of,Nothing,600,,,
";

fn rates(sheet: impl AsRef<[u8]>) -> Rates {
    let tables = Tables::from_csv(&sheet)
        .unwrap_or_else(|error| panic!("{error}\n{}", sheet.as_ref().escape_ascii()));
    Odds::of(tables.get("Boss").unwrap()).items().unwrap()
}

fn cells(sheet: &str, change: impl Fn(Vec<&str>) -> String) -> String {
    sheet.lines().map(|line| change(line.split(',').collect()) + "\n").collect()
}

fn layouts() -> Vec<String> {
    let spelt = |from, to| {
        assert!(CLEAN.contains(from));
        CLEAN.replace(from, to)
    };
    vec![
        CLEAN.into(),
        spelt("\n", "\r\n"),
        spelt("\n", "\r"),
        spelt(",", "\t"),
        spelt(",", ";").replace("12.5", "12,5").replace("2.9%", "2,9 %"),
        spelt(",", ";").replace("12.5", "12,5").replace("2.9", "2,9").replace("1200", "1.200"),
        format!("sep=;\n{}", spelt(",", ";")),
        format!("Drop tables, season 2\n\n,,,\n{CLEAN}"),
        spelt("Bag,one_of,Nail", "\n,,,,,,\n# retired, for now\nBag,one_of,Nail"),
        spelt("Bag,one_of,Épée", "table,kind,name,weight,quantity,rolls,subtable\nBag,one_of,Épée"),
        cells(CLEAN, |cells| cells.into_iter().rev().collect::<Vec<_>>().join(",")),
        cells(CLEAN, |cells| format!(" {} ", cells.join(" , "))),
        cells(CLEAN, |cells| format!("\"{}\"", cells.join("\",\""))),
        cells(CLEAN, |cells| format!(",{},,", cells.join(","))),
        cells(CLEAN, |cells| cells.join(",").trim_end_matches(',').into()),
        cells(CLEAN, |cells| format!("{},\"# notes, on\ntwo lines\"", cells.join(","))),
        spelt("table,kind,name,weight", "TABLE,Kind,Name,WEIGHT")
            .replace("Nothing", "NOTHING")
            .replace("all_of", "All of"),
        spelt("9..=36", "9–36").replace("1..=3", "1-3"),
        spelt("9..=36", "9 to 36"),
        spelt("table,kind,name,weight,quantity,rolls", "Loot table,kind,Item,weight,Qty,Picks"),
        spelt("1/128", "1 in 128").replace("1/16384", "\"1/16,384\""),
        spelt("2.9%", "\"2,9%\"").replace("12.5", "\"12,5\""),
        spelt("1200,2000", "\"1,200\",\"2,000\""),
        spelt("1200,2000", "1.2E+03,2 000"),
        spelt("Bones,,", "Bones,Always,"),
        spelt("Nothing,600,,", "Nothing,600,0,1").replace("Bag,,,1", "Bag,,1,1"),
    ]
}

#[test]
fn every_layout_in_every_encoding_reads_as_the_clean_sheet() {
    let clean = rates(CLEAN);
    assert_eq!(clean.item("Hilt").unwrap().chance.fraction().unwrap(), "5/423");
    assert_eq!(clean.item("Épée").unwrap().mean_quantity.fraction().unwrap(), "971/72500");
    assert_eq!(rates(CLEAN.replace("5/423", "5⁄423")), clean);
    assert_eq!(rates(CLEAN.replace("12.5", "１２．５")), clean);
    for sheet in layouts() {
        let marked = format!("\u{feff}{sheet}");
        let encodings = [
            sheet.clone().into_bytes(),
            marked.clone().into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        encodings.into_iter().for_each(|bytes| assert_eq!(rates(bytes), clean, "{sheet}"));
    }
}

#[test]
fn a_percent_heading_settles_a_bare_chance() {
    let rates = rates("table,kind,name,Chance %\nBoss,all_of,Pet,0.6");
    assert_eq!(rates[0].chance.fraction().unwrap(), "3/500");
}

#[test]
fn what_is_ambiguous_names_its_cause() {
    for (from, to, complaint) in [
        (
            "1/128",
            "08-Jan",
            "row 6, column D: table `Boss`, entry `Key`: `08-Jan` looks like a date",
        ),
        ("1/128", "2026-01-08 00:00:00", "looks like a date"),
        ("1/128", "1/8/2026", "looks like a date"),
        ("9..=36", "Sep-36", "a range like `1-3`"),
        ("1/16384", "1/16,384", "`1/16,384` is split at its comma"),
        ("1/128", "#REF!", "a spreadsheet's error or formula"),
        ("1/128", "=1/128", "a spreadsheet's error or formula"),
        ("1/128", "-", "could mean never or always"),
        ("1/128", "0.6", "nothing to share"),
        ("weight", "wieght", "looks like `weight`"),
        ("quantity", "Quantty", "the column `Quantty` looks like `quantity`"),
        ("quantity,rolls", "qty,Amount", "`qty` and `Amount` could both be `quantity`"),
        ("rolls", "name", "two `name` columns"),
        ("Bag,one_of,Nail", ",one_of,Nail", "has no `table`"),
        ("Bag,one_of,Nail", "bag,one_of,Nail", "spells this table `Bag`"),
        ("Bag,one_of,Nail", "Bag.,one_of,Nail", "spells this table `Bag`"),
        ("Bag,one_of,Nail", "B ag,one_of,Nail", "spells this table `Bag`"),
        ("Bag,one_of,Nail", "Ｂａｇ,one_of,Nail", "spells this table `Bag`"),
        ("Bag,one_of,Nail", "Bag,all_of,Nail", "another kind"),
        ("Hilt", "\"Hilt", "never closed"),
    ] {
        let error = Tables::from_csv(CLEAN.replace(from, to)).unwrap_err();
        assert!(
            error.problems().len() == 1 && error.to_string().contains(complaint),
            "{to}: {error}"
        );
    }
    for (sheet, complaint) in [
        (&b"table,name,weight\nT,A,\"1,125\""[..], "could mark thousands or decimals"),
        (b"table,kind,name,chance\nT,all_of,A,0.6", "could mean 0.6% or 60%"),
        (b"T,A,1", "no header row"),
        (b"table,name,weight\n", "no rows"),
        (b"PK\x03\x04\x14\0", "line 1 is not UTF-8 text"),
        (b"table,name,weight\nT,\xc3\xa9,1\nT,\xe9,1", "line 3 is not UTF-8 text"),
    ] {
        let error = Tables::from_csv(sheet).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn advice_quotes_the_cell_as_typed_and_keeps_its_meaning() {
    for (column, cell, advice) in [
        ("chance", "2 × 6/101", "`2 × 6/101` counts tries"),
        ("chance", "2 × 6/101", "the chance `6/101`, and roll that table with `rolls` set to 2"),
        (
            "weight",
            "1/16,384 x3",
            "the chance `1/16,384`, and roll that table with `rolls` set to 3",
        ),
        ("chance", "2 × 6/101", "no odds and the quantity `binomial(2, 6/101)`"),
        ("chance", "2*5%", "the chance `5%`"),
        ("chance", "2 + 1/100", "`2 + 1/100` has arithmetic beside its `/`"),
        ("weight", "51-90", "a die's faces: head the column `roll`, or write the weight `40`"),
        ("weight", "01–50", "`01–50` is a range of a die's faces"),
        ("weight", "01-50", "the weight `50`"),
        ("weight", "96-00", "the weight `5`"),
        ("weight", "1,5 kg", "`1,5 kg`"),
        ("weight", "1½", "`1½`"),
        ("chance", "0,3", "the chance `0,3` could mean 0.3% or 30%"),
        ("chance", "0.3", "`chance 0-1` for the second"),
        ("chance 0-1", "30", "`30` is above 1"),
        ("chance", "1/8 1/4", "the end of `1/8 1/4`"),
        ("quantity", "1-3-5 gems", "`1-3-5 gems`"),
        ("quantity", "1..4", "`1..=4`"),
        ("if", "1 ≥ 2 3", "the end of `1 ≥ 2 3`"),
    ] {
        let sheet = format!("table,kind,name,{column}\nT,all_of,A,\"{cell}\"");
        let error = Tables::from_csv(sheet).unwrap_err();
        assert!(error.problems().len() == 1 && error.to_string().contains(advice), "{error}");
    }
}

#[test]
fn a_difference_is_still_a_weight() {
    let rates = rates("table,name,weight\nBoss,A,90-51\nBoss,B,1\nBoss,C,5-5");
    assert_eq!(rates.item("A").unwrap().chance.fraction().unwrap(), "39/40");
}
