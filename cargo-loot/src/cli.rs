//! The command line. The longer texts of `--help` are in `help/`.

use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand};

use crate::arguments::ranges::{self, Range};
use crate::arguments::{Count, Setting};
use crate::project::{Inputs, Packages, Selection};

/// Check, roll, compare and chart drop tables.
///
/// Reads JSON, CSV, TSV, `.loot` and `.xlsx` files, and the `loot_table!` invocations in `.rs`
/// files. With no path it searches the current package.
///
/// Exits with 1 for faults in the tables and 2 for misuse.
#[derive(Parser)]
#[command(name = "cargo-loot", bin_name = "cargo loot", version)]
#[command(after_long_help = include_str!("help/search.txt"))]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
    // Lets these flags stand before the command too. Clap hands them on to its `Mods`.
    #[command(flatten)]
    selection: Selection,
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
    #[command(after_long_help = include_str!("help/check.txt"))]
    Check(Check),
    /// List the tables
    #[command(after_long_help = include_str!("help/list.txt"))]
    List(List),
    /// Print a table's exact odds
    #[command(after_long_help = include_str!("help/odds.txt"))]
    Odds(Odds),
    /// Rank the tables that drop an item
    #[command(after_long_help = include_str!("help/sources.txt"))]
    Sources(Sources),
    /// Work out the rolls until a player has some copies of each of some items
    #[command(after_long_help = include_str!("help/collect.txt"))]
    Collect(Collect),
    /// Work out how much of an item some number of rolls give
    #[command(after_long_help = include_str!("help/total.txt"))]
    Total(Total),
    /// Print every table's odds and rules, for a wiki or a disclosure of rates
    #[command(after_long_help = include_str!("help/export.txt"))]
    Export(Export),
    /// Print the drops that the game gets for a seed
    #[command(after_long_help = include_str!("help/roll.txt"))]
    Roll(Roll),
    /// Roll many times, and set the counts beside the exact odds
    ///
    /// If the odds pass the work limit, it prints the counts alone.
    Simulate(Simulate),
    /// Find the odds to write on an entry, so that an item gets a chosen chance
    #[command(after_long_help = include_str!("help/solve.txt"))]
    Solve(Solve),
    /// List the edits between two versions, and what they do to the odds
    #[command(after_long_help = include_str!("help/diff.txt"))]
    Diff(Diff),
    /// Write one self-contained HTML page with every table's odds
    Report(Report),
    /// Open that page live: it answers more, and follows your saves
    #[command(after_long_help = include_str!("help/serve.txt"))]
    Serve(Serve),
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

#[derive(Args)]
pub struct List {
    /// Files or folders
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub mods: Mods,
    #[command(flatten)]
    pub format: Format,
}

