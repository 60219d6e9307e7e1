//! What a question is about: `Rare.Sword { Flaming, Damage >= 8 }`.

use loot_runtime::plan::Op;

use super::expr::COMPARISONS;
use super::{Parsed, Parser};
use crate::diagnostic::quoted;
use crate::limits;
use crate::numbers::Decimal;
use crate::syntax::TokenKind;
use crate::syntax::ast::{Condition, Name};

/// The path of a target, which is empty for `_`, and its conditions.
pub(crate) type Target = (Vec<Name>, Vec<Condition>);

/// Reads a target that is given at run time. The error is a message.
#[cfg(feature = "odds")]
pub(crate) fn from_text(text: &str) -> Result<Target, String> {
    let span = crate::Span::File { file: 0, line: 0, column: 0, is_loot: false };
    let (tokens, mut report) = (crate::syntax::lex::tokens(text, span)?, crate::Report::default());
    let mut parser = Parser::new(&tokens, span, &mut report);
    let target = parser.target().and_then(|target| {
        parser.finish("the end of the target; a name with spaces goes in quotes").map(|()| target)
    });
    target.map_err(|_| report.into_diagnostics().swap_remove(0).message)
}

impl Parser<'_> {
    pub(super) fn target(&mut self) -> Parsed<Target> {
        let mut path = Vec::new();
        if !self.eat_word("_") {
            let what = "an entry's name, a path like `Rare.Sword`, or `_` for any item";
            path.push(self.name(what)?);
            while self.eat(".") {
                path.push(self.name(what)?);
            }
        }
        Ok((path, self.conditions(1)?))
    }

    /// The conditions in the braces that come next, if any do.
    fn conditions(&mut self, depth: usize) -> Parsed<Vec<Condition>> {
        if !self.group_at(0, '{') {
            return Ok(Vec::new());
        }
        let span = self.span();
        if depth > limits::DEPTH {
            let message = format!("conditions nest past the limit of {} levels", limits::DEPTH);
            return Err(self.report.error(span, message));
        }
        let conditions = self.group(|inside| inside.separated(|inside| inside.condition(depth)))?;
        if conditions.is_empty() {
            let message = "these braces ask for nothing: remove them, or name a property, as in `Sword { Flaming }`";
            return Err(self.report.error(span, message));
        }
        Ok(conditions)
    }

    /// `Flaming`, `Damage >= 8`, `Gem { Flawless }` or `Gem { Flawless } >= 2`.
    fn condition(&mut self, depth: usize) -> Parsed<Condition> {
        if let Some(absent) = self.word_at(1).filter(|_| self.punct_at(0, "!")) {
            let message = format!("for a stack without {}, write `{absent} == 0`", quoted(absent));
            return Err(self.report.error(self.span(), message));
        }
        let name = self.name("a property's name, as in `Sword { Flaming, Damage >= 8 }`")?;
        let inner = self.conditions(depth + 1)?;
        let (comparison, bound) = match self.eat_operator(COMPARISONS) {
            Some(comparison) => (comparison, self.total()?),
            None => (Op::GreaterOrEqual, 1),
        };
        if !self.done() && !self.punct_at(0, ",") {
            return Err(self.expected(
                "`,` between conditions, each like `Flaming`, `Damage >= 8` or `\"Fire Damage\" == 0`",
            ));
        }
        Ok(Condition { name, comparison, bound, inner })
    }

    /// The number that a property's total quantity is compared with.
    fn total(&mut self) -> Parsed<u64> {
        let total = match self.peek(0) {
            Some(TokenKind::Number(written)) => Decimal::parse(written).ok(),
            _ => None,
        };
        let total = total.and_then(|total| u64::try_from(total.to_i64()?).ok());
        let total = total.ok_or_else(|| self.expected("a whole number, as in `Damage >= 8`"))?;
        self.bump();
        Ok(total)
    }
}
