"""Refreshes of Capacity's queues, both those that Hadoop takes and those that it refuses."""

from generator.draft import Draft, Json
from generator.names import CS, DOMINANT, MONITOR, PRE
from generator.wide.edits import edit, newcomer
from generator.wide.features import Features

feature = Features()


def split(d: Draft, siblings: list[str]) -> Json:
    percents = zip(siblings, d.percents(len(siblings)) if siblings else [], strict=True)
    if d.absolute:
        return {path: {"capacity": f"[memory={percent * 20},vcores=0]"} for path, percent in percents}
    return {path: {"capacity": str(percent), "maximum-capacity": None} for path, percent in percents}


@feature(0.07)
def queue_added(d: Draft) -> None:
    parent, at = d.choice(list(d.children)), d.moment()
    edit(d, at, split(d, [*d.children[parent], parent + ".fresh"]))
    newcomer(d, "settler", at, d.choice([parent + ".fresh", "fresh"]))


@feature(0.08)
def queue_stopped_and_restarted(d: Draft) -> None:
    path = d.ancestor()
    stop, start = sorted([d.moment(), d.moment()])
    edit(d, stop, {path: {"state": "STOPPED"}})
    below = [leaf for leaf in d.leaves if leaf.startswith(path)]
    restarted = d.choice([[path], [path, *(q for q in d.queues if q.startswith(path))], below[:1]])
    edit(d, start, {queue: {"state": d.choice(["RUNNING"] * 4 + [None])} for queue in restarted})
    newcomer(d, "returner", start, d.choice(below))


@feature(0.08)
def queue_removed(d: Draft) -> None:
    siblings = d.choice(list(d.children.values()))
    path, at = d.choice(siblings), d.moment()
    if d.chance(0.8):
        edit(d, at, {path: {"state": "STOPPED"}})
    at += d.choice([0, 5000, 60_000])
    edit(d, at, {path: None} | split(d, [other for other in siblings if other != path]))
    newcomer(d, "straggler", at, path)


@feature(0.06)
def leaf_becomes_parent(d: Draft) -> None:
    leaf, at = d.choice(d.leaves), d.moment()
    if d.chance(0.8):
        edit(d, at, {leaf: {"state": "STOPPED"}})
    at += d.choice([0, 5000, 60_000])
    parent = {"state": d.choice(["RUNNING", "RUNNING", "STOPPED"]), "ordering-policy": None}
    edit(d, at, {leaf: parent} | split(d, [leaf + ".left", leaf + ".right"]))
    newcomer(d, "heir", at, d.choice([leaf + ".left", leaf + ".left", leaf]))


@feature(0.04)
def parent_becomes_leaf(d: Draft) -> None:
    parent, at = list(d.children)[-1], d.moment()
    if parent != "root":
        edit(d, at, {child: {"state": "STOPPED"} for child in d.children[parent]})
        at += d.choice([0, 60_000])
        edit(d, at, {parent: {"ordering-policy": None}} | dict.fromkeys(d.children[parent]))
        newcomer(d, "squatter", at, parent)


@feature(0.12)
def leaf_retuned(d: Draft) -> None:
    edits: list[Json] = [
        {"maximum-am-resource-percent": d.choice(["0.01", "0.9"])},
        {"maximum-applications": "1"},
        {"max-parallel-apps": d.choice(["1", "5", None])},
        {"ordering-policy": d.choice(["fifo", "fair"])},
        {"maximum-capacity": d.choice(["5", "60", "90", "-1"])},
        {"maximum-allocation-mb": d.choice(["2048", None])},
        {"user-limit-factor": d.choice(["0.5", None])},
        {"user-settings.ann.weight": d.choice(["0.5", "2"])},
        {"priority": "3"},
    ]
    for change in d.sample(edits, 2):
        edit(d, d.moment(), {d.leaf(): change})


@feature(0.1)
def settings_edited(d: Draft) -> None:
    """Hadoop rereads some of these and not others."""
    edits: list[Json] = [
        {},
        {CS + "maximum-am-resource-percent": d.choice(["0.05", "1", None])},
        {CS + "maximum-applications": "4"},
        {CS + "node-locality-delay": d.choice(["0", "3"])},
        {CS + "per-node-heartbeat.maximum-offswitch-assignments": d.choice(["4", None])},
        {CS + "per-node-heartbeat.multiple-assignments-enabled": "false"},
        {CS + "reservations-continue-look-all-nodes": d.choice(["true", "false"])},
        {CS + "resource-calculator": d.choice([DOMINANT, None])},
        {CS + "root.ordering-policy": "priority-utilization"},
        {CS + "queue-mappings": d.choice([f"u:%user:{d.leaf()}", None]), CS + "queue-mappings-override.enable": "true"},
        {CS + "user.max-parallel-apps": d.choice(["1", None])},
        {CS + "multi-node-placement-enabled": "true"},
        {"yarn.scheduler.minimum-allocation-mb": "2048"},
        {"yarn.scheduler.maximum-allocation-mb": d.choice(["4096", "16384"])},
        {"yarn.cluster.max-application-priority": "7"},
        {MONITOR + "enable": "true", PRE + "total_preemption_per_round": "0.5", PRE + "max_wait_before_kill": "3000"},
    ]
    for change in d.sample(edits, 2):
        d.happen(d.moment(), "configure", settings=change)


@feature(0.06)
def mistaken_edit(d: Draft) -> None:
    leaf, parent = d.leaf(), d.choice(list(d.children))
    mistakes: list[Json] = [
        {leaf: {"capacity": d.choice(["7", "101", "-5", "2w", "half"])}},
        {leaf: {"minimum-user-limit-percent": "12.5"}},
        {leaf: {"ordering-policy": "random"}},
        {leaf: {"state": "PAUSED"}},
        {leaf: {"user-settings.ann.weight": "-1"}},
        {leaf: {"maximum-allocation-mb": "99999"}},
        {parent: {"auto-create-child-queue.enabled": "true"}},
        {parent: {"state": "STOPPED"}, d.children[parent][0]: {"state": "RUNNING"}},
    ]
    edit(d, d.moment(), d.choice(mistakes))
    if d.chance(0.3):
        d.happen(d.moment(), "configure", settings={CS + "queue-mappings": d.choice(["u:ann:nosuch", "x:ann"])})
