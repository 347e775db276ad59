"""/creature"""

from bot.features.saved.commands import declare
from bot.features.saved.kind import Draft, Entry, Kind
from dice_core.importers.typed_lines.attack_options import DAMAGE
from dice_core.importers.typed_lines.own_options import OPTIONS
from dice_core.importers.typed_lines.stats import creature_to_store, stats_to_store
from dice_core.options.line import read_options
from dice_core.options.saved import Saved


def _damage_in(stats: str) -> str:
    return read_options(stats, OPTIONS).text(DAMAGE)


def _spell(draft: Draft, saved: Saved) -> str:
    return stats_to_store(draft.text, saved)


COMMANDS, ACTIONS = declare(
    Kind(
        name="creature",
        content=Entry("stats", "Its attack and defences, such as 2d8+4, +6 to hit, 59 hp, AC 11"),
        summary="Save a hero or a monster, for /kill and /encounter",
        example="name:ogre stats:2d8+4, +6 to hit, 59 hp, AC 11",
        use="/kill 1d8+4 +7 to hit vs {}",
        can_be_hidden=True,
        without_options=_damage_in,
        spell=_spell,
        model=creature_to_store,
    )
)
