//! One heartbeat: the node goes down the tree of queues, sorted afresh at each level, until an application takes it.

use super::Fair;
use super::assign::Assignment;
use crate::engine::config::fair::Batch;
use crate::engine::model::{NodeId, QueueId, Resource};
use crate::engine::scheduler::Cluster;
use crate::engine::scheduler::ordering::Child;
use crate::engine::trace::fair::FairReason;
use crate::engine::trace::{Reason, Step};

impl Fair {
    /// What has finished on the node is freed already. Nothing checks that it has room, so a full node can be reserved.
    ///
    /// Hadoop: FairScheduler#attemptScheduling
    pub(super) fn node_heartbeat(&mut self, cluster: &mut Cluster, node: NodeId) {
        self.begin_heartbeat(cluster);
        self.serve_preemptors(cluster, node);
        let is_for_reservation_only = self.try_reservation(cluster, node);
        if is_for_reservation_only {
            return;
        }
        let root = self.queues.root();
        let mut assigned = Assigned::nothing_of(cluster[node].free());
        let reason = loop {
            if !self.queues[root].has_pending() {
                break Reason::NothingPending;
            }
            match self.assign_in_queue(cluster, root, node) {
                Some(Assignment::Allocated(size)) => assigned.add(size),
                Some(Assignment::Reserved) => return,
                None => break FairReason::NothingAssigned { free: cluster[node].free() }.into(),
            }
            if let Err(reason) = assigned.check_may_continue(self.settings.batch) {
                break reason.into();
            }
        };
        cluster.trace.note(|| Step::AssignmentEnded { node, reason });
    }

    /// Places at most one container. The order is that of the queue's policy: see `policy.rs`.
    ///
    /// Hadoop: FSParentQueue#assignContainer, FSLeafQueue#assignContainer
    fn assign_in_queue(&mut self, cluster: &mut Cluster, queue: QueueId, node: NodeId) -> Option<Assignment> {
        if !self.queues[queue].has_pending() {
            return None;
        }
        if let Err(reason) = self.queues.check_not_over_max_share(cluster, queue) {
            cluster.trace.note(|| Step::QueueSkipped { queue, reason: reason.into() });
            return None;
        }
        for child in self.children_in_order(cluster, queue, node) {
            let assignment = match child {
                Child::Queue(child) => self.assign_in_queue(cluster, child, node),
                Child::App(app) => self.assign_to_app(cluster, app, node),
            };
            if assignment.is_some() {
                return assignment;
            }
        }
        None
    }
}

/// What one heartbeat has allocated so far.
struct Assigned {
    containers: u32,
    total: Resource,
    free_at_start: Resource,
}

impl Assigned {
    fn nothing_of(free_at_start: Resource) -> Self {
        Self { containers: 0, total: Resource::ZERO, free_at_start }
    }

    fn add(&mut self, size: Resource) {
        self.containers += 1;
        self.total += size;
    }

    /// The half is tested after each allocation, so an empty 8 GB node gives five containers of 1 GB.
    ///
    /// Hadoop: FairScheduler#shouldContinueAssigning
    fn check_may_continue(&self, batch: Batch) -> Result<(), FairReason> {
        match batch {
            Batch::One => Err(FairReason::OnePerHeartbeat),
            Batch::HalfOfFree if !self.total.fits_in(self.free_at_start.scale(0.5)) => {
                Err(FairReason::HalfAssigned { assigned: self.total, free: self.free_at_start })
            }
            Batch::UpTo(limit) if self.containers >= limit => Err(FairReason::BatchFull { limit }),
            _ => Ok(()),
        }
    }
}
