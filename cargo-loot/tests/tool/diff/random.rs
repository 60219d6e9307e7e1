//! Any single edit to a random game is reported, and nothing else is.

use std::collections::BTreeSet;

use loot_compiler::rust::Invocation;
use loot_table::LootRng;
use rand::RngExt;
use serde_json::Value;

use crate::Folder;
use crate::reference::formula::{Amount, Linear, Number, Op, Term};
use crate::reference::game::{
    Game, Gives, Guard, Kind, Odds, Pity, Ramp, Rolls, Row, Table, Target, Unique,
};
use crate::reference::generate::games;
use crate::reference::legality::{Form, faults};

/// Edits a row of a table, or gives `None` if that row lacks the part.
type Edit = fn(&mut Table, usize) -> Option<()>;

const EDITS: &[Edit] = &[
    |table, at| {
        match &mut table.rows[at].odds {
            Odds::Weight(tenths) => *tenths += 1,
            Odds::Chance(part, _) => *part += 1,
            Odds::WeightOf(number) | Odds::ChanceOf(_, number) => match number {
                Number::Whole(linear) | Number::Tenths(linear) | Number::HalfAgain(linear) => {
                    linear.base += 1
                }
                Number::Listed([_, tenths, _]) | Number::Either(tenths, _) => *tenths += 1,
            },
            odds @ (Odds::Always | Odds::Rest) => *odds = Odds::Chance(1, 77),
        }
        Some(())
    },
    |table, at| table.rows[at].guard.take().map(drop),
    |table, at| table.rows[at].guard.replace(Guard::LuckAbove(37)).map(drop),
    |table, at| {
        let Gives::Item(item) = &mut table.rows[at].gives else { return None };
        let Amount::Range { high: Linear { base, .. }, .. } = item.quantity.as_mut()? else {
            return None;
        };
        *base += 1;
        Some(())
    },
    |table, at| {
        let Gives::Item(item) = &mut table.rows[at].gives else { return None };
        item.special = Some(1);
        Some(())
    },
    |table, at| {
        let Gives::Item(item) = &mut table.rows[at].gives else { return None };
        let Amount::Formula(term) = item.quantity.as_mut()? else { return None };
        *term = Op::Add.of(term.clone(), Op::Dice.of(Term::constant(2), Term::constant(4)));
        Some(())
    },
    |table, at| {
        let Gives::Item(item) = &mut table.rows[at].gives else { return None };
        item.properties.take().map(drop)
    },
    |table, at| table.rows[at].modifier.properties.take().map(drop),
    |table, at| {
        table.rows[at]
            .modifier
            .properties
            .as_mut()
            .map(|braces| braces.rows[0].odds = Odds::Chance(1, 11))
    },
    |table, at| {
        let Row { gives: Gives::Table(..), modifier, .. } = &mut table.rows[at] else {
            return None;
        };
        modifier.quantity = Some(Amount::between(2, 5));
        Some(())
    },
    |table, _| table.cap.as_mut().map(|cap| *cap += 1),
    |table, _| table.cap.take().map(drop),
    |table, at| pity(table, at)?.or_better.take().map(drop),
    |table, _| (table.kind == Kind::First).then(|| table.kind = Kind::AllOf),
    |table, at| rolls(table, at).map(|rolls| rolls.count = Amount::between(0, 4)),
    |table, at| {
        rolls(table, at).map(|rolls| rolls.unique = rolls.unique.xor(Some(Unique::Entries)))
    },
    |table, at| match &mut table.rows[at].gives {
        Gives::Table(Target::Named { index, .. }, _) => index.checked_sub(1).map(|to| *index = to),
        _ => None,
    },
    |table, at| {
        let Gives::Table(Target::Named { more_luck, .. }, _) = &mut table.rows[at].gives else {
            return None;
        };
        *more_luck += 1;
        Some(())
    },
    |table, at| table.rows[at].pity.take().map(drop),
    |table, at| pity(table, at).map(|pity| pity.by = Some(7)),
    |table, at| pity(table, at).map(|pity| pity.ramps.push(Ramp { from: 4, step_percent: 5 })),
    |table, at| {
        pity(table, at)
            .map(|pity| *pity = Pity { steady: true, by: None, ramps: Vec::new(), ..pity.clone() })
    },
    |table, at| pity(table, at).map(|pity| pity.counter += "x"),
    |table, at| pity(table, at)?.reset_by.take().map(drop),
    |table, at| {
        table
            .rows
            .get_mut(at)
            .map(|row| row.name += "x")
            .filter(|()| table.rows[at].gives != Gives::Nothing)
    },
    |table, at| (table.rows.len() > 1).then(|| drop(table.rows.remove(at))),
    |table, at| {
        table.rows.insert(at, Row::new("Nothing", Odds::Chance(1, 1_000), Gives::Nothing));
        Some(())
    },
    |table, at| (table.rows[at].name != table.rows[0].name).then(|| table.rows.swap(0, at)),
    |table, _| {
        table.kind = if table.kind == Kind::OneOf { Kind::AllOf } else { Kind::OneOf };
        Some(())
    },
];

