#![no_main]

use loot_runtime::handle::Source;
use loot_table::Tables;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(tables) = loot_fuzz::accepted(Tables::builder().text("a.loot", bytes).build()) else {
        return;
    };
    // What rustc's tokens make of the same text must drop the same. A carriage return by itself
    // ends a line in a file, but not in Rust.
    let text =
        std::str::from_utf8(bytes).map(|text| text.replace("\r\n", "\n").replace('\r', "\n"));
    let inline = text.ok().as_deref().and_then(loot_fuzz::inline);
    let Some(emitted) = inline.and_then(|compiled| compiled.emitted) else { return };
    let plan = emitted.plan();
    for index in plan.iter(plan.header().named) {
        let table = Source::of_names(plan).table(index);
        let loaded = tables.get(table.name()).unwrap();
        assert_eq!(loot_fuzz::drops(table), loot_fuzz::drops(loaded));
    }
});
