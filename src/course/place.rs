//! A place in a run, named by what happens there and not by a number that a change to the scenario would move.

use super::value::compare;
use crate::engine::expression::{Comparison, literal};
use crate::engine::model::{Arg, Message, Time};
use crate::engine::sim::{Position, SimEvent, Simulation, Timeline};
use crate::explain::usual_id;
use crate::explain::{is_narrated, sentence, subject};
use crate::message;

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Start,
    End,
    Time(Time),
    Next(Pattern),
    First(Pattern),
    Last(Pattern),
    /// The step just before another.
    Before(Box<Self>),
}

/// Steps whose sentence is or holds one of these messages, with these arguments.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    ids: Vec<String>,
    tests: Vec<(String, Comparison, Arg)>,
    /// Which of them a place is, from 0.
    skipped: usize,
}

impl Place {
    pub(super) fn parse(text: &str) -> Result<Self, Message> {
        let text = text.trim();
        Ok(match text.split_once(' ').unwrap_or((text, "")) {
            ("start", "") => Self::Start,
            ("end", "") => Self::End,
            ("first", rest) => Self::First(Pattern::parse(rest)?),
            ("last", rest) => Self::Last(Pattern::parse(rest)?),
            ("before", rest) if !rest.trim_start().starts_with("before") => Self::Before(Self::parse(rest)?.into()),
            _ => match literal(text) {
                Some(Arg::Time(time)) => Self::Time(time),
                _ => Self::Next(Pattern::parse(text)?),
            },
        })
    }

    /// `from` is `None` at the start of the run, whose first step is then still to come.
    pub(super) fn find(&self, timeline: &Timeline, from: Option<Position>) -> Option<Position> {
        match self {
            Self::Start => timeline.find_from(Position::default(), is_narrated),
            Self::End => timeline.find_before(Position::end_of(Time::NEVER), is_narrated),
            Self::Time(time) => {
                let (end, is_recent) = (Position::end_of(*time), |run: &Simulation| *time < run.now() + run.tick());
                let told = timeline.find_before(end, |run, step| is_narrated(run, step) || !is_recent(run));
                let frame = told.map(|told| timeline.frame(told)).filter(|frame| is_recent(&frame.after));
                Some(frame.unwrap_or_else(|| timeline.frame(end)).position)
            }
            Self::Next(pattern) => pattern.next(timeline, from),
            Self::First(pattern) => pattern.next(timeline, None),
            Self::Last(pattern) => pattern.all(timeline).into_iter().nth_back(pattern.skipped),
            Self::Before(place) => timeline.find_before(place.find(timeline, from)?, |_, _| true),
        }
    }

    pub(super) fn ids(&self) -> Vec<&str> {
        match self {
            Self::Next(pattern) | Self::First(pattern) | Self::Last(pattern) => pattern.ids(),
            Self::Before(place) => place.ids(),
            _ => Vec::new(),
        }
    }
}

impl Pattern {
    /// `granted|reserved app=etl time>=20s nth=2`
    pub(super) fn parse(text: &str) -> Result<Self, Message> {
        let mut is_quoted = false;
        let is_gap = |character: char| {
            is_quoted ^= character == '"';
            character.is_whitespace() && !is_quoted
        };
        let mut words = text.split(is_gap).filter(|word| !word.is_empty());
        let ids = words.next().ok_or(message!("lesson-no-place"))?.split('|').map(str::to_owned).collect();
        let mut pattern = Self { ids, tests: Vec::new(), skipped: 0 };
        for word in words {
            let split = |&(sign, how): &(&str, Comparison)| word.split_once(sign).map(|(name, to)| (name, how, to));
            let unreadable = || message!("lesson-bad-test", test = word);
            match Comparison::SIGNS.iter().find_map(split).ok_or_else(unreadable)? {
                ("nth", _, to) => {
                    pattern.skipped =
                        to.parse().ok().and_then(|nth: usize| nth.checked_sub(1)).ok_or_else(unreadable)?
                }
                (name, how, to) => {
                    pattern.tests.push((name.to_owned(), how, literal(to).unwrap_or(to.trim_matches('"').into())))
                }
            }
        }
        Ok(pattern)
    }

    pub(super) fn ids(&self) -> Vec<&str> {
        self.ids.iter().map(String::as_str).collect()
    }

    pub(super) fn all(&self, timeline: &Timeline) -> Vec<Position> {
        let mut found = Vec::new();
        timeline.find_from(Position::default(), |run, step| {
            found.extend(self.fits(run, step).then(|| run.position(step)));
            false
        });
        found
    }

    fn next(&self, timeline: &Timeline, from: Option<Position>) -> Option<Position> {
        let mut seen = 0;
        timeline.find_from(from.unwrap_or_default(), |run, step| {
            seen += usize::from(Some(run.position(step)) != from && self.fits(run, step));
            seen > self.skipped
        })
    }

    fn fits(&self, run: &Simulation, step: usize) -> bool {
        let told = sentence(run, step);
        let passes = |(name, how, wanted): &(String, Comparison, Arg)| {
            let found = argument(&told, name).cloned().or_else(|| circumstance(run, step, name));
            found.is_some_and(|found| compare(&found, *how, wanted))
        };
        self.ids.iter().any(|id| holds_id(&told, id)) && self.tests.iter().all(passes)
    }
}

/// What a step is about, where its sentence does not say.
fn circumstance(run: &Simulation, step: usize, name: &str) -> Option<Arg> {
    let (about, names) = (subject(&run.steps()[step]), run.names());
    let beating = if let Some(SimEvent::Heartbeat(node)) = run.work() { Some(node) } else { None };
    match name {
        "time" => Some(run.now().into()),
        "app" => Some(names.app(about.app?).into()),
        "queue" => Some(names.queue(about.queue.or_else(|| run.snapshot().apps.get(about.app?.0)?.queue)?).into()),
        "node" => Some(names.node(about.node.or(beating)?).into()),
        _ => None,
    }
}

/// An id may end in `*`, which stands for any ending.
pub(super) fn holds_id(message: &Message, id: &str) -> bool {
    let fits = |own: &str| id.strip_suffix('*').map_or(own == id, |start| own.starts_with(start));
    fits(message.stable_id()) || fits(usual_id(message)) || clauses(message).any(|clause| holds_id(clause, id))
}

/// A message's own argument, or else that of a clause in it.
pub(super) fn argument<'a>(message: &'a Message, name: &str) -> Option<&'a Arg> {
    let own = message.args.iter().find(|(own, _)| *own == name).map(|(_, value)| value);
    own.or_else(|| clauses(message).find_map(|clause| argument(clause, name)))
}

pub(super) fn clauses(message: &Message) -> impl Iterator<Item = &Message> {
    message.args.iter().filter_map(|(_, value)| if let Arg::Message(clause) = value { Some(clause) } else { None })
}
