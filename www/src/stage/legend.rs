//! Each sign of the stage, drawn by the stage's own code, with what it means.

use yarnscope::engine::model::{Label, Message, Role};
use yarnscope::engine::sim::{Slots, TaskState};
use yarnscope::explain::labels;
use yarnscope::message;
use yew::prelude::*;

use super::am;
use super::card::{Gauge, Rank, bar, rank};
use super::draw::{self, Rect};
use super::node::{Look, block};
use crate::page::Page;
use crate::palette::Colour;

pub fn legend(page: &Page) -> Html {
    let area = Rect::new(0.0, 0.0, 92.0, 40.0);
    let sample = |look, wording: Message| block(&look, area, [page.say(wording)]);
    let named = |look| block(&look, area, ["etl".to_owned()]);
    let first = |role| labels::label(Label { role, number: 1 });
    let gauge = Gauge { used: 0.35, share: Some(0.55), minimum: Some(0.2), maximum: Some(0.8), ..Gauge::default() };
    let requests =
        (0..4).map(|index| draw::rect("ask", Rect::new(12.0 + f64::from(index) * 18.0, 13.0, 13.0, 13.0), 3.0));
    let pulse =
        html!(<><path class="heartbeat-line" d="M4 20H88" /><circle class="pulse" cx="30" cy="20" r="4.5" /></>);
    let rpc = html!(<><path class="wire" d="M4 20H82" /><path class="tip" d="M92 20l-10 -6v12z" /></>);
    let task = |(index, state): (u8, TaskState)| html!(<g class={classes!("am-task", am::class(state))}>{draw::rect("", Rect::new(f64::from(index) * 23.0, 9.0, 20.0, 22.0), 4.0)}</g>);
    let tasks = (0..).zip([TaskState::Done, TaskState::Running, TaskState::Requested, TaskState::HeldBack]).map(task);
    let signs = [
        (named(Look::Task(0.6)), message!("legend-task")),
        (sample(Look::Am, message!("stage-master")), message!("legend-master")),
        (named(Look::Allocated), message!("legend-granted")),
        (sample(Look::Done, message!("stage-done")), message!("legend-done")),
        (sample(Look::Waiting, first(Role::Reduce)), message!("legend-waiting-reduce")),
        (sample(Look::Executor(Slots { busy: 3, total: 4 }), first(Role::Executor)), message!("legend-executor")),
        (sample(Look::Free, message!("stage-free-short")), message!("legend-free")),
        (sample(Look::Reserved, message!("stage-held-short")), message!("legend-reserved")),
        (sample(Look::Marked(0.7), message!("stage-kill-in", seconds = 3)), message!("legend-marked")),
        (sample(Look::Killed, message!("stage-killed")), message!("legend-killed")),
        (requests.collect(), message!("legend-ask")),
        (bar(&gauge, area.inset(0.0, 13.0)), message!("legend-bar")),
        (
            html!(<g transform="translate(24 -4)">{rank(Rank { place: Some(1), moved: 2, is_fresh: true }, 40.0)}</g>),
            message!("legend-rank"),
        ),
        (sample(Look::Unusable, message!("stage-no-vcores-short")), message!("legend-no-vcores")),
        (tasks.collect(), message!("legend-am-tasks")),
        (rpc, message!("legend-rpc")),
        (pulse, message!("legend-pulse")),
    ];
    let entry = |(sign, meaning): (Html, Message)| html!(<li><svg class="stage-signs" viewBox="-2 -2 96 44" aria-hidden="true">{draw::patterns()}{sign}</svg>{page.say(meaning)}</li>);
    html!(<ul class="legend tinted" ~style={Colour::nth(0).style()}>{for signs.map(entry)}</ul>)
}
