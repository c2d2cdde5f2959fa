//! What lies under `static/`, and what a URL names. The loader decides whether that is fetched or unpacked.

use js_sys::Uint8Array;
use wasm_bindgen::JsValue;
use yarnscope::engine::config::{Origin, Problem};
use yarnscope::explain::{Language, Narrator};
use yarnscope::scenario::Document;
use yarnscope::{File, files, message, scenario};

pub use crate::examples::EXAMPLES;
use crate::program::{self, HAS_STUDIO, NotOpened};
use crate::shell::{cause, loader};

/// With the messages that this program uses.
pub async fn narrator(language: Language) -> Result<Narrator, Problem> {
    let path = format!("texts/{}.{}.ftl", program::NAME, language.tag());
    Ok(Narrator::new(language, [text(&path).await?]))
}

pub async fn example(name: &str) -> Result<Document, Problem> {
    if !EXAMPLES.contains(&name) {
        return Err(Origin::Nowhere.problem(message!("no-such-example", name = name)));
    }
    let path = format!("examples/{name}.json");
    scenario::open(&File::new(&path, &text(&path).await?))
}

/// A file under `static/`.
pub async fn text(path: &str) -> Result<String, Problem> {
    let text = loader().asset(path).await.map_err(|error| unreadable(path, &error))?;
    Ok(text.as_string().unwrap_or_default())
}

/// Someone's own file, read as if it had been dropped on the page. A relative URL starts from the page's address.
pub async fn from_url(url: &str) -> Result<File, Problem> {
    crate::files::decode(name_of(url), &download(url).await?)
}

/// A player reads only a scenario in UTF-8 that has no fault. The studio reads the rest, or says what is wrong.
pub async fn document_from_url(url: &str) -> Result<Document, NotOpened> {
    let bytes = download(url).await?;
    if HAS_STUDIO {
        return Ok(files::open(&[crate::files::decode(name_of(url), &bytes)?])?.document);
    }
    let text = String::from_utf8(bytes).map_err(|_| NotOpened::NeedsStudio)?;
    scenario::open(&File::new(name_of(url), &text)).map_err(|_| NotOpened::NeedsStudio)
}

async fn download(url: &str) -> Result<Vec<u8>, Problem> {
    let bytes = loader().download(url).await.map_err(|error| unreadable(name_of(url), &error))?;
    if bytes.is_null() {
        return Err(Origin::Nowhere.problem(message!("url-unreachable", url = name_of(url))));
    }
    Ok(Uint8Array::from(bytes).to_vec())
}

/// A `data:` URL is the whole file, which is too long for a name.
fn name_of(url: &str) -> &str {
    if url.starts_with("data:") { "data:…" } else { url }
}

fn unreadable(name: &str, error: &JsValue) -> Problem {
    Origin::Nowhere.problem(message!("file-unreadable", file = name, detail = cause(error)))
}
