//! What a name means to the odds, and how their types print, compare and fail.

use std::error::Error;

use loot_odds::PityEntries;
use loot_table::odds::{
    Count, Figure, Odds, OddsError, OddsErrorKind, Rate, Rates, Sample, Simulation, Tally, Target,
    Total, Wait, Worth,
};
use loot_table::{RollError, loot_table};

loot_table! {
    pity Luck;
    struct Mob { Money[2] => all!<Money: 10%> }
    struct Lucky { Money => table!<#[pity(by = 4)] Money: 0, Dust: 1> }
    #[allow(loot::twin_ignores_pity)]
    struct Twins { Gem: 1/3, #[pity(by = 2)] Gem: 0% => table!<Ruby: 1> }
    enum Mine(luck: i32) { Ore: (luck), Stone: 1 }
    enum Even { #[pity(steady)] Crit: 25%, Hit: rest }

    assert chance(Mob, Money) == 19%;
    assert chance(Mob, Mob.Money) == 100%;
    assert chance(Lucky, Money) == 25%;
    assert chance(Twins, Twins.Gem) == 1/3;
}

fn chance<'t>(odds: &mut Odds<'_>, target: impl Into<Target<'t>>) -> String {
    odds.rate(target).unwrap().chance.fraction().unwrap()
}

#[test]
fn a_name_of_both_a_wrapper_and_an_item_means_the_item() {
    let mut odds = Odds::of(Mob::table());
    assert_eq!(chance(&mut odds, "Money"), "19/100");
    assert_eq!(odds.rate("Money").unwrap(), odds.items().unwrap()[0]);
    assert_eq!(odds.wait("Money").unwrap().worst_case(), None);
    assert_eq!(chance(&mut odds, Target::Path(&["Money"])), "1/1");
    assert_eq!(chance(&mut odds, Target::Path(&["Money", "Money"])), "19/100");

    let mut odds = Odds::of(Lucky::table());
    assert_eq!(odds.rate("Money").unwrap().mean_quantity.fraction().unwrap(), "1/4");
    assert_eq!(odds.wait("Money").unwrap().worst_case(), Some(4));
}

#[test]
fn a_wrapper_beside_an_item_of_its_name_keeps_its_own_pity() {
    let mut odds = Odds::of(Twins::table());
    assert_eq!(chance(&mut odds, Target::Path(&["Gem"])), "1/3");
    assert_eq!(chance(&mut odds, PityEntries::of(Twins::table()).entries[0].target()), "1/2");
    let error = odds.rate(Target::SubTable(&["Gem", "Ruby"])).unwrap_err();
    assert_eq!(error.to_string(), "`Ruby` in `Twins.Gem` has no sub-table");
}

fn stone(luck: i32) -> Figure {
    Odds::of(Mine::table()).arg("luck", luck).rate("Stone").unwrap().chance
}

fn about_a_quarter() -> Figure {
    Odds::of(Even::table()).rate("Crit").unwrap().chance
}

#[test]
fn a_figure_prints_as_a_float_does() {
    macro_rules! alike {
        ($($spec:literal),*) => { $(assert_eq!(format!($spec, stone(2)), format!($spec, 1.0 / 3.0));)* };
    }
    alike!("{:.2}", "{:.0}", "{:8.2}", "{:<8.3}", "{:*^9.2}", "{:08.2}", "{:+.1}", "{:2.6}");
    let rough = about_a_quarter();
    assert_eq!(format!("{rough:.3}|{rough:7.2}|{rough:07.2}"), "~0.250|  ~0.25|~000.25");
    assert_eq!(format!("{:8}", stone(2)), "  0.3333");
}

#[test]
fn figures_are_ordered_by_value() {
    let mut figures = [stone(2), about_a_quarter(), stone(0), stone(4)];
    figures.sort();
    assert_eq!(figures, [stone(4), about_a_quarter(), stone(2), stone(0)]);
    assert_ne!(stone(3), about_a_quarter());
}

#[test]
fn rates_give_up_their_items() {
    let rates = Odds::of(Mine::table()).arg("luck", 3).items().unwrap();
    let names: Vec<_> = rates.into_iter().map(|rate: Rate| rate.name).collect();
    assert_eq!(names, ["Ore", "Stone"]);
}

#[test]
fn an_error_tells_its_kind_and_source() {
    let missing = Odds::of(Mine::table()).items().unwrap_err();
    assert_eq!(missing.kind(), OddsErrorKind::Argument);
    assert!(missing.source().unwrap().is::<RollError>());
    let unknown = Odds::of(Mob::table()).rate("Honey").unwrap_err();
    assert_eq!((unknown.kind(), unknown.source().is_none()), (OddsErrorKind::UnknownTarget, true));
}

/// They cross threads, even where the items cannot.
const _: () = {
    const fn crosses_threads<T: Send + Sync>() {}
    type Item = std::rc::Rc<str>;
    crosses_threads::<(Odds<'_, Item>, Simulation<'_, Item>, Target<'_>, OddsError)>();
    crosses_threads::<(Figure, Rate, Rates, Tally, Wait)>();
    crosses_threads::<(Sample<'_, Item>, Count, Total, Worth)>();
};
