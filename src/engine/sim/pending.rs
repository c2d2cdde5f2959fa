//! What can still change a run in which nothing is happening: work that is under way, and the schedulers' timers.

use super::{Life, SimEvent, Simulation};
use crate::engine::config::Problem;
use crate::engine::config::capacity::{CapacitySettings, NodeSorting, StartupSettings};
use crate::engine::config::fair::FairSettings;
use crate::engine::java;
use crate::engine::model::{LONGEST_RUN, Resource, Time};
use crate::engine::scheduler::{Attempt, Purpose, SchedulerKind};

/// One change can take several turns of each periodic pass to bring about the next.
const TURNS: f64 = 3.0;
/// How often Fair removes empty queues.
const FAIR_CLEAN_UP: Time = Time::from_millis(10_000);

/// Something that may change the run when it is due.
pub(super) struct Pending {
    /// Never, for a check that recurs and is not worth waiting for.
    pub began: Time,
    pub due: Time,
}

impl Simulation {
    pub(super) fn pending(&self) -> impl Iterator<Item = Pending> {
        let speculates = self.cluster.models.tasks.speculator.is_some();
        let tasks = || {
            self.node_managers.iter().flat_map(|manager| &manager.processes).filter(|process| process.task.is_some())
        };
        let running = tasks().map(|task| Pending { began: task.started, due: task.ends });
        let speculation = tasks().filter(move |_| speculates).map(|_| Pending { began: Time::NEVER, due: self.now() });
        let planned = self.queue.all_but_node_heartbeats().filter_map(|(due, event)| {
            let began = self.began(event)?;
            Some(Pending { began, due })
        });
        running.chain(speculation).chain(planned).chain(self.pending_bookings())
    }

    /// When the wait for some planned work began. `None` if the work is routine, or has become pointless.
    fn began(&self, event: SimEvent) -> Option<Time> {
        match event {
            SimEvent::Expiry(_, container) if self.cluster.is_live(container) => Some(self.cluster[container].since),
            SimEvent::Deadline(app) if !self.apps[app.0].state.has_ended() => Some(self.cluster[app].submitted),
            SimEvent::Am(app, _) if self.apps[app.0].state == Life::Starting => Some(self.cluster[app].attempt.started),
            SimEvent::Watch(node)
                if self.node_managers[node.index()].processes.iter().any(|process| process.task.is_some()) =>
            {
                Some(Time::NEVER)
            }
            _ => None,
        }
    }

    /// Room that the constraint-based scheduler has promised comes free when the promise runs out.
    fn pending_bookings(&self) -> impl Iterator<Item = Pending> {
        let promises = self.bookings().into_iter().filter(|booking| !matches!(booking.purpose, Purpose::Spare(_)));
        let standing = promises.filter(|booking| self.now() < booking.to && booking.to < Time::NEVER);
        standing.map(|booking| Pending { began: self.cluster[booking.app].submitted, due: booking.to })
    }

    /// With nothing pending, the longest time that can pass between one change and the next. It errs on the long side.
    pub(super) fn longest_silence(&self) -> Time {
        if self.apps_ended == self.apps.len() {
            return Time::ZERO;
        }
        let mut timers = vec![self.heartbeat_round().scaled(TURNS), self.cluster.settings.am_interval.scaled(TURNS)];
        // A timer that was planned before an edit keeps its old time.
        let duties = self.queue.all_but_node_heartbeats().filter(|(_, event)| matches!(event, SimEvent::Timer(_)));
        timers.extend(duties.map(|(due, _)| due - self.now()).filter(|wait| *wait <= LONGEST_RUN).max());
        let own = match self.scenario.scheduler {
            SchedulerKind::Capacity => self.capacity_timers(),
            SchedulerKind::Fair => self.fair_timers(),
            SchedulerKind::Fifo | SchedulerKind::Deadline | SchedulerKind::Constraint => Ok(Vec::new()),
        };
        timers.extend(own.unwrap_or_else(|_| vec![LONGEST_RUN]));
        // A longer one is somebody's way to say "never".
        timers.into_iter().filter(|timer| *timer <= LONGEST_RUN).fold(Time::ZERO, |sum, timer| sum + timer)
    }

