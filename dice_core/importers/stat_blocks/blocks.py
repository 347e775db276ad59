"""Where each stat block starts, and what its title says."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from dice_core.creatures.creature import Creature
from dice_core.creatures.rules import Size
from dice_core.errors import DiceError, LimitError, quote
from dice_core.importers.stat_blocks.fields import RULES, is_field
from dice_core.importers.stat_blocks.plain import HEADING, one_line
from dice_core.importers.stat_blocks.scores import SCORES
from dice_core.importers.stat_blocks.words import KINDS, SIZE, SMALL_WORDS, titled
from dice_core.text import clipped

MOST_BLOCKS = 1_000
_LONGEST_TITLE = 300

# A web or a rope has an AC too, but within a sentence.
_ARMOUR = re.compile(
    r"\b(?:(?i:^armou?r\s+class:?\s+\d|armou?r\s+class:?\s+\d(?=[^.]{0,120}\b(?:hit\s+points|hp):?\s+\d))"
    r"|AC:?\s+\d{1,2}(?:\s+\([^()]{0,80}\))?\s+(?=(?i:Initiative|HP|Hit\s+Points|Speed)\b)"
    r"|(?i:^AC:?\s?\d(?=(?:(?!\b(?:AC|armou?r\s+class)\b)[\s\S]){0,200}?\bSTR:?\s+(?:\d|DEX))))",
    re.MULTILINE,
)
_HIT_POINTS = re.compile(r"\b(?:Hit\s+Points|HP):?\s+\d{1,6}\s+\(\d{1,3}d\d", re.IGNORECASE)
_LINES_ABOVE = 6  # of figures, before the Armor Class
_TYPE = re.compile(
    rf"\b(?P<size>{SIZE})(?:\s+or\s+(?:{SIZE}|smaller|larger))?\s+(?:swarm\s+of\s+(?:{SIZE})\s+)?"
    rf"(?!(?:{SIZE})\b)(?P<kind>[a-z]+)",
    re.IGNORECASE,
)
_WRAPPED_NAME = re.compile(
    rf"{HEADING}[^\n.{HEADING}]+\n[^\n.{HEADING}]+\Z"  # a heading ends at a blank line
    r"|^[^\n.]+(?:\n\(|\([^\n()]+\n)[^\n()]+\)\Z|^[^\n.]+ (?:of|the)\n[^\n.]+\Z",
    re.MULTILINE,
)


class Block(NamedTuple):
    """One creature's part of a text."""

    creature: Creature  # with only what its title says
    text: str  # from its first figure up to the next block's title


def has_figures(text: str) -> bool:
    """Whether it has an Armor Class, hit points or ability scores."""
    return any(pattern.search(text) for pattern in (_ARMOUR, _HIT_POINTS, SCORES))


def split_blocks(text: str) -> list[Block]:
    """Each is found by its Armor Class."""
    starts = [_first_figure(text, match.start()) for match in _ARMOUR.finditer(text)]
    if not starts:
        raise DiceError(
            "That stat block has no Armor Class. It needs a line such as `Armor Class 15` or `AC 15`."
            if has_figures(text)
            else "No stat block was found. One has a name, an Armor Class, Hit Points and six ability scores."
        )
    if len(starts) > MOST_BLOCKS:
        raise LimitError(f"At most {MOST_BLOCKS:,} stat blocks can be read at a time.")
    if SCORES.search(text, 0, starts[0]):
        raise DiceError("The first stat block has no Armor Class before its ability scores.")
    titles = [_title(text, after, start) for after, start in zip([0, *starts], starts, strict=False)]
    ends = [start for start, _ in titles[1:]] + [len(text)]
    blocks = [
        Block(creature, text[start:end])
        for (_, creature), start, end in zip(titles, starts, ends, strict=True)
    ]
    for block in blocks:
        if len(SCORES.findall(block.text)) > 1:
            raise DiceError(f"The stat block after {quote(block.creature.name)} has no Armor Class.")
    return blocks


def _first_figure(text: str, armour: int) -> int:
    """Homebrew may put such lines as its hit points or challenge rating above the Armor Class."""
    *lines, rest = text[max(0, armour - _LONGEST_TITLE) : armour].split("\n")
    figures = [*takewhile(is_field, reversed(lines[1:][-_LINES_ABOVE:]))] if not rest else []
    return armour - sum(len(line) + 1 for line in figures)


def _title(text: str, after: int, end: int) -> tuple[int, Creature]:
    """Where the title before `end` starts, and the creature that it names."""
    start = max(after, end - _LONGEST_TITLE)
    types = [each for each in _TYPE.finditer(text, start, end) if "." not in text[each.end() : end]]
    size, kind, unread = Size.MEDIUM, "humanoid", ""
    if types:
        line = types[-1]
        unread = _beside_alignment(text[line.end() : end])
        size, kind, end = Size[line["size"].upper()], _singular(line["kind"].lower()), line.start()
    before = text[start:end].rstrip()
    name = _last_name(before, is_own_line="\n" in text[start:end] and text[end - 1] == "\n")
    shown = re.sub(r" ?\([^()]*\)$", "", one_line(name))
    if not any(map(str.isalpha, shown)):
        raise DiceError("A stat block has no name. Put it first, above the size and the Armor Class.")
    creature = Creature(name=titled(shown) if shown.isupper() else shown, size=size, kind=kind)
    creature = replace(creature, unmodelled=(unread,) if unread else ())
    return start + len(_without_group(before.removesuffix(name), shown)), creature


def _beside_alignment(text: str) -> str:
    """Whatever stands between the kind and the figures, if it looks like a figure or a rule."""
    parts = re.split(r"[,\n]", re.sub(r"\([^()]*\)", "", text))
    return clipped(", ".join(one_line(each) for each in parts if re.search(rf"(?i)\d|{RULES}", each)), 40)


def _without_group(text: str, name: str) -> str:
    """The 2024 books head a block with its group, or with its name again: "Red Dragons", "Dryad"."""
    heading = re.search(r"(?:^(?:[A-Z][\w'-]* ){0,3}|(?<= ))([A-Z][\w'-]*?)s?\s+\Z", text, re.MULTILINE)
    stems = [word.removesuffix("s") for word in name.split()]
    is_whole = heading and (heading[1] == stems[-1] or text[: heading.start()].endswith("\n"))
    return text[: heading.start()] if heading and is_whole and heading[1] in stems else text


def _last_name(text: str, *, is_own_line: bool) -> str:
    """The last line. Where the lines were run together, the capitalised words at the end."""
    if wrapped := _WRAPPED_NAME.search(text):
        return wrapped[0]
    line = text.rpartition("\n")[2]
    if is_own_line or line.startswith(HEADING):
        return "" if line.endswith(".") and len(line.split()) > 4 else line
    words = re.split(r"[.!?:] ", line)[-1].split(" ")
    if len(words) > 4 or not words[0].islower():
        plain = [i for i, word in enumerate(words) if word.islower() and word not in SMALL_WORDS]
        words = words[plain[-1] + 1 :] if plain and plain[-1] < len(words) - 1 else words
    twice = (n for n in range(len(words) // 2, 0, -1) if words[-n:] == words[-2 * n : -n])
    return " ".join(words[-next(twice, len(words)) :])


def _singular(kind: str) -> str:
    return next((each for each in KINDS if kind.startswith(each.removesuffix("y"))), kind)
