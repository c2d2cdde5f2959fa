//! The stretch of a run that an embedded view was asked to show.

use std::rc::Rc;

use yarnscope::engine::config::Problem;
use yarnscope::engine::sim::Position;
use yarnscope::explain::is_narrated;
use yarnscope::message;
use yarnscope::scenario::Document;

use super::{Action, Notice, Play, State};

pub struct PlayRange {
    /// An edit or another scheduler makes other steps, so the range holds only while this is the document.
    pub document: Document,
    /// Where it opens and starts over. Back may go further.
    pub start: Position,
    pub end: Option<Position>,
}

impl State {
    pub fn range_in_force(&self) -> Option<Rc<PlayRange>> {
        self.range.clone().filter(|range| range.document == self.run.document)
    }

    pub(super) fn act_in_range(&mut self, action: Action) -> Result<(), Problem> {
        let Some(range) = self.range_in_force() else {
            return self.act(action);
        };
        let (from, is_playing_on) = (self.frame.position, matches!(action, Action::PlayNext));
        let is_over = || range.end == Some(from) || self.run.timeline().find_after(from, is_narrated).is_none();
        match action {
            Action::TogglePlay if !self.is_playing && is_over() => {
                self.go_to(range.start);
                (self.is_playing, self.play) = (true, Play::anew());
            }
            Action::Seek(position) if position == Position::default() => self.pause_at(range.start),
            action => self.act(action)?,
        }
        if let Some(end) = range.end.filter(|end| self.frame.position > *end && range.document == self.run.document) {
            self.pause_at(end);
            // The notice is only for someone who tries to go on.
            if from == end && !is_playing_on {
                self.notice = Some(Notice::Passing(message!("excerpt-end")));
            }
        }
        Ok(())
    }
}
