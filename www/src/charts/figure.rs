//! A chart with its hover values, and its table twin.

use web_sys::HtmlDetailsElement;
use yarnscope::engine::model::Time;
use yarnscope::message;
use yew::prelude::*;

use super::canvas::Canvas;
use super::chart::Chart;
use super::pointing::{Spot, left_at, plot_style, readout, spot};
use super::values::Values;
use crate::page::Page;
use crate::state::Action;

const ROWS_AT_A_TIME: usize = 100;

#[derive(Properties, PartialEq)]
pub struct FigureProps {
    pub page: Page,
    pub chart: Chart,
    /// Its accessible name.
    pub name: AttrValue,
}

/// To a screen reader it is a slider whose value is what lies under the cursor.
#[component]
pub fn Figure(FigureProps { page, chart, name }: &FigureProps) -> Html {
    let (plot, cursor, now) = (use_node_ref(), use_state_eq(|| None::<Spot>), page.frame.position.time);
    let last_row = chart.rows().saturating_sub(1);
    let Spot { time, row } = cursor.unwrap_or(Spot { time: now, row: 0 });
    let at = Spot { time: time.min(chart.axis.end), row: row.min(last_row) };
    let point = {
        let (chart, plot) = (chart.clone(), plot.clone());
        move |event: &MouseEvent| spot(&chart, &plot, event)
    };
    let onpointermove = {
        let (point, cursor) = (point.clone(), cursor.setter());
        move |event: PointerEvent| cursor.set(point(&event))
    };
    let onclick = {
        let (page, cursor) = (page.clone(), cursor.setter());
        move |event: MouseEvent| {
            cursor.set(point(&event));
            point(&event).inspect(|spot| page.send(Action::SeekTime(spot.time)));
        }
    };
    let onkeydown = {
        let (page, axis, cursor) = (page.clone(), chart.axis, cursor.setter());
        move |event: KeyboardEvent| {
            match event.key().as_str() {
                _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return,
                "Enter" => page.send(Action::SeekTime(at.time)),
                " " => page.send(Action::TogglePlay),
                "Escape" => cursor.set(None),
                "ArrowUp" if last_row > 0 => cursor.set(Some(Spot { row: at.row.saturating_sub(1), ..at })),
                "ArrowDown" if last_row > 0 => cursor.set(Some(Spot { row: at.row + 1, ..at })),
                key => match axis.after_key(key, at.time) {
                    Some(time) => cursor.set(Some(Spot { time, ..at })),
                    None => return,
                },
            }
            event.prevent_default();
        }
    };
    let (show, hide) = (cursor.setter(), cursor.setter());
    let hide = Callback::from(move |()| hide.set(None));
    let seconds = |time: Time| time.seconds().to_string();
    html! {
        <div class="chart-body" ~style={format!("height:{}px", chart.height())} role="slider" tabindex="0" aria-label={name}
            aria-valuemin="0" aria-valuemax={seconds(chart.axis.end)} aria-valuenow={seconds(at.time)}
            aria-valuetext={Values { chart, narrator: &page.narrator }.spoken(at.time, at.row)}
            {onpointermove} {onclick} {onkeydown} onfocus={move |_| show.set(Some(at))}
            onblur={hide.reform(drop)} onmouseleave={hide.reform(drop)}>
            <Canvas page={page.clone()} chart={chart.clone()} />
            <div ref={plot} class="chart-plot" ~style={plot_style(chart)}>
                <div class="chart-playhead" ~style={left_at(chart, now)} />
                {cursor.map(|_| readout(page, chart, at))}
            </div>
        </div>
    }
}

/// The chart's numbers as a table, which is made only once it is opened.
#[component]
pub fn DataTable(FigureProps { page, chart, name }: &FigureProps) -> Html {
    let wanted = use_state_eq(|| 0);
    let table = use_memo((chart.clone(), *wanted, page.narrator.language()), |(chart, wanted, _)| {
        let values = Values { chart, narrator: &page.narrator };
        let row = |cells: Vec<String>| html!(<tr><th scope="row">{&cells[0]}</th>{for cells[1..].iter().map(|cell| html!(<td>{cell}</td>))}</tr>);
        let mut rows = values.rows();
        let table = html! {
            <>
                <thead><tr>{for values.headers().into_iter().map(|header| html!(<th scope="col">{header}</th>))}</tr></thead>
                <tbody>{for rows.by_ref().take(*wanted).map(row)}</tbody>
            </>
        };
        (table, rows.next().is_some())
    });
    let (label, shown) = (page.say(message!("chart-table-of", title = name.as_str())), *wanted);
    let (toggled, extended) = (wanted.setter(), wanted.setter());
    let ontoggle = move |event: Event| {
        toggled.set(if event.target_unchecked_into::<HtmlDetailsElement>().open() { ROWS_AT_A_TIME } else { 0 });
    };
    html! {
        <details class="chart-twin" {ontoggle}>
            <summary aria-label={label.clone()}>{page.say(message!("chart-table"))}</summary>
            if shown > 0 {
                <div class="chart-table" role="group" tabindex="0" aria-label={label.clone()}>
                    <table aria-label={label}>{table.0.clone()}</table>
                    if table.1 {
                        <button type="button" class="link" onclick={move |_| extended.set(shown + ROWS_AT_A_TIME)}>{page.say(message!("chart-more-rows"))}</button>
                    }
                </div>
            }
        </details>
    }
}
