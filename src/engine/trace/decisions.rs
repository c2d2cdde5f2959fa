//! The decision log: the lines that real Hadoop's driver prints too, as `docs/scenario-format.md` defines them.

use std::fmt::Write;

use super::{Ending, Names, Outcome, Reason, Step};
use crate::engine::model::{ContainerId, Locality, QueueId, Resource, SharedSort, Time, VecMap, printable};

/// The order of lines within one millisecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Refuse,
    Accept,
    Reject,
    Warn,
    End,
    Unreserve,
    Allocation,
    Reserve,
    Finish,
    Share,
}

#[derive(Debug, Default)]
pub struct DecisionLog {
    text: String,
    now: Time,
    lines: Vec<(Kind, String)>,
    printed_shares: VecMap<QueueId, Resource>,
    changed_shares: VecMap<QueueId, Resource>,
}

impl DecisionLog {
    /// Takes the steps of one event.
    pub fn add(&mut self, time: Time, steps: &[Step], names: &Names) {
        if time != self.now {
            self.end_millisecond(names);
            self.now = time;
        }
        for step in steps {
            match step {
                Step::Shares(changes) => self.changed_shares.extend(changes.iter().copied()),
                // A reservation that is made and dropped within one event prints nothing.
                Step::Reserved { container, .. } | Step::Unreserved { container, .. }
                    if is_dropped_at_once(*container, steps) => {}
                _ => self.lines.extend(line(step, names)),
            }
        }
    }

    pub fn finish(mut self, names: &Names) -> String {
        self.end_millisecond(names);
        self.text
    }

    fn end_millisecond(&mut self, names: &Names) {
        for (queue, share) in std::mem::take(&mut self.changed_shares) {
            let path = names.queue_path(queue);
            if self.printed_shares.insert(queue, share).unwrap_or_default() != share && &**path != "root" {
                self.lines.push((Kind::Share, format!("share {path} {} {}", share.memory(), share.vcores())));
            }
        }
        // Grants keep their order. Other lines are sorted as Java sorts text.
        self.lines.shared_sort_by(|(a_kind, a), (b_kind, b)| match a_kind.cmp(b_kind) {
            order if order.is_ne() || *a_kind == Kind::Allocation => order,
            _ => a.encode_utf16().cmp(b.encode_utf16()),
        });
        for (_, line) in self.lines.drain(..) {
            let _ = writeln!(self.text, "{} {}", self.now.millis(), printable(&line));
        }
    }
}

fn is_dropped_at_once(id: ContainerId, steps: &[Step]) -> bool {
    steps.iter().any(|step| matches!(step, Step::Reserved { container, .. } if *container == id))
        && steps.iter().any(|step| matches!(step, Step::Unreserved { container, .. } if *container == id))
}

fn line(step: &Step, names: &Names) -> Option<(Kind, String)> {
    let place = |container: &_, node: &_| format!("{} {}", names.container(*container), names.node(*node));
    Some(match step {
        Step::Refused { event, .. } => (Kind::Refuse, format!("refuse {event}")),
        Step::Accepted { app, queue } => {
            (Kind::Accept, format!("accept {} {}", names.app(*app), names.queue_path(*queue)))
        }
        Step::Rejected { app, .. } => (Kind::Reject, format!("reject {}", names.app(*app))),
        Step::Warned { container, .. } => (Kind::Warn, format!("warn {}", names.container(*container))),
        Step::Ended { container, how, .. } => {
            let how = match how {
                Ending::Done => "done",
                Ending::Preempted => "preempted",
                Ending::Failed { .. } => "failed",
                Ending::Released | Ending::Expired | Ending::NodeLost | Ending::AttemptEnded => "aborted",
            };
            (Kind::End, format!("end {} {how}", names.container(*container)))
        }
        Step::Unreserved { container, node, reason } if *reason != Reason::Fulfilled => {
            (Kind::Unreserve, format!("unreserve {}", place(container, node)))
        }
        Step::Allocated { container, node, size, locality, .. } => {
            let locality = match locality {
                Locality::Node => "node",
                Locality::Rack => "rack",
                Locality::Any => "any",
            };
            (
                Kind::Allocation,
                format!("grant {} {} {} {locality}", place(container, node), size.memory(), size.vcores()),
            )
        }
        Step::Reserved { container, node, size, .. } => {
            (Kind::Reserve, format!("reserve {} {} {}", place(container, node), size.memory(), size.vcores()))
        }
        Step::Finished { app, outcome } => {
            let outcome = match outcome {
                Outcome::Succeeded => "succeeded",
                Outcome::Failed => "failed",
                Outcome::Killed => "killed",
            };
            (Kind::Finish, format!("finish {} {outcome}", names.app(*app)))
        }
        _ => return None,
    })
}
