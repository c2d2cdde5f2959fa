//! The sizes of a job that are told by the names of their properties.

use crate::engine::config::registry::{Setting, mapreduce, spark};
use crate::scenario::file::AppEntry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobProperty {
    ExecutorOverhead,
    OffHeapMemory,
    PySparkMemory,
    DriverOverhead,
    DriverCores,
    TaskCores,
    SparkAmMemory,
    SparkAmOverhead,
    SparkAmCores,
    MapVcores,
    ReduceVcores,
    MapReduceAmMemory,
    MapReduceAmVcores,
}

use JobProperty::*;

impl JobProperty {
    pub(super) fn row(self) -> &'static Setting {
        match self {
            ExecutorOverhead => spark::EXECUTOR_OVERHEAD,
            OffHeapMemory => spark::OFF_HEAP_SIZE,
            PySparkMemory => spark::PYSPARK_MEMORY,
            DriverOverhead => spark::DRIVER_OVERHEAD,
            DriverCores => spark::DRIVER_CORES,
            TaskCores => spark::TASK_CORES,
            SparkAmMemory => spark::AM_MEMORY,
            SparkAmOverhead => spark::AM_OVERHEAD,
            SparkAmCores => spark::AM_CORES,
            MapVcores => mapreduce::MAP_VCORES,
            ReduceVcores => mapreduce::REDUCE_VCORES,
            MapReduceAmMemory => mapreduce::AM_MEMORY,
            MapReduceAmVcores => mapreduce::AM_VCORES,
        }
    }

    pub(super) fn write(self, value: i64, app: &mut AppEntry) {
        match (self, app.spark.as_mut(), app.mapreduce.as_mut()) {
            (ExecutorOverhead, Some(job), _) => job.memory_overhead = value.into(),
            (OffHeapMemory, Some(job), _) => job.off_heap_memory = value.into(),
            (PySparkMemory, Some(job), _) => job.pyspark_memory = value.into(),
            (DriverOverhead, Some(job), _) => job.driver_overhead = value.into(),
            (DriverCores, Some(job), _) => job.driver_cores = value.into(),
            (TaskCores, Some(job), _) => job.task_cores = value.into(),
            (SparkAmMemory, Some(job), _) => job.am_memory = value.into(),
            (SparkAmOverhead, Some(job), _) => job.am_overhead = value.into(),
            (SparkAmCores, Some(job), _) => job.am_cores = value.into(),
            (MapVcores, _, Some(job)) => job.map_vcores = value.into(),
            (ReduceVcores, _, Some(job)) => job.reduce_vcores = value.into(),
            (MapReduceAmMemory, ..) => app.am.get_or_insert_default().memory = value.into(),
            (MapReduceAmVcores, ..) => app.am.get_or_insert_default().vcores = value.into(),
            _ => {}
        }
    }

    pub(super) fn is_memory(self) -> bool {
        !matches!(self, DriverCores | TaskCores | SparkAmCores | MapVcores | ReduceVcores | MapReduceAmVcores)
    }

    pub(super) fn is_sparks(self) -> bool {
        self.row().key.starts_with("spark.")
    }

    /// As the command line has it.
    pub(super) fn text(self, value: i64) -> String {
        if self.is_sparks() && self.is_memory() { spark_size(value) } else { value.to_string() }
    }
}

pub(super) fn spark_size(megabytes: i64) -> String {
    if megabytes % 1024 == 0 { format!("{}g", megabytes / 1024) } else { format!("{megabytes}m") }
}
