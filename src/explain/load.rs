//! The load experiment: one busy cluster under ever more queues and applications, scheduled in each way.
//!
//! Every figure is read off an ordinary run. Nothing here knows what the answer should be.

use crate::engine::config::registry::{capacity_queue, fair_queue};
use crate::engine::config::{Models, Origin, Problem};
use crate::engine::model::{Arg, Message, Time};
use crate::engine::scheduler::{SchedulerKind, WorkTotals};
use crate::engine::sim::Simulation;
use crate::engine::trace::Detail;
use crate::message;
use crate::scenario::Document;
use crate::scenario::file::{
    AppEntry, EventAction, EventEntry, List, NodeEntry, Scalar, ScenarioFile, TaskEntry, Values, values,
};

/// Each node sends a heartbeat once a second, and has room for one more task at each.
pub const NODES: u32 = 500;
const SLOTS: u32 = 3;
const TASK_MILLIS: u32 = 2000;
/// A slot is used again this long after it was allocated. One round warms the cluster up, and the next is measured.
const ROUND: Time = Time::from_millis(3000);
const SAMPLE_INTERVAL: Time = Time::from_millis(100);
const EVENTS_PER_ADVANCE: usize = 16;
/// Nodes join in batches, so that no one event is long.
const NODES_PER_BATCH: u32 = 10;

pub const MOST_QUEUES: u32 = 2000;
pub const MOST_APPS: u32 = 10_000;

/// The models' settings that the experiment goes by, and its own defaults for them.
pub const SETTINGS: [(&str, &str); 6] = [
    ("comparison-cost", "1"),
    ("grant-cost", "1000"),
    ("sort-period", "1"),
    ("sort-threads", "4"),
    ("async-threads", "4"),
    ("async-backlog", "100"),
];

/// A way to schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Design {
    FairLocked,
    FairBackground,
    CapacityLocked,
    CapacityAsync,
}

/// Leaves directly under root, all alike, and applications dealt out among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub queues: u32,
    pub apps: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sweep {
    /// Two applications in each.
    Queues,
    /// In two queues.
    Apps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Throughput,
    Sorting,
    FairnessLost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub design: Design,
    pub size: Size,
    pub containers_per_second: f64,
    /// The part of its time that a thread which sorts spends on it: the one with the lock, or one beside it.
    pub sorting: f64,
    /// The part of the running containers that their applications hold beyond a fair share, rounded up.
    pub fairness_lost: f64,
    /// How long a heartbeat waits for the lock, on average.
    pub heartbeat_wait: Time,
    /// The part of the proposals that the committer refuses.
    pub refused: Option<f64>,
}

impl Design {
    pub const ALL: [Self; 4] = [Self::FairLocked, Self::FairBackground, Self::CapacityLocked, Self::CapacityAsync];

    pub fn name(self) -> &'static str {
        match self {
            Self::FairLocked => "fair-lock",
            Self::FairBackground => "fair-background",
            Self::CapacityLocked => "capacity-lock",
            Self::CapacityAsync => "capacity-async",
        }
    }

    pub fn label(self) -> Message {
        match self {
            Self::FairLocked => message!("load-fair-lock"),
            Self::FairBackground => message!("load-fair-background"),
            Self::CapacityLocked => message!("load-capacity-lock"),
            Self::CapacityAsync => message!("load-capacity-async"),
        }
    }

    pub fn is_fair(self) -> bool {
        matches!(self, Self::FairLocked | Self::FairBackground)
    }

    /// Whether threads of their own do the sorting, so that heartbeats do not wait for it.
    pub fn sorts_aside(self) -> bool {
        matches!(self, Self::FairBackground | Self::CapacityAsync)
    }
}

impl Sweep {
    pub const ALL: [Self; 2] = [Self::Queues, Self::Apps];

    pub fn sizes(self) -> [Size; 6] {
        match self {
            Self::Queues => [10, 20, 50, 100, 200, 500].map(|queues| Size { queues, apps: 2 * queues }),
            Self::Apps => [20, 50, 100, 200, 500, 1000].map(|apps| Size { queues: 2, apps }),
        }
    }

    /// The number that grows along it.
    pub fn count(self, size: Size) -> u32 {
        if self == Self::Queues { size.queues } else { size.apps }
    }

    pub fn label(self) -> Message {
        if self == Self::Queues { message!("load-sweep-queues") } else { message!("load-sweep-apps") }
    }
}

