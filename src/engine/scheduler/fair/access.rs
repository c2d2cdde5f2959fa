//! Who may submit to a queue, and who administers it. A right on a queue holds for all below it.

use std::collections::BTreeMap;
use std::iter::successors;

use crate::engine::config::fair::{Allocations, ROOT};
use crate::engine::config::{Acl, User};
use crate::engine::model::Name;

#[derive(Clone, Debug, Default)]
pub(super) struct Access(BTreeMap<Name, Rights>);

#[derive(Clone, Debug)]
struct Rights {
    submitters: Acl,
    administrators: Acl,
}

impl Access {
    /// Takes in a file's lists. Those of a queue that the file no longer declares stay in force, as in Hadoop.
    pub fn load(&mut self, file: &Allocations) {
        let everyone = Acl::parse("*");
        self.0.insert(ROOT.into(), Rights { submitters: everyone.clone(), administrators: everyone.clone() });
        for (path, queue) in &file.queues.settings {
            let default = if &**path == ROOT { everyone.clone() } else { Acl::default() };
            let submitters = queue.submitters.clone().unwrap_or(default.clone());
            let administrators = queue.administrators.clone().unwrap_or(default);
            self.0.insert(path.clone(), Rights { submitters, administrators });
        }
    }

    pub fn may_submit(&self, path: &str, user: &User) -> bool {
        self.along(path).any(|rights| rights.submitters.allows(user) || rights.administrators.allows(user))
    }

    pub fn administers(&self, path: &str, user: &User) -> bool {
        self.along(path).any(|rights| rights.administrators.allows(user))
    }

    fn along<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a Rights> {
        path_and_ancestors(path).filter_map(|path| self.0.get(path))
    }
}

pub(super) fn path_and_ancestors(path: &str) -> impl Iterator<Item = &str> {
    successors(Some(path), |path| path.rsplit_once('.').map(|(parent, _)| parent))
}
