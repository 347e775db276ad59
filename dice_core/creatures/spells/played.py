"""The spells that fights play, with the figures of SRD 5.2.1, and of SRD 5.1 where they differ.

A wall or a cloud does its damage once, since with no map everyone can walk out of it.
"""

from dice_core.creatures.abilities import CON, DEX, INT, STR, WIS
from dice_core.creatures.actions import Action, Aim, Fate, Reaction, Rider, Timing
from dice_core.creatures.conditions import Affliction, Condition, Ends, Figure, Save, Shift
from dice_core.creatures.rules import Advantage
from dice_core.creatures.spells.cast import CANTRIP, NOT_HUMANOID, Cast, Spell, area, sustained, until

_UNLIVING = ("construct", "undead")
_WALL = area("line", 60)
_MOCKED = until(Condition.HAMPERED, Ends.ATTACKING, Ends.TARGET_END)


def _once_more(damage: str) -> Affliction:
    """Damage on the target's next turn."""
    return Affliction(ends=(Ends.TARGET_END,), damage=damage)


def _acid_arrow(c: Cast) -> Action:
    dice = f"{4 + c.up}d4"
    return c.ranged(f"{dice} acid", miss=f"({dice}/2) acid", affliction=_once_more(f"{2 + c.up}d4 acid"))


def _charm(c: Cast, spares: tuple[str, ...] = ()) -> Action:
    charmed = until(Condition.CHARMED, Ends.DAMAGE)
    return c.save(WIS, affliction=charmed, targets=1 + c.up, advantage=Advantage.BEST_OF_TWO, spares=spares)


def _befriend(c: Cast) -> Action:
    others = ("humanoid", *(kind for kind in NOT_HUMANOID if kind != "beast"))
    return c.save(WIS, affliction=until(Condition.CHARMED, Ends.DAMAGE), targets=1 + c.up, spares=others)


def _command(c: Cast, spares: tuple[str, ...] = ()) -> Action:
    """The word is "halt"."""
    halted = until(Condition.INCAPACITATED, Ends.TARGET_END)
    return c.save(WIS, affliction=halted, targets=1 + c.up, spares=spares)


def _heat_metal(c: Cast) -> Action:
    """Every humanoid is taken to wear some metal, and nobody else."""
    flinch = Rider(save=Save(c.dc, CON), affliction=until(Condition.HAMPERED, Ends.SOURCE_START))
    return c.lands(
        damage=f"{2 + c.up}d8 fire", riders=(flinch,), spares=NOT_HUMANOID, **sustained(Timing.BONUS)
    )


def _ice_knife(c: Cast) -> tuple[Action, ...]:
    burst = c.save(DEX, f"{2 + c.up}d6 cold", **area("sphere", 5))
    return c.in_steps(("Shard", c.ranged("1d10 piercing")), (f"Burst at Level {1 + c.up}", burst))


def _nightmare(c: Cast, condition: Condition) -> Affliction:
    """A failed save at the end of one turn brings the damage at the start of the next."""
    ends, repeat = (Ends.SOURCE_DOWN,), Save(c.dc, WIS)
    hurting = Affliction((condition,), ends, repeat, damage=f"{4 + c.up}d10 psychic")
    return Affliction((condition,), ends, repeat, worsens_to=hurting)


def _sleep(c: Cast) -> Action:
    ends = (Ends.DAMAGE, Ends.SOURCE_DOWN)
    # Exhaustion does nothing in a fight. It comes first so that whatever is immune to it stays awake.
    drowsy = (Condition.EXHAUSTION, Condition.INCAPACITATED)
    affliction = Affliction(drowsy, ends, Save(c.dc, WIS), until(Condition.UNCONSCIOUS, *ends))
    return c.save(WIS, affliction=affliction, **area("sphere", 5))


def _until_saved(c: Cast, condition: Condition) -> Affliction:
    return Affliction((condition,), repeat=Save(c.dc, CON))


_ENTANGLED = until(Condition.RESTRAINED, Ends.ESCAPE, Ends.SOURCE_DOWN)
_ENTRANCED = Affliction((Condition.CHARMED, Condition.INCAPACITATED), (Ends.DAMAGE, Ends.SOURCE_DOWN))
_LIT = until(Condition.EXPOSED, Ends.ATTACKED, Ends.SOURCE_END)
_OUTLINED = until(Condition.EXPOSED, Ends.SOURCE_DOWN)
_BLESSING = (Shift(Figure.ATTACKS, "1d4"), Shift(Figure.SAVES, "1d4"))
_LESSER_ILLS = (Condition.BLINDED, Condition.DEAFENED, Condition.PARALYZED, Condition.POISONED)
_SLAYS = (Rider(slays_up_to=100),)

