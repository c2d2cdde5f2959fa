//! Whether an application was on time. Any scheduler is judged alike.

use super::{SimEvent, Simulation};
use crate::engine::am::Progress;
use crate::engine::model::{AppId, Time};
use crate::engine::scheduler::Booking;
use crate::engine::trace::models::ModelStep;
use crate::engine::trace::{SortKey, Step};

impl Simulation {
    /// The order of the deadline scheduler or of a written policy, with each key.
    pub fn app_keys(&self) -> Vec<(AppId, SortKey)> {
        self.scheduler.app_keys(&self.cluster)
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
