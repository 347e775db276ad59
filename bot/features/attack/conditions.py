"""An attack in a fight, under the conditions of those who are in it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bot.features.attack.plan import Plan
from bot.presentation.text import Line, label
from dice_core.combat.tracker.edges import Bearer, Edge, edges_of, with_edges
from dice_core.combat.tracker.state import Participant
from dice_core.creatures.conditions import Effect
from dice_core.creatures.rules import Advantage, Rules
from dice_core.importers.fight_lines.conditions import condition_begun
from dice_core.importers.typed_lines.attack_options import ADV
from dice_core.options.given import Options
from dice_core.text import some_of

_CALLS_FOR = {
    **dict.fromkeys((Effect.ATTACKS_BETTER, Effect.EASY_TO_HIT), "advantage"),
    **dict.fromkeys((Effect.ATTACKS_WORSE, Effect.HARD_TO_HIT), "disadvantage"),
    Effect.LYING: "advantage within 5 feet, else disadvantage",
    Effect.HELPLESS: "a hit within 5 feet is a critical",
    Effect.NO_ACTIONS: "it cannot act",
    Effect.FAILS_BODY_SAVES: "it fails this save",
    Effect.DODGES_WORSE: "disadvantage on this save",
}


def under_conditions(
    plan: Plan, attacker: Participant | None, targets: Sequence[Participant], options: Options
) -> tuple[Plan, list[Line]]:
    """Also returns small print. With `adv:no`, the line overrules them."""
    if plan.who.creature.rules is not Rules.FIFTH_EDITION:
        return plan, []
    edges = edges_of(
        _bearer(attacker) if attacker else Bearer("", ()), [*map(_bearer, targets)], plan.actions
    )
    if ADV in options and options[ADV] is Advantage.NONE:
        edges = [edge._replace(is_sure=False) for edge in edges]
    actions = tuple(with_edges(each, edges) for each in plan.actions)
    return replace(plan, actions=actions), [*_notes(edges)]


def _bearer(who: Participant) -> Bearer:
    return Bearer(who.name, [*filter(None, dict.fromkeys(condition_begun(mark.words) for mark in who.marks))])


def _notes(edges: Sequence[Edge]) -> Iterator[Line]:
    """One for each condition, however many have it."""
    for (is_left, condition), group in groupby(sorted(edges, key=_kind), _kind):
        alike = [*group]
        names = [*dict.fromkeys(edge.name for edge in alike)]
        calls = "; ".join(dict.fromkeys(_CALLS_FOR[edge.effect] for edge in alike))
        lead = "Not applied: " if is_left else "Applied: "
        yield [lead, label(some_of(names, 3)), f" {'are' if names[1:] else 'is'} {condition} ({calls})"]


def _kind(edge: Edge) -> tuple[bool, str]:
    return not edge.is_sure, edge.condition
