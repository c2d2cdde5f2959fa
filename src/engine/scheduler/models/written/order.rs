//! The applications in the order of their keys.

use std::cmp::Ordering;
use std::rc::Rc;

use super::formula::{Values, evaluate, shown, written_out};
use super::values::Offer;
use crate::engine::config::policy::Formula;
use crate::engine::model::{AppId, SharedSort, VecMap};
use crate::engine::scheduler::single_queue::Queue;
use crate::engine::trace::{SortKey, WrittenKey};

/// The numbers of the queue's key, and then of the application's own.
pub(super) type Key = Vec<f64>;

pub(super) fn compare(a: &Key, b: &Key) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}

/// The applications of each queue that they asked for. It is empty unless queues have a key.
pub(super) type Members<'a> = VecMap<&'a str, Vec<AppId>>;

impl<'a> Offer<'a> {
    pub fn members(self, queue: &Queue) -> Members<'a> {
        let mut members = Members::new();
        for &app in queue.apps.iter().filter(|_| !self.scheduler.policy.queues.is_empty()) {
            members.entry(super::queue_of(self.cluster, app)).or_default().push(app);
        }
        members
    }

    /// A tie goes to the earlier arrival.
    pub fn sorted(self, queue: &Queue, apps: impl Iterator<Item = AppId>) -> Vec<(AppId, Key)> {
        let members = self.members(queue);
        let mut order: Vec<_> = apps.map(|app| (app, self.each_part(&members, app, evaluate))).collect();
        order.shared_sort_by(|(_, a), (_, b)| compare(a, b));
        order
    }

    /// As the page shows it.
    pub fn sort_key(self, members: &Members, app: AppId) -> SortKey {
        let sums = self.each_part(members, app, written_out).join(", ");
        let results = self.each_part(members, app, |formula, values| shown(evaluate(formula, values))).join(", ");
        let first = self.each_part(members, app, evaluate).first().copied().unwrap_or(0.0);
        SortKey::Written(Rc::new(WrittenKey { sums, results, is_infinite: first.is_infinite() }))
    }

    fn each_part<T>(self, members: &Members, app: AppId, work_out: impl Fn(&Formula, Values) -> T) -> Vec<T> {
        let policy = &self.scheduler.policy;
        let fellows = members.get(&super::queue_of(self.cluster, app)).map_or(&[][..], Vec::as_slice);
        let of_queue = policy.queues.iter().map(|formula| work_out(formula, &|it| self.of_queue(fellows, it.value)));
        let own = policy.apps.iter().map(|formula| work_out(formula, &|it| self.of_app(app, it.value)));
        of_queue.chain(own).collect()
    }
}
