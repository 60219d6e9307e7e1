//! Finding tables in files, folders and packages.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use loot_compiler::files::{self, File, Format};
use loot_compiler::{limits, printable};
use proc_macro2::{TokenStream, TokenTree};
use walkdir::WalkDir;

use crate::output::{Done, Failure, Output};
use crate::set::Set;

/// The folder of the package that `path` lies in.
pub fn package_of(path: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(path).ok()?;
    let root = absolute.ancestors().find(|folder| folder.join("Cargo.toml").is_file())?;
    // Paths in messages are easier to follow from where the user stands.
    let here = std::env::current_dir().ok()?;
    let upward = here.strip_prefix(root).ok().map(|below| below.iter().map(|_| "..").collect());
    Some(
        upward
            .or_else(|| root.strip_prefix(&here).ok().map(PathBuf::from))
            .unwrap_or_else(|| root.into()),
    )
}

/// The sets in `paths`, or with none, in the current package.
pub fn sets(paths: &[PathBuf], out: &mut Output) -> Done<Vec<Set>> {
    let mut search = Search { sets: Vec::new(), data: Vec::new(), out };
    if paths.is_empty() {
        let message = "this folder is in no Cargo package: name a file or a folder";
        search.folder(&package_of(Path::new(".")).ok_or_else(|| Failure::Misuse(message.into()))?);
    }
    for path in paths {
        search.named(path)?;
    }
    let Search { mut sets, data, out } = search;
    // An included file may use the tables around its `include`, so it is only checked there.
    let mut seen: HashSet<_> = sets.iter().flat_map(Set::included).map(identity).collect();
    sets.extend(
        data.into_iter()
            .filter(|(path, _)| seen.insert(identity(path)))
            .map(|(path, file)| Set::of_data(&path, file)),
    );
    match (sets.is_empty(), out.errors()) {
        (false, _) => Ok(sets),
        (true, 0) => Err(Failure::Misuse(
            "found no `loot_table!` and no data file with tables: name a file that has some".into(),
        )),
        (true, _) => Err(Failure::Reported),
    }
}

pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn shown(path: &Path) -> String {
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

struct Search<'a> {
    sets: Vec<Set>,
    data: Vec<(PathBuf, File<'static>)>,
    out: &'a mut Output,
}

impl Search<'_> {
    fn named(&mut self, path: &Path) -> Done {
        // `package_of` spells the working directory as an empty path.
        if path.is_dir() || path.as_os_str().is_empty() {
            self.folder(path);
            return Ok(());
        }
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
        self.data.push((
            path.into(),
            File { name: path.display().to_string(), format, bytes: bytes.into() },
        ));
        Ok(())
    }

    fn folder(&mut self, folder: &Path) {
        let start = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let is_package = |folder: &Path| {
            std::fs::read_to_string(folder.join("Cargo.toml"))
                .is_ok_and(|manifest| manifest.contains("[package]"))
        };
        let stays_in_package = is_package(start);
        let entries = WalkDir::new(start).sort_by_file_name().into_iter().filter_entry(|entry| {
            let name = entry.file_name().to_string_lossy();
            let is_foreign = entry.file_type().is_dir()
                && (["target", "node_modules"].contains(&&*name)
                    || stays_in_package && is_package(entry.path()));
            entry.depth() == 0 || !name.starts_with('.') && !is_foreign
        });
        for entry in entries {
            match entry {
                Ok(entry) if entry.path().is_file() => {
                    self.found(entry.path().strip_prefix(".").unwrap_or(entry.path()))
                }
                Ok(_) => {}
                Err(error) => self.out.warning(&printable(&error.to_string())),
            }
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
                let file = File { name: path.display().to_string(), format, bytes: bytes.into() };
                self.data.extend(files::looks_like_tables(&file).then(|| (path.into(), file)));
            }
        }
    }

    fn rust(&mut self, path: &Path, text: &str) {
        if !text.contains("loot_table") && !text.contains("include_tables") {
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
        let stem =
            path.file_stem().filter(|stem| *stem != "mod").or_else(|| path.parent()?.file_name());
        for call in calls(tokens, &stem.unwrap_or_default().to_string_lossy()) {
            let place = format!("{}:{}", shown(path), call.line);
            if call.is_template {
                self.out.warning(&format!("{place}: skipped, because only the compiler can fill in the `$` of a `macro_rules!`"));
            } else if call.name == "loot_table" {
                self.sets.push(Set::of_rust(path, call.module, call.input, &root));
            } else if let Ok(name) =
                syn::parse2::<syn::LitStr>(call.input.into_iter().take(1).collect())
            {
                let baked = root.join(name.value());
                match files::open_in_package(&baked, &baked.display().to_string()) {
                    Ok(file) => self.data.push((baked, file)),
                    Err(message) => self.out.error(&format!("{place}: {message}")),
                }
            }
        }
    }
}

/// A call of one of our macros.
struct Call {
    name: String,
    line: usize,
    module: String,
    input: TokenStream,
    /// Whether it stands in the body of a `macro_rules!`.
    is_template: bool,
}

fn calls(file: TokenStream, file_module: &str) -> Vec<Call> {
    let mut calls = Vec::new();
    let mut groups = vec![(file, file_module.to_owned(), false)];
    while let Some((tokens, module, in_macro)) = groups.pop() {
        let trees: Vec<_> = tokens.into_iter().collect();
        for (at, tree) in trees.iter().enumerate() {
            let TokenTree::Group(group) = tree else { continue };
            let before = |back: usize| match at.checked_sub(back).map(|at| &trees[at]) {
                Some(TokenTree::Group(_)) | None => String::new(),
                Some(token) => token.to_string(),
            };
            if before(1) == "!" && ["loot_table", "include_tables"].contains(&before(2).as_str()) {
                let is_template = in_macro && group.to_string().contains('$');
                calls.push(Call {
                    name: before(2),
                    line: group.span().start().line,
                    module: module.clone(),
                    input: group.stream(),
                    is_template,
                });
            } else {
                let module = if before(2) == "mod" { before(1) } else { module.clone() };
                groups.push((group.stream(), module, in_macro || before(3) == "macro_rules"));
            }
        }
    }
    calls.sort_by_key(|call| call.line);
    calls
}
