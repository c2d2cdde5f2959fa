//! Delay scheduling as one switch.

use super::fair::FAIR;
use super::{CAPACITY, Edit, QueueFile};

/// Hadoop's settings for no delay scheduling, or for the longest: one offer from every node.
pub(crate) fn delay_settings(file: QueueFile, waits: bool) -> Vec<(String, String)> {
    let (keys, value) = match file {
        QueueFile::Allocations => {
            (["node", "rack"].map(|level| format!("{FAIR}locality.threshold.{level}")), if waits { "1" } else { "-1" })
        }
        QueueFile::Capacity => (
            ["node-locality-delay", "rack-locality-additional-delay"].map(|name| format!("{CAPACITY}{name}")),
            if waits { "10000" } else { "0" },
        ),
    };
    keys.map(|key| (key, value.to_owned())).into()
}

impl Edit {
    /// Whether it does nothing but throw that switch this way. Only Capacity heeds that while it runs.
    pub(crate) fn switches_delay(&self, waits: bool) -> bool {
        let written = self.properties.iter().map(|(key, value, _)| (key.clone(), value.clone().unwrap_or_default()));
        self.queues.is_empty() && self.models.is_empty() && written.eq(delay_settings(QueueFile::Capacity, waits))
    }
}
