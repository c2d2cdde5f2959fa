"""How Fair finds or makes an application's queue."""

from generator.draft import Draft
from generator.names import FS, USERS
from generator.wide.fair import resources
from generator.wide.features import Features

feature = Features()


def rule(name: str, attributes: str = "", inner: str = "") -> str:
    return f'<rule name="{name}"{attributes}>{inner}</rule>'


def placement_policy(d: Draft) -> str:
    """Some rules that may pass an application on, then one that always decides."""
    existing = ' create="false"'
    parent = f' queue="{d.choice([*d.children, "root.pool", "pool"])}"'
    passing = [
        rule("specified", d.choice(["", existing])),
        rule("user", existing),
        rule("primaryGroup", existing),
        rule("secondaryGroupExistingQueue", d.choice(["", existing])),
        rule("nestedUserQueue", existing, rule("primaryGroup", existing)),
        rule("nestedUserQueue", "", rule("secondaryGroupExistingQueue", existing)),
    ]
    deciding = [
        rule("user"),
        rule("primaryGroup"),
        rule("default"),
        rule("default", f' queue="{d.choice([d.leaf(), "misc"])}"'),
        rule("reject"),
        rule("nestedUserQueue", "", rule("primaryGroup")),
        rule("nestedUserQueue", "", rule("default", parent)),
    ]
    return "".join([*d.sample(passing, d.randint(0, 3)), d.choice(deciding)])


def ask_for_default(d: Draft) -> None:
    for app in d.some(d.apps):
        app["queue"] = "default"


@feature(0.18)
def placement_rules(d: Draft) -> None:
    d.fair_defaults["queuePlacementPolicy"] = placement_policy(d)
    for name in d.sample([*USERS, "staff", "ops", "ops", "guests", "staff.ann", "ops.dev", "ops.bob"], 3):
        d.queue(f"root.{name}")
    ask_for_default(d)


@feature(0.05)
def declared_queues_only(d: Draft) -> None:
    d.settings[FS + "allow-undeclared-pools"] = "false"
    d.fair_defaults.pop("queuePlacementPolicy", None)
    d.queue("root." + d.choice(USERS))
    ask_for_default(d)


@feature(0.1)
def dynamic_children(d: Draft) -> None:
    """Their queues come and go, under a declared parent that has no other children."""
    d.fair_elements.append(f'<queue name="pool" type="parent"><weight>{d.choice([1, 2])}</weight></queue>')
    if d.chance(0.7):
        d.queue(d.choice(["root.pool", "root.pool", "root"]))["maxChildResources"] = resources(d)
    for app in d.some(d.apps):
        app["queue"] = d.choice(["root.pool.a", "pool.b", "root.pool.deep.c", "root.pool", "loose"])


@feature(0.04)
def default_queue_declared(d: Draft) -> None:
    d.queue(d.choice(["root.default", "root.default", "root.default.inner"]))["weight"] = "2"
    for app in d.some(d.apps):
        app["queue"] = d.choice(["default", "root.default"])
