"""What operators and users do in mid-run."""

from generator.draft import Draft, Json


def schedule(d: Draft) -> None:
    times = sorted(d.sample(range(5000, 70_000, 50), d.choice([0, 1, 2, 4, 6]) if d.rich else 0))
    d.events += [{"at": at} | happening(d, at) for at in times]


def happening(d: Draft, at: int) -> Json:
    app = d.choice([app["name"] for app in d.apps if app["at"] < at])
    host = d.choice(d.hosts)
    choices: list[Json] = [
        {"do": "add-nodes", "nodes": [d.node(f"m{at}-") | {"count": d.randint(1, 2)}]},
        {"do": "resize-node", "node": host, "memory": d.choice([4096, 12288]), "vcores": d.choice([4, 8])},
        {"do": "kill", "app": app},
        {"do": "release", "app": app, "count": d.randint(1, 3)},
        {"do": "blacklist", "app": app, d.choice(["add", "add", "remove"]): [host]},
        {"do": "priority", "app": app, "priority": d.randint(0, 5)},
    ]
    # Capacity can crash after a move into a leaf with fair ordering.
    safe = [leaf for leaf in d.leaves if "ordering-policy" not in d.queues[leaf]]
    choices += [{"do": "move", "app": app, "queue": d.choice(safe)}] if safe else []
    choices += [{"do": "lose-node", "node": host}] * (len(d.hosts) > 2)
    choices += [{"do": "configure", "queues": edit(d)} for _ in range(3) if d.scheduler != "fifo"]
    event = d.choice(choices)
    if event["do"] == "lose-node":
        d.hosts.remove(host)
    return event


def edit(d: Draft) -> Json:
    """An operator's edit. The last of each list is one that Hadoop refuses."""
    leaf, siblings = d.choice(d.leaves), d.choice(list(d.children.values()))
    if d.scheduler == "fair":
        weight = {"weight": d.choice(["0.2", "4"])}
        edits = [weight, weight, {"maxResources": d.size(0.5, 1)}, {"maxRunningApps": "2"}, {"weight": "heavy"}]
        return {leaf: d.choice(edits)}
    if d.absolute or d.chance(0.5):
        edits = [{"user-limit-factor": "3"}, {"minimum-user-limit-percent": "20"}, {"state": "STOPPED"}]
        return {leaf: d.choice([*edits, {"state": "DRAINING"}])}
    percents = zip(siblings, d.percents(len(siblings)), strict=True)
    return {path: {"capacity": str(percent), "maximum-capacity": None} for path, percent in percents}
