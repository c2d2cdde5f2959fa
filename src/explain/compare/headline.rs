//! The few numbers that show what a model does, to be drawn as bars.

use super::{Metric, Metrics, Row, app_rows, overall_rows};
use crate::engine::model::Message;
use crate::message;
use crate::scenario::Study;

/// Gain first, then price. An application's row is that of the one to which the choice matters most, then the next.
fn metrics(study: Study) -> &'static [Metric] {
    use Metric::*;
    match study.name() {
        "timing" => &[LastFinish, MeanFinish, MeanWait],
        "locality" => &[Locality, TaskTime, MeanFinish, MeanWait],
        "failures" => &[Succeeded, FailedTasks, WastedWork],
        "all-or-nothing" => &[Wait, IdleHeld],
        "isolation" => &[Finish, Finish, FailedTasks],
        "speculation" => &[LastFinish, Copies, WastedWork],
        "deadlines" => &[OnTime, Late, Refused],
        "background-sort" => &[Throughput, LockedSorting, HeartbeatWait, OutOfTurn],
        "async" => &[Throughput, LastFinish, ProposalsRefused, OutOfTurn],
        "scheduling-cost" => &[Throughput, LastFinish, HeartbeatWait, Utilisation],
        _ => &[MeanWait, Utilisation, Fairness],
    }
}

/// Each row with its label.
pub fn headline(study: Study, runs: &[&Metrics]) -> Vec<(Message, Row)> {
    let (overall, apps) = (overall_rows(runs), app_rows(runs));
    let of_all = |metric| overall.iter().find(|row| row.metric == metric).map(|row| (metric.label(), row.clone()));
    let mut shown = Vec::new();
    let mut of_one = |metric: Metric| {
        let own = apps.iter().filter_map(|(name, rows)| Some((name, rows.iter().find(|row| row.metric == metric)?)));
        let unshown = own.filter(|(name, _)| !shown.contains(&(*name, metric)));
        let (name, row) = unshown.rev().max_by(|(_, a), (_, b)| spread(a).total_cmp(&spread(b)))?;
        shown.push((name, metric));
        Some((message!("headline-of-app", app = name, metric = metric.label()), row.clone()))
    };
    metrics(study).iter().filter_map(|&metric| of_all(metric).or_else(|| of_one(metric))).collect()
}

fn spread(row: &Row) -> f64 {
    let amounts = || row.cells.iter().filter_map(|cell| cell.amount);
    amounts().fold(0.0, f64::max) - amounts().fold(f64::INFINITY, f64::min)
}
