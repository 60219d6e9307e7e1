//! Saves of the generator, pity, entries and `Drops`. The literal saves here must always open.

use loot_table::{Drops, LootRng, PityMap, loot_table};
use rand::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;

loot_table! {
    pity Luck;
    enum Banner { #[pity(by = 90)] Five: 0.6%, #[pity(by = 10)] Four: 5.1%, Three(1..=999): rest }

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Boss { Gems[1..=3] => table!<Ruby: 1, Opal(1..=4): 1> }
}

mod edited {
    loot_table::loot_table! {
        pub pity Luck;
        pub enum Banner { Three: rest, #[pity(by = 5)] Added: 9%, #[pity(by = 80)] Five: 1% }
    }
}

fn both_ways<T: Serialize + DeserializeOwned>(value: &T) -> [T; 2] {
    [
        serde_json::from_value(serde_json::to_value(value).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap(),
    ]
}

fn luck() -> Luck {
    let mut luck = Luck::default();
    luck.set("Banner.Five", 73).unwrap();
    luck.set("Banner.Four", 4).unwrap();
    luck
}

fn generator() -> LootRng {
    let mut rng = LootRng::new(42);
    (0..37).for_each(|_| _ = rng.next_u32());
    rng
}

#[test]
fn a_save_keeps_the_sequence() {
    let roll = |(rng, luck): &mut (LootRng, Luck), count| {
        (0..count).map(|_| Banner::roll(rng, luck)).collect::<Vec<_>>()
    };
    let mut game = (LootRng::keyed(1, "banner", 2), Luck::default());
    roll(&mut game, 37);
    let restored = both_ways(&game);
    let expected = roll(&mut game, 100);
    assert_eq!(restored.map(|mut game| roll(&mut game, 100)), [expected.clone(), expected]);
}

#[test]
fn a_generator_is_restored_at_any_position() {
    let mut rng = LootRng::from_seed([9; 32]);
    for _ in 0..200 {
        let next = both_ways(&rng).map(|mut restored| restored.next_u64());
        assert_eq!(next, [rng.clone().next_u64(); 2]);
        rng.next_u32();
    }
}

#[test]
fn a_save_outlives_added_removed_and_reordered_entries() {
    let saved = (luck(), BannerEntry::Three);
    let opened: [(edited::Luck, edited::BannerEntry); 2] = [
        serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()).unwrap(),
    ];
    for (luck, entry) in opened {
        assert_eq!(luck.counters().collect::<Vec<_>>(), [("Banner.Added", 0), ("Banner.Five", 73)]);
        assert_eq!(entry, edited::BannerEntry::Three);
    }
    let error = serde_json::from_str::<edited::BannerEntry>("\"Four\"").unwrap_err();
    assert!(error.to_string().contains("\"Four\": `Banner` has no entry of that name"));
}

#[test]
fn any_damaged_byte_is_an_error() {
    fn damage<T: Serialize + DeserializeOwned + PartialEq>(value: &T) {
        let open_json = |bytes: &[u8]| serde_json::from_slice::<T>(bytes).ok();
        let open_binary = |bytes: &[u8]| postcard::from_bytes::<T>(bytes).ok();
        let forms = [
            (serde_json::to_vec(value).unwrap(), &open_json as &dyn Fn(&[u8]) -> _),
            (postcard::to_allocvec(value).unwrap(), &open_binary),
        ];
        for (bytes, open) in forms {
            for at in 0..bytes.len() {
                assert!(open(&bytes[..at]).is_none(), "cut at {at}");
                for bit in 0..8 {
                    let mut damaged = bytes.clone();
                    damaged[at] ^= 1 << bit;
                    assert!(open(&damaged).is_none(), "bit {bit} of byte {at}");
                }
            }
        }
    }
    damage(&luck());
    damage(&generator());
    assert!(serde_json::from_str::<Luck>("{}").is_err());
}

#[test]
fn a_later_format_is_named() {
    let error =
        serde_json::from_str::<Luck>(r#"{"version":2,"counters":{},"check":0}"#).unwrap_err();
    assert!(error.to_string().contains("format version 2"));
}

#[test]
fn drops_save_as_a_sequence() {
    let boss: Boss = serde_json::from_str(r#"{"gems":["Ruby",{"Opal":3}]}"#).unwrap();
    assert_eq!(boss.gems[..], [BossGems::Ruby, BossGems::Opal(3)]);
    assert_eq!(both_ways(&boss), [boss; 2]);
    let error = serde_json::from_str::<Drops<BossGems, 1>>(r#"["Ruby","Ruby"]"#).unwrap_err();
    assert!(error.to_string().contains("at most 1 drops"));
}

#[test]
fn the_formats_are_frozen() {
    fn pinned<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(
        value: T,
        json: &str,
        binary: &[u8],
    ) {
        assert_eq!(serde_json::to_string(&value).unwrap(), json);
        assert_eq!(
            postcard::to_allocvec(&value).unwrap().escape_ascii().to_string(),
            binary.escape_ascii().to_string()
        );
        assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
        assert_eq!(postcard::from_bytes::<T>(binary).unwrap(), value);
    }
    let json = r#"{"version":1,"counters":{"Banner.Five":73,"Banner.Four":4},"check":3914701749}"#;
    let binary = b"\x01\x02\x0bBanner.Five\x49\x0bBanner.Four\x04\xb5\xb7\xd6\xca\x0e";
    pinned(luck(), json, binary);
    let mut map = PityMap::new();
    luck().counters().for_each(|(name, misses)| map.set(name, misses));
    pinned(map, json, binary);

    let json = format!(
        r#"{{"version":1,"seed":[42{}],"position":37,"check":2844975242}}"#,
        ",0".repeat(31)
    );
    pinned(generator(), &json, &[&[1, 42][..], &[0; 31], b"\x25\x8a\xc1\xcb\xcc\x0a"].concat());
    pinned(BannerEntry::Four, "\"Four\"", b"\x04Four");
}

#[test]
fn a_later_format_is_named_whatever_its_fields() {
    for later in [
        r#"{"version":2,"streaks":[],"counters":[1],"seed":"ab","check":0}"#,
        r#"{"added":{"deep":[]},"check":0,"version":2}"#,
    ] {
        let errors = [
            serde_json::from_str::<Luck>(later).unwrap_err(),
            serde_json::from_str::<PityMap>(later).unwrap_err(),
            serde_json::from_str::<LootRng>(later).unwrap_err(),
        ];
        assert!(errors.iter().all(|error| error.to_string().contains("version 2")), "{errors:?}");
    }
    let padded = r#"{"version":1,"counters":{},"check":0,"added":1}"#;
    assert!(
        serde_json::from_str::<Luck>(padded).unwrap_err().to_string().contains("unknown field")
    );
}

#[test]
fn a_name_of_any_length_is_read_back() {
    let mut map = PityMap::new();
    map.set(&"long".repeat(1_000), 3);
    map.set("Banner.Five", 7);
    assert_eq!(both_ways(&map), [map.clone(), map.clone()]);
    let luck: Luck = serde_json::from_str(&serde_json::to_string(&map).unwrap()).unwrap();
    assert_eq!(luck.get("Banner.Five"), Some(7));
}