# fmt: off
SPELLS = (
    Spell("Acid Splash", CANTRIP, lambda c: c.save(DEX, f"{1 + c.up}d6 acid", **area("sphere", 5))),
    Spell("Chill Touch", CANTRIP, lambda c: c.melee(
        f"{1 + c.up}d10 necrotic", affliction=until(Condition.UNHEALABLE, Ends.SOURCE_END))),
    Spell("Eldritch Blast", CANTRIP, lambda c: c.beams(1 + c.up, "1d10 force")),
    Spell("Fire Bolt", CANTRIP, lambda c: c.ranged(f"{1 + c.up}d10 fire")),
    Spell("Poison Spray", CANTRIP, lambda c: c.ranged(f"{1 + c.up}d12 poison")),
    Spell("Produce Flame", CANTRIP, lambda c: c.ranged(f"{1 + c.up}d8 fire")),
    Spell("Ray of Frost", CANTRIP, lambda c: c.ranged(f"{1 + c.up}d8 cold")),
    Spell("Sacred Flame", CANTRIP, lambda c: c.save(DEX, f"{1 + c.up}d8 radiant")),
    Spell("Shocking Grasp", CANTRIP, lambda c: c.melee(f"{1 + c.up}d8 lightning")),
    Spell("Starry Wisp", CANTRIP, lambda c: c.ranged(f"{1 + c.up}d8 radiant")),
    Spell("Vicious Mockery", CANTRIP, lambda c: c.save(WIS, f"{1 + c.up}d6 psychic", affliction=_MOCKED)),

    Spell("Animal Friendship", 1, _befriend),
    Spell("Bless", 1, lambda c: c.boosts(*_BLESSING, aim=Aim.ALLY, targets=3 + c.up)),
    Spell("Burning Hands", 1, lambda c: c.half(DEX, f"{3 + c.up}d6 fire", **area("cone", 15))),
    Spell("Charm Person", 1, lambda c: _charm(c, NOT_HUMANOID)),
    Spell("Command", 1, _command),
    Spell("Cure Wounds", 1, lambda c: c.heals(f"{2 + 2 * c.up}d8")),
    Spell("Dissonant Whispers", 1, lambda c: c.half(WIS, f"{3 + c.up}d6 psychic")),
    Spell("Entangle", 1, lambda c: c.save(STR, affliction=_ENTANGLED, **area("square", 20))),
    Spell("Faerie Fire", 1, lambda c: c.save(DEX, affliction=_OUTLINED, **area("cube", 20))),
    Spell("Guiding Bolt", 1, lambda c: c.ranged(f"{4 + c.up}d6 radiant", affliction=_LIT)),
    Spell("Healing Word", 1, lambda c: c.heals(f"{2 + 2 * c.up}d4", timing=Timing.BONUS)),
    Spell("Ice Knife", 1, _ice_knife),
    Spell("Inflict Wounds", 1, lambda c: c.half(CON, f"{2 + c.up}d10 necrotic")),
    Spell("Magic Missile", 1, lambda c: c.lands(damage=f"{3 + c.up}d4+{3 + c.up} force", is_ranged=True)),
    Spell("Ray of Sickness", 1, lambda c: c.ranged(
        f"{2 + c.up}d8 poison", affliction=until(Condition.POISONED, Ends.SOURCE_END))),
    Spell("Shield", 1, lambda c: Reaction(name=c.name, ac=5, lasts=True)),
    Spell("Shield of Faith", 1, lambda c: c.boosts(Shift(Figure.AC, "2"), aim=Aim.SELF, timing=Timing.BONUS)),
    Spell("Sleep", 1, _sleep),
    Spell("Thunderwave", 1, lambda c: c.half(CON, f"{2 + c.up}d8 thunder", **area("cube", 15))),

    Spell("Acid Arrow", 2, _acid_arrow),
    Spell("Blindness/Deafness", 2, lambda c: c.save(
        CON, affliction=_until_saved(c, Condition.BLINDED), targets=1 + c.up)),
    Spell("Blur", 2, lambda c: c.on_itself(Condition.BLURRED)),
    Spell("Heat Metal", 2, _heat_metal),
    Spell("Hold Person", 2, lambda c: c.holds(
        WIS, Condition.PARALYZED, targets=1 + c.up, spares=NOT_HUMANOID)),
    Spell("Invisibility", 2, lambda c: c.on_itself(Condition.INVISIBLE, Ends.ATTACKING)),
    Spell("Lesser Restoration", 2, lambda c: c.lands(aim=Aim.ALLY, cures=_LESSER_ILLS, timing=Timing.BONUS)),
    Spell("Mind Spike", 2, lambda c: c.half(WIS, f"{3 + c.up}d8 psychic")),
    Spell("Moonbeam", 2, lambda c: c.half(
        CON, f"{2 + c.up}d10 radiant", **area("cylinder", 5), **sustained(Timing.ACTION))),
    Spell("Scorching Ray", 2, lambda c: c.beams(3 + c.up, "2d6 fire")),
    Spell("Shatter", 2, lambda c: c.half(CON, f"{3 + c.up}d8 thunder", **area("sphere", 10))),
    Spell("Spiritual Weapon", 2, lambda c: c.melee(
        c.with_modifier(f"{1 + c.up}d8") + " force", timing=Timing.BONUS, **sustained(Timing.BONUS))),
    Spell("Web", 2, lambda c: c.save(DEX, affliction=_ENTANGLED, **area("cube", 20))),

    Spell("Call Lightning", 3, lambda c: c.half(
        DEX, f"{3 + c.up}d10 lightning", **area("sphere", 5), **sustained(Timing.ACTION))),
    Spell("Counterspell", 3, lambda c: Reaction(name=c.name, counters=c.dc)),
    # Whoever flees does nothing else, and is taken to be out of sight by the end of each turn.
    Spell("Fear", 3, lambda c: c.holds(
        WIS, Condition.FRIGHTENED, Condition.INCAPACITATED, **area("cone", 30))),
    Spell("Fireball", 3, lambda c: c.half(DEX, f"{8 + c.up}d6 fire", **area("sphere", 20))),
    Spell("Hypnotic Pattern", 3, lambda c: c.save(WIS, affliction=_ENTRANCED, **area("cube", 30))),
    Spell("Lightning Bolt", 3, lambda c: c.half(DEX, f"{8 + c.up}d6 lightning", **area("line", 100))),
    Spell("Mass Healing Word", 3, lambda c: c.heals(f"{2 + c.up}d4", targets=6, timing=Timing.BONUS)),
    Spell("Slow", 3, lambda c: c.holds(WIS, Condition.SLOWED, targets=6), is_whole=False),
    Spell("Spirit Guardians", 3, lambda c: c.half(
        WIS, f"{3 + c.up}d8 radiant", **area("emanation", 15), **sustained(Timing.AURA))),

    Spell("Blight", 4, lambda c: c.half(CON, f"{8 + c.up}d8 necrotic")),
    Spell("Charm Monster", 4, _charm),
    Spell("Greater Invisibility", 4, lambda c: c.on_itself(Condition.INVISIBLE)),
    Spell("Ice Storm", 4, lambda c: c.half(
        DEX, f"{2 + c.up}d10 bludgeoning + 4d6 cold", **area("cylinder", 20))),
    Spell("Phantasmal Killer", 4, lambda c: c.half(
        WIS, f"{4 + c.up}d10 psychic", affliction=_nightmare(c, Condition.HAMPERED))),
    Spell("Vitriolic Sphere", 4, lambda c: c.half(
        DEX, f"{10 + 2 * c.up}d4 acid", affliction=_once_more("5d4 acid"), **area("sphere", 20))),
    Spell("Wall of Fire", 4, lambda c: c.half(DEX, f"{5 + c.up}d8 fire", **_WALL)),

    Spell("Cloudkill", 5, lambda c: c.half(CON, f"{5 + c.up}d8 poison", **area("sphere", 20))),
    Spell("Cone of Cold", 5, lambda c: c.half(CON, f"{8 + c.up}d8 cold", **area("cone", 60))),
    Spell("Flame Strike", 5, lambda c: c.half(
        DEX, f"{5 + c.up}d6 fire + {5 + c.up}d6 radiant", **area("cylinder", 10))),
    Spell("Greater Restoration", 5, lambda c: c.lands(
        aim=Aim.ALLY, cures=(Condition.CHARMED, Condition.DOOMED))),
    Spell("Hold Monster", 5, lambda c: c.holds(WIS, Condition.PARALYZED, targets=1 + c.up)),
    Spell("Insect Plague", 5, lambda c: c.half(CON, f"{4 + c.up}d10 piercing", **area("sphere", 20))),
    Spell("Mass Cure Wounds", 5, lambda c: c.heals(f"{5 + c.up}d8", targets=6)),
    Spell("Modify Memory", 5, lambda c: c.save(WIS, affliction=_ENTRANCED, advantage=Advantage.BEST_OF_TWO)),

    Spell("Blade Barrier", 6, lambda c: c.half(DEX, "6d10 force", **area("line", 100))),
    Spell("Chain Lightning", 6, lambda c: c.half(DEX, "10d8 lightning", targets=4 + c.up)),
    Spell("Circle of Death", 6, lambda c: c.half(CON, f"{8 + 2 * c.up}d8 necrotic", **area("sphere", 60))),
    Spell("Disintegrate", 6, lambda c: c.save(DEX, f"{10 + 3 * c.up}d6+40 force", fate=Fate.DEAD)),
    Spell("Freezing Sphere", 6, lambda c: c.half(CON, f"{10 + c.up}d6 cold", **area("sphere", 60))),
    Spell("Harm", 6, lambda c: c.half(CON, "14d6 necrotic", riders=(Rider(drains=True),))),
    Spell("Heal", 6, lambda c: c.lands(aim=Aim.ALLY, healing=f"{70 + 10 * c.up}")),
    Spell("Wall of Ice", 6, lambda c: c.half(DEX, f"{10 + 2 * c.up}d6 cold", **_WALL)),

    Spell("Finger of Death", 7, lambda c: c.half(CON, "7d8+30 necrotic")),
    # Its ten cubes cover about as much ground as one of 30 feet.
    Spell("Fire Storm", 7, lambda c: c.half(DEX, "7d10 fire", **area("cube", 30))),

    Spell("Befuddlement", 8, lambda c: c.half(INT, "10d12 psychic"), is_whole=False),
    Spell("Power Word Stun", 8, lambda c: c.lands(
        riders=(Rider(up_to=150, affliction=_until_saved(c, Condition.STUNNED)),))),
    Spell("Sunburst", 8, lambda c: c.half(
        CON, "12d6 radiant", affliction=_until_saved(c, Condition.BLINDED), **area("sphere", 60))),

    Spell("Meteor Swarm", 9, lambda c: c.half(DEX, "20d6 fire + 20d6 bludgeoning", **area("sphere", 40))),
    Spell("Power Word Kill", 9, lambda c: c.lands(damage="12d12 psychic", riders=_SLAYS)),
)

