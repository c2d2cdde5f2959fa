//! One call from an ApplicationMaster to the ResourceManager.

use super::apps::Life;
use super::{Simulation, Work};
use crate::java::in_hash_order;
use crate::model::{AppId, ContainerId, Request, Resource, Time};
use crate::trace::{Ending, Outcome, Reason, Step};

impl Simulation {
    /// It collects first and asks second, so that an ask never counts a task that is already granted.
    pub(super) fn master_calls(&mut self, app: AppId, attempt: u32) {
        let application = &mut self.apps[app.0];
        match application.stage {
            _ if self.cluster[app].attempt.number != attempt => return,
            Life::Starting => application.master.register(),
            Life::Running => {}
            _ => return,
        }
        application.stage = Life::Running;
        self.collect(app);
        let master = &mut self.apps[app.0].master;
        let (releases, requests) = (master.take_releases(), master.changed_requests(&self.cluster.nodes));
        let all_done = requests.is_none();
        match self.ask(app, requests.unwrap_or_default(), &releases) {
            Err(reason) => {
                self.cluster.trace.decide(|| Step::AskRefused { app, reason });
                self.unregister(app, Outcome::Failed);
            }
            Ok(()) if all_done => self.unregister(app, Outcome::Succeeded),
            Ok(()) => self.plan(self.now() + self.cluster.settings.master_interval, Work::Master(app, attempt)),
        }
    }

    /// A container that was never launched is taken back, unless it has ended already.
    pub(super) fn expire(&mut self, container: ContainerId) {
        if self.cluster.is_live(container) {
            self.scheduler.end_container(&mut self.cluster, container, Ending::Expired);
        }
    }

    fn collect(&mut self, app: AppId) {
        self.scheduler.answer_master(&mut self.cluster, app);
        self.apps[app.0].master.read_news();
        for container in self.cluster.collect(app) {
            let granted = self.cluster[container];
            let Some(assignment) = self.apps[app.0].master.assign(&granted, &self.cluster.nodes) else {
                self.run_until(container, self.now());
                continue;
            };
            let ends = assignment.duration.map_or(Time::NEVER, |duration| self.now() + duration);
            if assignment.duration.is_some() {
                self.run_until(container, ends);
            } else {
                self.expiries += 1;
                self.plan(self.now() + self.cluster.settings.container_expiry, Work::Expiry(self.expiries, container));
            }
            let (node, task, near_data) = (granted.node, assignment.task, assignment.near_data);
            self.cluster.trace.decide(|| Step::TaskStarted { container, node, task, near_data, ends });
        }
    }

    fn ask(&mut self, app: AppId, mut requests: Vec<Request>, releases: &[ContainerId]) -> Result<(), Reason> {
        if requests.len() > 1 {
            let order = in_hash_order(requests.iter().map(|request| request.key));
            requests.sort_by_key(|request| order.iter().position(|&key| key == request.key));
        }
        let asked = self.round(app, &mut requests)?;
        for &container in releases {
            if self.cluster.is_live(container) {
                self.scheduler.end_container(&mut self.cluster, container, Ending::Released);
            }
        }
        // A table that only restates what the scheduler knows is sent, but is no news.
        let known = |request: &Request| self.cluster[app].attempt.asks.anywhere(request.key).map_or(0, |ask| ask.count);
        let before: Vec<u32> = requests.iter().map(known).collect();
        self.scheduler.store_asks(&mut self.cluster, app, &requests);
        self.send_blacklist(app);
        let headroom = self.scheduler.answer_master(&mut self.cluster, app);
        for ((Request { key, places }, asked), before) in requests.into_iter().zip(asked).zip(before) {
            if let Some((_, ask)) = places.last().filter(|(_, ask)| ask.count != before) {
                self.cluster.trace.decide(|| Step::Asked {
                    app,
                    key,
                    count: ask.count,
                    asked,
                    size: ask.size,
                    headroom,
                });
            }
        }
        self.settle();
        Ok(())
    }

    /// Checks and rounds each request, and gives the sizes as they were asked for.
    fn round(&self, app: AppId, requests: &mut [Request]) -> Result<Vec<Resource>, Reason> {
        let round = |request: &mut Request| {
            let asked = request.places.last().map_or(Resource::ZERO, |(_, ask)| ask.size);
            self.scheduler.check_ask(&self.cluster, app, asked)?;
            let size = self.scheduler.round_ask(&self.cluster, app, asked);
            request.places.iter_mut().for_each(|(_, ask)| ask.size = size);
            Ok(asked)
        };
        requests.iter_mut().map(round).collect()
    }

    fn send_blacklist(&mut self, app: AppId) {
        for (place, barred) in std::mem::take(&mut self.apps[app.0].master.orders.blacklist) {
            let blacklist = &mut self.cluster[app].attempt.blacklist;
            if if barred { blacklist.insert(place.clone()) } else { blacklist.remove(&place) } {
                self.cluster.trace.decide(|| Step::Blacklisted { app, place, barred });
            }
        }
    }

    /// It gives nothing back. The attempt ends when its container does, or at once if it has none.
    fn unregister(&mut self, app: AppId, outcome: Outcome) {
        self.cluster.trace.note(|| Step::Unregistered { app, outcome });
        match self.cluster[app].attempt.master {
            Some(container) => {
                self.apps[app.0].stage = Life::Finishing(outcome);
                self.run_until(container, self.now());
            }
            None => self.finish(app, outcome),
        }
    }
}
