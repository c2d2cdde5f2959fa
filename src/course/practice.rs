//! "Who goes next?", asked of any run.

use crate::engine::model::{Arg, Message};
use crate::engine::sim::{Position, Simulation, Timeline};
use crate::engine::trace::{Criterion, Ranking, Step};
use crate::explain::{formula, is_narrated, policy, sentence};

/// How many steps one search looks at.
const MOST_EVENTS: usize = 200_000;
/// More would be a search and not a question.
const MOST_CANDIDATES: usize = 6;

/// A sort that is won outright, and is followed by an allocation or a reservation.
#[derive(Clone, Debug, PartialEq)]
pub struct Contest {
    /// The step before the sort, and the sort.
    pub asked_at: Position,
    pub told_at: Position,
    /// The queue whose children or applications are sorted, and its rule.
    pub among: String,
    pub rule: Option<Message>,
    /// By name, which gives nothing away.
    pub candidates: Vec<Candidate>,
    pub reason: Message,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub name: String,
    /// Its sort key: the sum, and what that comes to.
    pub key: (Message, Arg),
    pub is_first: bool,
}

impl Contest {
    pub fn next(timeline: &Timeline, from: Position) -> Option<Self> {
        let (mut found, mut seen) = (None, 0);
        timeline.find_after(from, |run, step| {
            (found, seen) = (Self::at(run, step), seen + 1);
            found.is_some() || seen > MOST_EVENTS
        });
        found
    }

    fn at(run: &Simulation, step: usize) -> Option<Self> {
        let (names, later) = (run.names(), &run.steps()[step..]);
        let (among, candidates) = match &later[0] {
            Step::QueuesSorted { parent, ranking } => (*parent, candidates(ranking, |id| names.queue(id).to_owned())?),
            Step::AppsSorted { queue, ranking } => (*queue, candidates(ranking, |id| names.app(id).to_string())?),
            _ => return None,
        };
        let has_effect = later.iter().any(|step| matches!(step, Step::Allocated { .. } | Step::Reserved { .. }));
        (step > 0 && has_effect && is_narrated(run, step)).then(|| Self {
            asked_at: run.position(step - 1),
            told_at: run.position(step),
            among: names.queue(among).to_owned(),
            rule: run.snapshot().queue(among).map(|queue| policy(queue.policy)),
            candidates,
            reason: sentence(run, step),
        })
    }
}

fn candidates<Id: Copy>(ranking: &Ranking<Id>, name: impl Fn(Id) -> String) -> Option<Vec<Candidate>> {
    use Criterion::*;
    if !matches!(ranking.decided_by, Key | BelowMinimum | Entitled | Priority) {
        return None;
    }
    let waiting = ranking.waiting().take(MOST_CANDIDATES).enumerate();
    let mut candidates: Vec<Candidate> = waiting
        .map(|(place, entry)| Candidate { name: name(entry.id), key: formula(&entry.key), is_first: place == 0 })
        .collect();
    candidates.sort_by(|a, b| a.name.cmp(&b.name));
    (candidates.len() > 1).then_some(candidates)
}
