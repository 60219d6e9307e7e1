//! Every part of a table and of a row that bears on drops or saves.
//!
//! The model is taken apart in full here, so that rustc points out what a new field must add.

use loot_compiler::model::{
    Amount, AmountForm, Expr, Gives, LinkedArg, Name, Nest, Odds, Param, ParamKind, Pity, Rolls,
    Row, Table, Target, Unique,
};
use loot_compiler::present::canonical::canonical;
use loot_runtime::sample::Ratio;

use super::matching::Version;
use super::{Versions, digest};
use crate::game::{Game, TableRef};

/// What an edit is to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum What {
    Added,
    Removed,
    Name,
    Position,
    Kind,
    Cap,
    Parameters,
    Odds,
    Guard,
    Quantity,
    Properties,
    Target,
    Arguments,
    Rolls,
    Unique,
    Group,
    Item,
    Ident,
    PityBy,
    PityRamp,
    PitySteady,
    PityResetBy,
    PityOrBetter,
    PityCounter,
}

impl What {
    /// Its name in the output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Name => "name",
            Self::Position => "position",
            Self::Kind => "kind",
            Self::Cap => "cap",
            Self::Parameters => "parameters",
            Self::Odds => "odds",
            Self::Guard => "guard",
            Self::Quantity => "quantity",
            Self::Properties => "properties",
            Self::Target => "target",
            Self::Arguments => "arguments",
            Self::Rolls => "rolls",
            Self::Unique => "unique",
            Self::Group => "group",
            Self::Item => "item",
            Self::Ident => "ident",
            Self::PityBy => "pity by",
            Self::PityRamp => "pity ramp",
            Self::PitySteady => "pity steady",
            Self::PityResetBy => "pity reset_by",
            Self::PityOrBetter => "pity or_better",
            Self::PityCounter => "pity counter",
        }
    }
}

pub struct Part {
    pub what: What,
    pub shown: String,
    /// Equal for two spellings of one value.
    pub meaning: String,
    /// Whether it goes without saying, as a quantity of 1 does.
    pub is_implied: bool,
}

impl Part {
    fn new(what: What, shown: String, meaning: String) -> Self {
        Self { what, shown, meaning, is_implied: false }
    }

    fn plain(what: What, text: impl ToString) -> Self {
        Self::new(what, text.to_string(), text.to_string())
    }

    fn implied_if(self, is_implied: bool) -> Self {
        Self { is_implied, ..self }
    }
}

/// Reads the parts of one table.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    versions: &'a Versions<'a>,
    version: Version,
    pub id: TableRef,
    /// The table's parameters, under the names by which they are compared.
    params: &'a [Param],
}

impl<'a> Reader<'a> {
    pub fn new(versions: &'a Versions<'a>, version: Version, id: TableRef) -> Self {
        let game = versions.game(version);
        let pair = versions.pair_of(version, id.sibling(game.table(id).owner));
        let params = pair.map(|pair| &versions.pairs[pair].params[version as usize][..]);
        Self { versions, version, id, params: params.unwrap_or(game.params(id)) }
    }

