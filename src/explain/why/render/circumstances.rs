//! What stands around the cause of a wait: the limits on the cards, the room that is left, and the other nodes.

use super::memory;
use crate::engine::model::Message;
use crate::engine::trace::Names;
use crate::explain::why::{Cause, Elsewhere, LimitExemption, Outlook, ReachedLimit, Wait};
use crate::{explain, message};

pub(super) fn limits(wait: &Wait, names: &Names) -> Vec<Message> {
    let (app, queue) = (names.app(wait.app), names.queue(wait.queue));
    let mut sentences = Vec::new();
    for limit in &wait.limits {
        match limit {
            ReachedLimit::User { user, exemption } => {
                let (used, limit) = (memory(user.usage.used), memory(user.usage.limit));
                let above = message!("why-user-above-limit", user = &user.name, used = used, limit = limit);
                let (Some(exemption), Outlook::Served(allocation)) = (*exemption, wait.outlook) else {
                    sentences.push(above);
                    continue;
                };
                let exemption = match exemption {
                    LimitExemption::Reserved => message!("why-relief-reserved"),
                    LimitExemption::HoldsLess(held) => {
                        message!("why-relief-holds-less", user = &user.name, at = allocation.at, held = memory(held))
                    }
                    LimitExemption::Other => message!("why-relief-other", at = allocation.at),
                };
                sentences.push(message!("why-limit-and-relief", limit = above, relief = exemption));
            }
            ReachedLimit::Ams { usage, is_let_in } => {
                let id = if *is_let_in { "why-masters-let-in" } else { "why-masters-at-limit" };
                let (used, limit) = (memory(usage.used), memory(usage.limit));
                sentences.push(message!(id, app = app, queue = queue, used = used, limit = limit));
            }
        }
    }
    sentences
}

pub(super) fn done_containers(wait: &Wait, names: &Names) -> Option<Message> {
    let done = wait.done.as_ref()?;
    Some(message!("why-done", node = names.node(done.node), count = done.count, held = memory(done.held)))
}

pub(super) fn too_little_free(wait: &Wait) -> Option<Message> {
    let free = wait.holdings.total - wait.holdings.used;
    let is_too_little = 0 < free.memory() && free.memory() < wait.size.memory();
    is_too_little.then(|| message!("why-too-little-free", free = memory(free), size = memory(wait.size)))
}

pub(super) fn too_few_vcores(wait: &Wait) -> Option<Message> {
    (wait.nodes_short_of_vcores > 0).then(|| message!("why-too-few-vcores", count = wait.nodes_short_of_vcores))
}

pub(super) fn other_nodes(wait: &Wait, names: &Names) -> Option<Message> {
    let clauses = wait.elsewhere.iter().filter_map(|elsewhere| clause(elsewhere, names.app(wait.app), names));
    let sentence = clauses.reduce(|all, next| message!("why-clause-pair", all = all, next = next))?;
    Some(match wait.elsewhere_span {
        (from, to) if from == to => message!("why-others-at", time = from, sentence = sentence),
        (from, to) => message!("why-between", from = from, to = to, sentence = sentence),
    })
}

fn clause(elsewhere: &Elsewhere, app: &str, names: &Names) -> Option<Message> {
    let (node, count) = (names.node(elsewhere.node?), elsewhere.count);
    Some(match &elsewhere.cause {
        Cause::NodeFull => message!("why-others-full", node = node, count = count),
        Cause::ReservedForOther { holder, .. } => {
            message!("why-others-reserved", node = node, count = count, holder = names.app(*holder))
        }
        Cause::Outranked { rival, .. } => {
            message!("why-others-outranked", node = node, count = count, rival = names.app(*rival))
        }
        Cause::Rule { queue: Some(queue), reason } => {
            let (queue, reason) = (names.queue(*queue), explain::reason(reason, names));
            message!("why-others-queue-skipped", node = node, count = count, queue = queue, reason = reason)
        }
        Cause::Rule { reason, .. } | Cause::Unsuitable { reason, .. } | Cause::Reserves { reason, .. } => {
            let reason = explain::reason(reason, names);
            message!("why-others-unsuitable", app = app, node = node, count = count, reason = reason)
        }
        _ => return None,
    })
}
