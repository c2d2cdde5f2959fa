//! What the stage needs to know of the shown step, worked out once.

use std::rc::Rc;

use yarnscope::engine::model::{AppId, Name, NodeId};
use yarnscope::engine::trace::models::Urgency;
use yarnscope::engine::trace::{SortKey, Step};
use yarnscope::explain::{Headline, Subject, tasks};

use super::node;
use crate::page::Page;
use crate::state::Selection;

pub struct Scene<'a> {
    pub page: &'a Page,
    pub headline: Rc<Headline>,
    pub about: Subject,
    /// The application whose ApplicationMaster and client are drawn.
    pub app: Option<AppId>,
    /// Whose data is drawn on the nodes, and the places of each of its blocks.
    pub data: Option<(AppId, Vec<Vec<Name>>)>,
    pub counts_vcores: bool,
    /// In MB. A node that has shrunk can hold more than its size.
    pub largest_node: f64,
    /// The width of a request for all of it.
    pub largest_request: f64,
    /// In the order of the deadline scheduler or of a written policy.
    pub app_keys: Vec<(AppId, SortKey)>,
}

/// So many applications are asked for their data.
const APPS_SEARCHED: usize = 8;
/// On a narrow stage, and on a wide one.
const LARGEST_REQUEST: (f64, f64) = (64.0, 104.0);
const WIDE: f64 = 1000.0;

impl<'a> Scene<'a> {
    /// The application that was drawn `before` stays, until a step or the reader turns to another.
    pub fn new(page: &'a Page, before: Option<AppId>, width: f64) -> Self {
        let (headline, apps) = (page.headline(), &page.frame.snapshot.apps);
        let live = || apps.iter().filter(|app| !app.life.has_ended()).map(|app| app.id);
        let chosen = |selection| if let Some(Selection::App(app)) = selection { Some(app) } else { None };
        let of_step = headline.about.app.filter(|_| !headline.rpcs.is_empty() || headline.about.node.is_none());
        let kept = before.filter(|app| apps.get(app.0).is_some_and(|app| !app.life.has_ended()));
        let candidates = [of_step, chosen(page.first_pointed()), chosen(page.selection), headline.about.app, kept];
        let app = candidates.into_iter().flatten().chain(live()).chain(before).find(|app| app.0 < apps.len());
        let mut with_data =
            app.into_iter().chain(live().take(APPS_SEARCHED)).map(|app| (app, tasks::blocks(&page.frame, app)));
        Self {
            page,
            about: headline.about,
            app,
            data: with_data.find(|(_, blocks)| !blocks.is_empty()),
            headline,
            counts_vcores: page.frame.after.counts_vcores(),
            largest_node: page.frame.snapshot.nodes.iter().map(node::extent).fold(1.0, f64::max),
            largest_request: if width < WIDE { LARGEST_REQUEST.0 } else { LARGEST_REQUEST.1 },
            app_keys: if page.hides_keys() { Vec::new() } else { page.frame.app_keys() },
        }
    }

    pub fn key_of(&self, app: AppId) -> Option<&SortKey> {
        self.app_keys.iter().find(|(other, _)| *other == app).map(|(_, key)| key)
    }

    pub fn urgency(&self, app: AppId) -> Option<Urgency> {
        if let Some(&SortKey::Urgency(urgency)) = self.key_of(app) { Some(urgency) } else { None }
    }

    /// `None` while an earlier step is told: what goes on within this one would only flicker.
    pub fn step(&self) -> Option<&'a Step> {
        self.page.frame.step().filter(|_| self.page.is_at_step())
    }

    pub fn offered_node(&self) -> Option<NodeId> {
        self.page.frame.offered_node().filter(|_| self.page.is_at_step())
    }
}
