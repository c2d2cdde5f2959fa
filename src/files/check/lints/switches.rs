//! Settings that do nothing because of another one.

use std::collections::BTreeSet;

use super::{Reading, elements};
use crate::engine::config::capacity::monitors::{ENABLE, PREEMPTION};
use crate::engine::config::fair::{FAIR_PREEMPTION, ROOT};
use crate::engine::config::{ACLS_ENABLED, Acl, CAPACITY, Origin, Settings, User};
use crate::engine::model::Message;
use crate::engine::scheduler::SchedulerKind;
use crate::files::check::finding::Plot;
use crate::files::check::tree::Place;
use crate::files::check::{Finding, tree};
use crate::files::import::few;
use crate::message;

/// Either right lets a user submit.
const CAPACITY_ACLS: [&str; 2] = ["acl_submit_applications", "acl_administer_queue"];
const FAIR_ACLS: [&str; 2] = ["aclSubmitApps", "aclAdministerApps"];

pub(super) fn all(reading: &Reading) -> Vec<Finding> {
    let found = match reading.subject.scheduler {
        SchedulerKind::Capacity => [capacity_preemption(reading), capacity_acls(reading)],
        SchedulerKind::Fair => [fair_preemption(reading), fair_acls(reading)],
        _ => [None, None],
    };
    found.into_iter().flatten().collect()
}

fn is_off(reading: &Reading, key: &str) -> Message {
    message!(if reading.subject.has_site { "check-is-off" } else { "check-is-off-by-default" }, key = key)
}

fn preemption_off(reading: &Reading, origin: &Origin, setting: &str, switch: &str) -> Finding {
    let message = message!("check-preemption-off", setting = setting, reason = is_off(reading, switch));
    Finding::new(origin.problem(message)).fixed_by_setting(switch, "true").shown_by(&[Plot::Contest])
}

fn capacity_preemption(reading: &Reading) -> Option<Finding> {
    let properties = &reading.properties;
    let is_tuning = |key: &&str| {
        key.starts_with(PREEMPTION)
            || reading.subject.has_site && key.ends_with("disable_preemption") && !properties.flag(key, true)
    };
    let key = properties.under("").map(|(key, _)| key).find(is_tuning).filter(|_| !properties.flag(ENABLE, false))?;
    Some(preemption_off(reading, &properties.origin(key), key, ENABLE))
}

fn fair_preemption(reading: &Reading) -> Option<Finding> {
    let is_timeout = |place: &&Place| place.element.tag.ends_with("PreemptionTimeout") && elements::is_read(place);
    match (reading.places.iter().find(is_timeout), reading.properties.flag(FAIR_PREEMPTION, false)) {
        (Some(Place { element, queue, .. }), false) => {
            let tags: BTreeSet<String> =
                reading.places.iter().filter(is_timeout).map(|it| format!("<{}>", it.element.tag)).collect();
            let finding = preemption_off(reading, &element.origin, &few(tags), FAIR_PREEMPTION);
            Some(finding.about(queue.as_deref()))
        }
        (None, true) if reading.subject.has_queues => {
            const TAG: &str = "defaultFairSharePreemptionTimeout";
            let finding = Finding::new(reading.properties.problem(FAIR_PREEMPTION, message!("check-no-timeouts")));
            let add = |settings: &mut Settings| tree::set_field(&mut settings.allocations, TAG, "30");
            Some(finding.fixed_by(message!("fix-element", tag = TAG, value = "30"), add).shown_by(&[Plot::Contest]))
        }
        _ => None,
    }
}

fn is_open(acl: &str) -> bool {
    // No list can hold a name with a comma in it.
    Acl::parse(acl).allows(&User { name: ",".into(), groups: Vec::new() })
}

