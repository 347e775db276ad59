"""One simulated fight in words, a line for each turn."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from bot.presentation.text import Line, Part, bold, code, label
from dice_core.combat.d20 import Outcome
from dice_core.combat.simulation.events import Event, Happening
from dice_core.creatures.conditions import Condition

_SAVES = {Outcome.MISS: "saves", Outcome.HALF: "saves", Outcome.HIT: "fails", Outcome.CRITICAL: "fails badly"}
_BLOWS = (Happening.ATTACK, Happening.SAVE, Happening.DAMAGE)
_CONDITIONS = frozenset(map(str, Condition))
# These need no subject of their own.
_SEQUELS = (Happening.DIED, Happening.STABLE, Happening.RECOVERED, Happening.AFFLICTED, Happening.LAPSED)
_FLEETING = (Condition.INSPIRED, Condition.EXPOSED, Condition.HAMPERED)  # the blow that gave one says enough


def story(events: Sequence[Event], names: Sequence[str]) -> Iterator[Line]:
    """`names` has one for each member, of both sides."""
    turns: list[list[Event]] = []
    for event in events:
        if event.what in (Happening.TURN, Happening.LEGENDARY):
            turns.append([])
        if event.name not in _FLEETING and not _is_implied(event, turns[-1]):
            turns[-1].append(event)
    round_ = 0
    for first, *rest in turns:
        if first.round > round_:
            round_ = first.round
            yield [bold(f"Round {round_}")]
        words = [*_Turn(first.member, names).words(rest)]
        if first.what is Happening.TURN:
            is_idle = all(each.what is Happening.RECOVERED or each.actor != first.member for each in rest)
            idle = ["does nothing; " if words else "does nothing"] if is_idle else []
            yield [code(names[first.member]), ": ", *idle, *words, "."]
        elif words:
            yield [code(names[first.member]), ", legendary: ", *words, "."]


def _is_implied(event: Event, earlier: Sequence[Event]) -> bool:
    """Whoever rages or casts a boon has it, which goes without saying."""
    if event.what is not Happening.AFFLICTED:
        return False
    last = earlier[-1]
    is_its_own = last.what is Happening.USES and (last.name, last.member) == (event.name, event.member)
    return is_its_own or event.name == Condition.RAGING


class _Turn:
    """Each clause leaves out what the one before it has said."""

    def __init__(self, actor: int, names: Sequence[str]) -> None:
        self._actor, self._names = actor, names
        self._last: Event | None = None
        self._saved_against = ""

    def words(self, events: Sequence[Event]) -> Iterator[Part]:
        told = [*_with_helps(events)]
        for (event, helps), following in zip_longest(told, (event for event, _ in told[1:])):
            is_more = _goes_on(self._last, event)
            yield from self._lead(event)
            yield from self._deed(event)
            if helps:
                yield from (" (", label(", ".join(helps)), ")")
            if (
                event.what in _BLOWS
                and event.hp
                and (event.amount or is_more)
                and not _goes_on(event, following)
            ):
                yield f" → {event.hp} hp"
            self._last = event

    def _lead(self, event: Event) -> list[Part]:
        last, name = self._last, label(self._names[event.member])
        is_same_one = (last.member if last else self._actor) == event.member
        if last and is_same_one and event.what is Happening.DROPPED:
            return [" → "]
        if _goes_on(last, event) or (last and is_same_one and event.what in _SEQUELS):
            return [", "]
        gap = "; " if last else ""
        if event.what in (Happening.ATTACK, Happening.DAMAGE):
            owner: list[Part] = [] if event.actor == self._actor else [label(self._names[event.actor]), "’s "]
            target: list[Part] = [] if event.member == self._actor else [" at ", name]
            return [gap, *owner, label(event.name), *target, " "]
        is_obvious = event.member == self._actor and (is_same_one or event.what is Happening.USES)
        return [gap] if is_obvious else [gap, name, " "]

    def _deed(self, event: Event) -> list[Part]:
        match event.what, event.outcome:
            case Happening.ATTACK, Outcome.MISS:
                return [f"grazes for {event.amount}" if event.amount else "misses"]
            case Happening.ATTACK, outcome:
                return [f"{'crits' if outcome is Outcome.CRITICAL else 'hits'} for {event.amount}"]
            case Happening.DAMAGE, _:
                return [f"deals {event.amount}"]
            case Happening.SAVE, Outcome() as outcome:
                is_said, self._saved_against = self._saved_against == event.name, event.name
                being = "being " if event.name.split(",")[0] in _CONDITIONS else ""
                cause: list[Part] = [] if is_said else [f" against {being}", label(event.name)]
                return [_SAVES[outcome], *cause, f" and takes {event.amount}" if event.amount else ""]
            case Happening.HEALED, _:
                return [f"heals to {event.hp} hp with ", label(event.name)]
            case Happening.DEATH_SAVE, _:
                return [f"rolls {event.amount} on a death save"]
            case Happening.DROPPED | Happening.DIED, _:
                return [bold("down" if event.what is Happening.DROPPED else "dead")]
            case Happening.STABLE, _:
                return ["stable but out of the fight"]
            case Happening.LAPSED, _:
                return ["loses ", label(event.name)]
            case Happening.AFFLICTED | Happening.RECOVERED, _:
                under = "" if event.name.split(",")[0] in _CONDITIONS else "under "
                return [
                    f"is {under}" if event.what is Happening.AFFLICTED else f"is no longer {under}",
                    label(event.name),
                ]
            case _:
                return ["uses ", label(event.name)]


def _with_helps(events: Sequence[Event]) -> Iterator[tuple[Event, list[str]]]:
    """Each event, with the riders, reactions and traits that bore on it."""
    helps: list[str] = []
    for event in events:
        if event.what is Happening.WITH:
            helps.append(event.name)
        else:
            yield event, helps
            helps = []


def _goes_on(one: Event | None, other: Event | None) -> bool:
    """Whether these are the same attack again, at the same target."""
    if one is None or other is None or one.what not in (Happening.ATTACK, Happening.DAMAGE):
        return False
    return (one.what, one.name, one.actor, one.member) == (other.what, other.name, other.actor, other.member)
