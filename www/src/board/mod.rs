//! The board, which stands in for the stage while the student is the scheduler: the nodes, who waits, and who ran when.

mod choices;
mod jobs;
mod nodes;
mod runs;
mod waiting;

use std::rc::Rc;

use yarnscope::engine::model::AppId;
use yarnscope::engine::scheduler::Occasion;
use yarnscope::engine::spec::AppSpec;
use yarnscope::message;
use yew::prelude::*;

use crate::forms::toggle;
use crate::hooks::Same;
use crate::page::{Page, Props};
use crate::palette::Colour;
use crate::state::{Action, Learn};

#[component]
pub fn Board(Props { page }: &Props) -> Html {
    let colours = use_memo(Same(page.run.scenario.clone()), |scenario| colours(&scenario.0.apps));
    let question = page.open_question();
    let way_back = page.question_position().filter(|_| question.is_none());
    html! {
        <div class="board-view">
            {nodes::draw(page, &colours, question.as_ref())}
            <section class="board-card board-waiting" aria-label={page.say(message!("board-waiting"))}>
                <div class="board-top"><h2>{page.say(message!(if is_over(page) { "board-jobs" } else { "board-waiting" }))}</h2>{modes(page)}</div>
                if is_over(page) { {jobs::table(page, &colours)} } else { {waiting::draw(page, &colours, question.as_ref())} }
                if let Some(position) = way_back {
                    <button type="button" class="primary" onclick={page.on(Action::Seek(position))}>{page.say(message!("ask-return"))}</button>
                }
                {way_to_choose_again(page, question.is_some())}
                <choices::Rest page={page.clone()} />
            </section>
            <runs::Runs page={page.clone()} colours={colours.clone()} />
        </div>
    }
}

fn is_over(page: &Page) -> bool {
    page.frame.snapshot.apps.iter().filter(|app| app.life.has_ended()).count() == page.run.scenario.apps.len()
}

/// What stands in place of the step's sentence in a game by hand: the open question, or that the game is over.
pub fn prompt(page: &Page) -> Option<Html> {
    let (names, made) = (page.frame.names(), page.run.document.edits().len());

    let count = message!("ask-count", number = made + 1);
    let (sentence, more) = match page.open_question().map(|question| question.occasion) {
        Some(Occasion::FreeRoom(node)) => {
            let free = yarnscope::explain::memory(page.frame.snapshot.nodes[node.index()].free());
            (message!("ask-room", node = names.node(node), free = free), count)
        }
        Some(Occasion::NoRoom(app)) => (message!("ask-no-room", app = names.app(app)), count),
        None if is_over(page) && page.run.scenario.scheduler.takes_choices() => {
            (message!("ask-over", count = made), message!("ask-over-more"))
        }
        None => return None,
    };
    let length = |text: &str| format!("--length:{:.0}", crate::stage::text_width(text, 1.0));
    Some(html! {
        <div class="headline-area" role="status">
            <p class="sentence sentence-above" ~style={length(&page.narrator.say(&sentence))}>{page.rich(&sentence)}</p>
            <p class="reason" ~style={length(&page.narrator.say(&more))}>
                {page.narrator.say(&more)}
                if !is_over(page) { <span class="board-keys-hint">{" "}{page.say(message!("ask-keys"))}</span> }
            </p>
        </div>
    })
}

/// At an earlier moment of a game, its choices from then on can be taken back.
fn way_to_choose_again(page: &Page, is_asked: bool) -> Option<Html> {
    let edits = page.run.document.edits();
    let before = edits.iter().filter(|edit| edit.at < page.frame.position.time).count();
    let is_offered = page.run.scenario.scheduler.takes_choices() && !is_asked && before < edits.len();
    is_offered.then(|| html!(<button type="button" onclick={page.on(Action::KeepChoices(before))}>{page.say(message!("ask-again"))}</button>))
}

/// Where a lesson has a goal of each kind, this turns between them.
fn modes(page: &Page) -> Option<Html> {
    let player = page.course.lesson()?;
    let nearest = |is_by_hand: bool| {
        let beats = player.lesson.beats.iter().enumerate();
        let fitting = beats.filter(|(_, beat)| {
            beat.goal.as_ref().is_some_and(|goal| goal.is_scheduling() && goal.is_by_hand() == is_by_hand)
        });
        fitting.map(|(index, _)| index).min_by_key(|index| index.abs_diff(player.index))
    };
    let mode = |label, index: usize| {
        toggle(page.say(label), index == player.index, page.on(Action::Learn(Learn::Turn(index))))
    };
    let (by_hand, by_policy) =
        (mode(message!("board-by-hand"), nearest(true)?), mode(message!("board-by-policy"), nearest(false)?));
    Some(
        html!(<div class="segmented" role="group" aria-label={page.say(message!("board-mode"))}>{by_hand}{by_policy}</div>),
    )
}

/// By application, as the stage gives them out. A game has not yet met the jobs that the other schedulers' runs show.
fn colours(apps: &[Rc<AppSpec>]) -> Vec<Colour> {
    let mut lanes: Vec<(&str, usize)> = Vec::new();
    let mut colours = Vec::new();
    for app in apps {
        let lane = crate::state::asked_lane(app);
        let index = lanes.iter().position(|(known, _)| *known == lane).unwrap_or_else(|| {
            lanes.push((lane, 0));
            lanes.len() - 1
        });
        colours.push(Colour::nth(index).shade((lanes[index].1 % Colour::SHADES) as u8));
        lanes[index].1 += 1;
    }
    colours
}

fn app_name(page: &Page, colours: &[Colour], app: AppId) -> Html {
    html!(<b class="tinted name" ~style={colours[app.0].style()}>{&*page.run.scenario.apps[app.0].name}</b>)
}
