from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dice_core.creatures.actions import Action, Aim, Cost, Pool, Reaction, Refill, Rider, Timing, When
from dice_core.creatures.conditions import PRONE, Affliction, Condition, Ends, Save
from dice_core.creatures.creature import Casting, Creature, KnownSpell, Regeneration, Trait
from dice_core.creatures.rules import Ability, Size
from dice_core.errors import DiceError
from dice_core.importers.stat_blocks import Section, with_abilities
from tests.support.playable import check_is_playable

TRAITS, ACTIONS, BONUS, REACTIONS, LEGENDARY, _ = Section
GRUB = Creature(name="Mire Grub", challenge="9", modifiers=(3, 1, 2, 0, 0, 4))
HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage"
CLAW = Action(name="Claw", to_hit=5, damage="1d8+3 slashing")
WEAPONS = [
    (ACTIONS, "Claw", f"{HIT}."),
    (ACTIONS, "Bite", f"{HIT}."),
    (ACTIONS, "Dart", "Ranged Attack Roll: +3, range 20/60 ft. Hit: 3 (1d4 + 1) Piercing damage."),
    (
        ACTIONS,
        "Hiss",
        "Wisdom Saving Throw: DC 12, one creature within 30 feet. Failure: 3 (1d6) Psychic damage.",
    ),
]
STR, CON, WIS = Save(13, Ability.STR), Save(13, Ability.CON), Save(13, Ability.WIS)
HELD = Affliction((Condition.GRAPPLED, Condition.RESTRAINED), (Ends.SOURCE_DOWN,))
STONE = Affliction((Condition.RESTRAINED,), repeat=CON, worsens_to=Affliction((Condition.PETRIFIED,)))


def read(*entries, **options):
    creature = with_abilities(GRUB, entries, **options)
    check_is_playable(creature)
    return creature


def whole(*entries, **options):
    creature = read(*entries, **options)
    assert not creature.unmodelled
    return creature


RIDERS = {
    ", and the target must succeed on a DC 13 Strength saving throw or be knocked prone.": Rider(
        save=STR, affliction=PRONE
    ),
    ". If the target is a Large or smaller creature, it has the Grappled condition (escape DC 13). "
    "While Grappled, the target has the Restrained condition.": Rider(largest=Size.LARGE, affliction=HELD),
    ". The target is grappled (escape DC 13) if it is Small or smaller. Until this grapple ends, "
    "the target is restrained.": Rider(largest=Size.SMALL, affliction=HELD),
    ". The target must make a DC 13 Constitution saving throw, taking 7 (2d6) poison "
    "damage on a failed save, "
    "or half as much damage on a successful one.": Rider(save=replace(CON, halves=True), damage="2d6 poison"),
    ". If the target is a non-Undead creature, it is subjected to the following effect. Constitution Saving "
    "Throw: DC 13. Failure: The target has the Stunned condition until the start of the grub's next turn.": (
        Rider(spares=("undead",), save=CON, affliction=Affliction((Condition.STUNNED,), (Ends.SOURCE_START,)))
    ),
    ". The target must make a DC 13 Constitution saving throw. On a failed save, it is restrained. It must "
    "repeat the saving throw at the end of its next turn. On a failure, it is petrified for 1 day.": Rider(
        save=CON, affliction=STONE
    ),
    ". Constitution Saving Throw: DC 13. First Failure: The target has the Restrained condition and repeats "
    "the save at the end of its next turn. Second Failure: The target has the Petrified condition.": Rider(
        save=CON, affliction=STONE
    ),
    ", or 2 (1d4) slashing damage if the grub is Bloodied.": Rider(
        when=When.BLOODIED, damage="1d4 slashing", replaces=True
    ),
    ", plus 2 (1d4) Fire damage if the attack roll had Advantage.": Rider(
        when=When.ADVANTAGE, damage="1d4 fire"
    ),
    ". If the target is Huge or smaller and the grub moved 20+ feet straight toward it "
    "immediately before the "
    "hit, the target has the Prone condition.": Rider(
        name="Charge", when=When.CHARGING, largest=Size.HUGE, once_a_turn=True, affliction=PRONE
    ),
    ". The target's hit point maximum is reduced by an amount equal to the damage taken.": Rider(drains=True),
}


