//! `roll_stacks`: properties, paths and guarantees by handle.

use loot_table::{LootRng, Roll, Table, Tables, loot_table};

use crate::support::{rolls, scripted, stacks};

loot_table! {
    pity Luck;

    struct Cellar {
        Crate { Bottle(2) { Water(3), Cork }, Straw(4), Straw(1) },
        #[allow(loot::never_drops)]
        Empty(0..=0 * 1d2) { Dust },
        Candle,
    }
    enum Deep { Outer: 1 => table!<Inner: 1 => table!<Pearl: 1, Shell: 1>>, Far: 1 => Shelf }
    pub struct Shelf { Jars[2] => table!<Jam: 1> }

    #[allow(loot::never_drops)]
    struct Few cap 3 { First[2] => Pair, Never }
    struct Pair { Left { A, B, C, D }, Nothing, Right }
    struct Around { Cut => Few, After }

    enum Pull { #[pity(by = 3)] Five: 1% => table!<Hero: 1, Blade: 1>, Three: rest }
    struct Kill { Bones, #[pity(by = 2)] Pet: 0% }
    first enum Dig { #[pity(by = 2)] Fossil: 1%, Dirt }
}

fn seen<T, F: Fn(&&'static str) -> bool>(
    mut roll: Roll<'_, &'static str, F>,
    rng: &mut impl rand::Rng,
    look: impl Fn(loot_table::Stack<'_>) -> T,
) -> Vec<T> {
    let mut seen = Vec::new();
    roll.roll_stacks(rng, |stack| seen.push(look(stack))).unwrap();
    seen
}

fn path(stack: loot_table::Stack<'_>) -> String {
    stack.path().collect::<Vec<_>>().join("/")
}

#[test]
fn properties_nest_and_belong_to_their_own_stack() {
    let shown = seen(Cellar::table().into(), &mut LootRng::new(1), |stack| {
        (format!("{stack:?}"), stack.property("Straw"), stack.property("Water"))
    });
    let bottle = r#""Bottle"(2) {"Water"(3), "Cork"}"#;
    let whole = format!(r#""Crate" {{{bottle}, "Straw"(4), "Straw"}}"#);
    assert_eq!(shown, [(whole, 5, 0), (r#""Candle""#.into(), 0, 0)]);
}

#[test]
fn a_path_names_flattened_rows_once_with_or_without_a_filter() {
    let mut plain = rolls(50, |rng| seen(Deep::table().into(), rng, path)).concat();
    let mut filtered =
        rolls(50, |rng| seen(Deep::table().filter(|item| *item != "Shell"), rng, path)).concat();
    for paths in [&mut plain, &mut filtered] {
        paths.sort();
        paths.dedup();
    }
    assert_eq!(plain, ["Far/Jars/Jam", "Outer/Inner/Pearl", "Outer/Inner/Shell"]);
    assert_eq!(filtered, plain[..2]);
}

#[test]
fn a_cap_counts_no_properties_and_ends_only_its_own_table() {
    let paths = seen(Around::table().into(), &mut LootRng::new(1), |stack| {
        (path(stack), stack.properties().count())
    });
    let expected =
        [("Cut/First/Left", 4), ("Cut/First/Right", 0), ("Cut/First/Left", 4), ("After", 0)];
    assert_eq!(paths, expected.map(|(path, count)| (path.to_owned(), count)));
}

#[test]
fn a_filter_frees_room_under_a_cap_and_spares_properties() {
    let roll = Few::table().filter(|item| !["Right", "A"].contains(item));
    let items = seen(roll, &mut LootRng::new(1), |stack| (stack.item(), stack.property("A")));
    assert_eq!(items, [("Left", 1), ("Left", 1), ("Never", 0)]);
}

#[test]
fn only_a_stack_that_pity_made_certain_is_guaranteed() {
    let guarantees = |table: Table<'static>, rolls| {
        let (mut luck, mut unlucky) = (Luck::default(), scripted(&[], u32::MAX));
        let roll = |_| {
            seen(table.pity(&mut luck), &mut unlucky, |stack| (stack.item(), stack.guaranteed()))
        };
        (0..rolls).flat_map(roll).collect::<Vec<_>>()
    };
    assert_eq!(
        guarantees(Pull::table(), 4),
        [("Three", false), ("Three", false), ("Blade", true), ("Three", false)]
    );
    assert_eq!(guarantees(Kill::table(), 2), [("Bones", false), ("Bones", false), ("Pet", true)]);
    assert_eq!(guarantees(Dig::table(), 3), [("Dirt", false), ("Fossil", true), ("Dirt", false)]);

    let lucky = seen(Pull::table().pity(&mut Luck::default()), &mut scripted(&[], 0), |stack| {
        (stack.item(), stack.guaranteed())
    });
    assert_eq!(lucky, [("Hero", false)]);
}

#[test]
fn the_deepest_path_fits() {
    let mut json =
        String::from(r#"{ "tables": { "T63": { "one_of": [{ "name": "End", "weight": 1 }] }"#);
    for level in 0..63 {
        let next = level + 1;
        json +=
            &format!(r#", "T{level}": {{ "all_of": [{{ "name": "E", "table": "T{next}" }}] }}"#);
    }
    let tables = Tables::from_json(&(json + "} }")).unwrap();
    let lengths =
        seen(tables.get("T0").unwrap().into(), &mut LootRng::new(1), |stack| stack.path().count());
    assert_eq!(lengths, [64]);
}

#[test]
fn roll_draws_the_same_words_as_roll_stacks() {
    for table in [Cellar::table(), Deep::table(), Around::table()] {
        let whole =
            rolls(20, |rng| seen(table.into(), rng, |stack| (stack.item(), stack.quantity())));
        assert_eq!(whole, rolls(20, |rng| stacks(table.into(), rng)));
    }
}

loot_table! {
    struct Hoard { Coin, Sack { Pouch[1..=21] => Pouch }, Map { Torn } }
    struct Pouch { Purse { Gold(1..=9), Lint } }
}

#[test]
fn a_stack_holds_few_properties_or_the_most_however_it_is_read() {
    let shown = |stack: loot_table::OwnedStack| format!("{stack:?}");
    let mut lengths = rolls(100, |rng| {
        let by_handle = seen(Hoard::table().into(), &mut rng.clone(), |stack| format!("{stack:?}"));
        let hoard = Hoard::roll(rng);
        for skipped in 0..3 {
            let mut stacks = hoard.items().stacks();
            let mut read: Vec<_> = (0..skipped).filter_map(|_| stacks.next()).map(shown).collect();
            stacks.for_each(|stack| read.push(shown(stack)));
            assert_eq!(read, by_handle);
        }
        assert_eq!(by_handle[1].matches("Lint").count(), hoard.sack.pouch.len());
        hoard.sack.pouch.len()
    });
    lengths.sort();
    assert_eq!((lengths[0], lengths[99]), (1, 21));
}

mod linked {
    loot_table::loot_table! { pub struct Attic { Box => table!<Back: 1 => super::Shelf>, Dust } }
}

#[test]
fn a_path_goes_on_in_another_invocation() {
    let paths = seen(linked::Attic::table().into(), &mut LootRng::new(1), path);
    assert_eq!(paths, ["Box/Back/Jars/Jam", "Box/Back/Jars/Jam", "Dust"]);
}
