//! Simulated time.

use std::ops::{Add, Sub};

/// A moment of simulated time, or a span of it. Files give milliseconds; this counts microseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(i64);

/// A year. Nodes send heartbeats even when nothing else happens, so every run needs an end within reach.
pub(crate) const LONGEST_RUN: Time = Time::from_millis(366 * 24 * 3_600_000);

impl Time {
    pub const ZERO: Self = Self(0);
    pub const NEVER: Self = Self(i64::MAX);

    pub const fn from_micros(micros: i64) -> Self {
        Self(micros)
    }

    pub const fn micros(self) -> i64 {
        self.0
    }

    pub const fn from_millis(millis: i64) -> Self {
        Self(millis.saturating_mul(1000))
    }

    pub const fn millis(self) -> i64 {
        self.0 / 1000
    }

    /// To the nearest millisecond.
    pub fn scaled(self, factor: f64) -> Self {
        if factor == 1.0 { self } else { Self::from_millis((self.0 as f64 / 1000.0 * factor).round() as i64) }
    }

    /// For an estimate, whose milliseconds mean nothing.
    pub fn whole_seconds(self) -> Self {
        Self::from_millis((self.seconds().round() as i64).saturating_mul(1000))
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1e6
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
