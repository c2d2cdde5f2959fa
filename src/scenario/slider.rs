//! The slider on a queue: its range, and the `configure` event that a value of it stands for.

use super::file::Configuration;
use super::{Change, apportion};
use crate::engine::config::capacity::Notation;
use crate::engine::config::registry::{capacity_queue, fair_queue};
use crate::engine::model::{Arg, Message, QueueId, Resource};
use crate::engine::scheduler::{Entitlement, QueueView};
use crate::engine::sim::{Frame, Snapshot};
use crate::message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SliderSetting {
    Weight,
    /// In percent of the parent. The siblings share the rest.
    Capacity,
}

/// It runs from 0 to `most`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slider {
    pub queue: QueueId,
    pub knob: SliderSetting,
    pub value: f64,
    pub most: f64,
    pub step: f64,
}

/// Where a slider ends up.
#[derive(Clone, Debug, PartialEq)]
pub struct Slide {
    /// The queue's new value, and those of the siblings that it moves.
    pub values: Vec<(QueueId, f64)>,
    /// `None` if it could not move at all.
    pub change: Option<Change>,
    /// Why it goes no further.
    pub stop: Option<Message>,
}

impl Slider {
    /// Root has none, and neither has a leaf whose capacity Hadoop itself sets. A percentage or an amount has one only
    /// if its siblings are written alike, since they share the rest.
    pub fn of(snapshot: &Snapshot, queue: &QueueView) -> Option<Self> {
        let (mut siblings, own) = (snapshot.children(queue.parent?), notation(queue));
        let (knob, most, step) = match queue.entitlement {
            Entitlement::Capacity { .. } if queue.dynamic => return None,
            _ if own? == Notation::Weight => {
                let heaviest = siblings.filter(|it| notation(it) == own).map(written_value).fold(10.0, f64::max);
                let most = 10_f64.powf(heaviest.log10().ceil());
                (SliderSetting::Weight, most, (most / 100.0).max(0.5))
            }
            _ if siblings.all(|it| notation(it) == own || written_value(it) == 0.0 && notation(it).is_some()) => {
                (SliderSetting::Capacity, 100.0, 1.0)
            }
            _ => return None,
        };
        Some(Self { queue: queue.id, knob, value: written_value(queue), most, step })
    }

    /// Goes as far towards the wanted value as Hadoop accepts, which the engine finds out by trying.
    pub fn slide(&self, frame: &Frame, wanted: f64) -> Slide {
        let siblings: Vec<&QueueView> = siblings(&frame.snapshot, self.queue).collect();
        let unmoved = |stop| Slide { values: vec![(self.queue, self.value)], change: None, stop };
        if self.knob == SliderSetting::Capacity && siblings.len() == 1 {
            return unmoved(Some(message!("slider-only-child")));
        }
        let wanted = wanted.clamp(0.0, self.most);
        let mut stop = (wanted == 0.0).then(|| {
            let is_fair = self.knob == SliderSetting::Weight && !is_of_capacity(&siblings);
            message!(if is_fair { "slider-no-weight" } else { "slider-no-capacity" })
        });
        let mut value = wanted;
        while (value - self.value) * (wanted - self.value) > 0.0 {
            let values = self.spread(&siblings, value);
            let configuration = self.configuration(frame, &siblings, &values);
            match configuration.check().and_then(|edit| frame.after.accepts(&edit)) {
                Ok(()) => return Slide { values, change: Some(configuration.into()), stop },
                Err(refusal) => stop = Some(message!("slider-refused", reason = refusal.message)),
            }
            value -= self.step.copysign(wanted - self.value);
        }
        unmoved(stop)
    }

    fn spread(&self, siblings: &[&QueueView], value: f64) -> Vec<(QueueId, f64)> {
        let others: Vec<&&QueueView> =
            siblings.iter().filter(|queue| self.knob == SliderSetting::Capacity && queue.id != self.queue).collect();
        let shares = apportion(100.0 - value, &others.iter().map(|queue| value_of(queue)).collect::<Vec<_>>(), 1.0);
        [(self.queue, value)].into_iter().chain(others.iter().map(|queue| queue.id).zip(shares)).collect()
    }

