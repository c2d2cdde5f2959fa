//! When there is something to choose, and what the choices are.

use super::Manual;
use crate::engine::model::{AppId, ContainerId, NodeId, RequestKey, Resource};
use crate::engine::scheduler::single_queue::Queue;
use crate::engine::scheduler::{Choice, Cluster, Node, Occasion, Question};

impl Manual {
    /// Nodes are asked about in their order, and then those who have found no room.
    pub(super) fn open_question(&self, queue: &Queue, cluster: &Cluster) -> Option<Question> {
        let about_room = self.open_nodes(cluster).find_map(|node| self.about_room(queue, cluster, node));
        let mut urgent = self.urgent.iter().filter(|(_, since)| **since == cluster.now);
        about_room.or_else(|| urgent.find_map(|(&app, _)| self.about_preempting(queue, cluster, app)))
    }

    /// Nobody is asked where only one application waits, fits, and has no better place.
    pub(super) fn uncontested(&self, queue: &Queue, cluster: &Cluster) -> Option<Choice> {
        let [app] = waiting(queue, cluster).take(2).collect::<Vec<_>>()[..] else { return None };
        let suits = |node: &&Node| {
            request_on(cluster, app, node).is_some_and(|(key, size)| {
                size.fits_in(node.free()) && cluster[app].attempt.requests.is_local(key, Some(node))
            })
        };
        self.open_nodes(cluster).find(suits).map(|node| Choice::Assign { app, node: node.id })
    }

    fn open_nodes<'a>(&'a self, cluster: &'a Cluster) -> impl Iterator<Item = &'a Node> {
        cluster.nodes.all().iter().filter(|node| {
            let has_room = cluster.settings.minimum_allocation.fits_in(node.free());
            has_room && !node.lost && node.reservation.is_none() && !self.idle.contains_key(&node.id)
        })
    }

    fn about_room(&self, queue: &Queue, cluster: &Cluster, node: &Node) -> Option<Question> {
        let mut choices = Vec::new();
        for app in waiting(queue, cluster) {
            match request_on(cluster, app, node) {
                Some((_, size)) if size.fits_in(node.free()) => choices.push(Choice::Assign { app, node: node.id }),
                Some(_) => {
                    choices.push(Choice::Reserve { app, node: node.id });
                    choices.extend(self.preemptions(queue, cluster, app, node));
                }
                None => {}
            }
        }
        with_doing_nothing(Occasion::FreeRoom(node.id), choices, Choice::Idle { node: node.id })
    }

    fn about_preempting(&self, queue: &Queue, cluster: &Cluster, app: AppId) -> Option<Question> {
        let nodes = cluster.nodes.all().iter();
        if nodes.clone().any(|node| node.reservation.is_none() && fits(cluster, app, node)) {
            return None;
        }
        let choices = nodes.flat_map(|node| self.preemptions(queue, cluster, app, node)).collect();
        with_doing_nothing(Occasion::NoRoom(app), choices, Choice::Wait)
    }

    fn preemptions(&self, queue: &Queue, cluster: &Cluster, app: AppId, node: &Node) -> Vec<Choice> {
        let may_lose = |victim: &&AppId| {
            self.offers_preemption
                && **victim != app
                && request_on(cluster, app, node).is_some()
                && newest(cluster, **victim, node.id).is_some()
        };
        queue.apps.iter().filter(may_lose).map(|&victim| Choice::Preempt { app, node: node.id, victim }).collect()
    }
}

fn with_doing_nothing(occasion: Occasion, mut choices: Vec<Choice>, nothing: Choice) -> Option<Question> {
    choices.push(nothing);
    (choices.len() > 1).then_some(Question { occasion, choices })
}

fn waiting<'a>(queue: &'a Queue, cluster: &'a Cluster) -> impl Iterator<Item = AppId> {
    queue.with_requests.iter().copied().filter(|&app| !cluster[app].attempt.requests.is_empty())
}

/// The application's first request, if the node could take it when empty.
pub(super) fn request_on(cluster: &Cluster, app: AppId, node: &Node) -> Option<(RequestKey, Resource)> {
    let attempt = &cluster[app].attempt;
    let (key, request) = attempt.requests.iter().next()?;
    (!node.lost && !attempt.has_blacklisted(node) && request.size.fits_in(node.total)).then_some((key, request.size))
}

pub(super) fn fits(cluster: &Cluster, app: AppId, node: &Node) -> bool {
    request_on(cluster, app, node).is_some_and(|(_, size)| size.fits_in(node.free()))
}

/// One that was allocated in this millisecond is spared, so that a millisecond has an end.
pub(super) fn newest(cluster: &Cluster, app: AppId, node: NodeId) -> Option<ContainerId> {
    let own = cluster[node].containers.iter().copied().filter(|&id| id.app == app && cluster.is_live(id));
    own.filter(|&id| cluster[id].since < cluster.now).max_by_key(|&id| (cluster[id].since, id.number))
}
