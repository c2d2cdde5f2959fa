//! What an application declares at its submission, and whether it was on time. Any scheduler is judged alike.

use super::{SimEvent, Simulation};
use crate::engine::model::{AppId, Resource, Time};
use crate::engine::scheduler::{Booking, Outline, StageOutline};
use crate::engine::spec::{AppSpec, TaskGroup};
use crate::engine::trace::Step;
use crate::engine::trace::models::{ModelStep, Urgency};

pub(super) fn outline(spec: &AppSpec) -> Outline {
    let mut next_id = 0;
    let stage = |groups: &Vec<std::rc::Rc<TaskGroup>>| {
        let (first_id, used) = (next_id, || groups.iter().filter(|group| group.count > 0));
        next_id += groups.len() as i32;
        let times = used().filter_map(|group| group.traits.estimate.or(group.durations.iter().copied().max()));
        StageOutline {
            tasks: used().fold(0, |all, group| group.count.saturating_add(all)),
            size: used().map(|group| group.size).fold(Resource::ZERO, Resource::componentwise_max),
            task_time: times.max().unwrap_or_default(),
            request_ids: first_id..next_id,
        }
    };
    Outline {
        deadline: spec.due(),
        startup: spec.am.map_or(Time::ZERO, |am| am.startup),
        stages: spec.stages.iter().map(stage).collect(),
    }
}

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
    pub(super) fn await_deadline(&mut self, app: AppId) {
        if let Some(due) = self.cluster[app].outline.deadline {
            self.plan(due + Time::from_millis(1), SimEvent::Deadline(app));
        }
    }

    pub(super) fn deadline_passes(&mut self, app: AppId) {
        if !self.apps[app.0].stage.has_ended() {
            let (done, tasks) = self.apps[app.0].am.progress();
            self.cluster.trace.decide(|| Step::Model(ModelStep::DeadlinePassed { app, done, tasks }));
        }
    }

    pub(super) fn judge_deadline(&mut self, app: AppId) {
        if let Some(spare) = self.cluster[app].outline.deadline.map(|due| due - self.now()) {
            self.cluster.trace.decide(|| Step::Model(ModelStep::DeadlineJudged { app, spare }));
        }
    }
}
