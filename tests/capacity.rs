//! The Capacity scheduler's rules, each on a case small enough to work out by hand.

mod common;

use common::rules::{lines, start, steps, warnings};
use serde_json::{Value, json};
use yarnscope::engine::config::{Origin, Settings};
use yarnscope::engine::model::Resource;
use yarnscope::engine::sim::Simulation;
use yarnscope::engine::trace::capacity::CapacityReason::*;
use yarnscope::engine::trace::capacity::{CapacityReason, CapacityStep};
use yarnscope::engine::trace::{Detail, Reason, Step};

const DOMINANT: &str = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator";

/// One node of 10 GB and 10 vcores for a minute.
fn usual() -> Value {
    json!({"nodes": [{"memory": 10_240, "vcores": 10}], "until": 60_000})
}

fn run(fields: Value) -> Simulation {
    start(usual(), fields, &Settings::default()).unwrap()
}

/// An application without an ApplicationMaster, whose tasks outlast the run. Its user has the same name.
fn app(name: &str, queue: &str, at: i64, count: u32, memory: u32) -> Value {
    let tasks = json!({"count": count, "memory": memory, "duration": 100_000});
    json!({"name": name, "user": name, "queue": queue, "at": at, "am": null, "stages": [[tasks]]})
}

fn with(mut object: Value, fields: Value) -> Value {
    object.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    object
}

/// Two queues, in which one user may take the whole cluster.
fn two_queues(a: u32) -> Value {
    json!({"root.a": {"capacity": a, "user-limit-factor": 10}, "root.b": {"capacity": 100 - a, "user-limit-factor": 10}})
}

fn allocations(run: &Simulation, app: &str) -> usize {
    lines(run, &format!("grant {app}#")).len()
}

/// Every reason of Capacity's own that the run gives.
fn reasons(run: &Simulation) -> Vec<CapacityReason> {
    let reason = |step| match step {
        Step::AppSkipped { reason, .. }
        | Step::QueueSkipped { reason, .. }
        | Step::Rejected { reason, .. }
        | Step::Refused { reason, .. }
        | Step::AssignmentEnded { reason, .. }
        | Step::Unreserved { reason, .. }
        | Step::Warned { reason, .. }
        | Step::Capacity(
            CapacityStep::NonRunnable { reason, .. }
            | CapacityStep::ProposalRefused { reason, .. }
            | CapacityStep::QueueSpared { reason, .. }
            | CapacityStep::ContainerSpared { reason, .. },
        ) => Some(reason),
        _ => None,
    };
    let own = |reason| if let Reason::Capacity(reason) = reason { Some(reason) } else { None };
    steps(run, Detail::Reminders).into_iter().filter_map(reason).filter_map(own).collect()
}

fn megabytes(amounts: &[Resource]) -> Vec<i64> {
    amounts.iter().map(|amount| amount.memory()).collect()
}

mod sharing {
    use super::*;

    #[test]
    fn busy_queues_split_by_their_guarantees() {
        let run =
            run(json!({"queues": two_queues(80), "apps": [app("a", "a", 0, 20, 1024), app("b", "b", 0, 20, 1024)]}));
        assert_eq!((allocations(&run, "a"), allocations(&run, "b")), (8, 2));
    }

    #[test]
    fn a_seventy_percent_maximum_on_ten_gigabytes_admits_six() {
        let mut queues = two_queues(50);
        queues["root.a"]["maximum-capacity"] = 70.into();
        let run = run(json!({"queues": queues, "apps": [app("a", "a", 0, 20, 1024)]}));
        assert_eq!(allocations(&run, "a"), 6);
        assert_reason!(run, QueueAtLimit { used, limit, own_maximum: true, .. } if megabytes(&[used, limit]) == [6144, 6144]);
    }

    #[test]
    fn a_heartbeat_places_one_container_that_could_run_anywhere() {
        let run = run(json!({"apps": [app("a", "default", 0, 2, 1024)]}));
        assert_eq!(lines(&run, "grant"), ["0 grant a#1 n 1024 1 any", "1000 grant a#2 n 1024 1 any"]);
        assert_reason!(run, OffSwitchLimit { limit: 1 });
    }

    #[test]
    fn absolute_resources_shrink_to_the_cluster_and_spare_vcores_grow() {
        let queues =
            json!({"root.a": {"capacity": "[memory=15360,vcores=3]"}, "root.b": {"capacity": "[memory=5Gi,vcores=2]"}});
        assert_eq!(lines(&run(json!({"queues": queues})), "share"), ["0 share root.a 7680 6", "0 share root.b 2560 4"]);
    }

