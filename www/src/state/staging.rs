//! Puts a lesson's scenes on the stage.

use std::rc::Rc;

use serde_json::Value;
use yarnscope::course::{Allowance, Pointer, Show, Work};
use yarnscope::engine::config::{Origin, Problem};
use yarnscope::scenario::Document;

use super::{Checking, Comparison, Course, Learn, Play, Player, Run, Selection, State, Tab, View};
use crate::program::HAS_STUDIO;

/// How long the steps on the way to a scene take in all, and the least and most for one of them, in milliseconds.
const WAY_MILLIS: u32 = 4000;
const HOLD_MILLIS: (u32, u32) = (420, 800);

impl View {
    pub(super) fn of(show: &Show) -> Self {
        match show {
            Show::Charts => Self::Charts,
            Show::Compare | Show::Effect | Show::Study(_) => Self::Compare,
            Show::Setup => Self::Setup,
            _ => Self::Stage,
        }
    }
}

impl State {
    pub fn open_lesson(&mut self, player: Player) -> Result<(), Problem> {
        (self.course, self.example, self.range) = (Course::default(), None, None);
        self.preferences.has_seen_hint = true;
        (self.files.report, self.files.is_shown, self.checking) = (None, false, Checking::default());
        self.stage(player, false)
    }

    /// Takes up the lesson that this state was shared in, and stays at the shared step if the lesson allows.
    pub fn rejoin_lesson(&mut self, player: Player) -> Result<(), Problem> {
        let (shared, has_goal) = (self.clone(), player.beat().goal.is_some());
        self.open_lesson(player)?;
        if self.course.last_safe_step().is_none() && (!has_goal || shared.run.document == self.run.document) {
            let mut course = self.course.clone();
            course.shows_panel = shared.tab != Tab::Explain;
            *self = Self { course, ..shared };
        }
        Ok(())
    }

    pub(super) fn drive_lesson(&mut self, action: Learn) -> Result<(), Problem> {
        let Some(mut player) = self.course.player.as_deref().cloned() else { return Ok(()) };
        let plays = match action {
            Learn::Forward if player.needs_seed() => return Ok(()),
            Learn::Forward if self.is_approaching() => false,
            Learn::Forward if player.has_pending() && !player.lesson.is_graded => {
                return self.drive_lesson(Learn::Answer(None));
            }
            Learn::Forward => return self.drive_lesson(Learn::Turn(player.index + 1)),
            Learn::Backward => return self.drive_lesson(Learn::Turn(player.index.saturating_sub(1))),
            Learn::Turn(index) if index >= player.lesson.beats.len() => return Ok(()),
            Learn::Turn(index) => {
                let is_next = index == player.index + 1;
                player.turn_to(index);
                is_next && player.outcome.is_none()
            }
            Learn::Answer(answer) if player.has_pending() => {
                player.give(answer);
                true
            }
            Learn::Return => false,
            Learn::Set(allowance, value) => return self.set(&player, &allowance, value),
            Learn::WritePolicy(policy) if HAS_STUDIO => return self.write_policy(&player, policy),
            Learn::Write(text) => {
                player.work.texts.insert(player.beat().name().to_owned(), text);
                self.course.player = Some(Rc::new(player));
                return Ok(());
            }
            Learn::ShowWorkload(workload) => {
                player.workload = workload;
                player.turn_to(player.index);
                false
            }
            // It is shown beside the student's own policy, and not in its place.
            Learn::Solve if player.beat().asks_for_policy() => {
                player.work.answers.insert(player.beat().name().to_owned(), None);
                self.course.player = Some(Rc::new(player));
                return Ok(());
            }
            Learn::Reset | Learn::Solve => {
                let lesson = player.lesson.clone();
                let goal = lesson.beats[player.index].goal.as_ref().filter(|_| matches!(action, Learn::Solve));
                let (moves, attempts) = (goal.map(|goal| goal.solution.clone()).unwrap_or_default(), player.attempts);
                if goal.is_some() {
                    player.work.answers.insert(player.beat().name().to_owned(), None);
                }
                player.try_out(moves);
                player.attempts = attempts;
                // What the student had must not be lost to one click.
                self.remember();
                let undo = std::mem::take(&mut self.undo);
                self.stage(player, false)?;
                self.undo = undo;
                return Ok(());
            }
            Learn::Watch => {
                player.scene = player.outcome.clone().unwrap_or(player.scene);
                true
            }
            Learn::Restart(seed) => {
                let work = if player.work.has_seed(&seed) { player.work.restarted() } else { player.work.blank(&seed) };
                let again = player.with_work(work)?;
                return self.open_lesson(if player.is_preview { again.previewing() } else { again });
            }
            Learn::Merged { sent, merged } => return self.take_on_work(player, &sent, *merged),
            _ => return Ok(()),
        };
        self.stage(player, plays)
    }

