//! Lessons on the page: a column beside the live stage, and the contents.

mod beat;
mod challenges;
mod conditions;
mod contents;
mod goal;
mod hand_in;
mod opening;
mod progress;
mod prose;
mod question;
mod summary;

pub use challenges::{ChallengeMenu, is_in_challenge};
pub use contents::Contents;
pub use opening::{files, open, rejoin, start};
use web_sys::{FormData, HtmlFormElement};
use yarnscope::course::Pointer;
use yarnscope::engine::model::Message;
use yarnscope::message;
use yew::prelude::*;

use crate::page::{Page, Props};
use crate::panel::Panel;
use crate::state::{Action, Learn, View};

/// It stands where the side panel does otherwise.
#[component]
pub fn Column(Props { page }: &Props) -> Html {
    let Some(player) = &page.course.player else { return Html::default() };
    html! {
        <>
            if has_drawer(page) {
                <div class="drawer">
                    <Panel page={page.clone()} />
                    {close(page, message!("lesson-close-panel"), Learn::ClosePanel)}
                </div>
            }
            <section class="lesson" aria-label={page.say(message!("lesson"))}>
                <beat::Beat key={player.work.key()} page={page.clone()} />
            </section>
        </>
    }
}

/// For the app's root. The styles ring the parts that a lesson points at, and hide what would give an answer away.
pub fn classes(page: &Page) -> Classes {
    let part = |pointer: &Pointer| if let Pointer::Part(part) = pointer { Some(format!("point-{part}")) } else { None };
    classes!(
        page.course.is_under_way().then_some("in-lesson"),
        has_drawer(page).then_some("has-drawer"),
        (page.view == View::Compare).then_some("compares"),
        page.course.player.as_ref().filter(|player| player.leads_to_question()).map(|_| "hides-keys"),
        page.teaches_code().then_some("teaches-code"),
        page.course.question_step().map(|_| "veiled"),
        page.course.player.as_ref().filter(|player| player.will_ask()).map(|_| "hides-future"),
        page.run.scenario.scheduler.takes_choices().then_some("by-hand"),
        page.pointers().iter().filter_map(part).collect::<Vec<_>>(),
        page.hidden_actors().iter().map(|actor| format!("hide-{actor}")).collect::<Vec<_>>(),
    )
}

fn has_drawer(page: &Page) -> bool {
    page.course.shows_panel && matches!(page.view, View::Stage | View::Charts)
}

fn top(page: &Page, title: &str) -> Html {
    let leave = if page.course.run_holds_answer() { message!("lesson-leave-only") } else { message!("lesson-leave") };
    html! {
        <div class="lesson-top">
            <h2 aria-live="polite">{title}</h2>
            if !page.is_embedded { {close(page, leave, Learn::Leave)} }
        </div>
    }
}

fn button(page: &Page, class: &'static str, label: Message, action: Learn) -> Html {
    html!(<button type="button" {class} onclick={on_single_click(page.on(Action::Learn(action)))}>{page.say(label)}</button>)
}

/// The second half of a double click lands on whatever the first has brought up, and must not answer or undo anything.
fn on_single_click(callback: Callback<()>) -> Callback<MouseEvent> {
    when_some(&callback, |event: MouseEvent| (event.detail() <= 1).then_some(()))
}

fn close(page: &Page, label: Message, action: Learn) -> Html {
    let label = page.say(label);
    html!(<button type="button" class="quiet closer" aria-label={label.clone()} title={label} onclick={page.on(Action::Learn(action))}>{"✕"}</button>)
}

/// A handler that calls back only if it can make something of the event.
fn when_some<Event: 'static, Made: 'static>(
    callback: &Callback<Made>,
    make: impl Fn(Event) -> Option<Made> + 'static,
) -> Callback<Event> {
    let callback = callback.clone();
    Callback::from(move |event| make(event).into_iter().for_each(|made| callback.emit(made)))
}

/// What was typed into a form that is being submitted.
fn submitted(form: &HtmlFormElement, name: &str) -> Option<String> {
    let text = FormData::new_with_form(form).ok()?.get(name).as_string()?;
    Some(text.trim().to_owned())
}
