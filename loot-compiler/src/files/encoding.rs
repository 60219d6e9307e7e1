//! Text from bytes, in the encodings that editors and spreadsheets save.

use std::borrow::Cow;

/// What Windows-1252 has at 0x80 to 0x9F. Everywhere else it equals Unicode.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// The error is a message.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    match bytes {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Err("this is a spreadsheet's own file, not text: export it as CSV".into())
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            Err("this file is UTF-32: save it as UTF-8".into())
        }
        [0xff, 0xfe, rest @ ..] | rest @ [1..=255, 0, ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=255, ..] => utf16(rest, u16::from_be_bytes),
        _ if bytes.contains(&0) => Err("this is not a text file: save it as JSON or CSV".into()),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => Ok(text.trim_start_matches('\u{feff}').into()),
            // Reading real UTF-8 as Windows-1252 would silently garble its names.
            Err(error) if bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()) => {
                let line =
                    1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
                Err(format!(
                    "line {line} is not in the same encoding as the rest: save the file as UTF-8"
                ))
            }
            Err(_) => Ok(bytes.iter().map(|&byte| windows_1252(byte)).collect::<String>().into()),
        },
    }
}

fn windows_1252(byte: u8) -> char {
    WINDOWS_1252.get(usize::from(byte.wrapping_sub(0x80))).copied().unwrap_or(byte.into())
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, String> {
    let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
    match char::decode_utf16(units).collect::<Result<String, _>>() {
        Ok(text) if bytes.len() % 2 == 0 => Ok(text.into()),
        _ => Err("this UTF-16 file is damaged or cut short: save it again".into()),
    }
}
