"""Every phrase that speech understands, or knows to refuse. The first that matches is taken.

In a pattern, a space stands for any gap and `~` for an optional one. A phrase ends where a word ends.
Its groups fill in its meanings: a number in words becomes digits, and a group that is absent is 1.
A phrase with no sense that fits the roll's dice is only words, and is judged as a label.
"""

from collections.abc import Iterator
from typing import NamedTuple

from dice_core.notation import lexicon
from dice_core.notation.speech.tokens import Meaning, Role, Sense
from dice_core.notation.speech.vocabulary import ADVANTAGE_ABROAD, DISADVANTAGE_ABROAD, NUMBERS
from dice_core.systems import SYSTEMS


class Phrase(NamedTuple):
    pattern: str
    senses: tuple[Sense, ...]


def _phrase(pattern: str, *senses: Sense) -> Phrase:
    return Phrase(pattern.replace(" ", r"\s+").replace("~", r"\s*"), senses)


def _means(role: Role, text: str = "", on: str = "") -> Sense:
    return Sense((Meaning(role, text),), on)


def _ask(doubt: str, *meanings: tuple[Role, str] | Meaning, on: str = "") -> Sense:
    """`{}` in the doubt is the phrase as it was typed."""
    return Sense(tuple([Meaning(*meaning) for meaning in meanings]), on, doubt)


TERM, OPERATOR, NOTHING, QUOTED = Role.TERM, Role.OPERATOR, Role.NOTHING, Role.QUOTED
MODIFIER, ARGUMENT, ADVANTAGE, CRIT = Role.MODIFIER, Role.ARGUMENT, Role.ADVANTAGE, Role.CRIT
SCALE, SCALE_TERM, TEST, REPEAT = Role.SCALE, Role.SCALE_TERM, Role.TEST, Role.REPEAT

# Parts of phrases.
_IN_WORDS = "|".join(NUMBERS)
_N = rf"([0-9]+|{_IN_WORDS})"
_COUNT = rf"{_N}(?!~(?:times|x\b))"  # the 6 of `drop lowest 6 times` is no part of the drop
_SIGNED = r"([-+]?[0-9]+)"
_DICE_NEXT = rf"(?=~[-+(]*(?:[0-9]*{lexicon.DIE}|[0-9]))"
_NO_WORD_NEXT = rf"(?!\s+(?!{lexicon.DIE})[^\W\d])"
_WITH = r"(?:(?:with|at|w|com|con|avec|mit|met|med|z|с) |w/~|-(?<!\S-))?"  # noqa: RUF001 - Russian
_DAMAGE = r"(?: (?:damage|dmg))?"
_AGAINST = r"(?:vs\.?|v\b\.?|versus|against)"
_GLUED = r"(?<=[0-9%}])"
# Dice Maiden's comment mark. A modifier or dice after it show that it was meant to explode.
_BANG = rf"(?<=\s)!\s*+(?![op]\b|{lexicon.KEEP}\b|cs\b|[a-z]{{1,2}}[0-9]|[0-9]+(?:\b|d))(?=\w|[^\x00-\x7f≥≤])"
MODIFIERS = rf"(?:\s*+(?!{_BANG})(?:{'|'.join(lexicon.MODIFIERS.values())}))*"
_STRICT_MODIFIERS = rf"((?a:{MODIFIERS}))"

# Kinds of roll.
D20 = r"d20(?![0-9])"
_NO_D20 = rf"^(?!.*{D20})"
_PERCENTILE = r"d(?:100(?![0-9])|%)"
ROLL_UNDER = rf"^1?{_PERCENTILE}$|^3d6$"
POOL = r"^(?!2d6(?![0-9]))(?:[2-9]|[0-9]{2,})d[0-9]+(?:!+|r[or][0-9]+)*$"
_SEVERAL_DICE = r"(?:[2-9]|[0-9]{2})d"
_COC = r"coc\([^,()]*\)"

_NOT_HERE = "{} is a rule that is not applied here."
_TIMES_OR_REPEAT = "{} could multiply the total or repeat the roll."
_COUNT_OR_TOTAL = "{} could count the dice that reach it, or test their total."


