//! Files that pass a limit.

use loot_table::{LoadError, Tables};

pub struct Case {
    pub title: &'static str,
    pub text: fn() -> String,
    pub load: fn(&str) -> Result<Tables, LoadError>,
    pub complaint: &'static str,
}

const fn json(title: &'static str, complaint: &'static str, text: fn() -> String) -> Case {
    Case { title, text, load: |text| Tables::from_json(text), complaint }
}

const fn sheet(title: &'static str, complaint: &'static str, text: fn() -> String) -> Case {
    Case { title, text, load: |text| Tables::from_csv(text), complaint }
}

fn one_of(entries: &str) -> String {
    format!(r#"{{"tables":{{"T":{{"one_of":[{entries}]}}}}}}"#)
}

fn weighing(weight: &str) -> String {
    one_of(&format!(r#"{{"name":"A","weight":{weight}}}"#))
}

fn rows(count: usize, row: impl Fn(usize) -> String) -> String {
    String::from("table,kind,name,weight,rolls,subtable\n")
        + &(0..count).map(|at| row(at) + "\n").collect::<String>()
}

pub const CASES: [Case; 12] = [
    json("100,000 nested tables", "limit of 64 levels", || {
        one_of(&(r#"{"name":"A","weight":1,"one_of":["#.repeat(100_000) + &"]}".repeat(100_000)))
    }),
    json("100,000 nested lists", "limit of 64 levels", || {
        format!(r#"{{"comment":{}"#, "[".repeat(100_000))
    }),
    sheet("a chain of 100,000 named tables", "limit of 64 levels", || {
        rows(
            100_000,
            |at| if at == 0 { "T0,,A,1".into() } else { format!("T{at},,A,1,,T{}", at - 1) },
        )
    }),
    json("a huge exponent", "limit for a number", || weighing("1e999999999")),
    json("a number of a million digits", "limit for a number", || weighing(&"9".repeat(1_000_000))),
    json("100,000 parentheses", "limit is 4,096 tokens", || {
        weighing(&format!("\"{}\"", "(".repeat(100_000)))
    }),
    json("a file of 33 MiB", "limit of 32 MiB", || " ".repeat(33 << 20)),
    json("16,385 entries in a table", "limit of 16,384", || {
        one_of(&[r#"{"name":"A","weight":1}"#; 16_385].join(","))
    }),
    json("a million entries", "limit of 250,000 entries", || {
        one_of(&vec![r#"{"name":"A","weight":1}"#; 1_000_000].join(","))
    }),
    sheet("a million rows", "limit of 250,000 entries", || {
        rows(1_000_000, |at| format!("T{},,A{at},1", at / 100))
    }),
    sheet("stacks that double 40 times", "limit of 4,096", || {
        rows(
            40,
            |at| if at == 0 { "T0,,A,1".into() } else { format!("T{at},all_of,A,,2,T{}", at - 1) },
        )
    }),
    sheet("10,000 different denominators", "limit of 8,000 bits", || {
        rows(10_000, |at| format!("T,,A{at},1/{}", 1_000_000_007 + at))
    }),
];
