//! The values of `const` declarations.

use std::collections::HashMap;

use super::Checker;
use super::expr::{Checked, Value};
use crate::diagnostic::quoted;
use crate::model::Name;
use crate::syntax::ast::{self, ExprForm, OddsForm};

fn names_in_odds(odds: &ast::Odds) -> Vec<&str> {
    let (mut names, mut pending) = (Vec::new(), Vec::from_iter(odds.parts().iter().rev()));
    while let Some(expr) = pending.pop() {
        match &expr.form {
            ExprForm::Name(name) => names.push(name.as_str()),
            form => pending.extend(form.parts().into_iter().rev()),
        }
    }
    names
}

impl Checker<'_> {
    /// Works out the constants, each after those that it uses.
    pub(super) fn constants(&mut self, consts: Vec<ast::Const>) {
        let mut waiting = HashMap::new();
        for constant in &consts {
            let Name { text, span } = &constant.name;
            if text == "rest" {
                self.report.error(
                    *span,
                    "`rest` is a word of the language: give this constant another name",
                );
            } else if let Some(first) = waiting.insert(text.as_str(), constant) {
                super::two_constants(&constant.name, first.name.span, self.report);
            }
        }
        self.const_spans = waiting
            .values()
            .map(|constant| (constant.name.text.clone(), constant.name.span))
            .collect();
        let mut started = std::collections::HashSet::new();
        for root in &consts {
            let mut stack: Vec<_> = waiting.remove(root.name.text.as_str()).into_iter().collect();
            while let Some(&constant) = stack.last() {
                started.insert(constant.name.text.as_str());
                let uses = names_in_odds(&constant.value);
                if let Some(used) = uses.iter().find_map(|name| waiting.remove(name)) {
                    stack.push(used);
                    continue;
                }
                let is_open =
                    |name: &&str| started.contains(name) && !self.consts.contains_key(*name);
                let value = if uses.iter().any(is_open) {
                    let message = format!(
                        "{} is defined by way of itself: give it a number",
                        quoted(&constant.name.text)
                    );
                    Err(self.report.error(constant.name.span, message))
                } else {
                    self.constant(&constant.value)
                };
                self.consts.insert(constant.name.text.clone(), value.unwrap_or(Value::Invalid));
                stack.pop();
            }
        }
    }

    fn constant(&mut self, value: &ast::Odds) -> Checked<Value> {
        match &value.form {
            OddsForm::Plain(expr) => self.value(expr, None),
            _ => self.constant_chance(value).map(Value::Chance),
        }
    }
}
