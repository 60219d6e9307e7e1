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
        let compiled = loot_compiler::rust::Invocation::compile(source.parse().unwrap());
        let messages: Vec<_> = compiled.diagnostics.iter().map(|fault| &fault.message).collect();
        assert!(matches!(messages[..], [only] if only.contains(complaint)), "{messages:?}");
    }
}

#[test]
fn a_filter_over_endless_distinct_arguments_gives_up() {
    let level = |at| format!("T{at},x: i64,A,1,T{0},2 * x\nT{at},,B,1,T{0},2 * x + 1\n", at + 1);
    let levels: String = (0..50).map(level).collect();
    let sheet = format!("table,params,name,weight,subtable,args\n{levels}T50,x: i64,Ruby,1,,");
    let tables = loot_table::Tables::from_csv(sheet).unwrap();
    let mut roll = tables.get("T0").unwrap().arg("x", 1).filter(|_| false);
    let error = roll.roll(&mut loot_table::LootRng::new(0), |_, _| panic!()).unwrap_err();
    assert!(error.to_string().contains("work limit of 1048576"), "{error}");
}

#[test]
fn the_lesser_limits_are_named() {
    let (long, sum) = ("N".repeat(1_020), vec!["1"; 120].join("+"));
    let counters: String = (0..4_000).map(|at| format!("Shared,P{at},1,,9\n")).collect();
    let users = |at| format!("T{at},Own,1,,9\nT{at},Shared,1,Shared,\n");
    for (rows, complaint) in [
        (format!("T,{long}NNNNN,1,,"), "limit of 1,024 bytes"),
        (format!("Table,{long},1,,9"), "counter's name is limited to 1,024 bytes"),
        (format!("T,A,{sum},,\n").repeat(5_000), "limit of 1,000,000 operands"),
        (counters + &(0..2_600).map(users).collect::<String>(), "limit of 10,000,000 links"),
    ] {
        let sheet = format!("table,name,weight,subtable,pity_by\n{rows}");
        let error = loot_table::Tables::from_csv(sheet).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error:.300}");
    }
}
