//! A MapReduce job with every default filled in.

use std::ops::Range;
use std::rc::Rc;

use super::NodeSpec;
use crate::engine::model::{LookupMap, Name, RequestKey, Resource, Role, Time};

/// Hadoop: `RMContainerAllocator#PRIORITY_FAST_FAIL_MAP`
pub const RERUN_PRIORITY: i32 = 5;
/// Hadoop: `RMContainerAllocator#PRIORITY_REDUCE`
pub const REDUCE_PRIORITY: i32 = 10;
/// Hadoop: `RMContainerAllocator#PRIORITY_MAP`
pub const MAP_PRIORITY: i32 = 20;

/// In bytes.
pub const MB: i64 = 1 << 20;

/// The last split may be this many times as large as the others. Hadoop: `FileInputFormat#SPLIT_SLOP`
const SPLIT_SLOP: f64 = 1.1;

#[derive(Clone, Debug, PartialEq)]
pub struct MapReduceSpec {
    pub input: Input,
    pub maps: u32,
    pub reduces: u32,
    pub map_size: Resource,
    pub reduce_size: Resource,
    /// For a whole split. The tasks go through these in a cycle, and neither list is empty.
    pub map_durations: Vec<Time>,
    pub reduce_durations: Vec<Time>,
    pub slow_start: f32,
    pub ramp_up: f32,
    pub preemption_limit: f32,
    /// How long a map waits before reducers are preempted for it, if the headroom has no room for it.
    pub preempt_delay: Time,
    /// The same, whatever the headroom.
    pub unconditional_preempt_delay: Option<Time>,
}

/// One file in HDFS. Sizes are in bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub size: i64,
    pub block: i64,
    pub split: i64,
    /// No more than there are nodes.
    pub replication: u32,
    /// Without one, the application's number serves.
    pub seed: Option<u32>,
    pub nodes: Rc<DataNodes>,
}

/// The nodes that hold blocks, numbered rack by rack.
#[derive(Debug, Default, PartialEq)]
pub struct DataNodes {
    /// Each with the number of its rack.
    pub hosts: Vec<(Name, usize)>,
    /// Each with the numbers of its hosts.
    pub racks: Vec<(Name, Range<usize>)>,
}

impl MapReduceSpec {
    pub fn task_count(&self) -> u64 {
        u64::from(self.maps) + u64::from(self.reduces)
    }

    /// In proportion to the size of its split. Tasks are numbered from 0.
    pub fn map_duration(&self, map: u32) -> Time {
        let whole = self.map_durations[map as usize % self.map_durations.len()];
        let split = self.input.split_of(map);
        let millis = i128::from(whole.millis()) * i128::from(split.end - split.start) / i128::from(self.input.split);
        Time::from_millis(millis as i64)
    }

    pub fn reduce_duration(&self, reduce: u32) -> Time {
        self.reduce_durations[reduce as usize % self.reduce_durations.len()]
    }

    /// How many maps must have finished before a reduce is asked for. Hadoop multiplies in single precision.
    pub fn maps_before_reduces(&self) -> u32 {
        (self.slow_start * self.maps as f32).ceil() as u32
    }
}

impl Input {
    /// Hadoop: `FileInputFormat#getSplits`
    pub fn split_count(&self) -> i64 {
        let (whole, rest) = (self.size / self.split, self.size % self.split);
        let joins_last = whole > 0 && (self.split + rest) as f64 / self.split as f64 <= SPLIT_SLOP;
        whole + i64::from(rest > 0 && !joins_last)
    }

    /// The size of the split at the end of the file.
    pub fn last_split(&self) -> i64 {
        self.size - (self.split_count() - 1).max(0) * self.split
    }

    /// The bytes that a map reads. The largest split goes first. Hadoop: `JobSubmitter#writeNewSplits`
    pub fn split_of(&self, map: u32) -> Range<i64> {
        let count = self.split_count();
        let index = (i64::from(map) - i64::from(self.last_split() > self.split)).rem_euclid(count);
        index * self.split..if index + 1 == count { self.size } else { (index + 1) * self.split }
    }
}

impl DataNodes {
    /// Racks come in the order of their first nodes.
    pub fn new(nodes: &[NodeSpec]) -> Self {
        let mut numbers: LookupMap<&Name, usize> = LookupMap::default();
        let mut by_rack: Vec<Vec<&NodeSpec>> = Vec::new();
        for node in nodes {
            let rack = *numbers.entry(&node.rack).or_insert(by_rack.len());
            by_rack.resize_with(by_rack.len().max(rack + 1), Vec::new);
            by_rack[rack].push(node);
        }
        let mut all = Self::default();
        for (rack, members) in by_rack.iter().enumerate() {
            let first = all.hosts.len();
            all.hosts.extend(members.iter().map(|node| (node.host.clone(), rack)));
            all.racks.push((members[0].rack.clone(), first..all.hosts.len()));
        }
        all
    }

    /// The hosts in the same rack as this one, itself included.
    pub fn rack_of(&self, host: usize) -> Range<usize> {
        self.racks[self.hosts[host].1].1.clone()
    }
}

pub(super) fn role_of(key: RequestKey) -> Option<Role> {
    (key != RequestKey::AM).then_some(if key.priority == REDUCE_PRIORITY { Role::Reduce } else { Role::Map })
}
