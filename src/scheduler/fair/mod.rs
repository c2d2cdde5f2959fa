//! The Fair scheduler.

use super::{Cluster, Scheduler};
use crate::config::{Problem, Properties, Settings};

pub(super) fn start(_: &mut Cluster, _: &Settings, _: &Properties) -> Result<Box<dyn Scheduler>, Problem> {
    Err(crate::config::Origin::Nowhere.problem(crate::message!("not-built-yet")))
}
