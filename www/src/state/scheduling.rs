//! The student as the scheduler: choices by hand, and a policy that is written for a goal.

use std::rc::Rc;

use yarnscope::course::{Move, Show};
use yarnscope::engine::config::{Origin, Problem};

use yarnscope::engine::scheduler::{Choice, Question};
use yarnscope::engine::sim::{Position, Simulation};
use yarnscope::engine::trace::{Criterion, Step};
use yarnscope::scenario::file::PolicyEntry;
use yarnscope::scenario::{Change, Document};

use super::{Player, Run, State, View};

impl State {
    /// Whether the board stands in for the stage.
    pub fn shows_board(&self) -> bool {
        self.run.scenario.scheduler.takes_choices()
            || self.course.lesson().is_some_and(|player| player.scene.show == Show::Board)
    }

    /// The question that the run has stopped at, if that is the moment on the screen.
    pub fn open_question(&self) -> Option<Question> {
        let timeline = self.run.timeline();
        timeline.head().question().filter(|_| timeline.find_after(self.frame.position, |_, _| true).is_none())
    }

    /// Where the run waits for a choice.
    pub fn question_position(&self) -> Option<Position> {
        let timeline = self.run.timeline();
        timeline.head().question().map(|_| Position::end_of(timeline.head().now()))
    }

    pub(super) fn go_to_question(&mut self) {
        if let Some(position) = self.question_position() {
            self.pause_at(position);
        }
    }

    /// The last step that is told may come before the last event.
    pub(super) fn stop_at_question(&mut self) {
        if self.question_position().is_some() && self.is_at_end() {
            self.go_to_question();
            self.notice = None;
        }
    }

    pub(super) fn choose(&mut self, choice: Choice) -> Result<(), Problem> {
        if self.open_question().is_none_or(|question| !question.choices.contains(&choice)) {
            return Ok(());
        }
        let change = Change::of_choice(choice, self.frame.names());
        let now = self.run.timeline().head().now();
        self.remember();
        self.run = Run::new(self.run.document.with_edit(now, change))?;
        while !self.run.is_complete() {
            self.run.compute();
        }
        let end = Position::end_of(self.run.history().end);
        self.pause_at(end);
        self.notice = None;
        Ok(())
    }

    /// Keeps only so many of the choices.
    pub(super) fn keep_choices(&mut self, count: usize) -> Result<(), Problem> {
        let later = self.run.document.edits().into_iter().skip(count).rev();
        self.replace(later.fold(self.run.document.clone(), |document, edit| document.without_edit(&edit)))?;
        self.go_to_question();
        Ok(())
    }

    pub(super) fn schedule_by_hand(&mut self) -> Result<(), Problem> {
        self.leave()?;
        let set = |document: Document, (path, value): (&str, &str)| {
            Move::Set(path.split('/').map(str::to_owned).collect(), value.into()).apply(&document)
        };
        let settings = [("models/timing", "textbook"), ("scheduler", "manual")];
        let by_hand = settings.into_iter().try_fold(self.run.document.without_user_input(), set);
        self.replace(by_hand.map_err(|message| Origin::Nowhere.problem(message))?)?;
        (self.view, self.notice) = (View::Stage, None);
        self.close_panel();
        self.go_to_question();
        Ok(())
    }

    /// It goes into the goal's own run, even while that of one of Hadoop's schedulers is being watched.
    pub(super) fn write_policy(&mut self, player: &Player, policy: PolicyEntry) -> Result<(), Problem> {
        let Some(goal) = &player.beat().goal else { return Ok(()) };
        let moves = Some(player.moves()).filter(|moves| goal.allows(moves)).unwrap_or_default();
        let document = goal.document(moves, player.workload).map_err(|message| Origin::Nowhere.problem(message))?;
        self.approach(false);
        if player.is_watching() {
            self.drive_lesson(super::Learn::Turn(player.index))?;
        }
        let (is_readable, document) = (policy.is_readable(), document.with_policy(policy));
        // The run stays as it was, but what has been typed is the student's work, and meets no goal.
        if !is_readable {
            let moves = goal.moves_to(&document, player.workload);
            let Some(player) = self.course.player.as_mut().map(Rc::make_mut) else { return Ok(()) };
            player.work.moves.insert(player.beat().name().to_owned(), moves);
            player.outcome = None;
            return Ok(());
        }
        self.remember();
        self.run = Run::new(document)?;
        self.forget_ids();
        self.judge();
        self.show_contest();
        (self.notice, self.pending_seek) = (None, None);
        Ok(())
    }

    /// Goes to the first step from here on at which the keys decide something, or else to the last before it.
    pub(super) fn show_contest(&mut self) {
        let is_contest = |run: &Simulation, step: usize| matches!(&run.steps()[step], Step::AppsSorted { ranking, .. } if ranking.decided_by != Criterion::Unopposed);
        let start = self.frame.position;
        let later = self.run.timeline().find_from(start, is_contest);
        let found = later.or_else(|| self.run.timeline().find_before(start, is_contest));
        self.pause_at(found.unwrap_or(start));
    }
}
