"""Fair's queues and its most used settings."""

from generator.draft import Draft
from generator.names import FS

PLACEMENTS = [
    '<rule name="specified" create="false"/><rule name="primaryGroup"/>',
    '<rule name="specified" create="false"/><rule name="nestedUserQueue"><rule name="primaryGroup"/></rule>',
    '<rule name="specified"/><rule name="default"/>',
    '<rule name="specified" create="false"/><rule name="reject"/>',
]


def configure(d: Draft) -> None:
    top = d.fair_defaults
    for path, queue in d.queues.items():
        queue["weight"] = str(d.choice([0.5, 1, 1, 1.5, 2, 3]))
        if d.random() < 0.25:
            queue["maxResources"] = "70%" if d.chance(0.3) else d.size(0.6, 0.8)
        d.maybe(0.3, queue, "minResources", d.size(0.1, 0.25, 0.4))
        d.maybe(0.12, queue, "maxRunningApps", 1, 2, 3)
        d.maybe(0.08 * d.preempts, queue, "allowPreemptionFrom", "false")
        d.maybe(0.2 * d.preempts, queue, "fairSharePreemptionTimeout", 1, 10)
        if path in d.leaves:
            d.maybe(0.3, queue, "schedulingPolicy", "fair", "fifo")
            d.maybe(0.3, queue, "maxAMShare", -1, 0.3, 0.8)
    d.maybe(0.35, top, "defaultQueueSchedulingPolicy", "drf")
    d.maybe(0.1, top, "userMaxAppsDefault", 1, 2)
    d.maybe(0.5, top, "queueMaxAMShareDefault", -1, 0.8)
    d.maybe(0.3, top, "queuePlacementPolicy", *PLACEMENTS)
    d.targets += ["default", "root.adhoc"] if d.chance(0.5) else []
    d.maybe(0.4, d.settings, FS + "assignmultiple", "true")
    d.maybe(0.3, d.settings, FS + "dynamic.max.assign", "false")
    d.maybe(0.2, d.settings, FS + "max.assign", 2, 3)
    d.maybe(0.1, d.settings, FS + "sizebasedweight", "true")
    d.maybe(0.15, d.settings, FS + "user-as-default-queue", "false")
    d.maybe(0.3, d.settings, FS + "reservable-nodes", 0.3, 0.5)
    d.maybe(0.15, d.settings, "yarn.scheduler.increment-allocation-mb", 512)
    for level in ("node", "rack") if d.chance(0.5) else ():
        d.maybe(1, d.settings, FS + "locality.threshold." + level, 0.2, 0.5, 1)
    if d.preempts:
        d.settings[FS + "preemption"] = "true"
        d.maybe(0.9, top, "defaultFairSharePreemptionTimeout", 1, 3, 8)
        d.maybe(0.8, top, "defaultFairSharePreemptionThreshold", 0.8, 1)
        d.maybe(0.7, top, "defaultMinSharePreemptionTimeout", 1, 5)
        d.maybe(0.6, d.settings, FS + "preemption.cluster-utilization-threshold", 0, 0.5)
        d.maybe(0.8, d.settings, FS + "waitTimeBeforeKill", 2000, 5000)
        d.maybe(0.5, d.settings, FS + "waitTimeBeforeNextStarvationCheck", 0, 3000)