    #[test]
    fn only_the_dominant_calculator_runs_out_of_vcores() {
        let mut greedy = app("a", "default", 0, 9, 1024);
        greedy["stages"][0][0]["vcores"] = 4.into();
        assert_eq!(allocations(&run(json!({"apps": [greedy]})), "a"), 9);
        assert_eq!(allocations(&run(json!({"capacity": {"resource-calculator": DOMINANT}, "apps": [greedy]})), "a"), 2);
    }

    #[test]
    fn fifo_ordering_serves_the_first_and_fair_ordering_both() {
        let split = |policy| {
            let queues =
                json!({"root.default": {"capacity": 100, "ordering-policy": policy, "maximum-am-resource-percent": 1}});
            let run = run(
                json!({"queues": queues, "apps": [app("a", "default", 0, 20, 1024), app("b", "default", 0, 20, 1024)]}),
            );
            (allocations(&run, "a"), allocations(&run, "b"))
        };
        assert_eq!((split("fifo"), split("fair")), ((10, 0), (5, 5)));
    }
}

mod limits {
    use super::*;

    #[test]
    fn lone_user_passes_the_limit_by_one_container() {
        let run = run(
            json!({"queues": {"root.a": {"capacity": 50}, "root.b": {"capacity": 50}}, "apps": [app("a", "a", 0, 20, 1024)]}),
        );
        assert_eq!(allocations(&run, "a"), 6);
        assert_reason!(run, UserAtLimit { used, limit, by_factor: true, .. } if megabytes(&[used, limit]) == [6144, 5120]);
    }

    #[test]
    fn the_first_am_always_starts_and_the_second_waits() {
        let apps = ["a", "b"].map(|name| with(app(name, "default", 0, 1, 1024), json!({"am": {"memory": 2048}})));
        let run = run(json!({"apps": apps}));
        assert_eq!((allocations(&run, "a"), allocations(&run, "b")), (2, 0));
        assert_reason!(run, AmLimit { used, size, limit, .. } if megabytes(&[used, size, limit]) == [2048, 2048, 1024]);
    }

    #[test]
    fn too_many_applications_are_rejected_but_too_many_at_once_wait() {
        let apps = ["a", "b", "c"].map(|name| app(name, "default", 0, 1, 1024));
        let limits = json!({"root.default.maximum-applications": 2, "root.max-parallel-apps": 1, "maximum-am-resource-percent": 1});
        let run = run(json!({"capacity": limits, "apps": apps, "events": [{"at": 5000, "do": "kill", "app": "a"}]}));
        assert_eq!([lines(&run, "reject"), lines(&run, "grant b")], [["0 reject c"], ["5000 grant b#1 n 1024 1 any"]]);
        assert_reason!(run, TooManyAppsInQueue { apps: 2, limit: 2, .. });
        assert_reason!(run, ParallelApps { running: 1, limit: 1, .. });
    }

    #[test]
    fn a_request_above_the_headroom_blocks_smaller_ones_behind_it() {
        let mut queues = two_queues(50);
        queues["root.a"] = json!({"capacity": 50, "maximum-capacity": 50, "maximum-am-resource-percent": 1});
        let run = run(json!({"queues": queues, "apps": [app("big", "a", 0, 2, 3072), app("small", "a", 0, 1, 1024)]}));
        assert_eq!((allocations(&run, "big"), allocations(&run, "small")), (1, 0));
        assert_reason!(run, NoHeadroom { size, headroom, .. } if megabytes(&[size, headroom]) == [3072, 2048]);
    }

    #[test]
    fn a_right_on_any_ancestor_is_enough() {
        let acls = json!({"root.acl_submit_applications": "ann", "root.acl_administer_queue": " ", "root.default.acl_administer_queue": "bob"});
        let apps = ["ann", "bob", "cho"].map(|name| app(name, "default", 0, 1, 1024));
        let kill = |by| json!({"at": 5000, "do": "kill", "app": "ann", "by": by});
        let settings = json!({"yarn.acl.enable": true, "yarn.admin.acl": " "});
        let run =
            run(json!({"settings": settings, "capacity": acls, "apps": apps, "events": [kill("cho"), kill("bob")]}));
        assert_eq!(
            [" reject", "refuse", "finish"].map(|kind| lines(&run, kind)),
            [["0 reject cho"], ["5000 refuse 1"], ["5000 finish ann killed"]]
        );
    }
}

