//! What a frame or a saved file opens.

use yarnscope::course::Source;

use crate::page::Page;
use crate::state::{Player, State, Tab};

#[derive(Clone, PartialEq)]
pub struct Subject {
    /// `run`, `example`, `lesson` or `scenario`.
    pub parameter: &'static str,
    pub value: String,
    /// Where a lesson opens, from 1. Left empty, it opens where its reader left it.
    pub beat: String,
    /// A lesson drives its run itself, so it takes no start, end, view or autoplay.
    pub is_lesson: bool,
}

impl Subject {
    pub fn new(parameter: &'static str, value: &str) -> Self {
        Self { parameter, value: value.to_owned(), beat: String::new(), is_lesson: parameter == "lesson" }
    }

    /// The run with its edits, less an open tab, which would cover a small stage. A lesson goes without its answers.
    pub fn on_screen(page: &Page) -> Self {
        let mut state = State::clone(page);
        (state.tab, state.selection) = (Tab::Explain, None);
        match page.course.lesson() {
            Some(player) => Self::unanswered(player, &state),
            None => Self::new("run", &state.shared_link()),
        }
    }

    fn unanswered(player: &Player, state: &State) -> Self {
        if let Source::Shipped(name) = &player.work.source {
            let beat = if player.index == 0 { String::new() } else { (player.index + 1).to_string() };
            return Self { beat, ..Self::new("lesson", name) };
        }
        Self { is_lesson: true, ..Self::new("run", &state.without_work().shared_link()) }
    }
}
