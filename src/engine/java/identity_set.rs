//! A `HashSet` of objects that hash by identity. Capacity's preemption keeps sibling queues in one.
//!
//! On a stock JVM its order changes from run to run. This is the order that it has when all hashes are equal, as the
//! comparison with Hadoop makes them: that of arrival, for up to ten items.

use std::cmp::Ordering;

use super::Tree;

/// As a new `HashSet` lists them after taking them one by one.
pub(crate) fn collected<T: Copy>(items: &[T]) -> Vec<T> {
    in_one_bucket(items, 11)
}

/// As a copy of a set lists them. It starts with a larger table, so its one bucket turns into a tree sooner.
pub(crate) fn copied<T: Copy>(items: &[T]) -> Vec<T> {
    let tree_from = match items.len() {
        ..12 => 11,
        12..24 => 10,
        _ => 9,
    };
    in_one_bucket(items, tree_from)
}

/// Once the bucket is a tree, each newcomer is listed after the one that it hangs under, and the root comes first.
fn in_one_bucket<T: Copy>(items: &[T], tree_from: usize) -> Vec<T> {
    if items.len() < tree_from {
        return items.to_vec();
    }
    let (mut tree, mut order) = (Tree::default(), Vec::new());
    for newcomer in 0..items.len() {
        let parent = tree.insert(newcomer, |_| Ordering::Less).filter(|_| newcomer >= tree_from);
        let position = order.iter().position(|&other| Some(other) == parent).map_or(order.len(), |found| found + 1);
        order.insert(position, newcomer);
        if let Some(root) =
            order.iter().position(|&other| Some(other) == tree.root()).filter(|_| order.len() >= tree_from)
        {
            order[..=root].rotate_right(1);
        }
    }
    order.into_iter().map(|index| items[index]).collect()
}
