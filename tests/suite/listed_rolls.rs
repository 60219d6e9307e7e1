//! The odds of small random tables with caps and properties, against a list of all their rolls.

use std::collections::BTreeMap;

use loot_table::odds::{Odds, OddsErrorKind};
use loot_table::{LootRng, Tables};
use num_rational::BigRational as Q;
use rand::RngExt;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    One,
    All,
    First,
}

struct Table {
    kind: Kind,
    cap: Option<usize>,
    rows: Vec<Row>,
}

struct Row {
    name: &'static str,
    /// A weight, or a chance in thirds.
    odds: u32,
    /// The ends of its quantity or of its number of rolls.
    ends: (u32, u32),
    gives: Gives,
}

enum Gives {
    Nothing,
    Item { properties: Option<usize> },
    Table { table: usize, unique: bool },
}

/// A stack, or with a quantity of 0, an entry that was reached.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Event {
    name: &'static str,
    quantity: u32,
    properties: Vec<Event>,
}

type Rolls = BTreeMap<Vec<Event>, Q>;

fn q(part: u32, whole: u32) -> Q {
    Q::new(part.into(), whole.into())
}

fn surely(events: Vec<Event>) -> Rolls {
    [(events, q(1, 1))].into()
}

fn mix(cases: impl IntoIterator<Item = (Q, Rolls)>) -> Rolls {
    let mut all = Rolls::new();
    for (factor, rolls) in cases.into_iter().filter(|(factor, _)| *factor != q(0, 1)) {
        for (events, chance) in rolls {
            *all.entry(events).or_default() += chance * &factor;
        }
    }
    all
}

/// `None` if the list would be too long.
fn then(first: &Rolls, second: &Rolls) -> Option<Rolls> {
    let after = |early: &[Event]| {
        second.iter().map(|(late, chance)| ([early, late].concat(), chance.clone())).collect()
    };
    (first.len() * second.len() <= 150)
        .then(|| mix(first.iter().map(|(early, chance)| (chance.clone(), after(early)))))
}

fn roll(game: &[Table], id: usize) -> Option<Rolls> {
    let Table { kind, cap, rows } = &game[id];
    let mut all = surely(Vec::new());
    for row in rows.iter().rev().filter(|_| *kind != Kind::One) {
        let (hit, drawn) = (q(row.odds, 3), drawn(game, row)?);
        all = match kind {
            Kind::First => mix([(q(1, 1) - &hit, all), (hit, drawn)]),
            _ => then(&mix([(q(1, 1) - &hit, surely(Vec::new())), (hit, drawn)]), &all)?,
        };
    }
    if *kind == Kind::One {
        all = picks(game, rows.iter().collect(), 1)?;
    }
    Some(mix(all.into_iter().map(|(mut events, chance)| {
        let mut stacks = (0..events.len()).filter(|&at| events[at].quantity > 0);
        let last = cap.and_then(|cap| stacks.nth(cap - 1));
        events.truncate(last.map_or(usize::MAX, |last| last + 1));
        (chance, surely(events))
    })))
}

fn picks(game: &[Table], left: Vec<&Row>, count: u32) -> Option<Rolls> {
    if count == 0 || left.is_empty() {
        return Some(surely(Vec::new()));
    }
    let total = left.iter().map(|row| row.odds).sum();
    let case = |row: &&Row| {
        let stays = |other: &&Row| other.name != row.name || row.name == "Nothing";
        let rest = picks(game, left.iter().copied().filter(stays).collect(), count - 1)?;
        Some((q(row.odds, total), then(&drawn(game, row)?, &rest)?))
    };
    Some(mix(left.iter().map(case).collect::<Option<Vec<_>>>()?))
}

