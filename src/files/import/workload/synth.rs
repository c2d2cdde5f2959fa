//! The Scheduler Load Simulator's synthetic workloads. The jobs have the file's distributions, but not Java's draws.

use fastrand::Rng;

use super::sls::{AmType, Sizes, numbered_nodes};
use super::{Job, MAP, MAX_JOBS, MAX_MILLIS, MAX_SPELT_OUT, REDUCE, Tasks, Workload, too_many_jobs};
use crate::engine::config::{File, Problem};
use crate::engine::model::Resource;
use crate::files::import::json::{AMOUNT, Json, Members, Node};
use crate::files::import::{Note, excerpt};
use crate::message;

/// A larger group goes through its durations again.
const MOST_DURATIONS: usize = 1000;

/// Things to draw from, each with the total of the weights up to and including its own.
struct WeightedChoice<T>(Vec<(f64, T)>);

enum Sample {
    Normal { mean: f64, deviation: f64 },
    LogNormal { mean: f64, deviation: f64 },
    Discrete(WeightedChoice<f64>),
}

struct Mix {
    queue: Option<String>,
    classes: WeightedChoice<Class>,
    /// Spans of seconds.
    arrivals: WeightedChoice<(f64, f64)>,
}

struct Class {
    name: String,
    user: Option<String>,
    kinds: Vec<TaskKind>,
    /// The seconds that a stream job runs for.
    stream_seconds: Option<Sample>,
}

struct TaskKind {
    stage: usize,
    priority: i64,
    /// The count, the milliseconds, the memory and the vcores.
    samples: [Sample; 4],
}

pub(super) fn read(file: &File, sizes: Sizes, seed: Option<u64>) -> Result<Workload, Problem> {
    let (json, mut workload) = (Json::new(file), Workload::default());
    let Some(top) = json.objects().next().transpose()?.map(Node::members) else { return Ok(workload) };
    let nodes = top.whole("num_nodes", 0..=i64::MAX)?;
    let per_rack = top.whole("nodes_per_rack", AMOUNT)?.unwrap_or(1).max(1);
    workload.implied_nodes = numbered_nodes(nodes, nodes.unwrap_or(0) / per_rack, sizes, &top)?;
    let count = top.required("num_jobs")?.whole("num_jobs", 0..=i64::MAX)?;
    if count > MAX_JOBS as i64 {
        return Err(too_many_jobs(&top.origin()));
    }
    let seed = seed.or(top.whole("rand_seed", i64::MIN..=i64::MAX)?.map(i64::cast_unsigned)).unwrap_or(1);
    workload.notes.push(top.problem(Note::Synth { seed: seed.to_string() }));
    let mixes = WeightedChoice::read(&top, "workloads", "workload_weight", |fields| mix(fields, &mut workload))?;
    let (mut rng, origin) = (Rng::with_seed(seed), top.origin());
    let durations = (MAX_SPELT_OUT / 10 / count.max(1) as usize).clamp(1, MOST_DURATIONS);
    for _ in 0..count {
        let job = mixes.draw(&mut rng).job(&mut rng, durations);
        workload.add(Job { am: Some(sizes.am), origin: origin.clone(), ..job })?;
    }
    workload.start_at_first_job();
    workload.jobs.sort_by_key(|job| job.at);
    (1..).zip(&mut workload.jobs).for_each(|(number, job)| job.name += &format!("-{number}"));
    Ok(workload)
}

