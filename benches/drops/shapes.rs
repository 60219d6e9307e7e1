//! Six tables in the shapes that shipped games use, each typed, baked and loaded from one file.

use std::hint::black_box;

use loot_table::{BoundTable, PityMap, Roll, Table, Tables, include_tables, loot_table};
use rand::Rng;

use crate::contest::{Group, Series, worth};
use crate::peer::{self, Arguments, Reader};
use crate::race::Generator;

const TYPED_FOR: &str = "typed, for";
const TYPED_FOLD: &str = "typed, fold";
const BAKED: &str = "baked handle";
pub const LOADED: &str = "loaded handle";
const BOUND: &str = "bound";
const FILTER_BOUND: &str = "bound with a filter";
const FILTER_EACH_ROLL: &str = "loaded, filter on every roll";
const FILTER_PREPARED: &str = "loaded, prepared filter";

loot_table! {
    pity Luck;
    include "drops/tables/chest.json";
    include "drops/tables/boss.json";
    include "drops/tables/monster.json";
    include "drops/tables/slayer.json";
    include "drops/tables/fishing.json";
    include "drops/tables/banner.json";
}

/// A table of a file, and the items that its filter refuses.
struct Subject {
    name: &'static str,
    path: &'static str,
    baked: &'static Tables,
    loaded: Tables,
    refused: [&'static str; 3],
}

macro_rules! subject {
    ($name:literal in $path:tt, refusing $refused:expr) => {{
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/", $path);
        let loaded = Tables::load(path).unwrap();
        Subject { name: $name, path, baked: include_tables!($path), loaded, refused: $refused }
    }};
}

impl Subject {
    fn baked(&self) -> Table<'_> {
        black_box(self.baked.get(self.name).unwrap())
    }

    fn loaded(&self) -> Table<'_> {
        black_box(self.loaded.get(self.name).unwrap())
    }

    /// Like a list of what the player already owns, it is known only at run time.
    fn filter(&self) -> impl Fn(&&'static str) -> bool + Copy {
        let refused = black_box(self.refused.as_slice());
        move |item| !refused.contains(item)
    }

    fn peer<'a, G: Generator>(&self, arguments: Arguments, refused: &[&str]) -> Group<'a, G> {
        let mut reader = Reader::open(self.path, refused);
        let root = reader.table(self.name, arguments).unwrap();
        let tree = reader.tree;
        Group::beside(move |rng| tree.worth(root, rng))
    }

    /// Races a bound filter against the peer that is built without the refused items, and times
    /// `bind` itself against a bound roll.
    fn race_bound_filter<'a, G: Generator>(
        &'a self,
        series: &mut Series<'_, G>,
        arguments: Arguments,
        start: impl Fn() -> Roll<'a>,
    ) {
        let (name, filtered) = (self.name.to_lowercase(), || start().filter(self.filter()));
        let group = self.peer(arguments, &self.refused).enter(FILTER_BOUND, bound(filtered()));
        series.race_apart(&format!("{name} without three items"), group);
        let roll = bound(start());
        series.cost_in_rolls(
            &format!("binding {name}"),
            roll,
            [
                ("bind", &|| _ = black_box(start().bind())),
                ("bind with a filter", &|| _ = black_box(filtered().bind())),
            ],
        );
    }
}

