//! Opens each file of a search: Rust is compiled at once, and data files are kept for later.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use loot_files::{File, Format, Layer, Opener, limits, read_to_limit};
use proc_macro2::TokenStream;

use super::bounds::Bounds;
use super::data::Data;
use super::{Project, calls};
use crate::error::{Error, Result};
use crate::output::Log;
use crate::project::paths::{identity, or_dot, package_of, shown};
use crate::project::unit::{Site, Unit};

/// Whether a search opens a file of this name.
pub fn may_hold_tables(path: &Path) -> bool {
    is_rust(path) || Format::of(path).is_some()
}

fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs")
}

#[derive(Default)]
pub struct Search {
    pub project: Project,
    pub data: Data,
    /// The Rust files that have been read.
    sources: HashSet<PathBuf>,
}

impl Search {
    /// Opens each mod just as a game does.
    pub fn patches(&mut self, paths: &[PathBuf]) -> Result<Vec<Layer>> {
        let (mut opener, mut layers) = (Opener::default(), Vec::new());
        for path in paths.iter().map(|path| or_dot(path)) {
            let name = path.display().to_string();
            opener.path(path, &name).map_err(|error| Error::Misuse(error.to_string()))?;
            let layer = opener.layer(&name);
            self.opened(path, &layer);
            layers.push(layer);
        }
        Ok(layers)
    }

    /// Records what the loader opened at `path`, and the data files that it skipped.
    fn opened(&mut self, path: &Path, layer: &Layer) {
        let skipped = layer.skipped.iter().map(|skipped| Path::new(skipped.file()));
        let skipped: Vec<_> = skipped.filter(|path| Format::of(path).is_some()).collect();
        let files = layer.files.iter().map(|file| Path::new(&file.name));
        for file in files.chain(skipped.iter().copied()) {
            let with_folders = file.ancestors().take_while(|above| above.starts_with(path));
            self.project.read_from.extend(with_folders.map(Into::into));
        }
        self.data.skipped.extend(skipped.into_iter().map(Into::into));
    }

    /// Reads a file that the user named, which must hold tables.
    pub fn named(&mut self, path: &Path) -> Result {
        self.project.read_from.insert(path.into());
        let bytes = read_to_limit(path)
            .map_err(|error| Error::Misuse(format!("cannot read {}: {error}", shown(path))))?;
        // A pipe, such as `<(git show HEAD:loot.json)`, has no extension to go by.
        let text = String::from_utf8_lossy(&bytes);
        let format = match (Format::of(path), path.extension()) {
            (Some(format), _) => format,
            (None, None) if text.trim_start_matches('\u{feff}').trim_start().starts_with('{') => {
                Format::Json
            }
            (None, None) if !text.contains("loot_table!") => Format::Sheet,
            (None, Some(_)) if !is_rust(path) => {
                return Err(Error::Misuse(format!(
                    "{} is not a `.json`, `.csv`, `.tsv`, `.loot`, `.xlsx` or `.rs` file: save or export it as one",
                    shown(path)
                )));
            }
            (None, _) => {
                self.rust(path, &text);
                return Ok(());
            }
        };
        let file = File::new(path.display().to_string(), format, bytes);
        self.data.named.push(file);
        Ok(())
    }

    /// Reads a folder with the loader's own code. One that has `bounds` holds packages, and any
    /// other is a game's.
    pub fn folder(&mut self, folder: &Path, mut bounds: Option<Bounds>) {
        let plain = |path: &Path| PathBuf::from(path.strip_prefix(".").unwrap_or(path));
        let mut opener = if bounds.is_some() { Opener::of_many_games() } else { Opener::default() };
        let name = plain(folder).display().to_string();
        self.project.read_from.insert(plain(folder));
        let searched = opener.search(or_dot(folder), &name, &mut |path| {
            let is_admitted = bounds.as_mut().is_none_or(|bounds| bounds.admits(path));
            if is_admitted && (may_hold_tables(path) || path.is_dir()) {
                self.project.read_from.insert(plain(path));
            }
            is_admitted
        });
        for problem in searched.as_ref().err().into_iter().flat_map(|error| error.problems()) {
            self.project.messages.error(&problem.to_string());
        }
        let layer = opener.layer(&name);
        for path in layer.skipped.iter().map(|skipped| Path::new(skipped.file())) {
            if Format::of(path).is_some() {
                self.data.skipped.push(path.into());
            } else if is_rust(path) && path.is_file() {
                match read_to_limit(path) {
                    Ok(bytes) => self.rust(path, &String::from_utf8_lossy(&bytes)),
                    Err(error) => {
                        let message = format!("cannot read {}: {error}", shown(path));
                        self.project.messages.warning(&message);
                    }
                }
            }
        }
        if bounds.is_some() { &mut self.data.packages } else { &mut self.data.games }.push(layer);
    }

    /// Compiles each `loot_table!` of a Rust file, and opens what each `include_tables!` names.
    fn rust(&mut self, path: &Path, text: &str) {
        let may_have_calls = text.contains("loot_table") || text.contains("include_tables");
        if !may_have_calls || !self.sources.insert(identity(path)) {
            return;
        }
        if text.len() > limits::FILE_BYTES {
            return self.project.messages.error(&format!(
                "{}: {}",
                shown(path),
                loot_files::too_large()
            ));
        }
        let tokens = match text.trim_start_matches('\u{feff}').parse::<TokenStream>() {
            Ok(tokens) => tokens,
            Err(error) => {
                let line = error.span().start().line;
                return self.project.messages.error(&format!(
                    "{}:{line}: this is not valid Rust: check its brackets and quotes",
                    shown(path)
                ));
            }
        };
        let root = package_of(path).or_else(|| package_of(Path::new("."))).unwrap_or_default();
        let text: Arc<str> = text.into();
        let stem =
            path.file_stem().filter(|stem| *stem != "mod").or_else(|| path.parent()?.file_name());
        for call in calls::calls(tokens, &stem.unwrap_or_default().to_string_lossy()) {
            let place = format!("{}:{}", shown(path), call.start.line);
            if call.is_template {
                self.project.templates.warning(&format!(
                    "{place}: skipped, because only the compiler can fill in the `$` of a `macro_rules!`"
                ));
            } else if call.name == "loot_table" {
                let site = Site::new(path, call.start);
                let unit = Unit::of_rust(path, site, call.module, text.clone(), call.input, &root);
                self.project.units.push(unit);
            } else if let Ok(name) =
                syn::parse2::<syn::LitStr>(call.input.into_iter().take(1).collect())
            {
                let baked = root.join(name.value());
                self.project.read_from.insert(baked.clone());
                match Layer::open(&baked, &baked.display().to_string()) {
                    Ok(layer) => {
                        self.opened(&baked, &layer);
                        self.data.baked.push(layer);
                    }
                    Err(error) => {
                        let message = loot_files::include::in_package(&baked, &error);
                        self.project.messages.error(&format!("{place}: {message}"));
                    }
                }
            }
        }
    }
}
