//! The run-time tables that ours race against.

use std::hint::black_box;

use loot_table::Weighted;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, RngExt};
use rand_distr::weighted::{WeightedAliasIndex, WeightedTreeIndex};
use weighted_rand::builder::{NewBuilder, WalkerTableBuilder};
use weighted_rand::table::WalkerTable;

use crate::race::{Generator, Race};

/// A table that is built at run time.
pub trait Peer {
    const NAME: &'static str;
    fn build(weights: &[u32]) -> Self;
    fn pick(&self, rng: &mut impl Rng) -> usize;
}

impl Peer for WeightedIndex<u32> {
    const NAME: &'static str = "WeightedIndex";

    fn build(weights: &[u32]) -> Self {
        Self::new(weights).unwrap()
    }

    #[inline(always)]
    fn pick(&self, rng: &mut impl Rng) -> usize {
        self.sample(rng)
    }
}

impl Peer for WeightedAliasIndex<u32> {
    const NAME: &'static str = "WeightedAliasIndex";

    fn build(weights: &[u32]) -> Self {
        Self::new(weights.to_vec()).unwrap()
    }

    #[inline(always)]
    fn pick(&self, rng: &mut impl Rng) -> usize {
        self.sample(rng)
    }
}

impl Peer for WeightedTreeIndex<u32> {
    const NAME: &'static str = "WeightedTreeIndex";

    fn build(weights: &[u32]) -> Self {
        Self::new(weights).unwrap()
    }

    #[inline(always)]
    fn pick(&self, rng: &mut impl Rng) -> usize {
        self.sample(rng)
    }
}

impl Peer for WalkerTable {
    const NAME: &'static str = "weighted_rand";

    fn build(weights: &[u32]) -> Self {
        WalkerTableBuilder::new(weights).build()
    }

    #[inline(always)]
    fn pick(&self, rng: &mut impl Rng) -> usize {
        self.next_rng(&mut Rand08(rng))
    }
}

impl Peer for Weighted<u32> {
    const NAME: &'static str = "loot-table Weighted";

    fn build(weights: &[u32]) -> Self {
        Self::new((0..).zip(weights.iter().copied())).unwrap()
    }

    #[inline(always)]
    fn pick(&self, rng: &mut impl Rng) -> usize {
        self.roll(rng).map_or(0, |&index| index as usize)
    }
}

pub struct LinearWalk {
    weights: Vec<u32>,
    total: u32,
}

impl Peer for LinearWalk {
    const NAME: &'static str = "linear walk";

    fn build(weights: &[u32]) -> Self {
        Self { weights: weights.to_vec(), total: weights.iter().sum() }
    }

    #[inline(always)]
    fn pick(&self, rng: &mut impl Rng) -> usize {
        let mut point = rng.random_range(0..self.total);
        for (index, &weight) in self.weights.iter().enumerate() {
            if point < weight {
                return index;
            }
            point -= weight;
        }
        0
    }
}

/// weighted_rand takes a rand 0.8 generator.
struct Rand08<'a, R>(&'a mut R);

impl<R: Rng> rand_08::RngCore for Rand08<'_, R> {
    #[inline(always)]
    fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    #[inline(always)]
    fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        self.0.fill_bytes(bytes);
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand_08::Error> {
        self.0.fill_bytes(bytes);
        Ok(())
    }
}

/// Enters the five run-time tables, each by way of `$enter::<Peer, ..>(race, ..)`.
macro_rules! with_peers {
    ($race:expr, $enter:ident::<_ $(, $generic:ty)*>($($argument:expr),*)) => {{
        let race = $enter::<rand::distr::weighted::WeightedIndex<u32> $(, $generic)*>($race $(, $argument)*);
        let race = $enter::<rand_distr::weighted::WeightedAliasIndex<u32> $(, $generic)*>(race $(, $argument)*);
        let race = $enter::<rand_distr::weighted::WeightedTreeIndex<u32> $(, $generic)*>(race $(, $argument)*);
        let race = $enter::<weighted_rand::table::WalkerTable $(, $generic)*>(race $(, $argument)*);
        $enter::<$crate::peers::LinearWalk $(, $generic)*>(race $(, $argument)*)
    }};
}
pub(crate) use with_peers;

/// Enters a peer at one flat table.
pub fn flat_peer<'a, P: Peer + 'a, G: Generator>(race: Race<'a>, weights: &[u32]) -> Race<'a> {
    let table = P::build(black_box(weights));
    race.summed(P::NAME, move |rng: &mut G| table.pick(rng))
}
