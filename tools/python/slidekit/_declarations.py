"""What the library's algorithms and heuristics declare."""

from __future__ import annotations

from typing import NamedTuple

from . import _core
from ._options import Plugins, plugin_paths


class Parameter(NamedTuple):
    """A keyword argument that an algorithm or a heuristic takes."""

    summary: str
    takes: str
    default: str | None


class Declaration(NamedTuple):
    """An algorithm or a heuristic. Each counter is a column of its results."""

    summary: str
    parameters: dict[str, Parameter]
    counters: dict[str, str]


def _declared(wanted: str, plugins: Plugins) -> dict[str, Declaration]:
    return {
        name: Declaration(
            summary,
            {own[0].replace("-", "_"): Parameter(*own[1:]) for own in parameters},
            dict(counters),
        )
        for kind, name, summary, parameters, counters in _core.declarations(plugin_paths(plugins))
        if kind == wanted
    }


def algorithms(plugin: Plugins = ()) -> dict[str, Declaration]:
    """The algorithms by name, with those of any plugins."""
    return _declared("algorithm", plugin)


def heuristics(plugin: Plugins = ()) -> dict[str, Declaration]:
    """The heuristics by name, with those of any plugins."""
    return _declared("heuristic", plugin)
