//! Actions that move about in the run.

use std::rc::Rc;

use yarnscope::engine::model::{AppId, Time};
use yarnscope::engine::sim::{Position, Timeline};
use yarnscope::explain::{Goal, Pacing, Stride, is_narrated, next_narrated, opening};
use yarnscope::message;

use super::{Notice, State};

impl State {
    pub(super) fn go_to(&mut self, position: Position) {
        self.frame = Rc::new(self.run.timeline().frame(position));
    }

    pub(super) fn pause_at(&mut self, position: Position) {
        self.is_playing = false;
        self.go_to(position);
    }

    pub(super) fn seek_time(&mut self, time: Time) {
        self.pause_at(self.position_at(time));
    }

    /// Heartbeats in which nothing happens are passed over, as long as that does not go back more than a tick.
    pub fn position_at(&self, time: Time) -> Position {
        let (end, earliest) = (Position::end_of(time), time - self.frame.after.tick());
        let told = self.run.timeline().find_before(end, |run, step| is_narrated(run, step) || run.now() <= earliest);
        told.filter(|told| told.time > earliest).unwrap_or(end)
    }

    pub(super) fn step(&mut self, way: fn(Stride, &Timeline, Position, Time) -> Option<Position>) {
        let (from, tick) = (self.frame.position, self.frame.after.tick());
        let found = way(self.stride, &self.run.timeline(), from, tick);
        self.pause_at(found.unwrap_or(from));
        if found.is_none() {
            let notice = if self.is_at_end() { self.run.end_notice() } else { message!("notice-start") };
            self.notice = Some(Notice::Passing(notice));
        }
    }

    pub(super) fn run_to(&mut self, goal: Goal, app: Option<AppId>) {
        let found = goal.next(&self.run.timeline(), self.frame.position, app);
        match found {
            Some(position) => self.pause_at(position),
            None => self.notice = Some(Notice::Passing(message!("notice-no-such-step"))),
        }
    }

    fn is_at_end(&self) -> bool {
        let here = self.frame.position;
        next_narrated(&self.run.timeline(), Position { step: here.step + 1, ..here }).is_none()
    }

    /// At the end of the run, Play starts over.
    pub(super) fn toggle_play(&mut self) {
        self.is_playing = !self.is_playing;
        self.hold = 0;
        if self.is_playing && self.is_at_end() {
            let start = opening(&self.run.timeline());
            self.go_to(start);
            self.hold = Pacing::FIRST_HOLD;
        }
    }

    pub(super) fn play_next(&mut self) {
        if !self.is_playing || self.drag.is_some() {
            return;
        }
        let (from, tick) = (self.frame.position, self.frame.after.tick());
        let next = match self.stride {
            Stride::Decision => self.pacing.next(&self.run.timeline(), from, tick),
            stride => stride.forward(&self.run.timeline(), from, tick).map(|next| (next, Pacing::STRIDE_HOLD)),
        };
        match next {
            Some((position, hold)) => {
                self.go_to(position);
                self.hold = hold;
            }
            None => (self.is_playing, self.notice) = (false, Some(Notice::Passing(self.run.end_notice()))),
        }
    }
}
