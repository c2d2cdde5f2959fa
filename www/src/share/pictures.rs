//! The pictures that are on the screen, to be saved as PNG or SVG, and the stage as an animation.

use js_sys::{Uint8Array, encode_uri_component};
use serde::Deserialize;
use wasm_bindgen_futures::spawn_local;
use yarnscope::message;
use yew::prelude::*;

use super::animation::Animation;
use super::{file_stem, not_saved};
use crate::download::{download, download_bytes};
use crate::page::Props;
use crate::shell::loader;

#[derive(Clone, Deserialize)]
struct Picture {
    /// `stage`, `compare` or `chart`.
    kind: String,
    /// Only a chart has its own.
    #[serde(default)]
    name: String,
    svg: String,
}

#[component]
pub fn Pictures(Props { page }: &Props) -> Html {
    let (pictures, problem) = (use_state(Vec::<Picture>::new), use_state(|| None));
    let (found, is_recording) = (pictures.setter(), use_state_eq(|| false));
    let shown = (!*is_recording).then(|| (page.frame.position, page.run.is_complete()));
    // They are copied from the page, so it has to be drawn first.
    use_effect_with(shown, move |shown| {
        if shown.is_some() {
            spawn_local(
                async move { found.set(serde_wasm_bindgen::from_value(loader().pictures()).unwrap_or_default()) },
            )
        }
    });
    let time = *use_memo(shown, |_| page.frame.position.time);
    let card = |Picture { kind, name, svg }: &Picture| {
        let (name, detail) = match kind.as_str() {
            "stage" => (page.say(message!("picture-stage", time = time)), format!("{}s", time.seconds())),
            "compare" => (page.say(message!("picture-compare")), kind.clone()),
            _ => (name.clone(), slug(name)),
        };
        let stem = format!("{}-{detail}", file_stem(page));
        let save_svg = {
            let (file, svg) = (format!("{stem}.svg"), svg.clone());
            move |_| download(&file, &svg)
        };
        let save_png = {
            let (file, svg, problem) = (format!("{stem}.png"), svg.clone(), problem.setter());
            move |_| {
                let (file, svg, problem) = (file.clone(), svg.clone(), problem.clone());
                spawn_local(async move {
                    match loader().png(&svg).await {
                        Ok(bytes) => download_bytes(&file, "image/png", &Uint8Array::from(bytes).to_vec()),
                        Err(error) => problem.set(Some(not_saved(&file, &error))),
                    }
                });
            }
        };
        let label = |format: &str| page.say(message!("picture-save", name = &name, format = format));
        html! {
            <li>
                <div class="row">
                    <h3>{&name}</h3>
                    <button type="button" class="primary" aria-label={label("PNG")} onclick={save_png}>{"PNG"}</button>
                    <button type="button" aria-label={label("SVG")} onclick={save_svg}>{"SVG"}</button>
                </div>
                <img alt={name.clone()} src={format!("data:image/svg+xml,{}", encode_uri_component(svg))} />
            </li>
        }
    };
    let recording = is_recording.setter();
    let on_recording = move |is_on| recording.set(is_on);
    html! {
        <>
            <p class="muted">{page.say(message!("picture-hint"))}</p>
            if let Some(problem) = &*problem {
                <p class="notice error" role="alert">{page.narrator.problem(problem)}</p>
            }
            if pictures.iter().any(|picture| picture.kind == "stage") {
                <Animation page={page.clone()} is_recording={*is_recording} {on_recording} />
            }
            <ul class="pictures">{for pictures.iter().map(card)}</ul>
        </>
    }
}

fn slug(name: &str) -> String {
    name.to_lowercase()
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}
