//! One line of a `stage` block.

use serde_json::Value;

use super::expression::{Expression, scheduler, unknown};
use super::place::Place;
use super::workloads::Workloads;
use super::{Allowance, Move};
use crate::engine::model::Message;
use crate::engine::scheduler::SchedulerKind;
use crate::message;
use crate::scenario::{Change, Study};

const CUES: &str = "scenario, scheduler, set, edit, submit, go, play, let, show, point, hide, \
                    choice, guess, write, allow, goal, workloads, solution, then, formerly";
const ACTORS: [&str; 8] = ["nodes", "resource-manager", "queues", "client", "am", "sentence", "keys", "controls"];
const PARTS: [&str; 14] = [
    "resource-manager",
    "client",
    "am",
    "keys",
    "shares",
    "sliders",
    "asks",
    "masters",
    "reservations",
    "phases",
    "sentence",
    "schedulers",
    "timeline",
    "model",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Cue {
    Now(Direction),
    /// Once the question is answered, or the goal is met.
    Then(Direction),
    Choice(Expression),
    /// The right number, and how far off an answer may be.
    Guess(Expression, Expression),
    /// An answer in words, which the teacher reads.
    Write,
    Allow(Allowance),
    Workloads(Workloads),
    Goal(Expression),
    Solution(Direction),
    /// An earlier wording of the heading, which stored work may still go by.
    Formerly(String),
}

/// What drives the run, or the page.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Direction {
    Scenario(String),
    Scheduler(SchedulerKind),
    Set(Move),
    Edit(Change),
    /// With the place as it was written.
    Go {
        place: Place,
        written: String,
        is_played: bool,
    },
    Let(String, Expression),
    Show(Show),
    Point(Vec<Pointer>),
    Hide(Vec<&'static str>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Show {
    #[default]
    Stage,
    /// The nodes, who waits, and who ran when under each scheduler.
    Board,
    Charts,
    Compare,
    /// Compare, of the run with and without the last live edit.
    Effect,
    /// Compare, of one model's alternatives.
    Study(Study),
    Setup,
    Code,
    Log,
    Edit,
    Why(Option<Pointer>),
    Details(Pointer),
}

/// Something on the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pointer {
    Node(String),
    Queue(String),
    App(String),
    Part(&'static str),
}

fn first_word(text: &str) -> (&str, &str) {
    text.trim().split_once(char::is_whitespace).map_or((text.trim(), ""), |(word, rest)| (word, rest.trim()))
}

impl Cue {
    pub fn parse(line: &str) -> Result<Self, Message> {
        Ok(match first_word(line) {
            ("then", rest) => Self::Then(Direction::parse(rest)?),
            ("choice", rest) => Self::Choice(Expression::parse(rest)?),
            ("guess", rest) => {
                let (value, margin) = rest.split_once(" within ").unwrap_or((rest, "0"));
                Self::Guess(Expression::parse(value)?, Expression::parse(margin)?)
            }
            ("write", "") => Self::Write,
            ("workloads", rest) => Self::Workloads(Workloads::parse(rest)?),
            ("allow", rest) => Self::Allow(Allowance::parse(rest)?),
            ("goal", rest) => Self::Goal(Expression::parse(rest)?),
            ("solution", rest) => match Direction::parse(rest)? {
                change @ (Direction::Set(_) | Direction::Edit(_)) => Self::Solution(change),
                _ => return Err(unknown(first_word(rest).0, "set, edit, submit")),
            },
            ("formerly", "") => return Err(message!("lesson-formerly-needs-heading")),
            ("formerly", heading) => Self::Formerly(heading.to_owned()),
            _ => Self::Now(Direction::parse(line)?),
        })
    }

    pub fn expression(&self) -> Option<&Expression> {
        match self {
            Self::Now(Direction::Let(_, value)) | Self::Then(Direction::Let(_, value)) => Some(value),
            Self::Choice(value) | Self::Guess(value, _) | Self::Goal(value) => Some(value),
            _ => None,
        }
    }

    /// The ids of the messages that it looks for.
    pub fn ids(&self) -> Vec<&str> {
        match self {
            Self::Now(direction) | Self::Then(direction) => match direction {
                Direction::Go { place, .. } => place.ids(),
                Direction::Let(_, value) => value.ids(),
                _ => Vec::new(),
            },
            Self::Choice(value) | Self::Guess(value, _) | Self::Goal(value) => value.ids(),
            Self::Write | Self::Allow(_) | Self::Workloads(_) | Self::Solution(_) | Self::Formerly(_) => Vec::new(),
        }
    }
}

impl Direction {
    fn parse(line: &str) -> Result<Self, Message> {
        let (verb, rest) = first_word(line);
        Ok(match verb {
            "scenario" if rest.is_empty() || rest.contains(['/', '\\', ':']) => {
                return Err(message!("lesson-not-beside", name = rest));
            }
            "scenario" => Self::Scenario(rest.to_owned()),
            "scheduler" => Self::Scheduler(scheduler(rest)?),
            "set" => Self::Set(Move::parse_set(rest)?),
            "edit" => Self::Edit(event(rest)?),
            "submit" => Self::Edit(Change::submit_from_json(&object(rest)?).map_err(|problem| problem.message)?),
            "go" | "play" => {
                Self::Go { place: Place::parse(rest)?, written: rest.to_owned(), is_played: verb == "play" }
            }
            "let" => {
                let (name, value) = rest.split_once('=').ok_or(message!("lesson-let-needs-value"))?;
                Self::Let(name.trim().to_owned(), Expression::parse(value)?)
            }
            "show" => Self::Show(Show::parse(rest)?),
            "point" => Self::Point(rest.split(',').map(Pointer::parse).collect::<Result<_, _>>()?),
            "hide" => {
                let actor = |word: &str| {
                    let known = ACTORS.into_iter().find(|actor| *actor == word.trim());
                    known.ok_or_else(|| unknown(word.trim(), &ACTORS.join(", ")))
                };
                Self::Hide(rest.split(',').map(actor).collect::<Result<_, _>>()?)
            }
            _ => return Err(unknown(verb, CUES)),
        })
    }
}

fn object(text: &str) -> Result<Value, Message> {
    serde_json::from_str(text).ok().filter(Value::is_object).ok_or_else(|| message!("lesson-not-object", text = text))
}

/// An entry of a scenario's `events`, or `PATH VALUE` for one that configures a single setting.
fn event(text: &str) -> Result<Change, Message> {
    match text.starts_with('{') {
        true => Change::event_from_json(&object(text)?).map_err(|problem| problem.message),
        false => Move::parse_edit(text),
    }
}

impl Show {
    fn parse(text: &str) -> Result<Self, Message> {
        Ok(match first_word(text) {
            ("stage", "") => Self::Stage,
            ("board", "") => Self::Board,
            ("charts", "") => Self::Charts,
            ("compare", "") => Self::Compare,
            ("compare", model) => Self::Study(
                Study::named(model)
                    .ok_or_else(|| unknown(model, &Study::all().map(Study::name).collect::<Vec<_>>().join(", ")))?,
            ),
            ("effect", "") => Self::Effect,
            ("setup", "") => Self::Setup,
            ("code", "") => Self::Code,
            ("log", "") => Self::Log,
            ("edit", "") => Self::Edit,
            ("why", "") => Self::Why(None),
            ("why", about) => Self::Why(Some(Pointer::parse(about)?)),
            ("details", about) => Self::Details(Pointer::parse(about)?),
            _ => {
                return Err(unknown(
                    text,
                    "stage, board, charts, compare, effect, setup, code, log, edit, why, details",
                ));
            }
        })
    }
}

impl Pointer {
    fn parse(text: &str) -> Result<Self, Message> {
        match first_word(text) {
            ("node", name) => Ok(Self::Node(name.to_owned())),
            ("queue", name) => Ok(Self::Queue(name.strip_prefix("root.").unwrap_or(name).to_owned())),
            ("app", name) => Ok(Self::App(name.to_owned())),
            (word, _) => {
                let part = PARTS.into_iter().find(|part| *part == text.trim());
                part.map(Self::Part).ok_or_else(|| unknown(word, &format!("node, queue, app, {}", PARTS.join(", "))))
            }
        }
    }
}
