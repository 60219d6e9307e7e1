//! Telling the mods that a search comes upon from the game that they change.

use std::collections::HashSet;

use loot_compiler::files::{Role, Sort};

use crate::project::groups::Member;

/// For each member, whether it makes sense only as a patch. `in_mods` tells which lie in a folder
/// named `mods`.
pub fn find(members: &[Member], in_mods: &[bool]) -> Vec<bool> {
    let declared = |is_taken: &dyn Fn(usize) -> bool| -> HashSet<(Sort, &str)> {
        let taken = members.iter().enumerate().filter(|(at, _)| is_taken(*at));
        let mentions = taken.flat_map(|(_, member)| member.declarations());
        mentions.map(|mention| (mention.sort, mention.name.as_str())).collect()
    };
    let outside = declared(&|at| !in_mods[at] && !has_patch(&members[at]));
    let replaces =
        |member: &Member| member.declarations().any(|own| outside.contains(&(own.sort, &own.name)));
    let mut is_mod: Vec<_> = (members.iter().zip(in_mods))
        .map(|(member, &in_mods)| has_patch(member) || in_mods && replaces(member))
        .collect();

    // A file that needs what only a mod declares is a part of that mod.
    while is_mod.contains(&true) {
        let only_in_mods = &declared(&|at| is_mod[at]) - &declared(&|at| !is_mod[at]);
        let needs_mod = |&at: &usize| {
            let mut mentions = members[at].outline.mentions.iter();
            !is_mod[at] && mentions.any(|own| only_in_mods.contains(&(own.sort, &own.name)))
        };
        let further: Vec<_> = (0..members.len()).filter(needs_mod).collect();
        if further.is_empty() {
            break;
        }
        further.into_iter().for_each(|at| is_mod[at] = true);
    }
    is_mod
}

pub fn has_patch(member: &Member) -> bool {
    member.outline.mentions.iter().any(|mention| mention.role == Role::Patches)
}
