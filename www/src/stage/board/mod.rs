//! The board under the stage: what a model sees, and the scheduler does not.

mod deadlines;
mod isolation;
mod matching;
mod race;

use yarnscope::engine::config::models::{FAILURES, ISOLATION, LOCALITY, SPECULATION};
use yarnscope::engine::model::{AppId, Message};
use yarnscope::engine::spec::AppSpec;
use yarnscope::scenario::Study;
use yew::prelude::*;

use super::Scene;
use super::draw::{self, Rect, SMALL_TEXT, first_fitting, fitted, text_width};
use crate::page::Page;
use crate::state::Selection;

const TITLE: f64 = 30.0;
const PADDING: f64 = 12.0;
const ROW: f64 = 23.0;
/// From this width a board sets its rows side by side.
const WIDE: f64 = 720.0;

#[derive(Clone, Copy)]
pub enum Board {
    Matching,
    Isolation,
    Race,
    Deadlines,
}

/// What a board puts into its frame.
struct Content {
    title: Message,
    /// Ever shorter wordings of one remark.
    remarks: Vec<Message>,
    body: Html,
}

impl Board {
    pub fn of(page: &Page) -> Option<Self> {
        match page.study()? {
            Study::Deadlines => Some(Self::Deadlines),
            Study::Of(mechanism) if [&LOCALITY, &FAILURES].contains(&mechanism) => Some(Self::Matching),
            Study::Of(mechanism) if *mechanism == ISOLATION => Some(Self::Isolation),
            Study::Of(mechanism) => (*mechanism == SPECULATION).then_some(Self::Race),
        }
    }

    /// It depends on the scenario and not on the step, so that the stage holds still.
    pub fn height(self, page: &Page, width: f64) -> f64 {
        let body = match self {
            Self::Matching => matching::HEIGHT,
            Self::Isolation => isolation::height(page, width >= WIDE),
            Self::Race => race::height(width >= WIDE),
            Self::Deadlines => deadlines::height(page, width >= WIDE),
        };
        TITLE + body + 6.0
    }

    pub fn draw(self, scene: &Scene, area: Rect) -> Html {
        let inside = Rect { y: area.y + TITLE, height: area.height - TITLE - 6.0, ..area.inset(PADDING, 0.0) };
        let is_wide = area.width >= WIDE;
        let Content { title, remarks, body } = match self {
            Self::Matching => matching::draw(scene, inside),
            Self::Isolation => isolation::draw(scene, inside, is_wide),
            Self::Race => race::draw(scene, inside, is_wide),
            Self::Deadlines => deadlines::draw(scene, inside, is_wide),
        };
        let title = fitted(&scene.page.say(title), inside.width, SMALL_TEXT);
        let room = inside.width - text_width(&title, SMALL_TEXT) - 12.0;
        let remark = first_fitting(remarks.into_iter().map(|remark| scene.page.say(remark)), room, SMALL_TEXT);
        html! {
            <g class="board" role="group" aria-label={title.clone()}>
                {draw::rect("node", area, 9.0)}
                {draw::text("strong small", inside.x, area.y + 16.0, title)}
                {draw::text("muted small end", inside.right(), area.y + 16.0, remark)}
                {body}
            </g>
        }
    }
}

/// The application to show, of those that suit: the selected one, the step's, or the first that has not ended.
fn app_to_show(scene: &Scene, suits: impl Fn(&AppSpec) -> bool) -> Option<AppId> {
    let (page, apps) = (scene.page, &scene.page.frame.snapshot.apps);
    let selected = if let Some(Selection::App(app)) = page.selection { Some(app) } else { None };
    let live = apps.iter().filter(|app| !app.life.has_ended()).map(|app| app.id);
    let mut all = selected.into_iter().chain(scene.about.app).chain(live).chain(apps.last().map(|app| app.id));
    all.find(|app| app.0 < apps.len() && suits(&page.run.scenario.apps[app.0]))
}

/// A bar that is filled this far, from 0 to 1.
fn meter(class: &'static str, area: Rect, part: f64) -> Html {
    let filled = Rect { width: area.width * part.clamp(0.0, 1.0), ..area };
    html!(<>{draw::rect("track", area, 3.0)}{draw::rect(classes!("grows", class), filled, 3.0)}</>)
}

/// A mark across a bar.
fn tick(area: Rect, part: f64) -> Html {
    draw::rect(
        "tick",
        Rect::new(area.x + area.width * part.clamp(0.0, 1.0) - 1.0, area.y - 3.0, 2.0, area.height + 6.0),
        0.0,
    )
}

/// A row's background, lit while the step is about it.
fn highlight(row: Rect, is_focus: bool) -> Html {
    draw::rect(classes!("pill", if is_focus { "compared" } else { "unlit" }), row.inset(-5.0, 0.5), 5.0)
}

fn nothing_yet(scene: &Scene, area: Rect, note: Message) -> Html {
    draw::text("muted small", area.x, area.y + ROW * 1.5, fitted(&scene.page.say(note), area.width, SMALL_TEXT))
}
