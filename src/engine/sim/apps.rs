//! The life of an application in the ResourceManager: submission, attempts, and the end.

use std::collections::VecDeque;

use super::deadlines::outline;
use super::{SimEvent, Simulation};
use crate::engine::am::Am;
use crate::engine::model::{
    ANY, AppId, ContainerId, LocalizedRequest, Name, NodeId, QueueId, Request, RequestKey, Time,
};
use crate::engine::scheduler::{App, Attempt, Notice};
use crate::engine::trace::capacity::CapacityReason;
use crate::engine::trace::{Ending, Outcome, Reason, Step};

#[derive(Clone, Debug)]
pub(super) struct Application {
    pub am: Am,
    pub stage: Life,
    /// Why Hadoop has dropped the submission unanswered. It is shown as rejected, but ends only if it is killed.
    pub mislaid: Option<Reason>,
    /// The hosts that are on its blacklist only while it asks for copies.
    pub shunned: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    /// Accepted, and waiting for its ApplicationMaster's container.
    Accepted,
    /// The ApplicationMaster has its container, and has yet to register.
    Starting,
    Running,
    /// The ApplicationMaster has unregistered, and its container has yet to end.
    Finishing(Outcome),
    Finished(Outcome),
    Rejected,
}

impl Life {
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Finished(_) | Self::Rejected)
    }
}

/// Hadoop's parts pass events through one queue, so two applications that change at once take turns.
#[derive(Clone, Copy, Debug)]
enum Sequel {
    AmLost,
    RemoveAttempt,
    AddAttempt,
    RequestForAm,
    RemoveApp,
}

impl Simulation {
    pub(super) fn submit(&mut self, app: AppId) {
        let (spec, now) = (self.scenario.apps[app.0].clone(), self.now());
        let submitted = App {
            user: self.scenario.user(&spec.user),
            submitted: now,
            asked_queue: spec.queue.clone(),
            asked_priority: spec.priority,
            am_size: spec.am.map(|am| am.size),
            queue: QueueId(0),
            attempt: Attempt::new(0, now),
            outline: outline(&spec),
        };
        self.cluster.add_app(&spec.name, submitted);
        self.app_ids.insert(spec.name.clone(), app);
        let am = Am::new(&spec, self.early_orders.remove(&spec.name).unwrap_or_default());
        self.apps.push(Application { am, stage: Life::Accepted, mislaid: None, shunned: Vec::new() });
        match self.scheduler.add_app(&mut self.cluster, app) {
            Ok(queue) => {
                self.cluster[app].queue = queue;
                self.cluster.trace.decide(|| Step::Accepted { app, queue });
                self.await_deadline(app);
                self.follow(VecDeque::from([(app, Sequel::AddAttempt)]));
            }
            Err(reason @ Reason::Capacity(CapacityReason::NoLeafName { .. })) => {
                self.cluster.trace.decide(|| Step::Unanswered { app, reason: reason.clone() });
                (self.apps[app.0].stage, self.apps[app.0].mislaid) = (Life::Rejected, Some(reason));
            }
            Err(reason) => self.reject(app, reason),
        }
    }

    pub(super) fn reject(&mut self, app: AppId, reason: Reason) {
        self.cluster.trace.decide(|| Step::Rejected { app, reason });
        self.apps[app.0].stage = Life::Rejected;
        self.apps_ended += 1;
    }

    /// Ends the attempt, and the application with it.
    pub(super) fn finish(&mut self, app: AppId, outcome: Outcome) {
        self.apps[app.0].stage = Life::Finishing(outcome);
        self.follow(VecDeque::from([(app, Sequel::RemoveAttempt)]));
    }

    /// Acts on all that the scheduler has announced.
    #[inline]
    pub(super) fn settle(&mut self) {
        if !self.cluster.notices.is_empty() {
            self.follow(VecDeque::new());
        }
    }

    fn follow(&mut self, mut sequels: VecDeque<(AppId, Sequel)>) {
        loop {
            while let Some(notice) = self.cluster.notices.pop_front() {
                match notice {
                    Notice::WakeAt(time, timer) => self.plan(time, SimEvent::Timer(timer)),
                    Notice::AmGranted(container) => self.launch_am(container),
                    Notice::Ended(container, node, how) => {
                        sequels.extend(self.container_ended(container, node, how).map(|next| (container.app, next)));
                    }
                }
            }
            let Some((app, sequel)) = sequels.pop_front() else { return };
            sequels.extend(self.take(app, sequel).map(|next| (app, next)));
        }
    }

