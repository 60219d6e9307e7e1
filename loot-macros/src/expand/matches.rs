//! rustc's memory grows with the square of a `match`, its own derives included.

use proc_macro2::TokenStream;
use quote::quote;

/// The most arms in one `match`.
pub(super) const MOST_ARMS: usize = 256;

/// A `match` on `subject`, split into closures if it is long. The arms, with `otherwise` if
/// there is one, cover every value.
pub(super) fn split_match(
    subject: &TokenStream,
    arms: Vec<(TokenStream, TokenStream)>,
    otherwise: Option<TokenStream>,
) -> TokenStream {
    if arms.len() <= MOST_ARMS {
        let arms = arms.iter().map(|(pattern, value)| quote!(#pattern => #value,));
        let otherwise = otherwise.into_iter();
        return quote!(match #subject { #(#arms)* #(_ => #otherwise,)* });
    }
    let otherwise = otherwise.unwrap_or_else(|| quote!(::core::unreachable!()));
    let chunks = arms.chunks(MOST_ARMS).map(|chunk| {
        let arms = chunk.iter().map(|(pattern, value)| quote!(#pattern => #value,));
        quote!(|| __loot::Some(match #subject { #(#arms)* _ => return __loot::None }))
    });
    quote!({
        let __found = __loot::None;
        #(let __found = __loot::Option::or_else(__found, #chunks);)*
        match __found {
            __loot::Some(__found) => __found,
            __loot::None => #otherwise,
        }
    })
}
