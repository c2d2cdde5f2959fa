//! What Fair knows of each application's current attempt, beyond what every scheduler does.

use std::ops::{Index, IndexMut};

use crate::engine::model::{AppId, Resource};
use crate::engine::scheduler::Cluster;

/// Anyone may read it, but it changes only through [`Apps`].
///
/// Hadoop: FSAppAttempt
#[derive(Clone, Debug, Default)]
pub(super) struct FairApp {
    /// False once the attempt is removed.
    pub has_attempt: bool,
    /// Whether the limits on running applications have let it through.
    pub is_runnable: bool,
    pub has_pending: bool,
    /// Usage plus pending requests, as of the last update pass.
    pub demand: Resource,
    pub weight: f32,
    /// Orders it among the others as its name does.
    pub name_rank: u64,
    /// Its part of its queue's fair share, as of the last update pass.
    pub fair_share: Resource,
    /// The size of its first container, which is charged as its ApplicationMaster.
    pub am_resource: Option<Resource>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Apps(PerApp<FairApp>);

impl Apps {
    pub fn add_attempt(&mut self, app: AppId) {
        self.0.reset(app);
        let name_rank = rank_as_text(app.number() as u64);
        self.0[app] = FairApp { has_attempt: true, weight: 1.0, name_rank, ..FairApp::default() };
    }

    pub fn remove_attempt(&mut self, app: AppId) {
        self.0.reset(app);
    }

    /// What the last update pass saw it want, less what it has now.
    ///
    /// Hadoop: FSAppAttempt#getPendingDemand
    pub fn unmet_demand(&self, cluster: &Cluster, app: AppId) -> Resource {
        self[app].demand - cluster[app].attempt.used
    }

    /// Heartbeats pass over an application without it, so a new request can wait for the next update pass.
    pub fn has_unmet_demand(&self, cluster: &Cluster, app: AppId) -> bool {
        !self.unmet_demand(cluster, app).is_zero()
    }

    /// Whether its next container will be charged as its ApplicationMaster. An unmanaged one has none.
    pub fn awaits_am(&self, cluster: &Cluster, app: AppId) -> bool {
        self[app].am_resource.is_none() && cluster[app].am_size.is_some()
    }

    /// Hadoop: FSAppAttempt#updateDemand, #getWeight
    pub fn set_demand(&mut self, app: AppId, demand: Resource, size_based_weight: bool) {
        self.0[app].demand = demand;
        if size_based_weight {
            self.0[app].weight = ((demand.memory() as f64).ln_1p() / std::f64::consts::LN_2) as f32;
        }
    }

    pub fn set_fair_share(&mut self, app: AppId, fair_share: Resource) {
        self.0[app].fair_share = fair_share;
    }

    pub fn set_runnable(&mut self, app: AppId, is_runnable: bool) {
        self.0[app].is_runnable = is_runnable;
    }

    pub fn set_has_pending(&mut self, app: AppId, has_pending: bool) {
        self.0[app].has_pending = has_pending;
    }

    pub fn set_am_resource(&mut self, app: AppId, size: Resource) {
        self.0[app].am_resource = Some(size);
    }
}

impl Index<AppId> for Apps {
    type Output = FairApp;

    fn index(&self, app: AppId) -> &FairApp {
        &self.0[app]
    }
}

/// One value for each application that has had an attempt. Each part of Fair keeps its own.
#[derive(Clone, Debug, Default)]
pub(super) struct PerApp<T>(Vec<T>);

impl<T: Default> PerApp<T> {
    /// Gives the application the default value, whether or not it had one.
    pub fn reset(&mut self, app: AppId) {
        self.0.resize_with(self.0.len().max(app.0 + 1), T::default);
        self[app] = T::default();
    }
}

impl<T> Index<AppId> for PerApp<T> {
    type Output = T;

    fn index(&self, app: AppId) -> &T {
        &self.0[app.0]
    }
}

impl<T> IndexMut<AppId> for PerApp<T> {
    fn index_mut(&mut self, app: AppId) -> &mut T {
        &mut self.0[app.0]
    }
}

/// An application's name has its number padded to four digits, so as text 10000 comes before 9999.
fn rank_as_text(number: u64) -> u64 {
    let digits = number.max(1000).ilog10() + 1;
    number * 10_u64.pow(12 - digits) * 16 + u64::from(digits)
}

#[cfg(test)]
mod tests {
    use super::rank_as_text;

    #[test]
    fn application_names_compare_as_text() {
        let mut numbers = [9999, 10_000, 2, 1000, 1001, 10];
        numbers.sort_by_key(|&number| rank_as_text(number));
        assert_eq!(numbers, [2, 10, 1000, 10_000, 1001, 9999]);
    }
}
