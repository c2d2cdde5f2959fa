//! What MapReduce's ApplicationMaster decides. Tasks are numbered from 1, as in their labels.

use crate::engine::model::{AppId, ContainerId, Label, NodeId, Resource, Role, Time};

#[derive(Clone, Debug, PartialEq)]
pub enum MapReduceStep {
    /// The first attempt has registered. The job's spec has the sizes.
    Split {
        app: AppId,
        maps: u32,
    },
    /// A later attempt keeps the tasks that had finished.
    Recovered {
        app: AppId,
        maps: u32,
        reduces: u32,
    },
    /// It kills the job, since no container can be that large.
    TooLarge {
        app: AppId,
        role: Role,
        size: Resource,
        maximum: Resource,
    },
    SlowStartReached {
        app: AppId,
        done: u32,
        needed: u32,
    },
    /// No map waits for a container, so every reduce that is left is asked for.
    AllReducesRequested {
        app: AppId,
        count: u32,
    },
    RampedUp {
        app: AppId,
        count: u32,
        limit: Box<ReduceLimit>,
    },
    RampedDown {
        app: AppId,
        count: u32,
        limit: Box<ReduceLimit>,
    },
    /// It withdraws every request for a reduce.
    ReducesWithdrawn {
        app: AppId,
        count: u32,
        starvation: Starvation,
    },
    ReducePreempted {
        container: ContainerId,
        node: NodeId,
        number: u32,
        starvation: Starvation,
    },
    /// `ends` is never while maps are left.
    ReduceStarted {
        container: ContainerId,
        node: NodeId,
        number: u32,
        maps_left: u32,
        ends: Time,
    },
    /// The reducers that have waited in their containers can go on.
    MapsDone {
        app: AppId,
        waiting_reducers: u32,
    },
    /// No waiting task can use a container that it has been given.
    NotNeeded {
        container: ContainerId,
        node: NodeId,
        role: Role,
    },
    /// Finished maps run again, since their output was on a node that is lost.
    OutputLost {
        app: AppId,
        node: NodeId,
        maps: u32,
    },
    /// The scenario has told it to kill a running task, which will run again.
    TaskKilled {
        container: ContainerId,
        node: NodeId,
        label: Label,
    },
}

/// How much a job's reduces may have while maps wait.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReduceLimit {
    pub headroom: Resource,
    /// What its running tasks asked for. With the headroom, that is the total to share out.
    pub running: Resource,
    /// The reduces' part of the total: that of the maps that are done, up to the ramp-up limit.
    pub fraction: f32,
    pub is_at_ramp_up_limit: bool,
    /// What the unfinished maps need, if that is less than their part. The reduces then get all the rest.
    pub maps_need: Option<Resource>,
    pub for_reduces: Resource,
    /// The size of the reduces that run or are asked for.
    pub taken: Resource,
    /// How many more reduces fit. It is negative if there are too many.
    pub room: i32,
    /// Whether it is the vcores that allow no more, and not the memory.
    pub is_by_vcores: bool,
}

/// No map of the job is running, and some have waited too long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Starvation {
    pub maps: u32,
    pub cause: StarvationCause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StarvationCause {
    /// The headroom, less the reduces that are asked for, is too small for one map.
    NoRoom { headroom: Resource, requested_reduces: u32 },
    /// They have waited longer than the unconditional delay.
    Waited(Time),
}
