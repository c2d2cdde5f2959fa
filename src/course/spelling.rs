//! Suggestions for a name that a lesson's author has mistyped.

use super::Moment;
use super::expression::Expression;
use super::place::{Place, clauses};
use super::value::APP_PROPERTIES;
use crate::engine::model::{Message, VecSet};
use crate::engine::sim::Position;
use crate::explain::{Narrator, sentence};
use crate::message;

/// A name may be one slip away from the right one, and one more for each so many letters.
const LETTERS_PER_SLIP: usize = 6;

/// The problem, with the known name that is nearest to the word, if any is near.
pub(super) fn suggesting<'a>(problem: Message, word: &str, known: impl IntoIterator<Item = &'a str>) -> Message {
    match nearest(word, known).filter(|name| *name != word) {
        Some(name) => message!("lesson-did-you-mean", problem = problem, name = name),
        None => problem,
    }
}

fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let distance = |name: &str| strsim::osa_distance(&name.to_lowercase(), &word.to_lowercase());
    let most = 1 + word.chars().count() / LETTERS_PER_SLIP;
    let near = known.into_iter().filter(|name| !name.is_empty() && distance(name) <= most);
    near.min_by_key(|name| (distance(name), *name != word))
}

impl Moment {
    /// With the id of a step of this run that the place may mean.
    pub(super) fn place_not_found(&self, place: &Place, written: &str) -> Message {
        let mut ids = VecSet::new();
        self.timeline().find_from(Position::default(), |run, step| {
            let told = sentence(run, step);
            for message in [&told].into_iter().chain(clauses(&told)) {
                ids.insert(crate::explain::usual_id(message));
            }
            false
        });
        let problem = message!("lesson-place-not-found", place = written);
        suggesting(problem, place.ids().first().unwrap_or(&""), ids.iter().copied())
    }

    /// A name in the expression that has no value because it is a slip away from one that exists.
    pub(super) fn misspelling(&self, expression: &Expression, narrator: &Narrator) -> Option<Message> {
        let metrics = || narrator.ids().filter_map(|id| id.strip_prefix("metric-"));
        expression.names().into_iter().find_map(|name| {
            let (kind, rest) = name.split_once('.')?;
            let (subject, property) = rest.rsplit_once('.').unwrap_or((rest, ""));
            let (snapshot, names) = (&self.frame().snapshot, self.frame().names());
            let (word, right) = match kind {
                "run" => (rest, nearest(rest, metrics())?),
                "app" => (property, nearest(property, metrics().chain(APP_PROPERTIES))?),
                "node" => (subject, nearest(subject, snapshot.nodes.iter().map(|node| &**names.node(node.id)))?),
                "queue" => (subject, nearest(subject, snapshot.queues.iter().map(|queue| names.queue(queue.id)))?),
                _ => return None,
            };
            let problem = message!("lesson-no-such-value", name = name);
            // Short names of queues and nodes differ by a letter, and one of them may be yet to come.
            (right != word && word.chars().count() > 2 && !word.ends_with(char::is_numeric))
                .then(|| message!("lesson-did-you-mean", problem = problem, name = right))
        })
    }
}
