//! MapReduce's ApplicationMaster. Hadoop: `RMContainerAllocator`, and a little of `JobImpl`
//!
//! | Question | File |
//! |---|---|
//! | Where is a map's data? | `blocks.rs` |
//! | What is asked for? | `maps.rs`, `requests.rs` |
//! | Which task gets a container? | `assign.rs` |
//! | When are reduces asked for? | `reduces.rs` |
//! | When does it kill its own reducers? | `preemption.rs` |
//! | What if a task ends, or a node is lost? | `tasks.rs` |

mod assign;
mod blocks;
mod maps;
mod preemption;
mod reduces;
mod requests;
mod status;
mod tasks;

use std::collections::VecDeque;
use std::rc::Rc;

use self::maps::WaitingMaps;
use self::requests::RequestTable;
pub use self::status::{MapReduceStatus, ReduceHold, TaskCounts, TaskState};
use self::tasks::{Finished, Retry, Running};
use super::staged::{Blacklist, Failures};
use super::{
    AllocateRequest, AllocateResponse, AmCommand, AmContext, AmTimer, AppMaster, Backlog, JobStatus, Launch, Progress,
    Registration,
};
use crate::engine::model::{AppId, ContainerId, Name, NodeId, Resource, Role, SharedSort, Time, VecSet};
use crate::engine::scheduler::{Cluster, DeclaredWork};
use crate::engine::spec::AppSpec;
use crate::engine::spec::mapreduce::{MapReduceSpec, REDUCE_PRIORITY};
use crate::engine::trace::mapreduce::MapReduceStep;
use crate::engine::trace::{Outcome, Step};

#[derive(Clone, Debug)]
struct MapReduceAm {
    app: AppId,
    spec: Rc<MapReduceSpec>,
    /// This and the next three outlive an attempt.
    finished: Finished,
    /// How many of the cluster's lost nodes it has heard of.
    lost_nodes: usize,
    blacklist: Blacklist,
    /// How many running tasks the scenario has told it to kill.
    tasks_to_kill: u32,
    waiting_maps: WaitingMaps,
    attempt: Attempt,
}

/// What a new attempt starts afresh.
#[derive(Clone, Debug, Default)]
struct Attempt {
    registration: Registration,
    has_started: bool,
    table: RequestTable,
    /// The reduces that it has yet to ask for. Hadoop: `pendingReduces`
    pending_reduces: VecDeque<u32>,
    /// Those that it has asked for. Hadoop: `scheduledRequests.reduces`
    requested_reduces: VecDeque<u32>,
    is_past_slow_start: bool,
    running: Running,
    /// The tasks that have lost their containers in this heartbeat. They are asked for again at its end.
    retries: Vec<Retry>,
    /// Whether the last heartbeat ended with such tasks, which the next has to take into account.
    has_retried: bool,
    failed_maps: VecSet<u32>,
    failures: Failures,
    releases: Vec<ContainerId>,
    /// As of its last heartbeat.
    headroom: Resource,
    last_heartbeat: Time,
    is_killed: bool,
}

pub(super) fn create(app: AppId, job: &Rc<MapReduceSpec>) -> Box<dyn AppMaster> {
    Box::new(MapReduceAm {
        app,
        spec: job.clone(),
        finished: Finished::default(),
        lost_nodes: 0,
        blacklist: Blacklist::default(),
        tasks_to_kill: 0,
        waiting_maps: WaitingMaps::none(job.clone(), seed(app, job)),
        attempt: Attempt::default(),
    })
}

fn seed(app: AppId, job: &MapReduceSpec) -> u32 {
    job.input.seed.unwrap_or(app.number() as u32)
}

/// The hosts that have the block of this map. Maps are numbered from 0.
pub fn hosts_of_map(app: AppId, job: &MapReduceSpec, map: u32) -> Vec<Name> {
    blocks::Locations::of_map(&job.input, seed(app, job), map).hosts.into_vec()
}

impl AppMaster for MapReduceAm {
    fn register(&mut self) {
        self.attempt = Attempt::default();
        self.waiting_maps.clear();
    }

    fn registered(&mut self, registration: Registration) {
        self.attempt.registration = registration;
    }

    /// With the same headroom, the same tasks and no delay run out, it would come to the same result again.
    fn is_idle(&self, headroom: Resource, cluster: &Cluster) -> bool {
        let attempt = &self.attempt;
        attempt.table.is_sent()
            && attempt.releases.is_empty()
            && self.blacklist.is_sent()
            && !attempt.has_retried
            && !attempt.failures.has_outdated_blacklist(cluster)
            && self.tasks_to_kill == 0
            && self.lost_nodes == tasks::lost_nodes(cluster)
            && attempt.headroom == headroom
            && self.preemption_timer().is_none_or(|timer| cluster.now < timer.due)
    }

    /// What it decided in the last heartbeat. The scheduler may have allocated more since, so that it asks for too much.
    ///
    /// Hadoop: `RMContainerRequestor#makeRemoteRequest`
    fn request_before_response(&mut self, context: &mut AmContext) -> Option<AllocateRequest> {
        if !std::mem::replace(&mut self.attempt.has_started, true) {
            self.start_job(context);
        }
        let size_of = |priority| if priority == REDUCE_PRIORITY { self.spec.reduce_size } else { self.spec.map_size };
        self.attempt.releases.shared_sort_by_key(|&container| container);
        Some(AllocateRequest {
            requests: self.attempt.table.take_changes(size_of),
            releases: std::mem::take(&mut self.attempt.releases),
            blacklist: self.blacklist.take_changes(Vec::new(), &context.cluster[self.app].attempt.blacklist),
            final_status: None,
        })
    }