def _other_rollers() -> Iterator[Phrase]:
    yield _phrase(r"^[!/.](?:rr|multiroll) ([0-9]+)(?= )", _means(REPEAT, "{0}"))
    yield _phrase(r"(?<![^\[`])[!/.](?:roll|r)|\[\[|\]\]|`+", _means(NOTHING))
    yield _phrase(r"^[!/][a-z]+", _ask("{} is a command of another roller. Only the dice go here."))
    yield _phrase(r"(?<=\s)-b(?= )", _means(OPERATOR, "+"))
    yield _phrase(r"(?<=\s)-rr ([0-9]+)", _means(REPEAT, "{0}"))
    yield _phrase(
        rf"{_BANG}(?s:(.*))",
        _ask(
            "`!` starts a comment in Dice Maiden, and explodes dice elsewhere.",
            (QUOTED, "{0}"),
            Meaning(MODIFIER, "!", label="{0}"),
            on=rf"(?!{D20}|{_PERCENTILE})d[0-9]+$",
        ),
        _means(QUOTED, "{0}"),
    )
    yield _phrase(rf"ie([0-9]+){_STRICT_MODIFIERS}", _means(MODIFIER, "!>={0}{1}"))
    yield _phrase(rf"ir([0-9]+){_STRICT_MODIFIERS}", _means(MODIFIER, "rr<={0}{1}"))
    yield _phrase(
        rf"(?:ie|{_GLUED}x(?!~[0-9(<>=]|~{lexicon.DIE})){_STRICT_MODIFIERS}", _means(MODIFIER, "! {0}")
    )
    yield _phrase(rf"xo({lexicon.CONDITION}|){_STRICT_MODIFIERS}", _means(MODIFIER, "!o{0} {1}"))
    yield _phrase(rf"x({lexicon.COMPARISON}[0-9]+){_STRICT_MODIFIERS}", _means(MODIFIER, "!{0}{1}"))
    once_or_always = "{} explodes once in Dice Maiden, and endlessly in Avrae."
    yield _phrase(
        rf"e([0-9]+){_STRICT_MODIFIERS}",
        _ask(once_or_always, (MODIFIER, "!{0}{1}"), (MODIFIER, "!o>={0}{1}")),
    )
    yield _phrase(
        rf"e({lexicon.COMPARISON}[0-9]+|(?!~[\w(])){_STRICT_MODIFIERS}",
        _ask(once_or_always, (MODIFIER, "!{0} {1}"), (MODIFIER, "!o{0} {1}")),
    )
    yield _phrase(
        rf"(?<=\s)r([2-9]){_STRICT_MODIFIERS}",
        _ask(
            "In Dice Maiden, {} rerolls that number or less, once. Other rollers differ.",
            (MODIFIER, "ro<={0}{1}"),
            (MODIFIER, "ro{0}{1}"),
            (MODIFIER, "rr{0}{1}"),
        ),
    )
    yield _phrase(
        rf"r({lexicon.CONDITION})?{_STRICT_MODIFIERS}",
        _ask(
            "`r` rerolls once in Foundry, and endlessly in Roll20.",
            (MODIFIER, "ro{0}{1}"),
            (MODIFIER, "rr{0}{1}"),
        ),
    )
    yield _phrase(r"([kd][hl][0-9]*|k[0-9]+)", _means(MODIFIER, "{0}"))  # astray, as in `2d20+5 kh1`


