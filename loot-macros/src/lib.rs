//! The procedural macros behind `loot-table`, whose `macro_rules!` fronts call them with `$crate`
//! as the first token.

mod baked;
mod expand;
mod faults;
mod guide;
#[cfg(test)]
mod snapshots;

use std::path::PathBuf;

use loot_compiler::rust::Invocation;
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

/// Expands `loot_table!`.
#[proc_macro]
pub fn loot_table(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let (private, input) = split_crate(input.into());
    #[cfg(feature = "files")]
    let read_includes =
        |source: &mut _, report: &mut _| loot_files::include::read(&package_root(), source, report);
    #[cfg(not(feature = "files"))]
    let read_includes = loot_compiler::rust::refuse_includes;
    let invocation = Invocation::compile_with(input, &read_includes, expand::editor::is_running());
    expand::expand(&invocation, private).into()
}

/// Expands `include_tables!`.
#[proc_macro]
pub fn include_tables(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let (private, input) = split_crate(input.into());
    baked::expand(input, &private).into()
}

/// Gives the text of a page of `loot-table`'s own manual. Only rustdoc expands it.
#[doc(hidden)]
#[proc_macro]
pub fn guide_page(name: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let name = syn::parse_macro_input!(name as syn::LitStr);
    match guide::page(&package_root().join("docs"), &name.value()) {
        Ok(page) => quote!(#page),
        Err(error) => syn::Error::new(name.span(), error).into_compile_error(),
    }
    .into()
}

/// The path of the module that generated code calls into, and the user's tokens.
fn split_crate(input: TokenStream) -> (TokenStream, TokenStream) {
    let mut tokens = input.into_iter();
    let home: Option<TokenTree> = tokens.next();
    (quote!(#home::__private), tokens.collect())
}

fn package_root() -> PathBuf {
    std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default()
}
