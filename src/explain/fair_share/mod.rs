//! How a fair share is worked out, as a water level that rises: by Hadoop's rule, and by the textbook's.
//!
//! At a given level each queue gets its weight times the level, held between its minimum and its maximum. The level
//! rises until all is given out. The textbook's max-min fairness differs in one thing: demand is a maximum too.
//! Only memory is followed.

mod rounds;

pub use rounds::Round;

use crate::engine::model::{QueueId, SharedSort};
use crate::engine::scheduler::{Entitlement, Policy, QueueView, divide_memory};
use crate::engine::sim::Snapshot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Hadoop,
    Textbook,
}

/// How one parent's share is divided among its children.
#[derive(Clone, Debug, PartialEq)]
pub struct Division {
    pub parent: QueueId,
    /// The children that have a runnable application.
    pub claims: Vec<Claim>,
    /// The other children. They get nothing, whatever their minimum.
    pub inactive: Vec<QueueId>,
    /// Whether vcores are divided as well.
    pub is_drf: bool,
    hadoop: Filling,
    textbook: Filling,
}

/// Amounts are in MB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    pub queue: QueueId,
    pub weight: f32,
    pub minimum: i64,
    pub maximum: Option<i64>,
    /// What its applications hold and ask for.
    pub demand: i64,
}

/// What one rule comes to.
#[derive(Clone, Debug, PartialEq)]
pub struct Filling {
    /// The parent's own share by this rule.
    pub total: i64,
    /// Where the level stops, in MB for a weight of 1.
    pub level: f64,
    /// In the order of the claims.
    pub shares: Vec<i64>,
}

impl Rule {
    pub const BOTH: [Self; 2] = [Self::Hadoop, Self::Textbook];
}

impl Division {
    /// The one that gives the queue its share; for root, the one among its children. `None` unless the scheduler is Fair.
    ///
    /// It goes by the snapshot's queues and applications, which Fair itself does only at its next update pass.
    pub fn of(snapshot: &Snapshot, queue: QueueId) -> Option<Self> {
        let view = snapshot.queue(queue).filter(|view| matches!(view.entitlement, Entitlement::Fair { .. }))?;
        let parent = snapshot.queue(view.parent.unwrap_or(queue))?;
        let above = parent.parent.and_then(|_| Self::of(snapshot, parent.id));
        let (active, inactive): (Vec<_>, Vec<_>) =
            snapshot.children(parent.id).partition(|child| is_active(snapshot, child));
        let claims: Vec<Claim> = active.into_iter().filter_map(|child| Claim::of(snapshot, child)).collect();
        let [hadoop, textbook] = Rule::BOTH.map(|rule| {
            let total = above.as_ref().map_or(snapshot.total().memory(), |above| above.share(rule, parent.id));
            Filling::of(&claims, rule, total)
        });
        let inactive = inactive.iter().map(|child| child.id).collect();
        Some(Self { parent: parent.id, claims, inactive, is_drf: parent.policy == Policy::Drf, hadoop, textbook })
    }

    pub fn filling(&self, rule: Rule) -> &Filling {
        if rule == Rule::Hadoop { &self.hadoop } else { &self.textbook }
    }

    /// What a child ends up with.
    pub fn share(&self, rule: Rule, queue: QueueId) -> i64 {
        let place = self.claims.iter().position(|claim| claim.queue == queue);
        place.map_or(0, |place| self.filling(rule).shares[place])
    }

    /// What each claim has when the level has got this far, or has stopped before.
    pub fn shares_at(&self, rule: Rule, level: f64) -> Vec<i64> {
        match self.filling(rule) {
            end if level >= end.level => end.shares.clone(),
            _ => self.claims.iter().map(|claim| claim.share_at(rule, level).round() as i64).collect(),
        }
    }
}

impl Claim {
    fn of(snapshot: &Snapshot, queue: &QueueView) -> Option<Self> {
        let Entitlement::Fair { weight, minimum, .. } = queue.entitlement else { return None };
        let minimum = minimum.memory();
        let maximum = queue.maximum.map(|most| most.memory()).filter(|&most| most < snapshot.total().memory());
        Some(Self { queue: queue.id, weight, minimum, maximum, demand: demand(snapshot, queue) })
    }

    /// The least and the most that it can get.
    pub fn bounds(&self, rule: Rule) -> (i64, i64) {
        let maximum = self.maximum.unwrap_or(i64::MAX);
        let most = if rule == Rule::Textbook { maximum.min(self.demand) } else { maximum };
        (self.minimum.min(most), most)
    }

    /// The level at which its weight alone would give it this much. `None` if it has no weight.
    pub fn level_for(&self, amount: i64) -> Option<f64> {
        (self.weight > 0.0).then(|| amount as f64 / f64::from(self.weight))
    }

    fn share_at(&self, rule: Rule, level: f64) -> f64 {
        let (least, most) = self.bounds(rule);
        (f64::from(self.weight) * level).max(least as f64).min(most as f64)
    }
}

impl Filling {
    /// The shares are the scheduler's own, so they are rounded as it rounds them.
    fn of(claims: &[Claim], rule: Rule, total: i64) -> Self {
        let terms = claims.iter().map(|claim| (claim.weight, claim.bounds(rule)));
        Self { total, level: final_level(claims, rule, total), shares: divide_memory(total, terms) }
    }

    /// What nobody can take. Below zero if the minimums come to more than there is.
    pub fn left_over(&self) -> i64 {
        self.shares.iter().fold(self.total, |left, &share| left.saturating_sub(share))
    }
}

/// Hadoop finds it by bisection. Between two levels at which a queue starts or stops rising, the sum is a straight line.
fn final_level(claims: &[Claim], rule: Rule, total: i64) -> f64 {
    let given_at = |level: f64| claims.iter().map(|claim| claim.share_at(rule, level)).sum::<f64>();
    let corners = |claim: &Claim| {
        let (least, most) = claim.bounds(rule);
        [least, most.min(total.max(least))].map(|amount| claim.level_for(amount))
    };
    let mut levels: Vec<f64> = claims.iter().flat_map(corners).flatten().chain([0.0]).collect();
    levels.shared_sort_by(f64::total_cmp);
    let target = given_at(levels[levels.len() - 1]).min(total as f64);
    match levels.partition_point(|&level| given_at(level) < target) {
        0 => 0.0,
        above => {
            let (low, high) = (levels[above - 1], levels[above]);
            low + (high - low) * (target - given_at(low)) / (given_at(high) - given_at(low))
        }
    }
}

/// Hadoop: FSQueue#isActive
fn is_active(snapshot: &Snapshot, queue: &QueueView) -> bool {
    queue.apps.len() > queue.non_runnable || snapshot.children(queue.id).any(|child| is_active(snapshot, child))
}

/// What a child cannot have, because of its maximum, is no part of its parent's demand.
fn demand(snapshot: &Snapshot, queue: &QueueView) -> i64 {
    let runnable = queue.apps[..queue.apps.len() - queue.non_runnable].iter();
    let of_apps = runnable.filter_map(|app| snapshot.apps.get(app.0)).map(|app| {
        let pending = app.requests.iter().map(|request| request.size.memory().saturating_mul(request.count.into()));
        pending.fold(app.used.memory(), i64::saturating_add)
    });
    let capped = |child: &QueueView| demand(snapshot, child).min(child.maximum.map_or(i64::MAX, |most| most.memory()));
    of_apps.chain(snapshot.children(queue.id).map(capped)).fold(0, i64::saturating_add)
}
