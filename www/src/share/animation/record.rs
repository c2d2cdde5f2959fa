//! Takes the page through the steps, and makes a frame of each from the stage as it is drawn.

use gloo::timers::future::TimeoutFuture;
use js_sys::Uint8ClampedArray;
use wasm_bindgen::prelude::*;
use yarnscope::engine::model::Message;
use yarnscope::engine::sim::Position;
use yarnscope::message;

use super::encoder::Gif;
use super::plan::Slide;
use crate::page::Page;
use crate::shell::{latest, loader};
use crate::state::Action;

#[wasm_bindgen]
extern "C" {
    /// See `www/js/picture/frames.ts`.
    type Frames;

    #[wasm_bindgen(method, catch)]
    fn add(this: &Frames) -> Result<(), JsValue>;

    #[wasm_bindgen(method)]
    fn size(this: &Frames) -> Vec<u16>;

    #[wasm_bindgen(method, catch)]
    async fn pixels(this: &Frames, index: usize) -> Result<JsValue, JsValue>;
}

/// Takes the page back to its step, also when the work is dropped halfway.
struct Return<'a>(&'a Page);

impl Drop for Return<'_> {
    fn drop(&mut self) {
        self.0.send(Action::Seek(self.0.frame.position));
    }
}

/// All steps are drawn first, since the largest decides the size of every frame.
pub async fn record(page: &Page, slides: &[Slide], report: impl Fn(Message, f64)) -> Result<Vec<u8>, JsValue> {
    let (frames, count) = (loader().frames().unchecked_into::<Frames>(), slides.len());
    let part = |done: usize| done as f64 / (2 * count) as f64;
    let back = Return(page);
    for (index, slide) in slides.iter().enumerate() {
        report(message!("animation-drawing", number = index + 1, count = count), part(index));
        show(page, slide.position).await;
        frames.add()?;
    }
    drop(back);
    let size = frames.size();
    let mut gif = Gif::new(size[0], size[1]).map_err(JsError::from)?;
    for (index, slide) in slides.iter().enumerate() {
        report(message!("animation-encoding", number = index + 1, count = count), part(count + index));
        TimeoutFuture::new(0).await;
        let pixels = Uint8ClampedArray::from(frames.pixels(index).await?).to_vec();
        gif.add(pixels, slide.millis).map_err(JsError::from)?;
    }
    Ok(gif.finish().map_err(JsError::from)?)
}

async fn show(page: &Page, position: Position) {
    page.send(Action::Seek(position));
    TimeoutFuture::new(0).await;
    while latest().is_some_and(|page| page.pending_seek.is_some()) {
        TimeoutFuture::new(20).await;
    }
    // A stage whose content has grown is fitted to its room once the browser has laid it out.
    TimeoutFuture::new(40).await;
}
