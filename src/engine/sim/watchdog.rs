//! Stops a run that has no `until`, once it is stuck or makes no progress. Nodes would send heartbeats for ever.
//!
//! It never looks at the scenario's future, which a live edit can swap. Its verdict counts only while no event or
//! submission is left, and the next one clears it.

use super::{EndCause, SimEvent, Simulation};
use crate::engine::model::{LONGEST_RUN, Time};
use crate::engine::trace::Effect;

const CHECK_INTERVAL: Time = Time::from_millis(30_000);
/// For how long a run may go on without progress, beyond its scheduler's longest timer.
const PROGRESS_LIMIT: Time = Time::from_millis(3_600_000);

#[derive(Clone, Debug)]
pub(super) struct Watchdog {
    pub last_change: Time,
    last_progress: Time,
    next_stuck_check: Time,
    next_progress_check: Time,
    stall: Option<Stall>,
    stuck: Option<EndCause>,
    has_given_up: bool,
}

/// A run that has made no progress for [`PROGRESS_LIMIT`].
#[derive(Clone, Copy, Debug)]
struct Stall {
    /// Tasks that start before this time are still waited for.
    cutoff: Time,
    /// How long the end of such a task can take to be heard of.
    grace: Time,
    give_up_at: Time,
}

impl Watchdog {
    /// As just after a change that was progress too.
    pub fn at(now: Time) -> Self {
        Self {
            last_change: now,
            last_progress: now,
            next_stuck_check: now + CHECK_INTERVAL,
            next_progress_check: now + PROGRESS_LIMIT,
            stall: None,
            stuck: None,
            has_given_up: false,
        }
    }

    #[inline]
    pub fn verdict(&self) -> Option<EndCause> {
        self.stuck.or(self.has_given_up.then_some(EndCause::NoProgress { since: self.last_progress }))
    }

    fn note_change(&mut self, now: Time) {
        self.last_change = now;
        self.next_stuck_check = now + CHECK_INTERVAL;
        self.stuck = None;
    }
}

impl Simulation {
    /// Takes in the event that was just handled.
    #[inline]
    pub(super) fn run_watchdog(&mut self, event: SimEvent, effect: Effect) {
        let now = self.now();
        if matches!(event, SimEvent::Scenario(_) | SimEvent::Submission(_)) || effect == Effect::Progress {
            self.watchdog = Watchdog::at(now);
        } else if effect == Effect::Change {
            self.watchdog.note_change(now);
        }
        if now >= self.watchdog.next_stuck_check {
            self.check_if_stuck();
        }
        if now >= self.watchdog.next_progress_check && self.watchdog.verdict().is_none() {
            self.check_progress();
        }
    }

    #[cold]
    fn check_if_stuck(&mut self) {
        let since = self.watchdog.last_change;
        if self.pending().any(|pending| pending.due <= LONGEST_RUN) {
            self.watchdog.next_stuck_check = self.now() + CHECK_INTERVAL;
            return;
        }
        let certain_at = since + self.longest_silence();
        if self.now() < certain_at {
            self.watchdog.next_stuck_check = certain_at;
            return;
        }
        let is_stuck = self.pending().next().is_none();
        self.watchdog.stuck = Some(if is_stuck { EndCause::Stuck { since } } else { EndCause::YearLimit { since } });
        self.watchdog.next_stuck_check = Time::NEVER;
    }

    #[cold]
    fn check_progress(&mut self) {
        let now = self.now();
        let mut stall = self.watchdog.stall.unwrap_or_else(|| {
            let grace = self.longest_silence() + CHECK_INTERVAL + CHECK_INTERVAL;
            Stall { cutoff: now + grace, grace, give_up_at: now + grace }
        });
        if self.pending().any(|pending| pending.began < stall.cutoff && pending.due <= LONGEST_RUN) {
            stall.give_up_at = now + stall.grace;
        }
        self.watchdog.stall = Some(stall);
        self.watchdog.has_given_up = now >= stall.give_up_at;
        self.watchdog.next_progress_check = now + CHECK_INTERVAL;
    }
}
