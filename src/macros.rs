//! The fronts that hand `$crate` to the procedural macros, so that they work under any name.

/// Declares drop tables as types, and checks them at compile time.
///
#[cfg_attr(not(doc), doc = include_str!("../docs/language.md"))]
#[cfg_attr(all(doc, not(doctest)), doc = loot_macros::guide_page!("language.md"))]
///
/// ## Generated types, methods and names
///
/// | For | You get |
/// |---|---|
/// | Every table | `Clone + Copy + Debug + PartialEq + Eq + Hash`, and `items()`. Your own derives reach inline tables too. |
/// | A named table | `roll(&mut rng, ..)`, and `table()`, a `const fn` that gives its [`Table`](crate::Table) |
/// | A named table with pity, in it or beneath it | `roll(&mut rng, &mut state, ..)`, with the arguments after the state, and `roll_without_pity(&mut rng, ..)` |
/// | A named table with no parameters and no pity | `distribution()`, and `fill(&mut rng, &mut slice)`, which rolls in bulk. For one seed, `fill` and `roll` give different drops. |
/// | Such a table, if it is an enum with no guards | `weights()`, which gives [`Weights`](crate::Weights) to change during play |
/// | A named enum `Chest` | `entry()`, which gives the fieldless `ChestEntry`, with `ALL`, `name()` and `FromStr` |
/// | An inline table at `Rare` | The type `ChestRare` |
/// | `Hoard[2..=4] => Gem` | `ChestHoard`, an alias of [`Drops<Gem, 4>`](crate::Drops). Use the alias, and a change to the rolls breaks no signature. |
/// | `Pool[3] => table!<..>` | The type `ChestPool`, and the alias `ChestPoolDrops` |
/// | An item with braces, `Flask(1..=2) { Water(3): 50% }` | The struct `ChestFlask { quantity: u32, water: Option<u32> }`, like that of an `all!<..>`. It has `quantity` only if the item does. |
/// | An entry `Worn` with a table, and a quantity or braces | `ChestWorn`, a list of stacks to read with `items()`. An inline table there gets no type. |
/// | A table with a cap | A list of stacks, whose size depends on the cap. It has no fields or variants, since any could be cut off. |
/// | `pity Luck;` or `pub pity Luck;` | `Luck`, which is `Copy` and `Default`, and holds every counter of the invocation. `get` and `set` read and write one by name, and `counters` lists them. Entries with no `enum` around them get `LootPity`. |
///
/// With serde's traits derived, a list of stacks is saved as `[[name, quantity, properties,
/// namesakes]]`. A property is `[name, quantity, properties]`, and `namesakes` tells apart two items
/// of one name.
///
/// Rustdoc, and so an editor's hover, shows the odds of every variant and field. In an enum of over
/// 256 variants that hold something, `PartialEq` is not derived, so a `const` of it cannot be a
/// pattern.
///
/// A variant is the name in UpperCamelCase, and a field is the name in snake_case.
/// `#[ident(ThirdAge)]` on the entry overrides both. In a struct, a repeated name gets a numbered
/// field: `gem`, `gem_2`.
///
/// | Name | Variant | Field |
/// |---|---|---|
/// | `"Wizard's hat"` | `WizardsHat` | `wizards_hat` |
/// | `"Super restore(4)"` | `SuperRestore4` | `super_restore_4` |
/// | `"3rd age amulet"` | `_3rdAgeAmulet` | `_3rd_age_amulet` |
/// | `"Épée"` | `Épée` | `épée` |
/// | `Type` | `Type` | `r#type` |
///
/// In rust-analyzer, tables, parameters, constants and variants have hover, go-to-definition,
/// find-references and rename. Rename an entry at its own row. Names in data files do not follow a
/// rename, and neither do derived names: after `Gem` becomes `Jewel`, change each `GemEntry` by hand.
///
/// Only inline tables have angle brackets, since Rust allows none after a real macro's name.
#[macro_export]
macro_rules! loot_table {
    ($($tables:tt)*) => {
        $crate::__private::loot_table! { $crate $($tables)* }
    };
}

/// Checks a data file or a folder of them at compile time and bakes it in, as a `&'static`
/// [`Tables`](crate::Tables) (feature `files`).
///
/// It generates no types, so it suits a whole game's data. The path starts at the package root,
/// and editing a file rebuilds the crate. For Cargo to notice a file that is added to a folder, the
/// package needs a `build.rs` with `fn main() { println!("cargo::rerun-if-changed=assets/loot"); }`.
/// Without it, the macro gives the error `unwatched_folder`.
///
/// ```
/// # #[cfg(feature = "files")] {
/// use loot_table::{LootRng, Tables, include_tables};
///
/// static TABLES: &Tables = include_tables!("examples/assets/loot.json");
///
/// let chest = TABLES.get("Chest").unwrap();
/// chest.without_pity().roll(&mut LootRng::new(1), |item, count| println!("{count} {item}")).unwrap();
/// # }
/// ```
#[cfg_attr(docsrs, doc(cfg(feature = "files")))]
#[macro_export]
macro_rules! include_tables {
    ($($path:tt)*) => {
        $crate::__private::include_tables!($crate $($path)*)
    };
}
