//! `yarnscope examples`, and the examples that the other commands take by name.

use std::path::Path;

use include_dir::{Dir, include_dir};
use yarnscope::engine::config::{File, Origin, Problem};
use yarnscope::explain::Narrator;
use yarnscope::message;

use crate::table::table;

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/static/examples");

#[derive(clap::Args)]
pub struct Args {
    /// Print this one's scenario file, to start your own from
    name: Option<String>,
}

pub fn run(args: &Args, narrator: &Narrator) -> Result<String, Problem> {
    let Some(name) = &args.name else {
        let row =
            |name: &str| vec![name.to_owned(), narrator.lookup(&format!("example-{name}"), None).unwrap_or_default()];
        return Ok(table(&names().map(row).collect::<Vec<_>>(), 2));
    };
    let unknown = || message!("cli-no-such-example", name = name, known = names().collect::<Vec<_>>().join(", "));
    text(name).map(str::to_owned).ok_or_else(|| Origin::Nowhere.problem(unknown()))
}

/// The example that a path names, unless there is such a file.
pub fn named(path: &Path) -> Option<File> {
    let name = path.to_str().filter(|_| !path.is_file())?;
    Some(File::new(name, text(name)?))
}

fn text(name: &str) -> Option<&'static str> {
    EXAMPLES.get_file(format!("{name}.json"))?.contents_utf8()
}

fn names() -> impl Iterator<Item = &'static str> {
    EXAMPLES.files().filter_map(|file| file.path().file_stem()?.to_str())
}
