//! Reducers wait for the maps. If they hold all that the job can get, it kills some of them so that maps can run.

use super::{MapReduceAm, report};
use crate::engine::am::{AmContext, AmTimer, Launch};
use crate::engine::model::{Resource, Role, Time};
use crate::engine::trace::mapreduce::{MapReduceStep, Starvation, StarvationCause};

impl MapReduceAm {
    /// Hadoop: `RMContainerAllocator#preemptReducesIfNeeded`
    pub(super) fn starvation(&self, now: Time) -> Option<Starvation> {
        if !self.has_only_waiting_maps() {
            return None;
        }
        let starved = |delay: Time, cause| {
            let late = self.waiting_maps.ages().take_while(|&(since, _)| delay == Time::ZERO || now - since > delay);
            let maps = late.map(|(_, count)| count).sum();
            (maps > 0).then_some(Starvation { maps, cause })
        };
        let (headroom, requested_reduces) = (self.attempt.headroom, self.attempt.requested_reduces.len() as u32);
        let has_room = self.fitting(headroom - self.spec.reduce_size * requested_reduces, self.spec.map_size) > 0;
        let no_room = StarvationCause::NoRoom { headroom, requested_reduces };
        let unconditional = self.spec.unconditional_preempt_delay;
        unconditional
            .and_then(|delay| starved(delay, StarvationCause::Waited(delay)))
            .or_else(|| starved(self.spec.preempt_delay, no_room).filter(|_| !has_room))
    }

    /// It makes room for at least one map, and for no more than all that starve. Between those, the preemption limit
    /// is the part of the job's total that it frees.
    ///
    /// Hadoop: `RMContainerAllocator#preemptReducer`
    pub(super) fn preempt_reducers(&mut self, starvation: Starvation, context: &mut AmContext) -> Vec<Launch> {
        let count = self.attempt.requested_reduces.len() as u32;
        if count > 0 {
            self.ramp_down(count);
            report(context, MapReduceStep::ReducesWithdrawn { app: self.app, count, starvation });
        }
        let total = self.attempt.headroom + self.held_by_tasks();
        let for_one_map = self.reducers_worth(self.spec.map_size);
        let by_limit = self.reducers_worth(total.scale(self.spec.preemption_limit));
        let for_all_maps = self.reducers_worth(self.spec.map_size * starvation.maps);
        let wanted = for_one_map.max(by_limit).min(for_all_maps).max(0) as usize;

        // Hadoop takes those with the least progress. One that is killed already counts until its container has ended.
        let newest = self.attempt.running.newest_first(|task| task.label.role == Role::Reduce);
        let mut launches = Vec::new();
        for (container, task) in newest.into_iter().take(wanted).filter(|(_, task)| !task.is_killed) {
            let (node, number) = (task.node, task.label.number);
            report(context, MapReduceStep::ReducePreempted { container, node, number, starvation });
            launches.push(self.kill(container));
        }
        launches
    }

    /// The next time at which a waiting map's delay runs out, if that could cost a reduce its container or request.
    pub(super) fn preemption_timer(&self) -> Option<AmTimer> {
        let has_reduces = self.attempt.running.reduces > 0 || !self.attempt.requested_reduces.is_empty();
        if !has_reduces || !self.has_only_waiting_maps() {
            return None;
        }
        let next = |delay: Time| {
            let timer = |(began, _)| AmTimer { began, due: began + delay + Time::from_micros(1) };
            self.waiting_maps.ages().map(timer).find(|timer| timer.due > self.attempt.last_heartbeat)
        };
        let delays = self.spec.unconditional_preempt_delay.into_iter().chain([self.spec.preempt_delay]);
        delays.filter(|&delay| delay > Time::ZERO).filter_map(next).min_by_key(|timer| timer.due)
    }

    fn has_only_waiting_maps(&self) -> bool {
        self.spec.reduces > 0 && self.attempt.running.maps == 0 && self.waiting_maps.count() > 0
    }

    /// Hadoop: `ResourceCalculatorUtils#divideAndCeilContainers`
    fn reducers_worth(&self, amount: Resource) -> i32 {
        let size = self.spec.reduce_size;
        let needed = self.counted_resources().map(|kind| ((amount[kind] + size[kind] - 1) / size[kind]) as i32);
        needed.max().unwrap_or_default()
    }
}
