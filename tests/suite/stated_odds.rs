//! The odds that rustdoc and the report state, read back from their words and set against the
//! analysis.

use std::collections::BTreeMap;

use loot_compiler::present::describe::{self, Style};
use loot_compiler::rust::Invocation;
use loot_files::{File, Format};
use loot_table::odds::{Odds, Target};
use loot_table::{LootRng, Tables};

use crate::reference::formula::Amount;
use crate::reference::game::{self, Args, Game, Gives, Named, Params, Table};
use crate::reference::generate::{args, games};
use crate::support::scaled;

const GUARD: &str = " if ";
const LONG_RUN: &str = "in the long run";
const BEFORE_PITY: &str = " before ";
const AT_MOST: &str = "unless earlier chances leave less";
const ROW_ALONE: &str = "besides the other rows of this name";
const COUNTING_EMPTY: &str = ", counting ";
const FIRST_PICK: &str = "on the first unique pick";
const OVERALL: &str = " of the rolls of ";
const CERTAIN: &str = "certain on roll ";
const OWN_TRY: &str = " when no earlier entry passes";
const CUT_OFF: &str = "as the cap of ";
const CAPPED: &str = "unless the cap of ";

/// The figure that some words start with, as exactly as they give it.
struct Figure {
    value: f64,
    error: f64,
}

impl Figure {
    fn read(words: &str) -> Option<Self> {
        // What follows a row's own try is its share of the rolls.
        if let Some((_, after)) = words.split_once(OWN_TRY) {
            return Self::read(after.strip_prefix(", so ")?);
        }
        if words.starts_with("always") {
            return Some(Self { value: 1.0, error: 1e-9 });
        }
        let (percent, after) = words.split_once('%')?;
        let rounded = percent.parse::<f64>().ok()? / 100.0;
        let Some(fraction) = after.strip_prefix(" (") else {
            return Some(Self { value: rounded, error: 5e-4 * rounded });
        };
        let (part, whole) = fraction.split_once(')')?.0.split_once('/')?;
        let value = part.parse::<f64>().unwrap() / whole.parse::<f64>().unwrap();
        assert!((value - rounded).abs() <= 5e-4 * value, "{words}");
        Some(Self { value, error: 1e-9 })
    }

    fn is(&self, truth: f64) -> bool {
        (truth - self.value).abs() <= self.error
    }
}

/// One table of a game, with the words for its rows.
struct Subject<'a> {
    game: &'a Game,
    /// The named table that it is, or is written in.
    owner: usize,
    path: Vec<&'a str>,
    table: &'a Table,
    words: &'a [describe::RowText],
}