fn drawn(game: &[Table], row: &Row) -> Option<Rolls> {
    let event = |quantity, properties| surely(vec![Event { name: row.name, quantity, properties }]);
    let case = |count: u32| match row.gives {
        _ if count == 0 => Some(surely(Vec::new())),
        Gives::Nothing => Some(event(0, Vec::new())),
        Gives::Item { properties: None } => Some(event(count, Vec::new())),
        Gives::Item { properties: Some(table) } => Some(mix(roll(game, table)?
            .into_iter()
            .map(|(own, chance)| (chance, event(count, own))))),
        Gives::Table { table, unique: true } => {
            then(&event(0, Vec::new()), &picks(game, game[table].rows.iter().collect(), count)?)
        }
        Gives::Table { table, unique: false } => {
            let once = roll(game, table)?;
            (0..count).try_fold(event(0, Vec::new()), |so_far, _| then(&so_far, &once))
        }
    };
    let (low, high) = row.ends;
    let cases = (low..=high).map(|count| Some((q(1, high - low + 1), case(count)?)));
    Some(mix(cases.collect::<Option<Vec<_>>>()?))
}

fn random_game(rng: &mut LootRng) -> Vec<Table> {
    let mut game = Vec::<Table>::new();
    for id in 0..3 {
        let kind = [Kind::One, Kind::One, Kind::All, Kind::First][rng.random_range(0..4)];
        let count = rng.random_range(2..=3);
        let row = |at: usize| {
            let is_last = kind == Kind::First && at == count - 1;
            let odds = if is_last { 3 } else { rng.random_range(1..=2) };
            let ends =
                [(1, 1), (1, 1), (0, 1), (1, 2), (2, 2), (0, 2), (3, 3)][rng.random_range(0..7)];
            let (name, table) = (["A", "B", "C"][at], rng.random_range(0..id.max(1)));
            let (name, ends, gives) = match rng.random_range(0..6) {
                0 if kind != Kind::All && at == count - 1 => ("Nothing", (1, 1), Gives::Nothing),
                1 | 2 if id > 0 => (name, ends, Gives::Item { properties: Some(table) }),
                3..=5 if id > 0 => {
                    let Table { kind, cap, .. } = game[table];
                    let unique = kind == Kind::One && cap.is_none() && rng.random_bool(0.7);
                    (["X", "Y", "Z"][at], ends, Gives::Table { table, unique })
                }
                _ => (name, ends, Gives::Item { properties: None }),
            };
            Row { name, odds, ends, gives }
        };
        let rows = (0..count).map(row).collect();
        let cap = rng.random_bool([0.3, 0.5, 0.8][id]).then(|| rng.random_range(1..=3));
        game.push(Table { kind, cap, rows });
    }
    game
}

