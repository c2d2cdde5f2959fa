//! Memory and vcores, and their arithmetic.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

/// An amount of memory, in MB, and of virtual cores. Sums wrap around, as Java's do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Resource {
    pub memory: i64,
    pub vcores: i64,
}

impl Resource {
    pub const ZERO: Self = Self::new(0, 0);
    pub const UNLIMITED: Self = Self::new(i64::MAX, i64::MAX);

    pub const fn new(memory: i64, vcores: i64) -> Self {
        Self { memory, vcores }
    }

    pub fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    /// Whether both components fit.
    pub fn fits_in(self, room: Self) -> bool {
        self.memory <= room.memory && self.vcores <= room.vcores
    }

    pub fn map(self, change: impl Fn(i64) -> i64) -> Self {
        Self::new(change(self.memory), change(self.vcores))
    }

    pub fn zip(self, other: Self, combine: impl Fn(i64, i64) -> i64) -> Self {
        Self::new(combine(self.memory, other.memory), combine(self.vcores, other.vcores))
    }

    pub fn componentwise_min(self, other: Self) -> Self {
        self.zip(other, i64::min)
    }

    pub fn componentwise_max(self, other: Self) -> Self {
        self.zip(other, i64::max)
    }

    pub fn non_negative(self) -> Self {
        self.componentwise_max(Self::ZERO)
    }

    /// Multiplies and cuts toward zero, so 70% as an `f32` of 10240 MB is 7167.
    pub fn scale(self, factor: impl Into<f64>) -> Self {
        let factor = factor.into();
        self.map(|amount| (amount as f64 * factor) as i64)
    }
}

impl Add for Resource {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, i64::wrapping_add)
    }
}

impl Sub for Resource {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, i64::wrapping_sub)
    }
}

impl Mul<u32> for Resource {
    type Output = Self;

    fn mul(self, count: u32) -> Self {
        self.map(|amount| amount.wrapping_mul(count.into()))
    }
}

impl AddAssign for Resource {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Resource {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Resource {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}
