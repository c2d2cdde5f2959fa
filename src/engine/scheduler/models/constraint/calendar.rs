//! Which memory of which node is spoken for, and when.

use crate::engine::model::{AppId, ContainerId, NodeId, Time, VecMap};
use crate::engine::scheduler::Node;

/// Room for some containers on one node, from one time until just before another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Booking {
    pub app: AppId,
    pub node: NodeId,
    pub purpose: Purpose,
    pub count: u32,
    /// In MB.
    pub each: i64,
    pub from: Time,
    pub to: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Am,
    Stage(usize),
    /// A container that was allocated without a promise.
    Spare(ContainerId),
}

impl Booking {
    pub fn memory(&self) -> i64 {
        self.each * i64::from(self.count)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Calendar(VecMap<NodeId, Vec<Booking>>);

impl Calendar {
    pub fn all(&self) -> impl Iterator<Item = &Booking> {
        self.0.values().flatten()
    }

    pub fn book(&mut self, booking: Booking) {
        self.0.entry(booking.node).or_default().push(booking);
    }

    pub fn cancel(&mut self, is_unwanted: impl Fn(&Booking) -> bool) {
        self.0.values_mut().for_each(|bookings| bookings.retain(|booking| !is_unwanted(booking)));
    }

    /// The MB of the node that are unbooked throughout the span.
    pub fn room(&self, node: &Node, from: Time, to: Time) -> i64 {
        let booked_at = |time: Time| {
            let standing = self.during(node.id, from, to).filter(|booking| (booking.from..booking.to).contains(&time));
            standing.map(Booking::memory).sum::<i64>()
        };
        let peak = self.during(node.id, from, to).map(|booking| booked_at(booking.from.max(from))).max();
        node.total.memory() - peak.unwrap_or_default()
    }

    /// Whose is the last booking to begin in the span.
    pub fn holder(&self, node: NodeId, from: Time, to: Time) -> Option<AppId> {
        self.during(node, from, to).max_by_key(|booking| booking.from).map(|booking| booking.app)
    }

    fn during(&self, node: NodeId, from: Time, to: Time) -> impl Iterator<Item = &Booking> {
        self.0.get(&node).into_iter().flatten().filter(move |booking| booking.from < to && from < booking.to)
    }
}