#[inline(always)]
fn by_for(items: impl Iterator<Item = (&'static str, u32)>) -> usize {
    let mut sum = 0;
    for (name, quantity) in items {
        sum += worth(name, quantity);
    }
    sum
}

#[inline(always)]
fn by_fold(items: impl Iterator<Item = (&'static str, u32)>) -> usize {
    items.fold(0, |sum, (name, quantity)| sum + worth(name, quantity))
}

#[inline(always)]
pub fn by_handle(table: &Table<'_>, rng: &mut impl Rng) -> usize {
    let mut sum = 0;
    table.roll(rng, |name, quantity| sum += worth(name, quantity)).unwrap();
    sum
}

#[inline(always)]
fn by_roll(
    roll: &mut Roll<'_, &'static str, impl Fn(&&'static str) -> bool>,
    rng: &mut impl Rng,
) -> usize {
    let mut sum = 0;
    roll.roll(rng, |name, quantity| sum += worth(name, quantity)).unwrap();
    sum
}

#[inline(always)]
fn by_bound(table: &BoundTable, pity: &mut PityMap, rng: &mut impl Rng) -> usize {
    let mut sum = 0;
    table.roll(rng, pity, |name, quantity| sum += worth(name, quantity));
    sum
}

/// Rolls a bound table, with a pity state of its own.
fn bound<G: Rng>(
    roll: Roll<'_, &'static str, impl Fn(&&'static str) -> bool>,
) -> impl FnMut(&mut G) -> usize + 'static {
    let (table, mut pity) = (black_box(roll.bind().unwrap()), PityMap::new());
    move |rng| by_bound(&table, &mut pity, rng)
}

pub fn races<G: Generator>(mut series: Series<'_, G>) {
    plain(
        &mut series,
        &subject!("Chest" in "drops/tables/chest.json", refusing ["Old map", "Singing skull", "Kettle"]),
        |rng| by_for(Chest::roll(rng).items()),
        |rng| by_fold(Chest::roll(rng).items()),
    );
    plain(
        &mut series,
        &subject!("Boss" in "drops/tables/boss.json", refusing ["Tiny warlord", "Warlord helm", "Cobalt maul"]),
        |rng| by_for(Boss::roll(rng).items()),
        |rng| by_fold(Boss::roll(rng).items()),
    );
    plain(
        &mut series,
        &subject!("Monster" in "drops/tables/monster.json", refusing ["Lockpick", "Blade 7", "Glyph 3"]),
        |rng| by_for(Monster::roll(rng).items()),
        |rng| by_fold(Monster::roll(rng).items()),
    );
    plain(
        &mut series,
        &subject!("Slayer" in "drops/tables/slayer.json", refusing ["Kelp", "Harpoon", "Onyx"]),
        |rng| by_for(Slayer::roll(rng).items()),
        |rng| by_fold(Slayer::roll(rng).items()),
    );
    fishing(&mut series);
    banner(&mut series);
    series.finish();
}

/// Races a table that has no parameters and no pity.
fn plain<G: Generator>(
    series: &mut Series<'_, G>,
    subject: &Subject,
    typed_for: impl FnMut(&mut G) -> usize,
    typed_fold: impl FnMut(&mut G) -> usize,
) {
    let (baked, loaded, keep) = (subject.baked(), subject.loaded(), subject.filter());
    let filtered = loaded.prepare_filter(keep);
    let mut prepared = Roll::from(&filtered);
    let plain = subject
        .peer(Arguments::new(), &[])
        .enter(TYPED_FOR, typed_for)
        .enter(TYPED_FOLD, typed_fold)
        .enter(BAKED, |rng| by_handle(&baked, rng))
        .enter(LOADED, |rng| by_handle(&loaded, rng))
        .enter(BOUND, bound(loaded.into()));
    let filtered = subject
        .peer(Arguments::new(), &subject.refused)
        .enter(FILTER_EACH_ROLL, |rng| by_roll(&mut black_box(&loaded).filter(keep), rng))
        .enter(FILTER_PREPARED, |rng| by_roll(&mut prepared, rng));
    let title = subject.name.to_lowercase();
    series.race(&title, plain, Some(filtered));
    subject.race_bound_filter(series, Arguments::new(), || loaded.into());
}

#[derive(Clone, Copy)]
struct Cast {
    luck: i32,
    open_water: bool,
    jungle: bool,
}

impl Cast {
    #[inline(always)]
    fn typed(&self, rng: &mut impl Rng) -> Fishing {
        Fishing::roll(rng, self.luck, self.open_water, self.jungle)
    }

    #[inline(always)]
    fn on<'a>(&self, table: impl Into<Roll<'a>>) -> Roll<'a> {
        table
            .into()
            .arg("luck", self.luck)
            .arg("open_water", self.open_water)
            .arg("jungle", self.jungle)
    }

    fn arguments(&self) -> Arguments {
        vec![self.luck.into(), self.open_water.into(), self.jungle.into()]
    }
}

/// The peer is built once for its arguments, and so is the `Roll` of each handle.
fn fishing<G: Generator>(series: &mut Series<'_, G>) {
    let subject = subject!("Fishing" in "drops/tables/fishing.json", refusing ["Stonefish", "Sextant", "Cork"]);
    let (table, keep) = (subject.loaded(), subject.filter());
    let fixed = Cast { luck: 2, open_water: true, jungle: false };
    let cast = || black_box(&fixed);
    let (mut baked, mut loaded) = (cast().on(subject.baked()), cast().on(table));
    let filtered = table.prepare_filter(keep);
    let mut prepared = cast().on(&filtered);
    let plain = subject
        .peer(fixed.arguments(), &[])
        .enter(TYPED_FOR, |rng: &mut G| by_for(cast().typed(rng).items()))
        .enter(TYPED_FOLD, |rng| by_fold(cast().typed(rng).items()))
        .enter(BAKED, |rng| by_roll(&mut baked, rng))
        .enter(LOADED, |rng| by_roll(&mut loaded, rng))
        .enter("loaded, arguments on every roll", |rng| by_roll(&mut cast().on(table), rng))
        .enter(BOUND, bound(cast().on(table)));
    let filtered = subject
        .peer(fixed.arguments(), &subject.refused)
        .enter(FILTER_EACH_ROLL, |rng| by_roll(&mut cast().on(table).filter(keep), rng))
        .enter(FILTER_PREPARED, |rng| by_roll(&mut prepared, rng));
    series.race("fishing", plain, Some(filtered));
    subject.race_bound_filter(series, fixed.arguments(), || cast().on(table));
}

/// Each handle has a `Roll` that is built once around a `PityMap`, unless its name says otherwise.
fn banner<G: Generator>(series: &mut Series<'_, G>) {
    // The banner has only four items, so two of the refused names are not in it.
    let subject = subject!("Banner" in "drops/tables/banner.json", refusing [peer::Banner::VETERAN, "Old map", "Sextant"]);
    let (table, keep) = (subject.loaded(), subject.filter());
    let [mut peer, mut filtered_peer] = <[peer::Banner; 2]>::default();
    let [mut for_luck, mut fold_luck, mut handle_luck] = [Luck::default(); 3];
    let mut maps = <[PityMap; 5]>::default();
    let [baked_map, loaded_map, each_roll_map, filter_map, prepared_map] = &mut maps;
    let (mut baked, mut loaded) = (subject.baked().pity(baked_map), table.pity(loaded_map));
    let mut declared = table.pity(&mut handle_luck);
    let filtered = table.prepare_filter(keep);
    let mut prepared = filtered.pity(prepared_map);
    let plain = Group::beside(|rng: &mut G| worth(peer.roll(rng), 1))
        .enter(TYPED_FOR, |rng| by_for(Banner::roll(rng, &mut for_luck).items()))
        .enter(TYPED_FOLD, |rng| by_fold(Banner::roll(rng, &mut fold_luck).items()))
        .enter(BAKED, |rng| by_roll(&mut baked, rng))
        .enter(LOADED, |rng| by_roll(&mut loaded, rng))
        .enter("loaded, declared state", |rng| by_roll(&mut declared, rng))
        .enter("loaded, PityMap on every roll", |rng| by_roll(&mut table.pity(each_roll_map), rng))
        .enter(BOUND, bound(table.into()));
    let filtered = Group::beside(|rng: &mut G| match filtered_peer.roll(rng) {
        peer::Banner::VETERAN => worth(peer::Banner::FEATURED, 1),
        name => worth(name, 1),
    })
    .enter(FILTER_EACH_ROLL, |rng| by_roll(&mut table.pity(filter_map).filter(keep), rng))
    .enter(FILTER_PREPARED, |rng| by_roll(&mut prepared, rng));
    series.race("banner", plain, Some(filtered));
}
