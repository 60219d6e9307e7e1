//! Decks, and the saves of decks and weights. The literal saves here must always open.

use std::collections::HashMap;
use std::fmt::Debug;

use loot_table::{Deck, LootRng, WeightErrorKind, Weights, loot_table};
use rand::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::reference::q;
use crate::support::{assert_exact, assert_rate, scripted};

loot_table! {
    enum Prize { Mount: 1, Gold(10): 3, Potion: 2.0, Gold(500): 1, Santa: 0 }
    enum Crate { Gem: 1 => table!<Ruby: 1, Opal: 3>, Coins(1..=4): 1 }
    enum Odd { Half: 0.5, Rare: 1%, Whole: 2, Huge: 5_000_000_000 }
    enum Slots { Relic: 1%, Nothing: rest }
}

mod edited {
    loot_table::loot_table! { pub enum Prize { Added: 4, Gold(10): 6, Santa: 0, Mount: 2 } }
}

mod shrunk {
    loot_table::loot_table! { pub enum Prize { Gold(10): 1, Gold(500): 3, Mount: 0 } }
}

mod unfit {
    loot_table::loot_table! { pub enum Prize { Mount: 1, Santa: 1% } }
}

fn drain(deck: &mut Deck<Prize>, rng: &mut LootRng) -> HashMap<Prize, u32> {
    let mut counts = HashMap::new();
    while let Some(prize) = deck.draw(rng) {
        *counts.entry(prize).or_default() += 1;
    }
    counts
}

