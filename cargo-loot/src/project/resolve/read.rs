//! Reading the files of a crate into scopes, by following its `mod` declarations.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use loot_compiler::quoted;
use syn::visit::{self, Visit};
use syn::{Attribute, UseTree};

use super::scope::{
    Access, Binding, Glob, Item, ItemPath, MacroCall, Meaning, Scope, ScopeId, modules_around,
    plain,
};
use super::{Resolver, macros};
use crate::project::paths::{from_here, identity, shown};
use crate::project::unit::{Site, TableRef, Unit, string_value};

/// Through `#[path]`, a few files can stand for any number of modules.
const MOST_SCOPES: usize = 200_000;

/// Adds the items of one file to a scope.
struct Reader<'a> {
    resolver: &'a mut Resolver,
    scope: ScopeId,
    file: &'a Path,
    text: Arc<str>,
    /// Where a `#[path]` starts.
    path_base: PathBuf,
    /// Where the files of modules without a `#[path]` lie.
    folder: PathBuf,
}

impl Resolver {
    /// Fills `scope` from `file`, whose modules lie in `folder`. Tells whether it has a `#![cfg]`.
    pub(super) fn read_file(&mut self, scope: ScopeId, file: &Path, folder: PathBuf) -> bool {
        let key = identity(file);
        let (text, syntax) = match self.parse(file, &key) {
            Ok(parsed) => parsed,
            Err(trouble) => {
                self.scopes[scope].unread = Some(format!("{} {trouble}", shown(&from_here(file))));
                return false;
            }
        };
        self.file_scopes.entry(key.clone()).or_default().push(scope);
        self.open_files.push(key);
        let path_base = file.with_file_name("");
        let mut reader = Reader { resolver: self, scope, file, text, path_base, folder };
        syntax.items.iter().for_each(|item| reader.visit_item(item));
        self.open_files.pop();
        is_conditional(&syntax.attrs)
    }

    fn parse(&self, file: &Path, key: &PathBuf) -> Result<(Arc<str>, syn::File), String> {
        if self.open_files.contains(key) || self.scopes.len() > MOST_SCOPES {
            return Err("is a module of itself, or of too many others".into());
        }
        let text = match self.texts.get(key) {
            Some(text) => text.clone(),
            None if !file.is_file() => return Err("is missing".into()),
            None => std::fs::read_to_string(file)
                .map_err(|error| format!("cannot be read: {error}"))?
                .into(),
        };
        let syntax = syn::parse_file(&text)
            .map_err(|error| format!("is not valid Rust at line {}", error.span().start().line))?;
        Ok((text, syntax))
    }

    /// Reads the module `name` of `parent` from its usual file in `folder`.
    pub(super) fn read_module(&mut self, parent: ScopeId, folder: &Path, name: &str) -> Module {
        let folder = folder.join(name);
        let scope = self.add_scope(parent, false, folder.clone());
        Module { scope, is_conditional: self.read_file(scope, &module_file(&folder), folder) }
    }

    fn add_scope(&mut self, parent: ScopeId, is_block: bool, folder: PathBuf) -> ScopeId {
        let crate_index = self.scopes[parent].crate_index;
        self.scopes.push(Scope {
            crate_index,
            parent: Some(parent),
            is_block,
            folder,
            ..Scope::default()
        });
        self.scopes.len() - 1
    }
}

pub struct Module {
    pub scope: ScopeId,
    is_conditional: bool,
}

/// The file of the module whose own modules lie in `folder`.
pub fn module_file(folder: &Path) -> PathBuf {
    let inside = folder.join("mod.rs");
    if inside.is_file() { inside } else { folder.with_extension("rs") }
}

/// Whether a `#[cfg_attr]` among `attributes` may give the attribute `name`.
fn may_gain(attributes: &[Attribute], name: &str) -> bool {
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists
        .filter(|list| list.path.is_ident("cfg_attr"))
        .any(|list| macros::words(list.tokens.clone()).contains(name))
}

fn is_conditional(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident("cfg"))
        || may_gain(attributes, "cfg")
}

fn written_path(attributes: &[Attribute]) -> Option<String> {
    string_value(attributes.iter().find(|attribute| attribute.path().is_ident("path"))?)
}

