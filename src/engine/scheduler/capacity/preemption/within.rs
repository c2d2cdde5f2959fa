//! Preemption within a queue: the leaf's usage is dealt out again among its applications, by priority or by user.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::Round;
use super::selection::{Debt, spare};
use crate::engine::config::capacity::{AppOrder, WithinQueueSettings};
use crate::engine::java::{HashTable, Heap, Tree};
use crate::engine::model::{AppId, ContainerId, Resource};
use crate::engine::scheduler::Cluster;
use crate::engine::scheduler::capacity::Capacity;
use crate::engine::scheduler::capacity::apps::UserId;
use crate::engine::scheduler::capacity::order::awaits_am;
use crate::engine::scheduler::capacity::queue::QueueRef;
use crate::engine::scheduler::capacity::users::Among;
use crate::engine::trace::capacity::{CapacityReason, CapacityStep};

/// One application's figures. None of them counts its ApplicationMaster.
#[derive(Clone, Copy, Debug)]
struct Claim {
    app: AppId,
    user: UserId,
    used: Resource,
    /// What earlier passes have selected.
    selected: Resource,
    ideal: Resource,
    /// How far it is below its ideal, and how far above.
    need: Resource,
    surplus: Resource,
    /// The part of the surplus that some application in need has a right to.
    due: Resource,
}

/// One user's figures. Only `masters` counts ApplicationMasters.
#[derive(Clone, Copy, Debug, Default)]
struct Holding {
    used: Resource,
    ams: Resource,
    limit: Resource,
    selected: Resource,
    dealt: Resource,
    /// Whether all that the user holds above the limit is due already.
    exhausted: bool,
}

struct Deal {
    leaf: QueueRef,
    /// The least deserving first.
    claims: Vec<Claim>,
    users: BTreeMap<UserId, Holding>,
}

impl Capacity {
    pub(super) fn select_within_queues(
        &mut self,
        cluster: &mut Cluster,
        round: &mut Round,
        settings: WithinQueueSettings,
    ) {
        let leaves = round.shares.contenders.clone();
        let mut deals: Vec<Deal> =
            leaves.into_iter().filter_map(|leaf| self.deal_out_leaf(cluster, round, leaf, settings)).collect();
        for container in round.selection.so_far() {
            // Hadoop credits each selected container to every application of its leaf.
            for deal in deals.iter_mut().filter(|deal| deal.leaf == self.apps[container.id.app].queue) {
                deal.claims.iter_mut().for_each(|claim| claim.due = self.credited(claim.due, container.size));
            }
        }
        for deal in deals.iter().filter(|deal| deal.claims.iter().any(|claim| !claim.due.is_zero())) {
            let queue = &self.queues[deal.leaf];
            if queue.settings.preemptable && queue.settings.preemptable_within {
                self.select_from_apps(cluster, round, deal, settings);
            } else {
                let reason = match queue.settings.preemptable {
                    true => CapacityReason::DisabledWithinQueue { queue: queue.id }.into(),
                    false => CapacityReason::PreemptionDisabled { queue: queue.id }.into(),
                };
                cluster.trace.note(|| CapacityStep::QueueSpared { queue: queue.id, reason }.into());
            }
        }
    }

    fn deal_out_leaf(
        &mut self,
        cluster: &mut Cluster,
        round: &Round,
        leaf: QueueRef,
        settings: WithinQueueSettings,
    ) -> Option<Deal> {
        let (measure, queue, share) = (self.measure, &self.queues[leaf], round.shares[leaf]);
        let apps = by_attempt_hash(cluster, &queue.leaf.pending, &queue.leaf.active);
        if apps.len() <= 1 {
            return None;
        }
        if queue.utilisation < settings.threshold {
            let reason =
                CapacityReason::BelowThreshold { utilisation: queue.utilisation, threshold: settings.threshold }.into();
            cluster.trace.note(|| CapacityStep::QueueSpared { queue: queue.id, reason }.into());
            return None;
        }
        let ams: Resource = queue.leaf.active.iter().map(|&app| self.apps[app].am).sum();
        let mut deal = Deal { leaf, claims: Vec::new(), users: self.holdings(leaf, &apps) };
        self.deal_to_apps(cluster, round, &mut deal, &apps, share.used - share.due - ams, settings);
        let allowed = share.guarantee.scale(settings.limit);
        let allowed = if measure.exceeds(allowed, share.due) { allowed - share.due } else { Resource::ZERO };
        self.find_surpluses(cluster, &mut deal, measure.min(allowed, round.selection.budget), settings);
        for needy in (0..deal.claims.len()).rev() {
            if measure.is_positive(deal.claims[needy].need) {
                (0..deal.claims.len()).for_each(|giver| self.match_need(&mut deal, needy, giver, settings));
            }
        }
        Some(deal)
    }

