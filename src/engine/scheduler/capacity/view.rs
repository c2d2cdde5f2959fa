//! What Capacity shows of itself: its queues, and the order that each sort came to. Nothing here changes a decision.

use super::Capacity;
use super::apps::UserId;
use super::order::{Verdict, compare_queues, weighed_usage};
use super::queue::{Queue, QueueRef};
use super::users::{Among, User};
use crate::engine::config::capacity::AppOrder;
use crate::engine::model::{AppId, Calculator, NodeId};
use crate::engine::scheduler::{Cluster, Entitlement, Limit, Policy, QueueView, UserView};
use crate::engine::trace::capacity::{CapacityReason, CapacityStep};
use crate::engine::trace::{Criterion, Detail, Ranked, Ranking, SortKey, Step};

impl Capacity {
    pub(super) fn view(&self, queue: QueueRef) -> QueueView {
        let this = &self.queues[queue];
        let (leaf, capacities) = (&this.leaf, this.capacities);
        let user = |(id, user): (UserId, &User)| UserView {
            name: self.apps[id].name.clone(),
            usage: Limit { used: user.used, limit: self.peek_user_limit(queue, id, Among::Active) },
        };
        let mut apps: Vec<AppId> = leaf.active.iter().copied().filter(|&app| self.is_in(app, queue)).collect();
        let active = apps.len();
        apps.extend(self.non_runnable_in(queue));
        let percent = |share: f32| if share.is_finite() { share * 100.0 } else { 0.0 };
        QueueView {
            id: this.id,
            parent: this.parent.map(|parent| self.queues[parent].id),
            is_leaf: this.is_leaf(),
            dynamic: this.auto_created,
            state: this.state,
            policy: match this.settings.leaf.order {
                _ if this.settings.orders_by_priority => Policy::PriorityUtilisation,
                _ if !this.is_leaf() => Policy::Utilisation,
                AppOrder::Fifo => Policy::PriorityFifo,
                AppOrder::Fair | AppOrder::FairBySize => Policy::LeastMemory,
            },
            entitlement: Entitlement::Capacity {
                percent: percent(capacities.share),
                maximum_percent: percent(capacities.max_share),
                absolute: this.settings.capacities.is_absolute(),
            },
            ceiling: Some(this.maximum).filter(|&maximum| !self.measure.fits_in(self.measure.whole, maximum)),
            key: this.parent.map(|parent| self.queue_key(this, self.queues[parent].settings.orders_by_priority)),
            ams: this.is_leaf().then_some(Limit { used: leaf.ams, limit: leaf.am_limit }),
            users: leaf.users.iter().map(user).collect(),
            non_runnable: apps.len() - active,
            apps,
            starves_at: None,
        }
    }

    pub(super) fn report_queue_order(&self, cluster: &mut Cluster, parent: QueueRef) {
        cluster.trace.note(|| {
            let by_priority = self.queues[parent].settings.orders_by_priority;
            let compare = |a: &Queue, b: &Queue| compare_queues(a, b, by_priority);
            let sorted = self.sorted_children(parent);
            let rank = |queue: &Queue| Ranked {
                id: queue.id,
                key: self.queue_key(queue, by_priority),
                waiting: queue.has_pending(),
            };
            Step::QueuesSorted { parent: self.queues[parent].id, ranking: ranking(&sorted, rank, compare) }
        });
    }

    /// Also says why each application that is not active is left out.
    pub(super) fn report_app_order(&self, cluster: &mut Cluster, leaf: QueueRef) {
        if !cluster.trace.wants_notes() {
            return;
        }
        let is_waiting = |cluster: &Cluster, app: AppId| !cluster[app].attempt.requests.is_empty();
        for app in self.non_runnable_in(leaf) {
            if let Some(reason) = self.why_non_runnable(leaf, app).filter(|_| is_waiting(cluster, app)) {
                cluster.trace.note(|| Step::AppSkipped { app, key: None, reason: reason.into() });
            }
        }
        let (queue, order) = (&self.queues[leaf], self.queues[leaf].settings.leaf.order);
        let rank = |id: AppId| {
            let key = match order {
                AppOrder::Fifo => {
                    SortKey::Arrival { at: cluster[id].submitted, priority: Some(self.apps[id].priority) }
                }
                AppOrder::Fair | AppOrder::FairBySize => {
                    SortKey::Memory { used: weighed_usage(&self.apps[id], order) as i64 }
                }
            };
            Ranked { id, key, waiting: is_waiting(cluster, id) }
        };
        let active: Vec<AppId> = queue.leaf.active.iter().copied().filter(|&app| self.is_in(app, leaf)).collect();
        let ranking = ranking(&active, rank, |a, b| self.compare_apps(order, a, b));
        if ranking.waiting().next().is_some() {
            cluster.trace.note(|| Step::AppsSorted { queue: queue.id, ranking });
        }
    }

