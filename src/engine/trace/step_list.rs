//! Steps, each with the place in the source that reported it.

use std::ops::Deref;
use std::panic::Location;

use super::Step;

/// The compiler fills it in, so it moves with the code.
///
/// A helper with `#[track_caller]` passes its caller's place on, and a reader then sees the rule that called it.
pub type SourceLocation = &'static Location<'static>;

#[derive(Clone, Debug)]
pub(crate) struct StepList<T = Step> {
    steps: Vec<T>,
    /// One for each step.
    locations: Vec<SourceLocation>,
}

impl<T> StepList<T> {
    #[track_caller]
    pub fn push(&mut self, step: T) {
        self.push_at(step, Location::caller());
    }

    pub fn push_at(&mut self, step: T, location: SourceLocation) {
        self.steps.push(step);
        self.locations.push(location);
    }

    pub fn locations(&self) -> &[SourceLocation] {
        &self.locations
    }

    pub fn pop(&mut self) {
        self.truncate(self.len().saturating_sub(1));
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }

    pub fn truncate(&mut self, len: usize) {
        self.steps.truncate(len);
        self.locations.truncate(len);
    }

    pub fn split_off(&mut self, at: usize) -> Self {
        Self { steps: self.steps.split_off(at), locations: self.locations.split_off(at) }
    }

    pub fn extend(&mut self, later: Self) {
        self.steps.extend(later.steps);
        self.locations.extend(later.locations);
    }

    pub fn retain(&mut self, is_kept: impl Fn(&T) -> bool) {
        let mut steps = self.steps.iter();
        self.locations.retain(|_| steps.next().is_some_and(&is_kept));
        self.steps.retain(is_kept);
    }

    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> StepList<U> {
        StepList { steps: self.steps.into_iter().map(convert).collect(), locations: self.locations }
    }

    pub fn into_located(self) -> impl Iterator<Item = (T, SourceLocation)> {
        self.steps.into_iter().zip(self.locations)
    }
}

impl<T> Default for StepList<T> {
    fn default() -> Self {
        Self { steps: Vec::new(), locations: Vec::new() }
    }
}

impl<T> Deref for StepList<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.steps
    }
}

impl<T> IntoIterator for StepList<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.steps.into_iter()
    }
}
