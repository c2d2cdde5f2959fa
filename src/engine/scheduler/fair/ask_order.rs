//! The order in which preemption goes through a starved application's asks: that of Hadoop's hash tables.

use std::collections::BTreeMap;

use crate::engine::java::{HashTable, in_hash_order};
use crate::engine::model::{ANY, Name, PlaceAsk, RequestKey};
use crate::engine::scheduler::Asks;

/// The keys and places of an [`Asks`]. The order depends on their history, so it cannot be worked out afresh.
#[derive(Clone, Debug)]
pub(super) struct AskOrder {
    keys: HashTable<RequestKey>,
    places: BTreeMap<RequestKey, HashTable<Name>>,
}

impl Default for AskOrder {
    fn default() -> Self {
        Self { keys: HashTable::concurrent(), places: BTreeMap::new() }
    }
}

impl AskOrder {
    /// Adds the places that were just written, and drops those that are gone.
    pub fn follow(&mut self, asks: &Asks, key: RequestKey, written: &[Name]) {
        self.keys.insert(key);
        let places = self.places.entry(key).or_insert_with(HashTable::concurrent);
        for place in in_hash_order(written) {
            places.insert(place.clone());
        }
        if places.len() > asks.places(key) {
            let gone: Vec<Name> = places.iter().filter(|place| entry(asks, key, place).is_none()).cloned().collect();
            for place in &gone {
                places.remove(place);
            }
        }
        if places.is_empty() {
            self.places.remove(&key);
            self.keys.remove(&key);
        }
    }

    pub fn iter<'a>(&'a self, asks: &'a Asks) -> impl Iterator<Item = (RequestKey, &'a Name, PlaceAsk)> {
        self.keys.iter().flat_map(move |&key| {
            let places = self.places.get(&key).into_iter().flat_map(HashTable::iter);
            places.filter_map(move |place| Some((key, place, entry(asks, key, place)?)))
        })
    }
}

/// A key's ask at a host, at a rack, or anywhere.
pub(super) fn entry(asks: &Asks, key: RequestKey, place: &str) -> Option<PlaceAsk> {
    if place == ANY { asks.anywhere(key) } else { asks.at(key, place) }
}
