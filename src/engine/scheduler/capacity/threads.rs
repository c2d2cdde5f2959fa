//! Asynchronous mode: threads go round the nodes, sort and propose; one committer books or refuses.
//!
//! A thread sees what has been booked, but not what has only been proposed. That is where refusals come from.

use std::collections::{BTreeMap, VecDeque};

use super::Capacity;
use super::heartbeat::Offer;
use super::order::compare_queues;
use super::placement::Proposal;
use super::queue::ROOT;
use crate::engine::config::models::Asynchronous;
use crate::engine::model::{AppId, NodeId, Time};
use crate::engine::scheduler::meter::{millisecond_of, next_beat};
use crate::engine::scheduler::{Activity, Cluster, Lane, Threads, Timer};
use crate::engine::trace::capacity::CapacityReason;
use crate::engine::trace::work::{Offered, WorkStep};
use crate::engine::trace::{Criterion, Reason, Step};

#[derive(Clone, Debug, Default)]
pub(super) struct Pipeline {
    proposers: Vec<Proposer>,
    /// In the order in which they are handed over.
    backlog: VecDeque<Pending>,
    committer_free: Time,
    /// The last proposal that was booked on each node, and when.
    booked: BTreeMap<NodeId, (Offered, Time)>,
    /// The wake that is on the agenda.
    planned: Option<Time>,
}

#[derive(Clone, Copy, Debug)]
struct Proposer {
    /// When it next looks at a node, or when it came to rest.
    at: Time,
    /// A round in which nothing was proposed or changed is not repeated until something happens.
    is_resting: bool,
    has_news: bool,
    /// How many nodes of this round are behind it.
    visited: usize,
}

#[derive(Clone, Debug)]
struct Pending {
    proposal: Proposal,
    thread: usize,
    attempt: u32,
    /// Whether its queue came first when the thread looked.
    was_due: bool,
    looked: Time,
    ready: Time,
}

/// At the same moment the committer goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Committer,
    Proposer(usize),
}

impl Pending {
    fn offer(&self) -> Offered {
        let Proposal { app, node, size, reserves, .. } = self.proposal;
        Offered { thread: self.thread, app, node, size, reserves }
    }
}

impl Pipeline {
    fn next_commit(&self) -> Option<Time> {
        self.backlog.front().map(|first| first.ready.max(self.committer_free))
    }

    fn next_turn(&self) -> Option<(Time, Turn)> {
        let awake = self.proposers.iter().enumerate().filter(|(_, proposer)| !proposer.is_resting);
        let looks = awake.map(|(thread, proposer)| (proposer.at, Turn::Proposer(thread)));
        looks.chain(self.next_commit().map(|time| (time, Turn::Committer))).min()
    }

    fn rouse(&mut self, model: Asynchronous, time: Time) {
        for proposer in &mut self.proposers {
            if std::mem::take(&mut proposer.is_resting) {
                proposer.at = next_beat(proposer.at, model.interval, time);
            } else {
                proposer.has_news = true;
            }
        }
    }

    fn plan(&mut self, cluster: &mut Cluster) {
        let Some(next) = self.next_turn().map(|(time, _)| millisecond_of(time).max(cluster.now)) else { return };
        if self.planned.is_none_or(|planned| next < planned) {
            self.planned = Some(next);
            cluster.wake_at(next, Timer::Threads);
        }
    }
}

impl Capacity {
    /// Starts and stops threads as the model says, and has them go round again.
    pub(super) fn stir_threads(&mut self, cluster: &mut Cluster) {
        let Some(model) = cluster.models.work.asynchronous else { return self.pipeline = Pipeline::default() };
        let new = Proposer { at: cluster.now, is_resting: true, has_news: false, visited: 0 };
        self.pipeline.proposers.resize(model.threads, new);
        self.pipeline.rouse(model, cluster.now);
        self.pipeline.plan(cluster);
    }

