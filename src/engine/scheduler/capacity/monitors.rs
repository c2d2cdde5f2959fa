//! The two periodic monitors, which a refresh can start and stop.

use std::collections::BTreeMap;

use super::Capacity;
use super::killable::KillableSeen;
use crate::engine::model::{ContainerId, Time};
use crate::engine::scheduler::{Cluster, Timer};

#[derive(Clone, Debug, Default)]
pub(super) struct Monitors {
    started: u32,
    preemption: Option<Monitor>,
    rebalancing: Option<Monitor>,
    /// When each container was warned of its preemption.
    pub warned: BTreeMap<ContainerId, Time>,
    pub killable: KillableSeen,
}

#[derive(Clone, Copy, Debug)]
struct Monitor {
    /// Tells its wake-ups from those of a monitor that was stopped.
    number: u32,
    interval: Time,
}

impl Capacity {
    pub(super) fn start_or_stop_monitors(&mut self, cluster: &mut Cluster) {
        let Monitors { started, preemption, rebalancing, warned, killable } = &mut self.monitors;
        let mut follow = |monitor: &mut Option<Monitor>, interval: Option<Time>, timer: fn(u32) -> Timer| {
            *monitor = interval.map(|interval| {
                monitor.unwrap_or_else(|| {
                    *started += 1;
                    cluster.wake_at(cluster.now, timer(*started));
                    Monitor { number: *started, interval }
                })
            });
        };
        follow(preemption, self.settings.preemption.map(|settings| settings.interval), Timer::Preemption);
        follow(rebalancing, self.settings.rebalance_interval, Timer::QueueManagement);
        if preemption.is_none() {
            (*warned, *killable) = Default::default();
        }
    }

    /// The monitor learns of a new interval during a round, so the old one passes once more.
    pub(super) fn wake_preemption(&mut self, cluster: &mut Cluster, number: u32) {
        if let (Some(monitor), Some(settings)) = (&mut self.monitors.preemption, self.settings.preemption)
            && monitor.number == number
        {
            cluster.wake_at(cluster.now + monitor.interval, Timer::Preemption(number));
            monitor.interval = settings.interval;
            self.preemption_round(cluster, settings);
        }
    }

    pub(super) fn wake_rebalancing(&mut self, cluster: &mut Cluster, number: u32) {
        let Some(monitor) = self.monitors.rebalancing.filter(|monitor| monitor.number == number) else { return };
        cluster.wake_at(cluster.now + monitor.interval, Timer::QueueManagement(number));
        for queue in self.queues.top_down() {
            if self.queues[queue].settings.auto_creation.as_ref().is_some_and(|creation| !creation.refuses_when_full) {
                self.rebalance_leaves(cluster, queue);
            }
        }
        self.publish_guarantees(cluster);
    }
}
