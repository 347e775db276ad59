"""The board, as the table or the game master sees it. Its words come only from a `View`."""

import textwrap
from collections.abc import Iterator

from bot.features.fight.controls import board_controls, master_controls, turn_controls
from bot.framework.reply import Board, Reply
from bot.presentation.text import PHONE_COLUMNS, Block, Heading, Line, Part, Verbatim, label, person, prose
from dice_core.combat.tracker.state import LiveFight
from dice_core.combat.tracker.view import Health, Seen, View, json_of, view_of
from dice_core.text import clipped

_INDENT = " " * 6
_ROOM_FOR_CONDITIONS = 1_300  # of all combatants, so that each one's line always fits in the message


def board_for(fight: LiveFight, notify: int | None = None) -> Board:
    """The message that the whole table sees. `notify` is whom to tell that it is their turn."""
    view = view_of(fight)
    acting = view.acting if not view.is_over else None
    runner: list[Part] = [person(fight.runner(up))] if acting and (up := fight.scene.acting) else []
    reply = Reply(
        body=_body(view, runner),
        notes=_notes(view),
        controls=board_controls(fight),
        data=lambda: json_of(view),
    )
    notice = None
    if acting and notify:
        task = " Roll a death save." if acting.health is Health.DYING else ""
        words: Line = [*runner, ", it is ", label(acting.name), f"'s turn in round {view.round}.{task}"]
        notice = Reply(body=[words], controls=turn_controls(fight))
    return Board(fight.id, fight.changes, reply, fight.turns, notice, notify)


def masters_view(fight: LiveFight, *, is_alone: bool = False) -> Reply:
    """With every figure. A game master who `is_alone`, as in the terminal, has no other board."""
    view = view_of(fight, fight.game_master)
    return Reply(
        body=_body(view, []),
        controls=turn_controls(fight) if is_alone else master_controls(fight),
        data=lambda: json_of(view),
    )


def health_words(who: Seen) -> str:
    """Such as `24/31`, `24/31+5` with temporary hit points, or only `bloodied`."""
    figures = who.figures
    if figures is None or who.health in (Health.DYING, Health.STABLE, Health.DEAD):
        return who.health
    if figures.hp is None:
        own = f"took {figures.damage}" if figures.damage else ""
    else:
        own = f"{figures.hp}/{figures.max_hp}"
    return own + (f"+{figures.temporary_hp}" if figures.temporary_hp else "")


def _body(view: View, runner: list[Part]) -> list[Block]:
    if view.is_over:
        heading: Line = f"The fight ended in round {view.round}" if view.round else "The fight is over"
    elif view.acting:
        heading = [f"Round {view.round}: ", label(view.acting.name)]
    else:
        heading = f"Round {view.round}" if view.round else "Roll initiative"
    rows = [Verbatim("\n".join(_rows(view)))] if view.order else ["Nobody is in the fight yet."]
    return [Heading(heading), *([[*runner, " is up"]] if runner else []), *rows]


def _rows(view: View) -> Iterator[str]:
    armour = [f"AC {each.figures.ac}" if each.figures and each.figures.ac else "" for each in view.order]
    health = [*map(health_words, view.order)]
    columns = [column for column in (health, armour) if any(column)]
    figures = [
        " ".join(column[at].rjust(max(map(len, column))) for column in columns) for at in range(len(health))
    ]
    digits = max(len(str(each.initiative)) for each in view.order)
    room = max(8, PHONE_COLUMNS - digits - len(figures[0]) - 4)
    width = min(room, max(len(each.name) for each in view.order) + 1)
    extras = [_extras(each) for each in view.order]
    longest = _ROOM_FOR_CONDITIONS // max(1, sum(map(bool, extras)))
    for who, figure, extra in zip(view.order, figures, extras, strict=True):
        mark = ">" if who == view.acting and not view.is_over else " "
        name = who.name if len(who.name) <= width else clipped(who.name, width - 3) + who.name[-3:]
        yield f"{mark} {who.initiative:>{digits}} {name:<{width}} {figure}".rstrip()
        yield from (
            _INDENT + line for line in textwrap.wrap(clipped(extra, longest), PHONE_COLUMNS - len(_INDENT))
        )


def _extras(who: Seen) -> str:
    words = [f"{name} ({left})" if left else name for name, left in who.conditions.items()]
    if who.health is Health.DYING and who.figures and any(who.figures.death_saves):
        words.insert(0, "saves: {} made, {} failed".format(*who.figures.death_saves))
    return ", ".join(words)


def _notes(view: View) -> list[Line]:
    notes: list[Line] = [[label(news)] for news in view.news]
    if not (view.round or view.is_over):
        notes.append(prose("Press Join, or type `/fight join`. Then the game master presses Begin."))
    elif view.round == 1 and not view.is_over:
        notes.append(prose("An Attack button also ends the turn. To do more in one, type `/attack`."))
    return notes
