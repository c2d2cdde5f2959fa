//! The models of what happens to tasks: on their nodes, and in their ApplicationMasters.

use super::{Alternative, Mechanism, Parameter, Scale, Unit, Values};
use crate::engine::model::{Locality, Time};

const SLOWDOWN: Scale = Scale::Number { least: 1.0, most: 1000.0, reach: 5.0, step: 0.25, unit: Unit::Factor };
const TIMES: Scale = Scale::Number { least: 1.0, most: 1000.0, reach: 8.0, step: 1.0, unit: Unit::Count };
const POLLS: Scale = Scale::Number { least: 500.0, most: 3.6e6, reach: 10_000.0, step: 500.0, unit: Unit::Millis };
const TIMEOUT: Scale = Scale::Number { least: 0.0, most: 8.64e7, reach: 120_000.0, step: 5000.0, unit: Unit::Millis };
const RATIO: Scale = Scale::Number { least: 1.0, most: 1000.0, reach: 5.0, step: 0.1, unit: Unit::Factor };
/// For a setting that the forms have, and the stage has no room for.
const NEVER: &[&str] = &[];

/// Its alternatives are Hadoop's own settings for delay scheduling.
pub const LOCALITY: Mechanism = Mechanism {
    name: "locality",
    parameters: &[
        Parameter::number("rack-slowdown", "model-rack-slowdown", "1", SLOWDOWN),
        Parameter::number("remote-slowdown", "model-remote-slowdown", "1", SLOWDOWN),
    ],
    alternatives: &[],
};

pub const FAILURES: Mechanism = Mechanism {
    name: "failures",
    parameters: &[
        Parameter::switch("blacklist", "model-blacklist", &["on", "off"]),
        Parameter::number("blacklist-after", "model-blacklist-after", "3", TIMES).with("blacklist", &["on"]),
        Parameter::number("max-attempts", "model-max-attempts", "4", TIMES),
    ],
    alternatives: &[
        Alternative { name: "no-blacklist", values: &[("blacklist", "off")] },
        Alternative { name: "blacklist", values: &[("blacklist", "on")] },
    ],
};

pub const ALLOCATION: Mechanism = Mechanism {
    name: "all-or-nothing",
    parameters: &[Parameter::switch("allocation", "model-allocation", &["reserve", "all-or-nothing"])],
    alternatives: &[
        Alternative { name: "reserve", values: &[("allocation", "reserve")] },
        Alternative { name: "all-or-nothing", values: &[("allocation", "all-or-nothing")] },
    ],
};

pub const ISOLATION: Mechanism = Mechanism {
    name: "isolation",
    parameters: &[
        Parameter::switch("memory-isolation", "model-memory-isolation", &["polling", "cgroups"]),
        Parameter::number("poll-interval", "model-poll-interval", "3000", POLLS).with("memory-isolation", &["polling"]),
        Parameter::number("virtual-ratio", "model-virtual-ratio", "2.1", RATIO).with("memory-isolation", NEVER),
        Parameter::switch("cpu-isolation", "model-cpu-isolation", &["none", "cgroups", "strict"]),
    ],
    alternatives: &[
        Alternative { name: "unisolated", values: &[("memory-isolation", "polling"), ("cpu-isolation", "none")] },
        Alternative { name: "cgroups", values: &[("memory-isolation", "polling"), ("cpu-isolation", "cgroups")] },
        Alternative { name: "strict", values: &[("memory-isolation", "cgroups"), ("cpu-isolation", "strict")] },
    ],
};

pub const SPECULATION: Mechanism = Mechanism {
    name: "speculation",
    parameters: &[
        Parameter::switch("speculation", "model-speculator", &["none", "classic", "late"]),
        Parameter::number("min-run-time", "model-min-run-time", "60000", TIMEOUT).with("speculation", &["classic"]),
        Parameter::number("classic-gap", "model-classic-gap", "0.2", Scale::PART).with("speculation", &["classic"]),
        Parameter::number("speculative-cap", "model-speculative-cap", "0.1", Scale::PART)
            .with("speculation", &["late"]),
        Parameter::number("slow-node", "model-slow-node", "0.25", Scale::PART).with("speculation", &["late"]),
        Parameter::number("slow-task", "model-slow-task", "0.25", Scale::PART).with("speculation", &["late"]),
    ],
    alternatives: &[
        Alternative { name: "no-speculation", values: &[("speculation", "none")] },
        Alternative { name: "classic", values: &[("speculation", "classic")] },
        Alternative { name: "late", values: &[("speculation", "late")] },
    ],
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TaskModels {
    rack_slowdown: f64,
    remote_slowdown: f64,
    /// After how many failures an ApplicationMaster blacklists a node, if it does.
    pub blacklist_after: Option<u32>,
    pub max_attempts: u32,
    pub memory: MemoryIsolation,
    pub cpu: CpuIsolation,
    pub speculator: Option<Speculator>,
    pub min_run_time: Time,
    /// Whether an ApplicationMaster notes how quick each task was, in case speculation is turned on.
    pub keeps_record: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MemoryIsolation {
    Polling { interval: Time, virtual_ratio: f64 },
    Cgroups,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CpuIsolation {
    None,
    Cgroups,
    Strict,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speculator {
    Classic { gap: f64 },
    Late { cap: f64, slow_node: f64, slow_task: f64 },
}

impl TaskModels {
    pub(super) fn of(values: &Values) -> Self {
        let number = |name| values.number(name);
        Self {
            keeps_record: values.mentions(&SPECULATION),
            rack_slowdown: number("rack-slowdown"),
            remote_slowdown: number("remote-slowdown"),
            blacklist_after: (values.text("blacklist") == "on").then(|| number("blacklist-after") as u32),
            max_attempts: number("max-attempts") as u32,
            memory: match values.text("memory-isolation") {
                "cgroups" => MemoryIsolation::Cgroups,
                _ => MemoryIsolation::Polling {
                    interval: values.millis("poll-interval"),
                    virtual_ratio: number("virtual-ratio"),
                },
            },
            cpu: match values.text("cpu-isolation") {
                "cgroups" => CpuIsolation::Cgroups,
                "strict" => CpuIsolation::Strict,
                _ => CpuIsolation::None,
            },
            speculator: match values.text("speculation") {
                "classic" => Some(Speculator::Classic { gap: number("classic-gap") }),
                "late" => Some(Speculator::Late {
                    cap: number("speculative-cap"),
                    slow_node: number("slow-node"),
                    slow_task: number("slow-task"),
                }),
                _ => None,
            },
            min_run_time: values.millis("min-run-time"),
        }
    }

    /// How many times longer a task takes this far from its data.
    pub fn slowdown(&self, near_data: Option<Locality>) -> f64 {
        match near_data {
            Some(Locality::Rack) => self.rack_slowdown,
            Some(Locality::Any) => self.remote_slowdown,
            Some(Locality::Node) | None => 1.0,
        }
    }
}
