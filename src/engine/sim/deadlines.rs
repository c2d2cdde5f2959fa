//! Whether an application was on time. Any scheduler is judged alike.

use super::{SimEvent, Simulation};
use crate::engine::am::Progress;
use crate::engine::model::{AppId, Time};
use crate::engine::scheduler::Booking;
use crate::engine::trace::Step;
use crate::engine::trace::models::{ModelStep, Urgency};

impl Simulation {
    /// The deadline scheduler's applications, the most urgent first.
    pub fn urgencies(&self) -> Vec<(AppId, Urgency)> {
        self.scheduler.urgencies(&self.cluster)
    }

    /// The room that the constraint-based scheduler holds.
    pub fn bookings(&self) -> Vec<Booking> {
        self.scheduler.bookings()
    }

    /// To finish in the very millisecond of the deadline is on time.
    pub(super) fn schedule_deadline(&mut self, app: AppId) {
        if let Some(due) = self.cluster[app].declared.deadline {
            self.schedule(due + Time::from_millis(1), SimEvent::Deadline(app));
        }
    }

    pub(super) fn deadline_passes(&mut self, app: AppId) {
        if !self.apps[app.0].state.has_ended() {
            let Progress { done, total: tasks } = self.apps[app.0].am.progress();
            self.cluster.trace.decide(|| Step::Model(ModelStep::DeadlinePassed { app, done, tasks }));
        }
    }

    pub(super) fn judge_deadline(&mut self, app: AppId) {
        if let Some(spare) = self.cluster[app].declared.deadline.map(|due| due - self.now()) {
            self.cluster.trace.decide(|| Step::Model(ModelStep::DeadlineJudged { app, spare }));
        }
    }
}
