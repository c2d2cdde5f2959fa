//! Speculative execution: which slow tasks get a copy, and what happens when one of the two finishes.

use std::collections::{BTreeMap, BTreeSet};

use super::{Am, Assignment, Running};
use crate::engine::config::models::Speculator;
use crate::engine::model::{ContainerId, Name, NodeId, Request, Time};
use crate::engine::scheduler::{Cluster, Container};
use crate::engine::trace::Step;
use crate::engine::trace::models::{Lag, ModelStep, TaskAttempt};

/// What the tasks that have finished did. It is kept only where the scenario mentions speculation.
#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    /// By group, in score per second.
    rates: BTreeMap<usize, Vec<f64>>,
    on_node: BTreeMap<NodeId, u32>,
    /// The slow nodes that have been told of.
    shunned: BTreeSet<NodeId>,
}

/// The running tasks as the speculator sees them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Survey {
    /// By group and task, each original before its copy.
    pub gauges: Vec<Gauge>,
    /// How many copies may run at once in the whole cluster, under LATE.
    pub cap: Option<u32>,
    /// The copies of other applications, which count against that cap.
    pub other_copies: u32,
    /// The nodes that get no copy, with their total progress; and the threshold that they are below.
    pub slow_nodes: (Vec<(NodeId, f64)>, f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gauge {
    pub attempt: TaskAttempt,
    pub group: usize,
    pub is_copy: bool,
    pub has_twin: bool,
    pub has_phases: bool,
    pub score: f64,
    pub elapsed: Time,
    /// What it is held against: under classic the score, and under LATE the rate, below which it lags.
    pub bar: Option<f64>,
    /// Set if it deserves a copy.
    pub lag: Option<Lag>,
}

impl Gauge {
    /// In score per second.
    pub fn rate(&self) -> Option<f64> {
        (self.elapsed > Time::ZERO).then(|| self.score / self.elapsed.seconds())
    }

    pub fn time_left(&self) -> Option<Time> {
        (self.score > 0.0).then(|| self.elapsed.scaled((1.0 - self.score) / self.score))
    }
}

impl Survey {
    /// Under a cap, those of all applications.
    pub fn copies(&self) -> u32 {
        let own = self.gauges.iter().filter(|gauge| gauge.is_copy && gauge.has_twin).count() as u32;
        own + self.other_copies
    }

    /// The tasks that should get a copy now, the most deserving first.
    fn stragglers(&self) -> Vec<(&Gauge, Lag)> {
        let mut lagging: Vec<_> = self.gauges.iter().filter_map(|gauge| Some((gauge, gauge.lag?))).collect();
        let merit = |lag: Lag| match lag {
            Lag::Classic { score, .. } => -score,
            Lag::Late { left, .. } => left.seconds(),
        };
        lagging.sort_by(|(_, a), (_, b)| merit(*b).total_cmp(&merit(*a)));
        lagging.truncate(self.cap.map_or(usize::MAX, |cap| cap.saturating_sub(self.copies()) as usize));
        lagging
    }
}

impl Am {
    /// `done` gives the part of its work that an attempt has done.
    pub fn survey(&self, cluster: &Cluster, done: impl Fn(&TaskAttempt) -> f64) -> Survey {
        let gauge = |running: &Running| {
            let traits = &self.groups[running.group].spec().traits;
            Gauge {
                attempt: running.attempt,
                group: running.group,
                is_copy: running.is_copy,
                has_twin: running.twin.is_some(),
                has_phases: traits.phases.is_some(),
                score: traits.score(done(&running.attempt)),
                elapsed: cluster.now - running.started,
                bar: None,
                lag: None,
            }
        };
        let mut survey = Survey { gauges: self.running.values().map(gauge).collect(), ..Survey::default() };
        survey.gauges.sort_by_key(|gauge| (gauge.group, gauge.attempt.task, gauge.is_copy, gauge.attempt.container));
        let Some(speculator) = cluster.models.tasks.speculator else { return survey };
        for of_group in survey.gauges.chunk_by_mut(|a, b| a.group == b.group) {
            self.judge(of_group, speculator, cluster.models.tasks.min_run_time);
        }
        if let (Speculator::Late { cap, slow_node, .. }, Some(first)) = (speculator, survey.gauges.first()) {
            let slot =
                self.groups[first.group].spec().size.memory().max(cluster.settings.minimum_allocation.memory()).max(1);
            let slots: i64 = cluster.nodes.in_hash_order().map(|node| cluster[node].total.memory() / slot).sum();
            // Fewer than 1.6 copies run while one does, so a second may start. The nudge undoes a float's error.
            survey.cap = Some((cap * slots as f64 - 1e-9).ceil().max(0.0) as u32);
            survey.slow_nodes = self.slow_nodes(&survey.gauges, cluster, slow_node);
        }
        survey
    }

    /// How many of its copies are racing their originals.
    pub fn running_copies(&self, cluster: &Cluster) -> u32 {
        let copies = self.running.values().filter(|running| running.is_copy && running.twin.is_some());
        copies.filter(|copy| cluster.is_live(copy.attempt.container)).count() as u32
    }

    /// Holds each running task of one group against the others.
    fn judge(&self, gauges: &mut [Gauge], speculator: Speculator, min_run_time: Time) {
        let (group, tasks) = (gauges[0].group, &self.groups[gauges[0].group]);
        let by_task = || gauges.chunk_by(|a, b| a.attempt.task == b.attempt.task);
        let bar = match speculator {
            Speculator::Classic { gap } => {
                let running: f64 = by_task().map(|tries| tries.iter().map(|one| one.score).fold(0.0, f64::max)).sum();
                (f64::from(tasks.count() - tasks.unfinished()) + running) / f64::from(tasks.count()) - gap
            }
            Speculator::Late { slow_task, .. } => {
                let finished = self.record.rates.get(&group).into_iter().flatten().copied();
                percentile(by_task().filter_map(|tries| tries[0].rate()).chain(finished).collect(), slow_task)
            }
        };
        for gauge in gauges {
            let (score, may_be_copied) =
                (gauge.score, !gauge.has_twin && gauge.score < 1.0 && gauge.elapsed >= min_run_time);
            gauge.bar = Some(bar);
            gauge.lag = match speculator {
                _ if !may_be_copied => None,
                Speculator::Classic { gap } => {
                    is_below(score, bar).then_some(Lag::Classic { score, mean: bar + gap, gap })
                }
                Speculator::Late { .. } => (gauge.rate().filter(|&rate| is_below(rate, bar)).zip(gauge.time_left()))
                    .map(|(rate, left)| Lag::Late { score, rate, threshold: bar, left }),
            };
        }
    }

    /// A node's total progress is the sum of the scores of all that it has run.
    fn slow_nodes(&self, gauges: &[Gauge], cluster: &Cluster, part: f64) -> (Vec<(NodeId, f64)>, f64) {
        let finished = |node| f64::from(self.record.on_node.get(&node).copied().unwrap_or_default());
        let mut totals: BTreeMap<NodeId, f64> =
            cluster.nodes.in_hash_order().map(|node| (node, finished(node))).collect();
        for gauge in gauges {
            totals.entry(gauge.attempt.node).and_modify(|total| *total += gauge.score);
        }
        let threshold = percentile(totals.values().copied().collect(), part);
        (totals.into_iter().filter(|&(_, total)| is_below(total, threshold)).collect(), threshold)
    }

    /// The asks for copies that have changed, and the hosts on which none should come. Real tasks go first.
    pub fn request_copies(&mut self, survey: &Survey, cluster: &mut Cluster) -> (Vec<Request>, Vec<Name>) {
        let wanted =
            if survey.gauges.is_empty() || self.has_waiting_tasks() { Vec::new() } else { survey.stragglers() };
        for &(&Gauge { attempt, .. }, lag) in &wanted {
            if self
                .running
                .get_mut(&attempt.container)
                .is_some_and(|running| !std::mem::replace(&mut running.is_suspect, true))
            {
                cluster.trace.decide(|| Step::Model(ModelStep::Straggles { attempt, lag }));
            }
        }
        self.wants_copies = !wanted.is_empty();
        let first_id = self.groups.len();
        let count = |group| wanted.iter().filter(|(gauge, _)| gauge.group == group).count() as u32;
        let groups = self.groups.iter_mut().enumerate();
        let requests =
            groups.filter_map(|(index, tasks)| tasks.changed_copies(first_id + index, count(index))).collect();
        let Some((first, _)) = wanted.first() else { return (requests, Vec::new()) };

        let (slow, threshold) = (&survey.slow_nodes.0, survey.slow_nodes.1);
        for &(node, progress) in slow.iter().filter(|(node, _)| self.record.shunned.insert(*node)) {
            let app = first.attempt.container.app;
            cluster.trace.decide(|| Step::Model(ModelStep::NodeShunned { app, node, progress, threshold }));
        }
        // A copy beside its original would be as slow.
        let home = Some(first.attempt.node).filter(|&home| wanted.iter().all(|(gauge, _)| gauge.attempt.node == home));
        (requests, slow.iter().map(|&(node, _)| node).chain(home).map(|node| cluster[node].host.clone()).collect())
    }

    /// Whether the container was asked for to run a copy.
    pub fn is_for_a_copy(&self, container: &Container) -> bool {
        usize::try_from(container.key.id).is_ok_and(|id| id >= self.groups.len())
    }

    /// Starts a copy of the task that deserves one most by now, or else gives the container back.
    pub fn assign_copy(
        &mut self,
        container: &Container,
        survey: &Survey,
        cluster: &Cluster,
    ) -> Option<(Assignment, ModelStep)> {
        let (group, node) = (container.key.id as usize - self.groups.len(), container.node);
        self.groups[group].request_copies_again();
        let is_slow = survey.slow_nodes.0.iter().any(|&(slow, _)| slow == node);
        let suits = |(gauge, _): &(&Gauge, Lag)| gauge.group == group && gauge.attempt.node != node && !is_slow;
        let Some((&Gauge { attempt: original, .. }, lag)) = survey.stragglers().into_iter().find(suits) else {
            self.unwanted.push(container.id);
            return None;
        };
        let assignment = self.groups[group].copy(original.task, &cluster[node], &cluster.nodes);
        let running = Running {
            is_copy: true,
            twin: Some(original.container),
            ..self.start(container, &assignment, cluster.now)
        };
        self.running.insert(container.id, running);
        self.pair(original.container, Some(container.id));
        Some((assignment, ModelStep::Copied { copy: running.attempt, original, lag }))
    }

    /// Notes how quick a finished task was, and kills its twin.
    pub(super) fn task_won(&mut self, winner: Running, cluster: &mut Cluster) {
        if cluster.models.tasks.keeps_record {
            let seconds = (cluster.now - winner.started).seconds();
            self.record.rates.entry(winner.group).or_default().push(1.0 / seconds);
            *self.record.on_node.entry(winner.attempt.node).or_default() += 1;
        }
        if let Some(loser) = winner.twin.and_then(|twin| self.running.remove(&twin)) {
            self.unwanted.push(loser.attempt.container);
            let (by_copy, wasted) = (winner.is_copy, cluster.now - loser.started);
            let (winner, loser) = (winner.attempt, loser.attempt);
            cluster.trace.decide(|| Step::Model(ModelStep::RaceWon { winner, loser, by_copy, wasted }));
        }
    }

    pub(super) fn pair(&mut self, container: ContainerId, twin: Option<ContainerId>) {
        self.running.entry(container).and_modify(|running| running.twin = twin);
    }
}

/// The value that at most this part of all the values are below.
fn percentile(mut values: Vec<f64>, part: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    let index = ((part * values.len() as f64 + 1e-9) as usize).min(values.len().saturating_sub(1));
    values.get(index).copied().unwrap_or_default()
}

/// Equal tasks must not differ by the error of a float.
fn is_below(value: f64, bar: f64) -> bool {
    value < bar - 1e-9
}
