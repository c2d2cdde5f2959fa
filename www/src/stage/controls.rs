//! The HTML that lies over the picture: the scheduler switch, a slider on each queue, and "why?" on each waiting application.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement};
use yarnscope::course::Values;
use yarnscope::engine::model::{Arg, SharedSort};
use yarnscope::message;
use yarnscope::scenario::{Slider, SliderSetting};
use yew::prelude::*;

use super::Scene;
use super::card::Card;
use super::draw::{Rect, SMALL_TEXT, text_width};
use super::tree::TreePlan;
use crate::chrome::scheduler_switch;
use crate::page::Page;
use crate::state::{Action, Selection, Tab};
use crate::terms;

/// A narrower slider goes without its label.
const LABELLED: f64 = 170.0;

/// `on_handle` hears when a slider comes under the pointer or the keyboard's focus, and when it leaves.
pub fn draw(scene: &Scene, tree: &TreePlan, on_handle: &Callback<bool>) -> Html {
    let page = scene.page;
    let of_card = |card: &Card| {
        let queue = card.queue().and_then(|queue| page.frame.snapshot.queue(queue));
        let slider = queue
            .and_then(|queue| Slider::of(&page.frame.snapshot, queue))
            .map(|slider| within_goal(page, slider))
            .zip(card.slider);
        let mut waiting: Vec<_> =
            card.apps.iter().filter(|(app, _)| !page.frame.snapshot.apps[app.0].requests.is_empty()).collect();
        waiting.shared_sort_by_key(|(app, _)| *app);
        let why = |&(app, row): &(_, Rect)| {
            let place = row.split_at(row.width - why_width(page)).1;
            let label = page.say(message!("stage-why-of", app = page.frame.names().app(app)));
            html! {
                <button key={app.0} type="button" class="link why-link slides" ~style={boxed(place)} aria-label={label}
                    onclick={page.on(Action::Select(Some(Selection::App(app)), Tab::Why))}>{page.say(message!("stage-why"))}</button>
            }
        };
        let (depth, id) = card.identity(scene);
        html! {
            <div key={format!("{depth} {id}")} class={classes!("over", card.classes())} ~style={card.place.placement() + &card.colour.style()}>
                {slider.map(|(slider, place)| self::slider(page, slider, place, on_handle))}
                <div>{for waiting.into_iter().map(why)}</div>
            </div>
        }
    };
    html! {
        <div class="actor with-resource-manager with-queues">
            if !page.is_embedded {
                <div class="over scheduler-slot" ~style={boxed(tree.title())}>{scheduler_switch(page)}</div>
            }
            <div>{for tree.cards.iter().map(of_card)}</div>
        </div>
    }
}

/// A weight that a lesson's goal allows can be reached on the stage too.
fn within_goal(page: &Page, slider: Slider) -> Slider {
    let path = ["queues", page.frame.names().queue_path(slider.queue), "weight"];
    let allowed =
        page.course.lesson().into_iter().flat_map(|player| &player.beat().goal).flat_map(|goal| &goal.allowed);
    let most = allowed.filter(|allowed| allowed.path == path).find_map(|allowed| match allowed.values {
        Values::Range { most, .. } => Some(most),
        _ => None,
    });
    Slider { most: slider.most.max(most.unwrap_or(0.0)), ..slider }
}

pub fn why_width(page: &Page) -> f64 {
    text_width(&page.say(message!("stage-why")), SMALL_TEXT + 1.0) + 8.0
}

fn slider(page: &Page, slider: Slider, place: Rect, on_handle: &Callback<bool>) -> Html {
    let dragged = page.drag.iter().flat_map(|drag| &drag.slide.values).find(|(queue, _)| *queue == slider.queue);
    let value = dragged.map_or(slider.value, |&(_, value)| value);
    let name = page.frame.names().queue(slider.queue);
    let (label, term, shown) = match slider.knob {
        SliderSetting::Weight => (message!("label-weight", name = name), "weight", page.show(value)),
        SliderSetting::Capacity => {
            (message!("label-capacity", name = name), "capacity", page.show(Arg::Percent(value / 100.0)))
        }
    };
    let oninput = page.dispatch.reform(move |event: InputEvent| {
        Action::Slide(slider, event.target_unchecked_into::<HtmlInputElement>().value_as_number())
    });
    // After a drag the keys should drive the run again, and the cards slide again.
    let onpointerup = page.dispatch.reform(|event: PointerEvent| {
        let root = event.target_unchecked_into::<Element>().closest(".app").ok().flatten();
        root.map(|root| root.unchecked_into::<HtmlElement>().focus());
        Action::Release
    });
    html! {
        <div class="knob" ~style={boxed(place)} onmouseenter={on_handle.reform(|_| true)} onmouseleave={on_handle.reform(|_| false)}>
            if place.width >= LABELLED {
                <span class="muted term" data-term={term}>{terms::label(page, term)}</span>
            }
            <input
                type="range"
                min="0"
                max={slider.most.to_string()}
                step={slider.step.to_string()}
                value={value.to_string()}
                aria-label={page.say(label)}
                aria-valuetext={shown.clone()}
                aria-description={terms::definition(page, term).0}
                ~style={format!("--part:{}%", value / slider.most * 100.0)}
                {oninput}
                {onpointerup}
                onchange={page.on(Action::Release)}
                onpointercancel={page.on(Action::Release)}
                onkeydown={on_handle.reform(|_| true)}
                onblur={on_handle.reform(|_| false)}
            />
            <b aria-hidden="true">{shown}</b>
        </div>
    }
}

fn boxed(place: Rect) -> String {
    format!("{}width:{:.0}px;height:{:.0}px", place.placement(), place.width, place.height)
}
