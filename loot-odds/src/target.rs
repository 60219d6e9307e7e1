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
    if is_word { name.to_owned() } else { format!("{name:?}") }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Cuts a target that is given at run time at each `|`, except in quotes or in one of the `names`.
#[cfg(feature = "questions")]
pub fn alternatives<'t, 'n>(text: &'t str, names: impl Iterator<Item = &'n str>) -> Vec<&'t str> {
    if !text.contains('|') {
        return vec![text];
    }
    let names: Vec<_> = names.filter(|name| name.contains(['|', '"'])).collect();
    let (mut found, mut rest) = (Vec::new(), text.trim_start());
    loop {
        let is_next = |name: &&&str| {
            let after = rest.strip_prefix(**name).map(str::trim_start);
            after.is_some_and(|after| after.is_empty() || after.starts_with(['|', '{']))
        };
        let named = names.iter().filter(is_next).map(|name| name.len()).max().unwrap_or(0);
        let Some(bar) = unquoted_bar(&rest[named..]).map(|bar| named + bar) else {
            found.push(rest.trim_end());
            return found;
        };
        found.push(rest[..bar].trim_end());
        rest = rest[bar + 1..].trim_start();
    }
}

#[cfg(feature = "questions")]
fn unquoted_bar(text: &str) -> Option<usize> {
    let (mut characters, mut is_quoted) = (text.char_indices(), false);
    loop {
        match characters.next()? {
            (at, '|') if !is_quoted => return Some(at),
            (_, '"') => is_quoted = !is_quoted,
            (_, '\\') if is_quoted => _ = characters.next(),
            _ => {}
        }
    }
}

/// Reads one alternative that is given at run time. The error is a message.
#[cfg(feature = "questions")]
pub(crate) fn from_text(text: &str) -> Result<Alternative<String>, String> {
    let mut rest = Text(text);
    let target = rest.alternative()?;
    match rest.0.trim() {
        "" => Ok(target),
        _ => Err(rest.missing("the end of the target; a name with spaces goes in quotes")),
    }
}

/// What is left to read.
#[cfg(feature = "questions")]
struct Text<'a>(&'a str);

#[cfg(feature = "questions")]
impl<'a> Text<'a> {
    /// The word or number that comes next, or else one character, and what follows it.
    fn split(&self) -> (&'a str, &'a str) {
        let text = self.0.trim_start();
        let is_number = text.starts_with(|first: char| first.is_ascii_digit());
        let goes_on = |next: char| is_in_word(next) || is_number && next == '.';
        let length = text.find(|next| !goes_on(next)).unwrap_or(text.len());
        text.split_at(length.max(text.chars().next().map_or(0, char::len_utf8)))
    }
}

#[cfg(feature = "questions")]
impl Reader for Text<'_> {
    type Name = String;
    type Error = String;

    fn sign(&mut self, sign: &str) -> bool {
        let is_in_name = sign == "_" && self.split().0 != sign;
        let rest = self.0.trim_start().strip_prefix(sign).filter(|_| !is_in_name);
        rest.inspect(|rest| self.0 = rest).is_some()
    }

    fn entry(&mut self) -> Option<String> {
        let (word, rest) = self.split();
        if word != "\"" {
            let is_name = word.starts_with(|first| is_in_word(first) && !first.is_ascii_digit());
            return is_name.then(|| word.to_owned()).inspect(|_| self.0 = rest);
        }
        let (mut name, mut characters) = (String::new(), rest.chars());
        loop {
            match characters.next()? {
                '"' => break,
                '\\' => name.push(characters.next()?),
                character => name.push(character),
            }
        }
        self.0 = characters.as_str();
        Some(name)
    }

    fn whole_number(&mut self) -> Option<u64> {
        let (digits, rest) = self.split();
        digits.replace('_', "").parse().ok().inspect(|_| self.0 = rest)
    }

    fn missing(&mut self, what: &str) -> String {
        match self.split().0 {
            "" => format!("expected {what}"),
            "\"" => format!("expected {what}, found a `\"` that is out of place or never closed"),
            found => format!("expected {what}, found {}", quoted(found)),
        }
    }

    fn fault(&mut self, message: String) -> String {
        message
    }
}
