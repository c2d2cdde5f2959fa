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
    /// The size of the input, in MB.
    #[serde(skip_serializing_if = "is_default")]
    pub input: Amount,
    /// The size of a block, and so of a split, in MB.
    #[serde(skip_serializing_if = "is_default")]
    pub split: Amount,
    /// On how many nodes each block is.
    #[serde(skip_serializing_if = "is_default")]
    pub replication: Amount,
    /// Another seed places the blocks otherwise.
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
    /// The time for a whole split. The maps go through these in a cycle.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "List<Millis>"))]
    pub map_duration: List<i64>,
    /// In MB, for each reduce.
    #[serde(skip_serializing_if = "is_default")]
    pub reduce_memory: Amount,
    /// For each reduce.
    #[serde(skip_serializing_if = "is_default")]
    pub reduce_vcores: Amount,
    /// The time after the last map has ended. The reduces go through these in a cycle.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "List<Millis>"))]
    pub reduce_duration: List<i64>,
    /// The part of the maps that must have finished before any reduce is asked for.
    #[serde(skip_serializing_if = "is_default")]
    pub slow_start: Option<f64>,
    /// The most of the job's resources that reduces may have while maps remain.
    #[serde(skip_serializing_if = "is_default")]
    pub ramp_up: Option<f64>,
    /// The part of the reduces that may be preempted at once for maps.
    #[serde(skip_serializing_if = "is_default")]
    pub preemption_limit: Option<f64>,
}
