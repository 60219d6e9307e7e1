//! What differs between two versions of a game: the edits, and then their effects. Nothing here
//! prints.
//!
//! The edits come from the models alone, so none depends on finding arguments that show it.

mod change;
mod edits;
mod effects;
mod matching;
mod parts;
mod properties;
mod reach;
mod trials;
mod versions;
mod worth;

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use loot_files::Prices;

pub use self::change::{ItemChange, PityChange, Shift};
pub use self::edits::Edit;
pub use self::effects::{Effect, Effects};
pub use self::parts::What;
pub use self::properties::PropertyChange;
pub use self::versions::Versions;
pub use self::worth::{WorthChange, Worths};
use crate::arguments::Setting;
use crate::error::Result;

#[derive(Default)]
pub struct DiffQuestion<'a> {
    /// The one table to compare, with those that it rolls.
    pub table: Option<&'a str>,
    /// The arguments that are not varied.
    pub given: &'a [Setting],
    pub prices: Option<&'a Prices>,
}

/// All that a comparison found.
pub struct Review<'a> {
    pub versions: &'a Versions<'a>,
    pub edits: Vec<Edit<'a>>,
    pub effects: Effects<'a>,
    /// How many tables were asked about.
    pub compared: usize,
    /// How many of those have an edit or an effect.
    pub changed: usize,
}

impl<'a> Review<'a> {
    pub fn of(versions: &'a Versions<'a>, question: &DiffQuestion<'_>) -> Result<Self> {
        let wanted = match question.table {
            Some(name) => vec![versions.find(name)?],
            None => (0..versions.pairs.len()).collect(),
        };
        Self::of_pairs(versions, &wanted, question)
    }

    /// Compares the `wanted` pairs, and those that they roll.
    pub fn of_pairs(
        versions: &'a Versions<'a>,
        wanted: &[usize],
        question: &DiffQuestion<'_>,
    ) -> Result<Self> {
        let edits = versions.edits(wanted);
        let effects = effects::find(versions, &edits, wanted, question)?;

        let mut changed = BTreeSet::from_iter(edits.iter().map(|edit| edit.pair));
        changed.extend(effects.found.iter().map(|effect| effect.pair));
        changed.extend(effects.worths.iter().flat_map(|it| &it.changes).map(|change| change.pair));
        // The one table that was asked about has changed if anything beneath it has.
        let changed = changed.len().min(wanted.len());
        Ok(Self { versions, edits, effects, compared: wanted.len(), changed })
    }

    /// Whether a figure moved where a roll meets this edit. `None` where there is nothing to tell
    /// by: the table is in one version only, or its figures are unknown.
    pub fn has_effect(&self, number: usize) -> Option<bool> {
        let pair = self.edits[number].pair;
        let is_unknown = self.effects.unknown.iter().any(|unknown| unknown.pair == pair);
        match self.effects.shown.contains(&number) {
            false if is_unknown || self.versions.both(pair).is_none() => None,
            is_shown => Some(is_shown),
        }
    }
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
