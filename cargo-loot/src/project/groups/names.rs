//! Which file each name of a table or a constant leads to, and so which files need each other.

use std::collections::{BTreeSet, HashMap, HashSet};

use loot_compiler::Span;
use loot_files::{Mention, NameKind, Outline, Role};

use super::{DataFile, Namesakes};
use crate::project::graph::reachable;
use crate::project::paths::shared_depth;

/// A file in the graph of needs, by its position among the data files. One past the last stands for all the patches.
pub type Node = usize;

/// What a name means where it is written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Meaning {
    In(Node),
    /// Several files declare it, so it is private to each.
    Several,
    Unknown,
}

pub struct Names<'a> {
    data_files: &'a [DataFile],
    namesakes: Namesakes,
    /// The files that declare each name, and where.
    declarers: HashMap<(NameKind, &'a str), Vec<(Node, Span)>>,
    in_patches: HashSet<(NameKind, &'a str)>,
    /// For each node, those without which it cannot be compiled.
    needs: Vec<BTreeSet<Node>>,
    needed_by: Vec<BTreeSet<Node>>,
}

impl<'a> Names<'a> {
    pub fn of(data_files: &'a [DataFile], patches: &'a [Outline], namesakes: Namesakes) -> Self {
        let mut declarers: HashMap<_, Vec<(Node, Span)>> = HashMap::new();
        for (node, data) in data_files.iter().enumerate() {
            for mention in data.declarations() {
                let known = declarers.entry(key(mention)).or_default();
                if known.last().is_none_or(|&(last, _)| last != node) {
                    known.push((node, mention.span));
                }
            }
        }
        let of_patches = || patches.iter().flat_map(|outline| &outline.mentions);
        let in_patches = of_patches().filter(|it| it.role == Role::Declares).map(key).collect();
        let none = vec![BTreeSet::new(); data_files.len() + 1];
        let mut names = Self {
            data_files,
            namesakes,
            declarers,
            in_patches,
            needs: none.clone(),
            needed_by: none,
        };

        let damaged: Vec<_> = (data_files.iter().enumerate())
            .filter(|(_, data)| !data.outline.is_whole)
            .map(|(node, data)| (node, String::from_utf8_lossy(&data.file.bytes)))
            .collect();
        let mut suspects: HashMap<&str, Vec<Node>> = HashMap::new();
        let mentions = data_files.iter().enumerate().flat_map(|(node, data)| {
            data.outline.mentions.iter().map(move |mention| (node, mention))
        });
        for (node, mention) in mentions.chain(of_patches().map(|it| (data_files.len(), it))) {
            match names.meaning(node, key(mention)) {
                Meaning::In(other) => {
                    names.add_need(node, other);
                    // A file is not right without its patch, or a namesake that is loaded with it.
                    let folder = |node: Node| data_files.get(node).map(|data| &data.folder);
                    let is_apart = folder(node).is_some() && folder(node) != folder(other);
                    if mention.role == Role::Patches || mention.role == Role::Declares && !is_apart
                    {
                        names.add_need(other, node);
                    }
                }
                // A damaged file may have declared it. Compiled with that file, the name is not
                // reported as a second fault.
                Meaning::Unknown if mention.kind == NameKind::Table => {
                    let files = suspects.entry(&mention.name).or_insert_with(|| {
                        let with_it =
                            damaged.iter().filter(|(_, text)| text.contains(&mention.name));
                        with_it.map(|&(node, _)| node).collect()
                    });
                    files.iter().for_each(|&other| names.add_need(node, other));
                }
                Meaning::Unknown | Meaning::Several => {}
            }
        }
        if patches.iter().any(|outline| outline.patches_all) {
            for node in (0..data_files.len()).filter(|&node| data_files[node].is_listed) {
                names.add_need(node, names.patches());
                names.add_need(names.patches(), node);
            }
        }
        names
    }

    fn add_need(&mut self, from: Node, to: Node) {
        self.needs[from].insert(to);
        self.needed_by[to].insert(from);
    }

    pub fn patches(&self) -> Node {
        self.data_files.len()
    }

    pub fn declarers(&self, name: (NameKind, &'a str)) -> &[(Node, Span)] {
        self.declarers.get(&name).map_or(&[], Vec::as_slice)
    }

    pub fn tables(&self) -> impl Iterator<Item = &'a str> {
        self.declarers.keys().filter(|(kind, _)| *kind == NameKind::Table).map(|&(_, name)| name)
    }

    pub fn meaning(&self, from: Node, name: (NameKind, &'a str)) -> Meaning {
        let all = self.declarers(name);
        if self.namesakes == Namesakes::Refused {
            // The compiler refuses any later declaration.
            return all.first().map_or(Meaning::Unknown, |&(first, _)| Meaning::In(first));
        }
        if all.binary_search_by_key(&from, |&(node, _)| node).is_ok() {
            return Meaning::In(from);
        }
        // What a `loot_table!` includes is compiled into the game, where no patch reaches it.
        let is_seen = |&node: &Node| from != self.patches() || self.data_files[node].is_listed;
        let mut seen: Vec<_> = all.iter().map(|&(node, _)| node).filter(is_seen).collect();
        if let Some(user) = self.data_files.get(from).filter(|user| user.is_in_package) {
            // A package can hold several games. A folder that has this file and a farther
            // declaration has the nearer one too, so the nearest is the only one it can load with.
            let nearness = |&node: &Node| shared_depth(&user.path, &self.data_files[node].path);
            let nearest = seen.iter().map(nearness).max();
            seen.retain(|node| Some(nearness(node)) == nearest);
        }
        match seen[..] {
            [] if self.in_patches.contains(&name) => Meaning::In(self.patches()),
            [] => Meaning::Unknown,
            [only] => Meaning::In(only),
            _ => Meaning::Several,
        }
    }

    /// Whether another file declares one of its names too.
    pub fn has_namesake(&self, node: Node) -> bool {
        self.data_files[node].declarations().any(|mention| self.declarers(key(mention)).len() > 1)
    }

    /// These nodes, and all that they need.
    pub fn with_needs(&self, nodes: impl IntoIterator<Item = Node>) -> BTreeSet<Node> {
        reachable(nodes, |node| self.needs[node].iter().copied())
    }

    /// These nodes, and those of `group` that need them.
    pub fn with_dependants(
        &self,
        nodes: &BTreeSet<Node>,
        group: &BTreeSet<Node>,
    ) -> BTreeSet<Node> {
        let users = |node: Node| self.needed_by[node].iter().copied();
        reachable(nodes.iter().copied(), |node| users(node).filter(|user| group.contains(user)))
    }

    /// `group` in parts that need nothing of each other.
    pub fn parts(&self, group: &BTreeSet<Node>) -> Vec<BTreeSet<Node>> {
        let (mut parts, mut left) = (Vec::new(), group.clone());
        while let Some(&first) = left.first() {
            let part = reachable([first], |node| {
                let linked = self.needs[node].iter().chain(&self.needed_by[node]);
                linked.copied().filter(|other| group.contains(other))
            });
            part.iter().for_each(|node| _ = left.remove(node));
            parts.push(part);
        }
        parts
    }
}

pub fn key(mention: &Mention) -> (NameKind, &str) {
    (mention.kind, &mention.name)
}
