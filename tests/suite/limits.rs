//! Input past a limit is refused by name. `cargo bench --bench loading` shows how soon.

#[path = "../../benches/games/oversized.rs"]
mod oversized;

#[test]
fn each_limit_is_named() {
    for case in oversized::CASES {
        let error = (case.load)(&(case.text)()).unwrap_err().to_string();
        assert!(error.contains(case.complaint), "{}: {error:.300}", case.title);
    }
}

#[test]
fn the_grammar_survives_any_depth() {
    let levels = 100_000;
    for (source, complaint) in [
        (
            format!("{}A: 1{}", "A: 1 => table!<".repeat(levels), ">".repeat(levels)),
            "limit of 64 levels",
        ),
        (format!("A: {}1", "-".repeat(levels)), "limit of 128 operands"),
        (format!("A: {}1{}", "(".repeat(1_000), ")".repeat(1_000)), "limit of 128 operands"),
        ((0..16_385).map(|at| format!("E{at}: 1,")).collect(), "limit of 16,384"),
        (
            (0..30_001).map(|at| format!("struct T{at} {{ A }}")).collect(),
            "limit of 30,000 entries with types",
        ),
    ] {
        let compiled =
            loot_compiler::rust::Invocation::compile(source.parse().unwrap(), "".as_ref());
        let messages: Vec<_> = compiled.diagnostics.iter().map(|fault| &fault.message).collect();
        assert!(matches!(messages[..], [only] if only.contains(complaint)), "{messages:?}");
    }
}
