//! The command line.

use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand};

use crate::args::Setting;
use crate::commands::diff::Diff;
use crate::discover::{Inputs, Selection};

/// Check, roll, compare and chart drop tables.
///
/// Reads JSON, CSV, TSV, `.loot` and `.xlsx` files, and the `loot_table!` invocations in `.rs`
/// files. With no path it searches the current package. Exits with 1 for faults in the tables and 2 for misuse.
#[derive(Parser)]
#[command(name = "cargo-loot", bin_name = "cargo loot", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub selection: Selection,
}

/// The flags that every cargo command takes.
#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// When to use colour
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        env = "CARGO_TERM_COLOR",
        default_value = "auto"
    )]
    pub color: ColorChoice,
    /// Print no notes and no progress bar
    #[arg(long, short, global = true)]
    pub quiet: bool,
    /// Accepted as by cargo; the tool never uses the network
    #[arg(long, global = true)]
    offline: bool,
    /// Accepted as by cargo; the tool never writes `Cargo.lock`
    #[arg(long, global = true)]
    locked: bool,
    /// Both `--offline` and `--locked`
    #[arg(long, global = true)]
    frozen: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report errors, failed assertions and warnings
    Check(Check),
    /// Print a table's exact odds
    Odds(Odds),
    /// Print the drops that the game gets for a seed
    Roll(Roll),
    /// Roll many times, and set the counts beside the exact odds
    Simulate(Simulate),
    /// Show which items' odds moved between two versions
    Diff(Diff),
    /// Write one self-contained HTML page with every table's odds
    Report(Report),
}

#[derive(Args)]
pub struct Check {
    /// Files or folders
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub mods: Mods,
    /// Exit with 1 if there is a warning
    #[arg(long)]
    pub deny_warnings: bool,
}

/// One table, and how to roll it.
#[derive(Args)]
pub struct Subject {
    /// A file or a folder
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub mods: Mods,
    /// The table, unless only one is not rolled by another
    #[arg(long, short)]
    pub table: Option<String>,
    #[command(flatten)]
    pub settings: Settings,
    /// Use the written odds, as `roll_without_pity` does
    #[arg(long)]
    pub without_pity: bool,
}

#[derive(Args)]
pub struct Mods {
    /// Apply this mod, a file or a folder, to the data files; repeat it to apply several in turn
    #[arg(long = "patch", value_name = "PATH")]
    patches: Vec<PathBuf>,
}

impl Mods {
    pub fn over(&self, paths: &[PathBuf]) -> Inputs {
        Inputs { paths: paths.into(), patches: self.patches.clone(), are_patches_off: false }
    }
}

#[derive(Args)]
pub struct Settings {
    /// A parameter's value: an integer, true, false or a variant's name
    #[arg(long = "arg", value_name = "NAME=VALUE")]
    pub args: Vec<Setting>,
}

#[derive(Args)]
pub struct Odds {
    #[command(flatten)]
    pub subject: Subject,
    /// Print only this item or entry; braces ask about its properties, as in
    /// 'Sword { Flaming, Damage >= 8 }'
    #[arg(long = "item", value_name = "TARGET")]
    pub items: Vec<String>,
    /// Print CSV
    #[arg(long, group = "format")]
    pub csv: bool,
    /// Print Markdown
    #[arg(long, group = "format")]
    pub markdown: bool,
    /// Print JSON
    #[arg(long, group = "format")]
    pub json: bool,
}

#[derive(Args)]
pub struct Roll {
    #[command(flatten)]
    pub subject: Subject,
    /// The seed, as given to `LootRng::new`
    #[arg(long, short)]
    pub seed: u64,
    /// Use the stream of `LootRng::keyed(seed, LABEL, ID)`
    #[arg(long, value_name = "LABEL:ID", value_parser = key)]
    pub key: Option<(String, u64)>,
    /// How many rolls to make in a row, from a fresh pity state
    #[arg(long, short = 'n', default_value_t = 1)]
    pub rolls: u64,
    /// Print each roll as one line of JSON
    #[arg(long)]
    pub json: bool,
}

fn key(text: &str) -> Result<(String, u64), &'static str> {
    let parts =
        text.rsplit_once(':').and_then(|(label, id)| Some((label.into(), id.parse().ok()?)));
    parts.ok_or("write a label and a number, like `chest:7`")
}

#[derive(Args)]
pub struct Simulate {
    #[command(flatten)]
    pub subject: Subject,
    /// How many rolls to make
    #[arg(long, short = 'n', default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    pub rolls: u64,
    /// The seed, as given to `LootRng::new`
    #[arg(long, short, default_value_t = 0)]
    pub seed: u64,
}

#[derive(Args)]
pub struct Report {
    /// Files or folders
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub mods: Mods,
    /// Where to write the page, or `-` for standard output
    #[arg(long, short, default_value = "loot-report.html")]
    pub output: PathBuf,
    #[command(flatten)]
    pub settings: Settings,
}