    /// The stage is left alone unless the other work bears on this beat.
    fn take_on_work(&mut self, mut player: Player, sent: &Work, mut work: Work) -> Result<(), Problem> {
        if player.work.key() != sent.key() || !player.work.has_seed(&sent.seed) || player.work.is_handed_in {
            return Ok(());
        }
        // The reader may have gone on in the meantime.
        work.merge(&player.work, |heading| player.work.differs_in(sent, heading));
        work.beat = player.work.beat.clone();
        let is_same_here = work.answers == player.work.answers && work.moves_in(player.beat().name()) == player.moves();
        player.work = work;
        if is_same_here {
            self.course.player = Some(Rc::new(player));
            return Ok(());
        }
        player.turn_to(player.index);
        self.stage(player, false)
    }

    /// A control of the lesson's own. The run starts over with it, and shows the beat's moment.
    fn set(&mut self, player: &Player, allowance: &Allowance, value: Value) -> Result<(), Problem> {
        self.approach(false);
        self.replace(allowance.set(&self.run.document, value).map_err(|message| Origin::Nowhere.problem(message))?)?;
        self.judge();
        let scene = self.course.player.as_ref().map_or(&player.scene, |player| &player.scene).clone();
        self.pause_at(scene.moment.position());
        (self.notice, self.pending_seek) = (None, None);
        Ok(())
    }

    pub(super) fn judge(&mut self) {
        let Some(player) = self.course.player.as_mut() else { return };
        if let Some(moves) = player.beat().goal.as_ref().map(|goal| goal.moves_to(&self.run.document, player.workload))
        {
            Rc::make_mut(player).try_out(moves);
        }
    }

    fn stage(&mut self, mut player: Player, plays: bool) -> Result<(), Problem> {
        // A change that voids the attempt stays on the stage, where the student can see it and take it back.
        let changed = player.beat().goal.as_ref().and_then(|goal| goal.document(player.moves(), player.workload).ok());
        let is_void = player.verdict.as_ref().is_some_and(|verdict| verdict.fault.is_some());
        let void = changed.filter(|_| is_void).and_then(|document| Run::new(document).ok());
        self.run = void.map_or_else(|| self.run_of(player.scene.moment.document()), Ok)?;
        (self.undo, self.redo, self.branches) = (Vec::new(), Vec::new(), Rc::default());
        (self.drag, self.draft, self.notice, self.pending_seek, self.play) = (None, None, None, None, Play::default());
        (self.view, self.tab, self.selection, self.course.shows_panel) = (View::Stage, Tab::Explain, None, false);
        let before = player.scene.approach.iter().copied().filter(|_| plays);
        player.way = before.chain([player.scene.moment.position()]).rev().collect();
        player.way.dedup();
        let is_writing =
            player.beat().goal.as_ref().is_some_and(|goal| !goal.policy_parts().is_empty()) && !player.is_watching();
        self.course.player = Some(Rc::new(player));
        self.approach(true);
        if HAS_STUDIO && is_writing && !self.is_approaching() {
            self.show_contest();
        }
        Ok(())
    }

