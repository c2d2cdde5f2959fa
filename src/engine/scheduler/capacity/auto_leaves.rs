//! Auto-created leaves. Each has either its template's whole capacity, or none.

use std::collections::BTreeSet;

use super::Capacity;
use super::queue::{Queue, QueueRef};
use crate::engine::config::capacity::{AutoCreation, Capacities};
use crate::engine::config::{Origin, Problem};
use crate::engine::model::{AppId, Arg, Name};
use crate::engine::scheduler::{Cluster, QueueState};
use crate::engine::trace::Reason;
use crate::engine::trace::capacity::{CapacityReason, CapacityStep};
use crate::message;

/// Lets a leaf take the last of its parent's capacity in spite of rounding.
const SLACK: f32 = 0.0001;

/// What only a parent of auto-created leaves has.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Managed {
    pub template: Capacities,
    /// The fraction of the cluster that its entitled leaves hold.
    handed_out: f32,
}

impl Capacity {
    pub(super) fn create_leaf(
        &mut self,
        cluster: &mut Cluster,
        parent: QueueRef,
        name: &Name,
    ) -> Result<QueueRef, Reason> {
        let above = &self.queues[parent];
        let creation =
            above.settings.auto_creation.clone().ok_or_else(|| Reason::NoSuchQueue { name: name.clone() })?;
        let template = creation.template.map_err(Reason::BadSettings)?;
        if template.running == Some(true) && above.state != QueueState::Running {
            return Err(CapacityReason::QueueStopped { queue: above.id }.into());
        }
        if above.children.len() as i64 >= creation.max_queues.into() {
            return Err(CapacityReason::TooManyLeaves { parent: above.id, limit: creation.max_queues }.into());
        }
        let (needed, total) = (above.managed.template.cluster_share, above.capacities.cluster_share);
        if creation.refuses_when_full && needed + self.sum_over_children(parent, |child| child.cluster_share) > total {
            let guarantee = self.measure.counted(above.guarantee);
            return Err(CapacityReason::NoCapacityForLeaf { parent: above.id, guarantee }.into());
        }

        let path = Name::from(format!("{}.{name}", above.path));
        let running = template.running.unwrap_or(above.state == QueueState::Running);
        let leaf = self.queues.add(Queue {
            auto_created: true,
            state: if running { QueueState::Running } else { QueueState::Stopped },
            capacities: template.capacities.under(&above.capacities),
            ..Queue::new(cluster.queue_id(&path), name.clone(), path, Some(parent), &template)
        });
        self.set_up_leaf(leaf, &self.settings.clone());
        self.queues[parent].children.push(leaf);
        self.queues[parent].order_cache.invalidate_all();
        self.queues.index_name(leaf);
        self.entitle(cluster, parent, leaf, total - self.queues[parent].managed.handed_out + SLACK >= needed);
        let (queue, guarantee) = (self.queues[leaf].id, self.measure.counted(self.queues[leaf].guarantee));
        cluster.trace.note(|| CapacityStep::LeafCreated { queue, guarantee }.into());
        self.publish_guarantees(cluster);
        Ok(leaf)
    }

