//! The rows of one table.

use std::collections::HashMap;

use loot_odds::target::spelled;
use loot_runtime::sample::Ratio;

use super::Checker;
use super::expr::Checked;
use crate::diagnostic::{Reported, printable, quoted};
use crate::model::{
    Amount, Chance, Decimal, Expr, Gives, Health, Name, Nest, Odds, Rolls, Row, TableId, Target,
};
use crate::syntax::ast::{self, Nested};

impl Checker<'_> {
    /// Gives the table `id` the rows of `body`.
    pub(super) fn fill(&mut self, id: TableId, body: ast::Body) {
        if !self.is_within_limits(id, body.entries.len()) {
            return;
        }
        let mut entries = HashMap::with_capacity(body.entries.len());
        let mut rows: Vec<Row> = Vec::with_capacity(body.entries.len());
        for entry in body.entries {
            let mark = self.report.mark();
            let mut row = self.row(id, entry);
            let next = (entries.len(), rows.len());
            let (entry, first) = *entries.entry(row.name.text.clone()).or_insert(next);
            row.entry = entry;
            // Rows that share a variant share its item.
            if let Some(first) = rows.get(first).filter(|_| body.kind.is_exclusive()) {
                row.item = row.item.or_else(|| first.item.clone());
                row.ident = row.ident.or_else(|| first.ident.clone());
                row.properties = self.shared_properties(first.properties, row.properties);
            }
            self.report.attribute(mark, &self.model.tables[id].path, Some(&row.name.text));
            rows.push(row);
        }
        let table = &mut self.model.tables[id];
        table.has_fixed_odds = rows.iter().all(|row| row.conditions().next().is_none());
        table.has_pity = rows.iter().any(|row| row.pity.is_some());
        table.rows = rows;
        super::groups::share_among_namesakes(table, self.report);
        if table.kind.shares_odds()
            && table.health == Health::Whole
            && entries.len() < table.rows.len()
        {
            super::repeats::check(table, self.report);
        }
    }

    /// Takes a stand-in for a part with an error.
    fn or_damage<T>(&mut self, id: TableId, part: Checked<T>, stand_in: T) -> T {
        part.unwrap_or_else(|Reported| {
            self.damage(id);
            stand_in
        })
    }

    /// Notes that a table's odds are incomplete after an error.
    pub(super) fn damage(&mut self, id: TableId) {
        let health = &mut self.model.tables[id].health;
        *health = Health::Damaged.max(*health);
    }

    fn row(&mut self, id: TableId, entry: ast::Entry) -> Row {
        let ast::Entry { mut name, extras, quantity, rolls, odds, guard, nested, properties } =
            entry;
        let extras = extras.map(|extras| *extras).unwrap_or_default();
        let scope = Some(id);
        if name.text.eq_ignore_ascii_case("nothing") {
            name.text = "Nothing".into();
        } else if name.text.trim().is_empty() {
            self.report.error(name.span, "an entry needs a name: write `Nothing` for no item");
        }

        let odds_span = odds.as_ref().map_or(name.span, |odds| odds.span);
        let checked = self.row_odds(id, &name, odds.as_ref());
        let stand_in = if self.model.tables[id].kind.shares_odds() {
            Odds::Weight(Decimal::whole(1))
        } else {
            Odds::Chance(Chance { ratio: Ratio::ALWAYS, out_of: None })
        };
        let odds_are_known = checked.is_ok();
        let odds = self.or_damage(id, checked, stand_in);
        let guard = guard.map(|guard| {
            let checked = self.condition(&guard, scope);
            self.or_damage(id, checked, Expr::Number(1))
        });

        let gives = match nested {
            Some(nested) => self.nest(id, &name, *nested, quantity.as_deref(), rolls.as_deref()),
            None => match rolls {
                Some(rolls) => self.item_with_rolls(id, &name, &rolls, quantity.is_some(), &odds),
                None => self.leaf(id, &name, quantity.as_deref()),
            },
        };
        let properties = properties.and_then(|braces| self.properties(id, &name, &gives, *braces));
        if let Some(item) = &extras.item {
            if self.model.item_type.is_none() {
                self.report.error(
                    item.span,
                    "`#[item]` needs an item type: write `type Item = crate::Item;` at the top",
                );
            } else if matches!(gives, Gives::Nothing | Gives::Nested(_)) {
                self.report.error(
                    item.span,
                    "this entry is no item itself: put `#[item]` on an entry that drops one",
                );
            }
        }
        let pity = self.pity(id, &name, extras.pity, odds_are_known.then_some(&odds)).map(Box::new);
        let (ident, item) = (extras.ident.map(Box::new), extras.item.map(Box::new));
        Row {
            properties,
            name,
            entry: 0,
            attributes: extras.attributes,
            allowed: extras.allowed,
            ident,
            item,
            group: extras.group.map(Box::new),
            group_number: None,
            odds,
            odds_span,
            guard,
            gives,
            pity,
        }
    }

    fn row_odds(&mut self, id: TableId, name: &Name, written: Option<&ast::Odds>) -> Checked<Odds> {
        let kind = self.model.tables[id].kind;
        let Some(written) = written else {
            let advice = match (kind.shares_odds(), name.span.has_keys()) {
                (false, _) => return Ok(Odds::Always),
                (true, true) => {
                    "give it a `weight` or a `chance`, or make the table an `all_of`".into()
                }
                (true, false) => {
                    format!(
                        "write a weight like `{0}: 10` or a chance like `{0}: 2%`, or if it always drops, make the table {1}",
                        printable(&spelled(&name.text)),
                        super::roll_all(&self.model.tables[id])
                    )
                }
            };
            return Err(self
                .report
                .error(name.span, format!("{} has no odds: {advice}", quoted(&name.text))));
        };
        let advice = match self.odds(written, Some(id))? {
            odds if kind.shares_odds() => return Ok(odds),
            odds @ (Odds::Always | Odds::Chance(_) | Odds::ChanceOf(..)) => return Ok(odds),
            Odds::Weight(weight) => format!("write {}", weight.as_chances()),
            Odds::WeightOf(..) => "write a chance like `(..)%` or `1/(..)`".into(),
            Odds::Rest if kind.is_ordered() => {
                "a last entry with no odds takes the rest, so remove this".into()
            }
            Odds::Rest => "write a chance, or no odds for always".into(),
        };
        let does = if kind.is_ordered() {
            "tries its entries one by one"
        } else {
            "rolls every entry by itself"
        };
        let message = format!("this table {does}, so there is nothing to share: {advice}");
        Err(self.report.error(written.span, message))
    }

    fn leaf(&mut self, id: TableId, name: &Name, quantity: Option<&ast::Amount>) -> Gives {
        if name.text != "Nothing" {
            return Gives::Item(self.row_quantity(id, quantity));
        }
        if let Some(range) = quantity {
            self.report
                .error(range.span, "`Nothing` yields no item, so it has no quantity: remove this");
        }
        Gives::Nothing
    }

    /// The entry's odds are tried once however often it rolls, so several tries need them inside.
    fn item_with_rolls(
        &mut self,
        id: TableId,
        name: &Name,
        rolls: &ast::Rolls,
        has_quantity: bool,
        odds: &Odds,
    ) -> Gives {
        let shown = printable(&spelled(&name.text));
        let hits = if has_quantity { None } else { self.as_binomial(&rolls.count, odds, Some(id)) };
        let tries = match (self.model.tables[id].kind.is_exclusive(), name.span.has_keys(), hits) {
            (false, false, Some(hits)) => format!(
                "for several tries at its chance, write {} with no odds",
                quoted(&format!("{shown}({hits})"))
            ),
            (false, true, Some(hits)) => format!(
                "for several tries at its chance, give it the quantity {} and no chance",
                quoted(&hits)
            ),
            (false, false, None) => format!(
                "for several tries at its chance, move the chance inside, as in `{shown}[2] => all!<{shown}: 10%>`"
            ),
            (false, true, None) => "for several tries at its chance, move the item and its chance to an `all_of` of its own, and roll that from here with no chance".into(),
            (true, ..) => "for several picks, put the rolls on an entry that rolls this whole table".into(),
        };
        let message = format!(
            "rolls repeat a sub-table, and this entry has none: {tries}; for several items from one hit, write a quantity; or name the table to roll"
        );
        self.report.error(rolls.count.span, message);
        Gives::Broken
    }

    fn nest(
        &mut self,
        id: TableId,
        name: &Name,
        nested: Nested,
        quantity: Option<&ast::Amount>,
        rolls: Option<&ast::Rolls>,
    ) -> Gives {
        if name.text == "Nothing" {
            self.report.error(
                name.span,
                "`Nothing` yields no item, so it rolls no table: rename this entry",
            );
        }
        let rolls = rolls.map(|rolls| {
            let checked = self.roll_count(&rolls.count, Some(id));
            let unique = rolls.unique.filter(|_| checked.is_ok());
            let count = self.or_damage(id, checked, Amount::ONE);
            Rolls { count, unique, span: rolls.count.span }
        });
        let (target, span) = match nested {
            Nested::Invalid => return Gives::Broken,
            Nested::Inline(body, span) => (Target::Inline(self.inline(id, name, body, span)), span),
            Nested::Named(table, args) => {
                let Some(callee) = self.find_table(&table) else { return Gives::Broken };
                let checked = self.arguments(callee, &table, &args, Some(id));
                (Target::Named(callee, self.or_damage(id, checked, Vec::new())), table.span)
            }
            Nested::Linked(path, args) => {
                let args = self.linked_arguments(&args, Some(id));
                let (links, span) = (&mut self.model.links, path.span);
                let link =
                    links.iter().position(|link| link.text == path.text).unwrap_or_else(|| {
                        links.push(path);
                        links.len() - 1
                    });
                (Target::Linked(link, self.or_damage(id, args, Vec::new())), span)
            }
        };
        let quantity = self.row_quantity(id, quantity);
        Gives::Nested(Nest { target, rolls, quantity, span })
    }

    fn row_quantity(&mut self, id: TableId, written: Option<&ast::Amount>) -> Option<Amount> {
        let checked = self.quantity(written?, Some(id));
        Some(self.or_damage(id, checked, Amount::ONE))
    }
}
