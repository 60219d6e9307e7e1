//! `chance(Chest, Sword) in 7%..=8%`.

use loot_odds::target::{COMPARISONS, Reader};
use loot_runtime::plan::Op;

use super::{Parsed, Parser};
use crate::syntax::ast::{Assertion, Measure, Odds};

impl Parser<'_> {
    /// An assertion, after the word `assert`.
    pub fn assertion(&mut self) -> Parsed<Assertion> {
        let (start, span) = (self.at, self.span());
        let measure = match self.word_at(0) {
            Some("chance") if self.group_at(1, '(') => Measure::Chance,
            Some("mean") if self.group_at(1, '(') => Measure::Mean,
            _ => return Err(self.expected("`chance(Table, Entry)` or `mean(Table, Entry)`")),
        };
        self.bump();
        let (table, args, target) = self.group(|inside| {
            if inside.in_file() && inside.punct_at(1, "::") {
                return Err(inside.refuse_path("the name of a table"));
            }
            let table = inside.name("the name of a table")?;
            if inside.punct_at(0, "::") {
                let message = "an assertion cannot reach into another `loot_table!`: move it there";
                return Err(inside.report.error(table.span, message));
            }
            let args = inside.arguments()?;
            if !inside.eat(",") {
                return Err(inside.expected("`,` and an entry's name, or `_` for any item"));
            }
            let target = inside.target()?;
            inside.finish("`)`").map(|()| (table, args, target))
        })?;
        let (call, call_end) = (self.text_since(start), self.at);
        let bounds = self.bounds()?;
        let (expectation, span) = (self.text_since(call_end), span.to(self.previous()));
        Ok(Assertion { measure, table, args, target, bounds, call, expectation, span })
    }

    fn bounds(&mut self) -> Parsed<Vec<(Op, Odds)>> {
        if let Some(op) = self.eat_operator(COMPARISONS) {
            return Ok(vec![(op, self.odds()?)]);
        }
        if !self.eat_word("in") {
            return Err(self.expected("`==` and a figure, or `in` and a range like `7%..=8%`"));
        }
        let low = self.odds()?;
        if !self.eat("..=") {
            return Err(self.expected("`..=` and the top of the range"));
        }
        Ok(vec![(Op::GreaterOrEqual, low), (Op::LessOrEqual, self.odds()?)])
    }
}
