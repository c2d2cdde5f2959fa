//! Who ran when, and the scores: the student's run beside those of Hadoop's schedulers.

use std::cell::RefCell;
use std::rc::Rc;

use web_sys::Element;
use yarnscope::course::{Moment, ScoreRow, Scoreboard, number};
use yarnscope::engine::model::Time;
use yarnscope::explain::History;
use yarnscope::message;
use yew::prelude::*;

use super::jobs;
use crate::hooks::Same;
use crate::page::Page;
use crate::palette::Colour;
use crate::state::Action;

const MOST_IN_LEGEND: usize = 12;

#[derive(Properties, PartialEq)]
pub struct RunsProps {
    pub page: Page,
    pub colours: Rc<Vec<Colour>>,
}

struct Drawn {
    scores: Scoreboard,
    /// One for each row.
    charts: Vec<Html>,
    end: Time,
}

#[component]
pub fn Runs(RunsProps { page, colours }: &RunsProps) -> Html {
    // Each new run is started from the last, which holds the runs of the other schedulers.
    let last = use_mut_ref(|| None);
    let of_lesson = page.course.lesson().map(|player| Same(player.scene.clone()));
    let drawn =
        use_memo((Same(page.run.clone()), of_lesson), |_| Some(Drawn::new(page, colours, scores(page, &last)?)));
    let shows_jobs = use_state_eq(|| false);
    let Some(Drawn { scores, charts, end }) = &*drawn else { return Html::default() };
    let (end, now) = (*end, (100.0 * page.now().seconds() / end.seconds()).min(100.0));
    let seek = page.dispatch.reform(move |event: MouseEvent| {
        let chart = event.target_unchecked_into::<Element>().get_bounding_client_rect();
        Action::SeekTime(end.scaled(((f64::from(event.client_x()) - chart.left()) / chart.width()).clamp(0.0, 1.0)))
    });
    let row = |(index, (row, chart)): (usize, (&ScoreRow, &Html))| {
        let name = page.say(row.name.clone());
        let label = page.say(message!("board-chart", name = &name));
        html! {
            <tr class={classes!((index == 0).then_some("own"))}>
                <th scope="row">{name}</th>
                <td><div class="board-chart" role="img" aria-label={label} onclick={(index == 0).then(|| seek.clone())}>{chart.clone()}</div></td>
                {for (0..row.values.len()).map(|column| score(page, scores, row, column))}
            </tr>
        }
    };
    let view = |label, shows: bool| {
        let shown = shows_jobs.setter();
        crate::forms::toggle(page.say(label), *shows_jobs == shows, Callback::from(move |_| shown.set(shows)))
    };
    let legend = (0..colours.len().min(MOST_IN_LEGEND))
        .map(|app| html!(<span ~style={colours[app].style()}>{&*page.run.scenario.apps[app].name}</span>));
    html! {
        <section class="board-card board-runs" aria-label={page.say(message!("board-who-ran"))}>
            <div class="board-top">
                <div class="segmented">{view(message!("board-who-ran"), false)}{view(message!("board-jobs"), true)}</div>
                if !*shows_jobs { <p class="board-legend">{for legend}</p> }
            </div>
            if *shows_jobs {
                {jobs::table(page, colours)}
            } else {
                <table class="board-scores" ~style={format!("--now:{now:.2}%")}>
                    <tr>
                        <td />
                        <td><div class="board-top muted"><span>{page.show(Time::ZERO)}</span><span>{page.show(end)}</span></div></td>
                        {for scores.columns.iter().map(|label| html!(<th scope="col">{page.say(label.clone())}</th>))}
                    </tr>
                    {for scores.rows.iter().zip(charts).enumerate().map(row)}
                </table>
            }
        </section>
    }
}

/// `None` if the run is too long to be scored on the page's one thread.
fn scores(page: &Page, last: &RefCell<Option<Moment>>) -> Option<Scoreboard> {
    if let Some(player) = page.course.lesson().filter(|player| *player.scene.moment.document() == page.run.document) {
        let goal = player.beat().goal.as_ref();
        let solved = goal.filter(|_| !player.lesson.is_graded || player.is_preview).and_then(|goal| goal.solved());
        return Some(Scoreboard::new(
            &player.scene.moment,
            goal,
            solved.map(|verdict| verdict.moment(player.workload)),
        ));
    }
    let document = page.run.document.clone();
    let own =
        last.take().map_or_else(|| Moment::start(document.clone()), |last| last.starting(document.clone())).ok()?;
    last.replace(Some(own.clone()));
    Some(Scoreboard::new(&own, None, None))
}

impl Drawn {
    fn new(page: &Page, colours: &[Colour], scores: Scoreboard) -> Self {
        let histories = || scores.rows.iter().map(|row| row.moment.history());
        let last_change = |history: &History| {
            history.containers.iter().map(|it| it.ended.map_or(history.end, |(time, _)| time)).max()
        };
        let end = histories().filter_map(last_change).fold(Time::from_millis(1000), Time::max);
        let memory = page.frame.snapshot.total().memory().max(1);
        Self { charts: histories().map(|history| chart(history, colours, end, memory)).collect(), scores, end }
    }
}

/// The memory of each job over time, stacked in order of arrival.
fn chart(history: &History, colours: &[Colour], end: Time, memory: i64) -> Html {
    let mut changes: Vec<(Time, usize, i64)> = Vec::new();
    for container in history.containers.iter() {
        let (app, size) = (container.id.app.0, container.size.memory());
        changes.extend([
            (container.allocated, app, size),
            (container.ended.map_or(history.end, |(time, _)| time), app, -size),
        ]);
    }
    changes.sort_unstable();
    let (mut held, mut paths) = (vec![0; colours.len()], vec![String::new(); colours.len()]);
    for (&(from, app, change), &(to, ..)) in changes.iter().zip(changes.iter().skip(1)) {
        held[app] += change;
        let mut floor = memory;
        for (path, held) in paths.iter_mut().zip(&held).filter(|(_, held)| **held > 0 && from < to) {
            *path += &format!("M{} {floor}v-{held}H{}v{held}z", from.millis(), to.millis());
            floor -= held;
        }
    }
    let area = |(path, colour): (String, &Colour)| html!(<path d={path} ~style={colour.style()} />);
    html!(<svg viewBox={format!("0 0 {} {memory}", end.millis())} preserveAspectRatio="none">{for paths.into_iter().zip(colours).map(area)}</svg>)
}

/// With a bar that is as long as its part of the column's largest.
fn score(page: &Page, scores: &Scoreboard, row: &ScoreRow, column: usize) -> Html {
    let size = |row: &ScoreRow| row.values[column].as_ref().and_then(number).unwrap_or(0.0);
    let part = 100.0 * size(row) / scores.rows.iter().map(size).fold(f64::MIN_POSITIVE, f64::max);
    let text = row.values[column].clone().map_or("–".to_owned(), |value| page.show(value));
    html!(<td class="board-score" ~style={format!("--part:{part:.0}%")}>{text}</td>)
}
