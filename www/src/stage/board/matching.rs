//! The second level of scheduling: an ApplicationMaster puts a task into each container, as near its data as it can.

use yarnscope::engine::model::{AppId, Locality, Message, Name};
use yarnscope::engine::sim::{Execution, NodeView};
use yarnscope::engine::spec::{AppSpec, Work};
use yarnscope::engine::trace::Step;
use yarnscope::message;
use yew::prelude::*;

use super::{Content, Scene, app_to_show, nothing_yet};
use crate::stage::draw::{self, Rect, SMALL_TEXT, TINY_TEXT, first_fitting, fitted};

pub const HEIGHT: f64 = 92.0;
const NARROWEST_COLUMN: f64 = 64.0;
const CHIP: f64 = 24.0;

/// One column for each node: above, the waiting tasks whose data is there; below, the tasks that run there.
struct Matching<'a> {
    scene: &'a Scene<'a>,
    app: AppId,
    columns: Vec<(&'a NodeView, Rect)>,
    running: Vec<Execution>,
    /// The data of each kind of waiting task, and how many there are.
    waiting: Vec<(Vec<Name>, u32)>,
}

pub fn draw(scene: &Scene, area: Rect) -> Content {
    let (page, frame) = (scene.page, &scene.page.frame);
    let has_data = |app: &AppSpec| {
        matches!(app.work, Work::MapReduce(_)) || app.stages().iter().flatten().any(|group| !group.near.is_empty())
    };
    let with_data = app_to_show(scene, has_data);
    let Some(app) = with_data.or_else(|| app_to_show(scene, |_| true)) else {
        let body = nothing_yet(scene, area, message!("stage-no-apps"));
        return Content { title: message!("board-matching-none"), remarks: Vec::new(), body };
    };
    let (labels, grid) = area.split_at(if area.width > 600.0 { 150.0 } else { 62.0 });
    let matching = Matching::new(scene, app, grid);
    let label = |y: f64, wordings: [_; 2]| {
        let text = first_fitting(wordings.map(|wording| page.say(wording)), labels.width, SMALL_TEXT);
        draw::text("muted small", labels.x, labels.y + y, text)
    };
    let waits = if with_data.is_some() { message!("board-waiting-data") } else { message!("board-faults") };
    let short = if with_data.is_some() { message!("board-waiting-short") } else { message!("board-faults-short") };
    let body = html! {
        <g class="tinted" ~style={page.app_colour(app).style()}>
            {label(31.0, [waits, short])}
            {label(78.0, [message!("board-running-here"), message!("board-running-short")])}
            <g>{for matching.columns.iter().map(|&(node, column)| matching.column(node, column, with_data.is_some()))}</g>
            <g>{matching.arrow()}</g>
        </g>
    };
    let remarks = with_data.map(|_| matching.tally()).unwrap_or_default();
    Content { title: message!("board-matching", app = frame.names().app(app)), remarks, body }
}

impl<'a> Matching<'a> {
    fn new(scene: &'a Scene<'a>, app: AppId, grid: Rect) -> Self {
        let frame = &scene.page.frame;
        let nodes: Vec<&NodeView> = frame.snapshot.live_nodes().collect();
        let most = ((grid.width / NARROWEST_COLUMN) as usize).max(1);
        let focus = nodes.iter().position(|node| Some(node.id) == scene.about.node).unwrap_or_default();
        let shown = nodes.chunks(most).nth(focus / most).unwrap_or_default();
        let width = grid.width / nodes.len().clamp(1, most) as f64;
        let place = |(index, &node)| (node, Rect { x: grid.x + index as f64 * width, width: width - 8.0, ..grid });

        // The run has done the whole call, and the picture only its first steps.
        let is_to_come = |task: &Execution| {
            let starts = |step: &Step| matches!(step, Step::TaskStarted { container, .. } if *container == task.attempt.container);
            frame.steps()[frame.steps_so_far().len()..].iter().any(starts)
        };
        let own = frame.after.executions().filter(|task| task.attempt.container.app == app);
        let (to_come, running): (Vec<_>, Vec<_>) = own.partition(is_to_come);
        let backlogs = frame.after.backlogs(app).map(|backlog| (backlog.near, backlog.waiting));
        let waiting = backlogs.chain(to_come.iter().map(|task| (task.data().to_vec(), 1))).collect();
        Self { scene, app, columns: shown.iter().enumerate().map(place).collect(), running, waiting }
    }

