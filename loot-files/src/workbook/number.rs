//! A cell's float as the text that its author meant, which its format decides.

use calamine::{ExcelDateTime, ExcelDateTimeType};

use crate::cells::Content;
use crate::float::{Float, InCell, simplest_fraction};

/// Beyond it, most floats would match some fraction by luck.
const LARGEST_DENOMINATOR: u64 = 10_000_000;

/// What a format code does to a number's meaning. Its rounding is of no account.
#[derive(Debug, PartialEq)]
pub(super) enum Format {
    Plain,
    /// `000`, with that many digits.
    Padded(usize),
    /// `0.0%`, which shows 0.05 as 5%.
    Percent,
    /// `# ?/???`.
    Fraction,
    /// `0"%"`, `"1 in "0` or `0"d6"`, which show 5 as 5%, as 1 in 5 or as 5d6.
    Between(String, String),
    Date,
    /// Its conditions choose between some of the others, or it puts other digits among the number's.
    Unclear,
}

impl Format {
    pub(super) fn of(id: Option<u32>, code: &str) -> Self {
        match id {
            // The built-in formats of East Asia and Thailand, whose codes calamine does not know.
            Some(27..=36 | 50..=58 | 71..=81) if code == "General" => return Self::Date,
            Some(67 | 68) if code == "General" => return Self::Percent,
            Some(69 | 70) if code == "General" => return Self::Fraction,
            _ => {}
        }
        let sections = Section::all(code);
        let meaning = |section: &Section| match section.format() {
            Self::Padded(_) => Self::Plain,
            format => format,
        };
        let mut numeric = sections.iter().filter(|section| !section.signs.is_empty());
        let Some(first) = numeric.next() else { return Self::Plain };
        let has_condition = sections.iter().any(|section| section.has_condition);
        if has_condition && numeric.any(|other| meaning(other) != meaning(first)) {
            return Self::Unclear;
        }
        first.format()
    }

    pub(super) fn spell(&self, number: f64) -> (String, Content) {
        let text = match self {
            _ if !number.is_finite() => return ("#NUM!".into(), Content::Error),
            Self::Date => {
                return super::tab::date_or_time(&ExcelDateTime::new(
                    number,
                    ExcelDateTimeType::DateTime,
                    false,
                ));
            }
            Self::Unclear => return (decimal(number, 0), Content::UnclearNumber),
            Self::Percent => decimal(number, 2) + "%",
            Self::Fraction if 0.0 < number && number < 1.0 => {
                let text = match simplest_fraction(InCell::nearest(number)) {
                    Some((hits, tries @ ..=LARGEST_DENOMINATOR)) => format!("{hits}/{tries}"),
                    _ => decimal(number, 2) + "%",
                };
                return (text, Content::Fraction);
            }
            Self::Fraction if number >= 1.0 => return (decimal(number, 0), Content::Fraction),
            Self::Padded(digits) if number >= 0.0 && number.fract() == 0.0 => {
                format!("{:0>digits$}", decimal(number, 0))
            }
            Self::Between(before, after) => format!("{before}{}{after}", decimal(number, 0)),
            Self::Plain | Self::Fraction | Self::Padded(_) => decimal(number, 0),
        };
        (text, Content::Number)
    }
}

/// A part of a format code between `;`s.
#[derive(Default)]
struct Section {
    /// The characters that stand for the number.
    signs: String,
    /// The text that is shown as it is, before those and from the first of them on.
    before: String,
    after: String,
    has_condition: bool,
    /// Whether digits that are shown as they are stand among the signs, as in `0\/100`.
    is_split: bool,
}

