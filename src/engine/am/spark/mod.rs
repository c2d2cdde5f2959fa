//! Spark's ApplicationMaster.

use std::rc::Rc;

use super::AppMaster;
use crate::engine::model::AppId;
use crate::engine::spec::spark::SparkSpec;

/// Where the job stands, for the page and for why-answers.
#[derive(Clone, Debug, PartialEq)]
pub struct SparkStatus {}

pub(super) fn create(_app: AppId, _job: &Rc<SparkSpec>) -> Box<dyn AppMaster> {
    todo!()
}
