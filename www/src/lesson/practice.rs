//! The column of practice mode.

use yarnscope::course::Candidate;
use yarnscope::message;
use yew::prelude::*;

use super::question::choice;
use super::{button, top};
use crate::page::Page;
use crate::state::{Action, Learn, Practice};

pub fn draw(page: &Page, practice: &Practice) -> Html {
    let Practice { contest, picked, right, answered } = practice;
    let candidate = |(index, Candidate { name, key: (sum, value), is_first }): (usize, &Candidate)| {
        // A key that is no sum has nothing to work out.
        let key = match (sum.args.is_empty(), picked) {
            (true, _) => format!("{} {}", page.narrator.say(sum), page.show(value.clone())),
            (false, Some(_)) => format!("{} = {}", page.narrator.say(sum), page.show(value.clone())),
            (false, None) => page.narrator.say(sum),
        };
        let label = html!(<>{page.emphasised(name.clone())}{" "}<span class="muted sum">{key}</span></>);
        choice(
            page,
            label,
            picked.is_none().then_some(Learn::Pick(Some(index))),
            *picked == Some(index),
            picked.map(|_| *is_first),
        )
    };
    let is_right = picked.and_then(|index| contest.candidates.get(index)).map(|candidate| candidate.is_first);
    html! {
        <>
            {top(page, &page.say(message!("practice-title")))}
            <div class="lesson-body has-task">
                <div class="prose">
                    <p>{page.rich(&message!("practice-question", among = &contest.among))}</p>
                    {contest.rule.as_ref().map(|rule| html!(<p class="muted">{page.say(message!("practice-rule", rule = rule.clone()))}</p>))}
                </div>
                <div class="lesson-task">
                    <div class="choices" role="group" aria-label={page.say(message!("lesson-predict"))}>
                        {for contest.candidates.iter().enumerate().map(candidate)}
                    </div>
                    if picked.is_none() { {button(page, "link shows-answer", message!("lesson-show-answer"), Learn::Pick(None))} }
                    <div class="lesson-result" role="status">
                        if picked.is_some() {
                            <div class={classes!("result", is_right.map(|is_right| if is_right { "right" } else { "wrong" }))}>
                                if let Some(is_right) = is_right {
                                    <p class="verdict">{page.say(message!(if is_right { "lesson-right" } else { "lesson-wrong" }))}</p>
                                }
                                <p>{page.rich(&contest.reason)}</p>
                                {page.narrator.more(&contest.reason).map(|more| html!(<p class="muted">{more}</p>))}
                            </div>
                        }
                    </div>
                </div>
            </div>
            <div class="lesson-pages">
                <span class="muted">{page.say(message!("practice-score", right = *right, answered = *answered))}</span>
                <button type="button" class={picked.map(|_| "primary")} aria-disabled={picked.is_none().to_string()}
                    onclick={picked.map(|_| page.on(Action::Learn(Learn::Practise)))}>{page.say(message!("practice-next"))}</button>
            </div>
        </>
    }
}
