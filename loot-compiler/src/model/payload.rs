//! Whether the rows of one name can share a variant.

use super::{Gives, Row, Table, Target};

/// A row that cannot share the variant of the first row of its name.
pub(crate) struct PayloadClash<'a> {
    pub(crate) first: &'a Row,
    pub(crate) row: &'a Row,
    pub(crate) advice: &'static str,
}

impl Table {
    /// The first clash among `rows`, which have one name.
    pub(crate) fn payload_clash(&self, rows: &[usize]) -> Option<PayloadClash<'_>> {
        let first = &self.rows[rows[0]];
        let mut later = rows[1..].iter().map(|&at| &self.rows[at]);
        later.find_map(|row| Some(PayloadClash { first, row, advice: advice(first, row)? }))
    }
}

fn advice(first: &Row, row: &Row) -> Option<&'static str> {
    let (in_file, has_keys) = (row.name.span.in_file(), row.name.span.has_keys());
    let differs =
        |text: fn(&Row) -> Option<&String>| text(row).is_some() && text(first) != text(row);
    if differs(|row| Some(&row.item.as_ref()?.text)) {
        return Some(
            "for two items, give them different names; for one, put its `#[item]` on the first",
        );
    }
    if differs(|row| Some(&row.ident.as_ref()?.text)) {
        return Some("give only the first an `ident`");
    }
    let has_quantity = |row: &Row| matches!(row.gives, Gives::Item(Some(_)));
    match (&first.gives, &row.gives) {
        (Gives::Broken, _) | (_, Gives::Broken) => None,
        // A list of stacks can hold those of any table.
        _ if first.modifies_stacks() && row.modifies_stacks() => None,
        (Gives::Nested(_), Gives::Nested(_))
            if first.modifies_stacks() != row.modifies_stacks() =>
        {
            Some(if has_keys {
                "only one has a quantity or properties, so give them different names"
            } else {
                "only one has a quantity or braces, so give the other a quantity, even if that is `(1)`"
            })
        }
        (Gives::Nested(one), Gives::Nested(other)) if is_same(&one.target, &other.target) => {
            (one.rolls.is_some() != other.rolls.is_some()).then_some(if has_keys {
                "give each its `rolls`, even if that is 1"
            } else {
                "give each its rolls, even if that is `[1]`"
            })
        }
        (Gives::Nested(_), Gives::Nested(_)) => {
            Some("they roll different tables, so give them different names")
        }
        (Gives::Nested(_), _) | (_, Gives::Nested(_)) => Some("rename the one that rolls a table"),
        _ if first.properties != row.properties => Some(if has_keys {
            "their properties differ, so give them the same `with`, or different names; if `unique` is to take only one of them, also give them one `group` (in a sheet, `unique_group`)"
        } else {
            "their properties differ, so give them the same braces, with guards inside for what varies, or different names; if `unique` is to take only one of them, also give them one `#[group(..)]`"
        }),
        // An empty cell is how a sheet says "one".
        _ => (!in_file && has_quantity(first) != has_quantity(row))
            .then_some("give each a quantity, even if it is `(1)`"),
    }
}

/// Whether two targets give the same type, whatever their arguments.
fn is_same(one: &Target, other: &Target) -> bool {
    match (one, other) {
        (Target::Named(one, _), Target::Named(other, _)) => one == other,
        _ => one == other,
    }
}
