//! Plain controls that know nothing of scenarios.

use web_sys::{Element, HtmlDetailsElement, HtmlElement, HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yarnscope::engine::model::Message;
use yew::prelude::*;

use crate::hooks::origin;
use crate::page::Page;

pub fn typed(event: &InputEvent) -> String {
    let line = event.target_dyn_into::<HtmlInputElement>().map(|input| input.value());
    line.or_else(|| Some(event.target_dyn_into::<HtmlTextAreaElement>()?.value())).unwrap_or_default()
}

pub fn button(page: &Page, label: Message, onclick: Callback<MouseEvent>) -> Html {
    html!(<button type="button" {onclick}>{page.say(label)}</button>)
}

pub fn toggle(label: String, is_on: bool, onclick: Callback<MouseEvent>) -> Html {
    html!(<button type="button" aria-pressed={is_on.to_string()} {onclick}>{label}</button>)
}

pub fn remove_button(label: String, onclick: Callback<MouseEvent>) -> Html {
    html!(<button type="button" class="quiet form-remove" aria-label={label.clone()} title={label} {onclick}>{"✕"}</button>)
}

pub fn checkbox(label: String, checked: bool, onchange: Callback<Event>) -> Html {
    html!(<label class="form-check"><input type="checkbox" {checked} {onchange} />{label}</label>)
}

pub fn note(page: &Page, message: Message) -> Html {
    html!(<p class="form-note">{page.say(message)}</p>)
}

/// When a control that had the focus removes itself, the focus goes to this element and not out of the page.
#[hook]
pub fn use_focus_net() -> (NodeRef, Callback<FocusEvent>) {
    let (net, focused) = (use_node_ref(), use_mut_ref(|| None::<Element>));
    let (catcher, last) = (net.clone(), focused.clone());
    use_effect(move || {
        let is_gone = last.borrow_mut().take_if(|control| !control.is_connected()).is_some();
        if is_gone && gloo::utils::document().active_element().is_none_or(|active| active.tag_name() == "BODY") {
            let _ = catcher.cast::<HtmlElement>().map(|net| net.focus());
        }
    });
    (net, Callback::from(move |event: FocusEvent| *focused.borrow_mut() = origin(&event)))
}

#[derive(Properties, PartialEq)]
pub struct SelectProps {
    pub label: String,
    /// Each value and its text.
    pub options: Vec<(String, String)>,
    pub value: String,
    pub on_pick: Callback<String>,
    /// With rows it is an open list.
    #[prop_or_default]
    pub rows: Option<usize>,
    #[prop_or_default]
    pub description: Option<String>,
    #[prop_or_default]
    pub is_invalid: bool,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let node = use_node_ref();
    // The `selected` attribute stops counting once the user has picked.
    use_effect_with((node.clone(), props.value.clone(), props.options.clone()), |(node, value, _)| {
        node.cast::<HtmlSelectElement>().inspect(|select| select.set_value(value));
    });
    let onchange = props.on_pick.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    html! {
        <select
            ref={node}
            class={classes!(props.value.is_empty().then_some("muted"))}
            size={props.rows.map(|rows| rows.to_string())}
            aria-label={props.label.clone()}
            aria-description={props.description.clone()}
            aria-invalid={props.is_invalid.then_some("true")}
            {onchange}
        >
            {for props.options.iter().map(|(value, text)| html!(<option value={value.clone()}>{text}</option>))}
        </select>
    }
}

#[derive(Properties, PartialEq)]
pub struct FoldProps {
    pub title: String,
    /// Opens it. Only the user closes it again.
    #[prop_or_default]
    pub is_needed: bool,
    pub children: Html,
}

#[component]
pub fn Fold(FoldProps { title, is_needed, children }: &FoldProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), *is_needed), |(node, is_needed)| {
        node.cast::<HtmlDetailsElement>().filter(|_| *is_needed).inspect(|details| details.set_open(true));
    });
    html!(<details ref={node} class="form-fold"><summary>{title}</summary><div class="form-stack">{children.clone()}</div></details>)
}
