//! The nodes of an imported scenario.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{extend, items};
use crate::engine::config::{Origin, Problem, Settings};
use crate::engine::model::Resource;
use crate::files::import::{Host, Workload};
use crate::message;

/// Adds the nodes that the files list, or else those that they speak of. False if the scenario still has none.
pub(super) fn add_listed(json: &mut Value, workloads: &[Workload]) -> bool {
    let mut hosts: Vec<&Host> = workloads.iter().flat_map(|workload| &workload.nodes).collect();
    if hosts.is_empty() && items(&json["nodes"]).is_empty() {
        hosts = workloads.iter().flat_map(|workload| &workload.implied_nodes).collect();
    }
    let mut names = BTreeSet::new();
    let node = |host: &Host| json!({"name": host.name, "rack": host.rack, "memory": host.size.memory(), "vcores": host.size.vcores()});
    extend(json, "nodes", hosts.into_iter().filter(|host| names.insert(&host.name)).map(node));
    !items(&json["nodes"]).is_empty()
}

/// A trace's nodes have the size that SLS gives them, whatever `yarn-site.xml` says.
pub(super) fn note_on_node_size(json: &Value, settings: &Settings, workloads: &[Workload]) -> Option<Problem> {
    let first_name = &items(&json["nodes"]).first()?["name"];
    let mut hosts = workloads.iter().flat_map(|workload| workload.nodes.iter().chain(&workload.implied_nodes));
    let size = hosts.find(|host| *first_name == host.name)?.size;
    let of_site = node_size(settings, size);
    (of_site != size).then(|| Origin::Nowhere.problem(message!("import-sls-node-size", size = size, site = of_site)))
}

/// A node as `yarn-site.xml` sizes it, as far as it does.
pub(super) fn node_size(settings: &Settings, otherwise: Resource) -> Resource {
    const PREFIX: &str = "yarn.nodemanager.resource.";
    let written = settings.written.expanded(|key| key.starts_with(PREFIX)).unwrap_or_default();
    let amount = |name| written.int(&format!("{PREFIX}{name}"), -1).ok().filter(|amount| *amount > 0).map(i64::from);
    Resource::new(amount("memory-mb").unwrap_or(otherwise.memory()), amount("cpu-vcores").unwrap_or(otherwise.vcores()))
}

pub(super) fn invent(json: &mut Value, count: i64, size: Resource) {
    let [memory, vcores] = [size.memory(), size.vcores()].map(|amount| amount.min(i32::MAX.into()));
    json["nodes"] = json!([{"name": "node-", "count": count, "memory": memory, "vcores": vcores}]);
}