#[test]
fn each_pass_gives_each_row_as_often_as_its_weight() {
    let (mut deck, rng) = (Prize::weights().deck().unwrap(), &mut LootRng::new(1));
    let written =
        [(Prize::Mount, 1), (Prize::Gold(10), 3), (Prize::Potion, 2), (Prize::Gold(500), 1)];
    assert_eq!(format!("{deck:?}"), r#"Deck {"Mount": 1, "Gold": 4, "Potion": 2, "Santa": 0}"#);
    for _ in 0..50 {
        assert_eq!((deck.len(), deck.left(PrizeEntry::Gold)), (7, 4));
        assert_eq!(drain(&mut deck, rng), written.into());
        assert!(deck.is_empty() && deck.left(PrizeEntry::Gold) == 0);
        let mut unused = scripted(&[], 0);
        assert_eq!((deck.draw(&mut unused), unused.drawn), (None, 0));
        deck.refill();
    }
}

#[test]
fn each_card_that_is_left_is_as_likely_as_another() {
    let mut deck = Prize::weights().deck().unwrap();
    assert_eq!(deck.draw(&mut scripted(&[], 0)), Some(Prize::Mount));
    let left = [(Prize::Gold(10), q(3, 6)), (Prize::Potion, q(2, 6)), (Prize::Gold(500), q(1, 6))];
    assert_exact(|rng| { deck }.draw(rng).unwrap(), &left);
}

#[test]
fn a_draw_is_one_number_below_the_cards_left_in_row_order() {
    let mut cards =
        [&[Prize::Mount][..], &[Prize::Gold(10); 3], &[Prize::Potion; 2], &[Prize::Gold(500)]]
            .concat();
    let mut deck = Prize::weights().deck().unwrap();
    let (mut rng, mut words) = (LootRng::new(3), LootRng::new(3));
    while !cards.is_empty() {
        let at = (u64::from(words.next_u32()) * cards.len() as u64) >> 32;
        assert_eq!(deck.draw(&mut rng), Some(cards.remove(at as usize)));
    }
}

#[test]
fn a_card_rolls_its_quantity_and_its_sub_table() {
    let deck = Crate::weights().deck().unwrap();
    assert_rate(3.0 / 8.0, |rng| { deck }.draw(rng) == Some(Crate::Gem(CrateGem::Opal)));
    assert_rate(1.0 / 8.0, |rng| { deck }.draw(rng) == Some(Crate::Coins(4)));
}

fn changed() -> Weights<Prize> {
    let mut weights = Prize::weights();
    weights.set(PrizeEntry::Santa, 2).unwrap();
    weights.set(PrizeEntry::Potion, 0.05).unwrap();
    weights.exclude(PrizeEntry::Potion);
    weights
}

#[test]
fn changed_weights_count_in_every_refill() {
    let (mut deck, rng) = (changed().deck().unwrap(), &mut LootRng::new(1));
    drain(&mut deck, rng);
    deck.refill();
    let cards = [(Prize::Mount, 1), (Prize::Gold(10), 3), (Prize::Gold(500), 1), (Prize::Santa, 2)];
    assert_eq!(drain(&mut deck, rng), cards.into());
}

#[test]
fn what_makes_no_deck_is_named() {
    let mut weights = Odd::weights();
    for (entry, kind, cause) in [
        (OddEntry::Half, WeightErrorKind::UnfitEntry, "`Half`: a deck holds whole cards"),
        (OddEntry::Rare, WeightErrorKind::UnfitEntry, "`Rare`: a chance or `rest`"),
        (OddEntry::Huge, WeightErrorKind::Limit, "`Huge`: a deck holds at most 4,294,967,295"),
    ] {
        let error = weights.deck().unwrap_err();
        assert!(error.kind() == kind && error.to_string().starts_with(cause), "{error}");
        weights.exclude(entry);
    }
    assert_eq!(weights.deck().unwrap().len(), 2);

    weights.include(OddEntry::Huge);
    weights.set(OddEntry::Huge, u32::MAX - 2).unwrap();
    let mut full = weights.deck().unwrap();
    assert_eq!(full.draw(&mut scripted(&[], u32::MAX)), Some(Odd::Huge));
    weights.set(OddEntry::Whole, 3).unwrap();
    assert_eq!(weights.deck().unwrap_err().kind(), WeightErrorKind::Limit);

    let mut slots = Slots::weights();
    slots.exclude(SlotsEntry::Relic);
    assert!(slots.deck().unwrap_err().to_string().starts_with("`Nothing`: a chance or `rest`"));
    slots.exclude(SlotsEntry::Nothing);
    assert!(slots.deck().unwrap().is_empty());
}

/// It has lost the mount and two small stacks of gold, and then the large one.
fn played() -> Deck<Prize> {
    let mut deck = changed().deck().unwrap();
    let drawn = [0, 0, 0, 3 << 29].map(|word| deck.draw(&mut scripted(&[word], 0)).unwrap());
    assert_eq!(drawn, [Prize::Mount, Prize::Gold(10), Prize::Gold(10), Prize::Gold(500)]);
    deck
}

fn reopened<T: DeserializeOwned + PartialEq + Debug>(saved: &impl Serialize) -> T {
    // A `Value` sorts its keys, as some stores do.
    let opened: T = serde_json::from_value(serde_json::to_value(saved).unwrap()).unwrap();
    assert_eq!(opened, postcard::from_bytes(&postcard::to_allocvec(saved).unwrap()).unwrap());
    opened
}

#[test]
fn any_weight_is_saved_exactly() {
    let mut weights = Prize::weights();
    assert_eq!(reopened::<Weights<Prize>>(&weights), weights);
    for weight in [0.0, 0.1, 12.5, 1e-25, 1.0 / 3.0, 1e19] {
        weights.set(PrizeEntry::Santa, weight).unwrap();
        assert_eq!(reopened::<Weights<Prize>>(&weights), weights);
    }
    weights.set(PrizeEntry::Santa, u64::MAX).unwrap();
    assert_eq!(reopened::<Weights<Prize>>(&weights), weights);
}

#[test]
fn a_save_outlives_edits_to_the_table() {
    let mut expected = edited::Prize::weights();
    expected.set(edited::PrizeEntry::Santa, 2).unwrap();
    assert_eq!(reopened::<Weights<edited::Prize>>(&changed()), expected);

    let mut deck: Deck<edited::Prize> = reopened(&played());
    assert_eq!(format!("{deck:?}"), r#"Deck {"Added": 4, "Gold": 3, "Santa": 2, "Mount": 1}"#);
    assert_eq!(deck.len(), 10);
    deck.refill();
    assert_eq!(deck, expected.deck().unwrap());

    let mut deck: Deck<shrunk::Prize> = reopened(&played());
    assert_eq!(deck.len(), 1);
    assert_eq!(deck.draw(&mut LootRng::new(1)), Some(shrunk::Prize::Gold(500)));
}

#[test]
fn a_save_that_the_table_cannot_honour_is_an_error() {
    let error =
        |save: String| serde_json::from_str::<Deck<unfit::Prize>>(&save).unwrap_err().to_string();
    let unfit = "does not fit the table `Prize`: `Santa`: ";
    assert!(error(serde_json::to_string(&played()).unwrap()).contains(unfit));
    assert!(
        error(serde_json::to_string(&Prize::weights().deck().unwrap()).unwrap()).contains(unfit)
    );
    assert!(error(r#"{"version":2,"cards":[]}"#.into()).contains("format version 2"));
    let weights =
        serde_json::from_str::<Weights<unfit::Prize>>(&serde_json::to_string(&changed()).unwrap());
    assert!(weights.unwrap_err().to_string().contains(unfit));
}

#[test]
fn the_formats_are_frozen_and_any_damage_is_an_error() {
    fn pinned<T: Serialize + DeserializeOwned + PartialEq + Debug>(
        value: T,
        json: &str,
        binary: &[u8],
    ) {
        assert_eq!(serde_json::to_string(&value).unwrap(), json);
        assert_eq!(postcard::to_allocvec(&value).unwrap(), binary);
        let open_json = |bytes: &[u8]| serde_json::from_slice::<T>(bytes).ok();
        let open_binary = |bytes: &[u8]| postcard::from_bytes::<T>(bytes).ok();
        for (bytes, open) in
            [(json.as_bytes(), &open_json as &dyn Fn(&[u8]) -> _), (binary, &open_binary)]
        {
            assert_eq!(open(bytes).as_ref(), Some(&value));
            for at in 0..bytes.len() {
                assert_eq!(open(&bytes[..at]), None, "cut at {at}");
                for bit in 0..8 {
                    let mut damaged = bytes.to_vec();
                    damaged[at] ^= 1 << bit;
                    assert_eq!(open(&damaged), None, "bit {bit} of byte {at}");
                }
            }
        }
    }
    let changes = r#""changes":{"Potion":{"weight":"0.05","excluded":true},"Santa":{"weight":"2","excluded":false}}"#;
    let binary = &b"\x01\x02\x06Potion\x01\x040.05\x01\x05Santa\x01\x012\x00"[..];
    pinned(
        changed(),
        &format!(r#"{{"version":1,{changes},"check":1992450806}}"#),
        &[binary, b"\xf6\xc5\x89\xb6\x07"].concat(),
    );
    pinned(
        played(),
        &format!(
            r#"{{"version":1,{changes},"drawn":{{"Mount":[1],"Gold":[2,1]}},"check":135482049}}"#
        ),
        &[binary, b"\x02\x05Mount\x01\x01\x04Gold\x02\x02\x01\xc1\x95\xcd\x40"].concat(),
    );
}