mod placement {
    use super::*;

    #[test]
    fn a_rack_is_taken_after_more_opportunities_than_the_delay() {
        let mut near = app("a", "default", 0, 1, 1024);
        near["stages"][0][0]["near"] = "gone".into();
        let delays = json!({"node-locality-delay": 2, "rack-locality-additional-delay": 1});
        let run = run(json!({"capacity": delays, "nodes": [{"count": 4}], "apps": [near]}));
        assert_eq!(lines(&run, "grant"), ["500 grant a#1 n3 1024 1 rack"]);
    }

    #[test]
    fn a_reservation_is_swapped_for_room_on_another_node() {
        let nodes = json!([{"name": "m", "memory": 4096}, {"name": "n", "memory": 4096}]);
        let run = run(
            json!({"queues": two_queues(50), "nodes": nodes, "apps": [app("a", "a", 0, 1, 2048), app("b", "b", 700, 1, 3072)]}),
        );
        assert_eq!(
            lines(&run, "b#"),
            ["1000 reserve b#1 m 3072 1", "1500 unreserve b#1 m", "1500 grant b#2 n 3072 1 any"]
        );
        assert_reason!(run, Swapped { .. });
    }

    #[test]
    fn multi_node_placement_takes_the_least_loaded_node() {
        let class =
            "org.apache.hadoop.yarn.server.resourcemanager.scheduler.placement.ResourceUsageMultiNodeLookupPolicy";
        let settings = json!({
            "multi-node-placement-enabled": true, "per-node-heartbeat.maximum-offswitch-assignments": 9,
            "multi-node-sorting.policy": "load", "multi-node-sorting.policy.names": "load",
            "multi-node-sorting.policy.load.class": class, "multi-node-sorting.policy.load.sorting-interval.ms": 0,
        });
        let run =
            run(json!({"capacity": settings, "nodes": [{"count": 2}], "apps": [app("a", "default", 0, 3, 1024)]}));
        assert_eq!(
            lines(&run, "grant"),
            ["0 grant a#1 n1 1024 1 any", "0 grant a#2 n2 1024 1 any", "0 grant a#3 n1 1024 1 any"]
        );
    }

    #[test]
    fn an_auto_created_leaf_gets_the_whole_template_or_nothing() {
        let queues = json!({"root.home": {"capacity": 100, "auto-create-child-queue.enabled": true, "leaf-queue-template.capacity": 75}});
        let apps = [app("ann", "default", 0, 1, 1024), app("bob", "default", 0, 1, 1024)];
        let run = run(json!({"capacity": {"queue-mappings": "u:%user:home.%user"}, "queues": queues, "apps": apps}));
        assert_eq!(
            lines(&run, "root.home."),
            ["0 accept ann root.home.ann", "0 accept bob root.home.bob", "0 share root.home.ann 7680 7"]
        );
    }
}

mod preemption {
    use super::*;

    /// `a` fills the cluster by 9 s, and `b` asks for its half at 10 s.
    fn contested(memory: u32, fields: Value) -> Simulation {
        let apps = [app("a", "a", 0, 10_240 / memory, memory), app("b", "b", 10_000, 5, 1024)];
        run(with(json!({"queues": two_queues(50), "apps": apps}), fields))
    }

    #[test]
    fn by_default_one_container_is_warned_and_killed_fifteen_seconds_later() {
        let run = contested(1024, json!({"preemption": {}, "until": 29_000}));
        assert_eq!(lines(&run, "a#10")[1..], ["12000 warn a#10", "27000 end a#10 preempted"]);
        assert_eq!((lines(&run, "warn").len(), allocations(&run, "b")), (1, 1));
        assert_reason!(run, AboveIdeal { used, ideal, .. } if megabytes(&[used, ideal]) == [10_240, 5120]);
    }

    #[test]
    fn a_container_above_the_round_budget_is_never_taken() {
        let run = contested(2048, json!({"preemption": {}}));
        assert_eq!(allocations(&run, "b"), 0);
        assert_reason!(run, OverBudget { size, budget } if megabytes(&[size, budget]) == [2048, 1024]);
    }

    #[test]
    fn a_round_that_selects_nothing_new_is_only_a_reminder() {
        let run = contested(1024, json!({"preemption": {}, "until": 20_000}));
        let is_round = |step: &&Step| matches!(step, Step::Capacity(CapacityStep::IdealShare { queue, .. }) if run.names().queue(*queue) == "b");
        let rounds = |detail| steps(&run, detail).iter().filter(is_round).count();
        assert_eq!((rounds(Detail::Everything), rounds(Detail::Reminders)), (1, 3));
    }

