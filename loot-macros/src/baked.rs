//! Plans and their files as Rust data, and `include_tables!`, which is nothing more.

use std::path::Path;

use loot_compiler::Emitted;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

/// A `Plan` expression.
pub(crate) fn plan(emitted: Option<&Emitted>, private: &TokenStream) -> TokenStream {
    let bytes = emitted.map_or(&[][..], |emitted| &emitted.bytes);
    let (len, bytes) = (bytes.len(), Literal::byte_string(bytes));
    let names = emitted.iter().flat_map(|emitted| &emitted.names);
    // A plan is known by the address of its bytes, and only a `static` has one of its own:
    // rustc merges equal literals, and two tables with the same weights have equal bytes.
    quote!({
        static __BYTES: [::core::primitive::u8; #len] = *#bytes;
        #private::Plan { bytes: &__BYTES, names: &[#(#names),*] }
    })
}

/// Makes Cargo rebuild when the file changes, which merely reading it would not.
pub(crate) fn dependency(path: &Path) -> TokenStream {
    // A name that is not Unicode cannot be written in Rust. Its folder is watched, or warned of.
    if !path.exists() {
        return TokenStream::new();
    }
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let path = path.to_string_lossy();
    quote!(
        const _: &[::core::primitive::u8] = ::core::include_bytes!(#path);
    )
}

pub(crate) fn expand(input: TokenStream, private: &TokenStream) -> TokenStream {
    let read = |input: syn::parse::ParseStream<'_>| {
        let path = input.parse::<syn::LitStr>()?;
        input.parse::<Option<syn::Token![,]>>().map(|_| path)
    };
    let usage = r#"expected a path in quotes, as in `include_tables!("assets/loot.json")`"#;
    let compiled = syn::parse::Parser::parse2(read, input)
        .map_err(|error| syn::Error::new(error.span(), usage))
        .and_then(|path| compile(&path));
    let (emitted, items) = compiled.unwrap_or_else(|error| (None, error.into_compile_error()));
    let plan = plan(emitted.as_ref(), private);
    quote!({
        #items
        static TABLES: #private::Tables = #private::baked(#plan);
        &TABLES
    })
}

/// The plan, and the items that go beside it: the files' dependencies and their faults.
#[cfg(feature = "files")]
fn compile(literal: &syn::LitStr) -> syn::Result<(Option<Emitted>, TokenStream)> {
    use loot_compiler::{Diagnostic, Lint, Span};
    use loot_files::{Game, Layer, include};

    use crate::faults::{Faults, Shown};

    let (root, name) = (crate::package_root(), literal.value());
    let path = root.join(&name);
    let error = |error| syn::Error::new(literal.span(), include::in_package(&path, &error));
    let layer = Layer::open(&path, &name).map_err(error)?;
    let numbers = 0..layer.files.len() as u32;
    let game = Game::from(layer);
    let compiled = loot_files::compile(&game);
    game.require_tables(&compiled).map_err(error)?;
    let loot_files::Compiled { model, emitted, mut diagnostics, .. } = compiled;
    let unwatched = include::unwatched_folder(&root, &name, numbers, &model.allowed);
    let span = Span::Tokens { first: 0, last: 0 };
    diagnostics
        .extend(unwatched.map(|text| Diagnostic::of_lint(Lint::UnwatchedFolder, span, text)));
    let Faults { errors, warnings } = Faults::of(&diagnostics, |diagnostic| Shown {
        start: literal.span(),
        end: literal.span(),
        message: game.locate(diagnostic).to_string(),
    });
    let dependencies = game.files().map(|file| dependency(&root.join(&file.name)));
    Ok((emitted, quote!(#(#dependencies)* #(#errors)* #warnings)))
}

#[cfg(not(feature = "files"))]
fn compile(literal: &syn::LitStr) -> syn::Result<(Option<Emitted>, TokenStream)> {
    let message =
        "`include_tables!` needs the feature `files`: run `cargo add loot-table --features files`";
    Err(syn::Error::new(literal.span(), message))
}
