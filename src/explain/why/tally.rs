//! Which of several states holds for the longest time.

use crate::engine::model::Time;

pub(super) trait SameKind {
    /// Whether the two differ only in their names and numbers.
    fn is_same_kind(&self, other: &Self) -> bool;
}

/// Keeps the first state of each kind, and adds up how long that kind holds.
pub(super) struct Tally<T> {
    /// In order of first appearance.
    kinds: Vec<(T, Time)>,
    current: usize,
    since: Time,
}

impl<T: SameKind> Tally<T> {
    /// The first state that is noted counts from `start`.
    pub fn new(start: Time) -> Self {
        Self { kinds: Vec::new(), current: 0, since: start }
    }

    /// From `time` on, this state holds.
    pub fn note(&mut self, state: T, time: Time) {
        if let Some((_, held)) = self.kinds.get_mut(self.current) {
            *held = *held + (time - self.since);
            self.since = time;
        }
        self.current = self.kinds.iter().position(|(kind, _)| kind.is_same_kind(&state)).unwrap_or(self.kinds.len());
        if self.current == self.kinds.len() {
            self.kinds.push((state, Time::ZERO));
        }
    }

    pub fn first(&self) -> Option<&T> {
        self.kinds.first().map(|(state, _)| state)
    }

    /// The first state of the kind that was noted last.
    pub fn latest(&self) -> Option<&T> {
        self.kinds.get(self.current).map(|(state, _)| state)
    }

    /// Of the wanted states, the one that has held longest by `end`. Of two equals it is the later, which lasts.
    pub fn longest(&self, end: Time, is_wanted: impl Fn(&T) -> bool) -> Option<&T> {
        let held = |index: usize| {
            let running = if index == self.current { end - self.since } else { Time::ZERO };
            self.kinds[index].1 + running
        };
        let wanted = (0..self.kinds.len()).filter(|&index| is_wanted(&self.kinds[index].0));
        wanted.max_by_key(|&index| held(index)).map(|index| &self.kinds[index].0)
    }
}
