//! Text from a file's bytes.

use std::borrow::Cow;

use encoding_rs::UTF_8;

/// How the file starts that Git LFS leaves in place of one that it has not fetched.
pub(crate) const LFS_POINTER: &[u8] = b"version https://git-lfs.";

/// The text, and whether some of it was lost. A byte order mark chooses UTF-16, and is left out.
pub(crate) fn lossy(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, is_damaged) = UTF_8.decode(bytes);
    (text, is_damaged)
}

/// The error is a message.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let (text, is_damaged) = lossy(bytes);
    // No text has a zero in it, but UTF-16 without its mark does.
    let is_fault = |c: char| c == '\0' || is_damaged && c == char::REPLACEMENT_CHARACTER;
    let Some(at) = text.find(is_fault) else { return Ok(text) };
    let line = 1 + text[..at].replace("\r\n", "\n").matches(['\r', '\n']).count();
    Err(format!(
        "line {line} is not UTF-8 text: save the file as UTF-8, which in a spreadsheet is Save As, \
         \"CSV UTF-8\""
    ))
}

/// The message for a file, of any format, whose content has not arrived.
pub(crate) fn missing_content(bytes: &[u8]) -> Option<&'static str> {
    if bytes.starts_with(LFS_POINTER) {
        Some("this is only a Git LFS pointer to the file: run `git lfs pull`")
    } else if bytes.iter().all(|byte| byte.is_ascii_whitespace() || b"\xef\xbb\xbf".contains(byte))
    {
        Some("this file is empty: save it again, or delete it")
    } else {
        None
    }
}
