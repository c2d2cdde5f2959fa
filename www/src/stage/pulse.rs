//! A heartbeat on its way from its node to the ResourceManager.

use yarnscope::engine::trace::Phase;
use yarnscope::explain::phase;
use yew::prelude::*;

use super::Scene;
use super::cluster::ClusterPlan;
use super::tree::TreePlan;

/// The line leads to the card in focus, or else to root. The pulse runs along it once a heartbeat.
pub fn draw(scene: &Scene, cluster: &ClusterPlan, tree: &TreePlan) -> Html {
    let Some(node) = scene.page.frame.offered_node() else { return html!(<g />) };
    let Some(from) = cluster.place_of(node) else { return html!(<g />) };
    let (x, y) = (from.right(), from.centre().1);
    let (path, tip) = if tree.root.x > x {
        let offered = tree.focus(scene).filter(|_| !is_report(scene));
        let (to_x, to_y) =
            offered.map_or((tree.root.x, tree.root.y + 17.0), |card| (card.x, card.y + (card.height / 2.0).min(54.0)));
        let bend = (x + tree.root.x) / 2.0;
        (
            format!("M{x} {y}C{} {y} {} {to_y} {} {to_y}", bend + 10.0, bend - 16.0, to_x - 8.0),
            format!("M{to_x} {to_y}l-10 -6v12z"),
        )
    } else {
        let (to_x, to_y) = (tree.root.right() - 7.0, tree.root.y);
        (format!("M{x} {y}Q{to_x} {y} {to_x} {}V{}", y + 14.0, to_y - 8.0), format!("M{to_x} {to_y}l-6 -10h12z"))
    };
    let position = scene.page.frame.position;
    html! {
        <g>
            <g key={format!("{} {}", position.time.millis(), position.event)} class={classes!("heartbeat", scene.page.is_playing.then_some("in-turn"))}>
                <path class="wire" d={path.clone()} />
                <path class="tip" d={tip} />
                <circle class="pulse" r="7" ~style={format!("offset-path:path('{path}')")} />
            </g>
        </g>
    }
}

/// Whether the node is still reporting, and has not been offered to anyone yet.
fn is_report(scene: &Scene) -> bool {
    scene.page.frame.step().is_some_and(|step| phase(step) == Phase::Heartbeat)
}
