//! The table of jobs. The last three columns depend on the kind of job.

use std::rc::Rc;

use serde_json::{Value, json};
use yarnscope::message;
use yarnscope::scenario::file::{Json, ScenarioFile};
use yarnscope::scenario::forms::entries::{self, items};
use yarnscope::scenario::forms::jobs::{self, JobKind, Preview};
use yarnscope::scenario::forms::{Field, Row, describe_stages};
use yew::prelude::*;

use super::row::{Cell, TableRow};
use super::table::{Slot, Table};
use crate::forms::controls::Select;
use crate::forms::form::{Form, FormProps};
use crate::forms::job::{AppForm, use_kind_switch};
use crate::hooks::Same;

const WORK_COLUMNS: usize = 3;

#[component]
pub fn Jobs(FormProps { form }: &FormProps) -> Html {
    let settings = use_memo(form.root["settings"].clone(), |settings| {
        ScenarioFile::from_json(&json!({"scheduler": "fifo", "settings": settings})).unwrap_or_default()
    });
    let rows: Vec<Row> = (0..items(&form.root["apps"]).len()).map(Row::Job).collect();
    let (root, known, whole) = (form.root.clone(), form.known.clone(), form.clone());
    let add = (message!("table-add-job"), Callback::from(move |()| Row::add_job(&root, &known)));
    let draw = move |slot: Slot| html!(<Job form={whole.of_row(&slot.row)} settings={Same(settings.clone())} {slot} />);
    html!(<Table form={form.clone()} title={message!("table-jobs")} {rows} {draw} add={Some(add)} empty={message!("table-no-jobs")} />)
}

#[derive(Properties, PartialEq)]
struct JobProps {
    form: Form,
    slot: Slot,
    /// A scenario with the settings alone, which is all that the defaults in a row depend on.
    settings: Same<ScenarioFile>,
}

#[component]
fn Job(JobProps { form, slot, settings }: &JobProps) -> Html {
    let (page, kind, switch) = (&form.page, JobKind::of(form.value()), use_kind_switch(form));
    let preview: Rc<Option<Preview>> = use_memo((form.value().clone(), settings.clone()), |(app, settings)| {
        (kind != JobKind::Stages).then(|| Preview::new(&settings.0, app)).flatten()
    });
    let label = page.say(message!("job-kind"));
    let options: Vec<_> = JobKind::ALL.map(|kind| (kind.key().to_owned(), page.say(kind.label()))).into();
    let on_pick =
        switch.reform(move |key: String| JobKind::ALL.into_iter().find(|kind| kind.key() == key).unwrap_or(kind));
    let choice = html!(<div role="cell" class="table-cell"><label><span>{&label}</span><Select {label} {options} value={kind.key()} {on_pick} /></label></div>);

    let mut cells: Vec<Cell> =
        entries::APP.iter().filter(|field| field.key == "queue").map(|field| Cell::of(form, field)).collect();
    cells.extend([Cell::of(form, &entries::SUBMITTED), Cell::Other(choice)]);
    match work_fields(form.value()) {
        Some(fields) => {
            let job = form.at(kind.key());
            let job = if kind == JobKind::Stages { job.at(0).at(0) } else { job };
            let job = job.with_defaults(fields, |key| Option::as_ref(&preview)?.default_of(kind.key(), key));
            cells.extend(fields.iter().map(|field| Cell::of(&job, field)));
        }
        None => {
            let summary = page.say(describe_stages(form.value()));
            cells.push(Cell::Other(html!(<div role="cell" class="table-summary">{summary}</div>)));
        }
    }
    let above = slot.above.as_ref().map(|above| work_fields(form.of_row(above).value()));
    let has_labels = above != Some(work_fields(form.value()));
    let details = |form: Form| html!(<AppForm {form} has_kinds=false />);
    html!(<TableRow class="of-jobs" form={form.clone()} slot={slot.clone()} {has_labels} {cells} {details} />)
}

/// `None` for several stages or groups of tasks, which only the open row has room for.
fn work_fields(app: &Value) -> Option<&'static [Field]> {
    let fields = match JobKind::of(app) {
        JobKind::MapReduce => jobs::MAPREDUCE,
        JobKind::Spark => jobs::SPARK,
        JobKind::Stages => {
            matches!(items(&app["stages"]), [only] if items(only).len() == 1).then_some(entries::TASKS)?
        }
    };
    Some(&fields[..WORK_COLUMNS])
}
