//! Every user of a distribution, given one that is not uniform.

use loot_runtime::pick::Share;
use loot_runtime::plan::Kind;
use loot_runtime::sample::Ratio;

use crate::Figure;
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::graph::{Edge, NodeId, Rule, Yields};
use crate::limits;
use crate::matcher::Matcher;
use crate::measure::Measures;
use crate::pity;

/// 0, 1 or 3, with chances of 1/8, 2/8 and 5/8. Its mean is 17/8.
fn skewed() -> Distribution {
    Distribution::weighted(&[(0, 1), (1, 2), (3, 5)])
}

fn chance(numerator: u128, denominator: u128) -> Share {
    Share::Chance(Ratio { numerator, denominator })
}

/// A pick of single items, named by their positions, and a table with one row that rolls it.
struct Game {
    analysis: Analysis,
    pick: NodeId,
    has_pity: bool,
}

impl Game {
    fn new(shares: &[Share], rules: Vec<Rule>) -> Self {
        let mut analysis = Analysis::new();
        analysis.budget = Budget::new(limits::QUERY_STEPS);
        let edge = |(&share, entry): (&Share, u16)| Edge {
            leaf: None,
            name: entry.into(),
            entry,
            share,
            yields: Yields::Item(Distribution::uniform(1, 1)),
            properties: None,
        };
        let (edges, has_pity) = (shares.iter().zip(0..).map(edge).collect(), !rules.is_empty());
        let pick = analysis.graph.add(Kind::One, edges, rules, has_pity, &mut analysis.budget);
        Self { analysis, pick: pick.unwrap(), has_pity }
    }

    /// The figures of item 0, from a row that always drops.
    fn figures(mut self, yields: Yields) -> Measures<Figure> {
        let analysis = &mut self.analysis;
        let edges = vec![Edge {
            name: 0,
            leaf: None,
            entry: 0,
            share: chance(1, 1),
            yields,
            properties: None,
        }];
        let root = analysis
            .graph
            .add(Kind::All, edges, Vec::new(), self.has_pity, &mut analysis.budget)
            .unwrap();
        let figures = match pity::long_run(analysis, root, &Matcher::EachItem).unwrap().remove(&0) {
            Some(figures) => Ok(figures),
            None => Measures::try_each(|measure| {
                let figures = analysis.table(root, &Matcher::EachItem, measure)?;
                Ok(Figure::new(figures.get(0), figures.exact))
            }),
        };
        figures.unwrap()
    }

    fn rolled(self, rolls: Distribution, unique: bool) -> Measures<Figure> {
        let node = self.pick;
        self.figures(Yields::Table { node, rolls, unique })
    }
}

fn fractions(figures: Measures<Figure>) -> [String; 3] {
    [figures.chance, figures.quantity, figures.stacks].map(|figure| figure.fraction().unwrap())
}

#[test]
fn a_quantity() {
    let figures = Game::new(&[Share::Rest], Vec::new()).figures(Yields::Item(skewed()));
    assert_eq!(fractions(figures), ["7/8", "17/8", "7/8"]);
}

#[test]
fn the_widest_quantity_is_not_listed() {
    let widest = Distribution::uniform(0, u32::MAX);
    let figures = Game::new(&[Share::Rest], Vec::new()).figures(Yields::Item(widest));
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
    let every_second = Rule {
        row: 0,
        counter: Some(0),
        steady: false,
        by: 2,
        ramps: Vec::new(),
        reset_by: Vec::new(),
    };
    let game = Game::new(&[Share::Weight(0), Share::Weight(1)], vec![every_second]);
    // One roll hits half of the time, and three always do.
    assert_eq!(fractions(game.rolled(skewed(), false)), ["3/4", "17/16", "17/16"]);
}
