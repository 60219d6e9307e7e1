//! A headless Bevy game: monsters keep a table handle in a component, and pity is a resource.
//!
//! Run it with `cargo run --manifest-path examples/bevy/Cargo.toml`.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_rand::prelude::{EntropyPlugin, GlobalRng, WyRand};
use loot_table::{Table, loot_table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    Bones,
    Coins,
    Gel,
    Ruby,
    Crown,
}

loot_table! {
    type Item = crate::Item;

    #[derive(Resource)]
    pity Luck;

    enum Slime { Gel(1..=3): 3, Nothing: 1 }

    struct Goblin(luck: i32) {
        Bones,
        Coins(1..=(10 + luck)),
        Ruby: (2 + luck)%,
        #[pity(by = 20)]
        Crown: 1%,
    }
}

/// One component type serves every monster, whatever its table.
#[derive(Component)]
struct Loot(Table<'static, Item>);

#[derive(Component)]
struct Health(u32);

#[derive(Resource, Default)]
struct Inventory(BTreeMap<Item, u32>);

const PLAYER_LUCK: i32 = 3;

fn spawn(mut commands: Commands) {
    for wave in 1..=50 {
        commands.spawn((Loot(Slime::table()), Health(wave)));
        commands.spawn((Loot(Goblin::table()), Health(wave)));
    }
}

fn fight(mut monsters: Query<&mut Health>) {
    for mut health in &mut monsters {
        health.0 = health.0.saturating_sub(1);
    }
}

fn drop_loot(
    mut commands: Commands,
    monsters: Query<(Entity, &Health, &Loot)>,
    mut rng: Single<&mut WyRand, With<GlobalRng>>,
    mut luck: ResMut<Luck>,
    mut inventory: ResMut<Inventory>,
) -> Result {
    for (monster, _, loot) in monsters.iter().filter(|(_, health, _)| health.0 == 0) {
        let add = |item, quantity| *inventory.0.entry(item).or_default() += quantity;
        loot.0.arg("luck", PLAYER_LUCK).pity(&mut *luck).roll(&mut **rng, add)?;
        commands.entity(monster).despawn();
    }
    Ok(())
}

fn main() {
    let mut app = App::new();
    app.add_plugins(EntropyPlugin::<WyRand>::with_seed(42u64.to_le_bytes()))
        .init_resource::<Luck>()
        .init_resource::<Inventory>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (fight, drop_loot).chain());
    for _ in 0..50 {
        app.update();
    }
    let inventory = &app.world().resource::<Inventory>().0;
    println!("{inventory:?}\n{:?}", app.world().resource::<Luck>());
    assert!(inventory[&Item::Crown] >= 2, "pity gives a crown within every 20 goblins");
}
