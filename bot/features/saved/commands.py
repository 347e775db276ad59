"""The commands that look after one kind of saved thing. /macro and /creature are both made of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from bot.errors import StorageError
from bot.features.saved.files import read_entries, write_entries
from bot.framework.command import Action, Command, Context, Handler
from bot.framework.options import Choice, Option, Text, Upload, YesOrNo
from bot.framework.reply import Field, File, Form, Reply
from bot.framework.request import Options
from bot.framework.visibility import UNLISTED_SECRET
from bot.presentation.text import Detail, Line, bold, code, prose
from bot.presentation.wording import counted
from bot.storage.records import Caller, Owner, Saved, SavedKind
from dice_core.errors import DiceError, LimitError, printable, quote
from dice_core.notation import check_name, key_of

LONGEST_TEXT = 1_000

SCOPE = Choice(
    "scope",
    "me (the default) follows you everywhere; server is for everyone here",
    {"me": "me", "server": "server"},
    default="me",
)
HIDDEN = YesOrNo("hidden", "With scope:server, only those who manage the server can see or use it")

_RESERVED = ("secret", "secretly", "sort", "gm", "target", "bands")


class Entry(Text):
    """What is to be saved, or its name and then that. Whatever options are in it belong to it."""

    keeps_pairs = True


@dataclass(frozen=True, eq=False)
class SavedName(Text):
    kind: SavedKind = "macro"

    completes_names = True

    def names(self, saved: Saved) -> Iterable[str]:
        return saved.of_kind(self.kind)


@dataclass(frozen=True, kw_only=True)
class SavedCommands:
    kind: SavedKind
    content: Entry
    split: Callable[[str, Saved], tuple[str, str]]  # a typed line, into its name and its text
    # The text to store for this name and text, refused unless it works beside the other saved things.
    # The last argument says that the text may be an export, and so means what it meant when it was stored.
    to_store: Callable[[str, str, Saved, bool], str]
    summary: str
    example: tuple[str, str]  # a name and its text
    use: str  # a line that uses one, with {} for its name

    def commands(self) -> tuple[Command, ...]:
        kind, (name, text) = self.kind, self.example
        new, known = Entry("name", f"Such as {name}"), SavedName("name", f"Such as {name}", kind)
        file = Upload("file", f"A text file with lines such as {name} = {text}")
        hiding = (HIDDEN,) if kind == "creature" else ()

        def command(
            verb: str, summary: str, handler: Handler, *options: Option[Any], example: str | None = ""
        ) -> Command:
            return Command(
                name=f"{kind} {verb}",
                summary=summary,
                handler=handler,
                declared=(*options, SCOPE),
                first_is_required=bool(options),
                examples=() if example is None else (f"/{kind} {verb} {example}".rstrip(),),
                is_private=True,
            )

        return (
            command(
                "save",
                self.summary,
                self.save,
                new,
                self.content,
                *hiding,
                example=f"name:{name} {self.content.name}:{text}",
            ),
            command("list", f"Show your {kind}s and this server's", self.list_all),
            command("edit", f"Change a {kind} in a form", self.edit, known, example=None),
            command("delete", f"Delete a {kind}", self.delete, known, example=f"name:{name}"),
            command("export", f"Get your {kind}s as a file", self.export),
            command(
                "import",
                f"Save every {kind} in a file, or none if one is wrong",
                self.import_file,
                file,
                *hiding,
                example=None,
            ),
        )

    def actions(self) -> tuple[Action, ...]:
        return (Action(f"{self.kind}-edit", self.save_edited),)

    async def save(self, context: Context) -> Reply:
        owner = self._owner(context.options, context.caller, to_change=True)
        beside = await self._beside(owner, context)
        name, text = context.options.texts["name"], context.options.text(self.content)
        if not text:  # as in `/macro save sword 1d8+4`
            name, text = self.split(name, beside)
        if not text:
            raise DiceError(f"`/{self.kind} save` needs `{self.content.name}` too. {self.content.help}.")
        if self.kind == "macro" and context.options[UNLISTED_SECRET]:
            text += f" {UNLISTED_SECRET.name}:yes"
        texts = self._checked([(0, name, text)], beside, is_file=False)
        replaced, notes = await self._put(owner, texts, context)
        ((name, text),) = texts.items()
        body: list[Line] = [["Saved ", code(_shown(name)), " as ", code(text), f", for {_whom(owner)}."]]
        body += [["It was ", code(before), "."] for before in replaced.values()]
        body.append(["Try ", code(self.use.format(_shown(name)))])
        return Reply(body=body, notes=notes, data=lambda: {"saved": texts})

    async def edit(self, context: Context) -> Form:
        owner = self._owner(context.options, context.caller, to_change=True)
        name = _key(context.options)
        if not (text := (await context.store.saved.together(owner)).of_kind(self.kind).get(name)):
            raise self._missing(name, owner)
        field = Field(self.content.name, self.content.name.capitalize(), text)
        return Form(f"Edit {_shown(name)}", self.actions()[0].id, [field], f"{context.options[SCOPE]} {name}")

    async def save_edited(self, context: Context) -> Reply:
        scope, name = str(context.press.state).split()
        context.request = context.request.changed(scope=scope, name=name)
        return await self.save(context)

    async def import_file(self, context: Context) -> Reply:
        owner = self._owner(context.options, context.caller, to_change=True)
        upload = await context.upload(Upload("file", ""))
        texts = await context.compute(self._read_file, upload.content, await self._beside(owner, context))
        replaced, notes = await self._put(owner, texts, context)
        body: list[Line] = [["Imported ", bold(counted(len(texts), self.kind)), f", for {_whom(owner)}."]]
        body += [[code(name), " was ", Detail([code(text)])] for name, text in replaced.items()]
        return Reply(body=body, notes=notes, data=lambda: {"saved": texts})

    async def list_all(self, context: Context) -> Reply:
        caller, options = context.caller, context.options
        scopes = (
            [options[SCOPE]] if SCOPE in options else ["me"] if caller.server_id is None else ["me", "server"]
        )
        held = {scope: await self._visible(options.changed(scope=scope), context) for scope in scopes}
        things = {scope: saved.of_kind(self.kind) for scope, saved in held.items()}
        body: list[Line] = []
        for scope, texts in things.items():
            body += [[bold("Yours" if scope == "me" else "This server's")]] if texts else []
            for name, text in texts.items():
                is_hidden = self.kind == "creature" and name in held[scope].hidden
                is_overridden = scope == "server" and name in things.get("me", ())
                remarks = (" (hidden)" if is_hidden else "") + (" (yours wins)" if is_overridden else "")
                body.append([code(_shown(name)), Detail([" = ", code(text)]), remarks])
        advice = f"No {self.kind}s yet. Try `/{self.kind} save {' '.join(self.example)}`."
        return Reply(body=body or [prose(advice)], data=lambda: things)

    async def delete(self, context: Context) -> Reply:
        owner, name = self._owner(context.options, context.caller, to_change=True), _key(context.options)
        text = await context.store.saved.remove(owner, self.kind, name)
        if text is None:
            raise self._missing(name, owner)
        body: list[Line] = [["Deleted ", code(_shown(name)), ", which was ", code(text), "."]]
        return Reply(body=body, data=lambda: {"deleted": {name: text}})

    async def export(self, context: Context) -> Reply:
        things = (await self._visible(context.options, context)).of_kind(self.kind)
        if not things:
            whom = _whom(self._owner(context.options, context.caller, to_change=False))
            raise DiceError(f"There are no {self.kind}s saved for {whom}.")
        return Reply(
            body=[prose(f"{counted(len(things), self.kind)}, in a file that `/{self.kind} import` reads.")],
            download=File(f"{self.kind}s.txt", write_entries(things)),
            data=lambda: {"saved": things},
        )

    def _read_file(self, content: bytes, beside: Saved) -> dict[str, str]:
        return self._checked(read_entries(content), beside, is_file=True)

    def _checked(
        self, entries: list[tuple[int, str, str]], beside: Saved, *, is_file: bool
    ) -> dict[str, str]:
        """The text to store under each name. The entries may use each other."""
        lines: dict[str, int] = {}
        texts: dict[str, str] = {}
        line = 0
        try:
            for line, typed_name, text in entries:
                name = check_name(typed_name.rstrip(":= "), _RESERVED)
                if name in lines:
                    raise DiceError(f"`{name}` is also on line {lines[name]}.")
                if len(text) > LONGEST_TEXT:
                    raise LimitError(f"A {self.kind} can have at most {LONGEST_TEXT:,} characters.")
                lines[name], texts[name] = line, " ".join(printable(text).split())
            saved = beside._replace(macros={**beside.macros, **texts}) if self.kind == "macro" else beside
            stored = {}
            for name, line in lines.items():  # noqa: B007 - a refusal names the line
                stored[name] = self.to_store(name, texts[name], saved, is_file)
        except DiceError as error:
            if not is_file:
                raise
            raise DiceError(
                f"Nothing was imported. Line {line}: {error.reason} {error.hint}".rstrip()
            ) from None
        return stored

    async def _beside(self, owner: Owner, context: Context) -> Saved:
        """What a new thing may lean on. A server's must work for every member, so not on anyone's own."""
        store = context.store.saved
        with _saving():
            return await (store.usable_by(context.caller) if owner.scope == "user" else store.together(owner))

    async def _put(
        self, owner: Owner, texts: Mapping[str, str], context: Context
    ) -> tuple[dict[str, str], list[Line]]:
        """Returns the texts that were replaced, and a note on who can see a server's creatures."""
        is_shared = self.kind == "creature" and owner.scope == "server"
        is_hidden = context.options.get(HIDDEN)
        if is_hidden and not is_shared:
            raise DiceError("Your own creatures are private already. `hidden` goes with `scope:server`.")
        is_hidden = (is_shared and context.options[UNLISTED_SECRET]) or is_hidden if is_shared else None
        with _saving():
            before = await context.store.saved.together(owner)
            await context.store.saved.put(owner, self.kind, texts, is_hidden=is_hidden)
        own = before.of_kind(self.kind)
        replaced = {name: own[name] for name, text in texts.items() if own.get(name, text) != text}
        if not is_shared:
            return replaced, []
        if is_hidden or (is_hidden is None and texts.keys() <= before.hidden):
            return replaced, ["Hidden from all but those who manage the server."]
        return replaced, [prose("Every member can see the figures. To prevent that, add `hidden:yes`.")]

    async def _visible(self, options: Options, context: Context) -> Saved:
        owner = self._owner(options, context.caller, to_change=False)
        return await context.store.saved.together(owner, with_hidden=context.caller.manages_server)

    def _owner(self, options: Options, caller: Caller, *, to_change: bool) -> Owner:
        if options[SCOPE] == "me":
            return Owner("user", caller.user_id)
        if caller.server_id is None:
            raise DiceError("`scope:server` works only in a server that has added Overkill.")
        if to_change and not caller.manages_server:
            raise DiceError(f"Changing the server's {self.kind}s needs the Manage Server permission.")
        return Owner("server", caller.server_id)

    def _missing(self, name: str, owner: Owner) -> DiceError:
        elsewhere = " For the server's, add `scope:server`." if owner.scope == "user" else ""
        return DiceError(
            f"There is no {self.kind} {quote(_shown(name))} saved for {_whom(owner)}.{elsewhere}"
        )


@contextmanager
def _saving() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise StorageError(f"Saving failed, and nothing was changed. {error.reason}") from None


def _key(options: Options) -> str:
    return key_of(printable(options.texts["name"]))


def _shown(key: str) -> str:
    return key.replace("_", " ")


def _whom(owner: Owner) -> str:
    return "you" if owner.scope == "user" else "this server"
