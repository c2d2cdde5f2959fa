//! Files that the user picks or drops. They are read in the browser and sent nowhere.

use web_sys::{FileList, TextDecoder};
use yarnscope::config::{File, Origin, Problem, check_file_size, declares_latin, decode_file};
use yarnscope::message;

use crate::page::Page;
use crate::state::Action;

pub fn open(page: &Page, list: Option<FileList>) {
    let picked: Vec<gloo::file::File> = list.map(|list| gloo::file::FileList::from(list).to_vec()).unwrap_or_default();
    if picked.is_empty() {
        return;
    }
    let page = page.clone();
    wasm_bindgen_futures::spawn_local(async move {
        let files = futures::future::try_join_all(picked.iter().map(read)).await;
        page.send(files.map_or_else(Action::Fail, Action::OpenFiles));
    });
}

async fn read(file: &gloo::file::File) -> Result<File, Problem> {
    let name = file.name();
    check_file_size(&name, file.size())?;
    let unreadable =
        |detail: String| Origin::Nowhere.problem(message!("file-unreadable", file = &name, detail = detail));
    let bytes = gloo::file::futures::read_as_bytes(file).await.map_err(|error| unreadable(error.to_string()))?;
    decode_file(&name, &bytes, |bytes| {
        let decoder = TextDecoder::new_with_label(if declares_latin(bytes) { "windows-1252" } else { "gb18030" });
        decoder.and_then(|decoder| decoder.decode_with_u8_array(bytes)).unwrap_or_default()
    })
}