impl Section {
    fn all(code: &str) -> Vec<Self> {
        let (mut sections, mut section) = (Vec::new(), Self::default());
        // A spreadsheet takes no longer code.
        let code = code.chars().take(255).collect::<String>().replace("General", "#");
        let mut characters = code.chars();
        while let Some(character) = characters.next() {
            let has_begun = !section.signs.is_empty();
            let text = if has_begun { &mut section.after } else { &mut section.before };
            match character {
                ';' => sections.push(std::mem::take(&mut section)),
                '"' => text.extend(characters.by_ref().take_while(|&c| c != '"')),
                '\\' => text.extend(characters.next()),
                // Padding.
                '_' | '*' => _ = characters.next(),
                '[' => {
                    let inside: String = characters.by_ref().take_while(|&c| c != ']').collect();
                    section.has_condition |= inside.starts_with(['<', '>', '=']);
                }
                '0' | '#' | '?' | '%' => {
                    section.is_split |= has_digit(&section.after);
                    section.signs.push(character);
                }
                '/' | '.' | ',' if has_begun => section.signs.push(character),
                _ => text.push(character),
            }
        }
        sections.push(section);
        sections
    }

    fn format(&self) -> Format {
        let Self { signs, before, after, .. } = self;
        let has = |sign| before.contains(sign) || after.contains(sign);
        if signs.contains('%') {
            Format::Percent
        } else if signs.contains('/') {
            Format::Fraction
        } else if self.is_split {
            Format::Unclear
        } else if has_digit(after) {
            Format::Between(before.clone(), after.clone())
        } else if has_digit(before) || before.eq_ignore_ascii_case("d") {
            Format::Between(before.clone(), String::new())
        } else if has('%') || has('％') {
            Format::Between(String::new(), "%".into())
        } else if has('‰') {
            Format::Between(String::new(), "/1000".into())
        } else if signs.bytes().all(|sign| sign == b'0') {
            Format::Padded(signs.len())
        } else {
            Format::Plain
        }
    }
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// The shortest decimal for `number`, with its point moved `shift` places to the right.
fn decimal(number: f64, shift: i32) -> String {
    if shift == 0 && number.fract() == 0.0 && number.abs() < 1e16 {
        return (number as i64).to_string();
    }
    // Moved in the text, since 0.07 * 100 is not 7. A float keeps any 15 digits.
    format!("{}e{shift}", InCell::nearest(number)).parse().unwrap_or(number).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_gives_the_meaning_and_never_the_rounding() {
        for (code, number, text) in [
            ("General", 0.1 + 0.2, "0.3"),
            ("General", 1.0 - 0.9, "0.1"),
            ("General", 9007199254740991.0, "9007199254740991"),
            ("General", 1e-9, "0.000000001"),
            ("#,##0", 1234.5, "1234.5"),
            ("0%", 0.07, "7%"),
            ("0%", 0.00125, "0.125%"),
            ("0%", 0.0, "0%"),
            ("0.00%", 7.000000000000001e-4, "0.07%"),
            ("[Red]0.0\\ %;\\-0.0\\ %", 1.0, "100%"),
            ("[<0.01]0.00%;0%", 0.5, "50%"),
            ("0\"%\"", 5.0, "5%"),
            ("0.0\\%", 0.5, "0.5%"),
            ("0\"‰\"", 5.0, "5/1000"),
            ("\"1 in \"#,##0", 5000.0, "1 in 5000"),
            ("\"1/\"General", 128.0, "1/128"),
            ("0\" a/b;\"", 3.0, "3"),
            ("0_%", 3.0, "3"),
            ("000", 7.0, "007"),
            ("0\"/128\"", 5.0, "5/128"),
            ("0\"d6\"", 2.0, "2d6"),
            ("\\d0", 6.0, "d6"),
            ("# ?/?", 0.0078125, "1/128"),
            ("# ?/?", 1.0 / 1_000_003.0, "1/1000003"),
            ("# ?/?", 0.333333333333333, "1/3"),
            ("# ?/?", 1.5, "1.5"),
            ("?/100", 0.123456789012, "12.3456789012%"),
        ] {
            assert_eq!(Format::of(None, code).spell(number).0, text, "{code}");
        }
        assert_eq!(Format::of(None, "[<1]0%;0"), Format::Unclear);
        assert_eq!(Format::of(None, "0\\/100"), Format::Unclear);
        assert_eq!(Format::of(Some(56), "General").spell(46030.0).0, "2026-01-08");
    }
}