impl Measure {
    pub const ALL: [Self; 3] = [Self::Throughput, Self::Sorting, Self::FairnessLost];

    /// Its `more` is the definition.
    pub fn label(self) -> Message {
        match self {
            Self::Throughput => message!("load-throughput"),
            Self::Sorting => message!("load-sorting"),
            Self::FairnessLost => message!("load-fairness-lost"),
        }
    }

    pub fn of(self, reading: &Reading) -> f64 {
        match self {
            Self::Throughput => reading.containers_per_second,
            Self::Sorting => reading.sorting,
            Self::FairnessLost => reading.fairness_lost,
        }
    }

    pub fn show(self, value: f64) -> Arg {
        if self == Self::Throughput { value.round().into() } else { Arg::Percent(value) }
    }
}

/// The runs, done a little at a time so that a page stays alive meanwhile.
pub struct Experiment {
    settings: Values,
    plan: Vec<(Size, Design)>,
    trial: Option<Trial>,
    readings: Vec<Reading>,
}

struct Trial {
    run: Simulation,
    /// The counts at the end of the warm-up.
    start: Option<(u64, WorkTotals)>,
    next_sample: Time,
    /// Containers beyond a fair share, and all containers, summed over the samples.
    excess: u64,
    running: u64,
}

impl Experiment {
    /// `settings` go on top of [`SETTINGS`].
    pub fn new(sizes: &[Size], settings: &[(&str, String)]) -> Result<Self, Problem> {
        let defaults = SETTINGS.map(|(name, value)| (name, value.to_owned()));
        let all = || defaults.iter().chain(settings).map(|(name, value)| ((*name).to_owned(), value.clone()));
        Models::default()
            .edited(&all().map(|(name, value)| (name, Some(value), Origin::Nowhere)).collect::<Vec<_>>())?;
        let is_sound =
            |size: &&Size| (1..=MOST_QUEUES).contains(&size.queues) && (size.queues..=MOST_APPS).contains(&size.apps);
        if let Some(Size { queues, apps }) = sizes.iter().find(|size| !is_sound(size)) {
            let wrong = message!(
                "load-bad-size",
                queues = *queues,
                apps = *apps,
                most_queues = MOST_QUEUES,
                most_apps = MOST_APPS
            );
            return Err(Origin::Nowhere.problem(wrong));
        }
        let plan = sizes.iter().flat_map(|&size| Design::ALL.map(|design| (size, design))).collect();
        let settings = values(all());
        Ok(Self { settings, plan, trial: None, readings: Vec::new() })
    }

    /// Those that are done, in order of size and then of design.
    pub fn readings(&self) -> &[Reading] {
        &self.readings
    }

    /// What taking the sort out of the lock changes for each scheduler at the last size, and why if fairness suffers.
    pub fn findings(&self) -> Vec<Message> {
        let last = |design| self.readings.iter().rfind(|reading| reading.design == design);
        let mut findings = Vec::new();
        for (id, cause, locked, aside) in [
            ("load-finding-fair", "load-cause-fair", Design::FairLocked, Design::FairBackground),
            ("load-finding-capacity", "load-cause-capacity", Design::CapacityLocked, Design::CapacityAsync),
        ] {
            let Some((locked, aside)) = last(locked).zip(last(aside)) else { continue };
            findings.push(message!(
                id,
                queues = locked.size.queues,
                apps = locked.size.apps,
                locked = locked.containers_per_second.round(),
                aside = aside.containers_per_second.round(),
                fair = Arg::Percent(locked.fairness_lost),
                stale = Arg::Percent(aside.fairness_lost),
            ));
            findings.extend((aside.fairness_lost > locked.fairness_lost + 0.01).then(|| message!(cause)));
        }
        findings
    }