@pytest.mark.parametrize("words", RIDERS)
def test_riders(words):
    assert whole((ACTIONS, "Claw", HIT + words)).actions == (replace(CLAW, riders=(RIDERS[words],)),)


@pytest.mark.parametrize(
    "words",
    [
        ", and the target is turned into a newt.",
        ", and the grub takes 3 (1d6) fire damage.",
        " plus 3 (1d6) fire damage if the moon is full.",
        ", and the target is blinded or stunned.",
        ". The target is paralyzed. This lasts while the bell rings.",
        ". If the tide is in, nothing happens. The target takes 9 (2d8) cold damage.",
    ],
)
def test_what_is_not_understood_is_named_and_only_the_plain_hit_is_kept(words):
    grub = read((ACTIONS, "Claw", HIT + words))
    assert (grub.actions, grub.unmodelled) == ((CLAW,), ("Claw",))


@pytest.mark.parametrize(
    ("section", "name", "text"),
    [
        (TRAITS, "Odd Luck", "Reality bends around the grub."),
        (TRAITS, "Teleport", "The grub blinks away, and whoever is near takes 3 (1d6) force damage."),
        (TRAITS, "Pack Tactics", "The grub deals more damage with friends."),
        (ACTIONS, "Belch", "Each creature in a 15-foot cone must make a DC 13 Dexterity saving throw."),
        (ACTIONS, "Splash", "The grub soaks a creature, which takes 3 (1d6) cold damage in water."),
        (REACTIONS, "Sting Back", "Each creature within 5 feet of the grub takes 3 (1d6) acid damage."),
    ],
)
def test_an_unknown_ability_is_neither_played_nor_idle(section, name, text):
    assert read((section, name, text)) == replace(GRUB, unmodelled=(name,))


def test_idle_abilities():
    grub = whole(
        (TRAITS, "Good Nose", "The grub has advantage on Wisdom (Perception) checks to find truffles."),
        (TRAITS, "Slick", "While underwater, the grub takes 3 (1d6) less damage."),
        (BONUS, "Scuttle", "The grub moves up to half its Speed without provoking Opportunity Attacks."),
    )
    assert grub == replace(GRUB, idle=("Good Nose", "Slick", "Scuttle"))


ROUTINES = {
    "makes three attacks: one with its bite and two with its claws.": ["Bite Claw Claw"],
    "makes two Claw attacks and uses Hiss if available.": ["Claw Claw Hiss"],
    "makes two attacks, using Claw or Dart in any combination.": ["Claw/Dart Claw/Dart"],
    "makes two melee attacks or two ranged attacks.": ["Claw/Bite Claw/Bite", "Dart Dart"],
    "makes two Claw attacks. It can replace one attack with a use of Hiss.": ["Claw Claw/Hiss"],
    "makes two Claw attacks. It can replace any attack with a Bite attack.": ["Claw/Bite Claw/Bite"],
    "makes three Claw attacks. It can replace two attacks with Hiss.": ["Claw Claw Claw", "Claw Hiss"],
    "makes two melee attacks, only one of which can be a bite.": ["Claw Claw/Bite"],
    "makes one Bite attack, or it uses Hiss twice.": ["Bite", "Hiss Hiss"],
    "attacks twice with its bite.": ["Bite Bite"],
}


def routines(creature):
    return [" ".join(map("/".join, action.steps)) for action in creature.actions if action.steps]


@pytest.mark.parametrize("words", ROUTINES)
def test_multiattacks(words):
    assert routines(whole((ACTIONS, "Multiattack", f"The grub {words}"), *WEAPONS)) == ROUTINES[words]


@pytest.mark.parametrize(
    "words", ["makes two Claw attacks and one Kick attack.", "makes three attacks: two with its claws."]
)
def test_a_multiattack_that_does_not_add_up_is_named(words):
    grub = read((ACTIONS, "Multiattack", f"The grub {words}"), *WEAPONS)
    assert (routines(grub), grub.unmodelled) == (["Claw Claw"], ("Multiattack",))


def test_a_versatile_weapon_takes_a_free_hand():
    staff = (ACTIONS, "Staff", f"{HIT}, or 8 (1d10 + 3) slashing damage if used with two hands.")
    both = (ACTIONS, "Multiattack", "The grub makes one staff attack and one dagger attack.")
    assert whole(staff).actions[0].damage == "1d10+3 slashing"
    assert whole(staff, has_shield=True).actions[0].damage == "1d8+3 slashing"
    assert whole(staff, both, (ACTIONS, "Dagger", HIT)).actions[0].damage == "1d8+3 slashing"


