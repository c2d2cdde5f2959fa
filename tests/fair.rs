//! The Fair scheduler's rules, each on a case small enough to work out by hand.

mod common;

use common::rules::{lines, start, steps, warnings};
use serde_json::{Value, json};
use yarnscope::engine::config::{Origin, Settings};
use yarnscope::engine::model::{Resource, Time};
use yarnscope::engine::scheduler::Entitlement;
use yarnscope::engine::sim::Simulation;
use yarnscope::engine::trace::fair::{FairReason, FairStep, Share, Unreservable};
use yarnscope::engine::trace::{Detail, Reason, Step};

/// One node of 8 GB and 8 vcores for a minute.
fn usual() -> Value {
    json!({"scheduler": "fair", "nodes": [{"count": 1}], "until": 60_000})
}

fn run(fields: Value) -> Simulation {
    start(usual(), fields, &Settings::default()).unwrap()
}

/// An application without an ApplicationMaster, whose tasks outlast the run.
fn app(name: &str, queue: &str, at: i64, count: u32, memory: u32) -> Value {
    json!({"name": name, "queue": queue, "at": at, "am": null, "stages": [[{"count": count, "memory": memory, "duration": 100_000}]]})
}

fn with_am(mut app: Value, memory: u32) -> Value {
    app["am"] = json!({"memory": memory});
    app
}

fn file(body: &str) -> String {
    format!("<allocations>{body}</allocations>")
}

/// Every reason of Fair's own for which an application was turned away, passed over or not preempted for.
fn reasons(run: &Simulation) -> Vec<FairReason> {
    let reason = |step| match step {
        Step::AppSkipped { reason: Reason::Fair(reason), .. }
        | Step::Rejected { reason: Reason::Fair(reason), .. }
        | Step::Refused { reason: Reason::Fair(reason), .. }
        | Step::Fair(FairStep::NotYetStarved { reason, .. } | FairStep::NothingToPreempt { reason, .. }) => {
            Some(reason)
        }
        _ => None,
    };
    steps(run, Detail::Reminders).into_iter().filter_map(reason).collect()
}

mod sharing {
    use super::*;

    #[test]
    fn containers_split_by_weight() {
        let run = run(
            json!({"queues": {"root.a": {"weight": 3}}, "apps": [app("a", "a", 0, 9, 1024), app("b", "b", 0, 9, 1024)]}),
        );
        assert_eq!((lines(&run, "grant a").len(), lines(&run, "grant b").len()), (6, 2));
    }

    #[test]
    fn shares_ignore_demand_and_round_up() {
        let apps = [app("a", "a", 0, 1, 1024), app("b", "b", 0, 9, 1024), app("c", "c", 0, 9, 1024)];
        let run = run(json!({"nodes": [{"memory": 10_240}], "apps": apps}));
        assert_eq!(lines(&run, "share"), ["0 share root.a 3414 0", "0 share root.b 3414 0", "0 share root.c 3414 0"]);
    }

    #[test]
    fn the_steady_share_counts_idle_queues() {
        let snapshot = run(json!({"queues": {"root.a": {"weight": 3}}})).snapshot();
        let steady = snapshot.queues.iter().map(|queue| match queue.entitlement {
            Entitlement::Fair { steady_share, .. } => steady_share.memory(),
            _ => panic!("not a Fair queue"),
        });
        assert_eq!(steady.collect::<Vec<_>>(), [8192, 6144, 2048]);
    }

    #[test]
    fn a_queue_below_its_minimum_goes_before_any_weight() {
        let queues = json!({"root.a": {"weight": 100}, "root.b": {"minResources": "3072 mb, 0 vcores"}});
        let run = run(
            json!({"queues": queues, "apps": [app("a", "a", 0, 9, 1024), app("b", "b", 0, 9, 1024)], "until": 3000}),
        );
        assert_eq!(lines(&run, "grant b").len(), 3);
        assert!(lines(&run, "grant a").is_empty());
    }