    /// Here the user limit is a share among all the leaf's users, asking or not.
    fn holdings(&mut self, leaf: QueueRef, apps: &[AppId]) -> BTreeMap<UserId, Holding> {
        let mut users: BTreeMap<UserId, Holding> =
            apps.iter().map(|&app| (self.apps[app].user, Holding::default())).collect();
        for &app in &self.queues[leaf].leaf.active {
            users.entry(self.apps[app].user).or_default().ams += self.apps[app].am;
        }
        for (&user, holding) in &mut users {
            holding.used = self.queues[leaf].leaf.users.used_by(user) - holding.ams;
            holding.limit = self.user_limit(leaf, user, Among::All) - holding.ams;
        }
        users
    }

    /// The most deserving application takes all that it holds and asks for, up to its user's limit; then the next.
    fn deal_to_apps(
        &self,
        cluster: &Cluster,
        round: &Round,
        deal: &mut Deal,
        apps: &[AppId],
        mut left: Resource,
        settings: WithinQueueSettings,
    ) {
        let measure = self.measure;
        let (mut heap, mut dealt) = (Heap::default(), Vec::new());
        apps.iter()
            .for_each(|&app| heap.push(app, |&a, &b| self.compare_claims(deal.leaf, &deal.users, settings, a, b)));
        while let Some(app) = heap.pop(|&a, &b| self.compare_claims(deal.leaf, &deal.users, settings, a, b)) {
            let (user, attempt, zero) = (self.apps[app].user, &cluster[app].attempt, Resource::ZERO);
            let used = attempt.used - if awaits_am(cluster, app) { zero } else { self.apps[app].am };
            let mut claim =
                Claim { app, user, used, selected: zero, ideal: zero, need: zero, surplus: zero, due: zero };
            let holding = deal.users.entry(user).or_default();
            if measure.all_positive(left) {
                claim.selected = round.selection.total_of(app);
                holding.selected += claim.selected;
                if measure.exceeds(holding.limit, holding.dealt) {
                    let kept = used - claim.selected;
                    claim.ideal = measure
                        .min(left, measure.min(kept + attempt.requests.pending(), holding.limit - holding.dealt));
                    claim.need = if measure.exceeds(claim.ideal, kept) { claim.ideal - kept } else { zero };
                    holding.dealt += claim.ideal;
                    left = (left - claim.ideal).non_negative();
                }
            }
            dealt.push(claim);
        }
        // Two users with equal memory but unequal vcores each rank after the other, so the order follows Java's tree.
        let reversed = |a: &Claim, b: &Claim| self.compare_claims(deal.leaf, &deal.users, settings, b.app, a.app);
        Tree::default().arrange(&dealt, reversed, |claim| deal.claims.push(*claim));
    }

    /// By priority and then age. Under `fair` ordering with `userlimit_first`, the user who holds least goes first.
    fn compare_claims(
        &self,
        leaf: QueueRef,
        users: &BTreeMap<UserId, Holding>,
        settings: WithinQueueSettings,
        a: AppId,
        b: AppId,
    ) -> Ordering {
        let order = if settings.protects_users { self.queues[leaf].settings.leaf.order } else { AppOrder::Fifo };
        if order == AppOrder::Fifo || self.apps[a].user == self.apps[b].user {
            return self.compare_apps(order, a, b).0;
        }
        match [a, b].map(|app| users[&self.apps[app].user].used) {
            [first, second] if first == second => a.cmp(&b),
            [first, second] if self.measure.exceeds(second, first) => Ordering::Less,
            _ => Ordering::Greater,
        }
    }

