//! Advice keeps what the author meant, or offers each thing that it could have been.

use loot_compiler::rust::Invocation;

#[test]
fn inline_advice_keeps_the_meaning() {
    for (source, advice) in [
        ("Gold(1..4): 1", "`1..=3` to stop before 4, or `1..=4` to include it"),
        ("Gold(1...4): 1", "write `1..=4`"),
        ("Gold(4..4): 1", "write `4..=4`"),
        ("enum T(n: u8) { Gold(1..n): 1 }", "`1..=(n - 1)` to stop before n, or `1..=n`"),
        ("Gold(10-2): 1", "write `8`, or for a range, `2..=10`"),
        ("Gold: 10k", "what `10k` stands for"),
        ("Gold: 1,000, Gem: 1", "`1_000` for thousands"),
        ("Gold: (51-90)", "write how many those are, `40`"),
        ("struct T { Armor: 0.03 }", "write `3%` if `0.03` is a share of 1, or else `0.03%`"),
        ("struct T { Armor: 0.0005 }", "write `0.05%` if"),
        ("struct T { Armor: 1 }", "write `100%` if"),
        ("struct T { Armor: 5 }", "write `5%`, or `1/5` for one in 5"),
        ("struct T { Armor: 128 }", "write `1/128` for one in 128"),
        ("#[pity(from = 9, step = 0.06)] A: 1%, B: rest", "write `6%` if"),
        ("A: 1, B: 1; assert chance(Loot, A) == 0.5;", "write `50%` if"),
        (
            "A: 90%, B: 80%, C: 78%",
            "by 148%, or if each drops by itself, make the table a `struct`",
        ),
        ("A: 1 => table!<B: 90%, C: 80%>", "make the table an `all!<..>`"),
        ("A: 0.3, B: rest", "`0.3/1` if that is 1"),
        ("A: 60, B: 30, C: rest", "`60/100` if that is 100"),
        ("\"Rune sword\", B: 1", "`\"Rune sword\": 10`"),
        ("struct T { Money[2]: 10% }", "`Money(binomial(2, 10%))`"),
        (
            "enum T(n: u8) { A: (2 * n / 100), B: 1 }",
            "`(2 * n)%` for a chance, or `div(2 * n, 100)`",
        ),
        ("enum T(n: u8) { A: (1 + n / 100), B: 1 }", "the whole sum over one denominator"),
        ("enum T(n: u8) { A: (n / max(n, 2)), B: 1 }", "`div(n, max(n, 2))`"),
    ] {
        let found = Invocation::compile(source.parse().unwrap()).diagnostics;
        assert!(
            matches!(&found[..], [only] if only.message.contains(advice)),
            "{source}: {found:?}"
        );
    }
}

#[test]
fn a_sheet_is_offered_each_thing_that_it_may_mean() {
    for (sheet, advice) in [
        ("table,name,chance\nT,A,30%\nT,B,5%", "add a `Nothing`"),
        (
            "table,name,chance\nT,A,30%\nT,B,5%",
            "if each drops by itself, make the table an `all_of`",
        ),
        ("table,name,chance %\nT,A,10\nT,B,0\nT,C,0\nT,D,0", "give each a `weight` of 1"),
        ("table,Gold,Sword\nChest,60,3", "one row for each entry"),
        ("monster,Gold,Sword\nRat,60,3", "give each entry a row"),
    ] {
        let error = loot_table::Tables::from_csv(sheet).unwrap_err().to_string();
        assert!(error.contains(advice), "{error}");
    }
}

#[test]
fn a_sheet_whose_chances_pass_100_percent_is_offered_all_of() {
    let sheet = "table,name,chance\nT,A,90%\nT,B,80%\nT,C,78%";
    let error = loot_table::Tables::from_csv(sheet).unwrap_err().to_string();
    assert!(error.contains("248%") && error.contains("make the table an `all_of`"), "{error}");
}
