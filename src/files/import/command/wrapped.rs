//! What the programs in front of a launcher mean: a script in quotes, and another user.

use super::launcher::{self, name_of};
use super::words::{Statement, Word};

/// A longer command, or a quoted script with more commands, is not looked into any further.
const MOST_PARTS: usize = 32;

/// The commands that `su -c "…"`, `ssh HOST "…"` and the like run, each with its wrappers in front. Any other stays as it is.
pub(super) fn unquoted(words: Vec<Word>) -> Result<Vec<Vec<Word>>, usize> {
    let written: Vec<&str> = words.iter().map(|word| word.written.as_str()).collect();
    let wrapper = written.iter().position(|word| launcher::is_wrapper(word));
    let is_script = |word: &Word| word.text.contains(char::is_whitespace) && launcher::has_launcher(&word.text);
    let script = words.iter().position(is_script).filter(|&script| {
        wrapper.is_some_and(|wrapper| wrapper < script) && launcher::find(&written[..script]).is_none()
    });
    let Some(script) = script.filter(|_| words.len() <= MOST_PARTS) else { return Ok(vec![words]) };
    let (mut front, mut commands) = ([&words[..script], &words[script + 1..]].concat(), Vec::new());
    for inner in Statement::inside(&words[script]).commands()?.into_iter().take(MOST_PARTS) {
        if inner.first().is_some_and(|word| word.text == "export") {
            front.extend(inner);
        } else {
            commands.push([&front[..], &inner].concat());
        }
    }
    Ok(commands)
}

/// The user that the last `sudo` or `su` among these words changes to, and the name of that option.
pub(super) fn user(before: &[Word]) -> Option<(&'static str, Word)> {
    let start = before.iter().rposition(|word| ["sudo", "su", "runuser"].contains(&name_of(&word.text)))?;
    let is_sudo = name_of(&before[start].text) == "sudo";
    let named = (start + 1..before.len()).find_map(|index| match before[index].text.as_str() {
        "-u" | "-iu" | "-Hu" | "-Eu" | "--user" => before.get(index + 1).cloned(),
        other if other.starts_with('-') => {
            other.strip_prefix("--user=").or(other.strip_prefix("-u")).map(|user| before[index].part(user))
        }
        other if is_sudo || launcher::assignment(other).is_some() || other == "export" => None,
        _ => Some(before[index].clone()).filter(|_| !["-s", "--shell", "-g"].contains(&&*before[index - 1].text)),
    });
    Some((if is_sudo { "sudo -u" } else { "su" }, named.unwrap_or_else(|| before[start].part("root"))))
}
