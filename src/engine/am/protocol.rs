//! The messages between an ApplicationMaster, the ResourceManager and the NodeManagers.

use std::rc::Rc;

use crate::engine::model::{ContainerId, Label, Locality, Name, Request, Resource, Time};
use crate::engine::spec::TaskGroup;
use crate::engine::trace::models::{Lag, TaskAttempt};
use crate::engine::trace::{Ending, Outcome};

/// Hadoop: `RegisterApplicationMasterResponse`
#[derive(Clone, Copy, Debug, Default)]
pub struct Registration {
    /// The largest container that its queue allows.
    pub maximum: Resource,
    /// Whether a container needs free vcores too. Hadoop: `getSchedulerResourceTypes`
    pub counts_vcores: bool,
}

/// What has happened since the last heartbeat. Hadoop: `AllocateResponse`
pub struct AllocateResponse<'a> {
    pub allocated: &'a [ContainerId],
    pub completed: &'a [(ContainerId, Ending)],
    /// What the scheduler says that the application could still get. Hadoop: `getAvailableResources`
    pub headroom: Resource,
    /// The containers that have been marked for preemption. Hadoop: `getPreemptionMessage`
    pub preemption_warnings: &'a [ContainerId],
}

/// Hadoop: `AllocateRequest`
#[derive(Default)]
pub struct AllocateRequest {
    /// Each replaces all that was asked for under its key. Other keys stay as they are.
    pub requests: Vec<Request>,
    pub releases: Vec<ContainerId>,
    /// Applied in order.
    pub blacklist: Vec<BlacklistChange>,
    /// Set if it unregisters after this call. Hadoop: `FinishApplicationMasterRequest`
    pub final_status: Option<Outcome>,
}

/// Hadoop: an entry of `ResourceBlacklistRequest`
pub struct BlacklistChange {
    /// A host or a rack.
    pub place: Name,
    pub barred: bool,
    /// Whether it only steers the present requests, and is not worth a step.
    pub is_temporary: bool,
}

/// What to run in a container. Hadoop: `NMClient#startContainer`
pub enum Launch {
    /// One task, whose pace and failure are up to its node.
    Task(ContainerId, TaskLaunch),
    /// A process that exits at this time, which may be never. Launching it again changes the time.
    Until(ContainerId, Option<Label>, Time),
    /// Kills what runs in it. Its node reports that at its next heartbeat. Hadoop: `NMClient#stopContainer`
    Stop(ContainerId),
}

pub struct TaskLaunch {
    pub spec: Rc<TaskGroup>,
    /// Its number within the group.
    pub task: u32,
    pub label: Option<Label>,
    /// `None` for a task without data.
    pub near_data: Option<Locality>,
    /// Its time on a usual node. `None` if the container is never launched, and expires.
    pub duration: Option<Time>,
    /// Set for a speculative copy: the original, and how that lags.
    pub copy_of: Option<(TaskAttempt, Lag)>,
}
