"""reportgen turns a table into a decision tree, with all the working shown."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from reportgen.errors import InputError

if TYPE_CHECKING:
    from reportgen.replay import from_sklearn
    from reportgen.solution import Solution, solve

__all__ = ["InputError", "Solution", "from_sklearn", "solve"]

_HOMES = {"Solution": "solution", "solve": "solution", "from_sklearn": "replay"}


def __getattr__(name: str) -> Any:
    """The stages load on first use, so that `--help` does not wait for numpy."""
    if name not in _HOMES:
        raise AttributeError(f"module 'reportgen' has no attribute {name!r}")
    return getattr(import_module(f"reportgen.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