/// With none of these, a command prints text.
#[derive(Args, Clone, Copy)]
#[group(multiple = false)]
pub struct Format {
    /// Print CSV
    #[arg(long)]
    pub csv: bool,
    /// Print Markdown
    #[arg(long)]
    pub markdown: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

/// One table, and how to roll it.
#[derive(Args)]
pub struct Subject<S: Args = Settings> {
    /// A file or a folder
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub mods: Mods,
    /// The table, unless only one is not rolled by another
    #[arg(long, short)]
    pub table: Option<String>,
    #[command(flatten)]
    pub settings: S,
    /// Use the written odds, as `roll_without_pity` does
    #[arg(long)]
    pub without_pity: bool,
    /// Start from a player's misses on this pity counter, as in Banner.FiveStar=73; it can be repeated
    #[arg(long, value_name = "COUNTER=MISSES", conflicts_with = "without_pity")]
    pub pity: Vec<Count>,
    /// Take this item out, as a filter does; it can be repeated
    #[arg(long, value_name = "NAME")]
    pub without: Vec<String>,
}

impl<S: Args> Subject<S> {
    pub fn inputs(&self) -> Inputs {
        self.mods.over(self.file.as_slice())
    }
}

impl Subject<Ranges> {
    pub fn at_first_values(&self) -> Subject {
        Subject {
            file: self.file.clone(),
            mods: self.mods.clone(),
            table: self.table.clone(),
            settings: Settings { args: ranges::firsts(&self.settings.args) },
            without_pity: self.without_pity,
            pity: self.pity.clone(),
            without: self.without.clone(),
        }
    }
}

// What bears on a search, besides its paths.
#[derive(Args, Clone)]
pub struct Mods {
    /// Apply this mod, a file or a folder, to the data files; repeat it to apply several in turn
    #[arg(long = "patch", value_name = "PATH")]
    patches: Vec<PathBuf>,
    #[command(flatten)]
    pub selection: Selection,
}

impl Mods {
    pub fn over(&self, paths: &[PathBuf]) -> Inputs {
        let packages = Packages::Selected(self.selection.clone());
        Inputs { paths: paths.into(), packages, patches: self.patches.clone(), ..Inputs::default() }
    }
}

#[derive(Args)]
pub struct Settings {
    /// A parameter's value: an integer, true, false or a variant's name
    #[arg(long = "arg", value_name = "NAME=VALUE")]
    pub args: Vec<Setting>,
}

#[derive(Args, Clone)]
pub struct Ranges {
    /// A parameter's value: an integer, true, false or a variant's name; or several to sweep
    /// over, as in luck=0..=100 or deep=false,true
    #[arg(long = "arg", value_name = "NAME=VALUE")]
    pub args: Vec<Range>,
}

#[derive(Args, Clone)]
pub struct PriceSheet {
    /// Work out the worth of a roll from this sheet, whose columns are `name` and `value`
    #[arg(long = "values", value_name = "FILE")]
    pub sheet: Option<PathBuf>,
}

#[derive(Args)]
pub struct Odds {
    #[command(flatten)]
    pub subject: Subject<Ranges>,
    /// Print every table, as `export` does
    #[arg(long, conflicts_with_all = ["items", "pity", "without"])]
    pub all: bool,
    /// Print only this item or entry; braces ask about its properties, as in
    /// 'Sword { Flaming, Damage >= 8 }', and 'Sword | Axe' is either; it can be repeated
    #[arg(long = "item", value_name = "TARGET")]
    pub items: Vec<String>,
    #[command(flatten)]
    pub values: PriceSheet,
    #[command(flatten)]
    pub format: Format,
}

impl Odds {
    pub fn as_export(&self) -> Export {
        let Subject { file, mods, table, settings, without_pity, .. } = &self.subject;
        Export {
            paths: file.as_slice().into(),
            mods: mods.clone(),
            tables: table.as_slice().into(),
            settings: settings.clone(),
            without_pity: *without_pity,
            values: self.values.clone(),
            format: self.format,
        }
    }
}

#[derive(Args)]
pub struct Export {
    /// Files or folders
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub mods: Mods,
    /// Print only this table; it can be repeated
    #[arg(long = "table", short, value_name = "TABLE")]
    pub tables: Vec<String>,
    #[command(flatten)]
    pub settings: Ranges,
    /// Use the written odds, as `roll_without_pity` does
    #[arg(long)]
    pub without_pity: bool,
    #[command(flatten)]
    pub values: PriceSheet,
    #[command(flatten)]
    pub format: Format,
}

#[derive(Args)]
pub struct Sources {
    /// Files or folders
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub mods: Mods,
    /// The item; braces ask about its properties, as in 'Sword { Flaming }', and 'Sword | Axe' is either
    #[arg(long, value_name = "NAME")]
    pub item: String,
    #[command(flatten)]
    pub settings: Settings,
    /// Use the written odds, as `roll_without_pity` does
    #[arg(long)]
    pub without_pity: bool,
    #[command(flatten)]
    pub format: Format,
}

#[derive(Args)]
pub struct Roll {
    #[command(flatten)]
    pub subject: Subject,
    /// The seed, as given to `LootRng::new`; without it, one is picked and printed on standard error
    #[arg(long, short)]
    pub seed: Option<u64>,
    /// Use the stream of `LootRng::keyed(seed, LABEL, ID)`
    #[arg(long, value_name = "LABEL:ID", value_parser = key)]
    pub key: Option<(String, u64)>,
    /// How many rolls to make in a row, with pity carried from each to the next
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
    /// Count only this item or entry, as in 'Sword { Flaming } | Axe'; it can be repeated
    #[arg(long = "item", value_name = "TARGET")]
    pub items: Vec<String>,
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
    #[command(flatten)]
    pub values: PriceSheet,
}

#[derive(Args)]
pub struct Total {
    #[command(flatten)]
    pub subject: Subject,
    /// The item to add up; braces ask about its properties, as in 'Sword { Flaming }'
    #[arg(long, value_name = "TARGET")]
    pub item: String,
    /// How many rolls are made in a row
    #[arg(long, short = 'n', value_name = "N")]
    pub rolls: u64,
    /// Also print the chance of this total or more
    #[arg(long, value_name = "QUANTITY")]
    pub at_least: Option<u64>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Collect {
    #[command(flatten)]
    pub subject: Subject,
    /// An item to collect; repeat it for a set. Braces ask about its properties, as in
    /// 'Sword { Flaming }', and 'Sword | Axe' is either
    #[arg(long = "item", value_name = "TARGET", required = true)]
    pub items: Vec<String>,
    /// How many of each; a stack counts for its quantity
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub copies: u32,
    /// Also print the chance of having them all within this many rolls; it can be repeated
    #[arg(long, value_name = "ROLLS")]
    pub within: Vec<u64>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub subject: Subject,
    /// The entry whose odds may change, by its name or a path like `Rare.Egg`
    #[arg(long, value_name = "PATH")]
    pub entry: String,
    /// The item whose chance is wanted; braces ask about its properties
    #[arg(long, value_name = "TARGET")]
    pub item: String,
    /// That chance, like 1/600 or 0.5%
    #[arg(long, value_parser = crate::answers::read_chance)]
    pub chance: f64,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(override_usage = "cargo loot diff [OPTIONS] <OLD> <NEW>\n       \
                            cargo loot diff [OPTIONS] --base <REV> [PATHS]...\n       \
                            cargo loot diff [OPTIONS] --patch <PATH> [GAME]")]
pub struct Diff {
    /// The old and the new file or folder; with `--base`, those to compare with that revision
    pub paths: Vec<PathBuf>,
    /// Read the old version from this git revision
    #[arg(long, value_name = "REV")]
    pub base: Option<String>,
    #[command(flatten)]
    pub mods: Mods,
    /// Show only the edits to this table and to those that it rolls, and all their effects on it
    #[arg(long, short)]
    pub table: Option<String>,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub values: PriceSheet,
    /// Print every effect, however many there are
    #[arg(long)]
    pub full: bool,
    /// Print Markdown, for a pull request
    #[arg(long, group = "format")]
    pub markdown: bool,
    /// Print JSON, with every effect
    #[arg(long, group = "format")]
    pub json: bool,
}

#[derive(Args)]
pub struct Serve {
    /// Files or folders
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub mods: Mods,
    /// The port to listen on, or 0 for any that is free
    #[arg(long, default_value_t = 7878)]
    pub port: u16,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub values: PriceSheet,
}