    fn configuration(&self, frame: &Frame, siblings: &[&QueueView], values: &[(QueueId, f64)]) -> Configuration {
        let is_absolute = siblings.iter().any(|queue| notation(queue) == Some(Notation::Absolute));
        let pool: Resource = siblings.iter().map(|queue| frame.snapshot.share(queue.id)).sum();
        let setting = |value: f64| match self.knob {
            SliderSetting::Weight if is_of_capacity(siblings) => (capacity_queue::CAPACITY, format!("{value}w")),
            SliderSetting::Weight => (fair_queue::WEIGHT, value.to_string()),
            SliderSetting::Capacity if is_absolute => {
                let share = pool.scale(value / 100.0);
                (capacity_queue::CAPACITY, format!("[memory={},vcores={}]", share.memory(), share.vcores()))
            }
            SliderSetting::Capacity => (capacity_queue::CAPACITY, value.to_string()),
        };
        let mut configuration = Configuration::default();
        for &(queue, value) in values {
            let (row, text) = setting(value);
            configuration.set_on_queue(frame.names().queue_path(queue), row.key, text);
        }
        configuration
    }
}

/// Why a new value on this queue's slider cannot show yet, if it cannot.
pub fn obstacle(frame: &Frame, queue: QueueId) -> Option<Message> {
    let snapshot = &frame.snapshot;
    let smallest_request =
        |queue| snapshot.apps_under(queue).flat_map(|app| &app.requests).map(|request| request.size.memory()).min();
    let asking: Vec<(QueueId, i64)> =
        siblings(snapshot, queue).filter_map(|queue| Some((queue.id, smallest_request(queue.id)?))).collect();
    let Some(smallest) = asking.iter().map(|&(_, size)| size).min() else {
        return Some(message!("slider-nobody-asking"));
    };
    if asking.iter().all(|&(other, _)| other != queue) {
        return Some(message!("slider-not-asking", queue = frame.names().queue(queue)));
    }
    if snapshot.live_nodes().any(|node| node.free().memory() >= smallest) {
        return None;
    }
    let ends = snapshot.live_nodes().flat_map(|node| &node.containers).filter_map(|container| Some(container.task?.1));
    Some(match ends.min().filter(|&end| end > snapshot.time) {
        Some(end) => message!("slider-nothing-free", wait = Arg::Number((end - snapshot.time).seconds().ceil())),
        None => message!("slider-nothing-free-yet"),
    })
}

/// The queue and its siblings.
fn siblings(snapshot: &Snapshot, queue: QueueId) -> impl Iterator<Item = &QueueView> {
    snapshot.queue(queue).and_then(|queue| queue.parent).into_iter().flat_map(|parent| snapshot.children(parent))
}

fn is_of_capacity(queues: &[&QueueView]) -> bool {
    queues.iter().any(|queue| matches!(queue.entitlement, Entitlement::Capacity { .. }))
}

fn notation(queue: &QueueView) -> Option<Notation> {
    match queue.entitlement {
        Entitlement::Fair { .. } => Some(Notation::Weight),
        Entitlement::Capacity { written, .. } => written.map(|(notation, _)| notation),
        Entitlement::Everything => None,
    }
}

/// Like [`value_of`], but one of Capacity's weights is not turned into a percentage.
fn written_value(queue: &QueueView) -> f64 {
    match queue.entitlement {
        Entitlement::Capacity { written: Some((Notation::Weight | Notation::Percent, amount)), .. } => rounded(amount),
        _ => value_of(queue),
    }
}

fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0
}

/// A weight or a percentage, without the noise of its `f32`.
pub(super) fn value_of(queue: &QueueView) -> f64 {
    rounded(match queue.entitlement {
        Entitlement::Fair { weight, .. } => weight,
        Entitlement::Capacity { percent, .. } => percent,
        Entitlement::Everything => 100.0,
    })
}
