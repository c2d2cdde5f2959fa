//! What Capacity knows of applications and their owners, beyond the shared books.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use super::queue::QueueRef;
use crate::engine::java::JavaHash;
use crate::engine::model::{AppId, Name, RequestKey, Resource};
use crate::engine::trace::capacity::CapacityReason;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct UserId {
    index: u32,
    hash: i32,
}

impl JavaHash for UserId {
    fn java_hash(&self) -> i32 {
        self.hash
    }
}

/// A user across all queues.
#[derive(Clone, Debug)]
pub(super) struct Owner {
    pub name: Name,
    /// The applications that `max-parallel-apps` has let through, and those that it holds back.
    pub parallel_apps: i32,
    pub held: Vec<AppId>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct AppState {
    pub user: UserId,
    pub queue: QueueRef,
    /// The name that the queue was given by. Hadoop looks it up again for each ask and command.
    pub queue_name: Name,
    /// If so, each attempt looks the queue up by name before it asks for its ApplicationMaster.
    pub made_its_queue: bool,
    /// Each new attempt starts at this priority.
    pub submitted_priority: i32,
    /// What counts against the AM limits. An unmanaged ApplicationMaster counts as one minimum allocation.
    pub am: Resource,
    pub ended: bool,

    // The rest belongs to the current attempt.
    pub has_attempt: bool,
    pub priority: i32,
    /// Attempts are numbered as they start, across all applications.
    pub serial: u32,
    /// Whether `max-parallel-apps` has let it through.
    pub runnable: bool,
    /// Why it is not active.
    pub held_by: Option<CapacityReason>,
    /// The memory in use, and that plus what is asked for, when `fair` ordering last looked.
    pub sorted_usage: i64,
    pub sorted_demand: i64,
    /// How often each key's reservations have been renewed since one was last made or dropped.
    pub renewals: BTreeMap<RequestKey, u32>,
    /// The leaf that last checked its user limit, and so reports its headroom.
    pub checked_in: Option<QueueRef>,
    /// Whether multi-node placement offers it the sorted nodes.
    pub sorts_nodes: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Apps {
    /// By id. A rejected application has a blank entry, or none.
    states: Vec<AppState>,
    owners: Vec<Owner>,
    user_ids: BTreeMap<Name, UserId>,
    attempts: u32,
}

impl Apps {
    pub fn insert(&mut self, app: AppId, state: AppState) {
        self.states.resize_with(app.0, || AppState { ended: true, ..AppState::default() });
        self.states.push(state);
    }

    pub fn get(&self, app: AppId) -> Option<&AppState> {
        self.states.get(app.0)
    }

    /// The applications that are accepted and have not ended.
    pub fn unfinished(&self) -> impl Iterator<Item = AppId> {
        self.states.iter().enumerate().filter(|(_, state)| !state.ended).map(|(index, _)| AppId(index))
    }

    pub fn user_id(&mut self, name: &Name) -> UserId {
        *self.user_ids.entry(name.clone()).or_insert_with(|| {
            self.owners.push(Owner { name: name.clone(), parallel_apps: 0, held: Vec::new() });
            UserId { index: self.owners.len() as u32 - 1, hash: name.java_hash() }
        })
    }

    /// Forgets what belonged to the attempt before.
    pub fn begin_attempt(&mut self, app: AppId, sorts_nodes: bool) {
        self.attempts += 1;
        let serial = self.attempts;
        let state = &mut self[app];
        (state.priority, state.serial, state.sorts_nodes) = (state.submitted_priority, serial, sorts_nodes);
        (state.has_attempt, state.runnable, state.held_by, state.checked_in) = (true, false, None, None);
        (state.sorted_usage, state.sorted_demand) = (0, 0);
        state.renewals.clear();
    }
}

impl Index<AppId> for Apps {
    type Output = AppState;

    fn index(&self, app: AppId) -> &AppState {
        &self.states[app.0]
    }
}

impl IndexMut<AppId> for Apps {
    fn index_mut(&mut self, app: AppId) -> &mut AppState {
        &mut self.states[app.0]
    }
}

impl Index<UserId> for Apps {
    type Output = Owner;

    fn index(&self, user: UserId) -> &Owner {
        &self.owners[user.index as usize]
    }
}

impl IndexMut<UserId> for Apps {
    fn index_mut(&mut self, user: UserId) -> &mut Owner {
        &mut self.owners[user.index as usize]
    }
}
