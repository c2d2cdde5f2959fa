//! The words for what a container of a MapReduce or Spark job is for.

use crate::engine::model::{Label, Message, Role};
use crate::message;

/// The name by which a message chooses its wording.
pub(crate) fn role_name(role: Option<Role>) -> &'static str {
    match role {
        Some(Role::Map) => "map",
        Some(Role::Reduce) => "reduce",
        Some(Role::Driver) => "driver",
        Some(Role::Executor) => "executor",
        None => "none",
    }
}

/// Such as "map 3".
pub fn label(label: Label) -> Message {
    message!("label-of-container", role = role_name(Some(label.role)), number = label.number)
}

/// Such as "m3", where there is little room.
pub fn short_label(label: Label) -> Message {
    message!("label-of-container-short", role = role_name(Some(label.role)), number = label.number)
}

/// Such as "3 maps".
pub fn counted(role: Role, count: u32) -> Message {
    message!("role-counted", role = role_name(Some(role)), count = count)
}

/// Such as "maps".
pub fn plural(role: Role) -> Message {
    message!("role-plural", role = role_name(Some(role)))
}
