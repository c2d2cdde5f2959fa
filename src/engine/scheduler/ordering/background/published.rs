//! A heartbeat under the background sort: it compares nothing, and follows the order that was last published.
//!
//! Only the order is old. Who has pending requests, and every limit, are looked at as they are now.

use super::BackgroundSorter;
use crate::engine::model::{AppId, QueueId, VecSet};
use crate::engine::scheduler::Cluster;
use crate::engine::scheduler::ordering::fresh::Entry;
use crate::engine::scheduler::ordering::{Child, Comparator, Hierarchy, SortedChildren};
use crate::engine::trace::work::{Inversion, WorkStep};
use crate::engine::trace::{Criterion, Step};

impl<C: Comparator> BackgroundSorter<C> {
    pub fn begin_heartbeat(&mut self) {
        self.is_being_read = false;
        self.out_of_turn.clear();
    }

    /// Takes the read lock, once in a heartbeat.
    pub fn take_read_lock(&mut self, cluster: &mut Cluster) {
        if self.latest().is_none() || std::mem::replace(&mut self.is_being_read, true) {
            return;
        }
        let time = cluster.meter.lock.taken_at;
        self.publish(cluster, time);
        if let Some((copied_at, pass)) = self.copied_at(time).zip(self.published.as_ref()) {
            let age = time - copied_at;
            cluster.trace.note(|| WorkStep::OrderRead { age, stood: age - pass.took }.into());
        }
    }

    /// Fills `order` with those in the queue's published order that are candidates now.
    pub fn read_order(
        &mut self,
        cluster: &mut Cluster,
        tree: &impl Hierarchy<C>,
        queue: QueueId,
        order: &mut SortedChildren<C>,
    ) {
        let published = self.published.as_ref().and_then(|pass| pass.order(queue));
        let published = published.map(AsRef::as_ref).filter(|sorted| sorted.of_leaf() == tree.is_leaf(queue));
        order.copy_from(published, |&entry| {
            let is_candidate = tree.is_candidate(cluster, queue, entry.child);
            is_candidate.then(|| Entry { has_pending: tree.has_pending(entry.child), ..entry })
        });
        if cluster.trace.wants_notes() {
            report_unsorted(cluster, tree, queue, published);
        }
        order.report(cluster, tree, queue);
        self.out_of_turn.retain(|&(other, _)| other != queue);
        self.out_of_turn.extend(first_if_out_of_turn(cluster, tree, queue, order).map(|first| (queue, first)));
    }

    pub fn count_if_out_of_turn(&self, cluster: &mut Cluster, mut path: impl Iterator<Item = (QueueId, Child)>) {
        if !self.out_of_turn.is_empty() && path.any(|link| self.out_of_turn.contains(&link)) {
            cluster.meter.count_out_of_turn();
        }
    }
}

/// Reports the children that have come since the copy was made.
fn report_unsorted<C: Comparator>(
    cluster: &mut Cluster,
    tree: &impl Hierarchy<C>,
    queue: QueueId,
    published: Option<&SortedChildren<C>>,
) {
    let sorted: VecSet<usize> = published.into_iter().flat_map(SortedChildren::children).map(Child::index).collect();
    for child in tree.children(queue) {
        if tree.has_pending(child) && !sorted.contains(&child.index()) {
            let reason = tree.not_yet_sorted();
            cluster.trace.note(|| match child {
                Child::App(app) => Step::AppSkipped { app, key: None, reason },
                Child::Queue(queue) => Step::QueueSkipped { queue, reason },
            });
        }
    }
}

/// The first waiting child of a published order, if a fresh sort would put another first. A tie does not count.
fn first_if_out_of_turn<C: Comparator>(
    cluster: &mut Cluster,
    tree: &impl Hierarchy<C>,
    queue: QueueId,
    order: &SortedChildren<C>,
) -> Option<Child> {
    let comparator = tree.comparator(cluster, queue);
    let compare = |a: &Entry<C>, b: &Entry<C>| comparator.compare(&a.schedulable, &b.schedulable);
    let entries = order.children().map(|child| Entry::new(cluster, tree, child));
    let mut waiting = entries.filter(|entry| entry.is_waiting(comparator)).peekable();
    let first = *waiting.peek()?;
    let due = waiting.min_by(|a, b| compare(a, b).0)?;
    if matches!(compare(&due, &first).1, Criterion::Earlier | Criterion::Name) {
        return None;
    }
    let inversion = if tree.is_leaf(queue) {
        Inversion::Apps { first: first.ranked(comparator, AppId), due: due.ranked(comparator, AppId) }
    } else {
        Inversion::Queues { first: first.ranked(comparator, QueueId), due: due.ranked(comparator, QueueId) }
    };
    cluster.trace.note(|| WorkStep::Outdated { among: queue, inversion: inversion.into() }.into());
    Some(first.child)
}
