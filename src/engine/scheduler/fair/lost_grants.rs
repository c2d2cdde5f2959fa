//! A Hadoop bug. A warned container that ends before it is collected gives its ask back, and when its kill
//! falls due it does so again, even to a later attempt.
//!
//! Hadoop hands back the very objects that it stored the first time. Where the ask is gone by then,
//! they bring along whatever count they had reached.

use std::collections::BTreeMap;

use super::request_order::entry;
use crate::engine::model::{ANY, AppId, ContainerId, LocalizedRequest, Name, Request, RequestKey};
use crate::engine::scheduler::{Cluster, Container};

#[derive(Clone, Debug, Default)]
pub(super) struct LostGrants(BTreeMap<ContainerId, LostGrant>);

#[derive(Clone, Debug)]
struct LostGrant {
    key: RequestKey,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    place: Name,
    request: LocalizedRequest,
    /// While it is the one in the attempt's table, grants lower its count.
    is_stored: bool,
}

impl LostGrants {
    /// Remembers the asks that a container has just given back.
    pub fn add(&mut self, cluster: &Cluster, container: &Container) {
        let (key, requests) = (container.key, &cluster[container.id.app].attempt.requests);
        let stored = |place: Name| Some(Entry { request: entry(requests, key, &place)?, place, is_stored: true });
        self.0
            .insert(container.id, LostGrant { key, entries: places(cluster, container).filter_map(stored).collect() });
    }

    /// Follows a change to a key's asks. `written` are the places whose entries were replaced.
    pub fn follow(&mut self, cluster: &Cluster, app: AppId, key: RequestKey, written: &[Name]) {
        let attempt = &cluster[app].attempt;
        let same_key =
            self.0.iter_mut().filter(|(id, lost)| (id.app, id.attempt, lost.key) == (app, attempt.number, key));
        for stored in same_key.flat_map(|(_, lost)| &mut lost.entries).filter(|entry| entry.is_stored) {
            if written.contains(&stored.place) {
                stored.is_stored = false;
            } else {
                stored.request.count = entry(&attempt.requests, key, &stored.place).map_or(0, |request| request.count);
            }
        }
    }

    /// What the container gives back the second time, if it is one of these.
    pub fn take(&mut self, cluster: &Cluster, id: ContainerId) -> Option<Request> {
        let LostGrant { key, entries } = self.0.remove(&id)?;
        let again = |Entry { place, request, .. }| {
            let count =
                entry(&cluster[id.app].attempt.requests, key, &place).map_or(request.count, |last| last.count + 1);
            (place, LocalizedRequest { count, ..request })
        };
        Some(Request { key, places: entries.into_iter().map(again).collect() })
    }
}

/// The places whose counts a container used up.
pub(super) fn places(cluster: &Cluster, container: &Container) -> impl Iterator<Item = Name> {
    let node = &cluster[container.node];
    [node.host.clone(), node.rack.clone(), ANY.into()].into_iter().skip(container.locality as usize)
}
