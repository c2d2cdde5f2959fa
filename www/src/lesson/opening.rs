//! Fetches a lesson and its scenarios: by name, by URL, or as a link holds it.

use futures::future::{LocalBoxFuture, ready, try_join_all};
use yarnscope::course::{Source, Work, check, scenario_names};
use yarnscope::engine::config::{File, Origin, Problem};
use yarnscope::explain::Language;
use yarnscope::message;
use yarnscope::scenario::Link;

use super::progress;
use crate::assets;
use crate::examples::FRONT_PAGE;
use crate::hooks::lessons;
use crate::page::Page;
use crate::program::HAS_STUDIO;
use crate::state::{Action, Learn, Notice, Player, Preferences, State};

const CONTENTS: &str = "contents";

/// `beat` counts from 1. Without it the lesson opens where the student left it.
pub async fn open(
    name_or_url: &str,
    seed: &str,
    beat: Option<&str>,
    preferences: Preferences,
) -> Result<State, Problem> {
    if name_or_url == CONTENTS {
        let mut state = State::new(assets::example(FRONT_PAGE).await?, Some(FRONT_PAGE), preferences)?;
        state.wait_at_start();
        state.course.shows_contents = true;
        return Ok(state);
    }
    let mut player = find(name_or_url, seed, preferences.language).await?;
    if let Some(beat) = beat {
        let beats = player.lesson.beats.len();
        let number = beat.parse().ok().filter(|number| (1..=beats).contains(number));
        player.turn_to(number.ok_or(Origin::Nowhere.problem(message!("lesson-no-such-beat", beats = beats)))? - 1);
    }
    let mut state = State::new(player.scene.moment.document().clone(), None, preferences)?;
    state.open_lesson(player)?;
    Ok(state)
}

/// Opens a link, and the lesson that it was made in. If that lesson is gone, the run still opens.
pub async fn rejoin(link: Link, preferences: Preferences) -> Result<State, Problem> {
    let work = Work::in_link(&link);
    let mut state = State::from_link(link, preferences)?;
    let rejoined = async {
        let Some(mut work) = work? else { return Ok(()) };
        // A hand-in leaves the pictures out, and the browser that it was made in still has them.
        let own = progress::stored().of(&work.key()).map(|record| record.work.source.clone());
        work.source = own.filter(|own| work.is_handed_in && own.without_images() == work.source).unwrap_or(work.source);
        let linked = Player::new(files(&work.source).await?, work)?;
        let player = progress::resume(&linked)?;
        // The link's step and view belong to the link's own answers.
        let is_as_linked = !linked.opened_at.is_empty() && player.answer() == linked.answer();
        if is_as_linked && player.work.has_seed(&linked.work.seed) {
            state.rejoin_lesson(player)
        } else {
            state.open_lesson(player)
        }
    };
    if let Err(problem) = rejoined.await {
        state.notice = Some(Notice::Error(problem));
    }
    Ok(state)
}

/// Opens it on a page that is running.
pub fn start(page: &Page, name_or_url: String) {
    let page = page.clone();
    wasm_bindgen_futures::spawn_local(
        async move { send(&page, find(&name_or_url, "", page.narrator.language()).await) },
    );
}

pub fn send(page: &Page, player: Result<Player, Problem>) {
    page.send(Action::Learn(Learn::ShowContents(false)));
    page.send(player.map_or_else(Action::Fail, |player| Action::Learn(Learn::Open(Box::new(player)))));
}

async fn find(name_or_url: &str, seed: &str, language: Language) -> Result<Player, Problem> {
    let source = match Source::shipped(name_or_url) {
        Some(source) => source,
        None => Source::Files(own_lesson(name_or_url, language).await?),
    };
    progress::resume(&Player::new(files(&source).await?, Work::new(source, seed))?)
}

/// Only the studio reads and checks someone's own files. The future is boxed so that a player does not link it.
fn own_lesson(url: &str, language: Language) -> LocalBoxFuture<'_, Result<Vec<File>, Problem>> {
    if !HAS_STUDIO {
        return Box::pin(ready(Err(Origin::Nowhere.problem(message!("lesson-unknown", name = url)))));
    }
    Box::pin(async move {
        let files = from_url(url).await?;
        check(&files, &assets::narrator(language).await?)?;
        Ok(files)
    })
}

pub async fn files(source: &Source) -> Result<Vec<File>, Problem> {
    let name = match source {
        Source::Files(files) => return Ok(files.clone()),
        Source::Shipped(name) => name,
    };
    if lessons::fetch().await?.iter().flat_map(|part| &part.lessons).all(|entry| entry.name != *name) {
        return Err(Origin::Nowhere.problem(message!("lesson-unknown", name = name)));
    }
    let read = async |name: String| Ok(File::new(&name, &assets::text(&format!("lessons/{name}")).await?));
    let lesson = read(format!("{name}.md")).await?;
    let scenarios = try_join_all(scenario_names(&lesson)?.into_iter().map(read)).await?;
    Ok([vec![lesson], scenarios].concat())
}

async fn from_url(url: &str) -> Result<Vec<File>, Problem> {
    let lesson = assets::from_url(url).await?;
    let folder = url.split(['?', '#']).next().unwrap_or(url).trim_end_matches(|c| c != '/');
    let beside: Vec<String> = scenario_names(&lesson)?.iter().map(|name| format!("{folder}{name}")).collect();
    let scenarios = try_join_all(beside.iter().map(|url| assets::from_url(url))).await?;
    Ok([vec![lesson], scenarios].concat())
}
