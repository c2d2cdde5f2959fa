//! What the models of tasks and deadlines report.

use crate::engine::config::models::CpuIsolation;
use crate::engine::model::{AppId, ContainerId, Locality, Name, NodeId, Time};

/// The exit code of a task that a faulty node has failed.
pub const EXIT_FAULT: i32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub enum ModelStep {
    // On a node.
    /// The task runs away from its data, or on a node of another speed.
    Slowed {
        attempt: TaskAttempt,
        near_data: Option<Locality>,
        factor: f64,
        speed: f64,
        usual: Time,
        takes: Time,
    },
    Faulted {
        attempt: TaskAttempt,
        after: Time,
    },
    /// Sizes are in MB.
    Killed {
        attempt: TaskAttempt,
        breach: Breach,
        used: i64,
        limit: i64,
    },
    /// A poll finds it over its limit, but it is too young to be killed.
    Spared {
        attempt: TaskAttempt,
        used: i64,
        limit: i64,
    },
    /// It is back under its limit, and no poll saw it over.
    Unnoticed {
        attempt: TaskAttempt,
        used: i64,
        limit: i64,
        lasted: Time,
    },
    /// `slowed` is the task that loses most of what it was allocated, and `greedy` the one that wants most beyond that.
    CoresShared {
        mode: CpuIsolation,
        cores: i64,
        wanted: f64,
        slowed: CoreShare,
        greedy: Option<CoreShare>,
    },

    // In an ApplicationMaster.
    /// `on_node` counts the application's failures there, if it keeps a blacklist.
    Retried {
        attempt: TaskAttempt,
        failures: u32,
        allowed: u32,
        on_node: Option<u32>,
    },
    GaveUp {
        attempt: TaskAttempt,
        failures: u32,
    },
    /// Unless `is_barred`, it blames a third of the nodes, and ignores its whole blacklist.
    Blamed {
        app: AppId,
        node: NodeId,
        failures: u32,
        is_barred: bool,
    },
    Straggles {
        attempt: TaskAttempt,
        lag: Lag,
    },
    /// LATE puts no copy on the node.
    SlowNode {
        app: AppId,
        node: NodeId,
        progress: f64,
        threshold: f64,
    },
    Copied {
        copy: TaskAttempt,
        original: TaskAttempt,
        lag: Lag,
    },
    /// The container that came for a copy is of no use any more.
    CopyNeedless {
        container: ContainerId,
        node: NodeId,
    },
    RaceWon {
        winner: TaskAttempt,
        loser: TaskAttempt,
        by_copy: bool,
        wasted: Time,
    },

    // Deadlines. These times count from the start of the run.
    /// The fewest containers that would meet the deadline if the application started now.
    Sized {
        app: AppId,
        stages: Vec<StagePlan>,
        takes: Time,
        allowed: Time,
    },
    Promised {
        app: AppId,
        stages: Vec<StagePlan>,
        start: Time,
        finish: Time,
        deadline: Time,
    },
    DeadlinePassed {
        app: AppId,
        done: u64,
        tasks: u64,
    },
    /// The application has succeeded, with this much to spare. It is late if that is negative.
    DeadlineJudged {
        app: AppId,
        spare: Time,
    },
}

/// One try at one task. Tasks are numbered from 0 within their group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TaskAttempt {
    pub container: ContainerId,
    pub node: NodeId,
    pub task: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    /// Over the limit at a poll that is not its first.
    Physical,
    /// Over twice the limit at its first poll.
    PhysicalTwice,
    Virtual,
    Cgroup,
}

impl Breach {
    pub fn exit_code(self) -> i32 {
        match self {
            Self::Physical | Self::PhysicalTwice => -104,
            Self::Virtual => -103,
            // 128 + SIGKILL, from the kernel.
            Self::Cgroup => 137,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CoreShare {
    pub attempt: TaskAttempt,
    pub vcores: i64,
    pub wants: f64,
    pub gets: f64,
}

/// Why a task deserves a copy. Rates are in score per second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lag {
    Classic { score: f64, mean: f64, gap: f64 },
    Late { score: f64, rate: f64, threshold: f64, left: Time },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StagePlan {
    pub containers: u32,
    pub waves: u32,
}

/// What the deadline scheduler sorts by, the most urgent kind first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    Overdue {
        by: Time,
    },
    /// No task has finished, so there is nothing to estimate from.
    Unknown {
        held: u32,
    },
    /// `work` is the task time that is still to do, and `left` the time to the deadline.
    Need {
        work: Time,
        left: Time,
        held: u32,
    },
    NoDeadline,
}

impl Urgency {
    /// The containers that it has to hold from now on to be on time.
    pub fn needed(self) -> Option<f64> {
        if let Self::Need { work, left, .. } = self { Some(work.seconds() / left.seconds()) } else { None }
    }

    /// How many of those it lacks.
    pub fn need(self) -> Option<f64> {
        if let Self::Need { held, .. } = self { Some(self.needed()? - f64::from(held)) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ModelReason {
    /// `earliest` is the shortest deadline that would be accepted, counted from the submission.
    CannotPromise {
        needed: u32,
        free: u32,
        earliest: Option<Time>,
    },
    /// Not even an empty cluster could do it.
    TooTight {
        allowed: Time,
        earliest: Option<Time>,
    },
    /// The promise for this stage is being kept: that many containers, on this node or others.
    PromiseKept {
        containers: u32,
    },
    PromiseNotDue {
        from: Time,
    },
    /// The room is free now, but promised to another before the task would end.
    RoomPromised {
        to: AppId,
    },
    /// `sum` is the written policy's condition, with its numbers.
    PolicySkips {
        sum: Name,
    },
    RoomPreempted {
        for_app: AppId,
    },
    PolicyPreempts {
        for_app: AppId,
        sum: Name,
    },
    LeftIdle,
    PreemptedByHand {
        for_app: AppId,
    },
    NoSuchChoice,
}

impl ModelReason {
    pub fn earliest(&self) -> Option<Time> {
        match *self {
            Self::CannotPromise { earliest, .. } | Self::TooTight { earliest, .. } => earliest,
            _ => None,
        }
    }
}
