//! One call from an ApplicationMaster to the ResourceManager.

use super::apps::Life;
use super::watchdog::Watchdog;
use super::{SimEvent, Simulation};
use crate::engine::am::{Assignment, Survey};
use crate::engine::java::in_hash_order;
use crate::engine::model::{AppId, ContainerId, Name, Request, Resource, Time};
use crate::engine::scheduler::Container;
use crate::engine::trace::models::{ModelStep, TaskAttempt};
use crate::engine::trace::{Ending, Outcome, Reason, Step};

impl Simulation {
    /// It collects first and asks second, so that an ask never counts a task that is already granted.
    pub(super) fn am_calls(&mut self, app: AppId, attempt: u32) {
        let application = &mut self.apps[app.0];
        match application.stage {
            _ if self.cluster[app].attempt.number != attempt => return,
            Life::Starting => application.am.register(),
            Life::Running => {}
            _ => return,
        }
        let was_running = std::mem::replace(&mut application.stage, Life::Running) == Life::Running;
        if was_running && self.has_nothing_to_say(app) {
            self.scheduler.headroom(&mut self.cluster, app);
            return self.plan(self.now() + self.cluster.settings.am_interval, SimEvent::Am(app, attempt));
        }
        self.collect(app);
        let am = &mut self.apps[app.0].am;
        let (releases, requests) = (am.take_releases(), am.changed_requests(&self.cluster.nodes));
        if am.has_given_up() {
            return self.unregister(app, Outcome::Failed);
        }
        let (all_done, (copies, shunned)) = (requests.is_none(), self.copies_wanted(app));
        match self.request(app, requests.into_iter().flatten().chain(copies).collect(), &releases, shunned) {
            Err(reason) => {
                self.cluster.trace.decide(|| Step::RequestRefused { app, reason });
                self.unregister(app, Outcome::Failed);
            }
            Ok(()) if all_done => self.unregister(app, Outcome::Succeeded),
            Ok(()) => self.plan(self.now() + self.cluster.settings.am_interval, SimEvent::Am(app, attempt)),
        }
    }

    /// Most calls bring no news either way. A speculator looks at its tasks in each.
    fn has_nothing_to_say(&self, app: AppId) -> bool {
        self.apps[app.0].am.is_idle()
            && !self.apps[app.0].am.has_outdated_blacklist(&self.cluster)
            && !self.cluster[app].attempt.has_uncollected()
            && self.cluster.models.tasks.speculator.is_none()
    }

    /// A container that was never launched is taken back, unless it has ended already.
    pub(super) fn expire(&mut self, container: ContainerId) {
        if self.cluster.is_live(container) {
            self.scheduler.end_container(&mut self.cluster, container, Ending::Expired);
        }
    }

    fn collect(&mut self, app: AppId) {
        self.scheduler.headroom(&mut self.cluster, app);
        let am = &mut self.apps[app.0].am;
        let tasks_done = am.progress().0;
        am.read_news(&mut self.cluster);
        if am.progress().0 > tasks_done {
            self.watchdog = Watchdog::at(self.now());
        }
        for container in self.cluster.collect(app) {
            let granted = self.cluster[container];
            if self.apps[app.0].am.is_for_a_copy(&granted) {
                self.launch_copy(&granted);
            } else if let Some(assignment) = self.apps[app.0].am.assign(&granted, &self.cluster) {
                self.launch(&granted, &assignment, None);
            } else {
                self.run_until(container, self.now());
            }
        }
    }

    fn launch_copy(&mut self, granted: &Container) {
        let (container, survey) = (granted.id, self.survey(granted.id.app));
        match self.apps[container.app.0].am.assign_copy(granted, &survey, &self.cluster) {
            Some((assignment, copied)) => self.launch(granted, &assignment, Some(copied)),
            None => {
                self.cluster.trace.decide(|| Step::Model(ModelStep::CopyNeedless { container, node: granted.node }))
            }
        }
    }