impl Mix {
    fn job(&self, rng: &mut Rng, most_durations: usize) -> Job {
        let (class, &(from, to)) = (self.classes.draw(rng), self.arrivals.draw(rng));
        let mut stages = vec![Vec::new(), Vec::new()];
        for TaskKind { stage, priority, samples: [count, time, memory, vcores] } in &class.kinds {
            let mut draw = |sample: &Sample, least, most| (sample.draw(rng).round() as i64).clamp(least, most);
            let count = draw(count, 0, i64::MAX) as u64;
            let size = Resource::new(draw(memory, 1024, *AMOUNT.end()), draw(vcores, 1, *AMOUNT.end()));
            let durations = (0..count.min(most_durations as u64)).map(|_| draw(time, 1, MAX_MILLIS)).collect();
            stages[*stage].push(Tasks { count, size, priority: *priority, durations, near: Vec::new() });
        }
        if let Some(seconds) = &class.stream_seconds {
            let millis = ((seconds.draw(rng).round() * 1000.0) as i64).clamp(1, MAX_MILLIS);
            stages[0] = stages[0].drain(..).map(|tasks| tasks.into_stream(millis)).collect();
        }
        // Jobs arrive on whole seconds.
        let second = (from + rng.f64() * (to - from).max(0.0)).max(0.0).floor();
        let at = (second * 1000.0) as i64;
        Job {
            name: class.name.clone(),
            at,
            user: class.user.clone(),
            queue: self.queue.clone(),
            stages,
            ..Job::default()
        }
    }
}

fn mix(fields: &Members, workload: &mut Workload) -> Result<Mix, Problem> {
    let mut arrivals = WeightedChoice::read(fields, "time_distribution", "weight", |step| {
        step.required("time")?.number("time").map(|time| (time, time))
    })?;
    for later in 1..arrivals.0.len() {
        arrivals.0[later - 1].1.1 = arrivals.0[later].1.0;
    }
    let classes = WeightedChoice::read(fields, "job_classes", "class_weight", |fields| class(fields, workload))?;
    Ok(Mix { queue: fields.text("queue_name"), classes, arrivals })
}

fn class(fields: &Members, workload: &mut Workload) -> Result<Class, Problem> {
    let chance = fields.get("reservation").and_then(|sample| sample.members().get("val"));
    if chance.or(fields.get("chance_of_reservation")).is_some_and(|chance| chance.number("").is_ok_and(|it| it > 0.0)) {
        workload.note(|| fields.origin(), Note::Reservations);
    }
    // The older spelling, without `tasks`, is always MapReduce.
    let am_type = AmType::named(fields.get("tasks").and(fields.text("type")));
    let mut stream_seconds = None;
    if am_type == AmType::Stream {
        stream_seconds = Some(Sample::read(fields.required("duration")?, "duration")?);
        workload.note(|| fields.origin(), Note::Streams);
    }
    let kinds = match fields.get("tasks") {
        Some(list) => list.items().into_iter().map(|task| task_kind(task, am_type, workload)).collect(),
        None => legacy_kinds(fields),
    }?;
    Ok(Class {
        name: fields.text("class_name").unwrap_or("job".to_owned()),
        user: fields.text("user_name"),
        kinds,
        stream_seconds,
    })
}

fn task_kind(task: Node, am_type: AmType, workload: &mut Workload) -> Result<TaskKind, Problem> {
    let fields = task.members();
    if fields.text("execution_type").is_some_and(|name| name.eq_ignore_ascii_case("opportunistic")) {
        workload.note(|| task.origin(), Note::Opportunistic);
    }
    let (stage, priority) = am_type.place(fields.text("type"));
    let needed = |name| Sample::read(fields.required(name)?, name);
    let optional = |name| fields.get(name).map_or(Ok(Sample::fixed(0.0)), |node| Sample::read(node, name));
    let samples = [needed("count")?, needed("time")?, optional("max_memory")?, optional("max_vcores")?];
    Ok(TaskKind { stage, priority, samples })
}

/// The older spelling gives an average and a deviation for each of MapReduce's numbers.
fn legacy_kinds(fields: &Members) -> Result<Vec<TaskKind>, Problem> {
    fields.required("mtasks_avg")?;
    let sample = |name: String| {
        let number = |end| fields.get(&format!("{name}_{end}")).map_or(Ok(0.0), |node| node.number(&name));
        let mean = number("avg")?;
        Ok::<_, Problem>(Sample::LogNormal { mean, deviation: deviation_or_default(number("stddev")?, mean) })
    };
    let kind = |(stage, name, priority): (usize, &str, i64)| {
        let names = ["#tasks", "#time", "*_max_memory", "*_max_vcores"];
        let [count, time, memory, vcores] = names.map(|it| sample(it.replace('#', &name[..1]).replace('*', name)));
        Ok(TaskKind { stage, priority, samples: [count?, time?, memory?, vcores?] })
    };
    [(0, "map", MAP), (1, "reduce", REDUCE)].into_iter().map(kind).collect()
}