    /// The time in which every node's heartbeat is handled once. It grows where scheduling takes time.
    fn heartbeat_round(&self) -> Time {
        let work = self.cluster.models.work;
        let slowest = self.cluster.meter.spans.iter().map(|span| span.until - span.from).max().unwrap_or_default();
        let busy = Time::from_micros(slowest.micros().saturating_mul(2 * self.cluster.nodes.count() as i64));
        let sorting = work.background.map_or(Time::ZERO, |model| model.period);
        let sleeping = work.asynchronous.map_or(Time::ZERO, |model| model.interval);
        self.tick() + busy + sorting + sleeping
    }

    fn capacity_timers(&self) -> Result<Vec<Time>, Problem> {
        let startup = StartupSettings::read(&self.scenario.settings.scheduling()?, &self.cluster.settings)?;
        let properties = self.settings.scheduling()?;
        // Absolute resources may be valid for the cluster as it is, or only as it was at the start.
        let settings = CapacitySettings::read(&properties, &startup, self.total())
            .or_else(|_| CapacitySettings::read(&properties, &startup, Resource::ZERO))?;
        let mut timers = Vec::new();
        if let Some(preemption) = settings.preemption {
            // A warning lapses after twice the wait, and can then be given again.
            timers.extend([preemption.interval.scaled(TURNS), preemption.wait_before_kill.scaled(2.0)]);
            timers.extend(preemption.balancing_wait);
        }
        timers.extend(settings.rebalance_interval.map(|interval| interval.scaled(TURNS)));
        if let NodeSorting::Every(interval) = startup.node_sorting {
            timers.push(interval.scaled(TURNS));
        }
        // Delay scheduling lets at most one chance pass for each node, and a round may bring only one.
        if self.attempts().any(requests_for_places) {
            timers.push(self.heartbeat_round().scaled(self.cluster.nodes.count() as f64));
        }
        // A request earns one more reservation as those that it has are renewed. The largest takes longest.
        let reservations = self.attempts().map(|attempt| attempt.reserved_nodes().count()).max().unwrap_or_default();
        if reservations > 0 {
            let (largest, smallest) = (settings.maximum_allocation, startup.minimum_allocation);
            let steps =
                (largest.memory() / smallest.memory().max(1)).max(largest.vcores() / smallest.vcores().max(1)) + 1;
            timers.push(self.heartbeat_round().scaled((reservations + 1) as f64 * steps as f64));
        }
        Ok(timers)
    }

    fn fair_timers(&self) -> Result<Vec<Time>, Problem> {
        // Fair reads these at its start only.
        let settings = FairSettings::read(&self.scenario.settings.scheduling()?, &mut Vec::new())?;
        let mut timers = vec![settings.update_interval.scaled(TURNS), FAIR_CLEAN_UP];
        if let Some(thresholds) = settings.locality_delay.filter(|_| self.attempts().any(requests_for_places)) {
            let rounds = thresholds.map(|part| f64::from(part.max(0.0)) * self.cluster.nodes.count() as f64 + 2.0);
            timers.extend(rounds.map(|rounds| self.heartbeat_round().scaled(rounds)));
        }
        if let Some(preemption) = settings.preemption {
            timers.push(preemption.wait_before_kill);
            if self.scheduler.queues(&self.cluster).iter().any(|queue| queue.starves_at.is_some()) {
                timers.extend(self.longest_preemption_timeout());
                timers.push(preemption.cool_down.max(Time::ZERO).scaled(TURNS));
            }
        }
        Ok(timers)
    }

    fn longest_preemption_timeout(&self) -> Option<Time> {
        let elements = self.settings.allocations.descendants();
        let timeouts = elements.iter().filter(|element| element.tag.ends_with("PreemptionTimeout"));
        let seconds = timeouts.filter_map(|element| java::parse_long(element.text.trim()));
        let times = seconds.map(|seconds| Time::from_millis(seconds.wrapping_mul(1000)));
        times.filter(|timeout| (Time::ZERO..=LONGEST_RUN).contains(timeout)).max()
    }

    fn attempts(&self) -> impl Iterator<Item = &Attempt> {
        self.cluster.apps().map(|(_, app)| &app.attempt)
    }
}

fn requests_for_places(attempt: &Attempt) -> bool {
    attempt.requests.iter().any(|(key, _)| attempt.requests.places(key) > 1)
}
