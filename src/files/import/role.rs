//! Which of a cluster's files of settings a file is.

use super::Config;
use crate::engine::config::registry::{capacity, yarn};
use crate::engine::config::{QueueFile, base_name};

/// Files that lie beside `yarn-site.xml` and are for other programs.
const NOT_READ: [&str; 7] = [
    "hbase-site.xml",
    "hdfs-site.xml",
    "hive-site.xml",
    "httpfs-site.xml",
    "kms-site.xml",
    "mapred-site.xml",
    "tez-site.xml",
];

/// In the order in which a ResourceManager reads them. A later value wins. All but `Queues` are site files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    NotRead,
    /// `core-site.xml`, or any other that can only lend its variables.
    Common,
    YarnSite,
    ResourceTypes,
    /// It is mainly about queues. A site file may declare some too.
    Queues,
}

impl Role {
    /// A name that Hadoop looks for decides, and otherwise the content.
    pub fn of(name: &str, config: &Config) -> Self {
        let count = |prefix: &str| config.properties.iter().filter(|it| it.name.starts_with(prefix)).count();
        let is_mainly_queues = match config.queue_file() {
            Some(QueueFile::Allocations) => true,
            Some(QueueFile::Capacity) => 2 * count(capacity::PREFIX) >= config.properties.len(),
            None => false,
        };
        match base_name(name) {
            "yarn-site.xml" => Self::YarnSite,
            "resource-types.xml" => Self::ResourceTypes,
            "core-site.xml" => Self::Common,
            name if NOT_READ.contains(&name) => Self::NotRead,
            name if is_mainly_queues && !name.ends_with("-site.xml") => Self::Queues,
            _ if config.has_yarn_site_properties() => Self::YarnSite,
            _ if count(yarn::RESOURCE_TYPES_PREFIX) > 0 => Self::ResourceTypes,
            _ => Self::Common,
        }
    }
}
