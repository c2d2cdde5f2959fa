//! Ideal shares: what each queue would hold if the cluster were dealt out afresh, and so what each one owes.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use super::Round;
use crate::engine::java::{Heap, identity_set};
use crate::engine::model::{Calculator, Resource};
use crate::engine::scheduler::Cluster;
use crate::engine::scheduler::capacity::Capacity;
use crate::engine::scheduler::capacity::measure::Measure;
use crate::engine::scheduler::capacity::order::compare_standings;
use crate::engine::scheduler::capacity::queue::{QueueRef, ROOT};
use crate::engine::scheduler::capacity::users::Among;

const ONE: Resource = Resource::new(1, 1);

#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    /// Whether a leaf may be dealt more than both its guarantee and what it holds.
    pub balances: bool,
    /// Whether asks that hold a reservation still count as demand. Such a pass is not damped.
    pub counts_reserved: bool,
}

/// One queue's figures for one round.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Share {
    pub used: Resource,
    pub guarantee: Resource,
    maximum: Resource,
    /// What the active applications ask for, as far as the user limits would let them have it.
    pub demand: Resource,
    unreserved_demand: Resource,
    /// The use above the guarantee that preemption may take, and that it may not.
    exposed: Resource,
    protected: Resource,
    priority: i32,
    is_leaf: bool,
    /// Its part of what is being dealt, in memory and in vcores.
    fractions: [f64; 2],
    pub ideal: Resource,
    /// What it is above its ideal, scaled to the round's budget.
    excess: Resource,
    /// What this round collects from a leaf.
    pub due: Resource,
    is_contender: bool,
}

pub(super) struct Shares {
    by_queue: Vec<Share>,
    /// In the order in which Hadoop takes victims from them.
    pub leaves: Vec<QueueRef>,
    /// The queues that wanted more than they started with, as they came up.
    pub contenders: Vec<QueueRef>,
}

impl Capacity {
    pub(super) fn take_stock(&mut self, cluster: &Cluster) -> Shares {
        let leaves = self.leaves_below(ROOT);
        let mut shares = Shares { by_queue: vec![Share::default(); self.queues.len()], leaves, contenders: Vec::new() };
        for queue in self.queues.top_down().into_iter().rev() {
            let [mut demand, mut unreserved_demand] =
                [false, true].map(|unreserved| self.leaf_demand(cluster, queue, unreserved));
            let (measure, this) = (self.measure, &self.queues[queue]);
            let mut exposed_below = Resource::ZERO;
            for &child in &this.children {
                demand += shares[child].demand;
                unreserved_demand += shares[child].unreserved_demand;
                exposed_below += shares[child].exposed;
            }
            let or_fraction =
                |amount: Resource, fraction: f32| if amount.is_zero() { measure.whole.scale(fraction) } else { amount };
            let guarantee = or_fraction(this.guarantee, this.capacities.cluster_share);
            let extra = measure.max(this.used - guarantee, Resource::ZERO);
            let (exposed, protected) = match this.children.is_empty() {
                true if this.settings.preemptable => (extra, Resource::ZERO),
                true => (Resource::ZERO, extra),
                false if measure.exceeds(extra, exposed_below) => (exposed_below, extra - exposed_below),
                false => (measure.min(exposed_below, extra), Resource::ZERO),
            };
            let by_priority = this.parent.is_some_and(|parent| self.queues[parent].settings.orders_by_priority);
            shares[queue] = Share {
                used: this.used,
                guarantee,
                maximum: or_fraction(this.maximum, this.capacities.max_cluster_share),
                demand,
                unreserved_demand,
                exposed,
                protected,
                priority: if by_priority { this.settings.priority } else { 0 },
                is_leaf: this.children.is_empty(),
                ..Share::default()
            };
        }
        shares
    }

    fn leaves_below(&self, queue: QueueRef) -> Vec<QueueRef> {
        match &self.queues[queue] {
            leaf if leaf.is_leaf() => vec![queue],
            parent => self.queues.in_hash_order(parent.children.iter().flat_map(|&child| self.leaves_below(child))),
        }
    }

