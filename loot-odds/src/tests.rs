//! Every user of a distribution, given one that is not uniform.

use loot_runtime::pick::Share;
use loot_runtime::plan::Kind;
use loot_runtime::sample::Ratio;

use crate::Figure;
use crate::amount::Amount;
use crate::analysis::Analysis;
use crate::distribution::Distribution;
use crate::graph::{Distinct, Gives, NodeId, Rolls, Row, Rule, Stack};
use crate::limits;
use crate::matcher::Matcher;
use crate::measures::figures;
use crate::pity;
use crate::statistic::Statistics;

/// 0, 1 or 3, with chances of 1/8, 2/8 and 5/8. Its mean is 17/8.
fn skewed() -> Distribution {
    Distribution::weighted(&[(0, 1), (1, 2), (3, 5)])
}

fn chance(numerator: u128, denominator: u128) -> Share {
    Share::Chance(Ratio { numerator, denominator })
}

/// A pick of single items, named by their positions, and a table with one row that rolls it.
struct Game {
    analysis: Analysis<'static>,
    pick: NodeId,
}

fn stack(quantity: Amount) -> Gives {
    Gives::Stack(Stack { quantity, properties: None })
}

impl Game {
    fn new(shares: &[Share], rules: Vec<Rule>) -> Self {
        let mut analysis = Analysis::new();
        analysis.set_budget(limits::QUERY_STEPS);
        let row = |(at, &share): (usize, _)| {
            let name = analysis.graph.key(["A", "B", "C", "D"][at]);
            let mut row = Row::new(name, share, stack(Amount::Range(1, 1)));
            row.group = Some(at as u32);
            row
        };
        let rows = shares.iter().enumerate().map(row).collect();
        let pick = analysis.graph.add(Kind::One, rows, rules);
        Self { analysis, pick }
    }

    /// The figures of item 0, from a row that always drops.
    fn figures(mut self, gives: Gives) -> Statistics<Figure> {
        let (analysis, each) = (&mut self.analysis, &Matcher::EachItem);
        let root =
            analysis.graph.add(Kind::All, vec![Row::new(0, chance(1, 1), gives)], Vec::new());
        let long_run = pity::long_run(analysis, root, each).unwrap().remove(&0);
        let written = |statistic| Ok(figures::of_table(analysis, root, each, statistic)?.figure(0));
        long_run.unwrap_or_else(|| Statistics::try_each(written).unwrap())
    }

    fn rolled(self, times: Distribution, unique: bool) -> Statistics<Figure> {
        let rolls = Rolls { node: self.pick, times };
        self.figures(if unique {
            Gives::Unique(rolls, Distinct::Rows)
        } else {
            Gives::Repeat(rolls)
        })
    }
}

fn fractions(figures: Statistics<Figure>) -> [String; 3] {
    [figures.chance, figures.quantity, figures.stacks].map(|figure| figure.fraction().unwrap())
}

#[test]
fn a_quantity() {
    let mut game = Game::new(&[Share::Rest], Vec::new());
    let quantity = game.analysis.graph.formulas.with_odds(skewed());
    let figures = game.figures(stack(quantity));
    assert_eq!(fractions(figures), ["7/8", "17/8", "7/8"]);
}

#[test]
fn the_widest_quantity_is_not_listed() {
    let widest = Amount::Range(0, u32::MAX);
    let figures = Game::new(&[Share::Rest], Vec::new()).figures(stack(widest));
    let positive = "4294967295/4294967296";
    assert_eq!(fractions(figures), [positive, "4294967295/2", positive]);
}

#[test]
fn repeated_rolls() {
    let figures = Game::new(&[Share::Weight(1); 2], Vec::new()).rolled(skewed(), false);
    // 2/8 * 1/2 + 5/8 * 7/8
    assert_eq!(fractions(figures), ["43/64", "17/16", "17/16"]);
}

#[test]
fn too_many_rolls_for_an_exact_chance() {
    let rolls = Distribution::weighted(&[(0, 1), (700, 2), (4_000, 5)]);
    let figures = Game::new(&[chance(1, 1_000), Share::Rest], Vec::new()).rolled(rolls, false);
    let within = |rolls| 1.0 - 0.999f64.powi(rolls);
    assert!(!figures.chance.is_exact());
    assert!(
        (figures.chance.to_f64() - (2.0 * within(700) + 5.0 * within(4_000)) / 8.0).abs() < 1e-12
    );
}

#[test]
fn unique_picks_by_weight_and_by_chance() {
    let by_weight = [1, 1, 2, 2].map(Share::Weight);
    let by_chance = [chance(1, 6), chance(1, 6), chance(1, 3), chance(1, 3)];
    for shares in [by_weight, by_chance] {
        let figures = Game::new(&shares, Vec::new()).rolled(skewed(), true);
        // Item 0 is the last of the four with a chance of 11/30: 2/8 * 1/6 + 5/8 * 19/30.
        assert_eq!(fractions(figures), ["7/16"; 3]);
    }
}

#[test]
fn rolls_that_move_a_counter() {
    let every_second = Rule { counter: Some(0), by: 2, ..Rule::default() };
    let game = Game::new(&[Share::Weight(0), Share::Weight(1)], vec![every_second]);
    // One roll hits half of the time, and three always do.
    assert_eq!(fractions(game.rolled(skewed(), false)), ["3/4", "17/16", "17/16"]);
}
