"""How Capacity finds an application's queue: names, mappings and auto-created leaves."""

from generator.draft import Draft
from generator.names import CS, MONITOR, PREEMPTION_POLICY, QUEUE_POLICY, USERS
from generator.wide.features import Features

feature = Features(lambda d: not d.absolute)


def graft(d: Draft, name: str, children: list[str]) -> str:
    """Adds a queue under root, with half the capacity of the largest one there."""
    donor = max((d.queues[path] for path in d.children["root"]), key=lambda queue: float(queue["capacity"]))
    donor["capacity"] = f"{float(donor['capacity']) / 2:g}"
    path = f"root.{name}"
    d.children["root"].append(path)
    d.queues[path] = {"capacity": donor["capacity"], "user-limit-factor": "4"}
    if children:
        d.children[path] = [f"{path}.{child}" for child in children]
        for child, percent in zip(d.children[path], d.percents(len(children)), strict=True):
            d.queues[child] = {"capacity": str(percent), "user-limit-factor": "4"}
            d.leaves.append(child)
    return path


def map_first(d: Draft, mapping: str) -> None:
    earlier = d.settings.get(CS + "queue-mappings")
    d.settings[CS + "queue-mappings"] = f"{mapping},{earlier}" if earlier else mapping
    d.maybe(0.3, d.settings, CS + "queue-mappings-override.enable", "true")
    for app in d.some(d.apps):
        app["queue"] = d.choice(["default", "default", "default", app.get("user", "default")])


@feature(0.05)
def ambiguous_name(d: Draft) -> None:
    name = d.leaf().split(".")[-1]
    if name not in d.settings.get(CS + "queue-mappings", ""):
        twin = graft(d, "twin", [name, "other"])
        for app in d.some(d.apps):
            app["queue"] = d.choice([name, f"{twin}.{name}", f"twin.{name}", "other"])


@feature(0.04)
def default_queue(d: Draft) -> None:
    d.leaves.append(graft(d, "default", []))
    for app in d.some(d.apps):
        app["queue"] = "default"


@feature(0.05)
def fixed_mappings(d: Draft) -> None:
    for source in d.sample(["u:ann", "u:bob", "g:staff", "g:ops", "g:guests", "u:%user"], d.randint(1, 3)):
        map_first(d, f"{source}:{d.choice(d.leaves)}")


@feature(0.07)
def variable_mappings(d: Draft) -> None:
    graft(d, "people", d.sample([*USERS, "staff", "ops", "guests"], 4))
    for target in d.sample(["%user", "%primary_group", "%secondary_group"], d.randint(1, 2)):
        source = d.choice(["u:%user", "u:%user", "u:bob", "g:ops"])
        map_first(d, f"{source}:{target}")


@feature(0.05)
def group_parent_mapping(d: Draft) -> None:
    group, variable = d.choice([("staff", "%primary_group"), ("ops", "%secondary_group")])
    if d.chance(0.5):
        manage(d, graft(d, group, []))
    else:
        graft(d, group, d.sample(USERS, 3))
    map_first(d, f"u:%user:{variable}.%user")


@feature(0.1)
def managed_parent(d: Draft) -> None:
    manage(d, graft(d, "auto", []))
    parent = d.choice(["auto", "root.auto"])
    forms = ["u:%user:{}.%user", "u:%user:{}.%primary_group", "u:%user:{}.%secondary_group", "g:staff:{}.%user"]
    for form in d.sample([*forms, "u:ann:{}.mine", "g:guests:{}.visitors"], d.randint(1, 2)):
        map_first(d, form.format(parent))
    if d.chance(0.3):
        d.choice(d.apps)["queue"] = d.choice(["root.auto", "root.auto.ann", "auto.bob"])
    if d.chance(0.4):
        d.happen(
            d.moment(), "configure", queues={"root.auto": {"leaf-queue-template.capacity": d.choice(["20", "70"])}}
        )


def manage(d: Draft, path: str) -> None:
    queue, template = d.queues[path], "leaf-queue-template."
    queue["auto-create-child-queue.enabled"] = "true"
    d.maybe(0.95, queue, template + "capacity", 10, 33.3, 50, 60, 100)
    d.maybe(0.7, queue, template + "user-limit-factor", 2, 10)
    d.maybe(0.2, queue, template + "maximum-capacity", 100)
    d.maybe(0.2, queue, template + "maximum-am-resource-percent", 0.5)
    d.maybe(0.15, queue, template + "maximum-applications", 1, 5)
    d.maybe(0.15, queue, template + "ordering-policy", "fair")
    d.maybe(0.1, queue, template + "maximum-allocation-mb", 2048)
    d.maybe(0.2, queue, "auto-create-child-queue.max-queues", 1, 2)
    d.maybe(0.2, queue, "auto-create-child-queue.fail-on-exceeding-parent-capacity", "true")
    if d.chance(0.7):
        d.settings[MONITOR + "enable"] = "true"
        d.settings[MONITOR + "policies"] = QUEUE_POLICY + f",{PREEMPTION_POLICY}" * d.preempts
        interval = "yarn.resourcemanager.monitor.capacity.queue-management.monitoring-interval"
        d.maybe(0.4, d.settings, interval, 400, 7000)


managed = Features(lambda d: bool(managed_parents(d)))


def managed_parents(d: Draft) -> list[str]:
    return [path for path, queue in d.queues.items() if "auto-create-child-queue.enabled" in queue]


@managed(0.2)
def managed_parent_edited(d: Draft) -> None:
    edits = [
        {"state": "STOPPED"},
        {"auto-create-child-queue.enabled": None},
        {"auto-create-child-queue.max-queues": "1"},
        {"leaf-queue-template.capacity": "[memory=2048,vcores=2]"},
        {"leaf-queue-template.user-limit-factor": "0.5"},
    ]
    d.happen(d.moment(), "configure", queues={d.choice(managed_parents(d)): d.choice(edits)})
