//! What a run reports about itself. Animation, narration and the decision log are all views of these steps.

pub mod capacity;
mod decisions;
pub mod fair;
pub mod mapreduce;
pub mod models;
mod names;
mod obstacle;
mod preemption;
mod ranking;
mod reason;
pub mod spark;
mod step;
mod step_list;
pub mod work;

use std::panic::Location;

pub use decisions::DecisionLog;
pub use names::Names;
pub use obstacle::Obstacle;
pub use preemption::{Claimant, PreemptionStatus};
pub use ranking::{Criterion, Ranked, Ranking, SortKey, WrittenKey};
pub use reason::Reason;
pub(crate) use step::Effect;
pub use step::{Command, Ending, Outcome, Phase, Step};
pub use step_list::SourceLocation;
pub(crate) use step_list::StepList;

/// How much of a run is recorded. It never changes a decision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    #[default]
    Silent,
    /// What was decided.
    Decisions,
    /// What was decided, and every step on the way there.
    Everything,
    /// Everything, and what each periodic pass says again of those who still wait.
    Reminders,
}

/// Collects the steps of one event. A step that is not wanted is never built.
#[derive(Clone, Debug, Default)]
pub struct Observer {
    pub(crate) detail: Detail,
    pub(crate) steps: StepList,
    /// The most that the decisions have come to, whether or not their steps are kept. `None` if nobody asks.
    pub(crate) effect: Option<Effect>,
    /// Of the reports that cover an application, the last one holds.
    pub(crate) preemption: Vec<(Claimant, PreemptionStatus)>,
}

impl Observer {
    pub(crate) fn clear(&mut self) {
        self.steps.clear();
        self.preemption.clear();
    }

    /// Reports something that was decided.
    #[inline]
    #[track_caller]
    pub(crate) fn decide(&mut self, step: impl FnOnce() -> Step) {
        self.decide_at(step, Location::caller());
    }

    /// Reports what an ApplicationMaster has decided, at the places where it did.
    pub(crate) fn decide_all(&mut self, steps: StepList) {
        for (step, location) in steps.into_located() {
            self.decide_at(|| step, location);
        }
    }

    #[inline]
    fn decide_at(&mut self, step: impl FnOnce() -> Step, location: SourceLocation) {
        if self.detail >= Detail::Decisions || self.effect.is_some() {
            let step = step();
            self.note_effect(step.effect());
            if self.detail >= Detail::Decisions {
                self.steps.push_at(step, location);
            }
        }
    }

    #[inline]
    pub(crate) fn note_effect(&mut self, effect: Effect) {
        self.effect = self.effect.map(|so_far| so_far.max(effect));
    }

    /// Reports a step on the way to a decision.
    #[inline]
    #[track_caller]
    pub(crate) fn note(&mut self, step: impl FnOnce() -> Step) {
        if self.wants_notes() {
            self.keep_note(step());
        }
    }

    #[cold]
    #[track_caller]
    fn keep_note(&mut self, step: Step) {
        if self.detail == Detail::Reminders || !step.is_reminder() {
            self.steps.push(step);
        }
    }

    /// Reports what a preemption pass comes to for someone who waits. Only a why-answer asks for this.
    pub(crate) fn report_preemption(&mut self, claimant: Claimant, status: impl FnOnce() -> PreemptionStatus) {
        if self.wants_reminders() {
            self.preemption.push((claimant, status()));
        }
    }

    pub(crate) fn wants_reminders(&self) -> bool {
        self.detail == Detail::Reminders
    }

    /// For a note that takes work to prepare.
    pub(crate) fn wants_notes(&self) -> bool {
        self.detail >= Detail::Everything
    }
}
