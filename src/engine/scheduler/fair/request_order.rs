//! The order in which preemption goes through a starved application's asks: that of Hadoop's hash tables.

use std::collections::BTreeMap;

use crate::engine::java::{HashTable, in_hash_order};
use crate::engine::model::{ANY, LocalizedRequest, Name, RequestKey};
use crate::engine::scheduler::PendingRequests;

/// The keys and places of an [`PendingRequests`]. The order depends on their history, so it cannot be worked out afresh.
#[derive(Clone, Debug)]
pub(super) struct RequestOrder {
    keys: HashTable<RequestKey>,
    places: BTreeMap<RequestKey, HashTable<Name>>,
}

impl Default for RequestOrder {
    fn default() -> Self {
        Self { keys: HashTable::concurrent(), places: BTreeMap::new() }
    }
}

impl RequestOrder {
    /// Adds the places that were just written, and drops those that are gone.
    pub fn follow(&mut self, requests: &PendingRequests, key: RequestKey, written: &[Name]) {
        self.keys.insert(key);
        let places = self.places.entry(key).or_insert_with(HashTable::concurrent);
        for place in in_hash_order(written) {
            places.insert(place.clone());
        }
        if places.len() > requests.places(key) {
            let gone: Vec<Name> =
                places.iter().filter(|place| entry(requests, key, place).is_none()).cloned().collect();
            for place in &gone {
                places.remove(place);
            }
        }
        if places.is_empty() {
            self.places.remove(&key);
            self.keys.remove(&key);
        }
    }

    pub fn iter<'a>(
        &'a self,
        requests: &'a PendingRequests,
    ) -> impl Iterator<Item = (RequestKey, &'a Name, LocalizedRequest)> {
        self.keys.iter().flat_map(move |&key| {
            let places = self.places.get(&key).into_iter().flat_map(HashTable::iter);
            places.filter_map(move |place| Some((key, place, entry(requests, key, place)?)))
        })
    }
}

/// A key's ask at a host, at a rack, or anywhere.
pub(super) fn entry(requests: &PendingRequests, key: RequestKey, place: &str) -> Option<LocalizedRequest> {
    if place == ANY { requests.anywhere(key) } else { requests.at(key, place) }
}
