//! A `HashMap` bucket of more than eight keys. One application's containers, dealt round 32 or 64 nodes, make these.
//!
//! Java keeps such a bucket as a tree by hash too. It lists a new key after the one that it was hung under,
//! and moves the tree's root to the front.

use super::hash::spread_hash;
use super::{JavaHash, Tree};

#[derive(Clone, Debug, Default)]
pub(super) struct Crowded {
    tree: Tree,
    /// The hash in each slot of the tree. Two keys with the very same hash are not told apart.
    slots: Vec<Option<i32>>,
}

impl Crowded {
    pub fn new(bucket: &mut [impl JavaHash]) -> Self {
        let mut crowded = Self::default();
        for key in bucket.iter() {
            crowded.hang(spread_hash(key));
        }
        crowded.move_root_to_front(bucket);
        crowded
    }

    /// Moves a key that was pushed onto the bucket to its place.
    pub fn place_last(&mut self, bucket: &mut [impl JavaHash]) {
        let parent = bucket.last().and_then(|key| self.hang(spread_hash(key)));
        if let Some(position) = self.position(parent, bucket) {
            bucket[position + 1..].rotate_right(1);
        }
        self.move_root_to_front(bucket);
    }

    /// Follows the removal of a key from the bucket. False if it is a plain list from now on.
    pub fn forget(&mut self, key: &impl JavaHash, bucket: &mut [impl JavaHash]) -> bool {
        let hash = Some(spread_hash(key));
        let Some(slot) = self.slots.iter().position(|&other| other == hash).filter(|_| !self.tree.is_sparse()) else {
            return false;
        };
        let freed = self.tree.remove(slot);
        self.slots.swap(slot, freed);
        self.slots[freed] = None;
        self.move_root_to_front(bucket);
        true
    }

    /// Adds a hash to the tree, and gives the slot of its parent.
    fn hang(&mut self, hash: i32) -> Option<usize> {
        let slot = self.slots.iter().position(Option::is_none).unwrap_or(self.slots.len());
        self.slots.resize(self.slots.len().max(slot + 1), None);
        self.slots[slot] = Some(hash);
        self.tree.insert(slot, |other| Some(hash).cmp(&self.slots[other]))
    }

    fn move_root_to_front(&self, bucket: &mut [impl JavaHash]) {
        if let Some(position) = self.position(self.tree.root(), bucket) {
            bucket[..=position].rotate_right(1);
        }
    }

    fn position(&self, slot: Option<usize>, bucket: &[impl JavaHash]) -> Option<usize> {
        let hash = self.slots[slot?]?;
        bucket.iter().position(|key| spread_hash(key) == hash)
    }
}
