//! The Embed dialog: the choices, beside their preview and their HTML.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yarnscope::engine::model::Message;
use yarnscope::explain::Language;
use yarnscope::message;
use yew::prelude::*;

use super::code::Code;
use super::field::Field;
use super::preview::Preview;
use super::snippet::Choices;
use super::subject::Subject;
use crate::examples::EXAMPLES;
use crate::hooks::chosen_index;
use crate::hooks::lessons::{self, use_index};
use crate::page::{Page, Props};
use crate::shell::{Part, Parts, loader};
use crate::state::{Named, Theme, View};
use crate::terms::names;

const VIEWS: [View; 4] = [View::Stage, View::Charts, View::Compare, View::Load];
const USUAL_SIZE: (u32, u32) = (700, 450);
/// In less than this, the side panel leaves the stage too little.
const SIZE_WITH_PANEL: (u32, u32) = (960, 540);

struct MenuOption {
    text: String,
    is_chosen: bool,
    choose: Box<dyn Fn(&mut Choices)>,
}

impl MenuOption {
    fn new(text: String, is_chosen: bool, choose: impl Fn(&mut Choices) + 'static) -> Self {
        Self { text, is_chosen, choose: Box::new(choose) }
    }
}

/// A change applies to the latest choices, also when two come before the next drawing.
impl Reducible for Choices {
    type Action = Box<dyn FnOnce(&mut Self)>;

    fn reduce(mut self: Rc<Self>, change: Self::Action) -> Rc<Self> {
        change(Rc::make_mut(&mut self));
        self
    }
}

#[component]
pub fn Embed(Props { page }: &Props) -> Html {
    let on_screen = use_memo((), |()| Subject::on_screen(page));
    let lessons = use_index();
    let first = || Choices {
        subject: Subject::clone(&on_screen),
        is_typed: false,
        start: String::new(),
        end: String::new(),
        language: None,
        theme: page.preferences.theme,
        view: if VIEWS.contains(&page.view) { page.view } else { View::Stage },
        autoplay: false,
        parts: Parts::COMPACT,
        size: USUAL_SIZE,
    };
    let choices = use_reducer_eq(first);
    let shown_step = use_state_eq(String::new);
    let form = Form { page, choices: &choices };
    let (site, on_step) = (loader().site().unwrap_or_default(), shown_step.setter());
    html! {
        <div class="embed">
            <div class="embed-choices">
                {form.subject(&on_screen, lessons.as_deref().unwrap_or_default())}
                if choices.subject.parameter == "lesson" {
                    {form.beat()}
                } else if !choices.subject.is_lesson {
                    {form.moment(message!("embed-start"), &shown_step, |choices| &mut choices.start)}
                    {form.moment(message!("embed-end"), &shown_step, |choices| &mut choices.end)}
                    <p class="muted wide">{page.say(message!("embed-moments"))}</p>
                }
                {form.looks()}
                {form.length(message!("embed-width"), |choices| &mut choices.size.0)}
                {form.length(message!("embed-height"), |choices| &mut choices.size.1)}
                {form.parts(message!("embed-panels"), false)}
                {form.parts(message!("embed-controls"), true)}
            </div>
            <div class="embed-result">
                <Preview address={choices.address(&site)} title={page.say(message!("embed-preview"))} size={choices.size}
                    on_step={move |step| on_step.set(step)} />
                <Code page={page.clone()} choices={Choices::clone(&choices)} {site} />
            </div>
        </div>
    }
}

struct Form<'a> {
    page: &'a Page,
    choices: &'a UseReducerHandle<Choices>,
}

