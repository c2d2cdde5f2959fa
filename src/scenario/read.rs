//! JSON into a checked [`Scenario`].

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::rc::Rc;

use serde_json::Value;

use super::json::Field;
use super::models;
use crate::engine::config::{Edit, Models, Origin, Problem, QueueEdit, Settings};
use crate::engine::model::{ANY, Name, Resource, Time};
use crate::engine::scheduler::SchedulerKind;
use crate::engine::spec::{
    Action, AmSpec, AppSpec, Event, LONGEST_RUN, NodeSpec, NodeTraits, Scenario, TaskGroup, TaskTraits, Text,
};
use crate::message;

const VERSION: i64 = 1;
pub(crate) const FIELDS: [&str; 15] = [
    "yarnscope",
    "title",
    "about",
    "sources",
    "fingerprints",
    "scheduler",
    "settings",
    "allocations",
    "queues",
    "models",
    "groups",
    "nodes",
    "apps",
    "events",
    "until",
];
pub(crate) const MAX_NODES: usize = 100_000;
pub(crate) const MAX_APPS: usize = 250_000;
const MAX_TASKS: u64 = 1_000_000_000;
const MAX_QUEUE_DEPTH: usize = 50;
const TASKS: RangeInclusive<i64> = 0..=100_000_000;
/// Room for any row of nines that stands for "never".
pub(super) const MILLIS: RangeInclusive<i64> = 0..=1_000_000_000_000_000;
pub(super) const AMOUNT: RangeInclusive<i64> = 0..=i32::MAX as i64;
const ANY_INT: RangeInclusive<i64> = i32::MIN as i64..=i32::MAX as i64;

impl Scenario {
    /// Checks a scenario. Its own settings go on top of `base`, which holds those of Hadoop's files.
    pub fn read(json: &Value, base: &Settings) -> Result<Self, Problem> {
        let top = Field::top(json);
        let version = top.get("yarnscope");
        if version.whole_or(VERSION, ANY_INT)? != VERSION {
            return Err(version.problem(message!("scenario-version", found = version.text()?, known = VERSION)));
        }
        top.allow(&[&FIELDS[..], &["$schema"]].concat())?;
        let name = top.get("scheduler").name_or("capacity")?;
        let scheduler = SchedulerKind::named(&name)
            .ok_or_else(|| top.get("scheduler").problem(message!("no-such-scheduler", name = name)))?;
        let mut known = Known::default();
        let groups = top.get("groups").members()?;
        let until = time_or(&top.get("until"), LONGEST_RUN.millis())?;
        let scenario = Self {
            title: text(&top.get("title"))?,
            about: text(&top.get("about"))?,
            scheduler,
            settings: Rc::new(base.edited(&edit(&top)?, scheduler == SchedulerKind::Fair)?),
            groups: groups
                .iter()
                .map(|(user, list)| Ok((short_name(user), group_names(list)?)))
                .collect::<Result<_, _>>()?,
            nodes: known.add_nodes(&top.get("nodes"))?,
            apps: known.add_apps(&top.get("apps"))?,
            events: known.events(&top.get("events"))?,
            until: until.min(LONGEST_RUN),
            stops_when_stuck: until >= LONGEST_RUN,
        };
        let requests_for_places =
            scenario.apps.iter().flat_map(|app| app.stages.iter().flatten()).any(|group| !group.near.is_empty());
        known.slashed_rack.filter(|_| requests_for_places).map_or(Ok(scenario), Err)
    }

    /// Checks the settings of one `configure` event.
    pub fn read_edit(event: &Value) -> Result<Edit, Problem> {
        edit(&Field::top(event))
    }
}

/// The names that are taken at the point of the scenario that is being read.
#[derive(Default)]
struct Known {
    /// Each host, and whether it is live.
    hosts: BTreeMap<Name, bool>,
    apps: BTreeSet<Name>,
    /// Hadoop drops a rack's closing slash from the node but not from an ask, so the two would never match.
    slashed_rack: Option<Problem>,
}

impl Known {
    fn add_nodes(&mut self, list: &Field) -> Result<Vec<NodeSpec>, Problem> {
        let mut nodes = Vec::new();
        for node in list.items() {
            node.allow(&["name", "count", "rack", "memory", "vcores", "speed", "failures"])?;
            let (name, rack) = (node.get("name").name_or("n")?, self.rack(&node.get("rack"))?);
            let size = size(&node, Resource::new(8192, 8), AMOUNT)?;
            let traits = NodeTraits::read(&node)?;
            let hosts = match node.get("count").optional(|count| count.whole(0..=MAX_NODES as i64))? {
                Some(count) => (1..=count).map(|number| format!("{name}{number}").into()).collect(),
                None => vec![name],
            };
            for host in hosts {
                if host.is_empty() || host.contains('/') || &*host == ANY {
                    return Err(node.get("name").problem(message!("bad-host-name", name = host)));
                }
                if self.hosts.insert(host.clone(), true) == Some(true) {
                    return Err(node.problem(message!("duplicate-node", name = host)));
                }
                nodes.push(NodeSpec { host, rack: rack.clone(), size, traits });
            }
            if self.hosts.len() > MAX_NODES {
                return Err(node.problem(message!("too-many-nodes", limit = MAX_NODES)));
            }
        }
        Ok(nodes)
    }

