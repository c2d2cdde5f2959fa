//! Workloads like a scenario's own, so that a goal cannot be met by fitting a policy to one of them.

use super::variant::hash;
use crate::engine::expression::literal;
use crate::engine::model::{Arg, Message};
use crate::message;
use crate::scenario::file::{AppEntry, ScenarioFile};

const MOST: usize = 10;
const USUAL_SPREAD: f64 = 0.3;
const WIDEST_SPREAD: f64 = 0.9;
const SECOND: i64 = 1000;

/// `5`, or `5 within 20%`. Hand-ins depend on what they come to, so that can never change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Workloads {
    count: usize,
    spread: f64,
}

impl Workloads {
    pub fn parse(text: &str) -> Result<Self, Message> {
        let (count, spread) = text
            .split_once(" within ")
            .map_or((text, Some(Arg::Percent(USUAL_SPREAD))), |(count, spread)| (count, literal(spread.trim())));
        match (count.trim().parse(), spread) {
            (Ok(count @ 1..=MOST), Some(Arg::Percent(spread @ 0.0..=WIDEST_SPREAD))) => Ok(Self { count, spread }),
            _ => Err(message!("lesson-bad-workloads", limit = MOST)),
        }
    }

    /// All but the first, which is the scenario as it is written.
    pub fn others(self, written: &ScenarioFile) -> impl Iterator<Item = ScenarioFile> {
        (2..=self.count).map(move |seed| {
            let mut file = written.clone();
            let (mut written_arrival, mut arrival) = (0, 0);
            for app in &mut file.apps {
                let name = app.name.clone();
                let factor = |what: &str| {
                    let part = (hash(&format!("{seed} {name} {what}")) % 2001) as f64 / 1000.0 - 1.0;
                    1.0 + self.spread * part
                };
                // Gaps vary, and not times, so that the jobs keep their order.
                arrival = (arrival + scaled_time(app.at.get() - written_arrival, factor("gap"))).max(0);
                written_arrival = app.at.get();
                app.at = arrival.into();
                vary_work(app, factor("tasks"), factor("duration"));
            }
            file
        })
    }
}

fn vary_work(app: &mut AppEntry, tasks: f64, duration: f64) {
    let before = work(app);
    for group in app.stages.iter_mut().flat_map(|stage| stage.iter_mut()) {
        group.count = scaled(group.count.get(), tasks).into();
        group.duration.iter_mut().for_each(|millis| *millis = scaled_time(*millis, duration));
    }
    if let Some(deadline) = app.deadline.written().filter(|_| before > 0.0) {
        app.deadline = scaled_time(deadline, work(app) / before).into();
    }
}

fn work(app: &AppEntry) -> f64 {
    let groups = app.stages.iter().flat_map(|stage| stage.iter());
    groups.map(|group| group.count.get() as f64 * group.duration.first().map_or(0.0, |&millis| millis as f64)).sum()
}

/// Whole seconds stay whole.
fn scaled_time(millis: i64, factor: f64) -> i64 {
    if millis % SECOND == 0 { scaled(millis / SECOND, factor).saturating_mul(SECOND) } else { scaled(millis, factor) }
}

/// What is positive stays so.
fn scaled(number: i64, factor: f64) -> i64 {
    ((number as f64 * factor).round() as i64).max(number.min(1))
}
