"""Capacity's limits, orderings and heartbeat settings."""

from generator.draft import Draft
from generator.names import CS, DOMINANT, RM, USERS
from generator.wide.features import Features

feature = Features()
feature.setting(0.05, CS + "per-node-heartbeat.maximum-container-assignments", -1, 0, 1, 2, 3)
feature.setting(0.06, CS + "per-node-heartbeat.maximum-offswitch-assignments", 0, 3, 100)
feature.setting(0.03, CS + "node-locality-delay", -1, 1, 100)
feature.setting(0.05, CS + "rack-locality-full-reset", "false")
feature.setting(0.04, CS + "maximum-am-resource-percent", 0, 0.05, 0.1, 0.77, 1)
feature.setting(0.03, CS + "maximum-applications", 2, 5, 12, 30)
feature.setting(0.03, CS + "global-queue-max-application", 1, 2, 6)
feature.setting(0.03, CS + "max-parallel-apps", 1, 2, 4)
feature.setting(0.03, CS + "user.max-parallel-apps", 1, 2)
feature.setting(0.03, CS + "user.ann.max-parallel-apps", 0, 1, 3)
feature.on_queue(0.04, Draft.ancestor, "max-parallel-apps", 0, 1, 2, 3)
feature.on_queue(0.04, Draft.leaf, "user-limit-factor", -1, 0, 0.3, 0.75, 1.1, 100)
feature.on_queue(0.05, Draft.leaf, "minimum-user-limit-percent", 0, 1, 10, 45)
feature.on_queue(0.03, Draft.ancestor, "maximum-allocation-mb", 1024, 2048, 3000)
feature.on_queue(0.02, Draft.ancestor, "maximum-allocation-vcores", 1, 2)
feature.on_queue(0.02, Draft.ancestor, "maximum-allocation", "memory-mb=2048,vcores=2", "vcores=1,memory-mb=3000")


@feature(0.15)
def multi_node(d: Draft) -> None:
    d.settings[CS + "multi-node-placement-enabled"] = "true"
    if d.chance(0.15):
        return
    name, policy = d.choice(["default", "usage"]), CS + "multi-node-sorting.policy"
    d.maybe(0.95, d.settings, policy + ".names", name)
    d.settings[f"{policy}.{name}.class"] = RM + "scheduler.placement.ResourceUsageMultiNodeLookupPolicy"
    d.maybe(0.6, d.settings, f"{policy}.{name}.sorting-interval.ms", 0, 0, 300, 5000)
    if d.chance(0.8):
        d.settings[policy] = name
    else:
        d.queue(d.ancestor())["multi-node-sorting.policy"] = name


@feature(0.05)
def user_weights(d: Draft) -> None:
    for leaf in d.leaves:
        d.queues[leaf]["minimum-user-limit-percent"] = str(d.choice([10, 20, 33]))
    for user in d.sample(USERS, 3):
        path = d.ancestor()
        # Later features add leaves under root, which allow no weight above 1.
        d.maybe(1, d.queue(path), f"user-settings.{user}.weight", 0, 0.1, 0.7, *[1.3, 3] * (path != "root"))


@feature(0.05)
def default_priority(d: Draft) -> None:
    d.maybe(0.8, d.settings, "yarn.cluster.max-application-priority", 2, 10)
    d.maybe(1, d.queue(d.leaf()), "default-application-priority", 1, 4)


@feature(0.06)
def queue_priorities(d: Draft) -> None:
    for parent in d.children:
        d.maybe(0.6, d.queue(parent), "ordering-policy", "priority-utilization", "priority-utilization", "utilization")
    for queue in d.queues.values():
        d.maybe(0.6, queue, "priority", -1, 1, 2)


@feature(0.03)
def stopped_parent(d: Draft) -> None:
    d.queues[d.choice(d.children["root"])]["state"] = "STOPPED"


@feature(0.02)
def settings_of_later_releases(d: Draft) -> None:
    """Hadoop 3.3.1 ignores them."""
    d.settings |= {CS + "user-limit-factor": "5", CS + "minimum-user-limit-percent": "10"}
    d.settings[CS + "mapping-rule-format"] = "json"
    d.queue(d.leaf())["auto-queue-creation-v2.enabled"] = "true"


shares = Features(lambda d: not d.absolute)


@shares(0.08)
def fractional_capacities(d: Draft) -> None:
    splits: dict[int, list[list[float]]] = {
        2: [[33.3, 66.7], [12.5, 87.5], [1, 99], [50, 50]],
        3: [[33.33, 33.33, 33.34], [0.5, 49.5, 50]],
    }
    for siblings in d.children.values():
        split = d.choice(splits.get(len(siblings), [[25, 25, 25, 25]]))
        for path, percent in zip(siblings, d.sample(split, len(split)), strict=True):
            d.queues[path]["capacity"] = str(percent)
            d.queues[path].pop("maximum-capacity", None)


@shares(0.08)
def zero_capacity(d: Draft) -> None:
    """The others take its share. Without a limit of its own, such a queue admits no application."""
    siblings = d.choice(list(d.children.values()))
    heir, *emptied = d.sample(siblings, d.randint(2, len(siblings)))
    for path in emptied:
        total = float(d.queues[heir]["capacity"]) + float(d.queues[path]["capacity"])
        d.queues[heir] |= {"capacity": f"{total:g}", "maximum-capacity": "100"}
        for below in (other for other in d.queues if other.startswith(path)):
            d.queues[below]["capacity"] = "0"
            d.maybe(0.85, d.queues[below], "maximum-applications", 10)


@shares(0.06)
def tight_ceilings(d: Draft) -> None:
    for queue in d.some([queue for queue in d.queues.values() if "capacity" in queue]):
        percent = float(queue["capacity"])
        queue["maximum-capacity"] = f"{d.choice([percent, min(100, percent + 7.5), -1]):g}"


amounts = Features(lambda d: d.absolute)


@amounts(0.4)
def cluster_outgrows_or_misses_the_amounts(d: Draft) -> None:
    memory, vcores = d.choice([(0.5, 0.5), (2, 2), (2, 0.5), (0.7, 3)])
    for queue in (queue for queue in d.queues.values() if "capacity" in queue):
        old_memory, old_vcores = amount(queue["capacity"])
        queue["capacity"] = f"[memory={int(old_memory * memory)},vcores={int(old_vcores * vcores)}]"


@amounts(0.5)
def absolute_ceiling(d: Draft) -> None:
    queue = d.queues[d.leaf()]
    memory, vcores = amount(queue["capacity"])
    ceiling = f"[memory={memory + d.choice([0, 1500, 4096])},vcores={vcores + d.choice([0, 2, 8])}]"
    queue["maximum-capacity"] = d.choice([ceiling, ceiling, "80"])


@amounts(0.3)
def absolute_with_vcores(d: Draft) -> None:
    d.settings[CS + "resource-calculator"] = DOMINANT


def amount(text: str) -> list[int]:
    return [int(part.split("=")[1]) for part in text.strip("[]").split(",")]
