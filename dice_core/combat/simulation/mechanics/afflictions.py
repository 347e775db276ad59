"""Who has which affliction, from whom, and when it ends. `conditions` says what they do."""

from dataclasses import dataclass

import numpy as np

from dice_core.combat.simulation.acting import able, roll, strike
from dice_core.combat.simulation.arrays import Flags, Ints, Mask
from dice_core.combat.simulation.battle import CONDITION_BITS, Battle
from dice_core.combat.simulation.blows import Actors, Blow
from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.mechanics.conditions import innate_effects
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.combat.simulation.moves import Move, afflictions_of
from dice_core.combat.simulation.worth import effects_of, is_immune
from dice_core.creatures.actions import Action, Timing
from dice_core.creatures.conditions import Affliction, Condition, Effect, Ends
from dice_core.creatures.creature import Creature

_TIED_TO_SOURCE = frozenset({Ends.SOURCE_START, Ends.SOURCE_END, Ends.SOURCE_DOWN})
_HOLDS = frozenset({Condition.GRAPPLED, Condition.SWALLOWED})


@dataclass(eq=False)
class _Case:
    """One affliction that one kind of fighter causes, and who has it."""

    affliction: Affliction
    cause: Move
    side: int  # of its victims
    source: Ints  # by cell: who caused it, plus one, or 0
    is_due: Flags  # the turn at whose end it ends has begun
    can_take: Flags  # by member

    def __post_init__(self) -> None:
        own, name = self.affliction, self.cause.action.name
        is_harm = self.side != self.cause.fighter.side
        self.effects = (
            effects_of(own) if is_harm else effects_of(own) & ~Effect.OUT_OF_REACH
        )  # needs a holder
        self.is_a_hold = not _HOLDS.isdisjoint(own.conditions)
        self.ends = {*own.ends, Ends.SOURCE_DOWN} if self.is_a_hold else {*own.ends}
        self.bits = self.effects.value | sum(CONDITION_BITS[each] for each in set(own.conditions))
        self.name = ", ".join(own.conditions) or name
        self.repeat = (
            self.cause.part(Action(name=self.name, save=own.repeat)) if own.repeat and is_harm else None
        )
        self.ongoing = (
            self.cause.part(Action(name=name, damage=own.damage)) if own.damage and is_harm else None
        )

    def among(self, cells: Ints) -> Ints:
        """The places of those who have it."""
        return self.source.take(cells).nonzero()[0]

    def blow(self, move: Move, fights: Ints, cells: Ints) -> Blow:
        """From the source, against victims."""
        return Blow(
            move, Actors(move.fighter, fights, fights + self.source.take(cells) - 1), cells - fights, cells
        )


