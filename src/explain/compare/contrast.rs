//! What two scenarios differ in, and which comparisons of their runs that leaves.

use std::collections::{BTreeMap, BTreeSet};

use super::{Metrics, Row, app_rows, overall_rows, scheduler_label};
use crate::engine::model::{Arg, Message, Name, Resource};
use crate::engine::scheduler::SchedulerKind;
use crate::engine::spec::{Action, AppSpec, Scenario};
use crate::message;
use crate::scenario::file::{ScenarioFile, Values};

const MOST_SETTINGS: usize = 40;
const MOST_ITEMS: usize = 4;

/// A scenario as it is written, and as it was checked.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub file: &'a ScenarioFile,
    pub scenario: &'a Scenario,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Contrast {
    pub differences: Vec<InputDifference>,
    pub has_same_nodes: bool,
    pub has_same_apps: bool,
    /// The applications that both have: of one name, submitted at one time, with the same work.
    common_apps: BTreeSet<Name>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct InputDifference {
    pub subject: Arg,
    /// What each scenario has. `None` where the subject says all.
    pub sides: Option<[Vec<Arg>; 2]>,
}

impl Contrast {
    pub fn of(inputs: [Input; 2], event_label: fn(&Action, SchedulerKind) -> Message) -> Self {
        let [one, other] = inputs;
        let common_apps = common_apps(one.scenario, other.scenario);
        let mut contrast = Self {
            differences: Vec::new(),
            has_same_nodes: one.scenario.nodes == other.scenario.nodes,
            has_same_apps: inputs.iter().all(|input| input.scenario.apps.len() == common_apps.len()),
            common_apps,
        };
        contrast
            .note(message!("contrast-scheduler"), inputs.map(|it| vec![scheduler_label(it.scenario.scheduler).into()]));
        contrast.note_nodes(inputs);
        contrast.note_apps(inputs);
        contrast.note_settings(inputs.map(|input| input.file));
        contrast.note_events(inputs, event_label);
        let until = |input: Input| input.file.until.written().map_or(not_set(), |_| input.scenario.until.into());
        contrast.note(message!("contrast-until"), inputs.map(|input| vec![until(input)]));
        contrast
    }

    /// Whether a decision of one run could have been made in the other.
    pub fn has_comparable_decisions(&self) -> bool {
        self.has_same_nodes && self.has_same_apps
    }

    /// A run is not better for having had other work to do.
    pub fn overall_rows(&self, runs: &[&Metrics]) -> Vec<Row> {
        let mut rows = overall_rows(runs);
        rows.iter_mut().flat_map(|row| &mut row.cells).for_each(|cell| cell.is_best &= self.has_same_apps);
        rows
    }

    /// Two applications that share only their name have no row.
    pub fn app_rows(&self, runs: &[&Metrics]) -> Vec<(Name, Vec<Row>)> {
        app_rows(runs).into_iter().filter(|(name, _)| self.common_apps.contains(name)).collect()
    }

    fn note(&mut self, subject: impl Into<Arg>, sides: [Vec<Arg>; 2]) {
        if sides[0] != sides[1] {
            self.differences.push(InputDifference { subject: subject.into(), sides: Some(sides.map(shortened)) });
        }
    }

    fn note_if(&mut self, differs: bool, sentence: Message) {
        self.differences.extend(differs.then(|| InputDifference { subject: sentence.into(), sides: None }));
    }

    fn note_nodes(&mut self, inputs: [Input; 2]) {
        let sizes = inputs.map(|Input { scenario, .. }| {
            let total: Resource = scenario.nodes.iter().map(|node| node.size).sum();
            vec![message!("contrast-node-total", count = scenario.nodes.len(), total = total).into()]
        });
        self.note_if(!self.has_same_nodes && sizes[0] == sizes[1], message!("contrast-other-nodes"));
        self.note(message!("contrast-nodes"), sizes);
    }

