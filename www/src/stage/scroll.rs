//! Scrolls the stage to what a new step is about.

use web_sys::{Element, ScrollBehavior, ScrollToOptions};
use yarnscope::engine::sim::Position;
use yew::prelude::*;

/// In CSS pixels.
pub struct Scrolling {
    /// The top and the bottom of what should be in view.
    pub focus: Option<(f64, f64)>,
    pub height: f64,
    pub extent: f64,
    /// Gliding redraws the stage in every frame, which a crowded one cannot afford.
    pub jumps: bool,
}

impl Scrolling {
    fn target(&self, from: f64) -> Option<f64> {
        let (top, bottom) = self.focus?;
        let spare = self.height - (bottom - top);
        let is_hidden = top < from || if spare > 0.0 { bottom } else { top + self.height / 2.0 } > from + self.height;
        is_hidden.then(|| (top - spare.max(0.0) / 2.0).min(self.extent - self.height).max(0.0).round())
    }
}

/// How far the viewport is scrolled once this render shows, and the handler of its scroll events.
#[hook]
pub fn use_scroll(viewport: &NodeRef, position: Position, scrolling: Scrolling) -> (f64, Callback<Event>) {
    let (scrolled, redraw, jumps) = (use_mut_ref(|| 0.0), use_force_update(), scrolling.jumps);
    let key = (position, scrolling.height as i32);
    let target = *use_memo(key, |_| {
        let target = scrolling.target(*scrolled.borrow())?;
        if jumps {
            scrolled.replace(target);
        }
        Some(target)
    });
    let follow = {
        let scrolled = scrolled.clone();
        move |viewport: &Element| {
            let top = f64::from(viewport.scroll_top());
            if scrolled.replace(top) != top {
                redraw.force_update();
            }
        }
    };
    let (viewport, catch_up) = (viewport.clone(), follow.clone());
    use_effect_with(key, move |_| {
        let Some((viewport, target)) = viewport.cast::<Element>().zip(target) else { return };
        let options = ScrollToOptions::new();
        options.set_top(target);
        options.set_behavior(if jumps { ScrollBehavior::Instant } else { ScrollBehavior::Auto });
        viewport.scroll_to_with_scroll_to_options(&options);
        catch_up(&viewport);
    });
    (*scrolled.borrow(), Callback::from(move |event: Event| follow(&event.target_unchecked_into())))
}
