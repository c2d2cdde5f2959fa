//! An application's `mapreduce`.

use serde::{Deserialize, Serialize};

#[cfg(test)]
use super::Millis;
use super::{Amount, List, TaskCount, is_default};

/// A MapReduce job. A field that is left out takes Hadoop's property from `settings`, or else Hadoop's default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct MapReduceEntry {
    /// The size of the input, in MB. It has to be given.
    #[serde(skip_serializing_if = "is_default")]
    pub input: Amount,
    /// The size of a block, and so of a split, in MB.
    #[serde(skip_serializing_if = "is_default")]
    pub split: Amount,
    /// On how many nodes each block is.
    #[serde(skip_serializing_if = "is_default")]
    pub replication: Amount,
    /// Jobs with the same seed have their blocks on the same nodes. The default is the application's number.
    #[serde(skip_serializing_if = "is_default")]
    pub seed: Amount,
    /// How many reduce tasks.
    #[serde(skip_serializing_if = "is_default")]
    pub reduces: TaskCount,
    /// In MB, for each map.
    #[serde(skip_serializing_if = "is_default")]
    pub map_memory: Amount,
    /// For each map.
    #[serde(skip_serializing_if = "is_default")]
    pub map_vcores: Amount,
    /// The time for a whole split. The maps go through these in a cycle. The default is 20 s for each 128 MB.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "List<Millis>"))]
    pub map_duration: List<i64>,
    /// In MB, for each reduce.
    #[serde(skip_serializing_if = "is_default")]
    pub reduce_memory: Amount,
    /// For each reduce.
    #[serde(skip_serializing_if = "is_default")]
    pub reduce_vcores: Amount,
    /// The time after the last map has ended. The reduces go through these in a cycle. The default is 10 s.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "List<Millis>"))]
    pub reduce_duration: List<i64>,
    /// The part of the maps that must have finished before any reduce is asked for.
    #[serde(skip_serializing_if = "is_default")]
    pub slow_start: Option<f64>,
    /// The largest part of the job's resources that reduces may take from waiting maps.
    #[serde(skip_serializing_if = "is_default")]
    pub ramp_up: Option<f64>,
    /// The part of the job's resources that it may free at once by preempting its reducers.
    #[serde(skip_serializing_if = "is_default")]
    pub preemption_limit: Option<f64>,
}

impl MapReduceEntry {
    /// Hadoop: `MRJobConfig#DEFAULT_MAP_MEMORY_MB` and `#DEFAULT_REDUCE_MEMORY_MB`
    pub const TASK_MEMORY: i64 = 1024;
    /// Hadoop has no default times. These two are made up.
    pub const MAP_MILLIS_PER_128_MB: i64 = 20_000;
    pub const REDUCE_MILLIS: i64 = 10_000;
}