    fn note_apps(&mut self, inputs: [Input; 2]) {
        let apps = inputs.map(|input| by_name(input.scenario));
        let only_in = |own: usize| {
            apps[own].keys().filter(|name| !apps[1 - own].contains_key(*name)).map(|it| Arg::from(*it)).collect()
        };
        self.note(message!("contrast-apps"), [0, 1].map(only_in));
        let pairs = || apps[0].iter().filter_map(|(name, app)| Some((*name, [*app, *apps[1].get(name)?])));
        let (same, changed): (Vec<_>, Vec<_>) = pairs().partition(|(name, _)| self.common_apps.contains(*name));
        if let Some((first, _)) = changed.first() {
            self.note_if(true, message!("contrast-changed-apps", app = *first, others = changed.len() - 1));
        }
        let submission = |app: &AppSpec| {
            let priority = app.priority.map_or(not_set(), Arg::from);
            message!("contrast-submission", app = &app.name, queue = &app.queue, user = &app.user, priority = priority)
        };
        let moved = || same.iter().filter(|(_, [one, other])| submission(one) != submission(other));
        let submissions = [0, 1].map(|side| moved().map(|(_, pair)| submission(pair[side]).into()).collect());
        self.note(message!("contrast-submissions"), submissions);
        let order = inputs.map(|input| input.scenario.apps.iter().map(|app| &app.name));
        let [one, other] = order.map(|names| names.filter(|name| self.common_apps.contains(*name)));
        self.note_if(one.ne(other), message!("contrast-order"));
    }

    fn note_settings(&mut self, files: [&ScenarioFile; 2]) {
        let is_in_both = |path: &str| path == "root" || files.iter().all(|file| file.queues.contains_key(path));
        let own_queues =
            |file: &ScenarioFile| file.queues.keys().filter(|path| !is_in_both(path)).map(Arg::from).collect();
        self.note(message!("contrast-queues"), files.map(own_queues));
        let settings = files.map(|file| {
            let mut all: BTreeMap<String, String> =
                written("", &file.settings).chain(written("", &file.models)).collect();
            for (path, values) in file.queues.iter().filter(|(path, _)| is_in_both(path)) {
                all.extend(values.iter().flat_map(|values| written(path, values)));
            }
            all
        });
        let mut names: BTreeSet<&String> = settings.iter().flat_map(BTreeMap::keys).collect();
        names.retain(|name| settings[0].get(*name) != settings[1].get(*name));
        for &name in names.iter().take(MOST_SETTINGS) {
            self.note(name, settings.each_ref().map(|all| vec![all.get(name).map_or(not_set(), Arg::from)]));
        }
        let more = names.len().saturating_sub(MOST_SETTINGS);
        self.note_if(more > 0, message!("contrast-more-settings", count = more));
        self.note_if(files[0].allocations != files[1].allocations, message!("contrast-allocations"));
        self.note_if(files[0].groups != files[1].groups, message!("contrast-groups"));
    }

    fn note_events(&mut self, inputs: [Input; 2], label: fn(&Action, SchedulerKind) -> Message) {
        let only_in = |own: usize| {
            let (Input { file, scenario }, other) = (inputs[own], inputs[1 - own].file);
            let events = scenario.events.iter().filter(|event| !other.events.contains(&file.events[event.number - 1]));
            let labelled =
                events.map(|it| message!("contrast-event", time = it.at, what = label(&it.action, scenario.scheduler)));
            labelled.map(Arg::from).collect::<Vec<_>>()
        };
        let sides = [0, 1].map(only_in);
        self.note_if(
            sides[0] == sides[1] && inputs[0].file.events != inputs[1].file.events,
            message!("contrast-other-events"),
        );
        self.note(message!("contrast-events"), sides);
    }
}

fn by_name(scenario: &Scenario) -> BTreeMap<&Name, &AppSpec> {
    scenario.apps.iter().map(|app| (&app.name, &**app)).collect()
}

/// The queue, the user and the priority are left out: they say how an application is scheduled, and not what it does.
fn common_apps(one: &Scenario, other: &Scenario) -> BTreeSet<Name> {
    let others = by_name(other);
    let is_same =
        |a: &AppSpec, b: &AppSpec| a.at == b.at && a.am == b.am && a.work == b.work && a.deadline == b.deadline;
    let common = one.apps.iter().filter(|app| others.get(&app.name).is_some_and(|other| is_same(app, other)));
    common.map(|app| app.name.clone()).collect()
}

fn written<'a>(queue: &'a str, values: &'a Values) -> impl Iterator<Item = (String, String)> + 'a {
    values
        .iter()
        .filter_map(move |(name, value)| Some((format!("{queue} {name}").trim().to_owned(), value.as_ref()?.text())))
}

fn not_set() -> Arg {
    message!("contrast-not-set").into()
}

fn shortened(mut items: Vec<Arg>) -> Vec<Arg> {
    if items.len() > MOST_ITEMS + 1 {
        let count = items.drain(MOST_ITEMS..).count();
        items.push(message!("list-more", count = count).into());
    }
    items
}