    /// The heartbeat has reported. It places nothing, not even its node's reservation.
    /// Hadoop: CapacityScheduler#nodeUpdate
    pub(super) fn leave_to_threads(&mut self, cluster: &mut Cluster, node: NodeId) {
        if cluster[node].reservation.is_some() || self.offer_node(cluster, node).is_some() {
            let reason = if self.queues[ROOT].has_pending() {
                CapacityReason::LeftToThreads.into()
            } else {
                Reason::NothingPending
            };
            cluster.trace.note(|| Step::AssignmentEnded { node, reason });
        }
    }

    /// One piece of work is one proposal made, or one decided.
    pub(super) fn wake_threads(&mut self, cluster: &mut Cluster) {
        let (Some(model), now) = (cluster.models.work.asynchronous, cluster.now) else { return };
        self.pipeline.planned.take_if(|planned| *planned <= now);
        match self.pipeline.next_turn().filter(|(time, _)| millisecond_of(*time) <= now) {
            Some((time, Turn::Committer)) => self.commit_next(cluster, model, time),
            Some((time, Turn::Proposer(thread))) => self.go_round(cluster, model, thread, time),
            None => {}
        }
        self.pipeline.plan(cluster);
    }

    /// Goes from node to node until a look takes time or changes something.
    fn go_round(&mut self, cluster: &mut Cluster, model: Asynchronous, thread: usize, time: Time) {
        if let Some(room) = self.pipeline.next_commit().filter(|_| self.pipeline.backlog.len() >= model.backlog) {
            return self.pipeline.proposers[thread].at = room;
        }
        let count = cluster.nodes.all().len();
        let has_pending = self.queues[ROOT].has_pending();
        let has_work = has_pending || !self.queues[ROOT].reserved.is_zero();
        while has_work && self.pipeline.proposers[thread].visited < count {
            let visited = &mut self.pipeline.proposers[thread].visited;
            let node = &cluster.nodes.all()[(thread * count / model.threads + *visited) % count];
            *visited += 1;
            if !node.lost && (node.reservation.is_some() || has_pending && self.has_room(cluster, node.id)) {
                // Of the looks that came to nothing, only the last is told.
                cluster.trace.steps.clear();
                if self.look(cluster, model, thread, node.id, time) {
                    return;
                }
            }
        }
        let proposer = &mut self.pipeline.proposers[thread];
        let at = if proposer.has_news { time + model.interval } else { time };
        *proposer = Proposer { at, is_resting: !proposer.has_news, has_news: false, visited: 0 };
    }

    /// True if it took time, brought a proposal or dropped a reservation.
    fn look(&mut self, cluster: &mut Cluster, model: Asynchronous, thread: usize, node: NodeId, time: Time) -> bool {
        let (free, before) = (cluster[node].free(), cluster.meter.comparisons);
        cluster.trace.note(|| WorkStep::Looks { thread, node, free }.into());
        let reservation = cluster[node].reservation;
        let proposal = match reservation {
            Some(container) => self.propose_for_reservation(cluster, container),
            None => self.offer_to_parent(cluster, ROOT, Offer::Node(node), self.measure.whole).ok(),
        };
        let has_dropped = cluster[node].reservation != reservation;
        let comparisons = cluster.meter.comparisons - before;
        let (took, meter) = (cluster.models.work.sorting(comparisons), &mut cluster.meter);
        let ready = meter.spend(Lane::Proposer(thread), Activity::Sorting, Some(node), time, took);
        meter.totals.sorting_aside =
            meter.totals.sorting_aside + Time::from_micros(took.micros() / model.threads as i64);
        let was_due = reservation.is_none() && proposal.as_ref().is_some_and(|proposal| self.is_due(proposal.app));
        let Pipeline { proposers, backlog, .. } = &mut self.pipeline;
        proposers[thread].at = ready;
        proposers[thread].has_news |= has_dropped;
        let Some(proposal) = proposal else { return took > Time::ZERO || has_dropped };
        proposers[thread].has_news = true;
        let pending =
            Pending { attempt: cluster[proposal.app].attempt.number, was_due, proposal, thread, looked: time, ready };
        let ahead = backlog.partition_point(|other| other.ready <= ready);
        cluster.trace.note(|| WorkStep::Proposed { offer: pending.offer(), comparisons, took, ahead }.into());
        backlog.insert(ahead, pending);
        true
    }

