//! Random games, compiled in every form, against the reference.

use std::collections::{BTreeMap, BTreeSet};

use loot_table::odds::Odds;
use loot_table::{LootRng, Tables};
use num_traits::Zero;
use rand::{Rng, RngExt};

use super::Project;
use crate::reference::Q;
use crate::reference::game::{Args, Counters, Game, Params};
use crate::reference::generate::{Size, args, linked_games, refusals};
use crate::reference::haul::Stack;
use crate::reference::naive::{figures, outcomes};
use crate::reference::sequence::{Origin, Sequence};
use crate::reference::setup::Setup;
use crate::support::scaled;

const UNFILTERED_ROUNDS: usize = 50;

/// The arguments at which `player.rs` asks for odds.
const ODDS_ARGS: Args = Args { luck: 1, deep: true, biome: "Swamp" };

/// The unfiltered rounds, and then the filtered ones.
fn rounds(game: &Game, params: Params, rng: &mut LootRng) -> Vec<Setup> {
    let filters = [game, &game.with_named_items()].map(|game| refusals(game, rng)).concat();
    let round = |refused| {
        let mut args = args(rng);
        if rng.random_ratio(1, 8) {
            args.luck = if rng.random() { i32::MIN } else { i32::MAX };
        }
        Setup {
            args: params.fit(args),
            counters: rng.random_ratio(4, 5).then(Counters::new),
            refused,
            rescales: false,
        }
    };
    let filters = filters.into_iter().filter(|refused| !refused.is_empty());
    std::iter::repeat_n(Vec::new(), UNFILTERED_ROUNDS).chain(filters).map(round).collect()
}

fn spell(Setup { args, counters, refused, .. }: &Setup) -> String {
    let Args { luck, deep, biome } = args;
    format!("{luck} {deep} {biome} {} {}\n", counters.is_some(), refused.join(" "))
}

/// As `player.rs` prints them.
fn tree(stacks: &[Stack]) -> String {
    stacks
        .iter()
        .map(|stack| format!("{}({}) {{{}}} ", stack.item, stack.quantity, tree(&stack.properties)))
        .collect()
}

/// The line of each round when it is typed, and when it is by handle.
fn expected_drops(game: &Game, index: usize, rounds: &[Setup]) -> (Vec<String>, Vec<String>) {
    let (mut sequence, mut rng) = (Sequence::new(game), LootRng::new(1));
    let mut counters = Counters::new();
    let play = |round: &Setup| {
        let mut setup = round.clone();
        setup.counters = setup.counters.map(|_| counters.clone());
        let (stacks, origins) = sequence.roll(&game.tables[index].table, &mut setup, &mut rng);
        counters = setup.counters.unwrap_or(counters.clone());
        let origins: Vec<_> =
            origins.into_iter().map(|Origin { path, guaranteed }| (path, guaranteed)).collect();
        let (stacks, word) = (tree(&stacks), rng.clone().next_u32());
        (format!("{stacks} {word}"), format!("{stacks}{origins:?} {word}"))
    };
    rounds.iter().map(play).unzip()
}

/// By brute force, or where the outcomes are too many, as the game has them in a single file.
fn expected_odds(game: &Game, index: usize, size: Size) -> Vec<String> {
    let setup = Setup { args: ODDS_ARGS, ..Setup::default() };
    let table = &game.tables[index].table;
    let listed = (size == Size::Small).then(|| outcomes(game, table, &setup, 200)).flatten();
    let rates: BTreeMap<String, [Q; 3]> = if let Some(outcomes) = listed {
        let rate = |item: String| (item.clone(), figures(&outcomes, |stack| stack.item == item));
        game.items().into_iter().map(rate).collect()
    } else {
        let (tables, Args { luck, deep, biome }) =
            (Tables::from_json(game.json()).unwrap(), ODDS_ARGS);
        let odds = Odds::of(tables.get(&format!("T{index}")).unwrap()).without_pity();
        let rates = odds.arg("luck", luck).arg("deep", deep).arg("biome", biome).items().unwrap();
        let exact = rates.iter().map(|rate| {
            let figures = [&rate.chance, &rate.mean_quantity, &rate.mean_stacks];
            (rate.name.into(), figures.map(|figure| figure.fraction().unwrap().parse().unwrap()))
        });
        exact.collect()
    };
    let possible = rates.into_iter().filter(|(_, [chance, ..])| !chance.is_zero());
    let fraction = |figure: Q| format!("{}/{}", figure.numer(), figure.denom());
    possible.map(|(name, figures)| format!("{name} {}", figures.map(fraction).join(" "))).collect()
}

/// A module with the game inline, in `part0` and so on, and from its file, in `included`.
fn module(game: &Game, number: usize) -> String {
    let invocation = |name: &str, text: &str| {
        format!("pub mod {name} {{ loot_table::loot_table! {{ {text} }} }}\n")
    };
    let mut text =
        invocation("included", &format!("{} include \"games/{number}.json\";", game.preamble()));
    for (part, inside) in game.invocations().iter().enumerate() {
        text += &invocation(&format!("part{part}"), inside);
    }
    format!("mod game{number} {{ {text} }}\n")
}