impl Subject<'_> {
    /// The game with this table as its last, changed as far as its words allow and no further.
    fn under_its_conditions(&self) -> Game {
        let mut table = self.table.clone();
        for (at, (row, words)) in table.rows.iter_mut().zip(self.words).enumerate() {
            let is_repeat = self.table.rows[..at].iter().any(|earlier| earlier.name == row.name);
            if (words.odds.contains(ROW_ALONE) || words.odds.contains(CUT_OFF)) && is_repeat {
                row.name = format!("Twin{at}");
            }
            match &mut row.gives {
                _ if !words.odds.contains(COUNTING_EMPTY) => {}
                Gives::Item(item) => item.quantity = Some(Amount::between(1, 1)),
                Gives::Table(_, rolls) => rolls.as_mut().unwrap().count = Amount::between(1, 1),
                Gives::Nothing => unreachable!("it has no amount"),
            }
        }
        // Empty stacks and a renamed `Nothing` would count against it.
        table.cap.take_if(|_| {
            self.words
                .iter()
                .any(|words| words.odds.contains(COUNTING_EMPTY) || words.odds.contains(ROW_ALONE))
        });
        let mut game = self.game.clone();
        game.tables[self.owner] = Named { table, ..game.tables[self.owner].clone() };
        game.tables.truncate(self.owner + 1);
        game
    }

    fn check(&self, whole: &Tables, tried: &[Args], seen: &mut BTreeMap<&str, usize>) {
        // A twin with a name of its own would leave the `or_better` that lists it.
        let is_listed_twin = |(at, words): (usize, &describe::RowText)| {
            words.odds.contains(ROW_ALONE)
                && (0..self.words.len()).any(|by| self.table.lists(by, at))
        };
        if self.words.iter().enumerate().any(is_listed_twin) {
            return;
        }
        let game = self.under_its_conditions();
        let (tables, root) = (Tables::from_json(game.json()).unwrap(), game.root_name());
        let (is_affordable, is_whole_affordable) = (has_long_run(&game), has_long_run(self.game));
        for &args in tried {
            let mut overall_odds = odds(whole, &root, args);
            let mut with_pity = odds(&tables, &root, args);
            let mut without_pity = odds(&tables, &root, args).without_pity();
            for (row, words) in game.root().rows.iter().zip(self.words) {
                let words = words.odds.as_str();
                let Some(figure) = Figure::read(words) else { continue };
                if words.contains(GUARD) && row.guard.is_some_and(|guard| !guard.holds(args)) {
                    continue;
                }
                // Out of its parent a table has lost the cap, and a path finds every row of a name.
                let namesakes = game.root().rows.iter().filter(|other| other.name == row.name);
                if words.contains(CUT_OFF) && (game.root().cap.is_none() || namesakes.count() > 1) {
                    continue;
                }
                let about = || format!("`{words}` of {}\n{}{args:?}", row.name, self.game.inline());
                let target = [row.name.as_str()];
                let target = Target::Path(&target);
                let odds = match words.contains(BEFORE_PITY) {
                    true => &mut without_pity,
                    false if is_affordable => &mut with_pity,
                    false => continue,
                };
                let truth = odds.rate(target).unwrap().chance.to_f64();
                let is_cut =
                    (words.contains(AT_MOST) || words.contains(CAPPED)) && truth < figure.value;
                assert!(figure.is(truth) || is_cut, "{truth} for {}", about());

                if let Some(certain) = words.split(CERTAIN).nth(1).filter(|_| is_affordable) {
                    let (roll, exceptions) = certain.split_once(',').unwrap_or((certain, ""));
                    let excuses =
                        ["other tables share", "rarer entries", "served first", "reset by"];
                    if !excuses.iter().any(|excuse| exceptions.contains(excuse)) {
                        let worst = with_pity.wait(target).unwrap().worst_case().unwrap();
                        assert!(worst <= roll.parse().unwrap(), "{worst} for {}", about());
                    }
                }
                if words.contains(OVERALL) && is_whole_affordable {
                    let overall = Figure::read(words.split_once(", which is ").unwrap().1).unwrap();
                    let path = [&self.path[..], &[row.name.as_str()]].concat();
                    let rate = overall_odds.rate(Target::Path(&path)).unwrap();
                    assert!(overall.is(rate.chance.to_f64()), "{} for {}", rate.chance, about());
                }
                for (phrase, count) in seen.iter_mut() {
                    *count += usize::from(words.contains(phrase));
                }
            }
        }
    }
}

/// Chains over several `steady` counters take too long to solve.
fn has_long_run(game: &Game) -> bool {
    game.inline().matches("steady").count() <= 1
}

fn odds<'a>(tables: &'a Tables, name: &str, args: Args) -> Odds<'a> {
    let odds = Odds::of(tables.get(name).unwrap());
    odds.arg("luck", args.luck).arg("deep", args.deep).arg("biome", args.biome)
}

