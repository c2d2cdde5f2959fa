//! Every text exists in both languages, and none is left over.

mod common;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use yarnscope::explain::{LOCALE_FILES, Language};

/// Each message and attribute, with the variables that it uses.
fn messages(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let (mut all, mut id) = (BTreeMap::<String, BTreeSet<String>>::new(), String::new());
    for file in LOCALE_FILES {
        let text = fs::read_to_string(common::path(&format!("static/locales/{}/{file}.ftl", language.tag()))).unwrap();
        assert!(
            fluent_bundle::FluentResource::try_new(text.clone()).is_ok(),
            "{file}.ftl does not parse in {language:?}"
        );
        for line in text.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
            let name = line.trim_start().split(" =").next().unwrap();
            if line.starts_with(char::is_alphabetic) {
                id = name.to_owned();
                assert!(!all.contains_key(&id), "{id} is defined twice in {language:?}");
            } else if name.starts_with('.') {
                id = format!("{}{name}", id.split('.').next().unwrap());
            }
            let variables = line.split("{ $").skip(1).map(|rest| rest.split([' ', '}']).next().unwrap().to_owned());
            all.entry(id.clone()).or_default().extend(variables);
        }
    }
    all
}

fn source() -> String {
    let files = ["src", "www/src"].into_iter().flat_map(|folder| common::files(&common::path(folder), "rs"));
    files.map(|file| fs::read_to_string(file).unwrap()).collect()
}

#[test]
fn both_languages_have_the_same_messages_with_the_same_variables() {
    let [english, chinese] = Language::ALL.map(messages);
    let differing: BTreeSet<_> =
        english.keys().chain(chinese.keys()).filter(|id| english.get(*id) != chinese.get(*id)).collect();
    assert!(differing.is_empty(), "{differing:?}");
}

#[test]
fn every_message_that_the_code_names_exists() {
    let (english, source) = (messages(Language::English), source());
    let named =
        source.split("message!(").skip(1).filter_map(|rest| rest.trim_start().strip_prefix('"')?.split('"').next());
    let declarations = source.split("\ndiagnostics! {").skip(1).filter_map(|rest| rest.split("\n}").next());
    let of_diagnostics =
        declarations.flat_map(|it| it.split("=> \"").skip(1)).filter_map(|rest| rest.split('"').next());
    let missing: BTreeSet<&str> = named.chain(of_diagnostics).filter(|id| !english.contains_key(*id)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn every_message_is_used() {
    let (english, source) = (messages(Language::English), source());
    let texts: String = common::files(&common::path("static/locales/en"), "ftl")
        .iter()
        .map(|file| fs::read_to_string(file).unwrap())
        .collect();
    // An id can also be put together from a prefix, or be named by another message.
    let is_composed =
        |id: &str| id.match_indices('-').any(|(dash, _)| source.contains(&format!("\"{}-{{", &id[..dash])));
    let is_used =
        |id: &str| source.contains(&format!("\"{id}\"")) || texts.contains(&format!("{{ {id}")) || is_composed(id);
    let unused: Vec<&String> = english.keys().filter(|id| !id.contains('.') && !is_used(id)).collect();
    assert!(unused.is_empty(), "{unused:?}");
}
