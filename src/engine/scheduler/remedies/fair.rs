//! What to try under Fair.

use super::Target::{Cluster, Queue, User};
use super::{Remedy, Symptom, change, try_above, try_values};
use crate::engine::config::registry::fair;
use crate::engine::config::registry::fair_queue::*;
use crate::engine::trace::fair::{FairReason, Share};
use crate::engine::trace::{PreemptionStatus, Reason, SortKey};

pub(super) fn remedies(symptom: Symptom) -> Vec<Remedy> {
    match symptom {
        Symptom::Reported(Reason::Fair(reason)) => for_reason(reason),
        Symptom::Reported(Reason::AwaitsLocality { .. }) => vec![vec![
            change(fair::LOCALITY_THRESHOLD_NODE, Cluster, "-1"),
            change(fair::LOCALITY_THRESHOLD_RACK, Cluster, "-1"),
        ]],
        Symptom::NoPreemption(leaf, PreemptionStatus::Off) => {
            let enable = change(fair::PREEMPTION, Cluster, "true");
            vec![vec![enable.clone()], vec![enable, change(FAIR_SHARE_TIMEOUT, Queue(leaf), "5")]]
        }
        Symptom::Preempted(leaf) => try_values(ALLOW_PREEMPTION_FROM, Queue(leaf), &["false"]),
        Symptom::PlacedElsewhere => try_values(fair::USER_AS_DEFAULT_QUEUE, Cluster, &["false"]),
        Symptom::Rounded => try_values(fair::INCREMENT_ALLOCATION_MB, Cluster, &["256"]),
        Symptom::AllOnOneNode => try_values(fair::ASSIGN_MULTIPLE, Cluster, &["false"]),
        Symptom::FullOfAms(leaf) => try_values(MAX_AM_SHARE, Queue(leaf), &["0.5", "0.25"]),
        Symptom::QueueOutranked(queue, SortKey::PerWeight { weight, .. } | SortKey::Dominant { weight, .. }) => {
            let times = |factor: f64| (weight * factor).ceil().max(1.0).to_string();
            try_values(WEIGHT, Queue(queue), &[&times(2.0), &times(4.0)])
        }
        Symptom::AppOutranked(leaf) => try_values(SCHEDULING_POLICY, Queue(leaf), &["fair"]),
        Symptom::HeldByQueue(queue) => try_values(MAX_RESOURCES, Queue(queue), &["75%"]),
        _ => Vec::new(),
    }
}

fn for_reason(reason: &FairReason) -> Vec<Remedy> {
    use FairReason::*;
    match *reason {
        AmShare { queue, .. } => try_values(MAX_AM_SHARE, Queue(queue), &["0.8", "1", "-1"]),
        QueueAppLimit { queue, limit, .. } => try_above(MAX_RUNNING_APPS, Queue(queue), limit),
        UserAppLimit { ref user, limit, .. } => try_above(MAX_RUNNING_APPS, User(user.clone()), limit),
        NoAccess { queue, .. } => try_values(ACL_SUBMIT_APPS, Queue(queue), &["*"]),
        Protected { queue } => try_values(ALLOW_PREEMPTION_FROM, Queue(queue), &["true"]),
        OverMaximum { queue, .. } | WouldExceedMaximum { queue, .. } | ZeroMaximum { queue, .. } => {
            try_values(MAX_RESOURCES, Queue(queue), &["100%"])
        }
        NoTimeout { queue, of } | TimeoutRunning { queue, of, .. } => {
            let timeout = if of == Share::Fair { FAIR_SHARE_TIMEOUT } else { MIN_SHARE_TIMEOUT };
            try_values(timeout, Queue(queue), &["30", "5"])
        }
        AboveThreshold { queue, .. } => try_values(FAIR_SHARE_THRESHOLD, Queue(queue), &["1.0"]),
        ClusterNotFull { .. } => try_values(fair::UTILIZATION_THRESHOLD, Cluster, &["0"]),
        _ => Vec::new(),
    }
}
