"""One affliction, as a battle holds it. `afflicting` begins and ends them."""

from dataclasses import dataclass

from dice_core.combat.simulation.arrays import Flags, Ints
from dice_core.combat.simulation.blows import Actors, Blow
from dice_core.combat.simulation.moves import Move
from dice_core.combat.simulation.worth import effects_of
from dice_core.creatures.actions import Action
from dice_core.creatures.conditions import Affliction, Condition, Effect, Ends
from dice_core.creatures.rules import Advantage

CONDITION_BITS = {condition: 1 << (len(Effect) + place) for place, condition in enumerate(Condition)}

_HOLDS = frozenset({Condition.GRAPPLED, Condition.SWALLOWED})


@dataclass(eq=False)
class Case:
    """One affliction that one kind of fighter causes, and who has it."""

    affliction: Affliction
    cause: Move
    side: int  # of its victims
    source: Ints  # by cell: who caused it, plus one, or 0
    is_due: Flags  # the turn at whose end it ends has begun
    turns: Ints  # how many have begun since, if it counts them
    can_take: Flags  # by member

    def __post_init__(self) -> None:
        own, name = self.affliction, self.cause.action.name
        is_harm = self.side != self.cause.fighter.side
        self.effects = effects_of(own) if is_harm else effects_of(own) & ~Effect.OUT_OF_REACH
        self.is_a_hold = not _HOLDS.isdisjoint(own.conditions)
        self.ends = {*own.ends, Ends.SOURCE_DOWN} if self.is_a_hold else {*own.ends}
        self.bits = self.effects.value | sum(CONDITION_BITS[each] for each in set(own.conditions))
        self.name = ", ".join(own.conditions) or name
        self.ongoing = (
            self.cause.part(Action(name=name, damage=own.damage)) if own.damage and is_harm else None
        )
        self.repeat = None
        if own.repeat and is_harm:
            advantage = Advantage.WORST_OF_TWO if own.is_stubborn else Advantage.NONE
            self.repeat = self.cause.part(Action(name=self.name, save=own.repeat, advantage=advantage))
            self.repeat.threatens |= {*own.conditions}

    def among(self, cells: Ints) -> Ints:
        """The places of those who have it."""
        return self.source.take(cells).nonzero()[0]

    def is_from(self, sources: Ints, fights: Ints, cells: Ints) -> Flags:
        """Whether `cells`, which may have a row for each victim, have it from these sources."""
        is_theirs: Flags = self.source.take(cells) == sources - fights + 1
        return is_theirs

    def blow(self, move: Move, fights: Ints, cells: Ints) -> Blow:
        """From the source, against victims."""
        sources = Actors(move.fighter, fights, fights + self.source.take(cells) - 1)
        return Blow(move, sources, cells - fights, cells)
