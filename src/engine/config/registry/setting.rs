//! What a row of the registry holds.

use crate::engine::config::HadoopVersion;

#[derive(Debug)]
pub struct Setting {
    /// As a scenario spells it; see [`Scope`]. A `*` stands for a name, such as a user's.
    pub key: &'static str,
    pub scope: Scope,
    pub value_type: Type,
    /// As it would be written. It is empty where there is none, or where another setting stands in.
    pub default: &'static str,
    pub read: Read,
    /// The first of the simulated releases that has it.
    pub since: HadoopVersion,
    pub support: Support,
    pub form: Option<FormField>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The key is a whole property.
    Property,
    /// The key follows `yarn.scheduler.capacity.` and a queue's path.
    CapacityQueue,
    /// The same, but Hadoop reads it only for a parent that creates its leaves.
    CapacityTemplate,
    /// The key is a tag directly inside `<allocations>`.
    Allocations,
    /// The key is a tag inside a `<queue>`.
    FairQueue,
}

/// The numbers are Java's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Flag,
    Int,
    Long,
    Float,
    Double,
    /// A `Float` that is a part of 1.
    Fraction,
    /// The usual values. The reader may accept others, such as class names.
    Choice(&'static [&'static str]),
    Text,
    /// Items between commas.
    List,
    Acl,
    /// A percentage, or absolute resources in brackets.
    Capacity,
    Resources,
    /// It holds other elements, and no value.
    Elements,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Read {
    AtStart,
    /// At the start too. A property is read again only by a scheduler that `rereads_properties`.
    OnRefresh,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    Simulated,
    /// It would change what a real cluster decides. `message` is the id of the text that says how.
    Warned {
        when: Trigger,
        message: &'static str,
    },
    /// Hadoop reads it, but no simulated decision depends on it.
    Accepted,
    /// It is read when a scenario is made from Hadoop's files, and not by a run.
    Imported,
}

/// The values that deserve a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    On,
    Positive,
    OtherThan(&'static [&'static str]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FormField {
    /// The id of its label.
    pub label: &'static str,
    /// Whether it is shown before the rest are unfolded.
    pub is_common: bool,
}

impl Type {
    pub fn is_whole_number(self) -> bool {
        matches!(self, Self::Int | Self::Long)
    }

    pub fn is_number(self) -> bool {
        self.is_whole_number() || matches!(self, Self::Float | Self::Double | Self::Fraction)
    }

    pub fn choices(self) -> &'static [&'static str] {
        if let Self::Choice(choices) = self { choices } else { &[] }
    }

    /// The id of the message for a value that is no such number.
    pub(in crate::engine::config) fn misread(self) -> &'static str {
        if self.is_whole_number() { "not-a-whole-number" } else { "not-a-number" }
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.scope == other.scope
    }
}

impl Eq for Setting {}

impl Setting {
    pub fn matches(&self, key: &str) -> bool {
        key == self.key || self.name_in(key).is_some()
    }

    /// What stands for the `*` in this key.
    pub fn name_in<'a>(&self, key: &'a str) -> Option<&'a str> {
        let (before, after) = self.key.split_once('*')?;
        key.strip_prefix(before)?.strip_suffix(after)
    }

    pub fn exists_in(&self, version: HadoopVersion) -> bool {
        self.since <= version
    }

    pub fn is_pattern(&self) -> bool {
        self.key.contains('*')
    }

    /// The whole property, for a setting of one of Capacity's queues.
    pub fn key_for(&self, queue_path: &str) -> String {
        format!("{}{queue_path}.{}", super::capacity::PREFIX, self.key)
    }

    pub(super) const fn new(
        key: &'static str,
        scope: Scope,
        value_type: Type,
        default: &'static str,
        read: Read,
    ) -> Self {
        let since = HadoopVersion::OLDEST;
        Self { key, scope, value_type, default, read, since, support: Support::Simulated, form: None }
    }

    pub(super) const fn read(self, read: Read) -> Self {
        Self { read, ..self }
    }

    pub(super) const fn since(self, since: HadoopVersion) -> Self {
        Self { since, ..self }
    }

    pub(super) const fn scope(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    pub(super) const fn warned(self, when: Trigger, message: &'static str) -> Self {
        Self { support: Support::Warned { when, message }, ..self }
    }

    pub(super) const fn accepted(self) -> Self {
        Self { support: Support::Accepted, ..self }
    }

    pub(super) const fn imported(self) -> Self {
        Self { support: Support::Imported, ..self }
    }

    /// Gives it a field among the first few of its form.
    pub(super) const fn common(self, label: &'static str) -> Self {
        Self { form: Some(FormField { label, is_common: true }), ..self }
    }

    /// Gives it a field among those that have to be unfolded.
    pub(super) const fn rare(self, label: &'static str) -> Self {
        Self { form: Some(FormField { label, is_common: false }), ..self }
    }
}
