//! All-or-nothing against reservation, on one node whose every allocation was worked out on paper.

mod common;

use serde_json::{Value, json};

/// A node of 3 GB. `small` fills it with tasks that end one at a time, and `large` then wants all of it.
/// Both avoid the spare node, which only keeps their queues below their limits.
fn scenario(scheduler: &str, allocation: &str) -> Value {
    let queue = json!({"capacity": 50, "user-limit-factor": 10, "maximum-am-resource-percent": 1});
    let app = |name, at, tasks| json!({"name": name, "queue": format!("root.{name}"), "at": at, "am": null, "stages": [[tasks]]});
    json!({
        "scheduler": scheduler,
        "models": {"allocation": allocation},
        "settings": {"yarn.scheduler.capacity.per-node-heartbeat.multiple-assignments-enabled": false},
        "queues": {"root.small": queue, "root.large": queue},
        "nodes": [{"name": "only", "memory": 3072}, {"name": "spare"}],
        "events": (["small", "large"].map(|app| json!({"at": 0, "do": "blacklist", "app": app, "add": ["spare"]}))),
        "apps": [
            app("small", 100, json!({"count": 6, "duration": 8500})),
            app("large", 3100, json!({"count": 1, "memory": 3072, "duration": 1000})),
        ],
    })
}

/// `SECONDS WHAT APP` for each allocation, reservation and end of a reservation.
fn placements(scenario: Value) -> Vec<String> {
    let short = |line: &str| match line.split([' ', '#']).collect::<Vec<_>>()[..] {
        [time, what @ ("grant" | "reserve" | "unreserve"), app, ..] => {
            Some(format!("{} {what} {app}", time.parse::<i64>().unwrap() / 1000))
        }
        _ => None,
    };
    common::decisions(&common::document(scenario)).lines().filter_map(short).collect()
}

/// Tasks start at 1.1, 2.1 and 3.1 s, so the heartbeats of 10, 11 and 12 s each free 1 GB.
const START: [&str; 3] = ["1 grant small", "2 grant small", "3 grant small"];

/// Fair reserves even a full node. Capacity is not offered it until something is free.
const RESERVED: [(&str, &str); 2] = [("fair", "4 reserve large"), ("capacity", "10 reserve large")];

#[test]
fn a_reservation_gathers_the_gaps_for_the_large_task() {
    for (scheduler, reserved) in RESERVED {
        let rest = [reserved, "12 grant large", "14 grant small", "15 grant small", "16 grant small"];
        assert_eq!(placements(scenario(scheduler, "reserve")), [&START[..], &rest].concat(), "{scheduler}");
    }
}

#[test]
fn under_all_or_nothing_small_tasks_take_every_gap() {
    for scheduler in ["fair", "capacity"] {
        let rest = ["10 grant small", "11 grant small", "12 grant small", "21 grant large"];
        assert_eq!(placements(scenario(scheduler, "all-or-nothing")), [&START[..], &rest].concat(), "{scheduler}");
    }
}

#[test]
fn a_reservation_that_stands_is_dropped_at_the_next_heartbeat_after_the_switch() {
    for (scheduler, reserved) in RESERVED {
        let mut scenario = scenario(scheduler, "reserve");
        let switch = json!({"at": 10_500, "do": "configure", "models": {"allocation": "all-or-nothing"}});
        scenario["events"].as_array_mut().unwrap().push(switch);
        let rest =
            [reserved, "11 unreserve large", "11 grant small", "12 grant small", "13 grant small", "22 grant large"];
        assert_eq!(placements(scenario), [&START[..], &rest].concat(), "{scheduler}");
    }
}
