//! A unit of data files.

use std::collections::HashMap;
use std::path::PathBuf;

use loot_compiler::{Diagnostic, Span};
use loot_files::Compiled;

use super::{Affects, Declaration, Problem, Unit, file_number};

/// Data files that were compiled together.
pub struct CompiledFiles<'a> {
    pub game: &'a loot_files::Game,
    pub compiled: Compiled,
    /// For each file, whether its tables are listed here. The others are only rolled from here.
    pub is_listed: &'a [bool],
    /// Whether a listed file could not be read in full.
    pub has_damaged_file: bool,
    /// A private table that meets a namesake goes by a name like `Common (bosses.json)`. This has
    /// the name that was written for each.
    pub written_names: HashMap<String, String>,
    /// By a diagnostic's position, its other ends that lie outside these files, in words.
    pub outside_ends: HashMap<usize, Vec<String>>,
}

impl CompiledFiles<'_> {
    /// With `salvages`, a unit that has no plan gets its [`sound_part`](Unit::sound_part).
    pub fn into_unit(self, salvages: bool) -> Unit {
        let paths: Vec<PathBuf> = self.game.files().map(|file| (&file.name).into()).collect();
        let listed = || (0..paths.len()).filter(|&file| self.is_listed[file]);
        let path = listed().next().map(|file| paths[file].clone()).unwrap_or_default();
        let tables = &self.compiled.model.tables;
        let declarations = tables.iter().enumerate().map(|(id, table)| {
            let (name, span) = (&table.name.text, tables[table.owner].name.span);
            Declaration {
                name: self.written_names.get(name).unwrap_or(name).clone(),
                file: file_number(span).and_then(|file| paths.get(file)).unwrap_or(&path).clone(),
                docs: None,
                is_listed: table.owner == id && self.lists(span),
            }
        });
        let columns = |file| self.compiled.unread_columns.get(file).cloned().unwrap_or_default();
        Unit {
            files: listed().map(|file| paths[file].clone()).collect(),
            declarations: declarations.collect(),
            source: None,
            has_damaged_file: self.has_damaged_file,
            sound_part: salvages.then(|| self.sound_part()).flatten().map(Box::new),
            problems: self.problems(),
            unread_columns: listed().map(columns).collect(),
            path,
            model: self.compiled.model,
            emitted: self.compiled.emitted,
        }
    }

    fn lists(&self, span: Span) -> bool {
        file_number(span).is_none_or(|file| self.is_listed[file])
    }

    /// The problems of the listed files, and any other error that costs them their plan.
    fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (at, found) in self.compiled.diagnostics.iter().enumerate() {
            if self.lists(found.span) || found.is_error() && self.compiled.emitted.is_none() {
                let locate = |found: &Diagnostic| self.game.locate(found).to_string();
                let mut problem = Problem::new(found, self.affects(found), locate);
                let outside_ends = self.outside_ends.get(&at).into_iter().flatten();
                problem.message.text.extend(outside_ends.map(|end| format!("\n  {end}")));
                problems.push(problem);
            }
        }
        problems
    }

    fn affects(&self, found: &Diagnostic) -> Affects {
        let spans = found.other_ends.iter().map(|end| end.span).chain([found.span]);
        match spans.filter_map(file_number).any(|file| file >= self.game.base.files.len()) {
            true => Affects::Patch,
            false => Affects::File(self.game.file(found.span).map(|file| (&file.name).into())),
        }
    }

    fn sound_part(&self) -> Option<Unit> {
        if self.compiled.emitted.is_some() || !self.written_names.is_empty() {
            return None;
        }
        let compiled = loot_files::compile_sound_part(self.game, &self.compiled)?;
        let (written_names, outside_ends) = Default::default();
        Some(CompiledFiles { compiled, written_names, outside_ends, ..*self }.into_unit(false))
    }
}
