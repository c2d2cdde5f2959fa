//! Queues or applications in line for a node. They are sorted in Java's own way, which alone gives
//! Java's order where comparisons contradict each other.

use std::cell::Cell;

use super::order::{Standing, compare};
use crate::engine::config::fair::Policy;
use crate::engine::java::Tree;
use crate::engine::model::Resource;
use crate::engine::trace::{Criterion, Ranked, Ranking};

/// Yields the index of each queue or application in turn.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    policy: Policy,
    cluster: Resource,
    unsorted: Vec<Standing>,
    sorted: Vec<Standing>,
    /// How many have had their turn.
    served: usize,
    comparisons: u64,
    tree: Tree,
}

impl Line {
    pub fn fill(&mut self, policy: Policy, cluster: Resource, standings: impl Iterator<Item = Standing>) {
        (self.policy, self.cluster, self.served, self.comparisons) = (policy, cluster, 0, 0);
        self.sorted.clear();
        self.unsorted.clear();
        self.unsorted.extend(standings);
    }

    /// Takes an order as it stands.
    pub fn adopt(&mut self, policy: Policy, cluster: Resource, order: impl Iterator<Item = Standing>) {
        self.fill(policy, cluster, std::iter::empty());
        self.sorted.extend(order);
    }

    /// Sorts them all as Hadoop does, and says how many comparisons that took.
    pub fn sort_in_full(&mut self) -> u64 {
        self.sort();
        self.comparisons
    }

    pub fn into_order(self) -> Vec<Standing> {
        self.sorted
    }

    /// The report of the order, if anyone in it is waiting.
    pub fn ranking<Id>(&mut self, id: fn(usize) -> Id) -> Option<Ranking<Id>> {
        self.sort();
        let Self { policy, cluster, .. } = *self;
        let mut waiting = self.sorted.iter().filter(|standing| standing.is_waiting());
        let first = waiting.next()?;
        let decided_by = waiting.next().map_or(Criterion::Unopposed, |second| {
            let (order, criterion) = compare(policy, cluster, first, second);
            // Under the `drf` bug the two may have met the other way round.
            if order.is_lt() { criterion } else { compare(policy, cluster, second, first).1 }
        });
        let rank = |of: &Standing| Ranked { id: id(of.index), key: of.key(policy, cluster), waiting: of.is_waiting() };
        Some(Ranking { entries: self.sorted.iter().map(rank).collect(), decided_by })
    }

    fn sort(&mut self) {
        let comparisons = Cell::from_mut(&mut self.comparisons);
        let order = |a: &Standing, b: &Standing| {
            comparisons.set(comparisons.get() + 1);
            compare(self.policy, self.cluster, a, b).0
        };
        self.tree.arrange(&self.unsorted, order, |standing| self.sorted.push(*standing));
        self.unsorted.clear();
    }
}

impl Iterator for Line {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        if !self.unsorted.is_empty() {
            self.sort();
        }
        self.served += 1;
        self.sorted.get(self.served - 1).map(|standing| standing.index)
    }
}
