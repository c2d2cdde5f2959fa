//! The jobs of traces and tables as applications, with the queues, users and nodes that they need.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::invented::MOST_TARGETS;
use super::senders::{Sender, Target, Trials};
use super::{Given, cluster, extend, items};
use crate::engine::config::fair::full_path;
use crate::engine::config::{CAPACITY, Origin, Problem, Settings};
use crate::engine::model::{Arg, Resource, ResourceType, Time};
use crate::engine::spec::Scenario;
use crate::files::import::{Job, Tasks, few};
use crate::message;

const ANYBODY: &str = "user";
const MOST_QUEUES_DECLARED: usize = 5000;
const MOST_QUEUE_DEPTH: usize = 20;
const MOST_SENDERS_TRIED: usize = 5000;
/// An invented cluster is this busy on average.
const LOAD: f64 = 0.7;
const MOST_SMALL_NODES: f64 = 12.0;
const MOST_NODES: f64 = 1000.0;

pub(super) fn add(
    json: &mut Value,
    base: &Settings,
    jobs: &[&Job],
    given: Given,
    notes: &mut Vec<Problem>,
) -> Result<(), Problem> {
    let has_queues = base.written.under(&format!("{CAPACITY}root.")).next().is_some()
        || !base.allocations.children.is_empty()
        || !json["queues"].is_null()
        || !json["allocations"].is_null()
        || json["settings"].as_object().is_some_and(|own| own.keys().any(|key| key.starts_with(CAPACITY)));
    if !has_queues {
        notes.extend(declare_queues(json, jobs));
        notes.extend(note_on_twin_queues(jobs));
    }
    let trials = Trials::new(json, base)?;
    let largest = largest_request(jobs);
    if items(&json["nodes"]).is_empty() {
        invent_nodes(json, &trials, jobs, largest);
    }
    let nodes = Scenario::read(&json!({"nodes": json["nodes"]}), &Settings::default())?.nodes;
    let sizes: Vec<Resource> = nodes.iter().map(|node| node.size).collect();
    notes.extend(make_room(json, &trials, jobs, &sizes, given));
    notes.extend(note_on_late_jobs(json, jobs));

    let (needed, there) = (mean_memory(jobs) as i64, sizes.iter().map(|size| size.memory()).sum::<i64>());
    if needed > there + 1024 {
        let note =
            message!("import-overloaded", needed = Arg::Memory(needed / 1024 * 1024), there = Arg::Memory(there));
        notes.push(Origin::Nowhere.problem(note));
    }

    let senders = senders(&trials, jobs, !has_queues, notes)?;
    let mut names = Names::taken_in(json);
    senders.iter().for_each(|sender| sender.enrol(json));
    extend(json, "apps", jobs.iter().zip(&senders).map(|(job, sender)| app(job, names.unique(&job.name), sender)));
    Ok(())
}

/// The queues that the jobs name, each with an equal share of its parent, which one user may exceed.
fn declare_queues(json: &mut Value, jobs: &[&Job]) -> Option<Problem> {
    let asked: BTreeSet<String> = jobs.iter().map(|job| full_path(job.queue.as_deref().unwrap_or("default"))).collect();
    let is_unsound = |c: char| c.is_control() || c == ',' || c == '$';
    let is_sound = |path: &&String| {
        let is_name = |name: &str| !name.is_empty() && name == name.trim() && !name.contains(is_unsound);
        path.split('.').all(is_name) && (1..=MOST_QUEUE_DEPTH).contains(&path.matches('.').count())
    };
    let mut children = BTreeMap::<&str, BTreeSet<&str>>::new();
    for path in asked.iter().filter(is_sound).take(MOST_QUEUES_DECLARED) {
        let ends: Vec<usize> = path.match_indices('.').map(|(dot, _)| dot).chain([path.len()]).collect();
        for pair in ends.windows(2) {
            children.entry(&path[..pair[0]]).or_default().insert(&path[..pair[1]]);
        }
    }
    if asked.iter().all(|path| path == "root.default") || children.is_empty() {
        return None;
    }
    let mut queues = Map::new();
    for (path, siblings) in children.values().flat_map(|all| all.iter().map(|path| (*path, all.len()))) {
        let mut queue = json!({"capacity": (1e8 / siblings as f64).round() / 1e6, "weight": 1});
        if !children.contains_key(path) {
            let parts = path.match_indices('.').map(|(dot, _)| children[&path[..dot]].len() as f64);
            queue["user-limit-factor"] = (parts.product::<f64>() as i64).into();
        }
        queues.insert(path.to_owned(), queue);
    }
    json["queues"] = queues.into();
    Some(Origin::Nowhere.problem(message!("import-queues-declared", names = few(&asked))))
}