fn open_root(origin: Origin, acl: &str, queue: &str) -> Finding {
    let message = message!(
        if origin == Origin::Nowhere { "check-root-open-by-default" } else { "check-root-open" },
        acl = acl,
        queue = queue
    );
    Finding::new(origin.problem(message)).about(Some(queue)).shown_by(&[Plot::Outsider])
}

fn capacity_acls(reading: &Reading) -> Option<Finding> {
    let properties = &reading.properties;
    let key = |path: &str, name: &str| format!("{CAPACITY}{path}.{name}");
    let is_closed = |path: &str, name| properties.text(&key(path, name)).is_some_and(|acl| !is_open(acl));
    let is_guarded = |path: &&str| is_closed(path, CAPACITY_ACLS[0]);
    // A queue that opens its other list to all would stay open whatever root says.
    let is_shut = |path: &&str| properties.text(&key(path, CAPACITY_ACLS[1])).is_none_or(|acl| !is_open(acl));
    let guarded = || reading.queues.iter().skip(1).map(|queue| &*queue.path).filter(is_guarded);
    let queue = guarded().find(is_shut).or(guarded().next())?;
    let written_at = properties.origin(&key(queue, CAPACITY_ACLS[0]));
    let Some(open) = CAPACITY_ACLS.into_iter().find(|name| !is_closed(ROOT, name)) else {
        let message = message!("check-acls-off", queue = queue, key = ACLS_ENABLED);
        let finding = Finding::new(written_at.problem(message)).about(Some(queue)).shown_by(&[Plot::Outsider]);
        return (reading.subject.has_site && !reading.yarn.acls_enabled)
            .then(|| finding.fixed_by_setting(ACLS_ENABLED, "true"));
    };
    let keys = CAPACITY_ACLS.map(|name| key(ROOT, name));
    let mut fix = message!("fix-close-root", first = CAPACITY_ACLS[0], second = CAPACITY_ACLS[1]);
    if !reading.yarn.acls_enabled {
        fix = message!("fix-both", first = fix, then = message!("fix-set", key = ACLS_ENABLED, value = "true"));
    }
    let close = move |settings: &mut Settings| {
        keys.iter().for_each(|key| settings.written.set(key, " ", &Origin::Nowhere));
        settings.written.set(ACLS_ENABLED, "true", &Origin::Nowhere);
    };
    Some(placed(open_root(properties.origin(&key(ROOT, open)), open, queue), written_at).fixed_by(fix, close))
}

fn fair_acls(reading: &Reading) -> Option<Finding> {
    let acl = |place: &Place, tag: &str| place.element.tag == tag && place.parent.is_queue();
    let is_of_root = |place: &Place| place.queue.as_deref() == Some(ROOT);
    let is_guard = |place: &&Place| acl(place, FAIR_ACLS[0]) && !is_of_root(place) && !is_open(&place.element.text);
    let guard = reading.places.iter().find(is_guard)?;
    let of_root = |tag| reading.places.iter().rfind(|place| is_of_root(place) && acl(place, tag)).map(|it| it.element);
    let open = FAIR_ACLS.into_iter().find(|tag| of_root(tag).is_none_or(|element| is_open(&element.text)))?;
    let origin = of_root(open).map(|element| element.origin.clone()).unwrap_or_default();
    let [first, second] = FAIR_ACLS.map(|tag| format!("<{tag}>"));
    let close = |settings: &mut Settings| {
        FAIR_ACLS.iter().for_each(|tag| tree::set_field(tree::root(&mut settings.allocations), tag, " "));
    };
    let finding =
        placed(open_root(origin, &format!("<{open}>"), guard.queue.as_deref()?), guard.element.origin.clone());
    Some(finding.fixed_by(message!("fix-close-root", first = first, second = second), close))
}

/// A default is on no line, so the warning goes where it is felt.
fn placed(mut finding: Finding, otherwise: Origin) -> Finding {
    if finding.problem.origin == Origin::Nowhere {
        finding.problem.origin = otherwise;
    }
    finding
}
