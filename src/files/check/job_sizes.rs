//! Default sizes of jobs that no container can have.

use super::Finding;
use super::group::SettingsFile;
use super::lints::Lint;
use crate::engine::config::registry::{Setting, mapreduce, spark, yarn};
use crate::engine::config::{Settings, YarnSettings};
use crate::engine::model::Arg;
use crate::engine::spec::Work;
use crate::files::import;
use crate::message;
use crate::scenario::file::{AppEntry, MapReduceEntry, ScenarioFile};

/// Those that `own` sets. The limit is known only if it or one other file stands for `yarn-site.xml`.
pub(super) fn too_large(own: &SettingsFile, all: &[&SettingsFile]) -> Vec<Finding> {
    if own.config.properties.iter().all(|property| !import::is_for_jobs(&property.name)) {
        return Vec::new();
    }
    let is_site = |file: &&SettingsFile| file.config.has_yarn_site_properties();
    let sites: Vec<&SettingsFile> = all.iter().copied().filter(is_site).collect();
    let site = match sites[..] {
        _ if is_site(&own) => own,
        [only] => only,
        _ => return Vec::new(),
    };
    let Ok((settings, _)) = import::combine([&site.config, &own.config], None) else { return Vec::new() };
    let Some((limit, most)) = largest_container(&settings) else { return Vec::new() };
    let finding = |(row, size): (&Setting, i64)| {
        let origin = settings.written.origin(row.key);
        let lint =
            Lint::DefaultTooLarge { key: row.key, size: Arg::Memory(size), limit: limit.key, most: Arg::Memory(most) };
        let is_written = settings.written.text(row.key).is_some();
        let problem = origin.problem(lint);
        (size > most && is_written && !own.is_elsewhere(&problem))
            .then(|| Finding::new(problem).advise(message!("fix-default-size", key = row.key, limit = limit.key)))
    };
    default_sizes(&settings).into_iter().filter_map(finding).collect()
}

/// In MB, with the setting that makes it so. No container is larger than the largest node.
fn largest_container(settings: &Settings) -> Option<(&'static Setting, i64)> {
    let allowed = YarnSettings::read(&settings.scheduling().ok()?).ok()?.maximum_allocation.memory();
    let node = settings.written.trimmed(yarn::NODE_MEMORY.key).and_then(|text| text.parse().ok());
    let of_node = node.filter(|node| (1..allowed).contains(node)).map(|node| (yarn::NODE_MEMORY, node));
    Some(of_node.unwrap_or((yarn::MAXIMUM_ALLOCATION_MB, allowed)))
}

/// The MB of each container of a job that sets nothing, with the property that mainly decides it.
fn default_sizes(settings: &Settings) -> Vec<(&'static Setting, i64)> {
    let wordcount = MapReduceEntry { input: 1.into(), ..MapReduceEntry::default() };
    let jobs = [
        AppEntry { mapreduce: Some(Box::new(wordcount)), ..AppEntry::named("job") },
        AppEntry { spark: Some(Box::default()), ..AppEntry::named("job") },
    ];
    let checked = |job| ScenarioFile { apps: vec![job], ..ScenarioFile::default() }.check(settings).ok()?.apps.pop();
    let mut sizes = Vec::new();
    for app in jobs.into_iter().filter_map(checked) {
        let am = app.am.as_ref().map_or(0, |am| am.size.memory());
        match &app.work {
            Work::MapReduce(job) => sizes.extend([
                (mapreduce::AM_MEMORY, am),
                (mapreduce::MAP_MEMORY, job.map_size.memory()),
                (mapreduce::REDUCE_MEMORY, job.reduce_size.memory()),
            ]),
            Work::Spark(job) => sizes.extend([
                (if job.is_cluster_mode { spark::DRIVER_MEMORY } else { spark::AM_MEMORY }, am),
                (spark::EXECUTOR_MEMORY, job.executor_memory.total()),
            ]),
            Work::Stages(_) => {}
        }
    }
    sizes
}