/// To Hadoop they are two queues, but a slip of the hand is likelier.
fn note_on_twin_queues(jobs: &[&Job]) -> Option<Problem> {
    let mut spellings = BTreeMap::new();
    jobs.iter().find_map(|job| {
        let queue = job.queue.as_deref()?;
        let first = *spellings.entry(queue.to_lowercase()).or_insert(queue);
        (first != queue).then(|| job.origin.problem(message!("import-twin-queues", first = first, second = queue)))
    })
}

fn requests(job: &Job) -> impl Iterator<Item = Resource> {
    job.groups().map(|tasks| tasks.size).chain(job.am)
}

fn largest_request(jobs: &[&Job]) -> Resource {
    jobs.iter().flat_map(|job| requests(job)).fold(Resource::new(1024, 1), Resource::componentwise_max)
}

/// In MB times milliseconds.
fn work(jobs: &[&Job]) -> f64 {
    let mean = |tasks: &Tasks| tasks.durations.iter().sum::<i64>() as f64 / tasks.durations.len().max(1) as f64;
    let of_group = |tasks: &Tasks| tasks.count as f64 * tasks.size.memory().max(1024) as f64 * (mean(tasks) + 1000.0);
    jobs.iter().flat_map(|job| job.groups()).map(of_group).sum()
}

/// How long the job takes if it never waits.
fn length(job: &&Job) -> f64 {
    let longest =
        |stage: &Vec<Tasks>| stage.iter().flat_map(|tasks| &tasks.durations).max().map_or(0.0, |it| *it as f64);
    job.stages.iter().map(longest).sum()
}

fn last_arrival(jobs: &[&Job]) -> f64 {
    jobs.iter().map(|job| job.at).max().unwrap_or(0) as f64
}

/// The MB that it takes to keep up with the jobs.
fn mean_memory(jobs: &[&Job]) -> f64 {
    work(jobs) / last_arrival(jobs).max(4.0 * jobs.iter().map(length).fold(1000.0, f64::max))
}

/// Enough nodes to keep up with the jobs, and few enough that they have to share.
fn invent_nodes(json: &mut Value, trials: &Trials, jobs: &[&Job], largest: Resource) {
    let memory = mean_memory(jobs) / LOAD;
    let small = Resource::new((2 * largest.memory()).max(8192), (2 * largest.vcores()).max(8));
    let is_small = memory <= MOST_SMALL_NODES * small.memory() as f64;
    let usual = if is_small { small } else { Resource::new(small.memory().max(65_536), small.vcores().max(64)) };
    let node = cluster::node_size(trials.settings(), usual);
    cluster::invent(json, (memory / node.memory() as f64).ceil().clamp(2.0, MOST_NODES) as i64, node);
}

fn note_on_late_jobs(json: &Value, jobs: &[&Job]) -> Option<Problem> {
    let until = json["until"].as_i64()?;
    let count = jobs.iter().filter(|job| job.at > until).count();
    (count > 0).then(|| {
        Origin::Nowhere.problem(message!("import-jobs-after-end", count = count, time = Time::from_millis(until)))
    })
}

/// Without a site file it raises Hadoop's default limits on a container to what the jobs ask. It names a job that still asks too much.
fn make_room(json: &mut Value, trials: &Trials, jobs: &[&Job], nodes: &[Resource], given: Given) -> Vec<Problem> {
    let (mut most, mut notes) = (trials.limits.maximum_allocation, Vec::new());
    let largest_node = nodes.iter().copied().fold(Resource::ZERO, Resource::componentwise_max);
    let placeable = jobs.iter().flat_map(|job| requests(job)).filter(|request| request.fits_in(largest_node));
    let largest = placeable.fold(Resource::ZERO, Resource::componentwise_max);
    for (unit, kind) in [("mb", ResourceType::Memory), ("vcores", ResourceType::Vcores)] {
        let (asked, limit) = (largest[kind], &mut most[kind]);
        let key = format!("yarn.scheduler.maximum-allocation-{unit}");
        if asked > *limit && !given.has_site_file && trials.properties.text(&key).is_none() {
            json["settings"][&key] = asked.into();
            notes.push(Origin::Nowhere.problem(message!("import-limit-raised", key = key, value = asked)));
            *limit = asked;
        }
    }
    let most = most.componentwise_min(largest_node);
    let too_large =
        |job: &Job| requests(job).find(|request| request.memory() > most.memory() || request.vcores() > most.vcores());
    notes.extend(jobs.iter().find_map(|job| {
        let note =
            message!("import-ask-too-large", name = &job.name, ask = Arg::Resource(too_large(job)?), most = most);
        Some(job.origin.problem(note))
    }));
    notes
}

