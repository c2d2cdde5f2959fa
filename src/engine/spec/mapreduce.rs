//! A MapReduce job with every default filled in.

use crate::engine::model::{RequestKey, Resource, Role};

/// Hadoop: `RMContainerAllocator#PRIORITY_REDUCE`
pub const REDUCE_PRIORITY: i32 = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct MapReduceSpec {
    pub maps: u32,
    pub reduces: u32,
    pub map_size: Resource,
    pub reduce_size: Resource,
    pub slow_start: f32,
}

impl MapReduceSpec {
    pub fn task_count(&self) -> u64 {
        u64::from(self.maps) + u64::from(self.reduces)
    }
}

pub(super) fn role_of(key: RequestKey) -> Option<Role> {
    (key != RequestKey::AM).then_some(if key.priority == REDUCE_PRIORITY { Role::Reduce } else { Role::Map })
}
