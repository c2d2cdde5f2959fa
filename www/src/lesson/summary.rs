//! The end of a lesson: how it went, and what comes next.

use yarnscope::course::{Grade, Source};
use yarnscope::message;
use yew::prelude::*;

use super::{button, is_in_challenge, on_single_click, opening};
use crate::hooks::lessons::use_index;
use crate::page::Props;
use crate::state::{Action, Learn};

#[component]
pub fn Summary(Props { page }: &Props) -> Html {
    let (index, player) = (use_index(), page.course.player.clone());
    let grade = use_memo(player.as_ref().map(|player| player.work.clone()), |_| {
        player.as_ref().map(|player| Grade::of(&player.work, &player.lesson))
    });
    let (Some(player), Some(grade)) = (&page.course.player, &*grade) else { return Html::default() };

    let score = |of_goals: bool| {
        let (right, count) = grade.score(&player.lesson, of_goals);
        let id = if of_goals { "summary-goals" } else { "summary-predictions" };
        (count > 0).then(|| html!(<span>{page.rich(&message!(id, right = right, count = count))}</span>))
    };
    let open = grade.open(&player.work, &player.lesson);
    let back_to = |&index: &usize| {
        let title = &player.lesson.beats[index].prose.get(page.narrator.language()).title;
        html!(<button type="button" class="link" onclick={page.on(Action::Learn(Learn::Turn(index)))}>{format!("{}. {title}", index + 1)}</button>)
    };
    let entries = index.iter().flatten().flat_map(|part| &part.lessons);
    let next = entries.skip_while(|entry| player.work.source != Source::Shipped(entry.name.clone())).nth(1).map(|entry| {
        let (opened, name) = (page.clone(), entry.name.clone());
        let onclick = move |_| opening::start(&opened, name.clone());
        html!(<button type="button" class="primary" {onclick}>{page.say(message!("summary-next", title = entry.title(page)))}</button>)
    });
    let reseed = on_single_click(
        page.dispatch.reform(|()| Action::Learn(Learn::Restart(format!("{:.0}", js_sys::Math::random() * 1e6)))),
    );
    html! {
        <div class="summary">
            <p class="row">{score(false)}{score(true)}</p>
            if !open.is_empty() {
                <div class={classes!("result", player.lesson.is_graded.then_some("wrong"))}>
                    <p class="verdict">{page.say(message!("summary-open"))}</p>
                    {for open.iter().map(back_to)}
                </div>
            }
            if !page.is_embedded && !player.lesson.is_graded && !is_in_challenge(page) { {next} }
            if !player.lesson.is_graded && !player.work.is_handed_in {
                if matches!(grade.score(&player.lesson, false), (right, count) if 2 * right < count) && open.is_empty() {
                    <p class="muted">{page.say(message!("summary-surprises"))}</p>
                }
                <div class="row">
                    {button(page, "link", message!("summary-again"), Learn::Restart(player.work.seed.clone()))}
                    if player.lesson.variants > 1 {
                        <button type="button" class="link" onclick={reseed}>{page.say(message!("summary-other-numbers"))}</button>
                    }
                    if !page.is_embedded { {button(page, "link", message!("summary-contents"), Learn::ShowContents(true))} }
                </div>
            }
        </div>
    }
}