fn json(game: &[Table]) -> String {
    let table = |(id, table): (usize, &Table)| {
        let row = |Row { name, odds, ends: (low, high), gives }: &Row| {
            let odds = match (table.kind, odds) {
                (Kind::One, _) => format!(r#", "weight": {odds}"#),
                (_, 3) => String::new(),
                _ => format!(r#", "chance": "{odds}/3""#),
            };
            let gives = match gives {
                Gives::Nothing => String::new(),
                Gives::Item { properties: None } => format!(r#", "quantity": "{low}..={high}""#),
                Gives::Item { properties: Some(table) } => format!(
                    r#", "quantity": "{low}..={high}", "with": [{{ "name": "Own", "table": "T{table}" }}]"#
                ),
                Gives::Table { table, unique } => {
                    let unique = if *unique { " unique" } else { "" };
                    format!(r#", "rolls": "{low}..={high}{unique}", "table": "T{table}""#)
                }
            };
            format!(r#"{{ "name": "{name}"{odds}{gives} }}"#)
        };
        let rows = table.rows.iter().map(row).collect::<Vec<_>>().join(", ");
        let cap = table.cap.map(|cap| format!(r#""cap": {cap}, "#)).unwrap_or_default();
        let kind = ["one_of", "all_of", "first_of"][table.kind as usize];
        format!(r#""T{id}": {{ {cap}"{kind}": [{rows}] }}"#)
    };
    let tables: Vec<_> = game.iter().enumerate().map(table).collect();
    format!(r#"{{ "tables": {{ {} }} }}"#, tables.join(",\n"))
}

/// The total quantity of those properties called `name` that pass `counts`.
fn total(stack: &Event, name: &str, counts: fn(&Event) -> bool) -> u32 {
    let named = stack.properties.iter().filter(|own| own.name == name && counts(own));
    named.map(|own| own.quantity).sum()
}

fn has(stack: &Event, name: &str) -> u32 {
    total(stack, name, |_| true)
}

type Test = fn(&Event) -> bool;

const TARGETS: [(&str, Test); 11] = [
    ("A", |it| it.name == "A"),
    ("C", |it| it.name == "C"),
    ("Y", |it| it.name == "Y"),
    ("Nothing", |it| it.name == "Nothing"),
    ("_", |it| it.quantity > 0),
    ("A { B }", |it| it.name == "A" && has(it, "B") >= 1),
    ("B { A >= 2, B < 2 }", |it| it.name == "B" && has(it, "A") >= 2 && has(it, "B") < 2),
    ("_ { A == 2 }", |it| it.quantity > 0 && has(it, "A") == 2),
    ("_ { B > 1, B != 3, A <= 1 }", |it| {
        has(it, "B") > 1 && has(it, "B") != 3 && has(it, "A") <= 1
    }),
    ("_ { A { B } >= 2 }", |it| total(it, "A", |own| has(own, "B") >= 1) >= 2),
    ("_ { B { A }, B { B == 0 } }", |it| {
        total(it, "B", |own| has(own, "A") >= 1) >= 1
            && total(it, "B", |own| has(own, "B") == 0) >= 1
    }),
];

/// Whether the odds may call `target` unknown: no roll has it, or it asks for few or none of a
/// property that no roll has, which they take for a slip.
fn may_be_unknown(target: &str, is_hit: Test, rolls: &Rolls) -> bool {
    let has_property: Test = match target {
        "B { A >= 2, B < 2 }" => |it| it.name == "B" && has(it, "B") > 0,
        "_ { B > 1, B != 3, A <= 1 }" => |it| has(it, "A") > 0,
        "_ { B { A }, B { B == 0 } }" => |it| total(it, "B", |own| has(own, "B") > 0) > 0,
        _ => is_hit,
    };
    [is_hit, has_property].iter().any(|test| !rolls.keys().flatten().any(test))
}

#[test]
fn the_odds_are_those_of_the_list() {
    let (mut rng, mut checked) = (LootRng::new(12), [0; TARGETS.len()]);
    let (mut compared, mut too_much_work) = (0, 0);
    for _ in 0..120 {
        let game = random_game(&mut rng);
        let Some(rolls) = roll(&game, 2) else { continue };
        let text = json(&game);
        let tables = match Tables::from_json(&text) {
            Ok(tables) => tables,
            Err(error) if error.to_string().contains("asks for 3 unique picks") => continue,
            Err(error) => panic!("{error}\n{text}"),
        };
        compared += 1;
        let mut odds = Odds::of(tables.get("T2").unwrap());
        let items = odds.items().unwrap();
        for ((target, is_hit), checked) in TARGETS.iter().zip(&mut checked) {
            let rate = match odds.rate(*target) {
                Ok(rate) => rate,
                Err(error) if error.kind() == OddsErrorKind::WorkLimit => {
                    too_much_work += 1;
                    continue;
                }
                Err(error) => {
                    let is_unknown = error.kind() == OddsErrorKind::UnknownTarget;
                    assert!(
                        is_unknown && may_be_unknown(target, *is_hit, &rolls),
                        "{error}: {target} in {text}"
                    );
                    continue;
                }
            };
            let mut expected = [q(0, 1), q(0, 1), q(0, 1)];
            for (events, chance) in &rolls {
                let hits = || events.iter().filter(|event| is_hit(event));
                let (count, quantity) = (hits().count() as u32, hits().map(|it| it.quantity).sum());
                for (sum, value) in expected.iter_mut().zip([count.min(1), quantity, count]) {
                    *sum += chance * q(value, 1);
                }
            }
            assert!(items.item(target).is_none_or(|listed| *listed == rate), "{target} in {text}");
            let found = [rate.chance, rate.mean_quantity, rate.mean_stacks];
            let found = found.map(|figure| figure.fraction().unwrap().parse::<Q>().unwrap());
            // The list does not say which stacks came from an entry's table.
            let known = if ["Y", "Nothing"].contains(target) { 1 } else { 3 };
            assert_eq!(found[..known], expected[..known], "{target} in {text}");
            *checked += 1;
        }
    }
    assert!(
        compared >= 60 && too_much_work <= 2,
        "{compared} games, {too_much_work} over the limit"
    );
    assert!(checked.iter().all(|&count| count >= 2), "{checked:?}");
}
