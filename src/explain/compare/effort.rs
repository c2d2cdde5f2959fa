//! How fast the scheduler itself was, for runs in which its work takes time.

use crate::explain::History;

/// Times are in seconds, and parts run from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Effort {
    /// Whether a model of the scheduler's work was on. If not, it took no time.
    pub is_charged: bool,
    /// Allocations per second, from the first to the last.
    pub throughput: Option<f64>,
    pub heartbeat_wait: f64,
    /// The part of the run in which a heartbeat held the lock in order to sort.
    pub sorting: f64,
    /// The part of the allocations that a stale order made out of turn.
    pub out_of_turn: f64,
    /// The part of the threads' proposals that the committer refused.
    pub refused: f64,
}

impl Effort {
    pub(super) fn of(history: &History) -> Self {
        let (totals, allocations) = (history.work, &history.containers);
        let span = allocations
            .first()
            .zip(allocations.last())
            .map_or(0.0, |(first, last)| (last.allocated - first.allocated).seconds());
        let per = |amount: f64, whole: f64| if whole > 0.0 { amount / whole } else { 0.0 };
        Self {
            is_charged: totals.heartbeats > 0,
            throughput: (span > 0.0).then(|| (allocations.len() - 1) as f64 / span),
            heartbeat_wait: per(totals.waited.seconds(), totals.heartbeats as f64),
            // Work is counted as it begins, so the last of it can reach past the end.
            sorting: per(totals.sorting_under_lock.seconds(), history.end.seconds()).min(1.0),
            out_of_turn: per(totals.out_of_turn as f64, allocations.len() as f64),
            refused: per(totals.refusals as f64, totals.proposals as f64),
        }
    }
}
