//! A lesson, and how it bears on every other action.

mod spoilers;

use std::rc::Rc;

use serde_json::Value;
use yarnscope::course::{Allowance, Work};
use yarnscope::engine::config::Problem;
use yarnscope::scenario::file::PolicyEntry;

use super::{Action, Player, State, Tab};
use crate::program::HAS_LESSONS;

/// A clicker's button can bounce. A press that comes sooner than this after the last shows no answer.
const BOUNCE_MILLIS: f64 = 500.0;

#[derive(Clone, Default)]
pub struct Course {
    pub player: Option<Rc<Player>>,

    pub shows_contents: bool,
    /// A lesson takes the side panel's place, so there the panel opens only when it is asked for.
    pub shows_panel: bool,
    /// When the clicker was last pressed, in milliseconds.
    last_forward: Option<f64>,
}

#[derive(Clone)]
pub enum Learn {
    ShowContents(bool),
    Open(Box<Player>),
    Leave,
    ClosePanel,

    /// To the beat with this index.
    Turn(usize),
    /// What a presenter's clicker does: ends what is playing, else shows the answer, else turns the page.
    Forward,
    Backward,
    /// `None` asks to see the answer.
    Answer(Option<f64>),
    /// Straight to the beat's own moment, from wherever the reader is.
    Return,
    Set(Allowance, Value),
    WritePolicy(PolicyEntry),
    /// An answer in words.
    Write(String),
    /// Puts the goal's workload with this index on the stage.
    ShowWorkload(usize),
    Reset,
    Solve,
    Watch,
    /// From the first beat, with this seed.
    Restart(String),
    /// The work that was `sent` to the storage has come back `merged` with that of other tabs and elements.
    Merged {
        sent: Box<Work>,
        merged: Box<Work>,
    },
}

impl Course {
    /// The lesson that is being taken. Code that every program runs asks here, so that a player links none of it.
    pub fn lesson(&self) -> Option<&Player> {
        if HAS_LESSONS { self.player.as_deref() } else { None }
    }

    pub fn is_under_way(&self) -> bool {
        self.lesson().is_some()
    }
}

impl State {
    /// What is shared: a lesson goes without its reader's answers, changes, id and place.
    pub fn without_work(&self) -> Self {
        let mut shared = self.clone();
        if HAS_LESSONS && let Some(player) = &self.course.player {
            // If its first scene fails to start, the copy is the run alone, which holds no work either.
            let _ = shared.open_lesson(player.blank());
        }
        shared
    }

    /// What is handed in: the work, marked so that whoever opens it does not take it for their own.
    pub fn handed_in(&self) -> Self {
        let mut copy = self.clone();
        if let Some(player) = &mut copy.course.player {
            let work = &mut Rc::make_mut(player).work;
            // A picture would make the link too long for a spreadsheet's cell.
            (work.is_handed_in, work.source) = (true, work.source.without_images());
        }
        copy
    }

    pub(super) fn learn(&mut self, action: Learn) -> Result<(), Problem> {
        match action {
            Learn::ShowContents(shows) => {
                (self.course.shows_contents, self.is_playing) = (shows, self.is_approaching())
            }
            _ if !HAS_LESSONS => {}
            Learn::Open(player) => self.open_lesson(*player)?,
            Learn::Leave => self.leave()?,
            Learn::ClosePanel => (self.course.shows_panel, self.tab, self.selection) = (false, Tab::Explain, None),
            Learn::Forward => self.forward()?,
            action => self.drive_lesson(action)?,
        }
        Ok(())
    }

    fn forward(&mut self) -> Result<(), Problem> {
        let is_bounce = self.course.last_forward.is_some_and(|last| js_sys::Date::now() - last < BOUNCE_MILLIS);
        let has_pending = self.course.question_step().is_some();
        if !(is_bounce && has_pending) {
            self.drive_lesson(Learn::Forward)?;
        }
        self.course.last_forward = Some(js_sys::Date::now());
        Ok(())
    }

    /// The page stays live in a lesson, but gives no answer away, and a goal hears of every change.
    pub(super) fn act_in_course(&mut self, action: Action) -> Result<(), Problem> {
        use Action::*;
        let is_aside = matches!(
            action,
            Learn(_)
                | Teach(_)
                | ScheduleByHand
                | OpenExample(..)
                | OpenNew(_)
                | OpenFiles(_)
                | Files(_)
                | Check(_)
                | Studio(_)
                | ShowShareDialog(_)
                | Redraw
                | Notify(_)
                | Prefer(_)
                | SetSpeed(_)
        );
        if matches!(action, OpenExample(..) | OpenNew(_) | OpenFiles(_)) && self.course.run_holds_answer() {
            self.leave()?;
        }
        if is_aside || !self.course.is_under_way() {
            return self.act_in_range(action);
        }
        if self.is_approaching() {
            self.approach(matches!(action, PlayNext));
            if matches!(action, PlayNext | TogglePlay | Step) {
                return Ok(());
            }
        }
        let before = self.clone();
        self.course.shows_panel |= matches!(action, ShowTab(_) | Select(..));
        self.act(action.clone())?;
        let run_before = before.run.clone();
        let was_dragging = before.drag.is_some();
        self.keep_answer_hidden(&action, before);
        let is_edited = !Rc::ptr_eq(&self.run, &run_before) || was_dragging;
        // A run of Hadoop's that is shown beside the student's own is there to be played with.
        let is_of_hadoop = self.course.lesson().is_some_and(Player::is_watching_hadoop);
        if is_edited && self.drag.is_none() && self.course.question_step().is_none() && !is_of_hadoop {
            self.judge();
        }
        Ok(())
    }
}
