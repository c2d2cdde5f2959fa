//! What an attempt is waiting for.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

use super::{Container, Node};
use crate::engine::model::{ANY, Locality, Name, PlaceAsk, Request, RequestKey, Resource};

/// For each key, a count that may run anywhere, which is the demand, and preferences for hosts and racks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Asks {
    anywhere: BTreeMap<RequestKey, PlaceAsk>,
    /// Using up a key's demand leaves these behind, for the key's next use.
    preferences: BTreeMap<RequestKey, BTreeMap<Name, PlaceAsk>>,
    pending: Resource,
}

/// How a change to one key changed the attempt's demand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AskChange {
    /// To be added to the queue's pending total. It can be negative.
    pub pending: Resource,
    /// The key went from wanting nothing to wanting something.
    pub opened: bool,
    /// The key now wants nothing, and neither does any other.
    pub emptied: bool,
}

impl Asks {
    /// The total of everything wanted.
    pub fn pending(&self) -> Resource {
        self.pending
    }

    pub fn is_empty(&self) -> bool {
        self.anywhere.is_empty()
    }

    /// The keys that want containers, in the order in which they are tried.
    pub fn iter(&self) -> impl Iterator<Item = (RequestKey, PlaceAsk)> {
        self.anywhere.iter().map(|(&key, &ask)| (key, ask))
    }

    /// The key to try after this one, or the first. Unlike [`Asks::iter`] it lets a loop grant as it goes.
    pub fn key_after(&self, key: Option<RequestKey>) -> Option<RequestKey> {
        match key {
            None => self.anywhere.first_key_value().map(|(&key, _)| key),
            Some(key) => self.anywhere.range((Excluded(key), Unbounded)).next().map(|(&key, _)| key),
        }
    }

    /// The key's demand. Its count is never 0.
    pub fn anywhere(&self, key: RequestKey) -> Option<PlaceAsk> {
        self.anywhere.get(&key).copied()
    }

    /// The key's entry for a host or rack. The ApplicationMaster may have set its count to 0.
    pub fn at(&self, key: RequestKey, place: &str) -> Option<PlaceAsk> {
        self.preferences.get(&key)?.get(place).copied()
    }

    pub fn count_at(&self, key: RequestKey, place: &str) -> u32 {
        self.at(key, place).map_or(0, |ask| ask.count)
    }

    /// The key's entries for hosts and racks, in order of name.
    pub fn preferences(&self, key: RequestKey) -> impl Iterator<Item = (&Name, &PlaceAsk)> {
        self.preferences.get(&key).into_iter().flatten()
    }

    /// How many entries the key has, the one for anywhere included.
    pub fn places(&self, key: RequestKey) -> usize {
        self.preferences.get(&key).map_or(0, BTreeMap::len) + usize::from(self.anywhere.contains_key(&key))
    }

    /// Whether every count that a grant at this level would use up is positive.
    pub fn wants(&self, key: RequestKey, node: &Node, locality: Locality) -> bool {
        self.anywhere.contains_key(&key) && places(node, locality).all(|(_, place)| self.count_at(key, place) > 0)
    }

    /// Stores an ApplicationMaster's table. Counts are replaced, not added.
    pub fn replace(&mut self, request: &Request) -> AskChange {
        let key = request.key;
        let mut demand = None;
        for (place, ask) in &request.places {
            if &**place == ANY {
                demand = Some(*ask).filter(|ask| ask.count > 0);
            } else {
                self.preferences.entry(key).or_default().insert(place.clone(), *ask);
            }
        }
        if demand.is_none() {
            self.preferences.remove(&key);
        }
        self.set_demand(key, demand)
    }

    /// Lowers each count that a grant uses up, and notes their flags on the container.
    pub(super) fn use_up(&mut self, container: &mut Container, node: &Node) -> AskChange {
        let key = container.key;
        if let Some(preferences) = self.preferences.get_mut(&key) {
            for (level, place) in places(node, container.locality) {
                let Some(ask) = preferences.get_mut(place) else { continue };
                container.relaxed[level as usize] = ask.relax;
                ask.count = ask.count.saturating_sub(1);
                if ask.count == 0 {
                    preferences.remove(place);
                }
            }
        }
        let demand = self.anywhere(key);
        container.relaxed[Locality::Any as usize] = demand.is_none_or(|ask| ask.relax);
        self.set_demand(key, demand.filter(|ask| ask.count > 1).map(|ask| PlaceAsk { count: ask.count - 1, ..ask }))
    }

    /// Adds back the counts that a container used up.
    pub(super) fn put_back(&mut self, container: &Container, node: &Node) -> AskChange {
        let Container { key, size, relaxed, .. } = *container;
        let one_more = |level: Locality, ask: Option<PlaceAsk>| PlaceAsk {
            count: ask.map_or(1, |ask| ask.count + 1),
            size,
            relax: relaxed[level as usize],
        };
        for (level, place) in places(node, container.locality) {
            let ask = one_more(level, self.at(key, place));
            self.preferences.entry(key).or_default().insert(place.clone(), ask);
        }
        self.set_demand(key, Some(one_more(Locality::Any, self.anywhere(key))))
    }

    fn set_demand(&mut self, key: RequestKey, demand: Option<PlaceAsk>) -> AskChange {
        let before = match demand {
            Some(ask) => self.anywhere.insert(key, ask),
            None => self.anywhere.remove(&key),
        };
        let total = |ask: Option<PlaceAsk>| ask.map_or(Resource::ZERO, |ask| ask.size * ask.count);
        let pending = total(demand) - total(before);
        self.pending += pending;
        AskChange { pending, opened: before.is_none() && demand.is_some(), emptied: self.is_empty() }
    }
}

/// The host and rack whose counts a grant at this level uses up.
fn places(node: &Node, locality: Locality) -> impl Iterator<Item = (Locality, &Name)> {
    [(Locality::Node, &node.host), (Locality::Rack, &node.rack)].into_iter().skip(locality as usize)
}
