//! Some of the files, compiled together, with each private name kept apart from its namesakes.

use std::collections::{BTreeSet, HashMap, HashSet};

use loot_compiler::{Diagnostic, Span, nearest, quoted};
use loot_files::{Compiled, File, Game, Layer, Mention, NameKind, Outline, Role};

use super::names::{Meaning, Node, key};
use super::{Grouper, Namesakes};
use crate::project::unit::{CompiledFiles, Unit, file_number};

/// How the checker's error for an unknown table ends when it has no name to suggest.
const NO_SUGGESTION: &str = "add it, or correct the name";

pub struct Group<'a> {
    grouper: &'a Grouper<'a>,
    /// The node and the outline of each file, by its number in the game.
    files: Vec<(Node, &'a Outline)>,
    /// The names that mean different things in different files of the group.
    ambiguous: HashSet<(NameKind, &'a str)>,
    game: Game,
    compiled: Compiled,
    /// The other ends of each diagnostic that lie in files outside the game, in words.
    outside_ends: HashMap<usize, Vec<String>>,
}

impl<'a> Group<'a> {
    pub fn compile(grouper: &'a Grouper<'a>, nodes: &BTreeSet<Node>) -> Self {
        let Grouper { data_files, names, .. } = grouper;
        let of_base = || nodes.iter().filter_map(|&node| Some((node, data_files.get(node)?)));
        let mut files: Vec<_> = of_base().map(|(node, data)| (node, &data.outline)).collect();
        let base: Vec<File> = of_base().map(|(_, data)| data.file.clone()).collect();
        let name = base.first().map_or("the game", |first| &first.name).into();
        let mut game = Game::from(Layer { name, files: base, skipped: Vec::new() });
        if nodes.contains(&names.patches()) {
            game.patches = grouper.patches.to_vec();
            files.extend(grouper.patch_outlines.iter().map(|outline| (names.patches(), outline)));
        }

        let (mut meanings, mut ambiguous) = (HashMap::new(), HashSet::new());
        for &(node, outline) in &files {
            for name in outline.mentions.iter().map(key) {
                let meaning = names.meaning(node, name);
                if *meanings.entry(name).or_insert(meaning) != meaning {
                    ambiguous.insert(name);
                }
            }
        }
        let renamer = |kind, name: &str, span| {
            let name = ambiguous.contains(&(kind, name)).then_some((kind, name))?;
            let Meaning::In(node) = names.meaning(files[file_number(span)?].0, name) else {
                return None;
            };
            Some(private_name(name.1, &data_files.get(node)?.file))
        };
        let compiled =
            loot_files::compile_renamed(&game, (!ambiguous.is_empty()).then_some(&renamer));
        let mut group =
            Self { grouper, files, ambiguous, game, compiled, outside_ends: HashMap::new() };
        group.explain_names();
        group
    }

    /// Adds what the checker could not know, since it saw only the files of the group.
    fn explain_names(&mut self) {
        let names = &self.grouper.names;
        let mut errors: HashMap<Span, Vec<usize>> = HashMap::new();
        for (at, found) in self.compiled.diagnostics.iter().enumerate() {
            errors.entry(found.span).or_default().push(at);
        }
        for (file, (node, outline)) in self.files.clone().into_iter().enumerate() {
            for mention in &outline.mentions {
                let span = in_file(mention.span, file);
                let diagnostics = &self.compiled.diagnostics;
                let error = errors.get(&span).into_iter().flatten().copied().find(|&at| {
                    diagnostics[at].message.contains(&quoted(&mention.name))
                        && (diagnostics[at].is_error() || mention.role == Role::Patches)
                });
                // A word in an expression that the checker accepts is a variant or a parameter.
                let may_pass = mention.kind == NameKind::Constant && mention.role == Role::Uses;
                match (names.meaning(node, key(mention)), error) {
                    (Meaning::Several, None) if may_pass => {}
                    (Meaning::Several, _) => self.refuse(node, mention, span, error),
                    (Meaning::Unknown, Some(at)) => self.advise(node, mention, at),
                    _ => {}
                }
            }
        }
    }

    /// Reports a name that several files declare, in place of any `error` about it.
    fn refuse(&mut self, node: Node, mention: &'a Mention, span: Span, error: Option<usize>) {
        let Grouper { data_files, names, .. } = self.grouper;
        let (name, declarers) = (quoted(&mention.name), names.declarers(key(mention)));
        let noun = match mention.kind {
            NameKind::Table => "table",
            NameKind::Constant => "constant",
            NameKind::Type => "type",
        };
        let advice = match node == names.patches() {
            true => "name only the game's folder",
            false => "if one is a mod, name only the game's folder and give the mod to `--patch`",
        };
        let message = format!(
            "{} files declare a {noun} {name}, so it is private to each: rename one, or {advice}",
            declarers.len()
        );
        let diagnostics = &mut self.compiled.diagnostics;
        let context = error.and_then(|at| diagnostics[at].context.take());
        let refusal = Diagnostic { context, ..Diagnostic::error(span, message) };
        let ends = declarers.iter().take(8).map(|&(declarer, span)| {
            let message = format!("one {noun} {name} is here");
            let end = Diagnostic { span, message, context: None, ..refusal.clone() };
            data_files[declarer].file.locate(&end).to_string()
        });
        self.outside_ends.insert(error.unwrap_or(diagnostics.len()), ends.collect());
        match error {
            Some(at) => diagnostics[at] = refusal,
            None => diagnostics.push(refusal),
        }
        self.compiled.emitted = None;
    }

    /// Improves the error for an unknown name with what the files outside the group declare.
    fn advise(&mut self, node: Node, mention: &'a Mention, error: usize) {
        let Grouper { data_files, names, namesakes, .. } = self.grouper;
        let message = &mut self.compiled.diagnostics[error].message;
        if !names.declarers(key(mention)).is_empty() {
            *message +=
                "; a `loot_table!` includes its file, so to patch it, name that file or its folder";
            return;
        }
        let is_alone = data_files.get(node).is_some_and(|data| data.folder.is_none());
        let advice = match nearest(&mention.name, names.tables()) {
            Some(meant) if meant != mention.name => format!("did you mean {}?", quoted(meant)),
            _ if is_alone && *namesakes == Namesakes::Private => {
                format!("{NO_SUGGESTION}; if another file declares it, name the folder of both")
            }
            _ => return,
        };
        *message = message.replace(NO_SUGGESTION, &advice);
    }

    pub fn has_plan(&self) -> bool {
        self.compiled.emitted.is_some()
    }

    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.compiled.diagnostics.iter().filter(|found| found.is_error())
    }

    /// The nodes in which errors lie. An error with no file is everyone's.
    pub fn faulty(&self) -> BTreeSet<Node> {
        let nodes: Option<BTreeSet<_>> =
            self.errors().map(|error| Some(self.files.get(file_number(error.span)?)?.0)).collect();
        let all = || self.files.iter().map(|&(node, _)| node).collect();
        nodes.filter(|nodes| !nodes.is_empty()).unwrap_or_else(all)
    }

    /// A note for files that need each other and declare one name twice, which a game would refuse.
    pub fn note_of_namesakes(&self) -> Option<String> {
        let name = *self.ambiguous.iter().min_by_key(|(_, name)| name)?;
        let [(first, _), (second, _), ..] = *self.grouper.names.declarers(name) else {
            return None;
        };
        let [first, second] = [first, second].map(|node| &self.grouper.data_files[node].file.name);
        Some(format!(
            "{} and {} both declare {}: it is private to each here, but a game cannot load them together",
            loot_compiler::printable(first),
            loot_compiler::printable(second),
            quoted(name.1)
        ))
    }

    /// A note for files that have errors only when they are together.
    pub fn note_of_clash(&self) -> Option<String> {
        let error = self.game.locate(self.errors().next()?);
        Some(format!("some files were checked apart, as a game cannot load them together: {error}"))
    }

    /// The unit that lists the tables of `nodes`.
    pub fn into_unit(self, nodes: &BTreeSet<Node>) -> Unit {
        let Grouper { data_files, names, .. } = self.grouper;
        let is_listed =
            |&(node, _): &(Node, _)| nodes.contains(&node) && self.grouper.is_wanted(node);
        let written = self.ambiguous.iter().flat_map(|&name| {
            let private =
                move |&(node, _): &(Node, _)| private_name(name.1, &data_files[node].file);
            names.declarers(name).iter().map(private).map(move |unique| (unique, name.1.to_owned()))
        });
        // A misspelt heading shows as a column that is not read.
        let mut read = self.files.iter().zip(&self.compiled.unread_columns);
        let has_damaged_file =
            read.any(|(file, unread)| is_listed(file) && !(file.1.is_whole && unread.is_empty()));
        let files = CompiledFiles {
            is_listed: &self.files.iter().map(is_listed).collect::<Vec<_>>(),
            has_damaged_file,
            written_names: written.collect(),
            game: &self.game,
            compiled: self.compiled,
            outside_ends: self.outside_ends,
        };
        files.into_unit(self.grouper.salvages)
    }
}

fn private_name(name: &str, file: &File) -> String {
    format!("{name} ({})", file.name)
}

/// A place in an outline, as a game that gives its file this number has it.
fn in_file(mut span: Span, number: usize) -> Span {
    if let Span::File { file, .. } = &mut span {
        *file = number as u32;
    }
    span
}
