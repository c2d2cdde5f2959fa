//! CPU decides speed: how a node's cores are shared among the tasks that want them. A vcore is one core.

use super::Execution;
use crate::engine::config::models::CpuIsolation;
use crate::engine::model::{SharedSort, Time};
use crate::engine::trace::models::{CoreShare, ModelStep};

/// Sets each task's pace, and gives a step if one has been slowed.
pub(super) fn share(mut tasks: Vec<&mut Execution>, cores: i64, mode: CpuIsolation, now: Time) -> Option<ModelStep> {
    tasks.retain(|task| task.spec.traits.cores.is_some());
    let claim = |task: &&mut Execution| {
        let wants = task.spec.traits.cores.unwrap_or_default();
        CoreShare { attempt: task.attempt, vcores: task.size.vcores().max(1), wants, gets: 0.0 }
    };
    let mut shares: Vec<CoreShare> = tasks.iter().map(claim).collect();
    divide(&mut shares, cores.max(1) as f64, mode);

    let mut slowed = Vec::new();
    for (task, share) in tasks.iter_mut().zip(&shares) {
        let pace = share.gets / share.wants;
        if (pace - task.pace).abs() > 1e-9 {
            slowed.extend((pace < task.pace).then_some(*share));
            task.set_pace(now, pace);
        }
    }
    let part_of_booking = |share: &CoreShare| share.gets / share.wants.min(share.vcores as f64);
    let slowed = slowed.into_iter().min_by(|a, b| part_of_booking(a).total_cmp(&part_of_booking(b)))?;
    let greed = |share: &CoreShare| share.wants / share.vcores as f64;
    let greedy = shares.iter().copied().filter(|share| greed(share) > 1.0).max_by(|a, b| greed(a).total_cmp(&greed(b)));
    Some(ModelStep::CoresShared { mode, cores, wanted: shares.iter().map(|share| share.wants).sum(), slowed, greedy })
}

/// Shares by weight, and passes on what a task cannot use.
fn divide(shares: &mut [CoreShare], mut cores: f64, mode: CpuIsolation) {
    let weight = |share: &CoreShare| if mode == CpuIsolation::None { share.wants } else { share.vcores as f64 };
    let most = |share: &CoreShare| {
        if mode == CpuIsolation::Strict { share.wants.min(share.vcores as f64) } else { share.wants }
    };
    let mut weights: f64 = shares.iter().map(weight).sum();
    let mut modest_first: Vec<&mut CoreShare> = shares.iter_mut().collect();
    modest_first.shared_sort_by(|a, b| (most(a) / weight(a)).total_cmp(&(most(b) / weight(b))));
    for share in modest_first {
        share.gets = most(share).min(cores * weight(share) / weights);
        (cores, weights) = (cores - share.gets, weights - weight(share));
    }
}
