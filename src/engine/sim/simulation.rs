//! The event loop. Stepping, playing and seeking all go through [`Simulation::advance`], so they cannot disagree.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::agenda::Agenda;
use super::apps::Application;
use super::watchdog::Watchdog;
use super::worker::Worker;
use super::{EndCause, Position, RunEnd};
use crate::engine::am::Orders;
use crate::engine::config::{Problem, Settings, YarnSettings, unsimulated};
use crate::engine::model::{AppId, ContainerId, CowVec, Name, NodeId, Resource, Time};
use crate::engine::scheduler::{Cluster, Scheduler, Timer};
use crate::engine::spec::{Action, AppSpec, LONGEST_RUN, Scenario};
use crate::engine::trace::{DecisionLog, Detail, Names, Step};

/// One piece of work. It runs to its end before the next begins, in this order within a millisecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SimEvent {
    /// An index into the scenario's events.
    Scenario(usize),
    Submission(AppId),
    /// Expiries are numbered as their containers are collected.
    Expiry(u32, ContainerId),
    Timer(Timer),
    /// The application's deadline has just passed.
    Deadline(AppId),
    /// A node looks at its tasks.
    Watch(NodeId),
    /// A call from the ApplicationMaster of this attempt.
    Am(AppId, u32),
    Heartbeat(NodeId),
}

/// The whole state of a run between two pieces of work. A clone is a checkpoint.
#[derive(Clone)]
pub struct Simulation {
    pub(super) scenario: Rc<Scenario>,
    pub(super) settings: Rc<Settings>,
    pub(super) cluster: Cluster,
    pub(super) scheduler: Box<dyn Scheduler>,
    pub(super) apps: CowVec<Application, 32>,
    pub(super) app_ids: BTreeMap<Name, AppId>,
    /// Orders for ApplicationMasters whose applications are yet to be submitted.
    pub(super) early_orders: BTreeMap<Name, Orders>,
    /// By node.
    pub(super) workers: Vec<Worker>,
    pub(super) apps_ended: usize,
    pub(super) expiries: u32,
    /// Events and submissions are not in here but read off the scenario, so that its future can be swapped.
    pub(super) agenda: Agenda,
    pub(super) watchdog: Watchdog,
    events_done: usize,
    /// Before this time the scenario has no event or submission, and does not end.
    calm_until: Time,
    /// The last piece of work, and how many came before it in the same millisecond.
    last: Option<(SimEvent, u32)>,
}

impl Simulation {
    /// Starts the ResourceManager and registers the nodes, or says why Hadoop would not start.
    pub fn new(scenario: Rc<Scenario>) -> Result<Self, Problem> {
        let settings = scenario.settings.clone();
        let properties = settings.scheduling()?;
        let mut cluster = Cluster::new(YarnSettings::read(&properties)?, settings.models.clone());
        // The first piece of work reports the shares that the first nodes bring.
        cluster.trace.detail = Detail::Decisions;
        let scheduler = (scenario.scheduler.description().start)(&mut cluster, &settings, &properties)?;
        let mut simulation = Self {
            scenario: scenario.clone(),
            settings,
            cluster,
            scheduler,
            apps: CowVec::default(),
            app_ids: BTreeMap::new(),
            early_orders: BTreeMap::new(),
            workers: Vec::new(),
            apps_ended: 0,
            expiries: 0,
            agenda: Agenda::default(),
            watchdog: Watchdog::at(Time::ZERO),
            events_done: 0,
            calm_until: Time::ZERO,
            last: None,
        };
        simulation.add_nodes(&scenario.nodes);
        simulation.settle();
        let steps = std::mem::take(&mut simulation.cluster.trace.steps).into_iter();
        let shares: BTreeMap<_, _> =
            steps.flat_map(|step| if let Step::Shares(all) = step { all } else { Vec::new() }).collect();
        if !shares.is_empty() {
            simulation.cluster.trace.decide(|| Step::Shares(shares.into_iter().collect()));
        }
        Ok(simulation)
    }

    pub fn scenario(&self) -> &Rc<Scenario> {
        &self.scenario
    }

