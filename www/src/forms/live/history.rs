//! The live edits of this run, and the branches that were forked away from.

use yarnscope::engine::model::Message;
use yarnscope::explain::edits::describe_edits;
use yarnscope::message;
use yarnscope::scenario::LiveEdit;
use yew::prelude::*;

use crate::forms::controls::{button, note, remove_button};
use crate::page::{Page, Props};
use crate::state::{Action, Comparison};

#[component]
pub fn History(Props { page }: &Props) -> Html {
    let edits = use_memo(page.run.document.clone(), describe_edits);
    let branches = use_memo(page.branches.clone(), |all| all.iter().map(describe_edits).collect::<Vec<_>>());
    let [edits_title, branches_title] =
        [message!("edits-title"), message!("branches-title")].map(|title| page.say(title));
    html! {
        <>
            <section class="form-stack form-history" aria-label={edits_title.clone()}>
                <h2>{edits_title}</h2>
                if edits.is_empty() {
                    {note(page, message!("edits-none"))}
                } else {
                    <ol class="form-stack">{for edits.iter().cloned().enumerate().map(|(index, entry)| edit(page, index, entry))}</ol>
                }
            </section>
            if !page.branches.is_empty() {
                <section class="form-stack form-history" aria-label={branches_title.clone()}>
                    <h2>{branches_title}</h2>
                    <ol class="form-stack">{for branches.iter().enumerate().map(|(index, kept)| branch(page, index, kept))}</ol>
                    <div>{button(page, message!("branches-compare"), page.on(Action::Compare(Comparison::Branches)))}</div>
                </section>
            }
        </>
    }
}

fn edit(page: &Page, index: usize, (edit, description): (LiveEdit, Message)) -> Html {
    let (text, is_ahead) = (page.say(description.clone()), edit.at > page.frame.position.time);
    html! {
        <li class={classes!("form-edit", is_ahead.then_some("is-ahead"))}>
            <button type="button" class="link" aria-label={page.say(message!("edits-go-to", time = edit.at))} onclick={page.on(Action::SeekTime(edit.at))}>{page.show(edit.at)}</button>
            <div>
                <p>{page.rich(&description)}</p>
                <button type="button" class="link" aria-description={text.clone()} onclick={page.on(Action::Compare(Comparison::WithoutEdit(index)))}>{page.say(message!("edits-compare"))}</button>
            </div>
            {remove_button(page.say(message!("edits-remove", edit = text)), page.on(Action::RemoveEdit(edit)))}
        </li>
    }
}

fn branch(page: &Page, index: usize, edits: &[(LiveEdit, Message)]) -> Html {
    let line = |(edit, what): &(LiveEdit, Message)| html!(<p>{page.say(message!("summary-timed", time = edit.at, what = what.clone()))}</p>);
    let name = page.say(message!("branches-name", number = index + 1));
    html! {
        <li class="form-card">
            <div class="form-heading">
                <b>{&name}</b>
                <button type="button" class="link" aria-description={name} onclick={page.on(Action::SwitchBranch(index))}>{page.say(message!("branches-switch"))}</button>
            </div>
            if edits.is_empty() { {note(page, message!("branches-unedited"))} }
            <>{for edits.iter().map(line)}</>
        </li>
    }
}
