//! A row with Spark's columns. Its duration is that of the whole job, once it has all its executors.

use super::columns::Column;
use super::{Row, Table};
use crate::engine::config::registry::{Setting, spark};
use crate::engine::config::{Problem, Properties};
use crate::engine::java;
use crate::message;
use crate::scenario::file::{AppEntry, DeployMode, List, SparkEntry, SparkStageEntry};

/// How many times over the tasks fill the executors. With many, the time grows smoothly as executors are missing.
const MOST_WAVES: i64 = 12;
const MOST_TASKS: i64 = 100_000;
const SHORTEST_TASK_MILLIS: i64 = 5000;

impl Table<'_> {
    /// `None` if the row leaves Spark's columns empty.
    pub(super) fn spark(&self, row: &Row, duration: i64, defaults: &Properties) -> Result<Option<AppEntry>, Problem> {
        if !Column::OF_SPARK.iter().any(|column| self.has(row, *column)) {
            return Ok(None);
        }
        let foreign = [Column::Stage, Column::Reduces, Column::ReduceDuration, Column::AmMemory];
        if let Some((heading, text)) = foreign.into_iter().find_map(|column| self.cell(row, column)) {
            return Err(self.sheet.wrong(row, "table-not-sparks", &heading.name, text));
        }
        let default = |setting: &Setting| {
            let written = defaults.trimmed(setting.key).and_then(java::parse_int).filter(|number| *number > 0);
            written.or(java::parse_int(setting.default)).map_or(1, i64::from)
        };
        let executors = self.positive(row, Column::Executors)?.unwrap_or(default(spark::EXECUTORS));
        let cores = self.positive(row, Column::ExecutorCores)?.or(self.positive(row, Column::Vcores)?);
        let cores = cores.unwrap_or(default(spark::EXECUTOR_CORES));
        let slots = executors * (cores / default(spark::TASK_CORES)).max(1);
        let memory = self.megabytes(row, Column::ExecutorMemory)?.or(self.megabytes(row, Column::Memory)?);
        let is_dynamic = defaults.trimmed(spark::DYNAMIC.key).is_some_and(|flag| flag.eq_ignore_ascii_case("true"));
        let entry = SparkEntry {
            mode: self.mode(row)?,
            executors: executors.into(),
            executor_memory: memory.into(),
            executor_cores: cores.into(),
            memory_overhead: self.megabytes(row, Column::MemoryOverhead)?.into(),
            driver_memory: self.megabytes(row, Column::DriverMemory)?.into(),
            driver_cores: self.positive(row, Column::DriverCores)?.into(),
            dynamic: is_dynamic.then_some(false),
            stages: vec![stage(self.positive(row, Column::Tasks)?, slots, duration)].into(),
            ..SparkEntry::default()
        };
        Ok(Some(AppEntry { spark: Some(Box::new(entry)), ..AppEntry::named("") }))
    }

    /// A driver's size counts only in cluster mode, so a row that gives one means that mode.
    fn mode(&self, row: &Row) -> Result<Option<DeployMode>, Problem> {
        let Some((heading, text)) = self.cell(row, Column::DeployMode) else {
            let has_driver = self.has(row, Column::DriverMemory) || self.has(row, Column::DriverCores);
            return Ok(has_driver.then_some(DeployMode::Cluster));
        };
        match text.to_lowercase().trim_start_matches("yarn-") {
            "client" => Ok(Some(DeployMode::Client)),
            "cluster" => Ok(Some(DeployMode::Cluster)),
            _ => Err(self.sheet.origin(row).problem(message!(
                "command-needs-mode",
                option = &heading.name,
                value = text
            ))),
        }
    }

    fn positive(&self, row: &Row, column: Column) -> Result<Option<i64>, Problem> {
        match (self.whole(row, column)?, self.cell(row, column)) {
            (Some(0), Some((heading, text))) => {
                let message = message!("command-needs-positive", option = &heading.name, value = text);
                Err(self.sheet.origin(row).problem(message))
            }
            (number, _) => Ok(number),
        }
    }
}

fn stage(tasks: Option<i64>, slots: i64, duration: i64) -> SparkStageEntry {
    let divides =
        |waves: &i64| duration % waves == 0 && slots <= MOST_TASKS / waves && duration / waves >= SHORTEST_TASK_MILLIS;
    let waves = match tasks {
        Some(tasks) => (tasks - 1) / slots + 1,
        None => (1..=MOST_WAVES).rfind(divides).unwrap_or(1),
    };
    let tasks = tasks.unwrap_or(waves.saturating_mul(slots));
    SparkStageEntry { tasks: tasks.into(), duration: List::one(duration / waves), ..SparkStageEntry::default() }
}
