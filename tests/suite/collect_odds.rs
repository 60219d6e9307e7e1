//! The rolls until a player has copies of each of some targets.

use std::collections::BTreeMap;

use loot_table::odds::{Odds, OddsErrorKind, Wait};
use loot_table::{LootRng, PityMap, Stack, Tables};

use crate::support::is_plausible;

/// Tables in the text of a `.loot` file, of which `T` is rolled.
fn load(text: &str) -> Tables {
    Tables::builder().text("game.loot", text).build().unwrap()
}

fn collect(text: &str, targets: &[impl AsRef<str>], copies: u32) -> Wait {
    let tables = load(text);
    Odds::of(tables.get("T").unwrap()).collect(targets.iter().map(AsRef::as_ref), copies).unwrap()
}

fn mean(wait: &Wait) -> f64 {
    wait.mean().unwrap().to_f64()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-9 * expected.max(1.0), "{found} is not {expected}");
}

/// The names `I1` to `In`, and a row for each.
fn set(count: u32, share: impl Fn(u32) -> String) -> (Vec<String>, String) {
    let rows: String = (1..=count).map(|at| format!("I{at}: {}, ", share(at))).collect();
    ((1..=count).map(|at| format!("I{at}")).collect(), rows)
}

/// Checks every roll against a walk over all holdings. From a count of misses, `roll` gives each
/// next count with its gains and its chance.
#[track_caller]
fn assert_brute_force<const N: usize>(
    wait: &Wait,
    copies: u32,
    roll: impl Fn(u32) -> Vec<(u32, [u32; N], f64)>,
) {
    let (mut now, mut sum) = (BTreeMap::from([((0, [0; N]), 1.0)]), 0.0);
    for rolls in 0.. {
        let unfinished: f64 = now.values().sum();
        assert_close(wait.chance_within(rolls), 1.0 - unfinished);
        sum += unfinished;
        if unfinished < 1e-12 {
            break;
        }
        for ((misses, held), before) in std::mem::take(&mut now) {
            for (misses, gains, chance) in roll(misses) {
                let held = std::array::from_fn(|at| (held[at] + gains[at]).min(copies));
                if held != [copies; N] && chance > 0.0 {
                    *now.entry((misses, held)).or_default() += before * chance;
                }
            }
        }
    }
    assert_close(mean(wait), sum);
}

type Meets = fn(&Stack<'_, &'static str>) -> bool;

#[track_caller]
fn assert_simulated(text: &str, targets: &[(&str, Meets)], copies: u32) {
    let names: Vec<_> = targets.iter().map(|target| target.0).collect();
    let (wait, tables, mut rng) = (collect(text, &names, copies), load(text), LootRng::new(3));
    let player = |_| {
        let (mut pity, mut held, mut rolls) = (PityMap::new(), vec![0; targets.len()], 0);
        while held.iter().any(|&held| held < copies) {
            let gain = |stack: Stack<'_, _>| {
                for (held, (_, meets)) in held.iter_mut().zip(targets) {
                    *held += u32::from(meets(&stack)) * stack.quantity();
                }
            };
            tables.get("T").unwrap().pity(&mut pity).roll_stacks(&mut rng, gain).unwrap();
            rolls += 1;
        }
        rolls
    };
    let waits: Vec<u64> = (0..1_000).map(player).collect();
    for chance in [0.1, 0.5, 0.9] {
        let rolls = wait.rolls_for(chance).unwrap();
        let done = waits.iter().filter(|&&wait| wait <= rolls).count();
        let expected = wait.chance_within(rolls);
        assert!(is_plausible(done, waits.len(), expected), "{done} by {rolls}, at {expected}");
    }
}

const BANNER: &str = "enum T {
    #[pity(from = 74, step = 6%, by = 90)] Five: 0.6% => table!<#[pity(by = 2)] Featured: 1, Standard: 1>,
    #[pity(from = 9, step = 51%)] Four: 5.1%,
    Three: rest,
}";

#[test]
fn a_featured_five_star_has_the_published_figures() {
    let wait = collect(BANNER, &["Featured"], 1);
    assert_eq!([0.5, 0.99, 1.0].map(|it| wait.rolls_for(it).unwrap()), [80, 161, 180]);
    assert_eq!(format!("{:.3}", mean(&wait)), "93.446");
    let seven = collect(BANNER, &["Featured"], 7);
    assert_close(mean(&seven), 7.0 * mean(&wait));
    assert_eq!(seven.worst_case(), Some(1_260));
    assert_eq!(collect(BANNER, &["Five"], 2).worst_case(), Some(180));

    let tables = load(BANNER);
    let written = Odds::of(tables.get("T").unwrap()).without_pity().collect(["Featured"], 3);
    assert_close(mean(&written.unwrap()), 1_000.0);
}

