//! A lesson that has been run: what each beat shows, and what the right answers are.

use super::cue::{Cue, Direction};
use super::markdown::{Fault, is_image};
use super::read::{Script, Section, locate};
use super::spelling::suggesting;
use super::variant::{self, Pick};
use super::{Expression, Goal, Moment, Node, Pointer, Show};
use crate::engine::config::{File, Origin, Problem};
use crate::engine::expression::{Unit, literal, number};
use crate::engine::model::{Arg, Message};
use crate::engine::sim::Position;
use crate::explain::Language;
use crate::message;
use crate::scenario::file::{List, ScenarioFile, Text};
use crate::scenario::{self, Document, is_lesson};

pub struct Lesson {
    /// The title, and the summary under it.
    pub cover: Translated<Prose>,
    /// A graded lesson shows no solutions, and asks for the student's seed.
    pub is_graded: bool,
    /// How many different lessons the seeds can make of it.
    pub variants: usize,
    /// What this one's `vary` lines came to.
    pub values: Vec<(String, String)>,
    pub beats: Vec<Beat>,
    /// Each picture's name and `data:` URL.
    images: Vec<(String, String)>,
    /// Whether it is a copy for students, from which the solutions have been taken.
    pub is_published: bool,
    former_names: Vec<String>,
}

pub struct Beat {
    pub prose: Translated<Prose>,
    pub scene: Scene,
    /// The question, and what plays out once it is answered.
    pub question: Option<(Question, Scene)>,
    pub goal: Option<Goal>,
    /// Whether it asks for an answer in words.
    pub asks_for_text: bool,
    pub(super) former_names: Vec<String>,
    /// Whether it opens a scenario, or else goes on from the beat before.
    pub(super) starts_scenario: bool,
    /// The ids of the messages that its cues look for, by line.
    pub(super) ids: Vec<(usize, String)>,
    /// Those of its cues, by line.
    pub(super) expressions: Vec<(usize, Expression)>,
}

#[derive(Clone, Debug, Default)]
pub struct Prose {
    pub title: String,
    pub body: Vec<Node>,
    /// The names of the choices, or of the goal's conditions.
    pub options: Vec<Node>,
    pub hint: Vec<Node>,
    pub answer: Vec<Node>,
    /// That of its heading.
    pub line: usize,
}

/// Something in the lesson's own language, and then in others.
#[derive(Clone, Debug, Default)]
pub struct Translated<T>(Vec<(Language, T)>);

#[derive(Clone)]
pub struct Scene {
    pub moment: Moment,
    /// The steps that are played on the way to it.
    pub approach: Vec<Position>,
    pub show: Show,
    pub pointers: Vec<Pointer>,
    /// The actors that the lesson has yet to bring on.
    pub hidden: Vec<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// For each choice, whether it is right.
    Choice(Vec<bool>),
    Guess {
        right: Arg,
        margin: f64,
    },
}

impl Prose {
    /// Those at the top level of all its parts.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        [&self.body, &self.options, &self.hint, &self.answer].into_iter().flatten()
    }
}

impl<T> Translated<T> {
    pub fn own(&self) -> &T {
        &self.0[0].1
    }

    /// In this language, or else in the lesson's own.
    pub fn get(&self, language: Language) -> &T {
        self.all().find(|(written, _)| *written == language).map_or(self.own(), |(_, text)| text)
    }

    pub fn all(&self) -> impl Iterator<Item = (Language, &T)> {
        self.0.iter().map(|(language, text)| (*language, text))
    }

    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|(_, text)| text)
    }

    pub(super) fn last_mut(&mut self) -> &mut T {
        let last = self.0.len() - 1;
        &mut self.0[last].1
    }

    /// False if it has that language already.
    pub(super) fn add(&mut self, language: Language, text: T) -> bool {
        let is_new = self.all().all(|(written, _)| written != language);
        self.0.push((language, text));
        is_new
    }
}

impl Question {
    /// An answer is the number of a choice from 1, or a guess in seconds, GB or percent.
    pub fn is_right(&self, answer: f64) -> bool {
        match self {
            Self::Choice(rights) => {
                (1..).zip(rights).any(|(number, &is_right)| is_right && f64::from(number) == answer)
            }
            Self::Guess { right, margin } => {
                let guess = number(&self.value_of(answer));
                guess.zip(number(right)).is_some_and(|(guess, right)| (guess - right).abs() <= margin + 0.005)
            }
        }
    }

    /// An answer with its unit.
    pub fn value_of(&self, answer: f64) -> Arg {
        match self {
            Self::Guess { right: Arg::Percent(_), .. } => Arg::Percent(answer / 100.0),
            Self::Guess { right, .. } => Unit::of(right).times(answer),
            Self::Choice(_) => Arg::Number(answer),
        }
    }
}

impl Lesson {
    /// `files` are a lesson and the scenarios that it names.
    pub fn read(files: &[File], seed: &str) -> Result<Self, Problem> {
        Self::variant(files, Pick::Seed(seed))
    }

    /// What hand-ins know it by.
    pub fn name(&self) -> &str {
        &self.cover.own().title
    }

