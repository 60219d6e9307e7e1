//! Checks that the contenders drop what the peer drops, times them, and prints the ratios.

use std::hint::black_box;
use std::marker::PhantomData;

use crate::race::{BATCH, Generator, ROUNDS, Race, Timing, sum_of_rolls, words};

const QUICK_ROUNDS: u64 = 11;

/// What the command line asks for.
pub struct Options {
    pub files: Vec<String>,
    title_words: Vec<String>,
    rounds: u64,
}

impl Options {
    pub fn from_command_line() -> Self {
        let mut options = Self { files: Vec::new(), title_words: Vec::new(), rounds: ROUNDS };
        for word in words() {
            match word.as_str() {
                "quick" => options.rounds = QUICK_ROUNDS,
                path if path.ends_with(".json") => options.files.push(word),
                _ => options.title_words.push(word),
            }
        }
        options
    }
}

/// Consumes an item.
#[inline(always)]
pub fn worth(name: &str, quantity: u32) -> usize {
    name.len() + quantity as usize
}

struct Contender<'a> {
    name: &'static str,
    /// The total worth of a number of rolls from a seed. The check and the race run this same code.
    total: Box<dyn FnMut(u64, usize) -> usize + 'a>,
}

/// The mean worth of a roll.
struct Estimate {
    mean: f64,
    squared_error: f64,
}

impl<'a> Contender<'a> {
    fn new<G: Generator>(name: &'static str, mut roll: impl FnMut(&mut G) -> usize + 'a) -> Self {
        Self { name, total: Box::new(move |seed, rolls| sum_of_rolls(seed, rolls, &mut roll)) }
    }

    /// The error comes from the means of long runs, because pity ties one roll to the next.
    fn estimate(&mut self) -> Estimate {
        const RUNS: u64 = 64;
        const ROLLS: usize = 4096;
        let means: Vec<f64> =
            (0..RUNS).map(|seed| (self.total)(seed, ROLLS) as f64 / ROLLS as f64).collect();
        let mean = means.iter().sum::<f64>() / RUNS as f64;
        let squares: f64 = means.iter().map(|run| (run - mean).powi(2)).sum();
        Estimate { mean, squared_error: squares / (RUNS * (RUNS - 1)) as f64 }
    }
}

/// Contenders that should drop alike: a peer, and then ours. Each gives the worth of one roll.
pub struct Group<'a, G> {
    contenders: Vec<Contender<'a>>,
    generator: PhantomData<G>,
}

impl<'a, G: Generator> Group<'a, G> {
    pub fn beside(peer: impl FnMut(&mut G) -> usize + 'a) -> Self {
        Self { contenders: vec![Contender::new("peer", peer)], generator: PhantomData }
    }

    pub fn enter(mut self, name: &'static str, roll: impl FnMut(&mut G) -> usize + 'a) -> Self {
        self.contenders.push(Contender::new(name, roll));
        self
    }

    /// Stops the benchmark if a mean worth is over five standard errors from the peer's.
    fn checked(mut self, title: &str) -> Vec<Contender<'a>> {
        let peer = self.contenders[0].estimate();
        for contender in &mut self.contenders[1..] {
            let ours = contender.estimate();
            let allowed = 5.0 * (ours.squared_error + peer.squared_error).sqrt();
            assert!(
                (ours.mean - peer.mean).abs() <= allowed,
                "{title}: the race is unfair: `{}` drops a mean worth of {}, and the peer {}",
                contender.name,
                ours.mean,
                peer.mean,
            );
        }
        self.contenders
    }
}

/// Races with one generator, which end in their geometric means.
pub struct Series<'a, G> {
    generator_name: &'static str,
    options: &'a Options,
    results: Vec<Vec<Timing>>,
    generator: PhantomData<G>,
}

impl<'a, G: Generator> Series<'a, G> {
    pub fn new(generator_name: &'static str, options: &'a Options) -> Self {
        Self { generator_name, options, results: Vec::new(), generator: PhantomData }
    }

    /// Times everyone against the peer of `plain`. The peer of `filtered` only serves the check.
    pub fn race(&mut self, subject: &str, plain: Group<'_, G>, filtered: Option<Group<'_, G>>) {
        let Some(title) = self.wanted_title(subject) else { return };
        let mut race = Race::new(&title);
        for Contender { name, mut total } in plain.checked(&title) {
            race = race.batch(name, move |seed| _ = black_box(total(seed, BATCH)));
        }
        let filtered = filtered.map(|group| group.checked(&title)).unwrap_or_default();
        for Contender { name, mut total } in filtered.into_iter().skip(1) {
            race = race.batch(name, move |seed| _ = black_box(total(seed, BATCH)));
        }
        let timings = race.time(self.options.rounds);
        println!("\n{title}");
        for Timing { name, nanoseconds, ratio } in &timings {
            println!("  {name:<34}{nanoseconds:>9.2} ns{}", both_ways(*ratio));
        }
        self.results.push(timings);
    }

    /// The same for a race that the geometric means leave out.
    pub fn race_apart(&mut self, subject: &str, group: Group<'_, G>) {
        let counted = self.results.len();
        self.race(subject, group, None);
        self.results.truncate(counted);
    }

    /// Prints how many calls of `roll` take as long as each of some `jobs`.
    pub fn cost_in_rolls(
        &self,
        subject: &str,
        mut roll: impl FnMut(&mut G) -> usize,
        jobs: [(&'static str, &dyn Fn()); 2],
    ) {
        /// A job is run once for this many rolls.
        const ROLLS: usize = 128;
        let Some(title) = self.wanted_title(subject) else { return };
        let rolls = |seed| _ = black_box(sum_of_rolls(seed, BATCH, &mut roll));
        let mut race = Race::new(&title).batch("roll", rolls);
        for (name, job) in jobs {
            race = race.batch(name, move |_| (0..BATCH / ROLLS).for_each(|_| job()));
        }
        println!("\n{title}");
        for Timing { name, nanoseconds, ratio } in race.time(self.options.rounds).iter().skip(1) {
            let [nanoseconds, rolls] = [nanoseconds, ratio].map(|it| it * ROLLS as f64);
            println!("  {name:<34}{nanoseconds:>9.0} ns{rolls:>8.0} rolls");
        }
    }

    fn wanted_title(&self, subject: &str) -> Option<String> {
        let title = format!("{subject}, {}", self.generator_name);
        self.options.title_words.iter().all(|word| title.contains(word)).then_some(title)
    }

    /// Prints the geometric mean of each contender that ran in every race.
    pub fn finish(self) {
        let [first, _, ..] = self.results.as_slice() else { return };
        let races = self.results.len();
        println!("\ngeometric means of {races} races, {}", self.generator_name);
        for Timing { name, .. } in &first[1..] {
            let own = self.results.iter().flatten().filter(|timing| timing.name == *name);
            let logarithms: Vec<f64> = own.map(|timing| timing.ratio.ln()).collect();
            if logarithms.len() == races {
                let mean = (logarithms.iter().sum::<f64>() / races as f64).exp();
                println!("  {name:<46}{}", both_ways(mean));
            }
        }
    }
}

fn both_ways(time_ratio: f64) -> String {
    format!("{:>8.2}x as fast{time_ratio:>9.2}x the time", 1.0 / time_ratio)
}
