"""/privacy"""

import json

from bot.framework import values
from bot.framework.command import Command, Option, Session
from bot.framework.reply import Action, File, Reply, bold, prose
from bot.framework.request import Request
from bot.presentation.wording import counted
from bot.settings import load_settings


async def act(request: Request, session: Session) -> Reply:
    user_id = session.caller.user_id
    action = values.choice("action", request.options.get("action", "show"), ("show", "export", "delete"))
    is_confirmed = values.yes_or_no("confirm", request.options.get("confirm", "no"))
    if action == "export":
        held = await session.store.about(user_id)
        content = json.dumps(held, indent=1, ensure_ascii=False).encode()
        return Reply(
            body=["This is all that is stored about you."],
            download=File("my-data.json", content),
            data=lambda: held,
        )
    if action == "delete" and is_confirmed:
        await session.store.forget(user_id)
        return Reply(body=["Everything stored about you is deleted."], data=lambda: {"deleted": True})
    if action == "delete":
        line = "/privacy action:delete confirm:yes"
        return Reply(
            body=[
                "This deletes your macros, creatures, dice counts and secret rolls, for good.",
                prose(f"To go ahead: `{line}`"),
            ],
            actions=[Action("Yes, delete it all", line)],
            data=lambda: {"deleted": False},
        )
    return _notice()


def _notice() -> Reply:
    settings = load_settings()
    button_time = counted(settings.button_days, "day")
    server_time = counted(settings.removed_server_days, "day")
    return Reply(
        body=[
            [bold("Overkill stores, under your Discord id:")],
            "• The macros and creatures that you save.",
            "• How often each face has come up for you, in each server. Secret rolls are not counted.",
            f"• Secret answers, tables and long lines that a button needs, for {button_time}.",
            "• Your last few rolls, for autocomplete, until the bot restarts.",
            "It cannot read your messages, keeps no uploads, and shares nothing. "
            f"A server's data goes {server_time} after the bot is removed from it.",
            prose("`/privacy action:export` gives you a copy, and `/privacy action:delete` deletes it."),
        ],
        actions=[
            Action("Export my data", "/privacy action:export"),
            Action("Delete my data", "/privacy action:delete"),
        ],
    )


COMMANDS = (
    Command(
        name="privacy",
        summary="See what is stored about you, export it or delete it",
        declared=(
            Option(
                "action", "show (the default), export or delete", suggestions=("show", "export", "delete")
            ),
            Option("confirm", "yes: delete without asking again", suggestions=("yes",)),
        ),
        first_is_required=False,
        examples=("/privacy", "/privacy action:export"),
        act=act,
        is_private=True,
    ),
)
