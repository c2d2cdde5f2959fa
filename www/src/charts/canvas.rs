//! A chart on a canvas. It is painted only when the run, the size, the theme or the language changes.

use plotters::prelude::{IntoDrawingArea, RGBColor};
use plotters_canvas::CanvasBackend;
use web_sys::{Element, HtmlCanvasElement};
use yarnscope::explain::Narrator;
use yew::prelude::*;

use super::chart::Chart;
use super::draw::draw;
use super::sheet::{Palette, Sheet};
use super::vector::offer_vector_copy;
use crate::hooks::use_size;
use crate::page::Page;
use crate::program::HAS_STUDIO;

#[derive(Properties, PartialEq)]
pub struct ChartProps {
    pub page: Page,
    pub chart: Chart,
}

#[component]
pub fn Canvas(ChartProps { page, chart }: &ChartProps) -> Html {
    let node = use_node_ref();
    let size = use_size(&node);
    let look = (
        page.is_dark,
        page.narrator.language(),
        page.preferences.large_type,
        gloo::utils::window().device_pixel_ratio(),
    );
    let narrator = page.narrator.clone();
    use_effect_with((node.clone(), chart.clone(), size, look), move |(node, chart, (width, _), _)| {
        if let Some(canvas) = node.cast().filter(|_| *width > 0.0) {
            paint(canvas, chart, &narrator);
        }
        let method =
            if HAS_STUDIO { node.cast().map(|canvas| offer_vector_copy(canvas, chart, narrator)) } else { None };
        move || drop(method)
    });
    html!(<canvas ref={node} class="chart-canvas" aria-hidden="true" />)
}

fn paint(canvas: HtmlCanvasElement, chart: &Chart, narrator: &Narrator) -> Option<()> {
    // The box on the screen counts the zoom of large type, which the client width does not.
    let (shown, ratio) = (canvas.get_bounding_client_rect(), gloo::utils::window().device_pixel_ratio());
    canvas.set_width((shown.width() * ratio).round() as u32);
    canvas.set_height((shown.height() * ratio).round() as u32);
    let density = f64::from(canvas.width()) / f64::from(canvas.client_width().max(1));
    let palette = palette(&canvas, chart).filter(|_| density > 0.0)?;
    let area = CanvasBackend::with_canvas_object(canvas)?.into_drawing_area();
    draw(chart, &Sheet { area, density, palette: &palette }, narrator).ok()
}

/// The theme's colours, which the style sheet gives as `#rgb` or `#rrggbb`.
pub fn palette(element: &Element, chart: &Chart) -> Option<Palette> {
    let style = gloo::utils::window().get_computed_style(element).ok()??;
    let colour = |name| {
        let value = style.get_property_value(name).ok()?;
        let digits = value.trim().strip_prefix('#')?;
        let digits: String = digits.chars().flat_map(|digit| vec![digit; 6 / digits.len()]).collect();
        let [_, red, green, blue] = u32::from_str_radix(&digits, 16).ok()?.to_be_bytes();
        Some(RGBColor(red, green, blue))
    };
    Some(Palette {
        ink: colour("--text")?,
        muted: colour("--muted")?,
        grid: colour("--line")?,
        surface: colour("--surface")?,
        danger: colour("--alarm")?,
        bands: chart.run.colours.iter().map(|colour| RGBColor(colour.rgb.0, colour.rgb.1, colour.rgb.2)).collect(),
        font: style.get_property_value("font-family").ok()?,
    })
}