    /// Hadoop: `RMContainerAllocator#heartbeat`
    fn handle_response(&mut self, response: &AllocateResponse, context: &mut AmContext) -> Vec<Launch> {
        (self.attempt.headroom, self.attempt.last_heartbeat) = (response.headroom, context.cluster.now);
        self.note_endings(response.completed, context);
        let mut launches = self.continue_reducers(context);
        launches.extend(self.assign(response.allocated, context));
        match self.starvation(context.cluster.now) {
            Some(starvation) => launches.extend(self.preempt_reducers(starvation, context)),
            None => self.schedule_reduces(context),
        }
        launches.extend(self.kill_newest_tasks(context));
        self.request_retries(context);
        launches
    }

    fn next_request(&mut self, _: &mut AmContext) -> AllocateRequest {
        AllocateRequest { final_status: self.outcome(), ..AllocateRequest::default() }
    }

    fn command(&mut self, command: AmCommand) {
        match command {
            AmCommand::Release(count) => self.tasks_to_kill = self.tasks_to_kill.saturating_add(count),
            AmCommand::Blacklist { place, barred } => self.blacklist.set(place, barred),
        }
    }

    fn progress(&self) -> Progress {
        Progress { done: u64::from(self.finished.maps + self.finished.reduces), total: self.spec.task_count() }
    }

    fn declared_work(&self, spec: &AppSpec) -> DeclaredWork {
        status::declared_work(&self.spec, spec)
    }

    fn shrink(&mut self) {
        let Attempt { is_past_slow_start, headroom, failures, .. } = std::mem::take(&mut self.attempt);
        self.attempt = Attempt { is_past_slow_start, headroom, failures, ..Attempt::default() };
        self.waiting_maps.clear();
        self.finished.shrink();
    }

    fn next_timer(&self, _: &Cluster) -> Option<AmTimer> {
        let timers = self.attempt.running.reducer_timers().chain(self.preemption_timer());
        timers.min_by_key(|timer| (timer.due, timer.began))
    }

    fn job_status(&self, _: &Cluster) -> Option<JobStatus> {
        Some(JobStatus::MapReduce(self.status()))
    }

    fn backlogs(&self) -> Vec<Backlog> {
        self.waiting_tasks()
    }

    fn failures_by_node(&self) -> Vec<(NodeId, u32)> {
        self.attempt.failures.by_node()
    }
}

impl MapReduceAm {
    /// Maps are asked for at once, and reduces are held back. Hadoop: `JobImpl.SetupCompletedTransition`
    fn start_job(&mut self, context: &mut AmContext) {
        let app = self.app;
        report(
            context,
            match self.progress().done {
                0 => MapReduceStep::Split { app, maps: self.spec.maps },
                _ => MapReduceStep::Recovered { app, maps: self.finished.maps, reduces: self.finished.reduces },
            },
        );
        let has_maps = self.finished.maps < self.spec.maps;
        if has_maps && !self.accepts(Role::Map, context)
            || self.spec.reduces > 0 && !self.accepts(Role::Reduce, context)
        {
            return;
        }
        let is_wanted = self.finished.unfinished_maps(self.spec.maps);
        self.waiting_maps.request_all(is_wanted.into_iter(), context.cluster.now, &mut self.attempt.table);
        self.attempt.pending_reduces = self.finished.unfinished_reduces(self.spec.reduces);
    }

    /// Kills the job if such a task is too large. Hadoop: `RMContainerAllocator#handleMapContainerRequest`
    fn accepts(&mut self, role: Role, context: &mut AmContext) -> bool {
        let (size, maximum) = (self.size_of(role), self.attempt.registration.maximum);
        if !size.fits_in(maximum) && !std::mem::replace(&mut self.attempt.is_killed, true) {
            report(context, MapReduceStep::TooLarge { app: self.app, role, size, maximum });
        }
        !self.attempt.is_killed
    }

    /// A map that runs again is not waited for once the reduces are done.
    ///
    /// Hadoop: `JobImpl#checkReadyForCompletionWhenAllReducersDone`
    fn outcome(&self) -> Option<Outcome> {
        let is_done = match self.spec.reduces {
            0 => self.maps_left() == 0,
            reduces => self.finished.reduces == reduces,
        };
        let ends = [
            (self.attempt.is_killed, Outcome::Killed),
            (is_done, Outcome::Succeeded),
            (self.attempt.failures.has_given_up, Outcome::Failed),
        ];
        ends.into_iter().find_map(|(applies, outcome)| applies.then_some(outcome))
    }

    fn maps_left(&self) -> u32 {
        self.spec.maps - self.finished.maps
    }

    fn size_of(&self, role: Role) -> Resource {
        if role == Role::Map { self.spec.map_size } else { self.spec.reduce_size }
    }
}

#[track_caller]
fn report(context: &mut AmContext, step: MapReduceStep) {
    context.steps.push(Step::MapReduce(step));
}
