//! Sheets of prices, as people save them.

use loot_files::{File, Format, Prices};

use crate::xlsx;

fn read(format: Format, bytes: &[u8]) -> Result<String, String> {
    let file = File::new("prices", format, bytes);
    let prices = Prices::read(&file).map_err(|error| error.problems()[0].to_string())?;
    Ok(Vec::from_iter(prices.iter().map(|(name, price)| format!("{name}={price}"))).join(" "))
}

#[test]
fn every_way_of_saving_reads_alike() {
    let expected = Ok("Curse=-2.5 Épée=1500".into());
    for text in [
        "name,value\nÉpée,1500\nCurse,-2.5",
        "\u{feff}Shop\r\nNotes, Value ,Name\r\nx,\"1,500\",Épée\r\n,−2.5,Curse\r\n,,Rag\r\n",
        "name;value\nÉpée;1.500\n# Rag;3\nCurse;-2,5\n;\nname;value\nÉpée;1500",
        "Item\tPrice\nÉpée\t1 500\nCurse\t-25e-1",
    ] {
        assert_eq!(read(Format::Sheet, text.as_bytes()), expected, "{text}");
    }
    let text = "name,value\nÉpée,1500\nCurse,-2.5";
    let utf16 = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(read(Format::Sheet, &utf16), expected);
    let book = xlsx::from_csv(&[("Drops", "table,name,weight\nA,B,1"), ("Shop", text)]);
    assert_eq!(read(Format::Workbook, &book), expected);
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (text, expected) in [
        ("name,cost\nGold,1", "prices: this sheet of prices has no header row"),
        ("name,value,value\nGold,1,2", "row 1, column C: an earlier column"),
        ("name,value\nGold,5 gp", "row 2, column B: `5 gp` is not a number"),
        ("name,value\nGold,NaN", "row 2, column B: `NaN` is not a number"),
        ("name,value\nGold,1e999", "row 2, column B: `1e999` is not a number"),
        ("name,value\nGold,#REF!", "row 2, column B: `#REF!` is not a number"),
        ("name,value\nGold,1,500", "row 2: this row has more cells"),
        ("name,value,notes\nGold,1,500,", "row 2: this row has more cells"),
        ("name,value\nGold,\"1,500\"", "could mark thousands or decimals"),
        ("Gold,1\nname,value\nRuby,9", "row 1: this row stands above the header"),
        ("name,value,notes\nGold,1", "row 2: the file ends in the middle"),
        ("name,value\n,3", "row 2, column A: this value has no `name`"),
        ("name,value\nGold,1\nGold,2", "row 3, column B: `Gold` already has the value 1"),
    ] {
        let error = read(Format::Sheet, text.as_bytes()).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}
