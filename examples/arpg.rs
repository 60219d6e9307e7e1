//! A boss of an action RPG: more drops for a larger party, six at most, and gear with a rarity,
//! rolled stats and affixes by item level. Each drop becomes the game's own struct, with a tooltip.

use std::fmt;

use loot_table::{LootRng, OwnedStack, loot_table};

loot_table! {
    type Item = crate::Base;

    // The potions come last, so they are what the cap cuts off.
    struct Warden(party: u8, level: u8) cap 6 {
        Gold(3d6 * 10 * party),
        Gear[min(1d2 + party, 8)] => Gear(level),
        Potion(binomial(2 + party, 25%)),
    }

    enum Gear(level: u8) {
        Sword { Damage(2d4 + level), Rarity => Rarity(level) }: 10,
        Bow { Damage(1d8 + level), Rarity => Rarity(level) }: 6,
        Helm { Armour(4..=(8 + div(level, 2))), Rarity => Rarity(level) }: 8,
    }

    // These two only give properties, so their entries need no variant in `Base`.
    enum Rarity(level: u8) {
        Common: 70,
        Magic: 25 => all!<Magic, Affixes[1..=2 unique] => Affix(level)>,
        Rare: (2.5 + 0.25 * level) => all!<Rare, Affixes[3 unique] => Affix(level)>,
    }
    enum Affix(level: u8) {
        Flaming(1..=[2, 4, 6][div(level, 15)]): 10,
        Keen(1..=5): 10,
        Sturdy(5 * 1d4): 8,
        Rusty: 4 if (level in 1..=9),
        Vampiric(1..=3): 1 if (level >= 20),
    }

    // The best sword at level 30, from one piece of gear and from one kill by a party of four.
    assert chance(Gear(30), Sword { Rare, Damage == 38, Flaming == 6, Vampiric }) in 0.001%..=0.01%;
    assert chance(Warden(4, 30), Sword { Rare, Damage == 38, Flaming == 6, Vampiric }) < 0.05%;
    assert chance(Gear(19), Sword { Vampiric }) == 0%;
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Base {
    Gold,
    Potion,
    Sword,
    Bow,
    Helm,
}

/// What goes into the inventory.
#[derive(Debug)]
struct Item {
    base: Base,
    count: u32,
    rarity: Option<&'static str>,
    bonuses: Vec<Bonus>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bonus {
    Damage(u32),
    Armour(u32),
    Fire(u32),
    Critical(u32),
    Life(u32),
    Leech(u32),
    Rust,
}

impl From<OwnedStack<Base>> for Item {
    fn from(stack: OwnedStack<Base>) -> Self {
        let (mut rarity, mut bonuses) = (None, Vec::new());
        for property in stack.properties() {
            let amount = property.quantity();
            match property.item() {
                "Damage" => bonuses.push(Bonus::Damage(amount)),
                "Armour" => bonuses.push(Bonus::Armour(amount)),
                "Flaming" => bonuses.push(Bonus::Fire(amount)),
                "Keen" => bonuses.push(Bonus::Critical(amount)),
                "Sturdy" => bonuses.push(Bonus::Life(amount)),
                "Vampiric" => bonuses.push(Bonus::Leech(amount)),
                "Rusty" => bonuses.push(Bonus::Rust),
                name => rarity = Some(name),
            }
        }
        Self { base: stack.item(), count: stack.quantity(), rarity, bonuses }
    }
}

/// The tooltip.
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rarity {
            Some(rarity) => write!(f, "{rarity} {:?}", self.base)?,
            None => write!(f, "{} {:?}", self.count, self.base)?,
        }
        self.bonuses.iter().try_for_each(|bonus| match bonus {
            Bonus::Damage(damage) => write!(f, "\n    {damage} damage"),
            Bonus::Armour(armour) => write!(f, "\n    {armour} armour"),
            Bonus::Fire(damage) => write!(f, "\n    +{damage} fire damage"),
            Bonus::Critical(chance) => write!(f, "\n    +{chance}% critical hits"),
            Bonus::Life(life) => write!(f, "\n    +{life} life"),
            Bonus::Leech(share) => write!(f, "\n    {share}% of damage heals you"),
            Bonus::Rust => write!(f, "\n    Wears out twice as fast"),
        })
    }
}

fn kill(rng: &mut LootRng, party: u8, level: u8) -> Vec<Item> {
    Warden::roll(rng, party, level).items().stacks().map(Item::from).collect()
}

fn main() {
    let mut rng = LootRng::new(11);
    for (party, level) in [(1, 5), (4, 30)] {
        println!("A party of {party} kills the Warden at level {level}");
        for item in kill(&mut rng, party, level) {
            println!("  {item}");
        }
    }
}

#[test]
fn a_full_party_always_meets_the_cap_and_all_its_gear_has_a_rarity() {
    let mut rng = LootRng::new(1);
    for _ in 0..200 {
        let items = kill(&mut rng, 8, 30);
        assert_eq!((items.len(), items[0].base), (6, Base::Gold));
        for gear in &items[1..] {
            match gear.rarity {
                Some("Common") => assert_eq!(gear.bonuses.len(), 1),
                Some("Magic") => assert!((2..=3).contains(&gear.bonuses.len())),
                rarity => assert_eq!((rarity, gear.bonuses.len()), (Some("Rare"), 4)),
            }
        }
    }
}
