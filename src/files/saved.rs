//! The work of a browser tab, as it is stored over a reload. Unlike a link, it holds the user's files whole.

use std::rc::Rc;

use serde_json::{Value, json};

use super::{Inputs, OpenWork, Report};
use crate::engine::config::{Origin, Problem};
use crate::message;
use crate::scenario::Link;

const VERSION: u64 = 1;
/// A browser gives a site about five million characters for all of a tab's history.
const MOST_FILE_BYTES: usize = 1 << 20;
/// Beyond this, the version before the last change is not worth its room and time.
const MOST_BYTES_WITH_UNDO: usize = 1 << 19;

#[derive(Clone, Debug, PartialEq)]
pub struct SavedWork {
    pub present: SavedVersion,
    /// What Undo goes back to, the latest last. Only that one is stored.
    pub undo: Vec<SavedVersion>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SavedVersion {
    pub link: Link,
    /// `None` if only the link is known.
    pub inputs: Option<Rc<Inputs>>,
    pub report: Option<Rc<Report>>,
}

impl SavedWork {
    pub fn encode(&self) -> String {
        let mut stored = json!({"work": VERSION, "present": self.present.write()});
        let alone = stored.to_string();
        match self.undo.last() {
            Some(previous) if alone.len() <= MOST_BYTES_WITH_UNDO => stored["undo"] = previous.write(),
            _ => return alone,
        }
        Some(stored.to_string()).filter(|text| text.len() <= 2 * MOST_BYTES_WITH_UNDO).unwrap_or(alone)
    }

    /// A link's payload is stored work too.
    pub fn decode(text: &str) -> Result<Self, Problem> {
        if !text.starts_with('{') {
            let present = SavedVersion { link: Link::decode(text)?, inputs: None, report: None };
            return Ok(Self { present, undo: Vec::new() });
        }
        let stored: Value = serde_json::from_str(text).unwrap_or_default();
        if stored["work"] != VERSION {
            return Err(Origin::Nowhere.problem(message!("saved-unreadable")));
        }
        let undo = SavedVersion::read(&stored["undo"]).into_iter().collect();
        Ok(Self { present: SavedVersion::read(&stored["present"])?, undo })
    }
}

impl SavedVersion {
    fn write(&self) -> Value {
        let inputs = self.inputs.as_ref().map(|inputs| {
            let bytes: usize = inputs.files.iter().map(|file| file.text().len()).sum();
            if bytes > MOST_FILE_BYTES { inputs.without_traces().write() } else { inputs.write() }
        });
        json!({
            "link": self.link.encode_whole(),
            "events_as_written": self.link.document.write_overruled_events(),
            "inputs": inputs,
            "has_report": self.report.is_some(),
        })
    }

    fn read(stored: &Value) -> Result<Self, Problem> {
        let mut link = Link::decode(stored["link"].as_str().unwrap_or_default())?;
        link.document.read_overruled_events(&stored["events_as_written"]);
        let inputs = Inputs::read(&stored["inputs"]);
        // A report is made of messages, and is worked out again.
        let report = inputs.as_ref().filter(|_| stored["has_report"] == true).and_then(|inputs| {
            let reread = OpenWork { document: &link.document, inputs }.reread(inputs.seed);
            Some(Rc::new(reread.ok()?.report))
        });
        Ok(Self { link, inputs: inputs.map(Rc::new), report })
    }
}
