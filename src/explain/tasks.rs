//! An application's tasks as its ApplicationMaster sees them, and where their data is.

use crate::engine::am::mapreduce::hosts_of_map;
use crate::engine::model::{AppId, Label, Name, Role};
use crate::engine::sim::{AppStatus, Frame, JobStatus, SparkPhase, TaskCounts, TaskState};
use crate::engine::spec::Work;
use crate::engine::trace::Step;
use crate::engine::trace::mapreduce::MapReduceStep;
use crate::engine::trace::spark::SparkStep;

/// The data of more tasks than this is not listed.
const MOST_BLOCKS: u32 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    Of(Role),
    /// The stage that is under way, from 1, and how many there are.
    Stage(usize, usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct TaskRow {
    pub kind: RowKind,
    pub counts: TaskCounts,
    /// By number, where that is known and there are few.
    pub states: Vec<TaskState>,
}

/// At the frame's step: one row for an application of stages, and two for MapReduce and for Spark.
pub fn task_rows(frame: &Frame, app: AppId) -> Vec<TaskRow> {
    let (view, spec) = (&frame.snapshot.apps[app.0], &frame.after.scenario().apps[app.0]);
    let is_running = view.life == AppStatus::Running;
    let mut rows = match (&spec.work, frame.after.job_status(app)) {
        (_, Some(JobStatus::MapReduce(status))) => vec![
            TaskRow { kind: RowKind::Of(Role::Map), counts: status.maps, states: status.map_states },
            TaskRow { kind: RowKind::Of(Role::Reduce), counts: status.reduces, states: status.reduce_states },
        ],
        (Work::Spark(job), Some(JobStatus::Spark(status))) => {
            let (running, total) = (status.running, status.wanted.max(status.running));
            let counts = TaskCounts { total, running, requested: total - running, ..TaskCounts::default() };
            let mut stage = stage_row(job.stages.iter().map(|stage| stage.tasks).collect(), view.tasks_done);
            if matches!(status.phase, SparkPhase::Stage(_)) {
                (stage.counts.running, stage.counts.requested) = (status.tasks_running, status.tasks_waiting);
            }
            vec![TaskRow { kind: RowKind::Of(Role::Executor), counts, states: Vec::new() }, stage]
        }
        _ => {
            let sizes =
                spec.stages().iter().map(|groups| groups.iter().fold(0, |all, group| group.count.saturating_add(all)));
            let mut row = stage_row(sizes.collect(), view.tasks_done);
            let left = row.counts.total - row.counts.done;
            row.counts.requested = frame.after.backlogs(app).map(|backlog| backlog.waiting).sum::<u32>().min(left);
            row.counts.running = left - row.counts.requested;
            vec![row]
        }
    };
    for step in frame.steps().iter().skip(frame.position.step + 1) {
        if let Some((_, label)) = started(step).filter(|(owner, _)| *owner == app) {
            rows.iter_mut().for_each(|row| row.undo_start(label));
        }
    }
    for TaskRow { counts, states, .. } in &mut rows {
        if !is_running {
            (counts.running, counts.requested) = (0, 0);
            states.clear();
        }
        counts.held_back = counts.total.saturating_sub(counts.done + counts.running + counts.requested);
    }
    rows
}

/// The first stage that is not done, or else the last.
fn stage_row(sizes: Vec<u32>, mut done: u64) -> TaskRow {
    let mut stage = 0;
    while stage + 1 < sizes.len() && done >= u64::from(sizes[stage]) {
        done -= u64::from(sizes[stage]);
        stage += 1;
    }
    let total = sizes.get(stage).copied().unwrap_or(0);
    let counts = TaskCounts { total, done: done.min(total.into()) as u32, ..TaskCounts::default() };
    TaskRow { kind: RowKind::Stage(stage + 1, sizes.len()), counts, states: Vec::new() }
}

/// The application that this step starts something for, and its label if it has one.
pub fn started(step: &Step) -> Option<(AppId, Option<Label>)> {
    match *step {
        Step::TaskStarted { container, label, .. } => Some((container.app, label)),
        Step::MapReduce(MapReduceStep::ReduceStarted { container, number, .. }) => {
            Some((container.app, Some(Label { role: Role::Reduce, number })))
        }
        Step::Spark(SparkStep::ExecutorStarted { executor, .. }) => {
            Some((executor.container.app, Some(Label { role: Role::Executor, number: executor.number })))
        }
        _ => None,
    }
}

impl TaskRow {
    pub fn holds(&self, label: Option<Label>) -> bool {
        match self.kind {
            RowKind::Of(role) => label.is_some_and(|label| label.role == role),
            RowKind::Stage(..) => label.is_none(),
        }
    }

    /// The ApplicationMaster is seen after the whole event, but this start is still to come.
    fn undo_start(&mut self, label: Option<Label>) {
        if self.holds(label) && self.counts.running > 0 {
            self.counts.running -= 1;
            self.counts.requested += 1;
            if let Some(state) = label.and_then(|label| self.states.get_mut(label.number as usize - 1)) {
                *state = TaskState::Requested;
            }
        }
    }
}

/// For each map, or each task of the first group that has data, the places that have its data.
pub fn blocks(frame: &Frame, app: AppId) -> Vec<Vec<Name>> {
    let spec = &frame.after.scenario().apps[app.0];
    if let Work::MapReduce(job) = &spec.work {
        let maps = if job.maps <= MOST_BLOCKS { job.maps } else { 0 };
        return (0..maps).map(|map| hosts_of_map(app, job, map)).collect();
    }
    let group = spec.stages().iter().flatten().find(|group| !group.near.is_empty());
    let group = group.filter(|group| group.count <= MOST_BLOCKS);
    group.map_or(Vec::new(), |group| group.near.iter().cycle().take(group.count as usize).cloned().collect())
}
