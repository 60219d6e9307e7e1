//! Answers in fewer bytes.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};

/// A figure to six digits, which is more than the page shows. A chance just under 1 stays under it.
pub fn rounded(figure: f64) -> f64 {
    let short = format!("{figure:.5e}").parse().unwrap_or(figure);
    if short == 1.0 || figure.abs() >= 1e5 { figure } else { short }
}

pub fn round(answer: &mut Value) {
    match answer {
        Value::Number(number) if number.is_f64() => *answer = number.as_f64().map(rounded).into(),
        Value::Array(values) => values.iter_mut().for_each(round),
        Value::Object(fields) => fields.values_mut().for_each(round),
        _ => {}
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A table's items as a list for each field, in the game's order, so that tables which are alike
/// pack well. A name is the step from the last item's number, a mean that equals the chance is null,
/// and a list of one value stands for a list of equal ones.
pub fn columns(items: &[Value], numbers: &HashMap<&str, usize>) -> Value {
    let items: BTreeMap<_, _> =
        items.iter().map(|own| (numbers[text(&own["name"])], own)).collect();
    let mut columns = BTreeMap::<&str, Vec<Value>>::new();
    for (at, item) in items.values().enumerate() {
        for (field, value) in item.as_object().into_iter().flatten() {
            let column = columns.entry(field).or_insert_with(|| vec![Value::Null; items.len()]);
            if field != "name" && (field != "mean" || *value != item["chance"]) {
                column[at] = value.clone();
            }
        }
    }
    for column in columns.values_mut().filter(|own| own.iter().all(|value| *value == own[0])) {
        column.truncate(1);
    }
    let steps =
        items.keys().scan(0, |last, &number| Some(number - std::mem::replace(last, number)));
    columns.insert("name", steps.map(Value::from).collect());
    json!(columns)
}
