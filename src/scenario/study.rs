//! What a model is compared with: the same scenario under each of its alternatives, from the start.

use super::Document;
use super::file::{Configuration, Values, values};
use crate::engine::config::models::{FAILURES, ISOLATION, LOCALITY, MECHANISMS, Mechanism};
use crate::engine::config::{Problem, QueueFile, delay_settings};
use crate::engine::scheduler::SchedulerKind;
use crate::engine::spec::{Action, Scenario};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Study {
    Of(&'static Mechanism),
    /// FIFO against the two schedulers that know of deadlines.
    Deadlines,
}

pub struct Variant {
    /// Its label is the message `alternative-NAME`, whose `.rule` says in a line what sets it apart.
    pub name: &'static str,
    pub document: Document,
    /// Whether it is the scenario as it stands.
    pub is_own: bool,
}

impl Study {
    pub fn all() -> impl Iterator<Item = Self> {
        MECHANISMS.iter().copied().map(Self::Of).chain([Self::Deadlines])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Of(mechanism) => mechanism.name,
            Self::Deadlines => "deadlines",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|study| study.name() == name)
    }

    pub fn has_alternatives(self) -> bool {
        !matches!(self, Self::Of(mechanism) if mechanism.alternatives.is_empty() && *mechanism != LOCALITY)
    }

    /// Those that a scenario gives something to do, or sets a parameter of.
    pub fn in_use(scenario: &Scenario) -> Vec<Self> {
        Self::all().filter(|study| study.concerns(scenario)).collect()
    }

    fn concerns(self, scenario: &Scenario) -> bool {
        let Self::Of(mechanism) = self else {
            return scenario.scheduler.description().deadlines.is_some()
                || scenario.apps.iter().any(|app| app.deadline.is_some());
        };
        let is_own = |name: &str| mechanism.parameters.iter().any(|parameter| parameter.name == name);
        let sets_it = |action: &Action| match action {
            Action::Configure(edit) => edit.models.iter().any(|(name, ..)| is_own(name)),
            _ => false,
        };
        let mut tasks = scenario.apps.iter().flat_map(|app| app.stages().iter().flatten()).map(|group| &group.traits);
        scenario.settings.models.values.mentions(mechanism)
            || scenario.events.iter().any(|event| sets_it(&event.action))
            || *mechanism == FAILURES && scenario.nodes.iter().any(|node| node.traits.failures > 0.0)
            || *mechanism == ISOLATION && tasks.any(|traits| traits.cores.is_some() || !traits.uses.is_empty())
    }

    pub fn variants(self, document: &Document) -> Result<Vec<Variant>, Problem> {
        let scenario = document.scenario()?;
        match self {
            Self::Deadlines => {
                let under = |scheduler: SchedulerKind| {
                    let document = document.switched_to(scheduler)?.document;
                    Ok(Variant { name: scheduler.name(), document, is_own: scheduler == scenario.scheduler })
                };
                SchedulerKind::FOR_DEADLINES.map(under).into_iter().collect()
            }
            Self::Of(mechanism) if *mechanism == LOCALITY => {
                let with = |(name, waits)| {
                    let settings =
                        delay_settings(scenario.scheduler.queue_file().unwrap_or(QueueFile::Capacity), waits);
                    let written = |(key, value): &(String, String)| scenario.settings.written.text(key) == Some(value);
                    let is_set = settings.iter().all(written);
                    variant(document, name, |all| &mut all.settings, values(settings), is_set)
                };
                Ok([("no-delay", false), ("delay", true)].map(with).into())
            }
            Self::Of(mechanism) => {
                let each = mechanism.alternatives.iter().map(|alternative| {
                    let is_set = |&(key, value): &(&str, &str)| scenario.settings.models.values.text(key) == value;
                    let parameters = values(alternative.values.iter().copied());
                    variant(
                        document,
                        alternative.name,
                        |all| &mut all.models,
                        parameters,
                        alternative.values.iter().all(is_set),
                    )
                });
                Ok(each.collect())
            }
        }
    }
}

/// The values hold throughout: an event that would change one loses that change.
fn variant(
    document: &Document,
    name: &'static str,
    section: fn(&mut Configuration) -> &mut Values,
    values: Values,
    is_set: bool,
) -> Variant {
    let (mut file, mut is_own) = (document.file().clone(), is_set);
    for changes in file.events.iter_mut().filter_map(|event| event.action.configuration_mut()).map(section) {
        let before = changes.len();
        changes.retain(|changed, _| !values.contains_key(changed));
        is_own &= changes.len() == before;
    }
    let mut at_start = file.configuration();
    section(&mut at_start).extend(values);
    Variant { name, document: document.rewritten(file.with_configuration(at_start)), is_own }
}
