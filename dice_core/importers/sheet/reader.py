"""A sheet as a creature."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from dice_core.creatures.actions import Action, Cost, Pool, Reaction, Rider
from dice_core.creatures.checks import LONGEST_LIST, MOST_STEPS, CreatureError, checked
from dice_core.creatures.creature import Casting, Creature, KnownSpell
from dice_core.creatures.rules import Ability
from dice_core.errors import DiceError, LimitError, quote
from dice_core.importers.sheet import clauses
from dice_core.importers.sheet.grammar import Clause, Fields, read_clauses, unknown
from dice_core.importers.sheet.layout import is_name, label_and_text, rider_name
from dice_core.importers.sheet.text import clauses_of, lines_of, revealed, with_quotes
from dice_core.importers.sheet.words import NAME, NAME_WITHOUT_BRACKETS
from dice_core.notation import key_of

LONGEST_SHEET = 20_000  # characters


def read_sheet(text: str) -> Creature:
    """Dice may name macros, in quotes. A refusal names the line and the cause."""
    if len(text) > LONGEST_SHEET:
        raise LimitError(f"A stat block can have at most {LONGEST_SHEET:,} characters, not {len(text):,}.")
    lines = lines_of(text)
    if not lines:
        raise DiceError(
            "There is no stat block here. One looks like `Ogre; AC 11, HP 59; Club: +6 to hit, 2d8+4`."
        )
    sheet = _Sheet()
    try:
        for sheet.number, line in enumerate(lines, 1):
            sheet.read(line)
        return checked(sheet.creature(), may_name_macros=True)
    except DiceError as error:
        number = sheet.numbers[error.part] if isinstance(error, CreatureError) else sheet.number
        line = quote(with_quotes(lines[number - 1]), 40)
        raise DiceError(f"Line {number}, {line}, cannot be read. {error.reason}") from None


@dataclass
class _Entry:
    """A part of the creature as its line gave it, with the riders or spells that follow it."""

    make: type
    fields: Fields
    number: int
    followers: list["_Entry"] = field(default_factory=list)


@dataclass
class _Sheet:
    """Names are matched only once every line is read, since a line may name a later one."""

    number: int = 0  # of the line in hand
    numbers: dict[object, int] = field(default_factory=dict)  # of the line of each part and field
    fields: Fields = field(default_factory=dict)
    entries: list[_Entry] = field(default_factory=list)

    def read(self, line: str) -> None:
        label, text = label_and_text(line)
        known = clauses.LABELS.get(label.lower(), "")
        if self.number == 1 and is_name(line):
            self.fields["name"] = revealed(line)
        elif ":" in text:
            raise DiceError("It runs on into the next. Put a line break or `;` between them.")
        elif not label:
            read_clauses(text, clauses.IDENTITY + clauses.FIGURES, self.fields)
        elif not text:
            raise DiceError("Nothing follows its colon.")
        elif known in clauses.LISTS:
            read_clauses(text, clauses.LISTS[known], self.fields)
        elif known == clauses.CASTING_LABEL:
            self._read_casting(text)
        elif known:
            self._read_spells(text, uses_slots=known == clauses.SPELL_LABELS[True])
        elif (name := rider_name(label)) is not None:
            rider = self._entry(Rider, name, text, clauses.RIDER)
            self._last(Action, "an action").followers.append(rider)
        else:
            self._read_action(label, text)
        for part in (*self.fields, *self.fields.get("pools", ())):
            self.numbers.setdefault(part, self.number)
        if max(len(self.entries), len(self.fields.get("pools", ()))) > LONGEST_LIST:
            raise DiceError(f"A creature can have at most {LONGEST_LIST} actions, and as many kinds of uses.")

    def _read_casting(self, text: str) -> None:
        fields = read_clauses(text, clauses.CASTING)
        if not {"dc", "to_hit"} <= fields.keys():
            raise DiceError("It needs a DC and a bonus, as in `DC 13, +5 to hit`.")
        self.entries.append(_Entry(Casting, fields, self.number))

    def _read_spells(self, text: str, *, uses_slots: bool) -> None:
        casting = self._last(Casting, f"a `{clauses.CASTING_LABEL}` line")
        for part in clauses_of(text):
            name, bracket, details = part.partition("(")
            if not NAME_WITHOUT_BRACKETS.matches(name.strip()) or (bracket and not details.endswith(")")):
                raise unknown(part)
            spell = self._entry(KnownSpell, name.strip(), details[:-1], clauses.SPELL)
            spell.fields["uses_slots"] = uses_slots
            casting.followers.append(spell)

    def _read_action(self, label: str, text: str) -> None:
        parts = list(clauses_of(text))
        others = [part for part in parts if part.lower() != clauses.REACTION_MARK]
        if others == parts:
            self.entries.append(self._entry(Action, label, text, clauses.ACTION))
        else:
            self.entries.append(self._entry(Reaction, label, ", ".join(others), clauses.REACTION))

    def _entry(self, make: type, name: str, text: str, table: Iterable[Clause]) -> _Entry:
        if name and not NAME.matches(name):
            raise DiceError(
                f"{quote(with_quotes(name))} is not a name. Start with a letter, or put it in quotes."
            )
        name = revealed(name)
        fields = read_clauses(text, table, {"name": name})
        costs = fields.get("costs", ())
        own = [replace(each, name=name) for each in costs if isinstance(each, Pool)]
        self.fields["pools"] = (*self.fields.get("pools", ()), *own)
        fields["costs"] = tuple(Cost(name) if isinstance(each, Pool) else each for each in costs)
        return _Entry(make, fields, self.number)

    def _last(self, make: type, words: str) -> _Entry:
        if not self.entries or self.entries[-1].make is not make:
            raise DiceError(f"It must come after {words}.")
        return self.entries[-1]

    def creature(self) -> Creature:
        fields = dict(self.fields)
        for (row,) in clauses.ABILITY_ROWS.values():
            if pairs := fields.get(row.field):
                if sorted(ability for ability, _ in pairs) != sorted(Ability):
                    raise CreatureError("It needs each of the six abilities once.", row.field)
                fields[row.field] = tuple(map(dict(pairs).get, Ability))
        castings = [entry for entry in self.entries if entry.make is Casting]
        spells = [spell.fields["name"] for entry in castings for spell in entry.followers]
        actions = _Names([entry.fields["name"] for entry in self.entries if entry.make is Action], spells)
        pools = _Names([pool.name for pool in fields.get("pools", ())])
        for name, make in (("actions", Action), ("reactions", Reaction), ("casting", Casting)):
            fields[name] = tuple(
                self._made(each, actions, pools) for each in self.entries if each.make is make
            )
        return Creature(**fields)

    def _made(self, entry: _Entry, actions: "_Names", pools: "_Names") -> Any:
        self.number, fields = entry.number, dict(entry.fields)
        if "costs" in fields:
            fields["costs"] = tuple(Cost(pools.meant(cost.pool), cost.amount) for cost in fields["costs"])
        if follow_up := fields.get("follow_up"):
            fields["follow_up"] = actions.meant(follow_up)
        if steps := fields.get("steps"):
            if sum(count for count, _ in steps) > MOST_STEPS or not all(count for count, _ in steps):
                raise DiceError(f"An action can have at most {MOST_STEPS} steps, each taken at least once.")
            fields["steps"] = tuple(tuple(map(actions.meant, step)) for n, step in steps for _ in range(n))
        if entry.followers:
            followers = tuple(self._made(each, actions, pools) for each in entry.followers)
            fields["riders" if entry.make is Action else "spells"] = followers
        made = entry.make(**fields)
        self.numbers.setdefault(made, entry.number)
        return made


class _Names:
    """Forgives case and plurals. A spell's name is left in whatever case it has, which does not matter."""

    def __init__(self, names: list[str], spells: Iterable[str] = ()) -> None:
        self._names, self._spells = set(names), set(map(str.lower, spells))
        self._by_key = {self._key(name): name for name in (*spells, *reversed(names))}

    def meant(self, name: str) -> str:
        is_exact = name in self._names or name.lower() in self._spells
        return name if is_exact else self._by_key.get(self._key(name), name)

    @staticmethod
    def _key(name: str) -> str:
        return key_of(name).removesuffix("s")
