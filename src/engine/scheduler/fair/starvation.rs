//! Who has been short for long enough to preempt: an application of its fair share, or a leaf of its minimum.

use super::Fair;
use crate::engine::config::fair::Policy;
use crate::engine::java::Heap;
use crate::engine::model::{AppId, Calculator, QueueId, Resource, Time};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::fair::{FairReason, FairStep, Share};

impl Fair {
    /// The starved applications, the least starved first.
    pub(super) fn find_starved(&mut self, cluster: &mut Cluster) -> Vec<AppId> {
        if let Err(reason) = self.check_preemption_applies(cluster) {
            self.report_all_short(cluster, &reason);
            return Vec::new();
        }
        let mut starved = Heap::default();
        for position in 0..self.queues.leaves.len() {
            let leaf = self.queues.leaves[position];
            let is_due =
                |app| !self.unmet_demand(cluster, app).is_zero() && cluster.now >= self.apps[app].cools_down_until;
            let apps = self.sorted_apps(cluster, leaf, is_due);
            let for_fair_share = self.starve_of_fair_share(cluster, &apps, &mut starved);
            let for_min_share = (self.min_share_starvation(cluster, leaf) - for_fair_share).non_negative();
            self.deal_min_share(cluster, leaf, &apps, for_min_share, &mut starved);
            if cluster.trace.wants_notes() {
                self.report_not_starved(cluster, leaf, &apps, &starved);
            }
        }
        std::iter::from_fn(|| starved.pop(|&a, &b| self.less_starved(a, b))).collect()
    }

    /// Whether it is below its whole fair share, or owed part of its queue's minimum.
    pub(super) fn is_short(&self, cluster: &Cluster, app: AppId) -> bool {
        self.is_below(cluster, app, cluster[app].attempt.used, self.apps[app].share)
            || !self.apps[app].owed_min_share.is_zero()
    }

    /// By memory, or under `drf` by the dominant share alone.
    pub(super) fn is_below(&self, cluster: &Cluster, app: AppId, used: Resource, share: Resource) -> bool {
        let total = cluster.nodes.total();
        let dominant = |amount: Resource| {
            let part = |amount: i64, total: i64| if total == 0 { 0.0 } else { amount as f64 / total as f64 };
            part(amount.memory(), total.memory()).max(part(amount.vcores(), total.vcores())).max(0.0)
        };
        match self.queues[cluster[app].queue].policy {
            Policy::Drf if total.is_zero() => Calculator::Dominant.compare(total, used, share).is_lt(),
            Policy::Drf => dominant(used) < dominant(share),
            Policy::Fair | Policy::Fifo => used.memory() < share.memory(),
        }
    }

    pub(super) fn owed(&self, app: AppId) -> Resource {
        self.apps[app].owed_fair_share + self.apps[app].owed_min_share
    }

    /// When starvation that has begun in a leaf will have lasted long enough.
    pub(super) fn starves_at(&self, cluster: &Cluster, leaf: QueueId) -> Option<Time> {
        self.check_preemption_applies(cluster).ok()?;
        let queue = &self.queues[leaf];
        let below_bar = queue.runnable.iter().filter(|&&app| self.is_below_bar(cluster, app));
        let of_fair_share = below_bar.map(|&app| self.apps[app].last_at_share + queue.terms.fair_share_timeout);
        let of_min_share =
            (!self.min_share_gap(leaf).is_zero()).then(|| queue.last_at_minimum + queue.terms.min_share_timeout);
        of_fair_share.chain(of_min_share).min().filter(|&time| time != Time::NEVER)
    }

