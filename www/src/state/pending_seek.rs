//! Moves in a long run. A cursor runs ahead, between frames if the move is far, and leaves a bookmark that makes the move short.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::timers::future::TimeoutFuture;
use yarnscope::engine::model::{AppId, Message, Time};
use yarnscope::engine::sim::{Position, RunEnd, SeekCursor, Simulation};
use yarnscope::explain::{Goal, Stride, is_narrated};
use yarnscope::message;
use yew::Callback;

use super::run::{EVENTS_PER_CLOCK_CHECK, SLICE_MILLIS};
use super::{Action, Notice, Run, State};

/// A move over fewer events is made at once, and needs no bookmark.
const FEW_EVENTS: usize = 1000;
/// So is a longer one that takes no more than this.
const BLOCKING_MILLIS: f64 = 200.0;

pub struct PendingSeek {
    run: Rc<Run>,
    cursor: RefCell<SeekCursor>,
    /// Where the cursor goes first.
    near: Cell<Position>,
    target: Target,
    /// Whether it leads back to where the reader was, so that the frame on the screen is only a stand-in.
    is_return: Cell<bool>,
}

enum Target {
    /// The action is short once the cursor is near.
    Act(Action),
    /// The next step that meets a goal, or else the next that is told.
    Next(Option<(Goal, Option<AppId>)>),
    /// The last told step. It is looked for between two checkpoints at a time, and this is the best so far.
    Last(Cell<Option<Position>>),
}

impl PendingSeek {
    /// How far the cursor has come: its time, and the part of the move from 0 to 1.
    pub fn progress(&self) -> (Time, f64) {
        let (cursor, near) = (self.cursor.borrow(), self.near.get().time);
        let now = cursor.run().now();
        (now, if now < near { now.seconds() / near.seconds() } else { cursor.run().progress() })
    }

    pub async fn complete(self: Rc<Self>, dispatch: Callback<Action>) {
        loop {
            TimeoutFuture::new(0).await;
            if let Some(action) = self.advance(SLICE_MILLIS) {
                dispatch.emit(Action::CancelSeek);
                return dispatch.emit(action);
            }
        }
    }

    /// Once it is there, the action that is left to do.
    fn advance(&self, millis: f64) -> Option<Action> {
        let (cursor, deadline) = (&mut *self.cursor.borrow_mut(), js_sys::Date::now() + millis);
        let go_on = |cursor: &SeekCursor| (cursor.events < FEW_EVENTS || js_sys::Date::now() < deadline).then_some(());
        let goal = match &self.target {
            Target::Act(action) => return self.approach(cursor, go_on).map(|()| action.clone()),
            Target::Last(best) => return self.look_back(cursor, best, go_on),
            Target::Next(goal) => *goal,
        };
        self.approach(cursor, go_on)?;
        let is_wanted = |run: &Simulation, step: usize| {
            let is_met = |(goal, app): (Goal, _)| goal.is_met(&run.steps()[step], app);
            run.position(step) > self.near.get() && goal.map_or_else(|| is_narrated(run, step), is_met)
        };
        while cursor.run().next().is_some() {
            if let Some(found) = cursor.search(EVENTS_PER_CLOCK_CHECK, is_wanted) {
                return Some(Action::Seek(found));
            }
            go_on(cursor)?;
        }
        let warning = cursor.run().end().and_then(RunEnd::warning);
        Some(say(match goal {
            Some(_) => message!("notice-no-such-step"),
            None => warning.unwrap_or(message!("notice-end")),
        }))
    }

    fn approach(&self, cursor: &mut SeekCursor, go_on: impl Fn(&SeekCursor) -> Option<()>) -> Option<()> {
        while !cursor.approach(self.near.get(), EVENTS_PER_CLOCK_CHECK) {
            go_on(cursor)?;
        }
        if cursor.events >= FEW_EVENTS {
            self.run.bookmark(cursor);
        }
        Some(())
    }

    fn look_back(
        &self,
        cursor: &mut SeekCursor,
        best: &Cell<Option<Position>>,
        go_on: impl Fn(&SeekCursor) -> Option<()>,
    ) -> Option<Action> {
        loop {
            let end = self.near.get();
            while cursor.run().next_position().is_some_and(|next| next < end) {
                cursor.search(1, |run, step| {
                    if run.position(step) < end && is_narrated(run, step) {
                        best.set(Some(run.position(step)));
                    }
                    false
                });
                go_on(cursor)?;
            }
            let Some(start) = cursor.start.filter(|_| best.get().is_none()) else {
                return Some(best.get().map_or(say(message!("notice-start")), Action::Seek));
            };
            self.near.set(Position { step: usize::MAX, ..start });
            cursor.restart(self.run.timeline().cursor(start));
        }
    }
}

fn say(message: Message) -> Action {
    Action::Notify(Some(Notice::Passing(message)))
}

impl State {
    /// Whether the action has to wait for a cursor to get there. Any move or change gives up the one before.
    pub(super) fn starts_long_seek(&mut self, action: &Action) -> bool {
        let is_relative = matches!(action, Action::Step | Action::Back | Action::RunTo(..) | Action::PlayNext);
        if is_relative && self.pending_seek.as_ref().is_some_and(|seek| seek.is_return.get()) {
            return true;
        }
        let (here, tick) = (self.frame.position, self.frame.after.tick());
        // A move to a time looks back from there for a step to show.
        let shortly_before = |time: Time| Position::end_of(time - tick - tick);
        let act = || Target::Act(action.clone());
        let (near, target) = match *action {
            Action::Step if self.stride == Stride::Decision => (here, Target::Next(None)),
            Action::Back if self.stride == Stride::Decision => (here, Target::Last(Cell::new(None))),
            Action::RunTo(goal, app) => (here, Target::Next(Some((goal, app)))),
            Action::PlayNext if self.is_playing => (here, act()),
            Action::Step | Action::Back => (shortly_before(here.time), act()),
            Action::SeekTime(time) => (shortly_before(time), act()),
            Action::Seek(position) if position.event == u32::MAX => (shortly_before(position.time), act()),
            Action::Seek(position) => (position, act()),
            _ => {
                self.pending_seek.take_if(|_| action.changes_document() || matches!(action, Action::TogglePlay));
                return false;
            }
        };
        let cursor = RefCell::new(self.run.timeline().cursor(near));
        let pending_seek =
            PendingSeek { run: self.run.clone(), cursor, near: Cell::new(near), target, is_return: Cell::new(false) };
        self.pending_seek = pending_seek.advance(BLOCKING_MILLIS).is_none().then(|| Rc::new(pending_seek));
        self.is_playing &= self.pending_seek.is_none() || matches!(action, Action::PlayNext);
        self.pending_seek.is_some()
    }

    /// Goes to a position of a run that has just been started. Until a far one is reached, the start is shown, and
    /// Step and Back do nothing.
    pub(super) fn reach(&mut self, position: Position) {
        let is_far = self.starts_long_seek(&Action::Seek(position));
        self.pending_seek.iter().for_each(|seek| seek.is_return.set(true));
        self.go_to(if is_far { Position::default() } else { position });
    }
}
