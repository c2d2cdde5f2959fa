//! Ways to skip work in a heartbeat that nobody is watching. None changes a decision, and Hadoop has none of them.
//!
//! Hadoop sorts and visits every waiting application for each full node. On a large cluster that is most of a run.
//! But a full node can only be reserved, and only by a large request of a starved application.

use super::Fair;
use super::apps::PerApp;
use super::queues::QueueTree;
use crate::engine::config::fair::FairSettings;
use crate::engine::model::{AppId, NodeId, QueueId, Request, Resource, ResourceType};
use crate::engine::scheduler::Cluster;

impl Fair {
    /// Whether nobody at or below the queue could use the node.
    #[inline]
    pub(super) fn can_skip_queue(&self, cluster: &Cluster, queue: QueueId, node: NodeId) -> bool {
        !self.request_sizes.any_large_below(queue) && self.is_only_for_reserving(cluster, node)
    }

    /// Whether the application is sure to leave the node alone, with nothing to report or count.
    #[inline]
    pub(super) fn can_skip_app(&self, cluster: &Cluster, app: AppId, node: NodeId) -> bool {
        let may_reserve = || self.request_sizes.has_large[app] && self.is_starved(cluster, app);
        !self.apps[app].has_pending || (self.is_only_for_reserving(cluster, node) && !may_reserve())
    }

    /// Under delay scheduling even a full node counts as a missed opportunity, so everyone must see it.
    #[inline]
    fn is_only_for_reserving(&self, cluster: &Cluster, node: NodeId) -> bool {
        !self.request_sizes.smallest.fits_in(cluster[node].free())
            && !self.delay_scheduling.is_on()
            && self.sorter.may_skip_sorts(cluster)
    }
}

/// Bounds on the sizes of the pending requests. A request is large if it could reserve a node under some policy.
#[derive(Clone, Debug)]
pub(super) struct RequestSizes {
    reservation_threshold: Resource,
    /// No request so far was smaller, in any resource.
    smallest: Resource,
    /// Once true, it stays so for as long as anything is pending.
    has_large: PerApp<bool>,
    /// By queue id: how many applications at or below it have a large request.
    large_below: Vec<i32>,
}

impl RequestSizes {
    pub fn new(settings: &FairSettings) -> Self {
        Self {
            reservation_threshold: settings.reservation_threshold,
            smallest: Resource::UNLIMITED,
            has_large: PerApp::default(),
            large_below: Vec::new(),
        }
    }

    pub fn reset_app(&mut self, app: AppId) {
        self.has_large.reset(app);
    }

    pub fn request_stored(&mut self, request: &Request) {
        for (_, localized) in &request.places {
            self.smallest = self.smallest.componentwise_min(localized.size);
        }
    }

    /// The application's requests have changed, or it has joined a queue.
    pub fn recount(&mut self, cluster: &Cluster, queues: &QueueTree, app: AppId) {
        let requests = &cluster[app].attempt.requests;
        let has_large = !requests.is_empty()
            && (self.has_large[app] || requests.iter().any(|(_, request)| self.is_large(request.size)));
        self.set_has_large(cluster, queues, app, has_large);
    }

    pub fn app_leaves_queue(&mut self, cluster: &Cluster, queues: &QueueTree, app: AppId) {
        self.set_has_large(cluster, queues, app, false);
    }

    fn is_large(&self, size: Resource) -> bool {
        ResourceType::ALL.into_iter().any(|resource| size[resource] >= self.reservation_threshold[resource])
    }

    fn any_large_below(&self, queue: QueueId) -> bool {
        self.large_below.get(queue.0).is_some_and(|&count| count > 0)
    }

    fn set_has_large(&mut self, cluster: &Cluster, queues: &QueueTree, app: AppId, has_large: bool) {
        if std::mem::replace(&mut self.has_large[app], has_large) != has_large {
            for queue in queues.path_to_root(cluster[app].queue) {
                self.large_below.resize(self.large_below.len().max(queue.0 + 1), 0);
                self.large_below[queue.0] += if has_large { 1 } else { -1 };
            }
        }
    }
}
