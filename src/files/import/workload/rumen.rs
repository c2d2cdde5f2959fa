//! Rumen's job traces, as the Scheduler Load Simulator reads them, but with each job at its own time.

use super::sls::{CLOCK, Entry, Sizes, Trace};
use super::{Job, MAP, MAX_MILLIS, REDUCE, Tasks, Workload};
use crate::engine::config::{File, Problem};
use crate::files::import::Note;
use crate::files::import::json::{Json, Members, Node};

pub(super) fn read(file: &File, sizes: Sizes) -> Result<Workload, Problem> {
    let (json, mut trace) = (Json::new(file), Trace::new(sizes));
    for object in json.objects() {
        match job(&object?.members(), &mut trace) {
            Ok((mut job, entries)) => {
                job.stages = trace.stages(entries, &job.origin)?;
                trace.workload.add(job)?;
            }
            Err(problem) => trace.skip(problem),
        }
    }
    trace.finish(file)
}

fn job(fields: &Members, trace: &mut Trace) -> Result<(Job, Vec<Entry>), Problem> {
    let mut entries = Vec::new();
    for (stage, (list, priority)) in [("mapTasks", MAP), ("reduceTasks", REDUCE)].into_iter().enumerate() {
        for task in fields.get(list).map(Node::items).unwrap_or_default() {
            match last_attempt(task)? {
                Some((duration, place)) => {
                    entries.push(Entry { stage, tasks: Tasks::alike(1, trace.sizes.task, priority, duration), place });
                }
                None => trace.workload.note(|| task.origin(), Note::TasksNeverRan),
            }
        }
    }
    let job = Job {
        name: fields.required("jobID")?.text().unwrap_or_default(),
        at: fields.required("submitTime")?.whole("submitTime", 0..=*CLOCK.end())?,
        user: Some(fields.text("user").unwrap_or("default".to_owned())),
        queue: fields.text("queue"),
        am: Some(trace.sizes.am),
        origin: fields.origin(),
        ..Job::default()
    };
    Ok((job, entries))
}

/// Its duration and its place, unless it never ran to an end.
fn last_attempt(task: Node) -> Result<Option<(i64, Option<String>)>, Problem> {
    let Some(attempt) = task.members().get("attempts").and_then(|list| list.items().pop()) else { return Ok(None) };
    let fields = attempt.members();
    let times = fields.whole("startTime", CLOCK)?.zip(fields.whole("finishTime", CLOCK)?);
    let duration = times.map(|(start, end)| end - start).filter(|millis| (1..=MAX_MILLIS).contains(millis));
    Ok(duration.map(|duration| (duration, fields.text("hostName"))))
}
