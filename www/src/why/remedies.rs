//! Try it: the changes that the engine has run and seen help.

use yarnscope::engine::model::Message;
use yarnscope::explain::why::render::{Offer, offer};
use yarnscope::explain::why::{Answer, Remedy, Suggestion, Trials};
use yarnscope::message;
use yew::prelude::*;

use crate::hooks::Same;
use crate::hooks::sliced::{Job, use_slices};
use crate::page::Page;
use crate::state::Action;
use crate::terms::breakable;

#[derive(Properties, PartialEq)]
pub struct RemediesProps {
    pub page: Page,
    pub answer: Same<Answer>,
    /// Of the fact. Only the first says how the search is going.
    pub index: usize,
    pub on_try: Callback<Remedy>,
    /// The fact's details, which stand between the remedies and their settings.
    pub children: Html,
}

#[component]
pub fn Remedies(RemediesProps { page, answer, index, on_try, children }: &RemediesProps) -> Html {
    let job = use_memo((answer.clone(), *index, Same(page.frame.clone())), |(answer, index, frame)| {
        Job::new(Trials::new(&answer.0, &answer.0.facts[*index], &frame.0, frame.0.position.time))
    });
    let (run, frame, is_still) = (page.run.clone(), page.frame.clone(), !page.is_playing && page.drag.is_none());
    use_slices(is_still.then(|| job.clone()), move |trials: &mut Trials| trials.advance(&run.document, &frame));

    let trials = job.state.borrow();
    let status = match (is_still, job.is_done.get()) {
        _ if *index > 0 || !trials.has_ideas() || !trials.remedies().is_empty() => None,
        (false, _) => Some(message!("why-pause-to-try")),
        (true, false) => Some(message!("why-trying")),
        (true, true) => Some(message!("why-no-remedy")),
    };
    let card = |remedy: &Remedy| {
        let (offer, remedy) = (offer(remedy), remedy.clone());
        let is_of_job = changes_a_job(&remedy);
        let name = page.say(message!("why-try-named", change = changes(page, &offer)));
        html! {
            <div class="why-remedy">
                {for offer.changes.iter().map(|change| html!(<p class="why-change">{with_bold_values(page, change)}</p>))}
                {for offer.settings.iter().filter(|_| is_of_job).map(|option| html!(<p><code>{breakable(option)}</code></p>))}
                <p>{gains(page, &offer)}</p>
                {offer.assumption.map(|assumption| html!(<p class="why-assumption">{page.say(assumption)}</p>))}
                <div class="why-remedy-foot">
                    <button type="button" class="primary" aria-label={name} onclick={on_try.reform(move |_| remedy.clone())}>
                        {page.say(message!("why-try"))}
                    </button>
                    <span class="muted">{page.say(offer.timing)}</span>
                </div>
            </div>
        }
    };
    let of_scheduler = trials.remedies().iter().filter(|remedy| !changes_a_job(remedy));
    let settings: Vec<String> = of_scheduler.flat_map(|remedy| offer(remedy).settings).collect();
    html! {
        <>
            {for trials.remedies().iter().map(card)}
            if let Some(status) = status {
                <p class="why-status muted">{page.say(status)}</p>
            }
            {children.clone()}
            if !settings.is_empty() {
                <p class="why-setting">
                    <span class="muted">{page.say(message!("why-setting", count = settings.len()))}</span>
                    {for settings.iter().map(|setting| html!(<>{" "}<code>{breakable(setting)}</code></>))}
                </p>
            }
        </>
    }
}

/// What was just changed, and a way to the moment at which it shows.
pub fn applied(page: &Page, remedy: &Remedy) -> Html {
    let offer = offer(remedy);
    html! {
        <div class="why-applied" role="status">
            <p>{breakable(&page.say(message!("why-applied", change = changes(page, &offer))))}</p>
            <p>
                {for offer.gains.first().map(|gain| page.rich(gain))}{" "}
                <button type="button" class="link" onclick={page.on(Action::SeekTime(remedy.shows_at))}>
                    {page.say(message!("why-see-it", at = remedy.shows_at))}
                </button>
            </p>
        </div>
    }
}

/// Its card then has the option for the command line.
fn changes_a_job(remedy: &Remedy) -> bool {
    matches!(remedy.suggestion, Suggestion::ChangeJob { .. })
}

fn changes(page: &Page, offer: &Offer) -> String {
    offer.changes.iter().map(|change| page.narrator.say(change)).collect::<Vec<_>>().join("; ")
}

fn gains(page: &Page, offer: &Offer) -> Html {
    offer.gains.iter().map(|gain| html!(<>{page.rich(gain)}{" "}</>)).collect()
}

fn with_bold_values(page: &Page, change: &Message) -> Html {
    let span =
        |(text, is_value): (String, bool)| if is_value { html!(<b>{breakable(&text)}</b>) } else { html!({ text }) };
    page.narrator.spans(change).into_iter().map(span).collect()
}
