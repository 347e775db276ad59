"""A saved party's name, where it stands for its members: `heroes`, or `the heroes and 2 guards`."""

import re
from collections.abc import Iterator

from dice_core.notation import key_of, normalise
from dice_core.options.names import names_in
from dice_core.options.saved import Saved

_JOIN = r"(?:[,;&+\n]\s?(?:and\s)?|\b(?:and|with|plus)\s)"
_WORD = r"[^\W\d][\w'’]{0,31}+"
_START = re.compile(rf"(?:^|{_JOIN})\s{{0,9}}(?=[^\W\d])", re.IGNORECASE)
_ARTICLE = re.compile(r"(?:the|my|our)\s+", re.IGNORECASE)
_NEXT_WORD = re.compile(rf"[\s-]{{0,3}}(?:{_WORD}|[0-9]{{1,9}})")
_END = re.compile(rf"\s{{0,9}}(?:[.?]?\Z|(?={_JOIN}))", re.IGNORECASE)
_AFTER = re.compile(rf"\s*(?:{_JOIN}|[.?]\Z)?", re.IGNORECASE)
_MOST_WORDS = 8


def with_members(text: str, saved: Saved) -> str:
    """The side with each party's members in place of its name. A saved creature of that name wins."""
    pieces, position = list[str](), 0
    for key, start, end in _parties_in(normalise(text), saved) if saved.parties else ():
        pieces += text[position:start], saved.parties[key]
        position = len(text) - len(_AFTER.sub("", text[end:], count=1))
    return "; ".join(filter(None, map(str.strip, [*pieces, text[position:]]))) if pieces else text


def with_any_party(text: str, saved: Saved) -> str:
    """The text and the members of each party that it may name, however it is later cut into sides."""
    return "; ".join([text, *(saved.parties[key] for key in sorted(names_in(text, saved.parties)))])


def _parties_in(text: str, saved: Saved) -> Iterator[tuple[str, int, int]]:
    """Each with where it starts, at the mark before it, and where it ends."""
    position = 0
    for start in _START.finditer(text):
        article = _ARTICLE.match(text, start.end())
        names = [*_names_from(text, start.end()), *(_names_from(text, article.end()) if article else ())]
        found = [(end, key) for key, end in names if key in saved.parties and key not in saved.creature_names]
        if found and start.start() >= position:
            position, key = max(found)
            yield key, start.start(), position


def _names_from(text: str, start: int) -> Iterator[tuple[str, int]]:
    """Each run of words that is a whole entry."""
    end = start
    for _ in range(_MOST_WORDS):
        if not (word := _NEXT_WORD.match(text, end)):
            return
        end = word.end()
        if _END.match(text, end):
            yield key_of(text[start:end].replace("-", " ")), end
