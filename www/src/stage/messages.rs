//! The client, the nodes' heartbeats, and the messages of the shown step as labelled arrows.

use yarnscope::engine::model::NodeId;
use yarnscope::explain::protocol::{Actor, Rpc, RpcKind, rpcs};
use yarnscope::message;
use yew::prelude::*;

use super::Scene;
use super::draw::{self, Rect, SMALL_TEXT, TINY_TEXT, bold_width, first_fitting, text_width};
use super::layout::Layout;
use crate::palette::Colour;

const LABEL_HEIGHT: f64 = 44.0;
const STACKED_LABEL: f64 = 150.0;
const TICKS_SHOWN: f64 = 2.5;
const TIP: f64 = 10.0;
/// From this width an arrow shows at both sides of a label that lies on it.
const WIDE: f64 = 176.0;
/// How far below its top the ResourceManager takes what is for no queue in particular.
const INLET: f64 = 84.0;

type Point = (f64, f64);

/// A curve from a sender to a receiver. Each end has a point on its actor, and the direction that leads away from it.
struct Arrow {
    from: (Point, Point),
    to: (Point, Point),
    reach: f64,
}

impl Arrow {
    fn path(&self) -> String {
        let beyond = |((x, y), (dx, dy)): (Point, Point), by: f64| format!("{:.1} {:.1}", x + dx * by, y + dy * by);
        let [start, first, second, end] =
            [(self.from, 0.0), (self.from, self.reach), (self.to, self.reach), (self.to, TIP - 2.0)]
                .map(|(end, by)| beyond(end, by));
        format!("M{start}C{first} {second} {end}")
    }

    fn tip(&self) -> String {
        let ((x, y), (dx, dy)) = self.to;
        format!("M{x:.1} {y:.1}l{} {}l{} {}z", dx * TIP - dy * 6.0, dy * TIP + dx * 6.0, dy * 12.0, -dx * 12.0)
    }
}

pub fn client(scene: &Scene, place: Rect) -> Html {
    let (page, (x, y)) = (scene.page, place.centre());
    let is_speaking = scene.headline.rpcs.iter().any(|rpc| [rpc.from, rpc.to].contains(&Actor::Client));
    let user =
        scene.app.map(|app| draw::abridged(&page.frame.snapshot.apps[app.0].user, place.width - 10.0, TINY_TEXT));
    html! {
        <g class="actor with-client">
            {draw::rect(classes!("node", "client", is_speaking.then_some("focus")), place, 9.0)}
            {draw::term("strong small middle", "client", x, y - if user.is_some() { 7.0 } else { 0.0 }, page.say(message!("stage-client")))}
            {user.map(|user| draw::text("muted tiny middle", x, y + 9.0, user))}
        </g>
    }
}

/// A faint line from each node. While time flows, each of its heartbeats runs along it.
pub fn heartbeats(scene: &Scene, layout: &Layout) -> Html {
    let page = scene.page;
    if page.frame.after.is_textbook() {
        return Html::default();
    }
    let line = |node: NodeId| {
        let path = arrow(scene, layout, (Actor::NodeManager(node), Actor::ResourceManager), None)?.path();
        let last = page.play.heartbeats.get(&node).filter(|_| page.is_time_flowing());
        let style = format!("offset-path:path('{path}')");
        Some(html! {
            <g key={node.index()}>
                <path class="heartbeat-line" d={path} />
                <g>{for last.map(|time| html!(<circle key={time.micros()} class="pulse" r="4.5" ~style={style} />))}</g>
            </g>
        })
    };
    let live = layout.cluster.drawn_nodes().filter(|node| !page.frame.snapshot.nodes[node.index()].lost);
    html!(<g class="actor with-nodes with-resource-manager">{for live.filter_map(line)}</g>)
}

