//! Tables at given arguments, lowered to a few kinds of node.
//!
//! A table is a choice or a sequence of rows, perhaps under a cap. A row gives nothing, a stack,
//! repeated rolls of a table, or unique picks from one. Kinds of table, guards, expressions,
//! modifiers and filters are settled in `lower`, and nothing after it knows of them.

mod filter;
mod lower;
mod modifier;

use std::collections::{HashMap, HashSet};
use std::ops::Index;
use std::sync::Arc;

use loot_runtime::handle::Source;
use loot_runtime::pick::Share;
use loot_runtime::plan::{Plan, PlanId, Ramp};
use num_bigint::BigUint;

pub(crate) use self::filter::{Filter, FilterId, Filtered};
use self::modifier::Modifier;
use crate::amount::{Amount, Formulas};
use crate::distribution::Distribution;
use crate::memory::{self, ALLOCATION};
use crate::numbers::{Fraction, Shares};

/// A table at one set of arguments, beneath one set of modifiers and one filter.
pub type NodeId = usize;
/// What tells one node of a plan from another.
type Identity = (PlanId, u32, Vec<i64>, Option<Arc<Modifier>>, Option<FilterId>);
/// A distinct name of an entry or a counter.
pub(crate) type Key = u32;

/// The tables that have been named so far. Each is lowered when it is first looked into.
#[derive(Debug, Default)]
pub(crate) struct Graph<'a> {
    slots: Vec<Slot<'a>>,
    ids: HashMap<Identity, NodeId>,
    /// For two pairs of braces, the table that rolls both.
    joined: HashMap<[NodeId; 2], NodeId>,
    /// For each key, its text, and the name as its plan has it.
    names: Vec<(&'a str, &'static str)>,
    pub(crate) keys: HashMap<&'a str, Key>,
    /// The text of each name id, if the plan's own names are blank.
    pub(crate) borrowed_names: &'a [String],
    pub(crate) formulas: Formulas,
    filters: Vec<Filter>,
    /// Whether it holds only which rows there are, with no odds and no arguments.
    pub(crate) is_outline: bool,
    /// What the arguments in `slots` and `ids` take, and the filters.
    argument_bytes: usize,
}

#[derive(Debug)]
struct Slot<'a> {
    /// `None` for a node that is in no plan.
    origin: Option<Origin<'a>>,
    modifier: Option<Arc<Modifier>>,
    filter: Option<FilterId>,
    node: Option<Arc<Node>>,
    /// Whether everything beneath it is lowered too.
    is_complete: bool,
}

/// The table and the arguments that a node stands for.
#[derive(Clone, Debug)]
pub struct Origin<'a> {
    /// Its plan.
    pub source: Source<'a, &'static str>,
    /// Its index there.
    pub table: u32,
    /// One for each parameter, as the plan holds them.
    pub args: Vec<i64>,
}

#[derive(Debug)]
pub(crate) struct Node {
    pub(crate) id: NodeId,
    pub(crate) form: Form,
    pub(crate) cap: Option<u32>,
    /// One for each row that was written, whether or not it can be drawn, and perhaps a [gap](Filtered::Gap).
    pub(crate) rows: Vec<Row>,
    /// The chance of each row, without pity.
    pub(crate) shares: Shares,
    pub(crate) pity: Pity,
    /// Whether it, or any table beneath it, has pity.
    pub(crate) reaches_pity: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// One row at most is drawn.
    Choice,
    /// Each row is drawn or not, whatever the others did.
    Sequence,
}

#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) name: Key,
    /// `None` for a row that is in no plan.
    pub(crate) leaf: Option<Leaf>,
    /// A unique pick takes out all the rows of one group. `Nothing` is in none.
    pub(crate) group: Option<u32>,
    /// Its own odds, from which unique picks work out new shares.
    pub(crate) share: Share,
    pub(crate) gives: Gives,
    pub(crate) filtered: Option<Filtered>,
    /// Its position in [`Pity::rules`].
    pub(crate) rule: Option<usize>,
    /// Whether it has a share, or pity that can give it one.
    pub(crate) can_be_drawn: bool,
    /// Whether it belongs to [`Part::Plain`].
    is_plain: bool,
}

