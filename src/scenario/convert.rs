//! The scheduler switch: the same workload and queue tree under another scheduler.
//!
//! Each scheduler skips the other's settings, so converting only adds to a scenario. A value that was given stands.

mod additions;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde_json::{Map, Value, json};

use self::additions::{Addition, Given};
use super::slider::value_of;
use super::{Document, apportion};
use crate::engine::config::capacity::monitors;
use crate::engine::config::fair::{FAIR, is_fairs};
use crate::engine::config::{CAPACITY, Problem, Settings};
use crate::engine::model::{Message, Name, Resource};
use crate::engine::scheduler::SchedulerKind;
use crate::engine::scheduler::SchedulerKind::{Capacity, Fair, Fifo};
use crate::engine::sim::{SimEvent, Simulation};
use crate::engine::spec::{Action, AppSpec, Scenario};
use crate::engine::trace::{Detail, Step};
use crate::files::workload::all_elements;
use crate::message;

/// After this many pieces of work only the edits and submissions are watched, so that a long run switches at once.
const EVENTS_WATCHED: usize = 10_000;
const AM_LIMIT: &str = "maximum-am-resource-percent";
/// Capacity's own default of 0.1 would hold back most applications of a small cluster.
const FAIRS_AM_LIMIT: &str = "0.5";

pub struct Switched {
    pub document: Document,
    /// The names of settings that have no equivalent under the new scheduler.
    pub left_behind: Vec<String>,
    /// What the scenario did not say, and the new scheduler runs with.
    pub added: Vec<Addition>,
}

impl Switched {
    /// What has to be said of the switch, if anything.
    pub fn notice(&self) -> Option<Message> {
        let added = Addition::summary(&self.added);
        let left_behind =
            (!self.left_behind.is_empty()).then(|| message!("switch-left-behind", names = self.left_behind.join(", ")));
        match (added, left_behind) {
            (Some(first), Some(second)) => Some(message!("switch-both", first = first, second = second)),
            (added, left_behind) => added.or(left_behind),
        }
    }
}

/// Every queue below root by path: its weight or percentage, and its ceiling as a fraction of the cluster.
type Tree = BTreeMap<Name, (f64, Option<f64>)>;

impl Document {
    /// Switching back with no edit in between restores the original.
    pub fn switched_to(&self, target: SchedulerKind) -> Result<Switched, Problem> {
        let original = self.switched_from.as_deref().unwrap_or(self);
        let source = original.scenario()?.scheduler;
        if source == target {
            return Ok(Switched { document: original.clone(), left_behind: Vec::new(), added: Vec::new() });
        }
        let mut json = original.json().clone();
        json["scheduler"] = target.name().into();
        let mut left_behind = Vec::new();
        let mut added = Vec::new();
        if target.has_queues() {
            let other = if target == Fair { Capacity } else { Fair };
            let donor = if source == other || original.has_settings_for(other) { other } else { Fifo };
            let run = original.start_under(donor)?;
            let needs_queues = !original.has_settings_for(target);
            if needs_queues {
                left_behind = unconverted_in(run.scenario(), donor);
            }
            let scenario = run.scenario().clone();
            added = Conversion::watch(run).write(original, &scenario, &mut json, target, needs_queues);
        }
        let mut document = original.rewritten(json);
        document.switched_from = Some(Rc::new(original.clone()));
        Simulation::new(document.scenario()?)?;
        Ok(Switched { document, left_behind, added })
    }

    /// What the switch that made this document has added or left out.
    pub fn switch_notice(&self) -> Option<Message> {
        self.switched_from.as_ref()?.switched_to(self.scenario().ok()?.scheduler).ok()?.notice()
    }

    fn start_under(&self, scheduler: SchedulerKind) -> Result<Simulation, Problem> {
        let mut json = self.json().clone();
        json["scheduler"] = scheduler.name().into();
        Simulation::new(Self::new(json).scenario()?)
    }

