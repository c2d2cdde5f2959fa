//! The Capacity scheduler's steps and reasons as sentences.

use crate::config::CAPACITY;
use crate::message;
use crate::model::{AppId, Arg, Message, QueueId, Resource};
use crate::trace::capacity::{CapacityReason, CapacityStep};
use crate::trace::{Names, Phase};

const PREEMPTION: &str = "yarn.resourcemanager.monitor.capacity.preemption.";

/// Like [`message!`], for a message that also shows each of the amounts, under its own name.
macro_rules! with_amounts {
    ($id:literal $(, $name:ident = $value:expr)*; $($amount:ident),+) => {
        message!($id $(, $name = $value)* $(, $amount = amount(*$amount))+)
    };
}

/// Steps leave vcores at 0 where they do not count.
fn amount(amount: Resource) -> Arg {
    if amount.vcores == 0 { Arg::Memory(amount.memory) } else { Arg::Resource(amount) }
}

pub(super) fn step(step: &CapacityStep, names: &Names) -> Message {
    use CapacityStep::*;
    let (app_name, queue_name) = (|app: &AppId| names.app(*app), |queue: &QueueId| names.queue(*queue));
    let because = |reason| super::reason(reason, names);
    match step {
        Mapped { app, mapping, queue } => {
            message!("capacity-mapped", app = app_name(app), mapping = mapping, queue = queue)
        }

        LeafCreated { queue, guarantee } if guarantee.is_zero() => {
            message!("capacity-leaf-created-empty", queue = queue_name(queue))
        }
        LeafCreated { queue, guarantee } => {
            with_amounts!("capacity-leaf-created", queue = queue_name(queue); guarantee)
        }
        Rebalanced { queue, guarantee } if guarantee.is_zero() => {
            message!("capacity-leaf-emptied", queue = queue_name(queue))
        }
        Rebalanced { queue, guarantee } => {
            with_amounts!("capacity-leaf-entitled", queue = queue_name(queue); guarantee)
        }
        Activated { app, queue, masters, limit } if masters.fits_in(*limit) => {
            with_amounts!("capacity-activated", app = app_name(app), queue = queue_name(queue); masters, limit)
        }
        Activated { app, queue, limit, .. } => {
            with_amounts!("capacity-activated-first", app = app_name(app), queue = queue_name(queue); limit)
        }
        HeldBack { app, reason, .. } => message!("capacity-held-back", app = app_name(app), reason = because(reason)),
        Draining { queue, apps } => message!("capacity-draining", queue = queue_name(queue), apps = *apps),
        Stopped { queue } => message!("capacity-stopped", queue = queue_name(queue)),
        Restarted { queue } => message!("capacity-restarted", queue = queue_name(queue)),
        NodesSorted { first, allocated } => {
            with_amounts!("capacity-nodes-sorted", node = names.node(*first); allocated)
        }
        ProposalRefused { app, node, reason } => {
            message!(
                "capacity-proposal-refused",
                app = app_name(app),
                node = names.node(*node),
                reason = because(reason)
            )
        }
        NoPreemption { queue, used, guarantee } => {
            with_amounts!("capacity-no-preemption", queue = queue_name(queue); used, guarantee)
        }
        PreemptionRound { budget } => with_amounts!("capacity-round"; budget),
        IdealShare { queue, used, demand, guarantee, ideal } if demand.is_zero() => {
            with_amounts!("capacity-ideal-content", queue = queue_name(queue); used, guarantee, ideal)
        }
        IdealShare { queue, used, demand, guarantee, ideal } => {
            with_amounts!("capacity-ideal", queue = queue_name(queue); used, demand, guarantee, ideal)
        }
        Owes { queue, excess, due } => with_amounts!("capacity-owes", queue = queue_name(queue); excess, due),
        AppShare { app, used, ideal } => with_amounts!("capacity-app-share", app = app_name(app); used, ideal),
        QueueSpared { queue, reason } => {
            message!("capacity-spared", name = queue_name(queue), reason = because(reason))
        }
        ContainerSpared { container, reason } => {
            message!("capacity-spared", name = names.container(*container), reason = because(reason))
        }
        WouldWarn { container, reason } => {
            message!("capacity-would-warn", container = names.container(*container), reason = because(reason))
        }
        Killable { container, node } => {
            message!("capacity-killable", container = names.container(*container), node = names.node(*node))
        }
        Reprieved { container } => message!("capacity-reprieved", container = names.container(*container)),
    }
}

