//! Forwarding the user's attributes and visibility.

use loot_compiler::model::{Attribute, Decoration, TableId, Visibility};
use proc_macro2::{Delimiter, Group, Punct, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt, quote};

use super::Expander;

/// What every generated type implements, whether or not the user derives it too.
pub(super) const BUILT_IN: [&str; 6] = ["Clone", "Copy", "Debug", "PartialEq", "Eq", "Hash"];

/// The user's attributes, and then our docs. Every stream is a call into rustc, so this makes none
/// of its own.
pub(super) struct Forwarded {
    attributes: Vec<TokenStream>,
    docs: Option<String>,
}

impl ToTokens for Forwarded {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append_all(&self.attributes);
        if let Some(docs) = &self.docs {
            tokens.append(Punct::new('#', Spacing::Alone));
            tokens.append(Group::new(Delimiter::Bracket, quote!(doc = #docs)));
        }
    }
}

impl Expander<'_> {
    pub(super) fn visibility(&self, decoration: &Decoration) -> TokenStream {
        match decoration.visibility {
            Visibility::Public => quote!(pub),
            Visibility::Private => TokenStream::new(),
            Visibility::Written(span) => self.invocation.tokens.stream(span),
        }
    }

    /// `attributes` without the derives in `implemented` and our own warnings, then `docs` as a
    /// paragraph of its own.
    pub(super) fn forwarded<'a>(
        &self,
        attributes: impl IntoIterator<Item = &'a Attribute>,
        implemented: &[&str],
        docs: Option<&str>,
    ) -> Forwarded {
        let mut forwarded = Vec::new();
        let mut gap = "";
        for attribute in attributes {
            let tokens = self.invocation.tokens.stream(attribute.span);
            forwarded.push(match attribute.name.as_str() {
                "derive" | "cfg_attr" => without(tokens, "derive", &|path| {
                    implemented.contains(&path.rsplit(':').next().unwrap_or_default())
                }),
                "allow" => without(tokens, "allow", &|path| path.starts_with("loot::")),
                _ => tokens,
            });
            gap = if attribute.name == "doc" { "\n\n" } else { gap };
        }
        let docs = docs.map(|docs| [gap, docs].concat());
        Forwarded { attributes: forwarded, docs }
    }

    /// The attributes of a table's type. An inline table takes its named table's derives and lint levels.
    pub(super) fn type_attributes(&self, id: TableId, docs: Option<&str>) -> Forwarded {
        let table = &self.model.tables[id];
        if self.is_named(id) {
            return self.forwarded(&table.decoration.attributes, &BUILT_IN, docs);
        }
        let mut attributes = table.rows.iter().flat_map(|row| &row.attributes);
        let has_default = !table.kind.is_exclusive() || attributes.any(|it| it.name == "default");
        self.inherited_attributes(id, has_default, docs)
    }

    /// Those of a type that is made for something inside the named table around `id`.
    pub(super) fn inherited_attributes(
        &self,
        id: TableId,
        has_default: bool,
        docs: Option<&str>,
    ) -> Forwarded {
        let written = &self.model.tables[self.model.tables[id].owner].decoration.attributes;
        let is_inherited = |attribute: &&Attribute| match attribute.name.as_str() {
            "derive" | "allow" => true,
            "cfg_attr" => {
                self.invocation.tokens.stream(attribute.span).to_string().contains("derive")
            }
            _ => false,
        };
        let implemented: Vec<_> =
            BUILT_IN.into_iter().chain((!has_default).then_some("Default")).collect();
        self.forwarded(written.iter().filter(is_inherited), &implemented, docs)
    }
}

/// Removes paths from every `list(..)` in an attribute, at any depth of `cfg_attr`.
fn without(tokens: TokenStream, list: &str, is_removed: &dyn Fn(&str) -> bool) -> TokenStream {
    let mut follows_name = false;
    let rewrite = |tree: TokenTree| {
        let is_list = std::mem::replace(
            &mut follows_name,
            matches!(&tree, TokenTree::Ident(word) if word == list),
        );
        let TokenTree::Group(group) = tree else { return tree };
        let inside = if is_list && group.delimiter() == Delimiter::Parenthesis {
            let trees: Vec<_> = group.stream().into_iter().collect();
            let paths = trees.split_inclusive(
                |tree| matches!(tree, TokenTree::Punct(punct) if punct.as_char() == ','),
            );
            let is_kept = |path: &&[TokenTree]| {
                let text: String = path.iter().map(TokenTree::to_string).collect();
                !is_removed(&text.replace([',', ' '], ""))
            };
            paths.filter(is_kept).flatten().cloned().collect()
        } else {
            without(group.stream(), list, is_removed)
        };
        let mut rewritten = Group::new(group.delimiter(), inside);
        rewritten.set_span(group.span());
        rewritten.into()
    };
    tokens.into_iter().map(rewrite).collect()
}
