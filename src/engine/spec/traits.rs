//! The fields of nodes and tasks that only the models read.

use crate::engine::model::Time;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodeTraits {
    /// At 0.5 a task takes twice as long.
    pub speed: f64,
    /// The part of the tasks that fail on it.
    pub failures: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TaskTraits {
    /// The task time that the application declares. Without it, that is the longest duration.
    pub estimate: Option<Time>,
    /// A reduce task's copy, sort and reduce, as parts of its time.
    pub phases: Option<[f64; 3]>,
    /// The cores that it keeps busy at full speed. Without this it waits for no CPU.
    pub cores: Option<f64>,
    /// In order of time.
    pub uses: Vec<MemoryUse>,
}

/// What a task really uses, in MB, from this long after its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MemoryUse {
    pub from: Time,
    pub physical: i64,
    pub mapped: i64,
}

impl TaskTraits {
    /// What it uses at this age.
    pub fn memory_at(&self, age: Time) -> MemoryUse {
        self.uses.iter().rfind(|stretch| stretch.from <= age).copied().unwrap_or_default()
    }

    /// The score that it reports with this part of its work done. Each phase counts a third, whatever it takes.
    pub fn score(&self, done: f64) -> f64 {
        let Some(phases) = self.phases.filter(|_| done < 1.0) else { return done };
        let mut left = done;
        let third = |part: f64| {
            let covered = left.clamp(0.0, part);
            left -= part;
            covered / part / 3.0
        };
        phases.map(third).iter().sum()
    }
}
