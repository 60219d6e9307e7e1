//! Attributes: ours are read, and Rust's are kept to forward.

use super::{Parsed, Parser};
use crate::Span;
use crate::diagnostic::quoted;
use crate::syntax::ast::{Attribute, Extras, Name, Pity};

/// What the list of a lint attribute holds.
#[derive(Default)]
struct LintList {
    /// The names after `loot::`.
    ours: Vec<Name>,
    /// Whether it has a lint for rustc.
    has_others: bool,
}

impl Parser<'_> {
    /// Any attributes that come next.
    pub(super) fn attributes(&mut self) -> Extras {
        self.attributes_with_inner(None)
    }

    /// The same, where an `#![allow(loot::..)]` may add to the warnings that are allowed `everywhere`.
    pub(super) fn attributes_with_inner(
        &mut self,
        mut everywhere: Option<&mut Vec<Name>>,
    ) -> Extras {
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
            if !inner {
                _ = self.group(|inside| inside.attribute(span, &mut extras));
                continue;
            }
            let allowed = self.group(Self::allow).filter(|list| !list.has_others);
            match allowed.zip(everywhere.as_deref_mut()) {
                Some((list, everywhere)) => everywhere.extend(list.ours),
                None if self.in_file() => {
                    let message = "the only attribute for a whole file is `#![allow(loot::..)]`, \
                                   and it goes between the tables";
                    self.report.error(span, message);
                }
                None => {
                    let message = "an inner attribute has no place here: write `#[..]` or `///`";
                    self.report.error(span, message);
                }
            }
        }
        extras
    }

    fn attribute(&mut self, span: Span, extras: &mut Extras) -> Parsed<()> {
        let name = self.word_at(0).filter(|_| !self.punct_at(1, "::")).unwrap_or_default();
        let example = match name {
            "pity" => "#[pity(by = 90)]",
            "ident" => "#[ident(ThirdAge)]",
            "group" => "#[group(Fire)]",
            "item" | "cfg" if self.in_file() => return Err(self.refuse_rust_attribute(name, span)),
            "item" => "#[item(Item::Potion(Size::Small))]",
            "cfg" => {
                let message = "`#[cfg]` would remove something that the odds count on: use a guard \
                               like `if enabled`, or put `#[cfg]` on the whole `loot_table!`";
                return Err(self.report.error(span, message));
            }
            _ => return self.rust_attribute(name, span, extras),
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
            ("pity", Some(pity)) => inside.pity_settings(pity).map(|()| None),
            ("ident", _) => {
                let ident = inside.word("an identifier")?;
                inside.finish("`)`").map(|()| extras.ident.replace(ident).map(|first| first.span))
            }
            ("group", _) => {
                let group = inside.name("the name of a group")?;
                inside.finish("`)`, as an entry has one group")?;
                Ok(extras.group.replace(group).map(|first| first.span))
            }
            _ => {
                let start = std::mem::replace(&mut inside.at, inside.end);
                Ok(extras.item.replace(inside.rust_since(start)).map(|first| first.span))
            }
        })?;
        if let Some(first) = repeated {
            let message = format!("this entry has `#[{name}]` twice: remove one");
            let label = format!("the first `#[{name}]` is here");
            return Err(self.report.conflict(span, message, first, label));
        }
        self.finish("`]`")
    }

    fn rust_attribute(&mut self, name: &str, span: Span, extras: &mut Extras) -> Parsed<()> {
        let is_level = ["allow", "expect", "warn", "deny", "forbid"].contains(&name);
        let list = if is_level { self.lint_list() } else { LintList::default() };
        if name != "allow" && !list.ours.is_empty() {
            let message = "a table's warning takes no level but `allow`: to fail on warnings, run \
                           `cargo loot check --deny-warnings`";
            return Err(self.report.error(span, message));
        }
        if list.ours.is_empty() || list.has_others {
            if self.in_file() {
                return Err(self.refuse_rust_attribute(name, span));
            }
            extras.attributes.push(Attribute { name: name.into(), span });
        }
        extras.allowed.extend(list.ours);
        Ok(())
    }

    fn allow(&mut self) -> Option<LintList> {
        (self.word_at(0) == Some("allow"))
            .then(|| self.lint_list())
            .filter(|list| !list.ours.is_empty())
    }

    /// Reads `allow(..)`, and leaves it to rustc to judge what is not ours.
    fn lint_list(&mut self) -> LintList {
        let mut list = LintList::default();
        self.bump();
        self.group(|inside| {
            while !inside.done() {
                let is_ours = inside.word_at(0) == Some("loot") && inside.punct_at(1, "::");
                list.has_others |= !is_ours && inside.word_at(0) != Some("reason");
                inside.at += if is_ours { 3 } else { 0 };
                let (start, span) = (inside.at, inside.span());
                inside.skip_until(|next| next.punct_at(0, ","));
                if is_ours {
                    list.ours.push(Name { text: inside.text_since(start), span });
                }
                inside.eat(",");
            }
        });
        list
    }

    fn pity_settings(&mut self, pity: &mut Pity) -> Parsed<()> {
        let mut seen: Vec<Name> = Vec::new();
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
            if let Some(first) = seen.iter().find(|first| first.text == key) {
                let advice = match key {
                    "from" | "step" => "a second ramp takes a second `#[pity(..)]`",
                    "reset_by" | "or_better" => "put all its entries in one list",
                    _ => "keep the one that is meant",
                };
                let message = format!("`{key}` is given twice: {advice}");
                let label = format!("the first `{key}` is here");
                return Err(self.report.conflict(setting.span, message, first.span, label));
            }
            if key != "steady" && !self.eat("=") {
                return Err(self.expected(&format!("`=` and a value after `{key}`")));
            }
            match key {
                "from" => pity.from = Some(self.expression()?),
                "step" => pity.step = Some(self.odds()?),
                "by" => pity.by = Some(self.expression()?),
                "counter" => pity.counter = Some(self.name("the name of a counter")?),
                "reset_by" => pity.reset_by = self.siblings()?,
                "or_better" => pity.or_better = self.siblings()?,
                _ => pity.steady = true,
            }
            seen.push(setting);
            if !self.eat(",") {
                self.finish("`,`")?;
            }
        }
        pity.damaged = false;
        Ok(())
    }

    fn siblings(&mut self) -> Parsed<Vec<Name>> {
        if !self.group_at(0, '[') {
            return Err(self.expected("a list, like `[Epic, Legendary]`"));
        }
        self.group(|inside| inside.separated(|inside| inside.name("the name of an entry")))
    }
}
