//! The flags above the timeline, laid out so that none overlaps another.

use yarnscope::analysis::{Mark, MarkKind};
use yarnscope::config::SchedulerKind;
use yarnscope::explain::{Narrator, edit_summary};
use yarnscope::message;
use yarnscope::model::{Message, Time};
use yarnscope::scenario::Action;

use super::axis::Axis;
use super::plotted::Plotted;
use super::sheet::text_width;

pub const GLYPH_WIDTH: f64 = 14.0;
const LABEL_GAP: f64 = 6.0;
/// A label that would be cut shorter than this is left to the hover.
const LEAST_LABEL: f64 = 60.0;
const NAMES_LISTED: usize = 3;

/// In order of who gets room first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    Edit,
    Event,
    Submission,
    Preemption,
    Reservation,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flag {
    pub time: Time,
    pub sign: Sign,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// An index into the flags.
    pub flag: usize,
    pub left: f64,
    /// The glyph's, and the label's if it has one.
    pub width: f64,
}

/// In order of time. The submissions of one moment share a flag.
pub fn flags(run: &Plotted, narrator: &Narrator) -> Vec<Flag> {
    let is_submission = |mark: &Mark| matches!(mark.kind, MarkKind::Submitted(_));
    let groups =
        run.history.marks.chunk_by(|one, next| one.time == next.time && is_submission(one) && is_submission(next));
    let (preemption, reservation) =
        (narrator.say(&message!("mark-preemption")), narrator.say(&message!("mark-reservation")));
    let flag = |group: &[Mark]| {
        let (sign, text) = match group[0].kind {
            MarkKind::Finished(_) => return None,
            MarkKind::Preemption => (Sign::Preemption, preemption.clone()),
            MarkKind::Reservation => (Sign::Reservation, reservation.clone()),
            MarkKind::Submitted(first) if group.len() <= NAMES_LISTED => {
                let names: Vec<&str> =
                    run.scenario.apps[first.0..][..group.len()].iter().map(|app| &*app.name).collect();
                (Sign::Submission, narrator.say(&message!("mark-submitted", apps = names.join(", "))))
            }
            MarkKind::Submitted(_) => {
                (Sign::Submission, narrator.say(&message!("mark-many-submitted", count = group.len())))
            }
            MarkKind::Event(index) => {
                let action = &run.scenario.events.get(index)?.action;
                let sign = if matches!(action, Action::Configure(_)) { Sign::Edit } else { Sign::Event };
                (sign, narrator.say(&event_label(action, run.scenario.scheduler)))
            }
        };
        Some(Flag { time: group[0].time, sign, text })
    };
    groups.filter_map(flag).collect()
}

pub fn event_label(action: &Action, scheduler: SchedulerKind) -> Message {
    match action {
        Action::Configure(edit) => edit_summary(edit, scheduler),
        Action::AddNodes(nodes) => message!("mark-add-nodes", count = nodes.len()),
        Action::LoseNode(node) => message!("mark-lose-node", node = node),
        Action::ResizeNode(node, _) => message!("mark-resize-node", node = node),
        Action::Kill { app, .. } => message!("mark-kill", app = app),
        Action::Move { app, queue, .. } => message!("mark-move", app = app, queue = queue),
        Action::Priority { app, priority, .. } => message!("mark-priority", app = app, priority = *priority),
        Action::Blacklist { app, .. } => message!("mark-blacklist", app = app),
        Action::Release { app, .. } => message!("mark-release", app = app),
    }
}

/// Glyphs get room first, then their labels, then the repeats of preemptions and reservations.
pub fn place(flags: &[Flag], axis: Axis, width: f64) -> Vec<Placed> {
    let mut order: Vec<usize> = (0..flags.len()).collect();
    order.sort_by_key(|&flag| flags[flag].sign);
    let repeats = |place: usize| {
        let sign = flags[order[place]].sign;
        sign >= Sign::Preemption && place > 0 && flags[order[place - 1]].sign == sign
    };
    let (later, first): (Vec<usize>, Vec<usize>) = (0..order.len()).partition(|&place| repeats(place));
    let add_glyphs = |placed: &mut Vec<Placed>, places: Vec<usize>| {
        for flag in places.into_iter().map(|place| order[place]) {
            let left = (axis.part(flags[flag].time) * width - GLYPH_WIDTH / 2.0).min(width - GLYPH_WIDTH).max(0.0);
            let next = placed.partition_point(|other| other.left + other.width <= left);
            if placed.get(next).is_none_or(|other| left + GLYPH_WIDTH <= other.left) {
                placed.insert(next, Placed { flag, left, width: GLYPH_WIDTH });
            }
        }
    };
    let mut placed = Vec::new();
    add_glyphs(&mut placed, first);
    let mut limit = width;
    for one in placed.iter_mut().rev() {
        let (room, wanted) = (limit - one.left - GLYPH_WIDTH, text_width(&flags[one.flag].text) + LABEL_GAP);
        if room >= wanted.min(LEAST_LABEL) {
            one.width += room.min(wanted);
        }
        limit = one.left;
    }
    add_glyphs(&mut placed, later);
    placed
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flag(millis: i64, sign: Sign) -> Flag {
        Flag { time: Time::from_millis(millis), sign, text: "a label of some length".to_owned() }
    }

    const AXIS: Axis = Axis { end: Time::from_millis(100_000) };

    #[test]
    fn flags_never_overlap_or_leave_the_timeline() {
        let signs = [Sign::Reservation, Sign::Submission, Sign::Preemption, Sign::Reservation, Sign::Edit];
        for (spacing, width) in [(700, 1400.0), (700, 350.0), (5000, 1400.0), (12_500, 350.0)] {
            let flags: Vec<Flag> =
                (0..=100_000).step_by(spacing).zip(signs.iter().cycle()).map(|(at, sign)| flag(at, *sign)).collect();
            let placed = place(&flags, AXIS, width);
            assert!(
                placed.len() > 4 && placed.iter().all(|one| one.left >= 0.0 && one.left + one.width <= width + 1e-9)
            );
            assert!(placed.windows(2).all(|pair| pair[0].left + pair[0].width <= pair[1].left + 1e-9));
        }
    }

    #[test]
    fn an_edit_goes_before_a_reservation() {
        let placed = place(&[flag(5000, Sign::Reservation), flag(5001, Sign::Edit)], AXIS, 1000.0);
        assert_eq!(placed.iter().map(|one| one.flag).collect::<Vec<_>>(), [1]);
    }
}
