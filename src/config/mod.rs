//! Hadoop's files in, typed settings out.

mod acl;
pub mod capacity;
pub mod fair;
mod problem;
mod properties;
mod settings;
mod text;
mod unsimulated;
mod xml;
mod yarn;

pub use acl::{Acl, User};
pub use problem::{Origin, Problem};
pub use properties::Properties;
pub use settings::{CAPACITY, ConfigKind, Edit, QueueEdit, Settings};
pub use text::decode_unicode;
pub use unsimulated::unsimulated;
pub use xml::Element;
pub use yarn::{SchedulerKind, YarnSettings};
