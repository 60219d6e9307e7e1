//! What an export says of a table beside its figures: its rules in words, and its properties.

use std::collections::{BTreeSet, HashMap};

use loot_compiler::model::{Gives, Kind, Nest, Row, Target};
use loot_compiler::present::describe::{self, RowText, Style};
use loot_odds::PityEntry;
use loot_table::odds::{Odds, OddsErrorKind, Rate};

use super::figures::Figures;
use crate::args::Setting;
use crate::game::{Game, NamedTable, TableRef};
use crate::words::does;

/// The most properties that are listed for one table. Braces within braces multiply them.
const MOST_PROPERTIES: usize = 2_000;

pub struct Rules<'a> {
    pub table: &'a NamedTable,
    pub kind: Kind,
    /// What a roll does.
    pub does: String,
    /// The parameters whose values the tool chose.
    pub chosen: Vec<&'static str>,
    /// Its own cap, and those of the tables that it rolls.
    pub caps: Vec<(&'a str, u32)>,
    /// Its rows, each followed by those of the table or the braces written in it.
    pub entries: Vec<Entry<'a>>,
    /// One for each of the figures' entries with pity.
    pub pity: Vec<String>,
    pub properties: Vec<Property<'a>>,
    /// The items that do not drop at the chosen arguments, each at some where it does.
    pub elsewhere: Vec<(Vec<Setting>, Rate)>,
}

pub struct Entry<'a> {
    pub path: Vec<&'a str>,
    pub rule: String,
}

/// The stacks of an item that have some property.
pub struct Property<'a> {
    /// The item, then each property down to this one.
    pub path: Vec<&'a str>,
    pub rate: Rate,
    /// Their share of the item's stacks.
    pub share: f64,
}

impl Property<'_> {
    /// Like `Sword { Gem { Flawless } }`.
    pub fn label(&self) -> String {
        braced(&self.path, str::to_owned)
    }
}

fn braced(path: &[&str], spell: fn(&str) -> String) -> String {
    let names: Vec<_> = path.iter().copied().map(spell).collect();
    names.join(" { ") + &" }".repeat(path.len() - 1)
}

pub struct Rulebook<'a> {
    game: &'a Game,
    /// By set, table and row.
    words: HashMap<usize, Vec<Vec<RowText>>>,
}

impl<'a> Rulebook<'a> {
    pub fn new(game: &'a Game, style: Style) -> Self {
        let whole = game.tables().iter().filter(|table| game.handle(table.id).is_some());
        let sets: BTreeSet<_> = whole.map(|table| table.id.unit).collect();
        let words = sets
            .into_iter()
            .map(|set| (set, describe::rows(game.model(TableRef { unit: set, index: 0 }), style)));
        Self { game, words: words.collect() }
    }

