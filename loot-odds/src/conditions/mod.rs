//! Conditions on the properties of one stack.
//!
//! Braces are rolled apart from all else, so conditions only multiply a row's figures by the chance
//! that its braces meet them. Where pity bears on that chance, `pity` follows the braces.

mod names;

use std::sync::Arc;

use loot_runtime::plan::Op;

pub(crate) use self::names::{owner_of, resolve, spelled};
use crate::analysis::Analysis;
use crate::budget::Task;
use crate::error::OddsResult;
use crate::fold;
use crate::graph::{Form, Gives, Key, NodeId};
use crate::item_figures::ItemFigures;
use crate::matcher::{Matcher, Targets};
use crate::measures::{Bounds, figures, totals};
use crate::numbers::Fraction;
use crate::statistic::Statistic;

/// What a target asks of the total quantity of one name among a stack's own properties.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    name: Key,
    comparison: Op,
    bound: u64,
    /// Only the properties whose own properties meet these count.
    inner: Conditions,
    /// Whether an "or" stands before it, and not an "and".
    starts_alternative: bool,
}

/// Conditions on one stack. They are met if all those of one alternative hold.
pub(crate) type Conditions = Arc<[Condition]>;

/// The conditions that are met if any of these are.
pub(crate) fn any_of(alternatives: impl Iterator<Item = Conditions>) -> Conditions {
    let mut all = Vec::new();
    for conditions in alternatives {
        let Some((first, others)) = conditions.split_first() else { return conditions };
        all.push(Condition { starts_alternative: !all.is_empty(), ..first.clone() });
        all.extend_from_slice(others);
    }
    all.into()
}

impl Condition {
    /// The properties that count towards it.
    pub(crate) fn matcher(&self) -> Matcher {
        Matcher::With(Box::new(Matcher::Item(self.name)), Arc::clone(&self.inner))
    }

    /// It cannot tell apart the totals below the first of these, nor those from the second on.
    pub(crate) fn thresholds(&self) -> (u32, u32) {
        let fitted = |total: u64| u32::try_from(total).unwrap_or(u32::MAX);
        let (at, above) = (fitted(self.bound), fitted(self.bound.saturating_add(1)));
        match self.comparison {
            Op::GreaterOrEqual | Op::Less => (at, at),
            Op::Greater | Op::LessOrEqual => (above, above),
            _ => (at, above),
        }
    }

    fn holds(&self, total: u32) -> bool {
        self.comparison.apply(u64::from(total).cmp(&self.bound) as i64, 0) == 1
    }
}

fn are_met(conditions: &[Condition], totals: &[u32]) -> bool {
    let mut holds = true;
    for (condition, &total) in conditions.iter().zip(totals) {
        if condition.starts_alternative && holds {
            return true;
        }
        holds = (holds || condition.starts_alternative) && condition.holds(total);
    }
    holds
}

/// Whether the properties of a stack that was rolled meet the conditions.
#[cfg(feature = "questions")]
pub(crate) fn are_met_by(
    graph: &crate::graph::Graph<'_>,
    conditions: &[Condition],
    properties: &[loot_runtime::properties::Property<'_>],
) -> bool {
    let total = |Condition { name, inner, .. }: &Condition| {
        let named = properties.iter().filter(|it| it.item() == graph.name(*name));
        let counted = named.filter(|it| are_met_by(graph, inner, &Vec::from_iter(it.properties())));
        counted.map(|it| it.quantity()).fold(0, u32::saturating_add)
    };
    are_met(conditions, &conditions.iter().map(total).collect::<Vec<_>>())
}

/// Whether each set of conditions holds, given the totals of all the sets in turn.
pub(crate) fn each_holds(sets: &[Conditions], mut totals: &[u32]) -> Vec<bool> {
    let holds = |conditions: &Conditions| {
        let of_set;
        (of_set, totals) = totals.split_at(conditions.len());
        are_met(conditions, of_set)
    };
    sets.iter().map(holds).collect()
}

/// The chance, under key 0, that a stack with these braces meets the conditions.
pub(crate) fn chance(
    analysis: &mut Analysis<'_>,
    braces: Option<NodeId>,
    conditions: &Conditions,
) -> OddsResult<Arc<ItemFigures>> {
    let key = (braces, Arc::clone(conditions));
    if let Some(known) = analysis.known.conditions.get(&key) {
        return Ok(Arc::clone(known));
    }
    let mut chance = analysis.on(Task::Properties, |it| work_out(it, braces, conditions))?;
    chance.limit_to_one();
    analysis.budget.keep(chance.bytes());
    Ok(Arc::clone(analysis.known.conditions.entry(key).or_insert(Arc::new(chance))))
}

fn work_out(
    analysis: &mut Analysis<'_>,
    braces: Option<NodeId>,
    conditions: &Conditions,
) -> OddsResult<ItemFigures> {
    let (met, exact) = match (braces, &conditions[..]) {
        // Whether a property is there at all takes no totals.
        (Some(id), [only]) if only.thresholds() == (1, 1) && only.holds(1) => {
            let any = figures::of_table(analysis, id, &only.matcher(), Statistic::Chance)?;
            (any.get(0), any.exact)
        }
        _ => {
            if let Some(inner) = sole_source(analysis, braces, conditions)? {
                return chance(analysis, Some(inner), conditions).map(Arc::unwrap_or_clone);
            }
            let joint = totals::of_braces(analysis, braces, conditions)?;
            let met = joint.cases.iter().filter(|(totals, _)| are_met(conditions, totals));
            let part: num_bigint::BigUint = met.map(|(_, part)| part).sum();
            (Fraction::new(part, joint.whole), joint.exact)
        }
    };
    Ok(ItemFigures { exact, ..ItemFigures::single(0, met.reduced()) })
}

/// The table that these braces always roll once, if nothing else in them bears on the conditions.
/// Many items' braces lead to one such table, which is then worked out once.
fn sole_source(
    analysis: &mut Analysis<'_>,
    braces: Option<NodeId>,
    conditions: &[Condition],
) -> OddsResult<Option<NodeId>> {
    let Some(id) = braces else { return Ok(None) };
    let targets = Targets(conditions.iter().map(|it| Some(it.matcher())).collect());
    let (node, mut sources) = (analysis.node(id)?, Vec::new());
    if node.form != Form::Sequence || node.cap.is_some() {
        return Ok(None);
    }
    for row in node.rows.iter().filter(|row| row.can_be_drawn) {
        if fold::row(&mut Bounds, analysis, row, &targets)?.hits > 0 {
            sources.push((&row.gives, row.chance()));
        }
    }
    Ok(match &sources[..] {
        [(Gives::Repeat(rolls), chance)] if *chance == Fraction::one() => {
            (rolls.times.constant() == Some(1)).then_some(rolls.node)
        }
        _ => None,
    })
}
