//! An order that is kept from one heartbeat to the next. Only those whose numbers have changed are placed again.

use std::cmp::Ordering;

use crate::engine::model::SharedSort;

/// Past this many, sorting afresh is as quick.
const MAX_MOVED: usize = 16;

/// Its members are indices, whose meaning is the owner's business.
#[derive(Clone, Debug, Default)]
pub(crate) struct OrderCache {
    order: Vec<usize>,
    moved: Vec<usize>,
    is_valid: bool,
}

impl OrderCache {
    /// The member has to be placed again.
    pub fn invalidate(&mut self, member: usize) {
        if self.is_valid && !self.moved.contains(&member) {
            self.moved.push(member);
            self.is_valid = self.moved.len() <= MAX_MOVED;
        }
    }

    pub fn insert(&mut self, member: usize) {
        self.order.push(member);
        self.invalidate(member);
    }

    pub fn remove(&mut self, member: usize) {
        self.order.retain(|&other| other != member);
        self.moved.retain(|&other| other != member);
    }

    /// The members, or the rule that orders them, may have changed.
    pub fn invalidate_all(&mut self) {
        self.is_valid = false;
    }

    pub fn is_fresh(&self) -> bool {
        self.is_valid && self.moved.is_empty()
    }

    /// It is in order only while it is fresh.
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// Makes it fresh. `compare` has to be a total order of those that have a key; if one has none, it gives up.
    pub fn refresh<Key>(
        &mut self,
        members: impl Iterator<Item = usize>,
        key: impl Fn(usize) -> Option<Key>,
        compare: impl Fn(&Key, &Key) -> Ordering,
    ) {
        if std::mem::take(&mut self.is_valid) {
            // One that is not on the list can have changed too.
            self.moved.retain(|member| {
                self.order.iter().position(|it| it == member).map(|at| self.order.remove(at)).is_some()
            });
            while let Some(member) = self.moved.pop() {
                let Some(own) = key(member) else { return };
                let is_before = |&other: &usize| key(other).is_some_and(|other| compare(&other, &own).is_lt());
                self.order.insert(self.order.partition_point(is_before), member);
            }
        } else {
            self.moved.clear();
            self.order = members.collect();
            if self.order.iter().any(|&member| key(member).is_none()) {
                return;
            }
            self.order.shared_sort_by(|&a, &b| key(a).zip(key(b)).map_or(Ordering::Equal, |(a, b)| compare(&a, &b)));
        }
        self.is_valid = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_sorting_afresh() {
        let (mut random, mut order_cache, mut keys) = (fastrand::Rng::with_seed(1), OrderCache::default(), [None; 40]);
        for _ in 0..500 {
            for _ in 0..random.usize(..2 * MAX_MOVED) {
                let (member, key) = (random.usize(..keys.len()), Some(random.u8(..12)).filter(|key| *key > 1));
                match (std::mem::replace(&mut keys[member], key), key) {
                    (None, Some(_)) => order_cache.insert(member),
                    (Some(_), Some(_)) => order_cache.invalidate(member),
                    (_, None) => order_cache.remove(member),
                }
            }
            let mut members: Vec<usize> = (0..keys.len()).filter(|&member| keys[member].is_some()).collect();
            order_cache.refresh(members.iter().copied(), |member| Some((keys[member]?, member)), Ord::cmp);
            members.sort_by_key(|&member| keys[member]);
            assert!(order_cache.is_fresh());
            assert_eq!(order_cache.order(), members);
        }
    }
}
