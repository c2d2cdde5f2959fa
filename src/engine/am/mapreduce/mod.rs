//! MapReduce's ApplicationMaster.

use std::rc::Rc;

use super::AppMaster;
use crate::engine::model::AppId;
use crate::engine::spec::mapreduce::MapReduceSpec;

/// Where the job stands, for the page and for why-answers.
#[derive(Clone, Debug, PartialEq)]
pub struct MapReduceStatus {}

pub(super) fn create(_app: AppId, _job: &Rc<MapReduceSpec>) -> Box<dyn AppMaster> {
    todo!()
}
