//! A compiled invocation as Rust: its types, its plan as statics, and thin glue between them.
//!
//! Expansion cannot fail. After an error the types and signatures are the same, and only the
//! private functions become stubs.

mod attributes;
mod capped;
mod companion;
mod contents;
pub(crate) mod editor;
mod facts;
pub(crate) mod inlining;
mod matches;
mod methods;
mod nests;
mod operands;
mod picks;
mod pity_state;
mod rolling;
mod sizes;
mod statics;
mod traits;
mod types;
mod unique_items;

use loot_compiler::Span;
use loot_compiler::model::{Health, Model, Row, TableId};
use loot_compiler::rust::{Invocation, Member, Shape, docs};
use loot_runtime::plan::Plan;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use crate::baked;
use crate::faults::{Faults, Shown};

struct Expander<'a> {
    invocation: &'a Invocation,
    model: &'a Model,
    shapes: &'a [Shape],
    /// `None` after an error in the tables.
    plan: Option<Plan<'a>>,
    /// Empty after an error in the tables.
    docs: Vec<docs::Docs>,
    /// The path of `loot_table::__private`, which the glue knows as `__loot`.
    private: TokenStream,
    /// An alias that holds the first error. rustc says nothing more about a type like that.
    broken: Ident,
    item_type: TokenStream,
    /// The name of each table's type, and of each of its members that has one.
    idents: Vec<(Ident, Vec<Ident>)>,
    /// For each table, whether its code is inlined by force.
    is_inlined: Vec<bool>,
    shared: methods::Shared,
}

pub(crate) fn expand(invocation: &Invocation, private: TokenStream) -> TokenStream {
    let Invocation { model, shapes, emitted, tokens, .. } = invocation;
    let first_name = shapes.iter().find_map(|shape| shape.name.as_deref()).unwrap_or_default();
    let item_type = match &model.item_type {
        Some(item_type) => tokens.stream(item_type.span),
        None => names_type(),
    };
    let mut expander = Expander {
        invocation,
        model,
        shapes,
        plan: emitted.as_ref().map(|emitted| emitted.plan()),
        docs: if emitted.is_some() { docs::of(model) } else { Vec::new() },
        private,
        broken: format_ident!("__LootError{}", first_name.trim_start_matches("r#")),
        shared: methods::Shared::new(&item_type),
        is_inlined: inlining::forced(model),
        item_type,
        idents: Vec::new(),
    };
    expander.idents = (0..shapes.len()).map(|id| expander.idents_of(id)).collect();

    let mut output = expander.faults();
    output.extend(invocation.included.iter().map(|included| baked::dependency(&included.path)));
    let mut glue = expander.statics();
    for id in (0..model.tables.len()).filter(|&id| shapes[id].name.is_some()) {
        output.extend(expander.declare(id));
        if !expander.is_lost(id) {
            glue.extend([expander.variants(id), expander.contents(id), expander.methods(id)]);
            for (declaration, impls) in
                shapes[id].members.iter().filter_map(|it| expander.entry_list(id, it))
            {
                output.extend(declaration);
                glue.extend(impls);
            }
        }
    }
    glue.extend([expander.standard_impls(), expander.rolling()]);
    let (state, state_impls) = expander.pity_state();
    let (private, echoes) = (&expander.private, expander.echoes());
    output.extend(quote! {
        #state
        const _: () = {
            use #private as __loot;
            #glue
            #state_impls
        };
        #echoes
    });
    output
}

fn names_type() -> TokenStream {
    quote!(&'static __loot::str)
}

fn number(value: impl Into<u128>) -> Literal {
    Literal::u128_unsuffixed(value.into())
}

fn index(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// An identifier that is spelt as in source, with any `r#`.
fn ident(spelling: &str, span: proc_macro2::Span) -> Ident {
    match spelling.strip_prefix("r#") {
        Some(raw) => Ident::new_raw(raw, span),
        None => Ident::new(spelling, span),
    }
}

impl Expander<'_> {
    fn faults(&self) -> TokenStream {
        let Faults { errors, warnings } = Faults::of(&self.invocation.diagnostics, |diagnostic| {
            let (start, end) = self.ends(diagnostic.span);
            Shown { start, end, message: self.invocation.message(diagnostic) }
        });
        if self.is_for_editor() {
            return self.editor_faults(&errors);
        }
        let (Some((first, errors)), broken) = (errors.split_first(), &self.broken) else {
            return warnings;
        };
        // As a type by itself the error would become `()`. As a length it spoils all that it touches.
        quote!(type #broken = <[(); #first] as ::core::iter::IntoIterator>::Item; #(#errors)* #warnings)
    }

    /// The first and the last token that stand for `span`.
    fn ends(&self, span: Span) -> (proc_macro2::Span, proc_macro2::Span) {
        self.invocation.tokens.ends(self.invocation.token_span(span))
    }

    /// Where rustc shows an error in the glue for something that the user wrote.
    fn written_at(&self, span: Span) -> proc_macro2::Span {
        if self.is_for_editor() {
            return proc_macro2::Span::call_site();
        }
        self.ends(span).0
    }

    /// An identifier that errors trace to `span`, but that lints know to be generated.
    fn generated(&self, spelling: &str, span: Span) -> Ident {
        ident(spelling, proc_macro2::Span::call_site().located_at(self.written_at(span)))
    }

    fn is_lost(&self, id: TableId) -> bool {
        self.model.tables[id].health == Health::Lost
    }

    /// Whether a table has a type of its own, with impls.
    fn has_type(&self, id: TableId) -> bool {
        self.shapes[id].name.is_some() && !self.is_lost(id)
    }

    fn is_named(&self, id: TableId) -> bool {
        self.model.tables[id].owner == id
    }

    /// The row that gives a member its name and its place in the source.
    fn first_row(&self, id: TableId, member: &Member) -> &Row {
        &self.model.tables[id].rows[member.rows[0]]
    }

    fn idents_of(&self, id: TableId) -> (Ident, Vec<Ident>) {
        let (shape, table) = (&self.shapes[id], &self.model.tables[id]);
        let name = shape.name.as_ref().map(|name| self.generated(name, table.name.span));
        let members = shape.members.iter().filter_map(|member| {
            Some(self.generated(member.ident.as_ref()?, table.rows[member.rows[0]].name.span))
        });
        (name.unwrap_or_else(|| self.broken.clone()), members.collect())
    }

    fn type_name(&self, id: TableId) -> Ident {
        self.idents[id].0.clone()
    }

    fn link(&self, link: usize) -> TokenStream {
        self.invocation.tokens.stream(self.model.links[link].span)
    }
}