    fn take(&mut self, app: AppId, sequel: Sequel) -> Option<Sequel> {
        match (sequel, self.apps[app.0].stage) {
            (Sequel::AmLost, _) => Some(Sequel::RemoveAttempt),
            (Sequel::RemoveAttempt, stage) => {
                self.scheduler.remove_attempt(&mut self.cluster, app);
                Some(if matches!(stage, Life::Finishing(_)) { Sequel::RemoveApp } else { Sequel::AddAttempt })
            }
            (Sequel::AddAttempt, _) => {
                self.add_attempt(app);
                Some(Sequel::RequestForAm)
            }
            (Sequel::RequestForAm, _) => {
                if let Some(Err(reason)) = self.cluster[app].am_size.map(|_| self.scheduler.check_am(app)) {
                    self.cluster.trace.decide(|| Step::RequestRefused { app, reason });
                    self.apps[app.0].stage = Life::Finishing(Outcome::Failed);
                    return Some(Sequel::RemoveAttempt);
                }
                self.request_am(app);
                None
            }
            (Sequel::RemoveApp, stage) => {
                let outcome = if let Life::Finishing(outcome) = stage { outcome } else { Outcome::Killed };
                self.apps[app.0].stage = Life::Finished(outcome);
                self.apps_ended += 1;
                self.cluster.trace.decide(|| Step::Finished { app, outcome });
                if outcome == Outcome::Succeeded {
                    self.judge_deadline(app);
                }
                self.scheduler.remove_app(&mut self.cluster, app);
                self.cluster.retire(app);
                self.apps[app.0].am.retire();
                None
            }
        }
    }

    fn add_attempt(&mut self, app: AppId) {
        let attempt = self.cluster[app].attempt.number + 1;
        self.cluster[app].attempt = Attempt::new(attempt, self.now());
        self.apps[app.0].stage = Life::Accepted;
        if attempt > 1 {
            self.cluster.trace.decide(|| Step::Restarted { app, attempt });
        }
        self.scheduler.add_attempt(&mut self.cluster, app);
    }

    fn request_am(&mut self, app: AppId) {
        let (Some(rounded), Some(spec)) = (self.cluster[app].am_size, self.scenario.apps[app.0].am) else {
            return self.start_am(app, Time::ZERO);
        };
        // The ask is rounded again but not checked again, though the largest node may have gone.
        let size = self.scheduler.round_request(&self.cluster, app, rounded);
        let (key, request) = (RequestKey::AM, LocalizedRequest { count: 1, size, relax: true });
        self.scheduler.store_requests(&mut self.cluster, app, &[Request { key, places: vec![(ANY.into(), request)] }]);
        let headroom = self.scheduler.headroom(&mut self.cluster, app);
        self.cluster.trace.decide(|| Step::Asked { app, key, count: 1, asked: spec.size, size, headroom });
    }

    /// The ResourceManager collects an ApplicationMaster's container itself.
    fn launch_am(&mut self, container: ContainerId) {
        let app = container.app;
        if self.cluster.collect(app).contains(&container) {
            self.scheduler.headroom(&mut self.cluster, app);
            self.cluster.appoint_am(container);
            self.run_until(container, Time::NEVER);
            self.start_am(app, self.scenario.apps[app.0].am.map_or(Time::ZERO, |spec| spec.startup));
        }
    }

    fn start_am(&mut self, app: AppId, startup: Time) {
        self.apps[app.0].stage = Life::Starting;
        self.plan(self.now() + startup, SimEvent::Am(app, self.cluster[app].attempt.number));
    }

    fn container_ended(&mut self, container: ContainerId, node: NodeId, how: Ending) -> Option<Sequel> {
        if how != Ending::Done {
            self.stop_run(container, node);
        }
        let application = &mut self.apps[container.app.0];
        if how == Ending::AttemptEnded {
            return None;
        }
        if self.cluster[container.app].attempt.am != Some(container) {
            application.am.hear_of_end(container, how);
            return None;
        }
        Some(if matches!(application.stage, Life::Finishing(_)) { Sequel::RemoveAttempt } else { Sequel::AmLost })
    }
}
