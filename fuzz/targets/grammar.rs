#![no_main]

use loot_compiler::rust::docs;
use loot_runtime::handle::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(compiled) = loot_fuzz::inline(text) else { return };
    let Some(emitted) = &compiled.emitted else { return assert!(!compiled.diagnostics.is_empty()) };
    docs::of(&compiled.model);
    let plan = emitted.plan();
    for index in plan.iter(plan.header().named).filter(|_| compiled.model.links.is_empty()) {
        loot_fuzz::exercise(Source::of_names(plan).table(index));
    }
});
