//! The ids that link the state together.

use std::rc::Rc;

use crate::engine::java::JavaHash;

/// The name of a host, rack, queue, user or application.
pub type Name = Rc<str>;

/// The ResourceManager's start time. It is part of every id, and so of every id's hash.
pub const EPOCH_MILLIS: i64 = 1_600_000_000_000;
const NODE_PORT: i32 = 8041;

/// A node, in order of registration. A host that is lost and comes back is a new node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId {
    index: u32,
    hash: i32,
}

impl NodeId {
    pub fn new(index: usize, host: &str) -> Self {
        Self { index: index as u32, hash: mix(8501, 493_217, host.java_hash(), NODE_PORT) }
    }

    pub fn index(self) -> usize {
        self.index as usize
    }
}

impl JavaHash for NodeId {
    fn java_hash(&self) -> i32 {
        self.hash
    }
}

/// An application, in order of submission, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AppId(pub usize);

impl AppId {
    /// The number in Hadoop's application id.
    pub fn number(self) -> usize {
        self.0 + 1
    }
}

impl JavaHash for AppId {
    fn java_hash(&self) -> i32 {
        mix(6521, 371_237, (EPOCH_MILLIS ^ (EPOCH_MILLIS >> 32)) as i32, self.number() as i32)
    }
}

/// A queue's path, numbered on first use. A queue that is removed and made again keeps its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct QueueId(pub usize);

/// A container or a reservation. Attempts count from 1, and so do the containers of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ContainerId {
    pub app: AppId,
    pub attempt: u32,
    pub number: u32,
}

/// For looking up only. No decision may follow the order in which it lists its entries.
#[expect(clippy::disallowed_types, reason = "its hash has no seed")]
pub(crate) type LookupMap<K, V> = std::collections::HashMap<K, V, rustc_hash::FxBuildHasher>;
pub(crate) type ContainerMap<V> = LookupMap<ContainerId, V>;

impl ContainerId {
    /// Stands for an attempt, which hashes as its container 0 would.
    pub fn for_attempt(app: AppId, attempt: u32) -> Self {
        Self { app, attempt, number: 0 }
    }
}

impl JavaHash for ContainerId {
    fn java_hash(&self) -> i32 {
        let attempt = mix(5501, 347_671, self.app.java_hash(), self.attempt.cast_signed());
        self.number.cast_signed().wrapping_mul(31).wrapping_add(attempt)
    }
}

fn mix(seed: i32, prime: i32, first: i32, second: i32) -> i32 {
    seed.wrapping_mul(prime).wrapping_add(first).wrapping_mul(prime).wrapping_add(second)
}
