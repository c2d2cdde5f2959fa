//! The published JSON Schema keeps in step with the reader. `tests/browser/specs/schema.spec.ts` validates files with it.

mod common;

use std::collections::BTreeSet;
use std::{env, fs};

use serde_json::{Map, Value, json};
use yarnscope::builtin;
use yarnscope::engine::config::Settings;
use yarnscope::engine::config::models::{Parameter, Scale, Unit, parameters};
use yarnscope::engine::model::Arg;
use yarnscope::engine::spec::Scenario;
use yarnscope::explain::Language;

const SCHEMA: &str = "static/scenario.schema.json";

/// The reader lists its fields when it meets another.
fn fields_read(scenario: Value) -> BTreeSet<String> {
    let message = Scenario::read(&scenario, &Settings::default()).unwrap_err().message;
    let Some((_, Arg::Text(known))) = message.args.iter().find(|(name, _)| *name == "known") else {
        panic!("{message:?}")
    };
    known.split(", ").map(str::to_owned).collect()
}

#[test]
fn every_object_has_the_fields_that_the_reader_knows() {
    let schema = common::json(&common::path(SCHEMA));
    let (stray, defined) = (json!({"?": 1}), &schema["definitions"]);
    let in_group = |group: Value| json!({"apps": {"name": "a", "stages": [[group]]}});
    let probes = [
        (&schema, stray.clone()),
        (&defined["node"], json!({"nodes": stray})),
        (&defined["app"], json!({"apps": stray})),
        (&defined["am"], json!({"apps": {"name": "a", "am": stray}})),
        (&defined["group"], in_group(stray.clone())),
        (&defined["use"], in_group(json!({"duration": 1, "uses": stray}))),
        (&defined["event"], json!({"events": stray})),
    ];
    for (object, probe) in probes {
        let listed: BTreeSet<String> = object["properties"].as_object().unwrap().keys().cloned().collect();
        assert_eq!(listed, fields_read(probe), "{SCHEMA} is on the left, the reader on the right");
    }
}

fn described(parameter: &Parameter) -> (String, Value) {
    let narrator = builtin::narrator(Language::English);
    let about = narrator.lookup(parameter.label, Some("about")).or(narrator.lookup(parameter.label, None));
    let schema = match parameter.scale {
        Scale::Choice(choices) => {
            let choices: Vec<Option<&str>> = choices.iter().copied().map(Some).chain([None]).collect();
            json!({"description": about, "enum": choices, "default": parameter.default})
        }
        Scale::Number { least, most, unit, .. } => json!({
            "description": about,
            "type": [if matches!(unit, Unit::Count | Unit::Millis) { "integer" } else { "number" }, "string", "null"],
            "minimum": least,
            "maximum": most,
            "default": parameter.default.parse::<Value>().unwrap(),
        }),
    };
    (parameter.name.to_owned(), schema)
}

#[test]
fn the_models_are_those_of_the_table_of_parameters() {
    let mut schema = common::json(&common::path(SCHEMA));
    let properties: Map<String, Value> = parameters().map(described).collect();
    let models = json!({"type": "object", "properties": properties, "additionalProperties": false});
    if env::var_os("UPDATE_SCHEMA").is_some() {
        schema["definitions"]["models"] = models.clone();
        fs::write(common::path(SCHEMA), format!("{schema:#}\n")).unwrap();
    }
    assert!(schema["definitions"]["models"] == models, "run: UPDATE_SCHEMA=1 cargo test --test schema");
}
