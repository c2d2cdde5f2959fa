//! The names that several menus and buttons share.

use yarnscope::engine::model::Message;
use yarnscope::explain::Goal;
use yarnscope::message;
use yarnscope::scenario::Study;

use crate::page::Page;
use crate::state::{Named, Theme};

/// The message whose id has been put together from a prefix and a name.
pub fn text(page: &Page, id: &str) -> String {
    let reworded = || page.narrator.lookup(&format!("textbook-{id}"), None);
    let reworded = page.frame.after.is_textbook().then(reworded).flatten();
    reworded.or_else(|| page.narrator.lookup(id, None)).unwrap_or_default()
}

pub fn example(page: &Page, name: &str) -> String {
    text(page, &format!("example-{name}"))
}

pub fn theme(page: &Page, theme: Theme) -> String {
    text(page, &format!("theme-{}", theme.name()))
}

pub fn study(page: &Page, study: Study) -> String {
    text(page, &format!("model-{}", study.name()))
}

/// The name of a model's alternative, and the line that says what sets it apart.
pub fn alternative(page: &Page, name: &str) -> (String, Option<String>) {
    let id = format!("alternative-{name}");
    (text(page, &id), page.narrator.lookup(&id, Some("rule")))
}

pub fn goal(goal: Goal) -> Message {
    match goal {
        Goal::Allocation => message!("goal-grant"),
        Goal::Reservation => message!("goal-reservation"),
        Goal::Preemption => message!("goal-preemption"),
        Goal::Finish => message!("goal-finish"),
        Goal::Model => message!("goal-model"),
    }
}
