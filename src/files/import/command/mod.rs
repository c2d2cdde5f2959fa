//! Jobs from `spark-submit` and `hadoop jar` lines. A line is only parsed.
//!
//! A line may hold passwords, so a job keeps only the values that bear on scheduling, and a note shows no other.

mod hadoop;
mod launcher;
mod made_up;
mod options;
mod spark;
mod spark_arguments;
pub(super) mod values;
mod words;
mod wrapped;

pub use launcher::is_job_command;

use self::launcher::Launcher;
use self::options::Options;
use self::words::{Statement, Word};
use super::{Job, JobDefaults, Note, Workload};
use crate::engine::config::{File, Problem};
use crate::message;
use crate::scenario::file::Table;

/// Each word takes a hundred times its size in memory.
const MAX_MEGABYTES: usize = 4;
/// Of a longer script, only the notes without which the run would mislead are given.
const JOBS_WITH_ALL_NOTES: usize = 10;
/// As in `ssh HOST "su -c '…'"`.
const QUOTED_LEVELS: usize = 2;
/// The first that is set names the user.
const USER_VARIABLES: [&str; 2] = ["HADOOP_PROXY_USER", "HADOOP_USER_NAME"];

/// The variables that bear on a job.
type Environment = Table<Word>;

pub(super) fn read(file: &File, defaults: JobDefaults) -> Result<Workload, Problem> {
    if file.text.len() > MAX_MEGABYTES << 20 {
        return Err(file.origin().problem(message!("command-too-large", limit = MAX_MEGABYTES)));
    }
    let (mut workload, mut exported) = (Workload::default(), Environment::default());
    for statement in words::statements(launcher::without_root_prompt(&file.text)) {
        let commands = match commands_of(&statement) {
            Ok(commands) => commands,
            Err(line) if statement.has_launcher => {
                return Err(file.origin().at_line(line).problem(message!("command-open-quote")));
            }
            // It may be prose, or what a program printed.
            Err(_) => continue,
        };
        for words in commands {
            if words.first().is_some_and(|word| word.text == "export") {
                assign(&words, &mut exported);
            }
            let Some((job, mut notes)) = job(file, &words, &exported, defaults)? else { continue };
            notes.extend(notes_on_typing(file, &statement));
            if workload.jobs.len() >= JOBS_WITH_ALL_NOTES {
                notes.retain(|note| note.diagnostic().is_some_and(Note::is_alarm));
            }
            workload.notes.append(&mut notes);
            workload.add(job)?;
        }
    }
    Ok(workload)
}

/// The error is the line of a quote that is not closed.
fn commands_of(statement: &Statement) -> Result<Vec<Vec<Word>>, usize> {
    let mut commands = statement.commands()?;
    for _ in 0..QUOTED_LEVELS {
        commands = commands.into_iter().map(wrapped::unquoted).collect::<Result<Vec<_>, _>>()?.concat();
    }
    Ok(commands)
}

/// `None` if the command submits nothing.
fn job(
    file: &File,
    words: &[Word],
    exported: &Environment,
    defaults: JobDefaults,
) -> Result<Option<(Job, Vec<Problem>)>, Problem> {
    let written: Vec<&str> = words.iter().map(|word| word.written.as_str()).collect();
    let Some((launcher, program, first_argument)) = launcher::find(&written) else { return Ok(None) };
    let (before, arguments) = (&words[..program], &words[first_argument..]);
    let mut environment = exported.clone();
    assign(before, &mut environment);

    let mut options = Options::new(file, words[program].line, defaults);
    let job = match launcher {
        Launcher::Jar | Launcher::Streaming => Some(hadoop::job(launcher, arguments, &mut options)?),
        _ => spark::job(launcher, arguments, &environment, &mut options)?,
    };
    let Some(mut job) = job else { return Ok(None) };
    if job.user.is_none() {
        job.user = user(before, &environment, &mut options)?;
    }
    Ok(Some((Job { origin: options.origin(), is_from_command: true, ..job }, options.into_notes())))
}

fn assign(words: &[Word], environment: &mut Environment) {
    let bears = |name: &str| USER_VARIABLES.contains(&name) || spark::VARIABLES.iter().any(|(known, _)| *known == name);
    for word in words {
        if let Some((name, value)) = launcher::assignment(&word.text).filter(|(name, _)| bears(name)) {
            environment.insert(name.to_owned(), word.part(value));
        }
    }
}

/// `before` are the words in front of the launcher.
fn user(before: &[Word], environment: &Environment, options: &mut Options) -> Result<Option<String>, Problem> {
    let of_variable = USER_VARIABLES.into_iter().find_map(|name| Some((name, environment.get(name)?.clone())));
    let Some((option, user)) = of_variable.or_else(|| wrapped::user(before)) else { return Ok(None) };
    options.set(option, option, user);
    options.take(option, values::NAME)
}

/// What a shell would not read as it is meant.
fn notes_on_typing(file: &File, statement: &Statement) -> impl Iterator<Item = Problem> {
    let notes = [(statement.stray_line, Note::MissingContinuation), (statement.typeset_line, Note::Typeset)];
    notes.into_iter().filter_map(|(line, note)| Some(file.origin().at_line(line?).problem(note)))
}
