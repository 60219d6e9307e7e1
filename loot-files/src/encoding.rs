//! Text from bytes, in the encodings that editors and spreadsheets save.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use loot_compiler::syntax::ast::{Body, Name, Nested, Table};
use loot_compiler::{Lint, Report, quoted};

pub(super) struct Decoded<'a> {
    pub(super) text: Cow<'a, str>,
    /// Whether it is not Unicode, and was taken for Windows-1252.
    pub(super) is_legacy: bool,
}

/// The error is a message.
pub(super) fn decode(bytes: &[u8]) -> Result<Decoded<'_>, String> {
    match bytes {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Err("this is a spreadsheet's own file, not text: export it as CSV".into())
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            Err("this file is UTF-32: save it as UTF-8".into())
        }
        [0xff, 0xfe, rest @ ..] | rest @ [1..=255, 0, ..] => utf16(rest, UTF_16LE),
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=255, ..] => utf16(rest, UTF_16BE),
        _ if bytes.contains(&0) => Err("this is not a text file: save it as JSON or CSV".into()),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => {
                Ok(Decoded { text: text.trim_start_matches('\u{feff}').into(), is_legacy: false })
            }
            Err(error) if is_partly_utf8(bytes) => {
                let line =
                    1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
                Err(format!(
                    "line {line} is not in the same encoding as the rest: save the file as UTF-8"
                ))
            }
            Err(_) => Ok(Decoded {
                text: WINDOWS_1252.decode_without_bom_handling(bytes).0,
                is_legacy: true,
            }),
        },
    }
}

/// Reading real UTF-8 as Windows-1252 would garble its names. It takes a whole line to tell, since
/// a pair like the end of `„Groß“` is UTF-8 by chance.
fn is_partly_utf8(bytes: &[u8]) -> bool {
    let mut lines = bytes.split(|byte| b"\r\n".contains(byte));
    Encoding::for_bom(bytes).is_some()
        || lines.any(|line| !line.is_ascii() && std::str::from_utf8(line).is_ok())
}

fn utf16<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<Decoded<'a>, String> {
    let text = encoding
        .decode_without_bom_handling_and_without_replacement(bytes)
        .ok_or("this UTF-16 file is damaged or cut short: save it again")?;
    Ok(Decoded { text, is_legacy: false })
}

/// Shows the first name that another code page would spell differently.
pub(super) fn warn_of_legacy(tables: &[Table], report: &mut Report) {
    let found = tables.iter().find_map(|table| {
        Some((table, beyond_ascii(&table.name).or_else(|| first_beyond_ascii(&table.body))?))
    });
    let Some((table, name)) = found else { return };
    let message = format!(
        "this file is not Unicode, so it was read as Windows-1252, which gives the name {}: \
         save it as UTF-8",
        quoted(&name.text)
    );
    let mark = report.mark();
    report.warning(Lint::LegacyEncoding, name.span, message);
    let is_entry = name.span != table.name.span;
    report.attribute(mark, &table.name.text, is_entry.then_some(&name.text));
}

fn beyond_ascii(name: &Name) -> Option<&Name> {
    (!name.text.is_ascii()).then_some(name)
}

fn first_beyond_ascii(body: &Body) -> Option<&Name> {
    body.entries.iter().find_map(|entry| {
        beyond_ascii(&entry.name).or_else(|| match entry.nested.as_deref() {
            Some(Nested::Inline(inner, _)) => first_beyond_ascii(inner),
            _ => None,
        })
    })
}
