//! Loading at run time.

use std::fmt;
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::vec::Vec;

use loot_files::{Definitions, Format, Game, Layer, Opener};

use crate::traits::Formula;
use crate::{Definition, Entry, LoadError, Tables};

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
    /// fault, each with its file, though reading stops at a file that passes a limit.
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

    /// Starts a game that is put together from files, folders, texts and definitions.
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

/// The files, folders, texts and definitions of a game, which share table names and constants (feature `load`).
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
    game: Sources,
    /// Each with its name.
    patches: Vec<(String, Sources)>,
}

impl TablesBuilder {
    /// Adds a file or folder, as [`Tables::load`] takes. A file that is reached twice is read once.
    pub fn path(mut self, path: impl AsRef<Path>) -> Self {
        self.game.inputs.push(Input::Path(path.as_ref().into()));
        self
    }

    /// Adds a file's text or bytes. Errors call it `name`, whose extension gives the format.
    pub fn text(mut self, name: impl Into<String>, text: impl AsRef<[u8]>) -> Self {
        self.game.inputs.push(Input::Text(name.into(), text.as_ref().into()));
        self
    }

    /// Adds a table from the game's own data. Its name may be any string.
    pub fn table(mut self, name: impl AsRef<str>, table: Definition) -> Self {
        self.game.definitions.table(name.as_ref(), table);
        self
    }

    /// Adds a number, or a list of numbers, that any expression can use by name.
    pub fn constant(mut self, name: impl AsRef<str>, value: impl Formula) -> Self {
        self.game.definitions.constant(name.as_ref(), value);
        self
    }

    /// Declares an enum type that parameters can have, with all its variants.
    pub fn enum_type(
        mut self,
        name: impl AsRef<str>,
        variants: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        self.game.definitions.enum_type(name.as_ref(), variants);
        self
    }

    /// Adds a figure that must hold, like `"chance(Dragon, Pet) == 1/5000"`.
    pub fn assert(mut self, assertion: impl AsRef<str>) -> Self {
        self.game.definitions.assert(assertion.as_ref());
        self
    }

    /// Allows a lint, by its name, in all the definitions of this builder.
    pub fn allow(mut self, lint: impl AsRef<str>) -> Self {
        self.game.definitions.allow(lint.as_ref());
        self
    }

    /// Removes the rows with these names from an earlier table. Only a builder that is given to
    /// [`patch`](Self::patch) can do this. As in JSON, the table `"*"` removes items from every
    /// table, unless one has that name.
    pub fn remove_entries(
        mut self,
        table: impl AsRef<str>,
        names: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        self.game.definitions.remove_entries(table.as_ref(), names);
        self
    }

    /// Adds rows to an earlier table, after all that this builder removes. Only a builder that is
    /// given to [`patch`](Self::patch) can do this.
    pub fn add_entries(
        mut self,
        table: impl AsRef<str>,
        entries: impl IntoIterator<Item = Entry>,
    ) -> Self {
        self.game.definitions.add_entries(table.as_ref(), entries);
        self
    }

    /// Adds all that another builder holds as one patch, which errors call `name`. Any patches of
    /// that builder follow it.
    ///
    /// ```
    /// use loot_table::{Entry, Tables};
    ///
    /// let eels = Tables::builder()
    ///     .remove_entries("Fish", ["Cod"])
    ///     .add_entries("Fish", [Entry::item("Eel").weight(2)]);
    /// let game = Tables::builder().text("fish.csv", "table,name,weight\nFish,Cod,3\nFish,Carp,1");
    /// let tables = game.patch("eels", eels).build()?;
    /// # Ok::<(), loot_table::LoadError>(())
    /// ```
    pub fn patch(mut self, name: impl Into<String>, patch: Self) -> Self {
        self.patches.push((name.into(), patch.game));
        self.patches.extend(patch.patches);
        self
    }

    /// Adds a patch, which is a file or a whole folder. Patches apply in the order given, after all
    /// of the game.
    ///
    /// A patch's tables and constants replace earlier ones of their names, and its `patch` sections
    /// remove and add rows. [`Problem::patch`](crate::Problem::patch) tells which one caused an error.
    pub fn patch_path(self, path: impl AsRef<Path>) -> Self {
        self.patch(path.as_ref().display().to_string(), Self::default().path(path))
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
    pub fn patch_text(self, name: impl Into<String>, text: impl AsRef<[u8]>) -> Self {
        let name = name.into();
        self.patch(name.clone(), Self::default().text(name, text))
    }

    /// Reads and checks everything that was added.
    ///
    /// # Errors
    ///
    /// As for [`Tables::load`].
    pub fn build(&self) -> Result<Tables, LoadError> {
        let mut opener = Opener::default();
        let name = self.game.inputs.first().map_or_else(|| "Tables::builder()".into(), Input::name);
        let base = self.game.layer(&name, &mut opener)?;
        let patches = self.patches.iter().map(|(name, patch)| {
            patch.layer(name, &mut opener).map_err(|error| loot_files::in_patch(error, name))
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

/// What makes up the game, or one patch.
#[derive(Clone, Debug, Default)]
struct Sources {
    inputs: Vec<Input>,
    definitions: Definitions,
}

impl Sources {
    fn layer(&self, name: &str, opener: &mut Opener) -> Result<Layer, LoadError> {
        for input in &self.inputs {
            match input {
                Input::Path(path) => opener.path(path, &input.name())?,
                Input::Text(name, bytes) => opener.text(name, bytes)?,
            }
        }
        let mut layer = opener.layer(name);
        layer.files.extend(self.definitions.file());
        Ok(layer)
    }
}
