//! Moves in a long run. A scout goes first, between frames if it is far, and leaves a bookmark that makes the move short.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::timers::future::TimeoutFuture;
use yarnscope::engine::model::{AppId, Message, Time};
use yarnscope::engine::sim::{Position, RunEnd, Scout, Simulation};
use yarnscope::explain::{Goal, Stride, is_told};
use yarnscope::message;
use yew::Callback;

use super::run::{PIECES_PER_LOOK, SLICE_MILLIS};
use super::{Action, Notice, Run, State};

/// A way of fewer pieces of work is made at once, and needs no bookmark.
const SHORT_WAY: usize = 1000;
/// So is a longer one that takes no more than this.
const PATIENCE_MILLIS: f64 = 200.0;

pub struct Journey {
    run: Rc<Run>,
    scout: RefCell<Scout>,
    /// Where the scout goes first.
    near: Cell<Position>,
    errand: Errand,
}

enum Errand {
    /// The action is short once the scout is near.
    Act(Action),
    /// The next step that meets a goal, or else the next that is told.
    Next(Option<(Goal, Option<AppId>)>),
    /// The last told step. It is looked for between two checkpoints at a time, and this is the best so far.
    Last(Cell<Option<Position>>),
}

impl Journey {
    /// How far the scout has come: its time, and the part of the way from 0 to 1.
    pub fn progress(&self) -> (Time, f64) {
        let (scout, near) = (self.scout.borrow(), self.near.get().time);
        let now = scout.run().now();
        (now, if now < near { now.seconds() / near.seconds() } else { scout.run().progress() })
    }

    pub async fn complete(self: Rc<Self>, dispatch: Callback<Action>) {
        loop {
            TimeoutFuture::new(0).await;
            if let Some(action) = self.advance(SLICE_MILLIS) {
                dispatch.emit(Action::EndJourney);
                return dispatch.emit(action);
            }
        }
    }

    /// Once it is there, the action that is left to do.
    fn advance(&self, millis: f64) -> Option<Action> {
        let (scout, deadline) = (&mut *self.scout.borrow_mut(), js_sys::Date::now() + millis);
        let go_on = |scout: &Scout| (scout.pieces < SHORT_WAY || js_sys::Date::now() < deadline).then_some(());
        let goal = match &self.errand {
            Errand::Act(action) => return self.approach(scout, go_on).map(|()| action.clone()),
            Errand::Last(best) => return self.look_back(scout, best, go_on),
            Errand::Next(goal) => *goal,
        };
        self.approach(scout, go_on)?;
        let is_wanted = |run: &Simulation, step: usize| {
            let is_met = |(goal, app): (Goal, _)| goal.is_met(&run.steps()[step], app);
            run.position(step) > self.near.get() && goal.map_or_else(|| is_told(run, step), is_met)
        };
        while scout.run().next().is_some() {
            if let Some(found) = scout.search(PIECES_PER_LOOK, is_wanted) {
                return Some(Action::Seek(found));
            }
            go_on(scout)?;
        }
        let warning = scout.run().end().and_then(RunEnd::warning);
        Some(say(match goal {
            Some(_) => message!("notice-no-such-step"),
            None => warning.unwrap_or(message!("notice-end")),
        }))
    }

    fn approach(&self, scout: &mut Scout, go_on: impl Fn(&Scout) -> Option<()>) -> Option<()> {
        while !scout.approach(self.near.get(), PIECES_PER_LOOK) {
            go_on(scout)?;
        }
        if scout.pieces >= SHORT_WAY {
            self.run.bookmark(scout);
        }
        Some(())
    }

    fn look_back(
        &self,
        scout: &mut Scout,
        best: &Cell<Option<Position>>,
        go_on: impl Fn(&Scout) -> Option<()>,
    ) -> Option<Action> {
        loop {
            let end = self.near.get();
            while scout.run().next_position().is_some_and(|next| next < end) {
                scout.search(1, |run, step| {
                    if run.position(step) < end && is_told(run, step) {
                        best.set(Some(run.position(step)));
                    }
                    false
                });
                go_on(scout)?;
            }
            let Some(start) = scout.start.filter(|_| best.get().is_none()) else {
                return Some(best.get().map_or(say(message!("notice-start")), Action::Seek));
            };
            self.near.set(Position { step: usize::MAX, ..start });
            scout.restart(self.run.timeline().scout(start));
        }
    }
}

fn say(message: Message) -> Action {
    Action::Notify(Some(Notice::Passing(message)))
}

impl State {
    /// Whether the action has to wait for a journey. Any move or change gives up the one before.
    pub(super) fn sets_out(&mut self, action: &Action) -> bool {
        let (here, tick) = (self.frame.position, self.frame.after.tick());
        // A move to a time looks back from there for a step to show.
        let shortly_before = |time: Time| Position::end_of(time - tick - tick);
        let act = || Errand::Act(action.clone());
        let (near, errand) = match *action {
            Action::Step if self.stride == Stride::Decision => (here, Errand::Next(None)),
            Action::Back if self.stride == Stride::Decision => (here, Errand::Last(Cell::new(None))),
            Action::RunTo(goal, app) => (here, Errand::Next(Some((goal, app)))),
            Action::Beat if self.is_playing => (here, act()),
            Action::Step | Action::Back => (shortly_before(here.time), act()),
            Action::SeekTime(time) => (shortly_before(time), act()),
            Action::Seek(position) if position.piece == u32::MAX => (shortly_before(position.time), act()),
            Action::Seek(position) => (position, act()),
            _ => {
                self.journey.take_if(|_| action.changes_document() || matches!(action, Action::TogglePlay));
                return false;
            }
        };
        let scout = RefCell::new(self.run.timeline().scout(near));
        let journey = Journey { run: self.run.clone(), scout, near: Cell::new(near), errand };
        self.journey = journey.advance(PATIENCE_MILLIS).is_none().then(|| Rc::new(journey));
        self.is_playing &= self.journey.is_none() || matches!(action, Action::Beat);
        self.journey.is_some()
    }

    /// Goes to a position of a run that has just been started. Until a far one is reached, the start is shown.
    pub(super) fn reach(&mut self, position: Position) {
        let is_far = self.sets_out(&Action::Seek(position));
        self.go_to(if is_far { Position::default() } else { position });
    }
}
