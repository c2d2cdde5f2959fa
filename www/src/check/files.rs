//! Which files are judged: those that the reader gave, and those that would be exported.

use std::rc::Rc;

use yarnscope::engine::config::{File, HadoopVersion, Problem};
use yarnscope::engine::sim::Position;
use yarnscope::files::check::Checked;
use yarnscope::files::export::{HadoopFile, hadoop_files, last_edit};
use yarnscope::files::{check, import};

use crate::page::Page;

/// The files as the reader has them.
pub fn given(page: &Page) -> Vec<File> {
    let opened = || page.files.given().filter(|file| import::kind(file).is_config()).cloned().collect::<Vec<_>>();
    let files = page.checking.refused.as_deref().cloned().unwrap_or_else(opened);
    if files.is_empty() { page.run.document.sources() } else { files }
}

/// The same, but a file that was fixed on its way in is as it was before.
pub fn originals(page: &Page) -> Vec<File> {
    let sources = if page.checking.refused.is_some() { Vec::new() } else { page.run.document.sources() };
    let original = |file: &File| sources.iter().find(|it| it.name() == file.name() && it.text() != file.text());
    given(page).into_iter().map(|file| original(&file).cloned().unwrap_or(file)).collect()
}

/// The memory that warnings go by. `None` has the check assume ten nodes, where the stage's are made up.
pub fn cluster_mb(page: &Page) -> Option<i64> {
    let typed = page.checking.cluster_gb.map(|gb| i64::from(gb) * 1024);
    let on_stage: i64 = page.run.scenario.nodes.iter().map(|node| node.size.memory()).sum();
    let is_own = on_stage > 0 && page.checking.refused.is_none() && !page.has_made_up_nodes();
    typed.or(is_own.then_some(on_stage))
}

/// The release that judges. `None` leaves that to the files.
pub fn hadoop(page: &Page) -> Option<HadoopVersion> {
    page.checking.hadoop.or(page.run.document.file().hadoop.filter(|_| page.checking.refused.is_none()))
}

pub fn judged(files: &[File], cluster_mb: Option<i64>, hadoop: Option<HadoopVersion>) -> Vec<Rc<Checked>> {
    let settings: Vec<File> = files.iter().filter(|file| import::kind(file).is_config()).cloned().collect();
    check::check_as(&settings, cluster_mb, hadoop).into_iter().map(Rc::new).collect()
}

/// Hadoop's files, as the last edit leaves them.
pub fn sheets(page: &Page) -> Result<Vec<HadoopFile>, Problem> {
    let last = last_edit(&page.run.scenario).map(|time| page.run.timeline().frame(Position::end_of(time)));
    hadoop_files(&page.run.document, &last.as_ref().unwrap_or(&page.frame).after)
}
