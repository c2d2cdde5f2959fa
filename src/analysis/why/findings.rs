//! The few things in a whole run that stand out, each with its cause and its moment.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::answer::no_share;
use super::notes::{Kind, Notes, end_of_piece};
use super::wait::is_alike;
use super::{Answer, Fact, Wait};
use crate::config::{Problem, SchedulerKind};
use crate::model::{AppId, QueueId, RequestKey, Time};
use crate::sim::{Picture, Position, Simulation, Timeline};
use crate::trace::Step;

/// A longer run is surveyed only this far.
const MOST_PIECES: usize = 1_000_000;
const MOST_OF_A_KIND: usize = 3;
const WAITS_EXAMINED: usize = 8;
/// A wait is long from this many heartbeat intervals on.
const LONG_WAIT_TICKS: i64 = 5;
const SETTLING_TICKS: i64 = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub position: Position,
    /// It has one fact.
    pub answer: Answer,
    /// Of a wait: how long the application goes without a grant.
    pub waited: Option<Time>,
}

/// Goes through a run a slice at a time, so that a page stays alive meanwhile.
pub struct Survey {
    run: Simulation,
    pieces: usize,
    notes: Notes,
    refusals: Vec<(Position, Fact)>,
    queues_used: BTreeSet<QueueId>,
    /// When most memory was first in use, and how much.
    peak: (Position, i64),
    /// Each asking application: when it was last served, and its asks.
    asking: BTreeMap<AppId, (Time, BTreeMap<RequestKey, u32>)>,
    /// Each application's longest time without a grant, and when that began.
    longest: BTreeMap<AppId, (Time, Time)>,
    /// Set once the run has been followed: the waits still to be explained, the longest last.
    to_examine: Option<Vec<(AppId, (Time, Time))>>,
    findings: Vec<Finding>,
}

impl Survey {
    pub fn new(timeline: &Timeline) -> Result<Self, Problem> {
        Ok(Self {
            run: Simulation::new(timeline.scenario().clone())?,
            pieces: 0,
            notes: Notes::default(),
            refusals: Vec::new(),
            queues_used: BTreeSet::new(),
            peak: Default::default(),
            asking: BTreeMap::new(),
            longest: BTreeMap::new(),
            to_examine: None,
            findings: Vec::new(),
        })
    }

    /// Follows at most `budget` pieces of work, or explains one wait. True once all is done.
    pub fn advance(&mut self, timeline: &Timeline, budget: usize) -> bool {
        match self.to_examine.as_mut().map(Vec::pop) {
            None if !self.follow(budget) => self.sum_up(timeline),
            None => {}
            Some(Some((app, (waited, since)))) => self.examine(timeline, app, waited, since),
            Some(None) => return true,
        }
        false
    }

