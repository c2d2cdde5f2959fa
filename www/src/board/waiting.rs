//! Who waits, and for what: in the order of the policy's keys, or with the choices that concern each.

use yarnscope::engine::model::{Arg, Message};
use yarnscope::engine::scheduler::{Occasion, Question};
use yarnscope::engine::sim::AppView;
use yarnscope::engine::trace::SortKey;
use yarnscope::explain::memory;
use yarnscope::message;
use yew::prelude::*;

use super::{app_name, choices, jobs};
use crate::page::Page;
use crate::palette::Colour;

const MOST_ROWS: usize = 30;

pub fn draw(page: &Page, colours: &[Colour], question: Option<&Question>) -> Html {
    let (apps, keys) = (&page.frame.snapshot.apps, page.frame.app_keys());
    let mut order: Vec<(&AppView, Option<&SortKey>)> =
        keys.iter().filter_map(|(app, key)| Some((apps.get(app.0)?, Some(key)))).collect();
    if order.is_empty() {
        order = apps.iter().map(|app| (app, None)).collect();
    }
    order.retain(|(app, _)| !app.requests.is_empty() && !app.life.has_ended());
    let first = page.headline().about.app;
    let row = |(rank, (app, key)): (usize, (&AppView, Option<&SortKey>))| {
        let facts = facts(page, app, question).into_iter().map(|fact| html!(<span>{page.say(fact)}</span>));
        let about = html!(<span class="board-about">{app_name(page, colours, app.id)}<small>{for facts}</small></span>);
        let content = match (question, key) {
            (Some(question), _) => choices::of_app(page, question, app.id, about),
            (None, Some(SortKey::Written(key))) => html! {
                <div class={classes!("board-row", (rank == 1 && first.is_none_or(|it| it == app.id)).then_some("first"))}>
                    <b class="board-rank">{rank}</b>{about}
                    <span class="board-key">{&key.sums}{" = "}<b>{&key.results}</b></span>
                </div>
            },
            (None, _) => html!(<div class="board-row">{about}</div>),
        };
        html!(<li key={app.id.0} class="tinted" ~style={colours[app.id.0].style()}>{content}</li>)
    };
    html! {
        if order.is_empty() {
            <p class="muted">{page.say(message!("board-nobody-waits"))}</p>
        } else {
            <ol>{for (1..).zip(order).take(MOST_ROWS).map(row)}</ol>
        }
    }
}

/// What a scheduler could go by. What is the same for every job is left out.
fn facts(page: &Page, app: &AppView, question: Option<&Question>) -> Vec<Message> {
    let (spec, request) = (&page.run.scenario.apps[app.id.0], &app.requests[0]);
    let size = if jobs::vcores_differ(page) { Arg::Resource(request.size) } else { memory(request.size) };
    let mut facts = vec![message!("board-request", count = request.count, size = size)];
    facts.extend(jobs::task_time(spec));
    facts.push(match app.used.is_zero() {
        true => {
            let history = page.run.history();
            let ends = history.containers.iter().filter(|it| it.id.app == app.id).filter_map(|it| Some(it.ended?.0));
            let since = ends.filter(|end| *end <= page.frame.position.time).max().unwrap_or(spec.at);
            message!("board-waited", time = page.frame.position.time - since)
        }
        false => message!(
            "board-holds",
            used = if jobs::vcores_differ(page) { Arg::Resource(app.used) } else { memory(app.used) }
        ),
    });
    facts.extend(spec.due().map(|due| message!("board-due", time = due)));
    facts.extend(jobs::queue(page, spec));
    let offered = match question.map(|question| question.occasion) {
        Some(Occasion::FreeRoom(node)) => Some(node),
        _ => page.frame.offered_node(),
    };
    let hosts: Vec<&str> = request.near.iter().map(|place| &**place).filter(|place| !place.starts_with('/')).collect();
    match offered.map(|node| &**page.frame.names().node(node)) {
        Some(host) if hosts.contains(&host) => facts.push(message!("board-data-here")),
        _ if hosts.is_empty() => {}
        _ => facts.push(message!("board-data-at", places = hosts.join(", "))),
    }
    facts
}
