//! Damaged files and links get a run or a message, and never a panic. `FUZZ_SEED` and `FUZZ_ROUNDS` make a longer search.

mod common;

use std::{fs, panic};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use common::files::said;
use common::seeded::number_from_env;
use fastrand::Rng;
use miniz_oxide::{deflate, inflate};
use yarnscope::engine::config::Problem;
use yarnscope::engine::sim::Simulation;
use yarnscope::engine::trace::Detail;
use yarnscope::explain::Language;
use yarnscope::files::import::decode_file;
use yarnscope::scenario::{Document, Link};
use yarnscope::{File, builtin, course, files};

const ROUNDS: u64 = 100;
const EVENTS_RUN: usize = 40;
/// Parted by `|`.
const SCRAPS: &str = "0|-1|1e308|1e-9|99999999999999999999|2147483648|NaN|null|0,5|1.000|2w|[memory=1w]|50%|12:30|1/2/03|\
    [|]|{|}|{}|[]|\"|\\|,|;|\t|\n|\r|:|=|.|..|*|/| |\u{a0}|\u{feff}|研|İ|<|>|&|&#0;|<!--|<![CDATA[|<?xml |</queue>|<queue name='a'>|\
    <!DOCTYPE a [<!ENTITY e '&e;'>]>|${|${node.mb}|{{|{{x}}|//|/*|#|root.|root";

/// Half the changes replace a whole number or name, so that the text gets past the syntax to the checks behind it.
fn damaged(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let (mut bytes, scraps) = (bytes.to_vec(), SCRAPS.split('|').collect::<Vec<_>>());
    for _ in 0..rng.usize(1..=2) {
        let start = rng.usize(..=bytes.len());
        let end = (start + rng.usize(..40)).min(bytes.len());
        let scrap = scraps[rng.usize(..scraps.len())].as_bytes().to_vec();
        let word = |is_part: fn(&u8) -> bool| {
            let first = start + bytes[start..].iter().take_while(|byte| !is_part(byte)).count();
            first..first + bytes[first..].iter().take_while(|byte| is_part(byte)).count()
        };
        let (span, with) = match rng.u8(..12) {
            0 => (start..bytes.len(), Vec::new()),
            1 => (start..end, Vec::new()),
            2 => (start..start, bytes[start..end].repeat(3)),
            3 => (start..start, vec![rng.u8(..)]),
            4 | 5 => (start..start, scrap),
            6 | 7 => (word(u8::is_ascii_alphabetic), scrap),
            _ => (word(u8::is_ascii_digit), scraps[rng.usize(..16)].into()),
        };
        bytes.splice(span, with);
    }
    bytes
}

fn run(document: &Document) -> Result<(), Problem> {
    let mut run = Simulation::new(document.scenario()?)?;
    for _ in 0..EVENTS_RUN {
        run.advance(Detail::Everything);
    }
    Ok(())
}

fn fuzz(name: &str, clean: &[u8], read: impl Fn(&[u8]) -> Result<(), Problem> + panic::RefUnwindSafe) {
    let (mut rng, rounds, mut refused) =
        (Rng::with_seed(number_from_env("FUZZ_SEED", 1)), number_from_env("FUZZ_ROUNDS", ROUNDS), 0);
    for _ in 0..rounds {
        let bytes = damaged(clean, &mut rng);
        let Ok(outcome) = panic::catch_unwind(|| read(&bytes)) else {
            panic!("{name}, as:\n{}", String::from_utf8_lossy(&bytes));
        };
        if let Err(problem) = outcome {
            assert!(!said(&problem).ends_with(problem.message.stable_id()), "{problem:?} has no text");
            refused += 1;
        }
    }
    assert!((1..rounds).contains(&refused), "{refused} of {rounds} of {name} were refused, so the damage tests little");
}

fn open(bytes: &[u8]) -> Result<(), Problem> {
    let file = decode_file("file", bytes)?;
    let opened = files::open(&[file])?;
    run(&opened.document).expect("what was opened runs");
    Ok(())
}

fn fuzz_samples(extensions: &[&str]) {
    for path in extensions.iter().flat_map(|extension| common::files(&common::path("tests/samples"), extension)) {
        fuzz(&path.display().to_string(), &fs::read(&path).unwrap(), open);
    }
}

#[test]
fn xml_and_key_value_text() {
    fuzz_samples(&["xml", "txt"]);
    fuzz("weights", common::files::sample("ambari.txt").replace(".5", "w").as_bytes(), open);
}

#[test]
fn json() {
    fuzz_samples(&["json"]);
}

#[test]
fn tables() {
    fuzz_samples(&["csv", "tsv"]);
    let wide: Vec<u8> =
        format!("\u{feff}{}", common::files::sample("jobs.csv")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    fuzz("UTF-16", &wide, open);
}

#[test]
fn scenarios() {
    for name in ["preemption", "limits", "delay", "speculation", "deadline", "isolation", "background-sort"] {
        fuzz(name, common::example(name).json().to_string().as_bytes(), open);
    }
}

#[test]
fn links() {
    let document = common::example("weights");
    let link =
        Link { branches: vec![document.clone()], document, position: Default::default(), view: Default::default() };
    let follow = |text: &str| run(&Link::decode(text)?.document);
    let payload = inflate::decompress_to_vec(&URL_SAFE_NO_PAD.decode(link.encode()).unwrap()).unwrap();
    fuzz("a link's payload", &payload, |bytes| follow(&URL_SAFE_NO_PAD.encode(deflate::compress_to_vec(bytes, 1))));
}

#[test]
fn lessons_and_hand_ins() {
    let stored = |name: &str| fs::read(common::path(&format!("tests/stored/{name}"))).unwrap();
    let file = |bytes: &[u8]| File::new("file.md", &String::from_utf8_lossy(bytes));
    let english = || builtin::narrator(Language::English);
    let clean = stored("lesson-1.md");
    fuzz("a lesson", &clean, |bytes| course::check(&[file(bytes)], &english()).map(drop));

    let address = String::from_utf8(stored("hand-in-1.txt")).unwrap();
    let link = Link::decode(address.trim().split_once("#run=").unwrap().1).unwrap();
    let (work, link) = (link.view["lesson"].clone(), link.encode());
    fuzz("a hand-in", work.as_bytes(), |bytes| {
        let (mut link, work) = (Link::decode(&link)?, String::from_utf8_lossy(bytes).into_owned());
        link.view.insert("lesson".to_owned(), work.clone());
        let list = File::new("list.txt", &format!("https://example.org/#run={}", link.encode()));
        course::marks(&[file(&clean)], &list, &english()).expect("one bad link does not stop the marking");
        yarnscope::scenario::parse_json("work", &work).map(drop)
    });
}
