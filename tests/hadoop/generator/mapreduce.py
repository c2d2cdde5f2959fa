"""MapReduce jobs, in place of most applications of a plain scenario of any scheduler."""

from generator import plain
from generator.draft import Draft, Json

BASES = ["fifo", "capacity", "capacity-preemption", "fair", "fair-preemption"]
JOB = "mapreduce.job."


def mapreduce(name: str, seed: int) -> Json:
    d = Draft(f"{BASES[seed % len(BASES)]}-{name}")
    plain.fill(d)
    defaults(d)
    jobs = [app for app in d.apps if d.random() < 0.7] or [d.apps[-1]]
    for app in jobs:
        del app["stages"]
        app["am"] = d.choice([app["am"] or {}, {}, {"memory": 1024}])
        app["mapreduce"] = job(d, max(4, d.memory // 512 // len(jobs)))
    trouble(d, jobs)
    d.until = 600_000
    return d.scenario() | {"title": name}


def defaults(d: Draft) -> None:
    d.maybe(0.25, d.settings, JOB + "reducer.preempt.delay.sec", 2, 10, -1)
    d.maybe(0.35, d.settings, JOB + "reducer.unconditional-preempt.delay.sec", -1, 0, 5, 20, 40)
    d.maybe(0.15, d.settings, JOB + "reduce.slowstart.completedmaps", 0.2, 0.8)
    d.maybe(0.15, d.settings, JOB + "reduces", 0, 5)
    d.maybe(0.15, d.settings, "mapreduce.map.memory.mb", -1, 1536, 2048)
    d.maybe(0.1, d.settings, "mapreduce.reduce.memory.mb", -1, 3072)
    d.maybe(0.1, d.settings, "mapreduce.reduce.cpu.vcores", 2)
    d.maybe(0.2, d.settings, "yarn.app.mapreduce.am.resource.mb", 1024, 2048)
    d.maybe(0.15, d.settings, "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", 300, 2500)
    d.maybe(0.15, d.settings, "dfs.blocksize", "64m", 268435456)
    d.maybe(0.15, d.settings, "dfs.replication", 1, 2)
    d.maybe(0.1, d.settings, "mapreduce.input.fileinputformat.split.maxsize", 100_000_000)
    d.maybe(0.1, d.settings, "mapreduce.input.fileinputformat.split.minsize", 200_000_000)


def job(d: Draft, maps: int) -> Json:
    rest = d.choice([0, 0, 1, 12, 13, 70])
    entry: Json = {"input": 0 if d.chance(0.03) else d.randint(0, maps * 3 // 2) * 128 + rest}
    fields: dict[str, tuple[float, list[object]]] = {
        "split": (0.4, [100, 128, 128, 256]),
        "replication": (0.4, [1, 1, 2, 4, 7]),
        "seed": (0.3, [0, 1, 77]),
        "reduces": (0.85, [0, 1, 2, 3, 4, 6, 8, 12, 20]),
        "map-memory": (0.5, [512, 1024, 1500, 2048, 3072, 4096]),
        "map-vcores": (0.25, [2, 3]),
        "map-duration": (0.9, [durations(d), durations(d)[0]]),
        "reduce-memory": (0.5, [512, 1024, 1500, 2048, 3072]),
        "reduce-vcores": (0.25, [2, 3]),
        "reduce-duration": (0.8, [durations(d)]),
        "slow-start": (0.6, [0, 0, 0.1, 0.3, 0.5, 0.7, 1]),
        "ramp-up": (0.35, [0, 0.2, 0.8, 1, 1]),
        "preemption-limit": (0.3, [0, 0.2, 1]),
    }
    entry |= {field: d.choice(values) for field, (odds, values) in fields.items() if d.chance(odds)}
    if d.chance(0.03):
        entry |= d.choice([{"map-memory": 9000}, {"reduce-memory": 9000}, {"map-vcores": 5}])
    return entry


def durations(d: Draft) -> list[int]:
    return [d.randrange(2000, 25_000, 100) for _ in range(d.randint(1, 4))]


def trouble(d: Draft, jobs: list[Json]) -> None:
    """What takes containers from a job after its reducers have started."""
    for app in jobs:
        if d.chance(0.25):
            d.happen(app["at"] + d.moment(), "release", app=app["name"], count=d.choice([1, 2, 8]))
    if len(d.hosts) > 2 and d.chance(0.5):
        node = d.choice([node for node in d.nodes if node["name"] in d.hosts])
        at = 70_000 + d.randrange(0, 30_000, 50) if is_named(d, node["name"]) else 10_000 + d.moment()
        d.happen(at, "lose-node", node=node["name"])
        if d.chance(0.3):
            d.happen(at + d.choice([100, 20_000]), "add-nodes", nodes=[node])


def is_named(d: Draft, host: str) -> bool:
    return any(event.get("node") == host for event in d.events)
