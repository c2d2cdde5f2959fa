//! Simulates Hadoop YARN's FIFO, Capacity and Fair schedulers, and makes the decisions of Hadoop 3.3.1, 3.3.6 or 3.5.0.
//!
//! ```
//! let text = r#"{"yarnscope": 1, "scheduler": "fifo", "nodes": [{"count": 1}], "apps": [{"name": "job"}]}"#;
//! let log = yarnscope::decisions(&yarnscope::File::new("job.json", text), &[])?;
//! assert!(log.starts_with("0 accept job default\n0 grant job#1 n1 1024 1 any\n"));
//! # Ok::<(), yarnscope::Error>(())
//! ```
//!
//! The items documented here are the whole public interface. The hidden modules serve the command line and the page,
//! and can change in any release.

#[doc(hidden)]
pub mod builtin;
#[doc(hidden)]
pub mod course;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod scenario;

use std::fmt;

pub use engine::config::File;

/// Runs a scenario to its end, and gives its decision log. [`results`] says whether that end left anything unfinished.
///
/// `configs` are any of `capacity-scheduler.xml`, `fair-scheduler.xml` and `yarn-site.xml`. The scenario's own
/// settings go on top of them.
///
/// # Errors
///
/// If a file cannot be understood, or Hadoop would not start with the settings.
pub fn decisions(scenario: &File, configs: &[File]) -> Result<String, Error> {
    Ok(start(scenario, configs)?.decisions(|_| ()))
}

/// Runs a scenario to its end, and gives what `yarnscope export --format json` writes: how the run ended, and what
/// became of every application and container.
///
/// ```
/// let text = r#"{"nodes": {"count": 1}, "apps": {"name": "late", "at": 9000}, "until": 5000}"#;
/// let results = yarnscope::results(&yarnscope::File::new("job.json", text), &[])?;
/// assert!(results.contains(r#""end": "until""#) && results.contains(r#""outcome": "not-submitted""#));
/// # Ok::<(), yarnscope::Error>(())
/// ```
///
/// # Errors
///
/// As for [`decisions`].
pub fn results(scenario: &File, configs: &[File]) -> Result<String, Error> {
    let run = start(scenario, configs)?;
    let scenario = run.scenario().clone();
    Ok(files::export::Results::new(&scenario, &explain::History::with(explain::Recorders::METRICS, run, |_| ())).json())
}

fn start(scenario: &File, configs: &[File]) -> Result<engine::sim::Simulation, Error> {
    let english =
        |problem| Error(engine::model::printable(&builtin::narrator(explain::Language::English).problem(&problem)));
    files::load(scenario, configs).map_err(english)
}

/// What is wrong with the input. It displays as `file:line: cause`.
#[derive(Clone, Debug)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
