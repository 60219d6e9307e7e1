//! Files that cannot be included. The suite tests the faults inside a file.

loot_table::loot_table! { include "missing.json"; }

fn main() {
    loot_table::include_tables!("missing.csv");
    loot_table::include_tables!(missing);
}
