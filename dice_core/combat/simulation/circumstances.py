"""What each `When` means, in terms of the state of a fight."""

from collections.abc import Callable, Mapping

from dice_core.combat.d20 import Outcome
from dice_core.combat.simulation.arrays import Flags, Ints, Mask
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Actors, Blow
from dice_core.creatures.actions import When
from dice_core.creatures.conditions import Condition, Effect


def is_bloodied(battle: Battle, cells: Ints) -> Flags:
    """At half its hit points or fewer."""
    return 2 * battle.hp.take(cells) <= battle.most_hp.take(cells)


def _is_first_round(battle: Battle, _: Actors) -> bool:
    midway = battle.settings.midway
    return battle.round == 1 and (midway is None or midway.is_first_round)


def _has_ally(battle: Battle, actors: Actors) -> Flags:
    return battle.roster.count(actors.fighter.side, actors.fights) > 1


def _is_held(battle: Battle, actors: Actors, targets: Ints) -> Flags:
    is_its_own: Flags = battle.holder.take(targets) == actors.cells - actors.fights
    return is_its_own & battle.has(targets, Condition.GRAPPLED)


def _is_holding(battle: Battle, actors: Actors, targets: Ints) -> Flags:
    is_its_holder: Flags = battle.holder.take(actors.cells) == targets - actors.fights
    return is_its_holder & battle.has(actors.cells, Condition.GRAPPLED)


def _fails_badly(_: Battle, blow: Blow) -> Mask:
    """It would have failed with 4 more."""
    return bool(blow.move.action.save) and blow.luck < blow.chances(4)[Outcome.HIT - 1]


def _is_helpless(battle: Battle, _: Actors, targets: Ints) -> Flags:
    is_caught = battle.has(targets, Condition.GRAPPLED) | battle.has(targets, Condition.RESTRAINED)
    return is_caught | battle.has(targets, Effect.NO_ACTIONS)


OF_THE_ACTOR: Mapping[When, Callable[[Battle, Actors], Mask]] = {
    When.ALWAYS: lambda battle, actors: True,
    When.CHARGING: _is_first_round,
    When.ALLY: _has_ally,
    When.BLOODIED: lambda battle, actors: is_bloodied(battle, actors.cells),
    When.RAGING: lambda battle, actors: battle.has(actors.cells, Condition.RAGING),
}
# The targets' cells may have a row for each enemy.
OF_THE_TARGET: Mapping[When, Callable[[Battle, Actors, Ints], Flags]] = {
    When.TARGET_HURT: lambda battle, _, targets: battle.hp.take(targets) < battle.most_hp.take(targets),
    When.TARGET_BLOODIED: lambda battle, _, targets: is_bloodied(battle, targets),
    When.TARGET_PRONE: lambda battle, _, targets: battle.has(targets, Condition.PRONE),
    When.TARGET_HELD: _is_held,
    When.TARGET_FREE: lambda battle, actors, targets: ~_is_held(battle, actors, targets),
    When.TARGET_HOLDING: _is_holding,
    When.TARGET_HELPLESS: _is_helpless,
    When.TARGET_CHARMED: lambda battle, _, targets: battle.has(targets, Condition.CHARMED),
    When.TARGET_FRIGHTENED: lambda battle, _, targets: battle.has(targets, Condition.FRIGHTENED),
}
_OF_THE_ROLL: Mapping[When, Callable[[Battle, Blow], Mask]] = {
    When.ADVANTAGE: lambda battle, blow: blow.better > blow.worse,
    When.SNEAK: lambda battle, blow: (
        (blow.better > blow.worse) | (_has_ally(battle, blow.actors) & (blow.better >= blow.worse))
    ),
    When.CRITICAL: lambda battle, blow: blow.outcome == Outcome.CRITICAL.value,
    When.BAD_FAILURE: _fails_badly,
}


def holds(when: When, battle: Battle, blow: Blow) -> Mask:
    """In which of the blow's fights it is so."""
    if when in OF_THE_ACTOR:
        return OF_THE_ACTOR[when](battle, blow.actors)
    if when in OF_THE_TARGET:
        return OF_THE_TARGET[when](battle, blow.actors, blow.targets)
    return _OF_THE_ROLL[when](battle, blow)
