//! Loading at run time.

use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::vec::Vec;
use std::{fmt, slice};

use loot_files::{Format, Game, Layer, Opener};

use crate::{LoadError, Tables};

/// Loading at run time (feature `load`). It makes the checks that the compiler makes, assertions
/// included.
///
/// Items are `&'static str` and outlive a reload, because each distinct name is kept in memory
/// until the program ends. A load that is refused keeps none.
impl Tables {
    /// Reads a data file, or all those in a folder and the folders inside it.
    ///
    /// A relative path starts at the working directory, which under `cargo run` in a package's
    /// folder is the package root.
    ///
    /// ```
    /// let tables = loot_table::Tables::load("examples/assets/loot.json")?;
    /// assert!(tables.get("Wyrm").is_some());
    /// # Ok::<(), loot_table::LoadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a file cannot be read or has faults, or a folder holds no tables. The error lists every
    /// fault, each with its file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::builder().path(path).build()
    }

    /// Replaces the tables with those in a file or folder. Pity states go by name, and so carry on.
    ///
    /// Only `path` is read. To reload a game that has patches, call [`TablesBuilder::build`] again.
    ///
    /// ```
    /// let mut tables = loot_table::Tables::load("examples/assets/loot.json")?;
    /// assert!(tables.reload("no/such/file.json").is_err());
    /// assert!(tables.get("Wyrm").is_some());
    /// # Ok::<(), loot_table::LoadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load), or if these tables came from [`with_items`](Self::with_items),
    /// whose items a reload would lose. The tables then stay as they were.
    pub fn reload(&mut self, path: impl AsRef<Path>) -> Result<(), LoadError> {
        if self.has_own_items() {
            let message = "`reload` would lose the items that `with_items` gave these tables: \
                           assign `Tables::load(path)?.with_items(..)?` instead";
            return Err(loot_files::refusal(&path.as_ref().display().to_string(), message));
        }
        *self = Self::load(path)?;
        Ok(())
    }

    /// Reads JSON from text or from a file's bytes.
    ///
    /// ```
    /// let json = r#"{ "tables": { "Fish": { "one_of": [{ "name": "Cod", "weight": 3 }] } } }"#;
    /// assert!(loot_table::Tables::from_json(json)?.get("Fish").is_some());
    /// # Ok::<(), loot_table::LoadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it has faults. The error lists them all.
    pub fn from_json(text: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        Self::from_text("JSON", Format::Json, text.as_ref())
    }

    /// Reads CSV or TSV from text or from a file's bytes.
    ///
    /// ```
    /// let tables = loot_table::Tables::from_csv("table,name,weight\nFish,Cod,3\nFish,Boot,1")?;
    /// assert!(tables.get("Fish").is_some());
    /// # Ok::<(), loot_table::LoadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it has faults. The error lists them all.
    pub fn from_csv(text: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        Self::from_text("CSV", Format::Sheet, text.as_ref())
    }

    /// Starts a game that is put together from several files, folders and texts.
    pub fn builder() -> TablesBuilder {
        TablesBuilder::default()
    }

    fn from_text(name: &str, format: Format, bytes: &[u8]) -> Result<Self, LoadError> {
        let mut opener = Opener::default();
        opener.text_as(name, format, bytes)?;
        Self::from_game(&opener.layer(name).into())
    }

    fn from_game(game: &Game) -> Result<Self, LoadError> {
        let (emitted, warnings) = loot_files::load(game)?;
        let skipped = game.layers().flat_map(|layer| &layer.skipped).cloned().collect();
        Ok(Self::loaded(emitted, warnings, skipped))
    }
}

/// The files, folders and texts of a game, which share table names and constants (feature `load`).
///
/// Nothing is read until [`build`](Self::build), so keep the builder and build again to reload.
///
/// ```
/// use loot_table::Tables;
///
/// let sources = Tables::builder()
///     .text("gems.csv", "table,name,weight\nGem,Ruby,1\nGem,Opal,3")
///     .text("chest.json", r#"{ "tables": { "Chest": { "all_of": [{ "name": "Gem", "table": "Gem" }] } } }"#);
/// let tables = sources.build()?;
/// assert!(tables.get("Chest").is_some());
/// # Ok::<(), loot_table::LoadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "a builder reads nothing until `build` is called"]
pub struct TablesBuilder {
    game: Vec<Input>,
    patches: Vec<Input>,
}

impl TablesBuilder {
    /// Adds a file or folder, as [`Tables::load`] takes. A file that is reached twice is read once.
    pub fn path(mut self, path: impl AsRef<Path>) -> Self {
        self.game.push(Input::Path(path.as_ref().into()));
        self
    }

    /// Adds a file's text or bytes. Errors call it `name`, whose extension gives the format.
    pub fn text(mut self, name: impl Into<String>, text: impl AsRef<[u8]>) -> Self {
        self.game.push(Input::Text(name.into(), text.as_ref().into()));
        self
    }

    /// Adds a patch, which is a file or a whole folder. Patches apply in the order given, after all
    /// of the game.
    ///
    /// A patch's tables and constants replace earlier ones of their names, and its `patch` sections
    /// remove and add rows. [`Problem::patch`](crate::Problem::patch) tells which one caused an error.
    pub fn patch_path(mut self, path: impl AsRef<Path>) -> Self {
        self.patches.push(Input::Path(path.as_ref().into()));
        self
    }

    /// Adds a patch from a file's text or bytes. Errors call it `name`, whose extension gives the
    /// format.
    ///
    /// ```
    /// let tables = loot_table::Tables::builder()
    ///     .text("fish.csv", "table,name,weight\nFish,Cod,3\nFish,Carp,1")
    ///     .patch_text("no_cod.json", r#"{ "patch": { "Fish": { "remove": ["Cod"] } } }"#)
    ///     .build()?;
    /// # Ok::<(), loot_table::LoadError>(())
    /// ```
    pub fn patch_text(mut self, name: impl Into<String>, text: impl AsRef<[u8]>) -> Self {
        self.patches.push(Input::Text(name.into(), text.as_ref().into()));
        self
    }

    /// Reads and checks everything that was added.
    ///
    /// # Errors
    ///
    /// As for [`Tables::load`].
    pub fn build(&self) -> Result<Tables, LoadError> {
        let mut opener = Opener::default();
        let base = layer(&self.game, &mut opener)?;
        let patches = self.patches.iter().map(|patch| {
            layer(slice::from_ref(patch), &mut opener)
                .map_err(|error| loot_files::in_patch(error, &patch.name()))
        });
        Tables::from_game(&Game { base, patches: patches.collect::<Result<_, _>>()? })
    }
}

#[derive(Clone)]
enum Input {
    Path(PathBuf),
    Text(String, Vec<u8>),
}

impl Input {
    fn name(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::Text(name, _) => name.clone(),
        }
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

/// Reads `inputs` as one layer, which goes by the name of the first.
fn layer(inputs: &[Input], opener: &mut Opener) -> Result<Layer, LoadError> {
    for input in inputs {
        match input {
            Input::Path(path) => opener.path(path, &input.name())?,
            Input::Text(name, bytes) => opener.text(name, bytes)?,
        }
    }
    Ok(opener.layer(&inputs.first().map_or_else(|| "Tables::builder()".into(), Input::name)))
}
