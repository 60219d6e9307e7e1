use core::convert::Infallible;

use chacha20::ChaCha8Rng;
use rand_core::{Rng, SeedableRng, TryRng};

/// A generator that gives the same words for a seed on every platform and in every release.
///
/// It is ChaCha8. With feature `serde` it can be saved at any point. Tables also take any other
/// rand 0.10 generator.
///
/// ```
/// use loot_table::{LootRng, loot_table};
///
/// loot_table! { Coin: 9, Gem: 1 }
///
/// // Chest 7 holds the same thing whenever, and on whichever server, it is opened.
/// let open = |id| Loot::roll(&mut LootRng::keyed(2024, "chest", id));
/// assert_eq!(open(7), open(7));
/// ```
///
/// # Saves
///
/// A save is `{ version: 1, seed: [32 bytes], position, check }`, where `position` counts the 32-bit
/// words drawn. `check` is the 32-bit FNV-1a hash of the seed, and then the position in 8
/// little-endian bytes.
#[derive(Debug, PartialEq, Eq)]
pub struct LootRng(ChaCha8Rng);

impl LootRng {
    /// A generator for a 64-bit seed.
    ///
    /// Players who see enough drops can search 64 bits. Where that matters, use
    /// [`from_seed`](Self::from_seed) with a secret.
    pub fn new(seed: u64) -> Self {
        let mut full = [0; 32];
        full[..8].copy_from_slice(&seed.to_le_bytes());
        Self::from_seed(full)
    }

    /// A generator for a full 256-bit seed, such as a server's secret.
    pub fn from_seed(seed: [u8; 32]) -> Self {
        Self(ChaCha8Rng::from_seed(seed))
    }

    /// The stream of one thing, such as a chest, in the world that `seed` makes. Streams with
    /// another label or id are independent of it.
    pub fn keyed(seed: u64, label: &str, id: u64) -> Self {
        Self::new(seed).substream(label, id)
    }

    /// The same as [`keyed`](Self::keyed), under this generator's seed. It does not depend on
    /// how far this generator has run, and does not reveal its seed.
    ///
    /// ```
    /// # use loot_table::LootRng;
    /// let world = LootRng::new(2024);
    /// assert_eq!(world.substream("chest", 7), LootRng::keyed(2024, "chest", 7));
    /// let urn = world.substream("dungeon", 3).substream("urn", 12); // urn 12 of dungeon 3
    /// ```
    #[must_use]
    pub fn substream(&self, label: &str, id: u64) -> Self {
        let chunks = label
            .as_bytes()
            .chunks(8)
            .map(|chunk| chunk.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
        let parts = [label.len() as u64].into_iter().chain(chunks).chain([id]);
        Self::from_seed(parts.fold(self.0.get_seed(), derive))
    }
}

/// A new seed from a seed and a number.
fn derive(seed: [u8; 32], part: u64) -> [u8; 32] {
    // Far beyond any word that the generator with this seed will give.
    const FAR_AHEAD: u128 = 1 << 67;
    let mut source = ChaCha8Rng::from_seed(seed);
    source.set_stream(part);
    source.set_word_pos(FAR_AHEAD);
    let mut derived = [0; 32];
    source.fill_bytes(&mut derived);
    derived
}

// chacha20 does not derive this, to keep secret keys from being reused. Games replay on purpose.
impl Clone for LootRng {
    fn clone(&self) -> Self {
        Self(ChaCha8Rng::deserialize_state(&self.0.serialize_state()))
    }
}

impl TryRng for LootRng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    #[inline]
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

impl SeedableRng for LootRng {
    type Seed = [u8; 32];

    fn from_seed(seed: [u8; 32]) -> Self {
        Self::from_seed(seed)
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self::new(seed)
    }
}

#[cfg(feature = "serde")]
mod save {
    use loot_runtime::save::{self, Save, Version, checksum};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::LootRng;

    /// Our own format, so that a save does not depend on chacha20's.
    #[derive(Serialize, Deserialize)]
    struct GeneratorSave {
        version: Version,
        seed: [u8; 32],
        /// How many words have been drawn.
        position: u64,
        check: u32,
    }

    impl Save for GeneratorSave {
        const NAME: &'static str = "GeneratorSave";
        const FIELDS: &'static [&'static str] = &["version", "seed", "position", "check"];
        const WHAT: &'static str = "generator";

        fn is_intact(&self) -> bool {
            self.check == check(self.seed, self.position)
        }
    }

    fn check(seed: [u8; 32], position: u64) -> u32 {
        checksum(seed.into_iter().chain(position.to_le_bytes()))
    }

    impl Serialize for LootRng {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let (seed, position) = (self.0.get_seed(), self.0.get_word_pos() as u64);
            GeneratorSave { version: Version, seed, position, check: check(seed, position) }
                .serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for LootRng {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let save: GeneratorSave = save::read(deserializer)?;
            let mut rng = Self::from_seed(save.seed);
            rng.0.set_word_pos(save.position.into());
            Ok(rng)
        }
    }
}
