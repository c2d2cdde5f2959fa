//! A model's switches and sliders on the stage, and the `configure` event that a value of one stands for.

use super::file::{Configuration, ScenarioFile, values};
use super::{Change, Document, Study};
use crate::engine::config::models::{LOCALITY, Parameter, TIMING};
use crate::engine::config::registry::capacity;
use crate::engine::config::{QueueFile, Settings, delay_settings};
use crate::engine::scheduler::SchedulerKind;

/// Not a model's parameter but Hadoop's own settings. Only Capacity reads them again while it runs.
const DELAY: Parameter = Parameter::switch("delay", "model-delay", &["off", "on"]);

#[derive(Clone, Debug, PartialEq)]
pub struct ModelControl {
    pub parameter: &'static Parameter,
    pub value: String,
}

impl ModelControl {
    /// Those that the switches, as they stand, put on the stage.
    pub fn all(study: Study, scheduler: SchedulerKind, settings: &Settings) -> Vec<Self> {
        let Study::Of(mechanism) = study else { return Vec::new() };
        let values = &settings.models.values;
        let delay = (*mechanism == LOCALITY && scheduler.description().rereads_properties).then(|| {
            let waits = settings.written.text(capacity::NODE_LOCALITY_DELAY.key) != Some("0");
            Self { parameter: &DELAY, value: if waits { "on" } else { "off" }.into() }
        });
        let shown = mechanism.parameters.iter().filter(|parameter| values.shows(parameter));
        delay
            .into_iter()
            .chain(shown.map(|parameter| Self { parameter, value: values.text(parameter.name).into() }))
            .collect()
    }

    /// The scenario with this value from the start, if it is one that cannot change during a run.
    pub fn rerun(&self, document: &Document) -> Option<ScenarioFile> {
        TIMING.parameters.contains(self.parameter).then(|| {
            let base = document.base();
            let mut configuration = base.configuration();
            configuration.models.extend(values([(self.parameter.name, self.value.as_str())]));
            base.with_configuration(configuration)
        })
    }

    pub fn change(&self) -> Change {
        Change::from(if *self.parameter == DELAY {
            Configuration::of_settings(values(delay_settings(QueueFile::Capacity, self.value == "on")))
        } else {
            Configuration { models: values([(self.parameter.name, self.value.as_str())]), ..Configuration::default() }
        })
    }
}
