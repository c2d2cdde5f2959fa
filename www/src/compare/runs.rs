//! The runs that can be set beside the page's own, and what is worked out once they are complete.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use yarnscope::engine::config::Problem;
use yarnscope::engine::model::Message;
use yarnscope::engine::scheduler::SchedulerKind;
use yarnscope::explain::compare::{Difference, Metrics, first_difference, scheduler_label};
use yarnscope::message;
use yarnscope::scenario::{Change, Document, LiveEdit, Variant};
use yew::prelude::*;

use crate::charts::{Plotted, event_label};
use crate::hooks::Same;
use crate::page::Page;
use crate::state::{Comparison, Run};
use crate::terms::names;

#[derive(Clone, PartialEq)]
pub enum Source {
    Own,
    Scheduler(SchedulerKind),
    Document(Document),
}

/// What a run is called, in no language yet, so that a change of language starts no run again.
#[derive(Clone, PartialEq)]
pub enum Title {
    Plain(Message),
    Scheduler(SchedulerKind),
    Alternative(&'static str),
}

impl Title {
    pub fn name(&self, page: &Page) -> String {
        match self {
            Self::Plain(name) => page.narrator.say(name),
            Self::Scheduler(scheduler) => page.say(scheduler_label(*scheduler)),
            Self::Alternative(name) => names::alternative(page, name).0,
        }
    }

    /// What sets the run apart, in a line.
    pub fn rule(&self, page: &Page) -> Option<String> {
        match self {
            Self::Plain(_) => None,
            Self::Scheduler(scheduler) => page.narrator.lookup(&format!("compare-rule-{}", scheduler.name()), None),
            Self::Alternative(name) => names::alternative(page, name).1,
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Candidate {
    pub title: Title,
    pub source: Source,
}

pub struct ComparedRun {
    pub title: Title,
    pub run: Rc<Run>,
    pub is_own: bool,
    /// What a switch of scheduler has added or left out.
    pub notice: Option<Message>,
}

/// The chosen runs, and why any of them cannot start.
#[derive(Default)]
pub struct RunSet {
    pub runs: Vec<ComparedRun>,
    pub failures: Vec<(Title, Problem)>,
}

/// Each list has one entry for each compared.
pub struct Results {
    pub plots: Vec<Rc<Plotted>>,
    pub metrics: Vec<Metrics>,
    pub difference: Option<Difference>,
}

/// In the order in which they are shown, the page's own run among them.
pub fn candidates(page: &Page) -> Vec<Candidate> {
    let own = |name| Candidate { title: Title::Plain(name), source: Source::Own };
    let other = |name, document| Candidate { title: Title::Plain(name), source: Source::Document(document) };
    let document = &page.run.document;
    match comparison(page) {
        Comparison::Schedulers => {
            let present = page.run.scenario.scheduler;
            let under = |scheduler| Candidate {
                title: Title::Scheduler(scheduler),
                source: if scheduler == present { Source::Own } else { Source::Scheduler(scheduler) },
            };
            present.with_stock().map(under).collect()
        }
        Comparison::Alternatives(study) => {
            let variants = study.variants(document).unwrap_or_default();
            let is_none_of_them = variants.iter().all(|variant| !variant.is_own);
            let alternative = |Variant { name, document, is_own }| {
                let source = if is_own { Source::Own } else { Source::Document(document) };
                Candidate { title: Title::Alternative(name), source }
            };
            let this_run = is_none_of_them.then(|| own(message!("compare-this-run")));
            this_run.into_iter().chain(variants.into_iter().map(alternative)).collect()
        }
        Comparison::Branches => {
            let branch = |(index, branch): (usize, &Document)| {
                other(message!("compare-branch", number = index + 1), branch.clone())
            };
            [own(message!("compare-this-run"))]
                .into_iter()
                .chain(page.branches.iter().enumerate().map(branch))
                .collect()
        }
        Comparison::WithoutEdit(index) => vec![
            own(message!("compare-with-edit")),
            other(message!("compare-without-edit"), document.without_edit(&document.edits()[index])),
        ],
    }
}

/// What the page asks for, unless that edit, branch or model has gone.
pub fn comparison(page: &Page) -> Comparison {
    match page.comparison {
        Comparison::Branches if page.branches.is_empty() => Comparison::Schedulers,
        Comparison::WithoutEdit(index) if index >= page.run.document.edits().len() => Comparison::Schedulers,
        Comparison::Alternatives(study) if !page.run.studies.contains(&study) => Comparison::Schedulers,
        comparison => comparison,
    }
}

pub fn edit_label(run: &Run, edit: &LiveEdit) -> Message {
    let event = run.scenario.events.iter().find(|event| event.number == edit.index + 1);
    let what = match (&edit.change, event) {
        (Change::Event(_), Some(event)) => event_label(&event.action, run.scenario.scheduler),
        (Change::Submit(app), _) => message!("mark-submitted", apps = &app.name),
        (Change::Event(_), None) => message!("did-unknown"),
    };
    message!("compare-edit", what = what, time = edit.at)
}

/// Starts the runs, and works them ahead in slices. There are results once all are complete.
#[hook]
pub fn use_run_set(page: &Page, chosen: Vec<Candidate>) -> (Rc<RunSet>, Rc<Option<Results>>) {
    let run_set = use_memo((Same(page.run.clone()), chosen), |(_, chosen)| RunSet::start(&page.run, chosen));
    let unfinished = run_set.runs.iter().map(|compared| compared.run.clone()).find(|run| !run.is_complete());
    let key = (Same(run_set.clone()), unfinished.is_none());
    let results = use_memo(key, |(_, is_complete)| is_complete.then(|| run_set.results(&page.run)));
    let redraw = use_force_update();
    use_effect(move || {
        let slice = unfinished.map(|run| {
            Timeout::new(0, move || {
                run.compute();
                redraw.force_update();
            })
        });
        move || drop(slice)
    });
    (run_set, results)
}

impl RunSet {
    fn start(own: &Rc<Run>, chosen: &[Candidate]) -> Self {
        let mut run_set = Self::default();
        for Candidate { title, source } in chosen.iter().cloned() {
            let is_own = source == Source::Own;
            let started = match source {
                Source::Own => Ok((own.clone(), own.document.switch_notice())),
                Source::Document(document) => Run::new(document).map(|run| (run, None)),
                Source::Scheduler(scheduler) => (own.document.switched_to(scheduler))
                    .and_then(|switched| Ok((Run::new(switched.document.clone())?, switched.notice()))),
            };
            match started {
                Ok((run, notice)) => run_set.runs.push(ComparedRun { title, run, is_own, notice }),
                Err(problem) => run_set.failures.push((title, problem)),
            }
        }
        run_set
    }

    /// The column of the page's own run.
    pub fn own(&self) -> usize {
        self.runs.iter().position(|compared| compared.is_own).unwrap_or_default()
    }

    fn results(&self, own: &Run) -> Results {
        let runs = || self.runs.iter().map(|compared| &compared.run);
        let borrowed: Vec<_> = runs().map(|run| (run.timeline(), run.history())).collect();
        let pairs: Vec<_> = borrowed.iter().map(|(timeline, history)| (&**timeline, &**history)).collect();
        Results {
            plots: runs().map(|run| Rc::new(Plotted::new(run, own))).collect(),
            metrics: pairs.iter().map(|(_, history)| Metrics::of(history)).collect(),
            difference: first_difference(&pairs),
        }
    }
}
