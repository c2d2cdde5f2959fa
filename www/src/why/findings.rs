//! What stands out in the run, as a list of buttons.

use yarnscope::engine::model::Time;
use yarnscope::explain::why::render::{label, tell};
use yarnscope::explain::why::{Finding, FindingsSearch};
use yarnscope::message;
use yew::prelude::*;

use crate::hooks::Same;
use crate::hooks::sliced::{Job, use_slices};
use crate::page::Page;

const EVENTS_PER_CLOCK_CHECK: usize = 256;

pub enum Surveyed {
    /// How far the run has been followed.
    UpTo(Time),
    Whole {
        findings: Vec<Finding>,
        is_calm: bool,
    },
}

/// Surveys each run once, and only while the list is wanted.
#[hook]
pub fn use_survey(page: &Page, is_wanted: bool) -> Surveyed {
    let job = use_memo(Same(page.run.clone()), |run| Job::new(FindingsSearch::new(&run.0.timeline()).ok()));
    let (run, may_work) = (page.run.clone(), is_wanted && page.run.is_complete() && page.drag.is_none());
    use_slices(may_work.then(|| job.clone()), move |survey: &mut Option<FindingsSearch>| {
        survey.as_mut().is_none_or(|survey| survey.advance(&run.timeline(), EVENTS_PER_CLOCK_CHECK))
    });
    match &*job.state.borrow() {
        Some(survey) if is_wanted && job.is_done.get() => {
            Surveyed::Whole { findings: survey.findings(), is_calm: survey.is_calm() }
        }
        survey => Surveyed::UpTo(survey.as_ref().map_or(Time::ZERO, |survey| survey.run().now())),
    }
}

pub fn list(page: &Page, surveyed: Surveyed, on_open: &Callback<Finding>) -> Html {
    let (findings, is_calm) = match surveyed {
        Surveyed::Whole { findings, is_calm } => (findings, is_calm),
        // The time changes too often to be read out.
        Surveyed::UpTo(time) => {
            return html! {
                <p class="muted">
                    <span role="status">{page.say(message!("why-surveying"))}</span>{" "}{page.show(time.whole_seconds())}
                </p>
            };
        }
    };
    let item = |finding: Finding| {
        let cause = finding.answer.facts.first().map(|fact| page.rich(&tell(&finding.answer, fact).headline));
        let (label, time) = (page.say(label(&finding)), page.show(finding.position.time));
        html! {
            <li>
                <button type="button" onclick={on_open.reform(move |_| finding.clone())}>
                    <span class="why-label"><span>{label}</span>{" "}<span>{time}<span class="icon forward" /></span></span>
                    {" "}<span>{cause}</span>
                </button>
            </li>
        }
    };
    html! {
        <>
            if is_calm {
                <p class="why-calm">{page.say(message!("why-nothing-found"))}</p>
            }
            if !findings.is_empty() {
                <ul class="why-findings">{for findings.into_iter().map(item)}</ul>
            }
            <p class="muted">{page.say(message!("why-findings-hint"))}</p>
        </>
    }
}
