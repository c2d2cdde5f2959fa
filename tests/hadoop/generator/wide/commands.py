"""What users and ApplicationMasters do to applications, at awkward times and with or without the right."""

from generator.draft import Draft, Json
from generator.names import CS, USERS
from generator.wide.features import Features

feature = Features()
ACLS = ["ann", "bob,cho", " ops", "dev staff", " guests", "*", " "]
OWNERS_COMMANDS = ["kill", "move", "priority"]
ANY_COMMAND = [*OWNERS_COMMANDS, "blacklist", "release"]


def command(d: Draft, app: Json, at: int, action: str, **more: object) -> None:
    fields: dict[str, Json] = {
        "kill": {},
        "move": {"queue": d.choice(d.leaves)},
        "priority": {"priority": d.choice([-1, 0, 1, 3, 7, 100])},
        "blacklist": {"add": [d.choice(d.hosts)]},
        "release": {"count": d.choice([0, 1, 2, 50])},
    }
    d.happen(max(0, at), action, app=app["name"], **fields[action] | more)


def soon_after(d: Draft, app: Json) -> int:
    return int(app["at"]) + d.randrange(500, 20_000, 250)


@feature(0.14)
def access_lists(d: Draft) -> None:
    submit, administer = "acl_submit_applications", "acl_administer_queue"
    if d.scheduler == "fair":
        submit, administer = "aclSubmitApps", "aclAdministerApps"
    d.maybe(0.85, d.settings, "yarn.acl.enable", "true")
    d.maybe(0.85, d.settings, "yarn.admin.acl", "boss", " ops", " ", "ann guests")
    d.settings.pop(CS + "root." + submit, None)
    d.maybe(0.9, d.queue("root"), administer, " ", " ", "cho")
    d.maybe(0.6, d.queue("root"), submit, " ", " staff", "cho,dev")
    for path in [*d.children, *d.leaves][1:]:
        d.maybe(0.6, d.queues[path], submit, *ACLS)
        d.maybe(0.4, d.queues[path], administer, *ACLS)
    for app in d.choices(d.apps, k=5):
        command(d, app, soon_after(d, app), d.choice(OWNERS_COMMANDS), by=d.choice([*USERS, "boss", "eve", "yarn"]))


@feature(0.04)
def command_by_another(d: Draft) -> None:
    app = d.choice(d.apps)
    command(d, app, soon_after(d, app), d.choice(OWNERS_COMMANDS), by=d.choice([*USERS, "eve"]))


@feature(0.1)
def command_near_submission(d: Draft) -> None:
    for app in d.choices(d.apps, k=2):
        command(d, app, app["at"] + d.choice([-3000, 0, 1, 600, 1500]), d.choice(ANY_COMMAND))


@feature(0.08)
def command_near_end(d: Draft) -> None:
    """This application is over within seconds, so commands catch it unregistering or gone."""
    app = {"name": "brief", "at": d.choice([0, 0, 2000]), "queue": d.leaf(), "stages": [[{"duration": 500}]]}
    d.apps.append(app)
    for _ in range(3):
        command(d, app, d.randrange(3000, 9000, 100), d.choice(ANY_COMMAND))


@feature(0.03)
def command_after_the_run(d: Draft) -> None:
    command(d, d.choice(d.apps), d.choice([200_000, d.until, d.until + 1]), d.choice(ANY_COMMAND))


@feature(0.08)
def moves(d: Draft) -> None:
    for app in d.choices(d.apps, k=3):
        leaf = d.choice(d.leaves)
        odd = [leaf.split(".")[-1], leaf.removeprefix("root."), app["queue"], d.choice(list(d.children)), "nosuch"]
        command(d, app, soon_after(d, app), "move", queue=d.choice([leaf, d.choice(odd)]))


@feature(0.06)
def priorities(d: Draft) -> None:
    d.settings["yarn.cluster.max-application-priority"] = "10"
    for app in d.some(d.apps):
        app["priority"] = d.choice([-2, 0, 4, 10, 99])
    for app in d.choices(d.apps, k=3):
        command(d, app, soon_after(d, app), "priority")


@feature(0.1)
def blacklists(d: Draft) -> None:
    app = d.choice(d.apps)
    at, places = soon_after(d, app), d.choice([["/r1"], ["/r2", d.choice(d.hosts)], d.hosts, ["ghost"]])
    d.happen(at, "blacklist", app=app["name"], add=places, remove=places[:1] * d.chance(0.15))
    d.happen(at + d.choice([0, 200, 8000, 30_000]), "blacklist", app=app["name"], remove=places)


@feature(0.05)
def releases(d: Draft) -> None:
    for app in d.choices(d.apps, k=3):
        command(d, app, soon_after(d, app), "release")
