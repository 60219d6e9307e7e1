//! Times contenders in turn, many times over, so that noise falls on all alike.

use std::hint::black_box;
use std::time::Instant;

use rand::{Rng, SeedableRng};

/// Long enough that no branch predictor can learn a batch, which has a new seed anyway.
pub const BATCH: usize = 1 << 15;
pub const ROUNDS: u64 = 101;

pub trait Generator: Rng + SeedableRng + 'static {}
impl<G: Rng + SeedableRng + 'static> Generator for G {}

type Batch<'a> = Box<dyn FnMut(u64) + 'a>;

/// Contenders at one job. Their times are given as multiples of the first one's.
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
        self.batch(name, move |seed| _ = black_box(sum_of_rolls(seed, BATCH, &mut roll)))
    }

    /// Prints the times, unless the command line has a word that the title lacks.
    pub fn run(mut self) {
        if !words().all(|word| self.title.contains(&word)) {
            return;
        }
        let timings = self.time(ROUNDS);
        println!("\n{}", self.title);
        for Timing { name, nanoseconds, ratio } in timings {
            println!("  {name:<28}{nanoseconds:>8.2} ns{ratio:>8.2}x");
        }
    }

    /// Gives every contender one batch in each round.
    pub fn time(&mut self, rounds: u64) -> Vec<Timing> {
        let mut times = vec![Vec::new(); self.contenders.len()];
        for seed in 0..rounds {
            for ((_, batch), times) in self.contenders.iter_mut().zip(&mut times) {
                let start = Instant::now();
                batch(seed);
                times.push(start.elapsed().as_secs_f64() * 1e9 / BATCH as f64);
            }
        }
        let timing = |name, own: &[f64]| Timing {
            name,
            nanoseconds: median(own.to_vec()),
            ratio: median(own.iter().zip(&times[0]).map(|(own, first)| own / first).collect()),
        };
        self.contenders.iter().zip(&times).map(|((name, _), own)| timing(*name, own)).collect()
    }
}

/// One contender's medians over the rounds.
pub struct Timing {
    pub name: &'static str,
    /// The time of one roll.
    pub nanoseconds: f64,
    /// Its time divided by the first contender's in the same round.
    pub ratio: f64,
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The loop that is timed.
#[inline(always)]
pub fn sum_of_rolls<G: Generator>(
    seed: u64,
    rolls: usize,
    roll: &mut impl FnMut(&mut G) -> usize,
) -> usize {
    let mut rng = G::seed_from_u64(seed);
    let mut sum = 0usize;
    for _ in 0..black_box(rolls) {
        sum = sum.wrapping_add(roll(&mut rng));
    }
    sum
}

/// The command line, without the flags that Cargo adds.
pub fn words() -> impl Iterator<Item = String> {
    std::env::args().skip(1).filter(|word| !word.starts_with('-'))
}
