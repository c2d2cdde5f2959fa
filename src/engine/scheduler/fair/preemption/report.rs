//! What a pass says of those for whom it preempts nothing. Nothing here decides anything.

use super::starvation::{Starvation, fair_share_threshold, is_below_min_share, is_below_threshold};
use crate::engine::java::Heap;
use crate::engine::model::{AppId, ContainerId, QueueId, Resource, Time, VecSet};
use crate::engine::scheduler::Cluster;
use crate::engine::scheduler::fair::apps::Apps;
use crate::engine::scheduler::fair::queues::QueueTree;
use crate::engine::trace::fair::{FairReason, FairStep, Share};
use crate::engine::trace::{Claimant, PreemptionStatus};

pub(super) fn starved(cluster: &mut Cluster, app: AppId, step: FairStep) {
    cluster.trace.report_preemption(Claimant::App(app), || PreemptionStatus::UnderWay);
    cluster.trace.note(|| step.into());
}

/// The pass has not looked for starvation at all.
pub(super) fn nobody_starved(
    cluster: &mut Cluster,
    queues: &QueueTree,
    apps: &Apps,
    starvation: &Starvation,
    reason: &FairReason,
) {
    if cluster.trace.wants_reminders() {
        for &leaf in queues.leaves() {
            for app in below_their_share(cluster, queues, apps, starvation, leaf) {
                not_yet_starved(cluster, app, reason.clone());
            }
        }
    }
}

/// The pass has `checked` these applications of a leaf, in order.
pub(super) fn others_not_starved(
    cluster: &mut Cluster,
    queues: &QueueTree,
    apps: &Apps,
    starvation: &Starvation,
    leaf: QueueId,
    checked: &[AppId],
    starved: &Heap<AppId>,
) {
    if cluster.trace.wants_reminders() {
        for app in below_their_share(cluster, queues, apps, starvation, leaf) {
            if starved.iter().all(|&other| other != app) {
                let reason = why_not_starved(cluster, queues, apps, starvation, app, checked);
                not_yet_starved(cluster, app, reason);
            }
        }
    }
}

fn not_yet_starved(cluster: &mut Cluster, app: AppId, reason: FairReason) {
    cluster.trace.report_preemption(Claimant::App(app), || match reason {
        FairReason::PreemptionOff => PreemptionStatus::Off,
        FairReason::CoolingDown { .. } => PreemptionStatus::Paused,
        _ => PreemptionStatus::Withheld(reason.clone().into()),
    });
    cluster.trace.note(|| FairStep::NotYetStarved { app, reason }.into());
}

/// The applications of a leaf that want more and could hope for preemption.
fn below_their_share(
    cluster: &Cluster,
    queues: &QueueTree,
    apps: &Apps,
    starvation: &Starvation,
    leaf: QueueId,
) -> Vec<AppId> {
    let is_below = |app| is_below_min_share(&queues[leaf]) || starvation.is_starved(cluster, queues, apps, app);
    queues[leaf].runnable.iter().copied().filter(|&app| apps[app].has_pending && is_below(app)).collect()
}

/// Reads off what the pass has just left behind.
fn why_not_starved(
    cluster: &Cluster,
    queues: &QueueTree,
    apps: &Apps,
    starvation: &Starvation,
    app: AppId,
    checked: &[AppId],
) -> FairReason {
    let queue = cluster[app].queue;
    let leaf = &queues[queue];
    let config = &leaf.config;
    let waiting_for = |of, since: Time, timeout| match timeout {
        Time::NEVER => FairReason::NoTimeout { queue, of },
        _ => FairReason::TimeoutRunning { queue, of, waited: cluster.now - since, timeout },
    };
    let first = checked.first().copied().unwrap_or(app);
    let stopped_at = checked.iter().copied().find(|&it| starvation.of(it).of_fair_share.is_zero()).unwrap_or(first);
    let next_check = starvation.of(app).next_check;
    let last_at_min_share = starvation.last_at_min_share(queue, leaf);
    let is_below = is_below_threshold(cluster, leaf, apps, app);
    let min_share_comes_first =
        is_below_min_share(leaf) && (!is_below || config.min_share_timeout < config.fair_share_timeout);

    // The wait between checks is the reason only for one that would otherwise be starved.
    if cluster.now < next_check && (is_below || min_share_comes_first) {
        FairReason::CoolingDown { left: next_check - cluster.now }
    } else if min_share_comes_first && cluster.now - last_at_min_share < config.min_share_timeout {
        waiting_for(Share::Minimum, last_at_min_share, config.min_share_timeout)
    } else if min_share_comes_first {
        FairReason::MinShareClaimed { queue, first }
    } else if !is_below {
        let used = cluster[app].attempt.used;
        let due = fair_share_threshold(leaf, &apps[app]);
        FairReason::AboveThreshold { queue, used, due, threshold: config.fair_share_threshold }
    } else if stopped_at != app && config.fair_share_timeout != Time::NEVER {
        FairReason::ScanStopped { at: stopped_at }
    } else {
        waiting_for(Share::Fair, starvation.of(app).last_at_fair_share, config.fair_share_timeout)
    }
}

/// What the search for one starved application's victims had to leave alone. One container is reported for each owner.
pub(super) struct SearchReport {
    starved: AppId,
    is_wanted: bool,
    owners: VecSet<AppId>,
    unreported: Vec<(ContainerId, FairReason)>,
    first_protected_queue: Option<QueueId>,
}

impl SearchReport {
    pub fn new(cluster: &Cluster, starved: AppId) -> Self {
        let is_wanted = cluster.trace.wants_notes();
        Self { starved, is_wanted, owners: VecSet::default(), unreported: Vec::new(), first_protected_queue: None }
    }

    pub fn spared(&mut self, container: ContainerId, reason: FairReason) {
        if self.is_wanted && container.app != self.starved && self.owners.insert(container.app) {
            if let FairReason::Protected { queue } = reason {
                self.first_protected_queue.get_or_insert(queue);
            }
            self.unreported.push((container, reason));
        }
    }

    pub fn flush(&mut self, cluster: &mut Cluster) {
        for (container, reason) in self.unreported.drain(..) {
            cluster.trace.note(|| FairStep::Spared { container, starved: self.starved, reason }.into());
        }
    }

    pub fn no_request_paid_for(&self, cluster: &mut Cluster, owed: Resource) {
        let sizes = cluster[self.starved].attempt.requests.iter().map(|(_, request)| request.size);
        let Some(size) = sizes.min_by_key(|size| size.memory()) else { return };
        let reason = if owed.memory() < size.memory().max(1) {
            FairReason::LessThanAContainer { owed, size }
        } else {
            FairReason::RequestsOverlooked
        };
        self.nothing_to_preempt(cluster, reason);
    }

    pub fn nothing_to_preempt(&self, cluster: &mut Cluster, reason: FairReason) {
        cluster.trace.report_preemption(Claimant::App(self.starved), || {
            let cause = match (&reason, self.first_protected_queue) {
                (FairReason::NoVictim { .. }, Some(queue)) => FairReason::Protected { queue },
                _ => reason.clone(),
            };
            PreemptionStatus::Withheld(cause.into())
        });
        cluster.trace.note(|| FairStep::NothingToPreempt { app: self.starved, reason }.into());
    }
}
