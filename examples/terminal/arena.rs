//! An enemy appears, space fires at it, and its drop lands where it stood. An argument sets the seed.

mod common;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use common::{Input, Screen};
use crossterm::style::Color;
use loot_table::{LootRng, loot_table};
use rand::RngExt;
use rand::seq::IndexedRandom;

loot_table! {
    struct Spoils(rate: u8, threshold: u8) { Drop: (rate)% => Find(threshold) }

    /// An even draw among the items whose commonness reaches the threshold.
    enum Find(threshold: u8) {
        Apple: 1 if (75 >= threshold),
        Banana: 1 if (50 >= threshold),
        Carrot: 1 if (95 >= threshold),
        Grape: 1 if (85 >= threshold),
        "Empty potion": 1 if (80 >= threshold),
        "Blue potion": 1 if (75 >= threshold),
        "Red potion": 1 if (70 >= threshold),
        "Green potion": 1 if (60 >= threshold),
        "Pink heart": 1 if (65 >= threshold),
        "Blue pearl": 1 if (15 >= threshold),
        Rock: 1 if (100 >= threshold),
        Glove: 1 if (25 >= threshold),
        Armor: 1 if (30 >= threshold),
        Jewel: 1 if (35 >= threshold),
        "Mage hat": 1 if (65 >= threshold),
        "Wood shield": 1 if (85 >= threshold),
        "Iron axe": 1 if (65 >= threshold),
        Nothing: rest,
    }
    assert chance(Find(100), _) == 100%;
}

/// Each with its drop rate and its threshold.
const ENEMIES: [(&str, u8, u8); 11] = [
    ("Healer F", 100, 100),
    ("Healer M", 75, 75),
    ("Mage F", 65, 55),
    ("Mage M", 45, 100),
    ("Ninja F", 15, 15),
    ("Ninja M", 35, 50),
    ("Ranger M", 75, 80),
    ("Townfolk F", 75, 15),
    ("Townfolk M", 95, 95),
    ("Warrior F", 70, 70),
    ("Warrior M", 45, 55),
];

const FIELD: (u16, u16) = (54, 19);
const FIGURE: &str = " o\n/|\\\n/ \\";

// Seconds after the shot.
const HIT: f32 = 0.25;
const FADED: f32 = 0.85;
const CLEARED: f32 = 1.8;

struct Enemy {
    name: &'static str,
    place: (u16, u16),
    drop: Option<&'static str>,
}

impl Enemy {
    fn spawn(rng: &mut LootRng) -> Self {
        let &(name, rate, threshold) = ENEMIES.choose(rng).unwrap();
        let place = (rng.random_range(2..FIELD.0 - 14), rng.random_range(2..FIELD.1 - 6));
        let drop = Spoils::roll(rng, rate, threshold).items().next().map(|(item, _)| item);
        Self { name, place, drop }
    }

    fn draw(&self, screen: &mut Screen, since_shot: Option<f32>) -> std::io::Result<()> {
        let (figure, (x, y)) = (format!("{}\n{FIGURE}", self.name), self.place);
        match since_shot {
            None => screen.put(self.place, Color::Red, &figure),
            Some(time @ ..HIT) => {
                let along = |from: u16, to: u16| {
                    (f32::from(from) + (f32::from(to) - f32::from(from)) * time / HIT) as u16
                };
                screen.put(self.place, Color::Red, &figure)?;
                screen.put(
                    (along(FIELD.0 / 2, x + 1), along(FIELD.1 - 1, y + 2)),
                    Color::Yellow,
                    "*",
                )
            }
            // The palette's greys run from 255, which is white, down to 232.
            Some(time @ ..FADED) => screen.put(
                self.place,
                Color::AnsiValue(255 - (23.0 * (time - HIT) / (FADED - HIT)) as u8),
                &figure,
            ),
            Some(_) => match self.drop {
                Some(item) => screen.put((x, y + 2), Color::Green, &format!("◆ {item}")),
                None => screen.put((x, y + 2), Color::DarkGrey, "nothing"),
            },
        }
    }
}

#[derive(Default)]
struct Tally {
    slain: u32,
    items: BTreeMap<&'static str, u32>,
}

impl Tally {
    fn add(&mut self, enemy: &Enemy) {
        self.slain += 1;
        if let Some(item) = enemy.drop {
            *self.items.entry(item).or_default() += 1;
        }
    }

    fn text(&self) -> String {
        let lines: String =
            self.items.iter().map(|(item, count)| format!("\n{count:>4} {item}")).collect();
        format!("{} slain, {} drops\n{lines}", self.slain, self.items.values().sum::<u32>())
    }
}

fn play(screen: &mut Screen, rng: &mut LootRng, tally: &mut Tally) -> std::io::Result<()> {
    let (edge, inside) = ("─".repeat(FIELD.0.into()), " ".repeat(FIELD.0.into()));
    let walls =
        format!("┌{edge}┐\n{}└{edge}┘", format!("│{inside}│\n").repeat(usize::from(FIELD.1) - 1));
    let (mut enemy, mut shot, mut counted) = (Enemy::spawn(rng), None::<Instant>, false);
    loop {
        let since_shot = shot.map(|shot| shot.elapsed().as_secs_f32());
        if since_shot >= Some(FADED) && !std::mem::replace(&mut counted, true) {
            tally.add(&enemy);
        }
        if since_shot >= Some(CLEARED) {
            (enemy, shot, counted) = (Enemy::spawn(rng), None, false);
            continue;
        }
        screen.put((0, 0), Color::DarkGrey, &format!("{walls}\n space: fire   q: quit"))?;
        screen.put((FIELD.0 / 2, FIELD.1 - 1), Color::Cyan, "▲")?;
        screen.put((FIELD.0 + 4, 0), Color::Reset, &tally.text())?;
        enemy.draw(screen, since_shot)?;
        match screen.show(Duration::from_millis(if shot.is_some() { 30 } else { 60_000 }))? {
            Input::Key(' ') => _ = shot.get_or_insert_with(Instant::now),
            Input::Quit => return Ok(()),
            _ => {}
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut rng, mut tally) = (LootRng::new(common::seed()?), Tally::default());
    if let Some(mut screen) = Screen::open()? {
        play(&mut screen, &mut rng, &mut tally)?;
    } else {
        for enemy in std::iter::repeat_with(|| Enemy::spawn(&mut rng)).take(10) {
            println!(
                "{} at {:?} drops {}",
                enemy.name,
                enemy.place,
                enemy.drop.unwrap_or("nothing")
            );
            tally.add(&enemy);
        }
    }
    println!("{}", tally.text());
    Ok(())
}

#[test]
fn every_enemy_drops_at_its_rate() {
    use loot_table::odds::{Odds, Target};
    let odds = |rate: u8, threshold: u8| {
        Odds::of(Spoils::table()).arg("rate", rate).arg("threshold", threshold)
    };
    for (name, rate, threshold) in ENEMIES {
        assert_eq!(
            odds(rate, threshold).rate(Target::AnyItem).unwrap().chance.percent(),
            format!("{rate}%"),
            "{name}"
        );
    }
    assert_eq!(odds(75, 80).rate("Grape").unwrap().chance.percent(), "15%");
    assert_eq!(odds(15, 15).rate("Blue pearl").unwrap().chance.fraction().unwrap(), "3/340");
}
