//! A compiled invocation as Rust: its types, its plan as statics, and thin glue between them.
//!
//! Expansion cannot fail. After an error the types and signatures are the same, and only the
//! private functions become stubs.

mod attributes;
mod capped;
mod companion;
mod contents;
pub(crate) mod editor;
mod matches;
mod methods;
mod nests;
mod operands;
mod picks;
mod pity_state;
mod rolling;
mod sizes;
mod traits;
mod types;

use loot_compiler::Span;
use loot_compiler::model::{Gives, Model, Nest, TableId, Target};
use loot_compiler::rust::{Invocation, Shape, docs};
use loot_runtime::plan::Plan;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};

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
}

pub(crate) fn expand(invocation: &Invocation, private: TokenStream) -> TokenStream {
    let Invocation { model, shapes, emitted, tokens, .. } = invocation;
    let first_name = shapes.iter().find_map(|shape| shape.name.as_deref()).unwrap_or_default();
    let expander = Expander {
        invocation,
        model,
        shapes,
        plan: emitted.as_ref().map(|emitted| emitted.plan()),
        docs: if emitted.is_some() { docs::of(model) } else { Vec::new() },
        private,
        broken: format_ident!("__LootError{}", first_name.trim_start_matches("r#")),
        item_type: match &model.item_type {
            Some(item_type) => tokens.stream(item_type.span),
            None => names_type(),
        },
    };

    let mut output = expander.faults();
    output.extend(invocation.included.iter().map(|included| baked::dependency(&included.path)));
    let mut glue = expander.statics();
    for id in (0..model.tables.len()).filter(|&id| shapes[id].name.is_some()) {
        output.extend(expander.declare(id));
        if !expander.is_lost(id) {
            glue.extend([expander.standard_impls(id), expander.contents(id), expander.methods(id)]);
        }
    }
    glue.extend(expander.rolling());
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
    quote!(&'static ::core::primitive::str)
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
            let (start, end) =
                self.invocation.tokens.ends(self.invocation.token_span(diagnostic.span));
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

    /// Where rustc shows an error in the glue for something that the user wrote.
    fn written_at(&self, span: Span) -> proc_macro2::Span {
        if self.is_for_editor() {
            return proc_macro2::Span::call_site();
        }
        self.invocation.tokens.ends(self.invocation.token_span(span)).0
    }

    /// An identifier that errors trace to `span`, but that lints know to be generated.
    fn generated(&self, spelling: &str, span: Span) -> Ident {
        ident(spelling, proc_macro2::Span::call_site().located_at(self.written_at(span)))
    }

    fn is_lost(&self, id: TableId) -> bool {
        self.model.tables[id].health == loot_compiler::model::Health::Lost
    }

    fn is_named(&self, id: TableId) -> bool {
        self.model.tables[id].owner == id
    }

    fn type_name(&self, id: TableId) -> Ident {
        match &self.shapes[id].name {
            Some(name) => self.generated(name, self.model.tables[id].name.span),
            None => self.broken.clone(),
        }
    }

    fn link(&self, link: usize) -> TokenStream {
        self.invocation.tokens.stream(self.model.links[link].span)
    }

    fn statics(&self) -> TokenStream {
        let plan = baked::plan(self.invocation.emitted.as_ref(), &quote!(__loot));
        let (item_type, make_item) = (&self.item_type, self.make_item());
        let source = match make_item {
            Some(_) => quote!(__loot::source::<_, __LootItem>()),
            None => quote!(__loot::Source::of_names(__LOOT_PLAN)),
        };
        let source = if self.model.links.is_empty() { source } else { self.with_links(&source) };
        quote! {
            static __LOOT_PLAN: __loot::Plan<'static> = #plan;
            static __LOOT_SOURCE: __loot::Source<'static, #item_type> = #source;
            #make_item
        }
    }

    fn with_links(&self, source: &TokenStream) -> TokenStream {
        let item_type = &self.item_type;
        let mut gives_items = vec![false; self.model.links.len()];
        let tables = self.model.tables.iter().filter(|table| !table.yields_names);
        for row in tables.flat_map(|table| &table.rows) {
            if let Gives::Nested(Nest { target: Target::Linked(link, _), .. }) = row.gives {
                gives_items[link] = true;
            }
        }
        let handles = self.model.links.iter().enumerate().map(|(link, written)| {
            let (path, span) = (self.link(link), self.written_at(written.span));
            quote_spanned!(span=> <#path>::table())
        });
        let links = handles.clone().zip(gives_items).map(|(handle, gives_items)| {
            if gives_items { handle } else { quote!(__loot::stand_in(#handle)) }
        });
        quote! {
            __loot::Source {
                links: { static __LINKS: &[__loot::Table<'static, #item_type>] = &[#(#links),*]; &__LINKS },
                named_links: &(&[#(__loot::by_names(#handles)),*] as &[_]),
                ..#source
            }
        }
    }
}
