//! The models of the scheduler's own work: what it costs, and the threads that can take it off the heartbeats.

use super::{Alternative, Mechanism, Parameter, Scale, Unit, Values};
use crate::engine::model::Time;

const COST: Scale = Scale::Number { least: 0.0, most: 1e7, reach: 250_000.0, step: 5000.0, unit: Unit::Micros };
const PAUSE: Scale = Scale::Number { least: 1.0, most: 3.6e6, reach: 3000.0, step: 1.0, unit: Unit::Millis };
const THREADS: Scale = Scale::Number { least: 1.0, most: 64.0, reach: 4.0, step: 1.0, unit: Unit::Count };
const BACKLOG: Scale = Scale::Number { least: 1.0, most: 10_000.0, reach: 100.0, step: 1.0, unit: Unit::Count };

pub const SCHEDULING_COST: Mechanism = Mechanism {
    name: "scheduling-cost",
    parameters: &[
        Parameter::number("comparison-cost", "model-comparison-cost", "0", COST),
        Parameter::number("grant-cost", "model-grant-cost", "0", COST),
    ],
    alternatives: &[
        Alternative { name: "free-work", values: &[("comparison-cost", "0"), ("grant-cost", "0")] },
        Alternative { name: "charged-work", values: &[] },
    ],
};

pub const BACKGROUND_SORT: Mechanism = Mechanism {
    name: "background-sort",
    parameters: &[
        Parameter::switch("sorting", "model-sorting", &["every-grant", "background"]),
        Parameter::number("sort-period", "model-sort-period", "1", PAUSE).with("sorting", &["background"]),
        Parameter::number("sort-threads", "model-sort-threads", "4", THREADS).with("sorting", &[]),
    ],
    alternatives: &[
        Alternative { name: "sort-every-grant", values: &[("sorting", "every-grant")] },
        Alternative { name: "background-sort", values: &[("sorting", "background")] },
    ],
};

pub const ASYNCHRONOUS: Mechanism = Mechanism {
    name: "async",
    parameters: &[
        Parameter::switch("placing", "model-placing", &["heartbeat", "async"]),
        Parameter::number("async-threads", "model-async-threads", "1", THREADS).with("placing", &["async"]),
        Parameter::number("async-interval", "model-async-interval", "5", PAUSE).with("placing", &[]),
        Parameter::number("async-backlog", "model-async-backlog", "100", BACKLOG).with("placing", &[]),
    ],
    alternatives: &[
        Alternative { name: "on-heartbeats", values: &[("placing", "heartbeat")] },
        Alternative { name: "one-proposer", values: &[("placing", "async"), ("async-threads", "1")] },
        Alternative { name: "three-proposers", values: &[("placing", "async"), ("async-threads", "3")] },
    ],
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorkModels {
    /// Whether any of these models is in use. If not, nothing is charged for.
    pub is_on: bool,
    /// In microseconds.
    comparison_cost: f64,
    allocation_cost: f64,
    pub background: Option<BackgroundSort>,
    pub asynchronous: Option<Asynchronous>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BackgroundSort {
    pub period: Time,
    pub threads: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Asynchronous {
    pub threads: usize,
    /// How long a thread sleeps after each round of the nodes.
    pub interval: Time,
    /// Threads wait while this many proposals do.
    pub backlog: usize,
}

impl WorkModels {
    pub(super) fn of(values: &Values) -> Self {
        let count = |name| values.number(name) as usize;
        let (comparison_cost, allocation_cost) = (values.number("comparison-cost"), values.number("grant-cost"));
        let background = (values.text("sorting") == "background")
            .then(|| BackgroundSort { period: values.millis("sort-period"), threads: count("sort-threads") });
        let asynchronous = (values.text("placing") == "async").then(|| Asynchronous {
            threads: count("async-threads"),
            interval: values.millis("async-interval"),
            backlog: count("async-backlog"),
        });
        let is_on = comparison_cost + allocation_cost > 0.0 || background.is_some() || asynchronous.is_some();
        Self { is_on, comparison_cost, allocation_cost, background, asynchronous }
    }

    pub fn sorting(&self, comparisons: u64) -> Time {
        Time::from_micros((self.comparison_cost * comparisons as f64).round() as i64)
    }

    pub fn allocating(&self, allocations: u64) -> Time {
        Time::from_micros((self.allocation_cost * allocations as f64).round() as i64)
    }
}
