//! The calls of our macros among a file's tokens.

use proc_macro2::{LineColumn, TokenStream, TokenTree};

/// A call of one of our macros.
pub struct Call {
    pub name: String,
    /// Where its brackets open.
    pub start: LineColumn,
    pub module: String,
    pub input: TokenStream,
    /// Whether it stands in the body of a `macro_rules!`.
    pub is_template: bool,
}

pub fn calls(file: TokenStream, file_module: &str) -> Vec<Call> {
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
                    start: group.span().start(),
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
    calls.sort_by_key(|call| call.start);
    calls
}
