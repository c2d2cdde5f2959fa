//! The state of the draft, and the buttons that apply, discard and save it.

use serde_json::Value;
use yarnscope::engine::config::{Origin, Problem};
use yarnscope::engine::sim::Position;
use yarnscope::files::export::{draft_text, scenario_text};
use yarnscope::message;
use yarnscope::scenario::forms::Draft;
use yew::prelude::*;

use super::checked::Checked;
use crate::download::download;
use crate::forms::controls::button;
use crate::hooks::Same;
use crate::page::Page;
use crate::state::{Action, View};

#[derive(Properties, PartialEq)]
pub struct BarProps {
    pub page: Page,
    pub draft: Draft,
    pub checked: Same<Checked>,
    /// Whether the scenario has changed since the draft began.
    pub is_stale: bool,
    pub names_line: bool,
    pub on_show: Option<Callback<MouseEvent>>,
}

#[component]
pub fn Bar(BarProps { page, draft, checked: Same(checked), is_stale, names_line, on_show }: &BarProps) -> Html {
    let (is_changed, document) = (draft.is_changed(), page.run.document.clone());
    let problem = if *names_line { &checked.problem } else { &checked.form_problem };
    let can_apply = is_changed && problem.is_none();
    let located = |problem: &Problem| if *names_line { draft.locate(problem.clone()) } else { problem.clone() };
    let status = match problem.as_deref().map(located) {
        Some(Problem { origin: Origin::File { line, .. }, message, .. }) if *names_line => {
            message!("setup-problem-at", line = line.to_string(), problem = message)
        }
        Some(problem) => problem.message,
        None if *is_stale => message!("setup-stale"),
        None if is_changed => match &checked.dropped {
            Some(changes) => message!("setup-drops-edits", changes = changes.clone()),
            None => message!("setup-changed"),
        },
        None => message!("setup-unchanged"),
    };
    let on_apply = |then: Vec<Action>| {
        let (page, draft) = (page.clone(), draft.clone());
        Callback::from(move |_| {
            if apply(&page, &draft) {
                then.iter().cloned().for_each(|action| page.send(action));
            }
        })
    };
    let play = vec![Action::Show(View::Stage), Action::Seek(Position::default()), Action::TogglePlay];
    let can_save = draft.can_be_saved();
    let save = |with_edits: bool| {
        let (draft, document) = (draft.clone(), document.clone());
        Callback::from(move |_| {
            if can_save {
                let text = match draft.file() {
                    Ok(file) if with_edits => scenario_text(&draft.with_new_names(&document).rebased(file)),
                    _ => draft_text(Value::clone(draft.json())),
                };
                download(Draft::FILE_NAME, &text);
            }
        })
    };
    html! {
        <div class={classes!("setup-bar", problem.is_some().then_some("has-problem"))}>
            <p>
                <span role="status">{page.say(status)}</span>
                if let Some(onclick) = on_show { {" "}<button type="button" class="link" {onclick}>{page.say(message!("setup-show"))}</button> }
            </p>
            <div class="row">
                <button type="button" aria-disabled={(!can_save).then_some("true")} onclick={save(false)}>{page.say(message!("setup-save"))}</button>
                if problem.is_none() && document.has_edits() { {button(page, message!("setup-save-edited"), save(true))} }
                <button type="button" aria-disabled={(!is_changed).then_some("true")} onclick={page.on(Action::Draft(None))}>{page.say(message!("setup-discard"))}</button>
                <button type="button" aria-disabled={(!can_apply).then_some("true")} onclick={on_apply(Vec::new())}>{page.say(message!("form-apply"))}</button>
                <button type="button" class="primary" aria-disabled={problem.is_some().then_some("true")} onclick={on_apply(play)}>
                    <i class="icon play" />{page.say(message!("setup-run"))}
                </button>
            </div>
        </div>
    }
}

/// Whether the draft is now the scenario. It is checked again, since the check of a large one lags behind the typing.
fn apply(page: &Page, draft: &Draft) -> bool {
    if !draft.is_changed() {
        return true;
    }
    let is_sound = draft.problem(&page.run.document).is_none();
    if is_sound {
        page.send(Action::ApplyDraft(draft.clone()));
    }
    is_sound
}