def _games() -> Iterator[Phrase]:
    yield _phrase(r"savage~\(~1?d([0-9]+)([^()]*)\)", _means(TERM, "savage({0}{1})"))
    yield _phrase(r"(?:savage 1?d|sw~d?)([0-9]+)", _means(TERM, "savage({0})"))
    yield _phrase(r"([0-9]+)cod", _means(TERM, "cofd({0})"))
    for count in range(max(len(system.parameters) for system in SYSTEMS.values()), 0, -1):
        pattern = rf"({'|'.join(SYSTEMS)})(?: |(?=[-+]))" + r"[\s,]+".join([_SIGNED] * count)
        arguments = ",".join(f"{{{place + 1}}}" for place in range(count))
        yield _phrase(rf"{pattern}(?!~(?:times|bonus|penalty))", _means(TERM, f"{{0}}({arguments})"))
    yield _phrase(r"coc ([0-9]+)", _means(TERM, "coc({0})"))
    yield _phrase(
        r"^sr([0-9]+)(?!~\()",
        _ask("The editions of Shadowrun differ on glitches.", (TERM, "sr5({0})"), (TERM, "sr4({0})")),
    )
    for word, sign in (("bonus", "+"), ("penalty", "-")):
        extra_dice = _means(ARGUMENT, sign + "{0}", on=_COC)
        yield _phrase(
            rf"{_WITH}(?:an? |{_N} )?{word} (?:die|dice)",
            extra_dice,
            _ask("{} is a rule of Call of Cthulhu, where it follows the skill: `coc 55 bonus die`."),
        )
        yield _phrase(rf"{_WITH}(?:an? |{_N} )?{word}", extra_dice)
    for word, keep in (("fortune", "adv"), ("misfortune", "dis")):
        yield _phrase(word, _ask("{} sounds like a rule: rolling twice.", (ADVANTAGE, keep), on=D20))
    yield _phrase(
        rf"{_WITH}(?:gwf|great weapon fighting)",
        _ask("{} rerolls 1s and 2s in the 2014 rules, and counts them as 3 in the 2024 rules.",
             (MODIFIER, "ro<=2"), (MODIFIER, "mi3")),
    )  # fmt: skip
    yield _phrase(rf"{_WITH}halfling luck", _means(MODIFIER, "ro1"))
    yield _phrase(rf"{_WITH}reliable talent", _means(MODIFIER, "mi10"))
    yield _phrase(
        rf"{_N}[-\s]?again|(?:{_N} |an? )(?:boons?|banes?)|wild (?:die|dice)|with (?:hope|fear)|savage attacker"
        rf"|(?-i:MAP)|(?:deadly|fatal)[-\s]1?d[0-9]+|half cover|open[-\s]ended|round(?:ed)? up",
        _ask(_NOT_HERE),
    )


def _advantage() -> Iterator[Phrase]:
    twice = r"(?:roll )?twice,?(?: and)? (?:take|keep|use|pick)(?: the)?"
    for word, keep, pattern in (
        ("adv", "kh1", rf"adv(?:antaged?)?|{'|'.join(ADVANTAGE_ABROAD)}|преимуществ\w*|有利|优势|優勢"),
        (
            "dis",
            "kl1",
            rf"dis(?:-?adv(?:antaged?)?)?|{'|'.join(DISADVANTAGE_ABROAD)}|помех\w*|不利|劣势|劣勢",
        ),
    ):
        yield _phrase(
            rf"{_WITH}(?:{pattern})|{twice} (?:{_HIGH if word == 'adv' else _LOW})",
            _ask(
                "{} is for one d20, and this rolls two.", (MODIFIER, keep), on=r"(?<![0-9])2d20(?![0-9kdp])"
            ),
            _means(ADVANTAGE, word),
        )
    yield _phrase(rf"{_WITH}(?:elven(?: accuracy| adv(?:antage)?)|eadv)", _means(ADVANTAGE, "eadv"))
    yield _phrase(rf"elven{_NO_WORD_NEXT}", _ask("{} could be Elven Accuracy.", (ADVANTAGE, "eadv"), on=D20))


_HIGH = "highest|higher|high|best|better|top|largest|biggest"
_LOW = "lowest|lower|low|worst|worse|bottom|smallest"