    /// Says what a heartbeat that finds no room would leave unsaid: who is held back, and who gets no help.
    pub(super) fn remind(&self, cluster: &mut Cluster, node: NodeId) {
        if cluster.trace.detail != Detail::Reminders {
            return;
        }
        for app in self.apps.unfinished().filter(|&app| !self.queues.is_in_tree(self.apps[app].queue)) {
            let queue = self.queues[self.apps[app].queue].id;
            cluster.trace.note(|| {
                CapacityStep::NonRunnable { app, queue, reason: CapacityReason::Detached { queue }.into() }.into()
            });
        }
        let is_full = self.measure.containers_in(cluster[node].free(), self.startup.minimum_allocation) <= 0;
        let lacks_help = self.settings.preemption.is_none() && (is_full || cluster[node].reservation.is_some());
        for leaf in self.queues.top_down().into_iter().filter(|&queue| self.queues[queue].is_leaf()) {
            let Queue { id: queue, used, guarantee, .. } = self.queues[leaf];
            for app in self.non_runnable_in(leaf) {
                if let Some(reason) = self.why_non_runnable(leaf, app) {
                    cluster.trace.note(|| CapacityStep::NonRunnable { app, queue, reason: reason.into() }.into());
                }
            }
            if lacks_help && self.queues[leaf].has_pending() && self.measure.exceeds(guarantee, used) {
                let (used, guarantee) = (self.measure.counted(used), self.measure.counted(guarantee));
                cluster.trace.note(|| CapacityStep::NoPreemption { queue, used, guarantee }.into());
            }
        }
    }

    /// With the ApplicationMasters that are in now: smaller ones may have been let in since it was last checked.
    fn why_non_runnable(&self, leaf: QueueRef, app: AppId) -> Option<CapacityReason> {
        let this = &self.queues[leaf].leaf;
        let mut reason = self.apps[app].held_by.clone()?;
        match &mut reason {
            CapacityReason::AmLimit { used, .. } => *used = self.measure.counted(this.ams),
            CapacityReason::UserAmLimit { used, .. } => {
                *used = this.users.get(self.apps[app].user).map_or(*used, |user| self.measure.counted(user.ams));
            }
            _ => {}
        }
        Some(reason)
    }

    fn non_runnable_in(&self, leaf: QueueRef) -> impl Iterator<Item = AppId> {
        let this = &self.queues[leaf].leaf;
        let held = this.held.iter().filter(|app| !this.pending.contains(app));
        this.pending.iter().chain(held).copied().filter(move |app| self.is_in(*app, leaf) && !this.active.contains(app))
    }

    /// Hadoop can leave an application on a leaf's lists after it has gone.
    pub(super) fn is_in(&self, app: AppId, leaf: QueueRef) -> bool {
        !self.apps[app].ended && self.apps[app].queue == leaf
    }

    fn queue_key(&self, queue: &Queue, by_priority: bool) -> SortKey {
        let (memory, vcores) = (self.measure.whole.memory(), self.measure.whole.vcores());
        if queue.capacities.cluster_share == 0.0 {
            return SortKey::Unguaranteed { used: queue.used, ratio: queue.cluster_utilisation };
        }
        let more_of_vcores = queue.used.vcores() as f64 / vcores as f64 > queue.used.memory() as f64 / memory as f64;
        let guarantee = self.measure.max(queue.guarantee, self.startup.minimum_allocation);
        let is_dominant = self.measure.calculator == Calculator::Dominant;
        SortKey::Utilisation {
            used: queue.used,
            guarantee,
            guaranteed_share: is_dominant.then(|| self.measure.divide(guarantee, self.measure.whole).into()),
            ratio: queue.utilisation,
            by_vcores: is_dominant && more_of_vcores,
            priority: by_priority.then_some(queue.settings.priority),
        }
    }
}

fn ranking<T: Copy, Id>(
    sorted: &[T],
    rank: impl Fn(T) -> Ranked<Id>,
    compare: impl Fn(T, T) -> Verdict,
) -> Ranking<Id> {
    let entries: Vec<Ranked<Id>> = sorted.iter().map(|&item| rank(item)).collect();
    let mut waiting = sorted.iter().zip(&entries).filter(|(_, entry)| entry.waiting).map(|(&item, _)| item);
    let decided_by = waiting.next().zip(waiting.next()).map_or(Criterion::Unopposed, |(a, b)| compare(a, b).1);
    Ranking { entries, decided_by }
}