pub fn draw(scene: &Scene, layout: &Layout) -> Html {
    let (page, position) = (scene.page, scene.headline.position);
    // The sentence may stay longer, but an old arrow would point at what is no longer there.
    let ticks = if page.is_time_flowing() { TICKS_SHOWN * page.speed.max(1.0) } else { 1.0 };
    let is_recent = page.now() - position.time <= page.frame.after.tick().scaled(ticks);
    let own = scene.headline.rpcs.iter().filter(|_| is_recent).cloned().map(|rpc| (rpc, position.step));
    // The scheduler's steps are its answer to the heartbeat, which stays in view meanwhile.
    let heartbeat = scene.offered_node().filter(|_| scene.headline.rpcs.is_empty()).map(|_| rpcs(&page.frame.after, 0));
    let earlier = heartbeat.into_iter().flatten().filter(|rpc| rpc.kind == RpcKind::Heartbeat);
    // The free memory that it reported may have been allocated since.
    let earlier = earlier.map(|rpc| (Rpc { content: message!("rpc-earlier", content = rpc.content), ..rpc }, 0));
    let with_arrow = |(rpc, step): (Rpc, usize)| {
        Some((arrow(scene, layout, (rpc.from, rpc.to), inlet(scene, layout, &rpc))?, rpc, step))
    };
    let sent: Vec<_> = own.chain(earlier).filter_map(with_arrow).collect();
    let places = label_places(layout, sent.iter().map(|(arrow, ..)| arrow));
    let layer = |content: &dyn Fn(usize) -> Html| {
        let message = |(index, (arrow, rpc, step)): (usize, &(Arrow, Rpc, usize))| {
            let app = scene.about.app.filter(|_| rpc.kind != RpcKind::Heartbeat);
            let colour = app.map_or(Colour::NEUTRAL, |app| page.app_colour(app)).style();
            let (start, centre) = (arrow.from.0, places[index].centre());
            let style = format!(
                "{colour}--order:{index};--from-x:{:.0}px;--from-y:{:.0}px",
                start.0 - centre.0,
                start.1 - centre.1
            );
            let actors = [rpc.from, rpc.to].map(class_of).to_vec();
            let class = classes!("rpc", "actor", "tinted", actors, (*step != position.step).then_some("earlier"));
            html!(<g key={format!("{} {} {step} {index}", position.time.micros(), position.event)} {class} ~style={style}>{content(index)}</g>)
        };
        html!(<g>{for sent.iter().enumerate().map(message)}</g>)
    };
    // No arrow is drawn over a label.
    html! {
        <>
            {layer(&|index| html!(<><path class="wire" d={sent[index].0.path()} pathLength="1" /><path class="tip" d={sent[index].0.tip()} /></>))}
            {layer(&|index| label(scene, &sent[index].1, (sent.len() > 1).then_some(index + 1), places[index]))}
        </>
    }
}

fn class_of(actor: Actor) -> &'static str {
    match actor {
        Actor::Client => "with-client",
        Actor::ResourceManager => "with-resource-manager",
        Actor::NodeManager(_) => "with-nodes",
        Actor::Am(_) => "with-am",
    }
}

/// The height of the application or the queue that the message is about.
fn inlet(scene: &Scene, layout: &Layout, rpc: &Rpc) -> Option<f64> {
    let row = scene.about.app.filter(|_| rpc.kind != RpcKind::Heartbeat).and_then(|app| layout.tree.row_of(app));
    let card = layout.tree.focus(scene).map(|card| card.y + (card.height / 2.0).min(40.0));
    row.map(|row| row.centre().1).or(card)
}

fn arrow(scene: &Scene, layout: &Layout, (from, to): (Actor, Actor), inlet: Option<f64>) -> Option<Arrow> {
    let (root, has_client) = (layout.tree.root, [from, to].contains(&Actor::Client));
    let end = |actor: Actor, other_y: f64| {
        let place = layout.place_of(actor, scene)?;
        Some(match actor {
            Actor::Client => ((place.centre().0, place.bottom()), (0.0, 1.0)),
            Actor::ResourceManager if layout.is_stacked => {
                ((if has_client { layout.client.centre().0 } else { root.right() - 8.0 }, root.y), (0.0, -1.0))
            }
            Actor::ResourceManager => ((root.x, inlet.unwrap_or(layout.between.y + INLET)), (-1.0, 0.0)),
            _ if layout.is_stacked => ((place.right(), place.centre().1 + other_y), (1.0, 0.0)),
            // The topmost node's arrows pass below the client.
            _ => {
                let lowered = (layout.client.bottom() + 14.0).min(place.bottom() - 14.0);
                ((place.right(), place.centre().1.max(lowered) + other_y), (1.0, 0.0))
            }
        })
    };
    // What comes in and what goes out stay apart, also where a node sends to its own ApplicationMaster.
    let (from, to) = (end(from, -6.0)?, end(to, 6.0)?);
    let reach = match (layout.is_stacked, has_client) {
        (true, true) => 4.0,
        (true, false) => 22.0,
        (false, true) => layout.between.width * 0.4,
        (false, false) => layout.between.width * 0.55,
    };
    Some(Arrow { from, to, reach })
}

