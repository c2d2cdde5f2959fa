//! The files that every command starts from.

use std::fs;
use std::path::{Path, PathBuf};

use yarnscope::config::{File, Origin, Problem, check_file_size, declares_latin, decode_file};
use yarnscope::explain::Narrator;
use yarnscope::sim::Simulation;
use yarnscope::{message, workbench};

use crate::table::printable;

#[derive(clap::Args)]
pub struct Input {
    /// A scenario file (JSON)
    scenario: PathBuf,
    /// capacity-scheduler.xml, fair-scheduler.xml or yarn-site.xml; the scenario's own settings go on top
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,
}

impl Input {
    /// The scenario, and Hadoop's files.
    pub fn read(&self) -> Result<(File, Vec<File>), Problem> {
        Ok((read(&self.scenario)?, self.config.iter().map(|path| read(path)).collect::<Result<_, _>>()?))
    }

    /// Starts the run, and warns of each setting, at the start or in an edit, that is not simulated.
    pub fn start(&self, narrator: &Narrator) -> Result<Simulation, Problem> {
        let (scenario, configs) = self.read()?;
        let run = workbench::load(&scenario, &configs)?;
        warn(&run, &scenario, narrator);
        Ok(run)
    }
}

pub fn warn(run: &Simulation, scenario: &File, narrator: &Narrator) {
    for warning in run.all_warnings() {
        let text = narrator.problem(&workbench::locate(warning, scenario));
        eprintln!("{}", printable(&narrator.say(&message!("cli-warning", text = text))));
    }
}

pub fn read(path: &Path) -> Result<File, Problem> {
    let name = path.display().to_string();
    let unreadable = |error: std::io::Error| {
        Origin::Nowhere.problem(message!("file-unreadable", file = &name, detail = error.to_string()))
    };
    check_file_size(&name, fs::metadata(path).map_err(unreadable)?.len())?;
    decode_file(&name, &fs::read(path).map_err(unreadable)?, |bytes| {
        let encoding = if declares_latin(bytes) { encoding_rs::WINDOWS_1252 } else { encoding_rs::GB18030 };
        encoding.decode(bytes).0.into_owned()
    })
}
