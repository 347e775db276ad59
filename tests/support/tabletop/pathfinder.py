"""Pathfinder's Strikes and basic saves."""

CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL_SUCCESS = range(4)


def degree(dice, bonus, dc):
    natural = dice.die(20)
    margin = natural + bonus - dc
    by_margin = (margin > -10) + (margin >= 0) + (margin >= 10)
    return min(CRITICAL_SUCCESS, max(CRITICAL_FAILURE, by_margin + (natural == 20) - (natural == 1)))


def strike(dice, action, target, earlier_strikes):
    penalty = min(earlier_strikes, 2) * (4 if action.is_agile else 5) * action.has_penalty
    result = degree(dice, action.to_hit - penalty, target.creature.ac)
    if result == SUCCESS:
        target.hurt(dice.damage(action.damage))
    elif result == CRITICAL_SUCCESS:
        damage = {kind: 2 * amount for kind, amount in dice.damage(action.damage, sides=action.fatal).items()}
        damage[next(iter(damage))] += dice.total(action.deadly) + (action.fatal and dice.die(action.fatal))
        target.hurt(damage)


def basic_save(dice, save, target, rolled):
    halves = (4, 2, 1, 0)[degree(dice, target.save_bonus(save.ability), save.dc)]
    target.hurt({kind: amount * halves // 2 for kind, amount in rolled.items()})