/// Who submits each job, and to which queue. What a job does not say is chosen so that it gets in.
fn senders(
    trials: &Trials,
    jobs: &[&Job],
    are_declared: bool,
    notes: &mut Vec<Problem>,
) -> Result<Vec<Sender>, Problem> {
    let as_written = |job: &&Job| {
        let user = job.user.as_deref().map(str::trim).filter(|user| !user.is_empty()).unwrap_or(ANYBODY);
        let queue = job.queue.as_deref().unwrap_or("default");
        Sender::plain(user, &if are_declared && queue != "default" { full_path(queue) } else { queue.to_owned() })
    };
    let mut senders: Vec<Sender> = jobs.iter().map(as_written).collect();
    let turned_away = rejected(trials, &senders)?;
    let is_open = |job: &Job, sender: &Sender| match (&job.user, &job.queue) {
        (None, None) => !are_declared,
        (Some(_), Some(_)) => false,
        _ => turned_away.contains(sender),
    };
    let open: Vec<usize> = (0..jobs.len()).filter(|&index| is_open(jobs[index], &senders[index])).collect();
    if !open.is_empty() {
        let mut targets = trials.targets();
        let asked: BTreeSet<&str> = open.iter().filter_map(|&index| jobs[index].queue.as_deref()).collect();
        let names = |target: &Target, queue: &str| target.short_name() == queue || *target.path == full_path(queue);
        targets.sort_by_cached_key(|target| !asked.contains(target.short_name()) && !asked.contains(&*target.path));
        targets.truncate(MOST_TARGETS);
        let found = targets.iter().zip(trials.senders(&targets)?);
        let ways: Vec<(&Target, Sender)> = found.filter_map(|(target, sender)| Some((target, sender?))).collect();
        for (turn, &index) in open.iter().enumerate().filter(|_| !ways.is_empty()) {
            let way = match &jobs[index].queue {
                Some(queue) => ways.iter().find(|(target, _)| names(target, queue)),
                None => ways.get(turn % ways.len()),
            };
            match way {
                Some((_, sender)) if jobs[index].user.is_some() => senders[index].queue = sender.queue.clone(),
                Some((_, sender)) => senders[index] = sender.clone(),
                None => {}
            }
        }
        if ways.len() > 1 && open.iter().any(|&index| jobs[index].queue.is_none()) {
            notes.push(Origin::Nowhere.problem(message!("import-jobs-dealt", count = ways.len())));
        }
    }
    let turned_away = if open.is_empty() { turned_away } else { rejected(trials, &senders)? };
    let unlucky: Vec<_> = jobs.iter().zip(&senders).filter(|(_, sender)| turned_away.contains(sender)).collect();
    if let Some((first, _)) = unlucky.first() {
        let queues: BTreeSet<&str> = turned_away.iter().map(|sender| sender.queue.as_str()).collect();
        notes.push(first.origin.problem(message!("import-jobs-rejected", count = unlucky.len(), names = few(queues))));
    }
    Ok(senders)
}

fn rejected(trials: &Trials, senders: &[Sender]) -> Result<BTreeSet<Sender>, Problem> {
    let different: Vec<&Sender> = BTreeSet::from_iter(senders).into_iter().take(MOST_SENDERS_TRIED).collect();
    let landings = trials.landings(&different, false)?;
    Ok(different.into_iter().zip(landings).filter(|(_, landing)| landing.is_none()).map(|(it, _)| it.clone()).collect())
}

/// Each name in use, and the last number that was put after it.
struct Names(BTreeMap<String, usize>);

impl Names {
    fn taken_in(json: &Value) -> Self {
        Self(items(&json["apps"]).iter().filter_map(|app| Some((app["name"].as_str()?.to_owned(), 1))).collect())
    }

    fn unique(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.0.contains_key(&name) {
            let number = self.0.entry(wanted.to_owned()).or_default();
            *number += 1;
            name = format!("{wanted}-{number}");
        }
        self.0.insert(name.clone(), 1);
        name
    }
}

/// Defaults are left out.
fn app(job: &Job, name: String, sender: &Sender) -> Value {
    let stages: Value = job.stages.iter().map(|stage| stage.iter().map(group).collect::<Value>()).collect();
    let am = job.am.filter(|size| *size != Resource::new(1024, 1));
    without_nulls(json!({
        "name": name,
        "at": job.at,
        "queue": (sender.queue != "default").then_some(&sender.queue),
        "user": (sender.user != ANYBODY).then_some(&sender.user),
        "priority": job.priority,
        "am": am.map(|size| json!({"memory": size.memory(), "vcores": size.vcores()})),
        "stages": stages,
    }))
}

fn group(tasks: &Tasks) -> Value {
    let place = |host: &Option<String>| host.as_deref().map_or(json!([]), Value::from);
    without_nulls(json!({
        "count": tasks.count,
        "memory": tasks.size.memory(),
        "vcores": (tasks.size.vcores() != 1).then_some(tasks.size.vcores()),
        "priority": (tasks.priority != 20).then_some(tasks.priority),
        "duration": if let [only] = tasks.durations[..] { json!(only) } else { json!(tasks.durations) },
        "near": (!tasks.near.is_empty()).then(|| tasks.near.iter().map(place).collect::<Value>()),
    }))
}

fn without_nulls(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    object
}
