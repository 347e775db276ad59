"""Secret answers: storing one as it was shown, telling a game master of it, and opening or revealing it."""

import json
from dataclasses import replace
from typing import NamedTuple

from bot.errors import StorageError
from bot.framework.catalog import EXPIRED
from bot.framework.command import Action, Context
from bot.framework.reply import File, Picture, Reply, StoredKey, Tone
from bot.framework.visibility import GM, Visibility
from bot.presentation.text import Line, Part, Rendered, SmallPrint, Span, Style, person
from bot.storage.records import ButtonState, StateKind
from dice_core.errors import DiceError

_FORCED_PRIVATE = "Discord would not let me post in this channel"


class Post(NamedTuple):
    """One message of an answer."""

    reply: Reply
    notify: int | None = None  # makes it a public notice, which pings this person
    if_unseen: Line = ""  # what to tell the caller if it could not be made public


async def posts_for(reply: Reply, context: Context) -> list[Post]:
    """The messages that show a rendered reply to its audience, and to nobody else."""
    visibility, roller = context.visibility, person(context.caller.user_id)
    if visibility in (Visibility.PUBLIC, Visibility.PRIVATE) or reply.download:
        is_reveal = context.press.action == _REVEAL.id
        return [Post(reply, if_unseen=f"{_FORCED_PRIVATE}, so nobody else has seen it." if is_reveal else "")]
    gm_id = context.options.get(GM)
    try:
        key = await _store(reply, context, gm_id)
    except StorageError as error:
        if visibility is Visibility.BLIND:
            return [Post(Reply(body=[f"The blind roll was not made. {error.reason}"], tone=Tone.REFUSAL))]
        note = "The database cannot be used just now, so only you can see this, and it cannot be revealed."
        return [Post(replace(reply, notes=[note]))]
    own = replace(reply, controls=[*reply.controls, _REVEAL.button("Reveal", key)])
    if gm_id is None:
        return [Post(own)]
    gm, kind = person(gm_id), "blind" if visibility is Visibility.BLIND else "secret"
    if visibility is Visibility.BLIND:
        own = Reply(body=[["You rolled blind. Only ", gm, " can see the result."]])
    notice = Reply(
        body=[[roller, f" made a {kind} roll for ", gm, "."]], controls=[_OPEN.button("Show me", key)]
    )
    return [Post(own), Post(notice, gm_id, [f"{_FORCED_PRIVATE}, so that roll did not reach ", gm, "."])]


async def _store(reply: Reply, context: Context, gm_id: int | None) -> StoredKey:
    picture = reply.chart if isinstance(reply.chart, Picture) else None
    secret = {
        "text": "\n".join(block.text for block in reply.body if isinstance(block, Rendered)),
        "alt_text": picture.description if picture else "",
        "tone": reply.tone,
    }
    kind = StateKind.SECRET_ANSWER if reply.thrown is None else StateKind.SECRET_ROLL
    return StoredKey(
        await context.store.button_states.keep(
            context.caller,
            json.dumps(secret),
            picture.png if picture else None,
            kind=StateKind.BLIND_ROLL if context.visibility is Visibility.BLIND else kind,
            guest_id=gm_id,
        )
    )


async def _open(context: Context) -> Reply:
    stored = _permitted(context)
    reply = await _restored(stored, [person(stored.owner_id), " rolled this "], context)
    return replace(reply, controls=[_REVEAL.button("Reveal", StoredKey(stored.key))])


async def _reveal(context: Context) -> Reply:
    stored, user_id = _permitted(context), context.caller.user_id
    whose: list[Part] = ["their"] if user_id == stored.owner_id else [person(stored.owner_id), "'s"]
    return await _restored(stored, [person(user_id), " revealed ", *whose, " secret from "], context)


def _permitted(context: Context) -> ButtonState:
    stored, user_id = context.press.stored, context.caller.user_id
    if stored is None or stored.kind is StateKind.PLAIN:
        raise DiceError(EXPIRED)
    if stored.kind is StateKind.BLIND_ROLL and user_id != stored.guest_id:
        raise DiceError("That is a blind roll. Only the person that it was for can see it.")
    if user_id not in (stored.owner_id, stored.guest_id):
        raise DiceError("That roll is a secret. Only the roller and the person that it was for can see it.")
    return stored


async def _restored(stored: ButtonState, lead: list[Part], context: Context) -> Reply:
    """The very answer that was stored, never a new one. A roll says which try it was."""
    lead = [*lead, Span(f"{stored.created_at:.0f}", Style.TIME)]
    if stored.kind is not StateKind.SECRET_ANSWER:
        place, tries = await context.store.button_states.which_try(stored)
        lead.append(f" · roll {place} of {tries}")
    secret = json.loads(stored.text)
    name, content = secret.get("file", ("", ""))
    return Reply(
        body=[SmallPrint(lead), Rendered(secret["text"])],
        tone=Tone(secret.get("tone", Tone.PLAIN)),
        chart=Picture(stored.attachment, secret["alt_text"]) if stored.attachment else None,
        download=File(name, content.encode()) if name else None,
    )


_OPEN = Action("open", _open)
_REVEAL = Action("reveal", _reveal, is_private=False)
ACTIONS = (_OPEN, _REVEAL)
