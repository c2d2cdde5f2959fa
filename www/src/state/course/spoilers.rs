//! Keeps the answer to an open question out of sight, while the rest of the page stays live.

use std::rc::Rc;

use yarnscope::course::{Pointer, Show};
use yarnscope::engine::config::{File, Problem};
use yarnscope::engine::model::Message;
use yarnscope::engine::sim::Position;
use yarnscope::files::Inputs;
use yarnscope::{message, scenario};

use super::Course;
use crate::state::{Action, Notice, Player, State, Tab, View};

/// What takes the stage when a lesson is left while its run holds an answer.
const EXAMPLE_NAME: &str = "weights";
const EXAMPLE: &str = include_str!("../../../../static/examples/weights.json");

impl Course {
    /// The step at which the question on the screen is asked.
    pub fn question_step(&self) -> Option<Position> {
        let of_lesson = self.lesson().filter(|player| player.has_pending() || player.locked_by.is_some());

        of_lesson.map(|player| player.scene.moment.position())
    }

    /// The step beyond which the answer to an open question would show, in this beat or another.
    pub fn last_safe_step(&self) -> Option<Position> {
        let of_other_beats = || {
            let player = self.player.as_ref()?;
            player.questions_nearby().filter_map(|question| question.last_safe_step_in(player.beat())).min()
        };
        self.question_step().or_else(of_other_beats)
    }

    /// Whether the lesson's run could be made to show the answer to an open question.
    pub fn run_holds_answer(&self) -> bool {
        let Some(player) = &self.player else { return false };
        self.question_step().is_some() || player.questions_nearby().next().is_some()
    }
}

impl State {
    /// The order of the cards is the result of a sort, and so may be the answer.
    pub fn hides_order(&self) -> bool {
        self.course.question_step().is_some() || self.course.lesson().is_some_and(Player::leads_to_question)
    }

    /// Cards that moved, or had a rank, would puzzle a reader who has not met the keys yet.
    pub fn keeps_cards_still(&self) -> bool {
        self.hides_order() || self.hidden_actors().contains(&"keys")
    }

    /// With the order go the keys that it is sorted by, unless their sums are what the reader is to work out.
    pub fn hides_keys(&self) -> bool {
        self.hides_order() && !self.pointers().contains(&Pointer::Part("keys"))
    }

    /// Takes back an action that would give an answer away, and says why.
    pub(super) fn keep_answer_hidden(&mut self, action: &Action, before: Self) {
        let limit = self.course.last_safe_step();
        let is_edited = !Rc::ptr_eq(&self.run, &before.run) || self.drag.is_some();
        if is_edited && !self.may_edit() || limit.is_some() && self.looks_ahead(action, &before) {
            *self = before;
        } else if let Some(limit) = limit.filter(|limit| self.frame.position > *limit) {
            self.pause_at(limit);
        } else {
            return;
        }
        self.notice = Some(Notice::Passing(self.why_hidden()));
    }

    /// In the run of another beat's open question, only what a goal allows may change.
    fn may_edit(&self) -> bool {
        if self.course.question_step().is_some() {
            return false;
        }
        let Some(player) = self.course.player.as_ref().filter(|_| self.course.run_holds_answer()) else { return true };
        player.beat().goal.as_ref().is_some_and(|goal| goal.allows(&goal.moves_to(&self.run.document, player.workload)))
    }

    /// Whether the action has opened something that tells of the rest of the run, and that the beat does not show itself.
    fn looks_ahead(&self, action: &Action, before: &Self) -> bool {
        let own_show = self.course.player.as_ref().map(|player| &player.scene.show);
        let is_own_view = own_show.is_some_and(|show| View::of(show) == self.view);
        let opens_view = self.view != before.view && !matches!(self.view, View::Stage | View::Setup) && !is_own_view;
        let opens_why = matches!(action, Action::ShowTab(Tab::Why) | Action::Select(_, Tab::Why))
            && !matches!(own_show, Some(Show::Why(_)));
        let is_at_limit = self.course.last_safe_step() == Some(before.frame.position);
        let plays_on = is_at_limit && self.is_playing && !before.is_playing;
        // Even that there is no such step would tell something.
        opens_view || opens_why || plays_on || matches!(action, Action::RunTo(..))
    }

    fn why_hidden(&self) -> Message {
        let Some(player) = &self.course.player else { return message!("lesson-answer-first") };
        let question = match player.locked_by {
            Some(index) => &player.lesson.beats[index],
            None if player.has_pending() && !player.lesson.is_graded => return message!("lesson-answer-first"),
            None if player.has_pending() => player.beat(),
            None => player.questions_nearby().next().unwrap_or(player.beat()),
        };
        message!("lesson-answer-other-first", title = &question.prose.get(self.preferences.language).title)
    }

    /// Ends the lesson. A run that holds an answer goes with it, so that neither Step nor Undo leads there.
    pub(in crate::state) fn leave(&mut self) -> Result<(), Problem> {
        if self.course.run_holds_answer() {
            let document = scenario::open(&File::new(EXAMPLE_NAME, EXAMPLE))?;
            let inputs = Inputs::of_example(&document);
            self.open(document, inputs, Some(EXAMPLE_NAME))?;
            self.undo.clear();
        }
        self.course = Course::default();
        self.is_playing = false;
        Ok(())
    }
}
