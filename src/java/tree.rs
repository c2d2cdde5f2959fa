//! The order in which a Java `TreeSet` lists what was added to it.
//!
//! With a consistent comparator that is plain sorting. Fair's `drf` comparator contradicts itself,
//! so the result depends on which pairs meet, and that depends on the shape of the red-black tree.

use std::cmp::Ordering;

const NONE: usize = usize::MAX;
const LEFT: usize = 0;
const RIGHT: usize = 1;

#[derive(Clone, Copy, Debug)]
struct Link {
    parent: usize,
    children: [usize; 2],
    red: bool,
}

/// A red-black tree over the positions of a list. It can be reused, to save allocating.
#[derive(Clone, Debug, Default)]
pub(crate) struct TreeOrder {
    links: Vec<Link>,
    root: usize,
}

impl TreeOrder {
    /// Adds `items` one by one and passes them to `visit` in the tree's order.
    /// `compare` gets the newcomer first. On a tie the newcomer goes after.
    pub(crate) fn arrange<T>(&mut self, items: &[T], compare: impl Fn(&T, &T) -> Ordering, mut visit: impl FnMut(&T)) {
        self.links.clear();
        self.root = NONE;
        for item in items {
            self.insert(|other| compare(item, &items[other]));
        }
        self.walk(self.root, &mut |position| visit(&items[position]));
    }

    fn insert(&mut self, compare_with: impl Fn(usize) -> Ordering) {
        let (mut parent, mut side, mut next) = (NONE, LEFT, self.root);
        while next != NONE {
            parent = next;
            side = if compare_with(parent).is_lt() { LEFT } else { RIGHT };
            next = self.links[parent].children[side];
        }
        let new = self.links.len();
        self.links.push(Link { parent, children: [NONE; 2], red: true });
        self.attach(parent, side, new);
        self.rebalance(new);
    }

    fn rebalance(&mut self, mut node: usize) {
        while self.is_red(self.links[node].parent) {
            let mut parent = self.links[node].parent;
            let grandparent = self.links[parent].parent;
            let side = self.side_of(parent);
            let uncle = self.links[grandparent].children[1 - side];
            self.links[grandparent].red = true;
            if self.is_red(uncle) {
                self.links[parent].red = false;
                self.links[uncle].red = false;
                node = grandparent;
            } else {
                if self.side_of(node) != side {
                    self.lift(node);
                    parent = node;
                }
                self.links[parent].red = false;
                self.lift(parent);
                break;
            }
        }
        self.links[self.root].red = false;
    }

    /// Rotates `node` into its parent's place.
    fn lift(&mut self, node: usize) {
        let parent = self.links[node].parent;
        let side = self.side_of(node);
        self.attach(self.links[parent].parent, self.side_of(parent), node);
        self.attach(parent, side, self.links[node].children[1 - side]);
        self.attach(node, 1 - side, parent);
    }

    fn attach(&mut self, parent: usize, side: usize, child: usize) {
        match self.links.get_mut(parent) {
            Some(link) => link.children[side] = child,
            None => self.root = child,
        }
        if let Some(link) = self.links.get_mut(child) {
            link.parent = parent;
        }
    }

    fn side_of(&self, node: usize) -> usize {
        match self.links.get(self.links[node].parent) {
            Some(parent) if parent.children[RIGHT] == node => RIGHT,
            _ => LEFT,
        }
    }

    fn is_red(&self, node: usize) -> bool {
        self.links.get(node).is_some_and(|link| link.red)
    }

    fn walk(&self, mut node: usize, visit: &mut impl FnMut(usize)) {
        while let Some(link) = self.links.get(node) {
            self.walk(link.children[LEFT], visit);
            visit(node);
            node = link.children[RIGHT];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arranged(items: &[i32], compare: impl Fn(&i32, &i32) -> Ordering) -> Vec<i32> {
        let mut result = Vec::new();
        TreeOrder::default().arrange(items, compare, |&item| result.push(item));
        result
    }

    #[test]
    fn a_consistent_comparator_sorts() {
        let shuffled: Vec<i32> = (0..101).map(|i| i * 37 % 101).collect();
        assert_eq!(arranged(&shuffled, i32::cmp), (0..101).collect::<Vec<_>>());
    }

    /// The expected order was printed by `java.util.TreeSet` on JDK 17.
    #[test]
    fn a_contradictory_comparator_gives_javas_order() {
        let items: Vec<i32> = (0..20).collect();
        let erratic = |a: &i32, b: &i32| if (a * 7 + b * 3) % 5 < 2 { Ordering::Less } else { Ordering::Greater };
        assert_eq!(arranged(&items, erratic), [0, 19, 14, 9, 4, 16, 11, 6, 1, 15, 10, 5, 17, 12, 7, 2, 18, 13, 8, 3]);
    }
}
