//! Finding tables in files, folders and packages.

mod calls;
mod packages;
mod walk;

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use loot_compiler::files::{self, File, Format, Sniff};
use loot_compiler::{limits, printable};
use proc_macro2::TokenStream;

use crate::output::{Done, Failure, Output};
use crate::set::{Set, Site, Source};
use crate::workspace::Cargo;
pub use packages::Selection;
use walk::Bounds;

/// What a search turned up.
#[derive(Default)]
pub struct Findings {
    pub sets: Vec<Set>,
    /// Files that would hold tables but for a slip, which their errors tell.
    pub near_misses: Vec<Set>,
    /// What was passed over, and why.
    pub notes: Vec<String>,
    /// The places of the invocations that a `macro_rules!` fills in.
    templates: Vec<String>,
}

impl Findings {
    pub fn warn_of_templates(&self, out: &mut Output) {
        for place in &self.templates {
            out.warning(&format!(
                "{place}: skipped, because only the compiler can fill in the `$` of a `macro_rules!`"
            ));
        }
    }
}

/// How a command ends when its search found no tables.
pub fn nothing_found(out: &Output) -> Failure {
    let message = "found no `loot_table!` and no data file with tables: name a file that has some";
    if out.errors() == 0 { Failure::Misuse(message.into()) } else { Failure::Reported }
}

/// Searches `paths`, or with none, the selected packages.
pub fn search(paths: &[PathBuf], cargo: &mut Cargo, out: &mut Output) -> Done<Findings> {
    let mut search =
        Search { findings: Findings::default(), data: Vec::new(), sources: HashSet::new(), out };
    if paths.is_empty() {
        let chosen = Selection::current().choose(cargo)?;
        search.findings.notes.extend(chosen.note);
        for folder in chosen.folders {
            let target_directory = chosen.target_directory.clone();
            search.folder(&folder, Bounds { target_directory, packages: Some(Vec::new()) });
        }
    } else if !Selection::current().is_default() {
        let message = "paths and the flags that choose packages do not mix: leave one out";
        return Err(Failure::Misuse(message.into()));
    }
    for path in paths {
        // `from_here` spells the working directory as an empty path.
        let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        if path.is_dir() {
            search.folder(path, Bounds::of_named(path, cargo));
        } else {
            search.named(path)?;
        }
    }
    Ok(search.finish())
}

/// The folder of the package that `path` lies in.
pub fn package_of(path: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(Path::new(".").join(path)).ok()?;
    // Links are not followed, but the folders before a `..` do not hold the path.
    let last_up = absolute.ancestors().find(|above| above.ends_with(".."));
    let absolute = match last_up {
        Some(up) => identity(up).join(absolute.strip_prefix(up).ok()?),
        None => absolute,
    };
    absolute.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).map(from_here)
}

/// Paths in messages are easier to follow from where the user stands.
pub fn from_here(path: &Path) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    let upward = here.strip_prefix(path).ok().map(|below| below.iter().map(|_| "..").collect());
    upward.unwrap_or_else(|| path.strip_prefix(&here).unwrap_or(path).into())
}

pub fn identity(path: &Path) -> PathBuf {
    Path::new(".").join(path).canonicalize().unwrap_or_else(|_| path.into())
}

pub fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs")
}

/// Reads one byte past the limit, so that a file which is too large is still seen to be.
fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A data file that is not compiled yet.
struct Candidate {
    path: PathBuf,
    sniff: Sniff,
    file: File<'static>,
}

struct Search<'a> {
    findings: Findings,
    data: Vec<Candidate>,
    /// The Rust files that have been read.
    sources: HashSet<PathBuf>,
    out: &'a mut Output,
}

