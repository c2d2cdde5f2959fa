"""Unusual applications and asks, for every scheduler."""

from copy import deepcopy

from generator.draft import Draft, Json
from generator.names import EXPIRY
from generator.wide.features import Features

feature = Features()


@feature(0.15)
def unlaunched(d: Draft) -> None:
    d.maybe(0.9, d.settings, EXPIRY, 0, 1, 1000, 4500, 10_000, 30_000)
    for group in d.some(d.task_groups()):
        group["unlaunched"] = d.choice([1, 1, 2, 5])


@feature(0.12)
def odd_tasks(d: Draft) -> None:
    for group in d.some(d.task_groups()):
        group |= {"memory": d.choice([0, 1, 300, 1000, 1025, 2500, 3333, 5000]), "vcores": d.choice([0, 1, 1, 3, 4])}


@feature(0.06)
def odd_masters(d: Draft) -> None:
    for app in d.some(d.apps):
        size = {"memory": d.choice([1, 600, 1500, 3000]), "vcores": d.choice([0, 1, 2, 3])}
        app["am"] = size | {"startup": d.choice([0, 1, 333, 12_000])}


@feature(0.06)
def large_task(d: Draft) -> None:
    d.choice(d.task_groups()).update(d.choice([{"memory": 7000}, {"memory": 8192}, {"memory": 9000}, {"vcores": 5}]))


@feature(0.04)
def large_master(d: Draft) -> None:
    d.choice(d.apps)["am"] = d.choice([{"memory": 6144}, {"memory": 8192}, {"memory": 9000}, {"vcores": 5}])


@feature(0.06)
def brief_tasks(d: Draft) -> None:
    for group in d.some(d.task_groups()):
        group["duration"] = d.sample([0, 1, 250, 999, 1000, 2000], 2)


@feature(0.04)
def nothing_to_do(d: Draft) -> None:
    app = d.choice(d.apps)
    idle = {"count": 0, "duration": 1000}
    first, *rest = app["stages"]
    app["stages"] = d.choice([[[], first, *rest], [[idle], first, *rest], [[idle, *first], *rest]])
    d.apps.append({"name": "idle", "at": d.moment(), "queue": d.leaf(), "stages": []})


@feature(0.06)
def task_priorities(d: Draft) -> None:
    """Priority 0 with request id 0 is also the key of the AM's own container."""
    for group in d.some(d.task_groups()):
        group["priority"] = d.choice([0, 0, 1, 20, 1000])


@feature(0.08)
def strict_places(d: Draft) -> None:
    group, (one, other) = d.choice(d.task_groups()), d.sample(d.hosts, 2)
    places = [[one], [one, other], ["/r1"], [one, "/r1"], ["/r1", "/r2"]]
    group |= {"strict": True, "near": d.choice(places + [[[one, "/r2"]], []] * (d.scheduler != "fifo"))}


@feature(0.04)
def absent_places(d: Draft) -> None:
    d.choice(d.task_groups())["near"] = d.choice([["ghost"], ["/nowhere"], ["ghost", d.choice(d.hosts)]])


@feature(0.08)
def burst(d: Draft) -> None:
    """Copies of one application in one millisecond, which tie on nearly everything."""
    model = d.choice(d.apps[1:])
    for i in range(d.choice([2, 3, 4, 10])):
        copy: Json = deepcopy(model) | {"name": f"copy{i + 1}"}
        for group in (group for stage in copy["stages"] for group in stage):
            group["count"] = min(group["count"], 4)
        d.apps.append(copy)


@feature(0.08)
def crowded_queue(d: Draft) -> None:
    queue = d.apps[0]["queue"]
    for app in d.apps:
        app["queue"] = queue if d.random() < 0.8 else app["queue"]


@feature(0.06)
def odd_users(d: Draft) -> None:
    """One has a dot in the name, one shares a queue's name, and two have no entry in the groups."""
    namesake = d.leaf().split(".")[-1]
    d.groups["j.doe"] = ["r.and.d", "ops", namesake]
    for app in d.some(d.apps):
        app["user"] = d.choice(["j.doe", namesake, "eve"])


@feature(0.08)
def short_queue_names(d: Draft) -> None:
    for app in d.some(d.apps):
        app["queue"] = d.choice([app["queue"].split(".")[-1], app["queue"].removeprefix("root.")])


@feature(0.08)
def wrong_queue(d: Draft) -> None:
    leaf, parent = d.leaf(), d.choice(list(d.children))
    names = ["nosuch", "root.no.such", parent, parent + ".new", leaf + ".under", leaf + ".", "." + leaf, "root.default"]
    d.choice(d.apps[1:])["queue"] = d.choice(names)
