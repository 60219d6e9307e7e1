//! Times contenders in turn, many times over, so that noise falls on all alike.

use std::hint::black_box;
use std::time::Instant;

use loot_table::Weighted;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, RngExt, SeedableRng};
use rand_distr::weighted::WeightedAliasIndex;
use weighted_rand::builder::{NewBuilder, WalkerTableBuilder};
use weighted_rand::table::WalkerTable;

/// Long enough that no branch predictor can learn a batch, which has a new seed anyway.
pub const BATCH: usize = 1 << 15;
const ROUNDS: u64 = 101;

pub trait Generator: Rng + SeedableRng + 'static {}
impl<G: Rng + SeedableRng + 'static> Generator for G {}

type Batch<'a> = Box<dyn FnMut(u64) + 'a>;

/// Contenders at one job. The first is ours, and the others' times are given as multiples of it.
pub struct Race<'a> {
    title: String,
    contenders: Vec<(&'static str, Batch<'a>)>,
}

impl<'a> Race<'a> {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), contenders: Vec::new() }
    }

    /// Enters a contender that does a whole batch from a seed.
    pub fn batch(mut self, name: &'static str, batch: impl FnMut(u64) + 'a) -> Self {
        self.contenders.push((name, Box::new(batch)));
        self
    }

    /// Enters a contender whose results are summed.
    pub fn summed<G: Generator>(
        self,
        name: &'static str,
        mut roll: impl FnMut(&mut G) -> usize + 'a,
    ) -> Self {
        self.batch(name, move |seed| {
            let mut rng = G::seed_from_u64(seed);
            let mut sum = 0usize;
            for _ in 0..black_box(BATCH) {
                sum = sum.wrapping_add(roll(&mut rng));
            }
            black_box(sum);
        })
    }

    pub fn run(mut self) {
        let mut words = std::env::args().skip(1).filter(|word| !word.starts_with('-'));
        if !words.all(|word| self.title.contains(&word)) {
            return;
        }
        let mut times = vec![Vec::new(); self.contenders.len()];
        for seed in 0..ROUNDS {
            for ((_, batch), times) in self.contenders.iter_mut().zip(&mut times) {
                let start = Instant::now();
                batch(seed);
                times.push(start.elapsed().as_secs_f64() * 1e9 / BATCH as f64);
            }
        }
        let median = |mut values: Vec<f64>| {
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        };
        println!("\n{}", self.title);
        for ((name, _), own) in self.contenders.iter().zip(&times) {
            let ratio = median(own.iter().zip(&times[0]).map(|(own, ours)| own / ours).collect());
            println!("  {name:<28}{:>8.2} ns{ratio:>8.2}x", median(own.clone()));
        }
    }
}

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

/// Enters the four run-time tables, each by way of `$enter::<Peer, ..>(race, ..)`.
macro_rules! with_peers {
    ($race:expr, $enter:ident::<_ $(, $generic:ty)*>($($argument:expr),*)) => {{
        let race = $enter::<rand::distr::weighted::WeightedIndex<u32> $(, $generic)*>($race $(, $argument)*);
        let race = $enter::<rand_distr::weighted::WeightedAliasIndex<u32> $(, $generic)*>(race $(, $argument)*);
        let race = $enter::<weighted_rand::table::WalkerTable $(, $generic)*>(race $(, $argument)*);
        $enter::<$crate::harness::LinearWalk $(, $generic)*>(race $(, $argument)*)
    }};
}
pub(crate) use with_peers;

/// Enters a peer at one flat table.
pub fn flat_peer<'a, P: Peer + 'a, G: Generator>(race: Race<'a>, weights: &[u32]) -> Race<'a> {
    let table = P::build(black_box(weights));
    race.summed(P::NAME, move |rng: &mut G| table.pick(rng))
}
