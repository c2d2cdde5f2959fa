//! Preemption: warn the victims, kill them after a wait, and keep their space for the application that starved.

use std::collections::{BTreeMap, BTreeSet};

use super::Fair;
use super::lost_grants::LostGrants;
use super::turn::Answer;
use super::victims::Spared;
use crate::engine::model::{AppId, ContainerId, NodeId, Resource, Time};
use crate::engine::scheduler::{Cluster, Timer};
use crate::engine::trace::Ending;
use crate::engine::trace::fair::{FairReason, FairStep};

#[derive(Clone, Debug, Default)]
pub(super) struct Preemption {
    /// The live containers that have been warned.
    pub marked: BTreeSet<ContainerId>,
    pub lost_grants: LostGrants,
    /// On each node in order of arrival.
    pub earmarks: BTreeMap<NodeId, Vec<Earmark>>,
    warnings: BTreeMap<u32, Vec<ContainerId>>,
    warnings_given: u32,
}

/// Space that is being cleared on a node, and for whom.
#[derive(Clone, Copy, Debug)]
pub(super) struct Earmark {
    app: AppId,
    attempt: u32,
    amount: Resource,
}

impl Fair {
    pub(super) fn preempt_for(&mut self, cluster: &mut Cluster, starved: Vec<AppId>) {
        let Some(settings) = &self.settings.preemption else { return };
        let (kill_at, next_check) = (cluster.now + settings.wait_before_kill, cluster.now + settings.cool_down);
        for app in starved {
            let victims = self.warn_victims(cluster, app, kill_at);
            if !victims.is_empty() {
                self.preemption.warnings_given += 1;
                self.preemption.warnings.insert(self.preemption.warnings_given, victims);
                cluster.wake_at(kill_at, Timer::Kill(self.preemption.warnings_given));
            }
            // It cools down even if nothing was found.
            self.apps[app].cools_down_until = next_check;
        }
    }

    /// Kills without looking again at whether anyone still starves.
    pub(super) fn kill_warned(&mut self, cluster: &mut Cluster, warning: u32) {
        for id in self.preemption.warnings.remove(&warning).unwrap_or_default() {
            self.take_back(cluster, id, Ending::Preempted);
            if let Some(request) = self.preemption.lost_grants.take(cluster, id).filter(|_| self.apps[id.app].is_open) {
                self.store(cluster, id.app, &request);
            }
        }
    }

    /// Those for whom space was cleared go first, past the sorting, the blacklist and the limit per heartbeat.
    pub(super) fn serve_earmarks(&mut self, cluster: &mut Cluster, node: NodeId) {
        let Some(mut earmarks) = self.preemption.earmarks.remove(&node) else { return };
        earmarks.retain(|&Earmark { app, attempt, amount }| {
            let is_current = self.apps[app].is_open && cluster[app].attempt.number == attempt;
            let still_starved = is_current && self.is_short(cluster, app) && !self.owed(app).is_zero();
            if is_current && !still_starved {
                cluster.trace.note(|| FairStep::EarmarkDropped { app, node, amount }.into());
            }
            still_starved
        });
        if earmarks.is_empty() {
            return;
        }
        self.preemption.earmarks.insert(node, earmarks.clone());
        for Earmark { app, mut amount, .. } in earmarks {
            cluster.trace.note(|| FairStep::EarmarkServed { app, node, amount }.into());
            while !amount.is_zero() {
                let Some(Answer::Granted(size)) = self.take_turn(cluster, app, node) else { break };
                amount = (amount - size).non_negative();
            }
        }
    }

    /// Finds room for one container at a time.
    fn warn_victims(&mut self, cluster: &mut Cluster, app: AppId, kill_at: Time) -> Vec<ContainerId> {
        let (mut warned, mut spared) = (Vec::new(), Spared::new(cluster));
        let wanted = self.starved_requests(cluster, app);
        if wanted.is_empty() {
            self.report_too_little(cluster, app);
        }
        for (place, request) in wanted {
            for _ in 0..request.count {
                let found = self.find_victims(cluster, &place, request, &mut spared);
                spared.report(cluster, app);
                let size = request.size;
                let reason = match found {
                    None => FairReason::NoVictim { size },
                    Some((node, victims)) if victims.is_empty() => FairReason::RoomAlready { size, node },
                    Some((node, victims)) => {
                        victims.iter().for_each(|&victim| self.mark(cluster, victim, node, app, kill_at));
                        warned.extend(victims);
                        continue;
                    }
                };
                cluster.trace.note(|| FairStep::NothingToPreempt { app, reason }.into());
                break;
            }
        }
        warned
    }

    fn mark(&mut self, cluster: &mut Cluster, victim: ContainerId, node: NodeId, app: AppId, kill_at: Time) {
        let (size, owner) = (cluster[victim].size, &mut self.apps[victim.app]);
        owner.marked += size;
        let (keeps, share) = (cluster[victim.app].attempt.used - owner.marked, owner.share);
        self.preemption.marked.insert(victim);
        self.preemption.add_earmark(node, Earmark { app, attempt: cluster[app].attempt.number, amount: size });
        cluster.warn(
            victim,
            node,
            kill_at,
            FairReason::Victim { starved: app, owner: victim.app, keeps, share }.into(),
        );
    }

    fn report_too_little(&self, cluster: &mut Cluster, app: AppId) {
        if let Some(size) =
            cluster[app].attempt.requests.iter().map(|(_, request)| request.size).min_by_key(|size| size.memory())
        {
            let owed = self.owed(app);
            let reason = if owed.memory() < size.memory().max(1) {
                FairReason::LessThanAContainer { owed, size }
            } else {
                FairReason::RequestsOverlooked
            };
            cluster.trace.note(|| FairStep::NothingToPreempt { app, reason }.into());
        }
    }
}

impl Preemption {
    pub fn earmarked(&self, node: NodeId) -> Resource {
        self.earmarks.get(&node).into_iter().flatten().map(|earmark| earmark.amount).sum()
    }

    pub fn has_earmark(&self, cluster: &Cluster, app: AppId, node: NodeId) -> bool {
        let mut earmarks = self.earmarks.get(&node).into_iter().flatten();
        earmarks.any(|earmark| (earmark.app, earmark.attempt) == (app, cluster[app].attempt.number))
    }

    /// Any grant to the application on this node counts against what was cleared for it.
    pub fn use_earmark(&mut self, granted: ContainerId, node: NodeId, size: Resource) {
        let Some(earmarks) = self.earmarks.get_mut(&node) else { return };
        earmarks.retain_mut(|earmark| {
            if (earmark.app, earmark.attempt) == (granted.app, granted.attempt) {
                earmark.amount = (earmark.amount - size).non_negative();
            }
            !earmark.amount.is_zero()
        });
    }

    fn add_earmark(&mut self, node: NodeId, new: Earmark) {
        let earmarks = self.earmarks.entry(node).or_default();
        match earmarks.iter_mut().find(|earmark| (earmark.app, earmark.attempt) == (new.app, new.attempt)) {
            Some(earmark) => earmark.amount += new.amount,
            None => earmarks.extend(Some(new).filter(|new| !new.amount.is_zero())),
        }
    }
}
