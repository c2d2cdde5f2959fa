//! What a lesson's expressions come to at one moment of a run.

use super::Moment;
use super::expression::{Expression, Query, unknown};
use super::place::{argument, holds_id};
use super::spelling::suggesting;
use crate::engine::expression::{Comparison, Function, Operator, Unit, number};
use crate::engine::model::{AppId, Arg, Message, Resource};
use crate::engine::scheduler::Entitlement;
use crate::engine::sim::{AppView, Frame};
use crate::explain::compare::{Row, app_rows, overall_rows};
use crate::explain::why::render::tell;
use crate::explain::why::{Answer, Topic};
use crate::explain::{formula, memory, sentence};
use crate::message;

/// `None` is a number that the run gives no ground for, such as the finish of what never finishes.
type Outcome = Result<Option<Arg>, Message>;

/// What an application has besides its rows of Compare.
pub(super) const APP_PROPERTIES: [&str; 13] = [
    "",
    "at",
    "queue",
    "used",
    "vcores",
    "reserved",
    "waiting",
    "tasks",
    "done",
    "attempt",
    "containers",
    "executors",
    "idle-executors",
];

pub(super) fn compare(left: &Arg, comparison: Comparison, right: &Arg) -> bool {
    match number(left).zip(number(right)) {
        Some((left, right)) => comparison.holds(left, right),
        None => comparison == if left == right { Comparison::Equal } else { Comparison::Unequal },
    }
}

fn is_true(value: Option<&Arg>) -> bool {
    value.and_then(number).is_some_and(|number| number != 0.0)
}

fn flag(is_true: bool) -> Option<Arg> {
    Some(Arg::Number(is_true.into()))
}

fn combine(left: Option<&Arg>, operator: Operator, right: Option<&Arg>) -> Option<Arg> {
    let (a, b) = (left.and_then(number), right.and_then(number));
    let result = match operator {
        Operator::Or => return flag(is_true(left) || is_true(right)),
        Operator::And => return flag(is_true(left) && is_true(right)),
        Operator::Compare(how) => return flag(left.zip(right).is_some_and(|(a, b)| compare(a, how, b))),
        Operator::Add => a? + b?,
        Operator::Subtract => a? - b?,
        Operator::Multiply => a? * b?,
        Operator::Divide => a? / b?,
    };
    let unit = match (Unit::of(left?), operator, Unit::of(right?)) {
        (_, Operator::Divide, by) if by != Unit::Plain => Unit::Plain,
        (Unit::Plain, _, unit) | (Unit::Fraction, Operator::Multiply, unit @ (Unit::Seconds | Unit::Gigabytes)) => unit,
        (unit, ..) => unit,
    };
    result.is_finite().then(|| unit.times(result))
}

fn call(function: Function, mut values: Vec<Option<Arg>>) -> Option<Arg> {
    let first = values[0].as_ref();
    let in_its_unit = |change: fn(f64) -> f64| Some(Unit::of(first?).times(change(number(first?)?)));
    let chosen = match function {
        Function::Not => return flag(!is_true(first)),
        Function::Known => return flag(first.is_some()),
        Function::Percent => return first.and_then(number).map(Arg::Percent),
        Function::Round => return in_its_unit(f64::round),
        Function::Negate => return in_its_unit(|number| -number),
        Function::Min => usize::from(number(first?)? > number(values[1].as_ref()?)?),
        Function::Max => usize::from(number(first?)? < number(values[1].as_ref()?)?),
        Function::If => 2 - usize::from(is_true(first)),
    };
    values.swap_remove(chosen)
}

impl Moment {
    pub fn value(&self, expression: &Expression) -> Outcome {
        Ok(match expression {
            Expression::Literal(value) => Some(value.clone()),
            Expression::Binary(left, operator, right) => {
                combine(self.value(left)?.as_ref(), *operator, self.value(right)?.as_ref())
            }
            Expression::Call(function, arguments) => {
                call(*function, arguments.iter().map(|argument| self.value(argument)).collect::<Result<_, _>>()?)
            }
            Expression::Own(Query::Name(name)) => self.named(name)?,
            Expression::Own(Query::Has(inner, id)) => {
                flag(matches!(self.value(inner)?, Some(Arg::Message(message)) if holds_id(&message, id)))
            }
            Expression::Own(Query::Count(pattern)) => Some(pattern.all(self.timeline()).len().into()),
            Expression::Own(Query::At(place, inner)) => match place.find(self.timeline(), None) {
                Some(position) => self.at(position).value(inner)?,
                None => None,
            },
            Expression::Own(Query::Under(scheduler, inner)) => self.under(*scheduler)?.value(inner)?,
        })
    }

