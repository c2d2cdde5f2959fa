"""The draw that every small family starts from. Recorded seeds depend on the order of its dice."""

from generator.draft import Draft
from generator.plain import capacity, events, fair, workload


def fill(d: Draft) -> None:
    if d.scheduler == "capacity":
        capacity.configure(d)
    elif d.scheduler == "fair":
        fair.configure(d)
    d.maybe(0.2, d.settings, "yarn.scheduler.minimum-allocation-mb", 512)
    workload.submit(d)
    events.schedule(d)
