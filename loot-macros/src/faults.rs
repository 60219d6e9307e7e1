//! Errors and warnings as code that makes rustc show them.

use loot_compiler::Diagnostic;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};

/// Where a fault is shown, and in what words.
pub(crate) struct Shown {
    pub(crate) start: Span,
    pub(crate) end: Span,
    /// With its place, if that is in a file.
    pub(crate) message: String,
}

/// The items that show some faults. Without faults there are none.
#[derive(Default)]
pub(crate) struct Faults {
    /// Calls of `compile_error!`, which can also stand for an expression.
    pub(crate) errors: Vec<TokenStream>,
    pub(crate) warnings: TokenStream,
}

impl Faults {
    pub(crate) fn of(diagnostics: &[Diagnostic], show: impl Fn(&Diagnostic) -> Shown) -> Self {
        let mut faults = Self::default();
        for diagnostic in diagnostics {
            let mut main =
                show(&Diagnostic { lint: None, other_ends: vec![], ..diagnostic.clone() });
            let mut others = Vec::new();
            for end in &diagnostic.other_ends {
                let other = show(&Diagnostic::error(end.span, end.label.clone()));
                // A place in a file has no token of its own to point at.
                if end.span.in_file() {
                    main.message += &format!("\n{}", other.message);
                } else {
                    others.push(other);
                }
            }
            if let Some(lint) = diagnostic.lint.filter(|lint| !lint.is_denied()) {
                main.message += &format!("\n{}", lint.how_to_allow(diagnostic.span));
                faults.warnings.extend([main].iter().chain(&others).map(warning));
            } else {
                faults.errors.extend([main].iter().chain(&others).map(error));
            }
        }
        faults
    }
}

fn error(Shown { start, end, message }: &Shown) -> TokenStream {
    let mut message = Literal::string(message);
    message.set_span(*end);
    // rustc underlines a macro call from its first token to its last.
    let mut call = quote_spanned!(*start=> compile_error!);
    call.extend(quote_spanned!(*end=> { #message }));
    quote_spanned!(*start=> ::core::#call)
}

/// A stable macro can only warn by using something deprecated. Both lint levels are set, so that
/// a program which denies either still builds.
fn warning(Shown { start, message, .. }: &Shown) -> TokenStream {
    let used = Ident::new("loot_warning", *start);
    quote! {
        #[warn(warnings, deprecated)]
        const _: () = {
            #[deprecated(note = #message)]
            macro_rules! #used { () => {}; }
            #used! {}
        };
    }
}
