//! The state as a link, and back.

use std::rc::Rc;

use yarnscope::course::Work;
use yarnscope::engine::config::Problem;
use yarnscope::engine::model::{AppId, ContainerId};
use yarnscope::explain::Stride;
use yarnscope::files::check::MAX_CLUSTER_GB;
use yarnscope::files::{Inputs, JobSource};
use yarnscope::scenario::file::Table;
use yarnscope::scenario::forms::Draft;
use yarnscope::scenario::{Link, Study};

use super::{Comparison, Named, Preferences, Selection, State, Tab, View};
use crate::assets::EXAMPLES;
use crate::program::HAS_LESSONS;

impl State {
    pub fn link(&self) -> Link {
        let comparison = match self.comparison {
            Comparison::Schedulers => String::new(),
            Comparison::Alternatives(study) => study.name().to_owned(),
            Comparison::Releases => "releases".to_owned(),
            Comparison::Branches => "branches".to_owned(),
            Comparison::Pinned => "pinned".to_owned(),
            Comparison::WithoutEdit(index) => index.to_string(),
        };
        let values = [
            ("example", self.example.unwrap_or_default().to_owned()),
            ("jobs", self.jobs_in_link().map(JobSource::name).unwrap_or_default().to_owned()),
            ("view", self.view.name().to_owned()),
            ("tab", self.tab.name().to_owned()),
            ("source", if self.shows_source { "open" } else { "" }.to_owned()),
            ("stride", self.stride.name().to_owned()),
            ("speed", self.speed.to_string()),
            ("headline", if self.is_at_step() { "" } else { "earlier" }.to_owned()),
            ("rivals", comparison),
            ("nodes", if self.has_made_up_nodes() { "made-up" } else { "" }.to_owned()),
            ("cluster-gb", self.checking.cluster_gb.map(|gb| gb.to_string()).unwrap_or_default()),
            ("model", self.study.map(Study::name).unwrap_or_default().to_owned()),
            (Work::KEY, self.course.lesson().map(|player| player.work.write().to_string()).unwrap_or_default()),
            ("draft", self.draft.as_ref().filter(|draft| draft.is_changed()).map(Draft::text).unwrap_or_default()),
            ("draft-renames", self.draft.as_ref().map(|draft| draft.renames.0.to_string()).unwrap_or_default()),
            ("selection", self.selection.and_then(|selection| self.describe(selection)).unwrap_or_default()),
        ];
        let mut view = Table::new();
        for (name, value) in values.into_iter().filter(|(_, value)| !value.is_empty()) {
            view.insert(name.to_owned(), value);
        }
        Link {
            document: self.run.document.clone(),
            branches: self.branches.to_vec(),
            position: self.frame.position,
            view,
        }
    }

    /// What follows `#run=`. A player has no lesson or draft to search for what must not be shared.
    pub fn shared_link(&self) -> String {
        if HAS_LESSONS { self.link().encode() } else { self.link().encode_run() }
    }

    /// It opens paused, on the step that was shared.
    pub fn from_link(link: Link, preferences: Preferences) -> Result<Self, Problem> {
        let saved = |name: &str| link.view.get(name).map_or("", String::as_str);
        let example = EXAMPLES.into_iter().find(|name| *name == saved("example"));
        let mut inputs = match JobSource::named(saved("jobs")) {
            None if example.is_some() => Inputs::of_example(&link.document),
            _ => Inputs::of_document(&link.document),
        };
        inputs.jobs = JobSource::named(saved("jobs")).unwrap_or(inputs.jobs);
        let mut state = Self {
            branches: Rc::new(link.branches),
            view: View::named(saved("view")),
            tab: Tab::named(saved("tab")),
            shows_source: saved("source") == "open",
            stride: Stride::named(saved("stride")),
            speed: saved("speed").parse().ok().filter(|speed| (0.1..=100.0).contains(speed)).unwrap_or(1.0),
            comparison: match saved("rivals") {
                "releases" => Comparison::Releases,
                "branches" => Comparison::Branches,
                "pinned" => Comparison::Pinned,
                other => (Study::named(other).map(Comparison::Alternatives))
                    .unwrap_or_else(|| other.parse().map_or(Comparison::Schedulers, Comparison::WithoutEdit)),
            },
            study: Study::named(saved("model")),
            ..Self::with_inputs(link.document, inputs, example, preferences)?
        };
        let draft = Some(saved("draft")).filter(|text| !text.is_empty());
        state.draft =
            draft.map(|text| Draft::of(&state.run.document).with_text(text).with_renames(saved("draft-renames")));
        state.checking.cluster_gb = saved("cluster-gb").parse().ok().filter(|gb| (1..=MAX_CLUSTER_GB).contains(gb));
        state.checking.made_up_nodes = (saved("nodes") == "made-up").then(|| state.run.document.file().nodes.clone());
        state.is_playing = false;
        state.reach(link.position);
        if saved("headline") == "earlier" {
            state.tell_last_notable_step();
        }
        state.selection = state.recognise(saved("selection"));
        Ok(state)
    }

    /// What the reader's own files may replace, where the scenario and the name of its example do not tell.
    fn jobs_in_link(&self) -> Option<JobSource> {
        let document = &self.run.document;
        if self.inputs.has_only_made_up_jobs(document) {
            return Some(JobSource::MadeUp);
        }
        (self.example.is_some() && !self.inputs.is_plain_example(document)).then_some(JobSource::Document)
    }

    /// By name, since ids may differ from release to release.
    fn describe(&self, selection: Selection) -> Option<String> {
        let names = self.frame.names();
        Some(match selection {
            _ if !self.is_known(selection) => return None,
            Selection::Node(node) => format!("node {}", names.node(node)),
            Selection::Queue(queue) => format!("queue {}", names.queue_path(queue)),
            Selection::App(app) => format!("app {}", names.app(app)),
            Selection::Container(id) => format!("container {} {} {}", id.attempt, id.number, names.app(id.app)),
        })
    }

    pub(super) fn recognise(&self, description: &str) -> Option<Selection> {
        let (snapshot, names) = (&self.frame.snapshot, self.frame.names());
        let app = |name: &str| self.run.scenario.apps.iter().position(|app| *app.name == *name).map(AppId);
        let selection = match description.split_once(' ')? {
            ("node", name) => Selection::Node(snapshot.nodes.iter().rfind(|node| **names.node(node.id) == *name)?.id),
            ("queue", path) => {
                Selection::Queue(snapshot.queues.iter().find(|queue| **names.queue_path(queue.id) == *path)?.id)
            }
            ("app", name) => Selection::App(app(name)?),
            ("container", rest) => {
                let mut words = rest.splitn(3, ' ');
                let (attempt, number) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
                Selection::Container(ContainerId { app: app(words.next()?)?, attempt, number })
            }
            _ => return None,
        };
        Some(selection)
    }

    /// Whether it exists yet, or has existed, at the moment that is shown.
    pub fn is_known(&self, selection: Selection) -> bool {
        let snapshot = &self.frame.snapshot;
        match selection {
            Selection::Node(node) => node.index() < snapshot.nodes.len(),
            Selection::Queue(queue) => snapshot.queue(queue).is_some(),
            Selection::App(app) | Selection::Container(ContainerId { app, .. }) => app.0 < snapshot.apps.len(),
        }
    }
}
