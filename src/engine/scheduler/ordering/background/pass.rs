//! One pass of the background sort over a copy of the hierarchy.

use std::rc::Rc;

use super::MICROSECOND;
use crate::engine::config::models::BackgroundSort;
use crate::engine::model::{QueueId, Time};
use crate::engine::scheduler::Cluster;
use crate::engine::scheduler::meter::next_multiple;
use crate::engine::scheduler::ordering::{Child, Comparator, Hierarchy, SortedChildren};
use crate::engine::trace::work::WorkStep;

/// How many repeats of a pass the page shows.
const REPEATS_SHOWN: i64 = 40;

#[derive(Debug)]
pub(super) struct Pass<C: Comparator> {
    pub model: BackgroundSort,
    pub started: Time,
    pub took: Time,
    /// Whether any order differs from the one that was published.
    pub changes_an_order: bool,
    /// By queue id.
    orders: Vec<Option<Rc<SortedChildren<C>>>>,
}

impl<C: Comparator> Pass<C> {
    /// Copies and sorts the hierarchy. `None` if that only repeats the `last` pass.
    pub fn run(
        cluster: &mut Cluster,
        tree: &impl Hierarchy<C>,
        model: BackgroundSort,
        last: Option<&Self>,
    ) -> Option<Self> {
        let mut pool = ThreadPool { last, free_at: vec![Time::ZERO; model.threads], jobs: Vec::new() };
        let took = pool.sort_subtree(cluster, tree, tree.root());
        let jobs = pool.jobs;

        let last_order = |job: &Job<C>| last.and_then(|last| last.order(job.queue));
        let is_reused = |job| last_order(job).is_some_and(|last| Rc::ptr_eq(last, &job.sorted));
        if last.is_some_and(|last| last.model == model && last.took == took) && jobs.iter().all(is_reused) {
            return None;
        }
        let is_unchanged = |job| last_order(job).is_some_and(|last| last.children().eq(job.sorted.children()));
        let changes_an_order = !jobs.iter().all(is_unchanged);
        if changes_an_order && cluster.trace.wants_notes() {
            report(cluster, &jobs);
        }
        let mut orders = vec![None; jobs.iter().map(|job| job.queue.0 + 1).max().unwrap_or(0)];
        for job in jobs {
            orders[job.queue.0] = Some(job.sorted);
        }
        Some(Self { model, started: cluster.now, took, changes_an_order, orders })
    }

    /// `None` for a queue that was not in the copy.
    pub fn order(&self, queue: QueueId) -> Option<&Rc<SortedChildren<C>>> {
        self.orders.get(queue.0)?.as_ref()
    }

    pub fn parents(&self) -> impl Iterator<Item = (QueueId, &SortedChildren<C>)> {
        let queues = (0..self.orders.len()).map(QueueId);
        queues.filter_map(|queue| Some((queue, &**self.order(queue).filter(|sorted| !sorted.of_leaf())?)))
    }

    pub fn comparisons(&self) -> u64 {
        self.orders.iter().flatten().map(|sorted| sorted.comparisons()).sum()
    }

    /// From one copy to the next. A wake that finds the thread still at work is missed.
    pub fn cycle(&self) -> Time {
        next_multiple(Time::ZERO, self.model.period, self.took - MICROSECOND)
    }

    pub fn ready(&self) -> Time {
        self.started + self.took
    }

    /// The starts of the latest of its repeats from `from` on and before `until`.
    pub fn repeats(&self, from: Time, until: Time) -> impl Iterator<Item = Time> {
        let cycle = self.cycle().micros();
        let started_before = |time: Time| ((time - self.started).micros() + cycle - 1) / cycle;
        let first = started_before(from).max(started_before(until) - REPEATS_SHOWN);
        (first..started_before(until)).map(move |repeat| self.started + Time::from_micros(repeat * cycle))
    }
}

/// The threads that share a pass. Its times count from the copy.
struct ThreadPool<'a, C: Comparator> {
    last: Option<&'a Pass<C>>,
    free_at: Vec<Time>,
    /// In post-order.
    jobs: Vec<Job<C>>,
}

/// The sort of one queue's children.
struct Job<C: Comparator> {
    queue: QueueId,
    sorted: Rc<SortedChildren<C>>,
    done_at: Time,
}

impl<C: Comparator> ThreadPool<'_, C> {
    /// A queue goes to the first free thread once all below it are done. Gives when it is done itself.
    fn sort_subtree(&mut self, cluster: &Cluster, tree: &impl Hierarchy<C>, queue: QueueId) -> Time {
        let mut done_at = Time::ZERO;
        for child in tree.children(queue) {
            let Child::Queue(child) = child else { break };
            done_at = done_at.max(self.sort_subtree(cluster, tree, child));
        }
        let sorted = self.sort_or_reuse(cluster, tree, queue);
        let took = cluster.models.work.sorting(sorted.comparisons());
        if let Some(thread) = self.free_at.iter_mut().min().filter(|_| took > Time::ZERO) {
            done_at = done_at.max(*thread) + took;
            *thread = done_at;
        }
        self.jobs.push(Job { queue, sorted, done_at });
        done_at
    }

    fn sort_or_reuse(&self, cluster: &Cluster, tree: &impl Hierarchy<C>, queue: QueueId) -> Rc<SortedChildren<C>> {
        let last = self.last.and_then(|last| last.order(queue));
        last.filter(|last| last.is_up_to_date(cluster, tree, queue)).cloned().unwrap_or_else(|| {
            let mut sorted = SortedChildren::default();
            sorted.sort(cluster, tree, queue, |_| true);
            Rc::new(sorted)
        })
    }
}

/// Queues with nothing in them are left out.
fn report<C: Comparator>(cluster: &mut Cluster, jobs: &[Job<C>]) {
    let jobs = || jobs.iter().filter(|job| job.sorted.len() > 0);
    let queues = jobs().count();
    let apps = jobs().filter(|job| job.sorted.of_leaf()).map(|job| job.sorted.len()).sum();
    cluster.trace.note(|| WorkStep::Copied { queues, apps }.into());
    for (position, job) in jobs().enumerate() {
        let step = WorkStep::CopySorted {
            queue: job.queue,
            is_last: position + 1 == queues,
            order: job.sorted.order(),
            comparisons: job.sorted.comparisons(),
            after: job.done_at,
        };
        cluster.trace.note(|| step.into());
    }
}
