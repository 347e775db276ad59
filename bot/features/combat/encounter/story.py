"""One simulated fight in words, a line for each turn."""

from collections.abc import Iterator, Sequence

from bot.presentation.text import Line, Part, bold, code, label
from dice_core.combat.d20 import Outcome
from dice_core.combat.simulation.events import Event, Happening
from dice_core.creatures.conditions import Condition

_SAVES = {Outcome.MISS: "saves", Outcome.HALF: "saves", Outcome.HIT: "fails", Outcome.CRITICAL: "fails badly"}
_SEQUELS = (Happening.DIED, Happening.AFFLICTED)  # which need no subject of their own
_FLEETING = (Condition.INSPIRED, Condition.EXPOSED, Condition.HAMPERED)  # the blow that gave one says enough


def story(events: Sequence[Event], names: Sequence[str]) -> Iterator[Line]:
    """`names` has one for each member, of both sides."""
    turns: list[list[Event]] = []
    for event in events:
        if event.what in (Happening.TURN, Happening.LEGENDARY):
            turns.append([])
        if event.name not in _FLEETING and not (
            event.what is Happening.AFFLICTED and event.name == Condition.RAGING
        ):
            turns[-1].append(event)
    round_ = 0
    for first, *rest in turns:
        if first.round > round_:
            round_ = first.round
            yield [bold(f"Round {round_}")]
        words = [*_Turn(first.member, names).words(rest)]
        if first.what is Happening.TURN:
            yield [code(names[first.member]), ": ", *(words or ["does nothing"]), "."]
        elif words:
            yield [code(names[first.member]), ", legendary: ", *words, "."]


class _Turn:
    def __init__(self, actor: int, names: Sequence[str]) -> None:
        self._actor, self._names = actor, names

    def words(self, events: Sequence[Event]) -> Iterator[Part]:
        helps: list[str] = []
        last: Event | None = None
        for place, event in enumerate(events):
            if event.what is Happening.WITH:
                helps.append(event.name)
                continue
            if last and last.member == event.member and event.what is Happening.DROPPED:
                yield from (" → ", bold("down"))
            elif _goes_on(last, event) or (last and last.member == event.member and event.what in _SEQUELS):
                yield from (", ", *self._deed(event, last))
            else:
                yield from ("; " * bool(last), *self._subject(event), *self._deed(event, last))
            if helps:
                yield from (" (", label(", ".join(helps)), ")")
            following = next((each for each in events[place + 1 :] if each.what is not Happening.WITH), None)
            is_blow = event.what in (Happening.ATTACK, Happening.SAVE, Happening.DAMAGE)
            if (
                is_blow
                and event.hp
                and not _goes_on(event, following)
                and (event.amount or _goes_on(last, event))
            ):
                yield f" → {event.hp} hp"
            last, helps = event, []

    def _subject(self, event: Event) -> list[Part]:
        """Whose turn it is goes without saying."""
        name = label(self._names[event.member])
        if event.what in (Happening.ATTACK, Happening.DAMAGE):
            owner: list[Part] = [] if event.actor == self._actor else [label(self._names[event.actor]), "’s "]
            target: list[Part] = [] if event.member == self._actor else [" at ", name]
            return [*owner, label(event.name), *target, " "]
        return [] if event.member == self._actor else [name, " "]

    def _deed(self, event: Event, last: Event | None) -> list[Part]:
        match event.what, event.outcome:
            case Happening.ATTACK, Outcome.MISS:
                return [f"grazes for {event.amount}" if event.amount else "misses"]
            case Happening.ATTACK, outcome:
                return [f"{'crits' if outcome is Outcome.CRITICAL else 'hits'} for {event.amount}"]
            case Happening.DAMAGE, _:
                return [f"deals {event.amount}"]
            case Happening.SAVE, Outcome() as outcome:
                is_named = last is not None and last.name == event.name
                cause: list[Part] = [] if is_named else [" against ", label(event.name)]
                return [_SAVES[outcome], *cause, f" and takes {event.amount}" * bool(event.amount)]
            case Happening.HEALED, _:
                return [f"heals to {event.hp} hp with ", label(event.name)]
            case Happening.DEATH_SAVE, _:
                return [f"rolls {event.amount} on a death save"]
            case Happening.DROPPED | Happening.DIED, _:
                return [bold("drops" if event.what is Happening.DROPPED else "dies")]
            case Happening.AFFLICTED | Happening.RECOVERED, _:
                return ["is " if event.what is Happening.AFFLICTED else "is no longer ", label(event.name)]
            case _:
                return ["uses ", label(event.name)]


def _goes_on(one: Event | None, other: Event | None) -> bool:
    """Whether these are the same attack again, at the same target."""
    if one is None or other is None or one.what not in (Happening.ATTACK, Happening.DAMAGE):
        return False
    return (one.what, one.name, one.actor, one.member) == (other.what, other.name, other.actor, other.member)
