//! What amounts and expressions parse to, their bounds, and the messages for their faults.

use loot_compiler::Lint;
use loot_compiler::model::{Amount, AmountForm, Gives, Model, Odds, Target};
use loot_compiler::rust::Invocation;
use loot_table::{LootRng, Tables};

fn compile(entries: &str) -> Invocation {
    let source = format!(
        "const L = [10, 7, 4, 1]; const RATE = 0.25; const P = 10%;
         struct T(n: u8, k: i8, wide: i32, b: bool, biome: Biome) {{ {entries} }}
         enum G {{ X: 1, Y: 1, Z: 1 }} enum H(level: u8) {{ X: 1 }}"
    );
    Invocation::compile(source.parse().unwrap())
}

#[track_caller]
fn model(entries: &str) -> Model {
    let Invocation { model, diagnostics, .. } = compile(entries);
    assert!(diagnostics.iter().all(|found| !found.is_error()), "{entries}: {diagnostics:?}");
    model
}

/// The amount, and how it reads.
#[track_caller]
fn amount(written: &str) -> (Amount, String) {
    let model = model(&format!("A({written})"));
    let Gives::Item(Some(amount)) = &model.tables[0].rows[0].gives else { panic!("{written}") };
    (amount.clone(), amount.text(|expr| expr.display(model.params(0)).to_string()))
}

#[test]
fn amounts_read_as_they_were_written() {
    for written in [
        "1d2",
        "1d100",
        "3d6 * 10",
        "2 * (1d6 + n)",
        "1d6 - (n - 1)",
        "(4..=9) * max(1, 0..=(n + 1))",
        "1 + binomial(3 + n, 4/7)",
        "binomial(2, 12.5%)",
        "binomial(1d4, (10 + k)%)",
        "binomial(2, 1/(n + 1))",
        "dice(1d4, n)",
        "if b { dice(n, 4) } else if n in 3..=7 { 1..=2 } else { 1 }",
        "(if 1d20 == 20 || b && n > 1 { 2 } else { 1 }) * 5",
        "[1, 1d4, 2..=3][1d3 - 1]",
        "1d4..=10",
    ] {
        let (amount, text) = amount(written);
        assert!(matches!(amount.form(), AmountForm::Formula(_)), "{written}");
        assert_eq!(text, written);
    }
}

#[test]
fn other_spellings_mean_the_same() {
    for (written, text) in [
        ("2d6-1", "2d6 - 1"),
        ("1D6", "1d6"),
        ("1_0d1_0", "10d10"),
        ("dice(3, 6)", "3d6"),
        ("((1d6) + (2 * n))", "1d6 + 2 * n"),
        ("binomial(2, P)", "binomial(2, 10%)"),
        ("binomial(2, 2/6)", "binomial(2, 1/3)"),
        ("1..=3 * 10", "1 to 30"),
        ("((1..=3))", "1 to 3"),
        ("(k..=n + 1)", "k to (n + 1)"),
        ("L[1]", "7"),
        ("L[-5] + L[99]", "11"),
        ("L[n]", "[10, 7, 4, 1][n]"),
        ("if 2 in 3..=1 { 5 } else { 6 }", "6"),
        ("RATE * 8", "2"),
        ("1d4 - 2..=wide * wide", "max(1d4 - 2, 0)..=min(max(wide * wide, 0), 4294967295)"),
    ] {
        assert_eq!(amount(written).1, text);
    }
}

#[test]
fn bounds_come_from_the_types_of_the_parameters() {
    for (written, least, most, dice) in [
        ("3d6 * 10", 30, 180, 3),
        ("1d2 + n", 1, 257, 1),
        ("min(1d2 + n, 8)", 1, 8, 1),
        ("n + 1", 1, 256, 0),
        ("5..=k", 5, 127, 0),
        ("k * k", 0, 16_384, 0),
        ("div(1000, k)", 0, 1000, 0),
        ("div(2d6 + 10, 2)", 6, 11, 2),
        ("dice(2, k)", 0, 254, 2),
        ("dice(k, k)", 0, 127 * 127, 127),
        ("dice(2d4, 6)", 2, 48, 10),
        ("1 + binomial(n, 50%)", 1, 256, 255),
        ("if 1d2 == 1 { 3d4 } else { 5d2 }", 3, 12, 6),
        ("[9d9, 2, 1d4, 9d9][1d2]", 1, 4, 2),
        ("1d6 * wide * wide * wide", 0, u32::MAX, 1),
    ] {
        let amount = amount(written).0;
        let bounds = amount.bounds();
        assert_eq!(
            (bounds.least, bounds.most, amount.most_dice()),
            (least, most, dice),
            "{written}"
        );
    }
    // Its die is still drawn, or the drops after it would depend on how it is rolled.
    assert_eq!(amount("min(1d6, 1)").0.constant(), None);
}

