//! The records of a plan. A `name` is an index into [`Plan::names`](super::Plan::names).

use super::record::record;
use super::{Amount, Expr, Kind, List, Ref, Step};
use crate::sample::Ratio;

record! {
    /// The start of a plan. The tables follow it directly.
    struct Header {
        /// How many tables there are, inline ones included.
        tables: u32,
        /// The indices of the named tables in source order.
        named: List<u32>,
        /// The same indices, sorted by name.
        by_name: List<u32>,
        /// The name of each pity counter.
        counters: List<u32>,
    }
}

record! {
    /// One table, named or inline.
    struct TableDef as TableView {
        /// How a roll of it starts. This and `is_plain` come first, for
        /// [`Plan::opening`](super::Plan::opening).
        step: Step,
        /// Whether a roll needs no arguments and no pity state.
        is_plain: bool,
        /// Its name; for an inline table, that of its entry.
        name: u32,
        /// The named table that it is, or is written in.
        owner: u32,
        /// Whether it only ever gives properties.
        yields_names: bool,
        /// How it selects rows.
        kind: Kind,
        /// The most stacks that one roll gives.
        cap: Option<u32>,
        /// Whether any row's odds are a chance.
        has_chances: bool,
        /// In a pick with fixed odds, whether the chances pass 100%, there or in a flattened table.
        is_overfull: bool,
        /// Its rows in source order.
        rows: List<Row>,
        /// Its parameters. An inline table has those of its parent.
        params: List<Param>,
        /// Weights are stored multiplied by ten to this power.
        places: u8,
        /// The sampler of a pick with fixed odds that is not flattened into its parent.
        alias: Option<Ref<AliasDef>>,
        /// In a pick of up to [`MASK_ROWS`](super::MASK_ROWS) rows, the sum of the constant weights before each row,
        /// and then their total until those after the first fill groups of [`SUM_LANES`]. It is
        /// empty if the total does not fit, or if over [`MOST_CHANGES`] weights vary.
        sums: List<i32>,
        /// A bit for each row whose weight `sums` leaves out, for its guard or its parameters.
        varying: u64,
        /// The pity of its own rows.
        pity: Option<Ref<PityDef>>,
        /// Every counter that a roll of it can move, at any depth.
        counters: List<u32>,
    }
}

record! {
    /// One row of a table.
    struct Row as RowView {
        /// Its name, which for a leaf also identifies the item.
        name: u32,
        /// Its position in its table.
        index: u16,
        /// The variant it yields in the outermost table that it is flattened into.
        entry: u16,
        /// The rows that a unique pick takes out together have one number, in whichever table they
        /// are. `Nothing` has none, and nor has a row that no unique pick reaches.
        group: Option<u32>,
        /// In a pick, its number among the flattened rows. In a roll-all table, its place among
        /// [`PityDef::gates`], or [`NO_GATE`].
        outcome: u32,
        /// Whether it has pity.
        pity: bool,
        /// Whether it has a [`PityRule`]: for its own pity, or because `or_better` lists it.
        has_rule: bool,
        /// Whether drawing it can reset a counter: its own, or one whose rule lists it.
        resets: bool,
        /// Whether it has no guard and constant odds above 0, so that a filter need not work them out.
        is_sure: bool,
        /// In a bound plan, whether its guard is false only because a filter took it out.
        is_refused: bool,
        /// How likely it is.
        odds: Odds,
        /// The condition under which it is in the table.
        guard: Option<Ref<Expr>>,
        /// What it yields.
        gives: Gives,
        /// The roll-all table that gives properties to its item, or to each stack from its table. It
        /// takes the row's own arguments.
        properties: Option<u32>,
        /// The row that its table is flattened into.
        parent: Option<Ref<Row>>,
        /// The quickest way to yield that.
        step: Step,
        /// The name of an item that it can yield whatever the arguments, so that a filter which
        /// keeps the item keeps the row. Otherwise [`ALWAYS_KEPT`] or [`NO_WITNESS`].
        witness: u32,
    }
}

impl RowView<'_> {
    /// Whether it yields an item of its own.
    #[inline(always)]
    pub fn is_item(self) -> bool {
        matches!(self.gives(), Gives::Item(_))
    }
}

/// With more rows than this that differ from [`TableDef::sums`], a pick reads every row.
pub const MOST_CHANGES: usize = 8;

/// How many of [`TableDef::sums`] are compared at once.
pub const SUM_LANES: usize = 4;

/// The [`Row::witness`] of a row that can always yield `Nothing`, which no filter refuses.
pub const ALWAYS_KEPT: u32 = u32::MAX - 1;

/// The [`Row::witness`] of a row that a filter has to look into.
pub const NO_WITNESS: u32 = u32::MAX;

/// The [`Row::outcome`] of a roll-all row that pity does not involve.
pub const NO_GATE: u32 = u32::MAX;

record! {
    /// The odds of a row.
    enum Odds {
        /// A weight that is `factor` times the parameter at `index`, plus `offset`, and at least 0.
        /// It is scaled by [`TableDef::places`], and constant if there is no such parameter.
        LinearWeight(index: u8, factor: i32, offset: i32),
        /// A constant weight that needs more bits, scaled likewise.
        WideWeight(weight: Ref<u128>),
        /// Any other weight that depends on parameters, so far scaled by ten to the power `places`.
        WeightOf(weight: Ref<Expr>, places: u8),
        /// A constant chance. A row that always drops has 1/1.
        Chance(chance: Ref<Ratio>),
        /// The same in 32 bits, for a row with no guard and no gate: the draw alone decides.
        PlainChance(numerator: u32, denominator: u32),
        /// A numerator and a denominator that depend on parameters.
        ChanceOf(numerator: Ref<Expr>, denominator: Ref<Expr>),
        /// What is left when no weight takes it.
        Rest,
    }
}