def _modifiers() -> Iterator[Phrase]:
    keep, drop = (
        r"(?:keep(?:ing)?|tak(?:e|ing)|use|pick|choose)",
        r"(?:drop(?:ping)?|discard|remove|ignore|minus)",
    )
    noun = r"(?: (?:die|dice|rolls?|results?))?(?: of)?"
    for end, words, superlatives in (("h", _HIGH, "highest|best"), ("l", _LOW, "lowest|worst")):
        for verb, letter in ((keep, "k"), (drop, "d")):
            meaning = _means(MODIFIER, letter + end + "{0}")
            yield _phrase(rf"(?:and )?{verb} (?:the )?{_N} (?:{words}){noun}", meaning)
            yield _phrase(rf"(?:and )?{verb}(?: |-)(?:the )?(?:{words})(?: {_COUNT})?{noun}", meaning)
        kept = _means(MODIFIER, "k" + end + "{0}", on=_SEVERAL_DICE)
        yield _phrase(rf"(?:the )?(?:{words}) {_COUNT}{noun}", kept)
        yield _phrase(rf"(?:the )?(?:{_N} )?(?:{superlatives}){noun}{_NO_WORD_NEXT}", kept)
        yield _phrase(
            rf"(?:{words}){noun}{_NO_WORD_NEXT}",
            _ask("{} sounds like keeping one die.", (MODIFIER, f"k{end}1"), on=_SEVERAL_DICE),
        )
    yield _phrase(rf"keep {_COUNT}", _means(MODIFIER, "kh{0}"))
    yield _phrase(rf"drop {_COUNT}", _means(MODIFIER, "dl{0}"))

    reroll, plural = r"(?:re-?roll(?:ing)?)(?: all| any)?", r"(?:['’]?s)?"
    for faces, condition in (
        (rf"(?:1{plural}|ones)(?: and | or |~[,&/-]~)(?:2{plural}|twos)", "<=2"),
        (rf"([0-9]+){plural} (?:or|and) (?:less|lower|below|under)", "<={0}"),
        (rf"(?:ones|([0-9]+){plural})", "{0}"),
    ):
        once, always = (MODIFIER, "ro" + condition), (MODIFIER, "rr" + condition)
        yield _phrase(rf"{reroll} {faces} once", _means(*once))
        yield _phrase(rf"{reroll} {faces} (?:always|forever|repeatedly)", _means(*always))
        yield _phrase(rf"{reroll} {faces}", _ask("{} could be once, or until there are none.", once, always))

    explode = r"(?:explod(?:es?|ing)|aces|acing)(?: dice)?"
    yield _phrase(rf"{explode} once", _means(MODIFIER, "!o"))
    yield _phrase(rf"{explode} (?:on )?([0-9]+){_OR_MORE}", _means(MODIFIER, "!>={0}"))
    yield _phrase(rf"{explode} (?:on )?(?:an? )?([0-9]+){plural}", _means(MODIFIER, "!{0}"))
    yield _phrase(explode, _means(MODIFIER, "!", on=_NO_D20), _ask("{} could be a rule.", (MODIFIER, "!")))
    yield _phrase(r"(?:minimum|min) (?:of )?([0-9]+)", _ask("{} could be for each die.", (MODIFIER, "mi{0}")))


_OR_MORE = rf"(?:\+(?!{_DICE_NEXT})| (?:or|and) (?:more|higher|better|above|over|up))"


def _damage() -> Iterator[Phrase]:
    yield _phrase(
        r"crit(?:ical)? (?:fail\w*|miss|fumble|success|table|range|confirm\w*|injury|wound|on|[0-9]+)"
        r"|(?:for half|half(?: damage)? (?:on|if))",
        _ask("{} depends on another roll, so it is not applied here."),
    )
    yield _phrase(rf"(?:as an? |-(?<!\S-))?crit(?:ical)?(?: hit)?{_DAMAGE}", _means(CRIT))
    half, double = "/2", "*2"
    yield _phrase(
        rf"half(?:{_DAMAGE}{_NO_WORD_NEXT}| of| damage)|halved?{_DAMAGE}", _means(SCALE, half, _NO_D20)
    )
    yield _phrase(r"half", _ask("{} could halve the total, or be part of a name.", (SCALE, half), on=_NO_D20))
    yield _phrase(r"resisted|with resistance", _means(SCALE_TERM, half, _NO_D20))
    yield _phrase(
        r"resist(?:s|ant|ance)?",
        _ask("{} could halve the total.", (SCALE, half), on=rf"{_NO_D20}(?!1?d4$)[^a-ce-z]*$"),
    )
    yield _phrase(
        r"vuln(?:erable|erability)?",
        _ask("{} doubles, and this is already multiplied.", on=r"\*"),
        _means(SCALE_TERM, double, _NO_D20),
    )
    yield _phrase(r"doubled? (?:the )?dice", _means(CRIT))
    yield _phrase(r"doubled", _means(SCALE, double, _NO_D20))
    yield _phrase(
        rf"double{_DAMAGE}",
        _ask("{} could double the dice or the total.", (CRIT, ""), (SCALE, double), on=_NO_D20),
    )
    yield _phrase(r"divided by ([0-9]+)", _means(SCALE, "/{0}"))
    yield _phrase(r"multiplied by ([0-9]+)", _means(SCALE, "*{0}"))
    yield _phrase(r"round(?:ed|ing)? down", _means(NOTHING))  # as every division does


