//! What a table's headings mean.

use super::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Name,
    Submit,
    Queue,
    User,
    Priority,
    Stage,
    Tasks,
    Duration,
    Memory,
    Vcores,
    Reduces,
    ReduceDuration,
    AmMemory,
    Executors,
    ExecutorMemory,
    MemoryOverhead,
    ExecutorCores,
    DriverMemory,
    DriverCores,
    DeployMode,
}

impl Column {
    /// A row that fills any of these is a Spark job.
    pub const OF_SPARK: [Self; 7] = [
        Self::Executors,
        Self::ExecutorMemory,
        Self::MemoryOverhead,
        Self::ExecutorCores,
        Self::DriverMemory,
        Self::DriverCores,
        Self::DeployMode,
    ];
}

/// Each column's names, without spaces or punctuation. Where a table has two of them, the earlier counts.
const NAMES: [(Column, &str); 20] = [
    (
        Column::Name,
        "name jobname appname applicationname job app application process jobid appid applicationid id pid 作业名 作业名称 作业 名称 应用 应用名 应用名称 进程 编号",
    ),
    (
        Column::Submit,
        "submit submittime submitted submittedat submission submissiontime at arrival arrivaltime arrives start starttime startedtime started 提交时间 提交 到达时间 到达 开始时间",
    ),
    (Column::Queue, "queue queuename pool 队列 队列名 队列名称"),
    (Column::User, "user username owner 用户 用户名"),
    (Column::Priority, "priority 优先级"),
    (Column::Stage, "stage 阶段"),
    (
        Column::Tasks,
        "tasks numtasks taskcount numberoftasks containers numcontainers maps maptasks count 任务数 任务数量 任务 容器数",
    ),
    (
        Column::Duration,
        "taskduration duration tasktime tasklength mapduration maptime runtime burst bursttime servicetime length elapsed elapsedtime 任务时长 时长 运行时间 运行时长 持续时间 耗时 服务时间",
    ),
    (Column::Memory, "taskmemory memory mem containermemory memorypertask ram 内存 任务内存"),
    (Column::Vcores, "taskvcores vcores vcore cores cpu cpus 核数 虚拟核 虚拟核数"),
    (Column::Reduces, "reduces reducetasks reducers reduce数"),
    (Column::ReduceDuration, "reduceduration reducetime reduce时长"),
    (Column::AmMemory, "ammemory mastermemory am内存"),
    (
        Column::Executors,
        "executors numexecutors numberofexecutors executorcount executorinstances sparkexecutorinstances executor数 executor数量 executor个数 执行器数 执行器数量",
    ),
    (
        Column::ExecutorMemory,
        "executormemory executormem memoryperexecutor sparkexecutormemory executor内存 执行器内存",
    ),
    (
        Column::MemoryOverhead,
        "memoryoverhead executormemoryoverhead executoroverhead sparkexecutormemoryoverhead 额外内存 内存开销",
    ),
    (Column::ExecutorCores, "executorcores executorvcores coresperexecutor sparkexecutorcores executor核数 执行器核数"),
    (Column::DriverMemory, "drivermemory drivermem sparkdrivermemory driver内存 驱动器内存"),
    (Column::DriverCores, "drivercores sparkdrivercores driver核数 驱动器核数"),
    (Column::DeployMode, "deploymode sparksubmitdeploymode 部署模式"),
];

/// As the manual calls them, in the order of [`Column`].
const USUAL_NAMES: [&str; 20] = [
    "name",
    "submit",
    "queue",
    "user",
    "priority",
    "stage",
    "tasks",
    "duration",
    "memory",
    "vcores",
    "reduces",
    "reduce duration",
    "AM memory",
    "executors",
    "executor memory",
    "memory overhead",
    "executor cores",
    "driver memory",
    "driver cores",
    "deploy mode",
];

pub(super) const MINUTE: f64 = 60_000.0;
const TIME_UNITS: [(&str, f64); 5] = [
    ("ms millis milliseconds 毫秒", 1.0),
    ("s sec secs second seconds 秒", 1000.0),
    ("m min mins minute minutes 分 分钟", MINUTE),
    ("h hr hrs hour hours 时 小时", 60.0 * MINUTE),
    ("d day days 天", 24.0 * 60.0 * MINUTE),
];
/// Formats that a heading can name in place of a unit, without their colons.
pub(super) const HOURS_MINUTES: [&str; 3] = ["hmm", "hhmm", "时分"];
pub(super) const MINUTES_SECONDS: [&str; 3] = ["mss", "mmss", "分秒"];
const HOURS_MINUTES_SECONDS: [&str; 3] = ["hmmss", "hhmmss", "时分秒"];
const MEMORY_UNITS: [(&str, f64); 4] =
    [("kb kib k", 1.0 / 1024.0), ("mb mib mi m", 1.0), ("gb gib gi g", 1024.0), ("tb tib", 1024.0 * 1024.0)];

pub(super) struct Heading {
    column: Column,
    /// The place of its name among the column's names.
    rank: usize,
    pub index: usize,
    pub name: String,
    pub unit: Option<&'static str>,
}

