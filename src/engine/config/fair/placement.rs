//! The rules that choose a queue for a new application.

use super::{DEFAULT_QUEUE, element, full_path};
use crate::engine::config::{Element, Problem, Refusal};
use crate::engine::model::Name;

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub kind: RuleKind,
    /// Whether the rule may choose a queue that the file does not declare.
    pub create: bool,
    /// The nested rule that chooses the parent queue.
    pub parent: Option<Box<Rule>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RuleKind {
    Specified,
    /// Also `nestedUserQueue`, which is this rule with a parent.
    User,
    PrimaryGroup,
    SecondaryGroup,
    Default(Name),
    Reject,
}

impl Rule {
    /// As the file spells it.
    pub fn name(&self) -> &'static str {
        match self.kind {
            RuleKind::Specified => "specified",
            RuleKind::User if self.parent.is_some() => "nestedUserQueue",
            RuleKind::User => "user",
            RuleKind::PrimaryGroup => "primaryGroup",
            RuleKind::SecondaryGroup => "secondaryGroupExistingQueue",
            RuleKind::Default(_) => "default",
            RuleKind::Reject => "reject",
        }
    }

    /// Whether a queue may be asked for by this name.
    pub fn is_valid_queue(name: &str) -> bool {
        name == name.trim() && !name.starts_with('.') && !name.ends_with('.')
    }

    pub(super) fn defaults(queue_per_user: bool, create: bool) -> Vec<Self> {
        let mut rules = vec![Self { kind: RuleKind::Specified, create, parent: None }];
        if queue_per_user {
            rules.push(Self { kind: RuleKind::User, create, parent: None });
        }
        if !queue_per_user || !create {
            rules.push(Self { kind: RuleKind::Default(DEFAULT_QUEUE.into()), create: true, parent: None });
        }
        rules
    }

    /// The last rule must always decide, and no other may. `None` if there is only blank space.
    pub(super) fn read_policy(policy: &Element) -> Result<Option<Vec<Self>>, Problem> {
        if policy.children.is_empty() {
            element::raw_text(policy)?;
        }
        let rules = rule_elements(policy).map(Self::read_with_parent).collect::<Result<Vec<_>, _>>()?;
        for (number, (rule, written)) in (1..).zip(rules.iter().zip(rule_elements(policy))) {
            let refusal = match (rule.always_decides(), number == rules.len()) {
                (true, false) => Refusal::RulesUnreachable { number, rule: rule.name() },
                (false, true) => Refusal::RulesOpenEnded { number, rule: rule.name() },
                _ => continue,
            };
            return Err(written.origin.problem(refusal));
        }
        Ok(Some(rules).filter(|rules| !rules.is_empty()))
    }

    fn read_with_parent(written: &Element) -> Result<Self, Problem> {
        let (rule, name) = (Self::read(written)?, element::name(written));
        let Some(nested) = rule_elements(written).last() else {
            return match name {
                "nestedUserQueue" => Err(written.origin.problem(Refusal::RuleNeedsParent)),
                _ => Ok(rule),
            };
        };
        let parent = Self::read(nested)?;
        let takes_parent = matches!(rule.kind, RuleKind::User | RuleKind::PrimaryGroup | RuleKind::SecondaryGroup);
        if !takes_parent || parent.kind == rule.kind || matches!(element::name(nested), "reject" | "nestedUserQueue") {
            return Err(nested
                .origin
                .problem(Refusal::RuleNesting { rule: name.into(), nested: element::name(nested).into() }));
        }
        Ok(Self { parent: Some(Box::new(parent)), ..rule })
    }

    fn read(written: &Element) -> Result<Self, Problem> {
        let kind = match element::name(written) {
            "specified" => RuleKind::Specified,
            "user" | "nestedUserQueue" => RuleKind::User,
            "primaryGroup" => RuleKind::PrimaryGroup,
            "secondaryGroupExistingQueue" => RuleKind::SecondaryGroup,
            "reject" => RuleKind::Reject,
            "default" => {
                let queue = written.attribute("queue").filter(|name| !name.is_empty() && Self::is_valid_queue(name));
                RuleKind::Default(full_path(queue.unwrap_or(DEFAULT_QUEUE)).into())
            }
            name => return Err(written.origin.problem(Refusal::UnknownRule { name: name.into() })),
        };
        let create =
            written.attribute("create").is_none_or(|flag| flag.is_empty() || flag.eq_ignore_ascii_case("true"));
        Ok(Self { kind, create, parent: None })
    }

    fn always_decides(&self) -> bool {
        let itself = match self.kind {
            RuleKind::Specified | RuleKind::SecondaryGroup => false,
            RuleKind::User | RuleKind::PrimaryGroup | RuleKind::Default(_) => self.create,
            RuleKind::Reject => true,
        };
        itself && self.parent.as_ref().is_none_or(|parent| parent.always_decides())
    }
}

fn rule_elements(parent: &Element) -> impl Iterator<Item = &Element> {
    parent.children.iter().filter(|child| child.tag.eq_ignore_ascii_case("rule"))
}
