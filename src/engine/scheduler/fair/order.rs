//! Who goes first, among sibling queues or among the applications of a leaf.
//!
//! No policy looks at the computed fair share. Sharing by weight comes about because the next
//! container always goes to whoever uses least for its weight.

use std::cmp::Ordering;

use super::Fair;
use super::line::Line;
use crate::engine::config::fair::Policy;
use crate::engine::model::{AppId, QueueId, Resource, Time};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::{Criterion, SortKey};

/// The numbers by which a queue or an application is sorted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Standing {
    /// That of the queue or application.
    pub index: usize,
    used: Resource,
    demand: Resource,
    minimum: Resource,
    weight: f64,
    started: Time,
    name_rank: u64,
    has_pending: bool,
}

type Verdict = (Ordering, Criterion);

/// The first test that tells two apart decides.
macro_rules! first_difference {
    ($($order:expr => $criterion:expr,)+ else $fallback:expr) => {{
        $(if let order @ (Ordering::Less | Ordering::Greater) = $order {
            return (order, $criterion);
        })+
        $fallback
    }};
}

/// Memory alone counts. Whoever is short of its minimum share goes first; then the least usage for its weight.
fn fair(a: &Standing, b: &Standing) -> Verdict {
    first_difference! {
        (a.demand.memory() == 0).cmp(&(b.demand.memory() == 0)) => Criterion::Unopposed,
        b.is_needy().cmp(&a.is_needy()) => Criterion::BelowMinimum,
        if a.is_needy() { lower(a.part_of_need(), b.part_of_need()) } else { Ordering::Equal } => Criterion::Key,
        if a.weight > 0.0 && b.weight > 0.0 { Ordering::Equal } else { lower(b.weight, a.weight) } => Criterion::Entitled,
        lower(a.memory_per_weight(), b.memory_per_weight()) => Criterion::Key,
        else fifo(a, b)
    }
}

/// Each is judged by the resource of which it holds the larger part of the cluster.
fn drf(cluster: Resource, a: &Standing, b: &Standing) -> Verdict {
    let (a_by_vcores, b_by_vcores) = (a.is_dominated_by_vcores(cluster), b.is_dominated_by_vcores(cluster));
    let a_needy = component(a.used, a_by_vcores) < component(a.minimum, a_by_vcores);
    // A Hadoop bug: it tests the first one's usage against the second one's minimum.
    let b_needy = component(a.used, b_by_vcores) < component(b.minimum, b_by_vcores);
    let load = |of: &Standing, vcores| match a_needy {
        true => part(of.used, of.minimum, vcores),
        false => part(of.used, cluster, vcores) / of.weight,
    };
    first_difference! {
        b_needy.cmp(&a_needy) => Criterion::BelowMinimum,
        lower(load(a, a_by_vcores), load(b, b_by_vcores)) => Criterion::Key,
        lower(load(a, !a_by_vcores), load(b, !b_by_vcores)) => Criterion::OtherResource,
        else fifo(a, b)
    }
}

/// Priority would come first, but Hadoop gives every application the same.
fn fifo(a: &Standing, b: &Standing) -> Verdict {
    first_difference! {
        a.started.cmp(&b.started) => Criterion::Earlier,
        else (a.name_rank.cmp(&b.name_rank), Criterion::Name)
    }
}

pub(super) fn compare(policy: Policy, cluster: Resource, a: &Standing, b: &Standing) -> Verdict {
    match policy {
        Policy::Fair => fair(a, b),
        Policy::Drf => drf(cluster, a, b),
        Policy::Fifo => fifo(a, b),
    }
}

/// What is not a number ties with everything.
fn lower(a: f64, b: f64) -> Ordering {
    a.partial_cmp(&b).unwrap_or(Ordering::Equal)
}

fn component(amount: Resource, vcores: bool) -> i64 {
    if vcores { amount.vcores() } else { amount.memory() }
}

fn part(amount: Resource, whole: Resource, vcores: bool) -> f64 {
    component(amount, vcores) as f64 / component(whole, vcores) as f64
}

impl Standing {
    /// The part of its minimum share that it has a use for.
    fn need(&self) -> i64 {
        self.minimum.memory().min(self.demand.memory())
    }

    fn is_needy(&self) -> bool {
        self.used.memory() < self.need()
    }

    fn part_of_need(&self) -> f64 {
        self.used.memory() as f64 / self.need() as f64
    }

