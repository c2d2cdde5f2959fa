//! Changes to a lesson's text that the editor makes for its author.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag};
use serde_json::Value;

use super::markdown::{IMAGE, is_image};
use super::place::Pattern;
use super::{Lesson, Moment};
use crate::engine::config::File;
use crate::engine::model::Message;
use crate::engine::sim::Position;
use crate::explain::{Narrator, sentence, usual_id};
use crate::message;
use crate::scenario::file::{Json, ScenarioFile};
use crate::scenario::redact::for_link;
use crate::scenario::{Document, is_lesson, parse_json};

/// What a lesson's text is cut at.
enum Block {
    Heading(HeadingLevel),
    /// With what follows its opening fence.
    Fenced(String),
}

/// Each with its whole lines.
fn blocks(text: &str) -> Vec<(Block, Range<usize>)> {
    let block = |(event, span): (Event, Range<usize>)| {
        let block = match event {
            Event::Start(Tag::Heading { level, .. }) => Block::Heading(level),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => Block::Fenced(info.trim().to_owned()),
            _ => return None,
        };
        Some((block, span.start..span.end + usize::from(text[span.end..].starts_with('\n'))))
    };
    Parser::new(text).into_offset_iter().filter_map(block).collect()
}

/// The text without its pictures' blocks, and those blocks.
pub fn split_images(text: &str) -> (String, String) {
    let (mut rest, mut images, mut copied) = (String::new(), String::new(), 0);
    for (block, span) in blocks(text) {
        let holds_image = text[span.clone()].lines().nth(1).is_some_and(|line| is_image(line.trim()));
        if matches!(block, Block::Fenced(info) if info.starts_with(IMAGE) && holds_image) {
            let before = &text[copied..span.start];
            rest += before.strip_suffix("\n\n").map_or(before, |shorter| &before[..shorter.len() + 1]);
            images += &format!("\n{}\n", text[span.clone()].trim_end());
            copied = span.end;
        }
    }
    (rest + &text[copied..], images)
}

/// The text with those of the blocks that it shows.
pub fn with_images(text: &str, images: &str) -> String {
    let is_shown = |(block, _): &(Block, _)| matches!(block, Block::Fenced(info) if text.contains(&format!("]({}", info.trim_start_matches(IMAGE).trim())));
    let shown: String =
        blocks(images).into_iter().filter(is_shown).map(|(_, span)| format!("\n{}", &images[span])).collect();
    if shown.is_empty() { text.to_owned() } else { format!("{}\n{shown}", text.trim_end()) }
}

/// A name that none of the blocks has, and the block for a picture under it. `None` if the URL is no picture's.
pub fn image_block(images: &str, url: &str) -> Option<(String, String)> {
    let name = unused(|number| format!("picture-{number}."), |name| images.contains(&format!("{IMAGE}{name}")));
    let name = name + url.strip_prefix("data:image/")?.split([';', '+']).next()?;
    is_image(url).then(|| (name.clone(), format!("\n```{IMAGE}{name}\n{url}\n```\n")))
}

fn unused(name: impl Fn(usize) -> String, is_taken: impl Fn(&str) -> bool) -> String {
    (1..).map(name).find(|name| !is_taken(name)).unwrap_or_default()
}

fn is_secret(cue: &str) -> bool {
    cue.trim().starts_with('#') || cue.split_whitespace().next() == Some("solution")
}

/// Whether two copies of a lesson set the same work: they may differ in their words, solutions and pictures.
pub fn set_same_work(a: &[File], b: &[File]) -> bool {
    let work = |files: &[File]| {
        let text =
            files.iter().find(|file| is_lesson(file)).map_or(String::new(), |file| file.text.replace("\r\n", "\n"));
        let is_run = |(block, _): &(Block, _)| matches!(block, Block::Fenced(info) if info == "stage" || info.starts_with("scenario "));
        let runs = blocks(&text).into_iter().filter(is_run).flat_map(|(_, span)| text[span].lines());
        let cues = runs.filter(|line| {
            !is_secret(line) && !["```", "formerly "].iter().any(|start| line.trim().starts_with(start))
        });
        cues.chain(text.lines().filter(|line| line.starts_with("vary:")))
            .flat_map(str::split_whitespace)
            .collect::<String>()
    };
    work(a) == work(b)
}

/// HTML's comments, outside code.
fn without_comments(text: &str) -> String {
    let (mut copy, mut copied) = (String::new(), 0);
    for (event, span) in Parser::new(text).into_offset_iter() {
        if matches!(event, Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_))
            && text[span.clone()].trim_start().starts_with("<!--")
        {
            copy += &text[copied..span.start];
            copied = span.end;
        }
    }
    copy + &text[copied..]
}

