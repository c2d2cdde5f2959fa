//! A scenario as it is written to a file. Of the files that it was made from it keeps the scheduling settings,
//! a queue file's comments, and a fingerprint by which an export knows each file again.

use serde_json::{Map, Value};

use super::cut::{cut_allocations, cut_queue_file};
use super::{as_hadoop_files, properties, repaired};
use crate::engine::config::{File, INCLUDE, QueueFile, base_name};
use crate::engine::model::printable_json;

use crate::files::import;
use crate::scenario::Document;
use crate::scenario::redact::{Needed, redacted};

const SOURCES: &str = "sources";
const FINGERPRINTS: &str = "fingerprints";

/// The scenario file, live edits included.
pub fn scenario_text(document: &Document) -> String {
    draft_text(document.json())
}

/// The same for a scenario that may have faults.
pub fn draft_text(draft: Value) -> String {
    printable_json(&format!("{:#}\n", for_file(draft)))
}

pub fn scenario_json(document: &Document) -> Value {
    for_file(document.json())
}

fn for_file(whole: Value) -> Value {
    let needed = Needed::of(&whole);
    let mut json = redacted(whole, cut_allocations);
    let mut sources = Map::new();
    let mut fingerprints = json[FINGERPRINTS].as_object().cloned().unwrap_or_default();
    let whole_sources = json[SOURCES].as_object().into_iter().flatten();
    for source in whole_sources.filter_map(|(name, text)| Some(File::new(name, text.as_str()?))) {
        let kept = kept_of(&source, &needed);
        for file in &kept {
            if file.text != source.text {
                fingerprints.insert(file.name.clone(), fingerprint(&source).into());
            }
            sources.insert(file.name.clone(), file.text.as_str().into());
        }
    }
    if let Some(fields) = json.as_object_mut() {
        for (field, members) in [(SOURCES, sources), (FINGERPRINTS, fingerprints)] {
            if members.is_empty() {
                fields.shift_remove(field);
            } else {
                fields.insert(field.to_owned(), members.into());
            }
        }
    }
    json
}

/// Whether this is a file that the document was made from, and has not changed since.
pub fn was_read(document: &Document, file: &File) -> bool {
    let name = base_name(&file.name);
    let is_same = |source: &File| base_name(&source.name) == name && source.text == file.text;
    document.file().fingerprints.get(name) == Some(&fingerprint(file)) || document.sources().iter().any(is_same)
}

/// Whether the scenario was saved without some of the file that has this name.
pub(super) fn was_cut(document: &Document, name: &str) -> bool {
    document.file().fingerprints.contains_key(base_name(name))
}

/// Whether saving a scenario would keep all of this file.
pub(super) fn is_kept_whole(source: &File, needed: &Needed) -> bool {
    matches!(&kept_of(source, needed)[..], [kept] if kept.text == source.text)
}

/// Of what is left out, only the length counts: a hash of the whole text would let anyone test guesses of a password.
/// An export patches the text on the disk, so a change that this misses is kept all the same.
fn fingerprint(file: &File) -> String {
    let mut hash = sha1_smol::Sha1::from(file.text.len().to_string());
    for kept in kept_of(file, &Needed::of(&Value::Null)) {
        hash.update(kept.text.as_bytes());
    }
    hash.digest().to_string()
}

/// What a scenario keeps of a file, as XML. Another format may stand for several of Hadoop's files.
fn kept_of(source: &File, needed: &Needed) -> Vec<File> {
    let is_xml = import::kind(source).is_xml();
    let mut kept = Vec::new();
    for xml_file in as_hadoop_files(std::slice::from_ref(source)) {
        let mut properties = xml_file.properties();
        let cut = match xml_file.queue_file {
            Some(QueueFile::Allocations) => Some(cut_allocations(&xml_file.text)),
            Some(_) if xml_file.role() == import::Role::Queues => cut_queue_file(&xml_file.text, needed),
            _ => None,
        };
        properties.retain(|key, _| needed.has(key) && key != INCLUDE);
        let text = match cut {
            // A file that was fixed on its way in stays as given, so that an export shows the fix.
            Some(text) if is_xml && repaired(&source.text).is_some_and(|(sound, _)| sound == text) => {
                source.text.clone()
            }
            Some(text) => text,
            None if properties.is_empty() && !xml_file.may_be_yarn_site() => continue,
            None => properties::fresh(properties.iter().map(|(name, value)| (name.as_str(), value.as_str()))),
        };
        kept.push(File::new(base_name(&xml_file.name), &text));
    }
    kept
}
