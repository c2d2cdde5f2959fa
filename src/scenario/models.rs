//! The fields of nodes and tasks that only the models read.

use std::ops::RangeInclusive;

use super::json::Field;
use super::read::{AMOUNT, MILLIS};
use crate::engine::config::Problem;
use crate::engine::model::Time;
use crate::engine::spec::{MemoryUse, NodeTraits, TaskTraits};
use crate::message;

impl NodeTraits {
    pub(super) fn read(node: &Field) -> Result<Self, Problem> {
        let read =
            |name, range, default| Ok(node.get(name).optional(|field| number(field, name, range))?.unwrap_or(default));
        Ok(Self { speed: read("speed", 0.001..=1000.0, 1.0)?, failures: read("failures", 0.0..=1.0, 0.0)? })
    }
}

impl TaskTraits {
    pub(super) fn read(group: &Field) -> Result<Self, Problem> {
        let mut uses = group.get("uses").each(memory_use)?;
        uses.sort_by_key(|stretch| stretch.from);
        Ok(Self {
            estimate: group.get("estimate").optional(time)?,
            phases: group.get("phases").optional(phases)?,
            cores: group.get("cores").optional(|cores| number(cores, "cores", 0.01..=1024.0))?,
            uses,
        })
    }
}

pub(super) fn time(field: &Field) -> Result<Time, Problem> {
    field.whole(MILLIS).map(Time::from_millis)
}

fn memory_use(stretch: &Field) -> Result<MemoryUse, Problem> {
    stretch.allow(&["from", "memory", "virtual"])?;
    let physical = stretch.required("memory")?.whole(AMOUNT)?;
    Ok(MemoryUse {
        from: stretch.get("from").optional(time)?.unwrap_or_default(),
        physical,
        mapped: stretch.get("virtual").optional(|mapped| mapped.whole(AMOUNT))?.unwrap_or(physical),
    })
}

fn phases(list: &Field) -> Result<[f64; 3], Problem> {
    let parts = list.each(|part| number(part, "phases", 0.001..=1e9))?;
    let parts: [f64; 3] = parts.try_into().map_err(|_| list.problem(message!("model-three-phases")))?;
    Ok(parts.map(|part| part / parts.iter().sum::<f64>()))
}

fn number(field: &Field, name: &str, range: RangeInclusive<f64>) -> Result<f64, Problem> {
    let (text, least, most) = (field.text()?, range.start().to_string(), range.end().to_string());
    let wrong = || field.problem(message!("model-bad-number", name = name, value = &text, least = least, most = most));
    text.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(wrong)
}
