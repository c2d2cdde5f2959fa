//! Which of the files that were given one ResourceManager would read together.

use super::Finding;
use crate::engine::config::{CAPACITY, File, Origin, Problem, Settings, base_name};
use crate::engine::scheduler::SchedulerKind;
use crate::files::import;
use crate::files::import::Config;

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

/// A file of settings that could be read, if need be after a repair.
pub(super) struct Given<'a> {
    pub file: &'a File,
    pub config: Config,
    /// Why Hadoop could not read it.
    pub unreadable: Option<Finding>,
    pub role: Role,
}

/// In the order in which a ResourceManager reads them. A later value wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    NotRead,
    /// `core-site.xml`, or any other that can only lend its variables.
    Common,
    YarnSite,
    ResourceTypes,
    Queues,
}

impl Role {
    pub fn of(file: &File, config: &Config) -> Self {
        let has_resource_types = config.properties.iter().any(|it| it.name.starts_with("yarn.resource-types"));
        match base_name(&file.name) {
            _ if config.queues_for().is_some() => Self::Queues,
            "yarn-site.xml" => Self::YarnSite,
            "resource-types.xml" => Self::ResourceTypes,
            "core-site.xml" => Self::Common,
            name if NOT_READ.contains(&name) => Self::NotRead,
            _ if config.is_yarn_site() => Self::YarnSite,
            _ if has_resource_types => Self::ResourceTypes,
            _ => Self::Common,
        }
    }
}

/// `own` and the files that Hadoop would read with it, as far as it is plain which those are, in Hadoop's order.
pub(super) fn group_of<'a>(own: &'a Given<'a>, all: &[&'a Given<'a>]) -> Vec<&'a Given<'a>> {
    let mut group = vec![own];
    if own.role == Role::NotRead {
        return group;
    }
    let mut pool = all.to_vec();
    let site_folders: Vec<&str> = all.iter().filter(|it| it.role == Role::YarnSite).map(|it| it.folder()).collect();
    if site_folders.iter().any(|folder| *folder != site_folders[0]) {
        pool.retain(|other| other.folder() == own.folder());
    }
    let with_role = |role: Role| pool.iter().copied().filter(|it| it.role == role).collect::<Vec<_>>();
    let sites = with_role(Role::YarnSite);
    let site = if own.role == Role::YarnSite { Some(own) } else { choose(&sites, &["yarn-site.xml"]) };
    if site.is_none() && !sites.is_empty() {
        return group;
    }
    group.extend(site.filter(|_| own.role != Role::YarnSite));
    group.extend(with_role(Role::Common).into_iter().filter(|other| !other.is(own)));
    if own.role != Role::ResourceTypes {
        group.extend(choose(&with_role(Role::ResourceTypes), &["resource-types.xml"]));
    }
    if own.role != Role::Queues {
        let mut queues = with_role(Role::Queues);
        let has_capacity = queues.iter().any(|it| it.config.queues_for() == Some(SchedulerKind::Capacity));
        let by_default = has_capacity.then_some(SchedulerKind::Capacity);
        if let Some(scheduler) = site.and_then(Given::named_scheduler).or(by_default) {
            queues.retain(|it| it.config.queues_for() == Some(scheduler));
        }
        group.extend(choose(&queues, &["capacity-scheduler.xml", "fair-scheduler.xml"]));
    }
    group.sort_by_key(|given| given.role);
    group
}

/// The only one, or else the only one that has a name by which Hadoop looks for it.
fn choose<'a>(candidates: &[&'a Given<'a>], usual_names: &[&str]) -> Option<&'a Given<'a>> {
    let named: Vec<&Given> =
        candidates.iter().copied().filter(|it| usual_names.contains(&base_name(&it.file.name))).collect();
    match (candidates, &named[..]) {
        ([only], _) | (_, [only]) => Some(only),
        _ => None,
    }
}

/// The file in which a new value of this property would count. A Capacity property needs the queue file.
pub(super) fn home_of<'a>(key: &str, group: &[&'a Given<'a>]) -> Option<&'a Given<'a>> {
    let last = |is_home: &dyn Fn(&Given) -> bool| group.iter().copied().rfind(|given| is_home(given));
    let where_written = last(&|given| given.has(key));
    if key.starts_with(CAPACITY) {
        where_written.or(last(&|given| given.config.queues_for() == Some(SchedulerKind::Capacity)))
    } else {
        where_written.or(last(&|given| given.role == Role::YarnSite)).or(group.last().copied())
    }
}

pub(super) fn laid<'a>(configs: impl IntoIterator<Item = &'a Config>) -> Settings {
    let mut settings = Settings::default();
    configs.into_iter().for_each(|config| config.lay_on(&mut settings));
    settings
}

impl Given<'_> {
    pub fn is(&self, other: &Given) -> bool {
        std::ptr::eq(self.file, other.file)
    }

    pub fn has(&self, key: &str) -> bool {
        self.config.properties.iter().any(|property| property.name == key)
    }

    /// Whether it has the properties of `yarn-site.xml`. Another format may hold them and the queues in one.
    pub fn is_of_yarn(&self) -> bool {
        let is_both = self.role == Role::Queues && (!self.config.kind.is_xml() || self.named_scheduler().is_some());
        self.role == Role::YarnSite || (is_both && self.config.is_yarn_site())
    }

    pub fn named_scheduler(&self) -> Option<SchedulerKind> {
        import::named_scheduler(&laid([&self.config])).ok()?.map(|(named, _)| named)
    }

    /// A file that both declares queues and chooses a scheduler has its way.
    pub fn scheduler_of_queues(&self) -> Option<SchedulerKind> {
        self.config.queues_for().map(|own| self.named_scheduler().unwrap_or(own))
    }

    pub fn is_elsewhere(&self, problem: &Problem) -> bool {
        matches!(&problem.origin, Origin::File { name, .. } if **name != self.file.name)
    }

    fn folder(&self) -> &str {
        let name = &self.file.name;
        name[..name.len() - base_name(name).len()].trim_start_matches("./")
    }
}
