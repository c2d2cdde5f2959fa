//! A chart in words: the values under the pointer, and the table twin.

use std::cmp::Reverse;

use yarnscope::engine::model::{Arg, Message, SharedSort, Time};
use yarnscope::engine::spec::AppSpec;
use yarnscope::engine::trace::Ending;
use yarnscope::explain::compare::Band;
use yarnscope::explain::{AppOutcome, AppRecord, ContainerRecord, Narrator};
use yarnscope::message;

use super::chart::{Chart, Kind};
use crate::program::HAS_STUDIO;

const MOST_LINES: usize = 8;

/// One line of hover values.
pub struct Line {
    pub band: Option<usize>,
    pub name: String,
    pub value: String,
}

pub struct Values<'a> {
    pub chart: &'a Chart,
    pub narrator: &'a Narrator,
}

impl Values<'_> {
    pub fn heading(&self, time: Time, row: usize) -> String {
        let run = &self.chart.run;
        let name = match self.chart.kind {
            Kind::Timeline | Kind::Overview | Kind::Usage | Kind::Demand => None,
            _ if !HAS_STUDIO => None,
            Kind::Shares => run.series.bands.get(row).map(|band| &band.name),
            Kind::Containers => run.lanes().get(row).map(|lanes| run.history.names.node(lanes.node)),
            Kind::Apps => run.scenario.apps.get(row).map(|app| &app.name),
        };
        name.map_or_else(|| self.value(time), |name| self.say(message!("chart-name-at", name = name, time = time)))
    }

    pub fn lines(&self, time: Time, row: usize) -> Vec<Line> {
        let mut lines = self.all_lines(time, row).unwrap_or_default();
        if lines.len() > MOST_LINES + 1 {
            let rest = lines.split_off(MOST_LINES).len();
            lines.push(self.line(None, message!("list-more", count = rest), ""));
        }
        if lines.is_empty() {
            lines.push(self.line(None, message!("chart-nothing"), ""));
        }
        lines
    }

    /// What a screen reader says.
    pub fn spoken(&self, time: Time, row: usize) -> String {
        let lines = self.lines(time, row).into_iter().map(|line| format!("{} {}", line.name, line.value));
        format!("{}: {}", self.heading(time, row), lines.collect::<Vec<_>>().join(", ").trim_end())
    }

    fn all_lines(&self, time: Time, row: usize) -> Option<Vec<Line>> {
        let (run, series) = (&self.chart.run, &self.chart.run.series);
        let index = series.index_at(time)?;
        Some(match self.chart.kind {
            Kind::Timeline | Kind::Overview | Kind::Usage | Kind::Demand => {
                let amounts = series.bands.iter().map(|band| self.stacked(band)[index]).enumerate();
                let mut amounts: Vec<_> = amounts.filter(|(_, memory)| *memory > 0).collect();
                amounts.shared_sort_by_key(|&(_, memory)| Reverse(memory));
                let line =
                    |(band, memory): (usize, i64)| self.line(Some(band), &series.bands[band].name, Arg::Memory(memory));
                amounts.into_iter().map(line).collect()
            }
            _ if !HAS_STUDIO => return None,
            Kind::Shares => {
                let band = series.bands.get(row)?;
                let labelled = self.headers().into_iter().skip(2).zip(self.amounts(band, index));
                labelled.map(|(name, value)| self.line(None, name, value)).collect()
            }
            Kind::Containers => {
                let all = run.lanes().get(row)?.containers.iter().map(|&(index, _)| &run.history.containers[index]);
                let live = all.filter(|one| one.allocated <= time && one.ended.is_none_or(|(end, _)| time < end));
                let line = |one: &ContainerRecord| {
                    let (size, to) = (Arg::Memory(one.size.memory()), self.time(one.ended.map(|(end, _)| end)));
                    let span = message!("chart-span", size = size, from = one.allocated, to = to);
                    self.line(series.band_of(one.id.app), run.history.names.container(one.id), span)
                };
                live.map(line).collect()
            }
            Kind::Apps => {
                let cells = match run.history.apps.get(row) {
                    Some(app) => self.app(app),
                    None => self.not_submitted(run.scenario.apps.get(row)?),
                };
                let labelled = self.headers().into_iter().zip(cells);
                labelled.skip(1).map(|(name, value)| self.line(None, name, value)).collect()
            }
        })
    }

    pub fn headers(&self) -> Vec<String> {
        let listed = |message| self.say(message).split('|').map(str::to_owned).collect();
        let bands = self.chart.run.series.bands.iter().map(|band| band.name.to_string());
        match self.chart.kind {
            Kind::Timeline | Kind::Overview | Kind::Usage | Kind::Demand => {
                [self.say(message!("chart-time"))].into_iter().chain(bands).collect()
            }
            Kind::Shares => {
                listed(message!("chart-share-columns", scheduler = self.chart.run.scenario.scheduler.name()))
            }
            Kind::Containers => listed(message!("chart-container-columns")),
            Kind::Apps => listed(message!("chart-app-columns")),
        }
    }

    /// The table's rows, made only as they are taken. A series has one for each change.
    pub fn rows(&self) -> Box<dyn Iterator<Item = Vec<String>> + '_> {
        let (history, series) = (&self.chart.run.history, &self.chart.run.series);
        let times = move || series.times.iter().enumerate();
        let mut rows: Box<dyn Iterator<Item = Vec<String>>> = match self.chart.kind {
            Kind::Containers => return Box::new(history.containers.iter().map(|one| self.container(one))),
            Kind::Apps => {
                let not_submitted = history.not_submitted.iter().map(|app| self.not_submitted(app));
                return Box::new(history.apps.iter().map(|app| self.app(app)).chain(not_submitted));
            }
            Kind::Timeline | Kind::Overview | Kind::Usage | Kind::Demand => {
                Box::new(times().map(move |(index, time)| {
                    let amounts = series.bands.iter().map(|band| self.value(Arg::Memory(self.stacked(band)[index])));
                    [self.value(*time)].into_iter().chain(amounts).collect()
                }))
            }
            Kind::Shares => Box::new(series.bands.iter().flat_map(move |band| {
                times().map(move |(index, time)| {
                    [vec![self.value(*time), band.name.to_string()], self.amounts(band, index)].concat()
                })
            })),
        };
        let mut last: Vec<String> = Vec::new();
        Box::new(std::iter::from_fn(move || {
            last = rows.find(|row| row.get(1..) != last.get(1..))?;
            Some(last.clone())
        }))
    }

    fn stacked<'b>(&self, band: &'b Band) -> &'b [i64] {
        if self.chart.kind == Kind::Demand { &band.pending } else { &band.used }
    }

    /// Usage, then the share if there is one.
    fn amounts(&self, band: &Band, index: usize) -> Vec<String> {
        [&band.used].into_iter().chain(&band.share).map(|values| self.value(Arg::Memory(values[index]))).collect()
    }

    fn container(&self, container: &ContainerRecord) -> Vec<String> {
        let names = &self.chart.run.history.names;
        let outcome = match container.ended {
            None => message!("chart-running"),
            Some((_, Ending::Done)) => message!("chart-done"),
            Some((_, Ending::Preempted)) => message!("chart-preempted"),
            Some((_, Ending::Failed { exit })) => message!("chart-failed", exit = exit.to_string()),
            Some(_) if container.has_lost_race => message!("chart-lost-race"),
            Some(_) => message!("chart-aborted"),
        };
        vec![
            names.container(container.id),
            names.node(container.node).to_string(),
            self.value(Arg::Memory(container.size.memory())),
            self.value(container.allocated),
            self.time(container.ended.map(|(time, _)| time)),
            self.say(outcome),
        ]
    }

    fn app(&self, app: &AppRecord) -> Vec<String> {
        let outcome = app.fate();
        let times = [Some(app.submitted), app.am_allocated, app.task_allocated, app.finished.map(|(time, _)| time)];
        let name = self.chart.run.history.names.app(app.id).to_string();
        [name].into_iter().chain(times.map(|time| self.time(time))).chain([self.say(outcome)]).collect()
    }

    fn not_submitted(&self, app: &AppSpec) -> Vec<String> {
        let times = [None; 4].map(|time| self.time(time));
        [app.name.to_string()].into_iter().chain(times).chain([self.say(AppOutcome::NotSubmitted.label())]).collect()
    }

    fn line(&self, band: Option<usize>, name: impl Into<Arg>, value: impl Into<Arg>) -> Line {
        Line { band, name: self.value(name), value: self.value(value) }
    }

    fn time(&self, time: Option<Time>) -> String {
        time.map_or_else(|| "–".to_owned(), |time| self.value(time))
    }

    fn value(&self, arg: impl Into<Arg>) -> String {
        self.narrator.value(&arg.into())
    }

    fn say(&self, message: Message) -> String {
        self.narrator.say(&message)
    }
}
