//! What a student has done in a lesson, as links and the browser's storage keep it. It holds no scores.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::authoring::split_images;
use super::variant::normal_seed;
use super::{Lesson, Move};
use crate::engine::config::{File, Origin, Problem};
use crate::message;
use crate::scenario::Link;

const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// One of `static/lessons/`, without `.md`.
    Shipped(String),
    /// A teacher's own, with its scenarios. A link holds them, so that it opens wherever they came from.
    Files(Vec<File>),
}

/// Beats go by their headings, so that a lesson can gain or lose some.
#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    pub source: Source,
    /// The lesson's title in its own language.
    pub title: String,
    pub seed: String,
    /// The beat that is shown. If it is empty, the lesson opens where its reader left it.
    pub beat: String,
    /// `None` where the student asked to see the answer without giving one, or a goal's solution.
    pub answers: BTreeMap<String, Option<f64>>,
    /// An empty list means that the student has taken their changes back.
    pub moves: BTreeMap<String, Vec<Move>>,
    /// Answers in words.
    pub texts: BTreeMap<String, String>,
    /// A random id from each browser that it was done in. It tells a reader's own hand-in from somebody else's.
    pub browser_ids: BTreeSet<String>,
    /// How often the student has started again. Work from before that is not merged in.
    pub restarts: u64,
    /// Whether it came in a hand-in link, and is not known to be the reader's own.
    pub is_handed_in: bool,
}

impl Source {
    /// `None` if it is no plain name, and so may be an address.
    pub fn shipped(name: &str) -> Option<Self> {
        name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-').then(|| Self::Shipped(name.to_owned()))
    }

    pub fn without_images(&self) -> Self {
        let Self::Files(files) = self else { return self.clone() };
        Self::Files(files.iter().map(|file| File::new(&file.name, &split_images(&file.text).0)).collect())
    }
}

impl Work {
    /// Its name in a link's `view`.
    pub const KEY: &str = "lesson";

    pub fn new(source: Source, seed: &str) -> Self {
        Self {
            source,
            title: String::new(),
            seed: seed.trim().to_owned(),
            beat: String::new(),
            answers: BTreeMap::new(),
            moves: BTreeMap::new(),
            texts: BTreeMap::new(),
            browser_ids: BTreeSet::new(),
            restarts: 0,
            is_handed_in: false,
        }
    }

    /// The same lesson under this seed, with nothing done.
    pub fn blank(&self, seed: &str) -> Self {
        Self { title: self.title.clone(), ..Self::new(self.source.clone(), seed) }
    }

    /// Blank work that takes the place of this.
    pub fn restarted(&self) -> Self {
        let restarts = self.restarts.saturating_add(1);
        Self { browser_ids: self.browser_ids.clone(), restarts, ..self.blank(&self.seed) }
    }

    pub fn is_blank(&self) -> bool {
        self.answers.is_empty() && self.moves.is_empty() && self.texts.is_empty()
    }

    pub fn has_seed(&self, seed: &str) -> bool {
        normal_seed(&self.seed) == normal_seed(seed)
    }

    pub fn moves_in(&self, heading: &str) -> &[Move] {
        self.moves.get(heading).map_or(&[], Vec::as_slice)
    }

    /// Adds another copy of the same student's work. The answers that are here came first, and stand.
    /// Where both have changes for a goal, or an answer in words, `prefers_other` chooses, by the heading.
    pub fn merge(&mut self, other: &Self, prefers_other: impl Fn(&str) -> bool) {
        self.browser_ids.extend(other.browser_ids.iter().cloned());
        if other.restarts < self.restarts {
            return;
        }
        if other.restarts > self.restarts {
            self.restarts = other.restarts;
            self.answers.clear();
            self.moves.clear();
            self.texts.clear();
        }
        for (heading, answer) in &other.answers {
            self.answers.entry(heading.clone()).or_insert(*answer);
        }
        for (heading, moves) in &other.moves {
            if self.moves.get(heading).is_none_or(|own| own != moves && prefers_other(heading)) {
                self.moves.insert(heading.clone(), moves.clone());
            }
        }
        for (heading, text) in &other.texts {
            if self.texts.get(heading).is_none_or(|own| own != text && prefers_other(heading)) {
                self.texts.insert(heading.clone(), text.clone());
            }
        }
    }

    /// Whether the changes or the words under this heading are other than in that copy.
    pub fn differs_in(&self, other: &Self, heading: &str) -> bool {
        self.moves.get(heading) != other.moves.get(heading) || self.texts.get(heading) != other.texts.get(heading)
    }

