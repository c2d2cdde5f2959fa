//! Isolation: what each task really uses, against what it booked.

use yarnscope::engine::config::models::MemoryIsolation;
use yarnscope::engine::model::{Arg, SharedSort, Time};
use yarnscope::engine::sim::Execution;
use yarnscope::message;
use yew::prelude::*;

use super::{Content, ROW, Scene, highlight, meter, nothing_yet, tick};
use crate::page::Page;
use crate::stage::draw::{self, Rect, SMALL_TEXT, fitted};

const HEADER: f64 = 18.0;
/// A bar of memory goes to this many times the limit.
const MEMORY_REACH: f64 = 2.5;

/// Where a row's name, memory and CPU go. In a narrow one the last two are below the first.
struct Columns {
    name: Rect,
    memory: Rect,
    cpu: Rect,
}

impl Columns {
    fn of(row: Rect, is_wide: bool) -> Self {
        let line = Rect { height: ROW, ..row };
        let (name, rest) = if is_wide { line.split_at(170.0) } else { (line, Rect { y: row.y + ROW - 4.0, ..line }) };
        let (memory, cpu) = rest.split_at(rest.width / 2.0);
        Self { name, memory: Rect { width: memory.width - 10.0, ..memory }, cpu }
    }
}

fn row_height(is_wide: bool) -> f64 {
    if is_wide { ROW } else { 2.0 * ROW - 4.0 }
}

pub fn height(page: &Page, is_wide: bool) -> f64 {
    HEADER + row_height(is_wide) * most_rows(page) as f64
}

/// One node leaves its applications' cards the height that they need.
fn most_rows(page: &Page) -> usize {
    if page.run.scenario.nodes.len() == 1 { 3 } else { 5 }
}

pub fn draw(scene: &Scene, area: Rect, is_wide: bool) -> Content {
    let (page, run) = (scene.page, &scene.page.frame.after);
    let is_watched = |task: &Execution| task.spec.traits.cores.is_some() || !task.spec.traits.uses.is_empty();
    let mut tasks: Vec<Execution> = run.executions().filter(is_watched).collect();
    if tasks.len() > most_rows(page) {
        tasks.shared_sort_by_key(|task| {
            (Some(task.attempt.container) != scene.about.container, Some(task.attempt.node) != scene.about.node)
        });
        tasks.truncate(most_rows(page));
    }
    tasks.shared_sort_by_key(|task| (task.attempt.node, task.attempt.container));
    let height = row_height(is_wide);
    let place = |index: usize| Rect { y: area.y + HEADER + index as f64 * height, height, ..area };
    let Columns { memory, cpu, .. } = Columns::of(area, is_wide);
    let labels = match is_wide {
        true => [message!("board-memory"), message!("board-cores")],
        false => [message!("board-memory-short"), message!("board-cores-short")],
    };
    let body = html! {
        <>
            {for [memory, cpu].into_iter().zip(labels).map(|(column, label)| draw::text("muted tiny", column.x, area.y + 7.0, page.say(label)))}
            if tasks.is_empty() { {nothing_yet(scene, area, message!("board-no-tasks"))} }
            <g>{for tasks.iter().enumerate().map(|(index, task)| row(scene, task, place(index), is_wide))}</g>
        </>
    };
    let remark = match run.settings().models.tasks.memory {
        MemoryIsolation::Cgroups => message!("board-no-poll"),
        MemoryIsolation::Polling { interval, .. } => match run.now().millis() % interval.millis() {
            0 => message!("board-poll-now"),
            past => message!("board-next-poll", time = interval - Time::from_millis(past)),
        },
    };
    Content { title: message!("board-isolation"), remarks: vec![remark], body }
}

fn row(scene: &Scene, task: &Execution, place: Rect, is_wide: bool) -> Html {
    let (page, attempt, Columns { name, memory, cpu }) = (scene.page, task.attempt, Columns::of(place, is_wide));
    let (names, now) = (page.frame.names(), page.frame.snapshot.time);
    let label = format!("{} · {} #{}", names.node(attempt.node), names.app(attempt.container.app), attempt.task + 1);
    let gauge = |column: Rect, (part, mark): (f64, f64), is_bad: bool, text: String| {
        let (bar, beside) = column.split_at(column.width - if is_wide { 216.0 } else { 116.0 });
        let bar = bar.inset(0.0, 6.0);
        html! {
            <>
                {meter(if is_bad { "alarm" } else { "filled" }, bar, part)}
                {tick(bar, mark)}
                {draw::text(classes!("small", is_bad.then_some("alarm strong")), beside.x + 7.0, beside.centre().1, text)}
            </>
        }
    };

    let (used, limit) = (task.spec.traits.memory_at(now.min(task.ends()) - task.started).physical, task.size.memory());
    let text = match task.exit() {
        Some(exit) => message!("board-exit", exit = exit.to_string()),
        None => message!("used-of", used = Arg::Memory(used), limit = Arg::Memory(limit)),
    };
    let parts = (used as f64 / limit.max(1) as f64 / MEMORY_REACH, 1.0 / MEMORY_REACH);
    let memory = gauge(memory, parts, used > limit || task.exit().is_some(), page.say(text));

    let cores = page.frame.snapshot.nodes[attempt.node.index()].total.vcores().max(1) as f64;
    let cpu = task.spec.traits.cores.filter(|_| now < task.ends()).map(|wants| {
        let (gets, booked) = (wants * task.pace, task.size.vcores() as f64);
        let id = if is_wide { "board-gets" } else { "board-gets-short" };
        let text = message!(id, gets = gets, wants = wants, speed = Arg::Percent((task.pace * 100.0).round() / 100.0));
        gauge(cpu, (gets / cores, booked / cores), gets < wants.min(booked) - 1e-9, page.say(text))
    });
    html! {
        <g key={names.container(attempt.container)} class="tinted" ~style={page.app_colour(attempt.container.app).style()}>
            {highlight(place, scene.about.container == Some(attempt.container))}
            {draw::text("small strong gain", name.x, name.centre().1, fitted(&label, name.width - 6.0, SMALL_TEXT))}
            <g>{(!task.spec.traits.uses.is_empty()).then_some(memory)}</g>
            <g>{cpu}</g>
        </g>
    }
}