    #[test]
    fn without_the_monitor_a_starved_queue_is_told_so() {
        let steps = steps(&contested(1024, json!({})), Detail::Reminders);
        assert!(steps.iter().any(|step| matches!(step, Step::Capacity(CapacityStep::NoPreemption { guarantee, .. }) if guarantee.memory() == 5120)));
    }

    #[test]
    fn lazy_preemption_kills_at_the_heartbeat_that_needs_the_room() {
        let run = contested(
            1024,
            json!({"capacity": {"lazy-preemption-enabled": true}, "preemption": {"monitoring_interval": 1250, "max_wait_before_kill": 1}, "until": 13_000}),
        );
        assert_eq!(lines(&run, "preempted"), ["13000 end a#10 preempted"]);
        assert_eq!(lines(&run, "grant b"), ["13000 grant b#1 n 1024 1 any"]);
    }

    #[test]
    fn within_a_queue_the_user_limit_comes_before_priority() {
        let victims = |order| {
            let apps = [
                app("low", "default", 0, 10, 1024),
                with(app("high", "default", 10_000, 5, 1024), json!({"user": "low", "priority": 1})),
            ];
            let run = run(json!({
                "settings": {"yarn.cluster.max-application-priority": 1},
                "capacity": {"maximum-am-resource-percent": 1, "root.default.user-limit-factor": 2},
                "preemption": {"intra-queue-preemption.enabled": true, "intra-queue-preemption.preemption-order-policy": order},
                "apps": apps, "until": 13_000,
            }));
            lines(&run, "warn")
        };
        assert_eq!(victims("priority_first"), ["12000 warn low#10"]);
        assert!(victims("userlimit_first").is_empty());
    }
}

mod settings {
    use super::*;

    fn refusal(queues: Value) -> &'static str {
        start(usual(), json!({"queues": queues}), &Settings::default()).err().unwrap().message.stable_id()
    }

    #[test]
    fn hadoop_does_not_start_with_these() {
        assert_eq!(refusal(json!({"root.a": {"capacity": 60}, "root.b": {"capacity": 39}})), "capacity-children-sum");
        assert_eq!(refusal(json!({"root.a": {"capacity": 100, "maximum-capacity": 50}})), "capacity-above-maximum");
        assert_eq!(refusal(json!({"root.a": {"capacity": "2w"}})), "not-a-number");
        assert_eq!(
            refusal(json!({"root.a": {"capacity": 100}, "root.a.b": {"capacity": "[memory=1]"}})),
            "capacity-mixed-styles"
        );
        assert_eq!(
            refusal(json!({"root.a": {"capacity": 100, "user-settings.ann.weight": 2}})),
            "capacity-user-weight"
        );
        assert_eq!(
            refusal(json!({"root": {"state": "STOPPED"}, "root.a": {"capacity": 100, "state": "RUNNING"}})),
            "capacity-running-under-stopped"
        );
    }

    #[test]
    fn an_error_names_the_line_of_its_value() {
        let mut base = Settings::default();
        let text = "<configuration>\n<property><name>yarn.scheduler.capacity.root.default.state</name>\n<value>DRAINING</value></property></configuration>";
        base.read_file("queues.xml", text).unwrap();
        assert_eq!(
            start(usual(), json!({}), &base).err().unwrap().origin,
            Origin::File { name: "queues.xml".into(), line: 3 }
        );
    }

    #[test]
    fn nothing_is_dropped_in_silence_but_fairs_names() {
        let queue = json!({"capacity": 100, "weight": 2, "maxAMShare": 1, "maximum-capactiy": 50, "maximum-application-lifetime": 9});
        let run = run(json!({"capacity": {"schedule-asynchronously.enable": true}, "queues": {"root.a": queue}}));
        assert_eq!(
            warnings(&run),
            ["capacity-unsimulated-lifetime", "capacity-ignored-setting", "capacity-unsimulated-asynchronous"]
        );
    }

    #[test]
    fn a_queue_can_be_removed_only_once_it_has_drained() {
        let edit = |at, queues| json!({"at": at, "do": "configure", "queues": queues});
        let remove = |at| edit(at, json!({"root.a": {"capacity": 100}, "root.b": null}));
        let kill = json!({"at": 4000, "do": "kill", "app": "early"});
        let events = [edit(1000, json!({"root.b": {"state": "STOPPED"}})), remove(3000), kill, remove(5000)];
        let run = run(
            json!({"queues": two_queues(50), "apps": [app("early", "b", 0, 3, 1024), app("late", "b", 2000, 1, 1024)], "events": events}),
        );
        assert_eq!(
            [" re", "5000 share root.b"].map(|text| lines(&run, text)).concat(),
            ["2000 reject late", "3000 refuse 2", "5000 share root.b 0 0"]
        );
        assert_eq!(allocations(&run, "early"), 3);
    }
}

