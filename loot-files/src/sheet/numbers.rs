//! Numbers as people type them and spreadsheets save them, respelt for the grammar.

use loot_compiler::quoted;

use super::formulas;
use crate::cells::NO_DELIMITER;

/// What a cell's numbers stand for, which settles some separators.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Meaning {
    Weight,
    Percent,
    /// A quantity, a number of rolls or a denominator.
    Count,
}

/// What a sheet reveals about its decimal mark.
#[derive(Clone, Copy, Default)]
pub(crate) struct Convention {
    /// Whether it may well be from a country that writes decimal commas.
    semicolons: bool,
    point: bool,
    comma: bool,
}

const MONTHS: [&str; 27] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "mär",
    "mrz", "mai", "okt", "dez", "fév", "avr", "jui", "aoû", "déc", "ene", "abr", "ago", "dic",
    "gen",
];

/// Replaces the characters that word processors and wikis put in.
pub(crate) fn plain(cell: &str) -> String {
    let mut text = String::with_capacity(cell.len());
    for character in cell.strip_prefix('\'').unwrap_or(cell).chars() {
        match character {
            '⁄' | '∕' | '／' => text.push('/'),
            '‐'..='―' | '−' => text.push('-'),
            '％' => text.push('%'),
            '‰' => text += "/1000",
            '．' => text.push('.'),
            '×' => text.push('*'),
            '’' => text.push('\''),
            '０'..='９' => {
                text.extend(char::from_digit(u32::from(character) - u32::from('０'), 10))
            }
            // The space keeps `1½` from reading as 11/2.
            '½' => text += " 1/2",
            '¼' => text += " 1/4",
            '¾' => text += " 3/4",
            '≥' => text += ">=",
            '≤' => text += "<=",
            _ if character.is_whitespace() => text.push(' '),
            _ => text.push(character),
        }
    }
    text.trim().into()
}

pub(crate) fn is_numeric(text: &str) -> bool {
    let mantissa = text.split(['e', 'E']).next().unwrap_or_default();
    mantissa.contains(|c: char| c.is_ascii_digit())
        && mantissa.chars().all(|c| c.is_ascii_digit() || ".,' ".contains(c))
        && !text.contains("..")
        && text[mantissa.len()..].chars().skip(1).all(|c| c.is_ascii_digit() || "+-".contains(c))
}

