//! What Hadoop accepts and people regret.

mod duplicates;
mod elements;
mod keys;
mod limits;
mod switches;

use std::rc::Rc;

use super::Finding;
use super::finding::Plot;
use super::tree::{self, Place};
use crate::engine::config::capacity::{CapacitySettings, QueueSettings, StartupSettings};
use crate::engine::config::fair::{Allocations, FairSettings};
use crate::engine::config::{Element, Problem, Properties, Property, Settings, YarnSettings};
use crate::engine::model::Resource;
use crate::engine::scheduler::SchedulerKind;
use crate::engine::sim::Simulation;
use crate::files::import::is_later_name;
use crate::message;

/// Settings that Hadoop starts with.
pub(super) struct Subject {
    pub settings: Settings,
    pub scheduler: SchedulerKind,
    pub cluster_mb: i64,
    /// Whether `yarn-site.xml` is among the files. If not, its defaults are only assumed.
    pub has_site: bool,
    pub has_queues: bool,
}

/// The settings as the scheduler reads them.
struct Reading<'a> {
    subject: &'a Subject,
    properties: Properties,
    yarn: YarnSettings,
    /// Capacity's queues, each before its children. There are none under another scheduler.
    queues: Vec<Rc<QueueSettings>>,
    /// Fair's elements. There are none under another scheduler.
    places: Vec<Place<'a>>,
    allocations: Option<Allocations>,
}

impl Subject {
    /// The warnings, those on ignored settings first, and the notes on what is not simulated.
    pub fn regrets(&self, run: &Simulation, as_listed: &[Property]) -> (Vec<Finding>, Vec<Problem>) {
        let Some(reading) = Reading::of(self) else { return Default::default() };
        let (mut warnings, mut notes, mut ignored) = (Vec::new(), Vec::new(), Vec::new());
        for warning in run.all_warnings() {
            match warning.message.id {
                "capacity-ignored-setting" => ignored.extend(warning.message.text("key").map(str::to_owned)),
                id => match advice(id) {
                    Some(fix) => warnings.push(reading.of_the_run(warning, fix)),
                    None => notes.push(warning),
                },
            }
        }
        ignored.retain(|key| !is_later_name(key) && reading.properties.text(key).is_some());
        warnings.extend(keys::ignored(&reading, &ignored));
        warnings.extend(elements::ignored(&reading));
        let line = |warning: &Finding| warning.problem.origin.line();
        warnings.sort_by_key(line);
        let mut rest = duplicates::overridden(&reading, as_listed);
        if self.has_queues {
            rest.extend(limits::all(&reading).into_iter().filter(|limit| !is_premature(limit, &warnings)));
        }
        rest.extend(switches::all(&reading));
        rest.sort_by_key(line);
        warnings.extend(rest);
        (warnings, notes)
    }
}

/// A ceiling cannot be judged while one of the settings that make it is misspelt.
fn is_premature(limit: &Finding, ignored: &[Finding]) -> bool {
    let bears_on_it = |meant: &str| {
        let (path, name) = meant.strip_prefix(crate::engine::config::CAPACITY)?.rsplit_once('.')?;
        let below = limit.queue.as_deref()?.strip_prefix(path)?;
        Some(
            name == "user-limit-factor" && below.is_empty()
                || name == "maximum-capacity" && (below.is_empty() || below.starts_with('.')),
        )
    };
    let mut meant = ignored.iter().filter(|it| it.remedy.is_some()).filter_map(|it| it.problem.message.text("meant"));
    limit.problem.message.id == "check-ceiling" && meant.any(|key| bears_on_it(key) == Some(true))
}

/// The fix for each warning of a run in which Hadoop is followed, and not simplified.
fn advice(id: &str) -> Option<&'static str> {
    Some(match id {
        "fair-percentage-ignored" | "fair-vcores-left-out" => "fix-name-both",
        "fair-policies-kept" | "fair-lost-to-policy" => "fix-parent-policy",
        "fair-lost-to-fifo" => "fix-fifo-parent",
        "fair-lost-under-default" => "fix-rename-default",
        _ => return None,
    })
}

fn drf_parents(settings: &mut Settings) {
    fn visit(queue: &mut Element) {
        if queue.children.iter().any(Element::is_queue) {
            queue.children.retain(|child| child.tag != "schedulingMode");
            tree::set_field(queue, "schedulingPolicy", "drf");
            queue.children.iter_mut().for_each(visit);
        }
    }
    visit(tree::root(&mut settings.allocations));
}

impl<'a> Reading<'a> {
    fn of(subject: &'a Subject) -> Option<Self> {
        let (properties, top) = (subject.settings.scheduling().ok()?, &subject.settings.allocations);
        let yarn = YarnSettings::read(&properties).ok()?;
        let (mut queues, mut places, mut allocations) = (Vec::new(), Vec::new(), None);
        if subject.scheduler == SchedulerKind::Capacity {
            let startup = StartupSettings::read(&properties, &yarn).ok()?;
            let mut ahead = vec![CapacitySettings::read(&properties, &startup, Resource::ZERO).ok()?.root];
            while let Some(queue) = ahead.pop() {
                ahead.extend(queue.children.iter().rev().cloned());
                queues.push(queue);
            }
        } else if subject.scheduler == SchedulerKind::Fair {
            let settings = FairSettings::read(&properties, &mut Vec::new()).ok()?;
            allocations = Allocations::read(top, &settings, &mut Vec::new()).ok();
            places = tree::places(top);
        }
        Some(Self { subject, properties, yarn, queues, places, allocations })
    }

    fn of_the_run(&self, warning: Problem, fix: &'static str) -> Finding {
        let lost = warning.message.text("path").map(str::to_owned);
        let named = warning.message.text("queue").map(str::to_owned);
        let around = || self.places.iter().find(|place| place.element.origin == warning.origin)?.queue.clone();
        let plots: &[Plot] = if lost.is_some() { &[Plot::Knock] } else { &[Plot::Alone] };
        let queue = lost.or(named).or_else(around);
        let is_under_fair = warning.message.text("policy") == Some("drf");
        let finding = Finding::new(warning).about(queue.as_deref()).shown_by(plots);
        if is_under_fair { finding.fixed_by(message!(fix), drf_parents) } else { finding.advise(message!(fix)) }
    }

    /// The deepest of Capacity's queues that a key lies under.
    fn queue_of(&self, key: &str) -> Option<&str> {
        let name = key.strip_prefix(crate::engine::config::CAPACITY)?;
        let holds = |path: &&str| name.strip_prefix(path).is_some_and(|rest| rest.starts_with('.'));
        self.queues.iter().map(|queue| &*queue.path).rfind(holds)
    }
}