    #[test]
    fn a_maximum_holds_on_an_idle_cluster() {
        let run = run(json!({"queues": {"root.a": {"maxResources": "40%"}}, "apps": [app("a", "a", 0, 9, 1024)]}));
        assert_eq!(lines(&run, "grant").len(), 3);
        assert_reason!(run, FairReason::WouldExceedMaximum { maximum, .. } if maximum == Resource::new(3276, 3));
    }

    #[test]
    fn even_the_first_am_must_fit_the_am_share() {
        let run = run(json!({"apps": [with_am(app("a", "a", 0, 1, 1024), 5120)]}));
        assert!(lines(&run, "grant").is_empty());
        assert_reason!(run, FairReason::AmShare { limit, .. } if limit == Resource::new(4096, 4));
    }
}

mod heartbeats {
    use super::*;

    #[test]
    fn a_new_request_waits_for_the_update_pass() {
        let run = run(json!({"fair": {"update-interval-ms": 5000}, "apps": [app("a", "a", 100, 1, 1024)]}));
        assert_eq!(lines(&run, "grant"), ["5000 grant a#1 n1 1024 1 any"]);
        assert_reason!(run, FairReason::AwaitsUpdate { .. });
    }

    #[test]
    fn assign_multiple_stops_just_past_half_of_the_node() {
        let run = run(json!({"fair": {"assignmultiple": true}, "apps": [app("a", "a", 0, 9, 1024)], "until": 1000}));
        assert_eq!(lines(&run, "grant").len(), 5);
    }

    #[test]
    fn only_an_application_below_its_share_reserves() {
        let run = run(json!({"apps": [app("a", "a", 0, 3, 3072), app("b", "b", 0, 9, 2048)]}));
        assert_eq!(lines(&run, "reserve"), ["4000 reserve a#2 n1 3072 1"]);
        let alone = super::run(json!({"apps": [app("a", "a", 0, 5, 2048)]}));
        assert_reason!(alone, FairReason::NoRoom { cause: Unreservable::HasShare { .. }, .. });
    }

    #[test]
    fn locality_widens_one_level_at_a_time() {
        let mut far = app("a", "a", 0, 1, 1024);
        far["stages"][0][0]["near"] = json!(["/elsewhere"]);
        let run = run(json!({"fair": {"locality.threshold.node": 1, "locality.threshold.rack": 1}, "apps": [far]}));
        assert_eq!(lines(&run, "grant"), ["4000 grant a#1 n1 1024 1 any"]);
    }
}

mod admission {
    use super::*;

    #[test]
    fn requesting_default_gives_the_users_own_queue_until_it_is_empty() {
        let apps = json!([{"name": "a", "user": "j.doe", "stages": [[{"duration": 1000}]]}, app("late", "b", 30_000, 1, 1024)]);
        let run = run(json!({"apps": apps}));
        assert_eq!(lines(&run, "accept a"), ["0 accept a root.j_dot_doe"]);
        assert_eq!(
            steps(&run, Detail::Reminders)
                .iter()
                .filter(|step| matches!(step, Step::Fair(FairStep::QueueRemoved { .. })))
                .count(),
            1
        );
    }

    #[test]
    fn submit_lists_apply_even_with_acls_off() {
        let queues =
            json!({"root": {"aclSubmitApps": " ", "aclAdministerApps": " "}, "root.a": {"aclSubmitApps": "user"}});
        let run = run(json!({"queues": queues, "apps": [app("a", "a", 0, 1, 1024), app("b", "b", 0, 1, 1024)]}));
        assert_eq!(lines(&run, "reject"), ["0 reject b"]);
    }

    #[test]
    fn a_drf_queue_under_a_fair_parent_is_not_created() {
        let run = run(json!({"queues": {"root.a": {"schedulingPolicy": "drf"}}, "apps": [app("a", "a", 0, 1, 1024)]}));
        assert_reason!(run, FairReason::PolicyClash { .. });
        assert_eq!(warnings(&run), ["fair-lost-to-policy"]);
    }