    /// Its title, and then the earlier ones.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [self.name()].into_iter().chain(self.former_names.iter().map(String::as_str))
    }

    /// The beat that has this heading, or had it.
    pub fn beat(&self, heading: &str) -> Option<&Beat> {
        self.beats.iter().find(|beat| beat.names().any(|name| name == heading))
    }

    /// The `data:` URL of the picture with this name. Nothing is ever fetched for a picture.
    pub fn image<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        let own = self.images.iter().find(|(own, _)| own == name).map(|(_, url)| url.as_str());
        own.or(Some(name).filter(|url| is_image(url)))
    }

    /// Its title's text and then each beat's, in every language.
    pub fn all_prose(&self) -> impl Iterator<Item = &Prose> {
        let sections = [&self.cover].into_iter().chain(self.beats.iter().map(|beat| &beat.prose));
        sections.flat_map(|section| section.all().map(|(_, prose)| prose))
    }

    pub(super) fn variant(files: &[File], pick: Pick) -> Result<Self, Problem> {
        let file = lesson_among(files)?;
        let script = Script::read(file, pick)?;
        let mut director = SceneBuilder { script: &script, file, files, moment: None };
        let cover = &script.sections[0];
        director.scene(&cover.cues, now)?;
        let beats = script.sections[1..].iter().map(|section| director.beat(section)).collect::<Result<_, _>>()?;
        let (is_graded, variants, values) = (script.is_graded, script.variants, script.values.clone());
        Ok(Self {
            cover: cover.prose.clone(),
            is_graded,
            variants,
            values,
            beats,
            images: script.images.clone(),
            is_published: script.is_published,
            former_names: cover.former_names(),
        })
    }
}

pub(super) fn lesson_among(files: &[File]) -> Result<&File, Problem> {
    let file = files.iter().find(|file| is_lesson(file)).or(files.first());
    file.ok_or_else(|| Origin::Nowhere.problem(message!("lesson-no-front-matter")))
}

/// The run that a beat ends in, counted from 1. The beat's own faults are passed over, since this is how they are found.
pub(super) fn run_of_beat(files: &[File], seed: &str, number: usize) -> Result<Moment, Problem> {
    let file = lesson_among(files)?;
    let script = Script::read(file, Pick::Seed(seed))?;
    let missing = || Origin::Nowhere.problem(message!("lesson-no-such-beat", beats = script.sections.len() - 1));
    let Section { line, cues, .. } = script.sections.get(number).filter(|_| number > 0).ok_or_else(missing)?;
    let mut director = SceneBuilder { script: &script, file, files, moment: None };
    director.scene(&script.sections[0].cues, now)?;
    script.sections[1..number].iter().try_for_each(|section| director.beat(section).map(drop))?;
    let mut fault = locate(file, (*line, message!("lesson-no-scenario")));
    for cue in cues.chunks(1) {
        let before = director.moment.clone();
        if let Err(problem) = director.scene(cue, |cue| now(cue).or(then(cue))) {
            (director.moment, fault) = (before, problem);
        }
    }
    director.moment.ok_or(fault)
}

impl Beat {
    /// What hand-ins and progress know it by.
    pub fn name(&self) -> &str {
        &self.prose.own().title
    }

    /// Its heading, and then the earlier ones.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        [self.name()].into_iter().chain(self.former_names.iter().map(String::as_str))
    }
}

impl Scene {
    pub(super) fn of(moment: Moment) -> Self {
        Self { moment, approach: Vec::new(), show: Show::default(), pointers: Vec::new(), hidden: Vec::new() }
    }

    pub(super) fn follow(&mut self, direction: &Direction) -> Result<(), Message> {
        let moment = &self.moment;
        let next = match direction {
            Direction::Scenario(_) => return Ok(()),
            Direction::Scheduler(scheduler) => moment.under(*scheduler)?,
            Direction::Set(change) => moment.in_run_of(change.apply(moment.document())?)?,
            Direction::Edit(change) => moment.edited(change)?,
            Direction::Go { place, written, is_played } => {
                let found = place.find(moment.timeline(), moment.reached);
                let position = found.ok_or_else(|| moment.place_not_found(place, written))?;
                let way = if *is_played { moment.way_to(position) } else { Vec::new() };
                self.approach.retain(|_| *is_played);
                self.approach.extend(way);
                self.moment = moment.at(position);
                return Ok(());
            }
            Direction::Let(name, value) => {
                let value = moment.value(value)?;
                self.moment.remember(name, value);
                return Ok(());
            }
            Direction::Show(show) => {
                self.show = show.clone();
                return Ok(());
            }
            Direction::Hide(actors) => {
                self.hidden.extend(actors);
                return Ok(());
            }
            Direction::Point(pointers) => {
                self.pointers.extend(pointers.iter().cloned());
                return Ok(());
            }
        };
        (self.moment, self.approach) = (next, Vec::new());
        Ok(())
    }
}

fn now(cue: &Cue) -> Option<&Direction> {
    if let Cue::Now(direction) = cue { Some(direction) } else { None }
}

pub(super) fn then(cue: &Cue) -> Option<&Direction> {
    if let Cue::Then(direction) = cue { Some(direction) } else { None }
}

