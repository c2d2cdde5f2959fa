//! The state of the draft, and the buttons that apply, discard and save it.

use std::rc::Rc;

use serde_json::Value;
use yarnscope::engine::config::{Origin, Problem};
use yarnscope::explain::edits::list_dropped;
use yarnscope::files::export::{draft_text, scenario_text};
use yarnscope::message;
use yarnscope::scenario::forms::Draft;
use yew::prelude::*;

use crate::download::download;
use crate::forms::controls::button;
use crate::page::Page;
use crate::state::Action;

#[derive(Properties, PartialEq)]
pub struct BarProps {
    pub page: Page,
    pub draft: Draft,
    pub problem: Option<Rc<Problem>>,
    /// Whether the scenario has changed since the draft began.
    pub is_stale: bool,
    pub names_line: bool,
    pub on_show: Option<Callback<MouseEvent>>,
}

#[component]
pub fn Bar(BarProps { page, draft, problem, is_stale, names_line, on_show }: &BarProps) -> Html {
    let (is_changed, document) = (draft.is_changed(), page.run.document.clone());
    let can_apply = is_changed && problem.is_none();
    let dropped = use_memo((draft.clone(), document.clone(), can_apply), |(draft, document, can_apply)| {
        if *can_apply { list_dropped(&draft.dropped_edits(document), document.file().scheduler()) } else { None }
    });
    let status = match problem.as_deref().map(|problem| draft.locate(problem.clone())) {
        Some(Problem { origin: Origin::File { line, .. }, message, .. }) if *names_line => {
            message!("setup-problem-at", line = line.to_string(), problem = message)
        }
        Some(problem) => problem.message,
        None if *is_stale => message!("setup-stale"),
        None if is_changed => match &*dropped {
            Some(changes) => message!("setup-drops-edits", changes = changes.clone()),
            None => message!("setup-changed"),
        },
        None => message!("setup-unchanged"),
    };
    let apply = {
        let (page, draft) = (page.clone(), draft.clone());
        move |_| {
            if can_apply && let Ok(file) = draft.file() {
                page.send(Action::Rebase(file.into()));
                page.send(Action::Draft(None));
            }
        }
    };
    let can_save = draft.can_be_saved();
    let save = |with_edits: bool| {
        let (draft, document) = (draft.clone(), document.clone());
        Callback::from(move |_| {
            if can_save {
                let text = match draft.file() {
                    Ok(file) if with_edits => scenario_text(&document.rebased(file)),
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
                <button type="button" class="primary" aria-disabled={(!can_apply).then_some("true")} onclick={apply}>{page.say(message!("form-apply-and-rerun"))}</button>
            </div>
        </div>
    }
}
