"""What Python does before a browser answers. tests/browser/notebook.spec.js runs these on the installed wheel."""

import asyncio
from importlib.metadata import files, version

import anywidget
import numpy as np
import pandas as pd
import pytest

import downhill_widget
from downhill_widget import Figure, NotReadyError
from downhill_widget.figure import KEYS


def test_the_wheel_has_its_version_and_licences():
    assert version("downhill-widget") == downhill_widget.__version__
    assert {"LICENSE-MIT", "LICENSE-APACHE", "NOTICES.txt"} <= {file.name for file in files("downhill-widget")}


def test_no_key_hides_a_member_of_a_widget():
    assert not KEYS.keys() & {*dir(anywidget.AnyWidget), *vars(Figure)}


def test_a_misspelt_key_is_an_error():
    with pytest.raises(TypeError, match="Did you mean 'rate'"):
        Figure(rtae=0.1)
    with pytest.raises(AttributeError, match="Did you mean 'rate'"):
        Figure().rtae = 0.1


def test_with_no_browser_there_are_no_numbers():
    with pytest.raises(NotReadyError, match="await"):
        _ = Figure().iterates
    with pytest.raises(NotReadyError, match="has not answered"):
        asyncio.run(Figure().ready(timeout=0))


@pytest.mark.parametrize(
    ("key", "given", "held"),
    [
        ("rate", np.float32(0.5), 0.5),
        ("weight_decay", 1e-300, 1e-300),
        ("f", "3", "3"),
        ("start", 2, (2,)),
        ("start", pd.Series([0.1, 1 / 3]), (0.1, 1 / 3)),
        ("window", [[-1, 1], [0, 2]], (-1, 1, 0, 2)),
        ("matrix", np.array([[2, 1], [1, 3]]), (2, 1, 3)),
        ("constants", {"k": 2, "m": 0.5}, "k:2,m:0.5"),
        ("constraints", ["x>=0", "y<=1"], "x>=0;y<=1"),
        ("show", ["field", "flow"], "field,flow"),
        ("predict", True, "yes"),
        ("rows", "spirals", "spirals"),
    ],
)
def test_values(key, given, held):
    assert getattr(Figure(**{key: given}), key) == held


@pytest.mark.parametrize(
    ("labels", "signs", "names"),
    [
        ([0, 1], [-1, 1], "a|b|c"),
        ([True, False], [1, -1], "a|b|c"),
        ([-1, -1], [-1, -1], "a|b|c"),
        ([2, 1], [1, -1], "a|b|c|1|2"),
        (pd.Categorical(["yes", "no|never"]), [1, -1], "a|b|c|no¦never|yes"),
    ],
)
def test_labels(labels, signs, names):
    figure = Figure(points=pd.DataFrame({"a": [1, 2], "b": [3, 4], "c": labels}))
    assert (figure.points[:, 2].tolist(), figure.names) == (signs, names)


def test_words_become_a_networks_classes():
    figure = Figure(rows=[[1.5, "c"], [2, "a"], [3, "b"]])
    assert (figure.rows.tolist(), figure.classes, figure.columns) == ([[1.5, 2], [2, 0], [3, 1]], "a|b|c", None)


@pytest.mark.parametrize(
    "table",
    [
        [[1, 2], [None, 4]],
        np.array([[1, 2], [3, np.nan]]),
        np.ma.masked_equal([[1, 2], [3, 9]], 9),
        pd.DataFrame({"x": [1, 3], "y": pd.array([2, None], dtype="Int64")}),
        {"x": [1, pd.NA], "y": [2, 4]},
    ],
)
def test_a_row_with_a_missing_cell_is_left_out(table):
    with pytest.warns(UserWarning, match="left out 1 of 2 rows"):
        assert Figure(data=table).data.tolist() == [[1, 2]]


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("data", ([1, 2, 3], [4, 5, 6]), "column_stack"),
        ("data", pd.DataFrame({"a": [1], "b": [2], "c": [3]}), "Choose them from"),
        ("data", pd.DataFrame([[1, 2]], columns=["a", "a"]), "name of its own"),
        ("data", {"day": pd.date_range("2024", periods=2), "y": [1, 2]}, "'day' must hold numbers"),
        ("data", [[1, np.inf]], "infinite"),
        ("points", [[0, 0, -1], [0, 1, 0], [1, 1, 1]], "2 different labels, and has 3"),
        ("points", [[0, 0, "cat"]], "2 different labels, and has 1"),
        ("points", [[0, 0, "cat"], [1, 1, 1]], "only numbers or only words"),
        ("matrix", [[1, 2], [3, 4]], "symmetric"),
    ],
)
def test_what_is_ambiguous_is_refused(key, value, message):
    with pytest.raises(ValueError, match=message):
        Figure(**{key: value})


def test_a_table_cannot_be_changed_in_place():
    with pytest.raises(ValueError, match="read-only"):
        Figure(data=[[1, 2]]).data[0, 0] = 3


def test_a_new_problem_takes_the_old_ones_place_and_keeps_the_chosen_keys():
    figure = Figure(data={"x": [1], "y": [2]}, rate=0.1)
    figure.f = "w^2"
    assert (figure.data, figure.names, figure.rate) == (None, None, 0.1)
