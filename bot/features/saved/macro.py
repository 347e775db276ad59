"""/macro"""

from bot.features.saved.commands import SavedCommands
from bot.framework.command import Holds, Option
from bot.framework.request import Saved
from dice_core.notation import expand_macros, parse_rolls


def _check(name: str, text: str, saved: Saved) -> None:
    # A comment needs its `#`, or a macro saved later could turn one of its words into dice.
    parse_rolls(expand_macros(text, saved.macros, within=(name,)), None)


COMMANDS = SavedCommands(
    kind="macro",
    name_holds=Holds.MACRO,
    content=Option("dice", "The roll to save, such as 1d8+4", Holds.FORMULA),
    check=_check,
    summary="Save a roll under a name",
    example=("sword", "1d8+4"),
    use="/roll {}",
).commands()
