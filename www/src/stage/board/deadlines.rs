//! Deadlines on one time axis: what each application needs or was promised, and whether it was on time.

use yarnscope::engine::model::{AppId, Message, Time};
use yarnscope::engine::scheduler::{DeadlinePolicy, Purpose};
use yarnscope::engine::sim::AppStatus;
use yarnscope::engine::trace::Outcome;
use yarnscope::engine::trace::models::Urgency;
use yarnscope::explain::AppRecord;
use yarnscope::message;
use yew::prelude::*;

use super::{Content, Scene, highlight, nothing_yet};
use crate::page::Page;
use crate::stage::draw::{self, Rect, SMALL_TEXT, TINY_TEXT, first_fitting, fitted};

const MOST_ROWS: usize = 5;
const AXIS: f64 = 16.0;
const LINE: f64 = 26.0;

/// Time across a strip.
#[derive(Clone, Copy)]
struct Scale {
    strip: Rect,
    from: Time,
    to: Time,
}

impl Scale {
    fn x(self, time: Time) -> f64 {
        let part = (time - self.from).seconds() / (self.to - self.from).seconds().max(0.001);
        self.strip.x + self.strip.width * part.clamp(0.0, 1.0)
    }

    fn span(self, from: Time, to: Time, y: f64, height: f64) -> Rect {
        Rect::new(self.x(from), y - height / 2.0, self.x(to) - self.x(from), height)
    }
}

fn row_height(is_wide: bool) -> f64 {
    if is_wide { LINE } else { 2.0 * LINE - 6.0 }
}

pub fn height(page: &Page, is_wide: bool) -> f64 {
    let rows = page.run.scenario.apps.iter().filter(|app| app.deadline.is_some()).count();
    AXIS + row_height(is_wide) * rows.clamp(2, MOST_ROWS) as f64
}

pub fn draw(scene: &Scene, area: Rect, is_wide: bool) -> Content {
    let (page, now, history) = (scene.page, scene.page.frame.snapshot.time, scene.page.run.history());
    let all: Vec<(&AppRecord, Time)> = history.apps.iter().filter_map(|app| Some((app, app.due?))).collect();
    let has_come = |app: &AppRecord| app.id.0 < page.frame.snapshot.apps.len();
    let latest = all.iter().rposition(|(app, _)| has_come(app)).unwrap_or_default();
    let focus = all.iter().position(|(app, _)| Some(app.id) == scene.about.app).unwrap_or(latest);
    let shown = all.chunks(MOST_ROWS).nth(focus / MOST_ROWS).unwrap_or_default();

    let ends = shown.iter().flat_map(|&(app, due)| [Some(due), app.could_finish, app.finished.map(|(end, _)| end)]);
    let strip =
        if is_wide { Rect { x: area.x + 90.0, width: area.width - 400.0, ..area } } else { area.inset(4.0, 0.0) };
    let from = shown.first().map_or(Time::ZERO, |(app, _)| app.submitted);
    let scale = Scale { strip, from, to: ends.flatten().max().unwrap_or_default() };
    let height = row_height(is_wide);
    let rows = shown.iter().filter(|(app, _)| has_come(app)).enumerate().map(|(index, &(app, due))| {
        row(scene, app, due, scale, Rect { y: area.y + AXIS + index as f64 * height, height, ..area })
    });
    let label_x = scale.x(now).clamp(area.x + 14.0, area.right() - 14.0);
    let body = html! {
        <>
            if shown.is_empty() { {nothing_yet(scene, area, message!("board-no-deadlines"))} }
            <g>{for rows}</g>
            if is_wide && !shown.is_empty() {
                {draw::rect("tick grows", Rect::new(scale.x(now) - 1.0, area.y + 12.0, 2.0, area.height - 12.0), 0.0)}
                {draw::text("tiny strong middle", label_x, area.y + 4.0, page.say(message!("board-now")))}
            }
        </>
    };
    let key = match page.run.scenario.scheduler.description().deadlines {
        Some(DeadlinePolicy::AdmissionTest) => message!("board-promise-key"),
        Some(DeadlinePolicy::Soft) => message!("board-need-key"),
        None => message!("board-blind-key"),
    };
    let remarks = vec![key, message!("board-deadline-key")];
    Content { title: message!("model-deadlines"), remarks, body }
}

