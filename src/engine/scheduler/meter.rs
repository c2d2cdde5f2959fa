//! The scheduler's work, counted; and the time that it takes once the models give it a cost.

use std::collections::VecDeque;

use crate::engine::model::{NodeId, QueueId, Time, VecMap};
use crate::engine::trace::work::Offered;

/// How many stretches of work are kept for the snapshot.
const SPANS_KEPT: usize = 160;

#[derive(Clone, Debug, Default)]
pub(crate) struct Meter {
    /// Running counts. What one event did is the difference.
    pub comparisons: u64,
    pub allocations: u64,
    pub lock: Lock,
    pub totals: WorkTotals,
    pub spans: VecDeque<Span>,
    /// The number of the last allocation that was out of turn.
    last_out_of_turn: u64,
}

/// The lock that a heartbeat holds while it is handled.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lock {
    /// Who took it last, when, and until when. Events fall on whole milliseconds, but these do not.
    pub holder: Option<NodeId>,
    pub taken_at: Time,
    pub free_at: Time,
    /// Since when it has gone from hand to hand without a break.
    pub busy_since: Time,
    /// The heartbeats in line, and when each came.
    pub waiting: VecDeque<(NodeId, Time)>,
}

/// What the work has come to while a model was on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WorkTotals {
    pub heartbeats: u64,
    /// How long they waited for the lock, in all.
    pub waited: Time,
    pub sorting_under_lock: Time,
    /// How long the background sort was at work, or the mean of the proposing threads.
    pub sorting_aside: Time,
    /// Allocations to whoever led a stale order or proposal, where a fresh one would have put another first.
    pub out_of_turn: u64,
    pub proposals: u64,
    pub refusals: u64,
}

/// One thread at one kind of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub lane: Lane,
    pub activity: Activity,
    pub node: Option<NodeId>,
    pub from: Time,
    pub until: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Lock,
    Sorter,
    Proposer(usize),
    Committer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Sorting,
    Allocating,
    Refusing,
}

/// What a scheduler shows of the threads that work beside its heartbeats.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Threads {
    #[default]
    None,
    Sorter {
        /// When the published order was copied, unless there is none yet.
        copied_at: Option<Time>,
        /// Each parent's children in that order.
        orders: VecMap<QueueId, Vec<QueueId>>,
        /// Its passes since the last that saw a change.
        passes: Vec<Span>,
    },
    Proposers {
        threads: usize,
        /// Each with the time at which its thread hands it over.
        backlog: Vec<(Offered, Time)>,
    },
}

impl Meter {
    /// Counts the latest allocation, once however many levels of the tree it was out of turn at.
    pub fn count_out_of_turn(&mut self) {
        self.totals.out_of_turn +=
            u64::from(std::mem::replace(&mut self.last_out_of_turn, self.allocations) != self.allocations);
    }

    /// Notes a stretch of work for the snapshot, and gives its end.
    pub fn spend(&mut self, lane: Lane, activity: Activity, node: Option<NodeId>, from: Time, took: Time) -> Time {
        if took > Time::ZERO {
            if self.spans.len() == SPANS_KEPT {
                self.spans.pop_front();
            }
            self.spans.push_back(Span { lane, activity, node, from, until: from + took });
        }
        from + took
    }
}

/// The millisecond that a moment falls in.
pub(crate) fn millisecond_of(time: Time) -> Time {
    Time::from_millis(time.millis())
}

/// The first of `start + step`, `start + 2 × step` and so on that is after `now`.
pub(crate) fn next_multiple(start: Time, step: Time, now: Time) -> Time {
    let step = step.micros().max(1);
    let missed = if now <= start { 0 } else { (now - start).micros() / step };
    start + Time::from_micros((missed + 1).saturating_mul(step))
}
