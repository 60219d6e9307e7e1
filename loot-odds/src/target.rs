//! What a question is about, as it is written: `Rare.Sword { Flaming, Damage >= 8 } | Axe`.

use loot_runtime::plan::{MAX_DEPTH, Op};

use crate::text::quoted;

/// The spelling of each comparison. A longer one comes before any that it starts with.
pub const COMPARISONS: &[(&str, Op)] = &[
    ("==", Op::Equal),
    ("!=", Op::NotEqual),
    ("<=", Op::LessOrEqual),
    (">=", Op::GreaterOrEqual),
    ("<", Op::Less),
    (">", Op::Greater),
];

/// What a target asks of one name among a stack's own properties.
#[derive(Clone, Debug)]
pub struct Condition<N> {
    /// The property.
    pub name: N,
    /// The name's total quantity is on the left. A bare name is `>= 1`.
    pub comparison: Op,
    /// What the total is compared with.
    pub bound: u64,
    /// Only the properties of that name whose own properties meet these count.
    pub inner: Vec<Condition<N>>,
}

/// A target, or one of those that `|` stands between.
#[derive(Clone, Debug)]
pub struct Alternative<N> {
    /// Empty for `_`.
    pub path: Vec<N>,
    /// What its braces ask.
    pub conditions: Vec<Condition<N>>,
}

/// Where a target is read from: an assertion's tokens, or text at run time.
pub trait Reader: Sized {
    /// A name, with whatever tells where it was written.
    type Name: AsRef<str>;
    /// A fault in the target.
    type Error;

    /// Takes this sign, bracket or `_`, if it comes next.
    fn sign(&mut self, sign: &str) -> bool;
    /// Takes a word or a string, if one comes next.
    fn entry(&mut self) -> Option<Self::Name>;
    /// Takes a whole number, if one comes next.
    fn whole_number(&mut self) -> Option<u64>;
    /// The error that `what` should come next.
    fn missing(&mut self, what: &str) -> Self::Error;
    /// An error about what was taken last.
    fn fault(&mut self, message: String) -> Self::Error;

    /// Reads a target, which is one alternative or more.
    fn target(&mut self) -> Result<Vec<Alternative<Self::Name>>, Self::Error> {
        let mut alternatives = vec![self.alternative()?];
        while self.sign("|") {
            alternatives.push(self.alternative()?);
        }
        Ok(alternatives)
    }

    /// Reads a name or a path, and its braces.
    fn alternative(&mut self) -> Result<Alternative<Self::Name>, Self::Error> {
        let mut path = Vec::new();
        if !self.sign("_") {
            let what = "an entry's name, a path like `Rare.Sword`, or `_` for any item";
            while path.is_empty() || self.sign(".") {
                path.push(self.entry().ok_or_else(|| self.missing(what))?);
            }
        }
        Ok(Alternative { path, conditions: conditions(self, 1)? })
    }
}

/// The conditions in the braces that come next, if any do.
fn conditions<R: Reader>(input: &mut R, depth: usize) -> Result<Vec<Condition<R::Name>>, R::Error> {
    let mut conditions = Vec::new();
    if !input.sign("{") {
        return Ok(conditions);
    }
    if depth > MAX_DEPTH {
        return Err(input.fault(format!("conditions nest past the limit of {MAX_DEPTH} levels")));
    }
    while !input.sign("}") {
        conditions.push(condition(input, depth)?);
        if input.sign("}") {
            break;
        }
        if !input.sign(",") {
            return Err(input.missing(
                "`,` between conditions, each like `Flaming`, `Damage >= 8` or `\"Fire Damage\" == 0`, and `}` after the last",
            ));
        }
    }
    if conditions.is_empty() {
        let message = "these braces ask for nothing: remove them, or name a property, as in `Sword { Flaming }`";
        return Err(input.fault(message.into()));
    }
    Ok(conditions)
}

/// `Flaming`, `Damage >= 8`, `Gem { Flawless }` or `Gem { Flawless } >= 2`.
fn condition<R: Reader>(input: &mut R, depth: usize) -> Result<Condition<R::Name>, R::Error> {
    let is_negated = input.sign("!");
    let what = "a property's name, as in `Sword { Flaming, Damage >= 8 }`";
    let name = input.entry().ok_or_else(|| input.missing(what))?;
    if is_negated {
        let (name, advice) = (name.as_ref(), format!("{} == 0", spelled(name.as_ref())));
        let message = format!("for a stack without {}, write {}", quoted(name), quoted(&advice));
        return Err(input.fault(message));
    }
    let inner = conditions(input, depth + 1)?;
    let Some(&(_, comparison)) = COMPARISONS.iter().find(|(sign, _)| input.sign(sign)) else {
        return Ok(Condition { name, comparison: Op::GreaterOrEqual, bound: 1, inner });
    };
    let what = "a whole number, as in `Damage >= 8`";
    let bound = input.whole_number().ok_or_else(|| input.missing(what))?;
    Ok(Condition { name, comparison, bound, inner })
}

/// A name as a target spells it, which is in quotes unless it is one word.
pub fn spelled(name: &str) -> String {
    let is_word = name.chars().all(is_in_word) && !name.starts_with(char::is_numeric);
    if is_word { name.to_owned() } else { in_quotes(name) }
}

/// A name in a target's quotes, where a `\` only keeps the next character.
pub fn in_quotes(name: &str) -> String {
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}

pub(crate) fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
