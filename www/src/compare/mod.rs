//! The Compare view.

use yew::prelude::*;

use crate::page::Props;

#[component]
pub fn Compare(_: &Props) -> Html {
    html!()
}
