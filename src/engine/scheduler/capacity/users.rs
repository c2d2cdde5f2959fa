//! The users of one leaf, and the limit on what each may hold.

use std::collections::{BTreeMap, BTreeSet};

use super::Capacity;
use super::apps::UserId;
use super::measure::Measure;
use super::queue::QueueRef;
use crate::engine::java::HashTable;
use crate::engine::model::{AppId, Resource};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct User {
    /// Containers and reservations.
    pub used: Resource,
    pub ams: Resource,
    pub active_apps: i32,
    pub pending_apps: i32,
    pub weight: f32,
    cluster_share: f32,
}

/// Sums of `f32` are taken in Hadoop's hash order, since their rounding can move a limit by a whole container.
#[derive(Clone, Debug)]
pub(super) struct Users {
    users: BTreeMap<UserId, User>,
    all: HashTable<UserId>,
    /// Those with outstanding asks.
    active: HashTable<UserId>,
    asking_apps: BTreeMap<UserId, BTreeSet<AppId>>,
    active_used: Resource,
    active_weight: f32,
    all_weight: f32,
    /// A running sum of changes in each user's share of the cluster.
    cluster_share: f32,
    /// How many had nothing but pending applications when a limit was last worked out.
    only_pending: usize,
    /// The limit for a weight of 1, by [`Among`], until something changes.
    limits: [Option<Resource>; 2],
    /// Who has been refused under those limits, and with how much reserved. They are not checked again meanwhile.
    pub refusals: BTreeMap<UserId, Resource>,
    /// Whether each has passed under those limits, and no active application of theirs has an ask.
    pub are_idle: bool,
}

/// Whom a leaf is shared among. Heartbeats count the active users; preemption within a queue counts all.
#[derive(Clone, Copy, Debug)]
pub(super) enum Among {
    Active,
    All,
}

impl Default for Users {
    fn default() -> Self {
        Self {
            users: BTreeMap::new(),
            all: HashTable::concurrent(),
            active: HashTable::new(),
            asking_apps: BTreeMap::new(),
            active_used: Resource::ZERO,
            active_weight: 0.0,
            all_weight: 0.0,
            cluster_share: 0.0,
            only_pending: 0,
            limits: [None; 2],
            refusals: BTreeMap::new(),
            are_idle: false,
        }
    }
}

impl Users {
    pub fn get(&self, user: UserId) -> Option<&User> {
        self.users.get(&user)
    }

    pub fn iter(&self) -> impl Iterator<Item = (UserId, &User)> {
        self.users.iter().map(|(&id, user)| (id, user))
    }

    pub fn used_by(&self, user: UserId) -> Resource {
        self.get(user).map_or(Resource::ZERO, |user| user.used)
    }

    /// The users that the AM limit is shared among.
    pub fn contenders(&self) -> usize {
        self.asking_apps.len() + self.only_pending
    }

    pub fn remove(&mut self, user: UserId) {
        self.users.remove(&user);
        self.all.remove(&user);
        self.active.remove(&user);
        self.sum_weights();
    }

    /// The application has no asks left. Its user stays active while another one has.
    pub fn stop_asking(&mut self, user: UserId, app: AppId) {
        let Some(apps) = self.asking_apps.get_mut(&user) else { return };
        apps.remove(&app);
        if apps.is_empty() {
            self.asking_apps.remove(&user);
            self.forget_limits();
            if self.active.remove(&user) {
                self.active_used -= self.used_by(user);
                self.sum_weights();
            }
        }
    }

    pub fn set_weights(&mut self, weight_of: impl Fn(UserId) -> f32) {
        self.users.iter_mut().for_each(|(&id, user)| user.weight = weight_of(id));
        self.sum_weights();
        self.forget_limits();
    }

    /// Sums the users' shares afresh, after the cluster has changed.
    pub fn measure_again(&mut self, measure: Measure) {
        self.users
            .values_mut()
            .for_each(|user| user.cluster_share = measure.calculator.ratio(user.used, measure.whole));
        self.cluster_share = self.sum(&self.all, |user| user.cluster_share);
    }

    pub fn forget_limits(&mut self) {
        self.limits = [None; 2];
        self.refusals.clear();
        self.are_idle = false;
    }

    fn sum_weights(&mut self) {
        self.are_idle = false;
        self.active_weight = self.sum(&self.active, |user| user.weight);
        self.all_weight = self.sum(&self.all, |user| user.weight);
    }

    fn sum(&self, users: &HashTable<UserId>, value: fn(&User) -> f32) -> f32 {
        users.iter().filter_map(|&user| self.get(user)).fold(0.0, |sum, user| sum + value(user))
    }
}

