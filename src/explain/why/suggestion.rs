//! A change to a scenario, and how it is written into one.

use serde_json::{Value, json};

use crate::engine::config::CAPACITY;
use crate::engine::model::{Name, Resource, Time};
use crate::engine::scheduler::SchedulerKind;
use crate::scenario::forms::entries::items;
use crate::scenario::forms::settings::is_read_at_start;
use crate::scenario::{Change, Document};

pub(super) const MODELS: &str = "models.";
const DEFAULT_TASK_MB: i64 = 1024;

#[derive(Clone, Debug, PartialEq)]
pub enum Suggestion {
    /// More than one only where Hadoop needs them together.
    Set(Vec<Setting>),
    /// No task of the application asks for more than this many MB.
    SmallerTasks {
        app: Name,
        memory: i64,
    },
    SmallerAm {
        app: Name,
        memory: i64,
    },
    AddNode(Resource),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub scope: Scope,
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Scope {
    /// The name is a whole property.
    Cluster,
    /// The queue's path.
    Queue(Name),
    /// A `<user>` element of `fair-scheduler.xml`.
    FairUser(Name),
}

impl Suggestion {
    /// Whether a refresh of the queues is not enough.
    pub(super) fn is_read_at_start(&self, scheduler: SchedulerKind) -> bool {
        let needs_restart = |Setting { scope, name, .. }: &Setting| {
            *scope == Scope::Cluster && !name.starts_with(MODELS) && is_read_at_start(scheduler, name)
        };
        matches!(self, Self::Set(settings) if settings.iter().any(needs_restart))
    }

    /// The document with the change as a live edit, if it can be one.
    pub(super) fn live(&self, document: &Document, scheduler: SchedulerKind, at: Time) -> Option<Document> {
        let is_of_user = |setting: &Setting| matches!(setting.scope, Scope::FairUser(_));
        let event = match self {
            Self::Set(settings) if !self.is_read_at_start(scheduler) && !settings.iter().any(is_of_user) => {
                let mut event = json!({"do": "configure"});
                settings.iter().for_each(|setting| setting.write(&mut event, scheduler));
                event
            }
            Self::AddNode(size) => json!({"do": "add-nodes", "nodes": [extra_node(document, *size)]}),
            _ => return None,
        };
        Some(document.with_edit(at, Change::Event(event)))
    }

    /// The document with the change from time 0. `None` if its application was submitted live.
    pub(super) fn at_start(&self, document: &Document, scheduler: SchedulerKind) -> Option<Document> {
        let mut base = document.base();
        match self {
            Self::Set(settings) => settings.iter().for_each(|setting| setting.write(&mut base, scheduler)),
            Self::SmallerTasks { app, memory } => limit_memory(&mut app_named(&mut base, app)?["stages"], *memory),
            Self::SmallerAm { app, memory } => app_named(&mut base, app)?["am"]["memory"] = (*memory).into(),
            Self::AddNode(size) => {
                let mut nodes = items(&base["nodes"]).to_vec();
                nodes.push(extra_node(document, *size));
                base["nodes"] = nodes.into();
            }
        }
        Some(document.rebased(base))
    }
}

impl Setting {
    /// The Hadoop property, or the element of `fair-scheduler.xml`.
    pub fn full_name(&self, scheduler: SchedulerKind) -> String {
        match &self.scope {
            Scope::Cluster => self.name.clone(),
            Scope::Queue(path) if scheduler == SchedulerKind::Capacity => format!("{CAPACITY}{path}.{}", self.name),
            Scope::Queue(_) | Scope::FairUser(_) => format!("<{}>", self.name),
        }
    }

    /// Into a scenario or a `configure` event.
    fn write(&self, holder: &mut Value, scheduler: SchedulerKind) {
        let value = Value::from(self.value.as_str());
        match &self.scope {
            // The short form would also declare the queue, which Capacity's implied and auto-created ones must not be.
            Scope::Queue(path) if scheduler == SchedulerKind::Capacity && holder["queues"][&**path].is_null() => {
                holder["settings"][self.full_name(scheduler)] = value;
            }
            Scope::Queue(path) => holder["queues"][&**path][&self.name] = value,
            Scope::FairUser(user) => {
                // Of two elements for one user, Hadoop keeps the later.
                let user = user.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
                let element = format!("<user name=\"{user}\"><{0}>{1}</{0}></user>\n", self.name, self.value);
                let mut text = holder["allocations"].as_str().unwrap_or("<allocations></allocations>").to_owned();
                if let Some(end) = text.rfind("</allocations>") {
                    text.insert_str(end, &element);
                    holder["allocations"] = text.into();
                }
            }
            Scope::Cluster => match self.name.strip_prefix(MODELS) {
                Some(parameter) => holder["models"][parameter] = value,
                None => holder["settings"][&self.name] = value,
            },
        }
    }
}

/// One value may stand for a list of one.
fn app_named<'a>(scenario: &'a mut Value, name: &str) -> Option<&'a mut Value> {
    match scenario.get_mut("apps")? {
        Value::Array(apps) => apps.iter_mut().find(|app| app["name"] == name),
        app => (app["name"] == name).then_some(app),
    }
}

/// In a task group, or in every one of a list.
fn limit_memory(tasks: &mut Value, most: i64) {
    if let Value::Array(list) = tasks {
        list.iter_mut().for_each(|tasks| limit_memory(tasks, most));
    } else if tasks.is_object() && tasks["memory"].as_i64().unwrap_or(DEFAULT_TASK_MB) > most {
        tasks["memory"] = most.into();
    }
}

fn extra_node(document: &Document, size: Resource) -> Value {
    let taken = document.json().to_string();
    let name = (1..).map(|number| format!("extra-{number}")).find(|name| !taken.contains(name));
    json!({"name": name, "memory": size.memory(), "vcores": size.vcores()})
}
