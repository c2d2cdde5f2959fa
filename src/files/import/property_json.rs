//! Hadoop's properties inside JSON. Each tool wraps them in its own way, so they are looked for wherever they lie.

use super::json::{Json, Members, Node};
use super::{Config, Kind, few, key_value, xml};
use crate::engine::config::{File, Problem, Property};
use crate::message;

/// The deepest real wrapping, a CloudFormation template, has about eight levels.
const MAX_DEPTH: usize = 16;
/// EMR's and Ambari's names for the files that the ResourceManager reads, and for those with the jobs' defaults.
const YARN_FILES: [&str; 9] = [
    "capacity-scheduler",
    "fair-scheduler",
    "yarn-site",
    "resource-types",
    "mapred-site",
    "hdfs-site",
    "spark-defaults",
    "spark2-defaults",
    "spark3-defaults",
];

#[derive(Default)]
struct Found<'a> {
    properties: Vec<Property>,
    allocations: Option<Node<'a>>,
    /// The names of the files that are about something else.
    skipped: Vec<String>,
    kind: Option<Kind>,
}

/// `None` if it holds no setting of YARN.
pub(super) fn kind(top: Node) -> Option<Kind> {
    let mut found = Found::default();
    found.search(top, 0);
    let has_settings = !found.properties.is_empty() || found.allocations.is_some();
    found.kind.or(has_settings.then_some(Kind::PropertyJson))
}

pub(super) fn read(file: &File, kind: Kind) -> Result<Config, Problem> {
    let (json, mut found) = (Json::new(file), Found::default());
    for top in json.values() {
        found.search(top?, 0);
    }
    let mut config = Config { properties: found.properties, ..Config::new(kind) };
    config.refusal = json.looseness();
    if let Some(node) = found.allocations {
        let inner = File::new(&format!("{} (fair-scheduler)", file.name), &node.text().unwrap_or_default());
        config.allocations = xml::read(&inner, Kind::Allocations)?.allocations;
    }
    if !found.skipped.is_empty() {
        config.notes.push(file.origin().problem(message!("import-parts-skipped", names = few(&found.skipped))));
    }
    Ok(config)
}

impl<'a> Found<'a> {
    fn search(&mut self, node: Node<'a>, depth: usize) {
        if depth > MAX_DEPTH {
            return;
        }
        if node.is_list() {
            return self.search_list(node, depth);
        }
        let members = node.members();
        if self.is_other_file(&members) {
            return;
        }
        let holds_properties = members.iter().any(|(name, value)| is_yarns(name) && value.text().is_some());
        for (name, value) in members.iter() {
            match (name, value.text()) {
                // These repeat the properties' names, with flags for values.
                ("properties_attributes", _) => {}
                // Ambari's text area, saved as one value.
                ("capacity-scheduler", Some(text)) => self.properties.extend(key_value::inside(&text, &value.origin())),
                (_, Some(text)) if text.trim_start().starts_with('<') && text.contains("<allocations") => {
                    self.allocations = Some(value);
                }
                (_, Some(text)) if holds_properties => self.add(name, text, value),
                (_, Some(_)) => {}
                (_, None) => self.search_member(name, value, depth),
            }
        }
    }

    fn search_member(&mut self, name: &str, value: Node<'a>, depth: usize) {
        let before = self.properties.len();
        self.search(value, depth + 1);
        let wrapper = match name {
            "property" => Kind::SchedulerConf,
            "Clusters" | "desired_config" | "desired_configs" | "capacity-scheduler" | "yarn-site" => Kind::AmbariJson,
            _ => return,
        };
        if self.properties.len() > before {
            self.kind.get_or_insert(wrapper);
        }
    }

    /// A list may spell each property as an object with a name and a value.
    fn search_list(&mut self, list: Node<'a>, depth: usize) {
        let pair = |item: Node<'a>| {
            let members = item.members();
            let either = |names: &[&str]| names.iter().find_map(|name| members.get(name));
            let (name, value) = (either(&["name", "key", "Name", "Key"])?.text()?, either(&["value", "Value"])?);
            Some((name, value.text()?, value))
        };
        let (mut pairs, mut holds_properties) = (Vec::new(), false);
        for item in list.items() {
            match pair(item) {
                Some(pair) => {
                    holds_properties |= is_yarns(&pair.0);
                    pairs.push(pair);
                }
                None => self.search(item, depth + 1),
            }
        }
        for (name, text, value) in pairs.into_iter().filter(|_| holds_properties) {
            self.add(&name, text, value);
        }
    }

    /// Whether the object stands for a file that is not read.
    fn is_other_file(&mut self, members: &Members) -> bool {
        let (name, kind) = match members.text("Classification").or_else(|| members.text("classification")) {
            Some(name) => (name, Kind::Emr),
            None => match members.text("type").filter(|_| members.get("tag").is_some()) {
                Some(name) => (name, Kind::AmbariJson),
                None => return false,
            },
        };
        self.kind = Some(kind);
        let is_other = !YARN_FILES.contains(&name.as_str());
        self.skipped.extend(is_other.then_some(name));
        is_other
    }

    fn add(&mut self, name: &str, text: String, value: Node) {
        self.properties.push(Property::new(without_file(name), &text, value.origin()));
    }
}

/// Dataproc writes `capacity-scheduler:yarn.scheduler…`.
fn without_file(name: &str) -> &str {
    name.trim().split_once(':').map(|(_, rest)| rest).filter(|rest| key_value::is_known(rest)).unwrap_or(name.trim())
}

fn is_yarns(name: &str) -> bool {
    key_value::is_known(without_file(name))
}
