//! Answers in fewer bytes.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};

/// Takes out each number `x` that has an `x_text` beside it. The page reads it back from that.
pub fn drop_numbers(answer: &mut Value) {
    match answer {
        Value::Array(values) => values.iter_mut().for_each(drop_numbers),
        Value::Object(fields) => {
            let names = fields.keys().filter_map(|name| name.strip_suffix("_text"));
            for name in names.map(String::from).collect::<Vec<_>>() {
                fields.remove(&name);
            }
            fields.values_mut().for_each(drop_numbers);
        }
        _ => {}
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A table's items in the game's order, so that tables which are alike pack well.
///
/// Many items have the same figures, so `columns` has a list for each field, with one place for each
/// distinct set of figures. A list of one value stands for a list of equal ones. For each item,
/// `rows` has its place there, and `steps` the step to its number from that of the item before.
pub fn pack_items(items: Value, numbers: &HashMap<&str, usize>) -> Value {
    let Value::Array(items) = items else { return items };
    let numbered = items.into_iter().map(|mut item| (numbers[text(&item["name"].take())], item));
    let items: BTreeMap<_, _> = numbered.collect();
    let (mut places, mut columns) = (HashMap::new(), BTreeMap::<&str, Vec<&Value>>::new());
    let mut rows = Vec::new();
    for item in items.values() {
        let next = places.len();
        rows.push(*places.entry(item).or_insert(next));
    }
    for (item, &place) in &places {
        for (field, value) in item.as_object().into_iter().flatten().filter(|(_, it)| !it.is_null())
        {
            columns.entry(field).or_insert_with(|| vec![&Value::Null; places.len()])[place] = value;
        }
    }
    for column in columns.values_mut().filter(|column| column.iter().all(|it| *it == column[0])) {
        column.truncate(1);
    }
    let steps =
        items.keys().scan(0, |last, &number| Some(number - std::mem::replace(last, number)));
    json!({ "steps": steps.collect::<Vec<_>>(), "rows": rows, "columns": columns })
}
