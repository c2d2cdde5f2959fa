//! `yarnscope lesson`, and a lesson's files for the other commands.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use yarnscope::course;
use yarnscope::course::{Lesson, scenario_names};
use yarnscope::engine::config::{File, Problem};
use yarnscope::explain::Narrator;

use crate::input::read;
use crate::table::printable;

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/static/lessons");

#[derive(clap::Args)]
pub struct Args {
    /// A lesson file (Markdown), or the name of one of yarnscope's own
    lesson: PathBuf,
    /// Show the variant that this student gets
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    seed: String,
    /// List the steps of this beat's run instead, as `go` and `count` name them
    #[arg(long, value_name = "BEAT")]
    steps: Option<usize>,
}

pub fn run(args: &Args, narrator: &Narrator) -> Result<String, Problem> {
    let text = match args.steps {
        None => course::transcript(&Lesson::read(&files(&args.lesson)?, &args.seed)?, narrator),
        Some(beat) => course::steps(&files(&args.lesson)?, &args.seed, beat, narrator)?,
    };
    Ok(text.lines().map(|line| printable(line) + "\n").collect())
}

/// The lesson, and the scenarios beside it.
pub fn files(path: &Path) -> Result<Vec<File>, Problem> {
    let shipped = |path: &Path| Some(File::new(&path.display().to_string(), SHIPPED.get_file(path)?.contents_utf8()?));
    let own = shipped(&path.with_extension("md")).filter(|_| path.extension().is_none() && !path.is_file());
    let is_shipped = own.is_some();
    let lesson = own.map_or_else(|| read(path), Ok)?;
    let beside = |name: String| {
        let path = path.with_file_name(name);
        shipped(&path).filter(|_| is_shipped).map_or_else(|| read(&path), Ok)
    };
    let scenarios = scenario_names(&lesson)?.into_iter().map(beside);
    [Ok(lesson.clone())].into_iter().chain(scenarios).collect()
}
