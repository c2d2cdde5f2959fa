//! Who goes first: queues under a parent, and applications in a leaf.

use std::cmp::Ordering;

use super::Capacity;
use super::apps::AppState;
use super::measure::compare_floats;
use super::queue::{Queue, QueueRef};
use crate::engine::config::capacity::AppOrder;
use crate::engine::model::AppId;
use crate::engine::scheduler::Cluster;
use crate::engine::trace::Criterion;

/// An order, and what decided it.
pub(super) type Verdict = (Ordering, Criterion);

/// The least served queue goes first.
pub(super) fn compare_queues(a: &Queue, b: &Queue, by_priority: bool) -> Verdict {
    let guaranteed = |queue: &Queue| queue.capacities.cluster_share != 0.0;
    if guaranteed(a) != guaranteed(b) {
        return (guaranteed(b).cmp(&guaranteed(a)), Criterion::Entitled);
    }
    let standing = |queue: &Queue| {
        let used = if guaranteed(queue) { queue.utilisation } else { queue.cluster_utilisation };
        (used, if by_priority { queue.settings.priority } else { 0 })
    };
    or_else(compare_standings(standing(a), standing(b)), || {
        let amounts = |queue: &Queue| (queue.capacities.minimum.memory(), queue.capacities.minimum.vcores());
        let larger_first = match a.capacities.is_absolute() && b.capacities.is_absolute() {
            true => amounts(b).cmp(&amounts(a)),
            false => compare_floats(b.capacities.cluster_share, a.capacities.cluster_share),
        };
        (larger_first, if larger_first.is_eq() { Criterion::ListOrder } else { Criterion::LargerGuarantee })
    })
}

/// Takes each queue's utilisation and priority. Priority counts only between two on the same side of 100%.
pub(super) fn compare_standings((a, a_priority): (f32, i32), (b, b_priority): (f32, i32)) -> Verdict {
    if a_priority != b_priority && ((a < 1.0 && b < 1.0) || (a >= 1.0 && b >= 1.0)) {
        (b_priority.cmp(&a_priority), Criterion::Priority)
    } else {
        (compare_floats(a, b), Criterion::Key)
    }
}

fn or_else(verdict: Verdict, next: impl FnOnce() -> Verdict) -> Verdict {
    if verdict.0.is_eq() { next() } else { verdict }
}

/// Inserts after every item that does not come later. Unlike a library sort, it bears an inconsistent order.
pub(super) fn insert_sorted<T: Copy>(items: &mut Vec<T>, from: usize, item: T, compare: impl Fn(T, T) -> Ordering) {
    let position = from + items[from..].partition_point(|&other| compare(item, other).is_ge());
    items.insert(position, item);
}

/// The comparisons that a binary search needs to find a place among so many, at most.
pub(super) fn search_cost(among: usize) -> u64 {
    (usize::BITS - among.leading_zeros()).into()
}

/// What `fair` ordering goes by. Where size-based weight would divide 0 by 0, it is 0.
pub(super) fn weighed_usage(app: &AppState, order: AppOrder) -> f64 {
    let by_size = order == AppOrder::FairBySize && app.sorted_demand > 0;
    app.sorted_usage as f64 / if by_size { (app.sorted_demand as f64).ln_1p() / std::f64::consts::LN_2 } else { 1.0 }
}

impl Capacity {
    pub(super) fn sorted_children(&self, parent: QueueRef) -> Vec<&Queue> {
        let (by_priority, mut sorted) = (self.queues[parent].settings.orders_by_priority, Vec::new());
        for &child in &self.queues[parent].children {
            insert_sorted(&mut sorted, 0, &self.queues[child], |a, b| compare_queues(a, b, by_priority).0);
        }
        sorted
    }

    pub(super) fn compare_apps(&self, order: AppOrder, a: AppId, b: AppId) -> Verdict {
        let (first, second) = (&self.apps[a], &self.apps[b]);
        if order == AppOrder::Fifo {
            return or_else((second.priority.cmp(&first.priority), Criterion::Priority), || {
                (a.cmp(&b), Criterion::Key)
            });
        }
        let by_usage = weighed_usage(first, order).total_cmp(&weighed_usage(second, order));
        or_else((by_usage, Criterion::Key), || (first.serial.cmp(&second.serial), Criterion::Earlier))
    }

    /// Puts the application in its place among the active ones, unless it is there.
    pub(super) fn list_as_active(&mut self, leaf: QueueRef, app: AppId) {
        self.queues[leaf].leaf.users.are_idle = false;
        let list = std::mem::take(&mut self.queues[leaf].leaf.active);
        self.queues[leaf].leaf.active = self.with_app(list, app, self.queues[leaf].settings.leaf.order);
    }

    pub(super) fn list_as_pending(&mut self, leaf: QueueRef, app: AppId) {
        let list = std::mem::take(&mut self.queues[leaf].leaf.pending);
        self.queues[leaf].leaf.pending = self.with_app(list, app, AppOrder::Fifo);
    }

    fn with_app(&self, mut list: Vec<AppId>, app: AppId, order: AppOrder) -> Vec<AppId> {
        if !list.contains(&app) {
            insert_sorted(&mut list, 0, app, |a, b| self.compare_apps(order, a, b).0);
        }
        list
    }

    /// Takes the application off the active list, or else off the pending one. True if it was active.
    pub(super) fn unlist(&mut self, leaf: QueueRef, app: AppId) -> bool {
        let leaf = &mut self.queues[leaf].leaf;
        leaf.users.are_idle = false;
        remove_app(&mut leaf.to_reorder, app);
        let was_active = remove_app(&mut leaf.active, app);
        if !was_active {
            remove_app(&mut leaf.pending, app);
        }
        was_active
    }

    /// Under `fair` ordering, the application's place is looked at again before the next pass.
    pub(super) fn usage_changed(&mut self, app: AppId) {
        let queue = &mut self.queues[self.apps[app].queue];
        if queue.settings.leaf.order != AppOrder::Fifo && !queue.leaf.to_reorder.contains(&app) {
            queue.leaf.to_reorder.push(app);
        }
    }

    pub(super) fn demand_changed(&mut self, cluster: &Cluster, app: AppId) {
        let by_size = self.queues[self.apps[app].queue].settings.leaf.order == AppOrder::FairBySize;
        if by_size && !awaits_am(cluster, app) {
            self.usage_changed(app);
        }
    }

    /// As in Hadoop, this also lists a moved application that is still pending, once a container of it has ended.
    /// Gives the comparisons that it took.
    pub(super) fn reorder_apps(&mut self, cluster: &Cluster, leaf: QueueRef) -> u64 {
        let mut comparisons = 0;
        while let Some(app) = self.queues[leaf].leaf.to_reorder.pop() {
            remove_app(&mut self.queues[leaf].leaf.active, app);
            let (state, attempt) = (&mut self.apps[app], &cluster[app].attempt);
            state.sorted_usage = attempt.used.memory();
            state.sorted_demand = (attempt.used + attempt.requests.pending()).memory();
            comparisons += search_cost(self.queues[leaf].leaf.active.len());
            self.list_as_active(leaf, app);
        }
        comparisons
    }
}

pub(super) fn awaits_am(cluster: &Cluster, app: AppId) -> bool {
    cluster[app].am_size.is_some() && cluster[app].attempt.am.is_none()
}

/// True if it was there.
pub(super) fn remove_app(list: &mut Vec<AppId>, app: AppId) -> bool {
    list.iter().position(|&other| other == app).map(|position| list.remove(position)).is_some()
}
