//! A chart as SVG, for export.

use std::rc::Rc;

use js_sys::Reflect;
use plotters::prelude::{IntoDrawingArea, SVGBackend};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yarnscope::explain::Narrator;

use super::canvas::palette;
use super::chart::{Chart, Kind};
use super::draw::draw;
use super::sheet::{Sheet, TEXT_SIZE};

/// plotters rounds to whole units, so each pixel gets several.
const DENSITY: f64 = 4.0;
const WIDTH: f64 = 860.0;

/// Gives a chart's canvas the method `vectorCopy`, which `www/js/picture/chart.ts` calls, for as long as the result is kept.
pub fn offer_vector_copy(
    canvas: Element,
    chart: &Chart,
    narrator: Rc<Narrator>,
) -> Closure<dyn Fn(Option<f64>) -> String> {
    // A picture stands alone, so it needs the scale that the small charts leave out.
    let kind = if matches!(chart.kind, Kind::Timeline | Kind::Overview) { Kind::Usage } else { chart.kind };
    let (chart, drawn) = (Chart { kind, ..chart.clone() }, canvas.clone());
    let method = Closure::new(move |width| copy(&drawn, &chart, &narrator, width).unwrap_or_default().to_string());
    let _ = Reflect::set(&canvas, &"vectorCopy".into(), method.as_ref());
    method
}

/// A `width` is that of a column in a larger picture.
fn copy(canvas: &Element, chart: &Chart, narrator: &Narrator, width: Option<f64>) -> Option<Value> {
    let (palette, mut svg) = (palette(canvas, chart)?, String::new());
    let (width, height) = width.map_or((WIDTH, 280.0), |width| (width, 180.0));
    let size = ((width * DENSITY) as u32, (chart.height().max(height) * DENSITY) as u32);
    let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    draw(chart, &Sheet { area, density: DENSITY, palette: &palette }, narrator).ok()?;
    let legend = chart.run.series.bands.iter().zip(&palette.bands).map(
        |(band, colour)| json!({"name": &*band.name, "colour": format!("rgb({},{},{})", colour.0, colour.1, colour.2)}),
    );
    let title = chart.title();
    Some(json!({
        "svg": svg, "density": DENSITY, "textSize": TEXT_SIZE, "title": narrator.say(&title),
        "note": narrator.more(&title).unwrap_or_default(), "legend": legend.collect::<Vec<_>>(),
    }))
}
