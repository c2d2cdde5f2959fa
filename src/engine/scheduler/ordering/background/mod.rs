//! The background sort, a model that Hadoop lacks: a thread copies the hierarchy, sorts the copy from the leaves up
//! ([`pass`]), and publishes it for heartbeats to read ([`published`]).
//!
//! The thread wakes at every period. A pass over an unchanged hierarchy would only repeat the last, so such passes are
//! accounted for but not run.

mod pass;
mod published;

use std::rc::Rc;

use pass::Pass;

use super::{Child, Comparator, Hierarchy};
use crate::engine::model::{QueueId, Time, VecMap};
use crate::engine::scheduler::meter::{millisecond_of, next_multiple};
use crate::engine::scheduler::{Activity, Cluster, Lane, Span, Threads, Timer};
use crate::engine::trace::work::WorkStep;

const MICROSECOND: Time = Time::from_micros(1);

#[derive(Clone, Debug, Default)]
pub(super) struct BackgroundSorter<C: Comparator> {
    published: Option<Rc<Pass<C>>>,
    under_way: Option<Rc<Pass<C>>>,
    /// When the thread next looks for a change, and when it last did.
    next_copy: Option<Time>,
    last_copy: Time,
    /// Whether this heartbeat has taken the read lock.
    is_being_read: bool,
    /// The children that this heartbeat found first in their queues, where a fresh sort would put another first.
    out_of_turn: Vec<(QueueId, Child)>,
}

impl<C: Comparator> BackgroundSorter<C> {
    /// Until it has, heartbeats sort for themselves.
    pub fn has_published(&self) -> bool {
        self.published.is_some()
    }

    /// Sets the timer for the thread's next wake.
    pub fn schedule(&mut self, cluster: &mut Cluster) {
        let Some(model) = cluster.models.work.background else { return *self = Self::default() };
        let now = cluster.now;
        let next = match self.latest() {
            // A shorter period does not wait for the longer one to run out.
            Some(pass) if pass.model != model => next_multiple(pass.started, model.period, now.max(pass.ready())),
            Some(pass) => next_multiple(pass.started, pass.cycle(), now),
            None => next_multiple(Time::ZERO, model.period, now),
        };
        if self.next_copy.is_none_or(|planned| next < planned) {
            self.next_copy = Some(next);
            cluster.set_timer(next, Timer::Threads);
        }
    }

    /// Publishes the pass that has ended, or else starts the one that is due.
    pub fn run(&mut self, cluster: &mut Cluster, tree: &impl Hierarchy<C>) {
        let Some(model) = cluster.models.work.background else { return };
        let now = cluster.now;
        if self.publish(cluster, now) || self.next_copy.take_if(|due| *due <= now).is_none() {
            return;
        }
        self.account_for_repeats(cluster);
        if let Some(pass) = Pass::run(cluster, tree, model, self.published.as_deref()) {
            cluster.set_timer(millisecond_of(pass.ready() + Time::from_micros(999)), Timer::Threads);
            self.under_way = Some(Rc::new(pass));
        }
    }

    pub fn view(&self, cluster: &Cluster) -> Threads {
        if cluster.models.work.background.is_none() {
            return Threads::None;
        }
        let mut orders = VecMap::new();
        for (parent, sorted) in self.published.iter().flat_map(|pass| pass.parents()) {
            orders.insert(parent, sorted.children().map(|child| QueueId(child.index())).collect());
        }
        let mut passes = Vec::new();
        if let Some(pass) = self.latest() {
            for from in pass.repeats(self.last_copy, cluster.now + MICROSECOND) {
                let until = from + pass.took;
                passes.push(Span { lane: Lane::Sorter, activity: Activity::Sorting, node: None, from, until });
            }
        }
        Threads::Sorter { copied_at: self.copied_at(cluster.now), orders, passes }
    }

    fn latest(&self) -> Option<&Pass<C>> {
        self.under_way.as_deref().or(self.published.as_deref())
    }

    /// When the copy was made whose order is the published one at `time`.
    fn copied_at(&self, time: Time) -> Option<Time> {
        let pass = self.published.as_ref()?;
        let before = self.under_way.as_ref().map_or(Time::NEVER, |next| next.started - MICROSECOND);
        Some(next_multiple(pass.started, pass.cycle(), (time - pass.took).min(before)) - pass.cycle())
    }

    /// Publishes the pass that is under way, if it is done by `time`.
    fn publish(&mut self, cluster: &mut Cluster, time: Time) -> bool {
        let Some(pass) = self.under_way.take_if(|pass| pass.ready() <= time) else { return false };
        if pass.changes_an_order {
            cluster.trace.note(|| WorkStep::Published { comparisons: pass.comparisons(), took: pass.took }.into());
        }
        self.published = Some(pass);
        true
    }

    /// Adds to the totals the passes since the last copy, all of which were alike.
    fn account_for_repeats(&mut self, cluster: &mut Cluster) {
        let from = std::mem::replace(&mut self.last_copy, cluster.now);
        let Some(pass) = self.latest() else { return };
        let passes = (cluster.now - from).micros() / pass.cycle().micros();
        let totals = &mut cluster.meter.totals;
        totals.sorting_aside = totals.sorting_aside + Time::from_micros(pass.took.micros() * passes);
        for start in pass.repeats(from, cluster.now) {
            cluster.meter.spend(Lane::Sorter, Activity::Sorting, None, start, pass.took);
        }
    }
}
