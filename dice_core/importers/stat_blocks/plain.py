"""A stat block without its markup and typography, so that every source reads alike."""

import html
import re
import unicodedata

from dice_core.importers.text import without_colours

# Markup says two things that plain text leaves to be guessed. They are kept as these marks.
HEADING = "\x01"
BOLD_NAME = "\x02"

_CHARACTERS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys(f"\u00ad\u200b\u200c\u200d\u2060\ufeff{HEADING}{BOLD_NAME}")
    | {"\u2022": " ", "½": "1/2", "¼": "1/4", "⅛": "1/8"}
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "\ufb00\ufb01\ufb02\ufb03\ufb04"}
)
# The 2014 SRD's PDF has this between words, and a plain space only inside them: "att ack".
_PDF_GAP = re.compile(r"\t(?:\r\n?|\n)? \u00a0")

_REWRITES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"<(?:br|hr|/p|/div|/li|/h\d)\b[^<>]{0,200}>", "\n"),
        (r"</?(?:strong|b)>", "**"),
        (r"</?(?:em|i|a|span)\b[^<>]{0,300}>", ""),
        (r"</?[a-z][^<>]{0,300}>|<!--[^<>]{0,300}>", " "),
        (r"!\[[^\[\]]{0,200}\]\([^()]{0,500}\)(?: ?\{[^{}]{0,300}\})?", ""),
        (r"\[([^\[\]]{1,200})\]\([^()]{0,500}\)", r"\1"),
        (r"\{\{[\w,:#%-]{0,200}|\}\}|\\(?:page|column)\w{0,5}|```\w{0,10}|::|\|", " "),
        (r"[^\S\n]+", " "),
        (r"^(?: ?>)+|(?<= )>+", ""),
        (r"^ ?[-+*] (?=[*_A-Za-z])|(?<= )- (?=\*\*)", ""),
        (
            r"(?<![-:])(?::?-{3,}+:?|:-{1,2}:?(?!\S))|(?<!\S):(?!\S)(?= ?$)",
            "",
        ),
        (r"(?<!\S)#{1,6} ?(?=[^\W\d]|\*)", f"\n{HEADING}"),
        (r"(?<![^\s])(?=[*_]{2,3}[A-Z][^*_\n]{1,80}(?:\.[*_]{2,3}|[*_]{2,3}\.))", BOLD_NAME),
        (r"[*_\\]", ""),
        (r" +", " "),
        (r"^ | $", ""),
        # What stands on the page around a block, or across it.
        (r"^(?:\d{1,3}\n)?System Reference Document [\d.]{3,5}(?: ?\d{1,3})?\n", ""),
        (r"\s(?:Legacy\s{1,2})?This doesn't reflect the latest rules and lore\.\s{1,2}Learn More", ""),
        (r"\n{3,}", "\n\n"),
        # A blank line inside a sentence comes from double spacing, or from the end of a column.
        (r"(?<=[a-z,-])\n\n(?=[a-z(])", "\n"),
        (r"--", "-"),
        (r"(?<=[a-z])(?<!foot)-[\n ](?=[a-z])(?!(?:or|plus|one)\s)", ""),
        (r"(?<=\w)-\n(?=\w)|(?<=\d)- (?=[a-z])", "-"),
        (r" (?=[,.;)])|(?<=\() ", ""),
        (r"(?<=\d\))(?=[a-z])", " "),
    )
]


def plain(text: str) -> str:
    """Words with single spaces, line breaks, and blank lines between paragraphs."""
    text = "\n".join(map(_closed_up, _PDF_GAP.sub("\0", without_colours(text)).splitlines()))
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text).replace("\u00ad\n", "")
    text = text.translate(_CHARACTERS)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text.strip()


def one_line(text: str) -> str:
    """Without line breaks, or the marks that stand for headings and bold names."""
    return " ".join(text.replace(HEADING, " ").replace(BOLD_NAME, " ").split())


def _closed_up(line: str) -> str:
    return line.replace(" ", "").replace("\0", " ") if "\0" in line else line
