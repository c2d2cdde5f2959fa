//! What became of an application.

use crate::engine::model::Message;
use crate::message;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AppOutcome {
    Succeeded,
    Failed,
    Killed,
    Rejected,
    /// It was waiting or running when the run ended.
    Unfinished,
    /// The run ended before it was due.
    #[default]
    NotSubmitted,
}

impl AppOutcome {
    /// As exports and the JavaScript API give it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Succeeded => "succeeded",
            Self::Failed => "failed",
            Self::Killed => "killed",
            Self::Rejected => "rejected",
            Self::Unfinished => "unfinished",
            Self::NotSubmitted => "not-submitted",
        }
    }

    pub fn label(self) -> Message {
        match self {
            Self::Succeeded => message!("fate-succeeded"),
            Self::Failed => message!("fate-failed"),
            Self::Killed => message!("fate-killed"),
            Self::Rejected => message!("fate-rejected"),
            Self::Unfinished => message!("fate-unfinished"),
            Self::NotSubmitted => message!("fate-not-submitted"),
        }
    }

    pub fn has_ended(self) -> bool {
        !matches!(self, Self::Unfinished | Self::NotSubmitted)
    }
}
