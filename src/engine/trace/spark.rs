//! What Spark's driver and ApplicationMaster decide. Each is reported at the ApplicationMaster's next heartbeat.

use super::Ending;
use crate::engine::model::{AppId, ContainerId, ContainerMemory, NodeId, Time};

/// Stages and executors count from 1.
#[derive(Clone, Debug, PartialEq)]
pub enum SparkStep {
    /// The driver does nothing until it has `needed` of its `wanted` executors, or `wait` has passed.
    Waits {
        app: AppId,
        needed: u32,
        wanted: u32,
        wait: Time,
    },
    /// That wait is over. With fewer executors than `needed`, it has timed out.
    Ready {
        app: AppId,
        executors: u32,
        needed: u32,
        wanted: u32,
    },
    ExecutorStarted {
        executor: ExecutorId,
        slots: u32,
        executors: u32,
        wanted: u32,
    },
    /// It was allocated before its request was cancelled.
    ContainerUnneeded {
        container: ContainerId,
        node: NodeId,
        wanted: u32,
    },
    /// Its `tasks` run again. Only the scenario's `release` event ends it as [`Ending::Released`].
    ExecutorLost {
        executor: ExecutorId,
        how: Ending,
        tasks: u32,
    },
    ExecutorTimedOut {
        executor: ExecutorId,
        timeout: Time,
    },

    StageStarted {
        app: AppId,
        stage: u32,
        tasks: u32,
        executors: u32,
        slots: u64,
    },
    StageFinished {
        app: AppId,
        stage: u32,
        took: Time,
    },
    /// The session has no work, before a stage or after the last.
    SessionIdle {
        app: AppId,
        lasts: Time,
        executors: u32,
    },

    /// Dynamic allocation wants more executors, since tasks are `waiting`.
    TargetRaised {
        app: AppId,
        from: u32,
        to: u32,
        waiting: u32,
        cap: Option<TargetCap>,
    },
    /// Dynamic allocation wants fewer, since only `tasks` are left, which need `needed`.
    TargetLowered {
        app: AppId,
        from: u32,
        to: u32,
        tasks: u32,
        needed: u32,
    },

    /// Cluster mode: the driver was lost with the ApplicationMaster, and with it the `tasks` that were done.
    DriverRestarted {
        app: AppId,
        tasks: u64,
    },
    /// Client mode: the driver has outlived the ApplicationMaster. The `tasks` that were running run again.
    DriverSurvived {
        app: AppId,
        tasks: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExecutorId {
    pub number: u32,
    pub container: ContainerId,
    pub node: NodeId,
}

/// What keeps dynamic allocation from wanting more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetCap {
    Need,
    Maximum,
}

/// Spark's client does not submit an application with a container above the cluster's maximum allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClientRefusal {
    pub container: RefusedContainer,
    pub memory: ContainerMemory,
    /// In MB.
    pub maximum: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusedContainer {
    Executor,
    /// In cluster mode.
    Driver,
    /// In client mode.
    Am,
}
