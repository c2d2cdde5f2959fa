//! How a queue's fair share is worked out: the water level rises round by round, by Hadoop's rule and the textbook's.

mod table;
mod tank;

use yarnscope::engine::model::{Arg, Message, QueueId};
use yarnscope::explain::fair_share::{Division, Rule};
use yarnscope::message;
use yew::prelude::*;

use crate::page::Page;
use crate::program::HAS_LESSONS;
use crate::state::StudioTask;

const MOST_INACTIVE_NAMED: usize = 4;

/// Nothing unless the scheduler has fair shares. The smallest player only offers to fetch the picture.
pub fn section(page: &Page, queue: QueueId) -> Html {
    if !page.frame.snapshot.scheduler.description().has_fair_shares {
        Html::default()
    } else if HAS_LESSONS {
        html!(<><FairShare key={queue.0} page={page.clone()} {queue} /></>)
    } else {
        html!(<p><button type="button" class="link" onclick={page.on_task(StudioTask::ShowFairShare)}>{page.say(message!("water-title"))}</button></p>)
    }
}

#[derive(Properties, PartialEq)]
struct FairShareProps {
    page: Page,
    queue: QueueId,
}

#[component]
fn FairShare(FairShareProps { page, queue }: &FairShareProps) -> Html {
    // `None` is the outcome, however many rounds that takes as the run goes on.
    let chosen = use_state(|| None::<usize>);
    let Some(division) = Division::of(&page.frame.snapshot, *queue) else { return Html::default() };
    let title = page.say(message!("water-title"));
    let notes = notes(page, &division, *queue).into_iter().map(|note| html!(<p class="muted">{page.say(note)}</p>));
    if division.claims.is_empty() {
        return html!(<section class="water" aria-label={title.clone()}><h3>{title}</h3>{for notes}</section>);
    }
    let rounds = division.rounds(page.frame.names());
    let last = rounds.len() - 1;
    let shown = chosen.unwrap_or(last).min(last);
    let (label, next) = match shown {
        _ if shown == last => (message!("water-replay"), Some(0)),
        _ => (message!("water-next"), Some(shown + 1).filter(|&next| next < last)),
    };
    let level = rounds[shown].level;
    let heading = message!("water-round", round = shown, rounds = last, level = Arg::Memory(level.round() as i64));
    html! {
        <section class="water" aria-label={title.clone()}>
            <h3>{title}</h3>
            <div class="water-tanks">{for Rule::BOTH.map(|rule| tank::draw(page, &division, rule, level))}</div>
            {tank::key(page, &division)}
            <div class="water-round">
                <button type="button" onclick={move |_| chosen.set(next)}>{page.say(label)}</button>
                <p aria-live={if page.is_playing { "off" } else { "polite" }}>
                    <span class="muted">{page.say(heading)}</span>
                    {for rounds[shown].sentences.iter().map(|sentence| html!(<span>{page.rich(sentence)}</span>))}
                </p>
            </div>
            {table::draw(page, &division, *queue, level)}
            {for notes}
        </section>
    }
}

fn notes(page: &Page, division: &Division, queue: QueueId) -> Vec<Message> {
    let (names, snapshot) = (page.frame.names(), &page.frame.snapshot);
    let mut inactive: Vec<&str> = division.inactive.iter().map(|&idle| names.queue(idle)).collect();
    if inactive.len() > MOST_INACTIVE_NAMED {
        inactive.splice(MOST_INACTIVE_NAMED.., ["…"]);
    }
    let (held, coming) = (snapshot.share(queue).memory(), division.share(Rule::Hadoop, queue));
    let is_nested = snapshot.queue(division.parent).is_some_and(|parent| parent.parent.is_some());
    let notes = [
        (queue != division.parent && held != coming)
            .then(|| message!("water-not-yet", queue = names.queue(queue), share = Arg::Memory(held))),
        is_nested.then(|| message!("water-nested", parent = names.queue(division.parent))),
        (!inactive.is_empty()).then(|| message!("water-inactive", queues = inactive.join(", "))),
        division.is_drf.then(|| message!("water-drf")),
        (!division.claims.is_empty()).then(|| message!("water-demand-note")),
    ];
    notes.into_iter().flatten().collect()
}
