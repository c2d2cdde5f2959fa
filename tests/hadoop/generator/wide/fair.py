"""Fair's limits, policies and heartbeat settings."""

from generator.draft import Draft
from generator.names import FS, USERS
from generator.wide.features import Features

feature = Features()
feature.setting(0.08, FS + "update-interval-ms", 200, 750, 1000, 3000)
feature.setting(0.06, "yarn.scheduler.increment-allocation-mb", 1, 100, 256, 1500)
feature.setting(0.03, "yarn.scheduler.increment-allocation-vcores", 2)
feature.setting(0.03, "yarn.resource-types.memory-mb.increment-allocation", 128, "512Mi", "2Gi")
feature.setting(0.02, "yarn.resource-types.vcores.increment-allocation", 2)
feature.setting(0.06, "yarn.scheduler.reservation-threshold.increment-multiple", 0, 1, 1.5, 4)
feature.setting(0.05, FS + "reservable-nodes", 0, 0.1, 1)
feature.setting(0.03, FS + "locality.threshold.node", -1, 0, 0.34, 2)
feature.setting(0.03, FS + "locality.threshold.rack", -1, 0, 0.67, 2)
feature.on_queue(0.06, Draft.ancestor, "weight", 0, 0, 0.01, 0.3, 1000)
feature.on_queue(0.05, Draft.ancestor, "maxRunningApps", 0, 1, 2, 4)
feature.on_queue(0.04, Draft.leaf, "maxAMShare", 0, 0.05, 1)
feature.on_queue(0.04, Draft.leaf, "schedulingPolicy", "drf", "FIFO")


@feature(0.04)
def no_minimum_allocation(d: Draft) -> None:
    d.settings |= {"yarn.scheduler.minimum-allocation-mb": "0", "yarn.scheduler.minimum-allocation-vcores": "0"}


@feature(0.05)
def fixed_grants_per_heartbeat(d: Draft) -> None:
    d.settings |= {FS + "assignmultiple": "true", FS + "dynamic.max.assign": "false"}
    d.maybe(1, d.settings, FS + "max.assign", -1, 0, 1, 4)


def resources(d: Draft) -> str:
    """An amount, in any of the ways that the file may spell one."""
    memory, vcores = int(d.memory * d.choice([0.1, 0.33, 0.5, 1.5])), d.choice([0, 1, 3, 8, 100])
    percent, other = d.choice([10, 33.3, 50, 80]), d.choice([25, 50, 100])
    return d.choice(
        [
            f"{memory} mb, {vcores} vcores",
            f"{vcores}vcores,{memory}MB",
            f"memory-mb={memory}, vcores={vcores}",
            f"memory-mb={memory}",
            f"{percent}%",
            f"{percent}% memory, {other}% cpu",
            f"vcores={other}%, memory-mb={percent}%",
        ]
    )


@feature(0.1)
def odd_maximum(d: Draft) -> None:
    d.queue(d.ancestor())["maxResources"] = resources(d)


@feature(0.1)
def odd_minimums(d: Draft) -> None:
    for queue in d.some(list(d.queues.values())):
        queue["minResources"] = resources(d)


@feature(0.04)
def default_maximum(d: Draft) -> None:
    d.fair_defaults["queueMaxResourcesDefault"] = resources(d)


@feature(0.05)
def container_maximum(d: Draft) -> None:
    sizes = ["2048 mb, 2 vcores", "3000 mb, 1 vcores", "memory-mb=4096, vcores=4", "16384 mb, 8 vcores"]
    d.maybe(1, d.queue(d.ancestor()), "maxContainerAllocation", *sizes)


@feature(0.06)
def running_apps_limits(d: Draft) -> None:
    d.maybe(0.5, d.fair_defaults, "queueMaxAppsDefault", 1, 2, 5)
    for user in d.sample(USERS, 2):
        d.fair_elements.append(f'<user name="{user}"><maxRunningApps>{d.randint(0, 3)}</maxRunningApps></user>')


@feature(0.08)
def mixed_policies(d: Draft) -> None:
    d.queue("root")["schedulingPolicy"] = "drf"
    for parent in list(d.children)[1:]:
        d.maybe(0.8, d.queues[parent], "schedulingPolicy", "drf", "drf", "fair")
    for leaf in d.leaves:
        d.maybe(0.8, d.queues[leaf], "schedulingPolicy", "drf", "fair", "fifo")
