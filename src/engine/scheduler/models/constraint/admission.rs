//! The admission test: a plan that meets the deadline, in room that nobody has been promised.

use super::calendar::{Booking, Calendar, Purpose};
use super::plan::{self, Plan};
use crate::engine::model::{AppId, Time, VecSet};
use crate::engine::scheduler::{Cluster, Node};
use crate::engine::trace::Step;
use crate::engine::trace::models::{ModelReason, ModelStep};

/// Promises the fewest containers that will do, from the earliest start. Without a deadline nothing is promised.
pub(super) fn admit(calendar: &mut Calendar, cluster: &mut Cluster, app: AppId) -> Result<(), ModelReason> {
    let Some(deadline) = cluster[app].declared.deadline else { return Ok(()) };
    let (now, plans) = (cluster.now, plan::plans(cluster, app));
    let allowed = deadline - now;
    let fewest = plans.iter().find(|plan| plan.takes <= allowed);
    if let Some(Plan { stages, takes }) = fewest {
        cluster.trace.note(|| Step::Model(ModelStep::Sized { app, stages: stages.clone(), takes: *takes, allowed }));
    }

    // Room comes free only where a booking ends.
    let ends = calendar.all().map(|booking| booking.to).filter(|&end| now < end && end < Time::NEVER);
    let starts: VecSet<Time> = ends.chain([now]).collect();
    let fit = |plan: &Plan, by: Time| {
        let mut early_enough = starts.iter().take_while(|&&start| start + plan.takes <= by);
        early_enough.find_map(|&start| Some((start, place(calendar, cluster, app, plan, start).ok()?)))
    };
    if let Some((plan, (start, bookings))) = plans.iter().find_map(|plan| Some((plan, fit(plan, deadline)?))) {
        bookings.into_iter().for_each(|booking| calendar.book(booking));
        let (stages, finish) = (plan.stages.clone(), start + plan.takes);
        cluster.trace.decide(|| Step::Model(ModelStep::Promised { app, stages, start, finish, deadline }));
        return Ok(());
    }

    let sooner = |best: Time, plan: &Plan| fit(plan, best).map_or(best, |(start, _)| start + plan.takes);
    let earliest =
        Some(plans.iter().rev().fold(Time::NEVER, sooner)).filter(|&end| end < Time::NEVER).map(|end| end - now);
    Err(match fewest.and_then(|plan| place(calendar, cluster, app, plan, now).err()) {
        Some((needed, free)) => ModelReason::CannotPromise { needed, free, earliest },
        None => ModelReason::TooTight { allowed, earliest },
    })
}

/// Finds room for the plan on the first nodes that have it. Otherwise: the containers needed, and those that are free.
fn place(
    calendar: &Calendar,
    cluster: &Cluster,
    app: AppId,
    plan: &Plan,
    start: Time,
) -> Result<Vec<Booking>, (u32, u32)> {
    let mut bookings: Vec<Booking> = Vec::new();
    let mut book = |purpose, needed: u32, each: i64, from, to| {
        let am = bookings.first().copied().filter(|first| first.purpose == Purpose::Am);
        let own = |node: &Node| am.filter(|am| am.node == node.id).map_or(0, |am| am.each);
        let mut lacking = needed;
        for node in cluster.nodes.live() {
            if lacking == 0 {
                break;
            }
            let count = ((calendar.room(node, from, to) - own(node)) / each).clamp(0, lacking.into()) as u32;
            bookings.extend((count > 0).then_some(Booking { app, node: node.id, purpose, count, each, from, to }));
            lacking -= count;
        }
        if lacking == 0 { Ok(()) } else { Err((needed, needed - lacking)) }
    };
    if let Some(size) = cluster[app].am_size {
        book(Purpose::Am, 1, size.memory().max(1), start, start + plan.takes)?;
    }
    let mut from = start + plan::time_to_first_request(cluster, app);
    for (index, (stage, &choice)) in cluster[app].declared.stages.iter().zip(&plan.stages).enumerate() {
        let to = from + plan::span(cluster, stage, choice);
        book(Purpose::Stage(index), choice.containers, plan::slot(cluster, stage), from, to)?;
        from = to;
    }
    Ok(bookings)
}
