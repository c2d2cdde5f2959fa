//! The warnings that only a check gives. `docs/check-and-export.md` lists their names.

use crate::engine::config::diagnostics;
use crate::engine::model::{Arg, Message, Resource};

diagnostics! {
    pub enum Lint {
        // Hadoop skips a setting. The key of an element is its tag in angle brackets.
        Misspelt { key: String, meant: String } => "check-misspelt",
        UnknownKey { key: String } => "check-unknown-key",
        Misplaced { tag: String, parent: String } => "check-misplaced",
        NeedsQueue { key: String } => "check-needs-queue",
        PropertyInAllocations => "check-property-in-allocations",
        NoSuchQueue { queue: String, names: String } => "check-no-such-queue",
        Duplicate { key: String, value: String, lost: String, line: String } => "check-duplicate",

        // A limit is reached sooner than expected.
        UserLimitBelowMaximum { queue: String, reach: Arg, maximum: Arg, factor: f64 } => "check-ceiling",
        RoomForOneAm { queue: String, limit: Arg, master: Arg, cluster: Arg } => "check-one-master",
        FairRoomForOneAm { queue: String, limit: Resource, master: Arg, cluster: Arg } => "check-one-fair-master",
        FairRoomForNoAm { queue: String, limit: Resource, master: Arg, cluster: Arg } => "check-no-master",
        ZeroCapacity { queue: String } => "check-zero-capacity",
        NoVcores { queue: String } => "check-no-vcores",
        DefaultTooLarge { key: &'static str, size: Arg, limit: &'static str, most: Arg } => "check-default-too-large",

        // A setting does nothing because of another.
        PreemptionOff { setting: String, reason: Message } => "check-preemption-off",
        NoTimeouts => "check-no-timeouts",
        RootOpen { acl: String, queue: String } => "check-root-open",
        RootOpenByDefault { acl: String, queue: String } => "check-root-open-by-default",
        AclsOff { queue: String, key: String } => "check-acls-off",
    }
}