#[test]
fn decimals_are_scaled_to_whole_numbers() {
    for (written, expected) in [
        ("(2.5 + n)%", "25 + n * 10 / 1000"),
        ("n/2.5", "n * 10 / 25"),
        ("(0.5 * n)/(0.25 + n)", "5 * n * 10 / 25 + n * 100"),
        ("[0.5, 1, 1.25][n]%", "[50, 100, 125][n] / 10000"),
        ("(0.5 * n)", "5 * n at 1"),
        ("(RATE * 0.5 * n)", "125 * n at 3"),
        ("(10 + n * -0.5)", "100 + n * -5 at 1"),
        ("min(n, 1.5)", "min(n * 10, 15) at 1"),
        ("(if b { 0.5 } else { 2 })", "if b { 5 } else { 20 } at 1"),
        ("(0.1 + 0.2)", "0.3"),
    ] {
        let model = model(&format!("A => table!<B: {written}, C: 1>"));
        let (table, params) = (model.tables.last().unwrap(), model.params(0));
        let found = match &table.rows[0].odds {
            Odds::ChanceOf(top, bottom, _) => {
                format!("{:#} / {:#}", top.display(params), bottom.display(params))
            }
            Odds::WeightOf(weight, places) => {
                assert_eq!(table.places, *places);
                format!("{:#} at {places}", weight.display(params))
            }
            Odds::Weight(weight) => weight.to_string(),
            other => panic!("{other:?}"),
        };
        assert_eq!(found, expected);
    }
}

#[test]
fn linked_arguments_keep_their_types() {
    let model = model("A => gear::Gear(n + 1, n > 3, true)");
    let Gives::Nested(nest) = &model.tables[0].rows[0].gives else { panic!() };
    let Target::Linked(_, args) = &nest.target else { panic!() };
    assert_eq!(Vec::from_iter(args.iter().map(|arg| arg.is_bool)), [false, true, true]);
}

#[test]
fn each_fault_gets_one_error_that_says_what_to_write() {
    let long_list = format!("A([{}][n])", "1,".repeat(257));
    let deep = format!("A({}1{})", "binomial(1, ".repeat(200), "%)".repeat(200));
    for (entries, advice) in [
        ("A(d6)", "write `1d6`"),
        ("A(3 d6)", "write `3d6`"),
        ("A(n d6)", "write `dice(n, 6)`"),
        ("A(2dn)", "`dice(count, sides)`"),
        ("A(4d6k3)", "`4d6k3` is neither a number nor dice"),
        ("A(dice(3))", "`dice(count, sides)`"),
        ("A(binomial(3))", "`binomial(2, 10%)`"),
        ("A(binomial(3, 0.1))", "write `10%` if"),
        ("A(binomial(3, n))", "the chance of each try"),
        ("A(binomial(3, 150%))", "none can pass 100%"),
        ("A(binomial(3, 1e-20%))", "too many digits"),
        ("A(binomial(3, 1d6%))", "this is random"),
        ("A: 1d6%", "this is random"),
        ("A if (1d6 > 3)", "this is random"),
        ("A => H(1..=5)", "this is random"),
        ("A => far::H(1d6)", "this is random"),
        ("A => far::H(biome)", "only integers and `bool`s"),
        ("A => far::H(Jungle)", "only integers and `bool`s"),
        ("A(-6..=2)", "write `max(0, -6..=2)`"),
        ("A((-6..=2))", "write `max(0, -6..=2)`"),
        ("A((9..=4) * 2)", "write `4..=9`"),
        ("A(max(0, -1..=-3))", "write `-3..=-1`"),
        ("A((4-9) * 1d6)", "write `4..=9`"),
        ("A((1..4) * 2)", "`1..=3` to stop before 4, or `1..=4`"),
        ("A(1.5 * n)", "only a weight or a chance may have decimals"),
        ("A if (n > 2.5)", "`2.5` is not a whole number"),
        ("A: (0.5 - 1)%", "`-0.5` is negative"),
        ("A: (1e-15 * n)%", "15 decimal places, past the limit of 14"),
        ("A: (1e-12 + wide)%", "round it to 9 places"),
        ("A(if b { 1 })", "add `else { .. }`"),
        ("A(if b then 1 else 2)", "a value in braces"),
        ("A(if(b, 1, 2))", "`if rich { 5 } else { 1 }`"),
        ("A(if n { 1 } else { 2 })", "true or false is needed"),
        ("A: (if b { 5% } else { 2% })", "goes outside"),
        ("A: if b { 5 } else { 2 }", "goes in parentheses"),
        ("A([1,000, 5][n])", "write `1_000` for thousands"),
        ("A([][n])", "this list is empty"),
        ("A(L)", "give it an index"),
        ("A(n[1])", "only a list takes an index"),
        (&long_list, "limit of 256 elements"),
        (&deep, "limit of 128 operands"),
        ("A if n in 3..=7", "goes in parentheses"),
        ("A if (n in 3..7)", "`3..=6` to stop before 7"),
        ("A if (n in [1, 2])", "`in` takes a range"),
        ("A: (1 in 128)", "write `1/128`"),
        ("A[wide] => G", "`min(.., 8)`"),
        ("A[n] => all!<B[n] => G>", "`min(.., 8)`"),
        ("A[1d2 + n unique] => G", "`min(.., 3)`"),
        ("A[1d4 unique] => G", "4 unique picks"),
        ("A(dice(wide, 6))", "`min(.., 8)`"),
        ("A(60000d6), B(binomial(40001, 1%))", "100,001 dice and tries"),
        ("A[1d1000] => all!<B(100d6)>", "100,001 dice and tries"),
        ("A { B(100001d2) }", "100,001 dice and tries"),
        ("Money(1..=5)[2]: 10%", "move the chance inside"),
        ("Money[n + 1]: 1/3", "`Money(binomial(n + 1, 1/3))`"),
    ] {
        let found = compile(entries).diagnostics;
        assert!(
            matches!(&found[..], [only] if only.is_error() && only.message.contains(advice)),
            "{entries}: {found:?}"
        );
    }
}

