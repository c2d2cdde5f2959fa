//! The children of one queue, sorted from scratch, and the report of that order.

use std::cell::Cell;

use super::{Child, Comparator, Hierarchy};
use crate::engine::java::Tree;
use crate::engine::model::{AppId, QueueId};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::work::Order;
use crate::engine::trace::{Criterion, Ranked, Ranking, Step};

/// A child with the numbers that it had when it was sorted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry<C: Comparator> {
    pub child: Child,
    pub schedulable: C::Schedulable,
    pub has_pending: bool,
}

impl<C: Comparator> Entry<C> {
    pub fn new(cluster: &Cluster, tree: &impl Hierarchy<C>, child: Child) -> Self {
        Self { child, schedulable: tree.schedulable(cluster, child), has_pending: tree.has_pending(child) }
    }

    pub fn is_waiting(&self, comparator: C) -> bool {
        self.has_pending && comparator.has_demand(&self.schedulable)
    }

    pub fn ranked<Id>(&self, comparator: C, id: fn(usize) -> Id) -> Ranked<Id> {
        let key = comparator.sort_key(&self.schedulable);
        Ranked { id: id(self.child.index()), key, waiting: self.is_waiting(comparator) }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct SortedChildren<C: Comparator> {
    comparator: C,
    of_leaf: bool,
    unsorted: Vec<Entry<C>>,
    sorted: Vec<Entry<C>>,
    comparisons: u64,
    tree_set: Tree,
}

impl<C: Comparator> SortedChildren<C> {
    /// Sorts those children of the queue that are `wanted`. Hadoop adds them to a `TreeSet` one by one, and so does
    /// this: where comparisons contradict each other, no other way of sorting gives the same order.
    pub fn sort(
        &mut self,
        cluster: &Cluster,
        tree: &impl Hierarchy<C>,
        queue: QueueId,
        wanted: impl Fn(Child) -> bool,
    ) {
        self.reset(tree.comparator(cluster, queue), tree.is_leaf(queue));
        let children = tree.children(queue).filter(|&child| wanted(child));
        self.unsorted.extend(children.map(|child| Entry::new(cluster, tree, child)));
        self.sort_entries();
    }

    pub fn children(&self) -> impl Iterator<Item = Child> {
        self.sorted.iter().map(|entry| entry.child)
    }

    /// Takes over an earlier order without comparing anything. `update` gives each entry as it is now, or drops it.
    pub fn copy_from(&mut self, earlier: Option<&Self>, update: impl Fn(&Entry<C>) -> Option<Entry<C>>) {
        self.sorted.clear();
        if let Some(earlier) = earlier {
            self.reset(earlier.comparator, earlier.of_leaf);
            self.sorted.extend(earlier.sorted.iter().filter_map(update));
        }
    }

    /// Whether sorting all of the queue's children again would take the same comparisons to the same order.
    pub fn is_up_to_date(&self, cluster: &Cluster, tree: &impl Hierarchy<C>, queue: QueueId) -> bool {
        let entries = tree.children(queue).map(|child| Entry::new(cluster, tree, child));
        self.of_leaf == tree.is_leaf(queue)
            && self.comparator == tree.comparator(cluster, queue)
            && entries.eq(self.unsorted.iter().copied())
    }

    pub fn of_leaf(&self) -> bool {
        self.of_leaf
    }

    pub fn len(&self) -> usize {
        self.sorted.len()
    }

    pub fn comparisons(&self) -> u64 {
        self.comparisons
    }

    /// Reports who was left out, and then the order, if anyone in it is waiting.
    #[track_caller]
    pub fn report(&self, cluster: &mut Cluster, tree: &impl Hierarchy<C>, queue: QueueId) {
        if !cluster.trace.wants_notes() {
            return;
        }
        tree.report_non_candidates(cluster, queue);
        match self.order() {
            Order::Apps(ranking) if !ranking.entries.is_empty() => {
                cluster.trace.note(|| Step::AppsSorted { queue, ranking });
            }
            Order::Queues(ranking) if !ranking.entries.is_empty() => {
                cluster.trace.note(|| Step::QueuesSorted { parent: queue, ranking });
            }
            _ => {}
        }
    }

    /// Empty if nobody is waiting.
    pub fn order(&self) -> Order {
        if self.of_leaf { Order::Apps(self.ranking(AppId)) } else { Order::Queues(self.ranking(QueueId)) }
    }

    fn ranking<Id>(&self, id: fn(usize) -> Id) -> Ranking<Id> {
        let comparator = self.comparator;
        let mut waiting = self.sorted.iter().filter(|entry| entry.is_waiting(comparator));
        let Some(first) = waiting.next() else {
            return Ranking { entries: Vec::new(), decided_by: Criterion::Unopposed };
        };
        let decided_by = waiting.next().map_or(Criterion::Unopposed, |second| {
            let (order, criterion) = comparator.compare(&first.schedulable, &second.schedulable);
            // If the comparator contradicts itself, the two may have met the other way round.
            if order.is_lt() { criterion } else { comparator.compare(&second.schedulable, &first.schedulable).1 }
        });
        Ranking { entries: self.sorted.iter().map(|entry| entry.ranked(comparator, id)).collect(), decided_by }
    }

    fn reset(&mut self, comparator: C, of_leaf: bool) {
        self.comparator = comparator;
        self.of_leaf = of_leaf;
        self.comparisons = 0;
        self.unsorted.clear();
        self.sorted.clear();
    }

    fn sort_entries(&mut self) {
        let comparisons = Cell::from_mut(&mut self.comparisons);
        let compare = |a: &Entry<C>, b: &Entry<C>| {
            comparisons.set(comparisons.get() + 1);
            self.comparator.compare(&a.schedulable, &b.schedulable).0
        };
        self.tree_set.arrange(&self.unsorted, compare, |entry| self.sorted.push(*entry));
    }
}