    fn check_preemption_applies(&self, cluster: &Cluster) -> Result<(), FairReason> {
        let threshold = self.settings.preemption.as_ref().ok_or(FairReason::PreemptionOff)?.utilization_threshold;
        let (used, total) = (cluster.used, cluster.nodes.total());
        let parts = [used.memory() as f32 / total.memory() as f32, used.vcores() as f32 / total.vcores() as f32];
        let utilisation = parts[0].max(parts[1]).max(0.0);
        let is_known = !parts.iter().any(|part| part.is_nan());
        if is_known && utilisation > threshold {
            Ok(())
        } else {
            Err(FairReason::ClusterNotFull { utilisation, threshold })
        }
    }

    /// Stops at the first application that is not starved. Those after it keep their old amounts and clocks.
    fn starve_of_fair_share(&mut self, cluster: &mut Cluster, apps: &[AppId], starved: &mut Heap<AppId>) -> Resource {
        let mut total = Resource::ZERO;
        for &app in apps {
            let (used, due) = (cluster[app].attempt.used, self.fair_share_bar(cluster, app));
            let is_below = self.is_below(cluster, app, used, due);
            if !is_below {
                self.apps[app].last_at_share = cluster.now;
            }
            let waited = cluster.now - self.apps[app].last_at_share;
            let is_starved = is_below && waited >= self.queues[cluster[app].queue].terms.fair_share_timeout;
            let owed = if is_starved { (due - used).non_negative() } else { Resource::ZERO };
            self.apps[app].owed_fair_share = owed;
            if owed.is_zero() {
                break;
            }
            total += owed;
            self.enlist(app, starved);
            cluster.trace.note(|| FairStep::Starved { app, of: Share::Fair, used, due, waited, owed }.into());
        }
        total
    }

    /// Preemption restores only this much: a fraction of the share, and no more than is wanted.
    fn fair_share_bar(&self, cluster: &Cluster, app: AppId) -> Resource {
        let threshold = self.queues[cluster[app].queue].terms.fair_share_threshold;
        self.apps[app].share.scale(threshold).componentwise_min(self.apps[app].demand)
    }

    fn is_below_bar(&self, cluster: &Cluster, app: AppId) -> bool {
        self.is_below(cluster, app, cluster[app].attempt.used, self.fair_share_bar(cluster, app))
    }

    fn min_share_due(&self, leaf: QueueId) -> Resource {
        self.queues[leaf].terms.minimum.componentwise_min(self.queues[leaf].demand)
    }

    fn min_share_gap(&self, leaf: QueueId) -> Resource {
        (self.min_share_due(leaf) - self.queues[leaf].used).non_negative()
    }

    fn min_share_starvation(&mut self, cluster: &Cluster, leaf: QueueId) -> Resource {
        let (gap, queue) = (self.min_share_gap(leaf), &mut self.queues[leaf]);
        if gap.is_zero() {
            queue.last_at_minimum = cluster.now;
        }
        if cluster.now - queue.last_at_minimum < queue.terms.min_share_timeout { Resource::ZERO } else { gap }
    }

    /// Shares out what a leaf lacks among its applications, in their order.
    fn deal_min_share(
        &mut self,
        cluster: &mut Cluster,
        leaf: QueueId,
        apps: &[AppId],
        mut left: Resource,
        starved: &mut Heap<AppId>,
    ) {
        let queue = &self.queues[leaf];
        let (calculator, used, due) = (queue.policy.calculator(), queue.used, self.min_share_due(leaf));
        let waited = cluster.now - queue.last_at_minimum;
        for &app in apps {
            if left.is_zero() {
                self.apps[app].owed_min_share = Resource::ZERO;
                continue;
            }
            let wanted = (self.unmet_demand(cluster, app) - self.apps[app].owed_fair_share).non_negative();
            let owed = if calculator.compare(cluster.nodes.total(), wanted, left).is_gt() {
                // A Hadoop bug: it should get what is left, but gets all that it wants beyond that.
                (wanted - std::mem::take(&mut left)).non_negative()
            } else {
                left = (left - wanted).non_negative();
                wanted
            };
            self.apps[app].owed_min_share = owed;
            self.enlist(app, starved);
            if !owed.is_zero() {
                cluster.trace.note(|| FairStep::Starved { app, of: Share::Minimum, used, due, waited, owed }.into());
            }
        }
    }

