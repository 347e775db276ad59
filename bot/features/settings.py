"""/settings"""

from bot.framework.command import Command, Context
from bot.framework.reply import Reply
from bot.presentation.text import bold, prose
from dice_core.errors import DiceError
from dice_core.options.types import YesOrNo

BUTTONS = YesOrNo("buttons", "Show Roll again and Odds under each roll")


async def settings(context: Context) -> Reply:
    server_id = context.caller.server_id
    if server_id is None:
        raise DiceError("`/settings` works only in a server that has added Overkill.")
    await context.store.settings.load()
    chosen = context.store.settings.of(server_id)
    if BUTTONS in context.options:
        if not context.caller.manages_server:
            raise DiceError("Changing the server's settings needs the Manage Server permission.")
        chosen = chosen._replace(buttons=context.options[BUTTONS])
        await context.store.settings.put(server_id, chosen)
    state, change = ("on", "no") if chosen.buttons else ("off", "yes")
    return Reply(
        body=[["The buttons under a roll are ", bold(state), " in this server."]],
        notes=[prose(f"Whoever manages the server can change that with `/settings buttons:{change}`.")],
        data=lambda: {"settings": chosen._asdict()},
    )


COMMANDS = (
    Command(
        name="settings",
        summary="See or change how Overkill behaves in this server",
        declared=(BUTTONS,),
        first_is_required=False,
        examples=("/settings", "/settings buttons:no"),
        handler=settings,
        is_private=True,
    ),
)
