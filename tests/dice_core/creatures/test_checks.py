import pytest

from dice_core.creatures.actions import Action, Cost, Pool, Reaction, Refill, Rider
from dice_core.creatures.checks import checked
from dice_core.creatures.conditions import Affliction, Save
from dice_core.creatures.creature import Casting, Creature, KnownSpell
from dice_core.errors import DiceError


def acting(*actions, **fields):
    return Creature(actions=actions, **fields)


def calls(name, *names):
    return Action(name=name, steps=tuple((each,) for each in names))


def casting(**spell):
    return (Casting(dc=13, to_hit=5, spells=(KnownSpell(name="Fire Bolt", **spell),)),)


def worsening(times):
    return Affliction(worsens_to=worsening(times - 1) if times else None)


BITE = Action(name="Bite", to_hit=5, damage="1d6+2 piercing")


@pytest.mark.parametrize(
    ("creature", "cause"),
    [
        (acting(calls("Multiattack", "Claw"), BITE), "`Claw` is none of"),
        (acting(Action(name="Gore", riders=(Rider(follow_up="Stomp"),))), "`Stomp` is none of"),
        (acting(Action(name="Gore", riders=(Rider(follow_up="Gore"),))), "lead back"),
        (acting(calls("A", "B"), calls("B", "A")), "lead back"),
        (acting(Action(name="A", steps=((),))), "empty"),
        (acting(calls("A", *["B"] * 11), calls("B", *["Bite"] * 10), BITE), "at most 100 steps"),
        (acting(Action(name="Breath", costs=(Cost("Air"),))), "costs `Air`"),
        (acting(Action(name="Bite", riders=(Rider(costs=(Cost("Air"),)),))), "costs `Air`"),
        (Creature(reactions=(Reaction(name="Parry", costs=(Cost("Air"),)),)), "costs `Air`"),
        (Creature(casting=casting(costs=(Cost("Air"),))), "costs `Air`"),
        (Creature(pools=(Pool("Air"), Pool("Air", 2))), "twice"),
        (Creature(pools=(Pool("Air", 1, Refill.RECHARGE),)), "recharge needs"),
        (acting(Action(name="Bite", damage="1d")), "`Bite`: `1d` is not dice"),
        (acting(Action(name="Bite", affliction=Affliction(damage="sneak"))), "`sneak` is not dice"),
        (acting(Action(name="Bite", affliction=worsening(50))), "worsens too many"),
        (acting(Action(name="Bite", save=Save(5_000))), "DC must be"),
        (acting(Action(name="Bite", chance="120%")), "0% to 100%"),
        (acting(Action(name="Bite", targets=0)), "targets must be from 1"),
        (acting(*[BITE] * 201), "at most 200 actions"),
        (Creature(hp=0), "HP must be from 1"),
        (Creature(saves=(1, 2)), "all six"),
        (Creature(name="x" * 201), "longer than 200"),
    ],
)
def test_a_fault_is_refused_with_its_cause(creature, cause):
    with pytest.raises(DiceError, match=cause):
        checked(creature)


def test_a_step_may_name_a_spell_in_any_case():
    creature = acting(calls("Multiattack", "Bite", "fire bolt"), BITE, casting=casting())
    assert checked(creature) is creature


def test_macros_are_allowed_only_when_asked_for():
    creature = acting(Action(name="Stab", to_hit="5+bless", damage="long_sword + sneak"), hp="troll_hp")
    assert checked(creature, may_name_macros=True) is creature
    with pytest.raises(DiceError, match="not dice"):
        checked(creature)
    with pytest.raises(DiceError, match="not dice"):
        checked(acting(Action(name="Stab", damage="sneak + + (")), may_name_macros=True)
