//! Why some settings are refused. Unless a variant says otherwise, Hadoop refuses them too.

use super::registry::Setting;
use super::{Problem, diagnostics};
use crate::engine::model::{Arg, Message, Resource};

diagnostics! {
    pub enum Refusal {
        // A file.
        MalformedXml { detail: String } => "xml-malformed",
        /// A tag has the spaces or quotes of a web page or a word processor.
        OddCharacterInXml { detail: String } => "xml-odd-character",
        NotAHadoopFile { tag: String } => "not-a-hadoop-file",
        UnknownScheduler { name: String } => "file-unknown-scheduler",
        EndlessVariable { key: String } => "endless-variable",

        // A scenario.
        UnknownField { field: String, known: String } => "field-unknown",
        BadSettingName { name: String } => "bad-queue-setting",

        // yarnscope's own limits.
        TooManyQueues { limit: usize } => "file-too-many-queues",
        QueueTreeTooLarge { depth: usize, count: usize } => "capacity-tree-too-large",
        TooManyXmlNodes { limit: u32 } => "xml-too-many",
        XmlTooDeep { limit: usize } => "xml-too-deep",
        TooManyXmlAttributes { limit: usize } => "xml-too-many-attributes",
        TooManyXmlEntities { count: usize, limit: usize } => "xml-entities",
        /// Hadoop starts with an interval of 0, but simulated time would stand still.
        NotPositive { key: String, value: i64 } => "not-positive",

        // One value. The key of an element is its tag in angle brackets.
        NotANumber { key: String, value: String; setting: &'static Setting } => setting.value_type.misread(),
        NotAPercentage { key: String, value: String } => "capacity-not-a-percentage",
        /// `text` is the id of a message that says what Hadoop accepts. `choices` lists that, if it can be listed.
        BadValue { key: String, value: String; text: &'static str, choices: &'static [&'static str] } => text,
        AllocationRange { key: String, value: i32, lowest: i32, most: i32 } => "allocation-range",

        // Capacity's guarantees. An amount is a percentage or resources.
        ChildrenSum { queue: String, total: Arg } => "capacity-children-sum",
        ChildrenOfNothing { queue: String, total: Arg } => "capacity-children-of-nothing",
        ChildrenExceed { queue: String, total: Arg, limit: Arg } => "capacity-children-exceed",
        AboveMaximum { queue: String, guarantee: Arg, maximum: Arg } => "capacity-above-maximum",
        MaximumAboveParent { queue: String, maximum: Resource, limit: Resource } => "capacity-maximum-above-parent",
        MixedStyles { parent: String, child: String } => "capacity-mixed-styles",
        MixedNotations { queue: String } => "capacity-mixed-notations",
        RulesNotJson { error: String } => "capacity-rules-not-json",
        BadRule { number: usize, field: String } => "capacity-bad-rule",

        // Capacity's node labels.
        ForLabel { label: String, problem: Problem } => "capacity-for-label",
        LabelsBeyondParent { queue: String } => "capacity-labels-beyond-parent",
        LabelMixedStyles { queue: String, label: String } => "capacity-label-mixed-styles",
        LabelOutOfReach { queue: String, label: String } => "capacity-label-out-of-reach",

        // Capacity's other settings.
        RootWithoutChildren => "capacity-root-without-children",
        ReservableParent { queue: String } => "capacity-reservable-parent",
        RunningUnderStopped { queue: String, parent: String } => "capacity-running-under-stopped",
        UserWeight { user: String, queue: String, weight: f32, limit: f32 } => "capacity-user-weight",
        AllocationTooLarge { key: String, queue: String, limit: Resource; setting: &'static Setting }
            => "capacity-allocation-too-large",
        Lifetime { queue: String, lifetime: i64, limit: i64 } => "capacity-lifetime",
        BadResourceType { resource: String } => "capacity-bad-resource-type",
        ResourceNeedsDominant { resource: String } => "capacity-resource-needs-dominant",
        BadNodeSorting { key: String } => "capacity-bad-node-sorting",
        BadPlacementRule { rule: String } => "capacity-bad-placement-rule",
        BadMapping { mapping: String } => "capacity-bad-mapping",
        BadWorkflowMapping { mapping: String } => "capacity-bad-workflow-mapping",
        BadMappingTarget { mapping: String, queue: String; flaw: MappingFlaw } => flaw.name(),

        // A refresh of Capacity's queues.
        RemovesRunningQueue { queue: String } => "capacity-remove-running",
        SplitsRunningLeaf { queue: String } => "capacity-split-running",
        ManagesParent { queue: String } => "capacity-manage-parent",
        UnmanagesParent { queue: String } => "capacity-unmanage-parent",
        ManagedParentWithChildren { queue: String } => "capacity-managed-with-children",
        AllocationLowered { queue: String, before: Resource, after: Resource } => "capacity-allocation-lowered",

        // Fair's allocation file.
        NotAllocations { tag: String } => "fair-not-allocations",
        RootHasSiblings => "fair-root-has-siblings",
        BadQueueName { name: String } => "fair-bad-queue-name",
        EmptyElement { tag: String } => "fair-empty-element",
        BadAmount { tag: String, value: String, hint: Message } => "fair-bad-amount",
        UnknownPolicy { value: String } => "fair-unknown-policy",
        DefaultFifo { tag: String } => "fair-default-fifo",
        LeafOnly { queue: String, tag: String } => "fair-leaf-only",
        UnknownRule { name: String } => "fair-unknown-rule",
        RuleNeedsParent => "fair-rule-needs-parent",
        RuleNesting { rule: String, nested: String } => "fair-rule-nesting",
        /// This rule, counted from 1, always decides, and is not the last.
        RulesUnreachable { number: usize, rule: &'static str } => "fair-rules-unreachable",
        /// This rule is the last, and may not decide.
        RulesOpenEnded { number: usize, rule: &'static str } => "fair-rules-open-ended",
        ReloadBrokeOff { queue: String } => "fair-reload-broke-off",
    }
}

/// What is wrong with the queue that one of Capacity's mappings leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MappingFlaw {
    IsParent,
    IsAmbiguous,
    DoesNotExist,
    /// Its parent does not create leaves.
    NeedsManagedParent,
}

impl MappingFlaw {
    fn name(self) -> &'static str {
        match self {
            Self::IsParent => "capacity-mapping-to-parent",
            Self::IsAmbiguous => "capacity-mapping-ambiguous",
            Self::DoesNotExist => "capacity-mapping-to-nowhere",
            Self::NeedsManagedParent => "capacity-mapping-needs-managed-parent",
        }
    }
}
