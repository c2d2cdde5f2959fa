//! Java's `PriorityQueue`. Which of two tied items comes out first depends on the layout of its binary heap.

use std::cmp::Ordering;

/// The comparator comes with each call, since it may read state that changes while items wait.
#[derive(Clone, Debug)]
pub(crate) struct Heap<T>(Vec<T>);

impl<T> Default for Heap<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Heap<T> {
    /// The least item first, and the rest in no useful order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> {
        self.0.iter()
    }

    pub fn push(&mut self, item: T, compare: impl Fn(&T, &T) -> Ordering) {
        let mut position = self.0.len();
        self.0.push(item);
        while position > 0 && compare(&self.0[position], &self.0[(position - 1) / 2]).is_lt() {
            self.0.swap(position, (position - 1) / 2);
            position = (position - 1) / 2;
        }
    }

    /// Takes out the least item.
    pub fn pop(&mut self, compare: impl Fn(&T, &T) -> Ordering) -> Option<T> {
        let least = (!self.0.is_empty()).then(|| self.0.swap_remove(0))?;
        let (items, mut position) = (&mut self.0, 0);
        while let Some(left) = items.get(2 * position + 1) {
            let right_is_less = items.get(2 * position + 2).is_some_and(|right| compare(left, right).is_gt());
            let child = 2 * position + 1 + usize::from(right_is_less);
            if compare(&items[position], &items[child]).is_le() {
                break;
            }
            items.swap(position, child);
            position = child;
        }
        Some(least)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tied_items_do_not_keep_their_order() {
        let by_tens = |a: &i32, b: &i32| (a / 10).cmp(&(b / 10));
        let mut heap = Heap::default();
        [20, 11, 12, 13, 14].into_iter().for_each(|item| heap.push(item, by_tens));
        assert_eq!(std::iter::from_fn(|| heap.pop(by_tens)).collect::<Vec<_>>(), [11, 14, 13, 12, 20]);
    }
}
