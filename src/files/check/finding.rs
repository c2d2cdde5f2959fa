//! What a check says.

use std::rc::Rc;

use super::lints::Subject;
use crate::engine::config::{File, Origin, Problem, Settings};
use crate::engine::model::{Message, Name};
use crate::files::export::Sheet;
use crate::files::import::Kind;
use crate::message;

#[derive(Clone)]
pub struct Checked {
    pub file: File,
    pub kind: Kind,
    pub verdict: Verdict,
    /// In the order in which Hadoop would meet them, each once those before it are mended.
    pub errors: Vec<Finding>,
    /// Of a refused file, these are about the mended one.
    pub warnings: Vec<Finding>,
    pub notes: Vec<Problem>,
    /// A refused file with every fix made. It is empty unless Hadoop would then start.
    pub mended: Vec<Sheet>,
    pub(super) subject: Option<Rc<Subject>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Starts,
    Refused,
    /// It is for yarnscope and not for Hadoop, and nothing is wrong with it.
    Sound,
    Unusable,
}

#[derive(Clone)]
pub struct Finding {
    pub problem: Problem,
    pub fix: Option<Message>,
    /// What the fix does to the settings.
    pub(super) remedy: Option<Remedy>,
    /// The first property that the fix of an error has changed.
    pub(super) changed_key: Option<String>,
    /// The queue that a demonstration is about, and the runs that may show it, the likeliest first.
    pub(super) queue: Option<Name>,
    pub(super) plots: &'static [Plot],
}

pub(super) type Remedy = Rc<dyn Fn(&mut Settings)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Plot {
    /// One large job on an idle cluster.
    Alone,
    /// Several small jobs of one user.
    Crowd,
    /// Large jobs of several users, who together pass the limit on one.
    Team,
    /// A job arrives while other queues hold the cluster.
    Contest,
    /// A user whom no ACL names.
    Outsider,
    /// A job that names the queue, whether it exists or not.
    Knock,
}

impl Checked {
    pub fn new(file: &File, kind: Kind, verdict: Verdict) -> Self {
        let (errors, warnings, notes, mended) = Default::default();
        Self { file: file.clone(), kind, verdict, errors, warnings, notes, mended, subject: None }
    }

    pub fn failed(file: &File, kind: Kind, verdict: Verdict, problem: Problem) -> Self {
        Self { errors: vec![Finding::new(problem)], ..Self::new(file, kind, verdict) }
    }

    /// In MB: the cluster that the warnings on limits are worked out for.
    pub fn cluster(&self) -> Option<i64> {
        self.subject.as_ref().filter(|subject| subject.has_queues).map(|subject| subject.cluster_mb)
    }

    /// The line of this file that a problem is on.
    pub fn quote(&self, problem: &Problem) -> Option<String> {
        let Origin::File { name, line } = &problem.origin else { return None };
        let text = self.file.text.lines().nth(line.checked_sub(1)?).filter(|_| **name == self.file.name)?;
        Some(crate::files::import::excerpt(text.trim()))
            .filter(|text| !text.is_empty() && self.verdict == Verdict::Refused)
    }
}

impl Verdict {
    pub fn is_good(self) -> bool {
        matches!(self, Self::Starts | Self::Sound)
    }

    /// As `check --json` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Starts => "starts",
            Self::Refused => "refuses",
            Self::Sound => "sound",
            Self::Unusable => "unusable",
        }
    }

    pub fn label(self) -> Message {
        message!(match self {
            Self::Starts => "check-starts",
            Self::Refused => "check-refused",
            Self::Sound => "check-sound",
            Self::Unusable => "check-unusable",
        })
    }
}

impl Finding {
    pub fn new(problem: Problem) -> Self {
        let plots = &[Plot::Alone, Plot::Crowd, Plot::Team, Plot::Outsider, Plot::Contest];
        Self { problem, fix: None, remedy: None, changed_key: None, queue: None, plots }
    }

    pub(super) fn advise(self, fix: Message) -> Self {
        Self { fix: Some(fix), ..self }
    }

    pub(super) fn fixed_by(self, fix: Message, remedy: impl Fn(&mut Settings) + 'static) -> Self {
        Self { remedy: Some(Rc::new(remedy)), ..self.advise(fix) }
    }

    pub(super) fn fixed_by_setting(self, key: &str, value: &str) -> Self {
        let (key, value) = (key.to_owned(), value.to_owned());
        let fix = message!("fix-set", key = &key, value = &value);
        self.fixed_by(fix, move |settings| settings.written.set(&key, &value, &Origin::Nowhere))
    }

    pub(super) fn about(self, queue: Option<&str>) -> Self {
        Self { queue: queue.map(Name::from), ..self }
    }

    pub(super) fn shown_by(self, plots: &'static [Plot]) -> Self {
        Self { plots, ..self }
    }
}
