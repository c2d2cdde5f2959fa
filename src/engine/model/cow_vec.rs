//! A list whose copies share the pages that neither has changed. Most of a long run's records never change again.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct CowVec<T, const PAGE: usize = 1024> {
    /// All but the last are full.
    pages: Vec<Rc<Vec<T>>>,
    len: usize,
}

impl<T, const PAGE: usize> CowVec<T, PAGE> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        self.pages.get(index / PAGE)?.get(index % PAGE)
    }

    pub fn first(&self) -> Option<&T> {
        self.get(0)
    }

    pub fn last(&self) -> Option<&T> {
        self.pages.last()?.last()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.pages.iter().flat_map(|page| page.iter())
    }
}

impl<T: Clone, const PAGE: usize> CowVec<T, PAGE> {
    pub fn push(&mut self, entry: T) {
        if self.len.is_multiple_of(PAGE) {
            // A short list stays small.
            self.pages.push(Rc::new(Vec::with_capacity(self.len.min(PAGE))));
        }
        Rc::make_mut(&mut self.pages[self.len / PAGE]).push(entry);
        self.len += 1;
    }
}

impl<T, const PAGE: usize> Default for CowVec<T, PAGE> {
    fn default() -> Self {
        Self { pages: Vec::new(), len: 0 }
    }
}

impl<T, const PAGE: usize> Index<usize> for CowVec<T, PAGE> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.pages[index / PAGE][index % PAGE]
    }
}

impl<T: Clone, const PAGE: usize> IndexMut<usize> for CowVec<T, PAGE> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut Rc::make_mut(&mut self.pages[index / PAGE])[index % PAGE]
    }
}

#[cfg(test)]
mod tests {
    use super::CowVec;

    #[test]
    fn a_copy_keeps_its_entries_when_the_original_changes() {
        let mut original = CowVec::<u8, 2>::default();
        (0..5).for_each(|entry| original.push(entry));
        let copy = original.clone();
        original[1] = 9;
        original.push(5);
        assert!(copy.iter().eq(&[0, 1, 2, 3, 4]));
        assert!(original.iter().eq(&[0, 9, 2, 3, 4, 5]));
        assert_eq!((copy.get(5), original.get(5), copy.last()), (None, Some(&5), Some(&4)));
    }
}
