//! Lessons, as `docs/lesson-format.md` defines them: text beside a scenario, whose numbers and answers come from its run.

mod beat;
mod check;
mod class_list;
mod cue;
mod expression;
mod goal;
mod grade;
mod hand_in;
mod markdown;
mod moment;
mod moves;
mod place;
mod practice;
mod progress;
mod read;
mod spoilers;
mod transcript;
mod value;
mod variant;
mod work;

pub use beat::{Beat, Lesson, Prose, Question, Scene, Translated};
pub use check::{Report, check};
pub use cue::{Pointer, Show};
pub use expression::Expression;
pub use goal::{Goal, Verdict};
pub use grade::{Grade, Mark};
pub use hand_in::marks;
pub use markdown::{Kind, Node};
pub use moment::Moment;
pub use moves::{Allowance, Move, Values};
pub use practice::{Candidate, Contest};
pub use progress::{Progress, Record};
pub use read::scenario_names;
pub use transcript::{steps, transcript};
pub use work::{Source, Work};

pub use crate::engine::expression::{Unit, number};