    fn run_of(&self, document: &Document) -> Result<Rc<Run>, Problem> {
        if *document == self.run.document { Ok(self.run.clone()) } else { Run::new(document.clone()) }
    }

    pub fn is_approaching(&self) -> bool {
        self.course.lesson().is_some_and(|player| !player.way.is_empty())
    }

    /// Goes one step of the way to the scene, or all of it.
    pub(super) fn approach(&mut self, is_one_step: bool) {
        let Some(player) = self.course.player.as_mut().map(Rc::make_mut) else { return };
        player.way.truncate(if is_one_step { usize::MAX } else { 1 });
        let Some(next) = player.way.pop() else { return };
        let (scene, is_there) = (player.scene.clone(), player.way.is_empty());
        self.go_to(next);
        self.is_playing = !is_there;
        self.play.hold = (WAY_MILLIS / (scene.approach.len() as u32 + 1)).clamp(HOLD_MILLIS.0, HOLD_MILLIS.1);
        if is_there {
            self.show(&scene.show);
        }
    }

    fn show(&mut self, show: &Show) {
        self.view = View::of(show);
        self.shows_source = *show == Show::Code;
        self.comparison = match show {
            Show::Effect => Comparison::WithoutEdit(self.run.document.edits().len().saturating_sub(1)),
            Show::Study(study) => Comparison::Alternatives(*study),
            _ => Comparison::Schedulers,
        };
        let (tab, about) = match show {
            Show::Code => (Tab::Explain, None),
            Show::Log => (Tab::Log, None),
            Show::Edit => (Tab::Edit, None),
            Show::Why(about) => (Tab::Why, about.as_ref()),
            Show::Details(about) => (Tab::Details, Some(about)),
            _ => return,
        };
        (self.tab, self.selection, self.course.shows_panel) = (tab, about.and_then(|about| self.pointed(about)), true);
    }

    fn pointed(&self, pointer: &Pointer) -> Option<Selection> {
        self.recognise(&match pointer {
            Pointer::Node(name) => format!("node {name}"),
            Pointer::Queue(name) if name == "root" => "queue root".to_owned(),
            Pointer::Queue(name) => format!("queue root.{name}"),
            Pointer::App(name) => format!("app {name}"),
            Pointer::Part(_) => return None,
        })
    }

    /// Whether the stage shows the moment that the lesson speaks of.
    pub fn is_at_scene(&self) -> bool {
        self.course.player.as_ref().is_some_and(|player| {
            let moment = &player.scene.moment;
            let is_own_run = player.beat().goal.is_some() || *moment.document() == self.run.document;
            is_own_run && moment.position() == self.frame.position
        })
    }

    pub fn teaches_code(&self) -> bool {
        self.course.player.as_ref().is_some_and(|player| player.scene.show == Show::Code)
    }

    /// What the lesson points at now.
    pub fn pointers(&self) -> &[Pointer] {
        self.course.lesson().filter(|_| self.is_at_scene()).map_or(&[], |player| &player.scene.pointers)
    }

    /// The actors that the lesson has yet to bring on.
    pub fn hidden_actors(&self) -> &[&'static str] {
        let player = self.course.lesson().filter(|_| self.is_at_scene() || self.is_approaching());
        player.map_or(&[], |player| &player.scene.hidden)
    }

    /// The first node, queue or application that the lesson points at.
    pub fn first_pointed(&self) -> Option<Selection> {
        self.all_pointed().next()
    }

    pub fn all_pointed(&self) -> impl Iterator<Item = Selection> {
        self.pointers().iter().filter_map(|pointer| self.pointed(pointer))
    }

    pub fn points_at(&self, selection: Selection) -> bool {
        self.all_pointed().any(|pointed| pointed == selection)
    }
}
