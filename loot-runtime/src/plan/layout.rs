//! The records of a plan. A `name` is an index into [`Plan::names`](super::Plan::names).

use super::record::record;
use super::{Expr, Kind, List, Ref};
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
    struct TableDef {
        /// The columns of its `alias` if a roll needs no arguments and no pity state, else none.
        /// It comes first for [`Plan::plain_columns`](super::Plan::plain_columns).
        plain_columns: List<ColumnDef>,
        /// Its name; for an inline table, that of its entry.
        name: u32,
        /// How it selects its rows.
        kind: Kind,
        /// Its rows in source order.
        rows: List<Row>,
        /// Its parameters. An inline table has those of its parent.
        params: List<Param>,
        /// Weights are stored multiplied by ten to this power.
        places: u8,
        /// The sampler of a pick with fixed odds that is not flattened into its parent.
        alias: Option<Ref<AliasDef>>,
        /// The pity of its own rows.
        pity: Option<Ref<PityDef>>,
        /// Every counter that a roll of it can move, at any depth.
        counters: List<u32>,
    }
}

record! {
    /// One row of a table.
    struct Row {
        /// Its name, which for a leaf also identifies the item.
        name: u32,
        /// Its position in its table.
        index: u16,
        /// The variant it yields in the outermost table that it is flattened into.
        entry: u16,
        /// In a pick, its number among the flattened rows. In a roll-all table, its place among
        /// [`PityDef::gates`], or [`NO_GATE`].
        outcome: u32,
        /// Whether it has pity.
        pity: bool,
        /// How likely it is.
        odds: Odds,
        /// The condition under which it is in the table.
        guard: Option<Ref<Expr>>,
        /// What it yields.
        gives: Gives,
    }
}

/// The [`Row::outcome`] of a roll-all row that pity does not involve.
pub const NO_GATE: u32 = u32::MAX;

record! {
    /// The odds of a row.
    enum Odds {
        /// A constant weight, scaled by [`TableDef::places`].
        Weight(weight: Ref<u128>),
        /// A weight that depends on parameters, not yet scaled.
        WeightOf(weight: Ref<Expr>),
        /// A constant chance. A row that always drops has 1/1.
        Chance(chance: Ref<Ratio>),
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
        /// The row's item, in a quantity between two constants.
        Item(low: u32, high: u32),
        /// The row's item, in a quantity that depends on parameters.
        ItemOf(low: Ref<Expr>, high: Ref<Expr>),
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
        /// The least number of rolls.
        low: u16,
        /// The greatest number of rolls.
        high: u16,
        /// Whether each pick removes its variant.
        unique: bool,
    }
}

record! {
    /// The table that a row rolls.
    enum Target {
        /// An inline table, which sees its parent's arguments.
        Inline(table: u32),
        /// A named table of this plan.
        Named(table: u32, args: List<Expr>),
        /// A table of another plan, by its place among the handle's links.
        Linked(link: u32),
    }
}

record! {
    /// A parameter of a table.
    struct Param {
        /// Its name.
        name: u32,
        /// The values it takes.
        kind: ParamKind,
    }
}

record! {
    /// The type of a parameter.
    enum ParamKind {
        /// An integer type with its bounds.
        Integer(min: i64, max: i64),
        /// `bool`.
        Bool,
        /// A fieldless enum, with the names of the variants that are tested at any depth.
        Enum(tested: List<u32>),
    }
}

record! {
    /// An alias table whose outcomes are rows.
    struct AliasDef {
        /// A power of two of columns.
        columns: List<ColumnDef>,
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
        below: Landing,
        /// The outcome from that point on.
        above: Landing,
    }
}

record! {
    /// An outcome of an [`AliasDef`].
    struct Landing {
        /// The row.
        row: Ref<Row>,
        /// The row's name if it gives one of its item, else `u32::MAX`. It saves reading the row.
        single: u32,
    }
}

record! {
    /// The pity of one table.
    struct PityDef {
        /// One rule for each row with pity. In a pick, lowest base chance first.
        rules: List<PityRule>,
        /// In a pick with fixed odds, the sampler of the rows without pity.
        others: Option<Ref<AliasDef>>,
        /// In a roll-all table, the rows that have pity or reset it.
        gates: List<u16>,
    }
}

record! {
    /// How one row's chance grows. Chances are in units of 2^-64, rounded up.
    struct PityRule {
        /// The row's position in its table.
        row: u16,
        /// The counter of its misses.
        counter: u32,
        /// Its written chance, where that is constant.
        base: u128,
        /// Whether the ramps replace the written chance, rather than adding to it.
        steady: bool,
        /// The roll that is certain, or 0.
        by: u32,
        /// The ramps, by first roll.
        ramps: List<Ramp>,
        /// The other rows that reset the counter.
        reset_by: List<u16>,
    }
}

record! {
    /// A stretch of rolls over which a chance grows evenly.
    struct Ramp {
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
