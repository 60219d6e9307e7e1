//! The expansion that rust-analyzer gets, which differs only in spans and in code that never runs.
//!
//! rust-analyzer takes a written word to mean every generated token with its span. It renames them
//! all, and only if they have the user's hygiene. For rustc that hygiene would turn on lints, the
//! same spans serve to place errors, and a use of every name would cost build time. So here the
//! glue has no place, and a word's span is only on what declares or uses that very name.

use std::collections::HashMap;

use loot_compiler::Span;
use loot_compiler::model::{Gives, Name, Param, ParamKind, ResultShape, TableId};
use loot_compiler::rust::{Member, Mention, Mentions, legal};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::contents::qualifier;
use super::{Expander, ident};

/// Whether rust-analyzer is expanding the macro. `cfg(rust_analyzer)` cannot tell: it is not set
/// for dependencies, and in a user's crate rustc warns of it.
pub(crate) fn is_running() -> bool {
    let program = std::env::current_exe().unwrap_or_default();
    program.file_name().is_some_and(|name| name.to_string_lossy().starts_with("rust-analyzer"))
}

impl Expander<'_> {
    pub(super) fn is_for_editor(&self) -> bool {
        self.invocation.mentions.is_some()
    }

    /// The word within `span` that spells `name`.
    fn word(&self, name: &str, span: Span) -> Option<Ident> {
        self.invocation.tokens.word(name.trim_start_matches("r#"), span)
    }

    /// `name` at a place that an editor can go to, but will not rename.
    fn placed(name: &Ident, place: proc_macro2::Span) -> Ident {
        ident(&name.to_string(), proc_macro2::Span::call_site().located_at(place))
    }

    /// A type's name in its declaration. A name that is only derived from the word at `span`, like
    /// `GemEntry`, goes on the next token, so that it is not taken for that word.
    pub(super) fn declared(&self, name: &Ident, span: Span) -> Ident {
        if !self.is_for_editor() {
            return name.clone();
        }
        let tokens = &self.invocation.tokens;
        match self.word(&name.to_string(), span) {
            Some(word) => ident(&name.to_string(), word.span()),
            None => Self::placed(name, tokens.past_word(self.invocation.token_span(span))),
        }
    }

    /// A variant's or a field's name in its declaration.
    pub(super) fn declared_member(&self, id: TableId, member: &Member, name: Ident) -> Ident {
        if !self.is_for_editor() {
            return name;
        }
        let row = self.first_row(id, member);
        let span = row.ident.as_deref().unwrap_or(&row.name).span;
        // Under another name, `Nothing` would be an item.
        match self.word(&name.to_string(), span).filter(|_| !self.is_nothing(id, member)) {
            Some(word) => ident(&name.to_string(), word.span()),
            None => Self::placed(&name, self.ends(span).0),
        }
    }

    /// The errors as items, since rust-analyzer shows none inside a type. It has the warnings from
    /// `cargo check`, and would take their macros for the words that they point at.
    pub(super) fn editor_faults(&self, errors: &[TokenStream]) -> TokenStream {
        let broken = (!errors.is_empty()).then_some(&self.broken).into_iter();
        quote!(#(type #broken = __LootUnknown;)* #(#errors)*)
    }

    /// A use in Rust of every name that the tables use.
    pub(super) fn echoes(&self) -> Option<TokenStream> {
        let mentions = self.invocation.mentions.as_ref()?;
        let named = (0..self.model.tables.len()).filter(|&id| self.is_named(id));
        let tables = named.map(|id| (self.model.tables[id].name.text.as_str(), id)).collect();
        Some(Echo { expander: self, mentions, tables }.all())
    }
}

struct Echo<'a> {
    expander: &'a Expander<'a>,
    mentions: &'a Mentions,
    tables: HashMap<&'a str, TableId>,
}