    fn column(&self, node: &NodeView, column: Rect, has_data: bool) -> Html {
        let (page, name) = (self.scene.page, self.scene.page.frame.names().node(node.id));
        let faults =
            page.frame.after.faults(self.app).find(|(other, _)| *other == node.id).map_or(0, |(_, count)| count);
        // The AM hears of a failure only at its next call.
        let unheard = self.running.iter().filter(|task| task.attempt.node == node.id && task.exit().is_some());
        let faults = faults + unheard.count() as u32;
        let is_barred = page.frame.snapshot.blacklisters(name, &node.rack).any(|app| app == self.app);
        let marks = match (is_barred, faults) {
            (true, _) => vec![page.say(message!("board-barred", node = name)), format!("⊘ {name}")],
            (_, 1..) if has_data => {
                vec![page.say(message!("board-failed-on", node = name, count = faults)), format!("{name} ✕{faults}")]
            }
            _ => Vec::new(),
        };
        let class = classes!("small", "strong", (!marks.is_empty()).then_some("alarm"));
        let title =
            first_fitting(marks.into_iter().chain([fitted(name, column.width, SMALL_TEXT)]), column.width, SMALL_TEXT);
        let here = self.waiting.iter().filter(|(near, _)| near.contains(name)).map(|(_, count)| count).sum();
        let (count, sign) = if has_data { (here, "ask") } else { (faults, "fault") };
        let squares = (0..count.min(((column.width - 30.0) / 15.0) as u32)).map(|index| {
            draw::rect(sign, Rect::new(column.x + 30.0 + f64::from(index) * 15.0, column.y + 25.0, 11.0, 11.0), 2.0)
        });
        html! {
            <g key={node.id.index()}>
                {draw::text(class, column.x, column.y + 9.0, title)}
                {draw::text(classes!("small", (count == 0).then_some("muted")), column.x, column.y + 31.0, page.show(count))}
                <g>{for squares}</g>
                {draw::rect("track", Rect { y: column.y + 64.0, height: CHIP + 4.0, ..column }, 6.0)}
                <g>{for self.chips(node, column).map(|(task, place)| self.chip(task, place))}</g>
            </g>
        }
    }

    fn chips(&self, node: &NodeView, column: Rect) -> impl Iterator<Item = (&Execution, Rect)> {
        let here: Vec<&Execution> = self.running.iter().filter(|task| task.attempt.node == node.id).collect();
        let width = ((column.width - 2.0) / here.len().max(1) as f64).min(62.0);
        let place =
            move |index: usize| Rect::new(column.x + 2.0 + index as f64 * width, column.y + 66.0, width - 2.0, CHIP);
        here.into_iter().enumerate().map(move |(index, task)| (task, place(index)))
    }

    fn chip(&self, task: &Execution, place: Rect) -> Html {
        let (page, number) = (self.scene.page, task.attempt.task + 1);
        let (class, word) = match task.near_data {
            _ if task.exit().is_some() => ("far", "✕".to_owned()),
            None => ("plain", number.to_string()),
            Some(Locality::Node) => ("near", page.say(message!("board-local"))),
            Some(Locality::Rack) => ("middling", page.say(message!("board-rack"))),
            Some(Locality::Any) => ("far", page.say(message!("board-remote"))),
        };
        let is_focus = self.scene.about.container == Some(task.attempt.container);
        let initial = word.chars().take(1).collect();
        let (x, y) = place.centre();
        html! {
            <g key={task.attempt.container.number} class={classes!("chip", class, is_focus.then_some("focus"))}>
                {draw::rect("grows", place, 5.0)}
                {draw::text("tiny middle", x, y, first_fitting([word, initial], place.width, TINY_TEXT))}
            </g>
        }
    }

    /// From where the step's task has its data to where it runs.
    fn arrow(&self) -> Option<Html> {
        let names = self.scene.page.frame.names();
        let mut chips = self.columns.iter().flat_map(|&(node, column)| self.chips(node, column));
        let (task, chip) = chips.find(|(task, _)| Some(task.attempt.container) == self.scene.about.container)?;
        let homes = self.columns.iter().filter(|(node, _)| task.data().contains(names.node(node.id)));
        let (_, home) = homes.min_by_key(|(node, _)| node.id != task.attempt.node)?;
        let ((x, top), y) = ((chip.centre().0, chip.y), home.y + 40.0);
        let path = format!("M{} {y}C{0} {} {x} {} {x} {}", home.x + 8.0, y + 16.0, y + 2.0, top - 6.0);
        Some(html! {
            <g key={task.attempt.container.number} class="heartbeat">
                <path class="wire" d={path.clone()} />
                <path class="tip" d={format!("M{x} {top}l-5 -8h10z")} />
                <circle class="pulse" r="5" ~style={format!("offset-path:path('{path}')")} />
            </g>
        })
    }

    /// How near their data the tasks so far have run.
    fn tally(&self) -> Vec<Message> {
        let (history, now) = (self.scene.page.run.history(), self.scene.page.frame.snapshot.time);
        let is_to_come =
            |id| self.scene.page.frame.snapshot.container(id).is_some_and(|(_, shown)| shown.task.is_none());
        let own = || history.containers.iter().filter(|one| one.id.app == self.app && !is_to_come(one.id));
        let count =
            |wanted| own().filter(|one| one.task.is_some_and(|(at, near)| at <= now && near == Some(wanted))).count();
        let [local, rack, remote] = [Locality::Node, Locality::Rack, Locality::Any].map(count);
        vec![
            message!("board-tally", local = local, rack = rack, remote = remote),
            message!("board-tally-short", local = local, all = local + rack + remote),
        ]
    }
}
