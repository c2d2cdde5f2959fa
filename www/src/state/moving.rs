//! Actions that move about in the run.

use std::rc::Rc;

use yarnscope::engine::model::{AppId, Time};
use yarnscope::engine::sim::{Position, Timeline};
use yarnscope::explain::{Goal, Headline, Stride, is_narrated, next_narrated};
use yarnscope::message;

use super::{Notice, State};

impl State {
    pub(super) fn go_to(&mut self, position: Position) {
        self.frame = Rc::new(self.run.timeline().frame(position));
        self.earlier_headline = None;
        self.play.follow(self.frame.position.time);
    }

    /// What the page tells.
    pub fn headline(&self) -> Rc<Headline> {
        self.earlier_headline.clone().unwrap_or_else(|| Rc::new(Headline::of(&self.frame)))
    }

    /// Whether the page tells the frame's own step, so that the stage can show what goes on within it.
    pub fn is_at_step(&self) -> bool {
        self.earlier_headline.is_none()
    }

    pub(super) fn tell(&mut self, headline: Rc<Headline>) {
        self.earlier_headline = Some(headline).filter(|headline| headline.position != self.frame.position);
    }

    pub fn tell_last_notable_step(&mut self) {
        let earlier = || {
            let position = self.run.notable_before(self.frame.position)?;
            Headline::last_notable(&self.run.timeline().frame(position))
        };
        if let Some(headline) = Headline::last_notable(&self.frame).or_else(earlier) {
            self.tell(Rc::new(headline));
        }
    }

    pub(super) fn pause_at(&mut self, position: Position) {
        self.is_playing = false;
        self.go_to(position);
    }

    pub(super) fn seek_time(&mut self, time: Time) {
        self.pause_at(self.position_at(time));
        self.tell_last_notable_step();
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

    pub(super) fn is_at_end(&self) -> bool {
        let here = self.frame.position;
        next_narrated(&self.run.timeline(), Position { step: here.step + 1, ..here }).is_none()
    }
}
