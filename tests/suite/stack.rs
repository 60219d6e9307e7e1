//! The deepest input within the limits fits the 1 MiB stack of a main thread on Windows.

use loot_compiler::rust::Invocation;
use loot_table::{LootRng, Tables};

fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}

struct Deep {
    weight: String,
    guard: String,
}

/// Each way to nest, as far as the limit on operands goes.
fn deep_expressions() -> Vec<Deep> {
    let nested = |open: &str, core: &str, close: &str, levels| {
        format!("({}{core}{})", open.repeat(levels), close.repeat(levels))
    };
    let weights = [
        nested("(", "n", ")", 126),
        nested("-", "n", "", 126),
        nested("", "n", " + n", 126),
        nested("n + (", "n", ")", 63),
        nested("min(", "n", ", n)", 63),
        nested("n + n * max(n, ", "n", ")", 31),
        nested("if b { ", "n", " } else { n }", 42),
        nested("if b { n } else ", "{ n }", "", 42),
        nested("[1, 2][", "n", "]", 125),
        nested("[", "n", "][n]", 63),
        nested("0.5 + (", "n", ")", 63),
    ];
    let guards = [
        nested("!", "b", "", 126),
        nested("", "b", " && b", 126),
        nested("b || b && b == (", "b", ")", 31),
    ];
    let weights = weights.map(|weight| Deep { weight, guard: "b".into() });
    weights.into_iter().chain(guards.map(|guard| Deep { weight: "n".into(), guard })).collect()
}

#[test]
fn deep_expressions_in_deep_tables_load_and_roll() {
    for Deep { weight, guard } in deep_expressions() {
        let json = format!(
            r#"{{ "assert": ["chance(T(1, true), A) > 0%"],
                "tables": {{ "T": {{ "params": ["n: i64", "b: bool"], "one_of": [{}
                {{ "name": "A", "weight": "{weight}", "if": "{guard}" }}, {{ "name": "B", "weight": 1 }}
            {}] }} }} }}"#,
            r#"{ "name": "In", "weight": 1, "one_of": ["#.repeat(63),
            "] }".repeat(63),
        );
        on_small_stack(move || {
            let tables = Tables::from_json(json).unwrap();
            let roll = tables.get("T").unwrap().arg("n", 1).arg("b", true);
            let mut stacks = 0;
            roll.filter(|_| true).roll(&mut LootRng::new(1), |_, _| stacks += 1).unwrap();
            assert_eq!(stacks, 1);
        });
    }
}

#[test]
fn deep_expressions_in_deep_tables_compile() {
    for Deep { weight, guard } in deep_expressions() {
        let source = format!(
            "enum T(n: i64, b: bool) {{ {} A: {weight} if {guard}, B: 1 {} }}
             assert chance(T(1, true), A) > 0%;",
            "In: 1 => table!<".repeat(63),
            ">".repeat(63),
        );
        on_small_stack(move || {
            let found = Invocation::compile(source.parse().unwrap()).diagnostics;
            assert_eq!(found, []);
        });
    }
}
