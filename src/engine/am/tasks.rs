//! A group of like tasks, as its ApplicationMaster sees it. It has one request key.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::Assignment;
use crate::engine::model::{ANY, Locality, LocalizedRequest, Name, Request, RequestKey};
use crate::engine::scheduler::{Node, Nodes};
use crate::engine::spec::TaskGroup;

#[derive(Clone, Debug)]
pub(super) struct Tasks {
    pub stage: usize,
    spec: Rc<TaskGroup>,
    key: RequestKey,
    /// One line for each entry of `near`, so that a million waiting tasks take no room.
    lines: Vec<Line>,
    unfinished: u32,
    started: usize,
    request_is_stale: bool,
    /// How many containers for copies the scheduler is known to be asked for.
    copies_asked: Option<u32>,
}

/// The waiting tasks of one group whose data is in the same places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backlog {
    pub near: Vec<Name>,
    pub waiting: u32,
}

/// The waiting tasks whose data is in the same places.
#[derive(Clone, Debug)]
struct Line {
    /// The first task that has never started. The line's tasks are `lines.len()` apart.
    next: u32,
    never_started: u32,
    retries: BTreeSet<u32>,
}

impl Line {
    fn first(&self) -> Option<u32> {
        self.retries.first().copied().or((self.never_started > 0).then_some(self.next))
    }

    fn len(&self) -> u32 {
        self.never_started + self.retries.len() as u32
    }
}

impl Tasks {
    pub fn new(spec: Rc<TaskGroup>, stage: usize, id: usize) -> Self {
        let stride = (spec.near.len().max(1) as u32).min(spec.count);
        let line = |next| Line { next, never_started: (spec.count - next).div_ceil(stride), retries: BTreeSet::new() };
        let (key, lines) = (RequestKey { priority: spec.priority, id: id as i32 }, (0..stride).map(line).collect());
        Self {
            stage,
            key,
            lines,
            unfinished: spec.count,
            started: 0,
            request_is_stale: true,
            copies_asked: Some(0),
            spec,
        }
    }

    pub fn spec(&self) -> &Rc<TaskGroup> {
        &self.spec
    }

    pub fn count(&self) -> u32 {
        self.spec.count
    }

    pub fn unfinished(&self) -> u32 {
        self.unfinished
    }

    /// How many containers it has been given.
    pub fn started(&self) -> usize {
        self.started
    }

    /// Starts the first waiting task near that host, else the first near that rack, else the first.
    pub fn start(&mut self, node: &Node, nodes: &Nodes) -> Option<Assignment> {
        let waiting = self.lines.iter().enumerate().filter_map(|(index, line)| Some((index, line.first()?)));
        let (_, task, index) = waiting.map(|(index, task)| (self.locality(index, node, nodes), task, index)).min()?;
        let stride = self.lines.len() as u32;
        let line = &mut self.lines[index];
        if !line.retries.remove(&task) {
            line.next += stride;
            line.never_started -= 1;
        }
        self.started += 1;
        self.request_is_stale = true;
        let launched = self.started > self.spec.unlaunched as usize;
        let assignment = self.assignment(task, node, nodes);
        Some(Assignment { duration: assignment.duration.filter(|_| launched), ..assignment })
    }

    /// Starts a task that is running elsewhere too.
    pub fn copy(&mut self, task: u32, node: &Node, nodes: &Nodes) -> Assignment {
        self.started += 1;
        self.assignment(task, node, nodes)
    }

    fn assignment(&self, task: u32, node: &Node, nodes: &Nodes) -> Assignment {
        let (line, durations) = (task as usize % self.lines.len(), &self.spec.durations);
        let near_data = (!self.near(line).is_empty()).then(|| self.locality(line, node, nodes));
        Assignment {
            group: self.key.id as usize,
            task,
            near_data,
            duration: Some(durations[task as usize % durations.len()]),
        }
    }

    pub fn backlogs(&self) -> impl Iterator<Item = Backlog> {
        self.lines
            .iter()
            .enumerate()
            .map(|(index, line)| Backlog { near: self.near(index).to_vec(), waiting: line.len() })
    }

    pub fn finish(&mut self) {
        self.unfinished -= 1;
    }

    pub fn retry(&mut self, task: u32) {
        let index = task as usize % self.lines.len();
        self.lines[index].retries.insert(task);
        self.request_is_stale = true;
    }

    /// A new attempt starts with no asks.
    pub fn request_again(&mut self) {
        (self.request_is_stale, self.copies_asked) = (true, Some(0));
    }

    /// A grant has used up an ask for a copy.
    pub fn request_copies_again(&mut self) {
        self.copies_asked = None;
    }

    /// The ask for copies, under its own id, if it has changed. A copy may run anywhere.
    pub fn changed_copies(&mut self, id: usize, count: u32) -> Option<Request> {
        let (key, request) =
            (RequestKey { id: id as i32, ..self.key }, LocalizedRequest { count, size: self.spec.size, relax: true });
        (self.copies_asked.replace(count) != Some(count)).then(|| Request { key, places: vec![(ANY.into(), request)] })
    }

    /// The group's whole table of asks, if it has changed. A place whose tasks have all started is sent as 0.
    pub fn changed_request(&mut self, nodes: &Nodes) -> Option<Request> {
        if !std::mem::take(&mut self.request_is_stale) {
            return None;
        }
        let mut counts: BTreeMap<Name, u32> = BTreeMap::new();
        for (index, line) in self.lines.iter().enumerate() {
            let near = self.near(index).iter();
            let places: BTreeSet<Name> = near.flat_map(|place| [place.clone(), rack_of(place, nodes)]).collect();
            for place in places {
                *counts.entry(place).or_default() += line.len();
            }
        }
        counts.remove(ANY);
        let named: BTreeSet<&Name> = self.spec.near.iter().flatten().filter(|_| self.spec.strict).collect();
        let request = |(place, count): (Name, u32)| {
            let relax = !self.spec.strict || named.contains(&place);
            (place, LocalizedRequest { count, size: self.spec.size, relax })
        };
        let anywhere = (ANY.into(), self.lines.iter().map(Line::len).sum());
        Some(Request { key: self.key, places: counts.into_iter().chain([anywhere]).map(request).collect() })
    }

    fn near(&self, line: usize) -> &[Name] {
        self.spec.near.get(line).map_or(&[], Vec::as_slice)
    }

    fn locality(&self, line: usize, node: &Node, nodes: &Nodes) -> Locality {
        let near = self.near(line);
        if near.contains(&node.host) {
            Locality::Node
        } else if near.iter().any(|place| rack_of(place, nodes) == node.rack) {
            Locality::Rack
        } else {
            Locality::Any
        }
    }
}

/// A host implies the rack that it last registered in.
fn rack_of(place: &Name, nodes: &Nodes) -> Name {
    if place.starts_with('/') {
        return place.clone();
    }
    nodes.named(place).map_or_else(|| "/default-rack".into(), |node| node.rack.clone())
}
