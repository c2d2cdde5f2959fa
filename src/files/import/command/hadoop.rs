//! The job of a `hadoop jar` line.

use super::launcher::{Launcher, name_of};
use super::made_up;
use super::options::Options;
use super::values::{BYTES, DECIMAL, HADOOP_INT, HADOOP_LONG, NAME, Syntax};
use super::words::Word;
use crate::engine::config::Problem;
use crate::engine::config::registry::{self, Setting, mapreduce};
use crate::files::import::job_defaults::{
    HEAP_RATIO, MAPREDUCE_PRIORITY, MAPREDUCE_QUEUE, current_name, memory_for_heap,
};
use crate::files::import::{Job, Note, excerpt, few};
use crate::message;
use crate::scenario::file::{AmEntry, AppEntry, MapReduceEntry};

const FRAMEWORK: &str = "mapreduce.framework.name";
/// Each takes a value.
const GENERIC_OPTIONS: [&str; 7] = ["conf", "fs", "jt", "files", "libjars", "archives", "tokenCacheFile"];
const MEGABYTE: i64 = 1 << 20;

/// Hadoop: `TypeConverter#toYarnApplicationPriority`
const PRIORITY: Syntax<i64> = Syntax {
    read: |text| {
        let names = ["DEFAULT", "VERY_LOW", "LOW", "NORMAL", "HIGH", "VERY_HIGH"];
        (0..).zip(names).find(|(_, name)| *name == text).map(|(number, _)| number).or((HADOOP_INT.read)(text))
    },
    expected: "command-needs-priority",
};

pub(super) fn job(launcher: Launcher, words: &[Word], options: &mut Options) -> Result<Job, Problem> {
    let (jar, mut rest) = match words {
        [jar, rest @ ..] if launcher == Launcher::Jar && !jar.text.starts_with('-') => (name_of(&jar.written), rest),
        _ if launcher == Launcher::Streaming => ("streaming", words),
        _ => ("", words),
    };
    let program = rest.split_first().filter(|(first, _)| !first.text.starts_with('-'));
    rest = program.map_or(rest, |(_, after)| after);
    rest = read_generic_options(rest, options)?;
    read_own_arguments(rest, jar.contains("streaming"), options)?;
    drop_final_properties(options);
    drop_properties_of_output(options);
    if let Some(framework) = options.take(FRAMEWORK, NAME)?.filter(|framework| framework != "yarn") {
        options.notes.push(options.origin().problem(Note::NotYarn { master: excerpt(&framework) }));
    }

    let (split, is_split_given) = split(options)?;
    let mut entry = MapReduceEntry {
        split: is_split_given.then_some(split).into(),
        reduces: options.take(mapreduce::REDUCES.key, HADOOP_INT)?.into(),
        map_memory: task_memory(mapreduce::MAP_MEMORY, "map", options)?.into(),
        map_vcores: options.take(mapreduce::MAP_VCORES.key, HADOOP_INT)?.into(),
        reduce_memory: task_memory(mapreduce::REDUCE_MEMORY, "reduce", options)?.into(),
        reduce_vcores: options.take(mapreduce::REDUCE_VCORES.key, HADOOP_INT)?.into(),
        slow_start: options.take(mapreduce::SLOW_START.key, DECIMAL)?,
        ramp_up: options.take(mapreduce::RAMP_UP.key, DECIMAL)?,
        preemption_limit: options.take(mapreduce::PREEMPTION_LIMIT.key, DECIMAL)?,
        ..MapReduceEntry::default()
    };
    let am = AmEntry {
        memory: options.take(mapreduce::AM_MEMORY.key, HADOOP_INT)?.into(),
        vcores: options.take(mapreduce::AM_VCORES.key, HADOOP_INT)?.into(),
        ..AmEntry::default()
    };
    let name = options.take_text("mapreduce.job.name").unwrap_or_else(|| name(jar, program.map(|(word, _)| word)));
    let maps = options.take("mapreduce.job.maps", HADOOP_INT)?;
    let note = made_up::mapreduce_work(&mut entry, &name, split, maps);
    options.notes.push(options.origin().problem(note));
    let by_default = options.defaults.trimmed(MAPREDUCE_QUEUE).map(str::to_owned);
    Ok(Job {
        queue: options.take(MAPREDUCE_QUEUE, NAME)?.or(by_default),
        priority: options
            .take(MAPREDUCE_PRIORITY, PRIORITY)?
            .or(options.defaults.trimmed(MAPREDUCE_PRIORITY).and_then(PRIORITY.read)),
        entry: Some(Box::new(AppEntry { am: Some(am), mapreduce: Some(Box::new(entry)), ..AppEntry::named("") })),
        name,
        ..Job::default()
    })
}

