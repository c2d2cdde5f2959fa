//! What each of the scheduler's threads has been doing lately, and who waits for it.

use yarnscope::engine::model::{Message, Time};
use yarnscope::engine::scheduler::{Activity, Lane, Span, ThreadModel, Threads};
use yarnscope::engine::sim::WorkView;
use yarnscope::engine::trace::work::{WorkPhase, WorkStep};
use yarnscope::engine::trace::{Phase, Step};
use yarnscope::explain::work::duration;
use yarnscope::explain::{phase, work};
use yarnscope::message;
use yew::prelude::*;

use crate::page::{Page, Props};

/// How far along each lane the present is.
const NOW: f64 = 0.8;
const MOST_PROPOSERS: usize = 4;
const MOST_CHIPS: usize = 2;
/// The part of a lane that a node's name needs, and its number.
const NAME_NEEDS: f64 = 0.11;
const NUMBER_NEEDS: f64 = 0.028;

struct Lanes<'a> {
    page: &'a Page,
    view: WorkView,
    window: Time,
    active: Option<Lane>,
}

/// Nothing, while scheduling takes no time.
#[component]
pub fn ThreadLanes(Props { page }: &Props) -> Html {
    let Some(view) = page.frame.after.work_view() else { return Html::default() };
    // Room for some eight allocations of a small tree.
    let window = (view.models.allocating(8) + view.models.sorting(24)).max(Time::from_millis(10));
    let lanes = Lanes { page, window, active: active_lane(page), view };
    let (now, scheduler) = (page.frame.position.time, page.frame.snapshot.scheduler);
    let rows = match &lanes.view.threads {
        Threads::None => lanes.lock(message!("threads-lock")),
        Threads::Sorter { copied_at, passes, .. } => {
            let age =
                copied_at.map_or(message!("threads-no-order"), |at| message!("threads-age", age = duration(now - at)));
            html! {
                <>
                    {lanes.lock(message!("threads-read-lock"))}
                    {lanes.row(Lane::Sorter, message!("threads-sorter"), passes, html!({ page.say(age) }))}
                </>
            }
        }
        Threads::Proposers { threads, backlog } => {
            let proposer = |thread: usize| {
                let making = backlog.iter().filter(|(offer, ready)| offer.thread == thread && *ready > now);
                let chips = making.take(1).map(|(offer, _)| {
                    let (app, node) = (page.frame.names().app(offer.app), page.frame.names().node(offer.node));
                    let text = page.say(message!("threads-proposing", app = app, node = node));
                    html!(<span class="chip tinted" ~style={page.app_colour(offer.app).style()}>{text}</span>)
                });
                lanes.row(
                    Lane::Proposer(thread),
                    message!("threads-proposer", number = thread + 1),
                    &[],
                    chips.collect(),
                )
            };
            let waiting = backlog.iter().filter(|(_, ready)| *ready <= now).count();
            let line = html!({ page.say(message!("threads-backlog", count = waiting)) });
            html! {
                <>
                    {for (0..*threads).take(MOST_PROPOSERS).map(proposer)}
                    {lanes.row(Lane::Committer, message!("threads-committer"), &[], line)}
                </>
            }
        }
    };
    let models = lanes.view.models;
    let misplaced = if lanes.view.threads != Threads::None {
        None
    } else if models.background.is_some() && scheduler.description().threads != Some(ThreadModel::BackgroundSort) {
        Some(message!("threads-only-fair"))
    } else {
        models.asynchronous.map(|_| message!("threads-only-capacity"))
    };
    let note = misplaced.unwrap_or(message!(
        "threads-window",
        time = duration(Time::from_micros((window.micros() as f64 * NOW) as i64))
    ));
    let key = |activity| html!(<span class="key"><i class={class_of(activity)} />{page.say(name_of(activity))}</span>);
    html! {
        <section class="threads" aria-label={page.say(message!("threads"))}>
            {rows}
            <div class="threads-foot muted">
                {key(Activity::Sorting)}
                {key(Activity::Allocating)}
                if matches!(lanes.view.threads, Threads::Proposers { .. }) { {key(Activity::Refusing)} }
                <span>{page.say(note)}</span>
            </div>
        </section>
    }
}

impl Lanes<'_> {
    fn lock(&self, name: Message) -> Html {
        let (page, waiting) = (self.page, &self.view.lock.waiting);
        let count = page.say(message!("threads-line", count = waiting.len()));
        let chips = waiting.iter().take(MOST_CHIPS).map(
            |(node, _)| html!(<span key={node.index()} class="chip waits">{&**page.frame.names().node(*node)}</span>),
        );
        let line = html! {
            if waiting.is_empty() || waiting.len() > MOST_CHIPS {
                <span class={classes!((!waiting.is_empty()).then_some("long-line"))}>{count}</span>
            } else {
                <span class="chips" role="img" aria-label={count}>{page.say(message!("threads-in-line"))}{for chips}</span>
            }
        };
        self.row(Lane::Lock, name, &[], line)
    }

    /// `further` are spans that the view's own list lacks.
    fn row(&self, lane: Lane, name: Message, further: &[Span], tail: Html) -> Html {
        let spans = self.view.spans.iter().chain(further).filter(|span| span.lane == lane);
        html! {
            <div class={classes!("lane", (self.active == Some(lane)).then_some("active"))}>
                <b>{self.page.say(name)}</b>
                <div class="lane-track" ~style={format!("--now:{}%", NOW * 100.0)} aria-hidden="true">{for spans.filter_map(|span| self.span(span))}</div>
                <div class="lane-tail">{tail}</div>
            </div>
        }
    }

    fn span(&self, span: &Span) -> Option<Html> {
        let part = |time: Time| NOW + (time - self.page.frame.position.time).seconds() / self.window.seconds();
        let (from, until) = (part(span.from).max(-0.2), part(span.until).min(1.2));
        let name = span.node.map_or("", |node| self.page.frame.names().node(node));
        let label = match until - from {
            width if width >= NAME_NEEDS => name,
            width if width >= NUMBER_NEEDS => &name[name.trim_end_matches(|c: char| c.is_ascii_digit()).len()..],
            _ => "",
        };
        let style = format!("left:{:.2}%;width:{:.2}%", from * 100.0, (until - from) * 100.0);
        (until > from).then(
            || html!(<span key={span.from.micros()} class={class_of(span.activity)} ~style={style}>{label}</span>),
        )
    }
}

/// The lane of the thread that the shown step belongs to.
fn active_lane(page: &Page) -> Option<Lane> {
    work::script(&page.frame)?;
    Some(match (page.frame.steps().first()?, phase(page.frame.step()?)) {
        (_, Phase::Work(WorkPhase::Copy | WorkPhase::SortCopy | WorkPhase::Publish)) => Lane::Sorter,
        (Step::Work(WorkStep::Looks { thread, .. }), _) => Lane::Proposer(*thread),
        (Step::Work(WorkStep::Checks { .. }), _) => Lane::Committer,
        _ => Lane::Lock,
    })
}

fn class_of(activity: Activity) -> &'static str {
    match activity {
        Activity::Sorting => "sorting",
        Activity::Allocating => "granting",
        Activity::Refusing => "refusing",
    }
}

fn name_of(activity: Activity) -> Message {
    match activity {
        Activity::Sorting => message!("threads-sorting"),
        Activity::Allocating => message!("threads-granting"),
        Activity::Refusing => message!("threads-refusing"),
    }
}
