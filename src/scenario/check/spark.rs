//! An application's `spark`, with the defaults of the scenario's settings filled in.

use super::{Defaults, Place};
use crate::engine::config::Problem;
use crate::engine::spec::{AmSpec, Work};
use crate::scenario::file::{AmEntry, SparkEntry};

/// `place` is the application's.
pub(super) fn check(
    _job: &SparkEntry,
    _am: AmEntry,
    _defaults: &Defaults,
    _place: &Place,
) -> Result<(AmSpec, Work), Problem> {
    todo!()
}
