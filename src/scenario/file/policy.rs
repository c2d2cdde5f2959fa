//! A written policy as a scenario holds it, and those that a user can start from.

use serde::{Deserialize, Serialize};

use crate::engine::config::policy::Part;

/// The rule of the scheduler "policy". A key may be several formulas with commas between them, and each breaks the
/// ties of those before it. The lowest key goes first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct PolicyEntry {
    /// The key of an application. A tie goes to the earlier arrival.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub apps: String,
    /// The key of the queue that an application has asked for. It counts before the application's own.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub queues: String,
    /// Where this holds, the application passes the node over.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub skip: String,
    /// Where this holds, the first application takes a container from one that ranks behind it, the "victim".
    #[serde(skip_serializing_if = "String::is_empty")]
    pub preempt: String,
}

impl PolicyEntry {
    /// The policies of the textbooks. The message `preset-NAME` names each.
    pub const PRESETS: [(&str, &[(Part, &str)]); 9] = [
        ("fcfs", &[(Part::Apps, "arrival")]),
        // A job that has begun is not interrupted.
        ("sjf", &[(Part::Apps, "attained = 0, work")]),
        ("srtf", &[(Part::Apps, "remaining")]),
        ("round-robin", &[(Part::Apps, "-waited, containers, attained")]),
        ("las", &[(Part::Apps, "attained, containers")]),
        ("edf", &[(Part::Apps, "deadline")]),
        ("weighted-fair", &[(Part::Queues, "used / weight"), (Part::Apps, "used")]),
        ("drf", &[(Part::Apps, "dominant_share")]),
        ("delay", &[(Part::Apps, "used"), (Part::Skip, "not(is_local) and missed < 3")]),
    ];

    pub fn preset(name: &str) -> Option<Self> {
        let (_, parts) = Self::PRESETS.iter().find(|(known, _)| *known == name)?;
        Some(parts.iter().fold(Self::default(), |policy, &(part, text)| policy.with(part, text)))
    }

    pub fn is_readable(&self) -> bool {
        Part::ALL.into_iter().all(|part| part.parse(self.text(part)).is_ok())
    }

    pub fn text(&self, part: Part) -> &str {
        match part {
            Part::Apps => &self.apps,
            Part::Queues => &self.queues,
            Part::Skip => &self.skip,
            Part::Preempt => &self.preempt,
        }
    }

    pub fn with(mut self, part: Part, text: &str) -> Self {
        let own = match part {
            Part::Apps => &mut self.apps,
            Part::Queues => &mut self.queues,
            Part::Skip => &mut self.skip,
            Part::Preempt => &mut self.preempt,
        };
        text.clone_into(own);
        self
    }
}
