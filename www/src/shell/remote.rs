//! What a script can do to a running app. `www/js/public/types.d.ts` describes it for users.

use gloo::timers::callback::Timeout;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use yarnscope::File;
use yarnscope::engine::config::Problem;
use yew::{AppHandle, Reducible};

use super::headless::{Step, plain};
use super::numbering::Numbering;
use super::{latest, outside};
use crate::app::App;
use crate::page::Page;
use crate::panel::shown_sentence;
use crate::state::{Action, Notice};

#[wasm_bindgen]
pub struct Remote {
    app: AppHandle<App>,
    numbering: Numbering,
}

#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    step: Step,
    playing: bool,
}

impl Remote {
    pub fn new(app: AppHandle<App>) -> Self {
        Self { app, numbering: Numbering::default() }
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
        page.send(Action::Seek(position));
        Ok(())
    }

    /// A text that cannot be opened is the script's error, and the reader sees none of it.
    pub fn open(&self, text: &str) -> Result<(), JsError> {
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

    pub fn state(&mut self) -> Result<JsValue, JsError> {
        let page = page()?;
        let step = Step {
            step: self.numbering.number(&page),
            time: page.frame.position.time.millis(),
            sentence: page.say(shown_sentence(&page)),
            decision: Step::decision(&page.frame.after, page.frame.position.step),
        };
        plain(&Shown { step, playing: page.is_playing })
    }

    /// The error that the reader is being shown.
    pub fn problem(&self) -> Option<String> {
        let page = latest()?;
        let Some(Notice::Error(problem)) = &page.notice else { return None };
        Some(page.narrator.problem(problem))
    }

    pub fn destroy(self) {
        self.app.destroy();
    }
}

/// A reader's answer to an exercise, as scripts hear of it.
#[derive(Serialize)]
pub struct Answer {
    /// The lesson's title.
    pub lesson: String,
    /// From 1.
    pub beat: usize,
    /// `choice`, `guess` or `goal`.
    pub kind: &'static str,
    pub correct: bool,
}

pub fn answered(answer: Answer) {
    #[derive(Serialize)]
    struct HandIn {
        #[serde(flatten)]
        answer: Answer,
        run: String,
    }
    // The link has to hold the answer, and so has to wait for the state that does.
    Timeout::new(0, move || {
        let run = latest().map(|page| page.handed_in().link().encode()).unwrap_or_default();
        plain(&HandIn { answer, run }).into_iter().for_each(|answer| outside().answered(answer));
    })
    .forget();
}

fn page() -> Result<Page, JsError> {
    latest().ok_or_else(|| JsError::new("yarnscope is not running"))
}

fn said(page: &Page, problem: &Problem) -> JsError {
    JsError::new(&page.narrator.problem(problem))
}