impl Form<'_> {
    fn on<Event: 'static>(&self, change: impl Fn(&mut Choices, Event) + 'static) -> Callback<Event> {
        let (choices, change) = (self.choices.dispatcher(), Rc::new(change));
        Callback::from(move |event| {
            let change = change.clone();
            choices.dispatch(Box::new(move |choices| change(choices, event)));
        })
    }

    fn menu(&self, label: Message, class: &'static str, options: Vec<MenuOption>) -> Html {
        let listed: Html =
            options.iter().map(|option| html!(<option selected={option.is_chosen}>{&option.text}</option>)).collect();
        let onchange = self.on(move |choices, event: Event| {
            chosen_index(&event).and_then(|index| options.get(index)).inspect(|option| (option.choose)(choices));
        });
        let label = self.page.say(label);
        html!(<label {class}>{&label}<select aria-label={label.clone()} {onchange}>{listed}</select></label>)
    }

    fn subject(&self, on_screen: &Subject, lessons: &[lessons::Part]) -> Html {
        let (page, choices) = (self.page, self.choices);
        let option = |label: Message, subject: Subject| {
            let is_typed = subject.value.is_empty();
            let is_chosen = (choices.subject.parameter, choices.is_typed) == (subject.parameter, is_typed)
                && (is_typed || choices.subject.value == subject.value);
            // The steps of one run mean nothing in another.
            let change = move |choices: &mut Choices| {
                (choices.subject, choices.is_typed) = (subject.clone(), is_typed);
                (choices.start, choices.end) = Default::default();
            };
            MenuOption::new(page.say(label), is_chosen, change)
        };
        let example =
            |name| option(message!("embed-example", title = names::example(page, name)), Subject::new("example", name));
        let lesson = |entry: &lessons::Entry| {
            option(message!("embed-lesson", title = entry.title(page)), Subject::new("lesson", &entry.name))
        };
        let label = message!(if on_screen.is_lesson { "embed-this-lesson" } else { "embed-on-screen" });
        let mut options = vec![
            option(label, on_screen.clone()),
            option(message!("embed-scenario-url"), Subject::new("scenario", "")),
            option(message!("embed-lesson-url"), Subject::new("lesson", "")),
        ];
        options.extend(EXAMPLES.map(example));
        options.extend(
            lessons.iter().flat_map(|part| &part.lessons).filter(|entry| entry.name != on_screen.value).map(lesson),
        );
        html! {
            <>
                {self.menu(message!("embed-source"), "wide", options)}
                if choices.is_typed {
                    <Field class="wide" label={page.say(message!("embed-url"))} inputmode="url" placeholder="https://"
                        value={choices.subject.value.clone()} on_typed={self.on(|choices, url| choices.subject.value = url)} />
                }
            </>
        }
    }

    fn beat(&self) -> Html {
        let (narrator, label) = (&self.page.narrator, message!("embed-beat"));
        html! {
            <Field class="wide" label={narrator.say(&label)} inputmode="numeric" placeholder={narrator.attribute(&label, "unset")}
                value={self.choices.subject.beat.clone()} on_typed={self.on(|choices, beat| choices.subject.beat = beat)} />
        }
    }

    fn moment(&self, label: Message, shown: &str, field: fn(&mut Choices) -> &mut String) -> Html {
        let (narrator, value) = (&self.page.narrator, field(&mut Choices::clone(self.choices)).clone());
        let (taken, take) = (shown.to_owned(), narrator.attribute(&label, "take"));
        html! {
            <div class="embed-moment half">
                <Field label={narrator.say(&label)} {value} placeholder={narrator.attribute(&label, "unset")}
                    on_typed={self.on(move |choices, moment| *field(choices) = moment)} />
                <button type="button" disabled={shown.is_empty()} title={take.clone()} aria-label={take}
                    onclick={self.on(move |choices, _| field(choices).clone_from(&taken))}>{self.page.say(message!("embed-take"))}</button>
            </div>
        }
    }

    fn looks(&self) -> Html {
        let (page, choices) = (self.page, self.choices);
        let language = |language: Option<Language>| {
            let text = names::text(page, &format!("embed-language-{}", language.map_or("reader", Language::tag)));
            MenuOption::new(text, choices.language == language, move |choices| choices.language = language)
        };
        let theme = |&(theme, _): &(Theme, &str)| {
            MenuOption::new(names::theme(page, theme), choices.theme == theme, move |choices| choices.theme = theme)
        };
        let view = |view: View| {
            let text = names::text(page, &format!("view-{}", view.name()));
            MenuOption::new(text, choices.view == view, move |choices| choices.view = view)
        };
        let onchange = self.on(|choices, event| choices.autoplay = is_checked(&event));
        html! {
            <>
                if !choices.subject.is_lesson {
                    <label class="tick wide"><input type="checkbox" checked={choices.autoplay} {onchange} />{page.say(message!("embed-autoplay"))}</label>
                }
                {self.menu(message!("embed-language"), "half", Language::ALL.map(Some).into_iter().chain([None]).map(language).collect())}
                {self.menu(message!("theme"), "half", Theme::NAMES.iter().map(theme).collect())}
                if !choices.subject.is_lesson {
                    {self.menu(message!("view"), "third", VIEWS.map(view).into())}
                }
            </>
        }
    }

    fn length(&self, label: Message, field: fn(&mut Choices) -> &mut u32) -> Html {
        let value = field(&mut Choices::clone(self.choices)).to_string();
        let on_typed = self.on(move |choices, typed: String| {
            *field(choices) = typed.parse().map_or(*field(choices), |length: u32| length.clamp(200, 4000));
        });
        html!(<Field class="third" label={self.page.say(label)} inputmode="numeric" {value} {on_typed} />)
    }

    fn parts(&self, legend: Message, are_controls: bool) -> Html {
        let tick = |part: Part| {
            let onchange = self.on(move |choices, event| {
                choices.parts = choices.parts.with(part, is_checked(&event));
                if part == Part::Panel && is_checked(&event) {
                    choices.size = (choices.size.0.max(SIZE_WITH_PANEL.0), choices.size.1.max(SIZE_WITH_PANEL.1));
                }
            });
            html!(<label class="tick"><input type="checkbox" checked={self.choices.parts.has(part)} {onchange} />{names::text(self.page, &format!("part-{}", part.name()))}</label>)
        };
        html! {
            <fieldset class="wide">
                <legend>{self.page.say(legend)}</legend>
                {for Part::all().filter(|part| part.is_control() == are_controls).map(tick)}
            </fieldset>
        }
    }
}

fn is_checked(event: &Event) -> bool {
    event.target_unchecked_into::<HtmlInputElement>().checked()
}