mod where_hadoop_crashes_or_does_not_repeat {
    use super::*;

    #[test]
    fn an_application_may_end_after_a_move_into_a_fair_leaf_that_keeps_it_pending() {
        let mut queues = two_queues(50);
        queues["root.b"]["ordering-policy"] = "fair".into();
        let events = json!([
            {"at": 5000, "do": "move", "app": "mover", "queue": "b"}, {"at": 6000, "do": "release", "app": "mover", "count": 1},
            {"at": 8000, "do": "kill", "app": "mover"}, {"at": 9000, "do": "kill", "app": "host"},
        ]);
        let apps = [
            app("mover", "a", 0, 2, 1024),
            app("host", "b", 0, 20, 1024),
            app("next", "b", 10_000, 1, 1024),
            app("last", "b", 10_000, 1, 1024),
        ];
        let run = run(json!({"queues": queues, "apps": apps, "events": events}));
        assert_eq!((allocations(&run, "next"), allocations(&run, "last")), (1, 0));
        assert_reason!(run, AmLimit { used, .. } if used.memory() == 1024);
    }

    #[test]
    fn a_template_that_cannot_be_read_rejects_the_application() {
        let template = json!({"capacity": 100, "auto-create-child-queue.enabled": true, "leaf-queue-template.capacity": 50, "leaf-queue-template.maximum-allocation-mb": 9000});
        let run = run(
            json!({"capacity": {"queue-mappings": "u:%user:home.%user"}, "queues": {"root.home": template}, "apps": [app("a", "default", 0, 1, 1024)]}),
        );
        assert_eq!(lines(&run, " a"), ["0 reject a"]);
    }

    #[test]
    fn preemption_reaches_a_leaf_whose_name_is_ambiguous() {
        let leaf = json!({"capacity": 100, "user-limit-factor": 10});
        let queues =
            json!({"root.a": {"capacity": 50}, "root.a.x": leaf, "root.b": {"capacity": 50}, "root.b.x": leaf});
        let apps = [app("a", "root.a.x", 0, 10, 1024), app("b", "root.b.x", 10_000, 5, 1024)];
        let run = run(
            json!({"preemption": {"intra-queue-preemption.enabled": true}, "queues": queues, "apps": apps, "until": 13_000}),
        );
        assert_eq!(lines(&run, "warn"), ["12000 warn a#10"]);
    }

    #[test]
    fn size_based_weight_favours_the_larger_demand() {
        let queue = json!({"capacity": 100, "ordering-policy": "fair", "ordering-policy.fair.enable-size-based-weight": true, "maximum-am-resource-percent": 1});
        // Memory over log2(1 + demand): 3072 / 12.6 is between 5120 / 23.3 and 6144 / 23.3, so the tenth makes it 4 to 6.
        let apps = [app("small", "default", 0, 6, 1024), app("large", "default", 0, 10_000, 1024)];
        let run = run(json!({"queues": {"root.default": queue}, "apps": apps}));
        assert_eq!((allocations(&run, "small"), allocations(&run, "large")), (4, 6));
    }

    #[test]
    fn a_heartbeat_without_limits_ends_though_its_proposal_is_always_refused() {
        let limits = json!({
            "resource-calculator": DOMINANT, "per-node-heartbeat.maximum-container-assignments": -1,
            "per-node-heartbeat.maximum-offswitch-assignments": i32::MAX, "root.a.maximum-capacity": "[memory=9000,vcores=1]",
            "reservations-continue-look-all-nodes": false,
        });
        let mut wide = app("a", "a", 0, 1, 1024);
        wide["stages"][0][0]["vcores"] = 2.into();
        let run = run(
            json!({"capacity": limits, "queues": {"root.a": {"capacity": "[memory=1024,vcores=1]"}}, "apps": [wide], "until": 0}),
        );
        assert_eq!(allocations(&run, "a"), 0);
        assert_reason!(run, AboveMaximum { size, maximum, .. } if (size.vcores(), maximum.vcores()) == (2, 1));
    }
}
