//! The odds to write.

use loot_compiler::quoted;
use loot_odds::text::one_in;
use serde::Serialize;

use super::json::print_json;
use crate::answers::Solution;
use crate::error::Result;
use crate::output::{Log, Output};

#[derive(Serialize)]
struct SolutionJson<'a> {
    table: &'a str,
    entry: &'a str,
    write: &'a str,
    chance: f64,
    before: f64,
}

pub fn print(solution: &Solution<'_>, item: &str, as_json: bool, out: &mut Output) -> Result {
    let Solution { holder, entry, write, chance, before, errors, .. } = solution;
    errors.iter().for_each(|error| out.warning(&format!("with `{write}`, {error}")));
    if as_json {
        let (chance, before) = (chance.to_f64(), before.to_f64());
        return print_json(&SolutionJson { table: holder, entry, write, chance, before }, out);
    }
    let [holder, entry, item] = [holder, entry, &item].map(|name| quoted(name));
    let [chance, before] =
        [chance, before].map(|it| format!("{} ({})", it.percent(), one_in(it.to_f64())));
    out.line(format_args!("In {holder}, give {entry} the odds `{write}`."))?;
    out.line(format_args!("{item} then drops at {chance}, and not at {before}."))
}
