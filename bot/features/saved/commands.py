"""The five commands that look after one kind of saved thing. /macro and /creature are both made of them."""

import asyncio
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.features.saved.files import read_entries, write_entries
from bot.framework import values
from bot.framework.command import Caller, Command, Holds, Option, Session
from bot.framework.prepare import StorageError
from bot.framework.reply import Detail, File, Line, Reply, bold, code, prose
from bot.framework.request import Request, Saved
from bot.presentation.wording import counted
from bot.storage.saved import Kind, Owner
from dice_core.errors import DiceError, LimitError, printable, quote
from dice_core.notation import check_name, normalise

LONGEST_TEXT = 1_000
_CHECKING_SECONDS = 10  # deeply nested macros are slow to check, and rolls share the process

_SCOPE = Option(
    "scope",
    "me (the default) follows you everywhere; server is for everyone here",
    suggestions=("me", "server"),
)
_RESERVED = ("secret", "secretly", "sort", "gm", "target", "bands")


@dataclass(frozen=True, kw_only=True)
class SavedCommands:
    kind: Kind
    name_holds: Holds
    content: Option
    check: Callable[[str, str, Saved], None]  # raises unless (name, text) works beside the other saved things
    summary: str
    example: tuple[str, str]  # a name and its text
    use: str  # a line that uses one, with {} for its name

    def commands(self) -> tuple[Command, ...]:
        kind, (name, text) = self.kind, self.example
        naming = Option("name", f"One word, such as {name}", Holds.ENTRY)
        verbs = {
            "save": (
                self.summary,
                (naming, self.content),
                f" name:{name} {self.content.name}:{text}",
                self.save,
            ),
            "list": (f"Show your {kind}s and this server's", (), "", self.list_all),
            "delete": (
                f"Delete a {kind}",
                (naming._replace(holds=self.name_holds),),
                f" name:{name}",
                self.delete,
            ),
            "export": (f"Get your {kind}s as a file", (), "", self.export),
            "import": (
                f"Save every {kind} in a file, or none if one is wrong",
                (Option("file", f"A text file with lines such as {name} = {text}", Holds.FILE),),
                None,
                self.import_file,
            ),
        }
        return tuple(
            Command(
                name=f"{kind} {verb}",
                summary=summary,
                declared=(*options, _SCOPE),
                first_is_required=bool(options),
                examples=() if example is None else (f"/{kind} {verb}{example}",),
                act=act,
                is_private=True,
            )
            for verb, (summary, options, example, act) in verbs.items()
        )

    async def save(self, request: Request, session: Session) -> Reply:
        owner = self._owner(request, session.caller, to_change=True)
        typed_name, text = request.options["name"], request.options.get(self.content.name)
        if text is None:  # as in `/macro save sword 1d8+4`
            typed_name, _, text = typed_name.partition(" ")
            text = text.lstrip("=: ")
        if not text:
            raise DiceError(f"`/{self.kind} save` needs `{self.content.name}` too. {self.content.help}.")
        name, text = self._entry(typed_name, text)
        replaced = await self._put(owner, {name: text}, session, lambda _name, error: error)
        body: list[Line] = [["Saved ", code(name), " as ", code(text), f", for {_whom(owner)}."]]
        if replaced:
            body.append(["It was ", code(replaced[name]), "."])
        body.append(["Try ", code(self.use.format(name))])
        return Reply(body=body, data=lambda: {"saved": {name: text}})

    async def import_file(self, request: Request, session: Session) -> Reply:
        owner = self._owner(request, session.caller, to_change=True)
        if request.upload is None:
            raise DiceError(f"`/{self.kind} import` needs a `file`, such as one from `/{self.kind} export`.")
        texts: dict[str, str] = {}
        lines: dict[str, int] = {}
        for line, typed_name, typed_text in await asyncio.to_thread(read_entries, request.upload.content):
            try:
                name, text = self._entry(typed_name, typed_text)
                if name in texts:
                    raise DiceError(f"`{name}` is also on line {lines[name]}.")
            except DiceError as error:
                raise _on_line(line, error) from None
            texts[name], lines[name] = text, line
        replaced = await self._put(owner, texts, session, lambda name, error: _on_line(lines[name], error))
        body: list[Line] = [["Imported ", bold(counted(len(texts), self.kind)), f", for {_whom(owner)}."]]
        body += [[code(name), " was ", Detail([code(text)])] for name, text in replaced.items()]
        return Reply(body=body, data=lambda: {"saved": texts})

    async def list_all(self, request: Request, session: Session) -> Reply:
        caller = session.caller
        scopes = ["me"] if caller.server_id is None else ["me", "server"]
        scopes = [request.options["scope"]] if "scope" in request.options else scopes
        owners = [self._owner(request.with_options(scope=scope), caller, to_change=False) for scope in scopes]
        shelves = {owner.scope: await session.store.saved.of(owner, self.kind) for owner in owners}
        body: list[Line] = []
        for scope, things in shelves.items():
            body += [[bold("Yours" if scope == "user" else "This server's")]] if things else []
            for name, text in things.items():
                is_hidden = scope == "server" and name in shelves.get("user", ())
                body.append([code(name), Detail([" = ", code(text)]), " (yours wins)" if is_hidden else ""])
        name, text = self.example
        advice = f"No {self.kind}s yet. Try `/{self.kind} save name:{name} {self.content.name}:{text}`."
        data = {"me" if scope == "user" else scope: things for scope, things in shelves.items()}
        return Reply(body=body or [prose(advice)], data=lambda: data)

    async def delete(self, request: Request, session: Session) -> Reply:
        owner = self._owner(request, session.caller, to_change=True)
        name = printable(normalise(request.options["name"]).casefold())
        text = await session.store.saved.remove(owner, self.kind, name)
        if text is None:
            elsewhere = " For the server's, add `scope:server`." if owner.scope == "user" else ""
            raise DiceError(f"There is no {self.kind} {quote(name)} saved for {_whom(owner)}.{elsewhere}")
        return Reply(
            body=[["Deleted ", code(name), ", which was ", code(text), "."]],
            data=lambda: {"deleted": {name: text}},
        )

    async def export(self, request: Request, session: Session) -> Reply:
        owner = self._owner(request, session.caller, to_change=False)
        things = await session.store.saved.of(owner, self.kind)
        if not things:
            raise DiceError(f"There are no {self.kind}s saved for {_whom(owner)}.")
        return Reply(
            body=[prose(f"{counted(len(things), self.kind)}, in a file that `/{self.kind} import` reads.")],
            download=File(f"{self.kind}s.txt", write_entries(things)),
            data=lambda: {"saved": things},
        )

    def _entry(self, name: str, text: str) -> tuple[str, str]:
        if len(text) > LONGEST_TEXT:
            raise LimitError(f"A {self.kind} can have at most {LONGEST_TEXT:,} characters.")
        return check_name(name.rstrip(":="), _RESERVED), " ".join(printable(text).split())

    async def _put(
        self,
        owner: Owner,
        texts: Mapping[str, str],
        session: Session,
        blame: Callable[[str, DiceError], DiceError],
    ) -> dict[str, str]:
        """Check and save. Returns the texts that were replaced."""
        store = session.store.saved
        field = f"{self.kind}s"

        def check_all(saved: Saved) -> None:
            deadline = time.monotonic() + _CHECKING_SECONDS
            for name, text in texts.items():
                if time.monotonic() > deadline:
                    raise LimitError("That takes too long to check, so nothing was imported. Split the file.")
                try:
                    self.check(name, text, saved)
                except DiceError as error:
                    raise blame(name, error) from None

        try:
            own = await store.of(owner, self.kind)
            # A server's must work for every member, so they cannot lean on anyone's own.
            beside = await (
                store.usable_by(session.caller) if owner.scope == "user" else store.together(owner)
            )
            await asyncio.to_thread(
                check_all, beside._replace(**{field: {**getattr(beside, field), **texts}})
            )
            await store.put(owner, self.kind, texts)
        except StorageError as error:
            raise StorageError(f"Saving failed, and nothing was changed. {error.reason}") from None
        return {name: own[name] for name, text in texts.items() if own.get(name, text) != text}

    def _owner(self, request: Request, caller: Caller, *, to_change: bool) -> Owner:
        if values.choice("scope", request.options.get("scope", "me"), ("me", "server")) == "me":
            return Owner("user", caller.user_id)
        if caller.server_id is None:
            raise DiceError("`scope:server` works only in a server that has added Overkill.")
        if to_change and not caller.manages_server:
            raise DiceError(f"Changing the server's {self.kind}s needs the Manage Server permission.")
        return Owner("server", caller.server_id)


def _whom(owner: Owner) -> str:
    return "you" if owner.scope == "user" else "this server"


def _on_line(line: int, error: DiceError) -> DiceError:
    return DiceError(f"Nothing was imported. Line {line}: {error.reason} {error.hint}".rstrip())
