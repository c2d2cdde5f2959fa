//! The background sort on the queue tree: its walk from the leaves up, and the order that it has published.

use yarnscope::engine::model::{AppId, QueueId};
use yarnscope::engine::scheduler::{QueueView, Threads};
use yarnscope::engine::sim::Frame;
use yarnscope::engine::trace::work::{Order, WorkStep};
use yarnscope::engine::trace::{Ranking, SortKey, Step};
use yew::prelude::*;

use crate::stage::draw::{self, Rect, number};
use crate::stage::tree::Orders;

const BADGE: f64 = 12.0;

/// The queues that the shown pass has sorted so far, in the order of its walk.
fn visits(frame: &Frame) -> impl Iterator<Item = (QueueId, &Order)> {
    frame.steps_so_far().iter().filter_map(|step| match step {
        Step::Work(WorkStep::CopySorted { queue, order, .. }) => Some((*queue, order)),
        _ => None,
    })
}

/// How the shown pass has sorted a parent's children, if it has come to it.
pub fn queues_in_copy(frame: &Frame, parent: QueueId) -> Option<&Ranking<QueueId>> {
    visits(frame).find_map(|(queue, order)| match order {
        Order::Queues(ranking) if queue == parent => Some(ranking),
        _ => None,
    })
}

/// How it has sorted a leaf's applications.
pub fn apps_in_copy(frame: &Frame, leaf: QueueId) -> Option<&Ranking<AppId>> {
    visits(frame).find_map(|(queue, order)| match order {
        Order::Apps(ranking) if queue == leaf => Some(ranking),
        _ => None,
    })
}

/// The key by which it has sorted a queue.
pub fn key_in_copy(frame: &Frame, queue: &QueueView) -> Option<SortKey> {
    queues_in_copy(frame, queue.parent?)?
        .entries
        .iter()
        .find(|entry| entry.id == queue.id)
        .map(|entry| entry.key.clone())
}

/// Cards stand as the background sort last published them, if it has.
pub fn published(frame: &Frame) -> Option<Orders> {
    match frame.after.work_view()?.threads {
        Threads::Sorter { copied_at: Some(_), orders, .. } => Some(orders.into_iter().collect()),
        _ => None,
    }
}

/// A numbered stop at the corner of each queue that is done, and the way from each to the next.
pub fn draw(frame: &Frame, place_of: impl Fn(QueueId) -> Option<Rect>) -> Html {
    let stops: Vec<(f64, f64)> =
        visits(frame).filter_map(|(queue, _)| place_of(queue)).map(|place| (place.x - 3.0, place.y + 14.0)).collect();
    let turn = |nth: usize| format!("--nth:{}", nth.min(6));
    let leg = |(nth, pair): (usize, &[(f64, f64)])| {
        let [(x, y), (to_x, to_y)] = [pair[0], pair[1]];
        // Longer legs swing further out, so that they pass the stops in between.
        let out = x.min(to_x) - (14.0 + (y - to_y).abs() / 9.0).min(44.0);
        html!(<path key={nth} class="leg" pathLength="1" ~style={turn(nth)} d={format!("M{x} {y}C{out} {y} {out} {to_y} {to_x} {to_y}")} />)
    };
    let stop = |(nth, &(x, y)): (usize, &(f64, f64))| {
        html! {
            <g key={nth} class={classes!("stop", (nth + 1 == stops.len()).then_some("latest"))} ~style={turn(nth)}>
                <circle cx={number(x)} cy={number(y)} r={number(BADGE)} />
                {draw::text("middle strong small", x, y, (nth + 1).to_string())}
            </g>
        }
    };
    html! {
        <g>
            <g key={frame.position.time.millis()} class="walk" aria-hidden="true">
                <g>{for stops.windows(2).enumerate().map(leg)}</g>
                <g>{for stops.iter().enumerate().map(stop)}</g>
            </g>
        </g>
    }
}
