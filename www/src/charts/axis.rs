//! The time axis that every chart shares.

use yarnscope::engine::model::Time;

/// From time 0 to `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub end: Time,
}

impl Axis {
    /// It ends on a round number, so that a small change in the run's length leaves the chart where it is.
    pub fn reaching(time: Time) -> Self {
        let millis = time.millis().max(1000);
        let step = round_step(millis / 30);
        Self { end: Time::from_millis((millis + step - 1) / step * step) }
    }

    /// From 0 to 1.
    pub fn part(self, time: Time) -> f64 {
        (time.seconds() / self.end.seconds()).clamp(0.0, 1.0)
    }

    /// The time at a part of the way along, to a round number that is finer than a pointer can aim.
    pub fn time(self, part: f64) -> Time {
        let step = round_step(self.end.millis() / 1500);
        Time::from_millis((part.clamp(0.0, 1.0) * self.end.millis() as f64 / step as f64).round() as i64 * step)
    }

    /// A round step that cuts the axis into at most this many parts.
    pub fn step(self, parts: i64) -> Time {
        Time::from_millis(round_step(self.end.millis() / parts.max(1)))
    }

    pub fn ticks(self, parts: i64) -> impl Iterator<Item = Time> {
        (0..=self.end.millis()).step_by(self.step(parts).millis() as usize).map(Time::from_millis)
    }

    /// Where a key of a slider goes from `time`. `None` for any other key.
    pub fn after_key(self, key: &str, time: Time) -> Option<Time> {
        let (small, large) = (self.step(200).max(Time::from_millis(1000)), self.step(12));
        let moved = match key {
            "ArrowLeft" | "ArrowDown" => time - small,
            "ArrowRight" | "ArrowUp" => time + small,
            "PageDown" => time - large.max(small),
            "PageUp" => time + large.max(small),
            "Home" => Time::ZERO,
            "End" => self.end,
            _ => return None,
        };
        Some(moved.clamp(Time::ZERO, self.end))
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that is at least this.
fn round_step(least: i64) -> i64 {
    let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    steps.find(|step| *step >= least).unwrap_or(least)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_ends_and_ticks_on_round_numbers() {
        let axis = Axis::reaching(Time::from_millis(87_250));
        assert_eq!(axis.end.millis(), 90_000);
        assert_eq!(axis.ticks(5).map(Time::millis).collect::<Vec<_>>(), [0, 20_000, 40_000, 60_000, 80_000]);
    }

    #[test]
    fn an_empty_run_still_has_an_axis() {
        assert_eq!(Axis::reaching(Time::ZERO).part(Time::from_millis(500)), 0.5);
    }
}
