//! Delay scheduling as one switch.

use super::registry::{capacity, fair};
use super::{Edit, QueueFile};

/// Hadoop's settings for no delay scheduling, or for the longest: one offer from every node.
pub(crate) fn delay_settings(file: QueueFile, waits: bool) -> Vec<(String, String)> {
    let (rows, value) = match file {
        QueueFile::Allocations => {
            ([fair::LOCALITY_THRESHOLD_NODE, fair::LOCALITY_THRESHOLD_RACK], if waits { "1" } else { "-1" })
        }
        QueueFile::Capacity => (
            [capacity::NODE_LOCALITY_DELAY, capacity::RACK_LOCALITY_ADDITIONAL_DELAY],
            if waits { "10000" } else { "0" },
        ),
    };
    rows.map(|row| (row.key.to_owned(), value.to_owned())).into()
}

impl Edit {
    /// Whether it does nothing but throw that switch this way. Only Capacity heeds that while it runs.
    pub(crate) fn switches_delay(&self, waits: bool) -> bool {
        let written = self.properties.iter().map(|(key, value, _)| (key.clone(), value.clone().unwrap_or_default()));
        self.queues.is_empty() && self.models.is_empty() && written.eq(delay_settings(QueueFile::Capacity, waits))
    }
}
