//! The table of a comparison, which the page and the command line both show.

use super::{AppMetrics, Metrics};
use crate::engine::model::{Arg, LookupMap, Message, Name, Time};
use crate::engine::scheduler::SchedulerKind;
use crate::explain::AppOutcome;
use crate::explain::work::duration;
use crate::message;

const NO_VALUE: &str = "–";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Succeeded,
    Unfinished,
    MeanWait,
    LongestWait,
    MeanFinish,
    LastFinish,
    Utilisation,
    Fairness,
    Locality,
    LostWork,
    TaskTime,
    IdleHeld,
    FailedTasks,
    Copies,
    WastedWork,
    OnTime,
    Late,
    Refused,
    Throughput,
    HeartbeatWait,
    LockedSorting,
    OutOfTurn,
    ProposalsRefused,
    Outcome,
    Wait,
    Finish,
    PartOfCluster,
    PartOfDue,
    MostExecutors,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub metric: Metric,
    /// One for each run.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub value: Arg,
    pub amount: Option<f64>,
    /// Where all the runs tie, none is best.
    pub is_best: bool,
}

impl Metric {
    /// Its `more` is the definition.
    pub fn label(self) -> Message {
        match self {
            Self::Succeeded => message!("metric-succeeded"),
            Self::Unfinished => message!("metric-unfinished"),
            Self::MeanWait => message!("metric-mean-wait"),
            Self::LongestWait => message!("metric-longest-wait"),
            Self::MeanFinish => message!("metric-mean-finish"),
            Self::LastFinish => message!("metric-last-finish"),
            Self::Utilisation => message!("metric-utilisation"),
            Self::Fairness => message!("metric-fairness"),
            Self::Locality => message!("metric-locality"),
            Self::LostWork => message!("metric-lost-work"),
            Self::TaskTime => message!("metric-task-time"),
            Self::IdleHeld => message!("metric-idle-held"),
            Self::FailedTasks => message!("metric-failed-tasks"),
            Self::Copies => message!("metric-copies"),
            Self::WastedWork => message!("metric-wasted-work"),
            Self::OnTime => message!("metric-on-time"),
            Self::Late => message!("metric-late"),
            Self::Refused => message!("metric-refused"),
            Self::Throughput => message!("metric-throughput"),
            Self::HeartbeatWait => message!("metric-heartbeat-wait"),
            Self::LockedSorting => message!("metric-sorting"),
            Self::OutOfTurn => message!("metric-out-of-turn"),
            Self::ProposalsRefused => message!("metric-proposals-refused"),
            Self::Outcome => message!("metric-outcome"),
            Self::Wait => message!("metric-wait"),
            Self::Finish => message!("metric-finish"),
            Self::PartOfCluster => message!("metric-part-of-cluster"),
            Self::PartOfDue => message!("metric-part-of-due"),
            Self::MostExecutors => message!("metric-most-executors"),
        }
    }

    /// Taking more of the cluster is neither better nor worse. Nor is an even split of memory: weights, guarantees
    /// and DRF ask for an uneven one.
    fn has_best(self) -> bool {
        !matches!(self, Self::PartOfCluster | Self::Fairness | Self::PartOfDue | Self::Unfinished)
    }

    /// The value as it is shown, and a score for which more is better. Values that look alike score alike.
    fn judge(self, value: f64) -> (Arg, i64) {
        let (tenths, hundredths) = ((value * 10.0).round(), (value * 100.0).round());
        match self {
            Self::Succeeded | Self::OnTime => (value.into(), value as i64),
            Self::Unfinished | Self::FailedTasks | Self::Late | Self::Refused => (value.into(), -value as i64),
            Self::Copies | Self::MostExecutors => (value.into(), 0),
            Self::Throughput => (format!("{:.1}", tenths / 10.0).into(), tenths as i64),
            Self::HeartbeatWait => {
                let millis = (value * 1000.0).round() as i64;
                (duration(Time::from_millis(millis)), -millis)
            }
            Self::LockedSorting | Self::OutOfTurn | Self::ProposalsRefused => {
                (Arg::Percent(hundredths / 100.0), -hundredths as i64)
            }
            Self::Fairness => (format!("{:.2}", hundredths / 100.0).into(), hundredths as i64),
            Self::Utilisation | Self::Locality | Self::PartOfDue => {
                (Arg::Percent(hundredths / 100.0), hundredths as i64)
            }
            Self::PartOfCluster => (Arg::Percent(hundredths / 100.0), 0),
            Self::LostWork | Self::IdleHeld | Self::WastedWork => {
                (message!("gb-seconds", amount = tenths / 10.0).into(), -tenths as i64)
            }
            _ => (message!("seconds", seconds = format!("{:.1}", tenths / 10.0)).into(), -tenths as i64),
        }
    }
}

