//! The ApplicationMaster in focus, with its tasks and its own choice.

use yarnscope::engine::model::{AppId, Label, Locality, Message, NodeId, Role};
use yarnscope::engine::sim::{AppStatus, JobStatus, ReduceHold, TaskCounts, TaskState};
use yarnscope::engine::trace::Step;
use yarnscope::explain::labels;
use yarnscope::explain::protocol::Actor;
use yarnscope::explain::tasks::{RowKind, TaskRow, started, task_rows};
use yarnscope::message;
use yew::prelude::*;

use super::Scene;
use super::draw::{self, Rect, SMALL_TEXT, TEXT, TINY_TEXT, bold_width, first_fitting, fitted, text_width};
use crate::state::{Action, Selection, Tab};

pub const ROOMY: f64 = 112.0;
pub const TIGHT: f64 = 76.0;
const ROW_LABEL: f64 = 70.0;
/// The least pitch of a task with its number, and of one without.
const NUMBERED: f64 = 17.0;
const NARROWEST: f64 = 5.0;

pub fn node_of(scene: &Scene, app: AppId) -> Option<NodeId> {
    let mut nodes = scene.page.frame.snapshot.live_nodes();
    nodes.find(|node| node.containers.iter().any(|one| one.is_am && one.id.app == app)).map(|node| node.id)
}

pub fn draw(scene: &Scene, place: Rect) -> Html {
    let page = scene.page;
    let inside = place.inset(12.0, 0.0);
    let Some(app) = scene.app else {
        return html! {
            <g class="actor with-am">
                {draw::rect("am absent", place, 9.0)}
                {draw::term("muted strong", "master", inside.x, place.y + 18.0, page.say(message!("am-title")))}
                {draw::text("muted small", inside.x, place.y + 42.0, fitted(&page.say(message!("am-none")), inside.width, SMALL_TEXT))}
            </g>
        };
    };
    let (life, is_roomy) = (page.frame.snapshot.apps[app.0].life, place.height >= ROOMY);
    let rows = task_rows(&page.frame, app);
    let (top, pitch) = if is_roomy { (33.0, 27.0) } else { (28.0, 22.0) };
    let row = |(index, row): (usize, &TaskRow)| {
        self::row(scene, row, Rect { y: place.y + top + pitch * index as f64, height: pitch - 4.0, ..inside })
    };
    let note = (is_roomy || rows.len() == 1).then(|| {
        let wordings = notes(scene, app, &rows).into_iter().map(|note| page.say(note));
        draw::text("muted small", inside.x, place.bottom() - 14.0, first_fitting(wordings, inside.width, SMALL_TEXT))
    });
    let is_speaking = scene.headline.rpcs.iter().any(|rpc| [rpc.from, rpc.to].contains(&Actor::Am(app)));
    let is_absent = !matches!(life, AppStatus::Starting | AppStatus::Running | AppStatus::Finishing(_));
    html! {
        <g class="actor with-am tinted pick" ~style={page.app_colour(app).style()} onclick={page.on(Action::Select(Some(Selection::App(app)), Tab::Details))}>
            {draw::rect(classes!("am", is_absent.then_some("absent"), is_speaking.then_some("focus")), place, 9.0)}
            {title(scene, app, Rect { height: top + 2.0, ..inside })}
            {for rows.iter().enumerate().map(row)}
            {note}
        </g>
    }
}

fn title(scene: &Scene, app: AppId, line: Rect) -> Html {
    let (page, y) = (scene.page, line.centre().1);
    let names = page.frame.names();
    let host =
        node_of(scene, app).map(|node| page.say(message!("am-on-node", node = names.node(node)))).unwrap_or_default();
    let name = draw::abridged(names.app(app), line.width * 0.5, TEXT + 1.0);
    let rest = line.split_at(bold_width(&name, TEXT)).1;
    let wordings = [message!("am-title"), message!("stage-master")].map(|wording| page.say(wording));
    let role = first_fitting(wordings, rest.width, SMALL_TEXT);
    let host = first_fitting([host], rest.width - text_width(&role, SMALL_TEXT) - 4.0, SMALL_TEXT);
    html! {
        <>
            <text x={draw::number(line.x)} y={draw::number(y)}>
                <tspan class="strong toned">{name}</tspan><tspan class="small" dx="7" data-term="master">{role}</tspan>
            </text>
            {draw::text("muted small end", line.right(), y, host)}
        </>
    }
}