/// Stops at the first other word, and gives the rest.
///
/// Hadoop: `GenericOptionsParser#parseGeneralOptions`
fn read_generic_options<'a>(mut rest: &'a [Word], options: &mut Options) -> Result<&'a [Word], Problem> {
    while let Some(word) = rest.first().filter(|word| word.text.starts_with('-')) {
        let name = word.text.trim_start_matches('-');
        let (name, attached) = match name.strip_prefix('D') {
            Some(pair) => ("D", Some(pair).filter(|pair| !pair.is_empty())),
            None => name.split_once('=').map_or((name, None), |(name, value)| (name, Some(value))),
        };
        if name != "D" && !GENERIC_OPTIONS.contains(&name) {
            break;
        }
        let value = attached.map_or_else(|| options.value_of(word, rest.get(1)), |value| Ok(word.part(value)))?;
        rest = &rest[if attached.is_some() { 1 } else { 2 }..];
        match name {
            "D" => set_property("-D", &value, options)?,
            "jt" if value.text.eq_ignore_ascii_case("local") => options.set(FRAMEWORK, "-jt", value),
            _ => options.skipped.push(format!("-{name}")),
        }
    }
    Ok(rest)
}

/// To Hadoop a deprecated name is the same property, so the later value wins.
fn set_property(option: &str, pair: &Word, options: &mut Options) -> Result<(), Problem> {
    let (written, value) = options.pair(option, pair)?;
    options.set(current_name(&written), &written, value);
    Ok(())
}

/// Only those of Hadoop Streaming are known.
fn read_own_arguments(words: &[Word], is_streaming: bool, options: &mut Options) -> Result<(), Problem> {
    let mut late = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let next = words.get(index + 1);
        match word.text.as_str() {
            "-numReduceTasks" if is_streaming => {
                options.set(mapreduce::REDUCES.key, &word.text, options.value_of(word, next)?)
            }
            "-reducer" if is_streaming && next.is_some_and(|next| next.text == "NONE") => {
                options.set(mapreduce::REDUCES.key, &word.text, word.part("0"))
            }
            "-jobconf" if is_streaming => set_property(&word.text, &options.value_of(word, next)?, options)?,
            text => {
                let pair = if text == "-D" { next.map(|next| next.text.as_str()) } else { text.strip_prefix("-D") };
                late.extend(pair.and_then(|pair| pair.split_once('=')).map(|(key, _)| (word, format!("-D {key}"))));
            }
        }
    }
    match words.first() {
        Some(first) => options.note_late_options(first, &late, |names| Note::AfterArguments { names }),
        None => Ok(()),
    }
}

/// The client takes `-D` whatever is final. The ApplicationMaster lays `job.xml` on its node's files, and there a final value stays.
///
/// Hadoop: `Configuration#set`, `MRAppMaster#main`
fn drop_final_properties(options: &mut Options) {
    let of_client = [mapreduce::AM_MEMORY, mapreduce::AM_VCORES, mapreduce::SMALLEST_SPLIT, mapreduce::LARGEST_SPLIT];
    let is_read_by_am = |key: &str| match registry::find(mapreduce::ROWS, key) {
        Some(row) => !of_client.contains(&row),
        None => key.ends_with(".java.opts") || key == HEAP_RATIO,
    };
    let defaults = options.defaults;
    if let Some(names) = drop_given(options, |key| is_read_by_am(key) && defaults.is_final(key)) {
        options.notes.push(options.origin().problem(Note::FinalDefaults { names }));
    }
}

