"""The correction offered with a misspelt name."""

from collections.abc import Iterable
from difflib import get_close_matches


def did_you_mean(name: str, known: Iterable[str], cutoff: float = 0.7) -> str:
    """A sentence to append to a message, or nothing if no known name is close."""
    nearest = get_close_matches(name[:100], sorted(known), n=1, cutoff=cutoff)
    return f" Did you mean “{nearest[0]}”?" if nearest else ""
