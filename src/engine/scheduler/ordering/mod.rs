//! How a scheduler comes by the order of a queue's children. Its rule only says "for each child in order".
//!
//! The scheduler supplies a [`Comparator`] and a [`Hierarchy`]. The [`Sorter`] answers from one of three sources:
//!
//! | File | The order is | When |
//! |---|---|---|
//! | [`fresh`] | sorted for each container, as in Hadoop | the sort is watched or charged for, or cannot be cached |
//! | [`cache`] | the same, but kept between heartbeats | otherwise, for speed |
//! | [`background`] | sorted a while ago by another thread | that model is on; it alone changes decisions |

mod background;
mod cache;
mod fresh;
mod sorter;

use std::cmp::Ordering;
use std::fmt::Debug;

pub(super) use cache::OrderCache;
use fresh::SortedChildren;
pub(super) use sorter::{InOrder, Sorter};

use super::Cluster;
use crate::engine::model::{AppId, QueueId};
use crate::engine::trace::{Criterion, Reason, SortKey};

/// What a queue orders: a parent its queues, and a leaf its applications.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Child {
    Queue(QueueId),
    App(AppId),
}

impl Child {
    fn new(of_leaf: bool, index: usize) -> Self {
        if of_leaf { Self::App(AppId(index)) } else { Self::Queue(QueueId(index)) }
    }

    fn index(self) -> usize {
        let (Self::Queue(QueueId(index)) | Self::App(AppId(index))) = self;
        index
    }
}

/// A queue's rule for who goes first.
pub(crate) trait Comparator: Copy + Debug + Default + PartialEq {
    /// The numbers of a child that the rule goes by.
    type Schedulable: Copy + Debug + PartialEq;

    /// Which goes first, and the test that decided it.
    fn compare(self, a: &Self::Schedulable, b: &Self::Schedulable) -> (Ordering, Criterion);

    /// Whether comparisons among children like this one never contradict each other. Only then is an order cached.
    fn is_total_order(self, child: &Self::Schedulable) -> bool;

    /// Whether its numbers say that it wants anything.
    fn has_demand(self, child: &Self::Schedulable) -> bool;

    /// What the page shows that it is sorted by.
    fn sort_key(self, child: &Self::Schedulable) -> SortKey;
}

/// A scheduler's queues and applications, as a sort sees them.
pub(crate) trait Hierarchy<C: Comparator> {
    fn root(&self) -> QueueId;

    /// Changes whenever a queue is added, removed or configured.
    fn revision(&self) -> u64;

    fn is_leaf(&self, queue: QueueId) -> bool;

    /// In no particular order, but always the same one.
    fn children(&self, queue: QueueId) -> impl Iterator<Item = Child>;

    fn comparator(&self, cluster: &Cluster, queue: QueueId) -> C;

    fn schedulable(&self, cluster: &Cluster, child: Child) -> C::Schedulable;

    fn has_pending(&self, child: Child) -> bool;

    /// Whether a heartbeat would consider it in this queue. It may have left the queue since it was sorted.
    fn is_candidate(&self, cluster: &Cluster, queue: QueueId, child: Child) -> bool;

    /// Says why those that have pending requests are no candidates.
    fn report_non_candidates(&self, cluster: &mut Cluster, queue: QueueId);

    /// The reason for passing over a child that has come since the background sort made its copy.
    fn not_yet_sorted(&self) -> Reason;
}