fn row(scene: &Scene, app: &AppRecord, due: Time, scale: Scale, place: Rect) -> Html {
    let (page, now, is_wide) = (scene.page, scene.page.frame.snapshot.time, place.height == LINE);
    let (text_y, y) = (place.y + LINE / 2.0, place.bottom() - LINE / 2.0);
    let is_refused = page.frame.snapshot.apps[app.id.0].life == AppStatus::Rejected;
    let reached = if is_refused { app.submitted } else { app.finished.map_or(now, |(end, _)| end.min(now)) };
    let (wordings, class) = status(scene, app, due);
    let room = if is_wide { place.right() - scale.strip.right() - 16.0 } else { place.width - 90.0 };
    let status = first_fitting(wordings.into_iter().map(|wording| page.say(wording)), room, SMALL_TEXT);
    let flag = |class: &'static str, time: Time| html!(<path {class} d={format!("M{:.1} {}v-21l9 4l-9 4", scale.x(time), y + 10.0)} />);
    html! {
        <g key={app.id.0} class="tinted" ~style={page.app_colour(app.id).style()}>
            {highlight(place, scene.about.app == Some(app.id))}
            {draw::text("small strong gain", place.x, text_y, fitted(page.frame.names().app(app.id), 84.0, SMALL_TEXT))}
            {draw::rect(if is_refused { "ask" } else { "allowed" }, scale.span(app.submitted, due, y, 16.0), 3.0)}
            {draw::rect("filled grows", scale.span(app.submitted, reached.min(due), y, 16.0), 3.0)}
            {draw::rect("alarm grows", scale.span(due, reached.max(due), y, 16.0), 3.0)}
            <g>{promises(page, app.id, scale, y)}</g>
            {flag("flag", due)}
            <g>{app.could_finish.filter(|_| is_refused).map(|earliest| flag("flag offered", earliest))}</g>
            {draw::text(classes!("small", "end", class), place.right(), text_y, status)}
        </g>
    }
}

/// Each stage's promise that still stands, with its number of containers.
fn promises(page: &Page, app: AppId, scale: Scale, y: f64) -> Html {
    let mut stages: Vec<Option<(Time, Time, u32)>> = Vec::new();
    for booking in page.frame.after.bookings().into_iter().filter(|booking| booking.app == app) {
        if let Purpose::Stage(stage) = booking.purpose {
            stages.resize(stages.len().max(stage + 1), None);
            let (from, _, count) = stages[stage].get_or_insert((booking.from, booking.to, 0));
            (*from, *count) = (booking.from.min(*from), *count + booking.count);
        }
    }
    let promise = |(from, to, count): (Time, Time, u32)| {
        let place = scale.span(from, to, y, 20.0);
        let wordings = [page.say(message!("board-promised", count = count)), page.show(count)];
        html!(<>{draw::rect("promise", place, 4.0)}{draw::text("tiny strong middle", place.centre().0, y, first_fitting(wordings, place.width, TINY_TEXT))}</>)
    };
    stages.into_iter().flatten().map(promise).collect()
}

/// Ever shorter wordings, and their class.
fn status(scene: &Scene, app: &AppRecord, due: Time) -> (Vec<Message>, &'static str) {
    let (view, now) = (&scene.page.frame.snapshot.apps[app.id.0], scene.page.frame.snapshot.time);
    let alarm = |message| (vec![message], "alarm strong");
    match (view.life, app.finished) {
        (AppStatus::Rejected, _) => {
            let asked = due - app.submitted;
            let offer = app.could_finish.map(|earliest| earliest - app.submitted);
            let wordings =
                ["board-refused", "board-refused-short"].map(|id| Some(message!(id, asked = asked, earliest = offer?)));
            (wordings.into_iter().flatten().chain([app.fate()]).collect(), "alarm strong")
        }
        (AppStatus::Finished(Outcome::Succeeded), Some((end, _))) if end <= due => {
            (vec![message!("board-on-time", spare = (due - end).whole_seconds())], "good strong")
        }
        (AppStatus::Finished(Outcome::Succeeded), Some((end, _))) => {
            alarm(message!("board-was-late", late = (end - due).whole_seconds()))
        }
        (AppStatus::Finished(_), _) => alarm(app.fate()),
        _ if now > due => alarm(message!("board-overdue", done = view.tasks_done, tasks = view.tasks)),
        _ => {
            let left = message!("board-time-left", left = (due - now).whole_seconds());
            let (state, class) = match scene.urgency(app.id).and_then(|urgency| Some((urgency, urgency.needed()?))) {
                Some((Urgency::Need { held, .. }, needed)) => {
                    let class = if needed > f64::from(held) { "alarm" } else { "" };
                    (message!("board-needs", needed = (needed * 10.0).round() / 10.0, held = held), class)
                }
                _ => (message!("board-done", done = view.tasks_done, tasks = view.tasks), ""),
            };
            (vec![message!("board-both", first = state, second = left.clone()), left], class)
        }
    }
}
