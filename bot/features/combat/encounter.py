"""/encounter"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from bot.features.combat.attack_words import (
    CHARTED,
    Pairing,
    attack_words,
    chance,
    dice_words,
    hit_points,
    left_out_words,
    source_words,
)
from bot.features.combat.creature_options import Combatants
from bot.features.tables import CSV, in_worker
from bot.framework.command import Command
from bot.framework.reply import Json, Reply
from bot.framework.request import Request
from bot.presentation.chart import Chart, ChartKind, Series, chance_chart
from bot.presentation.text import Line, Table, bold, code
from bot.presentation.wording import counted
from dice_core.combat import Encounter, Fight, FightBudget, Fighter
from dice_core.combat.exact.encounter import FOES, PARTY, StalemateError, coin_flip
from dice_core.combat.from_creature import defence_of
from dice_core.combat.usual_round import UsualRound, usual_round
from dice_core.errors import DiceError, quote
from dice_core.importers.typed_lines.combatants import Combatant, read_side
from dice_core.importers.typed_lines.fit import check_pairing
from dice_core.importers.typed_lines.own_options import EDITION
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
    usual: UsualRound  # as it is against the first enemy


def answer(request: Request) -> Reply:
    if FOES_OPTION not in request.options:
        raise DiceError("`/encounter` needs `foes`, after `vs` or `foes:`, as in `brom vs 2 goblins`.")
    first = request.options[FIRST]
    saved = request.saved._replace(edition=request.options.get(EDITION) or request.saved.edition)
    heroes, enemies = (read_side(request.options[side], saved) for side in (PARTY_OPTION, FOES_OPTION))
    budget = FightBudget()
    party, foes = _members(heroes, "Hero", enemies[0], budget), _members(enemies, "Foe", heroes[0], budget)
    for attackers, targets in ((party, foes), (foes, party)):
        for (place, _), (other, _) in product(_groups(attackers), _groups(targets)):
            (name, own, usual), target = attackers[place], targets[other]
            check_pairing(
                own.creature, usual.actions, target.combatant.creature, quote(name), quote(target.name)
            )
    try:
        encounter = Encounter(_fighters(party), _fighters(foes), budget)
        fights = dict(_fights(encounter, first))
    except StalemateError as error:
        hero, foe = quote(party[error.party_member].name), quote(foes[error.foe].name)
        raise DiceError(
            f"That fight may never end: with {hero} facing {foe}, nobody can deal damage."
        ) from None
    fight = fights.get(first) or coin_flip(*fights.values())
    pairings = [*_pairings(encounter, PARTY, party, foes[0]), *_pairings(encounter, FOES, foes, party[0])]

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
            *(_read_back(name, pairing) for name, pairing in pairings),
            *dice_words(pairing for _, pairing in pairings),
            *source_words([*heroes, *enemies]),
            *left_out_words(pairing for _, pairing in pairings),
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


def _members(
    side: Sequence[Combatant], stand_in: str, enemy: Combatant, budget: FightBudget
) -> list[_Member]:
    rounds = {each: usual_round(each.creature, defence_of(enemy.creature), budget.odds) for each in side}
    if harmless := [each.name for each, usual in rounds.items() if not usual.actions]:
        raise DiceError(f"{quote(harmless[0])} has no attack that it can make every round. Type its damage.")
    everyone = [(each.name or stand_in, each) for each in side for _ in range(each.copies)]
    totals, seen = Counter(name for name, _ in everyone), Counter[str]()
    members = []
    for name, combatant in everyone:
        seen[name] += 1
        short = clipped(name, _LONGEST_NAME)
        members.append(
            _Member(f"{short} {seen[name]}" if totals[name] > 1 else short, combatant, rounds[combatant])
        )
    return members


def _fighters(members: Sequence[_Member]) -> list[Fighter]:
    return [Fighter(member.usual.round, defence_of(member.combatant.creature)) for member in members]


def _groups(members: Sequence[_Member]) -> Iterator[tuple[int, str]]:
    """The place of the first of each run of copies, and what to call the run."""
    place = 0
    while place < len(members):
        name, combatant, _ = members[place]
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


def _pairings(
    encounter: Encounter, side: int, members: Sequence[_Member], enemy: _Member
) -> Iterator[tuple[str, Pairing]]:
    """Each attack as it fares against the first enemy."""
    for place, name in _groups(members):
        _, combatant, usual = members[place]
        matchup = encounter.matchups[side][place][0]
        yield name, Pairing(combatant.creature, enemy.combatant.creature, usual, matchup)


def _read_back(name: str, pairing: Pairing) -> Line:
    ac = "" if pairing.attacker.ac is None else f", AC {pairing.attacker.ac}"
    return [code(name), " (", *hit_points(pairing.attacker), f"{ac}): ", *attack_words(pairing)]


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
        declared=(PARTY_OPTION, FOES_OPTION, FIRST, EDITION, CSV),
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
