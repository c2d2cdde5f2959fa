//! `yarnscope grade`.

use std::path::PathBuf;

use yarnscope::course::marks;
use yarnscope::engine::config::Problem;
use yarnscope::explain::Narrator;
use yarnscope::files::export::csv;

use crate::output::{Overwrite, write_output};
use crate::{input, lesson};

#[derive(clap::Args)]
pub struct Args {
    /// Your copy of the lesson (Markdown), or the name of one of yarnscope's own
    lesson: PathBuf,
    /// The links that were handed in, one a line, each beside its student's id if you have it
    links: PathBuf,
    /// Write the CSV to this file, marked as UTF-8 for spreadsheets
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: &Args, narrator: &Narrator) -> Result<String, Problem> {
    let files = lesson::files(&args.lesson)?;
    let table = csv(marks(&files, &input::read(&args.links)?, narrator)?);
    let Some(path) = &args.output else { return Ok(table) };
    let scenarios = files.iter().skip(1).map(|file| file.name().into());
    let inputs: Vec<PathBuf> = [args.lesson.clone(), args.links.clone()].into_iter().chain(scenarios).collect();
    write_output(path, &format!("\u{feff}{table}"), &inputs, &args.overwrite).map(|()| String::new())
}
