//! A cell's float as the text that its author meant, which its format decides.

use calamine::{ExcelDateTime, ExcelDateTimeType};

use crate::cells::Content;

/// Beyond it, most floats would match some fraction by luck.
const LARGEST_DENOMINATOR: f64 = 1e7;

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
    /// `0"%"` or `"1 in "0`, which show 5 as 5% or as 1 in 5.
    Between(String, &'static str),
    Date,
    /// Its conditions choose between some of the others.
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
                fraction(number).unwrap_or_else(|| decimal(number, 2) + "%")
            }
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
                '0' | '#' | '?' | '%' => section.signs.push(character),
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
        } else if before.contains(|c: char| c.is_ascii_digit()) {
            Format::Between(before.clone(), "")
        } else if has('%') || has('％') {
            Format::Between(String::new(), "%")
        } else if has('‰') {
            Format::Between(String::new(), "/1000")
        } else if signs.bytes().all(|sign| sign == b'0') {
            Format::Padded(signs.len())
        } else {
            Format::Plain
        }
    }
}

/// The 15 digits that a spreadsheet works to. Any more are noise, as in 0.30000000000000004.
fn significant(number: f64) -> String {
    format!("{number:.14e}")
}

/// The shortest decimal for `number`, with its point moved `shift` places to the right.
fn decimal(number: f64, shift: i32) -> String {
    if shift == 0 && number.fract() == 0.0 && number.abs() < 1e16 {
        return (number as i64).to_string();
    }
    // Moved in the text, since 0.07 * 100 is not 7. A float keeps any 15 digits.
    let text = significant(number);
    let moved = text.split_once('e').and_then(|(digits, exponent)| {
        format!("{digits}e{}", exponent.parse::<i32>().ok()? + shift).parse::<f64>().ok()
    });
    moved.map_or(text, |moved| moved.to_string())
}

/// The simplest fraction that gives `number`, which lies between 0 and 1.
fn fraction(number: f64) -> Option<String> {
    let (mut earlier, mut last, mut rest) = ((1.0, 0.0), (0.0, 1.0), number);
    loop {
        rest = rest.recip();
        let term = rest.floor();
        rest -= term;
        (earlier, last) = (last, (term * last.0 + earlier.0, term * last.1 + earlier.1));
        if last.1 > LARGEST_DENOMINATOR {
            return None;
        }
        if significant(last.0 / last.1) == significant(number) {
            return Some(format!("{}/{}", last.0, last.1));
        }
    }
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
            ("# ?/?", 0.0078125, "1/128"),
            ("# ?/?", 0.333333333333333, "1/3"),
            ("# ?/?", 1.5, "1.5"),
            ("?/100", 0.123456789012, "12.3456789012%"),
        ] {
            assert_eq!(
                Format::of(None, code).spell(number),
                (text.into(), Content::Number),
                "{code}"
            );
        }
        assert_eq!(Format::of(None, "[<1]0%;0"), Format::Unclear);
        assert_eq!(Format::of(Some(56), "General").spell(46030.0).0, "2026-01-08");
    }

    #[test]
    fn fractions_come_back_from_15_digits() {
        for tries in (2..300u32).chain([5_000, 16_384, 1_000_003]) {
            for hits in (1..tries.min(40)).filter(|&hits| num_integer::gcd(hits, tries) == 1) {
                let stored = significant(f64::from(hits) / f64::from(tries)).parse().unwrap();
                assert_eq!(fraction(stored), Some(format!("{hits}/{tries}")));
            }
        }
    }
}
