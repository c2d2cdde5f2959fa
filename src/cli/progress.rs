//! A progress bar that shows only on a terminal, and only once a run has proved long.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use yarnscope::engine::sim::Simulation;

const DELAY: Duration = Duration::from_millis(300);
const PAUSE: Duration = Duration::from_millis(100);
const EVENTS_PER_LOOK: u64 = 4096;

pub struct Progress {
    bar: ProgressBar,
    events: u64,
    is_shown: bool,
    /// Counting the tasks of many applications takes long, so it waits for this moment.
    due: Duration,
}

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  t = {msg} s")
            .unwrap_or(ProgressStyle::default_bar());
        Self {
            bar: ProgressBar::hidden().with_style(style).with_finish(ProgressFinish::AndClear),
            events: 0,
            is_shown: false,
            due: DELAY,
        }
    }

    /// Sees the run after each event.
    #[inline]
    pub fn see(&mut self, run: &Simulation) {
        self.events += 1;
        if !self.events.is_multiple_of(EVENTS_PER_LOOK) || self.bar.elapsed() < self.due {
            return;
        }
        self.due = self.bar.elapsed() + PAUSE;
        if !std::mem::replace(&mut self.is_shown, true) {
            self.bar.set_length(1000);
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_message((run.now().millis() / 1000).to_string());
        self.bar.set_position((run.progress() * 1000.0) as u64);
    }
}