    /// In order of time.
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = self.findings.clone();
        findings.sort_by_key(|finding| finding.position);
        findings
    }

    /// Where the survey stopped, if the run was too long for it.
    pub fn cut_short_at(&self) -> Option<Time> {
        (self.pieces >= MOST_PIECES).then(|| self.run.now())
    }

    /// False once there is no more to follow.
    fn follow(&mut self, budget: usize) -> bool {
        for _ in 0..budget {
            if self.pieces >= MOST_PIECES || !self.notes.follow(&mut self.run) {
                return false;
            }
            self.pieces += 1;
            if self.run.used().memory > self.peak.1 {
                self.peak = (end_of_piece(&self.run), self.run.used().memory);
            }
            for index in 0..self.run.steps().len() {
                self.see(index);
            }
        }
        true
    }

    fn see(&mut self, index: usize) {
        let now = self.run.now();
        match self.run.steps()[index] {
            Step::Refused { ref command, ref reason, .. } if self.refusals.len() < MOST_OF_A_KIND => {
                self.refusals.push((
                    end_of_piece(&self.run),
                    Fact::Refused { command: command.clone(), reason: reason.clone() },
                ));
            }
            Step::Accepted { queue, .. } | Step::Moved { to: queue, .. } => {
                self.queues_used.insert(queue);
            }
            Step::Asked { app, key, count, .. } => self.change_ask(app, key, |_| count),
            Step::AskReturned { container, key, .. } => self.change_ask(container.app, key, |count| count + 1),
            Step::Granted { container, key, .. } => {
                self.measure_wait(container.app);
                self.change_ask(container.app, key, |count| count.saturating_sub(1));
                self.asking.entry(container.app).and_modify(|(since, _)| *since = now);
            }
            Step::Finished { app, .. } | Step::Restarted { app, .. } => {
                self.measure_wait(app);
                self.asking.remove(&app);
            }
            _ => {}
        }
    }

    fn change_ask(&mut self, app: AppId, key: RequestKey, change: impl FnOnce(u32) -> u32) {
        let (_, asks) = self.asking.entry(app).or_insert((self.run.now(), BTreeMap::new()));
        let count = asks.entry(key).or_default();
        *count = change(*count);
        if asks.values().all(|&count| count == 0) {
            self.asking.remove(&app);
        }
    }

    fn measure_wait(&mut self, app: AppId) {
        if let Some(&(since, _)) = self.asking.get(&app) {
            let (waited, longest) = (self.run.now() - since, self.longest.entry(app).or_default());
            if waited > longest.0 {
                *longest = (waited, since);
            }
        }
    }

    fn sum_up(&mut self, timeline: &Timeline) {
        self.asking.keys().copied().collect::<Vec<_>>().into_iter().for_each(|app| self.measure_wait(app));
        let long = Time::from_millis(self.run.tick().millis().saturating_mul(LONG_WAIT_TICKS));
        let mut waits: Vec<_> =
            std::mem::take(&mut self.longest).into_iter().filter(|(_, (waited, _))| *waited >= long).collect();
        waits.sort_by_key(|&(_, (waited, _))| Reverse(waited));
        self.to_examine = Some(waits.into_iter().take(WAITS_EXAMINED).rev().collect());

        let (mut facts, mut counts) = (std::mem::take(&mut self.refusals), BTreeMap::new());
        for ((kind, _), noted) in std::mem::take(&mut self.notes.facts) {
            let most = if matches!(kind, Kind::Refusal | Kind::Preemption) { MOST_OF_A_KIND } else { 1 };
            let count = counts.entry(kind).or_insert(0);
            if *count < most && !matches!(noted.1, Fact::Placed { is_surprise: false, .. }) {
                *count += 1;
                facts.push(noted);
            }
        }
        let busiest = timeline.frame(self.peak.0).picture;
        facts.extend(self.idle_queue(&busiest).into_iter().chain(overbooked(&busiest)).map(|fact| (self.peak.0, fact)));
        for (position, fact) in facts {
            let answer = Answer { scheduler: busiest.scheduler, names: self.run.names().clone(), facts: vec![fact] };
            self.findings.push(Finding { position, answer, waited: None });
        }
    }

    /// A leaf that never gets an application, beside one that has a share. Fair makes `default` unasked.
    fn idle_queue(&self, picture: &Picture) -> Option<Fact> {
        let is_unused = |id| !self.queues_used.contains(&id) && self.run.names().queue(id) != "default";
        let unused = picture.queues.iter().filter(|queue| queue.is_leaf && is_unused(queue.id));
        unused
            .filter_map(|queue| no_share(picture, queue))
            .find(|fact| matches!(fact, Fact::NoShare { busy: Some(_), .. }))
    }

    /// Asks well into the wait, but early enough for a change to help.
    fn examine(&mut self, timeline: &Timeline, app: AppId, waited: Time, since: Time) {
        let settled = self.run.tick().millis().saturating_mul(SETTLING_TICKS);
        let position = Position::end_of(since + Time::from_millis(settled.min(waited.millis() / 2)));
        let frame = timeline.frame(position);
        let mut answer = Answer { scheduler: frame.picture.scheduler, names: frame.names().clone(), facts: Vec::new() };
        answer.add_waits(timeline, &frame, app);
        answer.facts.truncate(1);
        let Some(wait) = wait_of(&answer) else { return };
        let mut known = self.findings.iter().filter_map(|finding| wait_of(&finding.answer));
        let is_news = known.clone().count() < MOST_OF_A_KIND
            && !known.any(|known| known.queue == wait.queue && is_alike(&known.cause, &wait.cause));
        if is_news && !wait.is_routine() {
            self.findings.push(Finding { position: frame.position, answer, waited: Some(waited) });
        }
    }
}

fn wait_of(answer: &Answer) -> Option<&Wait> {
    if let Some(Fact::Waits(wait)) = answer.facts.first() { Some(wait) } else { None }
}

fn overbooked(picture: &Picture) -> Option<Fact> {
    let node = picture.live_nodes().find(|node| node.free().vcores < 0 && node.free().memory >= 0)?;
    let ignores_vcores = picture.scheduler != SchedulerKind::Fair;
    ignores_vcores.then(|| Fact::Overbooked { node: node.id, used: node.used(), total: node.total })
}