/// The input's blocks were made when it was written.
fn drop_properties_of_output(options: &mut Options) {
    if let Some(names) =
        drop_given(options, |key| key == mapreduce::BLOCK_SIZE.key || key == mapreduce::REPLICATION.key)
    {
        options.notes.push(options.origin().problem(message!("command-of-output", names = names)));
    }
}

/// Gives their names as they were written, if there are any.
fn drop_given(options: &mut Options, is_dropped: impl Fn(&str) -> bool) -> Option<String> {
    let keys: Vec<String> = options.given.keys().filter(|key| is_dropped(key)).cloned().collect();
    let names: Vec<String> = keys.iter().filter_map(|key| Some(options.given.shift_remove(key)?.option)).collect();
    (!names.is_empty()).then(|| few(names))
}

/// In MB, and whether the line has a say in it.
///
/// Hadoop: `FileInputFormat#computeSplitSize`
fn split(options: &mut Options) -> Result<(i64, bool), Problem> {
    let least = options.take(mapreduce::SMALLEST_SPLIT.key, HADOOP_LONG)?;
    let most = options.take(mapreduce::LARGEST_SPLIT.key, HADOOP_LONG)?;
    let is_given = least.or(most).is_some();
    let block = options.default(mapreduce::BLOCK_SIZE, BYTES).unwrap_or(1) * MEGABYTE;
    let least = least.or(options.default(mapreduce::SMALLEST_SPLIT, HADOOP_LONG)).unwrap_or(1);
    let most = most.or(options.default(mapreduce::LARGEST_SPLIT, HADOOP_LONG)).unwrap_or(block);
    let bytes = block.min(most).max(least);
    let megabytes = (bytes.saturating_add(MEGABYTE / 2) / MEGABYTE).clamp(1, i32::MAX.into());
    if is_given && bytes != megabytes * MEGABYTE {
        let note = message!("command-split-rounded", bytes = bytes.to_string(), size = megabytes);
        options.notes.push(options.origin().problem(note));
    }
    Ok((megabytes, is_given))
}

/// Hadoop: `JobConf#getMemoryRequired`
fn task_memory(row: &Setting, task: &str, options: &mut Options) -> Result<Option<i64>, Problem> {
    let given = options.take(row.key, HADOOP_INT)?;
    let memory = given.or_else(|| options.defaults.task_memory(row.key, task));
    if memory.is_some_and(|memory| memory > 0) {
        return Ok(given);
    }
    let text = |key: &str| options.given.get(key).map(|given| given.value.text.as_str()).or(options.defaults.text(key));
    let Some((key, memory)) = memory_for_heap(task, text) else {
        // Options without a heap take the place of those that had one.
        let had_heap = memory_for_heap(task, |key| options.defaults.text(key)).is_some();
        return Ok(row.default.parse().ok().filter(|_| given.is_some() || had_heap));
    };
    let mut is_of_line = given.is_some();
    for key in [&key, HEAP_RATIO] {
        if let Some(given) = options.given.get_mut(key) {
            (given.is_read, is_of_line) = (true, true);
        }
    }
    Ok(is_of_line.then_some(memory))
}

/// Where the jar names its own main class, the first word is an argument, and so is not kept.
fn name(jar: &str, program: Option<&Word>) -> String {
    let is_plain = |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    let has_programs = jar.contains("example") || jar.contains("tests");
    let class = program.map(|word| word.text.as_str()).filter(is_plain).and_then(|name| {
        let simple = name.rsplit('.').next().filter(|simple| simple.starts_with(char::is_alphabetic))?;
        let is_class =
            simple.starts_with(char::is_uppercase) && (simple != name || name.chars().all(char::is_alphabetic));
        (has_programs || is_class).then_some(simple)
    });
    let stem = jar.strip_suffix(".jar").filter(is_plain);
    class.or(jar.contains("streaming").then_some("streaming")).or(stem).unwrap_or("mapreduce-job").to_owned()
}
