//! The changes to its blacklist that an ApplicationMaster has yet to send.

use crate::engine::am::BlacklistChange;
use crate::engine::model::{Name, VecMap, VecSet};

#[derive(Clone, Debug, Default)]
pub(crate) struct Blacklist {
    unsent: VecMap<Name, bool>,
    /// The hosts that are on it only while speculative copies are requested.
    temporary: Vec<Name>,
}

impl Blacklist {
    pub fn set(&mut self, place: Name, barred: bool) {
        self.unsent.insert(place, barred);
    }

    pub fn is_sent(&self) -> bool {
        self.unsent.is_empty()
    }

    /// `avoided` are the hosts to keep the present requests from, and `current` is what the scheduler has.
    pub fn take_changes(&mut self, mut avoided: Vec<Name>, current: &VecSet<Name>) -> Vec<BlacklistChange> {
        let is_barred_anyway = |host: &Name| match self.unsent.get(host) {
            Some(&barred) => barred,
            None => current.contains(host) && !self.temporary.contains(host),
        };
        avoided.retain(|host| !is_barred_anyway(host));
        let mut changes = Vec::new();
        for place in std::mem::replace(&mut self.temporary, avoided) {
            changes.push(BlacklistChange { place, barred: false, is_temporary: true });
        }
        for (place, barred) in std::mem::take(&mut self.unsent) {
            changes.push(BlacklistChange { place, barred, is_temporary: false });
        }
        for place in self.temporary.iter().cloned() {
            changes.push(BlacklistChange { place, barred: true, is_temporary: true });
        }
        changes
    }
}
