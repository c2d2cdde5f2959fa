//! A form's button: it sends the edit, and says beside it why Hadoop refused.

use std::rc::Rc;

use yarnscope::engine::config::{Origin, Problem};
use yarnscope::engine::model::Message;
use yarnscope::message;
use yarnscope::scenario::Change;
use yarnscope::scenario::forms::settings::Route;
use yew::prelude::*;

use crate::forms::controls::note;
use crate::hooks::forms::submit;
use crate::page::Page;
use crate::state::{Action, Notice, State};

#[derive(Properties, PartialEq)]
pub struct SendProps {
    pub page: Page,
    pub label: Message,
    /// `None` while there is nothing to send.
    pub route: Option<Result<Route, Message>>,
    /// What else the edit would do.
    #[prop_or_default]
    pub caution: Option<Message>,
    /// Called once the run has taken the edit.
    #[prop_or_default]
    pub on_done: Callback<()>,
    /// The fields. A button without any is drawn small.
    #[prop_or_default]
    pub children: Children,
}

/// What was typed may not make an edit. The button then says why.
pub fn live(change: Result<Change, Problem>) -> Option<Result<Route, Message>> {
    Some(change.map(Route::Live).map_err(|problem| problem.message))
}

#[component]
pub fn Send(SendProps { page, label, route, caution, on_done, children }: &SendProps) -> Html {
    // The state that the edit was sent from, and what to do then if it is taken.
    let sent_from = use_mut_ref(|| None::<(Rc<State>, Callback<()>)>);
    let refusal = use_state_eq(|| None::<Notice>);
    {
        let (sent_from, refusal, page) = (sent_from.clone(), refusal.setter(), page.clone());
        use_effect(move || {
            let sent = sent_from.borrow_mut().take_if(|(before, _)| !Rc::ptr_eq(before, &page.state));
            match sent {
                Some((before, _)) if Rc::ptr_eq(&before.run, &page.run) => refusal.set(page.notice.clone()),
                Some((_, on_done)) => on_done.emit(()),
                None => {}
            }
        });
    }
    let send = {
        let (page, route, on_done) = (page.clone(), route.clone(), on_done.clone());
        move |_| {
            let Some(route) = route.clone() else { return };
            *sent_from.borrow_mut() = Some((page.state.clone(), on_done.clone()));
            page.send(match route {
                Ok(Route::Live(change)) => Action::Edit(change),
                Ok(Route::Rerun(base)) => Action::Rebase(base),
                Ok(Route::Resubmit(document)) => Action::Rerun(document),
                Err(message) => Action::Fail(Origin::Nowhere.problem(message)),
            });
        }
    };
    let error = match &*refusal {
        Some(Notice::Error(problem)) if page.notice == *refusal => Some(page.narrator.problem(problem)),
        _ => None,
    };
    let when = match route {
        Some(Ok(Route::Rerun(_) | Route::Resubmit(_))) => message!("send-reruns"),
        _ => message!("send-lands", time = page.frame.position.time),
    };
    let has_fields = !children.is_empty();
    html! {
        <form class={classes!("form-stack", (!has_fields).then_some("form-bare"))}>
            {children.clone()}
            <div class={classes!("form-send", (has_fields && route.is_some()).then_some("is-ready"))}>
                if let Some(caution) = caution { {note(page, caution.clone())} }
                if let Some(error) = error { <p class="form-error">{error}</p> }
                <button type="submit" onclick={submit(send)} class={classes!(has_fields.then_some("primary"))} aria-disabled={route.is_none().then_some("true")}>
                    {page.say(label.clone())}
                </button>
                if has_fields && route.is_some() { <span class="form-about">{page.say(when)}</span> }
            </div>
        </form>
    }
}