    fn find_surpluses(&self, cluster: &Cluster, deal: &mut Deal, mut allowed: Resource, settings: WithinQueueSettings) {
        let measure = self.measure;
        let margin = if settings.protects_users { self.startup.minimum_allocation } else { Resource::ZERO };
        for claim in &mut deal.claims {
            if measure.is_positive(allowed) && measure.is_positive(cluster[claim.app].attempt.used) {
                claim.surplus =
                    measure.min((claim.used - claim.ideal - claim.selected - margin).non_negative(), allowed);
                allowed = (allowed - claim.surplus).non_negative();
            }
        }
    }

    /// Makes some of the giver's surplus due to the needy application, if priority or the user limit justifies it.
    fn match_need(&self, deal: &mut Deal, needy: usize, giver: usize, settings: WithinQueueSettings) {
        let (measure, to, from) = (self.measure, deal.claims[needy], deal.claims[giver]);
        if !measure.is_positive(from.surplus) || !measure.exceeds(from.surplus, from.due) || to.need.is_zero() {
            return;
        }
        let holding = deal.users.entry(from.user).or_default();
        let (same_user, above_limit) = (to.user == from.user, measure.exceeds(holding.used, holding.limit));
        let priority = self.apps[from.app].priority.cmp(&self.apps[to.app].priority);
        if if same_user { priority.is_ge() } else { settings.protects_users && !above_limit } {
            return;
        }
        let mut available = from.surplus - from.due;
        if !same_user && priority.is_eq() && above_limit {
            let above =
                if holding.exhausted { Resource::ZERO } else { holding.used - holding.selected - holding.limit };
            if measure.exceeds(available, above) {
                (holding.exhausted, available) = (true, above);
            }
        }
        if measure.is_positive(available) {
            let matched = measure.min(to.need, available);
            deal.claims[needy].need -= matched;
            deal.claims[giver].due += matched;
        }
    }

    /// The debts are pooled, so the least deserving application may pay for all. ApplicationMasters are spared.
    fn select_from_apps(&self, cluster: &mut Cluster, round: &mut Round, deal: &Deal, settings: WithinQueueSettings) {
        let (measure, queue) = (self.measure, &self.queues[deal.leaf]);
        let shown = |amount: Resource| measure.counted(amount.non_negative());
        for claim in deal.claims.iter().rev() {
            cluster.trace.note(|| {
                CapacityStep::AppShare { app: claim.app, used: shown(claim.used), ideal: shown(claim.ideal) }.into()
            });
        }
        let mut debt = Debt::new(Some(deal.claims.iter().map(|claim| claim.due).sum()), settings.conservative);
        let mut taken: BTreeMap<UserId, Resource> = BTreeMap::new();
        for claim in deal.claims.iter().filter(|claim| !claim.due.is_zero()) {
            let (holding, taken) = (deal.users[&claim.user], taken.entry(claim.user).or_default());
            let reason = CapacityReason::AboveAppShare {
                queue: queue.id,
                app: claim.app,
                used: shown(claim.used),
                ideal: shown(claim.ideal),
            };
            for container in
                self.candidates(cluster, &round.selection, claim.app).into_iter().filter(|container| !container.is_am)
            {
                let (used, limit) = (holding.used + holding.ams - *taken, holding.limit + holding.ams);
                if debt.owed.is_none() {
                    return;
                }
                if settings.protects_users && !measure.exceeds(used - container.size, limit) {
                    let user = self.apps[claim.user].name.clone();
                    spare(
                        cluster,
                        container.id,
                        CapacityReason::UserProtected { user, used: shown(used), limit: shown(limit) },
                    );
                    break;
                }
                if round.selection.collect(cluster, &mut debt, container, &reason) {
                    *taken += container.size;
                }
            }
        }
    }
}

/// Hadoop copies the pending attempts into a hash set with room for them, and then adds the active ones.
fn by_attempt_hash(cluster: &Cluster, pending: &[AppId], active: &[AppId]) -> Vec<AppId> {
    let mut attempts = HashTable::with_buckets((pending.len() * 4 / 3 + 1).max(16));
    for &app in pending.iter().chain(active) {
        attempts.insert(ContainerId::for_attempt(app, cluster[app].attempt.number));
    }
    attempts.iter().map(|attempt| attempt.app).collect()
}
