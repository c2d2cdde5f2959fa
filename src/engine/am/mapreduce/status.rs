//! What the job shows of itself.

use super::MapReduceAm;
use crate::engine::am::Backlog;
use crate::engine::model::{Resource, Role, Time};
use crate::engine::scheduler::{DeclaredStage, DeclaredWork};
use crate::engine::spec::AppSpec;
use crate::engine::spec::mapreduce::{MAP_PRIORITY, MapReduceSpec, REDUCE_PRIORITY, RERUN_PRIORITY};
use crate::engine::trace::mapreduce::{ReduceLimit, Starvation};

/// The most waiting maps that are listed with their data. The others are given as one count.
const LISTED_MAPS: usize = 1000;
/// The most maps, or reduces, whose states are given one by one.
const LISTED_STATES: u32 = 64;

/// Where the job stands as of its ApplicationMaster's last heartbeat, for the page and for why-answers.
#[derive(Clone, Debug, PartialEq)]
pub struct MapReduceStatus {
    pub maps: TaskCounts,
    pub reduces: TaskCounts,
    /// By number. Each list is empty if it would be long.
    pub map_states: Vec<TaskState>,
    pub reduce_states: Vec<TaskState>,
    pub headroom: Resource,
    /// Why `reduces.held_back` are not asked for. `None` if there are none, or if it is about to ask for some.
    pub hold: Option<ReduceHold>,
    /// The running reducers that can do nothing until the maps are done, and what they asked for in all.
    pub waiting_reducers: u32,
    pub held_by_waiting_reducers: Resource,
    /// When a waiting map's delay next runs out, while no map runs. It may then preempt reducers.
    pub preemption_due: Option<Time>,
}

/// Before the ApplicationMaster has started, and after the job has ended, only `total` and `done` are set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TaskCounts {
    pub total: u32,
    pub done: u32,
    /// A task that it has killed counts until its container has ended.
    pub running: u32,
    /// They wait for a container. The scheduler hears of a change at the next heartbeat.
    pub requested: u32,
    /// Not asked for yet. Maps never are held back.
    pub held_back: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskState {
    Done,
    Running,
    Requested,
    HeldBack,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReduceHold {
    /// Fewer than this many maps have finished.
    SlowStart { needed: u32 },
    /// Maps wait, and the reduces have their part already.
    RampUp(ReduceLimit),
    /// No map can run, so it asks for no reduce at all.
    MapsStarve(Starvation),
}

impl MapReduceAm {
    pub(super) fn status(&self) -> MapReduceStatus {
        let (spec, attempt) = (&self.spec, &self.attempt);
        MapReduceStatus {
            maps: TaskCounts {
                total: spec.maps,
                done: self.finished.maps,
                running: attempt.running.maps,
                requested: self.waiting_maps.count(),
                held_back: 0,
            },
            reduces: TaskCounts {
                total: spec.reduces,
                done: self.finished.reduces,
                running: attempt.running.reduces,
                requested: attempt.requested_reduces.len() as u32,
                held_back: attempt.pending_reduces.len() as u32,
            },
            map_states: self.states(Role::Map, spec.maps, self.waiting_maps.iter(), [].into_iter()),
            reduce_states: self.states(
                Role::Reduce,
                spec.reduces,
                attempt.requested_reduces.iter().copied(),
                attempt.pending_reduces.iter().copied(),
            ),
            headroom: attempt.headroom,
            hold: self.reduce_hold(),
            waiting_reducers: attempt.running.waiting_reducers,
            held_by_waiting_reducers: spec.reduce_size * attempt.running.waiting_reducers,
            preemption_due: self.preemption_timer().map(|timer| Time::from_millis(timer.due.millis())),
        }
    }

    /// A task that neither runs nor waits is done.
    fn states(
        &self,
        role: Role,
        total: u32,
        requested: impl Iterator<Item = u32>,
        held_back: impl Iterator<Item = u32>,
    ) -> Vec<TaskState> {
        if total > LISTED_STATES || !self.attempt.has_started || self.attempt.is_killed {
            return Vec::new();
        }
        let mut states = vec![TaskState::Done; total as usize];
        for (_, task) in self.attempt.running.newest_first(|task| task.label.role == role) {
            states[task.label.number as usize - 1] = TaskState::Running;
        }
        requested.for_each(|task| states[task as usize] = TaskState::Requested);
        held_back.for_each(|task| states[task as usize] = TaskState::HeldBack);
        states
    }

    fn reduce_hold(&self) -> Option<ReduceHold> {
        let needed = self.spec.maps_before_reduces();
        if self.attempt.pending_reduces.is_empty() {
            None
        } else if !self.attempt.is_past_slow_start && self.finished.maps < needed {
            Some(ReduceHold::SlowStart { needed })
        } else if let Some(starvation) = self.starvation(self.attempt.last_heartbeat) {
            Some(ReduceHold::MapsStarve(starvation))
        } else {
            let limit = (self.waiting_maps.count() > 0).then(|| self.reduce_limit());
            limit.filter(|limit| limit.room <= 0).map(ReduceHold::RampUp)
        }
    }

    pub(super) fn waiting_tasks(&self) -> Vec<Backlog> {
        let backlog = |map| Backlog { near: self.waiting_maps.locations(map).hosts.to_vec(), waiting: 1 };
        let mut backlogs: Vec<Backlog> = self.waiting_maps.iter().take(LISTED_MAPS).map(backlog).collect();
        let others = self.waiting_maps.count() - backlogs.len() as u32 + self.attempt.requested_reduces.len() as u32;
        backlogs.extend((others > 0).then_some(Backlog { near: Vec::new(), waiting: others }));
        backlogs
    }
}

/// The maps, and then the reduces.
pub(super) fn declared_work(job: &MapReduceSpec, app: &AppSpec) -> DeclaredWork {
    let longest = |times: &mut dyn Iterator<Item = Time>| times.max().unwrap_or_default();
    let first_maps = 0..job.maps.min(job.map_durations.len() as u32 + 1);
    let maps = DeclaredStage {
        tasks: job.maps,
        size: job.map_size,
        task_time: longest(&mut first_maps.map(|map| job.map_duration(map))),
        request_ids: RERUN_PRIORITY..MAP_PRIORITY + 1,
    };
    let reduces = DeclaredStage {
        tasks: job.reduces,
        size: job.reduce_size,
        task_time: longest(&mut job.reduce_durations.iter().copied().take(job.reduces as usize)),
        request_ids: REDUCE_PRIORITY..REDUCE_PRIORITY + 1,
    };
    let stages = [maps, reduces].into_iter().filter(|stage| stage.tasks > 0).collect();
    DeclaredWork { deadline: app.due(), startup: app.am.map_or(Time::ZERO, |am| am.startup), stages }
}
