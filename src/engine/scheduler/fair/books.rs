//! What Fair keeps about each attempt, and the totals that follow containers and asks up the tree.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use super::Fair;
use super::lost_grants::places;
use super::queues::Asking;
use super::request_order::RequestOrder;
use crate::engine::model::{AppId, ContainerId, Locality, Name, NodeId, Request, RequestKey, Resource, Time};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::fair::FairReason;
use crate::engine::trace::{Ending, Reason};

#[derive(Clone, Debug, Default)]
pub(super) struct FairApp {
    /// False once the attempt is removed.
    pub is_open: bool,
    pub is_runnable: bool,
    /// What it adds to its queue's count: one or none.
    pub asking: Asking,
    /// Usage plus asks, as of the last update pass.
    pub demand: Resource,
    pub weight: f32,
    /// Its part of its queue's share, as of the last update pass.
    pub share: Resource,
    /// The size of its first container, which is charged as its ApplicationMaster.
    pub am_charge: Option<Resource>,
    /// Delay scheduling: how far from its data each key will go by now.
    pub reach: BTreeMap<RequestKey, Locality>,
    pub reservations: usize,
    /// What preemption is to win for it, to reach its fair share and its queue's minimum share.
    pub owed_fair_share: Resource,
    pub owed_min_share: Resource,
    pub last_at_share: Time,
    pub cools_down_until: Time,
    /// The total of its containers that are marked for preemption.
    pub marked: Resource,
    /// Set by the queue in which the attempt began.
    pub spares_am: bool,
    /// Kept only while preemption is on.
    pub request_order: RequestOrder,
}