#[test]
fn small_tables_agree_with_brute_force() {
    let pick = "enum T { A(1..=2): 2, B: 1, C(3): 3, D: 4 }";
    assert_brute_force(&collect(pick, &["A", "B", "C"], 4), 4, |_| {
        let gains = [[1, 0, 0], [2, 0, 0], [0, 1, 0], [0, 0, 3], [0, 0, 0]];
        gains.into_iter().zip([0.1, 0.1, 0.1, 0.3, 0.4]).map(|(it, p)| (0, it, p)).collect()
    });
    let pairs = |both, a, b| {
        move |_| {
            vec![(0, [1, 1], both), (0, [1, 0], a), (0, [0, 1], b), (0, [0, 0], 1.0 - both - a - b)]
        }
    };
    for (text, both, a, b) in [
        ("struct T { A: 1/2, B: 1/4 }", 0.125, 0.375, 0.125),
        ("enum T { Kit: 1/4 => all!<A, B>, C: rest }", 0.25, 0.0, 0.0),
        ("struct T cap 1 { A: 1/2, B: 1/4 }", 0.0, 0.5, 0.125),
        ("struct T cap 2 { C: 1/2, A: 1/2, B }", 0.25, 0.25, 0.5),
        (
            "struct T { Two[2 unique] => table!<A: 1, B: 1, C: 2> }",
            1.0 / 6.0,
            5.0 / 12.0,
            5.0 / 12.0,
        ),
    ] {
        assert_brute_force(&collect(text, &["A", "B"], 3), 3, pairs(both, a, b));
    }
    let pity = "enum T { #[pity(by = 4)] A: 10%, B(2): 1, C: 2 }";
    assert_brute_force(&collect(pity, &["A", "B"], 3), 3, |misses| {
        let a = if misses == 3 { 1.0 } else { 0.1 };
        let (next, left) = (misses + 1, 1.0 - a);
        vec![(0, [1, 0], a), (next, [0, 2], left / 3.0), (next, [0, 0], left * 2.0 / 3.0)]
    });
}

#[test]
fn a_long_wait_under_pity_agrees_with_brute_force() {
    let text =
        "#[allow(loot::pity_takes_from_rarer)] enum T { #[pity(by = 3)] A: 20%, B: 1, C: 399 }";
    assert_brute_force(&collect(text, &["A", "B"], 2), 2, |misses| {
        let a = if misses == 2 { 1.0 } else { 0.2 };
        let (next, left) = (misses + 1, 1.0 - a);
        vec![(0, [1, 0], a), (next, [0, 1], left * 0.0025), (next, [0, 0], left * 0.9975)]
    });
}

