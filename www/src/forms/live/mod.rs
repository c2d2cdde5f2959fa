//! The Edit tab: changes that land just after the shown time.

mod commands;
mod history;
mod queues;
mod scheduler;
mod send;

use std::rc::Rc;

use serde_json::Value;
use yarnscope::engine::config::policy::Part;
use yarnscope::engine::model::{ContainerId, Message, SharedSort};

use yarnscope::message;
use yarnscope::scenario::file::PolicyEntry;
use yarnscope::scenario::forms::entries::Known;
use yew::prelude::*;

use super::PolicyEditor;
use super::controls::{Select, button, toggle, use_focus_net};
use super::form::Form;
use crate::page::{Page, Props};
use crate::state::{Action, Comparison, Selection};

const MOST_ABSENT_JOBS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    Policy,
    Queue,
    App,
    Node,
    Scheduler,
}

/// What is being edited.
#[derive(Clone, PartialEq, Eq)]
struct Focus {
    topic: Topic,
    /// By name, which outlasts a rerun. `None` is the form for a new one.
    name: Option<String>,
}

#[derive(Properties, PartialEq)]
struct TopicProps {
    form: Form,
    name: Option<String>,
    on_pick: Callback<Option<String>>,
}

#[component]
pub fn EditPanel(Props { page }: &Props) -> Html {
    let has_policy = page.run.scenario.scheduler.takes_policy();
    let first_topic = match page.run.scenario.scheduler.has_queues() {
        true => Topic::Queue,
        false if has_policy => Topic::Policy,
        false => Topic::App,
    };
    let focus = use_state_eq(|| selected(page).unwrap_or_else(|| Focus::on_first(page, first_topic)));
    let (setter, selected) = (focus.setter(), selected(page));
    use_effect_with(page.selection, move |_| selected.into_iter().for_each(|focus| setter.set(focus)));

    // Every form keeps its part of this, so that nothing typed is lost by looking at another.
    let typed = use_state(Rc::<Value>::default);
    // A policy and the queues share a button, since no scheduler has both.
    let (setter, topic) = match focus.topic {
        Topic::Queue if has_policy => (typed.setter(), Topic::Policy),
        Topic::Policy if !has_policy => (typed.setter(), Topic::Queue),
        topic => (typed.setter(), topic),
    };
    let known = Known::of(page.run.document.file(), leaves(page));
    let mut form =
        Form::new(page, known.into(), Rc::clone(&typed), Callback::from(move |root| setter.set(Rc::new(root))));
    form.scenario = Some(page.run.document.clone());
    let setter = focus.setter();
    let on_pick = Callback::from(move |name| setter.set(Focus { topic, name }));
    let tab = |other: Topic, label| {
        let (focus, page) = (focus.setter(), page.clone());
        toggle(page.say(label), other == topic, Callback::from(move |_| focus.set(Focus::on_first(&page, other))))
    };
    let (name, (net, onfocusin)) = (focus.name.clone(), use_focus_net());
    html! {
        <div ref={net} class="form-stack form-live" tabindex="-1" {onfocusin}>
            <div class="segmented" role="group" aria-label={page.say(message!("topic"))}>
                {if has_policy { tab(Topic::Policy, message!("scheduler-policy")) } else { tab(Topic::Queue, message!("topic-queue")) }}
                {tab(Topic::App, message!("topic-app"))}
                {tab(Topic::Node, message!("topic-node"))}
                {tab(Topic::Scheduler, message!("topic-scheduler"))}
            </div>
            {match topic {
                Topic::Policy => policy(page),
                Topic::Queue => html!(<queues::Queues {form} {name} {on_pick} />),
                Topic::App => html!(<commands::Apps {form} {name} {on_pick} />),
                Topic::Node => html!(<commands::Nodes {form} {name} {on_pick} />),
                Topic::Scheduler => html!(<scheduler::Scheduler {form} />),
            }}
            <history::History page={page.clone()} />
        </div>
    }
}