    #[test]
    fn a_maximum_that_names_only_memory_admits_nobody() {
        let apps = [with_am(app("a", "a", 0, 1, 1024), 1024)];
        let run = run(json!({"queues": {"root.a": {"maxResources": "memory-mb=4096"}}, "apps": apps}));
        assert_reason!(run, FairReason::ZeroMaximum { .. });
        assert_eq!(warnings(&run), ["fair-vcores-left-out"]);
    }

    #[test]
    fn a_non_runnable_application_runs_when_another_ends() {
        let (apps, kill) =
            ([app("a", "q", 0, 1, 1024), app("b", "q", 0, 1, 1024)], json!({"at": 9000, "do": "kill", "app": "a"}));
        let run = run(json!({"queues": {"root.q": {"maxRunningApps": 1}}, "apps": apps, "events": [kill]}));
        assert_eq!(lines(&run, "grant b"), ["9000 grant b#1 n1 1024 1 any"]);
    }

    #[test]
    fn a_moved_application_counts_against_its_own_users_limit() {
        let events = json!([{"at": 5000, "do": "move", "app": "a", "queue": "default"}]);
        let allocations = file("<userMaxAppsDefault>1</userMaxAppsDefault>");
        let run = run(json!({"allocations": allocations, "apps": [app("a", "a", 0, 1, 1024)], "events": events}));
        assert_reason!(run, FairReason::UserAppLimit { running: 1, limit: 1, .. });
    }
}

mod preemption {
    use super::*;

    /// `hog` fills the node, and `late` arrives in another queue at 20 s.
    fn contest(queues: Value) -> Simulation {
        let apps = [app("hog", "a", 0, 8, 1024), app("late", "b", 20_000, 8, 1024)];
        run(json!({"fair": {"preemption": true}, "queues": queues, "apps": apps}))
    }

    #[test]
    fn the_switch_alone_preempts_nothing() {
        let run = contest(json!({}));
        assert!(lines(&run, "warn").is_empty());
        assert_reason!(run, FairReason::NoTimeout { of: Share::Fair, .. });
    }

    #[test]
    fn half_of_the_share_is_won_back_after_the_timeout_and_the_wait() {
        let run = contest(json!({"root": {"fairSharePreemptionTimeout": 5}}));
        let times = |kind| lines(&run, kind).iter().map(|line| line[..5].to_owned()).collect::<Vec<_>>();
        assert_eq!(
            [times("warn"), times("preempted"), times("grant late")],
            [["25000"; 2], ["40000"; 2], ["40000"; 2]]
        );
        assert_reason!(run, FairReason::TimeoutRunning { timeout, .. } if timeout == Time::from_millis(5000));
        assert_reason!(run, FairReason::AboveThreshold { due, .. } if due.memory() == 2048);
    }

    #[test]
    fn a_victim_keeps_its_own_share() {
        let run = contest(json!({"root.b": {"minResources": "2048 mb, 0 vcores", "minSharePreemptionTimeout": 0}}));
        // The minimum is 2 GB, but Hadoop lets it claim the other 6 GB that it wants. Only 4 GB can be taken.
        assert_eq!(lines(&run, "warn").len(), 4);
        assert_reason!(run, FairReason::NoVictim { .. });
    }

    #[test]
    fn a_protected_queue_loses_nothing() {
        let run = contest(json!({"root": {"fairSharePreemptionTimeout": 5}, "root.a": {"allowPreemptionFrom": false}}));
        assert!(lines(&run, "warn").is_empty());
        assert!(
            steps(&run, Detail::Reminders)
                .iter()
                .any(|step| matches!(step, Step::Fair(FairStep::Spared { reason: FairReason::Protected { .. }, .. })))
        );
    }
}

mod files {
    use super::*;

