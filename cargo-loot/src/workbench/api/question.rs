//! The parameters of a question, and the ways it can be refused.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use loot_compiler::quoted;
use loot_odds::steps_taken;
use loot_table::odds::OddsError;

use crate::arguments::{Count, OTHER_VARIANT, Setting, Value};
use crate::error::Error;

/// The steps after which a question goes on to no further figure. Each figure has the odds' own
/// work limit.
const MOST_STEPS: u64 = 2 * loot_odds::limits::QUERY_STEPS;

pub type Params = [(String, String)];

/// Why a question has no answer, in words.
#[derive(Debug)]
pub enum Refusal {
    /// There is no such question, table or item.
    Unknown(String),
    /// A parameter is missing or unfit, or the answer takes too much work.
    Unfit(String),
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Unknown(words) | Self::Unfit(words)) = self;
        f.write_str(words)
    }
}

impl From<OddsError> for Refusal {
    fn from(error: OddsError) -> Self {
        Self::Unfit(error.to_string())
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Unfit(error.to_string())
    }
}

pub type Answer<T = serde_json::Value> = Result<T, Refusal>;

#[derive(Clone)]
pub struct Question<'q> {
    params: &'q Params,
    /// The arguments of the command line.
    pub given: &'q [Setting],
    /// The question's own.
    pub args: Vec<Setting>,
    pub with_pity: bool,
    /// A player's pity counters.
    pub counts: Vec<Count>,
    steps_before: u64,
}

impl<'q> Question<'q> {
    pub fn new(params: &'q Params, given: &'q [Setting]) -> Answer<Self> {
        let (args, counts, steps_before) = (Vec::new(), Vec::new(), steps_taken());
        let mut question = Self { params, given, args, with_pity: true, counts, steps_before };
        for text in question.all("pity", 64)? {
            question.counts.push(text.parse().map_err(|why| unreadable("counter", text, why))?);
        }
        for text in question.all("arg", 64)? {
            question.args.push(match text.split_once('=') {
                Some((name, OTHER_VARIANT)) => {
                    Setting { name: name.into(), value: Value::Variant(OTHER_VARIANT.into()) }
                }
                _ => text.parse().map_err(|why| unreadable("argument", text, why))?,
            });
        }
        question.with_pity = question.number("without_pity", 0..=1)? != Some(1);
        Ok(question)
    }

    /// The same question at other arguments.
    pub fn at(&self, args: &[Setting]) -> Self {
        Self { args: args.into(), ..self.clone() }
    }

    pub fn all(&self, name: &str, most: usize) -> Answer<Vec<&'q str>> {
        let pairs = self.params.iter().filter(|(key, _)| key == name);
        let values: Vec<_> = pairs.map(|(_, value)| value.as_str()).collect();
        if values.len() > most {
            return Err(Refusal::Unfit(format!("give at most {most} of `{name}`")));
        }
        Ok(values)
    }

    /// The items that the question names.
    pub fn items(&self, most: usize) -> Answer<Vec<String>> {
        Ok(self.all("item", most)?.into_iter().map(String::from).collect())
    }

    pub fn one(&self, name: &str) -> Answer<&'q str> {
        let value = self.all(name, 1)?.pop();
        value.ok_or_else(|| Refusal::Unfit(format!("this question needs `{name}`")))
    }

    /// A parameter that is empty counts as absent, as a blank field of a form does.
    pub fn number<N: FromStr + PartialOrd + Display>(
        &self,
        name: &str,
        range: RangeInclusive<N>,
    ) -> Answer<Option<N>> {
        let text = self.all(name, 1)?.pop().map(str::trim).filter(|text| !text.is_empty());
        let read = |text: &str| {
            text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                let (least, most, text) = (range.start(), range.end(), quoted(text));
                Refusal::Unfit(format!(
                    "`{name}` is a whole number from {least} to {most}, not {text}"
                ))
            })
        };
        text.map(read).transpose()
    }

    pub fn has_work_left(&self) -> bool {
        steps_taken() - self.steps_before <= MOST_STEPS
    }

    /// Refuses to go on once the question has had its share of work.
    pub fn check_work(&self, advice: &str) -> Answer<()> {
        let refusal = || Refusal::Unfit(format!("this is too much work at once: {advice}"));
        self.has_work_left().then_some(()).ok_or_else(refusal)
    }
}

pub fn unreadable(what: &str, text: &str, why: &str) -> Refusal {
    Refusal::Unfit(format!("cannot read the {what} {}: {why}", quoted(text)))
}

/// The arguments that are not among the `usual` ones, as the page writes them.
pub fn spelled(args: &[Setting], usual: &[Setting]) -> Vec<String> {
    let others = args.iter().filter(|arg| !usual.contains(arg));
    others.map(|Setting { name, value }| format!("{name}={value}")).collect()
}
