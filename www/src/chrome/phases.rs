//! The strip that says where in the heartbeat we are.

use yarnscope::engine::model::Message;
use yarnscope::engine::trace::Phase;
use yarnscope::explain::work;
use yarnscope::message;
use yew::prelude::*;

use crate::page::Props;

#[component]
pub fn PhaseStrip(Props { page }: &Props) -> Html {
    let scheduler = page.run.scenario.scheduler;
    let stock = || (scheduler.description().phases.to_vec(), page.headline().phase);
    let (strip, now) = work::script(&page.frame)
        .filter(|_| page.is_at_step())
        .map_or_else(stock, |script| (script.phases, script.now));
    let chip = |&phase: &Phase| {
        let (label, term) = describe(phase);
        let is_past = strip.iter().skip_while(|&&other| other != phase).skip(1).any(|&later| later == now);
        html! {
            <li class={classes!(is_past.then_some("past"))} aria-current={(phase == now).then_some("step")} data-term={term} tabindex="0">
                {page.say(label)}
            </li>
        }
    };
    html! {
        <ol class="phases" aria-label={page.say(message!("phases"))}>
            if strip.contains(&now) {
                {for strip.iter().map(chip)}
                if scheduler.class().is_some() && !scheduler.has_queues() {
                    <li class="absent">{page.say(message!("fifo-lacks"))}</li>
                }
            } else {
                {chip(&now)}
            }
        </ol>
    }
}

/// A phase's label, and the term that explains it.
fn describe(phase: Phase) -> (Message, &'static str) {
    match phase {
        Phase::Heartbeat => (message!("phase-heartbeat"), "heartbeat"),
        Phase::Reservation => (message!("phase-reservation"), "reservation"),
        Phase::SortQueues => (message!("phase-sort-queues"), "sort-key"),
        Phase::PickApp => (message!("phase-pick-app"), "application"),
        Phase::Limits => (message!("phase-limits"), "ceiling"),
        Phase::Locality => (message!("phase-locality"), "locality"),
        Phase::Allocate => (message!("phase-allocate"), "container"),
        Phase::Admission => (message!("phase-admission"), "application"),
        Phase::Shares => (message!("phase-shares"), "queue"),
        Phase::Preemption => (message!("phase-preemption"), "preemption"),
        Phase::Am => (message!("phase-master"), "master"),
        Phase::Node => (message!("phase-node"), "node"),
        Phase::Failure => (message!("phase-failure"), "blacklist"),
        Phase::Speculation => (message!("phase-speculation"), "master"),
        Phase::Work(phase) => work::label(phase),
        Phase::Event => (message!("phase-event"), "cluster"),
    }
}