    fn enlist(&self, app: AppId, starved: &mut Heap<AppId>) {
        if !starved.iter().any(|&other| other == app) {
            starved.push(app, |&a, &b| self.less_starved(a, b));
        }
    }

    /// Not a true order: the left one wins a tie, and loses if each is owed more of one resource.
    fn less_starved(&self, a: AppId, b: AppId) -> std::cmp::Ordering {
        if self.owed(a).fits_in(self.owed(b)) { std::cmp::Ordering::Less } else { std::cmp::Ordering::Greater }
    }

    /// The applications of a leaf that want more and could hope for preemption.
    fn short_apps(&self, cluster: &Cluster, leaf: QueueId) -> Vec<AppId> {
        let below_minimum = !self.min_share_gap(leaf).is_zero();
        let is_short = |&app: &AppId| self.apps[app].has_pending() && (below_minimum || self.is_short(cluster, app));
        self.queues[leaf].runnable.iter().copied().filter(is_short).collect()
    }

    fn report_all_short(&self, cluster: &mut Cluster, reason: &FairReason) {
        if cluster.trace.wants_notes() {
            for &leaf in &self.queues.leaves {
                for app in self.short_apps(cluster, leaf) {
                    cluster.trace.note(|| FairStep::NotYetStarved { app, reason: reason.clone() }.into());
                }
            }
        }
    }

    fn report_not_starved(&self, cluster: &mut Cluster, leaf: QueueId, checked: &[AppId], starved: &Heap<AppId>) {
        for app in self.short_apps(cluster, leaf) {
            if starved.iter().all(|&other| other != app) {
                let reason = self.why_not_starved(cluster, app, checked);
                cluster.trace.note(|| FairStep::NotYetStarved { app, reason }.into());
            }
        }
    }

    /// Reads off what the scan has just left behind.
    fn why_not_starved(&self, cluster: &Cluster, app: AppId, checked: &[AppId]) -> FairReason {
        let (leaf, books) = (cluster[app].queue, &self.apps[app]);
        let queue = &self.queues[leaf];
        let clock = |of, since: Time, timeout| match timeout {
            Time::NEVER => FairReason::NoTimeout { queue: leaf, of },
            _ => FairReason::TimeoutRunning { queue: leaf, of, waited: cluster.now - since, timeout },
        };
        let first = checked.first().copied().unwrap_or(app);
        let stopped_at =
            checked.iter().copied().find(|&other| self.apps[other].owed_fair_share.is_zero()).unwrap_or(first);
        let below_bar = self.is_below_bar(cluster, app);
        let by_minimum = !self.min_share_gap(leaf).is_zero()
            && (!below_bar || queue.terms.min_share_timeout < queue.terms.fair_share_timeout);
        // A pause is the reason only for one that would otherwise be starved.
        if cluster.now < books.cools_down_until && (below_bar || by_minimum) {
            FairReason::CoolingDown { left: books.cools_down_until - cluster.now }
        } else if by_minimum && cluster.now - queue.last_at_minimum < queue.terms.min_share_timeout {
            clock(Share::Minimum, queue.last_at_minimum, queue.terms.min_share_timeout)
        } else if by_minimum {
            FairReason::MinimumDealt { queue: leaf, first }
        } else if !below_bar {
            let (used, threshold) = (cluster[app].attempt.used, queue.terms.fair_share_threshold);
            FairReason::AboveThreshold { queue: leaf, used, due: self.fair_share_bar(cluster, app), threshold }
        } else if stopped_at != app && queue.terms.fair_share_timeout != Time::NEVER {
            FairReason::ScanStopped { at: stopped_at }
        } else {
            clock(Share::Fair, books.last_at_share, queue.terms.fair_share_timeout)
        }
    }
}