#[derive(Debug)]
pub(crate) enum Gives {
    Nothing,
    Stack(Stack),
    Repeat(Rolls),
    Unique(Rolls, Distinct),
}

/// What unique picks take out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Distinct {
    /// Rows of their table.
    Rows,
    /// Stacks at any depth. Every table beneath is a choice that is rolled once.
    Items,
}

#[derive(Debug)]
pub(crate) struct Stack {
    pub(crate) quantity: Amount,
    /// The table in its braces, with those of the rows above it.
    pub(crate) properties: Option<NodeId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rolls {
    pub(crate) node: NodeId,
    pub(crate) times: Distribution,
}

/// What settles a row's item. Two rows of one name can give different items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Leaf {
    pub(crate) plan: PlanId,
    /// The id of the name in that plan.
    pub(crate) name: u32,
}

/// The rows of a table that take their chance before the others.
#[derive(Debug, Default)]
pub(crate) struct Pity {
    /// In a choice, in the order served.
    pub(crate) rules: Vec<Rule>,
    /// Whether each rule takes its chance of what the earlier ones left, and counts a miss only
    /// if none of them was drawn. Otherwise chances are of the whole, and are cut to what is left.
    pub(crate) in_turn: bool,
    /// Whether `steady` can leave a part of a choice that no other row takes. The rows with rules
    /// then share it, in proportion to their written odds.
    pub(crate) hands_back: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Rule {
    pub(crate) row: usize,
    pub(crate) written: Fraction,
    /// With none, the row is always due its written chance.
    pub(crate) counter: Option<Key>,
    pub(crate) steady: bool,
    /// The roll that is certain, or 0.
    pub(crate) by: u32,
    pub(crate) ramps: Vec<Ramp>,
    pub(crate) reset_by: Vec<usize>,
}

/// Some rows of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Part {
    /// Those that do not have, reset or reach pity, and so keep their proportions. In a choice,
    /// their figures are given that one of them is drawn.
    Plain,
    /// One row, given that it is drawn.
    Row(usize),
    /// All but one, at their own shares.
    AllBut(usize),
}

impl Part {
    pub(crate) fn row(self) -> Option<usize> {
        if let Self::Row(at) = self { Some(at) } else { None }
    }
}

impl Node {
    /// About how much memory it takes.
    fn bytes(&self) -> usize {
        let amounts = self.rows.iter().map(|row| match &row.gives {
            Gives::Nothing => 0,
            Gives::Stack(stack) => stack.quantity.bytes(),
            // A range has one run. Longer odds are shared with `Formulas`.
            Gives::Repeat(_) | Gives::Unique(..) => 3 * ALLOCATION,
        });
        let number = size_of::<BigUint>() + memory::of_number(&self.shares.whole);
        let rules = self.pity.rules.capacity() * (size_of::<Rule>() + 2 * number + 4 * ALLOCATION);
        let rows = self.rows.len() * (size_of::<Row>() + number) + amounts.sum::<usize>();
        size_of::<Self>() + 3 * ALLOCATION + number + rows + rules
    }

    /// The least part with this row that pity can tell from the others.
    pub(crate) fn part(&self, at: usize) -> Part {
        if self.rows[at].is_plain { Part::Plain } else { Part::Row(at) }
    }

    /// The sum of some rows' parts of the shares.
    pub(crate) fn share_of(&self, is_counted: fn(&Row) -> bool) -> BigUint {
        let parts = self.shares.parts.iter().zip(&self.rows);
        parts.filter_map(|(part, row)| is_counted(row).then_some(part)).sum()
    }

    pub(crate) fn plain_share(&self) -> BigUint {
        self.share_of(|row| row.is_plain)
    }
}

impl Row {
    pub(crate) fn new(name: Key, share: Share, gives: Gives) -> Self {
        Self {
            name,
            leaf: None,
            group: None,
            share,
            gives,
            filtered: None,
            rule: None,
            can_be_drawn: false,
            is_plain: false,
        }
    }

