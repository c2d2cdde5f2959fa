//! Undo and redo. Each change that the user makes is one step.

use std::rc::Rc;

use yarnscope::engine::config::Problem;
use yarnscope::engine::sim::Position;
use yarnscope::files::{Inputs, Report};
use yarnscope::scenario::Document;
use yarnscope::scenario::forms::Draft;

use super::{Run, State};

const MOST_VERSIONS: usize = 100;

/// What undo and redo go back to.
#[derive(Clone)]
pub(super) struct Version {
    pub document: Document,
    pub branches: Rc<Vec<Document>>,
    pub example: Option<&'static str>,
    pub inputs: Rc<Inputs>,
    pub report: Option<Rc<Report>>,
    pub draft: Option<Draft>,
    pub opening: u32,
    pub position: Position,
}

impl State {
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub(super) fn undo(&mut self) -> Result<(), Problem> {
        let Some(version) = self.undo.pop() else { return Ok(()) };
        self.redo.push(self.version());
        self.restore(version)
    }

    pub(super) fn redo(&mut self) -> Result<(), Problem> {
        let Some(version) = self.redo.pop() else { return Ok(()) };
        self.undo.push(self.version());
        self.restore(version)
    }

    pub(super) fn remember(&mut self) {
        self.redo.clear();
        self.undo.push(self.version());
        self.undo.drain(..self.undo.len().saturating_sub(MOST_VERSIONS));
    }

    pub(super) fn version(&self) -> Version {
        Version {
            document: self.run.document.clone(),
            branches: self.branches.clone(),
            example: self.example,
            inputs: self.inputs.clone(),
            report: self.files.report.clone(),
            draft: self.draft.clone(),
            opening: self.opening,
            position: self.frame.position,
        }
    }

    fn restore(&mut self, version: Version) -> Result<(), Problem> {
        self.run = Run::new(version.document)?;
        self.branches = version.branches;
        self.example = version.example;
        self.inputs = version.inputs;
        self.files.report = version.report;
        // Typing into a draft is no step of its own, so a draft stays for as long as its scenario does.
        if version.opening != self.opening {
            self.draft = version.draft;
            self.opening = version.opening;
        }
        // It would speak of the change that has just been taken back.
        self.notice = None;
        self.is_playing = false;
        self.reach(version.position);
        self.forget_ids();
        Ok(())
    }
}
