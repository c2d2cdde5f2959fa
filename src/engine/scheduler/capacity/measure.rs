//! Comparing amounts as shares of some whole.

use std::cmp::Ordering;

use crate::engine::model::{Calculator, Resource};

/// A calculator, and the whole that it takes shares of.
#[derive(Clone, Copy, Debug)]
pub(super) struct Measure {
    pub calculator: Calculator,
    pub whole: Resource,
}

impl Measure {
    pub fn of(self, whole: Resource) -> Self {
        Self { whole, ..self }
    }

    pub fn exceeds(self, a: Resource, b: Resource) -> bool {
        self.calculator.compare(self.whole, a, b).is_gt()
    }

    pub fn is_positive(self, amount: Resource) -> bool {
        self.exceeds(amount, Resource::ZERO)
    }

    pub fn min(self, a: Resource, b: Resource) -> Resource {
        self.calculator.min(self.whole, a, b)
    }

    pub fn max(self, a: Resource, b: Resource) -> Resource {
        self.calculator.max(self.whole, a, b)
    }

    pub fn divide(self, a: Resource, b: Resource) -> f32 {
        self.calculator.divide(self.whole, a, b)
    }

    pub fn fits_in(self, amount: Resource, room: Resource) -> bool {
        self.calculator.fits_in(amount, room)
    }

    /// Whether some component that counts is above zero.
    pub fn any_positive(self, amount: Resource) -> bool {
        !self.fits_in(amount, Resource::ZERO)
    }

    /// Whether every component that counts is above zero.
    pub fn all_positive(self, amount: Resource) -> bool {
        self.fits_in(Resource::new(1, 1), amount)
    }

    /// How many containers of this size the room holds. It is negative on a node that is far overcommitted.
    pub fn containers_in(self, room: Resource, size: Resource) -> i64 {
        let size = self.counted(size);
        let count = |room: i64, size: i64| room.checked_div(size).unwrap_or(i64::MAX);
        count(room.memory(), size.memory()).min(count(room.vcores(), size.vcores()))
    }

    /// The amount without the components that do not count, as steps report it.
    pub fn counted(self, amount: Resource) -> Resource {
        match self.calculator {
            Calculator::Memory => Resource::new(amount.memory(), 0),
            Calculator::Dominant => amount,
        }
    }
}

/// Java's `Float.compare`, for which NaN is the largest number.
pub(super) fn compare_floats(a: f32, b: f32) -> Ordering {
    a.partial_cmp(&b).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan()))
}
