"""A rolled attack as JSON."""

from bot.features.attack.plan import Plan
from bot.framework.reply import Json
from dice_core.combat.attack import AttackRoll
from dice_core.combat.rolled import RolledRound, Strike
from dice_core.creatures.conditions import Save


def json_of(plan: Plan, rolled: RolledRound, hides: bool) -> Json:
    """`hides` keeps the targets' own figures out of it."""

    def result(strike: Strike) -> Json:
        attack_roll = strike.die if isinstance(strike.attack.aim, AttackRoll) else None
        save = strike.die if isinstance(strike.attack.aim, Save) and not hides else None
        d20 = attack_roll or save
        return {
            "natural": d20 and d20.natural,
            "to_hit": attack_roll and attack_roll.total,
            "save": save and save.total,
            "outcome": None if strike.outcome is None else strike.outcome.name.lower(),
            "damage": strike.total,
            "by_type": strike.by_type,
            "saves": [*map(result, strike.saves)],
        }

    names = [target.name or None for target in plan.targets]
    return {
        "results": [
            {"action": plan.actions[each.place].name, "target": names[each.target], **result(each)}
            for each in rolled.strikes
        ],
        "total": sum(each.total for each in rolled.strikes),
        "targets": [
            {
                "name": name,
                "damage": sum(rolled.damage_to(place).values()),
                "by_type": rolled.damage_to(place),
            }
            for place, name in enumerate(names)
        ],
    }
