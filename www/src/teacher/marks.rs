//! Marking a class's hand-ins: the list of links, the teacher's copy of the lesson, and the progress.

use std::rc::Rc;

use js_sys::Array;
use yarnscope::course::authoring::set_same_work;
use yarnscope::course::{Lesson, Marker, Source, Work, sample_work};
use yarnscope::engine::config::{File, Origin, Problem};
use yarnscope::engine::model::Message;
use yarnscope::message;
use yew::prelude::*;

use super::{button, drafts, file_button, results};
use crate::forms::typed;
use crate::hooks::Same;
use crate::hooks::sliced::{Job, use_slices};
use crate::page::{Page, Props};
use crate::share::Modal;
use crate::state::{Action, Class, Notice, Teach};
use crate::{files, lesson};

/// The marker, and where its copy of the lesson is from.
type Marking = Result<(Marker, Message), Problem>;

/// It stays while a student's work is replayed, so that nothing is marked twice.
#[component]
pub fn Marks(Props { page }: &Props) -> Html {
    let (class, is_shown) = (page.teaching.class.clone(), page.teaching.shows_marks);
    let job = use_state(|| None::<(Same<Class>, Rc<Job<Marking>>)>);
    let (made, last) = (job.setter(), Option::clone(&job));
    use_effect_with((Same(class.clone()), is_shown), move |(class, is_shown)| {
        let class = class.clone();
        if *is_shown && !class.0.list.trim().is_empty() {
            wasm_bindgen_futures::spawn_local(async move {
                let marking = start(&class.0).await;
                // The draft may have changed since the marks were last shown.
                let is_same = |job: &Job<Marking>| matches!((&*job.state.borrow(), &marking), (Ok(old), Ok(new)) if old.0.files == new.0.files);
                if !last.is_some_and(|(marked, job)| marked == class && is_same(&job)) {
                    made.set(Some((class, Rc::new(Job::new(marking)))));
                }
            });
        }
    });
    let job = job.as_ref().filter(|(marked, _)| is_shown && Rc::ptr_eq(&marked.0, &class)).map(|(_, job)| job.clone());
    use_slices(job.clone(), |marking| match marking.as_mut().map(|(marker, _)| marker.advance()) {
        Ok(Ok(is_done)) => is_done,
        Ok(Err(problem)) => {
            *marking = Err(problem);
            true
        }
        Err(_) => true,
    });
    if !is_shown {
        return Html::default();
    }
    html! {
        <Modal page={page.clone()} title={page.say(message!("marks-title"))} class="marks" on_close={page.on(Action::Teach(Teach::ShowMarks(false)))}>
            {list(page, &class)}
            if let Some(Notice::Error(problem)) = &page.notice { <p class="result wrong" role="alert">{page.narrator.problem(problem)}</p> }
            {job.map(|job| outcome(page, &job))}
        </Modal>
    }
}

fn list(page: &Page, class: &Class) -> Html {
    let (lesson, opened) = (class.lesson.clone(), page.clone());
    let oninput = page.dispatch.reform(move |event: InputEvent| {
        Action::Teach(Teach::SetClass(Class { list: typed(&event), lesson: lesson.clone() }))
    });
    let open = move |picked: Vec<web_sys::File>| files::open(&opened, &picked.iter().collect::<Array>());
    html! {
        <div class="marks-list">
            <label>{page.say(message!("marks-links"))}<textarea rows="3" wrap="off" spellcheck="false" value={class.list.clone()} {oninput} /></label>
            <div class="row">
                {file_button(page, message!("marks-open-files"), "", open)}
                if *class != Class::default() { {button(page, "", message!("marks-clear"), page.on(Action::Teach(Teach::SetClass(Class::default()))))} }
                <span class="muted">{page.say(message!("marks-about"))}</span>
            </div>
        </div>
    }
}

fn outcome(page: &Page, job: &Job<Marking>) -> Html {
    match &*job.state.borrow() {
        Err(problem) => html!(<p class="result wrong" role="alert">{page.narrator.problem(problem)}</p>),
        Ok((marker, origin)) if job.is_done.get() => results::draw(page, marker, origin),
        Ok((marker, _)) => {
            let (read, all) = marker.progress();
            html! {
                <div class="busy">
                    <progress aria-label={page.say(message!("progress"))} value={read.to_string()} max={all.to_string()} />
                    <span>{page.say(message!("marks-progress", count = marker.hand_ins.len()))}</span>
                </div>
            }
        }
    }
}

async fn start(class: &Class) -> Marking {
    let work = sample_work(&class.list).ok_or(Origin::Nowhere.problem(message!("marks-no-work")))?;
    let (files, origin) = own_copy(class, &work).await?;
    Ok((Marker::new(&files, &File::new("", &class.list))?, origin))
}

/// Never the copy in a link, which a student could have changed.
async fn own_copy(class: &Class, work: &Work) -> Result<(Vec<File>, Message), Problem> {
    let is_it = |lesson: &Lesson| lesson.names().any(|title| title == work.title);
    if let Some(given) = class.lesson.iter().find(|file| yarnscope::scenario::is_lesson(file))
        && is_it(&Lesson::read(&class.lesson, "")?)
    {
        return Ok((class.lesson.clone(), message!("marks-from-file", name = given.name())));
    }
    if matches!(work.source, Source::Shipped(_)) {
        return Ok((lesson::files(&work.source).await?, message!("marks-from-shipped")));
    }
    let drafts = drafts::stored().0.into_iter().filter(|draft| draft.text.contains(&work.title));
    let files = drafts
        .map(|draft| vec![draft.file()])
        .filter(|files| Lesson::read(files, "").is_ok_and(|lesson| is_it(&lesson)));
    let missing = || Origin::Nowhere.problem(message!("marks-needs-lesson", title = &work.title));
    // Of several with that title, the one that the students were given.
    let differs = |own: &Vec<File>| matches!(&work.source, Source::Files(theirs) if !set_same_work(own, theirs));
    Ok((files.min_by_key(differs).ok_or_else(missing)?, message!("marks-from-draft")))
}
