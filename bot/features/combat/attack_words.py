"""An attack read back in words, so that a player can see that it was understood."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from bot.features.combat.attack_options import BONUS, DAMAGE, HP, MISS, ONCE, SAVE, Modifier
from bot.features.dice import has_a_rule
from bot.presentation.text import Detail, Part, Span, code
from bot.presentation.wording import percent
from dice_core.combat import Attack, Defence, Matchup
from dice_core.combat.attack import Advantage, AttackRoll, FlatChance, Rules, SavingThrow
from dice_core.combat.d20 import Outcome
from dice_core.notation import read_back
from dice_core.notation.tree import Node
from dice_core.options.given import Options
from dice_core.text import listed

Words: TypeAlias = list[Part]

CHARTED = (1e-4, 0.999)  # the quantiles between which a length of time is drawn

_ADVANTAGES = {
    Advantage.NONE: "",
    Advantage.BEST_OF_TWO: " with advantage",
    Advantage.WORST_OF_TWO: " with disadvantage",
    Advantage.BEST_OF_THREE: " with the best of three d20s",
}


def chance(value: float) -> str:
    """For a float from `dice_core.combat`, which is 0 or 1 only if that is the truth."""
    return percent(value, is_cut=0 < value < 1)


def attack_words(matchup: Matchup, options: Options, sweep: range | None = None) -> Words:
    """Such as "1d8+3, +7 against AC 15: hits 65%, critical 5%"."""
    attack = matchup.attack
    words: Words = [code(options.text(DAMAGE)), ", ", *_aim(matchup, options, sweep)]
    for extra in _extras(attack, options):
        words += [" · ", *extra]
    return [*words, *(f" · {change}" for change in _changes(matchup.defence))]


def dice_words(attacks: Iterable[tuple[Attack, Options]]) -> list[Words]:
    """Each different damage in words, if it is more than a sum of plain dice."""
    readings = {
        options.text(DAMAGE): read_back(attack.damage)
        for attack, options in attacks
        if has_a_rule(attack.damage)
    }
    return [[code(dice), ": ", Detail([words])] for dice, words in readings.items() if words]


def hit_points(defence: Defence, options: Options) -> Words:
    return [f"{defence.hp:,} hp"] if isinstance(defence.hp, int) else [code(options.text(HP)), " hp"]


def _aim(matchup: Matchup, options: Options, sweep: range | None) -> Words:
    attack, defence = matchup.attack, matchup.defence
    advantage = _ADVANTAGES[attack.advantage]
    match attack.aim:
        case FlatChance(hits):
            return ["always hits" if hits == 1 else f"hits {percent(hits)}"]
        case SavingThrow(dc):
            save = _modifier(defence.save, options.text(SAVE))
            return [f"DC {dc} against a ", save, f" save{advantage}: {_save_chances(matchup)}"]
        case AttackRoll(bonus):
            if sweep:
                ends = [matchup.against(ac) for ac in (sweep[0], sweep[-1])]
                against = f"AC {sweep[0]} to {sweep[-1]}"
            else:
                ends, against = [matchup], f"AC {defence.ac}"
            return [
                _modifier(bonus, options.text(BONUS)),
                f" against {against}{advantage}: {_hit_chances(ends)}",
            ]


def _modifier(node: Node | None, typed: str) -> str | Span:
    shown = Modifier.without_d20(typed)
    return f"{node:+}" if isinstance(node, int) else code(shown if shown[0] in "+-" else f"+{shown}")


def _hit_chances(ends: list[Matchup]) -> str:
    """For one AC, or for the two ends of a sweep."""

    def shown(*outcomes: Outcome) -> str:
        shares = [sum(end.chances().get(outcome, 0) for outcome in outcomes) for end in ends]
        return " to ".join(dict.fromkeys(map(percent, shares)))

    critical = shown(Outcome.CRITICAL)
    criticals = "no criticals" if critical == "0%" else f"critical {critical}"
    return f"hits {shown(Outcome.HIT, Outcome.CRITICAL)}, {criticals}"


def _save_chances(matchup: Matchup) -> str:
    names = {Outcome.CRITICAL: "double", Outcome.HIT: "full", Outcome.HALF: "half", Outcome.MISS: "none"}
    chances = matchup.chances()
    return "takes " + ", ".join(f"{name} {percent(chances[o])}" for o, name in names.items() if o in chances)


def _extras(attack: Attack, options: Options) -> Iterator[Words]:
    is_pathfinder = attack.rules is Rules.PATHFINDER
    if attack.per_round > 1:
        yield [f"{attack.per_round} attacks a round{_each_bonus(attack)}"]
    if attack.rider is not None:
        yield [code(options.text(ONCE)), " more on the round's first hit"]
    if attack.on_miss:
        yield [code(options.text(MISS)), " on a miss"]
    if is_pathfinder:
        yield ["Pathfinder 2e"]


def _each_bonus(attack: Attack) -> str:
    aim = attack.aim
    if isinstance(aim, AttackRoll) and isinstance(aim.bonus, int) and aim.penalties:
        return ", at " + listed([f"{aim.bonus - penalty:+}" for penalty in aim.penalties], "then")
    if isinstance(aim, AttackRoll) and attack.rules is Rules.PATHFINDER:
        return ", at " + listed(["0", "−5", "−10"][: attack.per_round], "then")
    return ""


def _changes(defence: Defence) -> Iterator[str]:
    if defence.halves:
        yield "halved by resistance"
    if defence.doubles:
        yield "doubled by vulnerability"
    if defence.resistance:
        yield f"resistance {defence.resistance:,}"
    if defence.weakness:
        yield f"weakness {defence.weakness:,}"
