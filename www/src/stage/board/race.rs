//! Speculation: each running task's score, rate and time left, and its race with a copy.

use yarnscope::engine::config::models::Speculator;
use yarnscope::engine::model::{AppId, Message, SharedSort, Time};
use yarnscope::engine::sim::{AttemptProgress, SpeculationView};
use yarnscope::engine::trace::Step;
use yarnscope::engine::trace::models::{ModelStep, TaskAttempt};
use yarnscope::explain::per_minute;
use yarnscope::message;
use yew::prelude::*;

use super::{Content, ROW, Scene, app_to_show, highlight, meter, nothing_yet, tick};
use crate::stage::draw::{self, Rect, SMALL_TEXT, fitted};

const MOST_ROWS: usize = 10;
const HEADER: f64 = 18.0;
/// How far from a row's right edge its score, its rate and its time left end.
const NUMBERS: [f64; 3] = [124.0, 56.0, 0.0];

struct Row {
    gauge: AttemptProgress,
    /// Set on the step that ends its race.
    has_won: Option<bool>,
}

pub fn height(is_wide: bool) -> f64 {
    HEADER + ROW * if is_wide { MOST_ROWS / 2 } else { MOST_ROWS } as f64
}

pub fn draw(scene: &Scene, area: Rect, is_wide: bool) -> Content {
    let Some(app) = app_to_show(scene, |_| true) else {
        let body = nothing_yet(scene, area, message!("stage-no-apps"));
        return Content { title: message!("board-race-none"), remarks: Vec::new(), body };
    };
    let (page, survey) = (scene.page, scene.page.frame.after.survey(app));
    let rows = rows(scene, app, &survey);
    let (left, right) = area.split_at(area.width / 2.0 + 14.0);
    let columns = if is_wide { vec![Rect { width: right.width, ..left }, right] } else { vec![area] };
    let column = |(&area, rows): (&Rect, &[Row])| {
        let place = |index: usize| Rect { y: area.y + HEADER + index as f64 * ROW, height: ROW, ..area };
        html!(<g>{header(scene, area)}<g>{for rows.iter().enumerate().map(|(index, one)| row(scene, one, place(index)))}</g></g>)
    };
    let body = html! {
        <g class="tinted" ~style={page.app_colour(app).style()}>
            if rows.is_empty() { {nothing_yet(scene, area, message!("board-no-tasks"))} }
            <g>{for columns.iter().zip(rows.chunks(MOST_ROWS / columns.len())).map(column)}</g>
        </g>
    };
    Content {
        title: message!("board-race", app = page.frame.names().app(app)),
        remarks: remarks(scene, app, &survey),
        body,
    }
}

/// Where not all fit, those that race or lag stay.
fn rows(scene: &Scene, app: AppId, survey: &SpeculationView) -> Vec<Row> {
    let mut rows: Vec<Row> = survey.gauges.iter().map(|&gauge| Row { gauge, has_won: None }).collect();
    if let Some(&Step::Model(ModelStep::RaceWon { winner, loser, by_copy, .. })) = scene.page.frame.step()
        && winner.container.app == app
    {
        rows.extend(
            [(winner, true), (loser, false)].map(|(attempt, wins)| finished(scene, attempt, wins, wins == by_copy)),
        );
    }
    rows.shared_sort_by_key(|Row { gauge, .. }| (!gauge.has_twin, gauge.lag.is_none()));
    rows.truncate(MOST_ROWS);
    rows.shared_sort_by_key(|Row { gauge, .. }| (gauge.attempt.task, gauge.is_copy));
    rows
}

fn finished(scene: &Scene, attempt: TaskAttempt, wins: bool, is_copy: bool) -> Row {
    let run = &scene.page.frame.after;
    let execution = run.executions().find(|task| task.attempt == attempt);
    let score = execution.map_or(1.0, |task| task.spec.traits.score(task.done(run.now())));
    let gauge = AttemptProgress {
        attempt,
        group: 0,
        is_copy,
        has_twin: true,
        has_phases: false,
        score,
        elapsed: Time::ZERO,
        bar: None,
        lag: None,
    };
    Row { gauge, has_won: Some(wins) }
}

