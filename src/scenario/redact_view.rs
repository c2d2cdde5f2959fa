//! The parts of a link's view that hold scenarios: an unapplied draft, and a teacher's own lesson.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use serde_json::{Value, json};

use super::redact::{for_link, plain_allocations};
use crate::engine::config::File;
use crate::scenario::file::{ScenarioFile, Table};
use crate::scenario::{is_lesson, parse_json};

const DRAFT: &str = "draft";
const LESSON: &str = "lesson";

pub(super) fn view_for_link(view: &Table<String>) -> Table<String> {
    let mut shared = view.clone();
    // A draft that is not JSON cannot be searched for what must stay behind.
    if let Some(draft) = shared.shift_remove(DRAFT).and_then(|text| scenario_text(&text)) {
        shared.insert(DRAFT.to_owned(), draft);
    }
    if let Some(text) = shared.get_mut(LESSON)
        && let Ok(mut work) = serde_json::from_str::<Value>(text)
    {
        redact_work(&mut work);
        *text = work.to_string();
    }
    shared
}

pub(super) fn view_of_run(view: &Table<String>) -> Table<String> {
    let mut shared = view.clone();
    shared.shift_remove(DRAFT);
    shared.shift_remove(LESSON);
    shared
}

/// `None` if it is no JSON object. A text that has nothing to leave out stays as it is.
fn scenario_text(text: &str) -> Option<String> {
    let scenario = parse_json("", text).ok().filter(Value::is_object)?;
    let shared = for_link(scenario.clone());
    Some(if shared == scenario { text.to_owned() } else { format!("{shared:#}\n") })
}

fn redact_work(work: &mut Value) {
    if let Some(Value::Array(files)) = work.get_mut("source") {
        *files = files.iter().filter_map(lesson_file).collect();
    }
    if let Some(Value::Object(beats)) = work.get_mut("moves") {
        for change in beats.values_mut().filter_map(Value::as_array_mut).flatten() {
            let place = if change["set"] == json!(["allocations"]) { "/to" } else { "/event/allocations" };
            if let Some(Value::String(text)) = change.pointer_mut(place) {
                *text = plain_allocations(text);
            }
        }
    }
}

/// Takes a name and a text. `None` for a file that was dropped with the lesson, and that a lesson cannot use.
fn lesson_file(written: &Value) -> Option<Value> {
    let file = File::new(written[0].as_str()?, written[1].as_str()?);
    let is_scenario = |text: &str| {
        let fields = parse_json("", &with_quoted_variables(text)).unwrap_or_default();
        fields.as_object().is_some_and(|fields| {
            fields.contains_key("yarnscope") || fields.keys().all(|name| ScenarioFile::has_field(name))
        })
    };
    let text = match &file.text {
        text if is_lesson(&file) => lesson_text(text),
        text if is_scenario(text) => lesson_scenario_text(text)?,
        _ => return None,
    };
    Some(json!([file.name, text]))
}

/// A lesson's `$name` may stand for a number without quotes, and a scenario takes a number as text too.
fn lesson_scenario_text(text: &str) -> Option<String> {
    scenario_text(text).or_else(|| scenario_text(&with_quoted_variables(text)))
}

fn with_quoted_variables(text: &str) -> String {
    let mut quoted = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| !c.is_whitespace() && !"{}[],:".contains(c)) {
        quoted += &rest[..start];
        rest = &rest[start..];
        let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
        let length = match strings.next() {
            Some(Ok(_)) => strings.byte_offset(),
            _ => rest.find(|c: char| c.is_whitespace() || "{}[],:".contains(c)).unwrap_or(rest.len()),
        };
        let (token, after) = rest.split_at(length);
        if token.contains('$') && !token.starts_with('"') {
            quoted += &format!("\"{token}\"");
        } else {
            quoted += token;
        }
        rest = after;
    }
    quoted + rest
}

/// The lesson with its `scenario` blocks redacted, and without the comment lines of its `stage` blocks.
fn lesson_text(text: &str) -> String {
    let mut shared = String::new();
    let mut copied = 0;
    let mut events = Parser::new(text).into_offset_iter();
    while let Some((event, _)) = events.next() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else { continue };
        let is_stage = info.trim() == "stage";
        if !is_stage && !info.starts_with("scenario ") {
            continue;
        }
        // The parser gives a block with Windows line ends in many pieces.
        let pieces: Vec<_> = events.by_ref().take_while(|(event, _)| matches!(event, Event::Text(_))).collect();
        let (Some((_, first)), Some((_, last))) = (pieces.first(), pieces.last()) else { continue };
        shared += &text[copied..first.start];
        let block = &text[first.start..last.end];
        if is_stage {
            shared.extend(block.split_inclusive('\n').filter(|line| !line.trim_start().starts_with('#')));
        } else {
            shared += &lesson_scenario_text(block).unwrap_or_default();
        }
        copied = last.end;
    }
    shared + &text[copied..]
}
