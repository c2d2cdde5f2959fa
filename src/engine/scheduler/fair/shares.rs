//! Dividing one resource by weight, within minimums and maximums.
//!
//! Think of a water level: each share is its weight times the level, held between its bounds.
//! The level is raised until the shares add up to what there is. Demand plays no part.

use crate::engine::config::fair::Policy;
use crate::engine::model::{Resource, ResourceType};

const BISECTIONS: usize = 25;

/// What a queue or an application brings to a division.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Claim {
    pub weight: f32,
    pub minimum: Resource,
    /// Zero for one that takes no part.
    pub maximum: Resource,
    /// The outcome. `fair` divides memory only, and leaves the vcores as they were.
    pub share: Resource,
}

/// A division and its outcome. From one update pass to the next it is usually the same.
#[derive(Clone, Debug, Default)]
pub(super) struct Division {
    policy: Policy,
    total: Resource,
    claims: Vec<Claim>,
}

impl Division {
    /// Gives the claims with their shares.
    pub fn redo(&mut self, policy: Policy, total: Resource, claims: impl Iterator<Item = Claim> + Clone) -> &[Claim] {
        if (policy, total) != (self.policy, self.total) || !claims.clone().eq(self.claims.iter().copied()) {
            *self = Self { policy, total, claims: claims.collect() };
            divide(policy, total, &mut self.claims);
        }
        &self.claims
    }
}

pub(super) fn divide(policy: Policy, total: Resource, claims: &mut [Claim]) {
    divide_one(total, claims, ResourceType::Memory);
    if policy == Policy::Drf {
        divide_one(total, claims, ResourceType::Vcores);
        // Only an absurd weight gets this far.
        claims
            .iter_mut()
            .for_each(|claim| claim.share[ResourceType::Vcores] = claim.share.vcores().min(i32::MAX.into()));
    }
}

fn divide_one(total: Resource, claims: &mut [Claim], kind: ResourceType) {
    let of = |amount: Resource| amount[kind];
    let fixed_share = |claim: &Claim| match (of(claim.maximum) <= 0, claim.weight <= 0.0) {
        (true, _) => Some(0),
        (false, true) => Some(of(claim.minimum)),
        (false, false) => None,
    };
    let share_at = |claim: &Claim, level: f64| {
        (f64::from(claim.weight) * level).clamp(of(claim.minimum) as f64, of(claim.maximum) as f64) as i64
    };
    let flexible = claims.iter().filter(|claim| fixed_share(claim).is_none());
    let left = of(total).saturating_sub(sum(claims.iter().filter_map(fixed_share))).max(0);
    let target = left.min(sum(flexible.clone().map(|claim| of(claim.maximum))));
    let level = find_level(target, |level| sum(flexible.clone().map(|claim| share_at(claim, level))));
    for claim in claims {
        claim.share[kind] = fixed_share(claim).unwrap_or_else(|| share_at(claim, level));
    }
}

/// The search ends on the high side, so the shares can total a little more than the target.
fn find_level(target: i64, total_at: impl Fn(f64) -> i64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0_f64);
    // A weight that is not a number never gets there, and would hang Hadoop.
    while total_at(high) < target && high.is_finite() {
        high *= 2.0;
    }
    for _ in 0..BISECTIONS {
        let middle = (low + high) / 2.0;
        match total_at(middle) {
            total if total == target => return middle,
            total if total < target => low = middle,
            _ => high = middle,
        }
    }
    high
}

fn sum(amounts: impl Iterator<Item = i64>) -> i64 {
    amounts.fold(0, i64::saturating_add)
}
