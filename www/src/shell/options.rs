//! The URL's parameters, or the element's attributes, which have the same names.

use std::collections::BTreeMap;

use js_sys::{Array, Object};
use wasm_bindgen::JsCast;
use yarnscope::engine::config::{Origin, Problem};
use yarnscope::explain::Language;
use yarnscope::message;

use super::{Part, Parts, loader};
use crate::state::{Named, Preferences, Theme};

pub struct Options(BTreeMap<String, String>);

impl Options {
    pub fn new(object: &Object) -> Self {
        let mut values = BTreeMap::new();
        for pair in Object::entries(object).iter().map(JsCast::unchecked_into::<Array>) {
            values.insert(pair.get(0).as_string().unwrap_or_default(), pair.get(1).as_string().unwrap_or_default());
        }
        Self(values)
    }

    /// An empty value counts as none.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    /// The name alone means yes.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.0
            .get(name)
            .map(|value| !matches!(value.trim().to_ascii_lowercase().as_str(), "0" | "false" | "no" | "off"))
    }

    pub fn choice<T: Named>(&self, name: &str) -> Result<Option<T>, Problem> {
        self.get(name).map(|value| one_of(name, value)).transpose()
    }

    pub fn is_embedded(&self) -> bool {
        self.flag("embed").unwrap_or_else(|| self.get("show").or(self.get("hide")).is_some())
    }

    /// Whether the address asks for no run and no moment in particular.
    pub fn is_front_page(&self) -> bool {
        !self.is_embedded()
            && ["example", "start", "end", "view", "autoplay"].iter().all(|name| !self.0.contains_key(*name))
    }

    /// A compact view is as its author made it, whatever the reader has chosen for the whole page.
    pub fn preferences(&self, stored: Preferences) -> Preferences {
        let compact = Preferences { language: stored.language, has_seen_hint: true, ..Preferences::default() };
        let usual = if self.is_embedded() { compact } else { stored };
        Preferences {
            language: self.get("lang").map_or(usual.language, Language::nearest),
            theme: self.choice("theme").ok().flatten().unwrap_or(usual.theme),
            ..usual
        }
    }

    pub fn parts(&self) -> Parts {
        if !self.is_embedded() {
            return Parts::ALL;
        }
        let shown = self.listed("show").flatten().fold(Parts::COMPACT, |parts, part| parts.with(part, true));
        let parts = self.listed("hide").flatten().fold(shown, |parts, part| parts.with(part, false));
        parts.with(Part::Link, parts.has(Part::Link) && loader().site().is_some())
    }

    /// The first value that [`Self::preferences`] or [`Self::parts`] has had to pass over.
    pub fn check(&self) -> Result<(), Problem> {
        self.choice::<Theme>("theme")?;
        self.listed("show").chain(self.listed("hide")).try_for_each(|part| part.map(drop))
    }

    fn listed(&self, name: &'static str) -> impl Iterator<Item = Result<Part, Problem>> {
        let words = self.get(name).unwrap_or_default().split([',', '，', ' ']).filter(|word| !word.is_empty());
        words.map(move |word| one_of(name, word))
    }
}

fn one_of<T: Named>(name: &str, value: &str) -> Result<T, Problem> {
    let found = T::NAMES.iter().find(|(_, known)| known.eq_ignore_ascii_case(value));
    found.map(|(choice, _)| *choice).ok_or_else(|| {
        let known = T::NAMES.iter().map(|(_, known)| *known).collect::<Vec<_>>().join(", ");
        Origin::Nowhere.problem(message!("parameter-unknown-value", name = name, value = value, known = known))
    })
}
