//! Waits that are the scheduler's own doing, once its work takes time.

use super::Cause;
use super::heartbeat::HeartbeatReader;
use crate::engine::model::{Message, NodeId, Resource, Time};
use crate::engine::trace::work::{Inversion, Offered, WorkStep};
use crate::engine::trace::{Names, Reason, Step};
use crate::explain::work::{duration, outdated};
use crate::explain::{memory, reason};
use crate::message;

#[derive(Clone, Debug, PartialEq)]
pub enum SchedulerDelay {
    /// A node has room, but its heartbeat waits for a lock that has not been free for a whole tick.
    Saturated {
        node: NodeId,
        free: Resource,
        ahead: usize,
        busy_for: Time,
    },
    /// A fresh sort would have put the application, or a queue of its, first.
    Stale {
        age: Time,
        inversion: Inversion,
    },
    /// A thread has proposed its container, and the committer has yet to get to it.
    Proposed {
        offer: Offered,
        ahead: usize,
    },
    Refused {
        offer: Offered,
        reason: Reason,
    },
}

impl HeartbeatReader<'_> {
    /// What the models had to do with the event.
    pub(super) fn read_delay(&self) -> Option<Cause> {
        let (mut age, steps) = (Time::ZERO, self.steps);
        let is_ours = |inversion: &Inversion| match inversion {
            Inversion::Queues { due, .. } => self.is_under(due.id),
            Inversion::Apps { due, .. } => due.id == self.app,
        };
        steps.iter().enumerate().find_map(|(index, step)| {
            let Step::Work(step) = step else { return None };
            Some(Cause::SchedulerDelay(match *step {
                WorkStep::Queued { node, free, ahead, busy_for, .. }
                    if free.memory() > 0 && busy_for >= self.run.tick() =>
                {
                    SchedulerDelay::Saturated { node, free, ahead, busy_for }
                }
                WorkStep::OrderRead { age: read, .. } => {
                    age = read;
                    return None;
                }
                WorkStep::Outdated { ref inversion, .. } if is_ours(inversion) && !self.is_reached(steps) => {
                    steps[index..].iter().find(|later| matches!(later, Step::Allocated { .. }))?;
                    SchedulerDelay::Stale { age, inversion: (**inversion).clone() }
                }
                WorkStep::Proposed { offer, ahead, .. } if offer.app == self.app => {
                    SchedulerDelay::Proposed { offer, ahead }
                }
                WorkStep::Proposed { offer, .. } if !self.is_reached(steps) => {
                    return Some(self.outranked(index, offer.app));
                }
                WorkStep::Refused { offer, ref reason, .. } if offer.app == self.app => {
                    SchedulerDelay::Refused { offer, reason: reason.clone() }
                }
                _ => return None,
            }))
        })
    }
}

impl SchedulerDelay {
    pub(super) fn tell(&self, app: &str, names: &Names) -> Message {
        match *self {
            Self::Saturated { node, free, ahead, busy_for } => {
                let (node, free, busy) = (names.node(node), memory(free), duration(busy_for));
                message!("why-saturated", app = app, node = node, free = free, ahead = ahead, busy = busy)
            }
            Self::Stale { age, ref inversion } => {
                let mut headline = outdated("why-stale", inversion, names);
                headline.args.extend([("app", app.into()), ("age", duration(age))]);
                headline
            }
            Self::Proposed { offer, ahead } => {
                let (thread, node) = (offer.thread + 1, names.node(offer.node));
                message!("why-proposed", app = app, thread = thread, node = node, ahead = ahead)
            }
            Self::Refused { offer, reason: ref why } => {
                let (node, why) = (names.node(offer.node), reason(why, names));
                message!("why-proposal-refused", app = app, node = node, reason = why)
            }
        }
    }
}