    /// Booked or refused, a proposal takes the committer the time of one grant.
    fn commit_next(&mut self, cluster: &mut Cluster, model: Asynchronous, time: Time) {
        let Some(pending) = self.pipeline.backlog.pop_front() else { return };
        let offer = pending.offer();
        cluster.trace.note(|| WorkStep::Checks { offer, age: time - pending.looked }.into());
        let is_out_of_turn = pending.was_due && !offer.reserves && !self.is_due(offer.app);
        let outcome =
            self.check_still_wanted(cluster, &pending).and_then(|()| self.try_commit(cluster, &pending.proposal));
        let (took, meter) = (cluster.models.work.granting(1), &mut cluster.meter);
        let activity = if outcome.is_ok() { Activity::Granting } else { Activity::Refusing };
        self.pipeline.committer_free = meter.spend(Lane::Committer, activity, Some(offer.node), time, took);
        meter.totals.proposals += 1;
        meter.totals.refusals += u64::from(outcome.is_err());
        if let Err(reason) = outcome {
            let since = self.pipeline.booked.get(&offer.node).filter(|(_, booked)| *booked > pending.looked);
            let winner = since.map(|&(winner, _)| winner).filter(|_| matches!(reason, Reason::DoesNotFit { .. }));
            cluster.trace.note(|| WorkStep::Refused { offer, reason, winner }.into());
        } else if !offer.reserves {
            meter.totals.out_of_turn += u64::from(is_out_of_turn);
            self.pipeline.booked.insert(offer.node, (offer, time));
        }
        self.pipeline.rouse(model, time);
    }

    /// Whether no queue that is asking is less served than the application's own, at any level.
    fn is_due(&self, app: AppId) -> bool {
        self.queues.upwards(self.apps[app].queue).all(|own| {
            let Some(parent) = self.queues[own].parent.map(|parent| &self.queues[parent]) else { return true };
            let mut rivals =
                parent.children.iter().map(|&child| &self.queues[child]).filter(|rival| rival.has_pending());
            !rivals.any(|rival| {
                let (order, criterion) = compare_queues(rival, &self.queues[own], parent.settings.orders_by_priority);
                order.is_lt() && criterion == Criterion::Key
            })
        })
    }

    /// What can have changed since the thread looked, and cannot within a heartbeat.
    fn check_still_wanted(&self, cluster: &Cluster, pending: &Pending) -> Result<(), Reason> {
        let Proposal { app, key, node, size, locality, reserves, swap, reservation, .. } = pending.proposal;
        let (attempt, host) = (&cluster[app].attempt, &cluster[node]);
        let holds = |other: NodeId| attempt.nodes_reserved_for(key).any(|held| held == other);
        if host.lost {
            Err(Reason::NodeLost)
        } else if self.apps[app].ended || attempt.number != pending.attempt {
            Err(Reason::AttemptEnded)
        } else if !attempt.requests.wants(key, host, locality)
            || attempt.requests.anywhere(key).is_none_or(|request| request.size != size)
            || reservation.is_some_and(|held| host.reservation != Some(held))
        {
            Err(CapacityReason::RequestGone.into())
        } else if attempt.has_blacklisted(host) {
            Err(Reason::Blacklisted { node })
        } else if swap.is_some_and(|other| !holds(other)) {
            Err(CapacityReason::NothingToSwap { shortfall: self.measure.counted(size) }.into())
        } else if reserves && cluster.models.all_or_nothing {
            Err(Reason::WouldReserve { needed: size, free: host.free() })
        } else {
            Ok(())
        }
    }

    pub(super) fn view_threads(&self, cluster: &Cluster) -> Threads {
        let backlog = self.pipeline.backlog.iter().map(|pending| (pending.offer(), pending.ready)).collect();
        let model = cluster.models.work.asynchronous;
        model.map_or(Threads::None, |model| Threads::Proposers { threads: model.threads, backlog })
    }
}
