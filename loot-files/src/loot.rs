//! `.loot` files: the body of a `loot_table!`, without its Rust parts.

use loot_compiler::syntax::parse::{Parsed, Parser};
use loot_compiler::syntax::{Token, TokenKind};
use loot_compiler::{Reported, Span};

use crate::lex;
use crate::tree::Tree;

/// About how many tokens take the memory of one operand, argument or setting.
const TOKENS_IN_A_VALUE: usize = 4;

pub(crate) fn read(text: &str, file: u32, tree: &mut Tree) -> Parsed<()> {
    let Tree { source, report, size, .. } = tree;
    let whole_file = Span::whole_file(file);
    let tokens = lex::source::tokens(text, file, report)?;
    let Some(first) = tokens.first() else {
        let message = "this file has no tables: write one like `enum Chest { Gold: 9, Gem: 1 }`";
        return Err(report.error(whole_file, message));
    };
    if let Some(message) = wrapper(&tokens) {
        return Err(report.error(first.span, message));
    }
    if let Some(constant) = unfinished_constant(&tokens, text) {
        let message =
            "the file ends in this constant, with no `;`, as if it were cut off: add the `;`";
        return Err(report.error(constant.span, message));
    }
    let mut parser = Parser::new(&tokens, first.span, report);
    parser.entries = size.entries;
    parser.source(source);
    size.entries = parser.entries;
    size.values += tokens.len() / TOKENS_IN_A_VALUE;
    size.check(whole_file, report)?;
    if report.is_full() { Err(Reported) } else { Ok(()) }
}

/// The `const` of a last line that stops short, since `const RARE = 25` may have been `250;`.
fn unfinished_constant<'t>(tokens: &'t [Token], text: &str) -> Option<&'t Token> {
    let last_line = text.rsplit(['\r', '\n']).next()?;
    let is_ended = last_line.trim().is_empty() || last_line.contains("//");
    let ends =
        |token: &Token| matches!(token.kind, TokenKind::Punct(';') | TokenKind::Open('{', _));
    let mut last = tokens.rsplit(ends).next().filter(|_| !is_ended)?.windows(2);
    last.find_map(|pair| match (&pair[0].kind, &pair[1].kind) {
        (TokenKind::Word(word), TokenKind::Word(_)) if word == "const" => Some(&pair[0]),
        _ => None,
    })
}

/// The message for a file that is one fault from end to end.
fn wrapper(tokens: &[Token]) -> Option<&'static str> {
    let is_invocation = tokens.windows(2).any(|pair| {
        matches!(&pair[0].kind, TokenKind::Word(word) if word == "loot_table")
            && pair[1].kind == TokenKind::Punct('!')
    });
    match tokens {
        _ if is_invocation => {
            Some("a `.loot` file holds no Rust: keep only what is inside `loot_table! { .. }`")
        }
        [
            Token { kind: TokenKind::Open('{', _), .. },
            Token { kind: TokenKind::Text(_), .. },
            ..,
        ] => Some("this looks like JSON: give the file a name that ends in `.json`"),
        _ => None,
    }
}
