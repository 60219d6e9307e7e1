//! Modules and blocks, and the names of types and modules that each declares or imports.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use syn::ext::IdentExt;

use crate::project::unit::TableRef;

pub type ScopeId = usize;

/// A module, or a block with items.
#[derive(Default)]
pub struct Scope {
    pub crate_index: usize,
    pub parent: Option<ScopeId>,
    pub is_block: bool,
    /// Where the files of its modules lie.
    pub folder: PathBuf,
    pub names: HashMap<String, Vec<Binding>>,
    pub globs: Vec<Glob>,
    /// Its calls of other macros, which may declare anything that they mention.
    pub macro_calls: Vec<MacroCall>,
    /// Why some of its items could not be read.
    pub unread: Option<String>,
}

/// Who sees a name, and when.
#[derive(Clone, Copy)]
pub struct Access {
    /// The module inside which it is visible, or `None` for everywhere.
    pub within: Option<ScopeId>,
    /// Whether it stands under a `#[cfg]`.
    pub is_conditional: bool,
}

#[derive(Clone)]
pub struct Binding {
    pub meaning: Meaning,
    pub access: Access,
}

#[derive(Clone)]
pub enum Meaning {
    Declared(Item),
    /// A `use`, which may also turn out to name only a function or a macro.
    Imported(ItemPath),
    /// A `type`.
    Aliased(ItemPath),
    /// An `extern crate`.
    Crate(String),
}

/// What a path can lead to.
#[derive(Clone, PartialEq)]
pub enum Item {
    Module(ScopeId),
    Table(TableRef),
    /// Something in the crate of this name, whose source is not at hand.
    Foreign(String),
    /// A type that is not a table.
    Other,
    /// Something that only the compiler could make out, and why.
    Unknown(String),
}

/// A `use path::*`.
#[derive(Clone)]
pub struct Glob {
    pub path: ItemPath,
    pub access: Access,
    /// What the path leads to, as far as that is settled.
    pub sources: Vec<Item>,
}

pub struct MacroCall {
    pub name: String,
    /// Its file and line.
    pub place: String,
    pub words: HashSet<String>,
}

#[derive(Clone, Default)]
pub struct ItemPath {
    /// Whether it starts with `::`.
    pub is_global: bool,
    pub segments: Vec<String>,
}

impl ItemPath {
    /// Reads a path that is written without spaces.
    pub fn parse(text: &str) -> Self {
        let segments = text.trim_start_matches("::").split("::");
        Self {
            is_global: text.starts_with("::"),
            segments: segments.map(|segment| segment.trim_start_matches("r#").into()).collect(),
        }
    }

    pub fn of(path: &syn::Path) -> Self {
        Self {
            is_global: path.leading_colon.is_some(),
            segments: path.segments.iter().map(|segment| plain(&segment.ident)).collect(),
        }
    }
}

/// An identifier without any `r#`.
pub fn plain(ident: &syn::Ident) -> String {
    ident.unraw().to_string()
}

/// `scope` and the scopes around it, innermost first.
pub fn outward(scopes: &[Scope], scope: ScopeId) -> impl Iterator<Item = ScopeId> {
    std::iter::successors(Some(scope), |&scope| scopes[scope].parent)
}

/// The same without blocks: `self`, then `super`, and so on to `crate`.
pub fn modules_around(scopes: &[Scope], scope: ScopeId) -> impl Iterator<Item = ScopeId> {
    outward(scopes, scope).filter(|&scope| !scopes[scope].is_block)
}
