"""Choices that a game master would think foolish."""

from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.settings import Settings
from dice_core.combat.simulation.simulation import Simulation, Stage
from dice_core.creatures.actions import Action, Rider, When
from dice_core.creatures.conditions import Affliction, Condition, Ends, Save
from dice_core.creatures.rules import Ability
from tests.support.scenarios.parts import guard, sword


def attacks_of(foe, against):
    (played,) = Simulation([against], [Stage((foe,))]).sample(Settings(first=1), 1)
    return [event.name for event in played.log if event.what is Happening.ATTACK and event.actor == 1]


def test_a_weaker_attack_is_made_while_its_charge_makes_it_the_better():
    gore = sword("5", name="Gore", riders=(Rider(when=When.CHARGING, damage="10"),))
    attacks = attacks_of(guard(sword("9", name="Axe"), gore, hp=99), guard(hp=60))
    assert attacks[:3] == ["Gore", "Axe", "Axe"]


def test_a_sleeper_is_not_put_to_sleep_for_ever():
    asleep = Affliction((Condition.UNCONSCIOUS,), (Ends.DAMAGE,))
    drowsy = Affliction((Condition.INCAPACITATED,), repeat=Save(30, Ability.CON), worsens_to=asleep)
    sandman = guard(Action(name="Sand", affliction=drowsy), sword("3"), hp=99)
    assert Simulation([guard()], [Stage((sandman,))]).odds(Settings(fights=100)).unfinished == 0
