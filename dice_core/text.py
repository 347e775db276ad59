"""Small pieces of English that refusals, read-backs and replies share."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def clipped(text: str, longest: int) -> str:
    """At most this long, with an ellipsis if it was cut."""
    return text if len(text) <= longest else text[: longest - 1] + "…"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """Such as "a, b and c"."""
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def nearest(word: str, known: Iterable[str], alike: float = 0.6) -> str | None:
    """The known word that this one is most likely a slip for, if any is close."""
    from rapidfuzz import process  # only a mistake needs it
    from rapidfuzz.distance import OSA

    found = process.extractOne(word, list(known), scorer=OSA.normalized_similarity, score_cutoff=alike)
    return found[0] if found else None


def once_each(items: Iterable[T]) -> tuple[T, ...]:
    """In the order in which they first come."""
    return tuple(dict.fromkeys(items))


def some_of(items: Sequence[str], most: int = 6) -> str:
    """A list short enough for a phone."""
    return listed(items if len(items) <= most else [*items[: most - 1], f"{len(items) - most + 1} more"])