impl Reader<'_> {
    fn current(&mut self) -> &mut Scope {
        &mut self.resolver.scopes[self.scope]
    }

    fn access(&self, visibility: &syn::Visibility, attributes: &[Attribute]) -> Access {
        let around: Vec<_> = modules_around(&self.resolver.scopes, self.scope).collect();
        let steps_out = match visibility {
            syn::Visibility::Public(_) => None,
            syn::Visibility::Inherited => Some(0),
            // The path names a module around this one, so its depth is enough to tell which.
            syn::Visibility::Restricted(restricted) => {
                let root = around.len() - 1;
                let step = |steps: usize, segment: &String| match segment.as_str() {
                    "crate" => root,
                    "self" => steps,
                    "super" => root.min(steps + 1),
                    _ => steps.saturating_sub(1),
                };
                Some(ItemPath::of(&restricted.path).segments.iter().fold(0, step))
            }
        };
        Access {
            within: steps_out.map(|steps| around[steps]),
            is_conditional: is_conditional(attributes),
        }
    }

    fn bind(&mut self, name: String, meaning: Meaning, access: Access) {
        self.current().names.entry(name).or_default().push(Binding { meaning, access });
    }

    fn other_type(&mut self, name: &syn::Ident, vis: &syn::Visibility, attrs: &[Attribute]) {
        self.bind(plain(name), Meaning::Declared(Item::Other), self.access(vis, attrs));
    }

    fn module(&mut self, item: &syn::ItemMod) {
        let (name, mut access) = (plain(&item.ident), self.access(&item.vis, &item.attrs));
        if may_gain(&item.attrs, "path") {
            let why = format!("a `#[cfg_attr]` chooses the file of the module {}", quoted(&name));
            return self.bind(name, Meaning::Declared(Item::Unknown(why)), access);
        }
        let written = written_path(&item.attrs).map(|path| self.path_base.join(path));
        let module = match (&item.content, written) {
            (Some((_, items)), written) => {
                let folder = written.unwrap_or_else(|| self.folder.join(&name));
                let scope = self.resolver.add_scope(self.scope, false, folder.clone());
                let (file, text, path_base) = (self.file, self.text.clone(), folder.clone());
                let mut inner =
                    Reader { resolver: self.resolver, scope, file, text, path_base, folder };
                items.iter().for_each(|item| inner.visit_item(item));
                Module { scope, is_conditional: false }
            }
            (None, Some(file)) => {
                let folder = file.with_file_name("");
                let scope = self.resolver.add_scope(self.scope, false, folder.clone());
                Module { scope, is_conditional: self.resolver.read_file(scope, &file, folder) }
            }
            (None, None) => self.resolver.read_module(self.scope, &self.folder, &name),
        };
        access.is_conditional |= module.is_conditional;
        self.bind(name, Meaning::Declared(Item::Module(module.scope)), access);
    }

    fn import(&mut self, tree: &UseTree, mut path: ItemPath, access: Access) {
        let (name, rename) = match tree {
            UseTree::Path(step) => {
                path.segments.push(plain(&step.ident));
                return self.import(&step.tree, path, access);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(tree, path.clone(), access));
            }
            UseTree::Glob(_) => {
                return self.current().globs.push(Glob { path, access, sources: Vec::new() });
            }
            UseTree::Name(leaf) => (plain(&leaf.ident), None),
            UseTree::Rename(leaf) => (plain(&leaf.ident), Some(plain(&leaf.rename))),
        };
        if name != "self" || path.segments.is_empty() {
            path.segments.push(name);
        }
        if let Some(name) = rename.or_else(|| path.segments.last().cloned()) {
            self.bind(name, Meaning::Imported(path), access);
        }
    }

    fn macro_call(&mut self, call: &syn::Macro, attributes: &[Attribute]) {
        let name = ItemPath::of(&call.path).segments.pop().unwrap_or_default();
        let start = call.delimiter.span().open().start();
        let place = || format!("{}:{}", shown(&from_here(self.file)), start.line);
        match (name.as_str(), call.parse_body::<syn::LitStr>()) {
            ("loot_table", _) => self.tables(call, Site::new(self.file, start), attributes),
            ("include", Ok(path)) if !is_conditional(attributes) => {
                let file = self.file.with_file_name("").join(path.value());
                self.resolver.read_file(self.scope, &file, file.with_file_name(""));
            }
            ("include", _) => {
                let why = format!("only the compiler can follow the `include!` at {}", place());
                self.current().unread = Some(why);
            }
            _ if macros::declares_nothing(&name) => {}
            _ => {
                let (place, words) = (place(), macros::words(call.tokens.clone()));
                self.current().macro_calls.push(MacroCall { name, place, words });
            }
        }
    }

    fn tables(&mut self, call: &syn::Macro, site: Site, attributes: &[Attribute]) {
        self.resolver.site_scopes.entry(site.clone()).or_default().push(self.scope);
        let crate_index = self.resolver.scopes[self.scope].crate_index;
        let package = from_here(&self.resolver.crates[crate_index].package);
        let units = &mut self.resolver.units;
        let unit = *self.resolver.unit_at.entry(site.clone()).or_insert_with(|| {
            let (path, text) = (from_here(self.file), self.text.clone());
            let module = self.folder.file_name().unwrap_or_default().to_string_lossy().into();
            units.push(Unit::of_rust(&path, site, module, text, call.tokens.clone(), &package));
            units.len() - 1
        });
        let compiled = &self.resolver.units[unit];
        let types = compiled.source.as_ref().map(|source| source.types.clone());
        if compiled.emitted.is_none() {
            // It may have lost the very table that is looked for.
            let why = format!("the `loot_table!` at {} has errors", compiled.shown_site());
            self.current().unread = Some(why);
        }
        for declared in types.unwrap_or_default() {
            let Ok(visibility) = syn::parse_str(&declared.visibility) else { continue };
            let mut access = self.access(&visibility, attributes);
            access.is_conditional |= declared.is_conditional;
            let item = Item::Table(TableRef { unit, index: declared.table });
            self.bind(declared.name, Meaning::Declared(item), access);
        }
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Mod(module) => return self.module(module),
            syn::Item::Use(item) => {
                let start = ItemPath { is_global: item.leading_colon.is_some(), segments: vec![] };
                self.import(&item.tree, start, self.access(&item.vis, &item.attrs));
            }
            syn::Item::ExternCrate(item) => {
                let name = plain(item.rename.as_ref().map_or(&item.ident, |(_, name)| name));
                let meaning = Meaning::Crate(plain(&item.ident));
                self.bind(name, meaning, self.access(&item.vis, &item.attrs));
            }
            syn::Item::Type(item) => {
                let meaning = match &*item.ty {
                    syn::Type::Path(to)
                        if to.qself.is_none() && item.generics.params.is_empty() =>
                    {
                        Meaning::Aliased(ItemPath::of(&to.path))
                    }
                    _ => Meaning::Declared(Item::Unknown(format!(
                        "the alias {} is more than a plain path",
                        quoted(&plain(&item.ident))
                    ))),
                };
                self.bind(plain(&item.ident), meaning, self.access(&item.vis, &item.attrs));
            }
            syn::Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                let words = self.resolver.macro_words.entry(plain(name)).or_default();
                words.extend(macros::words(mac.tokens.clone()));
            }
            syn::Item::Macro(item) => self.macro_call(&item.mac, &item.attrs),
            syn::Item::Enum(item) => self.other_type(&item.ident, &item.vis, &item.attrs),
            syn::Item::Struct(item) => self.other_type(&item.ident, &item.vis, &item.attrs),
            syn::Item::Trait(item) => self.other_type(&item.ident, &item.vis, &item.attrs),
            syn::Item::Union(item) => self.other_type(&item.ident, &item.vis, &item.attrs),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_stmt_macro(&mut self, statement: &syn::StmtMacro) {
        self.macro_call(&statement.mac, &statement.attrs);
    }

    fn visit_block(&mut self, block: &syn::Block) {
        let outer = self.scope;
        if block.stmts.iter().any(|stmt| matches!(stmt, syn::Stmt::Item(_) | syn::Stmt::Macro(_))) {
            self.scope = self.resolver.add_scope(outer, true, self.folder.clone());
        }
        visit::visit_block(self, block);
        self.scope = outer;
    }
}
