//! Each node with its containers, to scale.

use yarnscope::engine::scheduler::{Occasion, Question};
use yarnscope::engine::sim::{ContainerView, NodeView};
use yarnscope::explain::memory;
use yarnscope::message;
use yew::prelude::*;

use crate::page::Page;
use crate::palette::Colour;

const MOST_NODES: usize = 12;
/// More vcores than this are only counted.
const MOST_DOTS: i64 = 16;

pub fn draw(page: &Page, colours: &[Colour], question: Option<&Question>) -> Html {
    let asked = match question.map(|question| question.occasion) {
        Some(Occasion::FreeRoom(node)) => Some(node),
        Some(Occasion::NoRoom(_)) => None,
        None => page.headline().about.node,
    };
    let all: Vec<&NodeView> = page.frame.snapshot.live_nodes().collect();
    let shown = all.chunks(MOST_NODES).find(|some| some.iter().any(|node| Some(node.id) == asked));
    let shown = shown.or(all.chunks(MOST_NODES).next()).unwrap_or_default();
    let one = |node: &&NodeView| {
        let usage = message!("board-node-use", used = memory(node.used()), total = memory(node.total));
        html! {
            <section key={node.id.index()} class={classes!("board-card", "board-node", (Some(node.id) == asked).then_some("asked"))}>
                <div class="board-top">
                    <h2>{&**page.frame.names().node(node.id)}</h2>
                    {vcores(page, colours, node)}
                    <span class="muted">{page.say(usage)}</span>
                </div>
                <div class="board-slots">
                    <>{for node.containers.iter().map(|it| container(page, colours, node, it))}</>
                    if let Some(held) = &node.reservation {
                        <div class="board-reserved tinted" ~style={colours[held.id.app.0].style()}>
                            {page.say(message!("board-reserved", app = page.frame.names().app(held.id.app)))}
                        </div>
                    }
                </div>
            </section>
        }
    };
    html!(<div class="board-nodes">{for shown.iter().map(one)}</div>)
}

fn container(page: &Page, colours: &[Colour], node: &NodeView, container: &ContainerView) -> Html {
    let (id, name) = (container.id, page.frame.names().app(container.id.app).to_string());
    let width = 100.0 * container.size.memory() as f64 / node.total.memory().max(1) as f64;
    let done =
        container.task.map_or(0.0, |(from, to)| (page.now() - from).seconds() / (to - from).seconds().max(0.001));
    let style = format!("{}width:{width:.2}%;--done:{:.0}%", colours[id.app.0].style(), 100.0 * done.clamp(0.0, 1.0));
    html!(<div key={format!("{} {} {}", id.app.0, id.attempt, id.number)} class="board-container" title={name.clone()} ~style={style}><span>{name}</span></div>)
}

fn vcores(page: &Page, colours: &[Colour], node: &NodeView) -> Html {
    let (used, total) = (node.used().vcores(), node.total.vcores());
    let count = page.say(message!("board-node-use", used = used, total = total));
    let taken = node.containers.iter().flat_map(|it| (0..it.size.vcores()).map(|_| Some(colours[it.id.app.0].style())));
    let dots = taken
        .chain(std::iter::repeat(None))
        .take(total as usize)
        .map(|style| html!(<i ~style={style.unwrap_or_default()} />));
    html! {
        <span class="board-vcores muted">
            {page.say(message!("board-vcores"))}{" "}
            if total > MOST_DOTS { {count} } else { <span role="img" aria-label={count}>{for dots}</span> }
        </span>
    }
}
