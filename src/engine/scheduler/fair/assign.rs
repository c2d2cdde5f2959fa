//! One application at one node: limits, then locality, then an allocation or a reservation.

use super::Fair;
use super::locality::{self, ContainerRequest};
use crate::engine::model::{AppId, NodeId, RequestKey, Resource};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::{Reason, Step};

/// How an application used a node. After either, nobody further down the order is asked.
#[derive(Clone, Copy, Debug)]
pub(super) enum Assignment {
    Allocated(Resource),
    Reserved,
}

impl Fair {
    /// An application is passed over if the last update pass saw it want no more, or it has blacklisted the node.
    ///
    /// Hadoop: the body of the loop in FSLeafQueue#assignContainer
    #[inline]
    pub(super) fn assign_to_app(&mut self, cluster: &mut Cluster, app: AppId, node: NodeId) -> Option<Assignment> {
        if self.can_skip_app(cluster, app, node) || !self.apps.has_unmet_demand(cluster, app) {
            return None;
        }
        if cluster[app].attempt.has_blacklisted(&cluster[node]) {
            report_skipped(cluster, app, None, Reason::Blacklisted { node });
            return None;
        }
        self.assign_to_requests(cluster, app, node)
    }

    /// Tries the application's requests in order of priority. One that may not use the node gives way to the next.
    /// One that may is the last to be tried, even if it finds no room.
    ///
    /// Hadoop: FSAppAttempt#assignContainer(node, reserved)
    pub(super) fn assign_to_requests(&mut self, cluster: &mut Cluster, app: AppId, node: NodeId) -> Option<Assignment> {
        if let Err(reason) = self.am_share.check(cluster, &self.queues, &self.apps, app) {
            report_skipped(cluster, app, None, reason.into());
            return None;
        }
        let mut last_tried = None;
        while let Some(key) = cluster[app].attempt.requests.key_after(last_tried) {
            last_tried = Some(key);
            let allowed = self.check_request_for_node(cluster, app, key, node);
            match allowed.and_then(|()| self.delay_scheduling.choose_locality(cluster, app, key, node)) {
                Ok(request) => return self.allocate_or_reserve(cluster, app, node, request),
                Err(reason) => report_skipped(cluster, app, Some(key), reason),
            }
        }
        None
    }

    /// Whether the request could run on this node if the node were empty, and its queues have room for it.
    ///
    /// Hadoop: FSAppAttempt#hasContainerForNode
    pub(super) fn check_request_for_node(
        &self,
        cluster: &Cluster,
        app: AppId,
        key: RequestKey,
        node: NodeId,
    ) -> Result<(), Reason> {
        let requests = &cluster[app].attempt.requests;
        let request = requests.anywhere(key).ok_or(Reason::NoLongerWanted)?;
        if !locality::permits_node(requests, key, request, &cluster[node]) {
            return Err(Reason::StrictLocality { node });
        }
        if !request.size.fits_in(cluster[node].total) {
            return Err(Reason::LargerThanNode { size: request.size, total: cluster[node].total });
        }
        for queue in self.queues.path_to_root(cluster[app].queue) {
            self.queues.check_fits_in_max_share(cluster, queue, request.size)?;
        }
        Ok(())
    }

    /// Allocates if the request fits in what is free now, and else reserves the node if `reservations.rs` allows.
    ///
    /// Hadoop: FSAppAttempt#assignContainer(node, pendingAsk, type, reserved, schedulerKey)
    fn allocate_or_reserve(
        &mut self,
        cluster: &mut Cluster,
        app: AppId,
        node: NodeId,
        request: ContainerRequest,
    ) -> Option<Assignment> {
        if request.size.fits_in(cluster[node].free()) {
            let container = cluster.next_container_id(app);
            self.allocate(cluster, container, node, request);
            // Hadoop cannot tell a container of no size from none, and goes on to the next application.
            return (!request.size.is_zero()).then_some(Assignment::Allocated(request.size));
        }
        match self.check_may_reserve(cluster, app, node, request) {
            Ok(()) => {
                self.reservations.reserve(cluster, app, node, request);
                Some(Assignment::Reserved)
            }
            Err(reason) => {
                report_skipped(cluster, app, Some(request.key), reason);
                None
            }
        }
    }
}

#[track_caller]
fn report_skipped(cluster: &mut Cluster, app: AppId, key: Option<RequestKey>, reason: Reason) {
    cluster.trace.note(|| Step::AppSkipped { app, key, reason });
}
