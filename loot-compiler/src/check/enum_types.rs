//! The enum types that files declare. No compiler stands behind a baked or loaded file, so without
//! one a misspelt variant would only be a guard that never holds.

use std::collections::HashMap;

use crate::diagnostic::quoted;
use crate::model::{Model, Name, Param, ParamKind};
use crate::syntax::ast::EnumType;
use crate::{Notation, Report, Span, sort};

/// The types by name, each with its variants sorted. Several files may declare one alike.
pub(super) fn declare(written: Vec<EnumType>, report: &mut Report) -> HashMap<String, EnumType> {
    let mut types = HashMap::<String, EnumType>::new();
    for mut declared in written {
        sort_names(&mut declared.variants);
        if let Some([first, second]) =
            declared.variants.windows(2).find(|it| it[0].text == it[1].text)
        {
            let message =
                format!("the variant {} is listed twice: remove one", quoted(&first.text));
            report.error(second.span, message);
        }
        match types.get(&declared.name.text) {
            Some(first) => require_alike(&declared, first, report),
            None => _ = types.insert(declared.name.text.clone(), declared),
        }
    }
    types
}

fn sort_names(names: &mut [Name]) {
    sort::by(names, |left, right| (&left.text, left.span).cmp(&(&right.text, right.span)));
}

/// Sorts names, and keeps only the first place of each.
pub(super) fn sort_distinct(names: &mut Vec<Name>) {
    sort_names(names);
    names.dedup_by(|later, first| later.text == first.text);
}

/// Reports a second declaration of a type, unless it has the variants of the `first`.
pub fn require_alike(second: &EnumType, first: &EnumType, report: &mut Report) {
    let [ours, theirs] = [second, first].map(|declared| {
        let mut variants = declared.variants.clone();
        sort_names(&mut variants);
        Vec::from_iter(variants.into_iter().map(|variant| variant.text))
    });
    if ours != theirs {
        let name = quoted(&second.name.text);
        let message = format!(
            "the type {name} is declared twice with different variants: list them all in one place"
        );
        report.conflict(second.name.span, message, first.name.span, "it is first declared here");
    }
}

/// Reports a variant that its type lacks.
pub(super) fn require_variant(declared: &EnumType, variant: &Name, report: &mut Report) {
    if declared.variants.binary_search_by(|known| known.text.cmp(&variant.text)).is_ok() {
        return;
    }
    let known = declared.variants.iter().map(|known| known.text.as_str());
    let advice = report.suggest(&variant.text, known);
    let advice = advice.unwrap_or_else(|| "correct it, or add it to the type".into());
    let (name, shown) = (quoted(&declared.name.text), quoted(&variant.text));
    let message = format!("{name} has no variant {shown}: {advice}");
    report.conflict(variant.span, message, declared.name.span, format!("{name} is declared here"));
}

/// Reports each enum type that is not declared, with a line to add.
pub(super) fn require_declared(model: &Model, report: &mut Report) {
    let (mut undeclared, mut places) = (Vec::<(&Param, Vec<Name>)>::new(), HashMap::new());
    for param in model.tables.iter().flat_map(|table| &table.params) {
        let (ParamKind::Enum(mentioned), false) = (&param.kind, param.is_declared) else {
            continue;
        };
        let place = *places.entry(param.type_name()).or_insert(undeclared.len());
        if place == undeclared.len() {
            undeclared.push((param, Vec::new()));
        }
        undeclared[place].1.extend_from_slice(mentioned);
    }
    for (param, mut mentioned) in undeclared {
        sort_distinct(&mut mentioned);
        let mut variants = Vec::from_iter(mentioned.iter().map(|variant| variant.text.as_str()));
        let advice = match variants.is_empty() {
            true => "with the variants that your game passes",
            false => "check that these are spelt as in your game, and list its other variants too",
        };
        variants.extend(variants.is_empty().then_some(".."));
        let (name, span) = (param.type_name(), param.name.span);
        let line = declaration(name, &variants, span);
        report.error(
            span,
            format!("the enum type {} is not declared: add {line}; {advice}", quoted(name)),
        );
    }
}

/// A declaration as the format of the file at `span` spells it.
fn declaration(name: &str, variants: &[&str], span: Span) -> String {
    let line = format!("type {name} = {}", variants.join(" | "));
    match span.notation() {
        Notation::Loot => format!("`{line};`"),
        Notation::Json => format!("`\"types\": {{ \"{name}\": {variants:?} }}` beside `tables`"),
        Notation::Sheet => format!("a row with only `{line}` under `table`"),
        Notation::Definition => format!("`.enum_type(\"{name}\", {variants:?})` to the builder"),
    }
}