impl Search<'_> {
    fn finish(self) -> Findings {
        let Self { mut findings, data, .. } = self;
        // An included file may use the tables around its `include`, so it is only checked there.
        let mut seen: HashSet<_> =
            findings.sets.iter().flat_map(Set::included).map(identity).collect();
        // A file that is named holds tables, whatever a search made of it.
        let (tables, others): (Vec<_>, _) =
            data.into_iter().partition(|candidate| candidate.sniff == Sniff::Tables);
        for Candidate { path, sniff, file } in tables.into_iter().chain(others) {
            match sniff {
                _ if !seen.insert(identity(&path)) => {}
                Sniff::Tables => findings.sets.push(Set::of_data(&path, file)),
                Sniff::NearlyTables => match Set::of_data(&path, file) {
                    set if set.emitted().is_some() => findings.sets.push(set),
                    set => findings.near_misses.push(set),
                },
                Sniff::Other => {
                    findings
                        .notes
                        .push(format!("{}: skipped, as it holds no tables", shown(&path)));
                }
            }
        }
        findings
    }

    fn named(&mut self, path: &Path) -> Done {
        let bytes = read(path)
            .map_err(|error| Failure::Misuse(format!("cannot read {}: {error}", shown(path))))?;
        // A pipe, such as `<(git show HEAD:loot.json)`, has no extension to go by.
        let text = String::from_utf8_lossy(&bytes);
        let format = match (Format::of(path), path.extension()) {
            (Some(format), _) => format,
            (None, None) if text.trim_start_matches('\u{feff}').trim_start().starts_with('{') => {
                Format::Json
            }
            (None, None) if !text.contains("loot_table!") => Format::Sheet,
            (None, Some(_)) if !is_rust(path) => {
                return Err(Failure::Misuse(format!(
                    "{} is not a `.json`, `.csv`, `.tsv` or `.rs` file: save or export it as one",
                    shown(path)
                )));
            }
            (None, _) => {
                self.rust(path, &text);
                return Ok(());
            }
        };
        let file = File { name: path.display().to_string(), format, bytes: bytes.into() };
        self.data.push(Candidate { path: path.into(), sniff: Sniff::Tables, file });
        Ok(())
    }

    fn folder(&mut self, folder: &Path, bounds: Bounds) {
        for path in walk::files(folder, bounds, self.out) {
            self.found(&path);
        }
    }

    fn found(&mut self, path: &Path) {
        if !is_rust(path) && Format::of(path).is_none() {
            return;
        }
        match (read(path), Format::of(path)) {
            (Err(error), _) => self.out.warning(&format!("cannot read {}: {error}", shown(path))),
            (Ok(bytes), None) => self.rust(path, &String::from_utf8_lossy(&bytes)),
            (Ok(bytes), Some(format)) => {
                let mut file =
                    File { name: path.display().to_string(), format, bytes: bytes.into() };
                let sniff = files::sniff(&file);
                if sniff == Sniff::Other {
                    // A game may have gigabytes of other data.
                    file.bytes = Default::default();
                }
                self.data.push(Candidate { path: path.into(), sniff, file });
            }
        }
    }

    fn rust(&mut self, path: &Path, text: &str) {
        let may_have_calls = text.contains("loot_table") || text.contains("include_tables");
        if !may_have_calls || !self.sources.insert(identity(path)) {
            return;
        }
        if text.len() > limits::FILE_BYTES {
            return self.out.error(&format!("{}: {}", shown(path), files::too_large()));
        }
        let tokens = match text.trim_start_matches('\u{feff}').parse::<TokenStream>() {
            Ok(tokens) => tokens,
            Err(error) => {
                let line = error.span().start().line;
                return self.out.error(&format!(
                    "{}:{line}: this is not valid Rust: check its brackets and quotes",
                    shown(path)
                ));
            }
        };
        let root = package_of(path).or_else(|| package_of(Path::new("."))).unwrap_or_default();
        let text: Rc<str> = text.into();
        let stem =
            path.file_stem().filter(|stem| *stem != "mod").or_else(|| path.parent()?.file_name());
        for call in calls::calls(tokens, &stem.unwrap_or_default().to_string_lossy()) {
            let place = format!("{}:{}", shown(path), call.start.line);
            if call.is_template {
                self.findings.templates.push(place);
            } else if call.name == "loot_table" {
                let source = Source { site: Site::new(path, call.start), file_text: text.clone() };
                self.findings.sets.push(Set::of_rust(path, call.module, source, call.input, &root));
            } else if let Ok(name) =
                syn::parse2::<syn::LitStr>(call.input.into_iter().take(1).collect())
            {
                let baked = root.join(name.value());
                match files::open_in_package(&baked, &baked.display().to_string()) {
                    Ok(file) => {
                        self.data.push(Candidate { path: baked, sniff: Sniff::Tables, file })
                    }
                    Err(message) => self.out.error(&format!("{place}: {message}")),
                }
            }
        }
    }
}