/// A copy for students: no `solution` lines, no comments, and no text under "Answer" or "Solution".
pub fn without_solutions(text: &str) -> String {
    let text = without_comments(&text.replace("\r\n", "\n"));
    let (mut copy, mut copied, mut is_answer) = (String::new(), 0, false);
    for (block, span) in blocks(&text) {
        copy += if is_answer { "" } else { &text[copied..span.start] };
        let own = &text[span.clone()];
        copied = span.end;
        match block {
            Block::Heading(level) => {
                let word = own.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
                is_answer =
                    level > HeadingLevel::H2 && (word == "answer" || word == "solution" || is_answer && word != "hint");
                copy += if is_answer { "" } else { own };
            }
            Block::Fenced(info) if info == "stage" => {
                copy.extend(own.split_inclusive('\n').filter(|line| !is_secret(line)));
            }
            Block::Fenced(info) if !is_answer || info.starts_with("scenario ") => copy += own,
            Block::Fenced(info) if info.starts_with(IMAGE) => copy += own,
            Block::Fenced(_) => {}
        }
    }
    copy += if is_answer { "" } else { &text[copied..] };
    // A picture that only an answer showed goes with it.
    let (rest, images) = split_images(&copy);
    let copy = with_images(&rest, &images);
    match copy.split_once("---\n") {
        Some((before, after)) if !after.lines().any(|line| line.trim() == "solutions: removed") => {
            format!("{before}---\nsolutions: removed\n{after}")
        }
        _ => copy,
    }
}

/// A lesson and the scenarios beside it as one text.
pub fn with_scenarios(lesson: &File, beside: &[File]) -> String {
    let mut text = lesson.text.replace("\r\n", "\n");
    for name in super::scenario_names(lesson).unwrap_or_default() {
        let file = beside.iter().find(|file| crate::engine::config::base_name(&file.name) == name);
        if let Some(file) = file {
            let json = parse_json(&file.name, &file.text).map(|json| written_out(&for_link(json)));
            text = format!(
                "{}\n\n```scenario {name}\n{}\n```\n",
                text.trim_end(),
                json.as_deref().unwrap_or(file.text.trim())
            );
        }
    }
    text
}

/// The text with one more beat, which shows this step of the document's run. `view` is a word that `show` takes.
pub fn with_moment(
    text: &str,
    document: &Document,
    position: Position,
    view: Option<&str>,
    narrator: &Narrator,
) -> Result<String, Message> {
    let untitled = |document: &Document| ScenarioFile { title: None, about: None, ..document.file().clone() };
    let lesson = Lesson::read(&[File::new("lesson.md", text)], "").ok();
    let last = lesson.as_ref().and_then(|lesson| lesson.beats.last());
    let last = last.map(|beat| beat.question.as_ref().map_or(&beat.scene, |(_, outcome)| outcome).moment.document());
    let (mut scenario_block, mut cues) = (String::new(), Vec::new());
    if last.map(untitled) != Some(untitled(document)) {
        let name = unused(|number| format!("run-{number}"), |name| text.contains(&format!("scenario {name}")));
        scenario_block =
            format!("```scenario {name}\n{}\n```\n\n", written_out(&for_link(untitled(document).to_json())));
        cues.push(format!("scenario {name}"));
    }
    cues.push(format!("go {}", place_of(&Moment::start(document.clone())?, position)));
    cues.extend(view.map(|view| format!("show {view}")));
    let heading = unused(
        |number| narrator.say(&message!("editor-new-beat", number = number)),
        |heading| text.lines().any(|line| line.strip_prefix("## ").map(str::trim) == Some(heading)),
    );
    Ok(format!(
        "{}\n\n## {heading}\n\n{scenario_block}```stage\n{}\n```\n\n{{step}}\n",
        text.trim_end(),
        cues.join("\n")
    ))
}

/// By what happens there, so that it outlasts small changes to the scenario.
fn place_of(moment: &Moment, position: Position) -> String {
    let frame = moment.timeline().frame(position);
    let time = format!("{}s", frame.position.time.seconds());
    let Some(id) = frame.step().map(|_| usual_id(&sentence(&frame.after, frame.position.step))) else { return time };
    let named = |pattern: String| {
        let nth = Pattern::parse(&pattern).ok()?.all(moment.timeline()).iter().position(|it| *it == frame.position)?;
        Some(if nth == 0 { format!("first {pattern}") } else { format!("first {pattern} nth={}", nth + 1) })
    };
    named(format!("{id} time>={time}")).or_else(|| named(id.to_owned())).unwrap_or(time)
}

/// A line for each field, and for each entry of a list.
fn written_out(scenario: &Value) -> String {
    let field = |(name, value): (&String, &Value)| {
        let value = match value.as_array().filter(|entries| entries.len() > 1) {
            Some(entries) => {
                format!("[\n  {}]", entries.iter().map(Value::to_string).collect::<Vec<_>>().join(",\n  "))
            }
            None => value.to_string(),
        };
        format!("{}: {value}", Value::from(name.as_str()))
    };
    format!("{{{}}}", scenario.as_object().into_iter().flatten().map(field).collect::<Vec<_>>().join(",\n "))
}