fn row(scene: &Scene, row: &TaskRow, place: Rect) -> Html {
    let page = scene.page;
    let label = match row.kind {
        RowKind::Of(role) => labels::plural(role),
        RowKind::Stage(_, 0 | 1) => message!("am-tasks"),
        RowKind::Stage(stage, _) => message!("am-stage", stage = stage),
    };
    let (area, counts) = (place.split_at(ROW_LABEL).1, row.counts);
    let pitch = ((area.width + 2.0) / f64::from(counts.total.max(1))).min(36.0);
    let chosen = scene.step().and_then(started).filter(|(_, label)| row.holds(*label));
    // Where the numbers are not known, the tasks stand in the order of their states.
    let chosen = chosen.map(|(_, label)| {
        label.filter(|_| !row.states.is_empty()).map_or(counts.done + counts.running, |label| label.number)
    });
    let cell = |(index, state): (usize, TaskState)| {
        let (number, gap) = (index as u32 + 1, if pitch >= NUMBERED { 3.0 } else { 1.5 });
        let cell = Rect { x: area.x + pitch * index as f64, width: pitch - gap, ..area };
        let has_number = pitch >= NUMBERED && !row.states.is_empty();
        html! {
            <g class={classes!("am-task", class(state), (chosen == Some(number)).then_some("chosen"))}>
                {draw::rect("", cell, (pitch / 5.0).min(4.0))}
                if has_number { {draw::text("middle tiny", cell.centre().0, cell.centre().1, number.to_string())} }
            </g>
        }
    };
    let by_state = by_state(counts).into_iter().flat_map(|(state, count)| std::iter::repeat_n(state, count as usize));
    let cells: Html = match row.states.is_empty() {
        _ if pitch < NARROWEST => bar(counts, area),
        true => by_state.enumerate().map(cell).collect(),
        false => row.states.iter().copied().enumerate().map(cell).collect(),
    };
    html! {
        <g>
            {draw::text("muted small", place.x, place.centre().1, fitted(&page.say(label), ROW_LABEL, TINY_TEXT))}
            {cells}
        </g>
    }
}

fn bar(counts: TaskCounts, area: Rect) -> Html {
    let mut rest = area;
    let part = |(state, count): (TaskState, u32)| {
        let (own, after) = rest.split_at(area.width * f64::from(count) / f64::from(counts.total));
        rest = after;
        (count > 0).then(|| html!(<g class={classes!("am-task", class(state))}>{draw::rect("", own, 2.0)}</g>))
    };
    by_state(counts).into_iter().filter_map(part).collect()
}

fn by_state(counts: TaskCounts) -> [(TaskState, u32); 4] {
    use TaskState::*;
    [(Done, counts.done), (Running, counts.running), (Requested, counts.requested), (HeldBack, counts.held_back)]
}

pub fn class(state: TaskState) -> &'static str {
    match state {
        TaskState::Done => "is-done",
        TaskState::Running => "is-running",
        TaskState::Requested => "is-requested",
        TaskState::HeldBack => "is-held-back",
    }
}

/// Ever shorter wordings of what it does now.
fn notes(scene: &Scene, app: AppId, rows: &[TaskRow]) -> Vec<Message> {
    let frame = &scene.page.frame;
    let counts = rows.iter().filter(|row| row.kind != RowKind::Of(Role::Executor)).map(|row| row.counts);
    let sum = |count: fn(TaskCounts) -> u32| counts.clone().map(count).sum::<u32>();
    let (done, running, waiting) = (sum(|it| it.done), sum(|it| it.running), sum(|it| it.requested + it.held_back));
    let tally =
        ["am-tally", "am-tally-short"].map(|id| message!(id, done = done, running = running, waiting = waiting));
    let own = match (frame.snapshot.apps[app.0].life, scene.step(), frame.after.job_status(app)) {
        (AppStatus::Accepted, ..) => return vec![message!("am-waits")],
        (AppStatus::Starting, ..) => return vec![message!("am-starts")],
        (AppStatus::Running, Some(&Step::TaskStarted { container, node, task, label, near_data, .. }), _)
            if container.app == app =>
        {
            choice(scene, label, task, node, near_data)
        }
        (AppStatus::Running, _, Some(JobStatus::MapReduce(status))) => match status.hold {
            Some(ReduceHold::SlowStart { needed }) => {
                vec![message!("am-slow-start", needed = needed, done = status.maps.done)]
            }
            _ => Vec::new(),
        },
        (AppStatus::Running, ..) => Vec::new(),
        _ => return vec![message!("am-ended")],
    };
    own.into_iter().chain(tally).collect()
}

fn choice(scene: &Scene, label: Option<Label>, task: u32, node: NodeId, near_data: Option<Locality>) -> Vec<Message> {
    let what = label.map_or(message!("task-numbered", task = task + 1), labels::label);
    let picks = message!("am-picks", what = what, node = scene.page.frame.names().node(node));
    let why = near_data.map(|near| match near {
        Locality::Node => message!("am-picks-node", picks = picks.clone()),
        Locality::Rack => message!("am-picks-rack", picks = picks.clone()),
        Locality::Any => message!("am-picks-remote", picks = picks.clone()),
    });
    why.into_iter().chain([picks]).collect()
}
