"""What an attack also does, and the roll leaves to the table."""

from collections.abc import Iterator

from bot.features.attack.plan import Plan
from bot.presentation.text import Detail, Line, Part, Span, code, label
from bot.presentation.wording import counted
from dice_core.combat.d20 import Outcome
from dice_core.combat.left_out import answers_to, attacking_traits
from dice_core.combat.rolled import RolledRound, rolled_riders
from dice_core.creatures.actions import Action, Rider, When
from dice_core.creatures.conditions import PRONE, Affliction, Condition, Ends, Figure, Save
from dice_core.creatures.creature import Trait
from dice_core.creatures.rules import Advantage
from dice_core.importers.sheet.clauses import FATE, WHEN
from dice_core.text import listed, some_of

# The books have no word for these.
_CONDITIONS = {
    Condition.BLURRED: "attacked with disadvantage",
    Condition.DAZED: "unable to take bonus actions",
    Condition.DOOMED: "dead if it drops",
    Condition.EXPOSED: "attacked with advantage",
    Condition.HAMPERED: "at a disadvantage to hit",
    Condition.INSPIRED: "at an advantage to hit",
    Condition.REELING: "unable to take reactions",
    Condition.SILENCED: "unable to cast spells",
    Condition.UNHEALABLE: "unable to regain hit points",
    Condition.WEAKENED: "at a disadvantage with Strength",
}
_FIGURES = {Figure.AC: "AC", Figure.ATTACKS: "hit", Figure.SAVES: "saves", Figure.DAMAGE: "damage"}
# The table knows how a grapple or a fall ends.
_ENDS = {
    Ends.TARGET_START: "its next turn",
    Ends.TARGET_END: "the end of its next turn",
    Ends.SOURCE_START: "the attacker's next turn",
    Ends.SOURCE_END: "the end of the attacker's next turn",
    Ends.DAMAGE: "it takes damage",
    Ends.ATTACKING: "after its next attack",
    Ends.ATTACKED: "after it is next attacked",
    Ends.SAVE_WHEN_HURT: "it saves on being hurt",
    Ends.ESCAPE: "it gets free",
}


def save_words(save: Save) -> str:
    """Such as "DC 13 Con save"."""
    return " ".join(filter(None, [f"DC {save.dc}", (save.ability or "").title(), "save"]))


def effects(plan: Plan, rolled: RolledRound) -> Iterator[Line]:
    """Those of each action that landed, or may have."""
    landed = (each for each in rolled.strikes if each.outcome is None or each.outcome >= Outcome.HIT)
    actions = dict.fromkeys(plan.actions[each.place] for each in landed)
    for action in actions:
        if sure := [*_sure(action)]:
            lead = "On a failed save" if action.save else "Also" if action.to_hit is None else "On a hit"
            whose: list[Part] = [" with ", label(action.name)] if len(set(plan.actions)) > 1 else []
            yield [lead, *whose, ": ", _parted(sure)]


def not_applied(plan: Plan, *, hides: bool) -> Iterator[Line]:
    """What could have changed the roll, by whose it is."""
    attacker, names = plan.who.creature, {action.name for action in plan.actions}
    # Of several riders with one name, the last is the cheapest.
    riders = {
        rider.name or rider: rider
        for action in plan.actions
        for rider in action.riders
        if _is_optional(rider)
    }
    own = [
        *map(_optional_words, riders.values()),
        *plan.skipped,
        *(attacking_traits(attacker) if any(map(_could_use_advantage, plan.actions)) else ()),
        *(f"the rest of {name}" for name in attacker.unmodelled if name in names),
    ]
    if own:
        yield ["Not applied: ", _parted(own)]
    answers = [name for target in plan.targets for name in answers_to(target.creature, plan.actions)]
    if any(defence.has_fortitude and defence.hp is not None for defence in plan.defences):
        answers.append(Trait.UNDEAD_FORTITUDE.value)
    if not hides and (theirs := [*dict.fromkeys(answers)]):
        yield ["Not applied for the target: ", code(some_of(theirs))]


def _sure(action: Action) -> Iterator[str]:
    if action.affliction:
        yield _affliction_words(action.affliction)
    if action.fate:
        yield f"{FATE.write(action.fate)}"
    rolled = [*rolled_riders(action)]
    for rider in action.riders:
        if not _is_optional(rider) and (words := _rider_words(rider, with_damage=rider not in rolled)):
            yield f"{rider.name}, {words}" if rider.name else words


def _is_optional(rider: Rider) -> bool:
    """It costs something, or waits for something that the roll cannot know."""
    return bool(rider.costs) or rider.when not in (When.ALWAYS, When.SNEAK, When.ADVANTAGE)


def _optional_words(rider: Rider) -> str:
    words = " ".join(filter(None, [_rider_words(rider, with_damage=True), WHEN.write(rider.when)]))
    return f"{rider.name} ({words})" if rider.name else words


def _rider_words(rider: Rider, *, with_damage: bool) -> str:
    """Such as "DC 13 Con save or poisoned"."""
    damage = (
        f"{rider.damage} {'instead' if rider.replaces else 'more'}" if with_damage and rider.damage else ""
    )
    harms = [
        damage + (", half on a success" if damage and rider.save and rider.save.halves else ""),
        _affliction_words(rider.affliction) if rider.affliction else "",
        f"the attacker is {_affliction_words(rider.boon)}" if rider.boon else "",
        "its maximum hit points fall by the damage" if rider.drains else "",
        "the attacker regains as much" if rider.feeds else "",
        f"it dies at {rider.slays_up_to} hit points or fewer" if rider.slays_up_to else "",
        "it drops to 0 hit points" if rider.drops else "",
        FATE.write(rider.fate) if rider.fate else "",
        f"then {rider.follow_up}" if rider.follow_up else "",
    ]
    if not (words := listed([each for each in harms if each])):
        return ""
    limits = [f"if {rider.largest.name.title()} or smaller"] if rider.largest else []
    limits += [f"if it has {rider.up_to} hit points or fewer"] if rider.up_to else []
    limits += [f"unless {listed(rider.spares, 'or')}"] if rider.spares else []
    is_rolled = rider.damage and not with_damage
    lead = "" if not rider.save else "if that save fails, " if is_rolled else f"{save_words(rider.save)} or "
    return ", ".join([lead + words, *limits])


def _affliction_words(affliction: Affliction) -> str:
    harms = [_CONDITIONS.get(each, each.value) for each in affliction.conditions]
    harms += [f"{affliction.damage} each turn"] if affliction.damage else []
    harms += [
        f"{'' if each.dice[0] in '+-' else '+'}{each.dice} to {_FIGURES[each.figure]}"
        for each in affliction.shifts
    ]
    ends = [_ENDS[end] for end in affliction.ends if end in _ENDS and affliction != PRONE]
    ends += [f"it makes a {save_words(affliction.repeat)}"] if affliction.repeat else []
    ends += [f"it has had {counted(affliction.turns, 'turn')}"] if affliction.turns else []
    worse = f", and on failing it {_affliction_words(affliction.worsens_to)}" if affliction.worsens_to else ""
    return listed(harms) + (f" until {listed(ends, 'or')}" if ends else "") + worse


def _could_use_advantage(action: Action) -> bool:
    return action.to_hit is not None and action.advantage in (Advantage.NONE, Advantage.WORST_OF_TWO)


def _parted(items: list[str]) -> Detail:
    parts: list[str | Span] = [part for each in items for part in (" · ", label(each))]
    return Detail(parts[1:])