/// Hadoop: SynthUtils#getNormalDist and #getLogNormalDist, which take a deviation of 0 for one that is left out.
fn deviation_or_default(deviation: f64, mean: f64) -> f64 {
    if deviation == 0.0 { mean / 6.0 } else { deviation }
}

impl Sample {
    fn fixed(mean: f64) -> Self {
        Self::Normal { mean, deviation: 0.0 }
    }

    fn read(node: Node, name: &str) -> Result<Self, Problem> {
        if !node.is_object() {
            return node.number(name).map(Self::fixed);
        }
        let fields = node.members();
        if let Some(values) = fields.get("discrete") {
            let weights = fields.get("weights").map(Node::items).unwrap_or_default();
            if fields.get("weights").is_some() && weights.len() != values.items().len() {
                return Err(node.problem(message!("import-weights-count")));
            }
            let weighed = values.items().into_iter().enumerate().map(|(index, value)| {
                Ok((weights.get(index).map_or(Ok(1.0), |weight| weight.number("weights"))?, value.number(name)?))
            });
            return WeightedChoice::new(weighed.collect::<Result<_, Problem>>()?, values, "discrete", "weights")
                .map(Self::Discrete);
        }
        let mean = fields.required("val")?.number(name)?;
        let deviation = match fields.get("std") {
            Some(written) => deviation_or_default(written.number("std")?, mean),
            None => 0.0,
        };
        match fields.text("dist").map(|name| name.trim().to_uppercase()).as_deref() {
            Some("NORM") => Ok(Self::Normal { mean, deviation }),
            Some("LOGNORM") | None => Ok(Self::LogNormal { mean, deviation }),
            Some(other) => Err(node.problem(message!("import-no-such-distribution", name = excerpt(other)))),
        }
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        // Box and Muller's transform.
        let mut normal = || (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (std::f64::consts::TAU * rng.f64()).cos();
        match *self {
            Self::Normal { mean, deviation } => mean + deviation * normal(),
            Self::LogNormal { mean, .. } if mean <= 0.0 => 0.0,
            Self::LogNormal { mean, deviation } => {
                let variance = (deviation / mean).powi(2).ln_1p();
                mean * (variance.sqrt() * normal() - variance / 2.0).exp()
            }
            Self::Discrete(ref values) => *values.draw(rng),
        }
    }
}

impl<T> WeightedChoice<T> {
    fn new(mut weighed: Vec<(f64, T)>, list: Node, name: &str, weight_name: &str) -> Result<Self, Problem> {
        let mut total = 0.0;
        for (weight, _) in &mut weighed {
            total += weight.max(0.0);
            *weight = total;
        }
        if total > 0.0 {
            Ok(Self(weighed))
        } else {
            Err(list.problem(message!("import-no-weight", field = name, weight = weight_name)))
        }
    }

    fn read(
        holder: &Members,
        name: &str,
        weight: &str,
        mut read: impl FnMut(&Members) -> Result<T, Problem>,
    ) -> Result<Self, Problem> {
        let list = holder.required(name)?;
        let weighed = list.items().into_iter().map(|item| {
            let fields = item.members();
            // As in the simulator, an entry without a weight is never drawn.
            Ok((fields.get(weight).map_or(Ok(0.0), |node| node.number(weight))?, read(&fields)?))
        });
        Self::new(weighed.collect::<Result<_, Problem>>()?, list, name, weight)
    }

    fn draw(&self, rng: &mut Rng) -> &T {
        let last = self.0.len() - 1;
        let point = rng.f64() * self.0[last].0;
        &self.0[self.0.partition_point(|(total, _)| *total <= point).min(last)].1
    }
}
