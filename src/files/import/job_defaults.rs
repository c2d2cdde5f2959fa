//! The defaults that `mapred-site.xml` and `spark-defaults.conf` give to jobs.

use super::command::values::{BYTES, COUNT, DECIMAL, FLAG, HEAP, POSITIVE, SECONDS, SIZE, Syntax};
use super::{Note, excerpt, few};
use crate::engine::config::registry::{self, mapreduce, spark, yarn};
use crate::engine::config::{Problem, Properties, Property};
use crate::engine::java;
use crate::message;

/// A scenario names each job's queue, so and priority, so only the reader of command lines takes these from the defaults.
pub(super) const SPARK_QUEUE: &str = "spark.yarn.queue";
pub(super) const MAPREDUCE_QUEUE: &str = "mapreduce.job.queuename";
pub(super) const SPARK_PRIORITY: &str = "spark.yarn.priority";
pub(super) const MAPREDUCE_PRIORITY: &str = "mapreduce.job.priority";
pub(super) const HEAP_RATIO: &str = "mapreduce.job.heap.memory-mb.ratio";
const USUAL_HEAP_RATIO: f32 = 0.8;

/// Parts of the names of options that change what a real cluster decides.
const UNSIMULATED: [&str; 15] = [
    "properties-file",
    "nodeLabelExpression",
    "node-label-expression",
    ".resource.",
    "speculat",
    "spark.dynamicAllocation.",
    "memoryOverhead",
    "spark.locality.",
    "spark.scheduler.m",
    "spark.yarn.scheduler.",
    "spark.yarn.exclude.",
    "ubertask",
    "mapreduce.job.running.",
    "mapreduce.job.reducer.",
    "yarn.app.mapreduce.am.scheduler.",
];

/// Spark: `SparkConf.configsWithAlternatives`. Hadoop: `ConfigUtil#addDeprecatedKeys`
const DEPRECATED: [(&str, &str); 16] = [
    ("spark.yarn.executor.memoryOverhead", spark::EXECUTOR_OVERHEAD.key),
    ("spark.yarn.driver.memoryOverhead", spark::DRIVER_OVERHEAD.key),
    ("spark.unsafe.offHeap", spark::OFF_HEAP_ENABLED.key),
    ("mapred.job.map.memory.mb", mapreduce::MAP_MEMORY.key),
    ("mapred.job.reduce.memory.mb", mapreduce::REDUCE_MEMORY.key),
    ("mapred.reduce.tasks", mapreduce::REDUCES.key),
    ("mapred.reduce.slowstart.completed.maps", mapreduce::SLOW_START.key),
    ("dfs.block.size", mapreduce::BLOCK_SIZE.key),
    ("mapred.job.queue.name", MAPREDUCE_QUEUE),
    ("mapred.job.name", "mapreduce.job.name"),
    ("mapred.job.priority", MAPREDUCE_PRIORITY),
    ("mapred.map.tasks", "mapreduce.job.maps"),
    ("mapred.map.child.java.opts", "mapreduce.map.java.opts"),
    ("mapred.reduce.child.java.opts", "mapreduce.reduce.java.opts"),
    ("mapred.min.split.size", mapreduce::SMALLEST_SPLIT.key),
    ("mapred.max.split.size", mapreduce::LARGEST_SPLIT.key),
];

/// What a command line is laid on.
#[derive(Clone, Copy)]
pub struct JobDefaults<'a> {
    /// With what their deprecated names and the tasks' heaps say.
    pub values: &'a Properties,
    /// As the files give them.
    pub in_files: &'a [Property],
}

impl<'a> JobDefaults<'a> {
    pub(super) fn text(self, key: &str) -> Option<&'a str> {
        self.values.text(key)
    }

    pub(super) fn trimmed(self, key: &str) -> Option<&'a str> {
        self.values.trimmed(key)
    }

    pub(super) fn is_final(self, key: &str) -> bool {
        self.in_files.iter().any(|property| property.is_final && current_name(&property.name) == key)
    }

    /// Whether it is set by this very name, and not only by its deprecated one.
    pub(super) fn has_current_name(self, key: &str, deprecated: &str) -> bool {
        self.in_files.iter().any(|property| property.name == key)
            || self.text(key).is_some_and(|value| self.text(deprecated) != Some(value))
    }

    /// The MB of a map or reduce, unless that only follows from its heap.
    pub(super) fn task_memory(self, key: &str, task: &str) -> Option<i64> {
        let megabytes = |text: &str| java::parse_int(java::trim(text)).map(i64::from).filter(|mb| *mb > 0);
        let memory = megabytes(self.text(key)?)?;
        let is_written = |it: &Property| current_name(&it.name) == key && megabytes(&it.value).is_some();
        let for_heap = memory_for_heap(task, |key| self.text(key)).map(|(_, memory)| memory);
        (for_heap != Some(memory) || self.in_files.iter().any(is_written)).then_some(memory)
    }
}

/// Whether an option or property that is not read would change what a real cluster decides.
pub(super) fn is_unsimulated(name: &str) -> bool {
    UNSIMULATED.iter().any(|part| name.contains(part))
}

