//! The load experiment's readings as a table.

use super::{Cell, csv};
use crate::explain::load::{Experiment, Reading, Size};

impl Experiment {
    /// A line for each run that is done.
    pub fn csv(&self) -> String {
        let rounded = |value: f64| Cell::from((value * 1e4).round() / 1e4);
        let line = |reading: &Reading| {
            let (Size { queues, apps }, wait) = (reading.size, reading.heartbeat_wait.seconds() * 1000.0);
            let numbers = [
                queues.into(),
                apps.into(),
                reading.containers_per_second,
                reading.sorting,
                reading.fairness_lost,
                wait,
            ];
            let numbers = numbers.into_iter().map(rounded).chain([reading.refused.map(rounded).into()]);
            [reading.design.name().into()].into_iter().chain(numbers).collect()
        };
        let header = "design,queues,apps,containers_per_second,sorting,fairness_lost,heartbeat_wait_ms,refused";
        csv([header.split(',').map(Cell::from).collect()].into_iter().chain(self.readings().iter().map(line)))
    }
}
