"""Nodes, intervals and allocation sizes, for every scheduler."""

from generator.draft import Draft
from generator.wide.features import Features

feature = Features()
feature.setting(0.08, "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", 250, 700, 1500, 3000)
feature.setting(0.08, "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", 300, 1700, 5000)
feature.setting(0.08, "yarn.scheduler.minimum-allocation-mb", 128, 256, 700, 1536, 2048)
feature.setting(0.04, "yarn.scheduler.minimum-allocation-vcores", 2)
feature.setting(0.06, "yarn.scheduler.maximum-allocation-mb", 3072, 4000, 4096, 16384)
feature.setting(0.04, "yarn.scheduler.maximum-allocation-vcores", 2, 8)


@feature(0.12)
def odd_nodes(d: Draft) -> None:
    for node in d.some(d.nodes):
        node |= {"memory": d.choice([900, 2500, 3072, 5000, 7777, 12000, 20480]), "vcores": d.choice([1, 2, 3, 7, 16])}


@feature(0.04)
def many_nodes(d: Draft) -> None:
    """Enough to make Hadoop's hash tables grow."""
    d.nodes.append(d.node("worker-") | {"count": d.randint(10, 26), "memory": d.choice([2048, 3072, 4096])})


@feature(0.03)
def default_rack(d: Draft) -> None:
    for node in d.nodes:
        if node["rack"] == "/r1":
            del node["rack"]


@feature(0.03)
def nodes_arrive_late(d: Draft) -> None:
    d.happen(d.choice([0, 1, 2500, 4000]), "add-nodes", nodes=d.nodes)
    d.nodes = []


@feature(0.1)
def lost_node_returns(d: Draft) -> None:
    host, at = d.choice(d.hosts), d.moment()
    back = at + d.choice([0, 1, 400, 3000, 15_000])
    node = d.node(host)
    if d.scheduler == "fifo":
        # FIFO throws if a host's rack has no count, so here the host keeps its rack.
        node = next((old for old in d.nodes if old["name"] == host), node)
    d.events = [event for event in d.events if event.get("node") != host]
    d.happen(at, "lose-node", node=host)
    d.happen(back, "add-nodes", nodes=[node])


@feature(0.02)
def outage(d: Draft) -> None:
    """Every node that is left goes at once."""
    at = d.randrange(70_000, 80_000, 500)
    for host in d.hosts:
        d.happen(at, "lose-node", node=host)
    d.happen(at + d.choice([0, 5000]), "add-nodes", nodes=[d.node("spare") | {"count": d.randint(1, 3)}])


@feature(0.08)
def odd_resize(d: Draft) -> None:
    host = d.choice(d.hosts)
    for _ in range(d.randint(1, 3)):
        memory, vcores = d.choice([(0, 0), (1024, 1), (3000, 3), (8192, 8), (8192, 2), (20_000, 12)])
        d.happen(d.moment(), "resize-node", node=host, memory=memory, vcores=vcores)


@feature(0.02)
def cut_short(d: Draft) -> None:
    d.until = d.moment()
