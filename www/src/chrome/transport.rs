//! The buttons that drive the run.

use web_sys::HtmlSelectElement;
use yarnscope::engine::model::{AppId, Time};
use yarnscope::engine::sim::Position;
use yarnscope::explain::{Goal, Stride};
use yarnscope::message;
use yew::prelude::*;

use super::segment;
use crate::page::{Page, Props};
use crate::state::{Action, Named, Selection};
use crate::terms::names;

const SPEEDS: [f64; 5] = [0.5, 1.0, 2.0, 4.0, 10.0];

#[component]
pub fn Transport(Props { page }: &Props) -> Html {
    let stride = |&(stride, name): &(Stride, &str)| {
        let label = names::text(page, &format!("stride-{name}"));
        segment(page, label, stride == page.stride, Action::SetStride(stride))
    };
    let (play, symbol) = if page.is_playing { (message!("pause"), "pause") } else { (message!("play"), "play") };
    html! {
        <div class="transport">
            if page.shows_tools() {
                <button type="button" class="restart" aria-label={page.say(message!("restart"))} title={page.say(message!("restart"))}
                    onclick={page.on(Action::Seek(Position::default()))}><i class="icon start" /></button>
            }
            <button type="button" class="back" onclick={page.on(Action::Back)}><i class="icon back" />{page.say(message!("back"))}</button>
            <button type="button" class="primary step" onclick={page.on(Action::Step)}>{page.say(message!("step"))}<i class="icon forward" /></button>
            <button type="button" class="play" onclick={page.on(Action::TogglePlay)}><i class={classes!("icon", symbol)} />{page.say(play)}</button>
            {speed(page)}
            if page.shows_tools() {
                <div class="strides">
                    <span class="muted" aria-hidden="true">{page.say(message!("step-by"))}</span>
                    <div class="segmented" role="group" aria-label={page.say(message!("step-by"))}>{for Stride::NAMES.iter().map(stride)}</div>
                </div>
                {run_to(page)}
            }
            if page.can_undo() || page.can_redo() {
                <div class="undo">
                    <button type="button" class="quiet" disabled={!page.can_undo()} onclick={page.on(Action::Undo)}>{page.say(message!("undo"))}</button>
                    <button type="button" class="quiet" disabled={!page.can_redo()} onclick={page.on(Action::Redo)}>{page.say(message!("redo"))}</button>
                </div>
            }
            <span class="clock" role="timer" aria-label={page.say(message!("clock"))}>{page.say(message!("time-now", time = shown_time(page)))}</span>
        </div>
    }
}

/// A running clock is easier to read without its milliseconds.
fn shown_time(page: &Page) -> Time {
    let now = page.now();
    if page.is_time_flowing() && now != page.headline().position.time {
        Time::from_millis(now.millis() / 100 * 100)
    } else {
        now
    }
}

fn speed(page: &Page) -> Html {
    let onchange = page.dispatch.reform(|event: Event| {
        Action::SetSpeed(event.target_unchecked_into::<HtmlSelectElement>().value().parse().unwrap_or(1.0))
    });
    let option = |speed: f64| html!(<option value={speed.to_string()} selected={speed == page.speed}>{format!("{speed}×")}</option>);
    html!(<select class="speed" aria-label={page.say(message!("speed"))} title={page.say(message!("speed"))} {onchange}>{for SPEEDS.map(option)}</select>)
}

/// A menu that acts at once, for any application, and for the selected one.
fn run_to(page: &Page) -> Html {
    let selected = match page.selection {
        Some(selection @ Selection::App(app)) if page.is_known(selection) => Some(app),
        _ => None,
    };
    let mut choices: Vec<(Goal, Option<AppId>)> =
        [None].into_iter().chain(selected.map(Some)).flat_map(|app| Goal::ALL.map(|goal| (goal, app))).collect();
    choices.retain(|&(goal, _)| goal != Goal::Model || !page.run.studies.is_empty());
    let option = |&(goal, app): &(Goal, Option<AppId>)| {
        let label = app.map_or(names::goal(goal), |app| {
            message!("goal-of-app", goal = names::goal(goal), app = page.frame.names().app(app))
        });
        html!(<option>{page.say(label)}</option>)
    };
    let (options, dispatch): (Html, _) = (choices.iter().map(option).collect(), page.dispatch.clone());
    let onchange = move |event: Event| {
        let menu: HtmlSelectElement = event.target_unchecked_into();
        if let Some(&(goal, app)) = usize::try_from(menu.selected_index() - 1).ok().and_then(|index| choices.get(index))
        {
            dispatch.emit(Action::RunTo(goal, app));
        }
        menu.set_selected_index(0);
    };
    html! {
        <select class="run-to" aria-label={page.say(message!("run-to"))} {onchange}>
            <option selected=true hidden=true>{page.say(message!("run-to"))}</option>
            {options}
        </select>
    }
}