fn header(scene: &Scene, area: Rect) -> Html {
    let (page, y) = (scene.page, area.y + 7.0);
    let numbers = [message!("board-score"), message!("board-rate"), message!("board-left")].into_iter().zip(NUMBERS);
    html! {
        <>
            {draw::text("muted tiny", area.x, y, page.say(message!("board-task")))}
            {draw::text("muted tiny", area.x + 62.0, y, page.say(message!("board-node")))}
            {for numbers.map(|(label, inset)| draw::text("muted tiny end", area.right() - inset, y, page.say(label)))}
        </>
    }
}

fn row(scene: &Scene, &Row { gauge, has_won }: &Row, place: Rect) -> Html {
    let (page, attempt, y) = (scene.page, gauge.attempt, place.centre().1);
    let models = page.frame.after.settings().models.tasks;
    let is_classic = matches!(models.speculator, Some(Speculator::Classic { .. }));
    let is_below =
        |value: Option<f64>| !gauge.is_copy && value.zip(gauge.bar).is_some_and(|(value, bar)| value < bar - 1e-9);
    let (is_behind, is_slow) = (is_classic && is_below(Some(gauge.score)), !is_classic && is_below(gauge.rate()));
    let number = |index: usize, is_low: bool, text: Option<String>| {
        let class = classes!("small", "end", is_low.then_some("alarm strong"));
        draw::text(class, place.right() - NUMBERS[index], y, text.unwrap_or_default())
    };
    let verdict = has_won.map(|wins| page.say(if wins { message!("board-won") } else { message!("stage-killed") }));
    let left = gauge.time_left().map(|left| page.show(left.whole_seconds()));
    let name = if gauge.is_copy { page.say(message!("board-copy")) } else { format!("#{}", attempt.task + 1) };
    let bar = Rect::new(place.x + 124.0, y - 6.0, place.width - 124.0 - NUMBERS[0] - 42.0, 12.0);
    let fill = match has_won {
        Some(false) => "alarm",
        _ if gauge.is_copy => "copied",
        _ => "filled",
    };
    let thirds =
        [1.0, 2.0].map(|third| draw::rect("seam", Rect { x: bar.x + bar.width * third / 3.0, width: 1.5, ..bar }, 0.0));
    html! {
        <g key={attempt.container.number}>
            {highlight(place, scene.about.container == Some(attempt.container) || has_won.is_some())}
            {draw::text(classes!("small", "strong", gauge.is_copy.then_some("good")), place.x, y, name)}
            {draw::text("small", place.x + 62.0, y, fitted(page.frame.names().node(attempt.node), 60.0, SMALL_TEXT))}
            {meter(fill, bar, gauge.score)}
            if gauge.has_phases { {for thirds} }
            if let Some(threshold) = gauge.bar.filter(|bar| is_classic && *bar > 0.0) { {tick(bar, threshold)} }
            {number(0, is_behind, Some(format!("{:.2}", gauge.score)))}
            {number(1, is_slow, gauge.rate().map(|rate| format!("{:.2}", rate * 60.0)))}
            {number(2, has_won == Some(false), verdict.or(left))}
        </g>
    }
}

fn remarks(scene: &Scene, app: AppId, survey: &SpeculationView) -> Vec<Message> {
    let (page, now) = (scene.page, scene.page.frame.snapshot.time);
    let history = page.run.history();
    let lost = history.containers.iter().filter(|container| container.id.app == app && container.has_lost_race);
    let spans =
        lost.filter_map(|container| Some((container.task?.0, container.ended?.0))).filter(|(_, end)| *end <= now);
    let wasted = spans.fold(Time::ZERO, |all, (start, end)| all + (end - start)).whole_seconds();
    let short = message!("board-wasted", wasted = wasted);
    let rule = match (survey.gauges.first().and_then(|gauge| gauge.bar), survey.cap) {
        (Some(bar), Some(cap)) => message!("board-late", rate = per_minute(bar), copies = survey.copies(), cap = cap),
        (Some(bar), None) => {
            message!("board-classic", score = format!("{:.2}", bar.max(0.0)), copies = survey.copies())
        }
        (None, _) => return vec![short],
    };
    vec![message!("board-both", first = rule, second = short.clone()), short]
}
