"""Python's values as the text of a scene's keys, and back. Only the engine judges that text."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np

from .tables import NAMING_KEYS, SHAPES, Numbers, write_names, write_number, write_table

# These stay text even where that looks like a number.
TEXTS = {"f", "model", "rule", "schedule", "constraints", "beside", "inputs", "pins", *NAMING_KEYS}
# These are tuples even where they hold one number.
LISTS = {"start", "layers", "reach", "multipliers"}
BETWEEN_SEMICOLONS = {"constraints", "beside", "inputs", "pins"}


def write(key: str, value: Any) -> dict[str, str]:
    """The text of `key`, and of any key that comes with it."""
    if isinstance(value, str):
        return {key: value}
    if key in SHAPES:
        return write_table(key, value)
    if isinstance(value, Mapping):
        return {key: ",".join(f"{name}:{_write_item(key, item)}" for name, item in value.items())}
    array = np.asarray(list(value) if isinstance(value, set) else value, dtype=object)
    if key == "matrix" and array.shape == (2, 2):
        if array[0, 1] != array[1, 0]:
            raise ValueError("matrix must be symmetric.")
        array = array[np.triu_indices(2)]
    items = [_write_item(key, item) for item in array.flat]
    if key in NAMING_KEYS:
        return {key: write_names(items)}
    if key == "layers" and not items:
        return {key: "none"}
    return {key: (";" if key in BETWEEN_SEMICOLONS else ",").join(items)}


def _write_item(key: str, item: Any) -> str:
    if isinstance(item, str):
        return item
    if isinstance(item, bool | np.bool_):
        return "yes" if item else "no"
    if isinstance(item, Real):
        return write_number(item)
    raise TypeError(f"{key} takes text, numbers or a list of those, not {type(item).__name__}.")


def read(key: str, text: str | None) -> Any:
    """A number, a tuple of numbers or a read-only array where the text is one, and else the text."""
    if text is None or key in TEXTS:
        return text
    with suppress(ValueError):
        if key in SHAPES:
            rows = [row.split(",") for row in text.split(";") if row]
            return frozen(rows or np.empty((0, SHAPES[key][1][0])))
        numbers = tuple(map(_read_number, text.replace(";", ",").split(",")))
        return numbers if key in LISTS or len(numbers) > 1 else numbers[0]
    return text


def _read_number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def frozen(cells: Iterable[Any]) -> Numbers:
    """An array that cannot be changed in place, since the figure would not hear of that."""
    array = np.array(cells, dtype=np.float64)
    array.flags.writeable = False
    return array
