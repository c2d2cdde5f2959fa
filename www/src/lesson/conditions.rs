//! A goal's conditions as the engine finds them, each with the figure to beat, and the workloads that they are judged on.

use yarnscope::course::{Goal, Node, Reading, Verdict};
use yarnscope::engine::expression::Comparison;
use yarnscope::message;
use yew::prelude::*;

use super::{button, prose};
use crate::page::Page;
use crate::state::{Action, Learn, Player};

pub fn draw(page: &Page, player: &Player, goal: &Goal, verdict: &Verdict) -> Html {
    let options = &player.beat().prose.get(page.narrator.language()).options;
    let condition = |(option, (workload, reading)): (&Node, (usize, &Reading))| {
        let state = page.say(message!(if reading.holds { "goal-holds" } else { "goal-fails" }));
        let show = message!("goal-show-workload", number = workload + 1);
        html! {
            <li class={classes!(reading.holds.then_some("right"))}>
                <i role="img" aria-label={state}>{if reading.holds { "✓" } else { "" }}</i>
                <span>
                    {prose::draw(page, std::slice::from_ref(option), &player.told)}
                    if workload != player.workload { {" "}{button(page, "link", show, Learn::ShowWorkload(workload))} }
                </span>
                <span class="reading">
                    {reading.value.as_ref().map(|value| prose::value(page, Some(value)))}
                    {target(page, reading)}
                </span>
            </li>
        }
    };
    let is_stuck = !goal.policy_parts().is_empty() && !verdict.moment(player.workload).metrics().is_complete();
    html! {
        <>
            <ul class="conditions" aria-label={page.say(message!("goal"))}>{for options.iter().zip(verdict.conditions(player.workload)).map(condition)}</ul>
            if goal.workloads() > 1 { {workloads(page, player, verdict)} }
            if is_stuck { <p class="result wrong">{page.say(message!("goal-unfinished"))}</p> }
        </>
    }
}

fn target(page: &Page, reading: &Reading) -> Option<Html> {
    let (comparison, target) = reading.target.clone()?;
    let sign = match comparison {
        Comparison::Less => "<",
        Comparison::AtMost => "≤",
        Comparison::More => ">",
        _ => "≥",
    };
    Some(html!(<small>{page.say(message!("goal-target", sign = sign, target = target))}</small>))
}

fn workloads(page: &Page, player: &Player, verdict: &Verdict) -> Html {
    let one = |(index, readings): (usize, &Vec<Reading>)| {
        let is_met = readings.iter().all(|reading| reading.holds);
        let label =
            page.say(message!(if is_met { "goal-workload-met" } else { "goal-workload-failed" }, number = index + 1));
        html! {
            <button type="button" class={if is_met { "right" } else { "wrong" }} aria-pressed={(index == player.workload).to_string()}
                aria-label={label.clone()} title={label} onclick={page.on(Action::Learn(Learn::ShowWorkload(index)))}>
                {if is_met { "✓" } else { "✕" }}
            </button>
        }
    };
    let title = page.say(message!("goal-workloads", count = verdict.readings.len()));
    html!(<div class="workloads" role="group" aria-label={title.clone()}><span class="muted">{title}</span>{for verdict.readings.iter().enumerate().map(one)}</div>)
}