/// Names those of Spark's defaults that are left out although they bear on scheduling.
pub(super) fn note_on_unsimulated(left_out: &[Property]) -> Option<Problem> {
    let bearing: Vec<&Property> = left_out.iter().filter(|property| is_unsimulated(&property.name)).collect();
    let names = few(bearing.iter().map(|property| &property.name));
    Some(bearing.first()?.origin.problem(Note::OptionsUnsimulated { names }))
}

pub(super) fn current_name(key: &str) -> &str {
    DEPRECATED.iter().find(|(old, _)| *old == key).map_or(key, |(_, current)| current)
}

/// Whether a property belongs in `mapred-site.xml`, `hdfs-site.xml` or `spark-defaults.conf`.
/// The heartbeat counts for every application.
pub(crate) fn is_for_jobs(key: &str) -> bool {
    ["spark.", "mapreduce.", "mapred.", "dfs."].iter().any(|prefix| key.starts_with(prefix))
        || key.starts_with("yarn.app.mapreduce.") && key != yarn::AM_HEARTBEAT_INTERVAL.key
}

/// Whether it gives a job something that is simulated.
pub(super) fn is_default(property: &Property) -> bool {
    let key = current_name(&property.name);
    let is_heap = ["map", "reduce"].iter().any(|task| java_options(task).iter().any(|known| known == key));
    [mapreduce::ROWS, spark::ROWS].iter().any(|rows| registry::find(rows, key).is_some())
        || [SPARK_QUEUE, MAPREDUCE_QUEUE, SPARK_PRIORITY, MAPREDUCE_PRIORITY, HEAP_RATIO].contains(&key)
        || is_heap && heap(&property.value).is_some()
}

/// Gives the registered properties what their deprecated names and the tasks' heaps say.
pub(super) fn translate(written: &mut Properties) {
    for (old, current) in DEPRECATED {
        if let Some(value) = written.text(old).filter(|_| written.text(current).is_none()).map(str::to_owned) {
            written.set(current, &value, &written.origin(old));
        }
    }
    for (row, task) in [(mapreduce::MAP_MEMORY, "map"), (mapreduce::REDUCE_MEMORY, "reduce")] {
        let is_unset = written.trimmed(row.key).is_none_or(|text| java::parse_int(text).is_some_and(|mb| mb <= 0));
        if let Some((key, memory)) = memory_for_heap(task, |key| written.text(key)).filter(|_| is_unset) {
            written.set(row.key, &memory.to_string(), &written.origin(&key));
        }
    }
}

/// The MB of a map or reduce whose heap alone is given, and the property that gives it.
///
/// Hadoop: `JobConf#getMemoryRequired`
pub(super) fn memory_for_heap<'a>(task: &str, text: impl Fn(&str) -> Option<&'a str>) -> Option<(String, i64)> {
    let (options, key) = java_options(task).into_iter().find_map(|key| Some((text(&key)?, key)))?;
    let ratio = text(HEAP_RATIO).and_then(java::parse_float).unwrap_or(USUAL_HEAP_RATIO);
    Some((key, ((heap(options)? as f32 / ratio).ceil() as i32).into()))
}

/// The first that is set counts.
fn java_options(task: &str) -> [String; 2] {
    [format!("mapreduce.{task}.java.opts"), "mapred.child.java.opts".to_owned()]
}

/// In MB. Hadoop: `JobConf#parseMaximumHeapSizeMB`
fn heap(java_options: &str) -> Option<i64> {
    let size = java_options.split_whitespace().rev().find_map(|option| option.strip_prefix("-Xmx"))?;
    (BYTES.read)(size).filter(|megabytes| *megabytes > 0)
}

/// Names a default that Spark cannot read. It keeps no file from opening, since only a Spark job needs it.
pub(super) fn note_on_value(property: &Property) -> Option<Problem> {
    fn refusal<T>(syntax: Syntax<T>, text: &str) -> Option<&'static str> {
        (syntax.read)(text).is_none().then_some(syntax.expected)
    }
    let row = registry::find(spark::ROWS, current_name(&property.name)).filter(|_| property.has_value)?;
    let (text, is_one_of) = (&property.value, |rows: &[&registry::Setting]| rows.contains(&row));
    let expected = match row.value_type {
        _ if is_one_of(&[spark::EXECUTOR_MEMORY, spark::DRIVER_MEMORY, spark::AM_MEMORY]) => refusal(HEAP, text),
        _ if is_one_of(&[
            spark::EXECUTOR_OVERHEAD,
            spark::DRIVER_OVERHEAD,
            spark::AM_OVERHEAD,
            spark::PYSPARK_MEMORY,
        ]) =>
        {
            refusal(SIZE, text)
        }
        _ if is_one_of(&[spark::OFF_HEAP_SIZE]) => refusal(BYTES, text),
        _ if is_one_of(&[spark::EXECUTOR_CORES, spark::DRIVER_CORES, spark::TASK_CORES]) => refusal(POSITIVE, text),
        registry::Type::Text => refusal(SECONDS, text),
        registry::Type::Int => refusal(COUNT, text),
        registry::Type::Double => refusal(DECIMAL, text),
        registry::Type::Flag => refusal(FLAG, text),
        _ => None,
    }?;
    let reason = message!(expected, option = &property.name, value = excerpt(text));
    Some(property.origin.problem(Note::BadDefault { reason }))
}
