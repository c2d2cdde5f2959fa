//! The jobs of command lines, added to a scenario whose cluster and queues stay as they are.

use std::cmp::Reverse;

use super::invented::MOST_TARGETS;
use super::submitters::{SubmissionProbe, Submitter, Target};
use super::{cluster, traced};
use crate::engine::config::{Problem, Settings};
use crate::engine::model::Resource;
use crate::files::import::Job;
use crate::message;
use crate::scenario::file::ScenarioFile;
use crate::scenario::short_path;

/// No limit is raised and no node added: a job that does not fit is to show why.
pub(super) fn add(
    file: &mut ScenarioFile,
    base: &Settings,
    jobs: &[&Job],
    notes: &mut Vec<Problem>,
) -> Result<(), Problem> {
    let trials = SubmissionProbe::new(file, base)?;
    let largest_node = cluster::sizes(file)?.into_iter().fold(Resource::ZERO, Resource::componentwise_max);
    notes.extend(traced::note_on_size(jobs, trials.limits.maximum_allocation.componentwise_min(largest_node)));
    let submitters = submitters(&trials, jobs, false, notes)?;
    traced::append(file, jobs, &submitters);
    Ok(())
}

/// A job that names no queue goes to `default`, or else to the largest queue that takes it.
pub(super) fn submitters(
    trials: &SubmissionProbe,
    jobs: &[&Job],
    are_declared: bool,
    notes: &mut Vec<Problem>,
) -> Result<Vec<Submitter>, Problem> {
    let mut submitters: Vec<Submitter> = jobs.iter().map(|job| traced::as_written(job, are_declared)).collect();
    let turned_away = traced::rejected(trials, &submitters)?;
    let targets = largest_first(trials);
    let mut moved: Vec<(Submitter, Option<Submitter>)> = Vec::new();
    for (job, submitter) in jobs.iter().zip(&mut submitters) {
        if job.queue.is_some() || !turned_away.contains(submitter) {
            continue;
        }
        if moved.iter().all(|(from, _)| from != submitter) && moved.len() < MOST_TARGETS {
            let way = way_in(trials, &targets, submitter, job.user.is_some())?;
            let note = |way: &Submitter| {
                message!("command-queue-chosen", name = &job.name, queue = short_path(&way.queue), user = &way.user)
            };
            notes.extend(way.as_ref().map(|way| job.origin.problem(note(way))));
            moved.push((submitter.clone(), way));
        }
        if let Some((_, Some(way))) = moved.iter().find(|(from, _)| from == submitter) {
            *submitter = way.clone();
        }
    }
    notes.extend(traced::note_on_rejected(jobs, &submitters, &traced::rejected(trials, &submitters)?));
    Ok(submitters)
}

/// By their maximum, and then by their guarantee.
fn largest_first(trials: &SubmissionProbe) -> Vec<Target> {
    let (mut targets, snapshot) = (trials.targets(), trials.started.snapshot());
    let maximum = |target: &Target| target.view.maximum.map_or(i64::MAX, Resource::memory);
    targets.sort_by_cached_key(|target| Reverse((maximum(target), snapshot.share(target.view.id).memory())));
    targets.truncate(MOST_TARGETS);
    targets
}

/// Another user is tried only if the line names none.
fn way_in(
    trials: &SubmissionProbe,
    targets: &[Target],
    asked: &Submitter,
    has_user: bool,
) -> Result<Option<Submitter>, Problem> {
    let leaves = targets.iter().filter(|target| target.view.is_leaf);
    let own: Vec<Submitter> = leaves.map(|target| Submitter::plain(&asked.user, &target.path)).collect();
    let accepted = trials.accepted_queues(&own.iter().collect::<Vec<_>>(), false)?;
    match own.into_iter().zip(accepted).find(|(_, queue)| queue.is_some()) {
        Some((way, _)) => Ok(Some(way)),
        None if has_user => Ok(None),
        None => Ok(trials.submitters(targets)?.into_iter().flatten().next()),
    }
}
