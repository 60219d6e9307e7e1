#![no_main]

use loot_compiler::rust::{Invocation, docs};
use loot_runtime::handle::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(tokens) = text.parse() else { return };
    let compiled = Invocation::compile(tokens, "".as_ref());
    let Some(emitted) = &compiled.emitted else { return assert!(!compiled.diagnostics.is_empty()) };
    docs::of(&compiled.model);
    let plan = emitted.plan();
    for index in plan.iter(plan.header().named).filter(|_| compiled.model.links.is_empty()) {
        loot_fuzz::exercise(Source::of_names(plan).table(index));
    }
});
