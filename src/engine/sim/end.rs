//! How a run ended, and whether that left applications unfinished.

use crate::engine::model::{Message, Time};
use crate::message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunEnd {
    pub cause: EndCause,
    /// The applications that have not ended, those that were never submitted included.
    pub unfinished: usize,
    /// All the applications of the scenario.
    pub apps: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndCause {
    /// Every application has ended.
    Finished,
    /// Nothing can change after this time.
    Stuck { since: Time },
    /// The scenario's `until`.
    Until(Time),
    /// The run kept deciding, but no task has finished since this time.
    NoProgress { since: Time },
    /// Whatever follows this time lies beyond the longest run.
    YearLimit { since: Time },
    /// It is scheduled by hand, and the scenario has no choice for this time.
    AwaitsChoice(Time),
}

impl EndCause {
    /// As exports and the JavaScript API give it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::Stuck { .. } => "stuck",
            Self::Until(_) => "until",
            Self::NoProgress { .. } => "no-progress",
            Self::YearLimit { .. } => "year-limit",
            Self::AwaitsChoice(_) => "awaits-choice",
        }
    }
}

impl RunEnd {
    /// What has to be said beside any result of the run. `None` if every application has ended.
    pub fn warning(self) -> Option<Message> {
        let unfinished = message!("end-unfinished", count = self.unfinished, apps = self.apps);
        Some(match self.cause {
            EndCause::Finished => return None,
            EndCause::Stuck { since } => message!("end-stuck", since = since, unfinished = unfinished),
            EndCause::AwaitsChoice(time) => message!("end-awaits-choice", time = time, unfinished = unfinished),
            EndCause::Until(until) => message!("end-until", until = until, unfinished = unfinished),
            EndCause::NoProgress { since } => message!("end-no-progress", since = since, unfinished = unfinished),
            EndCause::YearLimit { since } => message!("end-year-limit", since = since, unfinished = unfinished),
        })
    }
}
