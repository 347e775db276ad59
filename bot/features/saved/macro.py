"""/macro"""

from bot.features.saved.checking import split_at_dice
from bot.features.saved.commands import declare
from bot.features.saved.kind import Checked, Draft, Entry, Kind
from bot.framework.visibility import visibility_of
from dice_core.notation import spell_macro
from dice_core.options.given import Options
from dice_core.options.saved import Saved


def _check(draft: Draft, saved: Saved) -> Checked:
    secrecy = draft.wish.added_to(Options())
    visibility_of(secrecy, is_private=False)  # refuses a game master who is not named
    dice = spell_macro(draft.key, draft.text, saved.macros, may_be_stored=bool(draft.line))
    return Checked(f"{dice} {secrecy}".rstrip())


COMMANDS, ACTIONS = declare(
    Kind(
        name="macro",
        plural="macros",
        content=Entry("dice", "The roll to save, such as 1d8+4", takes_comment=True),
        summary="Save a roll under a name",
        example="name:sword dice:1d8+4",
        use="/roll {}",
        split=split_at_dice,
        check=_check,
    )
)
