"""/encounter"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from bot.features.combat.attack_options import SAVE
from bot.features.combat.attack_words import CHARTED, attack_words, chance, dice_words, hit_points
from bot.features.combat.attacks import check_pairing
from bot.features.combat.combatants import Combatant, Combatants, read_side
from bot.features.tables import CSV, in_worker
from bot.framework.command import Command
from bot.framework.reply import Json, Reply
from bot.framework.request import Request
from bot.presentation.chart import Chart, ChartKind, Series, chance_chart
from bot.presentation.text import Line, Table, bold, code
from bot.presentation.wording import counted
from dice_core.combat import Encounter, Fight, FightBudget, Fighter
from dice_core.combat.exact.encounter import FOES, PARTY, StalemateError, coin_flip
from dice_core.errors import DiceError, quote
from dice_core.options.phrases import VERSUS, phrase
from dice_core.options.types import Choice
from dice_core.text import clipped, some_of

_FIRSTS = {"even": "a coin flip decides who starts", "party": "the party starts", "foes": "the foes start"}
_SIDES = {"party": PARTY, "foes": FOES}
_LONGEST_NAME = 22

PARTY_OPTION = Combatants("party", "Such as brom and ana, or Brom 1d8+3 bonus:5 hp:12 ac:16")
FOES_OPTION = Combatants(
    "foes",
    "Such as 2 goblins and an orc, or 2x goblin 1d6+2 bonus:4 hp:7 ac:15",
    aliases=("foe", "vs", "enemies"),
    phrases=(phrase(rf"(?:{VERSUS}|(?-i:v)\.?)\s+(?s:(.+))"),),
)
FIRST = Choice(
    "first",
    "Who starts: party, foes, or even for a coin flip",
    {name: name for name in _FIRSTS},
    default="even",
    phrases=(phrase(r"(party|foes)\s+(?:go(?:es)?\s+)?first"),),
)


class _Member(NamedTuple):
    name: str  # different for each copy
    combatant: Combatant


def answer(request: Request) -> Reply:
    if FOES_OPTION not in request.options:
        raise DiceError("`/encounter` needs `foes`, after `vs` or `foes:`, as in `brom vs 2 goblins`.")
    first = request.options[FIRST]
    party = _members(read_side(request.options[PARTY_OPTION], request.saved), "Hero")
    foes = _members(read_side(request.options[FOES_OPTION], request.saved), "Foe")
    for attacker, target in [*product(party, foes), *product(foes, party)]:
        own, names = attacker.combatant, (quote(attacker.name), quote(target.name))
        check_pairing(own.attack, own.options, target.combatant.defence, *names)
    try:
        encounter = Encounter(_fighters(party), _fighters(foes), FightBudget())
        fights = dict(_fights(encounter, first))
    except StalemateError as error:
        hero, foe = quote(party[error.party_member].name), quote(foes[error.foe].name)
        raise DiceError(
            f"That fight may never end: with {hero} facing {foe}, nobody can deal damage."
        ) from None
    fight = fights.get(first) or coin_flip(*fights.values())

    def data() -> Json:
        return {
            "party_wins": fight.party_wins,
            "mean_rounds": fight.mean_rounds,
            "party_down": fight.down[PARTY],
            "foes_down": fight.down[FOES],
            "party_wins_if_first": {side: each.party_wins for side, each in fights.items()},
        }

    return Reply(
        title=f"{_side_name(party)} against {_side_name(foes)}",
        body=_body(fight, fights, party),
        notes=[
            f"Assumes that sides take turns and {_FIRSTS[first]}, members act in the order listed, "
            "every attack goes to the first enemy standing, and nobody heals or flees.",
            *_read_backs(encounter, PARTY, party, foes[0]),
            *_read_backs(encounter, FOES, foes, party[0]),
            *dice_words((each.attack, each.options) for _, each in (*party, *foes)),
        ],
        chart=_chart(fight),
        data=data,
        full_table=lambda: [
            ["round", "party wins", "party falls"],
            *zip(range(1, len(fight.lengths) + 1), *(side.tolist() for side in fight.endings), strict=True),
        ],
    )


def _fights(encounter: Encounter, first: str) -> Iterator[tuple[str, Fight]]:
    """By who starts. An order that was not asked about is left out if it may never end."""
    for name, side in _SIDES.items():
        try:
            yield name, encounter.fight(side)
        except StalemateError:
            if first in (name, "even"):
                raise


def _members(side: Sequence[Combatant], stand_in: str) -> list[_Member]:
    everyone = [(each.name or stand_in, each) for each in side for _ in range(each.copies)]
    totals, seen = Counter(name for name, _ in everyone), Counter[str]()
    members = []
    for name, combatant in everyone:
        seen[name] += 1
        short = clipped(name, _LONGEST_NAME)
        members.append(_Member(f"{short} {seen[name]}" if totals[name] > 1 else short, combatant))
    return members


def _fighters(members: Sequence[_Member]) -> list[Fighter]:
    return [Fighter(member.combatant.attack, member.combatant.defence) for member in members]


def _groups(members: Sequence[_Member]) -> Iterator[tuple[int, str]]:
    """The place of the first of each run of copies, and what to call the run."""
    place = 0
    while place < len(members):
        name, combatant = members[place]
        yield place, name if combatant.copies == 1 else f"{combatant.copies}× {name.rpartition(' ')[0]}"
        place += combatant.copies


def _side_name(members: Sequence[_Member]) -> str:
    return some_of([name for _, name in _groups(members)], 4)


def _body(fight: Fight, fights: Mapping[str, Fight], party: Sequence[_Member]) -> list[Line | Table]:
    orders = "With the other side going first, the fight may never end."
    if len(fights) == len(_SIDES):
        ahead, behind = (chance(each.party_wins) for each in fights.values())
        orders = f"Going first it wins {ahead}; going second, {behind}."
    mostly_over = counted(fight.round_by(0.9), "round")
    body: list[Line | Table] = [
        ["The party wins ", bold(chance(fight.party_wins)), " of the time."],
        orders,
        [
            "The fight lasts ",
            bold(counted(fight.mean_rounds, "round")),
            f" on average; 90% end within {mostly_over}.",
        ],
    ]
    rows = [[member.name, chance(down)] for member, down in zip(party, fight.down[PARTY], strict=True)]
    return [*body, Table(["", "Drops"], rows)]


def _read_backs(
    encounter: Encounter, side: int, members: Sequence[_Member], enemy: _Member
) -> Iterator[Line]:
    """Each attack as it fares against the first enemy."""
    for place, name in _groups(members):
        combatant = members[place].combatant
        options = combatant.options.changed(save=enemy.combatant.options.text(SAVE))
        ac = "" if combatant.defence.ac is None else f", AC {combatant.defence.ac}"
        words = attack_words(encounter.matchups[side][place][0], options)
        yield [code(name), " (", *hit_points(combatant.defence, options), f"{ac}): ", *words]


def _chart(fight: Fight) -> Chart:
    first, last = map(fight.round_by, CHARTED)
    chart = chance_chart(
        [("", dict(enumerate(fight.lengths[first - 1 : last].tolist(), first)))],
        description="The chance that the fight ends in each round, by who wins. "
        f"The party wins {chance(fight.party_wins)} of the time, "
        f"and the fight lasts {counted(fight.mean_rounds, 'round')} on average.",
        x_label="Round",
    )
    series = [
        Series(
            label, [float(fight.endings[side][at - 1 :][: chart.bar_width].sum()) for at in chart.positions]
        )
        for label, side in (("party falls", FOES), ("party wins", PARTY))
    ]
    return replace(chart, kind=ChartKind.STACKED, title="How the fight ends, and when", series=series)


COMMANDS = (
    Command(
        name="encounter",
        summary="Can the party win this fight? The exact odds",
        declared=(PARTY_OPTION, FOES_OPTION, FIRST, CSV),
        examples=(
            "/encounter party:Brom 1d8+3 +5 to hit, 12 hp, AC 16 vs 2 rats 1d4 +2 to hit, 7 hp, AC 12",
            "/encounter party:4x 1d8+3 bonus:5 hp:20 ac:15 foes:2x ogre 2d8+4 bonus:6 hp:59 ac:11 first:foes",
        ),
        details="A combatant is a name and its damage, then the attack options of `/kill` and its own `hp`, "
        "`ac`, `save`, `resist` and `vulnerable`. A saved creature needs only its name, as in "
        "`brom and ana vs 3 ogres`. List first whoever is attacked first.",
        handler=in_worker(answer),
    ),
)
