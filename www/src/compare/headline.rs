//! The few numbers that show what a model does, as bars.

use yarnscope::engine::model::Message;
use yarnscope::explain::compare::{Cell, Metrics, Row, headline};
use yarnscope::message;
use yarnscope::scenario::Study;
use yew::prelude::*;

use super::runs::{ComparedRun, RunSet};
use crate::page::Page;

pub fn bars(page: &Page, study: Study, run_set: &RunSet, metrics: &[Metrics]) -> Html {
    let figure = |(label, row): (Message, Row)| {
        let longest = row.cells.iter().filter_map(|cell| cell.amount).fold(f64::MIN_POSITIVE, f64::max);
        let bar = |(compared, cell): (&ComparedRun, &Cell)| {
            html! {
                <li class={cell.is_best.then_some("is-best")}>
                    <span>{compared.title.name(page)}</span>
                    <b>{cell.is_best.then_some("★ ")}{page.narrator.value(&cell.value)}</b>
                    <i ~style={format!("width:{:.1}%", 100.0 * cell.amount.unwrap_or_default() / longest)} />
                </li>
            }
        };
        html! {
            <figure>
                <figcaption title={page.narrator.more(&row.metric.label())}>{page.say(label)}</figcaption>
                <ul>{for run_set.runs.iter().zip(&row.cells).map(bar)}</ul>
            </figure>
        }
    };
    let rows = headline(study, &metrics.iter().collect::<Vec<_>>());
    html!(<section class="headline" aria-label={page.say(message!("compare-headline"))}>{for rows.into_iter().map(figure)}</section>)
}
