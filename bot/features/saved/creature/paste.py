"""/creature paste"""

import json

from bot.features.saved.checking import key_for
from bot.features.saved.creature.kind import CREATURE, OWN_NAME
from bot.features.saved.kind import HIDDEN, NAME, SCOPE
from bot.features.saved.saving import import_content
from bot.framework.command import Action, Command, Context
from bot.framework.reply import Field, Form, Reply
from dice_core.errors import DiceError

_BLOCK = Field("block", "Paste one or more stat blocks", is_long=True)


async def paste(context: Context) -> Form | Reply:
    """What is wrong with the options is said now, since a form that is refused loses its text."""
    options = context.options
    CREATURE.owner(options, context.caller, to_change=True)
    if CREATURE.is_document(name := options.text(NAME)):  # it was pasted on the line
        context.request = context.request.changed(name=None)
        return await import_content(CREATURE, name.encode(errors="replace"), context)
    if name:
        key_for(name)
    return form(*(options.text(each) for each in (SCOPE, HIDDEN, NAME)))


def form(scope: str = "", hidden: str = "", name: str = "", *, text: str = "") -> Form:
    """The box to paste into. Its state carries the options of the command that opened it."""
    state = json.dumps([scope, hidden, name], ensure_ascii=False)
    return Form("New creature", SENT.id, [_BLOCK._replace(text=text)], state)


async def _sent(context: Context) -> Reply:
    if not (text := context.press.texts.get(_BLOCK.name, "").strip()):
        raise DiceError("Nothing was pasted. A stat block has a name, an AC, hit points and six abilities.")
    scope, hidden, name = json.loads(context.press.state)
    context.request = context.request.changed(scope=scope, hidden=hidden, name=name)
    return await import_content(CREATURE, text.encode(errors="replace"), context)


SENT = Action("creature-paste", _sent)
COMMAND = Command(
    name="creature paste",
    summary="Save a stat block that you copied from a book, a web page or /creature show",
    handler=paste,
    declared=(OWN_NAME, HIDDEN, SCOPE),
    first_is_required=False,
    is_private=True,
)
