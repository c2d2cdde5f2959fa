//! A Spark application with every default filled in.

use crate::engine::model::{RequestKey, Role};

#[derive(Clone, Debug, PartialEq)]
pub struct SparkSpec {
    pub is_cluster_mode: bool,
    /// The driver's in cluster mode.
    pub am_memory: ContainerMemory,
    pub executor_memory: ContainerMemory,
    pub executor_cores: i64,
    pub executors: u32,
}

/// The terms of a container's size, in MB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ContainerMemory {
    pub heap: i64,
    pub overhead: i64,
    pub pyspark: i64,
    pub off_heap: i64,
}

impl ContainerMemory {
    pub fn total(self) -> i64 {
        self.heap + self.overhead + self.pyspark + self.off_heap
    }
}

impl SparkSpec {
    pub fn task_count(&self) -> u64 {
        0
    }

    pub(super) fn role_of(&self, key: RequestKey) -> Option<Role> {
        if key == RequestKey::AM { self.is_cluster_mode.then_some(Role::Driver) } else { Some(Role::Executor) }
    }
}