    /// Empty leaves give up their capacity. Leaves without any get it, in the order of their oldest applications.
    pub(super) fn rebalance_leaves(&mut self, cluster: &mut Cluster, parent: QueueRef) {
        let Queue { children, managed, capacities, .. } = &self.queues[parent];
        let leaves = || children.iter().map(|&leaf| (leaf, &self.queues[leaf])).filter(|(_, queue)| queue.auto_created);
        let mut changing: Vec<QueueRef> =
            leaves().filter(|(_, queue)| queue.leaf.entitled && queue.app_count() == 0).map(|(leaf, _)| leaf).collect();
        let needed = managed.template.cluster_share;
        let freed = changing.iter().fold(0.0, |sum, _| sum + needed);
        let available = capacities.cluster_share - managed.handed_out + freed + SLACK;
        let places = if needed > 0.0 { (available / needed).floor() as usize } else { 0 };
        let oldest_app = |queue: &Queue| queue.leaf.active.iter().chain(&queue.leaf.pending).min().copied();
        let waiting: BTreeSet<(AppId, QueueRef)> = leaves()
            .filter(|(_, queue)| !queue.leaf.entitled)
            .filter_map(|(leaf, queue)| Some((oldest_app(queue)?, leaf)))
            .collect();
        changing.extend(waiting.into_iter().take(places).map(|(_, leaf)| leaf));

        for leaf in self.queues.in_hash_order(changing) {
            self.entitle(cluster, parent, leaf, !self.queues[leaf].leaf.entitled);
            let (queue, guarantee) = (self.queues[leaf].id, self.measure.counted(self.queues[leaf].guarantee));
            cluster.trace.note(|| CapacityStep::Rebalanced { queue, guarantee }.into());
        }
    }

    fn entitle(&mut self, cluster: &mut Cluster, parent: QueueRef, leaf: QueueRef, entitled: bool) {
        let was_entitled = std::mem::replace(&mut self.queues[leaf].leaf.entitled, entitled);
        let managed = &mut self.queues[parent].managed;
        managed.handed_out += (f32::from(entitled) - f32::from(was_entitled)) * managed.template.cluster_share;
        self.give_template_share(parent, leaf, entitled);
        self.size_by_fractions(leaf);
        self.update_utilisation(leaf);
        self.activate_apps(cluster, leaf);
    }

    fn give_template_share(&mut self, parent: QueueRef, leaf: QueueRef, entitled: bool) {
        let Queue { managed: Managed { template, .. }, capacities, .. } = self.queues[parent];
        let share = if entitled { template.share } else { 0.0 };
        self.queues[leaf].capacities = Capacities { share, ..template }.under(&capacities);
        self.queues.invalidate(leaf);
    }

    /// The first half of a refresh, before the parent takes its new settings. So the template is a fraction of the old.
    pub(super) fn reload_template(
        &mut self,
        parent: QueueRef,
        creation: &AutoCreation,
        origin: &Origin,
    ) -> Result<(), Problem> {
        let (above, total) = (&self.queues[parent], self.sum_over_children(parent, |child| child.share));
        if creation.refuses_when_full && above.capacities.share < total {
            let [total, limit] = [total, above.capacities.share].map(|share| Arg::Percent(share.into()));
            return Err(origin.problem(message!(
                "capacity-children-exceed",
                queue = &above.path,
                total = total,
                limit = limit
            )));
        }
        let template = creation.capacities.under(&above.capacities);
        template.check_order(&above.path, origin)?;
        self.queues[parent].managed.template = template;
        Ok(())
    }

    /// The second half: every leaf takes the new template and loses its capacity, which is then handed out afresh.
    pub(super) fn reload_leaves(
        &mut self,
        cluster: &mut Cluster,
        parent: QueueRef,
        creation: &AutoCreation,
    ) -> Result<(), Problem> {
        for leaf in self.queues[parent].children.clone() {
            if !self.queues[leaf].auto_created {
                let (queue, listed) = (&self.queues[parent].path, &self.queues[leaf].settings);
                return Err(listed.origin.problem(message!("capacity-managed-with-children", queue = queue)));
            }
            self.reload_queue(cluster, leaf, &creation.template.clone()?)?;
            self.give_template_share(parent, leaf, false);
            self.update_utilisation(leaf);
            self.queues[leaf].leaf.entitled = false;
        }
        self.queues[parent].managed.handed_out = 0.0;
        self.rebalance_leaves(cluster, parent);
        Ok(())
    }

    fn sum_over_children(&self, parent: QueueRef, fraction: fn(&Capacities) -> f32) -> f32 {
        self.queues[parent].children.iter().fold(0.0, |sum, &child| sum + fraction(&self.queues[child].capacities))
    }
}