    /// Adds to the gaps of `figures` if properties are left out.
    pub fn rules(
        &self,
        table: &'a NamedTable,
        chosen: Vec<&'static str>,
        figures: &mut Figures,
        odds: &mut Odds<'_>,
    ) -> Rules<'a> {
        let mut entries = Vec::new();
        self.unfold(table.id, &[], &mut entries);
        let cap = |place: TableRef| {
            let cap = self.game.table(place).cap?;
            Some((self.game.name(place), cap))
        };
        Rules {
            table,
            kind: self.game.table(table.id).kind,
            does: self.does(table.id),
            chosen,
            caps: self.game.descendants(table.id).into_iter().filter_map(cap).collect(),
            entries,
            pity: figures.pity.iter().map(|own| self.pity(table.id, &own.entry)).collect(),
            properties: self.properties(table.id, figures, odds),
            elsewhere: Vec::new(),
        }
    }

    fn does(&self, place: TableRef) -> String {
        does(self.game.table(place))
    }

    /// A table's rows beside their words. One of a set that was not asked for has none.
    fn rows(&self, place: TableRef) -> impl Iterator<Item = (&'a Row, &RowText)> {
        let words =
            self.words.get(&place.unit).into_iter().flat_map(move |tables| &tables[place.index]);
        self.game.table(place).rows.iter().zip(words)
    }

    fn unfold(&self, place: TableRef, above: &[&'a str], entries: &mut Vec<Entry<'a>>) {
        for (row, RowText { odds, gives }) in self.rows(place) {
            let path = [above, &[&row.name.text]].concat();
            let inner = match row.gives {
                Gives::Nested(Nest { target: Target::Inline(inner), .. }) => Some(inner),
                _ => row.properties,
            };
            let inner = inner.map(|inner| place.sibling(inner));
            let rule = match inner {
                Some(inner) => format!("{odds}; {gives}, which {}", self.does(inner)),
                None if gives.is_empty() => odds.clone(),
                None => format!("{odds}; {gives}"),
            };
            entries.push(Entry { path: path.clone(), rule });
            inner.into_iter().for_each(|inner| self.unfold(inner, &path, entries));
        }
    }

    /// The rule of the rows with pity that an entry's path leads to.
    fn pity(&self, top: TableRef, entry: &PityEntry) -> String {
        let named = |places: BTreeSet<TableRef>, name: &'static str| {
            let rows = places.into_iter().flat_map(|place| self.rows(place));
            rows.filter(move |(row, _)| row.name.text == name)
        };
        let mut places = BTreeSet::from([top]);
        for name in &entry.path()[..entry.path().len() - 1] {
            let inner = named(places, name).filter_map(|(row, _)| row.nested_table());
            places = inner.map(|id| top.sibling(id)).collect();
        }
        let rows = named(places, entry.name()).filter(|(row, _)| row.pity.is_some());
        rows.map(|(_, words)| words.odds.as_str()).collect::<Vec<_>>().join("; ")
    }

    fn properties(
        &self,
        top: TableRef,
        figures: &mut Figures,
        odds: &mut Odds<'_>,
    ) -> Vec<Property<'a>> {
        let (mut paths, mut properties) = (BTreeSet::new(), Vec::new());
        self.find_properties(top, &[], &mut paths);
        if paths.len() > MOST_PROPERTIES {
            figures.gaps.push("it has too many properties to list them all".into());
        }
        for path in paths.into_iter().take(MOST_PROPERTIES) {
            let item = figures.items.iter().find(|item| item.rate.name == path[0]);
            let stacks = item.map_or(0.0, |item| item.rate.mean_stacks.to_f64());
            if stacks == 0.0 {
                continue;
            }
            match odds.rate(braced(&path, |name| format!("{name:?}")).as_str()) {
                Ok(rate) => {
                    let share = (rate.mean_stacks.to_f64() / stacks).min(1.0);
                    properties.push(Property { path, rate, share });
                }
                Err(error) => {
                    let label = braced(&path, str::to_owned);
                    figures.gaps.push(format!("{label} was not worked out: {error}"));
                    if error.kind() == OddsErrorKind::WorkLimit {
                        figures.gaps.push("nor were the properties after it".into());
                        break;
                    }
                }
            }
        }
        properties
    }

    /// Adds the path of each property beneath `top`, which gives items if `above` is empty, and
    /// else the properties of that path.
    fn find_properties(
        &self,
        top: TableRef,
        above: &[&'a str],
        paths: &mut BTreeSet<Vec<&'a str>>,
    ) {
        for place in self.game.descendants(top) {
            for row in &self.game.table(place).rows {
                let is_plain_item = above.is_empty() && row.properties.is_none();
                if is_plain_item || !matches!(row.gives, Gives::Item(_)) {
                    continue;
                } else if paths.len() > MOST_PROPERTIES {
                    return;
                }
                let path = [above, &[&row.name.text]].concat();
                if let Some(braces) = row.properties {
                    self.find_properties(place.sibling(braces), &path, paths);
                }
                paths.extend((!above.is_empty()).then_some(path));
            }
        }
    }
}
