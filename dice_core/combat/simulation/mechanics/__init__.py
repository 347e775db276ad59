"""The rules beyond hitting and hurting. To add one, write a `Mechanic` and list it here."""

from dice_core.combat.simulation.lineup import Lineup
from dice_core.combat.simulation.mechanics import holds, saves, triggers
from dice_core.combat.simulation.mechanics.absorption import Absorption
from dice_core.combat.simulation.mechanics.advantage import AttackAdvantage, Commanding
from dice_core.combat.simulation.mechanics.afflictions import Afflictions
from dice_core.combat.simulation.mechanics.conditions import Conditions
from dice_core.combat.simulation.mechanics.counterspell import Counterspell
from dice_core.combat.simulation.mechanics.death_saves import DeathSaves
from dice_core.combat.simulation.mechanics.fates import Fates
from dice_core.combat.simulation.mechanics.last_stands import Relentless, UndeadFortitude
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.combat.simulation.mechanics.pools import Refills
from dice_core.combat.simulation.mechanics.reactions import Reactions
from dice_core.combat.simulation.mechanics.regeneration import Regenerating
from dice_core.combat.simulation.mechanics.riders import Riders
from dice_core.combat.simulation.mechanics.shifts import Shifts
from dice_core.combat.simulation.mechanics.sustaining import Sustaining

# At each hook they are called in this order. So a parry comes before a smite is spent, and damage is
# halved before anyone asks whether it kills.
MECHANICS: tuple[type[Mechanic], ...] = (
    Refills,
    Regenerating,
    AttackAdvantage,
    Commanding,
    saves.MagicResistance,
    saves.Resolves,
    Shifts,
    holds.SureHits,
    Counterspell,
    Reactions,
    Conditions,
    saves.Immunizing,
    saves.LegendaryResistance,
    saves.Evasion,
    UndeadFortitude,
    Relentless,
    DeathSaves,
    Fates,
    Afflictions,
    holds.Occupation,
    holds.Regurgitations,
    Sustaining,
    Absorption,
    Riders,
    triggers.Retaliation,
    triggers.Ripostes,
    triggers.Rampages,
    triggers.DeathBursts,
    triggers.Auras,
    triggers.LegendaryActions,
)


def mechanics_for(lineup: Lineup) -> list[type[Mechanic]]:
    """Those that anyone in this fight has."""
    return [
        each for each in MECHANICS if any(each.is_had_by(fighter.creature) for fighter in lineup.fighters)
    ]
