"""What spells do in a fight. Each is played, or is idle, or else is named among what is left out."""

from collections.abc import Iterator
from dataclasses import replace
from string import capwords

from dice_core.creatures.actions import Action, Cost, Reaction, slot_pool
from dice_core.creatures.creature import Casting, Creature, KnownSpell
from dice_core.creatures.rules import Ability, Edition
from dice_core.creatures.spells.cast import CANTRIP, Cast, Spell, cantrip_dice
from dice_core.creatures.spells.idle import IDLE
from dice_core.creatures.spells.played import LEFT_OUT_IN_2014, SPELLS, SPELLS_OF_2014
from dice_core.text import once_each

HIGHEST_SLOT = 9
_MAGE_ARMOR = 13  # and Dexterity

_OF_2024 = {spell.name.lower(): spell for spell in SPELLS}
_OF_2014 = {key: spell for key, spell in _OF_2024.items() if key not in LEFT_OUT_IN_2014}
_OF_2014 |= {spell.name.lower(): spell for spell in SPELLS_OF_2014}


def with_spells(creature: Creature) -> Creature:
    """The same creature with its spells as actions and reactions, and those left out as `unmodelled`.

    A spell that can take several levels of slot is one action for each, lowest first, all with the
    spell's name. A step that names a spell which is not played is dropped.
    """
    if not creature.casting:
        return creature
    table = _OF_2014 if creature.edition is Edition.SRD_5_1 else _OF_2024
    played: list[Action | Reaction] = []
    unmodelled, idle = list(creature.unmodelled), list(creature.idle)
    for casting in creature.casting:
        for known in casting.spells:
            spell = table.get(_key(known.name))
            variants = list(_variants(spell, known, casting, creature)) if spell else []
            played += variants
            if not (spell and variants):
                name = capwords(known.name) if known.name.islower() else known.name
                (idle if _is_idle(known, creature) else unmodelled).append(name)
            elif not spell.is_whole:
                unmodelled.append(spell.name)
    return replace(
        creature,
        actions=_resolved(
            [*creature.actions, *once_each(each for each in played if isinstance(each, Action))]
        ),
        reactions=creature.reactions + once_each(each for each in played if isinstance(each, Reaction)),
        casting=(),
        unmodelled=once_each(unmodelled),
        idle=once_each(idle),
    )


def _key(name: str) -> str:
    return " ".join(name.lower().split())


def _is_idle(known: KnownSpell, creature: Creature) -> bool:
    key = _key(known.name)
    if key == "shapechange":  # a monster that has it at will can take only a beast's or a person's form
        return not (known.uses_slots or known.costs)
    if key == "mage armor" and creature.modifiers:  # many stat blocks have counted it already
        return (creature.ac or 0) >= _MAGE_ARMOR + creature.modifiers[Ability.DEX.place]
    return key in IDLE and not (creature.edition is Edition.SRD_5_1 and key in LEFT_OUT_IN_2014)


def _variants(
    spell: Spell, known: KnownSpell, casting: Casting, creature: Creature
) -> Iterator[Action | Reaction]:
    for up, costs in _ways_to_cast(spell, known, casting, creature):
        cast = Cast(name=spell.name, dc=casting.dc, to_hit=casting.to_hit, modifier=casting.modifier, up=up)
        effect = spell.effect(cast)
        if isinstance(effect, Reaction):
            yield replace(effect, costs=costs)
        else:
            action, *parts = effect if isinstance(effect, tuple) else (effect,)
            yield replace(action, costs=costs, timing=known.timing or action.timing)
            yield from parts


def _ways_to_cast(
    spell: Spell, known: KnownSpell, casting: Casting, creature: Creature
) -> list[tuple[int, tuple[Cost, ...]]]:
    """How far above its own level each one is, and what it costs."""
    if spell.level == CANTRIP:
        return [(cantrip_dice(casting.level) - 1, known.costs)]
    lowest = max(spell.level, known.level or 0)
    if not known.uses_slots:
        return [(lowest - spell.level, known.costs)]
    pools = {pool.name for pool in creature.pools}
    levels = [level for level in range(lowest, HIGHEST_SLOT + 1) if slot_pool(level) in pools]
    return [(level - spell.level, (*known.costs, Cost(slot_pool(level)))) for level in levels]


def _resolved(actions: list[Action]) -> tuple[Action, ...]:
    """Each step and follow-up names an action exactly. An action that has lost all its steps goes too."""
    names = {_key(action.name): action.name for action in actions}
    kept = []
    for action in actions:
        choices = (once_each(names[key] for key in map(_key, step) if key in names) for step in action.steps)
        steps = tuple(filter(None, choices))
        riders = tuple(replace(each, follow_up=names.get(_key(each.follow_up), "")) for each in action.riders)
        if steps or not action.steps:
            kept.append(replace(action, steps=steps, riders=riders))
    return tuple(kept) if len(kept) == len(actions) else _resolved(kept)