impl Echo<'_> {
    fn all(&self) -> TokenStream {
        let Self { expander, mentions, .. } = self;
        let constants = mentions.constants.iter().filter_map(|(name, value)| {
            let spelt = ident(&legal(&name.text)?, proc_macro2::Span::call_site());
            let (name, value) =
                (expander.declared(&spelt, name.span), expander.invocation.tokens.stream(*value));
            let docs = (!value.is_empty()).then(|| format!("In the tables, it is `{value}`."));
            let docs = docs.into_iter();
            Some(quote!(#(#[doc = #docs])* const #name: () = ();))
        });
        let tables = mentions.in_tables.iter().map(|(table, uses)| {
            let params = self.params(table);
            let declared = params.iter().filter_map(|param| {
                let (name, written) = (self.written(&param.name)?, expander.param_type(param));
                Some(quote!(#name: #written))
            });
            let uses = uses.iter().filter_map(|mention| self.echo(mention, params));
            quote!(const _: () = { fn __table(#(#declared),*) { #(#uses)* } };)
        });
        let outside = mentions.outside.iter().filter_map(|mention| self.echo(mention, &[]));
        let entries = (0..expander.model.tables.len()).map(|id| self.entries(id));
        quote! {
            #[allow(warnings, nonstandard_style)]
            const _: () = {
                #(#constants)*
                #(#tables)*
                fn __others() { #(#outside)* #(#entries)* }
            };
        }
    }

    fn params(&self, table: &str) -> &[Param] {
        self.tables.get(table).map_or(&[], |&id| self.expander.model.params(id))
    }

    fn written(&self, name: &Name) -> Option<Ident> {
        Some(ident(&legal(&name.text)?, self.expander.word(&name.text, name.span)?.span()))
    }

    /// The statements for one use, among the parameters `scope`.
    fn echo(&self, mention: &Mention, scope: &[Param]) -> Option<TokenStream> {
        match mention {
            // An unknown name is echoed too, which lets the editor complete it.
            Mention::Table(name) => {
                let mut table = self.written(name)?;
                if let Some(&id) = self.tables.get(name.text.as_str()) {
                    table = ident(self.expander.shapes[id].name.as_ref()?, table.span());
                }
                Some(quote!(let _: #table;))
            }
            Mention::Link(path) => {
                let path = self.expander.invocation.tokens.stream(*path);
                Some(quote!(let _: #path;))
            }
            Mention::Value(name) => self.value(name, scope),
            Mention::Tested(variant, param) => {
                self.variant(variant, scope.iter().find(|it| it.name.text == *param)?)
            }
            Mention::Argument(name, ..) if self.value(name, scope).is_some() => None,
            Mention::Argument(name, table, at) => self.variant(name, self.params(table).get(*at)?),
            Mention::Entry(name, table) => {
                let beneath = self.beneath(*self.tables.get(table.as_str())?);
                Some(beneath.map(|id| self.entry_named(id, name)).collect())
            }
        }
    }

    fn value(&self, name: &Name, scope: &[Param]) -> Option<TokenStream> {
        let constants = self.mentions.constants.iter().map(|(constant, _)| constant);
        let mut known = scope.iter().map(|param| &param.name).chain(constants);
        known.find(|known| known.text == name.text)?;
        self.written(name).map(|name| quote!(let _ = #name;))
    }

    fn variant(&self, name: &Name, param: &Param) -> Option<TokenStream> {
        let name = self.written(name).filter(|_| matches!(param.kind, ParamKind::Enum(_)))?;
        let path = qualifier(&self.expander.param_type(param), proc_macro2::Span::call_site());
        Some(quote!(let _ = #path::#name;))
    }

    /// A table and all that it rolls.
    fn beneath(&self, table: TableId) -> impl Iterator<Item = TableId> {
        let tables = &self.expander.model.tables;
        let (mut is_reached, mut pending) = (vec![false; tables.len()], vec![table]);
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut is_reached[id], true) {
                pending.extend(tables[id].rows.iter().flat_map(|row| row.inner_tables()));
            }
        }
        (0..tables.len()).filter(move |&id| is_reached[id])
    }

    /// The uses of a table's entries by its own rows and their pity.
    fn entries(&self, id: TableId) -> TokenStream {
        let Expander { model, shapes, invocation, .. } = self.expander;
        let mut uses = TokenStream::new();
        for member in &shapes[id].members {
            for row in member.rows.iter().map(|&at| &model.tables[id].rows[at]) {
                for name in [&row.name].into_iter().chain(row.ident.as_deref()) {
                    uses.extend(self.entry(id, member, name));
                }
                let item = row.item.iter().map(|item| invocation.tokens.stream(item.span));
                uses.extend(quote!(#(let _ = #item;)*));
                if let Some(pity) = &row.pity {
                    let siblings = pity.reset_by.iter().chain(&pity.or_better);
                    uses.extend(siblings.map(|name| self.entry_named(id, name)));
                }
            }
        }
        uses
    }

    fn entry_named(&self, id: TableId, name: &Name) -> TokenStream {
        let Expander { model, shapes, .. } = self.expander;
        let is_it = |it: &&Member| model.tables[id].rows[it.rows[0]].name.text == name.text;
        shapes[id].members.iter().filter(is_it).map(|it| self.entry(id, it, name)).collect()
    }

    /// The variants that `name` spells: the table's, its companion's and the item type's.
    fn entry(&self, id: TableId, member: &Member, name: &Name) -> TokenStream {
        let expander = self.expander;
        let table = &expander.model.tables[id];
        let word = |spelling: &Option<String>| {
            let spelling = spelling.as_ref()?;
            Some(ident(spelling, expander.word(spelling, name.span)?.span()))
        };
        let mut uses = TokenStream::new();
        if let (Some(variant), ResultShape::Enum) = (word(&member.ident), table.kind.shape()) {
            let types = [expander.type_name(id)].into_iter().chain(expander.companion(id));
            uses.extend(quote!(#(let _ = #types::#variant;)*));
        }
        let row = &table.rows[member.rows[0]];
        let is_item = expander.model.item_type.is_some()
            && !table.yields_names
            && matches!((&row.gives, &row.item), (Gives::Item(_), None));
        if let Some(variant) = word(&member.item).filter(|_| is_item) {
            let path = qualifier(&expander.item_type, proc_macro2::Span::call_site());
            uses.extend(quote!(let _ = #path::#variant;));
        }
        uses
    }
}
