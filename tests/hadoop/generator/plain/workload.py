"""Applications and their tasks."""

from generator.draft import Draft, Json
from generator.names import USERS


def submit(d: Draft) -> None:
    count = d.randint(3 if d.preempts else 2, min(15, 2 + 2 * len(d.nodes)))
    tasks = min(80 if d.preempts else 150, max(24, d.memory * d.randint(2, 4) // 2048))
    d.apps += [application(d, i, max(2, tasks // count)) for i in range(count)]


def application(d: Draft, index: int, tasks: int) -> Json:
    # Preemption needs an early app that fills the cluster and stays.
    hog = d.preempts and index == 0
    at = d.randrange(10_000 * d.preempts, 45_000, d.choice([50, 1000, 5000])) if index else 0
    queue = d.choice(d.leaves if hog else d.targets)
    app: Json = {"name": f"app{index + 1}", "at": at, "user": d.choice(USERS), "queue": queue}
    app["am"] = {"memory": d.choice([1024, 1024, 1024, 2048]), "startup": d.choice([0, 700, 1000, 2500])}
    if d.chance(0.12):
        app["am"] = None
    if d.chance(0.4):
        app["priority"] = d.randint(0, 5)
    shape = [1] if hog else d.choice([[1], [1], [2], [1, 1]] + [[2, 1], [1, 1, 1]] * d.rich)
    count = d.memory // 1536 if hog else max(1, tasks // sum(shape))
    app["stages"] = [[task_group(d, count, hog) for _ in range(groups)] for groups in shape]
    return app


def task_group(d: Draft, count: int, hog: bool) -> Json:
    group: Json = {"count": d.randint((count + 1) // 2, count * 3 // 2), "vcores": d.choice([1, 1, 1, 2])}
    group["memory"] = d.choice([1024, 1536, 2048] if hog else [512, 1024, 1024, 1536, 2048, 2048, 3072, 4096])
    low, high = (35_000, 70_000) if hog else (3000, 30_000)
    group["duration"] = [d.randrange(low, high, 100) for _ in range(d.randint(1, 3))]
    if d.chance(0.3):
        group["priority"] = d.choice([5, 10, 30])
    if d.chance(0.35):
        group["near"] = near(d)
        # Capacity never serves a strict ask that names only a rack.
        if not hog and d.chance(0.15) and not group["near"][-1][0].startswith("/"):
            group["strict"] = True
    return group


def near(d: Draft) -> list[list[str]]:
    replicas = [d.sample(d.nodes, d.randint(1, 2)) for _ in range(d.randint(1, 4))]
    if d.scheduler == "fifo":
        # FIFO crashes if a rack's count runs out before its host's. Here each task names every rack used.
        racks = sorted({node["rack"] for node in replicas[0]})
        replicas = [[d.choice([n for n in d.nodes if n["rack"] == r]) for r in racks] for _ in replicas]
    places = [[node["name"] for node in nodes] for nodes in replicas]
    return places + [sorted({node["rack"] for node in replicas[0]})] * d.chance(0.15)
