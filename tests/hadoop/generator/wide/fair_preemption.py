"""The less used settings of Fair's preemption."""

from generator.draft import Draft
from generator.names import FS
from generator.wide.features import Features

feature = Features(lambda d: d.preempts)
feature.setting(0.1, FS + "waitTimeBeforeKill", 0, 1, 750)
feature.setting(0.05, FS + "preemption.cluster-utilization-threshold", 0.95, 1)
feature.on_queue(0.12, Draft.ancestor, "fairSharePreemptionThreshold", 0, 0.3, 1, 1.5)
feature.on_queue(0.12, Draft.ancestor, "fairSharePreemptionTimeout", 0, 2, 20)
feature.on_queue(0.06, Draft.ancestor, "allowPreemptionFrom", "false")


@feature(0.15)
def minimum_share_only(d: Draft) -> None:
    d.fair_defaults.pop("defaultFairSharePreemptionTimeout", None)
    for leaf in d.leaves:
        d.maybe(0.7, d.queues[leaf], "minResources", d.size(0.2, 0.4, 0.7))
        d.maybe(0.6, d.queues[leaf], "minSharePreemptionTimeout", 0, 2, 6)


@feature(0.1)
def masters_protected(d: Draft) -> None:
    for path in (d.apps[0]["queue"], d.ancestor()):
        d.settings[f"{FS}am.preemption.{path}"] = "false"


@feature(0.1)
def masters_in_the_way(d: Draft) -> None:
    """Large ApplicationMasters fill the nodes, so that no victim can be found without one."""
    d.fair_defaults["queueMaxAMShareDefault"] = "-1"
    for app in d.apps:
        app["am"] = {"memory": d.choice([2048, 3072, 4096])}


@feature(0.1)
def preemption_retuned(d: Draft) -> None:
    edits = [{"allowPreemptionFrom": "false"}, {"fairSharePreemptionTimeout": "0"}, {"minSharePreemptionTimeout": "1"}]
    d.happen(d.moment(), "configure", queues={d.ancestor(): d.choice(edits)})