    /// The time of the last piece of work.
    pub fn now(&self) -> Time {
        self.cluster.now
    }

    pub fn names(&self) -> &Names {
        &self.cluster.names
    }

    /// The steps of the last piece of work.
    pub fn steps(&self) -> &[Step] {
        &self.cluster.trace.steps
    }

    /// The last piece of work.
    pub fn work(&self) -> Option<SimEvent> {
        self.last.map(|(work, _)| work)
    }

    /// The position of one of the last piece's steps.
    pub fn position(&self, step: usize) -> Position {
        Position { time: self.now(), event: self.last.map_or(0, |(_, event)| event), step }
    }

    /// The position of the next piece's first step, unless the run is over.
    pub fn next_position(&self) -> Option<Position> {
        self.next().map(|(time, _)| Position { time, event: self.event_at(time), step: 0 })
    }

    fn event_at(&self, time: Time) -> u32 {
        self.last.filter(|_| time == self.now()).map_or(0, |(_, event)| event + 1)
    }

    /// The settings in force, with every edit so far.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Settings in force that would change Hadoop's decisions but are not simulated.
    fn warnings(&self) -> Vec<Problem> {
        let mut warnings = unsimulated(&self.settings);
        warnings.extend(self.scheduler.warnings());
        warnings
    }

    /// The warnings now, and those that the scenario's `configure` events will bring.
    pub fn all_warnings(&self) -> Vec<Problem> {
        let (mut all, mut ahead) = (self.warnings(), self.clone());
        for event in &self.scenario.events[self.events_done..] {
            if matches!(&event.action, Action::Configure(edit) if ahead.configure(edit).is_ok()) {
                let new: Vec<Problem> = ahead.warnings().into_iter().filter(|warning| !all.contains(warning)).collect();
                all.extend(new);
            }
        }
        all
    }

    /// From 0 to 1: the part of the tasks that is done or given up, or of the time allowed if that is more.
    pub fn progress(&self) -> f64 {
        let tasks = |app: &Rc<AppSpec>| app.stages.iter().flatten().map(|group| u64::from(group.count)).sum::<u64>();
        let behind = |app: &Application| if app.stage.has_ended() { app.am.progress().1 } else { app.am.progress().0 };
        let done = self.apps.iter().map(behind).sum::<u64>() as f64
            / self.scenario.apps.iter().map(tasks).sum::<u64>().max(1) as f64;
        done.max(self.now().seconds() / self.scenario.until.seconds()).min(1.0)
    }

    /// What a clone takes in WebAssembly. It shares the applications that have ended.
    pub(super) fn rough_bytes(&self) -> usize {
        let large = self.cluster.nodes.all().len() + self.names().queue_paths.len() + self.apps.len() - self.apps_ended;
        1000 * large + 350 * self.cluster.containers().len()
    }

    /// The time between two heartbeats of one node.
    pub fn tick(&self) -> Time {
        self.cluster.settings.node_interval
    }

    /// Carries on under another scenario, which has to be the same up to and including the present millisecond.
    pub fn adopt(&mut self, scenario: Rc<Scenario>) {
        (self.scenario, self.calm_until) = (scenario, Time::ZERO);
    }

    /// What an application uses, and the total of what it asks for.
    pub fn demand(&self, app: AppId) -> (Resource, Resource) {
        let attempt = &self.cluster[app].attempt;
        (attempt.used, attempt.requests.pending())
    }

    /// Forgets heartbeats and all else that is planned, so that the scenario's next event or submission comes next.
    pub(crate) fn skip_to_input(&mut self) {
        self.agenda = Agenda::default();
    }

    /// What is due next, unless the run is over.
    #[inline]
    pub fn next(&self) -> Option<(Time, SimEvent)> {
        match self.agenda.first() {
            Some(planned) if planned.0 < self.calm_until && !self.may_be_over() => Some(planned),
            _ => self.next_of_all(),
        }
    }

    #[inline]
    fn may_be_over(&self) -> bool {
        self.apps_ended == self.scenario.apps.len() || self.watchdog.verdict().is_some()
    }

