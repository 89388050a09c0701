"""The widget. notebook/front/protocol.d.ts has the messages that it trades with the browser."""

import asyncio
import json
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from threading import RLock
from typing import Any
from uuid import uuid4

import anywidget
import traitlets

from . import values
from ._keys import Keys
from ._version import __version__
from .bundle import STATIC, Bundle
from .key import Key
from .results import Results
from .settings import PROBLEMS, Settings
from .tables import NAMING_KEYS, SHAPES, Numbers

KEYS = {name: trait for name, trait in vars(Keys).items() if isinstance(trait, Key)}


class NotReadyError(RuntimeError):
    """The browser has not yet worked out the present scene."""


class RefusedError(ValueError):
    """The engine refused a key, or has no such numbers for this scene."""


class Figure(Keys, anywidget.AnyWidget):
    """A Downhill figure. Its keywords and its traits are the keys of a scene, with `_` for `-`.

    >>> figure = Figure(f="x^2 + 4y^2", rate=0.2)
    >>> await figure.ready()
    >>> figure.iterates
    """

    _esm = (STATIC / "loader.js").read_text(encoding="utf-8")
    _version = traitlets.Unicode(__version__).tag(sync=True)
    _bundle = traitlets.Unicode().tag(sync=True)
    _request = traitlets.Dict().tag(sync=True)
    # Apart from the request, so that a new rate does not send them again.
    _tables = traitlets.Dict().tag(sync=True)

    def __init__(self, **keys: Any) -> None:
        # A kernel may hear the browser on another thread than the cells'.
        self._guard = RLock()
        self._settings = Settings()
        self._scene: dict[str, str] = {}
        self._shown: dict[str, str] = {}
        self._refusals: list[str] = []
        self._outcome: Results | str | None = None
        self._pieces: dict[str, list[bytes]] = {}
        changes, names = _write(keys)
        super().__init__(_bundle=Bundle.shared_id())
        self.on_msg(self._receive)
        self._choose(changes, names)

    def update(self, **keys: Any) -> None:
        """Changes several keys at once. None gives a key its default again."""
        self._choose(*_write(keys))

    async def ready(self, timeout: float | None = 60) -> None:
        """Waits until the browser has worked out the present scene. Raises `RefusedError` if it refused a key."""
        try:
            async with asyncio.timeout(timeout):
                while self._outcome is None and not self._refusals:
                    await asyncio.sleep(0.005)
        except TimeoutError:
            raise NotReadyError(
                f"The browser has not answered in {timeout} seconds. A long run needs a longer timeout. "
                "Waiting needs a browser that has the notebook open, and ipykernel 7.4 or later."
            ) from None
        self._check_refusals()

    @property
    def table(self) -> dict[str, Numbers]:
        """The columns that the figure's CSV button saves. An empty cell is NaN."""
        return self._results().columns

    @property
    def iterates(self) -> Numbers:
        """A row for the start and for each step, and a column for each variable."""
        return _present(self._results().iterates, "iterates")

    @property
    def losses(self) -> Numbers:
        """The loss at the start and after each step."""
        return _present(self._results().losses, "losses")

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_") and not hasattr(type(self), name) and get_close_matches(name, KEYS, cutoff=0.75):
            raise AttributeError(_no_such_key(name))
        super().__setattr__(name, value)

    def _check_refusals(self) -> None:
        if self._refusals:
            raise RefusedError("\n".join(self._refusals))

    def _results(self) -> Results:
        with self._guard:
            self._check_refusals()
            if self._outcome is None:
                raise NotReadyError("The browser has not worked out this scene yet. Run `await figure.ready()` first.")
            if isinstance(self._outcome, str):
                raise RefusedError(self._outcome)
            return self._outcome

    def _choose(self, changes: Mapping[str, str | None], names: Mapping[str, str]) -> None:
        with self._guard:
            before = set(self._settings.texts)
            self._settings.choose(changes, names)
            texts = self._settings.texts
            self._revision = uuid4().hex
            self._ask(self._revision)
            # The engine's own choices stay on show until it has made them again.
            touched = {*changes, *names} | (before - texts.keys()) & {*PROBLEMS, *NAMING_KEYS}
            others = {key: text for key, text in self._shown.items() if key not in touched}
            news = self._show(others | {key: texts[key] for key in touched & texts.keys()})
        self._tell(news)

    def _ask(self, scene_id: str) -> None:
        self._refusals, self._outcome = [], None
        texts = self._settings.texts
        with self.hold_sync():
            self._tables = {key: text for key, text in texts.items() if key in SHAPES}
            others = {key: text for key, text in texts.items() if key not in SHAPES}
            self._request = {"id": scene_id, "revision": self._revision, "settings": others}

    def _show(self, texts: dict[str, str]) -> list[traitlets.Bunch]:
        before, self._shown = self._shown, texts
        changed = [trait for trait in KEYS.values() if texts.get(trait.key) != before.get(trait.key)]
        news = [trait.hold(self, values.read(trait.key, texts.get(trait.key))) for trait in changed]
        return [change for change in news if change]

    def _tell(self, news: Iterable[traitlets.Bunch]) -> None:
        """Observers come last, so that they see a whole scene and may change it."""
        for change in news:
            self.notify_change(change)

    def _receive(self, _: object, piece: Mapping[str, Any], buffers: list[memoryview]) -> None:
        self._pieces.setdefault(piece["letter"], []).append(bytes(buffers[0]))
        if piece["isLast"]:
            message = json.loads(b"".join(self._pieces.pop(piece["letter"])))
            with self._guard:
                news = self._take(message)
            self._tell(news)

    def _take(self, message: Mapping[str, Any]) -> list[traitlets.Bunch]:
        if message["kind"] == "moved":
            return self._take_move(message) if message["revision"] == self._revision else []
        if message["id"] != self._request["id"]:
            return []
        return self._take_opening(message) if message["kind"] == "opened" else self._take_numbers(message)

    def _take_move(self, message: Mapping[str, Any]) -> list[traitlets.Bunch]:
        scene = self._settings.complete(message["scene"])
        unwritten = {} if self._refusals else self._settings.unwritten(scene, self._scene)
        self._scene, self._settings.texts = scene, unwritten | scene
        self._ask(message["id"])
        return self._show(unwritten | scene)

    def _take_opening(self, message: Mapping[str, Any]) -> list[traitlets.Bunch]:
        self._scene = self._settings.complete(message["scene"])
        given = {} if message["refusals"] else self._settings.texts
        news = self._show(given | self._scene)
        self._refusals = message["refusals"]
        return news

    def _take_numbers(self, message: Mapping[str, Any]) -> list[traitlets.Bunch]:
        if self._outcome is not None:
            return []
        if "reason" in message:
            self._outcome = message["reason"]
            return []
        self._outcome = results = Results.from_csv(message["csv"])
        fresh = {"table": results.columns, "iterates": results.iterates, "losses": results.losses}
        return [
            traitlets.Bunch(name=name, old=None, new=new, owner=self, type="change")
            for name, new in fresh.items()
            if new is not None
        ]


def _write(keys: Mapping[str, Any]) -> tuple[dict[str, str | None], dict[str, str]]:
    """The text of each key, and the names that came with a table."""
    changes: dict[str, str | None] = {}
    names: dict[str, str] = {}
    for name, value in keys.items():
        if name not in KEYS:
            raise TypeError(_no_such_key(name))
        key = KEYS[name].key
        texts = {} if value is None else values.write(key, value)
        changes[key] = texts.pop(key, None)
        names |= texts
    return changes, names


def _no_such_key(name: str) -> str:
    hints = [f" Did you mean {near!r}?" for near in get_close_matches(name, KEYS, n=1)]
    return "".join([f"A figure has no key {name!r}.", *hints])


def _present(numbers: Numbers | None, name: str) -> Numbers:
    if numbers is None:
        raise RefusedError(f"This scene has no {name}. Its numbers are in `figure.table`.")
    return numbers
