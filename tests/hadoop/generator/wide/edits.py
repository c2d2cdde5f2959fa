"""What the edits of both schedulers are made of."""

from generator.draft import Draft, Json


def edit(d: Draft, at: int, queues: Json) -> None:
    d.happen(at, "configure", queues=queues)


def newcomer(d: Draft, name: str, at: int, queue: str) -> None:
    """An application that tries a queue just after an edit."""
    tasks = {"count": d.randint(2, 8), "duration": d.randrange(2000, 15_000, 500)}
    d.apps.append({"name": name, "at": at + d.choice([0, 1, 4000]), "user": "ann", "queue": queue, "stages": [[tasks]]})
