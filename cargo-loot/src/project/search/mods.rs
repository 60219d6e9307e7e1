//! Telling the mods that a search comes upon from the game that they change.

use std::collections::HashSet;

use loot_files::{NameKind, Role};

use crate::project::groups::DataFile;

/// For each file, whether it makes sense only as a patch. `in_mods` tells which lie in a folder
/// named `mods`.
pub fn find(data_files: &[DataFile], in_mods: &[bool]) -> Vec<bool> {
    let declared = |is_taken: &dyn Fn(usize) -> bool| -> HashSet<(NameKind, &str)> {
        let taken = data_files.iter().enumerate().filter(|(at, _)| is_taken(*at));
        let mentions = taken.flat_map(|(_, data)| data.declarations());
        mentions.map(|mention| (mention.kind, mention.name.as_str())).collect()
    };
    let outside = declared(&|at| !in_mods[at] && !has_patch(&data_files[at]));
    let replaces = |data: &DataFile| {
        data.declarations().any(|name| outside.contains(&(name.kind, &name.name)))
    };
    let mut is_mod: Vec<_> = (data_files.iter().zip(in_mods))
        .map(|(data, &in_mods)| has_patch(data) || in_mods && replaces(data))
        .collect();

    // A file that needs what only a mod declares is a part of that mod.
    while is_mod.contains(&true) {
        let only_in_mods = &declared(&|at| is_mod[at]) - &declared(&|at| !is_mod[at]);
        let needs_mod = |&at: &usize| {
            let mut mentions = data_files[at].outline.mentions.iter();
            !is_mod[at] && mentions.any(|name| only_in_mods.contains(&(name.kind, &name.name)))
        };
        let further: Vec<_> = (0..data_files.len()).filter(needs_mod).collect();
        if further.is_empty() {
            break;
        }
        further.into_iter().for_each(|at| is_mod[at] = true);
    }
    is_mod
}

pub fn has_patch(data: &DataFile) -> bool {
    data.outline.mentions.iter().any(|mention| mention.role == Role::Patches)
}