    fn rack(&mut self, field: &Field) -> Result<Name, Problem> {
        let rack = field.name_or("/default-rack")?;
        if !rack.starts_with('/') {
            return Err(field.problem(message!("bad-rack-name", name = rack)));
        }
        let Some(trimmed) = rack.strip_suffix('/') else { return Ok(rack) };
        self.slashed_rack.get_or_insert(field.problem(message!("rack-ends-in-slash", name = &rack)));
        Ok(trimmed.into())
    }

    fn add_apps(&mut self, list: &Field) -> Result<Vec<Rc<AppSpec>>, Problem> {
        let mut tasks = 0;
        let mut apps = list.each(|field| {
            let app = app(field)?;
            tasks += app.stages.iter().flatten().map(|group| u64::from(group.count)).sum::<u64>();
            if self.apps.len() == MAX_APPS || tasks > MAX_TASKS {
                return Err(field.problem(message!("too-much-work", apps = MAX_APPS, tasks = MAX_TASKS)));
            }
            if !self.apps.insert(app.name.clone()) {
                return Err(field.get("name").problem(message!("duplicate-app", name = app.name)));
            }
            Ok(Rc::new(app))
        })?;
        apps.sort_by_key(|app| app.at);
        Ok(apps)
    }

    /// Events are read in order of time, since a node has to exist by then.
    fn events(&mut self, list: &Field) -> Result<Vec<Event>, Problem> {
        let timed = list.each(|event| {
            event.allow(&[
                "at",
                "do",
                "settings",
                "allocations",
                "queues",
                "models",
                "nodes",
                "node",
                "memory",
                "vcores",
                "app",
                "queue",
                "priority",
                "by",
                "add",
                "remove",
                "count",
            ])?;
            Ok((time_or(&event.get("at"), 0)?, event.clone()))
        })?;
        let mut numbered: Vec<_> = timed.into_iter().zip(1..).collect();
        numbered.sort_by_key(|((at, _), _)| *at);
        numbered
            .into_iter()
            .map(|((at, event), number)| Ok(Event { at, number, action: self.action(&event)? }))
            .collect()
    }

    fn action(&mut self, event: &Field) -> Result<Action, Problem> {
        let by = event.get("by").optional(Field::text)?.map(|user| short_name(&user));
        Ok(match event.required("do")?.text()?.as_str() {
            action @ ("configure" | "add-nodes" | "lose-node" | "resize-node") if !event.get("app").is_null() => {
                return Err(event.get("app").problem(message!("event-without-app", name = action)));
            }
            "configure" => Action::Configure(edit(event)?),
            "add-nodes" => Action::AddNodes(self.add_nodes(&event.required("nodes")?)?),
            "lose-node" => {
                let host = self.host(event)?;
                self.hosts.insert(host.clone(), false);
                Action::LoseNode(host)
            }
            "resize-node" => Action::ResizeNode(self.host(event)?, size(event, Resource::ZERO, AMOUNT)?),
            "kill" => Action::Kill { app: self.app(event)?, by },
            "move" => Action::Move { app: self.app(event)?, queue: event.required("queue")?.name()?, by },
            "priority" => {
                let priority = event.get("priority").whole_or(0, ANY_INT)? as i32;
                Action::Priority { app: self.app(event)?, priority, by }
            }
            "blacklist" => {
                let (add, remove) = (event.get("add").each(place)?, event.get("remove").each(place)?);
                Action::Blacklist { app: self.app(event)?, add, remove }
            }
            "release" => {
                Action::Release { app: self.app(event)?, count: event.get("count").whole_or(0, TASKS)? as u32 }
            }
            other => return Err(event.get("do").problem(message!("no-such-action", name = other))),
        })
    }

    fn host(&self, event: &Field) -> Result<Name, Problem> {
        let host = event.required("node")?.name()?;
        let known = self.hosts.contains_key(&host);
        if known { Ok(host) } else { Err(event.get("node").problem(message!("no-such-node", name = host))) }
    }

    fn app(&self, event: &Field) -> Result<Name, Problem> {
        let app = event.required("app")?.name()?;
        if self.apps.contains(&app) {
            Ok(app)
        } else {
            Err(event.get("app").problem(message!("no-such-app", name = app)))
        }
    }
}

