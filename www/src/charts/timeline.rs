//! The timeline: the usage chart as a slider. A step moves only what lies over the canvas.

use web_sys::Element;
use yarnscope::engine::model::Time;
use yarnscope::engine::sim::Position;
use yarnscope::message;
use yew::prelude::*;

use super::axis::Axis;
use super::canvas::Canvas;
use super::chart::{Chart, Kind};
use super::marks::{Flag, GLYPH_WIDTH, Placed, Sign, flags, place};
use super::plotted::use_plotted;
use super::pointing::{Spot, left_at, plot_style, readout, spot};
use super::values::Values;
use crate::hooks::{origin, use_size};
use crate::page::{Page, Props};
use crate::state::Action;

/// How many of the flags under one glyph its hover text lists.
const FLAGS_LISTED: usize = 6;

#[component]
pub fn TimelineChart(Props { page }: &Props) -> Html {
    let (run, plot, now) = (use_plotted(page), use_node_ref(), page.now());
    let chart = Chart { kind: Kind::Timeline, axis: use_steady_axis(page, run.history.end.max(now)), run };
    let (hovered, is_held) = (use_state_eq(|| None::<Spot>), use_mut_ref(|| false));
    let (width, _) = use_size(&plot);
    let marks = use_memo((chart.clone(), width, page.narrator.language()), |_| marks(page, &chart, width));

    let onpointerdown = {
        let (page, chart, plot, is_held) = (page.clone(), chart.clone(), plot.clone(), is_held.clone());
        move |event: PointerEvent| {
            let Some(spot) = spot(&chart, &plot, &event).filter(|_| event.button() == 0) else { return };
            let flagged = origin(&event)
                .and_then(|target| target.closest("[data-millis]").ok()??.get_attribute("data-millis")?.parse().ok());
            match flagged {
                Some(millis) => page.send(Action::SeekTime(Time::from_millis(millis))),
                None => {
                    plot.cast::<Element>().map(|plot| plot.set_pointer_capture(event.pointer_id()));
                    is_held.replace(true);
                    page.send(Action::SeekTime(spot.time));
                }
            }
        }
    };
    let onpointermove = {
        let (page, chart, plot, is_held, hovered) =
            (page.clone(), chart.clone(), plot.clone(), is_held.clone(), hovered.clone());
        move |event: PointerEvent| {
            let spot = spot(&chart, &plot, &event);
            let is_on_flag =
                origin(&event).is_some_and(|target| matches!(target.closest("[data-millis]"), Ok(Some(_))));
            if let Some(spot) = spot.filter(|spot| *is_held.borrow() && *hovered != Some(*spot)) {
                page.send(Action::SeekTime(spot.time));
            }
            hovered.set(spot.filter(|_| !is_on_flag));
        }
    };
    let let_go = Callback::from(move |_: PointerEvent| *is_held.borrow_mut() = false);
    let onkeydown = {
        let (page, axis, hovered) = (page.clone(), chart.axis, hovered.setter());
        move |event: KeyboardEvent| {
            hovered.set(None);
            let Some(action) = key_action(&page, axis, &event) else { return };
            event.prevent_default();
            page.send(action);
        }
    };
    let values = Values { chart: &chart, narrator: &page.narrator };
    html! {
        <div class="timeline" role="slider" tabindex="0" aria-label={page.say(message!("timeline-label"))}
            aria-valuemin="0" aria-valuemax={chart.axis.end.seconds().to_string()} aria-valuenow={now.seconds().to_string()}
            aria-valuetext={values.spoken(now, 0)} aria-busy={(!page.run.is_complete()).to_string()}
            {onpointerdown} {onpointermove} onpointerup={&let_go} onpointercancel={let_go} {onkeydown}
            onpointerleave={let hovered = hovered.setter(); move |_| hovered.set(None)}>
            <div class="timeline-marks">{Html::clone(&marks)}</div>
            <div class="chart-body">
                <Canvas page={page.clone()} chart={chart.clone()} />
                <div ref={plot} class="chart-plot" ~style={plot_style(&chart)}>
                    <div class="timeline-future" ~style={left_at(&chart, now)} />
                    {range(page, &chart)}
                    <div class="chart-playhead" ~style={left_at(&chart, now)} />
                    {hovered.map(|spot| readout(page, &chart, spot))}
                </div>
            </div>
        </div>
    }
}

fn range(page: &Page, chart: &Chart) -> Option<Html> {
    let range = page.range_in_force()?;
    let after = 100.0 * (1.0 - chart.axis.part(range.end?.time)).max(0.0);
    Some(
        html!(<div class="timeline-excerpt" ~style={format!("{};right:{after:.3}%", left_at(chart, range.start.time))} />),
    )
}

/// While a slider is dragged the axis holds still, so that only the future moves.
#[hook]
fn use_steady_axis(page: &Page, end: Time) -> Axis {
    let axis = use_mut_ref(|| Axis::reaching(end));
    if page.drag.is_none() {
        axis.replace(Axis::reaching(end));
    }
    *axis.borrow()
}

fn key_action(page: &Page, axis: Axis, event: &KeyboardEvent) -> Option<Action> {
    let now = page.frame.position.time;
    if event.alt_key() || event.ctrl_key() || event.meta_key() {
        return None;
    }
    if event.key() == " " {
        return Some(Action::TogglePlay);
    }
    Some(Action::Seek(match axis.after_key(&event.key(), now)? {
        Time::ZERO => Position::default(),
        // Going to the last step before a time would get stuck where steps are far apart.
        time if time > now => {
            let next = page.run.timeline().find_after(Position::end_of(now), |_, _| true);
            Position::end_of(next.map_or(time, |next| next.time.max(time)))
        }
        time => Position::end_of(time),
    }))
}

fn marks(page: &Page, chart: &Chart, width: f64) -> Html {
    let flags = flags(&chart.run, &page.narrator);
    let mark = |Placed { flag, left, width: own, label }| {
        let Flag { time, sign, .. } = &flags[flag];
        let from = flags.partition_point(|other| chart.axis.part(other.time) * width < left - GLYPH_WIDTH / 2.0);
        let under = flags[from..]
            .iter()
            .take_while(|other| chart.axis.part(other.time) * width <= left + own + GLYPH_WIDTH / 2.0);
        let told =
            under.take(FLAGS_LISTED).map(|flag| page.say(message!("cli-at", time = flag.time, text = &flag.text)));
        let class = match sign {
            Sign::Edit => "edit",
            Sign::Event => "event",
            Sign::Submission => "submission",
            Sign::Preemption => "preemption",
            Sign::Reservation => "reservation",
        };
        html! {
            <span class={classes!("timeline-mark", format!("is-{class}"))} ~style={format!("left:{left:.1}px;width:{own:.1}px")}
                title={told.collect::<Vec<_>>().join("\n")} data-millis={time.millis().to_string()}>
                if let Some(label) = label { <span>{label}</span> }
            </span>
        }
    };
    place(&flags, chart.axis, width).into_iter().map(mark).collect()
}
