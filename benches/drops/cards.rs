//! Three different cards of a hundred in three tiers, beside a loop that draws again on a repeat.

use loot_table::loot_table;
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, RngExt};

use crate::contest::{Group, Series};
use crate::race::Generator;

loot_table! {
    struct Offer { Cards[3 unique items] => Card }
    enum Card { Common: 60% => Common, Uncommon: 37% => Uncommon, Rare: 3% => Rare }
    enum Common {
        C0: 1, C1: 2, C2: 3, C3: 1, C4: 2, C5: 3, C6: 1, C7: 2, C8: 3, C9: 1,
        C10: 2, C11: 3, C12: 1, C13: 2, C14: 3, C15: 1, C16: 2, C17: 3, C18: 1, C19: 2,
        C20: 3, C21: 1, C22: 2, C23: 3, C24: 1, C25: 2, C26: 3, C27: 1, C28: 2, C29: 3,
        C30: 1, C31: 2, C32: 3, C33: 1, C34: 2, C35: 3, C36: 1, C37: 2, C38: 3, C39: 1,
        C40: 2, C41: 3, C42: 1, C43: 2, C44: 3, C45: 1, C46: 2, C47: 3, C48: 1, C49: 2,
    }
    enum Uncommon {
        U0: 1, U1: 2, U2: 3, U3: 1, U4: 2, U5: 3, U6: 1, U7: 2, U8: 3, U9: 1,
        U10: 2, U11: 3, U12: 1, U13: 2, U14: 3, U15: 1, U16: 2, U17: 3, U18: 1, U19: 2,
        U20: 3, U21: 1, U22: 2, U23: 3, U24: 1, U25: 2, U26: 3, U27: 1, U28: 2, U29: 3,
        U30: 1, U31: 2, U32: 3, U33: 1, U34: 2,
    }
    enum Rare {
        R0: 1, R1: 2, R2: 3, R3: 1, R4: 2, R5: 3, R6: 1, R7: 2, R8: 3, R9: 1,
        R10: 2, R11: 3, R12: 1, R13: 2, R14: 3,
    }
}

fn number(card: &Card) -> usize {
    match *card {
        Card::Common(card) => card as usize,
        Card::Uncommon(card) => 64 + card as usize,
        Card::Rare(card) => 128 + card as usize,
    }
}

/// Only the card is drawn again, so that a tier keeps its odds.
fn by_hand(
    rng: &mut impl Rng,
    tiers: &WeightedIndex<u32>,
    cards: &[WeightedIndex<u32>; 3],
) -> usize {
    let mut offer = [usize::MAX; 3];
    for at in 0..3 {
        let tier = rng.sample(tiers);
        offer[at] = loop {
            let card = 64 * tier + rng.sample(&cards[tier]);
            if !offer.contains(&card) {
                break card;
            }
        };
    }
    offer.iter().sum()
}

pub fn races<G: Generator>(mut series: Series<'_, G>) {
    let tiers = WeightedIndex::new([60u32, 37, 3]).unwrap();
    let cards =
        [50, 35, 15].map(|count| WeightedIndex::new((0..count).map(|at| 1 + at % 3)).unwrap());
    let offer = Group::beside(|rng: &mut G| by_hand(rng, &tiers, &cards))
        .enter("typed", |rng| Offer::roll(rng).cards.iter().map(number).sum());
    series.race("unique cards", offer, None);
}
