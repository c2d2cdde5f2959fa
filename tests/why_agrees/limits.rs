//! An answer never passes over a limit that the card of the application's queue shows as reached.

use yarnscope::engine::model::{Arg, Message, RequestKey};
use yarnscope::engine::sim::Snapshot;
use yarnscope::explain::why::Wait;

const USER_LIMIT: &[&str] = &["why-user-above-limit", "capacity-user-factor", "capacity-user-share"];
const AM_LIMIT: &[&str] = &["why-masters-at-limit", "why-masters-let-in", "capacity-master-limit", "fair-master-share"];

pub fn check_reached_limits_are_told(wait: &Wait, sentences: &[&Message], snapshot: &Snapshot) -> Result<(), String> {
    let Some(queue) = snapshot.queue(wait.queue) else { return Ok(()) };
    let is_narrated = |ids| sentences.iter().any(|sentence| mentions(sentence, ids));
    if let Some(user) = queue.users.iter().find(|user| user.name == snapshot.apps[wait.app.0].user)
        && user.usage.used.memory() > user.usage.limit.memory()
        && !is_narrated(USER_LIMIT)
    {
        return Err(format!("{user:?} is above the limit, which is not in {sentences:?}"));
    }
    if let Some(ams) = queue.ams
        && wait.key == RequestKey::AM
        && ams.used.memory() + wait.size.memory() > ams.limit.memory()
        && !is_narrated(AM_LIMIT)
    {
        return Err(format!("the AMs are at {ams:?}, which is not in {sentences:?}"));
    }
    Ok(())
}

fn mentions(message: &Message, ids: &[&str]) -> bool {
    ids.contains(&message.stable_id())
        || message.args.iter().any(|(_, value)| matches!(value, Arg::Message(inner) if mentions(inner, ids)))
}