    /// Two without weight compare by usage.
    fn memory_per_weight(&self) -> f64 {
        self.used.memory() as f64 / if self.weight <= 0.0 { 1.0 } else { self.weight }
    }

    fn is_dominated_by_vcores(&self, cluster: Resource) -> bool {
        part(self.used, cluster, true) > part(self.used, cluster, false)
    }

    /// Whether it wants a container, and the last update pass has seen that.
    pub fn is_waiting(&self) -> bool {
        self.has_pending && self.demand.memory() > 0
    }

    /// The same numbers, but with whether it is asking by now.
    pub fn asking(self, has_pending: bool) -> Self {
        Self { has_pending, ..self }
    }

    /// Among such as this, the policy's comparisons never contradict each other.
    pub fn is_orderly(&self, policy: Policy, cluster: Resource) -> bool {
        match policy {
            Policy::Fair => !self.weight.is_nan(),
            Policy::Drf => self.minimum.is_zero() && self.weight > 0.0 && cluster.memory() > 0 && cluster.vcores() > 0,
            Policy::Fifo => true,
        }
    }

    pub fn key(&self, policy: Policy, cluster: Resource) -> SortKey {
        let (Self { used, weight, .. }, by_vcores) = (*self, self.is_dominated_by_vcores(cluster));
        let (dominant_use, minimum) = (component(used, by_vcores), component(self.minimum, by_vcores));
        match policy {
            Policy::Fifo => SortKey::Arrival { at: self.started, priority: None },
            Policy::Fair if self.is_needy() => {
                SortKey::BelowMinimum { used: used.memory(), minimum: self.need(), by_vcores: false }
            }
            Policy::Fair => SortKey::PerWeight { used: used.memory(), weight },
            Policy::Drf if dominant_use < minimum => SortKey::BelowMinimum { used: dominant_use, minimum, by_vcores },
            Policy::Drf => {
                SortKey::Dominant { used, share: part(used, cluster, by_vcores).max(0.0), by_vcores, weight }
            }
        }
    }
}

impl Fair {
    pub(super) fn queue_standing(&self, id: QueueId) -> Standing {
        let queue = &self.queues[id];
        Standing {
            index: id.0,
            used: queue.used,
            demand: queue.demand,
            minimum: queue.terms.minimum,
            weight: queue.terms.weight.into(),
            started: Time::ZERO,
            name_rank: queue.name_rank,
            has_pending: queue.asking.apps > 0,
        }
    }

    pub(super) fn app_standing(&self, cluster: &Cluster, id: AppId) -> Standing {
        let (attempt, app) = (&cluster[id].attempt, &self.apps[id]);
        Standing {
            index: id.0,
            used: attempt.used,
            demand: app.demand,
            minimum: Resource::ZERO,
            weight: app.weight.into(),
            started: attempt.started,
            name_rank: rank_as_text(id.number() as u64),
            has_pending: app.has_pending(),
        }
    }

    pub(super) fn sorted_children(&self, cluster: &Cluster, parent: QueueId) -> Vec<QueueId> {
        let (queue, mut line) = (&self.queues[parent], Line::default());
        line.fill(queue.policy, cluster.nodes.total(), queue.children.iter().map(|&child| self.queue_standing(child)));
        line.map(QueueId).collect()
    }

    /// Some applications of a leaf, in the order of its policy.
    pub(super) fn sorted_apps(&self, cluster: &Cluster, leaf: QueueId, wanted: impl Fn(AppId) -> bool) -> Vec<AppId> {
        let apps = self.queues[leaf].runnable.iter().filter(|&&app| wanted(app));
        let mut line = Line::default();
        line.fill(self.queues[leaf].policy, cluster.nodes.total(), apps.map(|&app| self.app_standing(cluster, app)));
        line.map(AppId).collect()
    }
}

/// An application's name has its number padded to four digits, so as text 10000 comes before 9999.
fn rank_as_text(number: u64) -> u64 {
    let digits = number.max(1000).ilog10() + 1;
    number * 10_u64.pow(12 - digits) * 16 + u64::from(digits)
}

#[cfg(test)]
mod tests {
    use super::rank_as_text;

    #[test]
    fn application_names_compare_as_text() {
        let mut numbers = [9999, 10_000, 2, 1000, 1001, 10];
        numbers.sort_by_key(|&number| rank_as_text(number));
        assert_eq!(numbers, [2, 10, 1000, 10_000, 1001, 9999]);
    }
}
