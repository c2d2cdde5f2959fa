//! The queues of a draft, whether its `queues` or Hadoop's files declare them.

use serde_json::{Value, json};
use yarnscope::engine::config::registry::capacity_queue::CAPACITY;
use yarnscope::message;
use yarnscope::scenario::forms::{QueueFiles, settings, text_of};
use yew::prelude::*;

use super::lists::Browser;
use crate::forms::controls::{button, note, toggle};
use crate::forms::editors;
use crate::forms::form::{Form, FormProps};
use crate::hooks::forms::submit;
use crate::state::Action;

#[component]
pub fn Queues(FormProps { form }: &FormProps) -> Html {
    let (page, files) = (&form.page, files_of(form));
    let paths = files.paths();
    let culprit = paths.iter().find(|path| form.at("queues").at(path).problem_within().is_some()).cloned();
    // `None` is the form for a new queue.
    let picked = use_state_eq(|| culprit.clone().or(paths.get(1).cloned()));
    if !files.scheduler().has_queues() {
        return note(page, message!("queue-none-in-fifo"));
    }
    let share = settings::of_queue(files.scheduler()).first();
    let line = |path: &String| {
        let name = path.strip_prefix("root.").unwrap_or(path);
        let value = share.map(|field| text_of(&files.values(path)[field.key])).unwrap_or_default();
        let summary = match files.has_capacities() {
            _ if value.is_empty() => return (path.clone(), name.to_owned()),
            false => message!("summary-weight", queue = name, value = value),
            _ if value.contains('[') => message!("summary-amount", queue = name, value = value),
            _ => message!("summary-percent", queue = name, value = value),
        };
        (path.clone(), page.say(summary))
    };
    let options: Vec<_> = paths.iter().map(line).collect();
    let setter = picked.setter();
    let on_pick = Callback::from(move |path| setter.set(path));
    let path = picked.as_ref().map(|path| paths.iter().find(|known| *known == path).map_or("root", String::as_str));
    let add = toggle(page.say(message!("queue-new")), path.is_none(), on_pick.reform(|_| None));
    html! {
        <Browser page={page.clone()} {options} value={path.unwrap_or_default().to_owned()} {culprit} on_pick={on_pick.reform(Some)} {add}>
            {match path {
                Some(path) => existing(form, &files, path),
                None => html!(<NewQueue form={form.clone()} on_added={on_pick.reform(Some)} />),
            }}
        </Browser>
    }
}

fn files_of(form: &Form) -> QueueFiles {
    QueueFiles::in_file(&form.root, true).keeping(&form.page.typed_capacities)
}

fn with_entries(root: &Value, queues: &Value) -> Value {
    let mut json = root.clone();
    QueueFiles::write_into(&mut json, queues);
    json
}

fn existing(form: &Form, files: &QueueFiles, path: &str) -> Html {
    let page = &form.page;
    let write = |queues: Value| form.on(move |form| form.on_change.emit(with_entries(&form.root, &queues)));
    let mut values =
        form.at("queues").at(path).of_queue(path).over(QueueFiles::in_file(&form.root, false).values(path));
    values.root = with_entries(&form.root, &files.implied()).into();
    if let Some(problem) = form.problem.as_ref().and_then(|problem| QueueFiles::blame_capacity(path, problem)) {
        values.problem = Some(problem.into());
    }
    let balanced = files.balance(path, &json!({CAPACITY.key: values.at(CAPACITY.key).value()}));
    let has_siblings = balanced.as_object().is_some_and(|queues| queues.len() > 1);
    html! {
        <>
            <h2>{path}</h2>
            {values.settings(settings::of_queue(files.scheduler()))}
            if path != "root" {
                <div class="row setup-entry-tools">
                    if has_siblings { {button(page, message!("queue-balance"), write(balanced))} }
                    {button(page, message!("queue-remove"), write(files.remove(path)))}
                </div>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct NewQueueProps {
    form: Form,
    on_added: Callback<String>,
}

#[component]
fn NewQueue(NewQueueProps { form, on_added }: &NewQueueProps) -> Html {
    let (typed, error) = (use_state(|| json!({"parent": "root"})), use_state_eq(|| None));
    let (page, files, setter) = (&form.page, files_of(form), typed.setter());
    let fields =
        Form::new(page, form.known.clone(), Value::clone(&typed).into(), Callback::from(move |root| setter.set(root)));
    let add = {
        let (added, form, on_added, error) = (files.add(&typed), form.clone(), on_added.clone(), error.setter());
        let capacity = typed[CAPACITY.key].clone();
        move |_| match &added {
            Ok((path, queues)) => {
                form.page.send(Action::TypeCapacity(path.clone(), capacity.clone()));
                form.on_change.emit(with_entries(&form.root, queues));
                on_added.emit(path.clone());
            }
            Err(message) => error.set(Some(message.clone())),
        }
    };
    html! {
        <form class="form-stack">
            {editors::new_queue(&fields, &files, files.paths())}
            if let Some(error) = &*error { <p class="form-error" role="alert">{page.say(error.clone())}</p> }
            <div><button type="submit" onclick={submit(add)}>{page.say(message!("queue-add"))}</button></div>
        </form>
    }
}