def test_breaths_share_a_pool():
    area = "Each creature in that area must succeed on a DC 13 Constitution saving throw or"
    grub = whole(
        (ACTIONS, "Breath Weapons (Recharge 6)", "The grub uses one of the following breath weapons."),
        (ACTIONS, "Hot Breath", f"The grub exhales in a 90-foot line. {area} take 7 (2d6) fire damage."),
        (ACTIONS, "Foul Breath", f"The grub exhales in a 40-foot cone. {area} be poisoned for 1 minute."),
    )
    assert grub.pools == (Pool("Breath Weapons", 1, Refill.RECHARGE, 6),)
    assert [(each.targets, each.costs) for each in grub.actions] == [
        (n, (Cost("Breath Weapons"),)) for n in (3, 4)
    ]


def test_options_with_no_rule_for_choosing_are_not_played_at_will():
    grub = read(
        (ACTIONS, "Eye Rays", "The grub shoots two of the following rays at random."),
        (ACTIONS, "Death Ray", WEAPONS[-1][2]),
    )
    assert (grub.actions, grub.unmodelled) == ((), ("Eye Rays", "Death Ray"))


def test_a_fright_that_works_once_on_each_target_has_one_use():
    text = (
        "Each creature within 20 feet of the grub must succeed on a DC 13 Wisdom saving throw or become "
        "frightened for 1 minute. If a creature's saving throw is successful or the effect ends for it, the "
        "creature is immune to the grub's Leer for the next 24 hours."
    )
    grub = whole((ACTIONS, "Leer", text))
    assert (grub.pools, grub.actions[0].costs) == ((Pool("Leer", 1, Refill.SHORT_REST),), (Cost("Leer"),))


def test_legendary_actions_and_resistance():
    grub = whole(
        (
            TRAITS,
            "Legendary Resistance (2/Day)",
            "If the grub fails a saving throw, it can choose to succeed instead.",
        ),
        *WEAPONS,
        (LEGENDARY, "", "The grub can take 4 legendary actions."),
        (LEGENDARY, "Bite (Costs 2 Actions)", "The grub makes one bite attack."),
        (
            LEGENDARY,
            "Sneer",
            "The grub uses Hiss. The grub can't take this action again until the start of its next turn.",
        ),
    )
    assert {(pool.name, pool.size, pool.refill) for pool in grub.pools} == {
        ("Legendary Resistance", 2, Refill.LONG_REST),
        ("Legendary Actions", 4, Refill.TURN),
        ("Sneer", 1, Refill.TURN),
    }
    assert {each.steps: each.costs for each in grub.actions if each.timing is Timing.LEGENDARY} == {
        (("Bite",),): (Cost("Legendary Actions", 2),),
        (("Hiss",),): (Cost("Legendary Actions"), Cost("Sneer")),
    }


def test_traits_that_act_by_themselves():
    grub = whole(
        (
            TRAITS,
            "Embers",
            "At the end of each of the grub's turns, each creature within 15 feet of it takes 2 (1d4) fire "
            "damage. A creature that hits the grub with a melee attack takes 3 (1d6) fire damage.",
        ),
        (
            TRAITS,
            "Pop",
            "The grub explodes when it dies. Constitution Saving Throw: DC 13, each creature in a 10-foot "
            "Emanation. Failure: 4 (1d8) Acid damage.",
        ),
    )
    assert grub.actions == (
        Action(name="Embers", timing=Timing.AURA, targets=3, is_area=True, damage="1d4 fire"),
        Action(name="Embers", timing=Timing.RETALIATION, damage="1d6 fire"),
        Action(name="Pop", timing=Timing.DEATH, targets=2, is_area=True, save=CON, damage="1d8 acid"),
    )


def test_a_pounce_is_lent_to_its_attack():
    text = (
        "If the grub moves at least 10 feet straight toward a creature and then hits it "
        "with a claw attack on "
        "the same turn, that target must succeed on a DC 13 Strength saving throw or be "
        "knocked prone. If the "
        "target is prone, the grub can make one bite attack against it as a bonus action."
    )
    pounce = Rider(name="Spring", when=When.CHARGING, save=STR, affliction=PRONE, follow_up="Bite")
    assert whole((TRAITS, "Spring", text), *WEAPONS).actions[0] == replace(CLAW, riders=(pounce,))


