//! What textbook timing takes out of a scenario, and what cannot go with it.

use std::rc::Rc;

use super::Place;
use crate::engine::config::Problem;
use crate::engine::spec::{Action, Scenario};
use crate::message;
use crate::scenario::file::{AppEntry, ScenarioFile};

pub(super) fn apply(scenario: &mut Scenario, file: &ScenarioFile) -> Result<(), Problem> {
    let (top, models) = (Place::default(), &scenario.settings.models);
    let edits = scenario.events.iter().filter_map(|event| match &event.action {
        Action::Configure(edit) => Some(&edit.models),
        _ => None,
    });
    for changes in edits {
        let edited = models.edited(changes)?;
        let timing = changes.iter().find(|(name, ..)| name == "timing");
        match (timing, changes.first()) {
            (Some((.., origin)), _) if edited.is_textbook != models.is_textbook => {
                return Err(origin.problem(message!("timing-holds-throughout")));
            }
            (_, Some((.., origin))) if models.is_textbook && edited.work.is_on => {
                return Err(origin.problem(message!("timing-has-no-cost")));
            }
            _ => {}
        }
    }
    if !models.is_textbook && scenario.scheduler.takes_choices() {
        return Err(top.at("scheduler").problem(message!("timing-by-hand")));
    }
    if !models.is_textbook {
        return Ok(());
    }
    let place = top.at("models").at("timing");
    if models.work.is_on {
        return Err(place.problem(message!("timing-has-no-cost")));
    }
    if let Some(job) = file.apps.iter().find(|app| AppEntry::is_job(app)) {
        return Err(place.problem(message!("timing-has-no-jobs", app = &job.name)));
    }
    scenario.apps.iter_mut().for_each(|app| Rc::make_mut(app).am = None);
    Ok(())
}
