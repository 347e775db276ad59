"""Saving one thing from a line or a form, or many from a file."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from bot.errors import StorageError
from bot.features.saved.files import read_entries
from bot.features.saved.kind import FILE, HIDDEN, NAME, SCOPE, Draft, Kind, shown, typed_key, whom
from bot.framework.command import Context
from bot.framework.reply import Field, Form, Reply
from bot.framework.secrecy import Wish, take_secrecy
from bot.framework.visibility import SECRET
from bot.presentation.text import Detail, Line, bold, code, prose
from bot.presentation.wording import counted
from bot.storage.records import Owner
from dice_core.creatures.creature import Creature
from dice_core.errors import DiceError, LimitError, printable
from dice_core.notation import check_name
from dice_core.options.names import split_name
from dice_core.options.saved import Saved
from dice_core.text import some_of

LONGEST_TEXT = 1_000

_RESERVED = ("secret", "secretly", "sort", "gm", "target", "bands")
_MARKED_NAME = re.compile(r"([^\W\d][\w'’ -]{0,60}?)\s*(?:=|:\s|,)\s*(.*)", re.DOTALL)


class _Checked(NamedTuple):
    text: str  # as it is to be stored
    is_secret: bool
    creature: Creature | None


async def save(kind: Kind, context: Context) -> Reply:
    owner = kind.owner(context.options, context.caller, to_change=True)
    beside = await _usable_with(owner, context)
    name, text = context.options[NAME], context.options.text(kind.content)
    if not text:  # as in `/macro save sword 1d8+4`
        name, text = _split(kind, name, beside)
    if not text:
        raise DiceError(f"`/{kind.name} save` needs `{kind.content.name}` too. {kind.content.help}.")
    checked = _check(kind, [(0, name, text)], beside, Wish(is_secret=context.options[SECRET]))
    replaced, notes = await _put(kind, owner, checked, context)
    ((key, (stored, *_)),) = checked.items()
    body: list[Line] = [["Saved ", code(shown(key)), " as ", code(stored), f", for {whom(owner)}."]]
    body += [["It was ", code(before), "."] for before in replaced.values()]
    body.append(["Try ", code(kind.use.format(shown(key)))])
    return Reply(body=body, notes=notes, data=lambda: {"saved": {key: stored}})


async def open_form(kind: Kind, action: str, context: Context) -> Form:
    owner, key = kind.owner(context.options, context.caller, to_change=True), typed_key(context.options)
    if not (text := (await context.store.saved.texts(owner, kind.name)).get(key)):
        raise kind.missing(key, owner)
    field = Field(kind.content.name, kind.content.name.capitalize(), text)
    return Form(f"Edit {shown(key)}", action, [field], f"{context.options[SCOPE]} {key}")


async def save_form(kind: Kind, context: Context) -> Reply:
    scope, key = str(context.press.state).split()
    context.request = context.request.changed(scope=scope, name=key)
    return await save(kind, context)


async def import_file(kind: Kind, context: Context) -> Reply:
    owner = kind.owner(context.options, context.caller, to_change=True)
    upload = await context.upload(FILE)
    checked = await context.compute(_check_file, kind, upload.content, await _usable_with(owner, context))
    replaced, notes = await _put(kind, owner, checked, context)
    names = code(some_of([*map(shown, checked)]))
    body: list[Line] = [
        ["Imported ", bold(counted(len(checked), kind.name)), f", for {whom(owner)}: ", names]
    ]
    body += [[code(shown(key)), " was ", Detail([code(text)])] for key, text in replaced.items()]
    return Reply(body=body, notes=notes, data=lambda: {"saved": {key: c.text for key, c in checked.items()}})


def _split(kind: Kind, line: str, saved: Saved) -> tuple[str, str]:
    """A name ends at `=`, `:` or a comma, or where dice or options begin. Its first word is never dice."""

    def more_of_name(text: str) -> str:
        words = split_name(kind.without_options(text), saved)[0]
        return re.sub(r"\s*\b(?:with|at)$", "", words)  # as in `attack with advantage d20+6`

    marked = _MARKED_NAME.fullmatch(line)
    if marked and (more := marked[1].partition(" ")[2]) == more_of_name(more):
        return marked[1], marked[2]
    first, _, rest = " ".join(line.split()).partition(" ")
    more = more_of_name(rest)
    return (f"{first} {more}", rest[len(more) :]) if more and rest.startswith(f"{more} ") else (first, rest)


def _check_file(kind: Kind, content: bytes, beside: Saved) -> dict[str, _Checked]:
    return _check(kind, read_entries(content), beside, Wish())


def _check(kind: Kind, entries: list[tuple[int, str, str]], beside: Saved, wish: Wish) -> dict[str, _Checked]:
    """Each entry is a line number, or 0 if it was typed, a name and a text. They may use each other."""
    read: dict[str, tuple[int, str, Wish]] = {}
    for line, name, text in entries:
        with _blaming(line):
            key = check_name(name.rstrip(":= "), _RESERVED)
            if key in read:
                raise DiceError(f"`{key}` is also on line {read[key][0]}.")
            if len(text) > LONGEST_TEXT:
                raise LimitError(f"A {kind.name} can have at most {LONGEST_TEXT:,} characters.")
            read[key] = line, *take_secrecy(" ".join(printable(text).split()), beside.macros)
    macros = {key: take_secrecy(text, beside.macros)[0] for key, text in beside.macros.items()}
    if kind.name == "macro":
        macros |= {key: text for key, (_, text, _) in read.items()}
    checked = {}
    for key, (line, text, own) in read.items():
        with _blaming(line):
            stored = kind.spell(Draft(key, text, own | wish, bool(line)), beside._replace(macros=macros))
            creature = kind.model(shown(key), stored, beside) if kind.model else None
        checked[key] = _Checked(stored, own | wish != Wish(), creature)
        if kind.name == "macro":  # one further down may use it, and reads it in strict spelling
            macros[key] = take_secrecy(stored, macros)[0]
    return checked


async def _usable_with(owner: Owner, context: Context) -> Saved:
    """A server's things must work for every member, so they cannot lean on anyone's own."""
    store = context.store.saved
    with _saving():
        return await (store.usable_by(context.caller) if owner.scope == "user" else store.together(owner))


async def _put(
    kind: Kind, owner: Owner, checked: Mapping[str, _Checked], context: Context
) -> tuple[dict[str, str], list[Line]]:
    """Returns the texts that were replaced, and any note on who can see the new ones."""
    is_shared, asked = owner.scope == "server", context.options.get(HIDDEN)
    if asked and not is_shared:
        raise DiceError("Your own creatures are private already. `hidden` goes with `scope:server`.")
    secret = {key for key, each in checked.items() if each.is_secret}
    with _saving():
        before = await context.store.saved.together(owner)
        old = await context.store.saved.texts(owner, kind.name)
        creatures = {key: each.creature for key, each in checked.items() if each.creature}
        hidden = secret | before.hidden if asked is None else set(checked) if asked else set()
        texts = {key: each.text for key, each in checked.items()}
        await context.store.saved.put(
            owner, kind.name, texts, hidden if is_shared and kind.can_be_hidden else (), creatures
        )
    replaced = {key: old[key] for key, text in texts.items() if old.get(key, text) != text}
    if is_shared and kind.can_be_hidden:
        is_seen = texts.keys() - hidden
        seen = "Every member can see the figures. To prevent that, add `hidden:yes`."
        return replaced, [prose(seen if is_seen else "Hidden from all but those who manage the server.")]
    return replaced, [
        "Its results are secret, but every member can list its dice."
    ] if is_shared and secret else []


@contextmanager
def _blaming(line: int) -> Iterator[None]:
    try:
        yield
    except DiceError as error:
        if not line:
            raise
        raise DiceError(f"Nothing was imported. Line {line}: {error.reason} {error.hint}".rstrip()) from None


@contextmanager
def _saving() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise StorageError(f"Saving failed, and nothing was changed. {error.reason}") from None