#[test]
fn no_stated_figure_is_contradicted_by_the_analysis() {
    let phrases = [
        GUARD,
        LONG_RUN,
        BEFORE_PITY,
        AT_MOST,
        ROW_ALONE,
        COUNTING_EMPTY,
        FIRST_PICK,
        OVERALL,
        CERTAIN,
        OWN_TRY,
        CAPPED,
    ];
    let mut seen = BTreeMap::from(phrases.map(|phrase| (phrase, 0)));
    let mut rng = LootRng::new(11);
    for game in games(11, false).take(scaled(750)) {
        let bytes = game.json().into_bytes();
        let model = loot_files::compile(&File::new("game", Format::Json, bytes).into()).model;
        let words = describe::rows(&model, Style::Plain);
        let whole = Tables::from_json(game.json()).unwrap();
        for (owner, named) in game.tables.iter().enumerate() {
            let count = if named.params != Params::None { 4 } else { 1 };
            let tried: Vec<_> = (0..count).map(|_| args(&mut rng)).collect();
            let mut pending = vec![(Vec::new(), &named.table)];
            while let Some((path, table)) = pending.pop() {
                for row in &table.rows {
                    if let Gives::Table(game::Target::Inline(inner), _) = &row.gives {
                        pending.push(([&path[..], &[row.name.as_str()]].concat(), inner));
                    }
                }
                let name = path.iter().fold(format!("T{owner}"), |name, part| name + "." + part);
                let words = &words[model.tables.iter().position(|t| t.path == name).unwrap()];
                Subject { game: &game, owner, path, table, words }.check(&whole, &tried, &mut seen);
            }
        }
    }
    assert!(seen.values().all(|&count| count >= 5), "too few cases: {seen:?}");
}

/// The words for the last row of this name.
fn stated(source: &str, entry: &str) -> String {
    let Invocation { model, emitted, diagnostics, .. } =
        Invocation::compile(source.parse().unwrap());
    assert!(emitted.is_some(), "{diagnostics:?}");
    let rows = model.tables.iter().flat_map(|table| &table.rows);
    let words = describe::rows(&model, Style::Plain).into_iter().flatten();
    rows.zip(words).filter(|(row, _)| row.name.text == entry).last().unwrap().1.odds
}

#[test]
fn a_figure_is_true_or_says_when_it_holds() {
    for (source, words) in [
        ("enum T(a: bool) { Coins: 70%, Rune: 30%, X: 5% if a }", "0% if a"),
        ("enum T(a: bool) { Coins: 70%, X: 50% if a, Rune: rest }", "30% (3/10) if a"),
        (
            "enum T(a: bool) { Event: 90% if a, X: 50%, Nothing: rest }",
            "50% (1/2), unless earlier chances leave less",
        ),
        ("enum T(a: bool) { Event: 50% if a, X: 50%, Nothing: rest }", "50% (1/2)"),
        ("#[pity(steady)] X: 10%, B: rest", "10% (1/10) in the long run, with steady pity"),
        (
            "A: 5%, #[pity(steady, reset_by = [A])] X: 10%, B: rest",
            "10% (1/10) before pity, which is steady but may not keep that rate, reset by A",
        ),
        (
            "#[pity(by = 90)] A: 1%, #[pity(by = 10)] X: 5%, B: rest",
            "5% (1/20) before pity, certain on roll 10, though rarer entries with pity come first",
        ),
        ("#[pity(by = 9)] A: 1 => table!<X: 1, Y: 1>, B: 9", "50% (1/2)"),
        ("enum T(a: bool) { A: 10% if a => table!<X: 1, Y: 1>, B: rest }", "50% (1/2)"),
        (
            "pity Luck; struct T { #[pity(by = 9)] A: 1%, B: 50% => table!<X: 1, Y: 1> }",
            "50% (1/2), which is 25% (1/4) of the rolls of T",
        ),
        ("struct T { A[2 unique] => table!<X: 1, Y: 3> }", "25% (1/4) on the first unique pick"),
        ("struct T { X(0..=2) }", "always, counting any stack of 0"),
        ("X(1): 1, X(2): 3", "75% (3/4), besides the other rows of this name"),
    ] {
        assert_eq!(stated(source, "X"), words, "{source}");
    }
}
