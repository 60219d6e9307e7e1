use super::error;

#[test]
fn deep_nesting_is_refused_on_a_small_stack() {
    let nested =
        |open: &str, close: &str| format!("{}X{}", open.repeat(9_000), close.repeat(9_000));
    for (text, says) in [
        (nested("A: 1 => table!<", ">"), "limit of 64 levels"),
        (format!("struct T {{ {} }}", nested("A {", "}")), "limit of 64 levels"),
        (format!("A: {}", nested("(", ")")), "limit of 128 operands"),
        (format!("A: {}", nested("[", "]")), "limit of 128 operands"),
        (format!("A: 1, assert chance(Loot, {}) > 0%;", nested("A {", "}")), "limit of 64 levels"),
        ("/*".repeat(9_000), "never closed"),
    ] {
        let thread = std::thread::Builder::new().stack_size(1 << 20);
        let error = thread.spawn(|| error(text)).unwrap().join().unwrap();
        assert!(error.contains(says), "{error}");
    }
}

#[test]
fn a_file_has_the_limits_of_a_data_file() {
    assert!(error(format!("{}: 1", "A".repeat(1_025))).contains("limit of 1,024 bytes"));
    assert!(error(",".repeat(4_000_001)).contains("limit of 4,000,000 words and signs"));
    let many = error(format!("struct T {{ {} }}", "A,".repeat(260_000)));
    assert!(
        many.contains("limit of 250,000 entries") && many.contains("has 250,001 entries"),
        "{many}"
    );
    assert_eq!(error("?,".repeat(9_000)).lines().count(), 500);
}

/// Each would take minutes if the parser looked ahead to the end from every token.
#[test]
fn long_runs_of_one_slip_are_read_once() {
    for (start, piece) in [("A: 1 + ", "()"), ("", "A: if b "), ("", "A: 1 if if 1 ")] {
        assert!(error(start.to_owned() + &piece.repeat(60_000)).starts_with("a.loot:1:"));
    }
}
