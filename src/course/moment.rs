//! Where a lesson stands: a run, a step of it, and the values that have been given names.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::engine::model::{Arg, Message, Time};
use crate::engine::scheduler::SchedulerKind;
use crate::engine::sim::{Frame, Position, SimEvent, Timeline};
use crate::engine::trace::{Detail, Ending, Step};
use crate::explain::compare::Metrics;
use crate::explain::{History, Recorders, is_narrated};
use crate::message;
use crate::scenario::{Change, Document};

/// A lesson runs its scenario many times over, on the page's one thread.
const MOST_EVENTS: usize = 100_000;
/// How many steps `play` shows on its way.
const MOST_SHOWN: usize = 12;
/// Three schedulers on each workload of a few goals.
const MOST_RIVALS: usize = 96;

#[derive(Clone)]
pub struct Moment {
    run: Rc<Run>,
    /// `None` until the lesson first goes somewhere in this run.
    pub(super) reached: Option<Position>,
    frame: OnceCell<Rc<Frame>>,
    names: BTreeMap<String, Option<Arg>>,
    /// Whether its runs keep no checkpoints. They are quicker to make, and slower to move about in.
    is_light: bool,
    rivals: Rc<RefCell<Vec<Rival>>>,
}

/// A run under another scheduler, which a policy or a choice by hand has no effect on.
struct Rival {
    source: Document,
    scheduler: SchedulerKind,
    run: Rc<Run>,
}

struct Run {
    document: Document,
    timeline: Timeline,
    history: History,
    metrics: Metrics,
}

impl Run {
    fn new(document: Document, is_light: bool) -> Result<Rc<Self>, Message> {
        let mut timeline = document.scenario().and_then(Timeline::new).map_err(|problem| problem.message)?;
        let mut history = History::new(Recorders::METRICS);
        let is_over = if is_light {
            let mut run = timeline.head().clone();
            (0..MOST_EVENTS).any(|_| run.advance(Detail::Decisions).map(|_| history.record(&run)).is_none())
        } else {
            timeline.advance(MOST_EVENTS, |run| history.record(run))
        };
        if !is_over {
            return Err(message!("lesson-long-run", limit = MOST_EVENTS));
        }
        Ok(Rc::new(Self { document, timeline, metrics: Metrics::of(&history), history }))
    }
}

impl Moment {
    pub fn start(document: Document) -> Result<Self, Message> {
        let is_light = document.file().scheduler().description().user_input.is_some();
        let (run, names, rivals) = (Run::new(document, is_light)?, BTreeMap::new(), Rc::default());
        Ok(Self { run, reached: None, frame: OnceCell::new(), names, is_light, rivals })
    }

    /// For a goal whose run is made again at every key or tap.
    pub(super) fn light(self) -> Self {
        Self { is_light: true, ..self }
    }

    pub fn history(&self) -> &History {
        &self.run.history
    }

    pub fn document(&self) -> &Document {
        &self.run.document
    }

    pub fn position(&self) -> Position {
        self.frame().position
    }

    pub(super) fn timeline(&self) -> &Timeline {
        &self.run.timeline
    }

    pub fn metrics(&self) -> &Metrics {
        &self.run.metrics
    }

    pub(super) fn frame(&self) -> &Frame {
        self.frame.get_or_init(|| self.timeline().frame(self.reached.unwrap_or_default()).into())
    }

    pub(super) fn at(&self, position: Position) -> Self {
        Self { reached: Some(position), frame: OnceCell::new(), ..self.clone() }
    }

    /// The same time in the run of another document.
    pub(super) fn in_run_of(&self, document: Document) -> Result<Self, Message> {
        Ok(Self { run: Run::new(document, self.is_light)?, frame: OnceCell::new(), ..self.clone() })
    }

    /// The start of another run.
    pub fn starting(&self, document: Document) -> Result<Self, Message> {
        Ok(Self { reached: None, ..self.in_run_of(document)? })
    }

    pub(super) fn under(&self, scheduler: SchedulerKind) -> Result<Self, Message> {
        let switch = |document: &Document| document.switched_to(scheduler).map_err(|problem| problem.message);
        if self.document().file().scheduler().description().user_input.is_none()
            || !SchedulerKind::STOCK.contains(&scheduler)
        {
            return self.starting(switch(self.document())?.document);
        }
        let (source, mut rivals) = (self.document().without_user_input(), self.rivals.borrow_mut());
        let run = match rivals.iter().find(|rival| rival.scheduler == scheduler && rival.source == source) {
            Some(rival) => rival.run.clone(),
            None => {
                let run = Run::new(switch(&source)?.document, true)?;
                rivals.truncate(MOST_RIVALS - 1);
                rivals.insert(0, Rival { source, scheduler, run: run.clone() });
                run
            }
        };
        Ok(Self { run, reached: None, frame: OnceCell::new(), ..self.clone() })
    }

    /// Makes a live edit just after this step, and stands on the first step of its kind of work there.
    pub(super) fn edited(&self, change: &Change) -> Result<Self, Message> {
        let at = self.next_millisecond();
        let edited = self.in_run_of(self.document().with_edit(at, change.clone()))?;
        let own = edited.timeline().find_from(Position { time: at, ..Position::default() }, |run, _| {
            matches!(
                (run.work(), change),
                (Some(SimEvent::Scenario(_)), Change::Event(_)) | (Some(SimEvent::Submission(_)), _)
            )
        });
        Ok(own.filter(|own| own.time == at).map_or(edited.clone(), |own| edited.at(own)))
    }

    pub(super) fn next_millisecond(&self) -> Time {
        self.position().time + Time::from_millis(1)
    }

    pub(super) fn remember(&mut self, name: &str, value: Option<Arg>) {
        self.names.insert(name.to_owned(), value);
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.keys().map(String::as_str)
    }

    pub(super) fn remembered(&self, name: &str) -> Option<Option<Arg>> {
        self.names.get(name).cloned()
    }

    /// The steps to show from here to just before a later one: all if they are few, else some of the decisions.
    pub(super) fn way_to(&self, end: Position) -> Vec<Position> {
        let (mut told, mut decisions) = (Vec::new(), Vec::new());
        self.timeline().find_after(self.position(), |run, step| {
            let position = run.position(step);
            if position < end && is_narrated(run, step) {
                told.push(position);
                decisions.extend(is_decision(&run.steps()[step]).then_some(position));
            }
            position >= end
        });
        let steps = if told.len() <= MOST_SHOWN / 2 || decisions.is_empty() { told } else { decisions };
        let some = steps.iter().copied().step_by(steps.len().div_ceil(MOST_SHOWN).max(1));
        [self.position()].into_iter().chain(some).collect()
    }
}

fn is_decision(step: &Step) -> bool {
    matches!(
        step,
        Step::Allocated { .. }
            | Step::Reserved { .. }
            | Step::StillReserved { .. }
            | Step::Warned { .. }
            | Step::Ended { how: Ending::Preempted, .. }
    )
}
