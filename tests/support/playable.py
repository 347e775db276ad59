"""What has to be true of any creature that was read, for a fight to play it."""

from dice_core.creatures.damage import read_damage
from dice_core.creatures.stored import from_json, to_json


def check_is_playable(creature):
    spells = [spell for casting in creature.casting for spell in casting.spells]
    riders = [rider for action in creature.actions for rider in action.riders]
    names = {each.name for each in (*creature.actions, *spells)}
    for action in creature.actions:
        named = {name for step in action.steps for name in step} | {each.follow_up for each in action.riders}
        assert named - {""} <= names - {action.name}, action
        assert all(action.steps), action

    pools = [pool.name for pool in creature.pools]
    assert len(pools) == len(set(pools))
    for each in (*creature.actions, *creature.reactions, *riders, *spells):
        assert {cost.pool for cost in each.costs} <= set(pools), each

    afflictions = [each.affliction for each in (*creature.actions, *riders) if each.affliction]
    for each in (*creature.actions, *riders, *afflictions):
        assert bool(read_damage(each.damage)) == bool(each.damage), each
    for action in creature.actions:
        read_damage(action.healing or action.brutal)

    assert not set(creature.idle) & set(creature.unmodelled)
    assert from_json(to_json(creature)) == creature
