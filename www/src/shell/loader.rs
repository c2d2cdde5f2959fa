//! The script that loaded this instance of the program. `www/js/player.ts` is the other side.

use std::cell::OnceCell;

use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Loader;

    /// The empty element, inside a shadow root, that the app fills.
    #[wasm_bindgen(method, getter)]
    pub fn root(this: &Loader) -> Element;

    /// Whether the document is the app's own, and with it the address and the history.
    #[wasm_bindgen(method, getter, js_name = ownsDocument)]
    pub fn owns_document(this: &Loader) -> bool;

    /// The address of the whole page, which links and frames lead to. A bundled element has none.
    #[wasm_bindgen(method, getter)]
    pub fn site(this: &Loader) -> Option<String>;

    /// The address of the element's script, unless the app is a single file.
    #[wasm_bindgen(method, getter, js_name = elementScript)]
    pub fn element_script(this: &Loader) -> Option<String>;

    /// The text of a file under `static/`, or the messages of a program under `texts/`.
    #[wasm_bindgen(method, catch)]
    pub async fn asset(this: &Loader, path: &str) -> Result<JsValue, JsValue>;

    /// The bytes at a URL, or null if the browser got no answer that it may pass on.
    #[wasm_bindgen(method, catch)]
    pub async fn download(this: &Loader, url: &str) -> Result<JsValue, JsValue>;

    /// The text of an HTML file that holds the whole app and opens with this parameter.
    #[wasm_bindgen(method, catch, js_name = singleFile)]
    pub async fn single_file(this: &Loader, title: &str, parameter: &str, value: &str) -> Result<JsValue, JsValue>;

    /// The stage, Compare and the charts that are showing, each as `{kind, name, svg}`.
    #[wasm_bindgen(method)]
    pub fn pictures(this: &Loader) -> JsValue;

    /// An empty list of frames for an animation.
    #[wasm_bindgen(method)]
    pub fn frames(this: &Loader) -> JsValue;

    /// The bytes of an SVG picture as PNG.
    #[wasm_bindgen(method, catch)]
    pub async fn png(this: &Loader, svg: &str) -> Result<JsValue, JsValue>;

    /// The app has drawn a new state.
    #[wasm_bindgen(method)]
    pub fn changed(this: &Loader);

    /// The reader has answered an exercise.
    #[wasm_bindgen(method)]
    pub fn answered(this: &Loader, answer: JsValue);

    /// The app cannot go on.
    #[wasm_bindgen(method)]
    pub fn crashed(this: &Loader, detail: &str);
}

thread_local! {
    /// Each app has a WebAssembly instance to itself, so no two share this.
    static LOADER: OnceCell<Loader> = const { OnceCell::new() };
}

pub(super) fn adopt(given: Loader) {
    LOADER.with(|cell| drop(cell.set(given)));
}

pub fn loader() -> Loader {
    LOADER.with(|cell| cell.get().cloned()).expect("the app was started by `mount`")
}

/// The message of what a script has thrown.
pub fn cause(error: &JsValue) -> String {
    error.dyn_ref::<js_sys::Error>().map_or_else(|| format!("{error:?}"), |error| error.message().into())
}
