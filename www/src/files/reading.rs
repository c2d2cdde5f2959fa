//! The browser's files and texts as the engine's.

use std::rc::Rc;

use gloo::timers::future::TimeoutFuture;
use js_sys::Array;
use web_sys::FileList;
use yarnscope::course::has_hand_ins;
use yarnscope::engine::config::{File, Origin, Problem, check_file_size};
use yarnscope::files::import::decode_file;
use yarnscope::message;

use crate::page::Page;
use crate::state::{Action, FileAction, Reading, StudioTask, Teach};

/// Less than this opens before a word of progress could be read.
const QUICK_BYTES: u64 = 1 << 20;
/// Time to paint that word, since the parsers do not pause.
const PAINT_MILLIS: u32 = 50;

/// The list is copied, since the browser empties it when the event is over.
pub fn open_list(page: &Page, list: Option<FileList>) {
    if let Some(list) = list.filter(|list| list.length() > 0) {
        page.run_task(StudioTask::OpenFiles(Array::from(&list)));
    }
}

pub fn open(page: &Page, files: &Array) {
    let picked: Vec<gloo::file::File> = files.iter().map(|file| web_sys::File::from(file).into()).collect();
    let Some(largest) = picked.iter().max_by_key(|file| file.size()) else { return };
    let bytes = picked.iter().map(|file| file.size()).sum();
    if let Err(problem) = check_file_size(&largest.name(), bytes) {
        return page.send(Action::Fail(problem));
    }
    let (page, reading) = (page.clone(), (bytes > QUICK_BYTES).then(|| Rc::new(Reading::of(largest.name()))));
    page.send(Action::Files(FileAction::Read(reading.clone())));
    wasm_bindgen_futures::spawn_local(async move {
        let files = futures::future::try_join_all(picked.iter().map(read)).await;
        if let Some(reading) = reading {
            TimeoutFuture::new(PAINT_MILLIS).await;
            if reading.is_dropped() {
                return;
            }
            page.send(Action::Files(FileAction::Read(None)));
        }
        page.send(files.map_or_else(Action::Fail, Action::OpenFiles));
    });
}

/// Each paste gets a name of its own, so that it joins the others as a file would.
pub fn open_text(page: &Page, text: &str) {
    let earlier = page.earlier_files();
    let mut names = (1_usize..).map(|number| page.say(message!("files-pasted", number = number)));
    let name = names.find(|name| earlier.iter().all(|file| file.name() != name)).unwrap_or_default();
    let file = File::new(&name, text);
    page.send(if has_hand_ins(&file) {
        Action::Teach(Teach::AddLinks(text.to_owned()))
    } else {
        Action::OpenFiles(vec![file])
    });
}

pub async fn read(file: &gloo::file::File) -> Result<File, Problem> {
    let name = file.name();
    let bytes = gloo::file::futures::read_as_bytes(file).await;
    decode(&name, &bytes.map_err(|_| Origin::Nowhere.problem(message!("files-unreadable", file = &name)))?)
}

pub fn decode(name: &str, bytes: &[u8]) -> Result<File, Problem> {
    check_file_size(name, bytes.len() as u64)?;
    decode_file(name, bytes)
}