    fn launch(&mut self, granted: &Container, assignment: &Assignment, copied: Option<ModelStep>) {
        let (container, node, Assignment { task, near_data, .. }) = (granted.id, granted.node, *assignment);
        let (ends, slowed) =
            assignment.duration.map_or((Time::NEVER, None), |usual| self.start_task(granted, assignment, usual));
        if assignment.duration.is_none() {
            self.expiries += 1;
            self.plan(self.now() + self.cluster.settings.container_expiry, SimEvent::Expiry(self.expiries, container));
        }
        self.cluster.trace.decide(|| Step::TaskStarted { container, node, task, near_data, ends });
        if let Some(step) = copied.or(slowed) {
            self.cluster.trace.decide(|| Step::Model(step));
        }
    }

    /// The application's running tasks, with the progress that they report.
    pub fn survey(&self, app: AppId) -> Survey {
        let done = |attempt: &TaskAttempt| match self.workers[attempt.node.index()].run(attempt.container) {
            Some(run) => self.execution(attempt.node, run).map_or(0.0, |task| task.done(self.now())),
            // It has ended and left its node, or was never launched.
            None => f64::from(!self.cluster.is_live(attempt.container)),
        };
        let mut survey = self.apps[app.0].am.survey(&self.cluster, done);
        if survey.cap.is_some() {
            let others = self.apps.iter().enumerate().filter(|(index, _)| *index != app.0);
            survey.other_copies = others.map(|(_, other)| other.am.running_copies(&self.cluster)).sum();
        }
        survey
    }

    /// The asks for copies that have changed, and the hosts to keep them from.
    fn copies_wanted(&mut self, app: AppId) -> (Vec<Request>, Vec<Name>) {
        let survey = if self.cluster.models.tasks.speculator.is_some() { self.survey(app) } else { Survey::default() };
        self.apps[app.0].am.request_copies(&survey, &mut self.cluster)
    }

    fn request(
        &mut self,
        app: AppId,
        mut requests: Vec<Request>,
        releases: &[ContainerId],
        shunned: Vec<Name>,
    ) -> Result<(), Reason> {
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
        let known = |request: &Request| {
            self.cluster[app].attempt.requests.anywhere(request.key).map_or(0, |request| request.count)
        };
        let before: Vec<u32> = requests.iter().map(known).collect();
        self.scheduler.store_requests(&mut self.cluster, app, &requests);
        self.send_blacklist(app, shunned);
        let headroom = self.scheduler.headroom(&mut self.cluster, app);
        for ((Request { key, places }, asked), before) in requests.into_iter().zip(asked).zip(before) {
            if let Some((_, request)) = places.last().filter(|(_, request)| request.count != before) {
                self.cluster.trace.decide(|| Step::Asked {
                    app,
                    key,
                    count: request.count,
                    asked,
                    size: request.size,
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
            let asked = request.places.last().map_or(Resource::ZERO, |(_, request)| request.size);
            self.scheduler.check_request(&self.cluster, app, asked)?;
            let size = self.scheduler.round_request(&self.cluster, app, asked);
            request.places.iter_mut().for_each(|(_, request)| request.size = size);
            Ok(asked)
        };
        requests.iter_mut().map(round).collect()
    }

    fn send_blacklist(&mut self, app: AppId, mut shunned: Vec<Name>) {
        for host in &self.apps[app.0].shunned {
            self.cluster[app].attempt.blacklist.remove(host);
        }
        for (place, barred) in std::mem::take(&mut self.apps[app.0].am.orders.blacklist) {
            let blacklist = &mut self.cluster[app].attempt.blacklist;
            if if barred { blacklist.insert(place.clone()) } else { blacklist.remove(&place) } {
                self.cluster.trace.decide(|| Step::Blacklisted { app, place, barred });
            }
        }
        shunned.retain(|host| self.cluster[app].attempt.blacklist.insert(host.clone()));
        self.apps[app.0].shunned = shunned;
    }

    /// It gives nothing back. The attempt ends when its container does, or at once if it has none.
    fn unregister(&mut self, app: AppId, outcome: Outcome) {
        self.cluster.trace.note(|| Step::Unregistered { app, outcome });
        match self.cluster[app].attempt.am {
            Some(container) => {
                self.apps[app.0].stage = Life::Finishing(outcome);
                self.run_until(container, self.now());
            }
            None => self.finish(app, outcome),
        }
    }
}
