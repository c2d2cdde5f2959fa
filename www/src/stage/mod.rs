//! The stage.

use yew::prelude::*;

use crate::page::Props;

#[component]
pub fn Stage(_: &Props) -> Html {
    html!()
}

pub fn legend(_: &crate::page::Page) -> Html {
    html!()
}

pub fn app_status(_: &crate::page::Page, _: &yarnscope::sim::AppView) -> yarnscope::model::Message {
    yarnscope::message!("play")
}