/// Goes through the beats in order. Each starts where the last one ended.
struct SceneBuilder<'a> {
    script: &'a Script,
    file: &'a File,
    files: &'a [File],
    moment: Option<Moment>,
}

impl SceneBuilder<'_> {
    fn beat(&mut self, section: &Section) -> Result<Beat, Problem> {
        let Section { line, cues, prose } = section;
        let file = self.file;
        let mut scene = self.scene(cues, now)?.ok_or_else(|| locate(file, (*line, message!("lesson-no-scenario"))))?;
        let goal = Goal::of(cues, &mut scene).map_err(|fault| locate(file, fault))?;
        let is_question = cues.iter().any(|(_, cue)| matches!(cue, Cue::Choice(_) | Cue::Guess(..)));
        let outcome = if is_question { self.scene(cues, then)? } else { None };
        let question = outcome.map(|outcome| Ok((question(cues, &outcome.moment)?, outcome)));
        let question = question.transpose().map_err(|fault| locate(file, fault))?;
        if let Some((line, _)) = cues.iter().find(|(_, cue)| then(cue).is_some() && !is_question && goal.is_none()) {
            return Err(locate(file, (*line, message!("lesson-then-alone"))));
        }
        let ids = cues.iter().flat_map(|(line, cue)| cue.ids().into_iter().map(|id| (*line, id.to_owned())));
        Ok(Beat {
            prose: prose.clone(),
            scene,
            question,
            goal,
            asks_for_text: cues.iter().any(|(_, cue)| *cue == Cue::Write),
            former_names: section.former_names(),
            starts_scenario: cues.iter().any(|(_, cue)| matches!(cue, Cue::Now(Direction::Scenario(_)))),
            ids: ids.collect(),
            expressions: cues.iter().filter_map(|(line, cue)| Some((*line, cue.expression()?.clone()))).collect(),
        })
    }

    /// `None` until a scenario has been named.
    fn scene(&mut self, cues: &[(usize, Cue)], pick: fn(&Cue) -> Option<&Direction>) -> Result<Option<Scene>, Problem> {
        let mut scene = self.moment.take().map(Scene::of);
        for (line, direction) in cues.iter().filter_map(|(line, cue)| Some((*line, pick(cue)?))) {
            let here = |message| locate(self.file, (line, message));
            if let Direction::Scenario(name) = direction {
                let document = self.open(name, line)?;
                let moment = scene.map_or_else(|| self.begin(&document), |last| last.moment.starting(document.clone()));
                scene = Some(Scene::of(moment.map_err(here)?));
            }
            scene
                .as_mut()
                .ok_or(message!("lesson-no-scenario"))
                .and_then(|scene| scene.follow(direction))
                .map_err(here)?;
        }
        self.moment = scene.as_ref().map(|scene| scene.moment.clone());
        Ok(scene)
    }

    fn begin(&self, document: &Document) -> Result<Moment, Message> {
        let mut moment = Moment::start(document.clone())?;
        for (name, value) in &self.script.values {
            moment.remember(name, Some(literal(value).unwrap_or(value.into())));
        }
        Ok(moment)
    }

    /// The scenario, under the lesson's title.
    fn open(&self, name: &str, line: usize) -> Result<Document, Problem> {
        // Empty lines in front give an error in it its line in the lesson.
        let own = self.script.scenarios.iter().find(|(own, ..)| own == name);
        let own = own.map(|(_, above, text)| File::new(&self.file.name, &("\n".repeat(*above) + text)));
        let beside = || self.files.iter().find(|file| file.name.rsplit(['/', '\\']).next() == Some(name)).cloned();
        let missing = || {
            let known = self.script.scenarios.iter().map(|(own, ..)| own.as_str());
            locate(self.file, (line, suggesting(message!("lesson-scenario-missing", name = name), name, known)))
        };
        let written = own.or_else(beside).ok_or_else(missing)?;
        let file = File::new(&written.name, &variant::fill_in(&written.text, &self.script.values));
        let scenario = scenario::open(&file)?.base();
        let titles = self.script.sections[0].prose.all();
        let titles = titles.map(|(language, cover)| (language.tag().to_owned(), List::one(cover.title.clone())));
        Ok(Document::new(ScenarioFile { title: Some(Text::ByLanguage(titles.collect())), ..scenario }))
    }
}

fn question(cues: &[(usize, Cue)], outcome: &Moment) -> Result<Question, Fault> {
    let mut rights = Vec::new();
    for (line, cue) in cues {
        let here = |message| (*line, message);
        match cue {
            Cue::Choice(condition) => rights.push(outcome.holds(condition).map_err(here)?),
            Cue::Guess(right, margin) => {
                let read = |value| {
                    let found = outcome.value(value)?.and_then(|value| Some((number(&value)?, value)));
                    found.ok_or(message!("lesson-no-value"))
                };
                return Ok(Question::Guess {
                    right: read(right).map_err(here)?.1,
                    margin: read(margin).map_err(here)?.0,
                });
            }
            _ => {}
        }
    }
    Ok(Question::Choice(rights))
}
