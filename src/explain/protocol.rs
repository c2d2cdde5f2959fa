//! The messages of YARN's protocols that a step stands for.

use super::labels;
use crate::engine::model::{AppId, Arg, ContainerId, Label, Message, NodeId, RequestKey, Role, Time};
use crate::engine::sim::{AppStatus, SimEvent, Simulation};
use crate::engine::trace::mapreduce::MapReduceStep;
use crate::engine::trace::spark::SparkStep;
use crate::engine::trace::{Ending, Outcome, Reason, Step};
use crate::message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Client,
    ResourceManager,
    NodeManager(NodeId),
    Am(AppId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RpcKind {
    /// Hadoop: `ApplicationClientProtocol#submitApplication`
    Submit,
    /// Hadoop: the reply to `ApplicationClientProtocol#getApplicationReport`
    Report,
    /// Hadoop: `ApplicationClientProtocol#forceKillApplication`
    KillApp,
    /// Hadoop: `ResourceTracker#registerNodeManager`
    RegisterNode,
    /// Hadoop: `ResourceTracker#nodeHeartbeat`
    Heartbeat,
    /// A container's status in that heartbeat.
    ContainerFinished,
    /// Hadoop: `NodeHeartbeatResponse#getContainersToCleanup`
    KillContainer,
    /// Hadoop: `AMLauncher#launch`
    LaunchAm,
    /// Hadoop: `ApplicationMasterProtocol#registerApplicationMaster`
    Register,
    /// Hadoop: `ApplicationMasterProtocol#allocate`
    Allocate,
    /// Hadoop: `AllocateResponse#getAllocatedContainers`
    AllocateReply,
    /// Hadoop: `AllocateResponse#getPreemptionMessage`
    PreemptionWarning,
    /// Hadoop: `ApplicationMasterProtocol#finishApplicationMaster`
    Finish,
    /// Hadoop: `ContainerManagementProtocol#startContainers`
    StartContainer,
    /// Hadoop: `ContainerManagementProtocol#stopContainers`
    StopContainer,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rpc {
    pub kind: RpcKind,
    pub from: Actor,
    pub to: Actor,
    /// What it carries, in a few words.
    pub content: Message,
}

impl RpcKind {
    /// Its `.more` says who sends it, and what for.
    pub fn name(self) -> Message {
        match self {
            Self::Submit => message!("rpc-submit"),
            Self::Report => message!("rpc-report"),
            Self::KillApp => message!("rpc-kill-app"),
            Self::RegisterNode => message!("rpc-register-node"),
            Self::Heartbeat => message!("rpc-heartbeat"),
            Self::ContainerFinished => message!("rpc-container-finished"),
            Self::KillContainer => message!("rpc-kill-container"),
            Self::LaunchAm => message!("rpc-launch-am"),
            Self::Register => message!("rpc-register"),
            Self::Allocate => message!("rpc-allocate"),
            Self::AllocateReply => message!("rpc-allocate-reply"),
            Self::PreemptionWarning => message!("rpc-preemption-warning"),
            Self::Finish => message!("rpc-finish"),
            Self::StartContainer => message!("rpc-start-container"),
            Self::StopContainer => message!("rpc-stop-container"),
        }
    }
}

/// An application's state as Hadoop names it.
pub fn state_name(state: AppStatus) -> &'static str {
    match state {
        AppStatus::Accepted | AppStatus::Starting => "ACCEPTED",
        AppStatus::Running => "RUNNING",
        AppStatus::Finishing(_) => "FINISHING",
        AppStatus::Finished(Outcome::Succeeded) => "FINISHED",
        AppStatus::Finished(Outcome::Failed) | AppStatus::Rejected => "FAILED",
        AppStatus::Finished(Outcome::Killed) => "KILLED",
    }
}

/// In the order in which they are sent. A decision within the ResourceManager, or within an AM, has none.
pub fn rpcs(run: &Simulation, index: usize) -> Vec<Rpc> {
    let (earlier, step) = (&run.steps()[..index], &run.steps()[index]);
    // Textbook timing has neither ApplicationMasters nor heartbeats.
    if run.is_textbook() {
        return single(run, step).filter(|rpc| [rpc.from, rpc.to].contains(&Actor::Client)).into_iter().collect();
    }
    let registration = run.just_registered().filter(|_| index == 0).map(|app| Rpc {
        kind: RpcKind::Register,
        from: Actor::Am(app),
        to: Actor::ResourceManager,
        content: message!("rpc-now-running"),
    });
    let Some((container, node, what)) = launch(step) else {
        return registration.into_iter().chain(single(run, step)).collect();
    };
    // One reply brings all the containers that have been allocated since the call before.
    let reply = earlier.iter().all(|step| launch(step).is_none()).then(|| Rpc {
        kind: RpcKind::AllocateReply,
        from: Actor::ResourceManager,
        to: Actor::Am(container.app),
        content: message!("rpc-containers", count = run.steps().iter().filter_map(launch).count()),
    });
    let start = what.map(|content| Rpc {
        kind: RpcKind::StartContainer,
        from: Actor::Am(container.app),
        to: Actor::NodeManager(node),
        content,
    });
    registration.into_iter().chain(reply).chain(start).collect()
}

/// A container that an ApplicationMaster has collected, and what it starts there, if anything.
fn launch(step: &Step) -> Option<(ContainerId, NodeId, Option<Message>)> {
    let numbered = |role, number| Some(labels::label(Label { role, number }));
    match *step {
        Step::TaskStarted { container, node, task, label, ends, .. } => {
            let what = label.map_or(message!("task-numbered", task = task + 1), labels::label);
            Some((container, node, (ends != Time::NEVER).then_some(what)))
        }
        Step::MapReduce(MapReduceStep::ReduceStarted { container, node, number, .. }) => {
            Some((container, node, numbered(Role::Reduce, number)))
        }
        Step::Spark(SparkStep::ExecutorStarted { executor, .. }) => {
            Some((executor.container, executor.node, numbered(Role::Executor, executor.number)))
        }
        Step::MapReduce(MapReduceStep::NotNeeded { container, node, .. })
        | Step::Spark(SparkStep::ContainerUnneeded { container, node, .. }) => Some((container, node, None)),
        _ => None,
    }
}

fn single(run: &Simulation, step: &Step) -> Option<Rpc> {
    use Actor::*;
    use RpcKind::*;
    let names = run.names();
    let text = |text: &str| message!("rpc-text", text = text);
    let (kind, from, to, content) = match *step {
        Step::Rejected { reason: Reason::SparkClient(_), .. } => return None,
        Step::Accepted { app, .. } | Step::Rejected { app, .. } | Step::Unanswered { app, .. } => {
            (Submit, Client, ResourceManager, text(names.app(app)))
        }
        Step::Finished { app, outcome: Outcome::Killed } if matches!(run.work(), Some(SimEvent::Scenario(_))) => {
            (KillApp, Client, ResourceManager, text(names.app(app)))
        }
        Step::Finished { outcome, .. } => {
            (Report, ResourceManager, Client, text(state_name(AppStatus::Finished(outcome))))
        }
        Step::NodeAdded { node, size } => {
            (RegisterNode, NodeManager(node), ResourceManager, message!("rpc-text", text = Arg::Memory(size.memory())))
        }
        Step::Heartbeat { node, free, .. } => (
            Heartbeat,
            NodeManager(node),
            ResourceManager,
            message!("stage-free", size = Arg::Memory(free.memory().max(0))),
        ),
        Step::Ended { container, node, how: Ending::Done | Ending::Failed { .. }, .. }
        | Step::SpaceFreed { container, node, .. } => {
            (ContainerFinished, NodeManager(node), ResourceManager, text(&names.container(container)))
        }
        Step::Ended { container, node, how: Ending::Preempted, space_freed: false, .. } => {
            (KillContainer, ResourceManager, NodeManager(node), text(&names.container(container)))
        }
        Step::Ended { container, how: Ending::Released, .. } if matches!(run.work(), Some(SimEvent::Am(..))) => (
            Allocate,
            Am(container.app),
            ResourceManager,
            message!("rpc-release", container = names.container(container)),
        ),
        Step::Allocated { container, node, key: RequestKey::AM, .. } => {
            (LaunchAm, ResourceManager, NodeManager(node), text(names.app(container.app)))
        }
        Step::Asked { app, key, count, asked, .. } if key != RequestKey::AM => (
            Allocate,
            Am(app),
            ResourceManager,
            message!("rpc-request", count = count, size = Arg::Memory(asked.memory())),
        ),
        Step::Blacklisted { app, .. } => (Allocate, Am(app), ResourceManager, message!("rpc-blacklist")),
        Step::Warned { container, .. } => {
            (PreemptionWarning, ResourceManager, Am(container.app), text(&names.container(container)))
        }
        Step::Unregistered { app, outcome } => {
            let status = match outcome {
                Outcome::Succeeded => "SUCCEEDED",
                outcome => state_name(AppStatus::Finished(outcome)),
            };
            (Finish, Am(app), ResourceManager, text(status))
        }
        Step::MapReduce(MapReduceStep::ReducePreempted { container, node, number, .. }) => {
            (StopContainer, Am(container.app), NodeManager(node), labels::label(Label { role: Role::Reduce, number }))
        }
        Step::MapReduce(MapReduceStep::TaskKilled { container, node, label }) => {
            (StopContainer, Am(container.app), NodeManager(node), labels::label(label))
        }
        _ => return None,
    };
    Some(Rpc { kind, from, to, content })
}