/// What one run has for a row.
#[derive(Clone, Copy)]
enum Entry {
    Missing,
    Value(f64),
    /// It is shown, but cannot be best.
    OutOfContest(f64),
    /// A wait that was still going on when the run ended.
    AtLeast(f64),
    /// It would be taken over work that has not ended.
    Incomplete,
}

impl From<Option<f64>> for Entry {
    fn from(value: Option<f64>) -> Self {
        value.map_or(Self::Missing, Self::Value)
    }
}

/// The rows for whole runs. A row in which no run has a number is left out.
pub fn overall_rows(runs: &[&Metrics]) -> Vec<Row> {
    let most = runs.iter().map(|run| run.succeeded).max();
    // A run must not win by having done less than another.
    let are_comparable = runs.iter().all(|run| run.ends_like(runs[0]));
    let entry = |value: Option<f64>, may_win: bool| match value {
        Some(value) if !may_win => Entry::OutOfContest(value),
        value => value.into(),
    };
    let counted = |metric, read: fn(&Metrics) -> Option<f64>| row(metric, runs.iter().map(|run| read(run).into()));
    let all = |metric, read: fn(&Metrics) -> Option<f64>| {
        row(metric, runs.iter().map(|run| entry(read(run), are_comparable)))
    };
    let timed = |metric, read: fn(&Metrics) -> Option<f64>, is_complete: fn(&Metrics) -> bool| {
        let time = |run: &&Metrics| match read(run) {
            value if is_complete(run) => entry(value, Some(run.succeeded) == most),
            Some(value) if metric == Metric::LongestWait => Entry::AtLeast(value),
            _ => Entry::Incomplete,
        };
        row(metric, runs.iter().map(time))
    };
    let if_any = |metric, read: fn(&Metrics) -> f64| {
        let entries = runs.iter().map(|run| entry(Some(read(run)), are_comparable));
        row(metric, entries).filter(|_| runs.iter().any(|run| read(run) > 0.0))
    };
    let rows = [
        counted(Metric::Succeeded, |run| Some(run.succeeded as f64)),
        if_any(Metric::Unfinished, |run| run.unfinished() as f64),
        timed(Metric::MeanWait, |run| run.mean_wait, Metrics::waits_are_complete),
        timed(Metric::LongestWait, |run| run.longest_wait, Metrics::waits_are_complete),
        timed(Metric::MeanFinish, |run| run.mean_finish, Metrics::is_complete),
        timed(Metric::LastFinish, |run| run.last_finish, Metrics::is_complete),
        all(Metric::Utilisation, |run| run.utilisation),
        all(Metric::Fairness, |run| run.fairness),
        all(Metric::Locality, |run| run.locality),
        all(Metric::TaskTime, |run| run.locality.and(run.task_time)),
        all(Metric::LostWork, |run| Some(run.lost_work)),
        if_any(Metric::IdleHeld, |run| run.idle_held),
        if_any(Metric::FailedTasks, |run| run.failed_tasks as f64),
        if_any(Metric::Copies, |run| run.copies as f64),
        if_any(Metric::WastedWork, |run| run.wasted_work),
        counted(Metric::OnTime, |run| Some(run.deadlines?.on_time as f64)),
        all(Metric::Late, |run| Some(run.deadlines?.late as f64)),
        all(Metric::Refused, |run| Some(run.deadlines?.refused as f64)),
        all(Metric::Throughput, |run| run.effort.throughput).filter(|_| runs.iter().any(|run| run.effort.is_charged)),
        if_any(Metric::HeartbeatWait, |run| run.effort.heartbeat_wait),
        if_any(Metric::LockedSorting, |run| run.effort.sorting),
        if_any(Metric::OutOfTurn, |run| run.effort.out_of_turn),
        if_any(Metric::ProposalsRefused, |run| run.effort.refused),
    ];
    rows.into_iter().flatten().collect()
}

