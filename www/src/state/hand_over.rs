//! The whole state as a player writes it and the studio reads it. Both are of one build, so it has no version.

use std::rc::Rc;

use serde_json::{Value, json};
use yarnscope::course::Work;
use yarnscope::engine::config::{File, Origin};
use yarnscope::engine::model::Time;
use yarnscope::engine::sim::Position;
use yarnscope::explain::Narrator;
use yarnscope::files::{SavedVersion, SavedWork};
use yarnscope::message;
use yarnscope::scenario::Link;

use super::undo::Version;
use super::{Notice, PlayRange, Player, Preferences, State};
use crate::program::HAS_LESSONS;

impl State {
    /// A notice goes as its text, in the narrator's language.
    pub fn hand_over(&self, narrator: &Narrator) -> Value {
        let mut state = self.clone();
        state.release();
        let versions = |versions: &[Version]| versions.iter().map(|version| version.saved().write()).collect::<Value>();
        json!({
            "present": state.saved_present().write(),
            "undo": versions(&state.undo),
            "redo": versions(&state.redo),
            "openings": state.openings,
            "is_playing": state.is_playing,
            "hold": state.play.hold,
            "is_stopped": state.run.is_stopped(),
            "range": state.range.as_deref().map(write_range),
            "notice": state.notice.as_ref().map(|notice| write_notice(notice, narrator)),
            "shows_contents": state.course.shows_contents,
            "course": if HAS_LESSONS { state.write_course() } else { Value::Null },
        })
    }

    pub fn take_over(written: &Value, preferences: Preferences) -> Option<Self> {
        let present = SavedVersion::read(&written["present"]).ok()?;
        let work = Work::in_link(&present.link).ok()?;
        let mut state = Self::from_link(present.link.clone(), preferences).ok()?;
        state.resume(SavedWork { present, undo: Vec::new() });
        let version = |written| Version::of_saved(SavedVersion::read(written).ok()?);
        state.undo = items(&written["undo"]).map(version).collect::<Option<_>>()?;
        state.redo = items(&written["redo"]).map(version).collect::<Option<_>>()?;
        state.openings = written["openings"].as_u64()? as u32;
        state.is_playing = written["is_playing"] == true;
        state.play.hold = written["hold"].as_u64()? as u32;
        state.run.stop(written["is_stopped"] == true);
        state.range = read_range(&written["range"]).map(Rc::new);
        state.notice = read_notice(&written["notice"]);
        state.course.shows_contents = written["shows_contents"] == true;
        state.course.shows_panel = written["course"]["shows_panel"] == true;

        if let Some(work) = work {
            state.course.player = Some(Rc::new(read_lesson(&written["course"]["lesson"], work)?));
        }
        Some(state)
    }

    fn write_course(&self) -> Value {
        json!({"shows_panel": self.course.shows_panel, "lesson": self.course.lesson().map(write_lesson)})
    }
}

fn write_notice(notice: &Notice, narrator: &Narrator) -> Value {
    match notice {
        Notice::Passing(message) => json!({"passing": narrator.say(message)}),
        Notice::Info(message) => json!({"info": narrator.say(message)}),
        Notice::Error(problem) => json!({"error": narrator.problem(problem)}),
        Notice::Warnings(problems) => {
            json!({"warnings": problems.iter().map(|problem| narrator.problem(problem)).collect::<Value>()})
        }
        Notice::Files => Value::Null,
    }
}

fn read_notice(written: &Value) -> Option<Notice> {
    let (kind, content) = written.as_object()?.iter().next()?;
    let message = |text: &Value| message!("notice-text", text = text.as_str().unwrap_or_default());
    let problem = |text| Origin::Nowhere.problem(message(text));
    Some(match kind.as_str() {
        "passing" => Notice::Passing(message(content)),
        "info" => Notice::Info(message(content)),
        "error" => Notice::Error(problem(content)),
        _ => Notice::Warnings(items(content).map(problem).collect()),
    })
}

/// What the student's work does not tell.
fn write_lesson(player: &Player) -> Value {
    json!({
        "files": player.files.iter().map(|file| json!([file.name(), file.text()])).collect::<Value>(),
        "shown": player.shown,
        "way": player.way.iter().copied().map(write_position).collect::<Value>(),
        "shows_outcome": player.outcome.as_ref().is_some_and(|outcome| Rc::ptr_eq(outcome, &player.scene)),
    })
}

fn read_lesson(written: &Value, work: Work) -> Option<Player> {
    let file = |pair: &Value| Some(File::new(pair[0].as_str()?, pair[1].as_str()?));
    let mut player = Player::new(items(&written["files"]).map(file).collect::<Option<_>>()?, work).ok()?;
    player.shown = items(&written["shown"]).filter_map(count).collect();
    player.way = items(&written["way"]).filter_map(read_position).collect();
    if let Some(outcome) = player.outcome.clone().filter(|_| written["shows_outcome"] == true) {
        player.scene = outcome;
    }
    Some(player)
}

fn write_range(PlayRange { document, start, end }: &PlayRange) -> Value {
    let link = Link { document: document.clone(), branches: Vec::new(), position: *start, view: Default::default() };
    json!({"start": link.encode_whole(), "end": end.map(write_position)})
}

fn read_range(written: &Value) -> Option<PlayRange> {
    let Link { document, position, .. } = Link::decode(written["start"].as_str()?).ok()?;
    Some(PlayRange { document, start: position, end: read_position(&written["end"]) })
}

fn write_position(Position { time, event, step }: Position) -> Value {
    json!([time.micros(), event, step])
}

fn read_position(written: &Value) -> Option<Position> {
    let time = Time::from_micros(written[0].as_i64()?);
    Some(Position { time, event: written[1].as_u64()? as u32, step: count(&written[2])? })
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn count(written: &Value) -> Option<usize> {
    written.as_u64()?.try_into().ok()
}
