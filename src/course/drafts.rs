//! The lessons that a teacher is writing, as a browser stores them.

use serde_json::{Value, json};

use super::authoring::{split_images, with_images};
use crate::engine::config::File;

const VERSION: u64 = 1;

/// The one that was changed last comes first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drafts(pub Vec<Draft>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub id: String,
    pub text: String,
    /// The pictures' blocks, which are no text to edit. One stays while the text does not show it, as in a cut and paste.
    pub images: String,
}

impl Drafts {
    pub fn read(text: &str) -> Self {
        let written: Value = serde_json::from_str(text).unwrap_or_default();
        let draft = |written: &Value| {
            let text = |name: &str| Some(written[name].as_str()?.to_owned());
            Some(Draft { id: text("id")?, text: text("text")?, images: text("images")? })
        };
        Self(written["drafts"].as_array().into_iter().flatten().filter_map(draft).collect())
    }

    pub fn write(&self) -> String {
        let draft = |Draft { id, text, images }: &Draft| json!({"id": id, "text": text, "images": images});
        json!({"version": VERSION, "drafts": self.0.iter().map(draft).collect::<Value>()}).to_string()
    }

    pub fn get(&self, id: &str) -> Option<&Draft> {
        self.0.iter().find(|draft| draft.id == id)
    }

    /// Hand-ins and progress know a lesson by its title, so a new one gets a number if a draft has its title.
    pub fn with_unused_title(&self, lesson: &str) -> String {
        let draft = Draft::new(String::new(), lesson);
        let title = draft.title().unwrap_or_default();
        let mut titles = [title.to_owned()].into_iter().chain((2..).map(|number| format!("{title} {number}")));
        let unused = titles.find(|title| self.0.iter().all(|other| other.title() != Some(title))).unwrap_or_default();
        lesson.replacen(&format!("# {title}"), &format!("# {unused}"), 1)
    }

    pub fn put(&mut self, draft: Draft) {
        self.remove(&draft.id);
        self.0.insert(0, draft);
    }

    pub fn remove(&mut self, id: &str) {
        self.0.retain(|draft| draft.id != id);
    }
}

impl Draft {
    pub fn new(id: String, lesson: &str) -> Self {
        let (text, images) = split_images(&lesson.replace("\r\n", "\n"));
        Self { id, text, images }
    }

    /// It is found even while the lesson has a fault.
    pub fn title(&self) -> Option<&str> {
        self.text.lines().find_map(|line| line.strip_prefix("# ")).map(str::trim).filter(|title| !title.is_empty())
    }

    /// The whole lesson, named after its title.
    pub fn file(&self) -> File {
        let words =
            self.title().unwrap_or_default().split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem = words.collect::<Vec<_>>().join("-").to_lowercase();
        File::new(
            &format!("{}.md", if stem.is_empty() { "lesson" } else { &stem }),
            &with_images(&self.text, &self.images),
        )
    }
}
