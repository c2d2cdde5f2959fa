//! The background sort: a thread copies the tree, sorts the copy from the leaves up, and publishes it.
//!
//! The thread wakes at every period. A pass over an unchanged tree would only repeat the last, so such passes are
//! reckoned with but not run.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Fair;
use super::line::Line;
use super::order::Standing;
use crate::engine::config::fair::Policy;
use crate::engine::config::models::BackgroundSort;
use crate::engine::model::{AppId, QueueId, Resource, Time};
use crate::engine::scheduler::meter::{millisecond_of, next_beat};
use crate::engine::scheduler::{Activity, Cluster, Lane, Span, Threads, Timer};
use crate::engine::trace::work::{Order, WorkStep};
use crate::engine::trace::{Criterion, Ranking};

/// How many repeats of a pass the picture gets.
const REPEATS_SHOWN: i64 = 40;

#[derive(Clone, Debug, Default)]
pub(super) struct Sorter {
    pub published: Option<Rc<Pass>>,
    /// The pass that is under way.
    pending: Option<Rc<Pass>>,
    /// When the thread next looks for a change, and when it last did.
    next_copy: Option<Time>,
    last_copy: Time,
}

#[derive(Debug)]
pub(super) struct Pass {
    model: BackgroundSort,
    started: Time,
    pub took: Time,
    comparisons: u64,
    /// Whether any order differs from the one that was published.
    is_news: bool,
    pub queues: BTreeMap<QueueId, Rc<Sorted>>,
}

/// The children or applications of one queue, with the numbers that they had in the copy.
#[derive(Debug)]
pub(super) struct Sorted {
    pub is_leaf: bool,
    pub policy: Policy,
    pub cluster: Resource,
    pub order: Vec<Standing>,
    copy: Vec<Standing>,
    comparisons: u64,
}

/// A pass in the making.
struct Walk<'a> {
    last: Option<&'a Pass>,
    /// In post-order, each with the time from the copy until it is done.
    done: Vec<(QueueId, Rc<Sorted>, Time)>,
    /// When each thread of the pool is free.
    pool: Vec<Time>,
}

impl Pass {
    /// From one copy to the next. A wake that finds the thread still at work is missed.
    fn cycle(&self) -> Time {
        next_beat(Time::ZERO, self.model.period, self.took - Time::from_micros(1))
    }

    fn ready(&self) -> Time {
        self.started + self.took
    }

    /// The starts of the latest of its repeats from `from` on and before `until`.
    fn repeats(&self, from: Time, until: Time) -> impl Iterator<Item = Time> + use<> {
        let (started, cycle) = (self.started, self.cycle().micros());
        let count = |time: Time| ((time - started).micros() + cycle - 1) / cycle;
        (count(from).max(count(until) - REPEATS_SHOWN)..count(until))
            .map(move |repeat| started + Time::from_micros(repeat * cycle))
    }
}

impl Sorter {
    fn latest(&self) -> Option<&Rc<Pass>> {
        self.pending.as_ref().or(self.published.as_ref())
    }

    /// When the copy behind the order that stands at `time` was made.
    pub fn copied_at(&self, time: Time) -> Option<Time> {
        let pass = self.published.as_ref()?;
        let before = self.pending.as_ref().map_or(Time::NEVER, |next| next.started - Time::from_micros(1));
        Some(next_beat(pass.started, pass.cycle(), (time - pass.took).min(before)) - pass.cycle())
    }

    /// Publishes the pass that is under way, if it is done by `time`.
    pub fn publish(&mut self, cluster: &mut Cluster, time: Time) -> bool {
        let Some(pass) = self.pending.take_if(|pass| pass.ready() <= time) else { return false };
        if pass.is_news {
            cluster.trace.note(|| WorkStep::Published { comparisons: pass.comparisons, took: pass.took }.into());
        }
        self.published = Some(pass);
        true
    }

    /// Books the passes since the last look, all of which were alike.
    fn account(&mut self, cluster: &mut Cluster) {
        let (from, now) = (std::mem::replace(&mut self.last_copy, cluster.now), cluster.now);
        let Some(pass) = self.latest() else { return };
        let (passes, totals) = ((now - from).micros() / pass.cycle().micros(), &mut cluster.meter.totals);
        totals.sorting_aside = totals.sorting_aside + Time::from_micros(pass.took.micros() * passes);
        for start in pass.repeats(from, now) {
            cluster.meter.spend(Lane::Sorter, Activity::Sorting, None, start, pass.took);
        }
    }
}

impl Fair {
    /// Has the thread look at the tree at its next wake.
    pub(super) fn stir_sorter(&mut self, cluster: &mut Cluster) {
        let Some(model) = cluster.models.work.background else { return self.sorter = Sorter::default() };
        let (sorter, now) = (&mut self.sorter, cluster.now);
        let next = match sorter.latest() {
            // A shorter period does not wait for the longer one to run out.
            Some(pass) if pass.model != model => next_beat(pass.started, model.period, now.max(pass.ready())),
            Some(pass) => next_beat(pass.started, pass.cycle(), now),
            None => next_beat(Time::ZERO, model.period, now),
        };
        if sorter.next_copy.is_none_or(|planned| next < planned) {
            sorter.next_copy = Some(next);
            cluster.wake_at(next, Timer::Threads);
        }
    }

