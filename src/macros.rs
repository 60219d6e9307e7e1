//! The fronts that hand `$crate` to the procedural macros, so that they work under any name.

/// Declares drop tables as types, and checks them at compile time.
///
#[cfg_attr(not(doc), doc = include_str!("../docs/language.md"))]
#[cfg_attr(all(doc, not(doctest)), doc = loot_macros::guide_page!("language.md"))]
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
