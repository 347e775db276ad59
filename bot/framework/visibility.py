"""Who sees an answer.

A roll that is wrongly private costs one tap on Reveal, and one that is wrongly public cannot be taken
back. So any way of asking for secrecy counts: in the line, in its comment, or in a macro that it uses.
"""

import re
from collections.abc import Collection
from enum import Enum, auto

from bot.framework.options import MENTION, Member, YesOrNo
from bot.framework.request import Options
from dice_core.errors import DiceError
from dice_core.notation import LABEL, normalise

SECRET = YesOrNo("secret", "Only you see the answer, until you reveal it")
UNLISTED_SECRET = YesOrNo("secret", "This answer is always private", is_listed=False)
GM = Member("gm", "Only you and this person can see the result")
BLIND = YesOrNo("blind", "With gm: only that person sees the result, and you do not")

_NOBODY = "?"  # stands for a game master who was asked for, but not named
_SECRECY_WORDS = ("secret", "secretly", "private", "privately", "hidden", "whisper", "whispered")
_OTHER_WORDS = {
    "secrets",
    "secrete",
    "whispers",
    "whisker",
    "primate",
    "privates",
    "ridden",
    "bidden",
    "midden",
}
# After these, such a word describes what is looked for or cast, as in "search for secret doors".
_THINGS = (
    r"door|passage|compartment|room|chest|sanctum|step|blade|path|entrance|treasure|enem|creature|object"
)
_SEEKING = (
    r"spot|find|detect|notice|sense|see|stay|remain|(?:search|look)\s+for"  # as in the skill Spot Hidden
)
_GM = r"(?:the\s+)?(?:gm|dm|game\s?master|dungeon\s?master)"
_PERSON = rf"(?P<person>{MENTION}|@[^\s#]+)"
_WISHES = re.compile(
    rf"""(?<![\w@])(?:
        (?P<switch>secret|blind)\s*[:=]\s*(?P<answer>\w+)
      | (?:(?:to|for)\s+)? (?:{_GM}\s*[:=]?|(?:whisper|secret(?:ly)?|private(?:ly)?)(?:\s+(?:to|for))?)
        \s*{_PERSON}
      | gm\s*[:=]\s*(?P<name>[^\s#]*)
      | (?P<nobody>(?:to|for)\s+{_GM}(?!['’])|{_GM}[\s-]*(?:only|roll)|{_GM}(?=\s*(?:\#|$)))(?!\w)
      | (?P<blind>blind)(?:\s+roll)?(?=\s*(?:$|\#|{_GM}\b|to\b|for\b))
      | (?:{_SEEKING})\s+hidden
      | (?:in\s+)?(?P<word>[^\W\d_]{{5,10}})(?![\w:])(?!\s+(?:{_THINGS}))(?:\s+roll\b)?
    ) | {LABEL}""",
    re.IGNORECASE | re.VERBOSE,
)


class Visibility(Enum):
    PUBLIC = auto()
    PRIVATE = auto()  # the caller alone
    SECRET = auto()  # the caller, who can reveal it
    GM = auto()  # the caller and one other, either of whom can reveal it
    BLIND = auto()  # only the other


def visibility_of(options: Options, *, is_private: bool) -> Visibility:
    """`is_private` says that the command or the button is so by its nature."""
    is_secret = options[SECRET]
    if options.text(GM) == _NOBODY or (options[BLIND] and GM not in options):
        raise DiceError(
            "Who is the game master? Nothing was rolled. Pick `gm` from the command's options, "
            "and choose a person. Or, to be the only one who sees it, add `secret:yes` instead."
        )
    if options.get(GM) is not None:
        return Visibility.BLIND if options[BLIND] else Visibility.GM
    return Visibility.PRIVATE if is_private else Visibility.SECRET if is_secret else Visibility.PUBLIC


def take_secrecy(text: str, names: Collection[str] = ()) -> tuple[str, dict[str, str]]:
    """Dice without whatever asks for secrecy, and the options that say the same. Saved `names` do not ask."""
    plain, kept, position = normalise(text), "", 0
    wishes: dict[str, str] = {}
    for match in _WISHES.finditer(plain):
        in_comment = "#" in plain[: match.start()]
        if match["switch"]:
            switch, answer = match["switch"].lower(), match["answer"].lower()
            if answer not in SECRET.words:  # as in `# secret: the butler did it`
                wishes.setdefault(SECRET.name, "yes")
                continue
            wishes[switch] = answer
        elif match["person"] or match["name"] is not None:
            wishes[GM.name] = match["person"] or match["name"] or _NOBODY
        elif match["nobody"]:
            # A comment may only be speaking of the game master, so that is no cause to refuse it.
            wishes.setdefault(*((SECRET.name, "yes") if in_comment else (GM.name, _NOBODY)))
        elif match["blind"] and not in_comment and "blind" not in names:
            wishes[BLIND.name] = "yes"
        elif match["word"] and _asks_for_secrecy(word := match["word"].lower()) and word not in names:
            wishes.setdefault(SECRET.name, "yes")
        else:
            continue
        if not (in_comment and (match["word"] or match["nobody"])):
            kept, position = kept + text[position : match.start()].rstrip(" ,"), match.end()
    rest = re.sub(r"\(\s*\)|#\s*$", "", kept + text[position:]).strip(" ,") if position else text
    return rest, wishes


def _asks_for_secrecy(word: str) -> bool:
    """A slip of one letter counts too, as in `secert`."""
    if word[0] not in "sphw" or word in _OTHER_WORDS:
        return False
    from rapidfuzz.distance import OSA  # a roll with no label never needs it

    return any(OSA.distance(word, known) <= 1 for known in _SECRECY_WORDS)
