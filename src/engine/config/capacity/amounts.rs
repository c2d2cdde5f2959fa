//! Capacity's two spellings of an amount of resources.

use super::Section;
use crate::engine::config::registry::{Setting, yarn};
use crate::engine::config::units::{MEBIBYTE, in_multiples_of};
use crate::engine::config::{Behaviour, Problem, Properties};
use crate::engine::java;
use crate::engine::model::{Resource, ResourceType};

/// The items of `[memory=4096,vcores=4]`, or `None` if the text is not in that style.
pub(super) fn bracketed(text: &str) -> Option<&str> {
    let items = text.strip_suffix('\n').unwrap_or(text).strip_prefix('[')?.strip_suffix(']')?;
    let allowed = |c: char| c.is_ascii_alphanumeric() || "_.,-= /".contains(c);
    (!items.is_empty() && items.chars().all(allowed)).then_some(items)
}

/// A capacity given as absolute resources. It is zero if given otherwise, or without memory.
pub(super) fn absolute(section: &Section, setting: &Setting) -> Result<Resource, Problem> {
    let mut amount = Resource::ZERO;
    for item in section.text(setting).and_then(bracketed).unwrap_or_default().trim().split(',') {
        let mut sides = item.trim_end_matches('=').split('=');
        let (Some(resource), Some(value)) = (sides.next(), sides.next()) else { continue };
        let component = match resource.trim() {
            "memory" | "memory-mb" => &mut amount[ResourceType::Memory],
            "vcores" => &mut amount[ResourceType::Vcores],
            _ => continue,
        };
        // Such an item is a part of a vector.
        if value.ends_with('w') && !section.properties.version.has(Behaviour::CapacitiesAreOnlyPercentOrAbsolute) {
            continue;
        }
        *component = with_unit(value).ok_or_else(|| section.bad_value(setting, "capacity-bad-absolute"))?;
    }
    Ok(if amount.memory() == 0 { Resource::ZERO } else { amount })
}

/// A number with an optional unit, in MB.
fn with_unit(text: &str) -> Option<i64> {
    let digits = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    in_multiples_of(MEBIBYTE, java::parse_long(digits)?, &text[digits.len()..])
}

/// A `maximum-allocation` such as `memory-mb=4096,vcores=2`. What it leaves out is 0.
pub(super) fn listed(text: &str, other_resources: &[&str]) -> Option<Resource> {
    let mut amount = Resource::ZERO;
    for item in java::trim(text).trim_end_matches(',').split(',') {
        let (resource, value) = java::trim(item).split_once('=')?;
        let (digits, unit) = value.split_at(value.find(|c: char| !c.is_ascii_digit()).unwrap_or(value.len()));
        let number = java::parse_long(digits)?;
        let megabytes = match unit.strip_prefix(' ').unwrap_or(unit) {
            "" if resource == "memory" => number >> 20,
            "" | "M" | "m" => number,
            "G" | "g" => number.checked_mul(1024)?,
            _ => return None,
        };
        match resource {
            "memory" | "memory-mb" => amount[ResourceType::Memory] = megabytes,
            "vcores" => amount[ResourceType::Vcores] = number,
            "gpu" | "fpga" if other_resources.contains(&format!("yarn.io/{resource}").as_str()) => {}
            _ if other_resources.contains(&resource) => {}
            _ => return None,
        }
    }
    Some(amount)
}

/// The resource types that are declared besides memory and vcores.
pub(super) fn other_resources(properties: &Properties) -> Vec<&str> {
    let mut names = properties.global().list(yarn::RESOURCE_TYPES);
    names.retain(|name| !matches!(*name, "memory-mb" | "vcores"));
    names
}