/// Each on or just above its arrow, and clear of the client and of the others.
fn label_places<'a>(layout: &Layout, arrows: impl ExactSizeIterator<Item = &'a Arrow>) -> Vec<Rect> {
    let between = layout.between;
    if layout.is_stacked {
        let room = between.split_at(layout.client.width + 6.0).1;
        let (count, room) = (arrows.len() as f64, Rect { width: room.width - 12.0, ..room });
        let pitch = (room.width / count.max(1.0)).min(STACKED_LABEL);
        // The client's arrow is at the left, and all the others run down the right.
        let place = |(index, arrow): (usize, &Arrow)| {
            let left = if arrow.from.0.0 < room.x { room.x } else { room.right() - pitch * count };
            Rect { x: left + pitch * index as f64, width: pitch - 4.0, ..between.inset(0.0, 5.0) }
        };
        return arrows.enumerate().map(place).collect();
    }
    let mut places: Vec<Rect> = Vec::new();
    let ends: Vec<(f64, f64)> = arrows.map(|arrow| (arrow.from.0.1, arrow.to.0.1)).collect();
    for (from, to) in &ends {
        let is_level = (from - to).abs() < LABEL_HEIGHT * 1.6 && between.width < WIDE;
        let wanted = if is_level { from.min(*to) - LABEL_HEIGHT - 4.0 } else { (from + to - LABEL_HEIGHT) / 2.0 };
        let highest = layout.client.bottom() + 14.0;
        let mut y = if is_level && wanted < highest { from.max(*to) + 4.0 } else { wanted.max(highest) };
        while places.iter().any(|other| (other.y - y).abs() < LABEL_HEIGHT + 4.0) {
            y = if y - 4.0 > highest && places.iter().all(|other| other.y > y - 1.0) {
                y - 4.0
            } else {
                y + LABEL_HEIGHT * 2.0 + 8.0
            };
        }
        places.push(Rect { y, height: LABEL_HEIGHT, ..between.inset(5.0, 0.0) });
    }
    // Two that share an arrow are read from the top.
    if let ([first, second], [above, below]) = (&ends[..], &mut places[..])
        && first == second
        && above.y > below.y
    {
        std::mem::swap(above, below);
    }
    places
}

fn label(scene: &Scene, rpc: &Rpc, number: Option<usize>, room: Rect) -> Html {
    let page = scene.page;
    let name = page.say(rpc.kind.name());
    let name = number.map_or(name.clone(), |number| format!("{number}. {name}"));
    let (size, class) =
        if text_width(&name, SMALL_TEXT) <= room.width - 6.0 { (SMALL_TEXT, "small") } else { (TINY_TEXT, "tiny") };
    let content = draw::abridged(&page.narrator.say(&rpc.content), room.width - 6.0, TINY_TEXT);
    // Where the actors are stacked, a label does not lie on its arrow, so it names both ends.
    let ([from, short_from], [to, short_to]) = (actor_names(scene, rpc.from), actor_names(scene, rpc.to));
    let wordings = [format!("{from} → {to}"), format!("{short_from} → {short_to}")];
    let ends = (room.height > LABEL_HEIGHT).then(|| first_fitting(wordings, room.width - 4.0, TINY_TEXT));
    let widest = text_width(&content, TINY_TEXT).max(ends.as_ref().map_or(0.0, |ends| text_width(ends, TINY_TEXT)));
    let width = (bold_width(&name, size).max(widest) + 16.0).min(room.width);
    let (place, x) = (room.inset((room.width - width) / 2.0, 0.0), room.centre().0);
    html! {
        <g class="rpc-label">
            {draw::rect("", place, 8.0)}
            {draw::text(classes!("middle", "strong", class), x, room.y + 14.0, name)}
            {ends.map(|ends| draw::text("middle tiny", x, room.y + 30.0, ends))}
            {draw::text("middle tiny", x, room.bottom() - 12.0, content)}
        </g>
    }
}

/// In full, and short.
fn actor_names(scene: &Scene, actor: Actor) -> [String; 2] {
    let say = |id| scene.page.say(id);
    match actor {
        Actor::Client => [message!("stage-client"), message!("stage-client")].map(say),
        Actor::ResourceManager => [message!("stage-manager"), message!("stage-manager-short")].map(say),
        Actor::Am(_) => [message!("stage-master"), message!("stage-master")].map(say),
        Actor::NodeManager(node) => {
            let name = scene.page.frame.names().node(node);
            [name.to_string(), draw::abridged(name, 70.0, TINY_TEXT)]
        }
    }
}
