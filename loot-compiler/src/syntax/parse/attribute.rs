//! Attributes: ours are read, and Rust's are kept to forward.

use super::{Parsed, Parser};
use crate::Span;
use crate::diagnostic::quoted;
use crate::syntax::ast::{Attribute, Extras, Pity};

impl Parser<'_> {
    /// Any attributes that come next.
    pub(super) fn attributes(&mut self) -> Extras {
        let mut extras = Extras::default();
        while self.punct_at(0, "#") {
            let start = self.span();
            self.bump();
            let inner = self.eat("!");
            if !self.group_at(0, '[') {
                self.expected("`[` after `#`");
                continue;
            }
            let span = start.to(self.span());
            if inner {
                self.report
                    .error(span, "an inner attribute has no place here: write `#[..]` or `///`");
                self.bump();
            } else {
                _ = self.group(|inside| inside.attribute(span, &mut extras));
            }
        }
        extras
    }

    fn attribute(&mut self, span: Span, extras: &mut Extras) -> Parsed<()> {
        let name = self.word_at(0).filter(|_| !self.punct_at(1, "::")).unwrap_or_default();
        let example = match name {
            "pity" => "#[pity(by = 90)]",
            "ident" => "#[ident(ThirdAge)]",
            "item" => "#[item(Item::Potion(Size::Small))]",
            "cfg" => {
                let message = "`#[cfg]` would remove something that the odds count on: use a guard \
                               like `if enabled`, or put `#[cfg]` on the whole `loot_table!`";
                return Err(self.report.error(span, message));
            }
            _ => {
                extras.attributes.push(Attribute { name: name.into(), span });
                return Ok(());
            }
        };
        self.bump();
        let has_content = self.group_at(0, '(') && self.end - self.at > 2;
        if name == "pity" {
            extras.pity.push(Pity { damaged: true, ..Pity::at(span) });
        }
        if !has_content {
            return Err(self.report.error(span, format!("write this attribute like `{example}`")));
        }
        let repeated = self.group(|inside| match (name, extras.pity.last_mut()) {
            ("pity", Some(pity)) => inside.pity_settings(pity).map(|()| false),
            ("ident", _) => {
                let ident = inside.word("an identifier")?;
                inside.finish("`)`").map(|()| extras.ident.replace(ident).is_some())
            }
            _ => {
                let start = std::mem::replace(&mut inside.at, inside.end);
                Ok(extras.item.replace(inside.rust_since(start)).is_some())
            }
        })?;
        if repeated {
            return Err(self
                .report
                .error(span, format!("this entry has `#[{name}]` twice: remove one")));
        }
        self.finish("`]`")
    }

    fn pity_settings(&mut self, pity: &mut Pity) -> Parsed<()> {
        let mut seen = Vec::new();
        while !self.done() {
            let setting = self.word("a pity setting, like `by = 90`")?;
            let key = setting.text.as_str();
            if !Pity::SETTINGS.contains(&key) {
                let advice = self.report.suggest(key, Pity::SETTINGS).unwrap_or_else(|| {
                    format!("the settings are `{}`", Pity::SETTINGS.join("`, `"))
                });
                let message = format!("there is no pity setting {}: {advice}", quoted(key));
                return Err(self.report.error(setting.span, message));
            }
            if seen.contains(&setting.text) {
                let message =
                    format!("`{key}` is given twice: a second ramp takes a second `#[pity(..)]`");
                return Err(self.report.error(setting.span, message));
            }
            if key != "steady" && !self.eat("=") {
                return Err(self.expected(&format!("`=` and a value after `{key}`")));
            }
            match key {
                "from" => pity.from = Some(self.expression()?),
                "step" => pity.step = Some(self.odds()?),
                "by" => pity.by = Some(self.expression()?),
                "counter" => pity.counter = Some(self.name("the name of a counter")?),
                "reset_by" if self.group_at(0, '[') => {
                    let sibling = |inside: &mut Self| inside.name("the name of an entry");
                    pity.reset_by = self.group(|inside| inside.separated(sibling))?;
                }
                "reset_by" => return Err(self.expected("a list, like `[Epic, Legendary]`")),
                _ => pity.steady = true,
            }
            seen.push(setting.text);
            if !self.eat(",") {
                self.finish("`,`")?;
            }
        }
        pity.damaged = false;
        Ok(())
    }
}
