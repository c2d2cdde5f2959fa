//! A cluster and applications to go with a queue file, so that its queues can be seen at work.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::config::{CAPACITY, Element, Problem, SchedulerKind, Settings, YarnSettings};
use crate::model::{Name, Time};
use crate::scenario::Scenario;
use crate::sim::Simulation;
use crate::trace::{Detail, Step};

/// More leaves than this stay idle.
const MOST_APPS: usize = 40;
const MOST_USERS_TRIED: usize = 40;
const ORDINARY_USER: &str = "alice";
const TASK_MILLIS: [i64; 5] = [7000, 11_000, 5000, 9000, 13_000];
/// Enough to keep the cluster busy for about three minutes.
const WAVES: i64 = 20;
/// A queue that is promised next to nothing would otherwise stretch the timeline to an hour.
const LONGEST_MILLIS: i64 = 600_000;

/// Gives a scenario nodes, and one busy application for each leaf queue.
pub(super) fn make_up(json: &mut Value, settings: &Settings) -> Result<(), Problem> {
    let start = |json: &Value| Simulation::new(Scenario::read(json, settings)?.into());
    let leaves = leaves(&start(json)?, settings);
    let limits = YarnSettings::read(&settings.scheduling()?)?;
    let (least, most) = (limits.minimum_allocation.memory, limits.maximum_allocation.memory);
    let (master, task) = (1024.min(most).max(least), 2048.min(most).max(least));
    let (node_count, tasks_per_node) = if leaves.len() <= 3 { (4, 4) } else { (leaves.len().max(6) as i64, 8) };
    let vcores = 8 * limits.minimum_allocation.vcores.max(1);
    json["nodes"] = json!([{"name": "node-", "count": node_count, "memory": task * tasks_per_node, "vcores": vcores}]);

    let app =
        |leaf: &Name, user: &str| json!({"name": &**leaf, "queue": &**leaf, "user": user, "am": {"memory": master}});
    let mut users: Vec<Option<String>> = vec![None; leaves.len()];
    for user in candidates(settings, &leaves) {
        if users.iter().all(Option::is_some) {
            break;
        }
        json["apps"] = leaves.iter().map(|leaf| app(leaf, &user)).collect();
        for index in landed_as_asked(start(json)?) {
            users[index].get_or_insert_with(|| user.clone());
        }
    }

    let count = WAVES * node_count * tasks_per_node / leaves.len() as i64;
    let stagger = if leaves.len() <= 6 { 3000 } else { 500 };
    let mut names = BTreeSet::new();
    let apps = leaves.iter().zip(users).enumerate().map(|(index, (leaf, user))| {
        let mut app = app(leaf, user.as_deref().unwrap_or(ORDINARY_USER));
        let short = leaf.rsplit('.').next().unwrap_or_default();
        app["name"] =
            if names.insert(short) { format!("{short}-job") } else { format!("{short}-job{}", index + 1) }.into();
        app["at"] = (index * stagger).into();
        app["stages"] = json!([[{"count": count, "memory": task, "duration": TASK_MILLIS}]]);
        app
    });
    json["apps"] = apps.collect();
    json["until"] = LONGEST_MILLIS.into();
    Ok(())
}

/// The leaves that the files declare, or else `default`, which is where an application goes that names none.
fn leaves(run: &Simulation, settings: &Settings) -> Vec<Name> {
    let declares_default = all_elements(&settings.allocations)
        .iter()
        .any(|element| element.tag != "rule" && element.attribute("name") == Some("default"));
    let has_unasked_default = run.scenario().scheduler == SchedulerKind::Fair && !declares_default;
    let queues = run.picture().queues.into_iter().filter(|queue| queue.is_leaf);
    let paths = queues.map(|queue| run.names().queue_path(queue.id).clone());
    let declared: Vec<Name> =
        paths.filter(|path| !has_unasked_default || &**path != "root.default").take(MOST_APPS).collect();
    if declared.is_empty() { vec!["default".into()] } else { declared }
}

/// Users who may get past ACLs and placement rules. A user's group has the user's name, so group names serve too.
fn candidates(settings: &Settings, leaves: &[Name]) -> Vec<String> {
    let properties =
        settings.written.under(CAPACITY).filter(|(key, _)| key.contains("acl_") || key.contains("mappings"));
    let elements = all_elements(&settings.allocations).into_iter().filter(|element| element.tag.starts_with("acl"));
    let lists = properties.map(|(_, value)| value).chain(elements.map(|element| element.text.as_str()));
    let named = lists
        .flat_map(|list| list.split([' ', ',', ':', '\n', '\r', '\t']))
        .filter(|name| name.len() > 1 && !name.contains('%'));
    let after_queues = leaves.iter().filter_map(|leaf| leaf.rsplit('.').next());
    let mut seen = BTreeSet::new();
    let all = [ORDINARY_USER]
        .into_iter()
        .chain(named)
        .chain(after_queues)
        .filter(|name| !name.is_empty() && seen.insert(*name));
    all.take(MOST_USERS_TRIED).map(str::to_owned).collect()
}

/// The indices of the applications that are accepted into the very queue they name.
fn landed_as_asked(mut run: Simulation) -> Vec<usize> {
    let mut landed = Vec::new();
    while run.next().is_some_and(|(time, _)| time == Time::ZERO) {
        run.advance(Detail::Decisions);
        landed.extend(run.steps().iter().filter_map(|step| match step {
            Step::Accepted { app, queue } if *run.names().queue_path(*queue) == run.scenario().apps[app.0].queue => {
                Some(app.0)
            }
            _ => None,
        }));
    }
    landed
}

/// The element and everything inside it.
pub(super) fn all_elements(top: &Element) -> Vec<&Element> {
    [top].into_iter().chain(top.children.iter().flat_map(all_elements)).collect()
}
