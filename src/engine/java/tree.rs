//! Java's red-black tree, for the places where its shape shows.
//!
//! Under a comparator that contradicts itself, as Fair's `drf` does, a `TreeSet`'s order depends on which
//! pairs meet. And a `HashMap` lists a crowded bucket in an order that follows the tree that it keeps there.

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

/// A tree of slots. What is in a slot is the caller's business.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    links: Vec<Link>,
    root: usize,
}

impl Default for Tree {
    fn default() -> Self {
        Self { links: Vec::new(), root: NONE }
    }
}

impl Tree {
    /// Starts afresh, adds `items` one by one, and passes them to `visit` as a `TreeSet` would list them.
    /// `compare` gets the newcomer first. On a tie the newcomer goes after.
    pub fn arrange<T>(&mut self, items: &[T], compare: impl Fn(&T, &T) -> Ordering, mut visit: impl FnMut(&T)) {
        self.links.clear();
        self.root = NONE;
        for (slot, item) in items.iter().enumerate() {
            self.insert(slot, |other| compare(item, &items[other]));
        }
        self.walk(self.root, &mut |slot| visit(&items[slot]));
    }

    pub(super) fn root(&self) -> Option<usize> {
        (self.root != NONE).then_some(self.root)
    }

    /// Adds a slot that is not in the tree, and gives the one under which it first hung.
    pub(super) fn insert(&mut self, slot: usize, compare_with: impl Fn(usize) -> Ordering) -> Option<usize> {
        let (mut parent, mut side, mut next) = (NONE, LEFT, self.root);
        while next != NONE {
            parent = next;
            side = if compare_with(parent).is_lt() { LEFT } else { RIGHT };
            next = self.links[parent].children[side];
        }
        let link = Link { parent, children: [NONE; 2], red: true };
        match self.links.get_mut(slot) {
            Some(unused) => *unused = link,
            None => self.links.resize(slot + 1, link),
        }
        self.attach(parent, side, slot);
        self.rebalance(slot);
        (parent != NONE).then_some(parent)
    }

    /// Gives the slot that leaves the tree. If that is another one, its content must move into `slot`.
    pub(super) fn remove(&mut self, slot: usize) -> usize {
        let mut leaving = slot;
        if !self.links[slot].children.contains(&NONE) {
            leaving = self.child(slot, RIGHT);
            while self.child(leaving, LEFT) != NONE {
                leaving = self.child(leaving, LEFT);
            }
        }
        let heir = self.child(leaving, LEFT).min(self.child(leaving, RIGHT));
        if heir != NONE {
            self.links[heir].red = false;
        } else if !self.is_red(leaving) {
            self.make_up_for(leaving);
        }
        self.attach(self.links[leaving].parent, self.side_of(leaving), heir);
        leaving
    }

    /// Java's quick test for a tree that is not worth keeping.
    pub(super) fn is_sparse(&self) -> bool {
        self.child(self.root, RIGHT) == NONE || self.child(self.child(self.root, LEFT), LEFT) == NONE
    }

    /// Restores the balance for the loss of one black node on the paths through `node`.
    fn make_up_for(&mut self, mut node: usize) {
        while node != self.root && !self.is_red(node) {
            let (parent, side) = (self.links[node].parent, self.side_of(node));
            let mut sibling = self.child(parent, 1 - side);
            if self.is_red(sibling) {
                self.lift_and_swap_colours(sibling);
                sibling = self.child(parent, 1 - side);
            }
            let (near, far) = (self.child(sibling, side), self.child(sibling, 1 - side));
            if !self.is_red(near) && !self.is_red(far) {
                self.links[sibling].red = true;
                node = parent;
                continue;
            }
            if !self.is_red(far) {
                self.lift_and_swap_colours(near);
                sibling = near;
            }
            self.lift_and_swap_colours(sibling);
            for child in self.links[sibling].children {
                self.links[child].red = false;
            }
            return;
        }
        self.links[node].red = false;
    }

    fn lift_and_swap_colours(&mut self, node: usize) {
        let parent = self.links[node].parent;
        (self.links[node].red, self.links[parent].red) = (self.links[parent].red, self.links[node].red);
        self.lift(node);
    }

    fn child(&self, node: usize, side: usize) -> usize {
        self.links.get(node).map_or(NONE, |link| link.children[side])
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
        Tree::default().arrange(items, compare, |&item| result.push(item));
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
