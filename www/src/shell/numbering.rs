//! Step numbers. The run's first sentence is step 1, and each press of Step adds one.

use std::rc::{Rc, Weak};

use yarnscope::engine::config::{Origin, Problem};
use yarnscope::engine::model::Time;
use yarnscope::engine::sim::Position;
use yarnscope::explain::is_narrated;
use yarnscope::message;

use crate::state::{Run, State};

/// Counting replays the run from its start, so a long run is numbered only this far. Times name the rest.
const MOST_LOOKED_AT: usize = 200_000;

/// The steps of one run, as far as they have been counted.
#[derive(Default)]
pub struct Numbering {
    run: Weak<Run>,
    told: Vec<Position>,
    reached: Option<Position>,
    looked_at: usize,
}

impl Numbering {
    /// The number of the step that is shown. Where Play rests between two, it is that of the earlier.
    pub fn number(&mut self, state: &State) -> Option<usize> {
        let shown = state.frame.position;
        self.count(&state.run, |counted| counted.reached >= Some(shown));
        (self.reached >= Some(shown)).then(|| self.told.partition_point(|told| *told <= shown))
    }

    /// The step that `12` or `7.5s` names. `name` is what a complaint calls it.
    pub fn find(&mut self, state: &State, name: &str, moment: &str) -> Result<Position, Problem> {
        if let Some(time) = time_named(moment) {
            return Ok(state.position_at(time));
        }
        let Some(number) = moment.parse::<usize>().ok().filter(|number| *number > 0) else {
            return Err(Origin::Nowhere.problem(message!("parameter-not-moment", name = name, value = moment)));
        };
        self.count(&state.run, |counted| counted.told.len() >= number);
        self.told.get(number - 1).copied().ok_or_else(|| {
            let last = self.told.len().to_string();
            Origin::Nowhere.problem(message!("parameter-no-such-step", name = name, value = moment, last = last))
        })
    }

    fn count(&mut self, run: &Rc<Run>, is_enough: impl Fn(&Self) -> bool) {
        if !self.run.ptr_eq(&Rc::downgrade(run)) {
            *self = Self { run: Rc::downgrade(run), ..Self::default() };
        }
        let is_done = |counted: &Self| is_enough(counted) || counted.looked_at >= MOST_LOOKED_AT;
        if is_done(self) {
            return;
        }
        let from = self.reached.map_or(Position::default(), |last| Position { step: last.step + 1, ..last });
        run.timeline().find_from(from, |run, step| {
            self.reached = Some(run.position(step));
            self.told.extend(self.reached.filter(|_| is_narrated(run, step)));
            self.looked_at += 1;
            is_done(self)
        });
    }
}

/// For a moment such as `7.5s`.
pub fn time_named(moment: &str) -> Option<Time> {
    let seconds: f64 = moment.strip_suffix('s')?.trim().parse().ok()?;
    (0.0..1e12).contains(&seconds).then(|| Time::from_millis((seconds * 1000.0).round() as i64))
}