/// The statements that play a table of `module`, typed and by handle.
fn calls(game: &Game, index: usize, module: &str, case: &str, form: &str) -> String {
    let (named, table) = (&game.tables[index], format!("{module}::T{index}"));
    let args = match named.params {
        Params::None => "",
        Params::Narrow => "round.luck as i8, round.deep",
        Params::All => "round.luck, round.deep, round.biome",
    };
    let roll = if game.reaches_pity(&named.table) {
        format!(
            "(if round.with_pity {{ {table}::roll(rng, &mut state, {args}) }} \
             else {{ {table}::roll_without_pity(rng, {args}) }})"
        )
    } else {
        format!("{table}::roll(rng, {args})")
    };
    format!(
        "let mut state = {module}::Luck::default();\n\
         play_typed({case:?}, \"{form} typed\", &mut |rng, round| typed!({roll}));\n\
         play_handle({case:?}, {form:?}, {table}::table());\n"
    )
}

/// What one form of one table should print.
struct Transcript {
    label: String,
    lines: Vec<String>,
    game: String,
}

struct Program {
    project: Project,
    modules: String,
    main: String,
    item_names: BTreeSet<String>,
    expected: Vec<Transcript>,
}

impl Program {
    fn add(&mut self, number: usize, game: &Game, size: Size, rng: &mut LootRng) {
        let (path, in_file) = (format!("games/{number}.json"), game.with_named_items());
        self.project.write(&path, &game.json());
        self.item_names.extend(in_file.items());
        self.modules += &module(game, number);
        self.main += &format!(
            "let (baked, loaded) = (loot_table::include_tables!({path:?}), Tables::load({path:?}).unwrap());\n"
        );
        for (index, named) in game.tables.iter().enumerate() {
            let (case, rounds) = (format!("{number}-{index}"), rounds(game, named.params, rng));
            self.project.write(
                &format!("rounds/{case}.txt"),
                &rounds.iter().map(spell).collect::<String>(),
            );
            let odds = expected_odds(&in_file, index, size);
            let file_drops = expected_drops(&in_file, index, &rounds);
            let inline_drops = if game.has_item_type && !game.yields_names(index) {
                expected_drops(game, index, &rounds)
            } else {
                file_drops.clone()
            };
            let mut expect = |form: &str, lines: Vec<String>| {
                let label = format!("{case} {form}");
                self.expected.push(Transcript { label, lines, game: game.inline() });
            };
            let part = format!("part{}", named.invocation);
            for (form, module, (typed, drops)) in
                [("inline", &*part, &inline_drops), ("included", "included", &file_drops)]
            {
                self.main += &calls(game, index, &format!("game{number}::{module}"), &case, form);
                expect(&format!("{form} typed"), typed[..UNFILTERED_ROUNDS].into());
                expect(form, [&drops[..], &odds].concat());
            }
            for form in ["baked", "loaded"] {
                self.main += &format!(
                    "play_handle({case:?}, {form:?}, {form}.get(\"T{index}\").unwrap());\n"
                );
                expect(form, [&file_drops.1[..], &odds].concat());
            }
        }
    }

    fn run(&self) -> String {
        let Self { modules, main, .. } = self;
        let variants = Vec::from_iter(self.item_names.clone()).join(", ");
        let source = format!(
            "{}\n#[derive(Clone, Debug)]\npub enum Treasure {{ Special(u8), {variants} }}\n{modules}fn main() {{ {main} }}",
            include_str!("player.rs")
        );
        self.project.write("src/main.rs", &source);
        self.project.run()
    }
}

#[test]
fn inline_linked_included_baked_and_loaded_games_give_the_drops_and_odds_of_the_reference() {
    let project = Project::new("random_games", "loot_table");
    let mut program = Program {
        project,
        modules: String::new(),
        main: String::new(),
        item_names: BTreeSet::new(),
        expected: Vec::new(),
    };
    let mut rng = LootRng::new(9);
    let games = [Size::Small, Size::Wide]
        .into_iter()
        .flat_map(|size| linked_games(9, size).take(scaled(16)).map(move |game| (game, size)));
    for (number, (game, size)) in games.enumerate() {
        program.add(number, &game, size, &mut rng);
    }
    for feature in [
        "super::part0",
        "super::part1",
        "type Item",
        "#[item",
        "#[pity",
        "unique",
        "unique items",
        "#[group",
        "luck",
        "first enum",
        "first!<",
        " cap ",
        "or_better",
        "binomial(",
        ") { ",
        "(luck + 1, deep)",
    ] {
        assert!(program.modules.matches(feature).count() >= 3, "{feature}");
    }

    let output = program.run();
    let mut printed = BTreeMap::<_, Vec<_>>::new();
    for (label, line) in output.lines().map(|line| line.split_once(": ").unwrap()) {
        printed.entry(label).or_default().push(line);
    }
    for Transcript { label, lines, game } in &program.expected {
        let printed = &printed[&**label];
        for at in 0..printed.len().max(lines.len()) {
            let (ours, expected) = (printed.get(at).copied(), lines.get(at).map(String::as_str));
            assert_eq!(ours, expected, "line {} of {label} in\n{game}", at + 1);
        }
    }
}
