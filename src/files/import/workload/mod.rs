//! Jobs and nodes, from traces and tables.

mod rumen;
mod sls;
mod swim;
mod synth;
mod table;

pub(super) use table::{has_durations, kind as table_kind};

use super::json::Json;
use super::{JobDefaults, Kind, Note, command};
use crate::engine::config::{File, Origin, Problem};
use crate::engine::model::{LONGEST_RUN, Message, Resource};
use crate::message;
use crate::scenario::file::AppEntry;
use crate::scenario::{MAX_APPS as MAX_JOBS, MAX_NODES};

/// As many as one group of a scenario may have.
pub(crate) const MAX_TASKS: u64 = 100_000_000;
/// Like tasks take no room, but each duration and host of a task's own is written into the scenario.
const MAX_SPELT_OUT: usize = 2_000_000;
pub(crate) const MAX_MILLIS: i64 = LONGEST_RUN.millis();
const MAX_DAYS: i64 = MAX_MILLIS / (24 * 3_600_000);
/// MapReduce's priorities. The lower goes first.
const MAP: i64 = 20;
const REDUCE: i64 = 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Workload {
    pub jobs: Vec<Job>,
    pub nodes: Vec<Host>,
    /// The nodes that a trace speaks of. They serve if no file lists any.
    pub implied_nodes: Vec<Host>,
    /// Hadoop's settings that the Scheduler Load Simulator's own take the place of.
    pub settings: Vec<(&'static str, i64)>,
    pub notes: Vec<Problem>,
    tasks: u64,
    spelt_out: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Job {
    pub name: String,
    /// In milliseconds.
    pub at: i64,
    pub user: Option<String>,
    pub queue: Option<String>,
    pub priority: Option<i64>,
    pub am: Option<Resource>,
    pub stages: Vec<Vec<Tasks>>,
    /// A MapReduce or Spark job, without its name, time, user and queue. Then `am` and `stages` only stand for it.
    pub entry: Option<Box<AppEntry>>,
    pub is_from_command: bool,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tasks {
    pub count: u64,
    pub size: Resource,
    pub priority: i64,
    /// In milliseconds. The tasks go through these in a cycle.
    pub durations: Vec<i64>,
    /// Each task's host, or nothing.
    pub near: Vec<Option<String>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Host {
    pub name: String,
    pub rack: String,
    pub size: Resource,
}

/// `defaults` may also hold the Scheduler Load Simulator's sizes and heartbeats.
/// `seed` draws what a file leaves to chance.
pub fn read_workload(file: &File, kind: Kind, defaults: JobDefaults, seed: Option<u64>) -> Result<Workload, Problem> {
    let settings = defaults.values;
    let sizes = sls::Sizes::read(settings)?;
    let mut workload = match kind {
        Kind::SlsJobs => sls::read_jobs(file, sizes),
        Kind::SlsNodes => sls::read_nodes(file, sizes),
        Kind::SlsSynth => synth::read(file, sizes, seed),
        Kind::Rumen => rumen::read(file, sizes),
        Kind::Swim => swim::read(file),
        Kind::Command => command::read(file, defaults),
        _ => table::read_jobs(file, settings),
    }?;
    if workload.jobs.is_empty() && workload.nodes.is_empty() && workload.implied_nodes.is_empty() {
        return Err(file.origin().problem(message!("import-nothing", kind = kind.label())));
    }
    if !matches!(kind, Kind::Swim | Kind::JobTable | Kind::Command) {
        workload.notes.extend(Json::new(file).looseness());
    }
    if matches!(kind, Kind::SlsJobs | Kind::SlsSynth | Kind::Rumen) {
        sls::take_heartbeats(settings, &mut workload)?;
    }
    match workload.jobs.iter().find(|job| job.at > MAX_MILLIS) {
        Some(job) => Err(job.origin.problem(message!("import-too-late", name = &job.name, days = MAX_DAYS))),
        None => Ok(workload),
    }
}

impl Workload {
    /// How much is in it.
    pub fn content(&self) -> Message {
        match self.jobs.len() {
            0 => message!("import-has-nodes", count = self.nodes.len() + self.implied_nodes.len()),
            jobs if self.jobs.iter().any(|job| job.entry.is_some()) => message!("import-has-apps", count = jobs),
            jobs => message!("import-has-jobs", count = jobs, tasks = self.tasks),
        }
    }

    /// Refuses the first job that takes it past a limit.
    pub(super) fn add(&mut self, mut job: Job) -> Result<(), Problem> {
        for name in job.queue.iter_mut().chain(&mut job.user) {
            *name = name.trim().to_owned();
        }
        job.stages.iter_mut().for_each(|stage| stage.retain(|tasks| tasks.count > 0));
        job.stages.retain(|stage| !stage.is_empty());
        self.count(job.groups(), &job.origin)?;
        if self.jobs.len() == MAX_JOBS {
            return Err(too_many_jobs(&job.origin));
        }
        self.jobs.push(job);
        Ok(())
    }

    fn count<'a>(&mut self, groups: impl Iterator<Item = &'a Tasks>, origin: &Origin) -> Result<(), Problem> {
        for tasks in groups {
            self.tasks = self.tasks.saturating_add(tasks.count);
            self.spelt_out += tasks.durations.len().max(tasks.near.len());
        }
        if self.tasks > MAX_TASKS || self.spelt_out > MAX_SPELT_OUT { Err(too_many_tasks(origin)) } else { Ok(()) }
    }

    /// Says a thing once, where it is first met.
    fn note(&mut self, origin: impl FnOnce() -> Origin, note: Note) {
        if self.notes.iter().all(|said| said.diagnostic() != Some(&note)) {
            self.notes.push(origin().problem(note));
        }
    }

    /// For traces that go by the wall clock.
    fn start_at_first_job(&mut self) {
        let first = self.jobs.iter().map(|job| job.at).min().unwrap_or(0);
        self.jobs.iter_mut().for_each(|job| job.at = job.at.saturating_sub(first));
    }
}

impl Job {
    pub fn groups(&self) -> impl Iterator<Item = &Tasks> {
        self.stages.iter().flatten()
    }
}

impl Tasks {
    /// A stream is started again whenever it ends, so here it is one task that lasts as long as its job.
    fn into_stream(self, job_millis: i64) -> Self {
        Self { durations: vec![job_millis], ..self }
    }

    pub fn alike(count: u64, size: Resource, priority: i64, duration: i64) -> Self {
        Self { count, size, priority, durations: vec![duration], near: Vec::new() }
    }
}

fn too_many_jobs(origin: &Origin) -> Problem {
    origin.problem(message!("import-too-many-jobs", limit = MAX_JOBS))
}

fn too_many_tasks(origin: &Origin) -> Problem {
    origin.problem(message!("import-too-many-tasks", limit = MAX_TASKS, different = MAX_SPELT_OUT))
}

fn too_many_nodes(origin: &Origin) -> Problem {
    origin.problem(message!("too-many-nodes", limit = MAX_NODES))
}
