//! What is due, and when. Heartbeats and ApplicationMasters' calls recur in order, so they queue; only the rest is sorted.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::SimEvent;
use crate::engine::model::{AppId, NodeId, Time};

type Due = (Time, SimEvent);

#[derive(Clone, Debug, Default)]
pub(super) struct Agenda {
    beats: VecDeque<(Time, NodeId)>,
    calls: VecDeque<(Time, AppId, u32)>,
    rest: BinaryHeap<Reverse<Due>>,
}

impl Agenda {
    /// Within a millisecond the calls follow the rest, and the heartbeats follow the calls.
    #[inline]
    pub fn first(&self) -> Option<Due> {
        let beat_at = self.beats.front().map_or(Time::NEVER, |beat| beat.0);
        let call_at = self.calls.front().map_or(Time::NEVER, |call| call.0);
        match (self.rest.peek(), self.calls.front()) {
            (Some(Reverse(other)), _) if other.0 <= beat_at.min(call_at) => Some(*other),
            (_, Some(&(time, app, attempt))) if time <= beat_at => Some((time, SimEvent::Am(app, attempt))),
            _ => self.beats.front().map(|&(time, node)| (time, SimEvent::Heartbeat(node))),
        }
    }

    #[inline]
    pub fn add(&mut self, (time, work): Due) {
        match work {
            SimEvent::Heartbeat(node) => enqueue(&mut self.beats, (time, node)),
            SimEvent::Am(app, attempt) => enqueue(&mut self.calls, (time, app, attempt)),
            _ => self.rest.push(Reverse((time, work))),
        }
    }

    /// In no order.
    pub fn all_but_heartbeats(&self) -> impl Iterator<Item = Due> {
        let calls = self.calls.iter().map(|&(time, app, attempt)| (time, SimEvent::Am(app, attempt)));
        self.rest.iter().map(|Reverse(due)| *due).chain(calls)
    }

    /// Takes off the work that [`Agenda::first`] has given.
    #[inline]
    pub fn strike(&mut self, first: SimEvent) {
        match first {
            SimEvent::Heartbeat(_) => _ = self.beats.pop_front(),
            SimEvent::Am(..) => _ = self.calls.pop_front(),
            SimEvent::Scenario(_) | SimEvent::Submission(_) => {}
            _ => _ = self.rest.pop(),
        }
    }
}

#[inline]
fn enqueue<T: Ord>(line: &mut VecDeque<T>, new: T) {
    if line.back().is_none_or(|last| *last <= new) {
        line.push_back(new);
    } else {
        line.insert(line.partition_point(|other| *other <= new), new);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::model::{AppId, NodeId};

    #[test]
    fn it_gives_the_order_of_a_sorted_list() {
        let (mut random, mut agenda, mut sorted) = (fastrand::Rng::with_seed(1), Agenda::default(), Vec::new());
        for round in 0..5000 {
            if random.bool() {
                let index = random.usize(..4);
                let kinds = [
                    SimEvent::Heartbeat(NodeId::new(index, "n")),
                    SimEvent::Am(AppId(index), 1),
                    SimEvent::Deadline(AppId(index)),
                ];
                let due = (Time::from_millis(round / 10 + random.i64(0..4)), kinds[random.usize(..3)]);
                agenda.add(due);
                sorted.insert(sorted.partition_point(|other| *other > due), due);
            } else if let Some((_, first)) = sorted.pop() {
                agenda.strike(first);
            }
            assert_eq!(agenda.first(), sorted.last().copied());
        }
    }
}