fn rolls(table: &mut Table, at: usize) -> Option<&mut Rolls> {
    if let Gives::Table(_, rolls) = &mut table.rows[at].gives { rolls.as_mut() } else { None }
}

fn pity(table: &mut Table, at: usize) -> Option<&mut Pity> {
    table.rows[at].pity.as_mut()
}

/// Edits a random row, which may be in an inline table.
fn apply(edit: Edit, table: &mut Table, rng: &mut LootRng) -> Option<()> {
    let at = rng.random_range(0..table.rows.len());
    match table.rows[at].inner_mut() {
        Some(inner) if rng.random() => apply(edit, inner, rng),
        _ => edit(table, at),
    }
}

/// The reference does not judge what its generator never writes, so the checker is asked too.
fn is_legal(game: &Game) -> bool {
    let compile = || Invocation::compile(game.inline().parse().unwrap());
    faults(game, Form::Inline).is_empty() && compile().emitted.is_some()
}

/// The games as one file, in which table `T1` of game 7 is `G7T1`.
fn source(games: &[Game]) -> String {
    let invocation = |(number, game): (usize, &Game)| {
        let rename =
            |text: String, at| text.replace(&format!(" T{at}"), &format!(" G{number}T{at}"));
        format!("loot_table! {{ {} }}\n", (0..game.tables.len()).fold(game.inline(), rename))
    };
    games.iter().enumerate().map(invocation).collect()
}

fn review(old: &str, new: &str) -> Value {
    Folder::with(&[("old.rs", old), ("new.rs", new)])
        .out("diff old.rs new.rs --json")
        .parse()
        .unwrap()
}

#[test]
fn any_single_edit_is_reported_in_its_table_and_no_other() {
    let mut rng = LootRng::new(11);
    let (mut olds, mut news, mut edited) = (Vec::new(), Vec::new(), BTreeSet::new());
    // The long run of many counters is slow to solve.
    let is_quick = |game: &Game| game.rows().filter(|row| row.pity.is_some()).count() <= 2;
    let mut games =
        games(11, false).filter(is_quick).map(|game| Game { has_item_type: true, ..game });
    for &edit in EDITS.iter().cycle().take(6 * EDITS.len()) {
        for old in &mut games {
            let (mut new, at) = (old.clone(), rng.random_range(0..old.tables.len()));
            let is_applied = apply(edit, &mut new.tables[at].table, &mut rng).is_some();
            if is_applied && is_legal(&new) && new.inline() != old.inline() {
                edited.insert(format!("G{}T{at}", olds.len()));
                olds.push(old);
                news.push(new);
                break;
            }
        }
    }
    let review = review(&source(&olds), &source(&news));
    let edits = review["edits"].as_array().unwrap().iter();
    let reported: BTreeSet<String> =
        edits.map(|edit| edit["table"].as_str().unwrap().into()).collect();
    assert_eq!(reported, edited);
    assert_eq!(review["unknown"], Value::Array(Vec::new()));
}

#[test]
fn a_game_that_is_unedited_or_respelt_reports_nothing() {
    let mut games: Vec<Game> = games(12, false).take(60).collect();
    let old = source(&games);
    for named in games.iter_mut().flat_map(|game| &mut game.tables) {
        named.table.edit_rows(&mut |row| {
            if let Odds::Chance(part, whole) = row.odds {
                row.odds = Odds::Chance(3 * part, 3 * whole);
            }
        });
        if named.table.kind == Kind::AllOf {
            let certain = named.table.rows.iter_mut().filter(|row| row.odds == Odds::Always);
            certain.for_each(|row| row.odds = Odds::Chance(100, 100));
        }
    }
    let respelt = source(&games)
        .replace("(luck > 0)", "(1 <= luck)")
        .replace(" 3 * luck", " luck * 2 + luck")
        .replace("luck + 0", "luck")
        .replace("biome is Swamp | Ocean && !deep", "!(deep || !(biome is Ocean | Swamp))");
    for new in [&old, &respelt] {
        assert_eq!(review(&old, new)["edits"], Value::Array(Vec::new()));
    }
}

#[test]
fn a_game_that_moves_to_json_reports_nothing() {
    for game in games(13, false).take(10) {
        let inline = format!("loot_table! {{ {} }}", game.inline());
        let folder = Folder::with(&[("old.rs", &inline), ("new.json", &game.json())]);
        assert!(folder.out("diff old.rs new.json").starts_with("0 of "), "{inline}");
    }
}