def _tests() -> Iterator[Phrase]:
    def compared(mark: str) -> tuple[Sense, ...]:
        total = (TEST, mark + "{0}")
        return _ask(_COUNT_OR_TOTAL, (MODIFIER, "cs" + mark + "{0}"), total, on=POOL), _means(*total)

    at_least, at_most = (TEST, ">={0}"), (TEST, "<={0}")
    lead = rf"(?:(?:{_AGAINST}|to hit) (?:an? )?|-(?<!\S-))?"
    yield _phrase(rf"{lead}ac~[:=]?~(?:of )?([0-9]+)", _means(TEST, " vs ac {0}"))
    yield _phrase(rf"{_AGAINST} ([0-9]+)~ac", _means(TEST, " vs ac {0}"))
    yield _phrase(
        rf"(?:count(?:ing)?|(?:hits?|hitting|success(?:es)?|succeeds?) on) ([0-9]+)(?:{_OR_MORE}|s)",
        _means(MODIFIER, "cs>={0}", on=POOL),
        _means(*at_least, on=D20),
    )
    yield _phrase(
        rf"(?:{lead}(?:dc|tn|diff|difficulty|target number)|{_AGAINST}|needs?(?: an?)?)~[:=]?~(?:of )?"
        rf"([0-9]+)(?:{_OR_MORE}|%)?(?! or (?:less|lower|under|below))",
        _ask("{} could ask for a roll under it or over it.", at_most, at_least, on=ROLL_UNDER),
        *compared(">="),
    )
    yield _phrase(r"(?<=\s)([0-9]+)\+(?!~[\w(])", _means(MODIFIER, "cs>={0}", on=POOL), _means(*at_least))
    for pattern, mark in (
        (r"at least ([0-9]+)", ">="),
        (rf"([0-9]+){_OR_MORE}(?<!\+)", ">="),
        (r"at most ([0-9]+)", "<="),
        (rf"(?:{_AGAINST} |needs? )?([0-9]+) or (?:less|lower|under|below)", "<="),
    ):
        yield _phrase(pattern, _means(TEST, mark + "{0}", on=ROLL_UNDER), *compared(mark))
    for words, mark in (("under|below", "<"), ("over|above|(?:to )?beats?", ">")):
        tie = _ask("With {}, a tie could succeed or fail.", (TEST, mark + "={0}"), (TEST, mark + "{0}"))
        yield _phrase(rf"(?:roll )?(?:{words}) ([0-9]+)", tie)
    yield _phrase(
        r"to hit",
        _ask(
            "A bonus to hit goes on a d20, and not on the damage.", on=rf"{_NO_D20}.*d.*(?:[-+][0-9]+){{2}}$"
        ),
    )


