"""The course of a fight: next, show, undo and end."""

from dataclasses import replace

from bot.features.fight.board import masters_view
from bot.features.fight.controls import Ticket
from bot.features.fight.table import Table, changing, looking
from bot.framework.command import Context
from bot.framework.reply import Reply
from bot.framework.visibility import Visibility
from bot.presentation.text import label, prose
from dice_core.combat.tracker import history
from dice_core.combat.tracker.turns import can_go_on
from dice_core.errors import DiceError


async def next_turn(context: Context, ticket: Ticket | None = None) -> Reply:
    """/fight next, or its button."""
    async with changing(context, ticket) as table:
        table.check_turn(ticket)
        if not can_go_on(table.scene):
            raise DiceError(
                "Nobody is left to take a turn. Add someone with `/fight add`, or `/fight end` it."
            )
        brought = table.record(table.scene, ends_turn=True)
    assert table.scene.acting
    return table.answer(["It is ", label(table.scene.acting.name), "'s turn. ", label(brought)])


async def show(context: Context) -> Reply:
    """/fight show: every figure for the game master, and the board for anyone else."""
    table = await looking(context)
    if table.is_master:
        return masters_view(table.fight, is_alone=context.caller.channel_id is None)
    return _posted(table)


async def press_figures(context: Context, ticket: Ticket) -> Reply:
    """The button for the game master's view."""
    table = await looking(context, ticket)
    if not table.is_master:
        raise DiceError("That button shows the game master every figure. Only they can use it.")
    return masters_view(table.fight)


async def press_post(context: Context, ticket: Ticket) -> Reply:
    """The button that posts the board again."""
    return _posted(await looking(context, ticket))


async def undo(context: Context, ticket: Ticket | None = None) -> Reply:
    """/fight undo, or its button, which works only until the next change."""
    async with changing(context, ticket, may_be_over=True) as table:
        if ticket and ticket.serial != table.fight.changes:
            raise DiceError("The fight has changed since. `/fight undo` takes back the latest change.")
        before = table.scene
        table.fight = history.undo(table.fight, table.user)
    if news := history.news_between(table.scene, before):
        return table.answer(["Taken back: ", label(". ".join(news)), "."])
    return table.answer("The last change is taken back.")


async def end(context: Context) -> Reply:
    """/fight end"""
    async with changing(context) as table:
        if not (table.is_master or context.caller.manages_place):
            raise DiceError("Only its game master, or someone who manages the server, can end this fight.")
        table.record(replace(table.scene, is_over=True))
    return table.answer("The fight is over.", notes=[prose("`/fight undo` brings it back, for a day.")])


def _posted(table: Table) -> Reply:
    table.context.visibility = Visibility.PUBLIC
    reply = table.with_board(Reply(body=[]))
    return replace(reply, board=reply.board and reply.board._replace(is_called_for=True))
