//! What the page is busy with, how far it has come, and the button that stops it.

use std::rc::Rc;

use futures::future::{AbortHandle, FutureExt, abortable};
use gloo::timers::callback::Interval;
use yarnscope::engine::model::{Arg, Message, Time};
use yarnscope::message;
use yew::prelude::*;

use crate::page::{Page, Props};
use crate::state::{Action, FileAction};

/// Work that is over sooner is never shown.
const REDRAW_MILLIS: u32 = 500;

#[component]
pub fn Progress(Props { page }: &Props) -> Html {
    let (pending_seek, dispatch) = (page.pending_seek.clone(), page.dispatch.clone());
    use_effect_with(pending_seek.as_ref().map(|pending_seek| Rc::as_ptr(pending_seek).addr()), move |_| {
        let going = pending_seek.map(|pending_seek| {
            let (way, handle) = abortable(pending_seek.complete(dispatch));
            wasm_bindgen_futures::spawn_local(way.map(drop));
            handle
        });
        move || going.iter().for_each(AbortHandle::abort)
    });
    let is_ahead = !page.run.is_complete() && page.drag.is_none();
    let has_lasted = use_periodic_redraw(
        page.pending_seek.is_some() || is_ahead,
        page.pending_seek.is_none() && page.run.is_stopped(),
    );

    if let Some(reading) = &page.files.reading {
        let cancel = (message!("progress-cancel"), Action::Files(FileAction::Read(None)));
        return bar(page, message!("progress-reading", file = &reading.name), None, cancel);
    }
    if let Some((time, part)) = page.pending_seek.as_ref().map(|pending_seek| pending_seek.progress()) {
        let cancel = (message!("progress-cancel"), Action::CancelSeek);
        return bar(page, message!("progress-going", time = whole_seconds(time)), Some(part), cancel);
    }
    let (text, label) = match page.run.is_stopped() {
        true if is_ahead => ("progress-stopped", "progress-resume"),
        false if is_ahead && has_lasted => ("progress-ahead", "progress-stop"),
        _ => return Html::default(),
    };
    let timeline = page.run.timeline();
    let toggle = (message!(label), Action::StopAhead(!page.run.is_stopped()));
    let (time, part) = (whole_seconds(timeline.head().now()), timeline.head().progress());
    bar(page, message!(text, time = time, part = Arg::Percent((part * 100.0).floor() / 100.0)), Some(part), toggle)
}

/// Redraws now and then while there is work, and tells whether it has yet.
#[hook]
fn use_periodic_redraw(is_unfinished: bool, is_stopped: bool) -> bool {
    let has_looked = use_state(|| false);
    let look = has_looked.setter();
    use_effect_with((is_unfinished, is_stopped), move |_| {
        if !is_unfinished {
            look.set(false);
        }
        let is_busy = is_unfinished && !is_stopped;
        let interval = is_busy.then(|| Interval::new(REDRAW_MILLIS, move || look.set(true)));
        move || drop(interval)
    });
    *has_looked
}

fn whole_seconds(time: Time) -> Time {
    Time::from_millis(time.millis() / 1000 * 1000)
}

pub fn bar(page: &Page, text: Message, part: Option<f64>, (label, action): (Message, Action)) -> Html {
    html! {
        <div class="busy">
            <progress aria-label={page.say(message!("progress"))} value={part.map(|part| format!("{part:.3}"))} />
            <span>{page.say(text)}</span>
            <button type="button" onclick={page.on(action)}>{page.say(label)}</button>
        </div>
    }
}
