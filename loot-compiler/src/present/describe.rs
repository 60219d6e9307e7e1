//! Each row's odds in words, for rustdoc and the report. They need no analysis.

use crate::diagnostic::printable;

use crate::model::{Amount, Expr, Gives, Kind, Model, Nest, Odds, Row, TableId, Target};
use crate::numbers::{Fraction, text};

/// How names and expressions are set in the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// As they are.
    Plain,
    /// Escaped, and in backticks.
    Markdown,
}

/// One row in words.
#[derive(Debug)]
pub struct RowText {
    /// Like `13.33% (2/15)`.
    pub odds: String,
    /// Like `a stack of 10 to 50`, or nothing for one item.
    pub gives: String,
}

/// A user's text as Markdown that shows as that text.
pub fn markdown(text: &str) -> String {
    let mut markdown = String::with_capacity(text.len());
    for character in printable(text).chars() {
        if character.is_ascii_punctuation() {
            markdown.push('\\');
        }
        markdown.push(character);
    }
    markdown
}

/// The rows of every table of a model that has no errors.
pub fn rows(model: &Model, style: Style) -> Vec<Vec<RowText>> {
    // For an inline table, its chance of being rolled by its named table, where that is fixed.
    let mut reaches: Vec<Option<Fraction>> = vec![None; model.tables.len()];
    let described = model.tables.iter().enumerate().map(|(id, table)| {
        let words = Words { model, id, style };
        let shares = table.fixed_shares();
        let describe = |(at, row): (usize, &Row)| {
            let chance = match (&shares, &row.odds) {
                (Some(shares), _) => Some(shares.chance(at)),
                (None, Odds::Always) => Some(Fraction::one()),
                (None, Odds::Chance(chance)) => Some(chance.ratio.into()),
                _ => None,
            };
            let mut odds = words.odds(row, chance.as_ref());
            let others_are_fixed = match table.kind {
                Kind::One => table.has_fixed_odds,
                Kind::All => true,
            };
            let is_fixed = row.guard.is_none() && !table.has_pity && others_are_fixed;
            let overall = match (chance.filter(|_| is_fixed), &reaches[id]) {
                (Some(chance), Some(reach)) => {
                    let overall = &chance * reach;
                    odds += &format!(
                        ", which is {} of the rolls of {}",
                        shown(&overall),
                        words.name(&model.tables[table.owner].path)
                    );
                    Some(overall)
                }
                (chance, _) => chance.filter(|_| table.owner == id),
            };
            if let Gives::Nested(Nest { target: Target::Inline(inner), rolls: None, .. }) =
                row.gives
            {
                reaches[inner] = overall;
            }
            RowText { odds, gives: words.gives(row) }
        };
        table.rows.iter().enumerate().map(describe).collect()
    });
    described.collect()
}

fn shown(chance: &Fraction) -> String {
    let reduced = chance.reduced();
    match reduced.whole.bits() {
        2..=40 => format!("{} ({}/{})", chance.percent(), reduced.part, reduced.whole),
        _ => chance.percent(),
    }
}

struct Words<'a> {
    model: &'a Model,
    id: TableId,
    style: Style,
}

impl Words<'_> {
    fn name(&self, name: &str) -> String {
        if self.style == Style::Markdown { markdown(name) } else { name.into() }
    }

    fn expr(&self, expr: &Expr) -> String {
        expr.display(self.model.params(self.id)).to_string()
    }

    fn code(&self, code: String) -> String {
        if self.style == Style::Markdown { format!("`{code}`") } else { code }
    }

    fn odds(&self, row: &Row, chance: Option<&Fraction>) -> String {
        let mut odds = match (&row.odds, chance) {
            (Odds::Always, _) => "always".into(),
            (_, Some(chance)) => shown(chance),
            (Odds::Weight(weight), _) => format!("a weight of {weight}"),
            (Odds::WeightOf(weight), _) => format!("a weight of {}", self.code(self.expr(weight))),
            (Odds::ChanceOf(top, Expr::Number(100)), _) => self.code(self.expr(top) + "%"),
            (Odds::ChanceOf(top, bottom), _) => {
                self.code(format!("{}/{}", self.expr(top), self.expr(bottom)))
            }
            _ => "the rest".into(),
        };
        if let Some(guard) = &row.guard {
            odds += &format!(" if {}", self.code(self.expr(guard)));
        }
        let table = &self.model.tables[self.id];
        match &row.pity {
            Some(pity) if pity.steady => odds += " in the long run, with steady pity",
            Some(pity) => {
                odds += " before pity";
                for (from, step) in &pity.ramps {
                    odds += &format!(
                        ", gaining {} a roll from roll {from}",
                        text::percent(Fraction::from(*step).to_f64())
                    );
                }
                odds.extend(pity.by.map(|by| format!(", certain on roll {by}")));
            }
            None if table.has_pity => match table.kind {
                Kind::One => odds += " before the pity of other entries",
                Kind::All => {}
            },
            None => {}
        }
        odds
    }

    fn gives(&self, row: &Row) -> String {
        let amount = |amount: &Amount| amount.text(|expr| self.code(self.expr(expr)));
        match &row.gives {
            Gives::Item(Some(quantity)) => format!("a stack of {}", amount(quantity)),
            Gives::Nested(nest) => {
                let table = self.name(match nest.target {
                    Target::Inline(inner) | Target::Named(inner, _) => {
                        &self.model.tables[inner].path
                    }
                    Target::Linked(link) => &self.model.links[link].text,
                });
                match nest.rolls.as_ref().filter(|rolls| rolls.count.constant() != Some(1)) {
                    Some(rolls) => format!(
                        "{} {}rolls of {table}",
                        amount(&rolls.count),
                        if rolls.unique { "unique " } else { "" }
                    ),
                    None => format!("a roll of {table}"),
                }
            }
            _ => String::new(),
        }
    }
}