    fn game(self) -> &'a Game {
        self.versions.game(self.version)
    }

    pub fn table(self) -> &'a Table {
        self.game().table(self.id)
    }

    pub fn rows(self) -> &'a [Row] {
        &self.table().rows
    }

    /// The table that is written in a part of a row: in its `Target`, or in its `Properties`.
    pub fn inline(self, row: &Row, what: What) -> Option<Self> {
        let index = match what {
            What::Target => row.inline_table(),
            What::Properties => row.properties,
            _ => None,
        };
        Some(Self { id: self.id.sibling(index?), ..self })
    }

    /// The tables that are written in a row: its inline table and its braces.
    pub fn written_tables(self, row: &Row) -> impl Iterator<Item = Self> + use<'a> {
        row.written_tables().map(move |index| Self { id: self.id.sibling(index), ..self })
    }

    /// The parts of the table itself, apart from its name and its rows.
    pub fn table_parts(self) -> Vec<Part> {
        let Table {
            kind,
            cap,
            params,
            name: _,
            rows: _,
            // These change no drop.
            decoration: _,
            allowed: _,
            // These follow from the others.
            path: _,
            owner: _,
            yields_names: _,
            health: _,
            has_fixed_odds: _,
            has_pity: _,
            places: _,
            size: _,
            first_link: _,
            counters: _,
        } = self.table();
        let params: Vec<_> = params.iter().map(declared).collect();
        let params = (!params.is_empty()).then(|| Part::plain(What::Parameters, params.join(", ")));
        let cap = cap.map(|cap| Part::plain(What::Cap, cap));
        [Part::plain(What::Kind, kind.key())].into_iter().chain(cap).chain(params).collect()
    }

    /// The parts of a row, apart from its name and the tables written inside it.
    pub fn row_parts(self, row: &Row) -> Vec<Part> {
        let Row {
            odds,
            guard,
            gives,
            properties,
            item,
            ident,
            group,
            pity,
            name,
            // These change no drop, or follow from the others.
            attributes: _,
            allowed: _,
            entry: _,
            group_number: _,
            odds_span: _,
        } = row;
        let mut parts = vec![self.odds(odds)];
        parts.extend(guard.iter().map(|guard| {
            Part::new(What::Guard, self.written(guard), canonical(guard, self.params))
        }));
        match gives {
            Gives::Nothing | Gives::Broken => {}
            Gives::Item(quantity) => parts.push(self.amount(What::Quantity, quantity.as_ref())),
            Gives::Nested(nest) => parts.extend(self.nest(nest)),
        }
        parts.extend(properties.map(|_| Part::plain(What::Properties, "in braces")));
        parts.extend(group.iter().map(|group| Part::plain(What::Group, &group.text)));
        parts.extend(item.iter().map(|item| Part::plain(What::Item, &item.text)));
        parts.extend(ident.iter().map(|ident| Part::plain(What::Ident, &ident.text)));
        if let Some(pity) = pity {
            let path = format!("{}.{}", self.table().path, name.text);
            parts.extend(pity_parts(pity, &path));
        }
        parts
    }

    /// Equal for rows that are the same at every depth, whatever they are called.
    pub fn row_digest(self, row: &Row) -> u64 {
        let tables: Vec<_> = self.written_tables(row).map(Self::table_digest).collect();
        digest((stated(self.row_parts(row)), tables))
    }

    /// Equal for tables that are the same at every depth, whatever they are called.
    pub fn table_digest(self) -> u64 {
        let rows = self.rows().iter().map(|row| (&row.name.text, self.row_digest(row)));
        digest((stated(self.table_parts()), rows.collect::<Vec<_>>()))
    }

    fn written_params(self) -> &'a [Param] {
        self.game().params(self.id)
    }

    /// An expression as a user would write it, with no more parentheses than it needs.
    fn written(self, expr: &Expr) -> String {
        format!("{:#}", expr.display(self.written_params()))
    }

    fn odds(self, odds: &Odds) -> Part {
        let meaning = match odds {
            Odds::Always => return Part::new(What::Odds, "always".into(), chance(Ratio::ALWAYS)),
            Odds::Rest => return Part::plain(What::Odds, "rest"),
            Odds::Weight(weight) => return Part::plain(What::Odds, weight),
            Odds::Chance(constant) => return Part::plain(What::Odds, chance(constant.ratio)),
            Odds::WeightOf(weight, places) => {
                format!("({})e-{places}", canonical(weight, self.params))
            }
            Odds::ChanceOf(top, bottom, _) => {
                format!("({})/({})", canonical(top, self.params), canonical(bottom, self.params))
            }
        };
        let shown = odds.formula(self.written_params()).map(|formula| format!("{formula:#}"));
        Part::new(What::Odds, shown.unwrap_or_default(), meaning)
    }

    fn amount(self, what: What, amount: Option<&Amount>) -> Part {
        let ends = match amount.unwrap_or(&Amount::ONE).form() {
            AmountForm::Range(ends) => [ends.least, ends.most].map(|end| Expr::Number(end.into())),
            AmountForm::RangeOf(low, high) => [low.clone(), high.clone()],
            AmountForm::Formula(formula) => {
                return Part::new(what, self.written(formula), canonical(formula, self.params));
            }
        };
        let [low, high] = ends.each_ref().map(|end| canonical(end, self.params));
        let shown = if low == high {
            self.written(&ends[0])
        } else {
            ends.each_ref().map(|end| end.display(self.written_params()).to_string()).join("..=")
        };
        let is_one = low == "1" && high == "1";
        Part::new(what, shown, format!("{low}..={high}")).implied_if(is_one)
    }

    fn nest(self, Nest { target, rolls, quantity, span: _ }: &Nest) -> Vec<Part> {
        let model = self.game().model(self.id);
        let (count, unique) = match rolls {
            Some(Rolls { count, unique, span: _ }) => (Some(count), *unique),
            None => (None, None),
        };
        let mut rolls = self.amount(What::Rolls, count);
        // A table is known by its pair, so that renaming it is no edit to those that roll it.
        let named = |name: &str| {
            let meaning = match self.game().target(self.id, target) {
                Some(id) => format!("{:?}", self.versions.pair_of(self.version, id)),
                None => name.into(),
            };
            Part::new(What::Target, name.into(), meaning)
        };
        let mut multiplier = quantity.as_ref().map(|it| self.amount(What::Quantity, Some(it)));
        let mut parts = Vec::new();
        match target {
            Target::Inline(inner) => {
                parts.push(Part::plain(What::Target, "an inline table"));
                // Without `[1]` the two picks are drawn as one, so a seed gives other drops.
                let is_fixed_pick = |table: &Table| table.is_fixed_pick() && !table.has_pity;
                let could_merge =
                    [self.id.index, *inner].map(|id| is_fixed_pick(&model.tables[id]));
                if count.is_some() && rolls.is_implied && could_merge == [true; 2] {
                    rolls = Part::plain(What::Rolls, "[1]");
                }
                // The same goes for `(1)`.
                if could_merge == [true; 2] {
                    multiplier = multiplier.map(|part| part.implied_if(false));
                }
            }
            Target::Linked(link, args) => {
                parts.push(named(&model.links[*link].text));
                let args = args.iter().map(|LinkedArg { value, is_bool }| (value, *is_bool));
                parts.extend(self.arguments(args));
            }
            Target::Named(inner, args) => {
                parts.push(named(&model.tables[*inner].name.text));
                let args = args.iter().zip(model.params(*inner)).map(|(arg, param)| {
                    (arg.unclamped(param), matches!(param.kind, ParamKind::Bool))
                });
                parts.extend(self.arguments(args));
            }
        }
        parts.extend(multiplier);
        parts.push(rolls);
        let what_is_unique = match unique {
            None => "false",
            Some(Unique::Entries) => "true",
            Some(Unique::Items) => "items",
        };
        parts.push(Part::plain(What::Unique, what_is_unique).implied_if(unique.is_none()));
        parts
    }

    /// Each argument comes with whether it is a `bool`.
    fn arguments<'e>(self, args: impl Iterator<Item = (&'e Expr, bool)>) -> Option<Part> {
        let texts = args.map(|(arg, is_bool)| {
            let shown = match arg {
                Expr::Number(truth) if is_bool => (*truth != 0).to_string(),
                _ => self.written(arg),
            };
            (shown, canonical(arg, self.params))
        });
        let (shown, meanings): (Vec<_>, Vec<_>) = texts.unzip();
        (!shown.is_empty())
            .then(|| Part::new(What::Arguments, shown.join(", "), meanings.join("; ")))
    }
}