pub(super) struct Columns {
    headings: Vec<Heading>,
    pub unused: Vec<String>,
}

impl Columns {
    pub fn of(header: &Row) -> Self {
        let mut headings: Vec<Heading> = header.cells.iter().enumerate().filter_map(heading).collect();
        headings.sort_by_key(|heading| (heading.column as u8, heading.rank));
        headings.dedup_by_key(|heading| heading.column);
        let is_unused =
            |&(index, name): &(usize, &String)| !name.is_empty() && headings.iter().all(|it| it.index != index);
        let unused = header.cells.iter().enumerate().filter(is_unused).map(|(_, name)| name.clone()).collect();
        Self { headings, unused }
    }

    /// The headings that are not a column's usual name, each with that name.
    pub fn readings(&self) -> Vec<String> {
        let reading = |heading: &Heading| {
            let usual = USUAL_NAMES[heading.column as usize];
            let unit = heading.unit.map(|unit| format!(" ({unit})")).unwrap_or_default();
            let unit = if usual.contains("memory") { unit.to_uppercase() } else { unit };
            (!heading.name.eq_ignore_ascii_case(usual)).then(|| format!("{} → {usual}{unit}", heading.name))
        };
        self.headings.iter().filter_map(reading).collect()
    }

    pub fn len(&self) -> usize {
        self.headings.len()
    }

    pub fn get(&self, column: Column) -> Option<&Heading> {
        self.headings.iter().find(|heading| heading.column == column)
    }

    pub fn set_unit(&mut self, column: Column, unit: &'static str) {
        for heading in self.headings.iter_mut().filter(|heading| heading.column == column) {
            heading.unit = Some(unit);
        }
    }

    /// Takes the units from a row under the header that has nothing else.
    pub fn learn_units(&mut self, row: &Row) -> bool {
        let plain = |cell: &str| cell.trim_matches(|c: char| "()[]（）-".contains(c)).to_lowercase().replace(':', "");
        let unit = |heading: &Heading| unit_named(heading.column, &plain(row.cells.get(heading.index)?));
        let is_label = |cell: &String| !cell.contains(|c: char| c.is_numeric());
        let has_unit = self
            .get(Column::Duration)
            .is_some_and(|heading| unit(heading).is_some() || row.cells.iter().all(|cell| plain(cell).is_empty()));
        let is_units = has_unit && row.cells.iter().all(is_label);
        for heading in self.headings.iter_mut().filter(|_| is_units) {
            heading.unit = unit(heading).or(heading.unit);
        }
        is_units
    }

    /// The indices of the columns that hold numbers.
    pub fn of_numbers(&self) -> Vec<usize> {
        let is_text = |heading: &&Heading| {
            matches!(heading.column, Column::Name | Column::Queue | Column::User | Column::DeployMode)
        };
        self.headings.iter().filter(|heading| !is_text(heading)).map(|heading| heading.index).collect()
    }
}

/// A name, and perhaps a unit: `Duration (s)`, `memory_mb`.
fn heading((index, name): (usize, &String)) -> Option<Heading> {
    let plain: String = name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    NAMES.into_iter().find_map(|(column, names)| {
        names.split(' ').enumerate().find_map(|(rank, known)| {
            let rest = plain.strip_prefix(known)?;
            let unit = unit_named(column, rest.trim_start_matches("in"));
            (rest.is_empty() || unit.is_some()).then(|| Heading { column, rank, index, name: name.clone(), unit })
        })
    })
}

fn unit_named(column: Column, name: &str) -> Option<&'static str> {
    let find =
        |units: &[(&'static str, f64)]| units.iter().flat_map(|(names, _)| names.split(' ')).find(|unit| *unit == name);
    match column {
        Column::Submit | Column::Duration | Column::ReduceDuration => {
            let mut formats = HOURS_MINUTES.into_iter().chain(MINUTES_SECONDS).chain(HOURS_MINUTES_SECONDS);
            find(&TIME_UNITS).or_else(|| formats.find(|format| *format == name))
        }
        Column::Memory | Column::AmMemory | Column::ExecutorMemory | Column::MemoryOverhead | Column::DriverMemory => {
            find(&MEMORY_UNITS)
        }
        _ => None,
    }
}

/// Whether it is a header that someone has put on a SWIM trace.
pub(super) fn speaks_of_bytes(header: &Row) -> bool {
    header.cells.iter().any(|name| ["bytes", "shuffle"].iter().any(|word| name.to_lowercase().contains(word)))
}

pub(super) fn millis_in(unit: &str) -> Option<f64> {
    scale(&TIME_UNITS, unit)
}

pub(super) fn megabytes_in(unit: &str) -> Option<f64> {
    scale(&MEMORY_UNITS, unit)
}

fn scale(units: &[(&str, f64)], unit: &str) -> Option<f64> {
    units
        .iter()
        .find(|(names, _)| names.split(' ').any(|name| name.eq_ignore_ascii_case(unit)))
        .map(|(_, scale)| *scale)
}
