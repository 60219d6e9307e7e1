//! The rows that give an item, which `patch _` removes, as against those that give a property.

use std::collections::{HashMap, HashSet};

use loot_compiler::numbers::Decimal;
use loot_compiler::syntax::ast::{Amount, Body, Entry, Expr, Name, Nested, Table};
use loot_compiler::{Lint, Span};

/// Where `patch _` removed the item of a row that is still there.
pub(super) fn emptied_at(entry: &Entry) -> Option<Span> {
    entry.extras.as_ref()?.emptied_at
}

pub(super) fn is_nothing(name: &Name) -> bool {
    name.text.eq_ignore_ascii_case("nothing")
}

/// The rows of `body` and of its inline tables that give an item. Braces are not looked into.
pub(super) fn rows(body: &Body) -> Vec<&Entry> {
    let (mut found, mut waiting) = (Vec::new(), vec![body]);
    while let Some(body) = waiting.pop() {
        for entry in &body.entries {
            match entry.nested.as_deref() {
                Some(Nested::Inline(inner, _)) => waiting.push(inner),
                None if !is_nothing(&entry.name) && emptied_at(entry).is_none() => {
                    found.push(entry)
                }
                _ => {}
            }
        }
    }
    found
}

/// Shows `edit` a table and each inline table outside braces, with the span that the model gives it.
pub(super) fn edit_bodies(body: &mut Body, span: Span, edit: &mut dyn FnMut(&mut Body, Span)) {
    edit(body, span);
    for entry in &mut body.entries {
        if let Some(Nested::Inline(inner, span)) = entry.nested.as_deref_mut() {
            edit_bodies(inner, *span, edit);
        }
    }
}

/// Makes a row give nothing, by a quantity of 0. With its name, odds and pity it plays the same
/// part in its table as before, where a `Nothing` could be picked twice by `unique`.
pub(super) fn empty(entry: &mut Entry, removal: Span) {
    let low = Expr::number(Decimal::whole(0), removal);
    entry.quantity = Some(Box::new(Amount { low, high: None, span: removal }));
    entry.properties = None;
    let (span, extras) = (entry.name.span, entry.extras_mut());
    extras.emptied_at = Some(removal);
    let meant = [Lint::NeverDrops, Lint::RepeatedRow];
    extras.allowed.extend(meant.map(|lint| Name { text: lint.name().into(), span }));
}

/// The names of the tables that are rolled through braces, and in no other way.
pub(super) fn tables_of_properties(tables: &[Table]) -> HashSet<&str> {
    let mut calls: HashMap<&str, Vec<(&str, bool)>> = HashMap::new();
    for table in tables {
        list_calls(&table.body, false, calls.entry(&table.name.text).or_default());
    }
    let called: HashSet<_> = calls.values().flatten().map(|&(name, _)| name).collect();
    let mut waiting = Vec::from_iter(calls.keys().copied().filter(|name| !called.contains(name)));
    while let Some(name) = waiting.pop() {
        let below = calls.remove(name).into_iter().flatten();
        waiting.extend(below.filter(|(_, in_braces)| !in_braces).map(|(name, _)| name));
    }
    calls.into_keys().collect()
}

/// Lists the named tables that `body` rolls, and whether it does so in braces.
fn list_calls<'a>(body: &'a Body, in_braces: bool, calls: &mut Vec<(&'a str, bool)>) {
    for entry in &body.entries {
        if let Some(braces) = &entry.properties {
            list_calls(&braces.body, true, calls);
        }
        match entry.nested.as_deref() {
            Some(Nested::Inline(inner, _)) => list_calls(inner, in_braces, calls),
            Some(Nested::Named(name, _)) => calls.push((&name.text, in_braces)),
            Some(Nested::Linked(..) | Nested::Invalid) | None => {}
        }
    }
}
