"""Reloads of fair-scheduler.xml, both those that Hadoop takes and those that it refuses."""

from generator.draft import Draft, Json
from generator.names import FS
from generator.wide.edits import edit, newcomer
from generator.wide.fair import resources
from generator.wide.fair_placement import placement_policy, rule
from generator.wide.features import Features

feature = Features()


@feature(0.06)
def queue_added(d: Draft) -> None:
    path, at = d.choice(list(d.children)) + d.choice([".fresh", ".fresh.inner"]), d.moment()
    edit(d, at, {path: {"weight": "3"}})
    newcomer(d, "settler", at, path)


@feature(0.08)
def queue_removed(d: Draft) -> None:
    path, at = d.choice([d.leaf(), d.choice(d.children["root"])]), d.moment()
    edit(d, at, {path: None})
    newcomer(d, "straggler", at + d.choice([0, 30_000]), path)


@feature(0.06)
def leaf_becomes_parent(d: Draft) -> None:
    leaf, at = d.choice(d.leaves), d.moment()
    edit(d, at, {leaf: {"maxAMShare": None, "schedulingPolicy": None}, leaf + ".left": {}, leaf + ".right": {}})
    newcomer(d, "heir", at + d.choice([0, 60_000]), d.choice([leaf + ".left", leaf + ".left", leaf]))


@feature(0.04)
def parent_becomes_leaf(d: Draft) -> None:
    parent, at = list(d.children)[-1], d.moment()
    edit(d, at, dict.fromkeys(d.children[parent]))
    newcomer(d, "squatter", at + d.choice([0, 60_000]), parent)


@feature(0.04)
def dynamic_queue_declared(d: Draft) -> None:
    at = d.moment()
    newcomer(d, "pioneer", at, "root.wild")
    edit(d, at + d.choice([2000, 30_000]), {"root.wild": {"weight": "5", "maxRunningApps": "1"}})


@feature(0.14)
def queue_retuned(d: Draft) -> None:
    edits: list[Json] = [
        {"weight": d.choice(["0", "10", None])},
        {"minResources": d.choice([resources(d), None])},
        {"maxResources": d.choice([resources(d), None])},
        {"maxChildResources": resources(d)},
        {"maxRunningApps": d.choice(["0", "1", None])},
        {"maxAMShare": d.choice(["-1", "0.1", None])},
        {"schedulingPolicy": d.choice(["fair", "drf", "fifo", None])},
        {"maxContainerAllocation": "2048 mb, 2 vcores"},
    ]
    for change in d.sample(edits, 2):
        edit(d, d.moment(), {d.choice([d.leaf(), d.ancestor()]): change})


@feature(0.1)
def file_replaced(d: Draft) -> None:
    changes: list[Json] = [
        {},
        {"defaultQueueSchedulingPolicy": d.choice(["drf", "fair"])},
        {"queueMaxAppsDefault": d.choice([1, 3])},
        {"userMaxAppsDefault": d.choice([1, 10])},
        {"queueMaxAMShareDefault": d.choice([-1, 0.2])},
        {"queueMaxResourcesDefault": resources(d)},
        {"queuePlacementPolicy": placement_policy(d)},
        {"defaultFairSharePreemptionTimeout": 1},
    ]
    # Without the queues, the new file declares none.
    queues = d.queues if d.chance(0.8) else {}
    d.happen(d.moment(), "configure", allocations=d.allocations(d.choice(changes)), queues=queues)


@feature(0.04)
def settings_edited(d: Draft) -> None:
    """A reload reads none of these."""
    key = d.choice(["assignmultiple", "preemption", "sizebasedweight", "user-as-default-queue"])
    d.happen(d.moment(), "configure", settings={FS + key: d.choice(["true", "false"])})


@feature(0.06)
def mistaken_file(d: Draft) -> None:
    mistakes = [
        "<allocations>",
        "<configuration/>",
        d.allocations({"defaultQueueSchedulingPolicy": d.choice(["fifo", "lottery"])}),
        d.allocations({"queueMaxResourcesDefault": d.choice(["lots", "4096 mb", "-5%"])}),
        d.allocations({"userMaxAppsDefault": "1.5"}),
        d.allocations(
            {"queuePlacementPolicy": d.choice([rule("specified"), rule("reject") + rule("user"), rule("x")])}
        ),
        '<allocations><queue name="a.b"/></allocations>',
        '<allocations><queue name="root"/><queue name="beside"/></allocations>',
    ]
    d.happen(d.moment(), "configure", allocations=d.choice(mistakes))
