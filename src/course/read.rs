//! A lesson's file into its beats, as they are written.

use super::cue::{Cue, Direction};
use super::expression::unknown;
use super::markdown::{self, Fault, IMAGE, Kind, Node, is_image};
use super::variant::{self, Pick, Variation};
use super::{Prose, Translated};
use crate::engine::config::{File, Problem};
use crate::engine::model::Message;
use crate::explain::Language;
use crate::message;

const VERSION: &str = "1";
const MOST_KILOBYTES: usize = 1024;
const MOST_BEATS: usize = 100;

/// A lesson before anything has been run.
#[derive(Default)]
pub(super) struct Script {
    pub is_graded: bool,
    pub is_published: bool,
    pub images: Vec<(String, String)>,
    pub variants: usize,
    pub values: Vec<(String, String)>,
    /// The title and what stands under it, and then the beats.
    pub sections: Vec<Section>,
    /// The scenarios that are written in the lesson itself: name, the line before the first, and text.
    pub scenarios: Vec<(String, usize, String)>,
}

#[derive(Default)]
pub(super) struct Section {
    pub line: usize,
    pub cues: Vec<(usize, Cue)>,
    pub prose: Translated<Prose>,
}

/// Which part of a beat is being read.
#[derive(Clone, Copy)]
enum Part {
    Body,
    Hint,
    Answer,
}

/// The files that have to lie beside a lesson.
pub fn scenario_names(lesson: &File) -> Result<Vec<String>, Problem> {
    let script = Script::read(lesson, Pick::Nth(0))?;
    let named = script.sections.iter().flat_map(|section| &section.cues).filter_map(|(_, cue)| match cue {
        Cue::Now(Direction::Scenario(name)) | Cue::Then(Direction::Scenario(name)) => Some(name.clone()),
        _ => None,
    });
    let mut names: Vec<String> = named.filter(|name| script.scenarios.iter().all(|(own, ..)| own != name)).collect();
    names.sort();
    names.dedup();
    Ok(names)
}

pub(super) fn locate(file: &File, (line, message): Fault) -> Problem {
    file.origin().at_line(line).problem(message)
}

impl Script {
    pub fn read(file: &File, pick: Pick) -> Result<Self, Problem> {
        Self::parse(&file.text, pick).map_err(|fault| locate(file, fault))
    }

