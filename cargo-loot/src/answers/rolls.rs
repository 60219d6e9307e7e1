//! The drops for a seed, and many rolls set beside the odds.

use std::hash::{BuildHasher, RandomState};

use loot_table::odds::{OddsError, OddsErrorKind, Sample, Simulation};
use loot_table::{LootRng, Property, Roll};
use serde::Serialize;

use super::{Calculator, Call};
use crate::arguments;
use crate::error::{Error, Result};

/// How many rolls a simulation makes between two reports of its progress.
const BATCH: u64 = 10_000;

/// A stack or a property.
#[derive(Serialize)]
pub struct Stack {
    pub name: &'static str,
    pub quantity: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Stack>,
}

/// A stack, and how it came to drop.
#[derive(Serialize)]
pub struct Dropped {
    #[serde(flatten)]
    pub stack: Stack,
    /// The entries that led to it.
    pub path: Vec<&'static str>,
    /// Whether pity forced it.
    pub guaranteed: bool,
}

/// Many rolls, counted.
pub enum Simulated<'g> {
    BesideOdds(Simulation<'g>),
    /// With why there are no odds.
    Alone(Sample<'g>, OddsError),
}

impl Stack {
    fn new<'a>(
        name: &'static str,
        quantity: u32,
        properties: impl Iterator<Item = Property<'a>>,
    ) -> Self {
        let properties = properties
            .map(|property| Self::new(property.item(), property.quantity(), property.properties()));
        Self { name, quantity, properties: properties.collect() }
    }

    /// One for itself, and one for each property at any depth.
    pub fn size(&self) -> usize {
        1 + self.properties.iter().map(Self::size).sum::<usize>()
    }
}

impl Call<'_> {
    /// Rolls `count` times in a row, and hands `each` the drops of each roll.
    pub fn roll<E: From<Error>>(
        &self,
        rng: LootRng,
        count: u64,
        each: impl FnMut(Vec<Dropped>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut pity = self.start.clone().unwrap_or_default();
        let roll = arguments::roll(self.handle, &self.args, self.with_pity.then_some(&mut pity));
        match self.without.is_empty() {
            true => repeat(roll, rng, count, each),
            false => repeat(roll.filter(|item| self.keeps(item)), rng, count, each),
        }
    }
}

fn repeat<E: From<Error>>(
    mut roll: Roll<'_, &'static str, impl Fn(&&'static str) -> bool>,
    mut rng: LootRng,
    count: u64,
    mut each: impl FnMut(Vec<Dropped>) -> Result<(), E>,
) -> Result<(), E> {
    (0..count).try_for_each(|_| {
        let mut drops = Vec::new();
        roll.roll_stacks(&mut rng, |stack| {
            drops.push(Dropped {
                stack: Stack::new(stack.item(), stack.quantity(), stack.properties()),
                path: stack.path().collect(),
                guaranteed: stack.guaranteed(),
            });
        })
        .map_err(|error| Error::Misuse(error.to_string()))?;
        each(drops)
    })
}

impl<'g> Calculator<'g> {
    /// Rolls `count` times, and now and then tells `progress` how many rolls it has made. With no
    /// `targets`, it counts every item.
    pub fn simulation(
        &mut self,
        call: &Call<'g>,
        targets: &[String],
        mut rng: LootRng,
        count: u64,
        mut progress: impl FnMut(u64),
    ) -> Result<Simulated<'g>> {
        let (odds, every_item) = (self.odds(call), targets.is_empty());
        let targets = || targets.iter().map(String::as_str);
        let simulation = if every_item { odds.simulation() } else { odds.simulation_of(targets()) };
        let mut simulated = match simulation {
            Ok(simulation) => Simulated::BesideOdds(simulation),
            Err(why) if why.kind() == OddsErrorKind::WorkLimit => Simulated::Alone(
                if every_item { odds.sample() } else { odds.sample_of(targets()) }?,
                why,
            ),
            Err(error) => return Err(error.into()),
        };
        for done in (0..count).step_by(BATCH as usize) {
            let rolls = BATCH.min(count - done);
            match &mut simulated {
                Simulated::BesideOdds(simulation) => simulation.run(&mut rng, rolls),
                Simulated::Alone(sample, _) => sample.run(&mut rng, rolls)?,
            }
            progress(done + rolls);
        }
        Ok(simulated)
    }
}

/// A seed that is short enough to type again.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}
