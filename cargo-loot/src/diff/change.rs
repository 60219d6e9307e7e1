//! How the figures of one table moved.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use loot_odds::text;
use loot_table::odds::{Figure, Rate, Wait};

/// One figure in both versions.
#[derive(Clone, Copy)]
pub struct Shift {
    pub old: f64,
    pub new: f64,
    is_exact: [bool; 2],
    pub has_moved: bool,
}

impl Shift {
    /// A figure that is missing is 0.
    fn of(figures: [Option<&Figure>; 2]) -> Self {
        let [old, new] = figures.map(|figure| figure.map_or(0.0, Figure::to_f64));
        let is_exact = figures.map(|figure| figure.is_none_or(Figure::is_exact));
        let differ_exactly = || matches!(figures, [Some(old), Some(new)] if old != new);
        let has_moved = (old - new).abs() > 1e-9 * old || is_exact == [true; 2] && differ_exactly();
        Self { old, new, is_exact, has_moved }
    }

    /// Figures that are only known as floats, and so need no mark.
    pub fn of_floats(old: f64, new: f64) -> Self {
        Self { old, new, is_exact: [true; 2], has_moved: (old - new).abs() > 1e-9 * old.abs() }
    }

    /// The old and the new figure, each set by `show`.
    pub fn texts(self, show: fn(f64) -> String) -> [String; 2] {
        let mark = |is_exact| if is_exact { "" } else { "~" };
        [0, 1].map(|side| {
            format!("{}{}", mark(self.is_exact[side]), show([self.old, self.new][side]))
        })
    }

    /// Like `+12.5%`.
    pub fn relative(self) -> String {
        match (self.old, self.new) {
            _ if !self.has_moved => "same".into(),
            (0.0, _) => "new".into(),
            (_, 0.0) => "gone".into(),
            (old, new) if old == new => "tiny".into(),
            (old, new) => {
                let sign = if new > old { "+" } else { "" };
                format!("{sign}{}%", text::number(100.0 * (new / old - 1.0) * old.signum()))
            }
        }
    }

    pub fn size(self) -> Size {
        if self.has_moved { Size::between(self.old, self.new) } else { Size::default() }
    }
}

/// How large a change is: by its factor, so that a rare item counts as much as a common one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    /// The logarithm of the factor, rounded so that equal factors tie.
    factor: u64,
    /// The bits of the difference, which sort as it does.
    difference: u64,
}

impl Size {
    fn between(old: f64, new: f64) -> Self {
        let factor = ((new / old).ln().abs() * 1e9).round() as u64;
        Self { factor, difference: (new - old).abs().to_bits() }
    }

    pub fn cmp_factor(self, other: Self) -> Ordering {
        self.factor.cmp(&other.factor)
    }
}

pub struct ItemChange {
    pub item: &'static str,
    pub chance: Shift,
    pub mean: Shift,
}

impl ItemChange {
    /// The items whose figures moved, largest change first.
    pub fn between(rates: [&[Rate]; 2]) -> Vec<Self> {
        let by_name: [BTreeMap<&'static str, &Rate>; 2] =
            rates.map(|rates| rates.iter().map(|rate| (rate.name, rate)).collect());
        let items: BTreeSet<_> = by_name.iter().flat_map(BTreeMap::keys).collect();
        let change = |&item: &&'static str| {
            let rates = by_name.each_ref().map(|rates| rates.get(item));
            let chance = Shift::of(rates.map(|rate| Some(&rate?.chance)));
            let mean = Shift::of(rates.map(|rate| Some(&rate?.mean_quantity)));
            (chance.has_moved || mean.has_moved).then_some(Self { item, chance, mean })
        };
        let mut changes: Vec<_> = items.into_iter().filter_map(change).collect();
        changes.sort_by_key(|change| std::cmp::Reverse(change.largest().size()));
        changes
    }

    /// The chance or the mean, whichever moved by more.
    pub fn largest(&self) -> Shift {
        let is_chance = self.chance.size().cmp_factor(self.mean.size()).is_ge();
        if is_chance && self.chance.has_moved { self.chance } else { self.mean }
    }
}

/// A change in the wait for an entry that has pity in either version.
pub struct PityChange {
    /// Its path from the table down.
    pub entry: String,
    /// `None` where there is no limit.
    pub worst_case: [Option<u64>; 2],
    /// 0 where it never drops.
    pub mean_wait: Shift,
}

impl PityChange {
    pub fn between(entry: String, waits: [&Wait; 2]) -> Option<Self> {
        let (worst_case, mean_wait) =
            (waits.map(Wait::worst_case), Shift::of(waits.map(Wait::mean)));
        let has_moved = worst_case[0] != worst_case[1] || mean_wait.has_moved;
        has_moved.then_some(Self { entry, worst_case, mean_wait })
    }

    pub fn size(&self) -> Size {
        let worst = match self.worst_case {
            [None, None] => Size::default(),
            [Some(old), Some(new)] => Size::between(old as f64, new as f64),
            [Some(only), None] | [None, Some(only)] => Size::between(only as f64, 0.0),
        };
        worst.max(self.mean_wait.size())
    }
}