    fn has_settings_for(&self, scheduler: SchedulerKind) -> bool {
        self.start_under(scheduler).is_ok_and(|run| match scheduler {
            Fair => all_elements(&run.settings().allocations).iter().any(|element| element.tag == "weight"),
            _ => run.settings().written.text(&format!("{CAPACITY}root.queues")).is_some(),
        })
    }
}

/// What the queues of a run were, and where its applications went.
struct Conversion {
    at_start: Tree,
    /// By the event's place in the scenario's list.
    after_edits: Vec<(usize, Tree)>,
    moves: Vec<(usize, Name)>,
    placements: BTreeMap<Name, Name>,
}

impl Conversion {
    fn watch(mut run: Simulation) -> Self {
        let mut seen =
            Self { at_start: tree(&run), after_edits: Vec::new(), moves: Vec::new(), placements: BTreeMap::new() };
        let scenario = run.scenario().clone();
        if !scenario.scheduler.has_queues() {
            let asked = scenario
                .apps
                .iter()
                .map(|app| (app.name.clone(), format!("root.{}", app.queue.trim_start_matches("root.")).into()));
            seen.placements = asked.collect();
            return seen;
        }
        let last_input =
            scenario.apps.iter().map(|app| app.at).chain(scenario.events.iter().map(|event| event.at)).max();
        let mut stand_ins = Vec::new();
        for event in 0.. {
            if event == EVENTS_WATCHED {
                stand_ins = thin_out(&mut run);
            }
            if event >= EVENTS_WATCHED {
                run.skip_to_input();
            }
            if run.next().is_none_or(|(time, _)| Some(time) > last_input) {
                break;
            }
            let event = if let Some(SimEvent::Scenario(index)) = run.advance(Detail::Decisions) {
                scenario.events.get(index)
            } else {
                None
            };
            let path = |queue: &_| run.names().queue_path(*queue).clone();
            for step in run.steps() {
                match (step, event) {
                    (Step::Accepted { app, queue }, _) => {
                        drop(seen.placements.insert(run.names().app(*app).clone(), path(queue)))
                    }
                    (Step::Moved { to, .. }, Some(event)) => seen.moves.push((event.number - 1, path(to))),
                    (Step::Configured(_), Some(event)) => {
                        seen.after_edits.push((event.number - 1, tree(&run)));
                    }
                    _ => {}
                }
            }
        }
        for (app, stand_in) in stand_ins {
            let placement = seen.placements.get(&stand_in).cloned();
            seen.placements.extend(placement.map(|path| (app, path)));
        }
        seen
    }

    /// Writes what the target needs into `json`, and says what that was.
    fn write(
        &self,
        original: &Document,
        scenario: &Scenario,
        json: &mut Value,
        target: SchedulerKind,
        needs_queues: bool,
    ) -> Vec<Addition> {
        let mut added = Vec::new();
        if needs_queues {
            let given = Given::new(&scenario.settings, target);
            added.extend(given.fill_in(&mut json["queues"], &self.settings(&self.at_start, target, &given), None));
            let am_limit = format!("{CAPACITY}{AM_LIMIT}");
            if target == Capacity && scenario.settings.written.text(&am_limit).is_none() {
                json["settings"][am_limit] = FAIRS_AM_LIMIT.into();
                added.push(Addition::Setting { name: AM_LIMIT.into(), value: FAIRS_AM_LIMIT.into() });
            }
        }
        let (mut apps, mut events) = (original.list("apps"), original.list("events"));
        added.extend(self.write_edits(scenario, &mut events, target, needs_queues));
        for (index, path) in &self.moves {
            events[*index]["queue"] = (**path).into();
        }
        for app in &mut apps {
            let Some((name, path)) = app["name"].as_str().and_then(|name| self.placements.get_key_value(name)) else {
                continue;
            };
            let asked = app["queue"].as_str().unwrap_or("default");
            if **path != *asked && !path.ends_with(&format!(".{asked}")) {
                added.push(Addition::Placement { app: name.clone(), queue: path.clone() });
            }
            app["queue"] = (**path).into();
        }
        for (key, list) in [("apps", apps), ("events", events)].into_iter().filter(|(_, list)| !list.is_empty()) {
            json[key] = list.into();
        }
        added
    }

