//! Where the pointer is on a chart, and the lines and values that lie over the canvas.

use web_sys::Element;
use yarnscope::engine::model::Time;
use yew::prelude::*;

use super::chart::{AXIS_HEIGHT, Chart};
use super::values::{Line, Values};
use crate::page::Page;

#[derive(Clone, Copy, PartialEq)]
pub struct Spot {
    pub time: Time,
    pub row: usize,
}

/// `plot` is the element that covers the chart's rows, without its labels.
pub fn spot(chart: &Chart, plot: &NodeRef, event: &MouseEvent) -> Option<Spot> {
    let shown = plot.cast::<Element>()?.get_bounding_client_rect();
    let across = (f64::from(event.client_x()) - shown.left()) / shown.width().max(1.0);
    let down = (f64::from(event.client_y()) - shown.top()) / shown.height().max(1.0);
    let row = ((down * chart.rows() as f64) as usize).min(chart.rows().saturating_sub(1));
    Some(Spot { time: chart.axis.time(across), row })
}

pub fn plot_style(chart: &Chart) -> String {
    format!("inset:0 0 {AXIS_HEIGHT}px {}px", chart.gutter())
}

pub fn left_at(chart: &Chart, time: Time) -> String {
    format!("left:{:.3}%", 100.0 * chart.axis.part(time))
}

/// A line at the spot, and its values on whichever side has more room.
pub fn readout(page: &Page, chart: &Chart, Spot { time, row }: Spot) -> Html {
    let values = Values { chart, narrator: &page.narrator };
    let (across, rows) = (100.0 * chart.axis.part(time), chart.rows().max(1) as f64);
    let (top, height) = (100.0 * row as f64 / rows, 100.0 / rows);
    // The values keep clear of the row that they describe.
    let edge = if top < 50.0 && rows > 1.0 { top + height } else { top };
    let line = |Line { band, name, value }| html!(<><span>{band.map(|band| swatch(chart, band))}{name}</span><b>{value}</b></>);
    html! {
        <>
            if rows > 1.0 {
                <div class="chart-row" ~style={format!("top:{top:.3}%;height:{height:.3}%")} />
            }
            <div class="chart-cursor" ~style={left_at(chart, time)} />
            <div class={classes!("chart-values", (across > 50.0).then_some("before"), (top >= 50.0).then_some("above"))}
                ~style={format!("--across:{across:.3}%;--top:{edge:.3}%")} role="tooltip">
                <strong>{values.heading(time, row)}</strong>
                {for values.lines(time, row).into_iter().map(line)}
            </div>
        </>
    }
}

pub fn swatch(chart: &Chart, band: usize) -> Html {
    html!(<i class="chart-swatch" ~style={chart.run.colours[band].style()} />)
}
