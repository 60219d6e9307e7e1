//! The odds that rustdoc shows. They come from each table's own rows, with no analysis.

use crate::check::Shares;
use crate::diagnostic::{grouped, printable};
use crate::model::{Expr, Gives, Kind, Model, Odds, Quantity, Row, TableId, Target};
use crate::odds::{Fraction, text};

/// A longer table on a type would cost build time and be read by no one.
const MOST_LISTED: usize = 100;

/// The Markdown for one table.
#[derive(Debug, Default)]
pub struct Docs {
    /// For the type: a table of its rows.
    pub table: String,
    /// A sentence for each row.
    pub rows: Vec<String>,
}

/// A user's text as Markdown that shows as that text.
pub fn escaped(text: &str) -> String {
    let mut markdown = String::with_capacity(text.len());
    for character in printable(text).chars() {
        if character.is_ascii_punctuation() {
            markdown.push('\\');
        }
        markdown.push(character);
    }
    markdown
}

/// The docs of every table of a model that has no errors.
pub fn of(model: &Model) -> Vec<Docs> {
    // For an inline table, its chance of being rolled once by its named table, where that is fixed.
    let mut reaches: Vec<Option<Fraction>> = vec![None; model.tables.len()];
    let mut all = Vec::new();
    for (id, table) in model.tables.iter().enumerate() {
        let shares = (table.kind == Kind::One && table.has_fixed_odds).then(|| Shares::of(table));
        let mut docs = Docs::default();
        let verb = if table.kind == Kind::One { "picks one of" } else { "rolls each of" };
        docs.table =
            format!("A roll {verb} these entries.\n\n| Entry | Odds | Gives |\n|---|---|---|\n");
        for (at, row) in table.rows.iter().enumerate() {
            let chance = match (&shares, &row.odds) {
                (Some(shares), _) => {
                    Some(Fraction::new(shares.of_rows[at].clone(), shares.whole.clone()))
                }
                (None, Odds::Always) => Some(Fraction::one()),
                (None, Odds::Chance(chance)) => Some(chance.ratio.into()),
                _ => None,
            };
            let mut odds = odds(model, id, row, chance.as_ref());
            let is_fixed = row.guard.is_none()
                && !table.has_pity
                && (table.has_fixed_odds || table.kind == Kind::All);
            let overall = match (chance.filter(|_| is_fixed), &reaches[id]) {
                (Some(chance), Some(reach)) => {
                    let overall = &chance * reach;
                    odds += &format!(
                        ", which is {} of the rolls of {}",
                        shown(&overall),
                        escaped(&model.tables[table.owner].path)
                    );
                    Some(overall)
                }
                (chance, _) => chance.filter(|_| table.owner == id),
            };
            if let Gives::Nested(crate::model::Nest {
                target: Target::Inline(inner),
                rolls: None,
                ..
            }) = row.gives
            {
                reaches[inner] = overall;
            }
            let gives = gives(model, id, row);
            if at < MOST_LISTED {
                let line = [
                    &escaped(&row.name.text),
                    &odds.replace("||", "\\|\\|"),
                    &gives.replace("||", "\\|\\|"),
                ]
                .map(String::as_str)
                .join(" | ");
                docs.table += &format!("| {line} |\n");
            }
            docs.rows.push(if gives.is_empty() {
                format!("Odds: {odds}.")
            } else {
                format!("Odds: {odds}. Gives {gives}.")
            });
        }
        if let Some(more @ 1..) = table.rows.len().checked_sub(MOST_LISTED) {
            docs.table +=
                &format!("\nAnd {} more, each with its odds in its own docs.\n", grouped(more));
        }
        all.push(docs);
    }
    all
}

fn shown(chance: &Fraction) -> String {
    let reduced = chance.reduced();
    match reduced.whole.bits() {
        2..=40 => format!("{} ({}/{})", chance.percent(), reduced.part, reduced.whole),
        _ => chance.percent(),
    }
}

fn code(model: &Model, id: TableId, expr: &Expr) -> String {
    expr.display(model.params(id)).to_string()
}

fn odds(model: &Model, id: TableId, row: &Row, chance: Option<&Fraction>) -> String {
    let mut odds = match (&row.odds, chance) {
        (Odds::Always, _) => "always".into(),
        (_, Some(chance)) => shown(chance),
        (Odds::Weight(weight), _) => format!("a weight of {weight}"),
        (Odds::WeightOf(weight), _) => format!("a weight of `{}`", code(model, id, weight)),
        (Odds::ChanceOf(top, Expr::Number(100)), _) => format!("`{}%`", code(model, id, top)),
        (Odds::ChanceOf(top, bottom), _) => {
            format!("`{}/{}`", code(model, id, top), code(model, id, bottom))
        }
        _ => "the rest".into(),
    };
    if let Some(guard) = &row.guard {
        odds += &format!(" if `{}`", code(model, id, guard));
    }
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
        None if model.tables[id].has_pity && model.tables[id].kind == Kind::One => {
            odds += " before the pity of other entries"
        }
        None => {}
    }
    odds
}

fn gives(model: &Model, id: TableId, row: &Row) -> String {
    let range = |low: u32, high: u32| {
        if low == high { grouped(low) } else { format!("{} to {}", grouped(low), grouped(high)) }
    };
    match &row.gives {
        Gives::Item(Some(Quantity::Between(low, high))) => {
            format!("a stack of {}", range(*low, *high))
        }
        Gives::Item(Some(Quantity::Of(low, high))) if low == high => {
            format!("a stack of `{}`", code(model, id, low))
        }
        Gives::Item(Some(Quantity::Of(low, high))) => {
            format!("a stack of `{}` to `{}`", code(model, id, low), code(model, id, high))
        }
        Gives::Nested(nest) => {
            let table = match nest.target {
                Target::Inline(inner) | Target::Named(inner, _) => {
                    escaped(&model.tables[inner].path)
                }
                Target::Linked(link) => escaped(&model.links[link].text),
            };
            match nest.rolls {
                Some(rolls) => format!(
                    "{} {}rolls of {table}",
                    range(rolls.low, rolls.high),
                    if rolls.unique { "unique " } else { "" }
                ),
                None => format!("a roll of {table}"),
            }
        }
        _ => String::new(),
    }
}