def test_a_swallow():
    text = (
        "The grub makes one bite attack against a Small or smaller target it is "
        "grappling. If the attack hits, "
        "the target is swallowed. While swallowed, it takes 5 (2d4) acid damage at the "
        "start of each of its turns."
    )
    inside = Affliction((Condition.SWALLOWED,), (Ends.SOURCE_DOWN,), damage="2d4 acid")
    gulp = replace(CLAW, name="Gulp", needs=When.TARGET_HELD, largest=Size.SMALL, affliction=inside)
    assert whole(*WEAPONS, (ACTIONS, "Gulp", text)).actions[-1] == gulp


def test_regeneration_parry_magic_and_healing():
    grub = whole(
        (
            TRAITS,
            "Knit",
            "The grub regains 7 hit points at the start of its turn. If the grub takes "
            "cold or radiant damage, "
            "this trait doesn't function on the grub's next turn.",
        ),
        (TRAITS, "Runes", "The grub's weapon attacks are magical."),
        (TRAITS, "Spite", "While Bloodied, the grub has Advantage on attack rolls."),
        WEAPONS[0],
        (BONUS, "Mend (2/Day)", "The grub regains 5 (2d4) hit points."),
        (REACTIONS, "Duck", "The grub adds 3 to its AC against one melee attack that would hit it."),
    )
    assert (grub.regeneration, grub.traits) == (Regeneration(7, ("cold", "radiant")), (Trait.BLOODIED_FURY,))
    assert grub.reactions == (Reaction(name="Duck", only_melee=True, ac=3),)
    mend = Action(name="Mend", timing=Timing.BONUS, costs=(Cost("Mend"),), aim=Aim.SELF, healing="2d4")
    assert grub.actions == (replace(CLAW, is_magical=True), mend)


def test_spells_by_the_day_as_a_bonus_action_and_as_a_step():
    grub = whole(
        (ACTIONS, "Multiattack", "The grub makes one Claw attack and uses Spellcasting to cast Shatter."),
        WEAPONS[0],
        (
            ACTIONS,
            "Spellcasting",
            "The grub casts one of the following spells, using Charisma as the spellcasting ability: "
            "At Will: Shatter (level 3 version) 2/Day Each: Cone of Cold",
        ),
        (
            BONUS,
            "Blink (1/Day)",
            "The grub casts Misty Step, using the same spellcasting ability as Spellcasting.",
        ),
    )
    figures = Casting(dc=16, to_hit=8, modifier=4, level=9)  # its challenge gives it a proficiency of 4
    listed = (
        KnownSpell(name="Shatter", level=3),
        KnownSpell(name="Cone of Cold", costs=(Cost("Cone of Cold"),)),
    )
    blink = KnownSpell(name="Misty Step", costs=(Cost("Blink"),), timing=Timing.BONUS)
    assert grub.casting == (replace(figures, spells=listed), replace(figures, spells=(blink,)))
    assert grub.pools == (Pool("Cone of Cold", 2), Pool("Blink", 1))
    assert routines(grub) == ["Claw Shatter"]


PHRASES = sorted(
    {
        phrase
        for text in (*RIDERS, *(f"The grub {each}" for each in ROUTINES), *(text for *_, text in WEAPONS))
        for sentence in text.split(". ")
        for phrase in (f"{sentence.strip('.')}.", *sentence.split(", "))
    }
)
NAMES = [
    "",
    "Claw",
    "Hiss",
    "Multiattack",
    "Claw (Recharge 6)",
    "Spellcasting (1/Day)",
    "Bite (Costs 2 Actions)",
]


@given(
    st.lists(
        st.tuples(
            st.sampled_from(Section),
            st.sampled_from(NAMES) | st.text(max_size=4),
            st.lists(st.sampled_from(PHRASES) | st.text(max_size=3), max_size=5).map(" ".join),
        ),
        max_size=4,
    )
)
@settings(max_examples=300)
def test_any_jumble_of_clauses_gives_a_playable_creature_or_a_refusal(entries):
    with suppress(DiceError):
        read(*WEAPONS, *entries)