#[test]
fn properties_repeats_and_pity_agree_with_real_rolls() {
    let text = "
        enum Affix { #[pity(by = 3)] Flaming: 1, Keen: 2, Dull: 6 }
        struct T {
            Sword(0..=2) { Damage(1d4), Affixes => Affix }: 1/2,
            Loose: 1/4 => Affix,
            Bag[0..=2]: 1/2 => table!<#[pity(from = 2, step = 50%)] Gem: 5%, Coin(1..=3): 1, Rag: 3>,
        }";
    let flaming: (_, Meets) = ("Sword { Flaming }", |it| it.property("Flaming") > 0);
    let sharp: (_, Meets) = ("Sword { Damage >= 3 }", |it| it.property("Damage") >= 3);
    let loose: (_, Meets) = ("Flaming", |it| it.item() == "Flaming");
    assert_simulated(text, &[flaming, sharp], 3);
    assert_simulated(text, &[flaming, loose], 1);
    assert_simulated(
        text,
        &[("Gem", |it| it.item() == "Gem"), ("Coin", |it| it.item() == "Coin"), sharp],
        2,
    );
    assert_simulated(&text.replace("#[pity(by = 3)]", ""), &[flaming, sharp], 3);
}

#[test]
fn very_rare_items_take_no_step_for_each_roll() {
    let text = "enum T { A: 1/1000000, B: 1/1000000000, Coin: 1/2, C: rest }";
    let wait = collect(text, &["A"], 100);
    assert_close(mean(&wait), 1e8);
    // The chance of fewer than 100, term by term.
    let (rolls, mut term, mut fewer) = (1e8, (1e8 * (-1e-6f64).ln_1p()).exp(), 0.0);
    for drops in (0..100).map(f64::from) {
        fewer += term;
        term *= (rolls - drops) / (drops + 1.0) * 1e-6 / (1.0 - 1e-6);
    }
    assert_close(wait.chance_within(100_000_000), 1.0 - fewer);
    assert_close(mean(&collect(text, &["A", "Coin"], 100)), 1e8);
    assert_close(mean(&collect(text, &["A", "B"], 1)), 1e6 + 1e9 - 1.0 / (1e-6 + 1e-9));

    let together = "enum T { Kit: 1/1000000 => all!<A, B: 1/2>, C: rest }";
    assert_close(mean(&collect(together, &["A", "B"], 20)), 4e7);

    // The guarantee takes a share of the rolls, and from a fresh state it is a few rolls late.
    let pity = "#[allow(loot::pity_takes_from_rarer)] enum T { #[pity(by = 10)] Gem: 10%, A: 1, C: 999999 }";
    let rate = Odds::of(load(pity).get("T").unwrap()).rate("A").unwrap().chance.to_f64();
    assert!((mean(&collect(pity, &["A"], 100)) - 100.0 / rate).abs() < 100.0);
}

#[test]
fn large_sets_need_no_state_for_each_subset() {
    let (names, rows) = set(200, |_| "1".into());
    let harmonic: f64 = (1..=200).map(|at| 1.0 / f64::from(at)).sum();
    let wait = collect(&format!("enum T {{ {rows} }}"), &names, 1);
    assert_close(mean(&wait), 200.0 * harmonic);
    assert_eq!((wait.chance_within(199), wait.rolls_for(1.0)), (0.0, None));

    // By inclusion and exclusion, over the sum of the weights that are missing.
    let (names, rows) = set(30, |at| at.to_string());
    let mut signs = vec![0i64; 466];
    signs[0] = 1;
    for weight in 1..=30 {
        (weight..466).rev().for_each(|sum| signs[sum] -= signs[sum - weight]);
    }
    let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
        (1..466).map(|sum| -signs[sum] as f64 * term(1.0 - sum as f64 / 465.0)).sum()
    };
    let wait = collect(&format!("enum T {{ {rows} }}"), &names, 1);
    assert_close(mean(&wait), sum(&|miss| 1.0 / (1.0 - miss)));
    assert_close(wait.chance_within(400), 1.0 - sum(&|miss| miss.powi(400)));
    let chest = format!("struct T {{ Pool[7..=8]: 1/2 => table!<{rows}>, Coin }}");
    let all_miss = |miss: f64| 0.5 + (miss.powi(7) + miss.powi(8)) / 4.0;
    assert_close(mean(&collect(&chest, &names, 1)), sum(&|miss| 1.0 / (1.0 - all_miss(miss))));
    let pack = format!("struct T {{ Cards[5] => table!<{rows}> }}");
    assert_close(mean(&collect(&pack, &names, 1)), sum(&|miss| 1.0 / (1.0 - miss.powi(5))));

    let (names, rows) = set(40, |_| "1/10".into());
    let wait = collect(&format!("struct T {{ {rows} }}"), &names, 1);
    assert_close(wait.chance_within(30), (1.0 - 0.9f64.powi(30)).powi(40));
}

#[test]
fn what_cannot_drop_takes_for_ever() {
    let wait = collect("enum T { A: 1, B: 0 }", &["A", "B"], 2);
    assert!(
        wait.mean().is_none()
            && wait.rolls_for(0.5).is_none()
            && wait.chance_within(1 << 40) == 0.0
    );

    // After the first roll, the two guarantees take every one in turn.
    let crowded = "enum T { #[pity(by = 2)] A: 0%, #[pity(by = 2)] B: 0%, C: 1, D: 3 }";
    let wait = collect(crowded, &["C", "A"], 1);
    assert_eq!((wait.mean(), wait.rolls_for(0.2), wait.rolls_for(0.5)), (None, Some(2), None));
    assert_close(wait.chance_within(1_000), 0.25);
}

#[test]
fn nothing_wanted_takes_no_roll_and_a_target_counts_once() {
    let text = "enum T { A: 1, B: 3 }";
    assert_eq!(collect(text, &["A"], 0).rolls_for(1.0), Some(0));
    assert_eq!(mean(&collect(text, &[""; 0], 1)), 0.0);
    assert_close(mean(&collect(text, &["A", "A"], 2)), 8.0);
}

#[test]
fn too_much_is_refused_by_its_limit() {
    let (names, rows) = set(40, |at| at.to_string());
    let tables = load(&format!("struct T {{ Two[2 unique] => table!<{rows}> }}"));
    let error =
        Odds::of(tables.get("T").unwrap()).collect(names.iter().map(|it| &**it), 1).unwrap_err();
    assert_eq!(error.kind(), OddsErrorKind::WorkLimit);
    assert!(error.to_string().contains("limit of 4,000,000"), "{error}");
}
