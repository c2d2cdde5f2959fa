//! A heartbeat under the background sort: it compares nothing, and walks the order that was last published.
//!
//! Only the order is old. Who is asking, and every limit, are looked at as they are now.

use std::collections::BTreeSet;

use super::Fair;
use super::background::{Pass, Sorted};
use super::line::Line;
use super::order::{Standing, compare};
use crate::engine::model::{AppId, QueueId};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::fair::FairReason;
use crate::engine::trace::work::{Upset, WorkStep};
use crate::engine::trace::{Criterion, Ranked, SortKey, Step};

impl Fair {
    /// Takes the read lock. Until a first order is published, heartbeats sort for themselves.
    pub(super) fn read_order(&mut self, cluster: &mut Cluster) {
        let time = cluster.meter.lock.taken_at;
        self.sorter.publish(cluster, time);
        if let Some((copied_at, pass)) = self.sorter.copied_at(time).zip(self.sorter.published.as_ref()) {
            let age = time - copied_at;
            cluster.trace.note(|| WorkStep::OrderRead { age, stood: age - pass.took }.into());
        }
    }

    pub(super) fn line_up_as_published(&mut self, cluster: &mut Cluster, id: QueueId, pass: &Pass) -> Line {
        let (mut line, is_leaf) = (self.spare_lines.pop().unwrap_or_default(), self.queues[id].is_leaf);
        let sorted = pass.queues.get(&id).map(AsRef::as_ref).filter(|sorted| sorted.is_leaf == is_leaf);
        let entries = sorted.iter().flat_map(|sorted| &sorted.order).filter_map(|&old| match is_leaf {
            true => {
                self.takes_part(cluster, id, AppId(old.index)).then(|| old.asking(self.has_pending(true, old.index)))
            }
            false => Some(old.asking(self.has_pending(false, old.index))),
        });
        let (policy, total) = sorted.map(|sorted| (sorted.policy, sorted.cluster)).unwrap_or_default();
        line.adopt(policy, total, entries);
        if cluster.trace.wants_notes() {
            self.report_unsorted(cluster, id, sorted);
            self.report_order(cluster, id, &mut line);
        }
        line
    }

    fn takes_part(&self, cluster: &Cluster, leaf: QueueId, app: AppId) -> bool {
        self.apps[app].is_runnable && cluster[app].queue == leaf && !self.unmet_demand(cluster, app).is_zero()
    }

    fn has_pending(&self, is_app: bool, index: usize) -> bool {
        if is_app { self.apps[AppId(index)].has_pending() } else { self.queues[QueueId(index)].asking.apps > 0 }
    }

    /// Those that have come since the copy was made.
    fn report_unsorted(&self, cluster: &mut Cluster, id: QueueId, sorted: Option<&Sorted>) {
        let known: BTreeSet<usize> = sorted.iter().flat_map(|sorted| &sorted.order).map(|old| old.index).collect();
        let (queue, reason) = (&self.queues[id], || FairReason::NotYetSorted.into());
        for &app in queue.runnable.iter().filter(|app| !known.contains(&app.0) && self.has_pending(true, app.0)) {
            cluster.trace.note(|| Step::AppSkipped { app, key: None, reason: reason() });
        }
        for &queue in
            queue.children.iter().filter(|child| !known.contains(&child.0) && self.has_pending(false, child.0))
        {
            cluster.trace.note(|| Step::QueueSkipped { queue, reason: reason() });
        }
    }

    /// Who leads a published order although a fresh sort would put another first. A tie is no upset.
    pub(super) fn out_of_turn(&self, cluster: &mut Cluster, among: QueueId, line: &Line) -> Option<usize> {
        self.sorter.published.as_ref()?;
        let (is_leaf, policy, total) = (self.queues[among].is_leaf, self.queues[among].policy, cluster.nodes.total());
        let present = |index| match is_leaf {
            true => self.app_standing(cluster, AppId(index)),
            false => self.queue_standing(QueueId(index)),
        };
        let waiting: Vec<Standing> = line.clone().map(present).filter(Standing::is_waiting).collect();
        let due = waiting.iter().min_by(|a, b| compare(policy, total, a, b).0);
        let (first, due) = waiting.first().zip(due)?;
        if matches!(compare(policy, total, due, first).1, Criterion::Earlier | Criterion::Name) {
            return None;
        }
        fn rank<Id>(id: Id, key: SortKey) -> Ranked<Id> {
            Ranked { id, key, waiting: true }
        }
        let [(first, first_key), (due, due_key)] = [first, due].map(|of| (of.index, of.key(policy, total)));
        let upset = match is_leaf {
            true => Upset::Apps { first: rank(AppId(first), first_key), due: rank(AppId(due), due_key) },
            false => Upset::Queues { first: rank(QueueId(first), first_key), due: rank(QueueId(due), due_key) },
        };
        cluster.trace.note(|| WorkStep::Outdated { among, upset: upset.into() }.into());
        Some(first)
    }
}
