//! Users, and lists of who may do something.

use crate::engine::java;
use crate::engine::model::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct User {
    pub name: Name,
    /// The primary group comes first.
    pub groups: Vec<Name>,
}

/// An access control list, written as `user1,user2 group1,group2`. A `*` is everyone, and a lone space nobody.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Acl {
    everyone: bool,
    users: Vec<Name>,
    groups: Vec<Name>,
}

impl Acl {
    pub fn parse(text: &str) -> Self {
        let (users, groups) = text.split_once(' ').unwrap_or((text, ""));
        let names = |list: &str| list.split([',', '\n']).map(java::trim).map(Name::from).collect();
        let everyone = [users, groups].iter().any(|list| java::trim(list) == "*");
        Self { everyone, users: names(users), groups: names(groups) }
    }

    pub fn allows(&self, user: &User) -> bool {
        self.everyone || self.users.contains(&user.name) || user.groups.iter().any(|group| self.groups.contains(group))
    }
}
