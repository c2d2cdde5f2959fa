//! What several components need from Yew and the browser.

pub mod forms;
pub mod lessons;
pub mod sliced;

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlSelectElement, ResizeObserver};
use yarnscope::engine::sim::Frame;
use yew::prelude::*;

use crate::page::Page;

/// Equal only to itself, so that a large value can be a key or a property.
pub struct Same<T>(pub Rc<T>);

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// The inner width and height of an element in CSS pixels, which are 0 until it has been laid out.
#[hook]
pub fn use_size(node: &NodeRef) -> (f64, f64) {
    let size = use_state_eq(|| (0.0, 0.0));
    let setter = size.setter();
    use_effect_with(node.clone(), move |node| {
        let watching = node.cast::<Element>().and_then(|element| {
            let measured = element.clone();
            let measure = move || setter.set((measured.client_width().into(), measured.client_height().into()));
            measure();
            let callback = Closure::<dyn Fn()>::new(measure);
            let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok()?;
            observer.observe(&element);
            Some((observer, callback))
        });
        move || watching.iter().for_each(|(observer, _)| observer.disconnect())
    });
    *size
}

/// Keeps a menu of `count` options at this one. Once the user has chosen, the browser ignores `selected`.
#[hook]
pub fn use_selected(index: usize, count: usize) -> NodeRef {
    let menu = use_node_ref();
    use_effect_with((menu.clone(), index, count), |(menu, index, _)| {
        menu.cast::<HtmlSelectElement>().inspect(|menu| menu.set_selected_index(*index as i32));
    });
    menu
}

/// The place of the option that has just been chosen in a menu.
pub fn chosen_index(event: &Event) -> Option<usize> {
    event.target_unchecked_into::<HtmlSelectElement>().selected_index().try_into().ok()
}

pub fn matches_media(query: &str) -> bool {
    gloo::utils::window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// The element that an event started at, even inside the shadow root.
pub fn origin(event: &Event) -> Option<Element> {
    event.composed_path().get(0).dyn_into().ok()
}

/// The frame of the step whose sentence is shown. In Play and after a jump, that is earlier than the stage's.
#[hook]
pub fn use_told_frame(page: &Page) -> Rc<Frame> {
    let earlier = (!page.is_at_step()).then(|| (Rc::as_ptr(&page.run).addr(), page.headline().position));
    let frame = use_memo(earlier, |earlier| earlier.map(|(_, position)| Rc::new(page.run.timeline().frame(position))));
    Option::clone(&frame).unwrap_or_else(|| page.frame.clone())
}
