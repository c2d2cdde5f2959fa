//! The pinned run, which Compare sets beside whatever is open.

use std::rc::Rc;

use yarnscope::scenario::Document;

use super::{Comparison, State, View};

impl State {
    pub(super) fn pin(&mut self, document: Option<Document>) {
        self.comparison = if document.is_some() { Comparison::Pinned } else { Comparison::default() };
        self.pinned = document.map(Rc::new);
    }

    pub fn has_same_pin(&self, other: &Self) -> bool {
        self.pinned.as_ref().map(Rc::as_ptr) == other.pinned.as_ref().map(Rc::as_ptr)
    }

    /// Opening another scenario makes a new state, and so does the browser's Back.
    pub fn carry_pin(&mut self, pinned: Option<Rc<Document>>) {
        // Where Compare is already showing, a link or a lesson has chosen its runs.
        if pinned.is_some() && self.view != View::Compare {
            self.comparison = Comparison::Pinned;
        }
        self.pinned = pinned;
    }
}
