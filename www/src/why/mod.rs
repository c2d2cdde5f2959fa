//! The Why tab.

use yew::prelude::*;

use crate::page::Props;

#[component]
pub fn Why(_: &Props) -> Html {
    html!()
}
