//! The texts under `static/`, compiled in. The page fetches them instead, so they do not weigh on its download.

use include_dir::{Dir, include_dir};

use crate::explain::{LOCALE_FILES, Language, Narrator};

static LOCALES: Dir = include_dir!("$CARGO_MANIFEST_DIR/static/locales");

pub fn narrator(language: Language) -> Narrator {
    let source = |name| LOCALES.get_file(format!("{}/{name}.ftl", language.tag()))?.contents_utf8();
    Narrator::new(language, LOCALE_FILES.into_iter().filter_map(source).map(str::to_owned))
}
