//! `unique` picks that take every entry, so that a rare tier is in every roll.

use num_bigint::BigUint;

use super::Linter;
use crate::Lint;
use crate::check::can_pick_items;
use crate::diagnostic::quoted;
use crate::model::{Gives, Param, Region, Row, Search, Table, TableId, Unique};
use crate::numbers::Fraction;

impl Linter<'_> {
    pub(super) fn unique_picks_of_all(&mut self, id: TableId) {
        let (table, search) = (&self.model.tables[id], &mut Search::default());
        for row in table.rows.iter().filter(|row| row.unique() == Some(Unique::Entries)) {
            let Some((pool_id, rolls)) = row.nested_table().zip(row.rolls()) else { continue };
            let pool = &self.model.tables[pool_id];
            let tiers = self.tiers.entry(pool_id);
            let tiers = tiers.or_insert_with(|| Tiers::of(pool, self.model.params(pool_id)));
            let picks = rolls.count.bounds().least as usize;
            let Some(tiers) = tiers.as_ref().filter(|tiers| picks >= tiers.count) else { continue };

            let count = rolls.count.constant().map_or("..".into(), |count| count.to_string());
            let items = match rolls.span.has_keys() {
                true => format!("{count} unique items"),
                false => format!("[{count} unique items]"),
            };
            let most = rolls.count.bounds().most as usize;
            let advice = match can_pick_items(self.model, pool_id, most, search) {
                true => format!("write `{items}` to keep the odds and never give one item twice"),
                false => "ask for fewer, or remove `unique` to keep the odds".into(),
            };
            let shown = &pool.rows[tiers.rarest];
            let message = format!(
                "`unique` picks each entry once, and {} has only {}, so {} is in 100% of these \
                 rolls, {}: {advice}",
                quoted(&pool.path),
                tiers.count,
                quoted(&shown.name.text),
                match &tiers.chance {
                    Some(chance) => format!("though it is {} of one pick", chance.percent()),
                    None => "whatever its odds".into(),
                },
            );
            table.warning(self.report, Some(row), Lint::UniqueTakesAll, rolls.span, message);
            self.report.other_end(shown.odds_span, "these odds decide only the order");
        }
    }
}

/// A pick whose entries differ in their odds, and of which some roll tables.
pub(super) struct Tiers {
    /// The entries that can be picked.
    count: usize,
    /// A row of the rarest entry, or of any where the odds vary.
    rarest: usize,
    chance: Option<Fraction>,
}

impl Tiers {
    /// `None` for any other pick, for one with a `Nothing`, which is never used up, and for one with
    /// groups, whose odds decide which of a group comes.
    fn of(pool: &Table, params: &[Param]) -> Option<Self> {
        let region = Region::all(params);
        let mut entries = pool.entries();
        for rows in &mut entries {
            rows.retain(|&at| region.can_draw(&pool.rows[at]) != Some(false));
        }
        entries.retain(|rows| !rows.is_empty());
        let any = |test: fn(&Row) -> bool| entries.iter().flatten().any(|&at| test(&pool.rows[at]));
        if !any(|row| matches!(row.gives, Gives::Nested(_)))
            || any(|row| matches!(row.gives, Gives::Nothing) || row.group.is_some())
        {
            return None;
        }
        let (count, first) = (entries.len(), &entries[0]);
        let Some(shares) = pool.fixed_shares() else {
            let odds = |rows: &[usize]| Vec::from_iter(rows.iter().map(|&at| &pool.rows[at].odds));
            let differ = entries.iter().any(|rows| odds(rows) != odds(first));
            return differ.then_some(Self { count, rarest: first[0], chance: None });
        };
        let part = |rows: &[usize]| rows.iter().map(|&at| &shares.parts[at]).sum::<BigUint>();
        let rarest = entries.iter().min_by_key(|rows| part(rows))?;
        let least = part(rarest);
        entries.iter().find(|rows| part(rows) != least)?;
        Some(Self {
            count,
            rarest: rarest[0],
            chance: Some(Fraction::new(least, shares.whole.clone())),
        })
    }
}