    pub(super) fn holds(&self, condition: &Expression) -> Result<bool, Message> {
        Ok(is_true(self.value(condition)?.as_ref()))
    }

    fn named(&self, name: &str) -> Outcome {
        if let Some(value) = self.remembered(name) {
            return Ok(value);
        }
        let (kind, rest) = name.split_once('.').unwrap_or((name, ""));
        let (subject, property) = rest.rsplit_once('.').unwrap_or((rest, ""));
        let part = |message: Message, name: &str| match name {
            "" => Some(message.into()),
            _ => argument(&message, name).cloned(),
        };
        // The numbers of a whole run need no frame, which takes a replay.
        let frame = || self.frame();
        Ok(match kind {
            "time" => Some(frame().position.time.into()),
            "step" => frame().step().and_then(|_| part(sentence(&frame().after, frame().position.step), rest)),
            "why" => {
                let answer = Answer::to(Topic::App(self.app_id(subject)?), self.timeline(), frame());
                answer.facts.first().and_then(|fact| part(tell(&answer, fact).headline, property))
            }
            "run" => metric(&overall_rows(&[self.metrics()]), rest).or_else(|| nothing_of(rest)),
            "app" => self.of_app(subject, property)?,
            "queue" => of_queue(frame(), subject, property)?,
            "node" => of_nodes(frame(), Some(subject), property)?,
            "cluster" => of_nodes(frame(), None, rest)?,
            _ => {
                let kinds = ["time", "step", "why", "run", "app", "queue", "node", "cluster"];
                return Err(unknown(kind, &kinds.into_iter().chain(self.names()).collect::<Vec<_>>().join(", ")));
            }
        })
    }

    pub(super) fn app_id(&self, name: &str) -> Result<AppId, Message> {
        let names = || self.timeline().scenario().apps.iter().map(|app| &*app.name);
        let missing = || suggesting(message!("lesson-no-such-app", name = name), name, names());
        names().position(|known| known == name).map(AppId).ok_or_else(missing)
    }

    fn of_app(&self, name: &str, property: &str) -> Outcome {
        let id = self.app_id(name)?;
        if !APP_PROPERTIES.contains(&property) {
            return Ok(self.rows_of_app(name).and_then(|rows| metric(&rows, property)));
        }
        let frame = self.frame();
        let app = frame.snapshot.apps.get(id.0);
        let containers = frame.snapshot.nodes.iter().flat_map(|node| &node.containers);
        let executors = containers.clone().filter(|container| container.id.app == id).filter_map(|it| it.slots);
        let now = |read: fn(&AppView) -> Arg| app.map(read);
        Ok(match property {
            "" => Some(name.into()),
            "at" => Some(self.timeline().scenario().apps[id.0].at.into()),
            "queue" => app.and_then(|app| app.queue).map(|queue| frame.names().queue(queue).into()),
            "used" => now(|app| memory(app.used)),
            "vcores" => now(|app| app.used.vcores().into()),
            "reserved" => now(|app| memory(app.reserved)),
            "waiting" => now(|app| app.requests.iter().map(|request| u64::from(request.count)).sum::<u64>().into()),
            "tasks" => now(|app| app.tasks.into()),
            "done" => now(|app| app.tasks_done.into()),
            "attempt" => now(|app| app.attempt.into()),
            "containers" => Some(containers.filter(|container| container.id.app == id).count().into()),
            "executors" => Some(executors.count().into()),
            "idle-executors" => Some(executors.filter(|slots| slots.busy == 0).count().into()),
            _ => None,
        })
    }

    fn rows_of_app(&self, name: &str) -> Option<Vec<Row>> {
        app_rows(&[self.metrics()]).into_iter().find(|(app, _)| **app == *name).map(|(_, rows)| rows)
    }

