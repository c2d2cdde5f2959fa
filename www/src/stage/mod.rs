//! The stage: nodes on the left, the ResourceManager's queues on the right, and what passes between them.
//!
//! It is one SVG picture, with the sliders and buttons laid over it in HTML.

mod board;
mod card;
mod cluster;
mod controls;
mod draw;
mod heat;
mod legend;
mod node;
mod pulse;
mod scroll;
mod tree;

pub use card::app_status;
pub use legend::legend;
use yarnscope::engine::model::AppId;
use yarnscope::engine::trace::models::Urgency;
use yarnscope::explain::{Subject, subject};
use yarnscope::message;
use yew::prelude::*;

use self::board::Board;
use self::cluster::ClusterPlan;
use self::draw::Rect;
use self::scroll::{Scrolling, use_scroll};
use self::tree::TreePlan;
use crate::hooks::use_size;
use crate::page::{Page, Props};

/// The size at which labels are 16 px. A larger stage is magnified.
const NATURAL: (f64, f64) = (860.0, 450.0);
const EMBEDDED_SCALE: f64 = 0.84;
/// Below this width the cluster goes above the queues, and the page scrolls instead of the stage.
const SIDE_BY_SIDE: f64 = 620.0;
const GAP: f64 = 44.0;
const BOARD_GAP: f64 = 8.0;
/// Room for the glow around what is in focus.
const MARGIN: f64 = 4.0;

/// What the shown step is about.
struct Scene<'a> {
    page: &'a Page,
    about: Subject,
    counts_vcores: bool,
    /// Under the deadline scheduler, the most urgent first.
    urgencies: Vec<(AppId, Urgency)>,
}

impl<'a> Scene<'a> {
    fn new(page: &'a Page) -> Self {
        let mut about = page.frame.step().map(subject).unwrap_or_default();
        about.node = about.node.or(page.frame.offered_node());
        about.queue = about.queue.or_else(|| page.frame.snapshot.apps.get(about.app?.0)?.queue);
        Self {
            page,
            about,
            counts_vcores: page.frame.after.counts_vcores(),
            urgencies: if page.hides_keys() { Vec::new() } else { page.frame.urgencies() },
        }
    }

    fn urgency(&self, app: AppId) -> Option<Urgency> {
        self.urgencies.iter().find(|(other, _)| *other == app).map(|&(_, urgency)| urgency)
    }
}

#[component]
pub fn Stage(Props { page }: &Props) -> Html {
    let viewport = use_node_ref();
    let (width, height) = use_size(&viewport);
    // Cards hold still under a hand or the keyboard's focus; only their ranks change.
    let is_handled = use_state_eq(|| false);
    let orders = use_mut_ref(tree::Orders::new);
    let is_held = *is_handled || page.drag.is_some();
    if !is_held {
        *orders.borrow_mut() = tree::orders(&page.frame);
    }

    let scale =
        if page.is_embedded { EMBEDDED_SCALE } else { (width / NATURAL.0).min(height / NATURAL.1).clamp(1.0, 1.5) };
    let room = Rect::new(MARGIN, 0.0, (width / scale - 2.0 * MARGIN).max(280.0), height / scale - MARGIN);
    let scene = Scene::new(page);
    let board = Board::of(page).map(|board| (board, board.height(page, room.width)));
    let (taken, is_stacked) = (board.map_or(0.0, |(_, height)| height + BOARD_GAP), room.width < SIDE_BY_SIDE);
    let rest = Rect { y: if is_stacked { taken } else { 0.0 }, height: room.height - taken, ..room };
    let (mut cluster, mut tree) = plan(&scene, rest, &orders.borrow());
    let bottom = cluster.area.bottom().max(tree.area.bottom());
    // On a phone the board comes first. Elsewhere it keeps to the foot, and holds still while cards come and go.
    let top = if is_stacked { 0.0 } else { bottom.max(rest.bottom()) + BOARD_GAP };
    let board = board.map(|(board, height)| (board, Rect { y: top, height, ..room }));
    let size = (room.width + 2.0 * MARGIN, board.map_or(bottom, |(_, area)| area.bottom().max(bottom)) + MARGIN);

    let focus = tree.focus(&scene).map(|card| (card.y * scale, card.bottom() * scale)).filter(|_| !is_held);
    let extent = (size.1 * scale).floor();
    let scrolling = Scrolling { focus, height, extent, jumps: tree.is_crowded() };
    let (scrolled, onscroll) = use_scroll(&viewport, page.frame.position, scrolling);
    if !is_stacked {
        tree.keep_near(Rect { y: scrolled / scale, ..rest }, &scene);
        if cluster.area.height <= rest.height {
            cluster.shift = (scrolled / scale).min(tree.area.bottom() - cluster.area.bottom()).max(0.0);
        }
    }
    let on_handle = {
        let is_handled = is_handled.setter();
        Callback::from(move |handled| is_handled.set(handled))
    };
    html! {
        <div ref={viewport} class="stage" {onscroll}>
            if width > 0.0 {
                <div class="stage-extent" ~style={format!("height:{extent}px")}>
                    <div class="stage-canvas" ~style={format!("width:{}px;scale:{scale}", size.0)}>
                        <svg class="stage-signs" role="group" aria-label={page.say(message!("stage"))} width={size.0.to_string()} height={size.1.to_string()}>
                            {draw::patterns()}
                            {tree.draw(&scene)}
                            {pulse::draw(&scene, &cluster, &tree)}
                            {cluster.draw(&scene, &tree)}
                            {board.map(|(board, area)| board.draw(&scene, area))}
                        </svg>
                        {controls::draw(&scene, &tree, &on_handle)}
                    </div>
                </div>
            }
        </div>
    }
}

fn plan(scene: &Scene, room: Rect, orders: &tree::Orders) -> (ClusterPlan, TreePlan) {
    if room.width < SIDE_BY_SIDE {
        let cluster = ClusterPlan::new(scene, Rect { width: room.width - 16.0, height: 184.0, ..room });
        let below = Rect { y: cluster.area.bottom() + 10.0, height: 350.0, ..room };
        return (cluster, TreePlan::new(scene, below, orders));
    }
    let share = if scene.page.is_embedded { 0.36 } else { 0.41 };
    let (left, right) = room.split_at((room.width * share).min(520.0));
    (ClusterPlan::new(scene, left), TreePlan::new(scene, right.split_at(GAP).1, orders))
}
