//! The legend, the glossary and the keys, in one dialog.

use web_sys::HtmlDialogElement;
use yarnscope::message;
use yew::prelude::*;

use crate::hooks::forms::close_dialog;
use crate::page::Props;
use crate::stage::legend;
use crate::terms::{self, TERMS};

#[component]
pub fn Help(Props { page }: &Props) -> Html {
    let (dialog, is_open) = (use_node_ref(), use_state_eq(|| false));
    use_effect_with((dialog.clone(), *is_open), |(dialog, is_open)| {
        dialog.cast::<HtmlDialogElement>().filter(|_| *is_open).map(|dialog| dialog.show_modal());
    });
    let (open, close) = (is_open.setter(), is_open.setter());
    let entry = |term| {
        let (definition, property) = terms::definition(page, term);
        html!(<><dt>{terms::label(page, term)}</dt><dd>{definition} if let Some(name) = property { <code>{terms::breakable(&name)}</code> }</dd></>)
    };
    html! {
        <>
            <button type="button" class="quiet" onclick={move |_| open.set(true)}>{page.say(message!("help"))}</button>
            <dialog ref={dialog} class="dialog help" aria-label={page.say(message!("help"))} onclose={move |_| close.set(false)}>
                if *is_open {
                    <div class="dialog-top">
                        <h2>{page.say(message!("help-legend"))}</h2>
                        <button type="button" onclick={close_dialog}>{page.say(message!("close"))}</button>
                    </div>
                    {legend(page)}
                    <h2>{page.say(message!("help-glossary"))}</h2>
                    <dl class="glossary" tabindex="0">{for TERMS.map(entry)}</dl>
                    <h2>{page.say(message!("help-keys"))}</h2>
                    <p>{page.say(message!("help-keys-text"))}</p>
                }
            </dialog>
        </>
    }
}
