"""The text of the keys that a figure is opened with, as Python and the reader have left them."""

from collections.abc import Mapping

# A scene takes one of these.
PROBLEMS = {"f", "matrix", "data", "points", "rows"}
# A scene reads these, and writes them within `optimizer`.
RULE_SETTINGS = {"momentum", "decay", "beta1", "beta2", "eps"}


class Settings:
    def __init__(self) -> None:
        self.texts: dict[str, str] = {}
        # The keys that Python has given, which outlive a change of problem.
        self._chosen: set[str] = set()

    def choose(self, changes: Mapping[str, str | None], names: Mapping[str, str]) -> None:
        """Takes Python's changes, and the `names` that came with a table. None takes a key away."""
        outdated: set[str] = set()
        if any(changes.get(key) is not None for key in PROBLEMS):
            outdated |= PROBLEMS | (self.texts.keys() - self._chosen)
        if "optimizer" in changes:
            outdated |= RULE_SETTINGS
        # The engine would otherwise go on treating a start or a rate as its own.
        if unchosen := [key for key in self.texts.pop("auto", "").split(",") if key and key not in changes]:
            self.texts["auto"] = ",".join(unchosen)
        self._chosen -= outdated | changes.keys()
        self._chosen |= {key for key, text in changes.items() if text is not None}
        kept = {key: text for key, text in self.texts.items() if key not in outdated}
        self.texts = {key: text for key, text in {**names, **kept, **changes}.items() if text is not None}

    def complete(self, scene: Mapping[str, str | None]) -> dict[str, str]:
        """A scene from the browser, which sends None in the place of a long text that Python has."""
        return {key: self.texts[key] if text is None else text for key, text in scene.items()}

    def unwritten(self, scene: Mapping[str, str], before: Mapping[str, str]) -> dict[str, str]:
        """The keys that still hold after the reader's change, though `scene` leaves them out, such as `noise=0`."""
        outdated = RULE_SETTINGS if scene.get("optimizer") != before.get("optimizer") else set()
        return {key: text for key, text in self.texts.items() if key not in {*scene, *before, *outdated}}
