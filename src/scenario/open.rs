//! Opens a scenario file that stands alone. Hadoop's files and traces are for `files/`.

use super::file::{Json, ScenarioFile};
use super::json::line_of;
use super::{Document, parse_json};
use crate::engine::config::{File, Origin, Problem};
use crate::engine::sim::Simulation;
use crate::message;

/// The document, if Hadoop would start with it. A problem has the file's name and line.
pub fn open(file: &File) -> Result<Document, Problem> {
    if file.text.trim_start().starts_with('<') {
        return Err(file.origin().problem(message!("file-not-scenario")));
    }
    let document = Document::new(read(file)?);
    document.scenario().and_then(Simulation::new).map_err(|problem| locate(problem, file))?;
    Ok(document)
}

pub fn read(file: &File) -> Result<ScenarioFile, Problem> {
    if file.is_large() {
        return Err(file.too_large());
    }
    ScenarioFile::from_json(&parse_json(&file.name, &file.text)?).map_err(|problem| locate(problem, file))
}

/// Gives a problem inside a scenario the file's name and line.
pub fn locate(problem: Problem, scenario: &File) -> Problem {
    let origin = match &problem.origin {
        Origin::Scenario(pointer) => scenario.origin().at_line(line_of(&scenario.text, pointer)),
        Origin::Nowhere => scenario.origin(),
        Origin::File { .. } => return problem,
    };
    origin.problem(problem)
}

/// Whether a file is a lesson, which holds scenarios or names them.
pub fn is_lesson(file: &File) -> bool {
    let mut lines = file.text.trim_start().split(['\n', '\r']).map(str::trim);
    lines.next() == Some("---") && lines.take_while(|line| *line != "---").any(|line| line.starts_with("lesson:"))
}
