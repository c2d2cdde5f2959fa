//! What a switch of scheduler adds to a scenario, where the scenario gives no value of its own.

use crate::engine::config::registry::{allocations, fair_queue};
use crate::engine::config::{CAPACITY, Element, QueueFile, Settings};
use crate::engine::model::{Arg, Message, Name, Time};
use crate::message;
use crate::scenario::file::{Queues, Table};

/// A summary names this many queues or applications for one setting, and counts the rest.
const MOST_NAMED: usize = 8;

/// The names and values of settings, by the path of their queue.
pub(super) type Wanted = Table<Vec<(&'static str, String)>>;

#[derive(Clone, Debug, PartialEq)]
pub enum Addition {
    Setting {
        name: String,
        value: String,
    },
    /// `at` is the time of the edit that it was added to.
    QueueSetting {
        queue: String,
        name: String,
        value: String,
        at: Option<Time>,
    },
    /// The application names the queue that the other scheduler's rules put it in.
    Placement {
        app: Name,
        queue: Name,
    },
}

/// The values that one setting gets at one time, by queue.
struct Group<'a> {
    name: &'a str,
    at: Option<Time>,
    values: Vec<(&'a str, &'a str)>,
}

impl Addition {
    /// One sentence for all of them. `None` if there are none.
    pub(super) fn summary(additions: &[Self]) -> Option<Message> {
        let mut groups: Vec<Group> = Vec::new();
        let mut settings = Vec::new();
        let mut placements = Vec::new();
        for addition in additions {
            match addition {
                Self::Setting { name, value } => settings.push(message!("switch-setting", name = name, values = value)),
                Self::Placement { app, queue } => placements.push(format!("{app} ({queue})")),
                Self::QueueSetting { queue, name, value, at } => {
                    match groups.iter_mut().find(|group| group.name == name && group.at == *at) {
                        Some(group) => group.values.push((queue, value)),
                        None => groups.push(Group { name, at: *at, values: vec![(queue, value)] }),
                    }
                }
            }
        }
        let (at_start, later): (Vec<Group>, Vec<Group>) = groups.into_iter().partition(|group| group.at.is_none());
        let mut parts: Vec<Message> = at_start.iter().map(Group::message).chain(settings).collect();
        if !placements.is_empty() {
            parts.push(message!("switch-placed", apps = shortened(&placements)));
        }
        parts.extend(later.iter().take(MOST_NAMED).map(Group::message));
        let mut list = parts.into_iter().reduce(|first, rest| message!("switch-list", first = first, rest = rest))?;
        if later.len() > MOST_NAMED {
            list = message!("switch-values", values = list, count = later.len() - MOST_NAMED);
        }
        Some(message!("switch-added", settings = list))
    }
}

impl Group<'_> {
    fn message(&self) -> Message {
        let first = self.values[0].1;
        let values = if self.values.len() > 2 && self.values.iter().all(|(_, value)| *value == first) {
            message!("switch-same-value", value = first, count = self.values.len()).into()
        } else {
            let named = |(queue, value): &(&str, &str)| format!("{value} ({})", queue.trim_start_matches("root."));
            shortened(&self.values.iter().map(named).collect::<Vec<_>>())
        };
        match self.at {
            None => message!("switch-setting", name = self.name, values = values),
            Some(time) => message!("switch-setting-at", name = self.name, values = values, time = time),
        }
    }
}

fn shortened(items: &[String]) -> Arg {
    if items.len() <= MOST_NAMED {
        return items.join(", ").into();
    }
    message!("switch-values", values = items[..MOST_NAMED].join(", "), count = items.len() - MOST_NAMED).into()
}

/// The values that some settings give to one scheduler's queues, in whichever form they were written.
pub(super) struct Given<'a> {
    settings: &'a Settings,
    file: QueueFile,
}

impl<'a> Given<'a> {
    pub fn new(settings: &'a Settings, file: QueueFile) -> Self {
        Self { settings, file }
    }

    pub fn value(&self, queue: &str, name: &str) -> Option<&'a str> {
        if self.file == QueueFile::Capacity {
            return self.settings.written.trimmed(&format!("{CAPACITY}{queue}.{name}"));
        }
        let top = &self.settings.allocations;
        // A file may leave the root queue out.
        let root = child_queue(top, "root").unwrap_or(top);
        let own = queue.split('.').skip(1).try_fold(root, child_queue);
        let default = || {
            child(top, allocations::QUEUE_MAX_RESOURCES_DEFAULT.key).filter(|_| name == fair_queue::MAX_RESOURCES.key)
        };
        own.and_then(|own| child(own, name)).or_else(default).map(|element| element.text.trim())
    }

    /// Adds to a scenario's `queues` those of the wanted values that are not given.
    pub fn fill_in(&self, queues: &mut Queues, wanted: &Wanted, at: Option<Time>) -> Vec<Addition> {
        let mut added = Vec::new();
        for (queue, values) in wanted {
            // The queue has to be listed, even if all its values are given elsewhere.
            let own = queues.entry(queue.clone()).or_default().get_or_insert_default();
            for (name, value) in values {
                if self.value(queue, name).is_none() && !own.contains_key(*name) {
                    own.insert((*name).to_owned(), Some(value.as_str().into()));
                    added.push(Addition::QueueSetting {
                        queue: queue.clone(),
                        name: (*name).to_owned(),
                        value: value.clone(),
                        at,
                    });
                }
            }
        }
        added
    }
}

fn child_queue<'a>(parent: &'a Element, name: &str) -> Option<&'a Element> {
    parent.children.iter().find(|child| child.is_queue() && child.attribute("name") == Some(name))
}

fn child<'a>(parent: &'a Element, tag: &str) -> Option<&'a Element> {
    parent.children.iter().rfind(|child| child.tag == tag)
}