    fn leaf_demand(&mut self, cluster: &Cluster, leaf: QueueRef, unreserved: bool) -> Resource {
        let (mut headrooms, mut total) = (BTreeMap::new(), Resource::ZERO);
        for position in 0..self.queues[leaf].leaf.active.len() {
            let app = self.queues[leaf].leaf.active[position];
            let (user, attempt) = (self.apps[app].user, &cluster[app].attempt);
            let headroom = headrooms.entry(user).or_insert_with(|| {
                (self.user_limit(leaf, user, Among::Active) - self.queues[leaf].leaf.users.used_by(user)).non_negative()
            });
            let asked = attempt.requests.pending() - if unreserved { attempt.reserved } else { Resource::ZERO };
            let wanted = asked.non_negative().componentwise_min(*headroom);
            *headroom -= wanted;
            total += wanted;
        }
        total
    }

    /// Works out every queue's ideal share, and what is due from each leaf.
    pub(super) fn deal_out_cluster(&self, round: &mut Round, pass: Pass) {
        let (measure, settings, shares) = (self.measure, round.settings, &mut round.shares);
        shares[ROOT].ideal = shares[ROOT].guarantee;
        for parent in self.queues.top_down().into_iter().filter(|&queue| !self.queues[queue].children.is_empty()) {
            self.deal_to_children(shares, parent, pass, round.selection.budget);
        }
        for position in 0..shares.leaves.len() {
            let leaf = shares.leaves[position];
            let share = &mut shares[leaf];
            share.due = if !self.queues[leaf].settings.preemptable
                || !measure.exceeds(share.used, share.tolerated(settings.dead_zone))
            {
                Resource::ZERO
            } else if pass.counts_reserved || !measure.is_positive(share.excess) {
                share.excess
            } else {
                measure.calculator.scale_up(share.excess, settings.damping, ONE)
            };
        }
    }

    fn deal_to_children(&self, shares: &mut Shares, parent: QueueRef, pass: Pass, budget: Resource) {
        let (measure, children) = (self.measure.of(shares[parent].ideal), &self.queues[parent].children);
        let (guaranteed, others): (Vec<_>, Vec<_>) =
            children.iter().partition(|&&child| measure.is_positive(shares[child].guarantee));
        let left = shares.deal(
            measure,
            &identity_set::copied(&identity_set::collected(&guaranteed)),
            measure.whole,
            pass,
            false,
        );
        if measure.is_positive(left) {
            shares.deal(measure, &identity_set::collected(&others), left, pass, true);
        }
        let above_ideal =
            children.iter().map(|&child| shares[child]).filter(|share| measure.exceeds(share.used, share.ideal));
        let needed = above_ideal.map(|share| share.used - share.ideal).sum();
        let scale = if measure.exceeds(needed, budget) { measure.divide(budget, needed) } else { 1.0 };
        for &child in children {
            let share = &mut shares[child];
            let is_followed = self.monitors.killable.queues.contains(&child);
            let held = share.used - if is_followed { self.queues[child].killable.total() } else { Resource::ZERO };
            let kept = measure.max(measure.min(share.used + share.demand, share.guarantee), share.ideal);
            share.excess = if measure.exceeds(held, kept) { (held - kept).scale(scale) } else { Resource::ZERO };
        }
    }
}

impl Shares {
    /// Deals to the least served siblings in turn, until nobody takes any more.
    ///
    /// Gives what is left for the siblings without a guarantee. As in Hadoop, only the first offer is taken off that.
    fn deal(
        &mut self,
        measure: Measure,
        queues: &[QueueRef],
        mut left: Resource,
        pass: Pass,
        evenly: bool,
    ) -> Resource {
        let mut heap = Heap::default();
        for &queue in queues {
            let share = &mut self[queue];
            share.ideal = match measure.exceeds(share.used, share.guarantee) {
                true => share.guarantee.componentwise_min(share.used) + share.protected,
                false => share.used,
            };
            left -= share.ideal;
            if measure.exceeds(share.used + share.demand, share.ideal) {
                heap.push(queue, |&a, &b| self.compare(measure, a, b));
            }
        }
        let mut after_first_offer = None;
        while heap.iter().len() > 0 && measure.is_positive(left) {
            self.set_fractions(&heap, evenly);
            let pool = left;
            for queue in self.pop_least_served(measure, &mut heap) {
                if !measure.any_positive(left) {
                    break;
                }
                let offered = self[queue].part_of(pool, measure.calculator).componentwise_min(left);
                let taken = self[queue].take(measure, offered, pass);
                if measure.is_positive(taken) {
                    heap.push(queue, |&a, &b| self.compare(measure, a, b));
                }
                after_first_offer.get_or_insert(left - taken);
                left = (left - taken).non_negative();
            }
        }
        while let Some(queue) = heap.pop(|&a, &b| self.compare(measure, a, b)) {
            self.note_contender(queue);
        }
        after_first_offer.unwrap_or(left)
    }

