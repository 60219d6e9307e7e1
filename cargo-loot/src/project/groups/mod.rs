//! Sorts data files into the units that are compiled together.
//!
//! Files share their names, yet a fault in one must not take the others with it. So a group with
//! an error is split: the faulty files and those that need them make a unit with no plan, and the
//! others are compiled again.

mod group;
mod names;

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use loot_compiler::files::{File, Layer, Mention, Outline, Role};

use super::unit::Unit;
use group::Group;
use names::{Names, Node};

/// Each compiling of a group can bring out later errors. After this many, none of it is used.
const MOST_ROUNDS: usize = 8;

/// A data file, and how it was come by.
pub struct Member {
    pub file: File<'static>,
    pub outline: Outline,
    /// Its real path.
    pub path: PathBuf,
    /// Files of one home are checked together even if neither needs the other, as a game would
    /// load them. A file that was named by itself has none.
    pub home: Option<PathBuf>,
    /// Whether the search of a package found it.
    pub is_in_package: bool,
    /// False if another unit lists its tables, so that it is here only for the files that need it.
    pub is_listed: bool,
}

impl Member {
    pub fn declarations(&self) -> impl Iterator<Item = &Mention> {
        self.outline.mentions.iter().filter(|mention| mention.role == Role::Declares)
    }
}

/// What becomes of a name that two files declare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// It is private to each.
    Private,
    /// It is an error, as in a folder that is baked.
    Unique,
}

#[derive(Default)]
pub struct Shared {
    pub units: Vec<Unit>,
    /// Why files that the tool accepts could not be loaded together.
    pub notes: Vec<String>,
}

pub fn compile(members: &[Member], patches: &[Layer], rule: Rule, salvages: bool) -> Shared {
    let outlines: Vec<_> = patches.iter().flat_map(|layer| &layer.files).map(Outline::of).collect();
    let names = Names::of(members, &outlines, rule);
    let sharing = Sharing { members, patches, patch_outlines: &outlines, names, rule, salvages };
    let mut shared = Shared::default();
    sharing.groups().into_iter().for_each(|nodes| sharing.settle(nodes, 1, &mut shared));
    shared
}

struct Sharing<'a> {
    members: &'a [Member],
    patches: &'a [Layer],
    /// For each file of each patch.
    patch_outlines: &'a [Outline],
    names: Names<'a>,
    rule: Rule,
    salvages: bool,
}

impl Sharing<'_> {
    fn is_wanted(&self, node: Node) -> bool {
        self.members.get(node).map_or(!self.patches.is_empty(), |member| member.is_listed)
    }

    fn groups(&self) -> Vec<BTreeSet<Node>> {
        let all = self.names.with_needs((0..=self.members.len()).filter(|&at| self.is_wanted(at)));
        if self.rule == Rule::Unique {
            return vec![all];
        }
        let (mut groups, mut of_home) = (Vec::<BTreeSet<_>>::new(), HashMap::new());
        for part in self.names.parts(&all) {
            let first = part.first().and_then(|&first| self.members.get(first));
            let stands_apart = |&node: &Node| {
                let member = self.members.get(node);
                member.is_some_and(|member| !member.outline.is_whole || self.names.has_rival(node))
            };
            let home = first.and_then(|first| first.home.as_ref());
            let at = match home.filter(|_| !part.iter().any(stands_apart)) {
                Some(home) => *of_home.entry(home).or_insert(groups.len()),
                None => groups.len(),
            };
            match groups.get_mut(at) {
                Some(group) => group.extend(part),
                None => groups.push(part),
            }
        }
        groups
    }

    /// Adds the units of `nodes`, which need no others.
    fn settle(&self, nodes: BTreeSet<Node>, round: usize, shared: &mut Shared) {
        if !nodes.iter().any(|&node| self.is_wanted(node)) {
            return;
        }
        let group = Group::compile(self, &nodes);
        if group.has_plan() {
            shared.notes.extend(group.note_of_rivals());
            return shared.units.push(group.into_unit(&nodes));
        }
        let faulty = group.faulty();
        let parts = self.names.parts(&nodes);
        if self.rule == Rule::Private && parts.len() > 1 {
            let is_sound = |part: &BTreeSet<Node>| round < MOST_ROUNDS && part.is_disjoint(&faulty);
            let (sound, others): (Vec<_>, Vec<_>) = parts.into_iter().partition(is_sound);
            let before = shared.units.len();
            others.into_iter().for_each(|part| self.settle(part, 1, shared));
            self.settle(sound.into_iter().flatten().collect(), round + 1, shared);
            if shared.units[before..].iter().all(|unit| unit.emitted.is_some()) {
                shared.notes.extend(group.note_of_clash());
            }
            return;
        }
        let lost = match round < MOST_ROUNDS {
            true => self.names.with_dependants(&faulty, &nodes),
            false => nodes.clone(),
        };
        shared.units.push(group.into_unit(&lost));
        self.settle(&nodes - &lost, round + 1, shared);
    }
}
