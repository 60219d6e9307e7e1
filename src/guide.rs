//! The manual. Start with the [`tutorial`], and then look for your task in the [`recipes`].
//!
//! This module holds no code, and exists only in the docs.

/// Makes a module of each page of `docs/`.
///
/// Doctests read the file itself, so that a failure names its line. Their snippets need the
/// features that `cargo test --workspace` turns on.
macro_rules! pages {
    ($($module:ident: $file:tt,)*) => {
        $(
            #[cfg(not(doctest))]
            #[doc = loot_macros::guide_page!($file)]
            pub mod $module {}

            #[cfg(all(doctest, feature = "files", feature = "load", feature = "odds", feature = "serde"))]
            #[doc = include_str!(concat!("../docs/", $file))]
            mod $module {}
        )*
    };
}

pages! {
    amounts: "amounts.md",
    architecture: "architecture.md",
    comparison: "comparison.md",
    data_files: "data-files.md",
    determinism: "determinism.md",
    diff: "diff.md",
    export: "export.md",
    integration: "integration.md",
    language: "language.md",
    limits: "limits.md",
    mods: "mods.md",
    odds: "odds.md",
    own_data: "own-data.md",
    performance: "performance.md",
    pity: "pity.md",
    properties: "properties.md",
    recipes: "recipes.md",
    sheets: "sheets.md",
    tool: "tool.md",
    tutorial: "tutorial.md",
    warnings: "warnings.md",
    workbench: "workbench.md",
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
