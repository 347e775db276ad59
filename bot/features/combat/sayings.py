"""Ways of asking /kill and /damage that put words in another option than the one that they are for."""

import re

from dice_core.importers.typed_lines.attack_options import DAMAGE, DC
from dice_core.importers.typed_lines.option_types import ABILITY, SAVING_THROW
from dice_core.importers.typed_lines.own_options import SAVE
from dice_core.importers.typed_lines.single import names_a_creature
from dice_core.options.given import Options
from dice_core.options.saved import Saved

_OR, _WITH = (re.compile(rf"\s{word}\s", re.IGNORECASE) for word in ("or", "with"))
_ONLY_AN_ABILITY = re.compile(rf"{ABILITY}(?:\s{SAVING_THROW})?", re.IGNORECASE)


def in_strict_form(options: Options, saved: Saved) -> Options:
    """Reads `ogre or troll`, `troll with fighter 5` and `dc:15 save:dex`."""
    dice, foe = options.text(DAMAGE), options.texts.get("foe", "")
    if (
        not foe
        and len(both := _WITH.split(dice)) == 2
        and all(names_a_creature(each, saved) for each in both)
    ):
        foe, dice = both
    if all(names_a_creature(each, saved) for each in _OR.split(dice)):
        dice = _OR.sub(" | ", dice)
    options = options.changed(dice=dice, foe=_OR.sub("|", foe))
    if DC in options and _ONLY_AN_ABILITY.fullmatch(ability := options.text(SAVE)):
        return options.changed(
            dc="|".join(f"{dc} {ability}" if dc != "-" else dc for dc in options.text(DC).split("|")),
            save=None,
        )
    return options