/// The rows for each application. Those of different runs are matched by name.
pub fn app_rows(runs: &[&Metrics]) -> Vec<(Name, Vec<Row>)> {
    let by_name: Vec<LookupMap<&Name, &AppMetrics>> =
        runs.iter().map(|run| run.apps.iter().map(|app| (&app.name, app)).collect()).collect();
    let rows = |name: &Name| {
        let apps = || by_name.iter().map(|run| run.get(name).copied());
        let have_ended = apps().flatten().all(|app| app.outcome.has_ended());
        let all = |metric, read: fn(&AppMetrics) -> Option<f64>| {
            let entry = if have_ended { Entry::Value } else { Entry::OutOfContest };
            row(metric, apps().map(|app| app.and_then(read).map_or(Entry::Missing, entry)))
        };
        let have_succeeded = apps().flatten().all(|app| app.outcome == AppOutcome::Succeeded);
        let has_lost_work = apps().flatten().any(|app| app.lost_work > 0.0);
        let rows = [
            (!have_succeeded).then(|| outcome_row(apps())),
            row(Metric::Wait, apps().map(|app| app.map_or(Entry::Missing, wait))),
            row(Metric::Finish, apps().map(|app| app.map_or(Entry::Missing, finish))),
            all(Metric::MostExecutors, |app| app.most_executors.map(f64::from)),
            all(Metric::PartOfCluster, |app| app.utilisation),
            all(Metric::PartOfDue, |app| app.fairness),
            all(Metric::Locality, |app| app.locality),
            all(Metric::LostWork, |app| Some(app.lost_work)).filter(|_| has_lost_work),
        ];
        rows.into_iter().flatten().collect()
    };
    let mut seen = LookupMap::default();
    let names =
        runs.iter().flat_map(|run| &run.apps).map(|app| &app.name).filter(|name| seen.insert(*name, ()).is_none());
    names.map(|name| (name.clone(), rows(name))).collect()
}

fn wait(app: &AppMetrics) -> Entry {
    match app.wait {
        Some(wait) if app.is_still_waiting => Entry::AtLeast(wait),
        wait => wait.into(),
    }
}

fn finish(app: &AppMetrics) -> Entry {
    if app.outcome == AppOutcome::Unfinished { Entry::Incomplete } else { app.finish.into() }
}

fn outcome_row<'a>(apps: impl Iterator<Item = Option<&'a AppMetrics>>) -> Row {
    let cell = |app: Option<&AppMetrics>| Cell {
        value: app.map_or_else(|| NO_VALUE.into(), |app| app.outcome.label().into()),
        amount: None,
        is_best: false,
    };
    Row { metric: Metric::Outcome, cells: apps.map(cell).collect() }
}

fn row(metric: Metric, entries: impl Iterator<Item = Entry>) -> Option<Row> {
    let entries: Vec<Entry> = entries.collect();
    if entries.iter().all(|entry| matches!(entry, Entry::Missing)) {
        return None;
    }
    let best = best_score(metric, &entries);
    let cell = |entry: Entry| match entry {
        Entry::Missing => Cell { value: NO_VALUE.into(), amount: None, is_best: false },
        Entry::Incomplete => Cell { value: AppOutcome::Unfinished.label().into(), amount: None, is_best: false },
        Entry::AtLeast(amount) => {
            let value = message!("metric-at-least", value = metric.judge(amount).0);
            Cell { value: value.into(), amount: Some(amount), is_best: false }
        }
        Entry::Value(amount) | Entry::OutOfContest(amount) => {
            let (value, score) = metric.judge(amount);
            Cell { value, amount: Some(amount), is_best: matches!(entry, Entry::Value(_)) && Some(score) == best }
        }
    };
    Some(Row { metric, cells: entries.into_iter().map(cell).collect() })
}

/// `None` where all tie, or where a number that is not known could be better.
fn best_score(metric: Metric, entries: &[Entry]) -> Option<i64> {
    let score = |amount: f64| metric.judge(amount).1;
    let contenders = entries.iter().filter_map(|entry| match entry {
        Entry::Value(amount) => Some(score(*amount)),
        _ => None,
    });
    let best = contenders.max().filter(|_| metric.has_best())?;
    let mut all_tie = true;
    for entry in entries {
        match *entry {
            Entry::Incomplete => return None,
            Entry::AtLeast(amount) if score(amount) >= best => return None,
            Entry::Value(amount) | Entry::OutOfContest(amount) if score(amount) == best => {}
            _ => all_tie = false,
        }
    }
    (!all_tie).then_some(best)
}

pub fn scheduler_label(scheduler: SchedulerKind) -> Message {
    message!(scheduler.description().label)
}
