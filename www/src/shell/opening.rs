//! The state that the app starts in.

use std::rc::Rc;

use yarnscope::course::{Source, Work};
use yarnscope::engine::config::{Origin, Problem};
use yarnscope::files::SavedWork;
use yarnscope::message;
use yarnscope::scenario::{Document, Link};

use super::entry::Entry;
use super::numbering::Numbering;
use super::options::Options;
use super::{loader, storage};
use crate::assets::{self, EXAMPLES};
use crate::examples::{DEFAULT_EXAMPLE, FRONT_PAGE};
use crate::lesson;
use crate::program::{HAS_LESSONS, HAS_STUDIO, NotOpened, with_lessons};
use crate::state::{Notice, PlayRange, Preferences, State};

pub struct Opened {
    pub state: State,
    /// The scenario as it came from its URL, if it did.
    pub fetched: Option<Document>,
}

/// What was there before a reload, else what the options name. If that fails, the default example and the reason.
pub async fn first_state(options: &Options) -> Result<Opened, NotOpened> {
    let preferences = options.preferences(storage::preferences());
    let reloaded = loader().owns_document().then(|| Entry::shown()?.work()).flatten();
    let is_reloaded = reloaded.is_some();
    let (mut state, outcome) = match asked_state(options, reloaded, preferences).await {
        Ok(mut state) => {
            let outcome = if is_reloaded { keep_range(&mut state, options) } else { arrange(&mut state, options) };
            (state, outcome)
        }
        Err(NotOpened::Problem(problem)) => {
            let mut state = example(DEFAULT_EXAMPLE, preferences).await?;
            state.is_playing = options.flag("autoplay") != Some(false);
            (state, Err(problem))
        }
        Err(needs_more) => return Err(needs_more),
    };
    if state.needs_studio() {
        return Err(NotOpened::NeedsStudio);
    }
    if let Err(problem) = outcome.and(options.check()) {
        state.notice = Some(Notice::Error(problem));
    }
    let fetched = (options.get("scenario").is_some() && !is_reloaded).then(|| state.run.document.clone());
    Ok(Opened { state, fetched })
}

async fn asked_state(
    options: &Options,
    reloaded: Option<Result<SavedWork, NotOpened>>,
    preferences: Preferences,
) -> Result<State, NotOpened> {
    // A teacher who has changed the file and reloads should see the change. The answers come back from the progress.
    if let Some(url) = options.get("lesson").filter(|name| reloaded.is_some() && Source::shipped(name).is_none()) {
        return open_lesson(url, options, None, preferences).await;
    }
    if let Some(saved) = reloaded {
        return resumed(saved?, preferences).await;
    }
    if let Some(payload) = options.get("run") {
        return open_link(Link::decode(payload)?, preferences).await;
    }
    if let Some(name) = options.get("lesson") {
        return open_lesson(name, options, options.get("beat"), preferences).await;
    }
    if let Some(url) = options.get("scenario") {
        return Ok(State::new(assets::document_from_url(url).await?, None, preferences)?);
    }
    if options.is_front_page() {
        let mut state = example(FRONT_PAGE, preferences).await?;
        state.wait_at_start();
        return Ok(state);
    }
    Ok(example(options.get("example").unwrap_or(DEFAULT_EXAMPLE), preferences).await?)
}

pub async fn resumed(saved: SavedWork, preferences: Preferences) -> Result<State, NotOpened> {
    if saved.undo.iter().any(|version| needs_studio(&version.link)) {
        return Err(NotOpened::NeedsStudio);
    }
    let mut state = open_link(saved.present.link.clone(), preferences).await?;
    state.resume(saved);
    Ok(state)
}

/// A player can neither show a draft nor share it.
fn needs_studio(link: &Link) -> bool {
    !HAS_STUDIO && link.view.contains_key("draft")
}

async fn open_link(link: Link, preferences: Preferences) -> Result<State, NotOpened> {
    if needs_studio(&link) {
        Err(NotOpened::NeedsStudio)
    } else if HAS_LESSONS || link.view.contains_key(Work::KEY) {
        with_lessons(async || lesson::rejoin(link, preferences).await).await
    } else {
        Ok(State::from_link(link, preferences)?)
    }
}

async fn open_lesson(
    name_or_url: &str,
    options: &Options,
    beat: Option<&str>,
    preferences: Preferences,
) -> Result<State, NotOpened> {
    if !HAS_STUDIO && Source::shipped(name_or_url).is_none() {
        return Err(NotOpened::NeedsStudio);
    }
    let seed = options.get("seed").unwrap_or_default();
    with_lessons(async || lesson::open(name_or_url, seed, beat, preferences).await).await
}

async fn example(name: &str, preferences: Preferences) -> Result<State, Problem> {
    let listed = EXAMPLES.into_iter().find(|listed| *listed == name);
    State::new(assets::example(name).await?, listed, preferences)
}

fn arrange(state: &mut State, options: &Options) -> Result<(), Problem> {
    // A lesson drives its run itself.
    if state.course.is_under_way() || state.course.shows_contents {
        return Ok(());
    }
    state.is_playing = options.flag("autoplay").unwrap_or(state.is_playing);
    state.view = options.choice("view")?.unwrap_or(state.view);
    if let Some(range) = range(state, options)? {
        state.frame = Rc::new(state.run.timeline().frame(range.start));
        state.range = Some(Rc::new(range));
        if options.get("start").is_some_and(|start| start.parse::<u64>().is_err()) {
            state.tell_last_notable_step();
        }
    }
    Ok(())
}

/// After a reload the reader stays where they were.
fn keep_range(state: &mut State, options: &Options) -> Result<(), Problem> {
    let is_inside = |range: &PlayRange| range.end.is_none_or(|end| state.frame.position <= end);
    state.range = range(state, options)?.filter(is_inside).map(Rc::new);
    Ok(())
}

fn range(state: &State, options: &Options) -> Result<Option<PlayRange>, Problem> {
    let mut numbering = Numbering::default();
    let mut find = |name| options.get(name).map(|moment| numbering.find(state, name, moment)).transpose();
    let (start, end) = match (find("start")?, find("end")?) {
        (None, None) => return Ok(None),
        (Some(start), Some(end)) if end < start => return Err(Origin::Nowhere.problem(message!("parameter-end-first"))),
        (Some(start), end) => (start, end),
        // The usual opening may lie beyond the end.
        (None, end) => (Some(state.frame.position).filter(|usual| Some(*usual) <= end).unwrap_or_default(), end),
    };
    Ok(Some(PlayRange { document: state.run.document.clone(), start, end }))
}