fn policy(page: &Page) -> Html {
    let (in_force, edited) = (page.run.document.file().policy.clone().unwrap_or_default(), page.clone());
    let on_change = move |policy| {
        if PolicyEntry::is_readable(&policy) {
            edited.send(Action::Rerun(edited.run.document.with_policy(policy)));
            edited.send(Action::Notify(None));
        }
    };
    html! {
            <>
                <PolicyEditor page={page.clone()} {in_force} parts={Part::ALL.to_vec()} offers_presets=true {on_change} />
                <div>{button(page, message!("policy-compare"), page.on(Action::Compare(Comparison::Schedulers)))}</div>
            </>
    }
}

impl Focus {
    fn on_first(page: &Page, topic: Topic) -> Self {
        let names = if topic == Topic::Queue { leaves(page) } else { present(page, topic) };
        Self { topic, name: names.into_iter().next() }
    }
}

fn selected(page: &Page) -> Option<Focus> {
    let names = page.frame.names();
    // A job can be changed before its submission.
    if let Some(Selection::App(app)) = page.selection {
        return Some(Focus { topic: Topic::App, name: Some(page.run.scenario.apps.get(app.0)?.name.to_string()) });
    }
    let (topic, name) = match page.selection.filter(|&selection| page.is_known(selection))? {
        Selection::Queue(queue) => (Topic::Queue, names.queue_path(queue)),
        Selection::Node(node) => (Topic::Node, names.node(node)),
        Selection::App(app) | Selection::Container(ContainerId { app, .. }) => (Topic::App, names.app(app)),
    };
    Some(Focus { topic, name: Some(name.to_string()) })
}

/// Those that can be edited at the shown time.
fn present(page: &Page, topic: Topic) -> Vec<String> {
    let (snapshot, names) = (&page.frame.snapshot, page.frame.names());
    match topic {
        Topic::Queue => snapshot.queues.iter().map(|queue| names.queue_path(queue.id).to_string()).collect(),
        Topic::App => {
            snapshot.apps.iter().filter(|app| !app.life.has_ended()).map(|app| names.app(app.id).to_string()).collect()
        }
        Topic::Node => snapshot.live_nodes().map(|node| names.node(node.id).to_string()).collect(),
        Topic::Policy | Topic::Scheduler => Vec::new(),
    }
}

/// Those that have had applications come first. FIFO takes any name for its one queue.
fn leaves(page: &Page) -> Vec<String> {
    let snapshot = &page.frame.snapshot;
    let mut leaves: Vec<_> =
        snapshot.queues.iter().filter(|queue| queue.is_leaf && snapshot.scheduler.has_queues()).collect();
    leaves.shared_sort_by_key(|queue| snapshot.apps.iter().all(|app| app.queue != Some(queue.id)));
    leaves.into_iter().map(|queue| page.frame.names().queue_path(queue.id).to_string()).collect()
}

impl TopicProps {
    /// Picks one that exists, or the form for a new one. One that has gone stays picked, so that no other takes its place.
    fn picker(&self, topic: Topic, label: Message, new: Message) -> Html {
        let page = &self.form.page;
        let mut names = present(page, topic);
        if topic == Topic::App {
            // A job can be changed before its submission and after its end.
            let jobs = page.run.document.file().apps.iter().filter(|app| app.is_job() && !names.contains(&app.name));
            names.extend(jobs.take(MOST_ABSENT_JOBS).map(|app| app.name.clone()).collect::<Vec<_>>());
        }
        let gone = self.name.clone().filter(|name| !names.contains(name));
        names.extend(gone);
        let unpicked = self.name.is_none().then(|| (String::new(), page.say(message!("topic-pick"))));
        let options: Vec<_> = unpicked.into_iter().chain(names.into_iter().map(|name| (name.clone(), name))).collect();
        let on_pick = self.on_pick.reform(|name: String| Some(name).filter(|name| !name.is_empty()));
        html! {
            <div class="form-picker">
                <Select label={page.say(label)} {options} value={self.name.clone().unwrap_or_default()} {on_pick} />
                {toggle(page.say(new), self.name.is_none(), self.on_pick.reform(|_| None))}
            </div>
        }
    }
}
