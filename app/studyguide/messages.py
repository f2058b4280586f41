"""English that more than one layer needs."""

from collections.abc import Iterable
from difflib import get_close_matches


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def did_you_mean(name: str, known: Iterable[str], cutoff: float = 0.7) -> str:
    """A sentence to append to a message, or nothing if no other known name is close."""
    name = name[:100]
    spellings: dict[str, list[str]] = {}
    for candidate in (one for one in known if one != name):
        spellings.setdefault(candidate.lower(), []).append(candidate)
    if not (close := get_close_matches(name.lower(), spellings, n=1, cutoff=cutoff)):
        return ""
    # Case only decides between names that are otherwise the same, as \gamma and \Gamma are.
    [nearest] = get_close_matches(name, spellings[close[0]], n=1, cutoff=0)
    return f" Did you mean “{nearest}”?"