SPELLS_OF_2014 = (
    Spell("Chill Touch", CANTRIP, lambda c: c.ranged(
        f"{1 + c.up}d8 necrotic", affliction=until(Condition.UNHEALABLE, Ends.SOURCE_START))),
    Spell("Poison Spray", CANTRIP, lambda c: c.save(CON, f"{1 + c.up}d12 poison")),
    Spell("Vicious Mockery", CANTRIP, lambda c: c.save(WIS, f"{1 + c.up}d4 psychic", affliction=_MOCKED)),
    Spell("Command", 1, lambda c: _command(c, ("undead",))),
    Spell("Cure Wounds", 1, lambda c: c.heals(f"{1 + c.up}d8", spares=_UNLIVING)),
    Spell("Healing Word", 1, lambda c: c.heals(f"{1 + c.up}d4", timing=Timing.BONUS, spares=_UNLIVING)),
    Spell("Inflict Wounds", 1, lambda c: c.melee(f"{3 + c.up}d10 necrotic")),
    Spell("Spiritual Weapon", 2, lambda c: c.melee(
        c.with_modifier(f"{1 + c.up // 2}d8") + " force", timing=Timing.BONUS, again=Timing.BONUS)),
    Spell("Lesser Restoration", 2, lambda c: c.lands(aim=Aim.ALLY, cures=_LESSER_ILLS)),
    Spell("Mass Healing Word", 3, lambda c: c.heals(
        f"{1 + c.up}d4", targets=6, timing=Timing.BONUS, spares=_UNLIVING)),
    Spell("Blight", 4, lambda c: c.half(CON, f"{8 + c.up}d8 necrotic", spares=_UNLIVING)),
    Spell("Ice Storm", 4, lambda c: c.half(
        DEX, f"{2 + c.up}d8 bludgeoning + 4d6 cold", **area("cylinder", 20))),
    Spell("Phantasmal Killer", 4, lambda c: c.save(WIS, affliction=_nightmare(c, Condition.FRIGHTENED))),
    Spell("Flame Strike", 5, lambda c: c.half(
        DEX, f"4d6 fire + {4 + c.up}d6 radiant", **area("cylinder", 10))),
    Spell("Hold Monster", 5, lambda c: c.holds(
        WIS, Condition.PARALYZED, targets=1 + c.up, spares=("undead",))),
    Spell("Mass Cure Wounds", 5, lambda c: c.heals(f"{3 + c.up}d8", targets=6, spares=_UNLIVING)),
    Spell("Blade Barrier", 6, lambda c: c.half(DEX, "6d10 slashing", **area("line", 100))),
    Spell("Circle of Death", 6, lambda c: c.half(CON, f"{8 + 2 * c.up}d6 necrotic", **area("sphere", 60))),
    Spell("Heal", 6, lambda c: c.lands(aim=Aim.ALLY, healing=f"{70 + 10 * c.up}", spares=_UNLIVING)),
    Spell("Power Word Kill", 9, lambda c: c.lands(riders=_SLAYS)),
)
# fmt: on

# Sleep spends a pool of hit points there, Counterspell goes by levels, and Plane Shift can banish an enemy.
LEFT_OUT_IN_2014 = frozenset({"sleep", "counterspell", "plane shift"})
