//! One heartbeat: the node is offered down the tree, sorted afresh at each level, until someone takes it.

use super::Fair;
use super::line::Line;
use super::turn::Answer;
use crate::engine::config::fair::Batch;
use crate::engine::model::{AppId, NodeId, QueueId, Resource};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::fair::{FairReason, FairStep};
use crate::engine::trace::{Detail, Reason, Step};

impl Fair {
    /// Nothing checks first that the node has room, so a full node can be reserved.
    pub(super) fn heartbeat(&mut self, cluster: &mut Cluster, node: NodeId) {
        self.free_at_heartbeat = cluster.nodes.total() - cluster.used;
        self.remind_of_non_runnable(cluster);
        self.serve_earmarks(cluster, node);
        if self.serve_reservation(cluster, node) {
            return;
        }
        let free = cluster[node].free();
        let (mut given, mut count) = (Resource::ZERO, 0);
        if self.queues[self.queues.root].asking.apps > 0 {
            self.read_order(cluster);
        }
        let reason = loop {
            if self.queues[self.queues.root].asking.apps == 0 {
                break Reason::NothingPending;
            }
            match self.offer_to_queue(cluster, self.queues.root, node) {
                Some(Answer::Granted(size)) => (given, count) = (given + size, count + 1),
                Some(Answer::Reserved) => return,
                None => break FairReason::NoTaker { free: cluster[node].free() }.into(),
            }
            if let Err(reason) = self.may_grant_more(count, given, free) {
                break reason.into();
            }
        };
        cluster.trace.note(|| Step::AssignmentEnded { node, reason });
    }

    pub(super) fn offer_to_queue(&mut self, cluster: &mut Cluster, id: QueueId, node: NodeId) -> Option<Answer> {
        let queue = &self.queues[id];
        if self.can_skip_queue(cluster, queue, node) {
            return None;
        }
        let (used, maximum, is_leaf) = (queue.used, queue.maximum(cluster), queue.is_leaf);
        if !used.fits_in(maximum) {
            let reason = FairReason::OverMaximum { queue: id, used, maximum };
            cluster.trace.note(|| Step::QueueSkipped { queue: id, reason: reason.into() });
            return None;
        }
        if self.has_kept_order(cluster, id) {
            return self.offer_in_kept_order(cluster, id, node);
        }
        let mut line = match self.sorter.published.clone() {
            Some(pass) => self.line_up_as_published(cluster, id, &pass),
            None if is_leaf => self.line_up_apps(cluster, id),
            None => self.line_up_children(cluster, id),
        };
        let (usurper, grants) = (self.out_of_turn(cluster, id, &line), cluster.meter.grants);
        let answer = line.find_map(|next| {
            let answer = match is_leaf {
                true => self.offer_to_app(cluster, AppId(next), node),
                false => self.offer_to_queue(cluster, QueueId(next), node),
            };
            if usurper == Some(next) && cluster.meter.grants > grants {
                cluster.meter.count_out_of_turn();
            }
            answer
        });
        self.spare_lines.push(line);
        answer
    }

    pub(super) fn offer_to_app(&mut self, cluster: &mut Cluster, app: AppId, node: NodeId) -> Option<Answer> {
        if !self.apps[app].has_pending() {
            return None;
        }
        if cluster[app].attempt.has_blacklisted(&cluster[node]) {
            cluster.trace.note(|| Step::AppSkipped { app, key: None, reason: Reason::Blacklisted { node } });
            return None;
        }
        self.take_turn(cluster, app, node)
    }

    /// The half is tested after each grant, so an empty 8 GB node gives five containers of 1 GB.
    fn may_grant_more(&self, count: u32, given: Resource, free: Resource) -> Result<(), FairReason> {
        match self.settings.batch {
            Batch::One => Err(FairReason::OnePerHeartbeat),
            Batch::HalfOfFree if !given.fits_in(free.scale(0.5)) => Err(FairReason::HalfGiven { given, free }),
            Batch::UpTo(limit) if count >= limit => Err(FairReason::BatchFull { limit }),
            _ => Ok(()),
        }
    }

    fn line_up_children(&mut self, cluster: &mut Cluster, parent: QueueId) -> Line {
        let (mut line, queue) = (self.spare_lines.pop().unwrap_or_default(), &self.queues[parent]);
        line.fill(queue.policy, cluster.nodes.total(), queue.children.iter().map(|&child| self.queue_standing(child)));
        count_comparisons(cluster, &mut line);
        if cluster.trace.wants_notes() {
            self.report_order(cluster, parent, &mut line);
        }
        line
    }

    /// Only those that the last update pass saw wanting more take part.
    fn line_up_apps(&mut self, cluster: &mut Cluster, leaf: QueueId) -> Line {
        let (mut line, queue) = (self.spare_lines.pop().unwrap_or_default(), &self.queues[leaf]);
        let apps = queue.runnable.iter().filter(|&&app| !self.unmet_demand(cluster, app).is_zero());
        line.fill(queue.policy, cluster.nodes.total(), apps.map(|&app| self.app_standing(cluster, app)));
        count_comparisons(cluster, &mut line);
        if cluster.trace.wants_notes() {
            self.report_order(cluster, leaf, &mut line);
        }
        line
    }

    pub(super) fn report_order(&self, cluster: &mut Cluster, queue: QueueId, line: &mut Line) {
        if self.queues[queue].is_leaf {
            self.report_left_out(cluster, queue);
            if let Some(ranking) = line.ranking(AppId) {
                cluster.trace.note(|| Step::AppsSorted { queue, ranking });
            }
        } else if let Some(ranking) = line.ranking(QueueId) {
            cluster.trace.note(|| Step::QueuesSorted { parent: queue, ranking });
        }
    }

    /// Who may not run or start its ApplicationMaster. A heartbeat that ends before their turn would leave it unsaid.
    fn remind_of_non_runnable(&self, cluster: &mut Cluster) {
        if cluster.trace.detail != Detail::Reminders {
            return;
        }
        for &leaf in &self.queues.leaves {
            for &app in &self.queues[leaf].non_runnable {
                let reason = self.may_run(cluster, app, leaf).err().unwrap_or(FairReason::AwaitsRelease);
                cluster.trace.note(|| FairStep::NonRunnable { app, reason }.into());
            }
            for &app in self.queues[leaf].runnable.iter().filter(|&&app| self.apps[app].has_pending()) {
                if let Err(Reason::Fair(reason)) = self.check_am_share(cluster, app) {
                    cluster.trace.note(|| FairStep::NonRunnable { app, reason }.into());
                }
            }
        }
    }

    fn report_left_out(&self, cluster: &mut Cluster, leaf: QueueId) {
        let queue = &self.queues[leaf];
        for &app in queue.runnable.iter().chain(&queue.non_runnable).filter(|&&app| self.apps[app].has_pending()) {
            let reason = if !self.apps[app].is_runnable {
                self.may_run(cluster, app, leaf).err().unwrap_or(FairReason::AwaitsRelease)
            } else if self.unmet_demand(cluster, app).is_zero() {
                FairReason::AwaitsUpdate { interval: self.settings.update_interval }
            } else {
                continue;
            };
            cluster.trace.note(|| Step::AppSkipped { app, key: None, reason: reason.into() });
        }
    }
}

/// Where work is charged for, it is all the work that Hadoop would do.
fn count_comparisons(cluster: &mut Cluster, line: &mut Line) {
    if cluster.models.work.is_on {
        cluster.meter.comparisons += line.sort_in_full();
    }
}
