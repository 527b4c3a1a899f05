"""Results, with the fields of the program's CSV."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._boards import Board

RawColumns = dict[str, tuple[str, Any]]
Columns = dict[str, NDArray[Any]]


def _join_numbers(kind: str, parts: list[bytearray]) -> NDArray[Any]:
    values = np.frombuffer(bytearray().join(parts), np.float64)
    return values.astype(np.int64) if kind == "count" and not np.isnan(values).any() else values


def _join_texts(kind: str, parts: list[list[str | None]]) -> NDArray[Any]:
    texts: NDArray[Any] = np.concatenate([np.array(part, object) for part in parts])
    if kind == "text":
        return texts
    distinct = set(texts)
    if distinct <= {"true", "false", None}:
        return np.asarray(texts == "true")
    numbers = {text: math.nan if text is None else json.loads(text) for text in distinct}
    return np.array([numbers[text] for text in texts])


def join_columns(parts: list[RawColumns]) -> Columns:
    """Arrays from what the C module gave for consecutive boards."""
    columns: Columns = {}
    for name, (kind, _) in parts[0].items():
        values = [part[name][1] for part in parts]
        is_number = kind in ("count", "number")
        columns[name] = _join_numbers(kind, values) if is_number else _join_texts(kind, values)
    return columns


def _only_value(kind: str, values: Any) -> Any:
    if kind in ("text", "literal"):
        return json.loads(values[0]) if kind == "literal" and values[0] else values[0]
    number = memoryview(values).cast("d")[0]
    if math.isnan(number):
        return None
    return int(number) if kind == "count" else number


class Result(Mapping[str, Any]):
    """The result for one board. Each column of the CSV is an attribute, and an item.

    A field that does not apply is None. A notebook shows the solution as an animation.
    """

    status: str
    length: int | None
    cost: float | None
    moves: str | None
    optimal: bool | None
    expanded: int | None
    generated: int | None
    seconds: float | None

    def __init__(self, columns: RawColumns) -> None:
        self._columns = columns

    def __getitem__(self, name: str) -> Any:
        return _only_value(*self._columns[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._columns:
            raise AttributeError(f"a result has no field {name!r}")
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        shown = ("status", "length", "cost", "optimal", "expanded", "moves")
        return f"Result({', '.join(f'{name}={self[name]!r}' for name in shown)})"

    def _repr_svg_(self) -> str | None:
        if self.moves is None:
            return None
        try:
            return Board(self["board"], (self["rows"], self["cols"])).svg(self.moves, animate=True)
        except ValueError:  # too large to draw, so the notebook shows the text
            return None
