//! What a person who schedules by hand is asked, and what they can answer.

use crate::engine::model::{AppId, NodeId};

/// A scenario holds one with names in place of the ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice<App = AppId, Node = NodeId> {
    /// One container for the application's first request.
    Assign {
        app: App,
        node: Node,
    },
    /// The node takes nothing else until that container fits.
    Reserve {
        app: App,
        node: Node,
    },
    /// Kills the victim's newest container on the node, and keeps the room for the application.
    Preempt {
        app: App,
        node: Node,
        victim: App,
    },
    Idle {
        node: Node,
    },
    /// Nothing, or nothing more, is preempted for the application that has found no room.
    Wait,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub occasion: Occasion,
    /// By application, in order of arrival. The last one is to do nothing.
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    FreeRoom(NodeId),
    /// The application has just arrived, or has just been preempted for, and fits nowhere.
    NoRoom(AppId),
}

impl<App, Node> Choice<App, Node> {
    /// The same choice with other names. `to_app` is told the field that the application stands in.
    pub fn try_map<ToApp, ToNode, Error>(
        &self,
        to_app: impl Fn(&App, &'static str) -> Result<ToApp, Error>,
        to_node: impl Fn(&Node) -> Result<ToNode, Error>,
    ) -> Result<Choice<ToApp, ToNode>, Error> {
        Ok(match self {
            Self::Assign { app, node } => Choice::Assign { app: to_app(app, "app")?, node: to_node(node)? },
            Self::Reserve { app, node } => Choice::Reserve { app: to_app(app, "app")?, node: to_node(node)? },
            Self::Preempt { app, node, victim } => {
                Choice::Preempt { app: to_app(app, "app")?, node: to_node(node)?, victim: to_app(victim, "victim")? }
            }
            Self::Idle { node } => Choice::Idle { node: to_node(node)? },
            Self::Wait => Choice::Wait,
        })
    }

    /// Whom it serves.
    pub fn app(&self) -> Option<&App> {
        match self {
            Self::Assign { app, .. } | Self::Reserve { app, .. } | Self::Preempt { app, .. } => Some(app),
            Self::Idle { .. } | Self::Wait => None,
        }
    }
}
