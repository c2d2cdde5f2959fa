//! The maps that wait for a container, in the order in which they were asked for.
//!
//! Hadoop: the maps of `RMContainerAllocator.ScheduledRequests`

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::blocks::Locations;
use super::requests::RequestTable;
use crate::engine::model::{CowVec, LookupMap, Name, Time};
use crate::engine::spec::mapreduce::{MAP_PRIORITY, MapReduceSpec, RERUN_PRIORITY};

/// The requests that an attempt starts with share their lists with every checkpoint. Only retries have their own.
#[derive(Clone, Debug)]
pub(super) struct WaitingMaps {
    spec: Rc<MapReduceSpec>,
    seed: u32,
    /// For each map, whether the request that the attempt started with still stands.
    is_waiting: CowVec<bool>,
    first_requests: u32,
    since: Time,
    /// All the maps with data at each host and rack, in order.
    maps_at: Rc<LookupMap<Name, Vec<u32>>>,
    /// How far each of those lists, and the list of all maps, is known to be used up.
    passed_at: LookupMap<Name, usize>,
    passed: usize,
    /// By serial number.
    retries: BTreeMap<u64, Retry>,
    /// The serial numbers by host and rack. Reruns ask for no place, and are listed under `None`.
    retries_at: BTreeSet<(Option<Name>, u64)>,
    retries_made: u64,
}

#[derive(Clone, Copy, Debug)]
struct Retry {
    map: u32,
    is_rerun: bool,
    since: Time,
}

impl WaitingMaps {
    pub fn none(spec: Rc<MapReduceSpec>, seed: u32) -> Self {
        let (is_waiting, maps_at, passed_at, retries, retries_at) = Default::default();
        let (first_requests, since, passed, retries_made) = Default::default();
        Self {
            spec,
            seed,
            is_waiting,
            first_requests,
            since,
            maps_at,
            passed_at,
            passed,
            retries,
            retries_at,
            retries_made,
        }
    }

    /// Forgets every request.
    pub fn clear(&mut self) {
        *self = Self::none(self.spec.clone(), self.seed);
    }

    /// Asks for each of the job's maps that `is_wanted`, near its data. Hadoop: `ScheduledRequests#addMap`
    pub fn request_all(&mut self, is_wanted: impl Iterator<Item = bool>, now: Time, table: &mut RequestTable) {
        let mut maps_at: LookupMap<Name, Vec<u32>> = LookupMap::default();
        for (map, is_wanted) in (0..).zip(is_wanted) {
            self.is_waiting.push(is_wanted);
            if is_wanted {
                self.first_requests += 1;
                self.locations(map).places().for_each(|place| maps_at.entry(place.clone()).or_default().push(map));
            }
        }
        table.change(MAP_PRIORITY, self.first_requests as i32);
        maps_at.iter().for_each(|(place, maps)| table.change_at(MAP_PRIORITY, place, maps.len() as i32));
        (self.maps_at, self.since) = (maps_at.into(), now);
    }

    /// A rerun follows a failure or a lost node. It goes before the reduces, and to any node.
    pub fn request_again(&mut self, map: u32, is_rerun: bool, now: Time, table: &mut RequestTable) {
        self.retries_made += 1;
        self.retries.insert(self.retries_made, Retry { map, is_rerun, since: now });
        for place in self.count_in(table, map, is_rerun, 1) {
            self.retries_at.insert((place, self.retries_made));
        }
    }

    pub fn count(&self) -> u32 {
        self.first_requests + self.retries.len() as u32
    }

    /// When they were asked for, and how many at that time, from the earliest.
    pub fn ages(&self) -> impl Iterator<Item = (Time, u32)> {
        let first = (self.first_requests > 0).then_some((self.since, self.first_requests));
        first.into_iter().chain(self.retries.values().map(|retry| (retry.since, 1)))
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        let first = (self.passed..self.is_waiting.len()).filter(|&map| self.is_waiting[map]);
        first.map(|map| map as u32).chain(self.retries.values().map(|retry| retry.map))
    }

    pub fn locations(&self, map: u32) -> Locations {
        Locations::of_map(&self.spec.input, self.seed, map)
    }

    /// Takes the first map that has data at this host or rack.
    pub fn take_at(&mut self, place: &Name, table: &mut RequestTable) -> Option<u32> {
        let maps = self.maps_at.get(place).map_or(&[][..], Vec::as_slice);
        let passed = self.passed_at.entry(place.clone()).or_default();
        *passed += maps[*passed..].iter().take_while(|&&map| !self.is_waiting[map as usize]).count();
        match maps.get(*passed) {
            Some(&map) => Some(self.take_first_request(map, table)),
            None => self.take_retry_at(Some(place.clone()), table),
        }
    }

    /// Hadoop: `ScheduledRequests#assignToFailedMap`
    pub fn take_rerun(&mut self, table: &mut RequestTable) -> Option<u32> {
        self.take_retry_at(None, table)
    }

    pub fn take_any(&mut self, table: &mut RequestTable) -> Option<u32> {
        if self.first_requests == 0 {
            return self.take_retry(*self.retries.keys().next()?, table);
        }
        self.passed = (self.passed..).find(|&map| self.is_waiting[map])?;
        Some(self.take_first_request(self.passed as u32, table))
    }

    fn take_first_request(&mut self, map: u32, table: &mut RequestTable) -> u32 {
        self.is_waiting[map as usize] = false;
        self.first_requests -= 1;
        table.change(MAP_PRIORITY, -1);
        self.locations(map).places().for_each(|place| table.change_at(MAP_PRIORITY, place, -1));
        map
    }

    fn take_retry_at(&mut self, place: Option<Name>, table: &mut RequestTable) -> Option<u32> {
        let &(_, serial) = self.retries_at.range((place.clone(), 0)..=(place, u64::MAX)).next()?;
        self.take_retry(serial, table)
    }

    fn take_retry(&mut self, serial: u64, table: &mut RequestTable) -> Option<u32> {
        let Retry { map, is_rerun, .. } = self.retries.remove(&serial)?;
        for place in self.count_in(table, map, is_rerun, -1) {
            self.retries_at.remove(&(place, serial));
        }
        Some(map)
    }

    /// Changes the table's counts for a retry, and gives the places that it is listed under.
    fn count_in(&self, table: &mut RequestTable, map: u32, is_rerun: bool, by: i32) -> Vec<Option<Name>> {
        if is_rerun {
            table.change(RERUN_PRIORITY, by);
            return vec![None];
        }
        let locations = self.locations(map);
        table.change(MAP_PRIORITY, by);
        locations.places().for_each(|place| table.change_at(MAP_PRIORITY, place, by));
        locations.places().cloned().map(Some).collect()
    }
}