fn stated(parts: Vec<Part>) -> Vec<(What, String)> {
    parts
        .into_iter()
        .filter(|part| !part.is_implied)
        .map(|part| (part.what, part.meaning))
        .collect()
}

/// Like `luck: i32 in 0..=9`. A type goes by its own name, whatever path leads to it.
fn declared(param @ Param { name, kind, is_declared, written_type: _ }: &Param) -> String {
    let values = match kind {
        ParamKind::Integer(min, max) if *is_declared => format!(" in {min}..={max}"),
        _ => String::new(),
    };
    format!("{}: {}{values}", name.text, param.type_name())
}

/// `path` is the name of the counter unless another is given.
fn pity_parts(pity: &Pity, path: &str) -> Vec<Part> {
    let Pity { counter, by, ramps, steady, reset_by, or_better, shared: _, span: _ } = pity;
    let ramp = |&(from, step): &(u32, Ratio)| format!("from {from} step {}", chance(step));
    let ramps: Vec<_> = ramps.iter().map(ramp).collect();
    let listed = |what, names: &[Name]| {
        let mut names: Vec<_> = names.iter().map(|name| name.text.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        (!names.is_empty()).then(|| Part::new(what, names.join(", "), format!("{names:?}")))
    };
    let parts = [
        by.map(|by| Part::plain(What::PityBy, by)),
        (!ramps.is_empty()).then(|| Part::plain(What::PityRamp, ramps.join(", "))),
        steady.then(|| Part::plain(What::PitySteady, true)),
        listed(What::PityResetBy, reset_by),
        listed(What::PityOrBetter, or_better),
        Some(Part::plain(What::PityCounter, counter).implied_if(counter == path)),
    ];
    parts.into_iter().flatten().collect()
}

/// A chance in lowest terms, exactly: as a percentage if two decimal places hold it.
fn chance(Ratio { numerator, denominator }: Ratio) -> String {
    if 10_000 % denominator != 0 {
        return format!("{numerator}/{denominator}");
    }
    format!("{}%", (numerator * (10_000 / denominator)) as f64 / 100.0)
}
