//! ApplicationMasters: what an application asks for, and does with its containers. This is the second level of
//! scheduling. An ApplicationMaster does not know which scheduler it talks to.

pub mod mapreduce;
mod protocol;
pub mod spark;
mod staged;
mod view;

pub use self::protocol::{AllocateRequest, AllocateResponse, BlacklistChange, Launch, Registration, TaskLaunch};
use self::staged::StagedAm;
pub use self::view::{AttemptProgress, Backlog, JobStatus, Slots, SpeculationView};
use crate::engine::model::{AppId, ContainerId, Name, NodeId, Resource, Time};
use crate::engine::scheduler::{Cluster, DeclaredWork};
use crate::engine::spec::{AppSpec, Work};
use crate::engine::trace::StepList;
use crate::engine::trace::models::TaskAttempt;

/// One value serves all of an application's attempts, so what it knows to be finished outlives an attempt.
///
/// Each heartbeat is [`AppMaster::handle_response`] and then [`AppMaster::next_request`]. It collects first
/// and asks second, so that a request never counts a task that has a container already.
///
/// Hadoop: the client side of `ApplicationMasterProtocol`.
pub(crate) trait AppMaster: CloneAppMaster {
    /// A new attempt starts. It has no containers, and the scheduler knows none of its requests.
    fn register(&mut self);

    /// The ResourceManager's answer to that.
    fn registered(&mut self, _registration: Registration) {}

    /// For one that asks and collects in a single call, as MapReduce's does: what it sends before it has the response.
    fn request_before_response(&mut self, _context: &mut AmContext) -> Option<AllocateRequest> {
        None
    }

    /// Whether a response with only this headroom in it would change nothing. Most heartbeats are skipped so.
    fn is_idle(&self, headroom: Resource, cluster: &Cluster) -> bool;

    /// Gives what the NodeManagers are to run.
    fn handle_response(&mut self, response: &AllocateResponse, context: &mut AmContext) -> Vec<Launch>;

    fn next_request(&mut self, context: &mut AmContext) -> AllocateRequest;

    /// Takes one of the scenario's events, to act on at its next heartbeat.
    fn command(&mut self, command: AmCommand);

    fn progress(&self) -> Progress;

    /// A count that grows with whatever cannot happen over and over. A run in which it grows is making progress.
    fn milestones(&self) -> u64 {
        self.progress().done
    }

    /// What it tells the schedulers that plan ahead.
    fn declared_work(&self, spec: &AppSpec) -> DeclaredWork;

    /// The application has ended. Tables that it has emptied would otherwise weigh on every checkpoint.
    fn shrink(&mut self) {}

    /// When it will next act though it has heard nothing new. A run is not stuck before then.
    fn next_timer(&self, _cluster: &Cluster) -> Option<AmTimer> {
        None
    }

    fn job_status(&self, _cluster: &Cluster) -> Option<JobStatus> {
        None
    }

    /// For a container that runs several tasks.
    fn slots(&self, _container: ContainerId, _now: Time) -> Option<Slots> {
        None
    }

    /// The tasks that wait for a container, by where their data is.
    fn backlogs(&self) -> Vec<Backlog> {
        Vec::new()
    }

    /// How many of its tasks have failed on each node.
    fn failures_by_node(&self) -> Vec<(NodeId, u32)> {
        Vec::new()
    }

    /// Its running tasks, as its speculator sees them.
    fn speculation(&self, _context: &AmContext) -> SpeculationView {
        SpeculationView::default()
    }

    /// How many of its speculative copies are racing their originals.
    fn running_copies(&self, _cluster: &Cluster) -> u32 {
        0
    }
}

pub(crate) fn create(app: AppId, spec: &AppSpec) -> Box<dyn AppMaster> {
    match &spec.work {
        Work::Stages(_) => Box::new(StagedAm::new(app, spec)),
        Work::MapReduce(job) => mapreduce::create(app, job),
        Work::Spark(job) => spark::create(app, job),
    }
}

/// A wait that began, and will end, at these times.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AmTimer {
    pub began: Time,
    pub due: Time,
}

/// What an ApplicationMaster can see beside the response, and where it reports its own decisions.
pub(crate) struct AmContext<'a> {
    pub cluster: &'a Cluster,
    /// The part of its work that a task has done. Hadoop: `TaskUmbilicalProtocol#statusUpdate`
    pub task_progress: &'a dyn Fn(TaskAttempt) -> f64,
    /// How much faster than usual a node runs tasks.
    pub node_speed: &'a dyn Fn(NodeId) -> f64,
    /// The speculative copies of all other applications, if a cap counts them.
    pub other_copies: u32,
    pub steps: StepList,
}

#[derive(Clone, Debug)]
pub(crate) enum AmCommand {
    /// Give up this many of the newest tasks, and count them as finished.
    Release(u32),
    /// Add a host or rack to the blacklist, or remove it.
    Blacklist { place: Name, barred: bool },
}

/// In tasks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub done: u64,
    pub total: u64,
}

/// Lets a checkpoint copy an ApplicationMaster whose type it does not know.
pub(crate) trait CloneAppMaster {
    fn clone_boxed(&self) -> Box<dyn AppMaster>;
}

impl<T: AppMaster + Clone + 'static> CloneAppMaster for T {
    fn clone_boxed(&self) -> Box<dyn AppMaster> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn AppMaster> {
    fn clone(&self) -> Self {
        self.clone_boxed()
    }
}
