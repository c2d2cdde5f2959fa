//! One container on its node.

use yarnscope::engine::model::{ContainerId, Time};
use yarnscope::engine::scheduler::ContainerState;
use yarnscope::engine::sim::ContainerView;
use yarnscope::message;
use yew::prelude::*;

use crate::stage::Scene;
use crate::stage::draw::{self, Rect, SMALL_TEXT, TEXT, TINY_TEXT, first_fitting, text_width};
use crate::state::{Action, Selection, Tab};

/// How a container looks. The legend draws them too.
pub enum Look {
    /// From 0 to 1.
    Task(f64),
    Am,
    Allocated,
    /// Its task has ended, but the ResourceManager has yet to hear of it.
    Done,
    /// What is left of the warning, from 1 to 0.
    Marked(f64),
    Killed,
    Reserved,
    Free,
}

pub fn draw(scene: &Scene, container: &ContainerView, slot: Rect, class: &'static str) -> Html {
    let (page, now) = (scene.page, scene.page.frame.snapshot.time);
    let app = page.frame.names().app(container.id.app);
    let named = || abbreviations(app);
    let warning = container.marked_at.zip(container.kill_at);
    let (look, wordings) = match (container.state, container.exit, warning, container.task) {
        (ContainerState::Stopping, ..) => (Look::Killed, vec![page.say(message!("stage-killed")), "✕".to_owned()]),
        (_, Some(exit), ..) => {
            let exit = exit.to_string();
            (Look::Killed, vec![page.say(message!("stage-exit", exit = &exit)), exit, "✕".to_owned()])
        }
        (.., Some((warned, kill_at)), _) => {
            let seconds = (kill_at - now).seconds().ceil().max(0.0);
            let wordings =
                [message!("stage-kill-in", seconds = seconds), message!("stage-kill-in-short", seconds = seconds)];
            (
                Look::Marked(1.0 - fraction(now - warned, kill_at - warned)),
                wordings.map(|wording| page.say(wording)).into_iter().chain([seconds.to_string()]).collect(),
            )
        }
        _ if container.is_am => (Look::Am, abbreviations(&page.say(message!("stage-master")))),
        (.., Some((_, end))) if end <= now => (Look::Done, vec![page.say(message!("stage-done")), "✓".to_owned()]),
        (.., Some((start, end))) => (Look::Task(fraction(now - start, end - start)), named()),
        _ => (Look::Allocated, named()),
    };
    let is_focus =
        scene.about.container == Some(container.id) || page.selection == Some(Selection::Container(container.id));
    let select = page.on(Action::Select(Some(Selection::Container(container.id)), Tab::Details));
    let style = slot.placement() + &page.app_colour(container.id.app).style();
    html! {
        <g key={key(container.id)} class={classes!("container", "tinted", "pick", class, is_focus.then_some("focus"))} ~style={style} onclick={select}>
            <title>{format!("{} · {}", page.frame.names().container(container.id), page.show(container.size))}</title>
            {block(&look, slot.local(), wordings)}
        </g>
    }
}

/// A container's shape, with the first of its wordings that fits.
pub fn block(look: &Look, area: Rect, wordings: impl IntoIterator<Item = String>) -> Html {
    let (class, filled) = match *look {
        Look::Task(progress) => ("task", Some(progress)),
        Look::Marked(left) => ("marked", Some(left)),
        Look::Am => ("master", None),
        Look::Allocated => ("granted", None),
        Look::Done => ("done", None),
        Look::Killed => ("killed", None),
        Look::Reserved => ("reserved", None),
        Look::Free => ("free", None),
    };
    // A name is better small than cut; a notice has a shorter wording to fall back on.
    let smallest = if matches!(look, Look::Task(_) | Look::Allocated | Look::Am) { TINY_TEXT } else { SMALL_TEXT };
    let label = first_fitting(wordings, area.width - 2.0, smallest);
    let sizes = [(TEXT, ""), (SMALL_TEXT, "small")];
    let size = sizes
        .into_iter()
        .find(|&(size, _)| text_width(&label, size) <= area.width - 5.0)
        .map_or("tiny", |(_, class)| class);
    let strip = Rect::new(4.0, area.height - 7.0, area.width - 8.0, 3.5);
    html! {
        <g class={classes!("block", class)}>
            {draw::rect("body", area, (area.width / 4.0).min(6.0))}
            if matches!(look, Look::Reserved) { {draw::rect("hatch", area, 6.0)} }
            if let Some(filled) = filled.filter(|_| area.width > 14.0 && area.height > 34.0) {
                {draw::rect("strip", strip, 2.0)}
                {draw::rect("progress", Rect { width: strip.width * filled, ..strip }, 2.0)}
            }
            {draw::text(classes!("middle", size), area.width / 2.0, area.height / 2.0 - 1.0, label)}
        </g>
    }
}

/// The name, and ever less of its start. A closing number stays, since it may be all that tells two apart.
fn abbreviations(name: &str) -> Vec<String> {
    let (word, number) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let start = |length| word.chars().take(length).collect::<String>();
    [usize::MAX, 12, 8, 5, 3, 2, 1]
        .map(|length| start(length) + number)
        .into_iter()
        .chain([number.to_owned()])
        .collect()
}

fn fraction(part: Time, whole: Time) -> f64 {
    if whole > Time::ZERO { (part.seconds() / whole.seconds()).clamp(0.0, 1.0) } else { 1.0 }
}

pub fn key(id: ContainerId) -> String {
    format!("{} {} {}", id.app.0, id.attempt, id.number)
}
