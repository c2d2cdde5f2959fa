//! Brings back what a saved scenario left out of a file, when the file itself is at hand.

use super::scenario_file::{is_kept_whole, was_cut};
use super::{HadoopFile, as_hadoop_files};
use crate::engine::config::allow_list::{holds_elements, is_scheduling_element};
use crate::engine::config::{Element, File, Origin, Settings, base_name};
use crate::scenario::Document;
use crate::scenario::redact::Needed;

/// The document's files of settings. Each of `on_disk` takes the place of the one with its name, or joins them.
pub(super) fn files_with(document: &Document, on_disk: &[File], settings: &mut Settings) -> Vec<HadoopFile> {
    let needed = Needed::of(&document.json());
    let mut xml_files = Vec::new();
    for mut xml_file in as_hadoop_files(&document.sources()) {
        let is_on_disk = on_disk.iter().any(|file| base_name(&file.name) == xml_file.file_name());
        if was_cut(document, &xml_file.name) && !is_on_disk {
            xml_file.is_partial = is_kept_whole(&xml_file.file(), &needed);
            xml_file.is_restored = !xml_file.is_partial;
        }
        xml_files.push(xml_file);
    }
    for mut xml_file in as_hadoop_files(on_disk) {
        xml_file.is_restored = true;
        match xml_files.iter_mut().find(|own| own.file_name() == xml_file.file_name()) {
            Some(own) => *own = xml_file,
            None => xml_files.push(xml_file),
        }
    }
    let of_scenario = Settings::clone(settings);
    for xml_file in xml_files.iter().filter(|xml_file| xml_file.is_restored) {
        for (key, value) in xml_file.properties() {
            if of_scenario.written.text(&key).is_some() {
                continue;
            }
            // A site file may have gained a scheduling setting since, which is not the scenario's to remove.
            if !needed.has(&key) || (xml_file.queue_file.is_none() && !was_given(document, &key)) {
                settings.written.set(&key, &value, &Origin::Nowhere);
            }
        }
    }
    let allocations =
        xml_files.iter().rfind(|xml_file| xml_file.holds_allocations()).filter(|xml_file| xml_file.is_restored);
    if let Some(original) = allocations.and_then(|xml_file| Element::parse(&xml_file.text, &Origin::Nowhere).ok()) {
        restore(&mut settings.allocations, &original);
    }
    xml_files
}

/// Whether the scenario knew of this property, from a file or from an edit.
fn was_given(document: &Document, key: &str) -> bool {
    let mut changes = document.file().events.iter().filter_map(|event| event.action.configuration());
    document.file().settings.contains_key(key)
        || changes.any(|change| change.settings.contains_key(key))
        || as_hadoop_files(&document.sources()).iter().any(|xml_file| xml_file.properties().contains_key(key))
}

/// Gives an element the attributes and children of its original that Hadoop skips.
fn restore(element: &mut Element, original: &Element) {
    let is_same_but_for_others = element.attributes.iter().all(|pair| original.attributes.contains(pair));
    if is_same_but_for_others {
        element.attributes.clone_from(&original.attributes);
    }
    let is_skipped = |child: &Element| !holds_elements(&original.tag) || !is_scheduling_element(&child.tag);
    if !element.children.iter().any(is_skipped) {
        element.children.extend(original.children.iter().filter(|child| is_skipped(child)).cloned());
    }
    let mut unmatched: Vec<&Element> = original.children.iter().filter(|child| !is_skipped(child)).collect();
    for child in element.children.iter_mut().filter(|child| !is_skipped(child)) {
        let is_namesake = |old: &&Element| old.tag == child.tag && old.attribute("name") == child.attribute("name");
        if let Some(position) = unmatched.iter().position(is_namesake) {
            restore(child, unmatched.remove(position));
        } else if original.tag == "allocations" && child.is_queue() && child.attribute("name") == Some("root") {
            // An edit has put the file's queues inside a root queue.
            let queues = original.children.iter().filter(|old| old.is_queue()).cloned().collect();
            restore(
                child,
                &Element {
                    children: queues,
                    attributes: child.attributes.clone(),
                    ..Element::new("queue", &Origin::Nowhere)
                },
            );
        }
    }
}
