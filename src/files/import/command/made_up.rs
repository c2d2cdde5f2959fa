//! The work of a job whose line does not say how much it has. It takes a minute or two if the job gets all that it asks for.

use super::options::Options;
use super::values::{COUNT, FLAG, POSITIVE};
use crate::engine::config::registry::spark;
use crate::engine::model::{Arg, Message, Time};
use crate::message;
use crate::scenario::file::{List, MapReduceEntry, SparkEntry, SparkStageEntry};

const MAPS: i64 = 8;
const MOST_MAPS: i64 = 100_000;
const MAP_MILLIS: i64 = 30_000;
const REDUCE_MILLIS: i64 = 20_000;

/// How many times over each stage fills every executor, and how long its tasks take.
const STAGES: [(i64, i64); 2] = [(4, 15_000), (2, 10_000)];
/// What dynamic allocation has use for, unless it has a maximum.
const DYNAMIC_EXECUTORS: i64 = 8;
const MOST_TASK_SLOTS: i64 = 250_000;
/// Longer than dynamic allocation waits before it gives an executor back.
const SESSION_IDLE_MILLIS: i64 = 90_000;

/// Gives the note that says so. `split` is in MB, and `maps` is the number that the line hints at.
pub(super) fn mapreduce_work(entry: &mut MapReduceEntry, name: &str, split: i64, maps: Option<i64>) -> Message {
    let maps = maps.unwrap_or(MAPS).clamp(1, MOST_MAPS).min(i64::from(i32::MAX) / split);
    entry.input = (maps * split).into();
    entry.map_duration = List::one(MAP_MILLIS);
    entry.reduce_duration = List::one(REDUCE_MILLIS);
    message!(
        "command-made-up-mapreduce",
        name = name,
        input = Arg::Memory(maps * split),
        map = Time::from_millis(MAP_MILLIS),
        reduce = Time::from_millis(REDUCE_MILLIS),
    )
}

/// Gives the note that says so.
pub(super) fn spark_work(entry: &mut SparkEntry, name: &str, is_session: bool, options: &Options) -> Message {
    let cores = entry.executor_cores.written().or(options.default(spark::EXECUTOR_CORES, POSITIVE)).unwrap_or(1);
    let task_cores = entry.task_cores.written().or(options.default(spark::TASK_CORES, POSITIVE)).unwrap_or(1);
    let slots = (executors(entry, options) * (cores / task_cores)).clamp(1, MOST_TASK_SLOTS);
    let stage = |(waves, millis): (i64, i64)| SparkStageEntry {
        tasks: (waves * slots).into(),
        duration: List::one(millis),
        ..SparkStageEntry::default()
    };
    entry.stages = STAGES.into_iter().map(stage).collect();
    let [(first, first_millis), (second, second_millis)] = STAGES;
    let work = message!(
        "command-made-up-spark",
        name = name,
        first = first * slots,
        first_time = Time::from_millis(first_millis),
        second = second * slots,
        second_time = Time::from_millis(second_millis),
    );
    if !is_session {
        return work;
    }
    entry.idle = SESSION_IDLE_MILLIS.into();
    message!("command-made-up-session", work = work, idle = Time::from_millis(SESSION_IDLE_MILLIS))
}

/// The most that the job asks for.
fn executors(entry: &SparkEntry, options: &Options) -> i64 {
    let first = entry.executors.written().or(options.default(spark::EXECUTORS, COUNT)).unwrap_or(1);
    if entry.dynamic.or(options.default(spark::DYNAMIC, FLAG)) != Some(true) {
        return first;
    }
    let least = entry.min_executors.written().or(options.default(spark::MIN_EXECUTORS, COUNT)).unwrap_or(0);
    let most = entry.max_executors.written().or(options.default(spark::MAX_EXECUTORS, COUNT));
    most.filter(|most| *most < i32::MAX.into())
        .unwrap_or(DYNAMIC_EXECUTORS.max(first).max(least).max(entry.initial_executors.get()))
}
