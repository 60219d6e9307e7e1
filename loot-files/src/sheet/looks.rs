//! What a cell in an unread column looks like.

use super::formulas::starts_with_dice;
use super::numbers::{Convention, Meaning, is_date, is_numeric, plain};
use crate::cells::is_spreadsheet_error;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Look {
    /// Nothing, or a placeholder.
    Empty,
    /// `100%`, `1/1` or `Always`, which is what a row with no odds means anyway.
    Certain,
    /// `5%`, `1/128` or `1 in 128`.
    Chance,
    /// A chance with a word or two, like `Rare (1/128)`.
    ChanceInWords,
    /// A bare number, roughly.
    Number(f64),
    /// A range, dice, a condition, a ratio above 1, or a formula that failed.
    OtherData,
    Date,
    Prose,
}

pub(super) fn is_placeholder(cell: &str) -> bool {
    ["-", "–", "—", "n/a", "N/A"].contains(&cell)
}

impl Look {
    pub(super) fn of(cell: &str) -> Self {
        if cell.is_empty() || is_placeholder(cell) {
            return Self::Empty;
        }
        if ["always", "guaranteed"].iter().any(|word| cell.eq_ignore_ascii_case(word)) {
            return Self::Certain;
        }
        if is_spreadsheet_error(cell) {
            return Self::OtherData;
        }
        if cell.len() > 60 || !cell.contains(char::is_numeric) {
            return Self::Prose;
        }
        let text = plain(cell).to_lowercase();
        let text = text.trim_start_matches(['~', '≈', '<', '=', ' ']);
        let words = || text.split([' ', '(', ')', '*']).filter(|word| !word.is_empty());
        let is_bound = |bound: &str| is_numeric(bound.trim().trim_end_matches('%'));
        let is_pair = |between: &&str| {
            text.split_once(between).is_some_and(|(low, high)| is_bound(low) && is_bound(high))
        };
        if is_date(text) {
            Self::Date
        } else if let Some(chance) = chance(text) {
            match chance.total_cmp(&1.0) {
                std::cmp::Ordering::Less => Self::Chance,
                std::cmp::Ordering::Equal => Self::Certain,
                std::cmp::Ordering::Greater => Self::OtherData,
            }
        } else if let Some(number) = number(text, Meaning::Percent) {
            Self::Number(number)
        } else if words().count() <= 3 && words().filter_map(chance).any(|chance| chance < 1.0) {
            Self::ChanceInWords
        } else if ["..=", "..", "-", " to ", "~", "d", ":"].iter().any(is_pair)
            || is_bound(text.trim_matches(['x', '*', '+', '-', 'd']))
            || words().count() <= 3 && (starts_with_dice(text) || text.contains(['<', '>', '=']))
        {
            Self::OtherData
        } else {
            Self::Prose
        }
    }

    /// Whether it is something that a table could have been meant to use.
    pub(super) fn is_data(self) -> bool {
        !matches!(self, Self::Empty | Self::Date | Self::Prose)
    }
}

/// Good enough to compare with 1. No odds are made from it.
fn number(text: &str, meaning: Meaning) -> Option<f64> {
    let text = Some(text.trim()).filter(|text| is_numeric(text))?;
    Convention::default().number(text, meaning, text).ok()?.parse().ok()
}

fn chance(text: &str) -> Option<f64> {
    if let Some(percent) =
        ["%", "percent", "per cent"].iter().find_map(|sign| text.strip_suffix(sign))
    {
        return Some(number(percent, Meaning::Percent)? / 100.0);
    }
    let (hits, tries) = ["/", " in ", " out of "].iter().find_map(|word| text.split_once(word))?;
    // `1/1.000` is a thousandth to some and certain to others, so it must not pass as certain.
    Some(number(hits, Meaning::Count)? / number(&tries.replace(".000", "000"), Meaning::Count)?)
}
