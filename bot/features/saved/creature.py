"""/creature"""

from bot.features.combat.combatants import check_creature
from bot.features.saved.commands import SavedCommands
from bot.framework.command import Holds, Option

COMMANDS = SavedCommands(
    kind="creature",
    name_holds=Holds.CREATURE,
    content=Option("stats", "Its attack and defences, such as 2d8+4 bonus:6 hp:59 ac:11", Holds.COMBATANTS),
    check=lambda _name, stats, saved: check_creature(stats, saved),
    summary="Save a hero or a monster, for /kill and /encounter",
    example=("ogre", "2d8+4 bonus:6 hp:59 ac:11"),
    use="/kill 1d8+4 bonus:7 foe:{}",
).commands()
