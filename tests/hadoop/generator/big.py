"""Large scenarios, for benchmarks."""

import random

from generator.draft import Json


def big(name: str) -> Json:
    """1,000 nodes, 100 leaf queues, 1,000 apps and 200,000 tasks."""
    draw, scheduler = random.Random(name), name.split("-")[0]
    leaves = [f"root.d{i // 10}.q{i}" for i in range(100)]
    queues: Json = {}
    for path in [f"root.d{i}" for i in range(10)] + leaves:
        weight = {"weight": str(draw.randint(1, 4))}
        queues[path] = weight if scheduler == "fair" else {"capacity": "10", "user-limit-factor": "10"}
    apps = []
    for i in range(1000):
        durations = [draw.randrange(5000, 40_000, 100) for _ in range(5)]
        tasks = {"count": 200, "memory": draw.choice([1024, 2048, 2048, 4096]), "duration": durations}
        owner = {"user": f"u{draw.randrange(50)}", "queue": draw.choice(leaves)}
        apps.append({"name": f"app{i + 1}", "at": 200 * i, **owner, "stages": [[tasks]]})
    nodes = [{"name": f"r{i}n", "count": 40, "rack": f"/r{i}", "memory": 16384, "vcores": 16} for i in range(25)]
    queues = {} if scheduler == "fifo" else queues
    return {"yarnscope": 1, "title": name, "scheduler": scheduler, "queues": queues, "nodes": nodes, "apps": apps}
