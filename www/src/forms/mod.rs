//! The Edit tab and the Set-up view.

use yew::prelude::*;

use crate::page::Props;

#[component]
pub fn EditPanel(_: &Props) -> Html {
    html!()
}

#[component]
pub fn Setup(_: &Props) -> Html {
    html!()
}
