"""Arrays and data frames as the text of a scene's keys."""

import warnings
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Column = NDArray[Any]
Numbers = NDArray[np.float64]

# What each key's columns are, and how many it takes.
SHAPES = {
    "data": ("two columns, x and y", range(2, 3)),
    "unseen": ("two columns, x and y", range(2, 3)),
    "points": ("three columns: two features, then a label", range(3, 4)),
    "rows": ("a column for each of up to 64 features, then the target", range(2, 66)),
}
NAMING_KEYS = ("names", "columns", "classes")
MOST_CLASSES = 20


def write_number(number: Any) -> str:
    return repr(float(number)).removesuffix(".0")


def write_names(names: list[str]) -> str:
    # A scene has no way to escape the separator. The lab gives a table's names the same stand-in.
    return "|".join(name.replace("|", "¦") for name in names)


def write_table(key: str, table: Any) -> dict[str, str]:
    """The text of `key`, and of the keys that name its columns and classes."""
    names, columns = _columns_of(key, table)
    columns = _complete_rows(key, columns)
    titles = [f"column {name!r}" if name else f"column {place}" for place, name in enumerate(names)]
    features = [_numbers(key, title, column) for title, column in zip(titles[:-1], columns[:-1], strict=True)]
    classes: list[str] = []
    if key == "points":
        target, classes = _signs(titles[-1], columns[-1])
    elif key == "rows" and not _holds_numbers(columns[-1]):
        target, classes = _classes(key, titles[-1], columns[-1], MOST_CLASSES)
    else:
        target = _numbers(key, titles[-1], columns[-1])
    rows = np.column_stack([*features, target]).tolist()
    naming = {
        "data": {"names": names},
        "points": {"names": names + classes},
        "rows": {"columns": names, "classes": classes},
    }.get(key, {})
    text = ";".join(",".join(map(write_number, row)) for row in rows)
    return {key: text} | {name: write_names(words) for name, words in naming.items() if any(words)}


def _columns_of(key: str, table: Any) -> tuple[list[str], list[Column]]:
    meaning, widths = SHAPES[key]
    if isinstance(table, Mapping) or hasattr(table, "columns"):
        labels = list(table if isinstance(table, Mapping) else table.columns)
        columns = [_array(table[label]) for label in labels]
        if any(column.ndim != 1 or column.shape != columns[0].shape for column in columns):
            raise ValueError(f"{key}: each column needs a name of its own, and one cell for each row.")
        if len(labels) not in widths:
            raise ValueError(f"{key} takes {meaning}. Choose them from {labels}.")
        return [label if isinstance(label, str) else "" for label in labels], columns
    array = _array(table)
    if array.shape == (0,):
        array = array.reshape(0, widths[0])
    if array.ndim != 2 or array.shape[1] not in widths:
        hint = "numpy.column_stack puts columns side by side."
        raise ValueError(f"{key} takes {meaning}, not an array of shape {array.shape}. {hint}")
    return [""] * array.shape[1], list(array.T)


def _array(cells: Any) -> Column:
    if isinstance(cells, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(cells), np.array(None), cells.data)
    # Among words, NumPy would turn a list's numbers into text.
    return np.asarray(cells, dtype=object if isinstance(cells, list | tuple) else None)


def _is_present(cell: Any) -> bool:
    # NaN is unequal to itself, and pandas' NA is neither equal nor unequal.
    is_itself = cell == cell
    return cell is not None and isinstance(is_itself, bool | np.bool_) and bool(is_itself)


def _complete_rows(key: str, columns: list[Column]) -> list[Column]:
    present = [[_is_present(cell) for cell in it] if it.dtype == object else it == it for it in columns]
    is_complete = np.array(present, dtype=bool).all(axis=0)
    if not is_complete.all():
        count = f"{np.count_nonzero(~is_complete):,} of {is_complete.size:,} rows"
        # With no registry, a second table that lacks as many rows gets its warning too.
        warnings.warn_explicit(f"{key}: left out {count}, for a missing cell.", UserWarning, "downhill_widget", 0)
    return [column[is_complete] for column in columns]


def _holds_numbers(column: Column) -> bool:
    if column.dtype == object:
        return all(isinstance(cell, Real | np.bool_) for cell in column)
    return column.dtype.kind in "biuf"


def _numbers(key: str, title: str, column: Column) -> Numbers:
    if not _holds_numbers(column):
        other = next((cell for cell in column if not isinstance(cell, Real | np.bool_)), column.dtype)
        raise ValueError(f"{key}: {title} must hold numbers, and has {other!r}.")
    numbers = column.astype(np.float64)
    if not np.isfinite(numbers).all():
        raise ValueError(f"{key}: {title} has an infinite number.")
    return numbers


def _classes(key: str, title: str, column: Column, most: int) -> tuple[Numbers, list[str]]:
    """Each row's place among the sorted labels, and those labels."""
    is_numeric = _holds_numbers(column)
    if not (is_numeric or all(isinstance(cell, str) for cell in column)):
        raise ValueError(f"{key}: {title} must hold only numbers or only words.")
    labels, places = np.unique(column, return_inverse=True)
    if not 2 <= len(labels) <= most:
        allowed = "2" if most == 2 else f"2 to {most}"
        raise ValueError(f"{key}: {title} must hold {allowed} different labels, and has {len(labels):,}.")
    return places.astype(np.float64), [write_number(label) if is_numeric else str(label) for label in labels]


def _signs(title: str, column: Column) -> tuple[Numbers, list[str]]:
    if _holds_numbers(column) and any(set(column.tolist()) <= pair for pair in ({-1, 1}, {0, 1})):
        return np.where(column == 1, 1.0, -1.0), []
    places, labels = _classes("points", title, column, 2)
    return np.where(places == 1, 1.0, -1.0), labels