    /// What Compare calls the value, if it is one of its rows.
    pub(super) fn label(&self, expression: &Expression) -> Option<Message> {
        let Expression::Own(Query::Name(name)) = expression else { return None };
        match name.split_once('.')? {
            ("run", metric) => Some(row_named(&overall_rows(&[self.metrics()]), metric)?.metric.label()),
            ("app", rest) => {
                let (app, metric) = rest.rsplit_once('.')?;
                let label = row_named(&self.rows_of_app(app)?, metric)?.metric.label();
                Some(message!("score-of-app", app = app, metric = label))
            }
            _ => None,
        }
    }
}

fn row_named<'a>(rows: &'a [Row], name: &str) -> Option<&'a Row> {
    rows.iter().find(|row| row.metric.label().stable_id().strip_prefix("metric-") == Some(name))
}

/// A row of Compare, as it is shown there.
fn metric(rows: &[Row], name: &str) -> Option<Arg> {
    let value = &row_named(rows, name)?.cells[0].value;
    number(value)
        .map(|number| if Unit::of(value) == Unit::Seconds { Unit::Seconds.times(number) } else { value.clone() })
}

/// Compare leaves these rows out where they would be zero.
fn nothing_of(name: &str) -> Option<Arg> {
    match name {
        "failed-tasks" | "copies" => Some(Arg::Number(0.0)),
        "idle-held" | "wasted-work" => Some(message!("gb-seconds", amount = 0).into()),
        _ => None,
    }
}

fn of_queue(frame: &Frame, name: &str, property: &str) -> Outcome {
    let (snapshot, short) = (&frame.snapshot, name.strip_prefix("root.").unwrap_or(name));
    let Some(queue) = snapshot.queues.iter().find(|queue| frame.names().queue(queue.id) == short) else {
        return Ok(None);
    };
    Ok(match (property, queue.entitlement) {
        ("", _) => Some(short.into()),
        ("used", _) => Some(memory(snapshot.usage(queue.id))),
        ("vcores", _) => Some(snapshot.usage(queue.id).vcores().into()),
        ("share" | "guarantee", _) => Some(memory(snapshot.share(queue.id))),
        ("ceiling", _) => Some(memory(queue.maximum.unwrap_or(snapshot.total()))),
        ("apps", _) => Some(snapshot.apps_under(queue.id).count().into()),
        ("key", _) => queue.key.as_ref().map(|key| formula(key).1),
        ("sum", _) => queue.key.as_ref().map(|key| formula(key).0.into()),
        ("masters", _) => queue.ams.map(|ams| memory(ams.used)),
        ("master-limit", _) => queue.ams.map(|ams| memory(ams.limit)),
        ("capacity", Entitlement::Capacity { percent, .. }) => Some(Arg::Percent(f64::from(percent) / 100.0)),
        ("weight", Entitlement::Fair { weight, .. }) => Some(weight.into()),
        ("minimum", Entitlement::Fair { minimum, .. }) => Some(memory(minimum)),
        ("steady", Entitlement::Fair { steady_share, .. }) => Some(memory(steady_share)),
        ("capacity" | "weight" | "minimum" | "steady", _) => None,
        _ => {
            let known = "used, vcores, share, guarantee, ceiling, apps, key, sum, masters, master-limit, capacity, \
                         weight, minimum, steady";
            return Err(unknown(property, known));
        }
    })
}

/// Of one node, or of all.
fn of_nodes(frame: &Frame, name: Option<&str>, property: &str) -> Outcome {
    let nodes =
        || frame.snapshot.live_nodes().filter(|node| name.is_none_or(|name| **frame.names().node(node.id) == *name));
    let (total, used): (Resource, Resource) =
        (nodes().map(|node| node.total).sum(), nodes().map(|node| node.used()).sum());
    let value = match property {
        "total" => memory(total),
        "used" => memory(used),
        "free" => memory(total - used),
        "vcores" => total.vcores().into(),
        "used-vcores" => used.vcores().into(),
        "reserved" => memory(nodes().filter_map(|node| Some(node.reservation?.size)).sum()),
        "containers" => nodes().map(|node| node.containers.len()).sum::<usize>().into(),
        "nodes" => nodes().count().into(),
        _ => return Err(unknown(property, "total, used, free, vcores, used-vcores, reserved, containers, nodes")),
    };
    Ok((name.is_none() || nodes().next().is_some()).then_some(value))
}
