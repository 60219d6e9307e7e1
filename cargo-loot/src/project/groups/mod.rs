//! Sorts data files into the units that are compiled together.
//!
//! One file can use the tables and constants of another, yet a fault in one must not take the
//! others with it. So a group with an error is split: the faulty files and those that need them make
//! a unit with no plan, and the others are compiled again.

mod group;
mod names;

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use loot_files::{File, Layer, Mention, Outline, Role};

use super::unit::Unit;
use group::Group;
use names::{Names, Node};

/// Leaving out a faulty file can uncover an error in another. After this many rounds of that, the
/// rest of the group is given up.
const MOST_ROUNDS: usize = 8;

/// A data file, and how the search found it.
pub struct DataFile {
    pub file: File,
    pub outline: Outline,
    /// Its real path.
    pub path: PathBuf,
    /// The folder that a game would load it with. Files of one such folder are checked together
    /// even if neither needs the other. A file that was named by itself has none.
    pub folder: Option<PathBuf>,
    /// Whether the search of a package found it.
    pub is_in_package: bool,
    /// False if another unit lists its tables, so that it is here only for the files that need it.
    pub is_listed: bool,
}

impl DataFile {
    pub fn declarations(&self) -> impl Iterator<Item = &Mention> {
        self.outline.mentions.iter().filter(|mention| mention.role == Role::Declares)
    }
}

/// What becomes of a name that two files declare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Namesakes {
    /// It is private to each.
    Private,
    /// It is an error, as in a game's folder.
    Refused,
}

#[derive(Default)]
pub struct Grouped {
    pub units: Vec<Unit>,
    /// Why files that the tool accepts could not be loaded together.
    pub notes: Vec<String>,
}

/// With `salvages`, each unit that has no plan gets its [`sound_part`](Unit::sound_part).
pub fn compile(
    data_files: &[DataFile],
    patches: &[Layer],
    namesakes: Namesakes,
    salvages: bool,
) -> Grouped {
    let outlines: Vec<_> = patches.iter().flat_map(|layer| &layer.files).map(Outline::of).collect();
    let names = Names::of(data_files, &outlines, namesakes);
    let grouper =
        Grouper { data_files, patches, patch_outlines: &outlines, names, namesakes, salvages };
    let mut grouped = Grouped::default();
    grouper.groups().into_iter().for_each(|nodes| grouper.compile_apart(nodes, 1, &mut grouped));
    grouped
}

struct Grouper<'a> {
    data_files: &'a [DataFile],
    patches: &'a [Layer],
    /// For each file of each patch.
    patch_outlines: &'a [Outline],
    names: Names<'a>,
    namesakes: Namesakes,
    salvages: bool,
}

impl Grouper<'_> {
    /// Whether some unit must list it.
    fn is_wanted(&self, node: Node) -> bool {
        self.data_files.get(node).map_or(!self.patches.is_empty(), |data| data.is_listed)
    }

    /// The first try: files go together if they need each other or lie in one folder. A damaged
    /// file, and one with a namesake, joins no folder's group.
    fn groups(&self) -> Vec<BTreeSet<Node>> {
        let all =
            self.names.with_needs((0..=self.data_files.len()).filter(|&at| self.is_wanted(at)));
        if self.namesakes == Namesakes::Refused {
            return vec![all];
        }
        let (mut groups, mut of_folder) = (Vec::<BTreeSet<_>>::new(), HashMap::new());
        for part in self.names.parts(&all) {
            let first = part.first().and_then(|&first| self.data_files.get(first));
            let stands_apart = |&node: &Node| {
                let data = self.data_files.get(node);
                data.is_some_and(|data| !data.outline.is_whole || self.names.has_namesake(node))
            };
            let folder = first.and_then(|first| first.folder.as_ref());
            let at = match folder.filter(|_| !part.iter().any(stands_apart)) {
                Some(folder) => *of_folder.entry(folder).or_insert(groups.len()),
                None => groups.len(),
            };
            match groups.get_mut(at) {
                Some(group) => group.extend(part),
                None => groups.push(part),
            }
        }
        groups
    }

    /// Adds the units of `nodes`, which need no others. It splits them until the faulty files are apart.
    fn compile_apart(&self, nodes: BTreeSet<Node>, round: usize, grouped: &mut Grouped) {
        if !nodes.iter().any(|&node| self.is_wanted(node)) {
            return;
        }
        let group = Group::compile(self, &nodes);
        if group.has_plan() {
            grouped.notes.extend(group.note_of_namesakes());
            return grouped.units.push(group.into_unit(&nodes));
        }
        let faulty = group.faulty();
        let parts = self.names.parts(&nodes);
        if self.namesakes == Namesakes::Private && parts.len() > 1 {
            let is_sound = |part: &BTreeSet<Node>| round < MOST_ROUNDS && part.is_disjoint(&faulty);
            let (sound, others): (Vec<_>, Vec<_>) = parts.into_iter().partition(is_sound);
            let before = grouped.units.len();
            others.into_iter().for_each(|part| self.compile_apart(part, 1, grouped));
            self.compile_apart(sound.into_iter().flatten().collect(), round + 1, grouped);
            if grouped.units[before..].iter().all(|unit| unit.emitted.is_some()) {
                grouped.notes.extend(group.note_of_clash());
            }
            return;
        }
        let lost = match round < MOST_ROUNDS {
            true => self.names.with_dependants(&faulty, &nodes),
            false => nodes.clone(),
        };
        grouped.units.push(group.into_unit(&lost));
        self.compile_apart(&nodes - &lost, round + 1, grouped);
    }
}
