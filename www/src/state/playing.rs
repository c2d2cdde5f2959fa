//! Play, from frame to frame.

use std::rc::Rc;

use yarnscope::engine::model::{NodeId, Time, VecMap};
use yarnscope::engine::sim::Position;
use yarnscope::explain::{Headline, Playback, Stride, is_notable, opening};

use super::{Notice, State};

/// For how many milliseconds, at normal speed, a whole heartbeat or tick is held.
const STRIDE_HOLD: u32 = 650;

#[derive(Clone, Default)]
pub struct Play {
    playback: Playback,
    /// It runs on between two steps.
    clock: Time,
    /// How many frames it has shown. Each starts the timer for the next.
    pub frames: u32,
    /// For how many milliseconds, at normal speed, a step is held where time does not flow.
    pub hold: u32,
    /// Each node's last heartbeat while time has flowed.
    pub heartbeats: VecMap<NodeId, Time>,
}

impl Play {
    /// For a run that the reader has not seen.
    pub fn anew() -> Self {
        let mut play = Self { hold: STRIDE_HOLD, ..Self::default() };
        play.wait_for_reader();
        play
    }

    pub(super) fn wait_for_reader(&mut self) {
        self.playback.wait_for_reader();
    }

    pub(super) fn follow(&mut self, time: Time) {
        self.clock = time;
        self.frames = self.frames.wrapping_add(1);
    }
}

impl State {
    pub fn is_time_flowing(&self) -> bool {
        self.is_playing && self.stride == Stride::Decision && !self.is_approaching()
    }

    /// The time that is shown.
    pub fn now(&self) -> Time {
        let time = self.frame.position.time;
        if self.is_time_flowing() { self.play.clock.max(time) } else { time }
    }

    /// The real time until Play's next frame.
    pub fn frame_millis(&self) -> u32 {
        if self.is_time_flowing() { Playback::FRAME_MILLIS } else { (f64::from(self.play.hold) / self.speed) as u32 }
    }

    /// Pauses where the first application is submitted.
    pub fn wait_at_start(&mut self) {
        let first = self.run.timeline().find_from(Position::default(), |run, step| is_notable(&run.steps()[step]));
        self.pause_at(first.unwrap_or_default());
    }

    /// At the end of the run, Play starts over.
    pub(super) fn toggle_play(&mut self) {
        self.is_playing = !self.is_playing;
        self.play.hold = 0;
        self.play.heartbeats = VecMap::new();
        if self.is_playing && self.is_at_end() {
            let start = opening(&self.run.timeline());
            self.go_to(start);
            self.play = Play::anew();
        }
    }

    pub(super) fn play_next(&mut self) {
        if !self.is_playing || self.drag.is_some() {
            return;
        }
        let goes_on = if self.stride == Stride::Decision { self.let_time_pass() } else { self.play_stride() };
        if goes_on.is_none() {
            (self.is_playing, self.notice) = (false, Some(Notice::Passing(self.run.end_notice())));
        }
    }

    fn play_stride(&mut self) -> Option<()> {
        let next = self.stride.forward(&self.run.timeline(), self.frame.position, self.frame.after.tick())?;
        self.go_to(next);
        self.play.hold = STRIDE_HOLD;
        Some(())
    }

    fn let_time_pass(&mut self) -> Option<()> {
        let (from, now, told) = (self.frame.position, self.now(), self.headline());
        let advance = self.play.playback.next(&self.run.timeline(), from, now, self.speed)?;
        if advance.position != from {
            self.go_to(advance.position);
        }
        match advance.headline {
            None => self.tell(told),
            Some(position) if position == advance.position => {}
            Some(position) => {
                let frame = self.run.timeline().frame(position);
                self.tell(Rc::new(Headline::of(&frame)));
            }
        }
        self.play.follow(advance.clock);
        for (node, time) in advance.heartbeats {
            self.play.heartbeats.insert(node, time);
        }
        Some(())
    }
}