    pub(super) fn wake_sorter(&mut self, cluster: &mut Cluster) {
        let (Some(model), now) = (cluster.models.work.background, cluster.now) else { return };
        if self.sorter.publish(cluster, now) || self.sorter.next_copy.take_if(|due| *due <= now).is_none() {
            return;
        }
        self.sorter.account(cluster);
        let last = self.sorter.published.clone();
        let mut walk = Walk { last: last.as_deref(), done: Vec::new(), pool: vec![Time::ZERO; model.threads] };
        let took = self.sort_subtree(cluster, self.queues.root, &mut walk);
        let before = |queue| last.as_ref().and_then(|last| last.queues.get(queue));
        let is_repeat = last.as_ref().is_some_and(|last| (last.model, last.took) == (model, took))
            && walk.done.iter().all(|(queue, sorted, _)| before(queue).is_some_and(|old| Rc::ptr_eq(old, sorted)));
        if is_repeat {
            return;
        }
        let is_news = walk.done.iter().any(|(queue, sorted, _)| !before(queue).is_some_and(|old| old.is_like(sorted)));
        if is_news && cluster.trace.wants_notes() {
            report(cluster, &walk);
        }
        let comparisons = walk.done.iter().map(|(_, sorted, _)| sorted.comparisons).sum();
        let queues = walk.done.into_iter().map(|(queue, sorted, _)| (queue, sorted)).collect();
        let pass = Pass { model, started: now, took, comparisons, is_news, queues };
        cluster.wake_at(millisecond_of(pass.ready() + Time::from_micros(999)), Timer::Threads);
        self.sorter.pending = Some(Rc::new(pass));
    }

    /// Post-order: a queue goes to the first free thread once all below it are done. Gives when it is done itself.
    fn sort_subtree(&self, cluster: &Cluster, id: QueueId, walk: &mut Walk) -> Time {
        let queue = &self.queues[id];
        let below = queue.children.iter().map(|&child| self.sort_subtree(cluster, child, walk)).max();
        let sorted = self.sort_copy(cluster, id, walk.last.and_then(|last| last.queues.get(&id)));
        let (mut done, took) = (below.unwrap_or_default(), cluster.models.work.sorting(sorted.comparisons));
        if let Some(thread) = walk.pool.iter_mut().min().filter(|_| took > Time::ZERO) {
            done = done.max(*thread) + took;
            *thread = done;
        }
        walk.done.push((id, sorted, done));
        done
    }

    /// The same numbers take the same comparisons to the same order, so `last` can stand in for a sort.
    fn sort_copy(&self, cluster: &Cluster, id: QueueId, last: Option<&Rc<Sorted>>) -> Rc<Sorted> {
        let queue = &self.queues[id];
        let (is_leaf, policy, total) = (queue.is_leaf, queue.policy, cluster.nodes.total());
        let copy = || {
            let children = queue.children.iter().map(|&child| self.queue_standing(child));
            children.chain(queue.runnable.iter().map(|&app| self.app_standing(cluster, app)))
        };
        let is_current = |last: &&Rc<Sorted>| {
            (last.is_leaf, last.policy, last.cluster) == (is_leaf, policy, total)
                && copy().eq(last.copy.iter().copied())
        };
        last.filter(is_current).cloned().unwrap_or_else(|| {
            let mut line = Line::default();
            line.fill(policy, total, copy());
            let comparisons = line.sort_in_full();
            let (order, copy) = (line.into_order(), copy().collect());
            Rc::new(Sorted { is_leaf, policy, cluster: total, order, copy, comparisons })
        })
    }

    pub(super) fn view_sorter(&self, cluster: &Cluster) -> Threads {
        let (sorter, now) = (&self.sorter, cluster.now);
        if cluster.models.work.background.is_none() {
            return Threads::None;
        }
        let parents = sorter.published.iter().flat_map(|pass| &pass.queues).filter(|(_, sorted)| !sorted.is_leaf);
        let children = |sorted: &Sorted| sorted.order.iter().map(|child| QueueId(child.index)).collect();
        let passes = sorter.latest().into_iter().flat_map(|pass| {
            let (lane, activity) = (Lane::Sorter, Activity::Sorting);
            let starts = pass.repeats(sorter.last_copy, now + Time::from_micros(1));
            starts.map(move |from| Span { lane, activity, node: None, from, until: from + pass.took })
        });
        Threads::Sorter {
            copied_at: sorter.copied_at(now),
            orders: parents.map(|(&parent, sorted)| (parent, children(sorted))).collect(),
            passes: passes.collect(),
        }
    }
}

impl Sorted {
    fn is_like(&self, other: &Self) -> bool {
        self.order.iter().map(|entry| entry.index).eq(other.order.iter().map(|entry| entry.index))
    }

    fn ranking<Id>(&self, id: fn(usize) -> Id) -> Ranking<Id> {
        let mut line = Line::default();
        line.adopt(self.policy, self.cluster, self.order.iter().copied());
        line.ranking(id).unwrap_or(Ranking { entries: Vec::new(), decided_by: Criterion::Unopposed })
    }
}

/// Queues with nothing in them are left out.
fn report(cluster: &mut Cluster, walk: &Walk) {
    let visits = || walk.done.iter().filter(|(_, sorted, _)| !sorted.order.is_empty());
    let apps = visits().filter(|(_, sorted, _)| sorted.is_leaf).map(|(_, sorted, _)| sorted.order.len()).sum();
    cluster.trace.note(|| WorkStep::Copied { queues: visits().count(), apps }.into());
    let last = visits().next_back().map(|visit| visit.0);
    for &(queue, ref sorted, after) in visits() {
        let is_last = Some(queue) == last;
        let order =
            if sorted.is_leaf { Order::Apps(sorted.ranking(AppId)) } else { Order::Queues(sorted.ranking(QueueId)) };
        cluster
            .trace
            .note(|| WorkStep::CopySorted { queue, is_last, order, comparisons: sorted.comparisons, after }.into());
    }
}
