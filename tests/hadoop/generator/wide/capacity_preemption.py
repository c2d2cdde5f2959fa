"""The less used modes of Capacity's preemption."""

from generator.draft import Draft
from generator.names import CS, MONITOR, PRE, USERS
from generator.wide.features import Features

INTRA = PRE + "intra-queue-preemption."

feature = Features(lambda d: d.preempts)
feature.setting(0.15, CS + "lazy-preemption-enabled", "true")
feature.setting(0.02, PRE + "observe_only", "true")
feature.setting(0.1, PRE + "conservative-drf", "true")
feature.setting(0.1, INTRA + "conservative-drf", "false")
feature.setting(0.1, INTRA + "minimum-threshold", 0, 0.9, 1.5)
feature.setting(0.08, PRE + "max_wait_before_kill", 0, 1, 3000)
feature.setting(0.05, PRE + "natural_termination_factor", 0.01, 0.33)
feature.on_queue(0.08, Draft.ancestor, "disable_preemption", "true", "true", "false")
feature.on_queue(0.05, Draft.ancestor, "intra-queue-preemption.disable_preemption", "true")


@feature(0.15)
def select_by_reservations(d: Draft) -> None:
    d.settings[PRE + "select_based_on_reserved_containers"] = "true"
    d.maybe(0.5, d.settings, PRE + "additional_res_balance_based_on_reserved_containers", "true")
    for app in d.some(d.apps[1:]):
        for group in (group for stage in app["stages"] for group in stage):
            group["memory"] = d.choice([3072, 4096])


@feature(0.05)
def count_reservations_as_demand(d: Draft) -> None:
    d.settings[PRE + "additional_res_balance_based_on_reserved_containers"] = "true"


@feature(0.15)
def balance_the_surplus(d: Draft) -> None:
    balance = PRE + "preemption-to-balance-queue-after-satisfied."
    d.settings[balance + "enabled"] = "true"
    d.maybe(0.8, d.settings, balance + "max-wait-before-kill", 0, 3000, 6000)


@feature(0.15)
def contest_within_a_queue(d: Draft) -> None:
    d.settings |= {INTRA + "enabled": "true", "yarn.cluster.max-application-priority": "5"}
    queue = d.apps[0]["queue"]
    for app in d.some(d.apps[1:]):
        app |= {"queue": queue, "user": d.choice(USERS), "priority": d.randint(0, 5)}
    if queue in d.leaves:
        d.queues[queue].setdefault("minimum-user-limit-percent", "25")


@feature(0.1)
def monitor_off_and_on(d: Draft) -> None:
    off, on = sorted([d.moment(), d.moment()])
    if d.chance(0.5):
        d.settings[MONITOR + "enable"] = "false"
    else:
        d.happen(off, "configure", settings={MONITOR + "enable": d.choice(["false", None])})
    d.happen(on, "configure", settings={MONITOR + "enable": "true"})


@feature(0.12)
def preemption_retuned(d: Draft) -> None:
    edits = [
        {PRE + "monitoring_interval": d.choice(["700", "6000"])},
        {PRE + "max_wait_before_kill": d.choice(["0", "20000"])},
        {PRE + "total_preemption_per_round": d.choice(["0.3", None])},
        {INTRA + "enabled": d.choice(["true", "false"])},
        {CS + "lazy-preemption-enabled": d.choice(["true", "false"])},
        {CS + d.ancestor() + ".disable_preemption": "true"},
    ]
    for edit in d.sample(edits, 2):
        d.happen(d.moment(), "configure", settings=edit)
