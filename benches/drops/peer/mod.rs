//! What a game would write by hand. A roll allocates nothing, and draws nothing for what is certain.

mod read;

use rand::distr::weighted::WeightedIndex;
use rand::distr::{Bernoulli, Distribution};
use rand::{Rng, RngExt};

use crate::contest::worth;

pub use read::{Arguments, Reader};

/// Tables that refer to each other by index.
#[derive(Default)]
pub struct Tree(Vec<Node>);

enum Node {
    OneOf { index: WeightedIndex<u32>, entries: Vec<Entry> },
    AllOf(Vec<Independent>),
}

struct Independent {
    chance: Option<Bernoulli>,
    entry: Entry,
}

enum Entry {
    Nothing,
    Item { name: Box<str>, quantity: Count },
    Table { node: usize, rolls: Count },
}

struct Count {
    low: u32,
    high: u32,
}

impl Count {
    #[inline(always)]
    fn draw(&self, rng: &mut impl Rng) -> u32 {
        if self.low == self.high { self.low } else { rng.random_range(self.low..=self.high) }
    }
}

impl Tree {
    fn roll(&self, node: usize, rng: &mut impl Rng, each: &mut impl FnMut(&str, u32)) {
        match &self.0[node] {
            Node::OneOf { index, entries } => self.give(&entries[index.sample(rng)], rng, each),
            Node::AllOf(rows) => {
                for Independent { chance, entry } in rows {
                    if chance.is_none_or(|chance| chance.sample(rng)) {
                        self.give(entry, rng, each);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn give(&self, entry: &Entry, rng: &mut impl Rng, each: &mut impl FnMut(&str, u32)) {
        match entry {
            Entry::Nothing => {}
            Entry::Item { name, quantity } => match quantity.draw(rng) {
                0 => {}
                quantity => each(name, quantity),
            },
            Entry::Table { node, rolls } => {
                for _ in 0..rolls.draw(rng) {
                    self.roll(*node, rng, each);
                }
            }
        }
    }

    /// Rolls a node and consumes its items.
    #[inline(always)]
    pub fn worth(&self, node: usize, rng: &mut impl Rng) -> usize {
        let mut sum = 0;
        self.roll(node, rng, &mut |name, quantity| sum += worth(name, quantity));
        sum
    }
}

/// The rules of `tables/banner.json`, with its three counters.
#[derive(Default)]
pub struct Banner {
    since_legend: u32,
    since_companion: u32,
    featured_is_due: bool,
}

impl Banner {
    pub const FEATURED: &str = "Champion of the season";
    pub const VETERAN: &str = "Veteran champion";

    #[inline(always)]
    pub fn roll(&mut self, rng: &mut impl Rng) -> &'static str {
        self.since_legend += 1;
        self.since_companion += 1;
        // In thousandths.
        let legend = match self.since_legend {
            85.. => 1000,
            roll => 7 + 60 * roll.saturating_sub(69),
        };
        let companion = 55 + 500 * self.since_companion.saturating_sub(8);
        let point = rng.random_range(0..1000);
        if point < legend {
            self.since_legend = 0;
            let featured = self.featured_is_due || rng.random();
            self.featured_is_due = !featured;
            if featured { Self::FEATURED } else { Self::VETERAN }
        } else if point < legend + companion {
            self.since_companion = 0;
            "Companion"
        } else {
            "Charm"
        }
    }
}
