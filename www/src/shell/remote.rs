//! What a script can do to a running app. `www/js/public/types.d.ts` describes it for users.

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use js_sys::Array;
use serde_json::json;
use wasm_bindgen::prelude::*;
use yarnscope::File;
use yarnscope::engine::config::Problem;
use yarnscope::explain::Headline;
use yew::{AppHandle, Reducible};

use super::numbering::{Numbering, time_named};
use super::{LATEST, hand_over, latest, loader};
use crate::app::App;
use crate::page::Page;
use crate::program::HAS_STUDIO;
use crate::state::{Action, Notice, StudioAction};
use crate::step::{step, to_script};

#[wasm_bindgen]
pub struct Remote {
    app: AppHandle<App>,
    numbering: Numbering,
    /// On the document and the window. They end with the app.
    _listeners: Vec<EventListener>,
}

impl Remote {
    pub fn new(app: AppHandle<App>, listeners: Vec<EventListener>) -> Self {
        Self { app, numbering: Numbering::default(), _listeners: listeners }
    }
}

/// Each command sends an action, so each is followed by a call of `changed`.
#[wasm_bindgen]
impl Remote {
    pub fn step(&self) -> Result<(), JsError> {
        page().map(|page| page.send(Action::Step))
    }

    pub fn back(&self) -> Result<(), JsError> {
        page().map(|page| page.send(Action::Back))
    }

    pub fn play(&self, plays: bool) -> Result<(), JsError> {
        page().map(|page| page.send(if page.is_playing == plays { Action::Redraw } else { Action::TogglePlay }))
    }

    pub fn seek(&mut self, moment: &str) -> Result<(), JsError> {
        let page = page()?;
        let position = self.numbering.find(&page, "seek", moment).map_err(|problem| said(&page, &problem))?;
        page.send(time_named(moment).map_or(Action::Seek(position), Action::SeekTime));
        Ok(())
    }

    pub fn state(&mut self) -> Result<JsValue, JsError> {
        let page = page()?;
        let (number, position) = (self.numbering.number(&page), page.frame.position);
        let sentence = page.say(Headline::of(&page.frame).sentence);
        let mut state = step(&page.frame.after, position.step, number, position.time.millis(), sentence);
        state["playing"] = page.is_playing.into();
        Ok(to_script(&state))
    }

    /// The error that the reader is being shown.
    pub fn problem(&self) -> Option<String> {
        let page = latest()?;
        if let Some(failure) = page.studio.failure().filter(|_| page.needs_studio()) {
            return Some(page.say(failure));
        }
        let Some(Notice::Error(problem)) = &page.notice else { return None };
        Some(page.narrator.problem(problem))
    }

    pub fn destroy(self) {
        self.app.destroy();
        LATEST.take();
    }

    pub fn language(&self) -> Result<String, JsError> {
        page().map(|page| page.preferences.language.tag().to_owned())
    }

    /// Whether the studio should take over now.
    #[wasm_bindgen(js_name = wantsStudio)]
    pub fn wants_studio(&self) -> bool {
        latest().is_some_and(|page| page.is_ready_for_studio())
    }

    #[wasm_bindgen(js_name = studioFailed)]
    pub fn studio_failed(&self, detail: String) -> Result<(), JsError> {
        page().map(|page| page.send(Action::Studio(StudioAction::Fail(detail))))
    }

    /// What the studio is mounted with.
    #[wasm_bindgen(js_name = handOver)]
    pub fn hand_over(&self) -> Result<String, JsError> {
        page().map(|page| hand_over::write(&page))
    }

    /// What the studio then has to do.
    pub fn tasks(&self) -> Result<Array, JsError> {
        page().map(|page| page.studio.tasks.iter().map(hand_over::write_task).collect())
    }

    #[wasm_bindgen(js_name = runTask)]
    pub fn run_task(&self, task: &Array) -> Result<(), JsError> {
        page().map(|page| hand_over::read_task(task).into_iter().for_each(|task| page.run_task(task)))
    }

    /// A text that cannot be opened is the script's error, and the reader sees none of it.
    pub fn open(&self, text: &str) -> Result<(), JsError> {
        if !HAS_STUDIO {
            return Err(JsError::new("only the studio opens a text"));
        }
        let (page, open) = (page()?, Action::OpenFiles(vec![File::new("text", text)]));
        let tried = page.state.clone().reduce(Action::Notify(None)).reduce(open.clone());
        if let Some(Notice::Error(problem)) = &tried.notice {
            return Err(said(&page, problem));
        }
        page.send(open);
        if tried.is_playing {
            page.send(Action::TogglePlay);
        }
        Ok(())
    }
}

/// A reader's answer to an exercise, as scripts hear of it.
pub struct Answer {
    /// The lesson's title.
    pub lesson: String,
    /// From 1.
    pub beat: usize,
    /// `choice`, `guess` or `goal`.
    pub kind: &'static str,
    pub correct: bool,
}

pub fn answered(Answer { lesson, beat, kind, correct }: Answer) {
    // The link has to hold the answer, and so has to wait for the state that does.
    Timeout::new(0, move || {
        let run = latest().map(|page| page.handed_in().shared_link()).unwrap_or_default();
        let answer = json!({"lesson": lesson, "beat": beat, "kind": kind, "correct": correct, "run": run});
        loader().answered(to_script(&answer));
    })
    .forget();
}

fn page() -> Result<Page, JsError> {
    latest().ok_or_else(|| JsError::new("yarnscope is not running"))
}

fn said(page: &Page, problem: &Problem) -> JsError {
    JsError::new(&page.narrator.problem(problem))
}
