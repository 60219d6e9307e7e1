//! Builds the peer's tree from a JSON file, with none of the crate's own code.
//!
//! It reads whole weights, fractions in an `all_of`, ranges, and sums of products of parameters.
//! Anything else gives `None`.

use std::collections::BTreeMap;

use rand::distr::Bernoulli;
use rand::distr::weighted::WeightedIndex;
use serde_json::Value;

use super::{Count, Entry, Independent, Node, Tree};

/// The values of a table's parameters, in order. A `bool` is 0 or 1.
pub type Arguments = Vec<i64>;

type Scope<'a> = BTreeMap<&'a str, i64>;

pub struct Reader<'a> {
    tables: Value,
    refused: &'a [&'a str],
    /// A table that many others roll is built once for each list of arguments.
    built: BTreeMap<(String, Arguments), usize>,
    pub tree: Tree,
}

impl<'a> Reader<'a> {
    /// Reads a file, and will leave out the `refused` items.
    pub fn open(path: &str, refused: &'a [&'a str]) -> Self {
        let mut file: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        let tables = file["tables"].take();
        Self { tables, refused, built: BTreeMap::new(), tree: Tree::default() }
    }

    /// Adds a named table to the tree, and gives its node.
    pub fn table(&mut self, name: &str, arguments: Arguments) -> Option<usize> {
        let key = (name.to_owned(), arguments);
        if let Some(&node) = self.built.get(&key) {
            return Some(node);
        }
        let table = self.tables.get(name)?.clone();
        let params = list(&table["params"]).iter();
        let names = params.filter_map(|param| param.as_str()?.split(':').next());
        let node = self.node(&table, &names.zip(key.1.iter().copied()).collect())?;
        self.built.insert(key, node);
        Some(node)
    }

    fn node(&mut self, table: &Value, scope: &Scope<'_>) -> Option<usize> {
        let node = match table.get("one_of") {
            Some(rows) => self.one_of(self.open_rows(rows, scope)?, scope)?,
            None => self.all_of(self.open_rows(&table["all_of"], scope)?, scope)?,
        };
        self.tree.0.push(node);
        Some(self.tree.0.len() - 1)
    }

    /// The rows whose guard holds, and which are not refused.
    fn open_rows<'v>(&self, rows: &'v Value, scope: &Scope<'_>) -> Option<Vec<&'v Value>> {
        let mut open = Vec::new();
        for row in list(rows) {
            let guard = row.get("if").map_or(Some(1), |guard| number(guard, scope))?;
            if guard != 0 && !self.refused.contains(&row["name"].as_str()?) {
                open.push(row);
            }
        }
        Some(open)
    }

    fn one_of(&mut self, rows: Vec<&Value>, scope: &Scope<'_>) -> Option<Node> {
        let (mut weights, mut entries) = (Vec::new(), Vec::new());
        // Beside any positive weight, `rest` is never drawn.
        for row in rows.into_iter().filter(|row| row["weight"] != "rest") {
            let weight = u32::try_from(number(&row["weight"], scope)?.max(0)).ok()?;
            if weight > 0 {
                weights.push(weight);
                entries.push(self.entry(row, scope)?);
            }
        }
        Some(match entries.len() {
            1 => Node::AllOf(vec![Independent { chance: None, entry: entries.pop()? }]),
            _ => Node::OneOf { index: WeightedIndex::new(weights).ok()?, entries },
        })
    }

    fn all_of(&mut self, rows: Vec<&Value>, scope: &Scope<'_>) -> Option<Node> {
        let independent = |row: &Value| {
            let share = row.get("chance").map_or(Some(1.0), fraction)?;
            let chance = Bernoulli::new(share).ok().filter(|_| share < 1.0);
            Some(Independent { chance, entry: self.entry(row, scope)? })
        };
        rows.into_iter().map(independent).collect::<Option<_>>().map(Node::AllOf)
    }

    fn entry(&mut self, row: &Value, scope: &Scope<'_>) -> Option<Entry> {
        let name = row["name"].as_str()?;
        let node = if let Some(table) = row["table"].as_str() {
            let arguments = list(&row["args"]).iter().map(|argument| number(argument, scope));
            self.table(table, arguments.collect::<Option<_>>()?)?
        } else if row.get("one_of").or(row.get("all_of")).is_some() {
            self.node(row, scope)?
        } else if name.eq_ignore_ascii_case("nothing") {
            return Some(Entry::Nothing);
        } else {
            return Some(Entry::Item { name: name.into(), quantity: count(&row["quantity"])? });
        };
        Some(Entry::Table { node, rolls: count(&row["rolls"])? })
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A value as written, whether or not it is in quotes.
fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn number(value: &Value, scope: &Scope<'_>) -> Option<i64> {
    let factor = |word: &str| match word.trim() {
        "true" => Some(1),
        "false" => Some(0),
        word => scope.get(word).copied().or_else(|| word.parse().ok()),
    };
    let sum = text(value).replace(" - ", " + -1 * ");
    sum.split('+').map(|term| term.split('*').map(factor).product::<Option<i64>>()).sum()
}

fn fraction(value: &Value) -> Option<f64> {
    let (above, below) = value.as_str()?.split_once('/')?;
    Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?)
}

fn count(value: &Value) -> Option<Count> {
    if value.is_null() {
        return Some(Count { low: 1, high: 1 });
    }
    let text = text(value);
    let text = text.trim_matches(['(', ')']);
    let (low, high) = text.split_once("..=").unwrap_or((text, text));
    Some(Count { low: low.parse().ok()?, high: high.parse().ok()? })
}