/// Whether the separators `mark` in `digits` stand where thousands separators would.
fn groups_thousands(digits: &str, mark: char) -> bool {
    let mut groups = digits.split(mark);
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let first = groups.next().unwrap_or_default();
    (1..=3).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// The decimal mark of a number, where it can be told without the rest of the sheet.
fn decimal_mark(mantissa: &str) -> Option<char> {
    let last = mantissa.chars().rfind(|c| matches!(c, '.' | ','))?;
    match (mantissa.matches(last).count(), groups_thousands(mantissa, last)) {
        (1, true) | (2.., false) => None,
        (1, false) => Some(last),
        _ => Some(if last == '.' { ',' } else { '.' }),
    }
}

/// Whether a spreadsheet took the cell for a date.
pub(super) fn is_date(text: &str) -> bool {
    let lowered = text.to_lowercase();
    let day =
        lowered.split(['t', ' ']).next().filter(|_| lowered.contains(':')).unwrap_or(&lowered);
    let parts: Vec<_> =
        day.split(['/', '-', '.', ' ', ',']).filter(|part| !part.is_empty()).collect();
    let is_number = |part: &&str| part.len() <= 4 && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_month = |part: &&str| {
        part.chars().all(char::is_alphabetic) && MONTHS.iter().any(|month| part.starts_with(month))
    };
    let separators = |mark| day.matches(mark).count();
    match parts[..] {
        _ if text.contains('月') => true,
        _ if parts.iter().any(is_month) => {
            !text.contains(" - ")
                && parts.iter().any(is_number)
                && parts.iter().all(|part| is_number(part) || is_month(part))
        }
        [_, month, _] => {
            parts.iter().all(is_number)
                && month.len() <= 2
                && ['/', '-', '.'].map(separators).contains(&2)
                && !day.contains("..")
        }
        [first, second] => {
            let is_padded = |part: &str| part.len() == 2 && part.starts_with('0');
            parts.iter().all(is_number)
                && separators('/') + separators('-') == 1
                && (is_padded(first) || is_padded(second))
        }
        _ => false,
    }
}

/// The message for a range of a die's faces, like `51-90` or `96-00`, where a weight belongs.
pub(super) fn die_range(cell: &str) -> Option<String> {
    let text = plain(cell);
    let (first, last) = text.split_once('-')?;
    let face = |face: &str| face.trim().parse::<u16>().ok().filter(|&face| face <= 1000);
    let (low, high) = (face(first)?, if last == "00" { 100 } else { face(last)? });
    // `5-5` and `90-51` are differences, and valid weights.
    let is_range = low < high && first.len() <= 4 || low == high && is_date(&text);
    is_range.then(|| {
        format!(
            "{} is a range of a die's faces: head the column `roll`, or write the weight `{}`, which counts them, and `1` on any row that has a single face",
            quoted(cell),
            high - low + 1
        )
    })
}

impl Convention {
    pub(crate) const POINT: Self = Self { semicolons: false, point: true, comma: false };

    /// What the `delimiter` tells. Nothing in a workbook says how its author writes decimals in text.
    pub(crate) fn new(delimiter: u8) -> Self {
        Self { semicolons: matches!(delimiter, b';' | NO_DELIMITER), ..Self::default() }
    }

    /// Learns from the numbers of one cell.
    pub(crate) fn observe(&mut self, cell: &str) {
        if !cell.contains(['.', ',']) || cell.len() > 200 {
            return;
        }
        for number in
            plain(cell).split(['/', '%']).map(str::trim).filter(|number| is_numeric(number))
        {
            let mark = decimal_mark(number.split(['e', 'E']).next().unwrap_or_default());
            self.point |= mark == Some('.');
            self.comma |= mark == Some(',');
        }
    }

    /// Whether `mark`, which stands before exactly three digits, is the decimal mark.
    fn is_decimal(self, mark: char, meaning: Meaning) -> Option<bool> {
        let Self { semicolons, point, comma } = self;
        match (mark, meaning) {
            (_, Meaning::Percent) => Some(true),
            (',', Meaning::Count) => (!(semicolons && comma)).then_some(false),
            (',', _) => (point != comma).then_some(comma),
            _ if comma => (semicolons && !point).then_some(false),
            _ => (point || !semicolons).then_some(true),
        }
    }

    /// One number with its separators settled. Anything else is left to the grammar.
    /// Messages quote `cell`, which it is part of.
    pub(crate) fn number(self, text: &str, meaning: Meaning, cell: &str) -> Result<String, String> {
        let text = text.trim();
        if !is_numeric(text) {
            return Ok(text.into());
        }
        let (mantissa, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
        let text_with = |number: &str| quoted(&plain(cell).replacen(mantissa, number, 1));
        let mark = match (
            decimal_mark(mantissa),
            mantissa.chars().rfind(|c| matches!(c, '.' | ',')),
        ) {
            (None, Some(mark)) if groups_thousands(mantissa, mark) => {
                let is_decimal = self.is_decimal(mark, if exponent.is_empty() { meaning } else { Meaning::Percent }).ok_or_else(|| {
                    let (whole, decimal) = (mantissa.replace(mark, ""), format!("{mantissa}0"));
                    let (whole, decimal) = (text_with(&whole), text_with(&decimal));
                    format!("the `{mark}` in {} could mark thousands or decimals: write {whole} or {decimal}", quoted(cell))
                })?;
                Some(mark).filter(|_| is_decimal)
            }
            (mark, _) => mark,
        };
        let (whole, fraction) =
            mark.and_then(|mark| mantissa.rsplit_once(mark)).unwrap_or((mantissa, ""));
        let whole = match whole.chars().find(|c| !c.is_ascii_digit()) {
            None if whole.is_empty() => "0".into(),
            None => whole.into(),
            Some(separator) if groups_thousands(whole, separator) => whole.replace(separator, ""),
            Some(_) => {
                return Err(format!(
                    "{} cannot be read as a number: write numbers like `1234.5`",
                    quoted(cell)
                ));
            }
        };
        let point = if fraction.is_empty() { "" } else { "." };
        Ok(format!("{whole}{point}{fraction}{exponent}"))
    }

    fn checked(cell: &str, example: &str) -> Result<String, String> {
        let text = plain(cell);
        if text.starts_with('#') || text.starts_with('=') {
            return Err(format!(
                "{} is a spreadsheet's error or formula, not a value: mend the cell, and export values",
                quoted(cell)
            ));
        }
        if text.len() <= 40 && is_date(&text) {
            return Err(format!(
                "{} looks like a date, which is what a spreadsheet makes of {example}: format the column as text, and type it again",
                quoted(cell)
            ));
        }
        formulas::check_lists(&text, cell).map(|()| text)
    }

    /// The grammar takes the `.` of `1.500 * luck` for a decimal point, so the sheet must too.
    fn check_points(self, text: &str, bare: Meaning, cell: &str) -> Result<(), String> {
        let meaning = if text.ends_with('%') { Meaning::Percent } else { bare };
        let is_point =
            self.is_decimal('.', if text.contains('/') { Meaning::Weight } else { meaning });
        let is_doubtful = |number: &&str| {
            number.contains('.')
                && groups_thousands(number, '.')
                && !is_point.unwrap_or(number.ends_with(".000"))
        };
        let mut numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.');
        match numbers.find(is_doubtful).filter(|_| text.contains(['(', '[', '{', '*', '+'])) {
            Some(number) if !text.split(['/', '%']).any(|part| part.trim() == number) => {
                Err(format!(
                    "the `.` in {} could mark thousands or decimals: write `{}` or `{number}0`",
                    quoted(cell),
                    number.replace('.', "")
                ))
            }
            _ => Ok(()),
        }
    }

    /// A weight or a chance. `bare` is what a number with no `%` or `/` stands for.
    pub(super) fn odds(self, cell: &str, bare: Meaning) -> Result<String, String> {
        let text = Self::checked(cell, "a fraction like `1/8`")?;
        if text.eq_ignore_ascii_case("rest") {
            return Ok("rest".into());
        }
        self.check_points(&text, bare, cell)?;
        match (formulas::fraction(&text), text.strip_suffix('%')) {
            (Some((hits, tries)), _) => Ok(format!(
                "{}/{}",
                self.number(hits, Meaning::Count, cell)?,
                self.number(tries, Meaning::Count, cell)?
            )),
            (None, Some(percent)) => Ok(self.number(percent, Meaning::Percent, cell)? + "%"),
            (None, None) => self.number(&text, bare, cell),
        }
    }

    /// A count, or a range of them.
    pub(super) fn range(self, cell: &str) -> Result<String, String> {
        let text = Self::checked(cell, "a range like `1-3`")?;
        let lowered = text.to_ascii_lowercase();
        let before = |suffix: &'static str| {
            Some((&text[..lowered.strip_suffix(suffix.trim())?.len()], suffix))
        };
        let (text, suffix) = before(" unique").or(before(" unique items")).unwrap_or((&text, ""));
        let is_bound = |bound: &str| is_numeric(bound.trim()) && !bound.contains(['e', 'E']);
        let bounds = ["..=", "-", " to ", "~"].iter().find_map(|word| {
            text.split_once(word).filter(|(low, high)| is_bound(low) && is_bound(high))
        });
        Ok(match bounds {
            Some((low, high)) => format!(
                "{}..={}{suffix}",
                self.number(low, Meaning::Count, cell)?,
                self.number(high, Meaning::Count, cell)?
            ),
            // `1-luck` reads as a range to a designer and as a difference to the grammar.
            None if text.split_once('-').is_some_and(|(low, high)| {
                is_bound(low) && !low.ends_with(' ') && !is_bound(high)
            }) =>
            {
                return Err(format!(
                    "the `-` in {} could be a range or a minus: write `..=`, or use parentheses",
                    quoted(cell)
                ));
            }
            None => self.number(&formulas::with_plain_dice(text), Meaning::Count, cell)? + suffix,
        })
    }
}
