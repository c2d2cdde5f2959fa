//! Reads a periodic pass for what it does, or declines to do, for one application.

use crate::engine::config::capacity::monitors;
use crate::engine::model::{AppId, QueueId};
use crate::engine::scheduler::{SchedulerKind, Timer};
use crate::engine::sim::{SimEvent, Simulation};
use crate::engine::trace::capacity::{CapacityReason, CapacityStep};
use crate::engine::trace::fair::{FairReason, FairStep};
use crate::engine::trace::{PreemptionStatus, Reason, Step};

/// The answer for a scheduler that makes no pass to read it from.
pub(super) fn without_a_pass(run: &Simulation) -> Option<PreemptionStatus> {
    match run.scenario().scheduler {
        SchedulerKind::Fifo | SchedulerKind::Deadline | SchedulerKind::Constraint => {
            Some(PreemptionStatus::Unsupported)
        }
        SchedulerKind::Capacity if !run.settings().written.flag(monitors::ENABLE, false) => Some(PreemptionStatus::Off),
        _ => None,
    }
}

pub(super) fn is_pass(work: SimEvent) -> bool {
    matches!(work, SimEvent::Timer(Timer::Update | Timer::Preemption(_)))
}

/// `run` has just made the pass.
pub(super) fn read(run: &Simulation, pass: SimEvent, app: AppId) -> Option<PreemptionStatus> {
    match pass {
        SimEvent::Timer(Timer::Update) => Some(read_update(run.steps(), app)),
        SimEvent::Timer(Timer::Preemption(_)) => read_round(run.steps(), run.queue_of(app)),
        _ => None,
    }
}

/// Fair pauses after each search for victims. The pause says nothing of what the search found.
pub(super) fn is_pause(state: &PreemptionStatus) -> bool {
    matches!(state, PreemptionStatus::Withheld(Reason::Fair(FairReason::CoolingDown { .. })))
}

fn read_update(steps: &[Step], waiting: AppId) -> PreemptionStatus {
    let mut state = PreemptionStatus::HasShare;
    let mut protected = None;
    for step in steps {
        match step {
            Step::Fair(FairStep::Starved { app, .. }) if *app == waiting => state = PreemptionStatus::UnderWay,
            Step::Warned { reason: Reason::Fair(FairReason::Victim { starved, .. }), .. } if *starved == waiting => {
                return PreemptionStatus::UnderWay;
            }
            Step::Fair(FairStep::Spared { starved, reason: reason @ FairReason::Protected { .. }, .. })
                if *starved == waiting =>
            {
                protected = protected.or(Some(reason));
            }
            Step::Fair(FairStep::NotYetStarved { app, reason } | FairStep::NothingToPreempt { app, reason })
                if *app == waiting =>
            {
                state = match reason {
                    FairReason::PreemptionOff => PreemptionStatus::Off,
                    FairReason::NoVictim { .. } => {
                        PreemptionStatus::Withheld(protected.unwrap_or(reason).clone().into())
                    }
                    _ => PreemptionStatus::Withheld(reason.clone().into()),
                };
            }
            _ => {}
        }
    }
    state
}

fn read_round(steps: &[Step], leaf: QueueId) -> Option<PreemptionStatus> {
    let own = || steps.iter().filter_map(|step| if let Step::Capacity(step) = step { Some(step) } else { None });
    let (used, guarantee, ideal) = own().find_map(|step| match *step {
        CapacityStep::IdealShare { queue, used, guarantee, ideal, .. } if queue == leaf => {
            Some((used, guarantee, ideal))
        }
        _ => None,
    })?;
    let spared = |is_wanted: fn(&Reason) -> bool| {
        own().find_map(|step| match step {
            CapacityStep::QueueSpared { queue, reason } if *queue != leaf && is_wanted(reason) => {
                Some(PreemptionStatus::QueueSpared { queue: *queue, reason: reason.clone() })
            }
            _ => None,
        })
    };
    if ideal.fits_in(used) {
        // What may not be taken from another queue is not dealt out, so the ideal share can fall below the guarantee.
        let protected = spared(|reason| matches!(reason, Reason::Capacity(CapacityReason::PreemptionDisabled { .. })));
        return protected
            .filter(|_| !guarantee.fits_in(used))
            .or(Some(PreemptionStatus::QueueHasShare { used, ideal }));
    }
    if own().any(|step| matches!(step, CapacityStep::WouldWarn { .. })) {
        return None;
    }
    if own().any(|step| matches!(step, CapacityStep::Owes { .. })) {
        let whole_budget = own().find_map(|step| match *step {
            CapacityStep::PreemptionRound { budget } => Some(budget.memory()),
            _ => None,
        });
        let is_too_large = |step: &CapacityStep| match step {
            CapacityStep::ContainerSpared {
                reason: Reason::Capacity(CapacityReason::OverBudget { budget, .. }),
                ..
            } => Some(budget.memory()) == whole_budget,
            _ => false,
        };
        let warns = steps.iter().any(|step| matches!(step, Step::Warned { .. } | Step::Ended { .. }));
        return Some(if !warns && own().any(is_too_large) {
            PreemptionStatus::OverBudget
        } else {
            PreemptionStatus::UnderWay
        });
    }
    spared(|_| true)
}