impl FairApp {
    pub fn has_pending(&self) -> bool {
        self.asking.apps > 0
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Apps(Vec<FairApp>);

impl Fair {
    pub(super) fn open_attempt(&mut self, cluster: &mut Cluster, app: AppId) {
        let queue = cluster[app].queue;
        let spared = self.settings.preemption.as_ref().map(|preemption| &preemption.spared_ams);
        let spares_am = spared.is_some_and(|spared| spared.contains(&self.queues[queue].path));
        self.apps.0.resize_with(self.apps.0.len().max(app.0 + 1), FairApp::default);
        self.apps[app] =
            FairApp { is_open: true, weight: 1.0, last_at_share: cluster.now, spares_am, ..FairApp::default() };
        let may_run = self.may_run(cluster, app, queue);
        self.join_queue(cluster, app, may_run);
    }

    pub(super) fn close_attempt(&mut self, cluster: &mut Cluster, app: AppId) {
        for container in cluster[app].attempt.live.iter().copied().collect::<Vec<_>>() {
            self.take_back(cluster, container, Ending::AttemptEnded);
        }
        for node in cluster[app].attempt.reserved_nodes().collect::<Vec<_>>() {
            self.unreserve(cluster, node, Reason::AttemptEnded);
        }
        cluster.drop_requests(app);
        let was_running = self.apps[app].is_runnable;
        self.leave_queue(cluster, app);
        self.apps[app] = FairApp::default();
        if was_running {
            self.release_after_exit(cluster, app, cluster[app].queue);
        } else {
            self.users.forget(cluster, app);
        }
    }

    /// Hadoop does not charge a moved ApplicationMaster here, though it will take the charge off again.
    pub(super) fn join_queue(&mut self, cluster: &mut Cluster, app: AppId, may_run: Result<(), FairReason>) {
        let (used, asking) = (cluster[app].attempt.used, self.apps[app].asking);
        self.queues.charge(app, cluster[app].queue, used);
        self.queues.change_lineage(cluster[app].queue, |queue| queue.asking.replace(Asking::default(), asking));
        match may_run {
            Ok(()) => self.start_running(cluster, app),
            Err(reason) => self.hold_back(cluster, app, reason),
        }
    }

    pub(super) fn leave_queue(&mut self, cluster: &Cluster, app: AppId) {
        let (leaf, used, asking) = (cluster[app].queue, cluster[app].attempt.used, self.apps[app].asking);
        self.queues.charge(app, leaf, Resource::ZERO - used);
        self.queues.change_lineage(leaf, |queue| queue.asking.replace(asking, Asking::default()));
        if self.apps[app].is_runnable {
            self.queues[leaf].ams_used -= self.apps[app].am_charge.unwrap_or_default();
            self.stop_running(cluster, app);
        } else {
            self.queues[leaf].non_runnable.retain(|&other| other != app);
        }
    }

    /// Makes a container. If the id is that of the node's reservation, the reservation is fulfilled.
    pub(super) fn grant(&mut self, cluster: &mut Cluster, id: ContainerId, node: NodeId, wish: Wish) {
        let (app, leaf, Wish { key, size, locality }) = (id.app, cluster[id.app].queue, wish);
        self.apps[app].reservations -= usize::from(cluster[node].reservation == Some(id));
        cluster.grant(id, node, key, size, locality);
        self.queues.charge(app, leaf, size);
        self.requests_changed(cluster, app, key, []);
        self.preemption.use_earmark(id, node, size);
        if self.awaits_am(cluster, app) {
            self.apps[app].am_charge = Some(size);
            self.queues[leaf].ams_used += size;
        }
    }

    pub(super) fn take_back(&mut self, cluster: &mut Cluster, id: ContainerId, how: Ending) {
        let Some((container, returned_request)) = cluster.end_container(id, how) else { return };
        self.queues.charge(id.app, cluster[id.app].queue, Resource::ZERO - container.size);
        let was_marked = self.preemption.marked.remove(&id);
        if was_marked {
            self.apps[id.app].marked -= container.size;
        }
        if returned_request.is_some() {
            self.requests_changed(cluster, id.app, container.key, places(cluster, &container));
            if was_marked && how != Ending::Preempted {
                self.preemption.lost_grants.add(cluster, &container);
            }
        }
    }

    pub(super) fn unreserve(&mut self, cluster: &mut Cluster, node: NodeId, reason: Reason) {
        if let Some(held) = cluster.unreserve(node, reason) {
            self.apps[held.id.app].reservations -= 1;
        }
    }

    pub(super) fn awaits_am(&self, cluster: &Cluster, app: AppId) -> bool {
        self.apps[app].am_charge.is_none() && cluster[app].am_size.is_some()
    }

    pub(super) fn store(&mut self, cluster: &mut Cluster, app: AppId, request: &Request) {
        cluster[app].attempt.requests.replace(request);
        self.smallest_request = request
            .places
            .iter()
            .map(|(_, request)| request.size)
            .fold(self.smallest_request, Resource::componentwise_min);
        self.requests_changed(cluster, app, request.key, request.places.iter().map(|(place, _)| place.clone()));
    }

    /// Follows every change to a key's asks. `written` are the places whose entries were replaced.
    fn requests_changed(
        &mut self,
        cluster: &Cluster,
        app: AppId,
        key: RequestKey,
        written: impl IntoIterator<Item = Name>,
    ) {
        let (requests, books) = (&cluster[app].attempt.requests, &mut self.apps[app]);
        if self.settings.preemption.is_some() {
            let written: Vec<Name> = written.into_iter().collect();
            books.request_order.follow(requests, key, &written);
            self.preemption.lost_grants.follow(cluster, app, key, &written);
        }
        let before = self.apps[app].asking;
        let is_large = !requests.is_empty()
            && (before.large > 0 || requests.iter().any(|(_, request)| self.is_large(request.size)));
        let after = Asking { apps: (!requests.is_empty()).into(), large: is_large.into() };
        if after != before {
            self.apps[app].asking = after;
            self.queues.change_lineage(cluster[app].queue, |queue| queue.asking.replace(before, after));
        }
    }

    /// Recounts each queue's totals from its applications and children.
    pub(super) fn audit(&self, cluster: &Cluster) -> Result<(), String> {
        for id in self.queues.ids() {
            let queue = &self.queues[id];
            let apps = queue.runnable.iter().chain(&queue.non_runnable).map(|&app| {
                let attempt = &cluster[app].attempt;
                (attempt.used, i32::from(self.apps[app].is_runnable), i32::from(!attempt.requests.is_empty()))
            });
            let children = queue.children.iter().map(|&child| &self.queues[child]);
            let parts = apps.chain(children.map(|child| (child.used, child.running_apps, child.asking.apps)));
            let counted =
                parts.fold((Resource::ZERO, 0, 0), |sum, part| (sum.0 + part.0, sum.1 + part.1, sum.2 + part.2));
            let kept = (queue.used, queue.running_apps, queue.asking.apps);
            if kept != counted || (id == self.queues.root && queue.used != cluster.used) {
                return Err(format!("{} keeps (used, running, asking) = {kept:?}, but holds {counted:?}", queue.path));
            }
            let miscounted =
                |&&app: &&AppId| self.apps[app].reservations != cluster[app].attempt.reserved_nodes().count();
            if let Some(&app) = queue.runnable.iter().find(miscounted) {
                return Err(format!("the reservations of {} are miscounted", cluster.names.app(app)));
            }
        }
        Ok(())
    }
}

/// An ask, as it would be served on the node at hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wish {
    pub key: RequestKey,
    pub size: Resource,
    pub locality: Locality,
}

impl Index<AppId> for Apps {
    type Output = FairApp;

    fn index(&self, id: AppId) -> &FairApp {
        &self.0[id.0]
    }
}

impl IndexMut<AppId> for Apps {
    fn index_mut(&mut self, id: AppId) -> &mut FairApp {
        &mut self.0[id.0]
    }
}
