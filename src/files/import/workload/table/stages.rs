//! Joins the rows of a table that has a `stage` column into jobs.

use std::collections::{BTreeMap, BTreeSet};

use super::Record;
use crate::engine::config::Problem;
use crate::files::import::excerpt;
use crate::files::import::workload::{Job, Tasks};
use crate::message;

/// What the rows of one job have in common. A job that is run every day has one name, and several of these.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Identity {
    name: String,
    at: i64,
    user: Option<String>,
    queue: Option<String>,
}

struct Staged {
    job: Job,
    has_submit: bool,
    stages: BTreeMap<i64, Vec<Tasks>>,
    last_stage: i64,
}

#[derive(Default)]
struct Joiner {
    jobs: Vec<Staged>,
    by_identity: BTreeMap<Identity, usize>,
    latest_by_name: BTreeMap<String, usize>,
    /// The job of the row above.
    previous: Option<usize>,
}

/// One record for each job, in the order of their first rows. A row without a stage is a job by itself.
pub(super) fn join(records: Vec<Record>) -> Result<Vec<Record>, Problem> {
    let mut jobs = Vec::new();
    let mut joiner = Joiner::default();
    for record in records {
        match record.stage {
            Some(stage) => joiner.add(record, stage)?,
            None => jobs.push(record),
        }
    }
    for Staged { job, has_submit, stages, .. } in joiner.jobs {
        let job = Job { stages: stages.into_values().collect(), ..job };
        jobs.push(Record { job, stage: None, has_name: true, has_submit });
    }
    jobs.sort_by_key(|record| record.job.origin.line());
    Ok(jobs)
}

/// A typo in a name splits a job in two, and the second part then has no first stage.
pub(super) fn note_on_missing_stage(records: &[Record]) -> Option<Problem> {
    let first_stage = records.iter().filter_map(|record| record.stage).min()?;
    let beginnings = records.iter().filter(|record| record.stage == Some(first_stage));
    let complete: BTreeSet<&str> = beginnings.map(|record| record.job.name.as_str()).collect();
    let mut staged = records.iter().filter(|record| record.has_name && record.stage.is_some());
    let job = &staged.find(|record| !complete.contains(record.job.name.as_str()))?.job;
    Some(job.origin.problem(message!("table-no-first-stage", name = excerpt(&job.name), stage = first_stage)))
}

impl Joiner {
    fn add(&mut self, record: Record, stage: i64) -> Result<(), Problem> {
        let namesake = self.namesake(&record, stage);
        let identity = identity(&record, namesake.map(|index| &self.jobs[index].job));
        let mut job = record.job;
        let groups = std::mem::take(&mut job.stages).concat();
        let refusal = |id, first: &Job| {
            let line = first.origin.line().unwrap_or_default();
            job.origin.problem(message!(id, name = excerpt(&first.name), stage = stage, line = line))
        };

        let index = match self.by_identity.get(&identity) {
            Some(&index) => {
                let known = &mut self.jobs[index];
                if known.stages.contains_key(&stage) && known.last_stage != stage {
                    return Err(refusal("table-stage-again", &known.job));
                }
                if differ(known.job.priority, job.priority) || differ(known.job.am, job.am) {
                    return Err(refusal("table-stage-differs", &known.job));
                }
                known.job.priority = known.job.priority.or(job.priority);
                known.job.am = known.job.am.or(job.am);
                index
            }
            None => {
                // Only a stage that the last job of this name has had shows that another job begins.
                let other = namesake.map(|index| &self.jobs[index]);
                if let Some(other) = other.filter(|other| !other.stages.contains_key(&stage)) {
                    return Err(refusal("table-stage-differs", &other.job));
                }
                let Identity { name, at, user, queue } = identity.clone();
                let job = Job { name, at, user, queue, ..job };
                self.jobs.push(Staged {
                    job,
                    has_submit: record.has_submit,
                    stages: BTreeMap::new(),
                    last_stage: stage,
                });
                self.by_identity.insert(identity.clone(), self.jobs.len() - 1);
                self.jobs.len() - 1
            }
        };
        self.jobs[index].stages.entry(stage).or_default().extend(groups);
        self.jobs[index].last_stage = stage;
        self.latest_by_name.insert(identity.name, index);
        self.previous = Some(index);
        Ok(())
    }

    /// The last job of the row's name. A later stage without a name, as under a merged cell, goes with the row above.
    fn namesake(&self, record: &Record, stage: i64) -> Option<usize> {
        if record.has_name {
            self.latest_by_name.get(&record.job.name).copied()
        } else {
            self.previous.filter(|&index| self.jobs[index].last_stage < stage)
        }
    }
}

/// What a row leaves empty is as in its namesake.
fn identity(record: &Record, namesake: Option<&Job>) -> Identity {
    let own = &record.job;
    let other = namesake.unwrap_or(own);
    Identity {
        name: other.name.clone(),
        at: if record.has_submit { own.at } else { other.at },
        user: own.user.clone().or_else(|| other.user.clone()),
        queue: own.queue.clone().or_else(|| other.queue.clone()),
    }
}

fn differ<T: PartialEq>(first: Option<T>, second: Option<T>) -> bool {
    first.is_some() && second.is_some() && first != second
}