record! {
    /// What a row yields.
    enum Gives {
        /// No item.
        Nothing,
        /// The row's item.
        Item(quantity: Amount),
        /// An inline pick whose rows are part of this row's own pick.
        Flattened(table: u32),
        /// Rolls of another table.
        Nested(nest: Ref<Nest>),
    }
}

record! {
    /// How a row rolls another table.
    struct Nest {
        /// Which table.
        target: Target,
        /// How many times.
        rolls: Amount,
        /// What each roll takes out for the later ones.
        removes: Removes,
        /// What multiplies the quantity of each stack. It is there whenever the row modifies its
        /// stacks, so it is 1 for a row that only has [`Row::properties`].
        multiplier: Option<Ref<Amount>>,
    }
}

record! {
    /// What one of several rolls takes out.
    enum Removes {
        /// The rolls are independent.
        Nothing,
        /// The group of the row that it picked: `unique`.
        Entry,
        /// The group of the item that it came to, from every table beneath: `unique items`. Every
        /// [`Row::group`] is below `groups`.
        Item(groups: u32),
    }
}

record! {
    /// The table that a row rolls.
    enum Target {
        /// A table of this plan that takes the row's own arguments, the first of them, or none.
        Sharing(table: u32),
        /// A table of this plan, with other arguments.
        Passing(table: u32, args: List<Expr>),
        /// A table of another plan, by its place among the handle's links. Its arguments are yet
        /// to be clamped to its parameters' types.
        Linked(link: u32, args: List<Expr>),
    }
}

record! {
    /// A parameter of a table.
    struct Param as ParamView {
        /// Its name.
        name: u32,
        /// The values it takes.
        kind: ParamKind,
    }
}

record! {
    /// The type of a parameter.
    enum ParamKind {
        /// An integer between two bounds.
        Integer(min: i64, max: i64),
        /// `bool`.
        Bool,
        /// A fieldless enum, with the names of the variants that are tested at any depth. If a file
        /// declares the type, it has that name too, and there are no other variants.
        Enum(variants: List<u32>, declared: Option<u32>),
    }
}

record! {
    /// An alias table whose outcomes are rows. Its columns follow it directly.
    struct AliasDef {
        /// The table that it picks from.
        table: u32,
        /// The number of columns, a power of two.
        columns: u32,
        /// The first of the rows behind the columns' steps, two for each column.
        rows: Ref<Ref<Row>>,
        /// The limbs of the common denominator, followed by as many for each column's numerator.
        total: List<u32>,
    }
}

record! {
    /// One column of an [`AliasDef`].
    struct ColumnDef {
        /// The leading 32 bits of the point where the outcome changes.
        threshold: u32,
        /// The outcome below that point.
        below: Step,
        /// The outcome from that point on.
        above: Step,
    }
}

record! {
    /// A walk among constant odds, in a bound plan. It follows an [`AliasDef`] in place of columns,
    /// and the `rows` of that are those of its outcomes.
    struct WalkDef as WalkView {
        /// The chances, then the fallback, and then the weights.
        outcomes: List<Outcome>,
        /// The place of the outcome when no chance happens and there is no weight.
        fallback: u32,
        /// For the point among the chances.
        chances: Guide,
        /// For the point among the weights.
        weights: Guide,
        /// The total of the weights, less 1.
        last_point: u64,
    }
}

record! {
    /// Where the search for a point starts, so that it seldom takes a second step.
    struct Guide {
        /// For each slice of the points, the place of its first outcome. With none, nothing is drawn.
        starts: List<u16>,
        /// A point shifted right by this is the number of its slice.
        shift: u8,
    }
}

record! {
    /// One outcome of a [`WalkDef`].
    struct Outcome {
        /// The greatest point that gives it.
        last_point: u64,
        /// What follows.
        step: Step,
    }
}

record! {
    /// The pity of one table.
    struct PityDef {
        /// One rule for each row that has one. In a pick they are in the order of serving.
        rules: List<PityRule>,
        /// In a pick with fixed odds, the sampler of the rows without a rule.
        others: Option<Ref<AliasDef>>,
        /// In a roll-all table, the rows that have pity or reset it.
        gates: List<u16>,
        /// Whether a roll needs only the rules' claims and then `others`: those are there, and no row
        /// resets another's counter.
        is_simple: bool,
    }
}

record! {
    /// How one row's chance grows. Chances are in units of 2^-64, rounded up.
    struct PityRule as RuleView {
        /// The row's position in its table.
        row: u16,
        /// The counter of its misses. A row that `or_better` only protects has none, and is always
        /// due its written chance.
        counter: Option<u32>,
        /// The name of that counter.
        name: u32,
        /// With fewer misses than this, the row is due its written chance.
        misses_before_gain: u32,
        /// Its written chance, where that is constant.
        base: u128,
        /// Whether the ramps replace the written chance, rather than adding to it.
        steady: bool,
        /// The roll that is certain, or 0.
        by: u32,
        /// The ramps, by first roll.
        ramps: List<Ramp>,
        /// The other rows that reset the counter, those of `or_better` included.
        reset_by: List<u16>,
        /// In a pick with fixed odds, its chance on each roll from the first that gains,
        /// until it stays the same. [`u64::MAX`] stands for certainty. It is empty if it would be long.
        dues: List<u64>,
    }
}

record! {
    /// A stretch of rolls over which a chance grows evenly.
    struct Ramp as RampView {
        /// The first roll that gains a step.
        from: u32,
        /// The last roll that gains a step.
        to: u32,
        /// The step in units of 2^-64, rounded up.
        step: u128,
        /// The step as written, for exact odds.
        written: Ratio,
    }
}
