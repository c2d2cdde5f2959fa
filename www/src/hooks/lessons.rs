//! The list of the lessons that ship.

use std::rc::Rc;

use serde_json::Value;
use yarnscope::engine::config::Problem;
use yew::prelude::*;

use crate::assets;
use crate::page::Page;

pub struct Part {
    title: Value,
    pub is_numbered: bool,
    /// Puzzles stand apart from the path, and are taken in any order.
    pub is_puzzles: bool,
    /// Challenges stand apart too, and have numbers of their own.
    pub is_challenges: bool,
    pub lessons: Vec<Entry>,
}

pub struct Entry {
    pub name: String,
    pub minutes: usize,
    title: Value,
}

impl Part {
    pub fn title(&self, page: &Page) -> String {
        translated(page, &self.title)
    }
}

impl Entry {
    pub fn title(&self, page: &Page) -> String {
        translated(page, &self.title)
    }
}

fn translated(page: &Page, text: &Value) -> String {
    text[page.narrator.language().tag()].as_str().unwrap_or_default().to_owned()
}

pub async fn fetch() -> Result<Vec<Part>, Problem> {
    let index: Value = serde_json::from_str(&assets::text("lessons/index.json").await?).unwrap_or_default();
    let list = |list: &Value| list.as_array().cloned().unwrap_or_default().into_iter();
    let entry = |entry: Value| Entry {
        name: entry["name"].as_str().unwrap_or_default().to_owned(),
        minutes: entry["minutes"].as_u64().unwrap_or_default() as usize,
        title: entry["title"].clone(),
    };
    let part = |part: Value| Part {
        title: part["title"].clone(),
        is_numbered: part["numbered"] != false,
        is_puzzles: part["puzzles"] == true,
        is_challenges: part["challenges"] == true,
        lessons: list(&part["lessons"]).map(entry).collect(),
    };
    Ok(list(&index["parts"]).map(part).collect())
}

/// It has no parts until it has arrived.
#[hook]
pub fn use_index() -> Rc<Result<Vec<Part>, Problem>> {
    let index = use_state(|| Rc::new(Ok(Vec::new())));
    let setter = index.setter();
    use_effect_with((), |()| wasm_bindgen_futures::spawn_local(async move { setter.set(Rc::new(fetch().await)) }));
    Rc::clone(&index)
}

/// The symbols `picture-NAME`, once they have arrived. They have to be in the page to take the colours of its theme.
#[hook]
pub fn use_pictures() -> Html {
    let pictures = use_state(Html::default);
    let setter = pictures.setter();
    use_effect_with((), |()| {
        wasm_bindgen_futures::spawn_local(async move {
            // The list works without them.
            if let Ok(svg) = assets::text("lessons/pictures.svg").await {
                setter.set(Html::from_html_unchecked(svg.into()));
            }
        })
    });
    (*pictures).clone()
}
