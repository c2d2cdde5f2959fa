//! The timeline and the Charts view.

use yew::prelude::*;

use crate::page::Props;

#[component]
pub fn Charts(_: &Props) -> Html {
    html!()
}

#[component]
pub fn TimelineChart(_: &Props) -> Html {
    html!()
}
