//! What a chart shows, and where its rows lie. All lengths are CSS pixels.

use std::rc::Rc;

use yarnscope::message;
use yarnscope::model::Message;

use super::axis::Axis;
use super::plotted::Plotted;

pub const AXIS_HEIGHT: f64 = 18.0;
/// Past this, the rows of nodes and of applications get thinner.
const MOST_HEIGHT: f64 = 600.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Usage without a scale, as high as it is given room for.
    Timeline,
    Usage,
    Shares,
    Demand,
    Containers,
    Apps,
}

impl Kind {
    /// The room for labels on the left.
    pub fn gutter(self) -> f64 {
        if self == Self::Timeline { 0.0 } else { 64.0 }
    }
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
            Kind::Timeline | Kind::Usage => message!("chart-usage"),
            Kind::Shares => message!("chart-shares", scheduler = self.run.scenario.scheduler.name()),
            Kind::Demand => message!("chart-demand"),
            Kind::Containers => message!("chart-containers"),
            Kind::Apps => message!("chart-apps"),
        }
    }

    pub fn rows(&self) -> usize {
        match self.kind {
            Kind::Timeline | Kind::Usage | Kind::Demand => 1,
            Kind::Shares => self.run.series.bands.len(),
            Kind::Containers => self.run.lanes().len(),
            Kind::Apps => self.run.history.apps.len(),
        }
    }

    /// The height that suits it, with its axis.
    pub fn height(&self) -> f64 {
        let rows = self.rows().max(1) as f64;
        AXIS_HEIGHT
            + match self.kind {
                Kind::Timeline | Kind::Usage | Kind::Demand => 124.0,
                Kind::Shares => (rows * (240.0 / rows).clamp(46.0, 100.0)).min(4.0 * MOST_HEIGHT),
                Kind::Containers => (rows * (240.0 / rows).clamp(16.0, 60.0)).min(MOST_HEIGHT),
                Kind::Apps => (rows * (240.0 / rows).clamp(16.0, 28.0)).min(MOST_HEIGHT),
            }
    }
}
