"""How a feature is declared and drawn."""

from collections.abc import Callable

from generator.draft import Draft

Feature = Callable[[Draft], None]


class Features:
    """A group of features. As a decorator it takes a function in, with the odds of drawing it."""

    def __init__(self, applies: Callable[[Draft], bool] = lambda _: True) -> None:
        self.applies = applies
        self.members: list[tuple[str, float, Feature]] = []

    def __call__(self, odds: float) -> Callable[[Feature], Feature]:
        def add(feature: Feature) -> Feature:
            self.members.append((feature.__name__, odds, feature))
            return feature

        return add

    def setting(self, odds: float, key: str, *values: object) -> None:
        """Declares a feature that is only one property."""
        self.members.append((key, odds, lambda d: d.maybe(1, d.settings, key, *values)))

    def on_queue(self, odds: float, pick: Callable[[Draft], str], key: str, *values: object) -> None:
        """Declares a feature that is only one setting of one queue."""
        self.members.append((key, odds, lambda d: d.maybe(1, d.queue(pick(d)), key, *values)))

    def draw(self, d: Draft) -> list[str]:
        drawn = []
        for name, odds, feature in self.members if self.applies(d) else []:
            # With dice of its own, a new feature leaves the scenarios that do not draw it as they were.
            d.seed(f"{d.name} {name}")
            if d.random() < odds:
                feature(d)
                drawn.append(name)
        return drawn
