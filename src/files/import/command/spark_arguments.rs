//! The arguments of `spark-submit` and of Spark's shells, as properties.

use strsim::osa_distance;

use super::launcher::{Launcher, name_of};
use super::options::Options;
use super::words::Word;
use crate::engine::config::Problem;
use crate::engine::config::registry::spark;
use crate::files::import::job_defaults::{SPARK_QUEUE, current_name};
use crate::files::import::{Note, excerpt};
use crate::message;

pub(super) const MASTER: &str = "spark.master";
pub(super) const APP_NAME: &str = "spark.app.name";
/// These two are no properties, and no property can have their names.
pub(super) const CLASS: &str = "--class ";
pub(super) const PROXY_USER: &str = "--proxy-user ";

/// The options that bear on a job, and the property that each sets.
const OPTIONS: [(&str, &str); 12] = [
    ("--master", MASTER),
    ("--remote", MASTER),
    ("--deploy-mode", spark::DEPLOY_MODE.key),
    ("--name", APP_NAME),
    ("--queue", SPARK_QUEUE),
    ("--num-executors", spark::EXECUTORS.key),
    ("--executor-memory", spark::EXECUTOR_MEMORY.key),
    ("--executor-cores", spark::EXECUTOR_CORES.key),
    ("--driver-memory", spark::DRIVER_MEMORY.key),
    ("--driver-cores", spark::DRIVER_CORES.key),
    ("--class", CLASS),
    ("--proxy-user", PROXY_USER),
];
/// The others that take a value.
const OTHER_OPTIONS: [&str; 17] = [
    "--conf",
    "--archives",
    "--driver-class-path",
    "--driver-default-class-path",
    "--driver-java-options",
    "--driver-library-path",
    "--exclude-packages",
    "--extra-properties-file",
    "--files",
    "--jars",
    "--keytab",
    "--packages",
    "--principal",
    "--properties-file",
    "--py-files",
    "--repositories",
    "--total-executor-cores",
];
const SWITCHES: [&str; 4] = ["--verbose", "-v", "--supervise", "--load-spark-defaults"];
/// With one of these, nothing is submitted.
const OTHER_ACTIONS: [&str; 5] = ["--help", "-h", "--version", "--kill", "--status"];

#[derive(Default)]
pub(super) struct Arguments {
    /// The name of the application's jar or script, without its folder.
    pub file_name: Option<String>,
    /// Whether `spark-sql` is given its statements, and so ends by itself.
    pub has_statements: bool,
}

/// `None` if the command submits nothing. An option wins over `--conf`, wherever it stands.
///
/// Spark: `SparkSubmitOptionParser#parse`, `SparkSubmitArguments#loadEnvironmentArguments`
pub(super) fn read(launcher: Launcher, words: &[Word], options: &mut Options) -> Result<Option<Arguments>, Problem> {
    let (mut arguments, mut explicit) = (Arguments::default(), Vec::new());
    let mut rest = words.iter();
    while let Some(word) = rest.next() {
        let (name, attached) = parted(word);
        if OTHER_ACTIONS.contains(&name) {
            return Ok(None);
        } else if SWITCHES.contains(&name) {
            options.skipped.push(name.to_owned());
        } else if takes_value(name) {
            let value = attached.map_or_else(|| options.value_of(word, rest.next()), Ok)?;
            match OPTIONS.iter().find(|(option, _)| *option == name) {
                Some(&(option, key)) => explicit.push((key, option, value)),
                None if matches!(name, "--conf" | "-c") => set_property(name, &value, options)?,
                None => options.skipped.push(name.to_owned()),
            }
        } else if name.starts_with('-') && (launcher == Launcher::SparkSubmit || nearest(name).is_some()) {
            return Err(unknown(word, options));
        } else if launcher == Launcher::SparkSubmit {
            arguments.file_name = file_name(word);
            let late = rest.map(|word| (word, parted(word).0)).filter(|(_, name)| is_surely_sparks(name));
            let late: Vec<_> = late.map(|(word, name)| (word, name.to_owned())).collect();
            options.note_late_options(word, &late, |names| Note::AfterApplication { names })?;
            break;
        } else {
            // A shell takes its own arguments among Spark's.
            arguments.has_statements |= matches!(name, "-e" | "-f");
            if name.starts_with('-') {
                options.skipped.push(shown(name));
                rest.clone().next().filter(|next| !next.text.starts_with('-')).and_then(|_| rest.next());
            } else if word.is_only_variable() {
                return Err(options.problem(word, message!("command-variable-options")));
            }
        }
    }
    for (key, option, value) in explicit {
        options.set(key, option, value);
    }
    Ok(Some(arguments))
}

/// An option's name, and the value of `--name=value`.
fn parted(word: &Word) -> (&str, Option<Word>) {
    match word.text.split_once('=').filter(|_| word.text.starts_with("--")) {
        Some((name, value)) => (name, Some(word.part(value))),
        None => (&word.text, None),
    }
}

fn names() -> impl Iterator<Item = &'static str> {
    OPTIONS.into_iter().map(|(option, _)| option).chain(OTHER_OPTIONS)
}

fn takes_value(name: &str) -> bool {
    name == "-c" || names().any(|known| known == name)
}

/// Many applications have a `--name` or `--files` of their own.
fn is_surely_sparks(name: &str) -> bool {
    names().any(|known| known == name) && !matches!(name, "--name" | "--files")
}

/// A property's current name wins over its deprecated one, even from the defaults.
///
/// Spark: `SparkConf#getOption`
fn set_property(option: &str, pair: &Word, options: &mut Options) -> Result<(), Problem> {
    let (written, value) = options.pair(option, pair)?;
    let key = current_name(&written);
    if key != written && key.starts_with("spark.") && options.defaults.has_current_name(key, &written) {
        options.note(pair, Note::DeprecatedLoses { name: written.clone(), current: key.to_owned() });
    } else if key == written || options.given.get(key).is_none_or(|given| given.option == written) {
        options.set(key, &written, value);
    }
    Ok(())
}

/// A word that is no such file may be anything, so it is not kept.
fn file_name(word: &Word) -> Option<String> {
    let name = name_of(&word.written);
    [".jar", ".py", ".R", ".r"].iter().any(|extension| name.ends_with(extension)).then(|| name.to_owned())
}

fn nearest(name: &str) -> Option<&'static str> {
    let letters = name.trim_start_matches('-').split('=').next().unwrap_or_default().to_lowercase().replace('_', "-");
    let is_near = |known: &&str| {
        let typos = if known.len() < 10 { 1 } else { 2 };
        letters.len().abs_diff(known.len() - 2) <= typos && osa_distance(&letters, &known[2..]) <= typos
    };
    names().filter(is_near).min_by_key(|known| osa_distance(&letters, &known[2..]))
}

/// An option without any value that is attached to it, as a password is in `-psecret`.
fn shown(name: &str) -> String {
    let name = name.split(['=', ' ']).next().unwrap_or_default();
    let is_whole = name.starts_with("--") || name.starts_with("-D") || nearest(name).is_some();
    if is_whole { excerpt(name) } else { name.chars().take(2).collect() }
}

fn unknown(word: &Word, options: &Options) -> Problem {
    let option = shown(&word.text);
    let message = match nearest(&option).or(option.starts_with("-D").then_some("--conf")) {
        Some(meant) => message!("command-misspelt", option = option, meant = meant),
        None => message!("command-unknown", option = option),
    };
    options.problem(word, message)
}