    #[test]
    fn a_bad_file_is_refused_at_its_line() {
        let cases = [
            ("<queue name='a'>\n<weight>heavy</weight></queue>", "not-a-number"),
            ("<queue name='a'>\n<maxResources>20000</maxResources></queue>", "fair-bad-amount"),
            ("<queue name='a'>\n<aclSubmitApps/></queue>", "fair-empty-element"),
            ("<queue name='a' type='parent'>\n<maxAMShare>1</maxAMShare></queue>", "fair-leaf-only"),
            ("\n<queue name='a.b'/>", "fair-bad-queue-name"),
            ("<queue name='a'/>\n<queue name='root'/>", "fair-root-has-siblings"),
            ("\n<defaultQueueSchedulingPolicy>fifo</defaultQueueSchedulingPolicy>", "fair-default-fifo"),
            ("<queuePlacementPolicy>\n<rule name='specified'/></queuePlacementPolicy>", "fair-rules-open-ended"),
            (
                "<queuePlacementPolicy>\n<rule name='user'/><rule name='reject'/></queuePlacementPolicy>",
                "fair-rules-unreachable",
            ),
        ];
        for (body, expected) in cases {
            let mut settings = Settings::default();
            settings.read_file("fair.xml", &file(body)).unwrap();
            let problem = start(usual(), json!({}), &settings).err().unwrap();
            assert_eq!(
                (problem.message.stable_id(), problem.origin),
                (expected, Origin::File { name: "fair.xml".into(), line: 2 })
            );
        }
    }

    #[test]
    fn placement_rules_outlive_a_refused_reload() {
        let bad = file(
            "<queuePlacementPolicy><rule name='reject'/></queuePlacementPolicy><userMaxAppsDefault>x</userMaxAppsDefault>",
        );
        let run = run(
            json!({"apps": [app("a", "a", 2000, 1, 1024)], "events": [{"at": 1000, "do": "configure", "allocations": bad}]}),
        );
        assert_eq!(lines(&run, " re"), ["1000 refuse 1", "2000 reject a"]);
    }

    #[test]
    fn a_leaf_becomes_a_parent_only_at_the_clean_up_after_it_empties() {
        let events = json!([{"at": 1000, "do": "configure", "queues": {"root.a.x": {}}}, {"at": 3000, "do": "kill", "app": "old"}]);
        let apps =
            [app("old", "a", 0, 1, 1024), app("early", "a.x", 9000, 1, 1024), app("late", "a.x", 11_000, 1, 1024)];
        let run = run(json!({"queues": {"root.a": {}}, "apps": apps, "events": events}));
        assert_eq!(lines(&run, "reject"), ["9000 reject early"]);
        assert_eq!(lines(&run, "accept late"), ["11000 accept late root.a.x"]);
    }
}

mod where_hadoop_fails {
    use super::*;

    #[test]
    fn an_impossible_queue_name_is_rejected() {
        for name in ["a..b".to_owned(), "a. b".to_owned(), "q.".repeat(5000) + "q"] {
            assert_reason!(run(json!({"apps": [app("a", &name, 0, 1, 1024)]})), FairReason::BadQueueName { .. });
        }
    }

    #[test]
    fn a_weight_that_is_not_a_number_gets_no_share() {
        let run = run(json!({"queues": {"root.a": {"weight": "NaN"}}, "apps": [app("a", "a", 0, 2, 1024)]}));
        assert_eq!((lines(&run, "share").len(), lines(&run, "grant").len()), (0, 2));
    }

    #[test]
    fn modes_that_cannot_be_replayed_fall_back_with_a_warning() {
        let fair = json!({"continuous-scheduling-enabled": true, "update-interval-ms": 0});
        let run = run(json!({"fair": fair, "apps": [app("a", "a", 0, 1, 1024)]}));
        assert_eq!(warnings(&run), ["fair-continuous", "fair-no-updates"]);
        assert_eq!(lines(&run, "grant"), ["1000 grant a#1 n1 1024 1 any"]);
    }

    #[test]
    fn a_negative_wait_kills_at_once() {
        let apps = [app("hog", "a", 0, 8, 1024), app("late", "b", 20_000, 1, 1024)];
        let (fair, queues) =
            (json!({"preemption": true, "waitTimeBeforeKill": -1}), json!({"root": {"fairSharePreemptionTimeout": 5}}));
        let run = run(json!({"fair": fair, "queues": queues, "apps": apps}));
        assert_eq!(lines(&run, "25000 end").len(), 1);
    }
}
