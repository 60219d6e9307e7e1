//! Writes small workbooks, with no dependency.
//!
//! This package's tests turn `workbooks` on only in `loot-compiler`, so they can load a workbook but
//! not bake one: the macros would compile its dependencies a second time. The tests of `cargo-loot`
//! take this file with `#[path]`.
#![allow(dead_code)]

/// A workbook from the name and the CSV text of each tab. As in a spreadsheet, `2.5` becomes a
/// number, and `5%` the number 0.05 with the format of a percentage.
pub fn from_csv(tabs: &[(&str, &str)]) -> Vec<u8> {
    let tabs: Vec<_> = tabs.iter().map(|&(name, csv)| (name, sheet_data(csv))).collect();
    archive(&parts(&tabs))
}

/// The paths and contents of a workbook's parts, from the name of each tab and the XML inside its
/// `<worksheet>`. Style 1 is a percentage.
pub fn parts(tabs: &[(&str, String)]) -> Vec<(String, String)> {
    const MAIN: &str = "xmlns='http://schemas.openxmlformats.org/spreadsheetml/2006/main'";
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: usize, kind: &str, target: &str| {
        format!("<Relationship Id='r{id}' Type='{KINDS}/{kind}' Target='{target}'/>")
    };
    let (mut sheets, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for ((name, xml), id) in tabs.iter().zip(1..) {
        let path = format!("worksheets/sheet{id}.xml");
        sheets += &format!("<sheet name=\"{}\" sheetId='{id}' r:id='r{id}'/>", escaped(name));
        links += &link(id, "worksheet", &path);
        parts.push((format!("xl/{path}"), format!("<worksheet {MAIN}>{xml}</worksheet>")));
    }
    let root = link(1, "officeDocument", "xl/workbook.xml");
    let formats = "<cellXfs><xf numFmtId='0'/><xf numFmtId='9'/></cellXfs>";
    let others = [
        ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
        (
            "xl/workbook.xml",
            format!("<workbook {MAIN} xmlns:r='{KINDS}'><sheets>{sheets}</sheets></workbook>"),
        ),
        ("xl/styles.xml", format!("<styleSheet {MAIN}>{formats}</styleSheet>")),
    ];
    parts.extend(others.map(|(path, xml)| (path.to_string(), xml)));
    parts
}

/// The `<sheetData>` for CSV text that has no line end inside a cell.
pub fn sheet_data(csv: &str) -> String {
    let mut xml = String::from("<sheetData>");
    for line in csv.lines() {
        let mut is_quoted = false;
        let cells = line.split(|c| {
            is_quoted ^= c == '"';
            c == ',' && !is_quoted
        });
        xml += &format!("<row>{}</row>", cells.map(cell).collect::<String>());
    }
    xml + "</sheetData>"
}

fn cell(text: &str) -> String {
    let inside = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    let text = inside.map_or(text.into(), |inside| inside.replace("\"\"", "\""));
    let is_number = |text: &&str| {
        text.len() <= 15
            && text.parse::<f64>().is_ok()
            && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
    };
    match text.strip_suffix('%').filter(is_number) {
        Some(percent) => format!("<c s='1'><v>{}</v></c>", percent.parse::<f64>().unwrap() / 100.0),
        None if is_number(&&*text) => format!("<c><v>{text}</v></c>"),
        None if text.is_empty() => "<c/>".into(),
        None => format!("<c t='inlineStr'><is><t>{}</t></is></c>", escaped(&text)),
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// A ZIP archive with no compression.
pub fn archive(parts: &[(String, String)]) -> Vec<u8> {
    let (mut bytes, mut directory) = (Vec::new(), Vec::new());
    for (path, xml) in parts {
        let (offset, size) = ((bytes.len() as u32).to_le_bytes(), (xml.len() as u32).to_le_bytes());
        let (sum, length) = (crc32(xml).to_le_bytes(), (path.len() as u32).to_le_bytes());
        let header = [&[20, 0, 0, 0, 0, 0, 0, 0, 33, 0], &sum[..], &size, &size, &length].concat();
        bytes.extend([b"PK\x03\x04", &header[..], path.as_bytes(), xml.as_bytes()].concat());
        directory.extend(
            [b"PK\x01\x02\x14\0", &header[..], &[0; 10], &offset, path.as_bytes()].concat(),
        );
    }
    let count = (parts.len() as u16).to_le_bytes();
    let (size, offset) =
        ((directory.len() as u32).to_le_bytes(), (bytes.len() as u32).to_le_bytes());
    [&bytes[..], &directory, b"PK\x05\x06\0\0\0\0", &count, &count, &size, &offset, &[0; 2]]
        .concat()
}

fn crc32(text: &str) -> u32 {
    let step = |sum: u32, _| (sum >> 1) ^ ((sum & 1) * 0xedb8_8320);
    !text.bytes().fold(!0, |sum, byte| (0..8).fold(sum ^ u32::from(byte), step))
}
