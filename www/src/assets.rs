//! What lies under `static/`, and what a URL names. The loader decides whether that is fetched or unpacked.

use futures::future::try_join_all;
use js_sys::Uint8Array;
use wasm_bindgen::JsValue;
use yarnscope::engine::config::{Origin, Problem};
use yarnscope::explain::{LOCALE_FILES, Language, Narrator};
use yarnscope::scenario::Document;
use yarnscope::{File, files, message};

pub use crate::examples::EXAMPLES;
use crate::shell::{cause, outside};

pub async fn narrator(language: Language) -> Result<Narrator, Problem> {
    let paths = locale_paths(language);
    Ok(Narrator::new(language, try_join_all(paths.iter().map(|path| text(path))).await?))
}

pub fn locale_paths(language: Language) -> Vec<String> {
    LOCALE_FILES.iter().map(|name| format!("locales/{}/{name}.ftl", language.tag())).collect()
}

pub async fn example(name: &str) -> Result<Document, Problem> {
    if !EXAMPLES.contains(&name) {
        return Err(Origin::Nowhere.problem(message!("no-such-example", name = name)));
    }
    let path = format!("examples/{name}.json");
    Ok(files::open(&[File::new(&path, &text(&path).await?)])?.document)
}

/// A file under `static/`.
pub async fn text(path: &str) -> Result<String, Problem> {
    let text = outside().asset(path).await.map_err(|error| unreadable(path, &error))?;
    Ok(text.as_string().unwrap_or_default())
}

/// Someone's own file, read as if it had been dropped on the page. A relative URL starts from the page's address.
pub async fn from_url(url: &str) -> Result<File, Problem> {
    // A `data:` URL is the whole file, which is too long for a name.
    let name = if url.starts_with("data:") { "data:…" } else { url };
    let bytes = outside().download(url).await.map_err(|error| unreadable(name, &error))?;
    if bytes.is_null() {
        return Err(Origin::Nowhere.problem(message!("url-unreachable", url = name)));
    }
    crate::files::decode(name, &Uint8Array::from(bytes).to_vec())
}

fn unreadable(name: &str, error: &JsValue) -> Problem {
    Origin::Nowhere.problem(message!("file-unreadable", file = name, detail = cause(error)))
}