    /// Makes each edit of the shares or ceilings speak to the target too.
    fn write_edits(
        &self,
        scenario: &Scenario,
        events: &mut [Value],
        target: SchedulerKind,
        needs_queues: bool,
    ) -> Vec<Addition> {
        let nothing_given = Settings::default();
        let mut before = self.settings(&self.at_start, target, &Given::new(&nothing_given, target));
        let mut added = Vec::new();
        for (index, tree) in &self.after_edits {
            let Some(event) = scenario.events.iter().find(|event| event.number == index + 1) else { continue };
            let after = self.settings(tree, target, &Given::new(&nothing_given, target));
            let changed_parents: BTreeSet<&str> = after
                .iter()
                .filter(|&(path, values)| before.get(path) != Some(values))
                .map(|(path, _)| parent(path))
                .collect();
            let share = if target == Fair { "weight" } else { "capacity" };
            let mut edit = Map::new();
            for (path, values) in after.iter().filter(|(path, _)| changed_parents.contains(parent(path))) {
                // Siblings' shares change together. Anything else is written only if the edit has changed it.
                let has_changed = |name: &str, value| before.get(path).is_none_or(|old| old[name] != value);
                let mut wanted = values.as_object().cloned().unwrap_or_default();
                wanted.retain(|name, value| name == share || needs_queues && has_changed(name, value.clone()));
                edit.insert(path.clone(), wanted.into());
            }
            if let Action::Configure(own) = &event.action
                && !edit.is_empty()
            {
                let own = nothing_given.edited(own, false).unwrap_or_default();
                added.extend(Given::new(&own, target).fill_in(&mut events[*index]["queues"], &edit, Some(event.at)));
            }
            before = after;
        }
        added
    }

    /// The short form of a tree for the target. Queues that submissions made are declared, and an unused default is not.
    fn settings(&self, declared: &Tree, target: SchedulerKind, given: &Given) -> Map<String, Value> {
        let used: BTreeSet<&str> =
            self.placements.values().chain(self.moves.iter().map(|(_, path)| path)).map(|path| &**path).collect();
        let mut tree = declared.clone();
        if target == Capacity && tree.len() > 1 && !used.contains("root.default") {
            tree.remove("root.default");
        }
        for path in used.iter().flat_map(|&path| {
            std::iter::successors(Some(path), |path| Some(parent(path)).filter(|above| above.contains('.')))
        }) {
            tree.entry(path.into()).or_insert((1.0, None));
        }
        let mut settings = Map::new();
        write_children(&tree, "root", (1.0, 1.0), target, given, &mut settings);
        settings
    }
}

/// Of the applications to come, keeps the first from each user to each queue. Gives each with the one that stands for it.
fn thin_out(run: &mut Simulation) -> Vec<(Name, Name)> {
    let whole = run.scenario().clone();
    let (submitted, to_come) = whole.apps.split_at(whole.apps.partition_point(|app| app.at <= run.now()));
    let (mut firsts, mut apps, mut stand_ins) = (BTreeMap::<_, &Rc<AppSpec>>::new(), submitted.to_vec(), Vec::new());
    for app in to_come {
        let first = firsts.entry((&app.user, &app.queue)).or_insert_with(|| {
            apps.push(app.clone());
            app
        });
        stand_ins.push((app.name.clone(), first.name.clone()));
    }
    run.adopt(Rc::new(Scenario { apps, ..Scenario::clone(&whole) }));
    stand_ins
}

