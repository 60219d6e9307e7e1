//! What the tool asks of a data file besides its tables.

use loot_files::{File, Format, compile};

fn file(text: &str) -> File {
    let format = if text.starts_with('{') { Format::Json } else { Format::Sheet };
    File::new("file", format, text.as_bytes())
}

#[test]
fn every_unread_column_is_listed() {
    let sheet = file("table,kind,item,weight,drop rate,Notes,# id,,\nT,all_of,A,,1%,x,7,x,");
    let listed = sheet.unread_columns();
    let shown: Vec<_> = listed.iter().map(ToString::to_string).collect();
    assert_eq!(shown, ["F (`Notes`)", "G (`# id`)", "H (no heading)"]);
    assert_eq!(compile(&sheet.into()).unread_columns, [listed]);
}