    pub(crate) fn stack(&self) -> Option<&Stack> {
        if let Gives::Stack(stack) = &self.gives { Some(stack) } else { None }
    }

    pub(crate) fn is_item(&self) -> bool {
        self.stack().is_some()
    }

    pub(crate) fn rolls(&self) -> Option<&Rolls> {
        match &self.gives {
            Gives::Repeat(rolls) | Gives::Unique(rolls, _) => Some(rolls),
            Gives::Nothing | Gives::Stack(_) => None,
        }
    }

    pub(crate) fn properties(&self) -> Option<NodeId> {
        self.stack()?.properties
    }

    /// The table that it rolls: its sub-table, or its item's braces.
    pub(crate) fn inner(&self) -> Option<NodeId> {
        self.rolls().map(|rolls| rolls.node).or(self.properties())
    }

    /// The chance of a row of a sequence, in lower terms than its share.
    pub(crate) fn chance(&self) -> Fraction {
        match self.share {
            Share::Chance(chance) => chance.into(),
            Share::Weight(_) | Share::Rest | Share::Out => Fraction::zero(),
        }
    }
}

impl Rolls {
    pub(crate) fn once(node: NodeId) -> Self {
        Self { node, times: Distribution::uniform(1, 1) }
    }
}

/// For the nodes beneath one that was [lowered in full](Graph::lower_all).
impl Index<NodeId> for Graph<'_> {
    type Output = Arc<Node>;

    fn index(&self, id: NodeId) -> &Arc<Node> {
        self.slots[id].node.as_ref().expect("a question lowers its table in full first")
    }
}

impl<'a> Graph<'a> {
    /// About how much memory it takes, apart from its nodes.
    pub(crate) fn bytes(&self) -> usize {
        let Self { slots, ids, joined, names, keys, formulas, argument_bytes, .. } = self;
        slots.capacity() * size_of::<Slot<'_>>()
            + memory::of_map(ids)
            + memory::of_map(joined)
            + names.capacity() * size_of::<[&str; 2]>()
            + memory::of_map(keys)
            + formulas.bytes()
            + argument_bytes
    }

    pub(crate) fn origin(&self, id: NodeId) -> Option<&Origin<'a>> {
        self.slots[id].origin.as_ref()
    }

    pub(crate) fn key(&mut self, name: &'static str) -> Key {
        self.key_of_text(name, name)
    }

    /// The key of one of a plan's name ids.
    fn key_of_id(&mut self, plan: Plan<'_>, id: u32) -> Key {
        self.key_of_text(self.text(plan, id), plan.name(id))
    }

    fn key_of_text(&mut self, text: &'a str, name: &'static str) -> Key {
        *self.keys.entry(text).or_insert_with(|| {
            self.names.push((text, name));
            self.names.len() as Key - 1
        })
    }

    fn text(&self, plan: Plan<'_>, id: u32) -> &'a str {
        self.borrowed_names.get(id as usize).map_or(plan.name(id), String::as_str)
    }

    pub(crate) fn name(&self, key: Key) -> &'a str {
        self.names[key as usize].0
    }

    /// The name for an answer that outlives the plan.
    #[cfg(feature = "questions")]
    pub(crate) fn lasting_name(&self, key: Key) -> &'static str {
        self.names[key as usize].1
    }

    /// Every row of these tables and of those beneath them, outside braces and whatever its odds.
    /// The nearest come first.
    pub(crate) fn rows_from(&self, mut tables: Vec<NodeId>) -> Vec<&Row> {
        let (mut seen, mut rows, mut next) = (HashSet::new(), Vec::new(), 0);
        tables.retain(|&id| seen.insert(id));
        while let Some(&id) = tables.get(next) {
            next += 1;
            rows.extend(&self[id].rows);
            let beneath = self[id].rows.iter().filter_map(|row| Some(row.rolls()?.node));
            tables.extend(beneath.filter(|&id| seen.insert(id)));
        }
        rows
    }
}