#[test]
fn what_is_just_within_a_limit_is_accepted() {
    model(&format!("A([{}][n])", "-1, 1,".repeat(128)));
    model("A => table!<B(100000d6): 1, C(100000d6): 1>");
    model("A[min(wide, 3) unique] => G, B(dice(n, 4)), C: (1e-9 + wide)%");
}

#[test]
fn a_range_below_zero_gets_a_warning_outside_max() {
    for (entries, warns) in [
        ("A((-1..=1) + n)", true),
        ("A(min(k..=5, 3))", true),
        ("A(max(0, 1d2) + (-1..=1))", true),
        ("A(max(0, -1..=1) + n)", false),
        ("A(max(0, (-1..=1) + n))", false),
        ("A((0..=k) + 1)", false),
        ("A(k..=5)", false),
        ("A if (k in -3..=3)", false),
        ("#[allow(loot::range_below_zero)] A((-1..=1) + n)", false),
    ] {
        let lints = Vec::from_iter(compile(entries).diagnostics.iter().map(|found| found.lint));
        assert_eq!(lints, Vec::from_iter(warns.then_some(Some(Lint::RangeBelowZero))), "{entries}");
    }
}

#[test]
fn the_words_of_the_grammar_are_still_names() {
    let source = "const binomial = 2; const d6 = 3;
        enum dice(dice: u8, first: u8, cap: u8) {
            dice(dice..=cap + d6): (first * binomial), binomial(binomial): dice, cap(1..=(10-2)): 1
        }";
    assert_eq!(Invocation::compile(source.parse().unwrap()).diagnostics, []);
}

#[test]
fn files_read_what_rust_reads() {
    for (amount, least, most) in [
        ("1d2", 1, 2),
        ("2d3-1", 1, 5),
        ("1D4", 1, 4),
        ("(1..=2) * 10", 10, 20),
        ("1 + binomial(2, 50%)", 1, 3),
        ("if n in 1..=3 { 1d2 } else { 9 }", 1, 2),
        ("[9, 9, 1d3][n]", 1, 3),
    ] {
        let json = format!(
            r#"{{ "tables": {{ "T": {{ "params": ["n: u8"], "all_of": [
                {{ "name": "A", "quantity": "{amount}", "chance": "[0.5, 100][n]%" }} ] }} }} }}"#
        );
        let sheet = format!(
            "table,kind,params,name,quantity,chance\nT,all_of,n: u8,A,\"{amount}\",\"[0.5, 100][n]%\""
        );
        for tables in [Tables::from_json(json), Tables::from_csv(sheet)] {
            let tables = tables.unwrap_or_else(|error| panic!("{amount}: {error}"));
            let (mut rng, mut seen) = (LootRng::new(1), Vec::new());
            for _ in 0..200 {
                let mut roll = tables.get("T").unwrap().arg("n", 2);
                roll.roll(&mut rng, |_, quantity| seen.push(quantity)).unwrap();
            }
            seen.sort();
            assert_eq!((seen[0], seen[199]), (least, most), "{amount}");
        }
    }
}

#[test]
fn several_tries_in_a_file_are_offered_binomial() {
    for (cells, advice) in [
        ("2 × 6/101,", "the quantity `binomial(2, 6/101)`"),
        ("10%,3", "the quantity `binomial(3, 10%)`"),
    ] {
        let sheet = format!("table,kind,name,chance,rolls\nT,all_of,Money,{cells}");
        let error = Tables::from_csv(sheet).unwrap_err().to_string();
        assert!(error.contains(advice), "{error}");
    }
}