    /// The watchdog's verdict, unless an event or a submission will overturn it.
    fn early_end(&self) -> Option<EndCause> {
        let verdict = self.watchdog.verdict().filter(|_| self.scenario.stops_when_stuck)?;
        match (self.next_input(), verdict) {
            (Some((time, _)), _) if time <= LONGEST_RUN => None,
            (Some(_), EndCause::Stuck { since }) => Some(EndCause::YearLimit { since }),
            _ => Some(verdict),
        }
    }

    /// How the run has ended. `None` while it goes on.
    pub fn end(&self) -> Option<RunEnd> {
        if self.next().is_some() {
            return None;
        }
        let apps = self.scenario.apps.len();
        let unfinished = apps - self.apps.iter().filter(|app| app.stage.has_ended()).count();
        let since = self.watchdog.last_change;
        let cause = match self.early_end() {
            _ if unfinished == 0 => EndCause::Finished,
            Some(cause) => cause,
            None if !self.scenario.stops_when_stuck => EndCause::Until(self.scenario.until),
            None if self.next_input().is_none() && self.agenda.first().is_none() => EndCause::Stuck { since },
            None => EndCause::YearLimit { since },
        };
        Some(RunEnd { cause, unfinished, apps })
    }

    fn next_of_all(&self) -> Option<(Time, SimEvent)> {
        let input = self.next_input();
        let all_done = self.last.is_some() && input.is_none() && self.apps_ended == self.scenario.apps.len();
        let next = input.into_iter().chain(self.agenda.first()).min()?;
        let last_time = if all_done || self.early_end().is_some() { self.now() } else { self.scenario.until };
        (next.0 <= last_time).then_some(next)
    }

    fn next_input(&self) -> Option<(Time, SimEvent)> {
        let event =
            self.scenario.events.get(self.events_done).map(|event| (event.at, SimEvent::Scenario(self.events_done)));
        let submission =
            self.scenario.apps.get(self.apps.len()).map(|app| (app.at, SimEvent::Submission(AppId(self.apps.len()))));
        event.into_iter().chain(submission).min()
    }

    /// Does the next piece of work, with all that it causes, and says what it was.
    pub fn advance(&mut self, detail: Detail) -> Option<SimEvent> {
        let (time, work) = self.next()?;
        if self.last.is_some() {
            self.cluster.trace.steps.clear();
            self.cluster.trace.preemption.clear();
        }
        self.last = Some((work, self.event_at(time)));
        self.cluster.now = time;
        // The watchdog reads the decisions.
        let is_watched = self.scenario.stops_when_stuck;
        self.cluster.trace.detail = if is_watched { detail.max(Detail::Decisions) } else { detail };
        if time >= self.calm_until {
            self.calm_until = self.next_input().map_or(Time::NEVER, |(time, _)| time).min(self.scenario.until);
        }
        self.agenda.strike(work);
        match work {
            SimEvent::Scenario(index) => {
                self.events_done += 1;
                self.apply_event(index);
            }
            SimEvent::Submission(app) => self.submit(app),
            SimEvent::Expiry(_, container) => self.expire(container),
            SimEvent::Timer(timer) => self.scheduler.wake(&mut self.cluster, timer),
            SimEvent::Deadline(app) => self.deadline_passes(app),
            SimEvent::Watch(node) => self.watch(node),
            SimEvent::Am(app, attempt) => self.am_calls(app, attempt),
            SimEvent::Heartbeat(node) => self.take_lock(node),
        }
        self.settle();
        self.stir_threads(work);
        if is_watched {
            self.run_watchdog(work);
            if detail == Detail::Silent {
                self.cluster.trace.steps.clear();
            }
        }
        Some(work)
    }

    /// Runs to the end and gives the decision log. `on_progress` sees the state after each piece of work.
    pub fn decisions(mut self, mut on_progress: impl FnMut(&Self)) -> String {
        let mut log = DecisionLog::default();
        while self.advance(Detail::Decisions).is_some() {
            log.add(self.now(), self.steps(), self.names());
            on_progress(&self);
        }
        log.finish(self.names())
    }

    #[inline]
    pub(super) fn plan(&mut self, time: Time, work: SimEvent) {
        self.agenda.add((time, work));
    }
}