def _repeats() -> Iterator[Phrase]:
    repeat, times = (REPEAT, "{0}"), (SCALE, "*{0}")
    yield _phrase(rf"{_N} times{_DICE_NEXT}", _ask(_TIMES_OR_REPEAT, repeat, times))
    yield _phrase(rf"(?:roll(?:ed)? )?{_N} (?:times|attacks|rolls|sets)(?: of)?", _means(*repeat))
    yield _phrase(r"(?:roll(?:ed)? )?twice", _means(REPEAT, "2"))
    yield _phrase(
        rf"([0-9]+)x(?!{_DICE_NEXT})",
        _means(*repeat, on=rf"{D20}|4d6[kdp]"),
        _ask(_TIMES_OR_REPEAT, repeat, times),
    )
    yield _phrase(r"(?<=\s)([0-9]+)x", _means(*repeat))
    yield _phrase(
        rf"{_GLUED}(?:(?<=d[0-9])|(?<=d[0-9]{{2}}))x([0-9]+)",
        _ask("{} multiplies in rulebooks, and explodes in Foundry.", times, (MODIFIER, "!{0}")),
    )
    yield _phrase(
        rf"(?:x~|times ){_N}",
        _means(*repeat, on=rf"{D20}|4d6[kdp]|^[a-z]\w+\("),  # nobody multiplies a check or an ability score
        _ask(_TIMES_OR_REPEAT, times, repeat),
    )
    yield _phrase(
        rf"^([0-9]+)(?=(?: (?!plus|minus|and)[^\W\d]+)+ [0-9]*{lexicon.DIE}| [0-9]+{lexicon.DIE}.* [^\W\d]{{2}})",
        _ask("{} could be how many times to roll.", repeat),
    )


def _dice_and_arithmetic() -> Iterator[Phrase]:
    yield _phrase(rf"({_IN_WORDS}) d([0-9]+)(?:['’]?s)?", _means(TERM, "{0}d{1}"))
    yield _phrase(r"(?:([0-9]+)~)?d([0-9]+)['’]?s", _means(TERM, "{0}d{1}"))
    yield _phrase(rf"(?:an? |{_N} )?{_N}[-\s]sided(?: (?:die|dice))?", _means(TERM, "{0}d{1}"))
    yield _phrase(r"([0-9]+)?[wдк]([0-9]+)", _means(TERM, "{0}d{1}"))  # German and Russian
    yield _phrase(rf"{_N} (?:fate|fudge) dice", _means(TERM, "{0}dF"))
    yield _phrase(r"^(?:roll )?percentiles?(?: dice)?", _means(TERM, "d100"))
    yield _phrase(
        rf"(?:(?:i )?roll(?:ing)?(?: me)?(?: an?)?|(?-i:an?)|^an?)(?= ){_DICE_NEXT}", _means(NOTHING)
    )
    yield _phrase(r"plus|(?:add|mais|m[aá]s|più)(?= [0-9d(])", _means(OPERATOR, "+"))
    yield _phrase(r"minus|(?:subtract|less|menos?|moins)(?= [0-9d(])", _means(OPERATOR, "-"))


PHRASES = (
    # Names that only sound like rules.
    _phrase(
        r"(martial advantage|secret chest|half[-\s](?:orc|elf|dragon|giant|plate)|drop[-\s]?kick"
        r"|double[-\s](?:axe|bladed|barrel\w*)|(?:loot|item) drops?|keep(?:ing)? (?:watch|it together|your cool))",
        _means(QUOTED, "{0}"),
    ),
    _phrase(
        r"(?:no|not|non|without|w/o|if|unless|on an?|ignor(?:es?|ing)|sem|sin|sans|ohne)[-\s]+"
        r"(?:(?:dis|des?|dés)?a?d?v[ae]nta\w+|adv|dis(?:adv)?|vorteil|nachteil|crit\w*|hal[fv]\w*|resist\w*"
        r"|vuln\w*|explo[ds]\w*|re-?roll\w*|penalty|bonus di\w+)",
        _ask("{} names a rule that may not apply. Leave it out, or type only the rule."),
    ),
    *_other_rollers(),
    *_games(),
    *_advantage(),
    *_modifiers(),
    *_damage(),
    *_tests(),
    *_repeats(),
    *_dice_and_arithmetic(),
)

# Whoever names a reader expects no audience, so no spelling of the line is safe to offer.
RECIPIENT = (
    r"<@[!&]?\w+>|(?<![-+*/] )(?<![-+*/])@\w+|\b(?:(?:to|for)\s+(?:the\s+|my\s+)?(?:[gd]m|keeper|storyteller|(?:game|dungeon)\s*master)"
    r"|[gd]m\s+(?:only|eyes)|(?:gm|blind|self)\s?roll)\b"
)
