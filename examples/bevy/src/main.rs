//! A headless Bevy game whose tables are an asset, reloaded whenever the file is saved.
//!
//! Run `cargo run --manifest-path examples/bevy/Cargo.toml`, and edit
//! `examples/bevy/assets/monsters.loot`. Ctrl-C stops it.

use std::time::Duration;

use bevy_app::{ScheduleRunnerPlugin, prelude::*};
use bevy_asset::{AssetLoadFailedEvent, AssetLoader, LoadContext, io::Reader, prelude::*};
use bevy_ecs::prelude::*;
use bevy_rand::prelude::{EntropyPlugin, GlobalRng, WyRand};
use bevy_reflect::TypePath;
use loot_table::{BoundTable, PityMap, Tables};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Item {
    Bones,
    Coins,
    Gel,
    Ruby,
    Crown,
}

impl Item {
    fn named(name: &str) -> Option<Self> {
        match name {
            "Bones" => Some(Self::Bones),
            "Coins" => Some(Self::Coins),
            "Gel" => Some(Self::Gel),
            "Ruby" => Some(Self::Ruby),
            "Crown" => Some(Self::Crown),
            _ => None,
        }
    }
}

#[derive(Asset, TypePath)]
struct LootTables(Tables<Item>);

#[derive(Default, TypePath)]
struct LootLoader;

impl AssetLoader for LootLoader {
    type Asset = LootTables;
    type Settings = ();
    type Error = BevyError;

    /// After an error, Bevy keeps the tables that it last loaded.
    async fn load(
        &self,
        reader: &mut dyn Reader,
        _settings: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<LootTables> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let tables = Tables::builder().text(context.path().to_string(), bytes).build()?;
        for warning in tables.warnings() {
            eprintln!("{warning}");
        }
        Ok(LootTables(tables.with_items(Item::named)?))
    }

    fn extensions(&self) -> &[&str] {
        &["loot"]
    }
}

#[derive(Component)]
struct Monster {
    file: Handle<LootTables>,
    table: &'static str,
}

/// What a monster drops, ready to roll.
#[derive(Component)]
struct Loot(BoundTable<Item>);

/// Pity lives outside the asset and goes by name, so it carries on across a reload.
#[derive(Resource, Default)]
struct Pity(PityMap);

const PLAYER_LUCK: i32 = 3;

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    for table in ["Slime", "Goblin"] {
        commands.spawn(Monster { file: assets.load("monsters.loot"), table });
    }
}

/// Gives a new monster its loot, and every monster the new odds after a save.
fn bind_loot(
    mut commands: Commands,
    monsters: Query<(Entity, Ref<Monster>)>,
    files: Res<Assets<LootTables>>,
    mut loads: MessageReader<AssetEvent<LootTables>>,
) {
    let has_loaded = loads.read().count() > 0;
    for (entity, monster) in monsters.iter().filter(|(_, it)| has_loaded || it.is_added()) {
        let Some(LootTables(tables)) = files.get(&monster.file) else { continue };
        // A save can rename a table or a parameter. The monster then keeps the loot that it had.
        match tables.get(monster.table).map(|table| table.arg("luck", PLAYER_LUCK).bind()) {
            Some(Ok(loot)) => _ = commands.entity(entity).insert(Loot(loot)),
            Some(Err(error)) => eprintln!("{error}"),
            None => eprintln!("The file has no table `{}`.", monster.table),
        }
    }
}

/// Every monster drops its loot in every frame. A game would do this when one dies.
fn drop_loot(
    monsters: Query<&Loot>,
    mut rng: Single<&mut WyRand, With<GlobalRng>>,
    mut pity: ResMut<Pity>,
) {
    for Loot(loot) in &monsters {
        println!("{} drops {:?}", loot.name(), loot.drops(&mut **rng, &mut pity.0));
    }
    println!("Pity: {:?}", pity.0.counters().collect::<Vec<_>>());
}

/// A game with Bevy's `LogPlugin` gets these in its log, and needs no such system.
fn print_load_errors(mut failures: MessageReader<AssetLoadFailedEvent<LootTables>>) {
    for failure in failures.read() {
        eprintln!("{}", failure.error);
    }
}

fn main() -> AppExit {
    App::new()
        .add_plugins((
            TaskPoolPlugin::default(),
            ScheduleRunnerPlugin::run_loop(Duration::from_secs(1)),
            AssetPlugin::default(),
            EntropyPlugin::<WyRand>::with_seed(42u64.to_le_bytes()),
        ))
        .init_asset::<LootTables>()
        .init_asset_loader::<LootLoader>()
        .init_resource::<Pity>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (print_load_errors, bind_loot, drop_loot).chain())
        .run()
}
