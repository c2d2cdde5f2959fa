//! What a chart shows, and where its rows lie. All lengths are CSS pixels.

use std::rc::Rc;

use yarnscope::engine::model::Message;
use yarnscope::message;

use super::axis::Axis;
use super::plotted::Plotted;
use crate::program::HAS_STUDIO;

pub const AXIS_HEIGHT: f64 = 18.0;
/// Up to this many queues are drawn to one scale. More would leave the small ones flat.
pub const FEW_QUEUES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Usage without a scale or names, as high as it is given room for.
    Timeline,
    /// Usage without a scale.
    Overview,
    Usage,
    Shares,
    Demand,
    Containers,
    Apps,
}

#[derive(Clone, PartialEq)]
pub struct Chart {
    pub kind: Kind,
    pub run: Rc<Plotted>,
    pub axis: Axis,
}

impl Chart {
    /// Its `more` says how to read it.
    pub fn title(&self) -> Message {
        match self.kind {
            Kind::Timeline | Kind::Overview | Kind::Usage => message!("chart-usage"),
            Kind::Shares => message!("chart-shares", scheduler = self.run.scenario.scheduler.name()),
            Kind::Demand => message!("chart-demand"),
            Kind::Containers => message!("chart-containers"),
            Kind::Apps => message!("chart-apps"),
        }
    }

    /// The room for labels on the left. A run's charts all have the same, so that their times line up.
    pub fn gutter(&self) -> f64 {
        match self.kind {
            Kind::Timeline | Kind::Overview => 0.0,
            _ => (self.run.widest_name + 6.0).clamp(66.0, 92.0),
        }
    }

    pub fn rows(&self) -> usize {
        match self.kind {
            Kind::Timeline | Kind::Overview | Kind::Usage | Kind::Demand => 1,
            _ if !HAS_STUDIO => 1,
            Kind::Shares => self.run.series.bands.len(),
            Kind::Containers => self.run.lanes().len(),
            Kind::Apps => self.run.history.apps.len() + self.run.history.not_submitted.len(),
        }
    }

    /// The height that suits it, with its axis. Past a limit, its rows get thinner.
    pub fn height(&self) -> f64 {
        let rows = self.rows().max(1) as f64;
        AXIS_HEIGHT
            + match self.kind {
                Kind::Timeline | Kind::Overview | Kind::Usage | Kind::Demand => 124.0,
                Kind::Shares => (rows * (240.0 / rows).clamp(46.0, 100.0)).min(2400.0),
                Kind::Containers => (rows * (240.0 / rows).clamp(20.0, 60.0)).min(1200.0),
                Kind::Apps => (rows * (240.0 / rows).clamp(16.0, 28.0)).min(640.0),
            }
    }
}
