//! Each row's stated odds in words, for rustdoc and the report.

use super::stated::{self, Condition, Stated};
use crate::diagnostic::printable;
use crate::model::{Amount, Expr, Gives, Model, Odds, Pity, Row, TableId, Target, Unique};
use crate::numbers::Fraction;

/// How names and expressions are set in the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// As they are.
    Plain,
    /// Escaped, and in backticks.
    Markdown,
    /// As they are, for an outline that shows inline tables and braces beneath their rows, and so
    /// need not name them.
    Outline,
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
    let described = stated::of(model).into_iter().enumerate().map(|(id, stated)| {
        let words = Words { model, id, style };
        let describe = |(row, stated)| RowText {
            odds: words.odds(row, stated),
            gives: words.gives(row, stated),
        };
        model.tables[id].rows.iter().zip(&stated).map(describe).collect()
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

    /// A row's odds as they are written.
    fn written(&self, row: &Row) -> String {
        let formula = row.odds.formula(self.model.params(self.id));
        let formula = formula.map(|formula| self.code(formula.to_string())).unwrap_or_default();
        match &row.odds {
            Odds::Always => "always".into(),
            Odds::Chance(chance) => shown(&chance.ratio.into()),
            Odds::Weight(weight) => format!("a weight of {weight}"),
            Odds::WeightOf(..) => format!("a weight of {formula}"),
            Odds::ChanceOf(..) => formula,
            Odds::Rest => "the rest".into(),
        }
    }

    fn odds(&self, row: &Row, stated: &Stated) -> String {
        let mut odds = match &stated.chance {
            share if stated.waits => {
                let share = share.as_ref().map(|share| format!(", so {} of rolls", shown(share)));
                format!(
                    "{} when no earlier entry passes{}",
                    self.written(row),
                    share.unwrap_or_default()
                )
            }
            Some(chance) if chance.is_zero() || row.odds != Odds::Always => shown(chance),
            _ => self.written(row),
        };
        odds.extend(stated.conditions.iter().map(|condition| self.condition(condition)));
        if let Some(overall) = stated.overall.as_ref().filter(|_| self.style != Style::Outline) {
            let owner = &self.model.tables[self.model.tables[self.id].owner];
            odds += &format!(
                ", which is {} of the rolls of {}",
                shown(overall),
                self.name(&owner.path)
            );
        }
        odds
    }

    fn condition(&self, condition: &Condition<'_>) -> String {
        match condition {
            Condition::Guard(guard) => format!(" if {}", self.code(self.expr(guard))),
            Condition::InTheLongRun => " in the long run, with steady pity".into(),
            Condition::BeforeOwnPity(pity) => format!(" before pity{}", self.settings(pity)),
            Condition::YieldsToRarer => ", though rarer entries with pity come first".into(),
            Condition::YieldsToOthers => ", though other entries are served first".into(),
            Condition::UnlessCapped(cap) => format!(", unless the cap of {cap} is reached first"),
            Condition::AlwaysCapped(cap) => format!(", as the cap of {cap} is reached first"),
            Condition::SharesCounter => ", on a counter that other tables share".into(),
            Condition::BeforeOthersPity => " before the pity of other entries".into(),
            Condition::FirstPick => " on the first unique pick".into(),
            Condition::UnlessCut => ", unless earlier chances leave less".into(),
            Condition::ThisRowAlone => ", besides the other rows of this name".into(),
            Condition::CountingEmptyStacks => ", counting any stack of 0".into(),
            Condition::CountingNoRolls => ", counting the times that it has 0 rolls".into(),
        }
    }

    fn settings(&self, pity: &Pity) -> String {
        let mut words = String::new();
        let roll = if self.model.tables[self.id].kind.is_ordered() { "try" } else { "roll" };
        if pity.steady {
            words += ", which is steady but may not keep that rate";
        }
        for (from, step) in &pity.ramps {
            let step = Fraction::from(*step).percent();
            words += &format!(", gaining {step} a {roll} from {roll} {from}");
        }
        words.extend(pity.by.map(|by| format!(", certain on {roll} {by}")));
        for (verb, listed) in
            [("yielding to and reset by", &pity.or_better), ("reset by", &pity.reset_by)]
        {
            if !listed.is_empty() {
                let names: Vec<_> = listed.iter().map(|name| self.name(&name.text)).collect();
                words += &format!(", {verb} {}", names.join(" or "));
            }
        }
        words
    }

    fn gives(&self, row: &Row, stated: &Stated) -> String {
        let gives = self.yields(row, stated);
        let Some(group) = &row.group else { return gives };
        let stack = if gives.is_empty() { "one" } else { &gives };
        format!("{stack}, in the group {}", self.name(&group.text))
    }

    fn yields(&self, row: &Row, stated: &Stated) -> String {
        let mut gives = self.amount(row);
        if row.modifies_stacks() {
            let factor = row.quantity().map(|it| it.text(|expr| self.code(self.expr(expr))));
            let factor = factor.map(|it| format!(" multiplied by {it},")).unwrap_or_default();
            let properties = row.properties.map_or("", |_| " with this entry's properties,");
            gives = format!("stacks{factor}{properties} from {gives}");
        } else if let Some(properties) = row.properties.filter(|_| self.style != Style::Outline) {
            let table = self.name(&self.model.tables[properties].path);
            let stack = if gives.is_empty() { "one" } else { &gives };
            return format!("{stack} with the properties of a roll of {table}");
        }
        match (&row.gives, stated.stopped_by) {
            (Gives::Nested(_), Some(cap)) => format!("{gives}, until the cap of {cap} is reached"),
            _ => gives,
        }
    }

    fn amount(&self, row: &Row) -> String {
        let amount = |amount: &Amount| amount.text(|expr| self.code(self.expr(expr)));
        match &row.gives {
            Gives::Item(Some(quantity)) if self.style == Style::Outline => {
                format!("× {}", amount(quantity))
            }
            Gives::Item(Some(quantity)) => format!("a stack of {}", amount(quantity)),
            Gives::Nested(nest) => {
                let table = self.name(match nest.target {
                    Target::Inline(_) if self.style == Style::Outline => "these",
                    Target::Inline(inner) | Target::Named(inner, _) => {
                        &self.model.tables[inner].path
                    }
                    Target::Linked(link, _) => &self.model.links[link].text,
                });
                match nest.rolls.as_ref().filter(|rolls| rolls.count.constant() != Some(1)) {
                    Some(rolls) if rolls.unique == Some(Unique::Items) => format!(
                        "{} unique items from {table}, whose odds are those of the first",
                        amount(&rolls.count)
                    ),
                    Some(rolls) if rolls.unique.is_some() => format!(
                        "{} unique rolls of {table}, whose odds are those of the first",
                        amount(&rolls.count)
                    ),
                    Some(rolls) => format!("{} rolls of {table}", amount(&rolls.count)),
                    None => format!("a roll of {table}"),
                }
            }
            _ => String::new(),
        }
    }
}
