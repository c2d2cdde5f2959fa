//! The full check of a draft, one variant at a time, with a way to each line that it names.

use yarnscope::course::{Checker, Draft};
use yarnscope::engine::config::Problem;
use yarnscope::message;
use yew::prelude::*;

use super::button;
use crate::hooks::sliced::{Job, use_slices};
use crate::page::Page;

#[derive(Properties, PartialEq)]
pub struct FindingsProps {
    pub page: Page,
    pub draft: Draft,
    pub on_line: Callback<usize>,
}

#[component]
pub fn Findings(FindingsProps { page, draft, on_line }: &FindingsProps) -> Html {
    let job = use_memo(draft.clone(), |draft| Job::new(Checker::new(&[draft.file()], &page.narrator)));
    use_slices(Some(job.clone()), |checker| match checker.as_mut().map(Checker::advance) {
        Ok(Ok(is_done)) => is_done,
        Ok(Err(problem)) => {
            *checker = Err(problem);
            true
        }
        Err(_) => true,
    });
    let finding = |problem: &Problem| {
        let place = problem
            .origin
            .line()
            .map(|line| button(page, "link", message!("editor-line", line = line), on_line.reform(move |_| line)));
        html!(<p>{place}{" "}{page.narrator.say(&problem.message)}</p>)
    };
    let (class, content) = match &*job.state.borrow() {
        Err(problem) => ("wrong", finding(problem)),
        Ok(Checker { progress: (done, all), .. }) if done < all => {
            ("", html!(<p>{page.say(message!("editor-checking", number = done + 1, count = *all))}</p>))
        }
        Ok(Checker { report, .. }) if report.warnings.is_empty() => {
            ("right", html!(<p>{page.narrator.say(&report.summary)}</p>))
        }
        Ok(Checker { report, .. }) => ("warning", report.warnings.iter().map(finding).collect()),
    };
    html!(<div class={classes!("editor-findings", class)} role="status" tabindex="0">{content}</div>)
}