class Afflictions(Mechanic):
    """The same affliction from the same kind of fighter starts afresh, and is not doubled."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._cases: dict[tuple[object, ...], _Case] = {}  # each is made when it first happens
        self._innate = battle.lineup.column(lambda fighter: innate_effects(fighter.creature))
        self._is_escaping: Flags | None = None  # with this turn's action; made when someone first does

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return any(afflictions_of(creature))

    def finished(self, blow: Blow) -> None:
        move = blow.move
        if affliction := move.action.affliction:
            case = self._case(affliction, move, move.target_side)
            is_up = (self.battle.hp.take(blow.targets) > 0) & blow.lands
            if case.ends & _TIED_TO_SOURCE:
                is_up &= self.battle.hp.take(blow.actors.cells) > 0
            self._begin(case, blow.where(is_up))

    def turn_starts(self, actors: Actors) -> None:
        battle, fighter = self.battle, actors.fighter
        for case in self._of_side(fighter.side):
            if not (own := actors.at(case.among(actors.cells))).size:
                continue
            if case.ongoing:
                own = battle.standing(own)
                strike(battle, case.blow(case.ongoing, own.fights, own.cells))
                own = own.at(case.among(own.cells))
            if Ends.TARGET_START in case.ends:
                self._end(case, own.fights, own.cells)
            elif Ends.TARGET_END in case.ends:
                case.is_due[own.cells] = True
        for case in self._caused_by(actors, Ends.SOURCE_START):
            self._release(case, actors.fights, actors.cells)
        for case in self._caused_by(actors, Ends.SOURCE_END):
            cells = battle.side_cells(case.side, actors.fights)
            case.is_due[cells[case.source.take(cells) == actors.cells - actors.fights + 1]] = True
        self._escape(actors)

    def allows(self, actors: Actors, timing: Timing) -> Mask:
        if timing is not Timing.ACTION or self._is_escaping is None:
            return True
        return ~self._is_escaping.take(actors.cells)

    def turn_ends(self, actors: Actors) -> None:
        for case in self._of_side(actors.fighter.side):
            if case.repeat and (own := actors.at(case.among(actors.cells))).size:
                self._repeat_save(case, case.blow(case.repeat, own.fights, own.cells))
            if Ends.TARGET_END in case.ends:
                own = actors.where(case.is_due.take(actors.cells))
                self._end(case, own.fights, own.cells)
        for case in self._caused_by(actors, Ends.SOURCE_END):
            self._release(case, actors.fights, actors.cells, only_due=True)

    def rolled(self, blow: Blow) -> None:
        if blow.move.is_attack_roll:
            side, fights = blow.actors.fighter.side, blow.actors.fights
            self._end_any(Ends.ATTACKING, side, fights, blow.actors.cells)
            self._end_any(Ends.ATTACKED, 1 - side, fights, blow.targets)

    def damaged(self, blow: Blow) -> None:
        if any(Ends.DAMAGE in case.ends for case in self._cases.values()):
            is_hurt, side = blow.damage > 0, 1 - blow.actors.fighter.side
            self._end_any(Ends.DAMAGE, side, blow.actors.fights[is_hurt], blow.targets[is_hurt])

    def dropped(self, blow: Blow, excess: Ints) -> None:
        side, fights = blow.move.target_side, blow.actors.fights
        self._end_any(None, side, fights, blow.targets)
        self._let_go(side, fights, blow.targets, _TIED_TO_SOURCE)

    def _case(self, affliction: Affliction, cause: Move, side: int) -> _Case:
        battle, key = self.battle, (affliction, cause.fighter, cause.action.is_spell, side)
        if key not in self._cases:
            can_take = battle.lineup.column(lambda fighter: not is_immune(fighter, affliction))
            self._cases[key] = _Case(
                affliction, cause, side, battle.cells(np.uint8), battle.cells(bool), can_take
            )
        return self._cases[key]

    def _of_side(self, side: int) -> list[_Case]:
        return [case for case in self._cases.values() if case.side == side]

    def _caused_by(self, actors: Actors, ends: Ends) -> list[_Case]:
        own = [case for case in self._cases.values() if case.cause.fighter is actors.fighter]
        return [case for case in own if ends in case.ends]

    def _begin(self, case: _Case, blow: Blow) -> None:
        battle = self.battle
        blow = blow.where(case.can_take.take(blow.members))
        fights, cells = blow.actors.fights, blow.targets
        battle.note(Happening.AFFLICTED, cells, case.name)
        if Effect.OUT_OF_THE_FIGHT in case.effects:
            battle.slay(blow)
            return
        if Effect.OUT_OF_REACH in case.effects:
            listed = battle.roster.holds(case.side, fights, cells)
            battle.roster.remove(case.side, fights[listed], blow.members[listed])
        if case.is_a_hold:
            battle.holder[cells] = blow.actors.cells - fights
        case.source[cells], case.is_due[cells] = blow.actors.cells - fights + 1, False
        battle.status[cells] |= case.bits
        if Effect.NO_ACTIONS in case.effects:
            self._let_go(case.side, fights, cells, frozenset({Ends.SOURCE_DOWN}))

    def _end(self, case: _Case, fights: Ints, cells: Ints) -> None:
        if not cells.size:
            return
        battle = self.battle
        case.source[cells], case.is_due[cells] = 0, False
        status = self._innate.take(cells - fights)
        for other in self._of_side(case.side):
            status |= other.bits * (other.source.take(cells) > 0)
        battle.status[cells] = status
        is_up = battle.hp.take(cells) > 0
        battle.note(Happening.RECOVERED, cells[is_up], case.name)
        if Effect.OUT_OF_REACH in case.effects:
            is_back = is_up & ~battle.has(cells, Effect.OUT_OF_REACH)
            battle.roster.add(case.side, fights[is_back], (cells - fights)[is_back])

    def _end_any(self, ends: Ends | None, side: int, fights: Ints, cells: Ints) -> None:
        for case in self._of_side(side):
            if ends is None or ends in case.ends:
                own = case.among(cells)
                self._end(case, fights.take(own), cells.take(own))

    def _let_go(self, side: int, fights: Ints, sources: Ints, ends: frozenset[Ends]) -> None:
        for case in self._cases.values():
            if case.cause.fighter.side == side and ends & case.ends:
                self._release(case, fights, sources)

    def _release(self, case: _Case, fights: Ints, sources: Ints, *, only_due: bool = False) -> None:
        """End it for everyone who has it from these sources."""
        cells = self.battle.side_cells(case.side, fights)
        freed = case.source.take(cells) == sources - fights + 1
        if only_due:
            freed &= case.is_due.take(cells)
        for row in np.flatnonzero(freed.any(axis=1)):
            self._end(case, fights[freed[row]], cells[row][freed[row]])

    def _repeat_save(self, case: _Case, blow: Blow) -> None:
        roll(self.battle, blow)
        self.battle.note(Happening.SAVE, blow.targets, case.name, outcome=blow.outcome)
        worse = case.affliction.worsens_to
        ended = blow if worse else blow.where(~blow.lands)
        self._end(case, ended.actors.fights, ended.targets)
        if worse:
            self._begin(self._case(worse, case.cause, case.side), blow.where(blow.lands))

    def _escape(self, actors: Actors) -> None:
        """Those who can act spend their action on getting free of one thing, if any is worth it."""
        battle = self.battle
        if self._is_escaping is not None:
            self._is_escaping[actors.cells] = False
        for case in self._of_side(actors.fighter.side):
            if self._is_worth_escaping(case, actors):
                own = able(battle, actors.at(case.among(actors.cells)), Timing.ACTION)
                if self._is_escaping is None:
                    self._is_escaping = battle.cells(bool)
                self._is_escaping[own.cells] = True
                battle.note(Happening.USES, own.cells, "its action to get free")
                self._end(case, own.fights, own.cells)

    def _is_worth_escaping(self, case: _Case, victims: Actors) -> bool:
        """A turn is worth spending if two of them would cost as much. Whoever is held fights its holder."""
        repertoire = self.battle.repertoire
        if Ends.ESCAPE not in case.ends or Ends.SOURCE_DOWN in case.ends:
            return False
        return 2 * repertoire.burden(case.affliction, victims.fighter) >= repertoire.threat(victims.fighter)
