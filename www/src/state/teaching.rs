//! The teacher's tools: the lesson editor, and the marks of a class.

use std::rc::Rc;

use yarnscope::course::has_hand_ins;
use yarnscope::engine::config::{File, Problem};
use yarnscope::scenario::is_lesson;

use super::{Action, Player, State};

#[derive(Clone, Default, PartialEq)]
pub struct Teaching {
    pub editing: Option<Editing>,
    pub class: Rc<Class>,
    pub shows_marks: bool,
    /// The student whose work was last opened from the marks.
    pub replayed: Option<String>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Editing {
    /// The drafts and the templates are listed.
    Choosing,
    /// By its id.
    Draft(String),
}

#[derive(Clone, Default, PartialEq)]
pub struct Class {
    /// The links that were handed in.
    pub list: String,
    /// The teacher's own copy of the lesson, if one was given.
    pub lesson: Vec<File>,
}

#[derive(Clone)]
pub enum Teach {
    Edit(Option<Editing>),
    Preview(Box<Player>),
    ShowMarks(bool),
    SetClass(Class),
    /// Lists of links take the place of the present list, and the other files that of the lesson.
    TakeFiles(Vec<File>),
    /// Links that were pasted on the page join the list.
    AddLinks(String),
    /// With the student's name.
    Replay(String, Box<Player>),
}

impl Teaching {
    /// Hand-ins are marked wherever they are dropped, and while the marks are open every file is meant for them.
    pub(super) fn claim(&self, action: Action) -> Action {
        match action {
            Action::OpenFiles(files) if self.shows_marks || files.iter().any(has_hand_ins) => {
                Action::Teach(Teach::TakeFiles(files))
            }
            action => action,
        }
    }
}

impl State {
    pub(super) fn teach(&mut self, action: Teach) -> Result<(), Problem> {
        let mut teaching = self.teaching.clone();
        match action {
            Teach::Edit(editing) => {
                if self.course.lesson().is_some_and(|player| player.is_preview) {
                    self.course.player = None;
                }
                (teaching.editing, self.course.shows_contents, self.is_playing) = (editing, false, false);
            }
            Teach::Preview(player) => self.open_lesson(*player)?,
            Teach::ShowMarks(shows) => (teaching.shows_marks, self.course.shows_contents) = (shows, false),
            Teach::SetClass(class) => teaching.class = Rc::new(class),
            Teach::TakeFiles(files) => {
                teaching.class = Rc::new(teaching.class.with_files(files));
                (teaching.shows_marks, self.course.shows_contents, self.files.is_shown) = (true, false, false);
            }
            Teach::AddLinks(links) => {
                let list = &mut Rc::make_mut(&mut teaching.class).list;
                if !list.contains(links.trim()) {
                    *list = [list.trim_end(), links.trim_end()].join("\n").trim_start_matches('\n').to_owned();
                }
                (teaching.shows_marks, self.course.shows_contents) = (true, false);
            }
            Teach::Replay(student, player) => {
                self.open_lesson(*player)?;
                (teaching.shows_marks, teaching.replayed, teaching.editing) = (false, Some(student), None);
            }
        }
        self.is_playing &= !teaching.shows_marks;
        self.teaching = teaching;
        Ok(())
    }
}

impl Class {
    fn with_files(&self, files: Vec<File>) -> Self {
        let is_of_lesson = |file: &File| is_lesson(file) || file.text().trim_start().starts_with('{');
        let (mut lesson, lists): (Vec<File>, Vec<File>) = files.into_iter().partition(is_of_lesson);
        // A scenario that was missing joins the lesson that is there.
        if !lesson.iter().any(is_lesson) {
            let is_kept = |old: &&File| lesson.iter().all(|new| new.name() != old.name());
            lesson.extend(self.lesson.iter().filter(is_kept).cloned().collect::<Vec<_>>());
        }
        let list = lists.iter().map(|list| list.text().trim_end()).collect::<Vec<_>>().join("\n");
        Self { list: if lists.is_empty() { self.list.clone() } else { list }, lesson }
    }
}