impl Capacity {
    /// The most that a user may hold and still be given one more container.
    pub(super) fn user_limit(&mut self, leaf: QueueRef, user: UserId, among: Among) -> Resource {
        if self.queues[leaf].leaf.users.limits[among as usize].is_none() {
            let limit = self.limit_per_weight(leaf, among);
            let users = &mut self.queues[leaf].leaf.users;
            users.limits[among as usize] = Some(limit);
            users.only_pending =
                users.users.values().filter(|user| user.pending_apps > 0 && user.active_apps <= 0).count();
        }
        self.peek_user_limit(leaf, user, among)
    }

    /// The same, without the side effects that a later activation could notice.
    pub(super) fn peek_user_limit(&self, leaf: QueueRef, user: UserId, among: Among) -> Resource {
        let users = &self.queues[leaf].leaf.users;
        let limit = users.limits[among as usize].unwrap_or_else(|| self.limit_per_weight(leaf, among));
        self.round_down(limit.scale(users.get(user).map_or(1.0, |user| user.weight)))
    }

    /// An even share of the leaf, but at least the minimum percentage, and at most the guarantee times the factor.
    fn limit_per_weight(&self, leaf: QueueRef, among: Among) -> Resource {
        let (measure, calculator, minimum) = (self.measure, self.measure.calculator, self.startup.minimum_allocation);
        let (queue, users) = (&self.queues[leaf], &self.queues[leaf].leaf.users);
        let guarantee = measure.max(queue.guarantee, minimum);
        let consumed = calculator.scale_up(measure.whole, users.cluster_share, minimum);
        let leaf_size = if measure.exceeds(guarantee, consumed) { guarantee } else { consumed + minimum };
        let (shared, weights) = match among {
            Among::Active => (users.active_used + minimum, users.active_weight),
            Among::All => (leaf_size, users.all_weight),
        };
        let each = |amount, change: &dyn Fn(i64) -> i64| calculator.combine(amount, amount, |amount, _| change(amount));
        let even_share =
            each(shared, &|amount| if weights == 0.0 { 0 } else { (amount as f32 / weights).ceil() as i64 });
        let at_least =
            each(leaf_size.scale(queue.settings.leaf.user_limit_percent), &|amount| amount.wrapping_add(99) / 100);
        calculator.round_up(measure.min(measure.max(even_share, at_least), self.user_ceiling(leaf)), minimum)
    }

    /// The guarantee times `user-limit-factor`.
    pub(super) fn user_ceiling(&self, leaf: QueueRef) -> Resource {
        let queue = &self.queues[leaf];
        self.measure.max(queue.guarantee, self.startup.minimum_allocation).scale(queue.settings.leaf.user_limit_factor)
    }

    /// The user's entry in the leaf, made if there is none.
    pub(super) fn user_in(&mut self, leaf: QueueRef, user: UserId) -> &mut User {
        let queue = &mut self.queues[leaf];
        let users = &mut queue.leaf.users;
        if users.all.insert(user) {
            let weight = queue.settings.user_weights.get(&self.apps[user].name).copied().unwrap_or(1.0);
            users.users.insert(user, User { weight, ..User::default() });
            users.sum_weights();
        }
        users.users.entry(user).or_default()
    }

    /// The application has begun to ask. That makes its user active, unless all their applications are pending.
    pub(super) fn start_asking(&mut self, leaf: QueueRef, app: AppId) {
        let user = self.apps[app].user;
        let users = &self.queues[leaf].leaf.users;
        if users.get(user).is_some_and(|user| user.active_apps <= 0) {
            return;
        }
        if !users.asking_apps.contains_key(&user) {
            let used = self.user_in(leaf, user).used;
            let users = &mut self.queues[leaf].leaf.users;
            users.forget_limits();
            if users.active.insert(user) {
                users.active_used += used;
                users.sum_weights();
            }
        }
        self.queues[leaf].leaf.users.asking_apps.entry(user).or_default().insert(app);
    }

    /// Adds to what a user holds. The change can be negative.
    pub(super) fn charge_user(&mut self, leaf: QueueRef, id: UserId, change: Resource) {
        let measure = self.measure;
        let user = self.user_in(leaf, id);
        user.used += change;
        let share = measure.calculator.ratio(user.used, measure.whole);
        let growth = share - std::mem::replace(&mut user.cluster_share, share);
        let users = &mut self.queues[leaf].leaf.users;
        users.cluster_share += growth;
        if users.active.contains(&id) {
            users.active_used += change;
        }
        users.forget_limits();
        if self.startup.user_metrics {
            self.user_limit(leaf, id, Among::Active);
        }
    }
}
