//! The stage: the client, the nodes, an ApplicationMaster and the ResourceManager, and what passes between them.
//!
//! It is one SVG picture, with the sliders and buttons laid over it in HTML.

mod am;
mod board;
mod card;
mod cluster;
mod controls;
mod draw;
mod heat;
mod layout;
mod legend;
mod messages;
mod node;
mod scene;
mod scroll;
mod tree;

pub use card::app_status;
pub use draw::text_width;
pub use legend::legend;
use yarnscope::message;
use yew::prelude::*;

use self::board::Board;
use self::draw::Rect;
use self::layout::{Layout, SIDE_BY_SIDE};
use self::scene::Scene;
use self::scroll::{Scrolling, use_scroll};
use crate::hooks::use_size;
use crate::page::Props;

/// The size at which labels are 16 px. A larger stage is magnified.
const NATURAL: (f64, f64) = (1080.0, 500.0);
/// A compact view shrinks the stage within these scales, to give it this height.
const EMBEDDED_SCALE: (f64, f64) = (0.66, 0.82);
const EMBEDDED_HEIGHT: f64 = 365.0;
/// Any stage that is lower than this is shrunk too.
const SHORT: f64 = 370.0;
const BOARD_GAP: f64 = 8.0;
/// Room for the glow around what is in focus.
const MARGIN: f64 = 4.0;

#[component]
pub fn Stage(Props { page }: &Props) -> Html {
    let viewport = use_node_ref();
    let (width, height) = use_size(&viewport);
    let app_in_focus = use_mut_ref(|| None);
    let scene = Scene::new(page, *app_in_focus.borrow(), width);
    app_in_focus.replace(scene.app);
    // Cards hold still under a hand or the keyboard's focus, and in Play until the sentence changes.
    let is_handled = use_state_eq(|| false);
    let orders = use_mut_ref(|| (None, tree::Orders::new()));
    let is_held = *is_handled || page.drag.is_some();
    let told = Some(scene.headline.position);
    if !is_held && (!page.is_time_flowing() || orders.borrow().0 != told) {
        orders.replace((told, tree::orders(&page.frame)));
    }

    let scale = if page.is_embedded {
        (height / EMBEDDED_HEIGHT).clamp(EMBEDDED_SCALE.0, EMBEDDED_SCALE.1)
    } else if height < SHORT {
        (height / SHORT).max(if width >= SIDE_BY_SIDE { EMBEDDED_SCALE.0 } else { EMBEDDED_SCALE.1 })
    } else {
        (width / NATURAL.0).min(height / NATURAL.1).clamp(1.0, 1.6)
    };
    let room = Rect::new(MARGIN, 2.0, (width / scale - 2.0 * MARGIN).max(280.0), height / scale - MARGIN - 2.0);
    let board = Board::of(page).map(|board| (board, board.height(page, room.width)));
    let (taken, is_stacked) = (board.map_or(0.0, |(_, height)| height + BOARD_GAP), room.width < SIDE_BY_SIDE);
    let rest = Rect { y: room.y + if is_stacked { taken } else { 0.0 }, height: room.height - taken, ..room };
    let mut layout = Layout::new(&scene, rest, &orders.borrow().1);
    // On a phone the board comes first. Elsewhere it keeps to the foot, and holds still while cards come and go.
    let top = if is_stacked { room.y } else { layout.bottom().max(rest.bottom()) + BOARD_GAP };
    let board = board.map(|(board, height)| (board, Rect { y: top, height, ..room }));
    let bottom = board.map_or(layout.bottom(), |(_, area)| area.bottom().max(layout.bottom()));
    let size = (room.width + 2.0 * MARGIN, bottom + MARGIN);

    let focus =
        layout.focus(&scene, room.height).map(|(top, bottom)| (top * scale, bottom * scale)).filter(|_| !is_held);
    let extent = (size.1 * scale).floor();
    let scrolling = Scrolling { focus, height, extent, jumps: layout.tree.is_crowded() };
    let (scrolled, onscroll) = use_scroll(&viewport, scene.headline.position, scrolling);
    if !is_stacked {
        layout.follow(Rect { y: scrolled / scale, height: rest.bottom() + 1.0, ..rest }, &scene);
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
                            {messages::heartbeats(&scene, &layout)}
                            {layout.tree.draw(&scene)}
                            {messages::client(&scene, layout.client)}
                            {layout.am.map(|place| am::draw(&scene, place))}
                            {layout.cluster.draw(&scene, &layout.tree)}
                            {messages::draw(&scene, &layout)}
                            {board.map(|(board, area)| board.draw(&scene, area))}
                        </svg>
                        {controls::draw(&scene, &layout.tree, &on_handle)}
                    </div>
                </div>
            }
        </div>
    }
}
