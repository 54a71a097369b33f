"""The one error that users see."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_LISTED = 40


class InputError(ValueError):
    """Bad input or usage. The message names the cause and, where there is one, the fix."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a mistyped name: it gives the nearest one and lists the rest."""
    names = list(known)
    folded = {each.casefold(): each for each in names}
    nearest = get_close_matches(name.casefold(), folded, n=1, cutoff=0.4)
    hint = f" Did you mean “{folded[nearest[0]]}”?" if nearest else ""
    listed = ", ".join(names[:_MOST_LISTED]) + (", …" if len(names) > _MOST_LISTED else "")
    return InputError(f"There is no {kind} “{name}”.{hint} The choices are: {listed}")