    fn compare(&self, measure: Measure, a: QueueRef, b: QueueRef) -> Ordering {
        let standing = |share: &Share| match measure.is_positive(share.guarantee) {
            true => (measure.divide(share.ideal, share.guarantee), share.priority),
            false => (i32::MAX as f32, share.priority),
        };
        compare_standings(standing(&self[a]), standing(&self[b])).0
    }

    /// All that tie for least served.
    fn pop_least_served(&mut self, measure: Measure, heap: &mut Heap<QueueRef>) -> Vec<QueueRef> {
        let mut tied = Vec::new();
        while let Some(queue) = heap.pop(|&a, &b| self.compare(measure, a, b)) {
            tied.push(queue);
            self.note_contender(queue);
            if let Some(&next) = heap.iter().next().filter(|&&next| self.compare(measure, queue, next).is_lt()) {
                self.note_contender(next);
                break;
            }
        }
        tied
    }

    fn set_fractions(&mut self, queues: &Heap<QueueRef>, evenly: bool) {
        let total: Resource = queues.iter().map(|&queue| self[queue].guarantee).sum();
        for &queue in queues.iter() {
            let Share { guarantee, fractions, .. } = &mut self[queue];
            for (fraction, (own, total)) in
                fractions.iter_mut().zip([(guarantee.memory(), total.memory()), (guarantee.vcores(), total.vcores())])
            {
                if evenly {
                    *fraction = (1.0 / queues.iter().len() as f32).into();
                } else if total != 0 {
                    *fraction = (own as f32 / total as f32).into();
                }
            }
        }
    }

    fn note_contender(&mut self, queue: QueueRef) {
        if !std::mem::replace(&mut self[queue].is_contender, true) {
            self.contenders.push(queue);
        }
    }
}

impl Share {
    /// The use up to which a leaf is left alone.
    pub fn tolerated(&self, dead_zone: f64) -> Resource {
        self.guarantee.scale(1.0 + dead_zone)
    }

    fn part_of(&self, pool: Resource, calculator: Calculator) -> Resource {
        let part = |amount: i64, fraction: f64| (amount as f64 * fraction).ceil() as i64;
        match calculator {
            Calculator::Memory => calculator.scale_up(pool, self.fractions[0], ONE),
            Calculator::Dominant => {
                Resource::new(part(pool.memory(), self.fractions[0]), part(pool.vcores(), self.fractions[1]))
            }
        }
    }

    /// Takes no more than its demand and its maximum allow. Unless balancing, a leaf grows only to its guarantee.
    fn take(&mut self, measure: Measure, offered: Resource, pass: Pass) -> Resource {
        let wanted = self.used + if pass.counts_reserved { self.demand } else { self.unreserved_demand } - self.ideal;
        let mut taken = measure.min(offered, wanted).componentwise_min((self.maximum - self.ideal).non_negative());
        if self.is_leaf && !pass.balances {
            taken =
                measure.min(taken, measure.max(measure.max(self.used, self.guarantee) - self.ideal, Resource::ZERO));
        }
        taken = taken.non_negative().componentwise_min(offered);
        self.ideal += taken;
        taken
    }
}

impl Index<QueueRef> for Shares {
    type Output = Share;

    fn index(&self, queue: QueueRef) -> &Share {
        &self.by_queue[queue.0]
    }
}

impl IndexMut<QueueRef> for Shares {
    fn index_mut(&mut self, queue: QueueRef) -> &mut Share {
        &mut self.by_queue[queue.0]
    }
}
