import pytest

from dice_core.creatures.actions import Action, Aim, Cost, Pool, Reaction, Timing, slot_pool
from dice_core.creatures.conditions import Affliction, Condition, Ends, Save
from dice_core.creatures.creature import Casting, Creature, KnownSpell
from dice_core.creatures.damage import MIXED, UNTYPED, read_damage
from dice_core.creatures.rules import Ability, Edition
from dice_core.creatures.spells import with_spells
from dice_core.creatures.spells.idle import IDLE
from dice_core.creatures.spells.played import SPELLS, SPELLS_OF_2014

OLD, NEW = Edition


def caster(*spells, edition=NEW, level=1, slots=(), **fields):
    known = tuple(KnownSpell(name=each) if isinstance(each, str) else each for each in spells)
    casting = Casting(dc=15, to_hit=7, modifier=4, level=level, spells=known)
    pools = tuple(Pool(slot_pool(slot)) for slot in slots)
    return with_spells(Creature(edition=edition, casting=(casting,), pools=pools, **fields))


@pytest.mark.parametrize(
    ("name", "level", "edition", "dice"),
    [
        ("Fireball", None, NEW, "8d6 fire"),
        ("Fireball", 5, OLD, "10d6 fire"),
        ("Magic Missile", 4, NEW, "6d4+6 force"),
        ("Cure Wounds", 3, NEW, "6d8+4"),
        ("Cure Wounds", 3, OLD, "3d8+4"),
        ("Healing Word", None, None, "2d4+4"),
        ("Flame Strike", 6, NEW, "6d6 fire + 6d6 radiant"),
        ("Flame Strike", 6, OLD, "4d6 fire + 5d6 radiant"),
        ("Ice Storm", 5, NEW, "3d10 bludgeoning + 4d6 cold"),
        ("Disintegrate", 7, OLD, "13d6+40 force"),
        ("Spiritual Weapon", 3, OLD, "1d8+4 force"),
        ("Heal", 8, NEW, "90"),
    ],
)
def test_dice_follow_the_level_and_the_edition(name, level, edition, dice):
    (action,) = caster(KnownSpell(name=name, level=level), edition=edition).actions
    assert (action.damage or action.healing) == dice


@pytest.mark.parametrize(("level", "dice"), [(1, 1), (4, 1), (5, 2), (10, 2), (11, 3), (16, 3), (17, 4)])
def test_cantrips_grow_with_the_caster(level, dice):
    bolt, blast, _ = caster("fire bolt", "ELDRITCH  BLAST", level=level).actions
    assert (bolt.name, bolt.to_hit, bolt.damage) == ("Fire Bolt", 7, f"{dice}d10 fire")
    assert len(blast.steps) == dice


def test_each_slot_is_a_variant_with_the_spells_name_and_rays_share_one_part():
    actions = caster(KnownSpell(name="Scorching Ray", uses_slots=True), slots=(1, 2, 4)).actions
    spells = [(each.costs, len(each.steps)) for each in actions if each.name == "Scorching Ray"]
    assert spells == [((Cost("Slot 2"),), 3), ((Cost("Slot 4"),), 5)]
    (beam,) = (each for each in actions if each.timing is Timing.PART)
    assert (actions[0].steps[0], beam.damage, beam.costs) == ((beam.name,), "2d6 fire", ())


def test_shield_is_a_reaction_from_the_lowest_slot_up():
    shields = caster(KnownSpell(name="shield", uses_slots=True), slots=(1, 2)).reactions
    assert shields == tuple(
        Reaction(name="Shield", costs=(Cost(f"Slot {n}"),), ac=5, lasts=True) for n in (1, 2)
    )


def test_hold_person_takes_concentration_and_holds_only_humanoids():
    (action,) = caster(KnownSpell(name="Hold Person", level=3)).actions
    save = Save(15, Ability.WIS)
    assert (action.save, action.targets) == (save, 2)
    assert action.affliction == Affliction((Condition.PARALYZED,), (Ends.SOURCE_DOWN,), save)
    assert "giant" in action.spares and "humanoid" not in action.spares


def test_a_stat_block_can_set_the_cost_and_the_timing():
    known = KnownSpell(name="Cure Wounds", costs=(Cost("Aid"),), timing=Timing.BONUS)
    (action,) = caster(known).actions
    assert (action.costs, action.timing, action.aim) == ((Cost("Aid"),), Timing.BONUS, Aim.ALLY)


def test_whatever_is_not_played_in_full_is_named():
    no_slot = KnownSpell(name="Fireball", uses_slots=True)
    creature = caster("detect magic", "haste", "Zap of Doom", "Slow", no_slot, "Haste")
    assert creature.idle == ("Detect Magic",)
    assert creature.unmodelled == ("Haste", "Zap of Doom", "Slow", "Fireball")
    assert caster("Sleep", "Plane Shift", edition=OLD).unmodelled == ("Sleep", "Plane Shift")
    assert caster("Sleep", "Plane Shift").unmodelled == ()


@pytest.mark.parametrize(("ac", "unmodelled"), [(12, ("Mage Armor",)), (15, ())])
def test_mage_armor_is_left_out_unless_the_armour_class_counts_it(ac, unmodelled):
    assert caster("Mage Armor", ac=ac, modifiers=(0, 2, 0, 0, 0, 0)).unmodelled == unmodelled


def test_shapechange_is_only_a_disguise_when_it_is_at_will():
    assert caster("Shapechange").idle == ("Shapechange",)
    assert caster(KnownSpell(name="Shapechange", uses_slots=True), slots=(9,)).unmodelled == ("Shapechange",)


def test_steps_name_only_what_is_played():
    actions = (
        Action(name="Multiattack", steps=(("Rend",), ("Rend", "fire bolt", "Haste"), ("Vanish",))),
        Action(name="Vanish", steps=(("Misty Step",),)),
        Action(name="Rend", to_hit=5, damage="1d6"),
    )
    creature = caster("Fire Bolt", "Haste", "Misty Step", actions=actions)
    assert [action.name for action in creature.actions] == ["Multiattack", "Rend", "Fire Bolt"]
    assert creature.actions[0].steps == (("Rend",), ("Rend", "Fire Bolt"))


@pytest.mark.parametrize("edition", Edition)
def test_every_spell_is_magical_and_has_typed_dice_at_every_level(edition):
    known = [KnownSpell(name=spell.name, uses_slots=True) for spell in SPELLS]
    creature = caster(*known, edition=edition, level=20, slots=range(1, 10))
    assert not creature.casting and with_spells(creature) == creature
    for action in creature.actions:
        assert action.is_spell and action.is_magical
        read_damage(action.healing)
        for dice in (action.damage, action.miss, action.affliction.damage if action.affliction else ""):
            assert not {part.type for part in read_damage(dice)} & {UNTYPED, MIXED}, action


def test_the_tables_agree():
    levels = {spell.name: spell.level for spell in SPELLS}
    assert len(levels) == len(SPELLS)
    assert all(levels[spell.name] == spell.level for spell in SPELLS_OF_2014)
    assert not IDLE & set(map(str.lower, levels))
