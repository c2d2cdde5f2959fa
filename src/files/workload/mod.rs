//! Gives a scenario the jobs and nodes of its traces, and makes up whatever they leave out.

mod cluster;
mod invented;
mod submitters;
mod traced;

pub(crate) use self::submitters::{SubmissionProbe, Submitter, Target};
use crate::engine::config::{Problem, Settings};
use crate::files::import::Workload;
use crate::scenario::file::ScenarioFile;

/// What had to be made up, and what else there is to say.
#[derive(Default)]
pub(super) struct Filled {
    pub has_invented_jobs: bool,
    pub has_invented_nodes: bool,
    /// Whether the nodes are those of the work that was open.
    pub has_kept_nodes: bool,
    pub notes: Vec<Problem>,
}

/// What the user has given, and so is not made up.
#[derive(Clone, Copy)]
pub(super) struct Given {
    pub has_typed_nodes: bool,
    /// Then the limits on a container are the cluster's own, even where it leaves them at Hadoop's defaults.
    pub has_site_file: bool,
}

/// A scenario that has applications of its own gets no invented ones.
pub(super) fn fill(
    file: &mut ScenarioFile,
    settings: &Settings,
    workloads: &[Workload],
    seed: u64,
    given: Given,
) -> Result<Filled, Problem> {
    let mut filled = Filled::default();
    let jobs: Vec<_> = workloads.iter().flat_map(|workload| &workload.jobs).collect();
    filled.has_invented_nodes = !given.has_typed_nodes && !cluster::add_listed(file, workloads);
    filled.notes.extend(cluster::note_on_node_size(file, settings, workloads));
    for &(key, value) in workloads.iter().flat_map(|workload| &workload.settings) {
        file.set(key, value);
    }
    if !jobs.is_empty() {
        traced::add(file, settings, &jobs, given, &mut filled.notes)?;
    } else if file.apps.is_empty() {
        filled.has_invented_jobs = true;
        let trials = SubmissionProbe::new(file, settings)?;
        invented::add(file, &trials, seed, &mut filled.notes)?;
    }
    Ok(filled)
}