/// The application and the queue that a step is about, which the page highlights.
pub(super) fn subject(step: &CapacityStep) -> (Option<AppId>, Option<QueueId>) {
    use CapacityStep::*;
    match *step {
        Activated { app, queue, .. } | HeldBack { app, queue, .. } => (Some(app), Some(queue)),
        Mapped { app, .. } | ProposalRefused { app, .. } | AppShare { app, .. } => (Some(app), None),
        ContainerSpared { container, .. }
        | WouldWarn { container, .. }
        | Killable { container, .. }
        | Reprieved { container } => (Some(container.app), None),
        LeafCreated { queue, .. }
        | Rebalanced { queue, .. }
        | Draining { queue, .. }
        | Stopped { queue }
        | Restarted { queue }
        | NoPreemption { queue, .. }
        | IdealShare { queue, .. }
        | Owes { queue, .. }
        | QueueSpared { queue, .. } => (None, Some(queue)),
        NodesSorted { .. } | PreemptionRound { .. } => (None, None),
    }
}

pub(super) fn step_phase(step: &CapacityStep) -> Phase {
    use CapacityStep::*;
    match step {
        Mapped { .. } | LeafCreated { .. } | Activated { .. } | HeldBack { .. } => Phase::Admission,
        Draining { .. } | Stopped { .. } | Restarted { .. } => Phase::Event,
        Rebalanced { .. } | NodesSorted { .. } => Phase::Shares,
        ProposalRefused { .. } => Phase::Allocate,
        PreemptionRound { .. }
        | NoPreemption { .. }
        | IdealShare { .. }
        | Owes { .. }
        | AppShare { .. }
        | QueueSpared { .. }
        | ContainerSpared { .. }
        | WouldWarn { .. }
        | Killable { .. }
        | Reprieved { .. } => Phase::Preemption,
    }
}

