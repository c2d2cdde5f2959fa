//! An application's `mapreduce`, with the defaults of the scenario's settings filled in.

use super::{Defaults, Place};
use crate::engine::config::Problem;
use crate::engine::spec::{AmSpec, Work};
use crate::scenario::file::{AmEntry, MapReduceEntry};

/// `place` is the application's.
pub(super) fn check(
    _job: &MapReduceEntry,
    _am: AmEntry,
    _defaults: &Defaults,
    _place: &Place,
) -> Result<(AmSpec, Work), Problem> {
    todo!()
}
