//! Tables to keep. `properties` holds their drops against the reference.

use std::sync::Arc;

use loot_table::{BoundTable, LootRng, PityMap, RollErrorKind, Tables, loot_table};

use crate::support::{assert_rate, rolls};

loot_table! {
    enum Gem { Ruby: 50%, Opal: 30%, Jade: 20% }
    enum Mixed { Ruby: 50%, Opal: 30%, Stone: rest }
    struct Pair { Gems[2 unique] => Gem }
    enum Vast(scale: i64) { Low: (scale), High: (scale), Top: (scale), Nothing: rest }
}

fn load(text: &str) -> Tables {
    Tables::builder().text("a.loot", text).build().unwrap()
}

fn gives(table: &BoundTable, item: &str, rng: &mut LootRng) -> bool {
    table.drops(rng, &mut PityMap::new()).iter().any(|(dropped, _)| *dropped == item)
}

#[test]
fn a_bound_table_outlives_its_tables_and_rolls_on_other_threads() {
    let tables = load("struct Orc(depth: u8) { Tusk(depth), Ear }");
    let tables = tables.with_items(|name| Some(Arc::<str>::from(name))).unwrap();
    let orc = tables.get("Orc").unwrap().arg("depth", 3).filter(|item| &**item != "Ear");
    let orc: BoundTable<Arc<str>> = orc.bind().unwrap();
    drop(tables);
    assert_eq!((orc.name(), format!("{orc:?}")), ("Orc", r#"BoundTable("Orc")"#.into()));
    let copy = orc.clone();
    let drops = std::thread::spawn(move || copy.drops(&mut LootRng::new(1), &mut PityMap::new()));
    assert_eq!(drops.join().unwrap(), [("Tusk".into(), 3)]);
}

#[test]
fn binding_checks_the_arguments() {
    assert_eq!(Vast::table().bind().unwrap_err().kind(), RollErrorKind::MissingArgument);
    let unfit = Vast::table().arg("scale", true).bind();
    assert_eq!(unfit.unwrap_err().kind(), RollErrorKind::UnfitArgument);
}

#[test]
fn weights_of_any_size_drop_as_by_handle() {
    for scale in [0, 1, 1 << 31, 1 << 40, i64::MAX / 2, i64::MAX] {
        let roll = || Vast::table().arg("scale", scale);
        let (bound, pity) = (roll().bind().unwrap(), &mut PityMap::new());
        let by_handle = rolls(200, |rng| roll().drops(rng).unwrap());
        assert_eq!(rolls(200, |rng| bound.drops(rng, pity)), by_handle);
    }
}

#[test]
fn chances_grow_only_when_asked_and_when_nothing_else_takes_the_share() {
    let no_ruby = |item: &&str| *item != "Ruby";
    for (table, plain, rescaled) in
        [(Gem::table(), 0.3, 0.6), (Mixed::table(), 0.3, 0.3), (Pair::table(), 0.525, 1.0)]
    {
        let bound = table.filter(no_ruby).bind().unwrap();
        assert_rate(plain, |rng| gives(&bound, "Opal", rng));
        let bound = table.filter(no_ruby).rescale().bind().unwrap();
        assert_rate(rescaled, |rng| gives(&bound, "Opal", rng));
        let prepared = table.prepare_filter(no_ruby);
        assert_rate(plain, |rng| prepared.drops(rng).unwrap().contains(&("Opal", 1)));
        assert_rate(rescaled, |rng| prepared.rescale().drops(rng).unwrap().contains(&("Opal", 1)));
    }
}

/// Each of 40 tables rolls the next at two sets of arguments that no other path gives.
fn doubling(leaf: &str) -> Tables {
    let table = |at| {
        let next = format!("T{}", at + 1);
        format!(
            "enum T{at}(n: i64) {{ A: 1 if (n >= 0) => {next}(2 * n), B: 1 if (n >= 0) => {next}(2 * n + 1), {leaf} }}"
        )
    };
    load(&((0..40).map(table).collect::<String>() + "enum T40(n: i64) { Gem: 1 }"))
}

#[test]
fn a_filter_that_passes_its_work_limit_fails_at_bind() {
    let tables = doubling("Gem: 1");
    let error = tables.get("T0").unwrap().arg("n", 0).filter(|_| false).bind().unwrap_err();
    assert_eq!(error.kind(), RollErrorKind::WorkLimit);
    assert!(error.to_string().starts_with("filtering `T0`"), "{error}");
}

#[test]
fn endless_different_arguments_fail_at_bind() {
    let tables = doubling(&(0..300).map(|at| format!("G{at}: 1,")).collect::<String>());
    let error = tables.get("T0").unwrap().arg("n", 0).bind().unwrap_err();
    assert_eq!(error.kind(), RollErrorKind::WorkLimit);
    assert!(error.to_string().ends_with("or roll it unbound"), "{error}");
}

#[test]
fn a_counter_with_an_empty_name_is_one_of_its_own() {
    let tables = load(r#"struct T { #[pity(by = 3, counter = "")] A: 1/1000000 }"#);
    let (table, mut rng) = (tables.get("T").unwrap(), LootRng::new(1));
    for others in [vec![], vec![("Other", 7)]] {
        let mut by_handle = PityMap::new();
        others.iter().for_each(|(name, misses)| by_handle.set(name, *misses));
        let mut bound = by_handle.clone();
        table.pity(&mut by_handle).roll(&mut rng, |_, _| {}).unwrap();
        table.bind().unwrap().roll(&mut rng, &mut bound, |_, _| {});
        assert_eq!(Vec::from_iter(by_handle.counters()), [vec![("", 1)], others].concat());
        assert_eq!(bound, by_handle);
    }
}
