//! What the heading of a column of chances says that its bare numbers mean.

use crate::values::Scale;

/// The unit that a heading ends with, as in `chance 0-1`, `rate per 1000` or `1 in`, and the
/// letters before it.
pub(super) fn split(heading: &str) -> Option<(String, Scale)> {
    let is_kept = |c: &char| c.is_alphanumeric() || "#/‰‱".contains(*c);
    let text = String::from_iter(heading.chars().take(64).filter(is_kept)).to_lowercase();
    let before = |text: &str, ends: &[&str]| {
        ends.iter().find_map(|end| text.strip_suffix(end)).map(String::from)
    };
    let (words, number) = text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    if number == "01" && !heading.contains("01") {
        Some((words.into(), Scale::ZeroToOne))
    } else if let Ok(tries @ 2..) = number.parse() {
        Some((before(words, &["per", "outof", "/"])?, Scale::Per(tries)))
    } else if let Some(words) = before(&text, &["‰", "permille", "perthousand"]) {
        Some((words, Scale::Per(1000)))
    } else if let Some(words) = before(&text, &["‱"]) {
        Some((words, Scale::Per(10_000)))
    } else {
        let one_in = ["1in", "1inn", "1inx", "onein", "oneinn", "oneinx", "1/", "1/n", "1/x"];
        Some((before(&text, &one_in)?, Scale::OneIn))
    }
}
