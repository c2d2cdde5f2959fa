//! One container on its node.

use yarnscope::engine::model::{ContainerId, Label, Role, Time};
use yarnscope::engine::scheduler::ContainerState;
use yarnscope::engine::sim::{ContainerView, Slots};
use yarnscope::explain::labels;
use yarnscope::message;
use yew::prelude::*;

use crate::stage::Scene;
use crate::stage::draw::{self, Rect, SMALL_TEXT, TEXT, TINY_TEXT, first_fitting, text_width};
use crate::state::{Action, Selection, Tab};

/// From this height on, there is room for the application's name above a label.
const TWO_LINES: f64 = 46.0;

/// How a container looks. The legend draws them too.
pub enum Look {
    /// From 0 to 1.
    Task(f64),
    /// A reduce that cannot get on before the maps have ended.
    Waiting,
    Executor(Slots),
    Am,
    Allocated,
    /// Its task has ended, but the ResourceManager has yet to hear of it.
    Done,
    /// What is left of the warning, from 1 to 0.
    Marked(f64),
    Killed,
    Reserved,
    Free,
    /// Free memory on a node that has no free vcore.
    Unusable,
}

pub fn draw(scene: &Scene, container: &ContainerView, slot: Rect, class: &'static str) -> Html {
    let (page, now) = (scene.page, scene.page.now());
    let app = page.frame.names().app(container.id.app);
    let label = label_of(scene, container);
    let named = || match label {
        Some(label) => {
            vec![page.say(labels::label(label)), page.say(labels::short_label(label)), label.number.to_string()]
        }
        None => abbreviations(app),
    };
    let warning = container.marked_at.zip(container.kill_at);
    let (look, wordings) = match (container.state, container.exit, warning, container.slots, container.task) {
        (ContainerState::Stopping, ..) => (Look::Killed, vec![page.say(message!("stage-killed")), "✕".to_owned()]),
        (_, Some(exit), ..) => {
            let exit = exit.to_string();
            (Look::Killed, vec![page.say(message!("stage-exit", exit = &exit)), exit, "✕".to_owned()])
        }
        (.., Some((warned, kill_at)), _, _) => {
            let seconds = (kill_at - now).seconds().ceil().max(0.0);
            let wordings =
                [message!("stage-kill-in", seconds = seconds), message!("stage-kill-in-short", seconds = seconds)];
            (
                Look::Marked(1.0 - fraction(now - warned, kill_at - warned)),
                wordings.map(|wording| page.say(wording)).into_iter().chain([seconds.to_string()]).collect(),
            )
        }
        _ if container.is_am && label.is_some() => (Look::Am, named()[..2].to_vec()),
        (.., Some(slots), _) => (Look::Executor(slots), named()),
        _ if container.waits_for_maps() => (Look::Waiting, named()),
        _ if container.is_am => (Look::Am, abbreviations(&page.say(message!("stage-master")))),
        (.., Some((_, end))) if end <= now => (Look::Done, vec![page.say(message!("stage-done")), "✓".to_owned()]),
        (.., Some((start, end))) => (Look::Task(fraction(now - start, end - start)), named()),
        _ => (Look::Allocated, named()),
    };
    // The label has taken the place of the application's name.
    let owner = if container.label.is_some() && look.shows_owner() { abbreviations(app) } else { Vec::new() };
    let title = [
        Some(page.frame.names().container(container.id)),
        label.map(|label| page.say(labels::label(label))),
        Some(page.show(container.size)),
    ];
    let is_focus =
        scene.about.container == Some(container.id) || page.selection == Some(Selection::Container(container.id));
    let select = page.on(Action::Select(Some(Selection::Container(container.id)), Tab::Details));
    let style = slot.placement() + &page.app_colour(container.id.app).style();
    html! {
        <g key={key(container.id)} class={classes!("container", "tinted", "pick", class, is_focus.then_some("focus"))} ~style={style} onclick={select}>
            <title>{title.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</title>
            {owned_block(&look, slot.local(), wordings, owner)}
        </g>
    }
}

/// The driver has no launch of its own, and so no label.
fn label_of(scene: &Scene, container: &ContainerView) -> Option<Label> {
    let role = scene.page.run.scenario.apps[container.id.app.0].role_of(container.key);
    container.label.or((role == Some(Role::Driver)).then_some(Label { role: Role::Driver, number: 1 }))
}

impl Look {
    /// Whether it is worded by what runs in it, and not by a notice.
    fn shows_owner(&self) -> bool {
        matches!(self, Self::Task(_) | Self::Waiting | Self::Executor(_))
    }
}

/// A container's shape, with the first of its wordings that fits.
pub fn block(look: &Look, area: Rect, wordings: impl IntoIterator<Item = String>) -> Html {
    owned_block(look, area, wordings.into_iter().collect(), Vec::new())
}

/// The same, with the first of its owner's names that fits above that.
fn owned_block(look: &Look, area: Rect, wordings: Vec<String>, owner: Vec<String>) -> Html {
    let (class, filled) = match *look {
        Look::Task(progress) => ("task", Some(progress)),
        Look::Marked(left) => ("marked", Some(left)),
        Look::Waiting => ("waiting", None),
        Look::Executor(slots) => (if slots.busy == 0 { "waiting" } else { "task" }, None),
        Look::Am => ("master", None),
        Look::Allocated => ("granted", None),
        Look::Done => ("done", None),
        Look::Killed => ("killed", None),
        Look::Reserved => ("reserved", None),
        Look::Free => ("free", None),
        Look::Unusable => ("unusable", None),
    };
    // A name is better small than cut; a notice has a shorter wording to fall back on.
    let smallest =
        if look.shows_owner() || matches!(look, Look::Allocated | Look::Am) { TINY_TEXT } else { SMALL_TEXT };
    let label = first_fitting(wordings, area.width - 2.0, smallest);
    let sizes = [(TEXT, ""), (SMALL_TEXT, "small")];
    let size = sizes
        .into_iter()
        .find(|&(size, _)| text_width(&label, size) <= area.width - 5.0)
        .map_or("tiny", |(_, class)| class);
    let strip = Rect::new(4.0, area.height - 7.0, area.width - 8.0, 3.5);
    let has_strip = area.width > 14.0 && area.height > 34.0;
    let owner = Some(first_fitting(owner, area.width - 6.0, TINY_TEXT))
        .filter(|name| !name.is_empty() && area.height >= TWO_LINES);
    let middle = area.height / 2.0 + if owner.is_some() { 4.0 } else { -1.0 };
    html! {
        <g class={classes!("block", class)}>
            {draw::rect("body", area, (area.width / 4.0).min(6.0))}
            if matches!(look, Look::Reserved | Look::Unusable) { {draw::rect("hatch", area, 6.0)} }
            if let Some(filled) = filled.filter(|_| has_strip) {
                {draw::rect("strip", strip, 2.0)}
                {draw::rect("progress", Rect { width: strip.width * filled, ..strip }, 2.0)}
            }
            if let (Look::Executor(slots), true) = (look, has_strip) { {task_slots(*slots, strip)} }
            {owner.map(|name| draw::text("middle tiny owner", area.width / 2.0, middle - 15.0, name))}
            {draw::text(classes!("middle", size), area.width / 2.0, middle, label)}
        </g>
    }
}

/// A mark for each slot, or one bar where they would be too narrow.
fn task_slots(Slots { busy, total }: Slots, strip: Rect) -> Html {
    const GAP: f64 = 3.0;
    let pitch = (strip.width + GAP) / f64::from(total);
    if pitch < 2.0 * GAP {
        let filled = Rect { width: strip.width * f64::from(busy) / f64::from(total), ..strip };
        return html!(<>{draw::rect("strip", strip, 2.0)}{draw::rect("progress", filled, 2.0)}</>);
    }
    let mark = |slot| Rect { x: strip.x + f64::from(slot) * pitch, width: pitch - GAP, ..strip };
    (0..total).map(|slot| draw::rect(if slot < busy { "progress" } else { "strip" }, mark(slot), 2.0)).collect()
}

/// The name, and ever less of its start. A closing number stays, since it may be all that tells two apart.
fn abbreviations(name: &str) -> Vec<String> {
    let (word, number) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let start = |length| {
        let is_marked = length > 3 && word.chars().count() > length;
        word.chars().take(length).chain(is_marked.then_some('…')).collect::<String>()
    };
    [usize::MAX, 12, 8, 6, 4, 3, 2, 1]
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
