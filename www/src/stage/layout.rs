//! Where each actor stands: the nodes and an ApplicationMaster on one side, and the ResourceManager on the other.

use yarnscope::engine::spec::Work;
use yarnscope::engine::trace::Step;
use yarnscope::explain::protocol::Actor;

use super::cluster::ClusterPlan;
use super::draw::Rect;
use super::tree::{Orders, TreePlan};
use super::{Scene, am};
use crate::state::Selection;

/// Below this width the nodes go above the ResourceManager.
pub const SIDE_BY_SIDE: f64 = 660.0;
const SPACING: f64 = 8.0;
/// Where the actors are stacked, the arrows run down this strip at their right.
const GUTTER: f64 = 18.0;
const STACKED_BETWEEN: f64 = 66.0;
/// Enough for three nodes with their vcores.
const NODES_ALONE: f64 = 260.0;
const CLIENT: (f64, f64) = (84.0, 38.0);

pub struct Layout {
    pub cluster: ClusterPlan,
    /// `None` if the nodes need all the room.
    pub am: Option<Rect>,
    pub client: Rect,
    /// Between the two sides, for the client and the messages.
    pub between: Rect,
    pub tree: TreePlan,
    pub is_stacked: bool,
}

impl Layout {
    pub fn new(scene: &Scene, room: Rect, orders: &Orders) -> Self {
        if room.width < SIDE_BY_SIDE {
            Self::stacked(scene, room, orders)
        } else {
            Self::side_by_side(scene, room, orders)
        }
    }

    fn side_by_side(scene: &Scene, room: Rect, orders: &Orders) -> Self {
        let gap = (room.width * 0.16).clamp(128.0, 200.0);
        let (left, rest) = room.split_at(((room.width - gap) * 0.41).min(520.0));
        let (between, right) = rest.split_at(gap);
        let (cluster, am) = nodes_and_am(scene, left);
        let mut tree = TreePlan::new(scene, right, orders);
        tree.reach_down_to(am.unwrap_or(cluster.area).bottom());
        let client = Rect::new(between.x + (between.width - CLIENT.0) * 0.8, room.y, CLIENT.0, CLIENT.1);
        Self { cluster, am, client, between, tree, is_stacked: false }
    }

    fn stacked(scene: &Scene, room: Rect, orders: &Orders) -> Self {
        let height = (room.height * 0.44).clamp(232.0, 380.0);
        let left = Rect { width: room.width - GUTTER, height, ..room };
        // Until a lesson brings the ApplicationMaster on, the nodes can use its room.
        let (cluster, am) = match scene.page.hidden_actors().contains(&"am") {
            true => (ClusterPlan::new(scene, Rect { height: height.max(NODES_ALONE), ..left }), None),
            false => nodes_and_am(scene, left),
        };
        let between = Rect { y: am.unwrap_or(cluster.area).bottom(), height: STACKED_BETWEEN, ..room };
        let below = Rect { y: between.bottom(), height: (room.bottom() - between.bottom()).max(240.0), ..room };
        let client = Rect::new(room.x, between.y + 5.0, CLIENT.0, CLIENT.1);
        Self { cluster, am, client, between, tree: TreePlan::new(scene, below, orders), is_stacked: true }
    }

    pub fn bottom(&self) -> f64 {
        self.left_bottom().max(self.tree.root.bottom())
    }

    fn left_bottom(&self) -> f64 {
        self.am.unwrap_or(self.cluster.area).bottom()
    }

    /// Keeps the other actors in view while a long list of queues scrolls by.
    pub fn follow(&mut self, view: Rect, scene: &Scene) {
        self.tree.keep_near(view, scene);
        // If they are taller than the view, they first scroll to their own foot.
        let overflow = (self.left_bottom() - view.height).max(0.0);
        let shift = (view.y - overflow).min(self.tree.root.bottom() - self.left_bottom()).max(0.0);
        self.cluster.shift = shift;
        self.am.iter_mut().chain([&mut self.client, &mut self.between]).for_each(|place| place.y += shift);
    }

    /// An ApplicationMaster that has no card of its own is found on its node.
    pub fn place_of(&self, actor: Actor, scene: &Scene) -> Option<Rect> {
        match actor {
            Actor::Client => Some(self.client),
            Actor::ResourceManager => Some(self.tree.root),
            Actor::NodeManager(node) => self.cluster.place_of(node),
            Actor::Am(app) => {
                self.am.filter(|_| scene.app == Some(app)).or_else(|| self.cluster.place_of(am::node_of(scene, app)?))
            }
        }
    }

    /// The top and the bottom of what is talked about: all of it if that fits in this height, or else its main part.
    pub fn focus(&self, scene: &Scene, height: f64) -> Option<(f64, f64)> {
        let card = self.tree.focus(scene);
        if !self.is_stacked {
            return card.map(|card| (card.y, card.bottom()));
        }
        let compared = match scene.step() {
            Some(Step::QueuesSorted { ranking, .. }) => {
                ranking.waiting().take(2).map(|it| Selection::Queue(it.id)).collect()
            }
            _ => Vec::new(),
        };
        let pointed = scene.page.all_pointed().chain(compared).filter_map(|pointed| match pointed {
            Selection::Node(node) => self.cluster.place_of(node),
            other => self.tree.place_of(other),
        });
        let rpcs = &scene.headline.rpcs;
        let ends = rpcs.iter().flat_map(|rpc| [rpc.from, rpc.to]).filter(|actor| *actor != Actor::ResourceManager);
        let node = scene.about.node.and_then(|node| self.cluster.place_of(node));
        let mut places = (pointed.chain((!rpcs.is_empty()).then_some(self.between)))
            .chain(ends.filter_map(|actor| self.place_of(actor, scene)))
            .chain(card)
            .chain(node)
            .map(|place| (place.y, place.bottom()));
        let first = places.next()?;
        Some(places.fold(first, |(top, bottom), other| {
            Some((top.min(other.0), bottom.max(other.1)))
                .filter(|(top, bottom)| bottom - top <= height)
                .unwrap_or((top, bottom))
        }))
    }
}

/// The ApplicationMaster gives way before the nodes lose their names or their containers.
fn nodes_and_am(scene: &Scene, room: Rect) -> (ClusterPlan, Option<Rect>) {
    if scene.page.frame.after.is_textbook() {
        return (ClusterPlan::new(scene, room), None);
    }
    let above = |height: f64| {
        let cluster = ClusterPlan::new(scene, Rect { height: room.height - height - SPACING, ..room });
        let am = Rect { y: cluster.area.bottom() + SPACING, height, ..room };
        (cluster, Some(am))
    };
    let (roomy, tight, alone) = (above(am::ROOMY), above(am::TIGHT), ClusterPlan::new(scene, room));
    let fits = |(cluster, am): &(ClusterPlan, Option<Rect>)| {
        cluster.is_heat_map() == alone.is_heat_map() && am.is_some_and(|am| am.bottom() <= room.bottom() + 1.0)
    };
    let has_jobs = scene.page.run.scenario.apps.iter().any(|app| !matches!(app.work, Work::Stages(_)));
    if has_jobs && fits(&roomy) && roomy.0.has_tall_nodes() {
        roomy
    } else if fits(&tight) {
        tight
    } else {
        (alone, None)
    }
}
