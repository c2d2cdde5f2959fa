//! The constraint-based scheduler, a model: it admits an application only with a promise, and keeps its promises.

mod admission;
mod calendar;
mod description;
mod plan;

pub use calendar::{Booking, Purpose};

use self::calendar::Calendar;
pub(in crate::engine::scheduler) use self::description::DESCRIPTION;
use crate::engine::model::{AppId, ContainerId, NodeId, RequestKey, Time};
use crate::engine::scheduler::single_queue::{Queue, QueuePolicy, allocate_one, first_request, is_full};
use crate::engine::scheduler::{Cluster, Policy};
use crate::engine::trace::models::ModelReason;
use crate::engine::trace::{Ending, Reason, Step};

#[derive(Clone, Debug, Default)]
struct Constraint {
    calendar: Calendar,
}

impl QueuePolicy for Constraint {
    const POLICY: Policy = Policy::Promises;

    fn node_heartbeat(&mut self, queue: &Queue, cluster: &mut Cluster, node: NodeId) {
        let waiting: Vec<AppId> =
            queue.apps.iter().copied().filter(|&app| !cluster[app].attempt.requests.is_empty()).collect();
        if waiting.is_empty() {
            cluster.trace.note(|| Step::AssignmentEnded { node, reason: Reason::NothingPending });
        }
        for app in waiting {
            while !cluster[app].attempt.requests.is_empty() {
                if let Err(reason) = self.assign_to_app(cluster, app, node) {
                    cluster.trace.note(|| Step::AppSkipped { app, key: None, reason });
                    break;
                }
                if is_full(cluster, node) {
                    return;
                }
            }
        }
    }

    fn admit(&mut self, cluster: &mut Cluster, app: AppId) -> Result<(), Reason> {
        admission::admit(&mut self.calendar, cluster, app).map_err(Reason::Model)
    }

    fn container_completed(&mut self, _: &Cluster, container: ContainerId, _: Ending) {
        self.calendar.cancel(|booking| booking.purpose == Purpose::Spare(container));
    }

    fn app_removed(&mut self, app: AppId) {
        self.calendar.cancel(|booking| booking.app == app);
    }

    fn node_removed(&mut self, node: NodeId) {
        self.calendar.cancel(|booking| booking.node == node);
    }

    fn bookings(&self) -> Vec<Booking> {
        self.calendar.all().copied().collect()
    }
}

impl Constraint {
    /// Allocates one container: from the application's promise while that stands, and otherwise from spare room.
    fn assign_to_app(&mut self, cluster: &mut Cluster, app: AppId, node: NodeId) -> Result<(), Reason> {
        let (key, size) = first_request(cluster, app, node)?;
        let (purpose, now) = (purpose_of(cluster, app, key), cluster.now);
        if let Some(Purpose::Stage(stage)) = purpose {
            self.calendar.cancel(|old| old.app == app && matches!(old.purpose, Purpose::Stage(done) if done < stage));
        }
        let stands = |booking: &&Booking| booking.app == app && Some(booking.purpose) == purpose && booking.to > now;
        let promised: Vec<Booking> = self.calendar.all().filter(stands).copied().collect();
        if !promised.is_empty() {
            self.claim(cluster, &promised, node).map_err(Reason::Model)?;
            allocate_one(cluster, app, node, key, size);
            return Ok(());
        }
        // Nobody knows when an ApplicationMaster without a promise will end.
        let to = if key == RequestKey::AM { Time::NEVER } else { now + plan::longest_wave(cluster, app) };
        if self.calendar.room(&cluster[node], now, to) < size.memory()
            && let Some(holder) = self.calendar.holder(node, now, to)
        {
            return Err(Reason::Model(ModelReason::RoomPromised { to: holder }));
        }
        let purpose = Purpose::Spare(allocate_one(cluster, app, node, key, size));
        self.calendar.book(Booking { app, node, purpose, count: 1, each: size.memory(), from: now, to });
        Ok(())
    }

    /// Whether one more of the promised containers may run on this node now. A promise starts early if there is room.
    fn claim(&mut self, cluster: &Cluster, promised: &[Booking], node: NodeId) -> Result<(), ModelReason> {
        let kept = ModelReason::PromiseKept { containers: promised.iter().map(|booking| booking.count).sum() };
        let here = *promised.iter().find(|booking| booking.node == node).ok_or(kept.clone())?;
        if here.from > cluster.now {
            if self.calendar.room(&cluster[node], cluster.now, here.from) < here.memory() {
                return Err(ModelReason::PromiseNotDue { from: here.from });
            }
            self.calendar.cancel(|booking| *booking == here);
            self.calendar.book(Booking { from: cluster.now, ..here });
        }
        let is_from_it = |id: &&ContainerId| {
            id.app == here.app
                && cluster.is_live(**id)
                && purpose_of(cluster, id.app, cluster[**id].key) == Some(here.purpose)
        };
        if cluster[node].containers.iter().filter(is_from_it).count() < here.count as usize {
            Ok(())
        } else {
            Err(kept)
        }
    }
}

/// A speculative copy is part of no promise.
fn purpose_of(cluster: &Cluster, app: AppId, key: RequestKey) -> Option<Purpose> {
    if key == RequestKey::AM {
        return Some(Purpose::Am);
    }
    let id = if key.id < 0 { key.priority } else { key.id };
    cluster[app].declared.stages.iter().rposition(|stage| stage.request_ids.contains(&id)).map(Purpose::Stage)
}