/// A clause that can follow "etl is passed over: ", without a full stop.
pub(super) fn reason(reason: &CapacityReason, names: &Names) -> Message {
    use CapacityReason::*;
    let name = |queue: &QueueId| names.queue(*queue);
    match reason {
        TooManyApps { limit } => message!("capacity-too-many-apps", limit = *limit),
        TooManyAppsInQueue { queue, apps, limit } => {
            message!("capacity-too-many-in-queue", queue = name(queue), apps = *apps, limit = *limit)
        }
        TooManyAppsOfUser { queue, user, apps, limit } => {
            message!("capacity-too-many-of-user", queue = name(queue), user = user, apps = *apps, limit = *limit)
        }
        QueueStopped { queue } => message!("capacity-queue-stopped", queue = name(queue)),
        AmbiguousQueue { name } => message!("capacity-ambiguous-queue", name = name),
        MayNotSubmit { queue, user } => message!("capacity-may-not-submit", queue = name(queue), user = user),
        PriorityNotAllowed { queue, user, priority } => {
            message!("capacity-priority-not-allowed", queue = name(queue), user = user, priority = *priority)
        }
        NeedsMapping { queue } => message!("capacity-needs-mapping", queue = name(queue)),
        MappingFails { mapping, user } => message!("capacity-mapping-fails", mapping = mapping, user = user),
        NoLeafName { user } => message!("capacity-no-leaf-name", user = user),
        TooManyLeaves { parent, limit } => message!("capacity-too-many-leaves", queue = name(parent), limit = *limit),
        NoCapacityForLeaf { parent, guarantee } => {
            with_amounts!("capacity-no-room-for-leaf", queue = name(parent); guarantee)
        }
        NoSuchLabel { queue, label } => message!("capacity-no-such-label", queue = name(queue), label = label),

        NoNodes => message!("capacity-no-nodes"),
        Detached { queue } => message!("capacity-detached", queue = name(queue)),
        MasterLimit { queue, used, size, limit } => {
            with_amounts!("capacity-master-limit", queue = name(queue); used, size, limit)
        }
        UserMasterLimit { user, used, size, limit, .. } => {
            with_amounts!("capacity-user-master-limit", user = user; used, size, limit)
        }
        ParallelApps { queue, running, limit } => {
            message!("capacity-parallel-apps", name = name(queue), running = *running, limit = *limit)
        }
        UserParallelApps { user, running, limit } => {
            message!("capacity-parallel-apps", name = user, running = *running, limit = *limit)
        }

        QueueAtLimit { used, limit, own_maximum: true, .. } => with_amounts!("capacity-at-maximum"; used, limit),
        QueueAtLimit { used, limit, .. } => with_amounts!("capacity-nothing-left"; used, limit),
        NoHeadroom { queue, size, headroom, own_maximum: true } => {
            with_amounts!("capacity-near-maximum", queue = name(queue); size, headroom)
        }
        NoHeadroom { queue, size, headroom, .. } => {
            with_amounts!("capacity-little-left", queue = name(queue); size, headroom)
        }
        UserAtLimit { user, used, limit, by_factor: true, .. } => {
            with_amounts!("capacity-user-factor", user = user; used, limit)
        }
        UserAtLimit { user, used, limit, .. } => with_amounts!("capacity-user-share", user = user; used, limit),
        UserForgotten { user } => message!("capacity-user-forgotten", user = user),
        AboveMaximum { queue, used, size, maximum } => {
            with_amounts!("capacity-would-exceed", queue = name(queue); used, size, maximum)
        }
        EnoughReserved { reserved, wanted } => {
            message!("capacity-enough-reserved", reserved = *reserved, wanted = *wanted)
        }
        NothingToSwap { shortfall } => with_amounts!("capacity-nothing-to-swap"; shortfall),
        MayNotReserve { size, free } => with_amounts!("capacity-may-not-reserve"; size, free),
        NodeReserved { container } => message!("capacity-node-reserved", container = names.container(*container)),
        RoomNotFreeYet { container } => message!("capacity-room-not-free", container = names.container(*container)),
        NodesUnsorted => message!("capacity-nodes-unsorted"),

        OffSwitchLimit { limit } => message!("capacity-off-switch-limit", limit = *limit),
        HeartbeatLimit { limit } => message!("capacity-heartbeat-limit", limit = *limit),
        ClusterFull { used, total } => with_amounts!("capacity-cluster-full"; used, total),
        Swapped { node } => message!("capacity-swapped", node = names.node(*node)),
        NodeResized => message!("capacity-node-resized"),

        AboveIdeal { queue, used, ideal } => with_amounts!("capacity-above-ideal", queue = name(queue); used, ideal),
        MastersAboveLimit { queue, used, limit } => {
            with_amounts!("capacity-masters-above", queue = name(queue); used, limit)
        }
        InTheWay { queue, reservation } => {
            message!("capacity-in-the-way", queue = name(queue), reservation = names.container(*reservation))
        }
        AboveAppShare { queue, app, used, ideal } => {
            with_amounts!("capacity-above-app-share", queue = name(queue), app = names.app(*app); used, ideal)
        }
        PreemptionDisabled { .. } => message!("capacity-preemption-disabled"),
        DeadZone { used, limit } => with_amounts!("capacity-dead-zone"; used, limit),
        OverBudget { size, budget } => with_amounts!("capacity-over-budget"; size, budget),
        WouldNotHelp { owed } => with_amounts!("capacity-would-not-help"; owed),
        MastersWithinLimit { queue, used, limit } => {
            with_amounts!("capacity-masters-within", queue = name(queue); used, limit)
        }
        UserProtected { user, used, limit } => with_amounts!("capacity-user-protected", user = user; used, limit),
        BelowThreshold { utilisation, threshold } => {
            let [used, threshold] = [utilisation, threshold].map(|&fraction| Arg::Percent(fraction.into()));
            message!("capacity-below-threshold", used = used, threshold = threshold)
        }
    }
}

pub(super) fn reason_phase(reason: &CapacityReason) -> Phase {
    use CapacityReason::*;
    match reason {
        TooManyApps { .. }
        | TooManyAppsInQueue { .. }
        | TooManyAppsOfUser { .. }
        | QueueStopped { .. }
        | AmbiguousQueue { .. }
        | MayNotSubmit { .. }
        | PriorityNotAllowed { .. }
        | NeedsMapping { .. }
        | MappingFails { .. }
        | NoLeafName { .. }
        | TooManyLeaves { .. }
        | NoCapacityForLeaf { .. }
        | NoSuchLabel { .. } => Phase::Admission,
        NoNodes
        | Detached { .. }
        | MasterLimit { .. }
        | UserMasterLimit { .. }
        | ParallelApps { .. }
        | UserParallelApps { .. } => Phase::PickApp,
        QueueAtLimit { .. } | NoHeadroom { .. } | UserAtLimit { .. } | UserForgotten { .. } | AboveMaximum { .. } => {
            Phase::Limits
        }
        NodesUnsorted => Phase::Locality,
        EnoughReserved { .. }
        | NothingToSwap { .. }
        | MayNotReserve { .. }
        | RoomNotFreeYet { .. }
        | OffSwitchLimit { .. }
        | HeartbeatLimit { .. }
        | Swapped { .. } => Phase::Allocate,
        NodeReserved { .. } | ClusterFull { .. } => Phase::Reservation,
        NodeResized => Phase::Event,
        AboveIdeal { .. }
        | MastersAboveLimit { .. }
        | InTheWay { .. }
        | AboveAppShare { .. }
        | PreemptionDisabled { .. }
        | DeadZone { .. }
        | OverBudget { .. }
        | WouldNotHelp { .. }
        | MastersWithinLimit { .. }
        | UserProtected { .. }
        | BelowThreshold { .. } => Phase::Preemption,
    }
}

