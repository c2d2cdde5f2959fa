//! Delay scheduling: a request that names hosts lets some nodes pass before it accepts their rack, and then any node.

use super::apps::PerApp;
use crate::engine::config::fair::FairSettings;
use crate::engine::model::{AppId, Locality, LocalizedRequest, NodeId, RequestKey, Resource, VecMap};
use crate::engine::scheduler::{Cluster, Node, PendingRequests};
use crate::engine::trace::Reason;
use crate::engine::trace::fair::FairStep;

/// One container of a request, at the locality that it would have on the node at hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct ContainerRequest {
    pub key: RequestKey,
    pub size: Resource,
    pub locality: Locality,
}

#[derive(Clone, Debug)]
pub(super) struct DelayScheduling {
    /// The fractions of the nodes to let pass before accepting the rack, and then any node. `None` waits for nothing.
    thresholds: Option<[f32; 2]>,
    /// How far from its data each request will go by now.
    allowed_locality: PerApp<VecMap<RequestKey, Locality>>,
}

impl DelayScheduling {
    pub fn new(settings: &FairSettings) -> Self {
        Self { thresholds: settings.locality_delay, allowed_locality: PerApp::default() }
    }

    pub fn is_on(&self) -> bool {
        self.thresholds.is_some()
    }

    pub fn reset_app(&mut self, app: AppId) {
        self.allowed_locality.reset(app);
    }

    /// The nearest level at which the request wants this node and has waited long enough to take it.
    ///
    /// Hadoop: the body of the loop in FSAppAttempt#assignContainer(node, reserved)
    pub fn choose_locality(
        &mut self,
        cluster: &mut Cluster,
        app: AppId,
        key: RequestKey,
        node: NodeId,
    ) -> Result<ContainerRequest, Reason> {
        let allowed = self.count_opportunity(cluster, app, key);
        let attempt = &cluster[app].attempt;
        let requests = &attempt.requests;
        let anywhere = requests.anywhere(key).ok_or(Reason::NoLongerWanted)?;
        let on_rack = requests.at(key, &cluster[node].rack);
        let wants_rack = on_rack.filter(|request| request.count > 0);
        let wants_host = wants_rack.and_then(|_| requests.at(key, &cluster[node].host)).filter(|it| it.count > 0);

        if let Some(request) = wants_host {
            Ok(ContainerRequest { key, size: request.size, locality: Locality::Node })
        } else if on_rack.is_some_and(|request| !request.relax) {
            Err(Reason::StrictLocality { node })
        } else if let Some(request) = wants_rack.filter(|_| allowed >= Locality::Rack) {
            Ok(ContainerRequest { key, size: request.size, locality: Locality::Rack })
        } else if anywhere.relax && (allowed == Locality::Any || !names_places(requests, key)) {
            Ok(ContainerRequest { key, size: anywhere.size, locality: Locality::Any })
        } else {
            let missed = attempt.opportunities.get(&key).copied().unwrap_or_default();
            let needed = self.locality_threshold(cluster, allowed) as u32;
            cluster.awaits_locality |= anywhere.size.fits_in(cluster[node].free());
            Err(Reason::AwaitsLocality { missed, needed, next: next_level(allowed) })
        }
    }

    /// A nearer allocation lowers the allowed level again, but does not reset the count of opportunities.
    ///
    /// Hadoop: FSAppAttempt#allocate, #resetAllowedLocalityLevel
    pub fn allocated(&mut self, app: AppId, request: ContainerRequest) {
        if let Some(allowed) = self.allowed_locality[app].get_mut(&request.key) {
            *allowed = request.locality.min(*allowed);
        }
    }

    /// Counts this node as an opportunity, and gives the allowed level, which is one further if enough have gone by.
    ///
    /// Hadoop: FSAppAttempt#getAllowedLocalityLevel
    fn count_opportunity(&mut self, cluster: &mut Cluster, app: AppId, key: RequestKey) -> Locality {
        if !self.is_on() {
            return Locality::Any;
        }
        let opportunities = cluster[app].attempt.opportunities.entry(key).or_default();
        *opportunities = opportunities.saturating_add(1);
        let missed = *opportunities;
        let Some(&allowed) = self.allowed_locality[app].get(&key) else {
            self.allowed_locality[app].insert(key, Locality::Node);
            return Locality::Node;
        };
        let has_waited_enough = f64::from(missed) > self.locality_threshold(cluster, allowed);
        if allowed == Locality::Any || !has_waited_enough {
            return allowed;
        }
        let relaxed = next_level(allowed);
        self.allowed_locality[app].insert(key, relaxed);
        cluster[app].attempt.opportunities.insert(key, 0);
        if names_places(&cluster[app].attempt.requests, key) {
            cluster.trace.note(|| FairStep::LocalityRelaxed { app, key, missed, to: relaxed }.into());
        }
        relaxed
    }

    /// How many opportunities a request lets pass at this level.
    fn locality_threshold(&self, cluster: &Cluster, level: Locality) -> f64 {
        let [for_node, for_rack] = self.thresholds.unwrap_or_default();
        cluster.nodes.count() as f64 * f64::from(if level == Locality::Node { for_node } else { for_rack })
    }
}

/// Whether `relaxLocality` lets the request run on this node at all, however long it waits.
///
/// Hadoop: the first tests of FSAppAttempt#hasContainerForNode
pub(super) fn permits_node(
    requests: &PendingRequests,
    key: RequestKey,
    anywhere: LocalizedRequest,
    node: &Node,
) -> bool {
    match requests.at(key, &node.rack).filter(|request| request.count > 0) {
        Some(on_rack) => on_rack.relax || requests.count_at(key, &node.host) > 0,
        None => anywhere.relax,
    }
}

/// Whether the request has a host or rack to wait for.
fn names_places(requests: &PendingRequests, key: RequestKey) -> bool {
    requests.places(key) > 1
}

fn next_level(level: Locality) -> Locality {
    if level == Locality::Node { Locality::Rack } else { Locality::Any }
}
