//! Hadoop's files in, typed settings out.

mod acl;
pub mod allow_list;
pub(crate) mod capacity;
mod delay;
mod entities;
pub(crate) mod fair;
mod file;
pub mod models;
mod problem;
mod properties;
mod queue_file;
pub mod registry;
mod section;
mod settings;
mod units;
mod unsimulated;
mod version;
mod xml;
pub(crate) mod xml_text;
mod yarn;

pub(crate) use acl::{Acl, User};
pub(crate) use delay::delay_settings;
pub(crate) use file::{Encoding, MAX_MEGABYTES, MAX_TRACE_MEGABYTES, with_plain_spaces};
pub use file::{File, base_name, check_file_size, check_scenario_size, declares_latin, decode_file};
pub use models::Models;
pub use problem::{Origin, Problem};
pub use properties::Properties;
pub(crate) use properties::{INCLUDE, Property, variables_in};
pub use queue_file::QueueFile;
pub use section::Section;
pub use settings::{CAPACITY, Edit, QueueEdit, Settings};
pub(crate) use settings::{MAX_QUEUES, is_tag};
pub(crate) use unsimulated::unsimulated;
pub use version::HadoopVersion;
pub use xml::Element;
pub(crate) use yarn::{ACLS_ENABLED, YarnSettings};
