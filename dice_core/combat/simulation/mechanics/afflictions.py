"""When an affliction begins, hurts and ends. `conditions` says what its conditions do."""

from dice_core.combat.simulation.acting import able, roll, strike
from dice_core.combat.simulation.afflicting import begin, case_of, end, end_any, let_go, release
from dice_core.combat.simulation.arrays import Flags, Ints, Mask
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Actors, Blow
from dice_core.combat.simulation.cases import Case
from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.combat.simulation.moves import afflictions_of
from dice_core.creatures.actions import Timing
from dice_core.creatures.conditions import Ends
from dice_core.creatures.creature import Creature

_TIED_TO_SOURCE = frozenset({Ends.SOURCE_START, Ends.SOURCE_END, Ends.SOURCE_DOWN})


class Afflictions(Mechanic):
    """Plays ongoing damage, repeated saves and each of the `Ends`."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._is_escaping: Flags | None = None  # with this turn's action; made when someone first does

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return any(afflictions_of(creature))

    def finished(self, blow: Blow) -> None:
        battle, move = self.battle, blow.move
        for case in self._ending(Ends.SAVE_WHEN_HURT, move.target_side):
            own = blow.at(case.among(blow.targets))
            own = own.where(
                (own.damage > 0) & ~case.is_from(own.actors.cells, own.actors.fights, own.targets)
            )
            self._repeat_save(case, own.actors.fights, own.targets)
        if affliction := move.action.affliction:
            case = case_of(battle, affliction, move, move.target_side)
            is_up = (battle.hp.take(blow.targets) > 0) & blow.lands
            if case.ends & _TIED_TO_SOURCE:
                is_up &= battle.hp.take(blow.actors.cells) > 0
            begin(battle, case, blow.where(is_up))

    def turn_starts(self, actors: Actors) -> None:
        battle = self.battle
        for case in battle.cases_on(actors.fighter.side):
            if not (own := actors.at(case.among(actors.cells))).size:
                continue
            if case.ongoing:
                own = battle.standing(own)
                strike(battle, case.blow(case.ongoing, own.fights, own.cells))
                own = own.at(case.among(own.cells))
            if Ends.TARGET_START in case.ends:
                end(battle, case, own.fights, own.cells)
            elif Ends.TARGET_END in case.ends:
                case.is_due[own.cells] = True
            if case.affliction.turns:
                case.turns[own.cells] += 1
        for case in self._caused_by(actors, Ends.SOURCE_START):
            release(battle, case, actors.fights, actors.cells)
        for case in self._caused_by(actors, Ends.SOURCE_END):
            cells = battle.side_cells(case.side, actors.fights)
            case.is_due[cells[case.is_from(actors.cells, actors.fights, cells)]] = True
        self._escape(actors)

    def allows(self, actors: Actors, timing: Timing) -> Mask:
        if timing is not Timing.ACTION or self._is_escaping is None:
            return True
        return ~self._is_escaping.take(actors.cells)

    def turn_ends(self, actors: Actors) -> None:
        battle = self.battle
        for case in battle.cases_on(actors.fighter.side):
            if case.repeat:
                own = actors.at(case.among(actors.cells))
                self._repeat_save(case, own.fights, own.cells)
            if Ends.TARGET_END in case.ends:
                own = actors.where(case.is_due.take(actors.cells))
                end(battle, case, own.fights, own.cells)
            if case.affliction.turns:
                own = actors.where(case.turns.take(actors.cells) >= case.affliction.turns)
                end_any(battle, [case], own.fights, own.cells)
        for case in self._caused_by(actors, Ends.SOURCE_END):
            release(battle, case, actors.fights, actors.cells, only_due=True)

    def rolled(self, blow: Blow) -> None:
        if blow.move.is_attack_roll:
            side, fights = blow.actors.fighter.side, blow.actors.fights
            end_any(self.battle, self._ending(Ends.ATTACKING, side), fights, blow.actors.cells)
            end_any(self.battle, self._ending(Ends.ATTACKED, 1 - side), fights, blow.targets)

    def damaged(self, blow: Blow) -> None:
        if cases := self._ending(Ends.DAMAGE, blow.move.target_side):
            is_hurt = blow.damage > 0
            end_any(self.battle, cases, blow.actors.fights[is_hurt], blow.targets[is_hurt])

    def dropped(self, blow: Blow, excess: Ints) -> None:
        battle, side, fights = self.battle, blow.move.target_side, blow.actors.fights
        end_any(battle, battle.cases_on(side), fights, blow.targets)
        let_go(battle, side, fights, blow.targets, _TIED_TO_SOURCE)

    def _ending(self, ends: Ends, side: int) -> list[Case]:
        return [case for case in self.battle.cases_on(side) if ends in case.ends]

    def _caused_by(self, actors: Actors, ends: Ends) -> list[Case]:
        own = [case for case in self.battle.all_cases() if case.cause.fighter is actors.fighter]
        return [case for case in own if ends in case.ends]

    def _repeat_save(self, case: Case, fights: Ints, cells: Ints) -> None:
        if not (case.repeat and cells.size):
            return
        battle, worse, blow = self.battle, case.affliction.worsens_to, case.blow(case.repeat, fights, cells)
        roll(battle, blow)
        battle.note(Happening.SAVE, blow.targets, case.name, outcome=blow.outcome)
        ended = blow if worse else blow.where(~blow.lands)
        end(battle, case, ended.actors.fights, ended.targets)
        if worse:
            begin(battle, case_of(battle, worse, case.cause, case.side), blow.where(blow.lands))

    def _escape(self, actors: Actors) -> None:
        """Those who can act spend their action on getting free of one thing, if any is worth it."""
        battle = self.battle
        if self._is_escaping is not None:
            self._is_escaping[actors.cells] = False
        for case in battle.cases_on(actors.fighter.side):
            if self._is_worth_escaping(case, actors):
                own = able(battle, actors.at(case.among(actors.cells)), Timing.ACTION)
                if self._is_escaping is None:
                    self._is_escaping = battle.cells(bool)
                self._is_escaping[own.cells] = True
                battle.note(Happening.USES, own.cells, "its action to get free")
                end(battle, case, own.fights, own.cells)

    def _is_worth_escaping(self, case: Case, victims: Actors) -> bool:
        """A turn is worth spending if two of them would cost as much. Whoever is held fights its holder."""
        repertoire = self.battle.repertoire
        if Ends.ESCAPE not in case.ends or Ends.SOURCE_DOWN in case.ends:
            return False
        return 2 * repertoire.burden(case.affliction, victims.fighter) >= repertoire.threat(victims.fighter)
