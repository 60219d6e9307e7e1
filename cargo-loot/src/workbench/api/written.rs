//! A table's rows as they are written, and the odds to write in their place.

use std::collections::HashMap;

use loot_compiler::quoted;
use loot_odds::target::spelled;
use serde_json::{Value, json};

use super::Answers;
use super::question::{Answer, Question, Refusal, unreadable};
use super::snapshot::TableVersion;
use super::table::chance_json;
use crate::answers::{RowRule, Rules, braced, can_solve, read_chance};
use crate::game::RowRef;

/// Puts rows into words, with inline tables unfolded and named ones linked.
struct Outline<'a> {
    version: &'a TableVersion,
    /// Each row by its key: its path, numbered if others have that path. A key outlasts a save.
    keys: HashMap<String, RowRef>,
}

impl Outline<'_> {
    fn of(version: &TableVersion) -> (Value, HashMap<String, RowRef>) {
        let mut outline = Outline { version, keys: HashMap::new() };
        let id = version.table().id;
        let rows = version.snapshot.with_rulebook(|book| outline.rows(&book.rules(id), "", &[]));
        (rows, outline.keys)
    }

    /// `owners` are the entries whose braces the rows are in.
    fn rows(&mut self, rules: &Rules<'_>, above: &str, owners: &[&str]) -> Value {
        let mut uses = HashMap::<&str, usize>::new();
        let row = |row: &RowRule<'_>, number| match number {
            1 => format!("{above}{}", row.name),
            _ => format!("{above}{} #{number}", row.name),
        };
        let rows = rules.rows.iter().map(|rule| {
            let number = uses.entry(rule.name).and_modify(|count| *count += 1).or_insert(1);
            self.row(rule, row(rule, *number), owners)
        });
        rows.collect()
    }

    fn row(&mut self, row: &RowRule<'_>, mut key: String, owners: &[&str]) -> Value {
        // A name can look like another row's path.
        while self.keys.contains_key(&key) {
            key.push('#');
        }
        self.keys.insert(key.clone(), row.at);
        let snapshot = &self.version.snapshot;
        let action = row.inner.as_ref().filter(|inner| !inner.is_plain_pick);
        let action = action.map(|inner| format!(", which {}", inner.action)).unwrap_or_default();
        let (above, path) = (format!("{key}."), [owners, &[row.name]].concat());
        let rows = row.inner.as_ref().map(|rules| self.rows(rules, &above, owners));
        let properties = row.properties.as_ref().map(|rules| self.rows(rules, &above, &path));
        let target = if owners.is_empty() { row.name.into() } else { braced(&path, spelled) };
        json!({
            "name": row.name, "key": key, "target": target, "can_solve": can_solve(snapshot.game().row(row.at)),
            "odds": row.text.odds, "gives": snapshot.paths.relative(&row.text.gives) + &action,
            "table": row.link.and_then(|id| snapshot.ids.get(&id)),
            "rows": rows, "properties": properties,
        })
    }
}

pub fn rows(version: &TableVersion) -> Value {
    Outline::of(version).0
}

impl Answers {
    pub(super) fn solve(&self, question: &Question<'_>) -> Answer {
        let subject = &self.subject(question)?.now;
        let (key, item, goal) =
            (question.one("row")?, question.one("item")?, question.one("chance")?);
        let goal = read_chance(goal.trim()).map_err(|why| unreadable("chance", goal, why))?;
        subject.with_call(question, |calculator, call| {
            let unknown = || Refusal::Unknown(format!("there is no row {}", quoted(key)));
            let row = Outline::of(subject).1.remove(key).ok_or_else(unknown)?;
            let found = calculator.solve(call, row, item, goal)?;
            Ok(json!({
                "table": found.holder, "write": found.write, "line": found.line,
                "after": chance_json(&found.chance), "before": chance_json(&found.before),
                "errors": found.errors,
            }))
        })
    }
}