fn app(app: &Field) -> Result<AppSpec, Problem> {
    app.allow(&["name", "at", "user", "queue", "priority", "am", "stages", "deadline"])?;
    let user = short_name(&app.get("user").name_or("user")?);
    if user.is_empty() {
        return Err(app.get("user").problem(message!("field-missing", field = "user")));
    }
    let am = app.get("am");
    am.allow(&["memory", "vcores", "startup"])?;
    let managed = AmSpec { size: request_size(&am)?, startup: time_or(&am.get("startup"), 1000)? };
    Ok(AppSpec {
        name: app.required("name")?.name()?,
        at: time_or(&app.get("at"), 0)?,
        user,
        queue: app.get("queue").name_or("default")?,
        priority: app.get("priority").optional(|priority| priority.whole(ANY_INT))?.map(|priority| priority as i32),
        am: (!am.is_written_null()).then_some(managed),
        deadline: app.get("deadline").optional(models::time)?,
        stages: app.get("stages").each(|stage| stage.each(task_group))?,
    })
}

fn task_group(group: &Field) -> Result<Rc<TaskGroup>, Problem> {
    group.allow(&[
        "count",
        "memory",
        "vcores",
        "duration",
        "priority",
        "near",
        "strict",
        "unlaunched",
        "estimate",
        "phases",
        "cores",
        "uses",
    ])?;
    let count = group.get("count").whole_or(1, TASKS)? as u32;
    let durations = group.get("duration").each(|duration| duration.whole(MILLIS).map(Time::from_millis))?;
    if durations.is_empty() && count > 0 {
        return Err(group.problem(message!("field-missing", field = "duration")));
    }
    Ok(Rc::new(TaskGroup {
        count,
        size: request_size(group)?,
        durations,
        priority: group.get("priority").whole_or(20, ANY_INT)? as i32,
        near: group.get("near").each(|places| places.each(Field::name))?,
        strict: group.get("strict").flag()?,
        unlaunched: group.get("unlaunched").whole_or(0, TASKS)? as u32,
        traits: TaskTraits::read(group)?,
    }))
}

fn edit(holder: &Field) -> Result<Edit, Problem> {
    let allocations = holder.get("allocations");
    let queues = holder.get("queues").members()?;
    let models = values(&holder.get("models"))?;
    Models::default().edited(&models)?;
    Ok(Edit {
        models,
        properties: values(&holder.get("settings"))?,
        allocations: allocations.optional(Field::text)?.map(|text| (text, allocations.origin())),
        queues: queues.iter().map(|(path, queue)| queue_edit(path, queue)).collect::<Result<_, _>>()?,
    })
}

fn queue_edit(path: &str, queue: &Field) -> Result<QueueEdit, Problem> {
    let names: Vec<&str> = path.split('.').collect();
    if names[0] != "root" || names.contains(&"") || names.len() > MAX_QUEUE_DEPTH {
        return Err(queue.problem(message!("bad-queue-path", path = path, limit = MAX_QUEUE_DEPTH)));
    }
    Ok(QueueEdit { path: path.into(), values: queue.optional(values)?, origin: queue.origin() })
}

fn values(object: &Field) -> Result<Vec<(String, Option<String>, Origin)>, Problem> {
    let value = |(name, field): (&str, Field)| Ok((name.to_owned(), field.optional(Field::text)?, field.origin()));
    object.members()?.into_iter().map(value).collect()
}

fn text(field: &Field) -> Result<Text, Problem> {
    if !field.is_object() {
        return Ok(Text(field.optional(lines)?.map(|text| (String::new(), text)).into_iter().collect()));
    }
    let by_language = field.members()?.into_iter().map(|(language, text)| Ok((language.to_owned(), lines(&text)?)));
    by_language.collect::<Result<_, _>>().map(Text)
}

fn lines(field: &Field) -> Result<String, Problem> {
    Ok(field.each(Field::text)?.join("\n"))
}

/// Hadoop knows the Kerberos principal `name/host@REALM` by its first part.
fn short_name(user: &str) -> Name {
    user.split(['/', '@']).next().filter(|name| !name.is_empty()).unwrap_or(user).into()
}

/// As in Hadoop's own table of groups, commas part names.
fn group_names(list: &Field) -> Result<Vec<Name>, Problem> {
    let names = list.each(Field::text)?.join(",");
    Ok(names.split(',').filter(|name| !name.is_empty()).map(Name::from).collect())
}

fn place(field: &Field) -> Result<Name, Problem> {
    let name = field.name()?;
    if &*name == ANY { Err(field.problem(message!("bad-host-name", name = name))) } else { Ok(name) }
}

/// A size that Hadoop would refuse is its to refuse, in the run.
fn request_size(holder: &Field) -> Result<Resource, Problem> {
    size(holder, Resource::new(1024, 1), ANY_INT)
}

fn size(holder: &Field, default: Resource, range: RangeInclusive<i64>) -> Result<Resource, Problem> {
    let memory = holder.get("memory").whole_or(default.memory(), range.clone())?;
    Ok(Resource::new(memory, holder.get("vcores").whole_or(default.vcores(), range)?))
}

fn time_or(field: &Field, default: i64) -> Result<Time, Problem> {
    field.whole_or(default, MILLIS).map(Time::from_millis)
}
