//! Files into a run, or into a document. A file is recognised by its content, not by its name.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::{Document, workload};
use crate::config::{CAPACITY, ConfigKind, File, Origin, Problem, SchedulerKind, Settings};
use crate::message;
use crate::scenario::{Scenario, line_of, parse_json};
use crate::sim::Simulation;

const SCHEDULER_CLASS: &str = "yarn.resourcemanager.scheduler.class";

pub struct Opened {
    pub document: Document,
    /// Whether the cluster and the applications are invented.
    pub is_made_up: bool,
}

/// Starts a scenario on top of Hadoop's files.
pub fn load(scenario: &File, configs: &[File]) -> Result<Simulation, Problem> {
    if !is_scenario(scenario)? {
        return Err(scenario.origin().problem(message!("file-not-scenario")));
    }
    let json = parse_json(&scenario.name, &scenario.text)?;
    let base = read_configs(configs)?;
    let started = Scenario::read(&json, &base).and_then(|scenario| Simulation::new(scenario.into()));
    started.map_err(|problem| locate(problem, scenario))
}

/// Gives a problem inside a scenario the file's name and line.
pub fn locate(problem: Problem, scenario: &File) -> Problem {
    match &problem.origin {
        Origin::Scenario(pointer) => {
            scenario.origin().at_line(line_of(&scenario.text, pointer)).problem(problem.message)
        }
        Origin::Nowhere => scenario.origin().problem(problem.message),
        Origin::File { .. } => problem,
    }
}

/// Opens a scenario, Hadoop's files, or both. Hadoop's files alone get a made-up workload, and join those that
/// `current` was opened from unless they replace them.
pub fn open(files: &[File], current: Option<&Document>) -> Result<Opened, Problem> {
    let (mut scenario, mut configs) = (None, Vec::new());
    for file in files {
        if !is_scenario(file)? {
            configs.push(file.clone());
        } else if scenario.replace(file).is_some() {
            return Err(file.origin().problem(message!("file-second-scenario")));
        }
    }
    let Some(scenario) = scenario else {
        return Ok(Opened { document: with_made_up_workload(configs, current)?, is_made_up: true });
    };
    load(scenario, &configs)?;
    let mut json = parse_json(&scenario.name, &scenario.text)?;
    fold_in(&mut json, &configs)?;
    Ok(Opened { document: Document::new(json), is_made_up: false })
}

fn with_made_up_workload(dropped: Vec<File>, current: Option<&Document>) -> Result<Document, Problem> {
    let roles = dropped.iter().map(role).collect::<Result<Vec<_>, _>>()?;
    let sources = current.and_then(|document| document.json()["sources"].as_object()).into_iter().flatten();
    let earlier = sources.filter_map(|(name, text)| Some(File::new(name, text.as_str()?)));
    let is_kept = |file: &File| {
        dropped.iter().all(|new| new.name != file.name) && role(file).is_ok_and(|role| !roles.contains(&role))
    };
    let configs: Vec<File> = earlier.filter(is_kept).chain(dropped.iter().cloned()).collect();

    let base = read_configs(&configs)?;
    let all_roles = configs.iter().map(role).collect::<Result<Vec<_>, _>>()?;
    let (named, queue_files): (_, Vec<_>) = (named_scheduler(&base)?, roles.iter().flatten().copied().collect());
    let scheduler = named
        .filter(|named| queue_files.is_empty() || queue_files.contains(named))
        .or(all_roles.into_iter().flatten().next_back())
        .unwrap_or(SchedulerKind::Capacity);

    let title = configs.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(", ");
    let mut json = json!({"yarnscope": 1, "title": title, "scheduler": scheduler.name()});
    let blame_file = |problem| dropped.last().into_iter().fold(problem, locate);
    workload::make_up(&mut json, &base).map_err(blame_file)?;
    fold_in(&mut json, &configs)?;
    Ok(Document::new(json))
}

/// The scheduler whose queues a file declares. `yarn-site.xml` declares none.
fn role(file: &File) -> Result<Option<SchedulerKind>, Problem> {
    let mut alone = Settings::default();
    Ok(match alone.read_file(&file.name, &file.text)? {
        ConfigKind::Allocations => Some(SchedulerKind::Fair),
        ConfigKind::Properties => {
            alone.written.under(&format!("{CAPACITY}root.")).next().map(|_| SchedulerKind::Capacity)
        }
    })
}

fn named_scheduler(settings: &Settings) -> Result<Option<SchedulerKind>, Problem> {
    let Some(class) = settings.written.trimmed(SCHEDULER_CLASS) else { return Ok(None) };
    let name = class.rsplit('.').next().unwrap_or(class).trim_end_matches("Scheduler").to_ascii_lowercase();
    let unknown = || settings.written.problem(SCHEDULER_CLASS, message!("file-unknown-scheduler", name = class));
    SchedulerKind::named(&name).map(Some).ok_or_else(unknown)
}

fn is_scenario(file: &File) -> Result<bool, Problem> {
    match file.text.trim_start().chars().next() {
        Some('{') => Ok(true),
        Some('<') => Ok(false),
        Some(_) => Err(file.origin().problem(message!("file-unknown"))),
        None => Err(file.origin().problem(message!("file-empty"))),
    }
}

fn read_configs(configs: &[File]) -> Result<Settings, Problem> {
    let mut settings = Settings::default();
    for file in configs {
        if is_scenario(file)? {
            return Err(file.origin().problem(message!("file-not-config")));
        }
        settings.read_file(&file.name, &file.text)?;
    }
    Ok(settings)
}

/// Writes the files' settings into the scenario, under its own, so that it stands alone.
fn fold_in(json: &mut Value, configs: &[File]) -> Result<(), Problem> {
    if configs.is_empty() {
        return Ok(());
    }
    let base = read_configs(configs)?;
    let mut settings: Map<String, Value> =
        base.written.under("").map(|(key, value)| (key.to_owned(), value.into())).collect();
    settings.extend(json["settings"].as_object().cloned().unwrap_or_default());
    json["settings"] = settings.into();
    let allocations = configs.iter().rfind(|file| role(file) == Ok(Some(SchedulerKind::Fair)));
    if let Some(file) = allocations.filter(|_| json["allocations"].is_null()) {
        json["allocations"] = file.text.as_str().into();
    }
    json["sources"] = json!(configs.iter().map(|file| (&file.name, &file.text)).collect::<BTreeMap<_, _>>());
    Ok(())
}