    /// The parts of a policy that the student has written under this heading, on one line.
    pub fn policy_in(&self, heading: &str) -> String {
        let parts = self
            .moves_in(heading)
            .iter()
            .map(|change| change.describe().replacen("policy/", "", 1).replacen(' ', ": ", 1));
        parts.collect::<Vec<_>>().join("; ").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn text_in(&self, heading: &str) -> &str {
        self.texts.get(heading).map_or("", String::as_str)
    }

    /// The same work under the title and the headings that the lesson has today.
    pub fn renamed_for(mut self, lesson: &Lesson) -> Self {
        self.title = lesson.name().to_owned();
        for beat in &lesson.beats {
            for former in &beat.former_names {
                if let Some(answer) = self.answers.remove(former) {
                    self.answers.insert(beat.name().to_owned(), answer);
                }
                if let Some(moves) = self.moves.remove(former) {
                    self.moves.entry(beat.name().to_owned()).or_insert(moves);
                }
                if let Some(text) = self.texts.remove(former) {
                    self.texts.entry(beat.name().to_owned()).or_insert(text);
                }
                if self.beat == *former {
                    self.beat = beat.name().to_owned();
                }
            }
        }
        self
    }

    /// What progress is kept under: a shipped lesson's name, or else the title.
    pub fn key(&self) -> String {
        self.key_with_title(&self.title)
    }

    pub(super) fn key_with_title(&self, title: &str) -> String {
        match &self.source {
            Source::Shipped(name) => name.clone(),
            Source::Files(_) => format!("# {title}"),
        }
    }

    /// `None` if the link was not made in a lesson.
    pub fn in_link(link: &Link) -> Result<Option<Self>, Problem> {
        let Some(text) = link.view.get(Self::KEY) else { return Ok(None) };
        let written: Value = serde_json::from_str(text).unwrap_or_default();
        let fault = match written["version"].as_u64() {
            Some(found) if found != VERSION => message!("link-version", found = found, known = VERSION),
            _ => message!("link-damaged"),
        };
        let mut work = Self::read(&written).ok_or(Origin::Nowhere.problem(fault))?;
        // Work in a link that does not say what it is for may be anybody's.
        work.is_handed_in = written["handed_in"].as_bool().unwrap_or(!work.is_blank());
        Ok(Some(work))
    }

    pub fn write(&self) -> Value {
        let source = match &self.source {
            Source::Shipped(name) => json!(name),
            Source::Files(files) => files.iter().map(|file| json!([file.name, file.text])).collect(),
        };
        let moves = self.moves.iter().map(|(beat, moves)| (beat.clone(), moves.iter().map(Move::write).collect()));
        json!({
            "version": VERSION,
            "source": source,
            "title": self.title,
            "seed": self.seed,
            "beat": self.beat,
            "answers": self.answers,
            "moves": moves.collect::<Map<_, _>>(),
            "texts": self.texts,
            "browser_ids": self.browser_ids,
            "restarts": self.restarts,
            "handed_in": self.is_handed_in,
        })
    }

    pub(super) fn read(written: &Value) -> Option<Self> {
        let text = |name: &str| written[name].as_str().map(str::to_owned);
        let file = |file: &Value| Some(File::new(file[0].as_str()?, file[1].as_str()?));
        let source = match &written["source"] {
            Value::String(name) => Source::shipped(name)?,
            files => Source::Files(files.as_array()?.iter().map(file).collect::<Option<_>>()?),
        };
        let moves = |(beat, moves): (&String, &Value)| {
            Some((beat.clone(), moves.as_array()?.iter().map(Move::read).collect::<Option<_>>()?))
        };
        let answer_in_words = |(beat, text): (&String, &Value)| Some((beat.clone(), text.as_str()?.to_owned()));
        (written["version"] == VERSION).then_some(Self {
            source,
            title: text("title")?,
            seed: text("seed")?,
            beat: text("beat")?,
            answers: written["answers"].as_object()?.iter().map(|(beat, it)| (beat.clone(), it.as_f64())).collect(),
            moves: written["moves"].as_object()?.iter().map(moves).collect::<Option<_>>()?,
            texts: written["texts"].as_object().into_iter().flatten().filter_map(answer_in_words).collect(),
            browser_ids: read_texts(&written["browser_ids"]),
            restarts: written["restarts"].as_u64().unwrap_or(0),
            is_handed_in: false,
        })
    }
}

pub(super) fn read_texts(list: &Value) -> BTreeSet<String> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).map(str::to_owned).collect()
}