    fn parse(text: &str, pick: Pick) -> Result<Self, Fault> {
        if text.len() > MOST_KILOBYTES << 10 {
            return Err((1, message!("lesson-too-large", limit = MOST_KILOBYTES)));
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        let mut script = Self::default();
        let (language, taken) = script.read_front_matter(&text, pick)?;
        let body = text.splitn(taken + 1, '\n').nth(taken).unwrap_or_default();
        let mut part = Part::Body;
        for (line, block) in markdown::blocks(body, taken + 1)? {
            script.read_block(line, block, language, &mut part)?;
        }
        match script.sections.len() {
            0 | 1 => return Err((taken + 1, message!("lesson-no-beats"))),
            count if count > MOST_BEATS + 1 => return Err((1, message!("lesson-many-beats", limit = MOST_BEATS))),
            _ => {}
        }
        script.sections.iter_mut().try_for_each(Section::take_options)?;
        script.check_former_names()?;
        Ok(script)
    }

    /// A heading, present or former, can name only one beat.
    fn check_former_names(&self) -> Result<(), Fault> {
        let beats = &self.sections[1..];
        let mut taken: Vec<String> = beats.iter().map(|beat| beat.prose.own().title.clone()).collect();
        for beat in beats {
            for name in beat.former_names() {
                if taken.contains(&name) {
                    return Err((beat.line, message!("lesson-same-heading", title = name)));
                }
                taken.push(name);
            }
        }
        Ok(())
    }

    /// Gives the lesson's own language, and how many lines the front matter takes.
    fn read_front_matter(&mut self, text: &str, pick: Pick) -> Result<(Language, usize), Fault> {
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let missing = || (1, message!("lesson-no-front-matter"));
        lines.next().filter(|(_, line)| *line == "---").ok_or_else(missing)?;
        let (mut has_version, mut language, mut variations) = (false, Language::English, Vec::new());
        for (number, line) in lines {
            let (key, value) = line.split_once(':').map_or((line, ""), |(key, value)| (key.trim(), value.trim()));
            let here = |message: Message| (number, message);
            match (key, value) {
                ("---", _) if has_version => {
                    (self.variants, self.values) = (variant::count(&variations), variant::values(&variations, pick));
                    return Ok((language, number));
                }
                ("---", _) => break,
                ("lesson", VERSION) => has_version = true,
                ("lesson", _) => return Err(here(message!("lesson-version", found = value, known = VERSION))),
                ("language", tag) => language = self::language(tag).ok_or_else(|| here(unknown(tag, "en, zh-CN")))?,
                ("graded", "true" | "false") => self.is_graded = value == "true",
                ("graded", _) => return Err(here(unknown(value, "true, false"))),
                ("solutions", "removed") => self.is_published = true,
                ("vary", _) => variations.push(Variation::parse(value).map_err(here)?),
                _ => return Err(here(unknown(key, "lesson, language, graded, vary, solutions"))),
            }
        }
        Err(missing())
    }

    fn read_block(&mut self, line: usize, block: Node, own: Language, part: &mut Part) -> Result<(), Fault> {
        let words = block.words();
        if let Node::Element(Kind::Heading(level @ (1 | 2)), _) = block {
            *part = Part::Body;
            return self.read_heading(level, &words, line, own).map_err(|message| (line, message));
        }
        let section = self.sections.last_mut().ok_or((line, message!("lesson-no-title")))?;
        match &block {
            Node::Element(Kind::Heading(_), _) if words.eq_ignore_ascii_case("hint") => *part = Part::Hint,
            Node::Element(Kind::Heading(_), _) if words.eq_ignore_ascii_case("answer") => *part = Part::Answer,
            Node::Element(Kind::Listing(info), _) if info == "stage" => {
                let text = variant::fill_in(&words, &self.values);
                let lines = (line + 1..).zip(text.lines().map(str::trim));
                for (line, text) in lines.filter(|(_, text)| !text.is_empty() && !text.starts_with('#')) {
                    section.cues.push((line, Cue::parse(text).map_err(|message| (line, message))?));
                }
            }
            Node::Element(Kind::Listing(info), _) if info.starts_with("scenario ") => {
                self.scenarios.push((info["scenario ".len()..].trim().to_owned(), line, words))
            }
            Node::Element(Kind::Listing(info), _) if info.starts_with(IMAGE) && is_image(words.trim()) => {
                self.images.push((info[IMAGE.len()..].trim().to_owned(), words.split_whitespace().collect()))
            }
            _ => {
                let prose = section.prose.last_mut();
                match part {
                    Part::Body => prose.body.push(block),
                    Part::Hint => prose.hint.push(block),
                    Part::Answer => prose.answer.push(block),
                }
            }
        }
        Ok(())
    }

    /// A heading starts a section, or with a language's tag translates the one before.
    fn read_heading(&mut self, level: usize, words: &str, line: usize, own: Language) -> Result<(), Message> {
        let tagged = words.split_once([':', '：']).and_then(|(tag, title)| Some((language(tag)?, title)));
        let (language, title) = tagged.unwrap_or((own, words));
        let prose = Prose { title: title.trim().to_owned(), line, ..Prose::default() };
        if language == own {
            if self.sections.iter().skip(1).any(|section| section.prose.own().title == prose.title) {
                return Err(message!("lesson-same-heading", title = prose.title));
            }
            self.sections.push(Section { line, ..Section::default() });
        }
        if self.sections.is_empty() || (level == 1) != (self.sections.len() == 1) {
            return Err(message!("lesson-no-title"));
        }
        let last = self.sections.len() - 1;
        if self.sections[last].prose.add(language, prose) { Ok(()) } else { Err(message!("lesson-translated-twice")) }
    }
}

impl Section {
    pub fn former_names(&self) -> Vec<String> {
        let name = |(_, cue): &(usize, Cue)| if let Cue::Formerly(name) = cue { Some(name.clone()) } else { None };
        self.cues.iter().filter_map(name).collect()
    }

    /// The last list of a text names the choices, or the conditions of the goal.
    fn take_options(&mut self) -> Result<(), Fault> {
        let count = |is_wanted: fn(&Cue) -> bool| self.cues.iter().filter(|(_, cue)| is_wanted(cue)).count();
        let (choices, goals) = (count(|cue| matches!(cue, Cue::Choice(_))), count(|cue| matches!(cue, Cue::Goal(_))));
        let (guesses, allowances) =
            (count(|cue| matches!(cue, Cue::Guess(..))), count(|cue| matches!(cue, Cue::Allow(_))));
        if choices.min(1) + guesses + count(|cue| *cue == Cue::Write).min(1) + (goals + allowances).min(1) > 1 {
            return Err((self.line, message!("lesson-two-tasks")));
        }
        if goals == 0 && count(|cue| matches!(cue, Cue::Workloads(_))) > 0 {
            return Err((self.line, message!("lesson-workloads-alone")));
        }
        for prose in self.prose.all_mut().filter(|_| choices + goals > 0) {
            let list =
                prose.body.iter().rposition(|block| matches!(block, Node::Element(Kind::Bullets | Kind::Numbers, _)));
            if let Some(Node::Element(_, items)) = list.map(|list| prose.body.remove(list)) {
                prose.options = items.into_iter().map(unlisted).collect();
            }
            if prose.options.len() != choices + goals {
                let mismatch = message!("lesson-option-count", items = prose.options.len(), lines = choices + goals);
                return Err((prose.line, mismatch));
            }
        }
        Ok(())
    }
}

/// What is in an item, without the paragraph that a loose list puts around it.
fn unlisted(node: Node) -> Node {
    match node {
        Node::Element(Kind::Item | Kind::Paragraph, inside) => {
            Node::Element(Kind::Plain, inside.into_iter().map(unlisted).collect())
        }
        other => other,
    }
}

fn language(tag: &str) -> Option<Language> {
    Language::ALL.into_iter().find(|language| language.tag().eq_ignore_ascii_case(tag.trim()))
}