    /// How many runs are done, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.readings.len(), self.plan.len())
    }

    /// Does a few pieces of work. True once every run is done.
    pub fn advance(&mut self) -> Result<bool, Problem> {
        let Some(&(size, design)) = self.plan.get(self.readings.len()) else { return Ok(true) };
        let Some(trial) = &mut self.trial else {
            let run = Simulation::new(self.document(size, design).scenario()?)?;
            self.trial = Some(Trial { run, start: None, next_sample: ROUND, excess: 0, running: 0 });
            return Ok(false);
        };
        if !(0..EVENTS_PER_ADVANCE).all(|_| trial.advance(size)) {
            self.readings.push(trial.read(size, design));
            self.trial = None;
        }
        Ok(false)
    }

    /// The scenario of one run.
    fn document(&self, size: Size, design: Design) -> Document {
        let mut models = self.settings.clone();
        match design {
            Design::FairBackground => models.insert("sorting".into(), Some("background".into())),
            Design::CapacityAsync => models.insert("placing".into(), Some("async".into())),
            Design::FairLocked | Design::CapacityLocked => None,
        };
        // Nothing but the scheduler's speed is to hold an application back.
        let queue = match design.is_fair() {
            true => values([(fair_queue::WEIGHT.key, 1)]),
            false => values([
                (capacity_queue::CAPACITY.key, Scalar::from(100.0 / f64::from(size.queues))),
                (capacity_queue::ORDERING_POLICY.key, "fair".into()),
                (capacity_queue::USER_LIMIT_FACTOR.key, i64::from(size.queues).into()),
                (capacity_queue::MAXIMUM_APPLICATIONS.key, i64::from(size.apps).into()),
                (capacity_queue::MAXIMUM_AM_RESOURCE_PERCENT.key, i64::from(size.apps).into()),
            ]),
        };
        let tasks = TaskEntry::new((20 * NODES * SLOTS).div_ceil(size.apps).max(100).into(), TASK_MILLIS.into());
        let app = |index: u32| AppEntry {
            queue: Some(format!("root.q{}", index % size.queues)),
            am: None,
            ..AppEntry::named(format!("app-{index}")).running(tasks.clone())
        };
        let nodes = |batch: u32| {
            List::one(NodeEntry {
                name: Some(format!("n{batch}-")),
                count: i64::from(NODES_PER_BATCH).into(),
                memory: i64::from(SLOTS * 1024).into(),
                ..NodeEntry::default()
            })
        };
        let later = |batch| EventEntry {
            at: i64::from(batch * 1000 / NODES).into(),
            action: EventAction::AddNodes(nodes(batch)),
        };
        Document::new(ScenarioFile {
            models,
            queues: (0..size.queues).map(|index| (format!("root.q{index}"), Some(queue.clone()))).collect(),
            nodes: nodes(0),
            apps: (0..size.apps).map(app).collect(),
            events: (1..NODES / NODES_PER_BATCH).map(later).collect(),
            until: (ROUND + ROUND).millis().into(),
            ..ScenarioFile::new(if design.is_fair() { SchedulerKind::Fair } else { SchedulerKind::Capacity })
        })
    }
}

impl Trial {
    /// False once the measured round is over.
    fn advance(&mut self, size: Size) -> bool {
        let (end, next) = (ROUND + ROUND, self.run.next().map_or(Time::NEVER, |(time, _)| time));
        while self.next_sample <= next && self.next_sample < end {
            self.start.get_or_insert_with(|| (self.run.allocations(), self.run.work_totals()));
            self.sample(size);
            self.next_sample = self.next_sample + SAMPLE_INTERVAL;
        }
        next < end && self.run.advance(Detail::Silent).is_some()
    }

    /// Queues are due equal parts of what is running, and so are the applications of one queue.
    fn sample(&mut self, Size { queues, apps }: Size) {
        let containers = |memory: i64| (memory / 1024) as u64;
        let running = containers(self.run.used().memory());
        for (app, _, used, _) in self.run.demands() {
            let siblings = (apps - app.0 as u32 % queues).div_ceil(queues);
            self.excess += containers(used.memory()).saturating_sub(running.div_ceil(u64::from(queues * siblings)));
        }
        self.running += running;
    }

    fn read(&self, size: Size, design: Design) -> Reading {
        let ((allocations, before), after) = (self.start.unwrap_or_default(), self.run.work_totals());
        let sorting = |totals: WorkTotals| totals.sorting_under_lock + totals.sorting_aside;
        let (heartbeats, proposals) = (after.heartbeats - before.heartbeats, after.proposals - before.proposals);
        Reading {
            design,
            size,
            containers_per_second: (self.run.allocations() - allocations) as f64 / ROUND.seconds(),
            // Work is booked as it begins, so the last of it can reach past the end.
            sorting: ((sorting(after) - sorting(before)).seconds() / ROUND.seconds()).min(1.0),
            fairness_lost: self.excess as f64 / self.running.max(1) as f64,
            heartbeat_wait: Time::from_micros((after.waited - before.waited).micros() / heartbeats.max(1) as i64),
            refused: (proposals > 0).then(|| (after.refusals - before.refusals) as f64 / proposals as f64),
        }
    }
}
