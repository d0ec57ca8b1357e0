//! What a scenario says must be true afterwards.

use serde::Deserialize;
use serde_json::Value;

use super::Results;

/// A path names a value in the `last` part of the JSON report, such as `"creatures.a.bar.colour"`.
#[derive(Clone, Debug, Deserialize)]
pub enum Expectation {
    /// Over all runs, an event happened at least and at most so many times.
    Count(String, u64, u64),
    /// The value at a path, written out, is this.
    Is(String, String),
    /// The number at a path is at least and at most these.
    Between(String, i64, i64),
    /// Some line of the last run's log holds this text.
    Logged(String),
    /// This holds at the end of every run, and not only of the last.
    Always(Box<Expectation>),
}

impl Expectation {
    /// What it is about, if that is to hold for each run.
    pub fn of_each_run(&self) -> Option<&Self> {
        match self {
            Self::Always(inner) => Some(inner.of_each_run().unwrap_or(inner)),
            _ => None,
        }
    }

    pub fn check(&self, results: &Results) -> Result<(), String> {
        let at = |path: &str| {
            let report = serde_json::to_value(&results.last).unwrap_or_default();
            let found = report
                .pointer(&format!("/{}", path.replace('.', "/")))
                .cloned();
            found.ok_or_else(|| format!("expected {self:?}, but the report has no {path:?}"))
        };
        let (is_met, found) = match self {
            Self::Always(inner) => return inner.check(results),
            Self::Count(event, least, most) => {
                let count = results.events.get(event);
                ((least..=most).contains(&&count), count.to_string())
            }
            Self::Is(path, wanted) => {
                let found = match at(path)? {
                    Value::String(text) => text,
                    other => other.to_string(),
                };
                (found == *wanted, found)
            }
            Self::Between(path, least, most) => {
                let found = at(path)?;
                (
                    found
                        .as_i64()
                        .is_some_and(|number| (*least..=*most).contains(&number)),
                    found.to_string(),
                )
            }
            Self::Logged(text) => {
                let mut log = results.last.iter().flat_map(|report| &report.log);
                (log.any(|line| line.contains(text)), "no such line".into())
            }
        };
        if is_met {
            Ok(())
        } else {
            Err(format!("expected {self:?}, but found {found}"))
        }
    }
}
