"""Capacity's queues and its most used settings."""

from generator.draft import Draft
from generator.names import CS, DOMINANT, MONITOR, PRE, PREEMPTION_POLICY, QUEUE_POLICY


def configure(d: Draft) -> None:
    d.absolute = d.chance(0.12)
    if not d.absolute and d.chance(0.2):
        d.children["root"].append("root.home")
        home = d.queues["root.home"] = {"auto-create-child-queue.enabled": "true"}
        d.maybe(1, home, "leaf-queue-template.capacity", 25, 50, 60)
        d.maybe(1, home, "leaf-queue-template.user-limit-factor", 10)
        d.settings[CS + "queue-mappings"] = "u:%user:home.%user"
        d.settings[MONITOR + "enable"] = "true"
        d.settings[MONITOR + "policies"] = QUEUE_POLICY + f",{PREEMPTION_POLICY}" * d.preempts
        d.targets += ["default", "default"]
    elif d.chance(0.2):
        first, second = (leaf.split(".")[-1] for leaf in d.sample(d.leaves, 2))
        d.settings[CS + "queue-mappings"] = f"u:ann:{first},g:ops:{second}"
        d.maybe(0.4, d.settings, CS + "queue-mappings-override.enable", "true")
        d.targets.append("default")
    divide(d, "root", d.memory)
    for queue in (d.queues[leaf] for leaf in d.leaves):
        queue["user-limit-factor"] = str(d.choice([2, 4, 10, 10] if d.preempts else [1, 1.5, 2, 4, 10]))
        d.maybe(0.4, queue, "minimum-user-limit-percent", 25, 33, 50)
        d.maybe(0.1, queue, "user-settings.bob.weight", 2 if "minimum-user-limit-percent" in queue else 0.5)
        d.maybe(0.3, queue, "ordering-policy", "fair")
        d.maybe(0.15, queue, "maximum-am-resource-percent", 0.1, 0.3, 1)
        d.maybe(0.1, queue, d.choice(["maximum-applications", "max-parallel-apps"]), 1, 2, 3)
        d.maybe(0.1 * d.preempts, queue, "disable_preemption", "true")
        d.maybe(0.015, queue, "state", "STOPPED")
    if d.chance(0.15):
        d.settings[CS + "root.ordering-policy"] = "priority-utilization"
        d.queues[d.choice(d.children["root"])]["priority"] = "1"
    if d.chance(0.1):
        d.settings |= {"yarn.acl.enable": "true", CS + "root.acl_administer_queue": " "}
        d.settings[CS + "root.acl_submit_applications"] = "cho staff"
        d.queues[d.choice(d.leaves)]["acl_submit_applications"] = " ops"
    d.settings[CS + "maximum-am-resource-percent"] = str(d.choice([0.2, 0.3, 0.5]))
    d.maybe(0.35, d.settings, CS + "resource-calculator", DOMINANT)
    d.maybe(0.5, d.settings, "yarn.cluster.max-application-priority", 3, 10)
    d.maybe(0.5, d.settings, CS + "node-locality-delay", 0, 2, 5)
    d.maybe(0.3, d.settings, CS + "rack-locality-additional-delay", 0, 2, 5)
    d.maybe(0.3, d.settings, CS + "per-node-heartbeat.maximum-offswitch-assignments", 2, 8)
    d.maybe(0.1, d.settings, CS + "per-node-heartbeat.multiple-assignments-enabled", "false")
    d.maybe(0.15, d.settings, CS + "reservations-continue-look-all-nodes", "false")
    if d.preempts:
        d.settings[MONITOR + "enable"] = "true"
        d.maybe(0.9, d.settings, PRE + "total_preemption_per_round", 0.25, 0.5, 1)
        d.maybe(0.8, d.settings, PRE + "max_wait_before_kill", 2000, 5000, 9000)
        d.maybe(0.6, d.settings, PRE + "natural_termination_factor", 0.5, 1)
        d.maybe(0.3, d.settings, PRE + "monitoring_interval", 1000, 2500)
        d.maybe(0.2, d.settings, PRE + "max_ignored_over_capacity", 0, 0.3)
        d.maybe(0.4, d.settings, PRE + "intra-queue-preemption.enabled", "true")
        d.maybe(0.5, d.settings, PRE + "intra-queue-preemption.max-allowable-limit", 0.5, 1)
        d.maybe(0.4, d.settings, PRE + "intra-queue-preemption.preemption-order-policy", "priority_first")


def divide(d: Draft, parent: str, memory: int) -> None:
    siblings = d.children.get(parent, [])
    for path, percent in zip(siblings, d.percents(len(siblings)) if siblings else [], strict=True):
        share = memory * percent // 100
        amount = f"[memory={share},vcores={share // 1024}]"
        d.queues[path]["capacity"] = amount if d.absolute else str(percent)
        if not d.absolute and d.random() < 0.3:
            d.queues[path]["maximum-capacity"] = str(d.randrange(max(percent, 60), 101, 5))
        divide(d, path, share)