/// `above` is the parent's guarantee and ceiling, as fractions of the cluster.
fn write_children(
    tree: &Tree,
    path: &str,
    above: (f64, f64),
    target: SchedulerKind,
    given: &Given,
    settings: &mut Map<String, Value>,
) {
    let children: Vec<_> = tree.iter().filter(|(child, _)| parent(child) == path).collect();
    // Capacities that were given stand, and the other queues share the rest.
    let given_percent = |child: &str| given.value(child, "capacity")?.parse::<f64>().ok();
    let taken: f64 = children.iter().filter_map(|(child, _)| given_percent(child)).sum();
    let open = children.iter().filter(|(child, _)| given_percent(child).is_none());
    let amounts: Vec<f64> = open.map(|(_, (amount, _))| *amount).collect();
    let mut percents =
        apportion(if above.0 > 0.0 { (100.0 - taken).max(0.0) } else { 0.0 }, &amounts, 100.0).into_iter();
    for (child, &(amount, ceiling)) in children {
        let percent = given_percent(child).or_else(|| percents.next()).unwrap_or_default();
        let guarantee = above.0 * percent / 100.0;
        let mut own_ceiling = above.1;
        let mut values = if target == Fair {
            json!({"weight": amount.to_string()})
        } else {
            json!({"capacity": percent.to_string()})
        };
        match ceiling {
            Some(ceiling) if target == Fair => {
                values["maxResources"] = format!("{}%", (ceiling * 100.0).round()).into()
            }
            Some(ceiling) => {
                // Capacity refuses a ceiling below the guarantee.
                let percent = (ceiling.max(guarantee * 1.0001) / above.1 * 100.0).ceil().min(100.0);
                own_ceiling *= percent / 100.0;
                values["maximum-capacity"] = percent.to_string().into();
            }
            None => {}
        }
        if target == Capacity {
            // Fair has no limit for one user, so a lone user has to be able to borrow.
            values["user-limit-factor"] = "100".into();
        }
        settings.insert(child.to_string(), values);
        write_children(tree, child, (guarantee, own_ceiling), target, given, settings);
    }
}

fn tree(run: &Simulation) -> Tree {
    let (queues, total) = (run.snapshot().queues, run.total().memory() as f64);
    let below_root = queues.iter().filter(|queue| queue.parent.is_some() && !queue.dynamic);
    let fraction =
        |ceiling: Option<Resource>| ceiling.map(|most| most.memory() as f64 / total).filter(|part| *part < 1.0);
    below_root
        .map(|queue| (run.names().queue_path(queue.id).clone(), (value_of(queue), fraction(queue.ceiling))))
        .collect()
}

fn parent(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(parent, _)| parent)
}

/// What has no equivalent, at the start or in an edit.
fn unconverted_in(scenario: &Scenario, donor: SchedulerKind) -> Vec<String> {
    let mut names = unconverted(&scenario.settings, donor);
    for event in &scenario.events {
        if let Action::Configure(edit) = &event.action
            && let Ok(own) = Settings::default().edited(edit, donor == Fair)
        {
            names.extend(unconverted(&own, donor));
        }
    }
    names.into_iter().collect()
}

/// The names of the donor's settings other than the tree, the shares and the ceilings.
fn unconverted(settings: &Settings, donor: SchedulerKind) -> BTreeSet<String> {
    const CONVERTED: [&str; 7] = ["queues", "capacity", "maximum-capacity", "queue", "weight", "maxResources", "rule"];
    let names: BTreeSet<&str> = match donor {
        Fifo | SchedulerKind::Deadline | SchedulerKind::Constraint => BTreeSet::new(),
        Fair => {
            let tags = all_elements(&settings.allocations).into_iter().map(|element| element.tag.as_str());
            tags.filter(|tag| is_fairs(tag)).chain(settings.written.under(FAIR).map(|(key, _)| key)).collect()
        }
        Capacity => {
            let own = settings
                .written
                .under(CAPACITY)
                .filter_map(|(key, _)| key.rsplit('.').next())
                .filter(|name| !is_fairs(name));
            let monitor = settings.written.flag(monitors::ENABLE, false);
            own.chain(monitor.then_some("scheduler.monitor.enable")).collect()
        }
    };
    names.into_iter().filter(|name| !CONVERTED.contains(name)).map(str::to_owned).collect()
}
