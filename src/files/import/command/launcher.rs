//! Finds the program that submits a job among the words of a line. A player links this file, and none of the readers.

use crate::engine::config::base_name;

/// A script that is longer than this has its first job near the top.
const LINES_SEARCHED: usize = 5000;
const BYTES_SEARCHED: usize = 1 << 20;
/// Programs and keywords that run the command which follows them.
const WRAPPERS: [&str; 21] = [
    "sudo", "nohup", "time", "exec", "env", "nice", "timeout", "setsid", "sh", "bash", "call", "docker", "kubectl",
    "ssh", "su", "runuser", "flock", "if", "then", "else", "do",
];
/// The prompts of popular shell themes. A folder and a branch may follow.
const PROMPT_SIGNS: [&str; 3] = ["➜", "❯", "λ"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Launcher {
    SparkSubmit,
    PySpark,
    SparkShell,
    SparkSql,
    /// `hadoop jar` or `yarn jar`.
    Jar,
    /// `mapred streaming`.
    Streaming,
}

/// Whether a text has a `spark-submit` or `hadoop jar` line, or one of their kin.
pub fn is_job_command(text: &str) -> bool {
    let end = (0..=BYTES_SEARCHED.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    without_root_prompt(&text[..end]).lines().take(LINES_SEARCHED).any(has_launcher)
}

/// A `#` before the only command of a text is root's prompt, and not a comment.
pub(super) fn without_root_prompt(text: &str) -> &str {
    let is_command = |rest: &&str| rest.lines().next().is_some_and(has_launcher) && !text.lines().any(has_launcher);
    text.trim_start_matches(' ').strip_prefix('#').filter(is_command).unwrap_or(text)
}

pub(super) fn has_launcher(line: &str) -> bool {
    let is_part_of_name = |part: &&str| line.contains(part);
    if !["spark", "hadoop", "yarn", "mapred"].iter().any(is_part_of_name) {
        return false;
    }
    without_prompt(line).split([';', '&', '|']).take_while(|part| !part.trim_start().starts_with('#')).any(|command| {
        let words: Vec<&str> = command.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
        find(&words).is_some() || matches!(words[..], [program, "\\" | "^" | "`"] if name_of(program) == "hadoop")
    })
}

/// Without `$ `, `[me@host ~]# `, `PS C:\> `, or the `!` of a notebook.
pub(super) fn without_prompt(line: &str) -> &str {
    let line = line.trim_start();
    if let Some(rest) = ["$ ", "$\u{a0}", "% ", "> ", "!"].iter().find_map(|prompt| line.strip_prefix(prompt)) {
        return rest;
    }
    let Some((prompt, rest)) = line.split_once(['$', '#', '%', '>']) else { return line };
    let first = prompt.split(' ').find(|word| !word.starts_with('(')).unwrap_or_default();
    let is_unix = first.starts_with('[') && prompt.ends_with(']')
        || first.contains('@') && !first.starts_with('@') && !first.contains('=')
        || first.trim_start_matches(['-', 'b', 'a']).starts_with("sh-");
    let is_windows =
        (first == "PS" || prompt == first && first.contains(":\\")) && line[prompt.len()..].starts_with('>');
    if is_unix || is_windows { rest } else { line }
}

/// The launcher of one command, the place of its name, and that of its first argument.
pub(super) fn find(words: &[&str]) -> Option<(Launcher, usize, usize)> {
    let mut is_wrapped = starts_with_schedule(words);
    for (index, word) in words.iter().enumerate() {
        if assignment(word).is_some() {
            continue;
        }
        // After `sudo -u`, such a name is a user's.
        let is_user = index > 0 && matches!(words[index - 1], "-u" | "--user");
        if let Some((launcher, length)) = starting(&words[index..]).filter(|_| !is_user) {
            return Some((launcher, index, index + length));
        }
        is_wrapped |= is_wrapper(word) || PROMPT_SIGNS.contains(word);
        if !is_wrapped {
            return None;
        }
    }
    None
}

pub(super) fn is_wrapper(word: &str) -> bool {
    WRAPPERS.contains(&name_of(word))
}

/// That of a crontab line: five fields, or one such as `@daily`.
fn starts_with_schedule(words: &[&str]) -> bool {
    let is_field = |word: &&str| word.chars().all(|c| c.is_ascii_digit() || "*/,-".contains(c));
    match words {
        [first, ..] if first.starts_with('@') => true,
        // Months and days may have names.
        [minute, hour, day, month, weekday, ..] => {
            [minute, hour, day].into_iter().all(is_field) && [day, month, weekday].iter().any(|it| it.contains('*'))
        }
        _ => false,
    }
}

/// `NAME=value`.
pub(super) fn assignment(word: &str) -> Option<(&str, &str)> {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    word.split_once('=').filter(|(name, _)| is_name(name))
}

/// The launcher that these words start with, and how many of them name it.
fn starting(words: &[&str]) -> Option<(Launcher, usize)> {
    // Cloudera puts Spark's major version into the names.
    let launcher = match name_of(words.first()?) {
        "spark-submit" | "spark2-submit" | "spark3-submit" => Launcher::SparkSubmit,
        "pyspark" | "pyspark2" | "pyspark3" => Launcher::PySpark,
        "spark-shell" | "spark2-shell" | "spark3-shell" => Launcher::SparkShell,
        "spark-sql" | "spark3-sql" => Launcher::SparkSql,
        "hadoop" | "yarn" | "mapred" => {
            let options = words[1..].chunks(2).take(2).take_while(|pair| matches!(pair[0], "--config" | "--loglevel"));
            let subcommand = 1 + 2 * options.count();
            return match *words.get(subcommand)? {
                "jar" => Some((Launcher::Jar, subcommand + 1)),
                "streaming" => Some((Launcher::Streaming, subcommand + 1)),
                _ => None,
            };
        }
        _ => return None,
    };
    Some((launcher, 1))
}

/// A program's name without its folder, quotes and extension.
pub(super) fn name_of(word: &str) -> &str {
    let name = base_name(word.trim_end_matches('\\')).trim_matches(['"', '\'']);
    name.strip_suffix(".cmd").or(name.strip_suffix(".sh")).unwrap_or(name)
}
