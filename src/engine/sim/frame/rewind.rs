//! The snapshot in the middle of an event. The engine can only be seen before and after one.

use crate::engine::model::{AppId, RequestKey, Resource};
use crate::engine::scheduler::QueueView;
use crate::engine::sim::{Life, Snapshot};
use crate::engine::trace::{SortKey, Step};

/// Takes the steps to come back out of `snapshot`, which shows the end of the event.
/// It keeps the nodes, queues and shares of the end, and replays what is on them from the start.
pub(super) fn rewind(snapshot: &mut Snapshot, before: &Snapshot, so_far: &[Step], to_come: &[Step]) {
    restore_containers(snapshot, before);
    so_far.iter().for_each(|step| snapshot.apply(step));
    restore_lives(snapshot, before, so_far, to_come);
    if to_come.iter().any(changes_usage) {
        snapshot.queues = snapshot.queues.iter().map(|queue| queue_so_far(queue, snapshot, before)).collect();
    }
}

pub(super) fn changes_usage(step: &Step) -> bool {
    matches!(step, Step::Granted { .. } | Step::Ended { .. } | Step::Reserved { .. } | Step::Unreserved { .. })
}

fn restore_containers(snapshot: &mut Snapshot, before: &Snapshot) {
    for node in &mut snapshot.nodes {
        let earlier = before.nodes.get(node.id.index());
        node.containers = earlier.map(|node| node.containers.clone()).unwrap_or_default();
        node.reservation = earlier.and_then(|node| node.reservation);
    }
    for app in &mut snapshot.apps {
        match before.apps.get(app.id.0) {
            Some(earlier) => {
                app.used = earlier.used;
                app.reserved = earlier.reserved;
                app.requests = earlier.requests.clone();
            }
            None => app.requests.clear(),
        }
    }
}

/// An application whose state is still to change has the one that the steps so far gave it.
fn restore_lives(snapshot: &mut Snapshot, before: &Snapshot, so_far: &[Step], to_come: &[Step]) {
    for (app, _) in to_come.iter().filter_map(new_life) {
        let latest = so_far.iter().rev().filter_map(new_life).find(|(other, _)| *other == app).map(|(_, life)| life);
        let at_start = before.apps.get(app.0).map_or(Life::Accepted, |earlier| earlier.life);
        snapshot.apps[app.0].life = latest.unwrap_or(at_start);
    }
}

fn new_life(step: &Step) -> Option<(AppId, Life)> {
    match *step {
        Step::Restarted { app, .. } => Some((app, Life::Accepted)),
        Step::Granted { container, key: RequestKey::AM, .. } => Some((container.app, Life::Starting)),
        Step::Unregistered { app, outcome } => Some((app, Life::Finishing(outcome))),
        Step::Finished { app, outcome } => Some((app, Life::Finished(outcome))),
        _ => None,
    }
}

/// The scheduler's own numbers from before the event if they still hold, else those of the end with the usage so far.
fn queue_so_far(at_end: &QueueView, snapshot: &Snapshot, before: &Snapshot) -> QueueView {
    let (id, used) = (at_end.id, snapshot.usage(at_end.id));
    let earlier = before.queue(id);
    let is_unchanged = |earlier: &&QueueView| {
        earlier.entitlement == at_end.entitlement
            && before.usage(id) == used
            && before.share(id) == snapshot.share(id)
            && before.total() == snapshot.total()
    };
    if let Some(earlier) = earlier.filter(is_unchanged) {
        return earlier.clone();
    }
    let mut queue = at_end.clone();
    let keys = [at_end.key, earlier.and_then(|earlier| earlier.key)];
    queue.key = keys.into_iter().flatten().find_map(|key| key_at(key, used, snapshot.total())).or(at_end.key);
    for user in &mut queue.users {
        let own = snapshot.apps_under(id).filter(|app| app.user == user.name);
        user.usage.used = own.map(|app| app.used + app.reserved).sum();
    }
    queue
}

/// The same sum for another usage. `None` if a queue with that usage would not be below its minimum share.
fn key_at(key: SortKey, used: Resource, cluster: Resource) -> Option<SortKey> {
    let part = |amount: i64, whole: i64| amount as f64 / whole.max(1) as f64;
    let by_vcores = part(used.vcores(), cluster.vcores()) > part(used.memory(), cluster.memory());
    let dominant_share = part(used.vcores(), cluster.vcores()).max(part(used.memory(), cluster.memory()));
    Some(match key {
        SortKey::Utilisation { guarantee, priority, guaranteed_share, .. } => {
            let ratio =
                guaranteed_share.map_or(part(used.memory(), guarantee.memory()), |share| dominant_share / share);
            let by_vcores = by_vcores && guaranteed_share.is_some();
            SortKey::Utilisation { used, guarantee, ratio: ratio as f32, by_vcores, priority, guaranteed_share }
        }
        SortKey::Unguaranteed { .. } => {
            SortKey::Unguaranteed { used, ratio: part(used.memory(), cluster.memory()) as f32 }
        }
        SortKey::PerWeight { weight, .. } => SortKey::PerWeight { used: used.memory(), weight },
        SortKey::BelowMinimum { minimum, by_vcores, .. } => {
            let used = if by_vcores { used.vcores() } else { used.memory() };
            (used < minimum).then_some(SortKey::BelowMinimum { used, minimum, by_vcores })?
        }
        SortKey::Dominant { weight, .. } => SortKey::Dominant { used, share: dominant_share, by_vcores, weight },
        SortKey::Memory { .. } | SortKey::Arrival { .. } | SortKey::Urgency(_) => key,
    })
}
