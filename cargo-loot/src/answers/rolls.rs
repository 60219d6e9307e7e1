//! The drops for a seed, and many rolls set beside the odds.

use std::hash::{BuildHasher, RandomState};

use loot_table::odds::{OddsError, Simulation};
use loot_table::{LootRng, Property};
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
        mut rng: LootRng,
        count: u64,
        mut each: impl FnMut(Vec<Dropped>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut pity = self.start.clone().unwrap_or_default();
        let mut roll =
            arguments::roll(self.handle, &self.args, self.with_pity.then_some(&mut pity));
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
}

impl<'g> Calculator<'g> {
    /// Rolls `count` times, and now and then tells `progress` how many rolls it has made.
    pub fn simulation(
        &mut self,
        call: &Call<'g>,
        mut rng: LootRng,
        count: u64,
        mut progress: impl FnMut(u64),
    ) -> Result<Simulation<'g>, OddsError> {
        let mut simulation = self.odds(call).simulation()?;
        while simulation.rolls() < count {
            simulation.run(&mut rng, BATCH.min(count - simulation.rolls()));
            progress(simulation.rolls());
        }
        Ok(simulation)
    }
}

/// A seed that is short enough to type again.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}