/// The full name of the property that the reason comes from.
pub(super) fn setting(reason: &CapacityReason, names: &Names) -> Option<String> {
    use CapacityReason::*;
    let global = |name: &str| Some(format!("{CAPACITY}{name}"));
    let of = |queue: &QueueId, name: &str| Some(format!("{CAPACITY}{}.{name}", names.queue_path(*queue)));
    let preemption = |name: &str| Some(format!("{PREEMPTION}{name}"));
    match reason {
        TooManyApps { .. } => global("maximum-applications"),
        TooManyAppsInQueue { queue, .. } | TooManyAppsOfUser { queue, .. } => of(queue, "maximum-applications"),
        QueueStopped { queue } => of(queue, "state"),
        MayNotSubmit { queue, .. } => of(queue, "acl_submit_applications"),
        PriorityNotAllowed { queue, .. } => of(queue, "acl_application_max_priority"),
        NeedsMapping { .. } | MappingFails { .. } | NoLeafName { .. } => global("queue-mappings"),
        TooManyLeaves { parent, .. } => of(parent, "auto-create-child-queue.max-queues"),
        NoCapacityForLeaf { parent, .. } => of(parent, "auto-create-child-queue.fail-on-exceeding-parent-capacity"),
        NoSuchLabel { queue, .. } => of(queue, "default-node-label-expression"),
        MasterLimit { queue, .. }
        | UserMasterLimit { queue, .. }
        | MastersAboveLimit { queue, .. }
        | MastersWithinLimit { queue, .. } => of(queue, "maximum-am-resource-percent"),
        ParallelApps { queue, .. } => of(queue, "max-parallel-apps"),
        UserParallelApps { user, .. } => global(&format!("user.{user}.max-parallel-apps")),
        QueueAtLimit { queue, own_maximum, .. } | NoHeadroom { queue, own_maximum, .. } => {
            of(queue, "maximum-capacity").filter(|_| *own_maximum)
        }
        AboveMaximum { queue, .. } => of(queue, "maximum-capacity"),
        UserAtLimit { queue, by_factor: true, .. } => of(queue, "user-limit-factor"),
        UserAtLimit { queue, .. } => of(queue, "minimum-user-limit-percent"),
        NothingToSwap { .. } | MayNotReserve { .. } | Swapped { .. } => global("reservations-continue-look-all-nodes"),
        RoomNotFreeYet { .. } => global("lazy-preemption-enabled"),
        NodesUnsorted | NodeReserved { .. } | ClusterFull { .. } => global("multi-node-placement-enabled"),
        OffSwitchLimit { .. } => global("per-node-heartbeat.maximum-offswitch-assignments"),
        HeartbeatLimit { limit: 1 } => global("per-node-heartbeat.multiple-assignments-enabled"),
        HeartbeatLimit { .. } => global("per-node-heartbeat.maximum-container-assignments"),
        AboveIdeal { queue, .. } | InTheWay { queue, .. } | PreemptionDisabled { queue } => {
            of(queue, "disable_preemption")
        }
        AboveAppShare { queue, .. } => of(queue, "intra-queue-preemption.disable_preemption"),
        DeadZone { .. } => preemption("max_ignored_over_capacity"),
        OverBudget { .. } => preemption("total_preemption_per_round"),
        UserProtected { .. } => preemption("intra-queue-preemption.preemption-order-policy"),
        BelowThreshold { .. } => preemption("intra-queue-preemption.minimum-threshold"),
        AmbiguousQueue { .. }
        | NoNodes
        | Detached { .. }
        | UserForgotten { .. }
        | EnoughReserved { .. }
        | NodeResized
        | WouldNotHelp { .. } => None,
    }
}
