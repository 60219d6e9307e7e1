//! The target of an assertion, whose grammar is shared with questions at run time.

use loot_odds::target::Reader;

use super::Parser;
use crate::diagnostic::Reported;
use crate::numbers::Decimal;
use crate::syntax::TokenKind;
use crate::syntax::ast::Name;

impl Reader for Parser<'_> {
    type Name = Name;
    type Error = Reported;

    fn sign(&mut self, sign: &str) -> bool {
        let is_brace = matches!(
            (sign, self.peek(0)),
            ("{", Some(TokenKind::Open('{', _))) | ("}", Some(TokenKind::Close('}')))
        );
        self.at += usize::from(is_brace);
        is_brace || self.eat_word(sign) || self.eat(sign)
    }

    fn entry(&mut self) -> Option<Name> {
        self.is_name_at(0).then(|| self.name("a name").ok())?
    }

    fn whole_number(&mut self) -> Option<u64> {
        let TokenKind::Number(written) = self.peek(0)? else { return None };
        u64::try_from(Decimal::parse(written).ok()?.to_i64()?).ok().inspect(|_| self.bump())
    }

    fn missing(&mut self, what: &str) -> Reported {
        self.expected(what)
    }

    fn fault(&mut self, message: String) -> Reported {
        self.report.error(self.previous(), message)
    }
}
