//! The Capacity scheduler's steps and reasons as sentences.

use crate::model::{AppId, Message, QueueId};
use crate::trace::capacity::{CapacityReason, CapacityStep};
use crate::trace::{Names, Phase};

pub(super) fn step(step: &CapacityStep, _names: &Names) -> Message {
    match *step {}
}

/// The application and the queue that a step is about, which the page highlights.
pub(super) fn subject(step: &CapacityStep) -> (Option<AppId>, Option<QueueId>) {
    match *step {}
}

pub(super) fn step_phase(step: &CapacityStep) -> Phase {
    match *step {}
}

/// A clause that can follow "etl is passed over: ", without a full stop.
pub(super) fn reason(reason: &CapacityReason, _names: &Names) -> Message {
    match *reason {}
}

pub(super) fn reason_phase(reason: &CapacityReason) -> Phase {
    match *reason {}
}

/// The full name of the property, or the element, that the reason comes from.
pub(super) fn setting(reason: &CapacityReason, _names: &Names) -> Option<String> {
    match *reason {}
}
