//! The parameters of a question, and the ways it can be refused.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::{Duration, Instant};

use loot_compiler::quoted;
use loot_table::odds::OddsError;

use crate::arguments::{OTHER_VARIANT, Setting, Value};
use crate::error::Error;

/// How long a question may go on to further figures. Each figure has the odds' own work limit.
const TIME_LIMIT: Duration = Duration::from_secs(10);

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

pub struct Question<'q> {
    params: &'q [(String, String)],
    /// Those of the command line, then the question's.
    pub args: Vec<Setting>,
    pub with_pity: bool,
    asked_at: Instant,
}

impl<'q> Question<'q> {
    pub fn new(params: &'q [(String, String)], given: &[Setting]) -> Answer<Self> {
        let mut question =
            Self { params, args: given.into(), with_pity: true, asked_at: Instant::now() };
        for text in question.all("arg", 64)? {
            question.args.push(match text.split_once('=') {
                Some((name, OTHER_VARIANT)) => {
                    Setting { name: name.into(), value: Value::Variant(OTHER_VARIANT.into()) }
                }
                _ => text.parse().map_err(|why| {
                    Refusal::Unfit(format!("cannot read the argument {}: {why}", quoted(text)))
                })?,
            });
        }
        question.with_pity = question.number("without_pity", 0..=1)? != Some(1);
        Ok(question)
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

    pub fn is_overdue(&self) -> bool {
        self.asked_at.elapsed() > TIME_LIMIT
    }

    /// Refuses to go on once the time is up.
    pub fn check_time(&self, advice: &str) -> Answer<()> {
        if self.is_overdue() {
            return Err(Refusal::Unfit(format!("this takes more than {TIME_LIMIT:?}: {advice}")));
        }
        Ok(())
    }
}

/// Arguments as the page writes them.
pub fn spelled(args: &[Setting]) -> Vec<String> {
    args.iter().map(|Setting { name, value }| format!("{name}={value}")).collect()
}
