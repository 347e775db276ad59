"""How an attack is shown: the result in large type, a line for each attack, and the dice in small print."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import cast

from bot.features.attack.effects import effects, not_applied, save_words
from bot.features.attack.plan import Plan
from bot.features.attack.targets import Target
from bot.features.dice import breakdown, faces_thrown
from bot.framework.reply import Json, Reply, Tone
from bot.presentation.text import Block, Detail, Heading, Line, Part, SmallPrint, Span, bold, code, label
from bot.presentation.wording import percent
from dice_core.combat.attack import AttackRoll, FlatChance
from dice_core.combat.d20 import Outcome
from dice_core.combat.rolled import Case, Dealt, RolledRound, Strike, round_to_roll
from dice_core.creatures.conditions import Save
from dice_core.creatures.damage import MIXED, UNTYPED
from dice_core.creatures.rules import Advantage, Rules
from dice_core.importers.typed_lines.actions import is_typed
from dice_core.notation.tree import Node, Sum, SystemCall, unwrap
from dice_core.text import listed

_Words = list[str | Span]

_MOST_DICE_SHOWN = 400
_ATTACKS = {Outcome.MISS: "Miss", Outcome.HIT: "Hit", Outcome.CRITICAL: "Critical hit!"}
_SAVES = {
    Outcome.MISS: "Saved",
    Outcome.HALF: "Saved",
    Outcome.HIT: "Failed",
    Outcome.CRITICAL: "Failed critically",
}
_CASES = {
    Case.MISSED: "on a miss",
    Case.SAVED: "on a save",
    Case.CRITICAL: "on a critical",
    Case.FIRST_HIT: "if it is the first hit",
}


def present(plan: Plan, rolled: RolledRound, *, hides: bool = False) -> Reply:
    """With `hides`, neither the words nor the JSON give a target's AC, saves, hit points or abilities."""
    layout = _Layout(plan, rolled, hides)
    return Reply(
        body=[*layout.blocks(), *effects(plan, rolled)],
        notes=[*not_applied(plan, hides=hides), *_notes(plan, hides=hides)],
        tone=_tone(rolled.strikes),
        data=layout.json,
        thrown=faces_thrown(rolled.rolls),
    )


class _Layout:
    def __init__(self, plan: Plan, rolled: RolledRound, hides: bool) -> None:
        self._plan, self._rolled, self._hides = plan, rolled, hides
        self._most_dice = max(10, _MOST_DICE_SHOWN // len(rolled.strikes))

    def blocks(self) -> Iterator[Block]:
        first, *others = strikes = self._rolled.strikes
        is_one_area = len(self._plan.actions) * self._plan.who.copies == 1
        if not others:
            yield Heading(_dotted([self._verdict(first)], self._amount(first)))
        else:
            yield Heading(_area_headline(strikes) if is_one_area else _headline(strikes))
        if who := self._who():
            yield [Detail(who)]
        if not others:
            yield from self._details(first, with_damage_dice=True)
        for _, group in groupby(strikes if others else (), lambda each: (each.turn, each.place)):
            yield from self._attack([*group], is_alone=is_one_area)
        yield from self._totals()

    def json(self) -> Json:
        targets = enumerate(self._plan.targets)
        return {
            "results": [self._json(each) for each in self._rolled.strikes],
            "total": sum(each.total for each in self._rolled.strikes),
            "targets": [
                {
                    "name": target.name or None,
                    "damage": sum((by_type := self._rolled.damage_to(n)).values()),
                    "by_type": by_type,
                }
                for n, target in targets
            ],
        }

    def _json(self, strike: Strike) -> Json:
        is_save, die = isinstance(strike.attack.aim, Save), strike.die
        die = None if isinstance(strike.attack.aim, FlatChance) or (is_save and self._hides) else die
        return {
            "action": self._plan.actions[strike.place].name,
            "target": self._plan.targets[strike.target].name or None,
            "natural": die and die.natural,
            "to_hit": die.total if die and not is_save else None,
            "save": die.total if die and is_save else None,
            "outcome": None if strike.outcome is None else strike.outcome.name.lower(),
            "damage": strike.total,
            "by_type": {name: sum(each.taken for each in own) for name, own in _by_type(strike.counted())},
            "saves": [
                self._json(each._replace(place=strike.place, target=strike.target)) for each in strike.saves
            ],
        }

    def _who(self) -> _Words:
        """Such as "Owlbear · Rend → ogre"."""
        plan = self._plan
        names = [] if is_typed(plan.who.creature) else [*dict.fromkeys(each.name for each in plan.actions)]
        who = f"{plan.who.copies} × {plan.who.name}" if plan.who.copies > 1 else plan.who.name
        parts = (who[:1].upper() + who[1:], "" if names[1:] else "".join(names), plan.label.replace("_", " "))
        words = _dotted(*([label(each)] for each in parts if each))
        is_one = len(plan.targets) == 1 and plan.targets[0].name
        return [*words, " → " if words else "→ ", label(plan.targets[0].name)] if is_one else words

    def _attack(self, strikes: Sequence[Strike], *, is_alone: bool) -> Iterator[Block]:
        """One attack of several, or an area with a line for each target."""
        action = self._plan.actions[strikes[0].place]
        is_named = len({each.name for each in self._plan.actions}) > 1 and not is_typed(
            self._plan.who.creature
        )
        name: _Words = [label(action.name)] if is_named else []
        is_shared = len(strikes) > 1
        if is_shared and not is_alone:
            yield _dotted(name, _area_headline(strikes))
        if is_shared and (dice := self._damage_dice(max(strikes, key=lambda each: len(each.dice)))):
            yield SmallPrint([Detail(dice)])
        for strike in strikes:
            target = self._plan.targets[strike.target].name if self._plan.targets[1:] else ""
            verdict = self._verdict(strike)
            yield _dotted(
                [bold(verdict)] if verdict else [],
                self._amount(strike),
                [] if is_shared else name,
                [label(target)] if target else [],
            )
            yield from self._details(strike, with_damage_dice=not is_shared)

    def _details(self, strike: Strike, *, with_damage_dice: bool) -> Iterator[Block]:
        cases = [f"{n:,} {_CASES[case]}" for case, n in strike.otherwise.items() if n]
        if cases:
            yield f"Or {listed(cases, 'or')}"
        dice = self._damage_dice(strike) if with_damage_dice else []
        if small := _dotted(self._d20(strike), dice, *([each] for each in _changes(strike.damage))):
            yield SmallPrint([Detail(small)])
        for save in strike.saves:
            assert isinstance(save.attack.aim, Save)
            lead = save_words(save.attack.aim)
            verdict = f"{lead} or" if save.outcome is None else f"{lead}: {_SAVES[save.outcome].lower()},"
            yield f"+ {verdict} {_damage_words(save.damage)}"
            yield from self._details(save._replace(target=strike.target), with_damage_dice=True)

    def _verdict(self, strike: Strike) -> str:
        aim, die = strike.attack.aim, strike.die
        if isinstance(aim, Save):
            return save_words(aim) if strike.outcome is None else _SAVES[strike.outcome]
        if die and strike.outcome is None:
            return f"{die.total:,} to hit" + (f", natural {die.natural}" if die.natural in (1, 20) else "")
        return _ATTACKS[strike.outcome] if strike.outcome is not None and (die or not strike.outcome) else ""

    def _amount(self, strike: Strike) -> _Words:
        return [_damage_words(damage)] if (damage := [*strike.counted()]) else []

    def _d20(self, strike: Strike) -> _Words:
        aim, die = strike.attack.aim, strike.die
        if not die:
            is_changed = strike.attack.advantage is not Advantage.NONE
            is_worse = strike.attack.advantage is Advantage.WORST_OF_TWO
            return [f"It saves with {'dis' * is_worse}advantage"] if is_changed else []
        dice = [*breakdown(die.roll, most_dice=self._most_dice).parts]
        total = f" = {die.total:,}" if die.total != die.natural or die.roll.pools[1:] else ""
        if isinstance(aim, FlatChance):
            return [*dice, f" vs {percent(aim.chance)}"]
        if isinstance(aim, Save):
            return [save_words(aim)] if self._hides else [*dice, total, f" vs {save_words(aim)}"]
        ac = self._plan.targets[strike.target].creature.ac
        return [*dice, total, "" if ac is None or self._hides else f" vs AC {ac}"]

    def _damage_dice(self, strike: Strike) -> _Words:
        words: _Words = []
        is_by_type = len({name for name, _ in strike.dice}) > 1
        for name, roll in strike.dice:
            bare = roll._replace(expression=roll.expression._replace(tree=_bare(roll.expression.tree)))
            words += [" + "] if words else []
            words += [
                *breakdown(bare, most_dice=self._most_dice).parts,
                f" {name}" if is_by_type and name else "",
            ]
        is_doubled = strike.outcome is Outcome.CRITICAL and strike.attack.rules is Rules.PATHFINDER
        words += [", doubled" + (" before the extra dice" if strike.attack.on_critical else "")] * (
            is_doubled and bool(words)
        )
        riders = round_to_roll(self._plan.who.creature, self._plan.actions).once if strike.has_rider else ()
        names = [] if is_typed(self._plan.who.creature) else [each.name for each in riders]
        return [*words, ", with ", label(listed(names))] if names else words

    def _totals(self) -> Iterator[Line]:
        """For each target that was attacked several times among others, or whose hit points were typed."""
        rolled, targets = self._rolled, self._plan.targets
        for place, (target, hp) in enumerate(zip(targets, rolled.hit_points, strict=True)):
            strikes, hp = rolled.at(place), None if self._hides else hp
            if hp is None and not (targets[1:] and strikes[1:]):
                continue
            taken = sum(each.total for each in strikes)
            is_sure = all(each.outcome is not None for each in strikes)
            left = (
                "" if hp is None else ", and drops" if taken >= hp else f": {hp - taken:,} of {hp:,} hp left"
            )
            yield [label(target.name or "The target"), f" takes {'' if is_sure else 'up to '}{taken:,}{left}"]


def _headline(strikes: Sequence[Strike]) -> _Words:
    total = sum(each.total for each in strikes)
    if any(each.outcome is None for each in strikes):
        return [f"{total:,} damage if they land" if total else f"{len(strikes)} attacks"]
    aimed = [each for each in strikes if each.die and not isinstance(each.attack.aim, Save)]
    hits = sum(each.outcome is not Outcome.MISS for each in aimed)
    return _dotted([f"{total:,} damage"], [f"{hits} of {len(aimed)} hit"] if aimed else [])


def _area_headline(strikes: Sequence[Strike]) -> _Words:
    """The one roll of the damage, before any save or defence, and how many it caught in full."""
    aim, rolled = strikes[0].attack.aim, Counter[str]()
    if not isinstance(aim, Save):
        return _headline(strikes)
    for name, roll in max((each.dice for each in strikes), key=len):
        rolled[name] += roll.total
    failed = sum(each.outcome is not None and each.outcome >= Outcome.HIT for each in strikes)
    is_sure = all(each.outcome is not None for each in strikes)
    return _dotted(
        [_amounts(+rolled)] if rolled else [], [f"{failed} of {len(strikes)} fail"] if is_sure else []
    )


def _bare(node: Node | SystemCall) -> Node | SystemCall:
    """The same dice without their labels, or brackets that change nothing, which a phone has no room for."""
    if isinstance(node, SystemCall) or not isinstance(node := unwrap(node), Sum):
        return node
    terms = zip(node.terms, node.signs, strict=True)
    return node._replace(terms=tuple(cast(Node, _bare(term)) if sign > 0 else term for term, sign in terms))


def _by_type(damage: Iterable[Dealt]) -> Iterable[tuple[str, list[Dealt]]]:
    types: dict[str, list[Dealt]] = {}
    for each in damage:
        types.setdefault(each.type, []).append(each)
    return types.items()


def _damage_words(damage: Sequence[Dealt]) -> str:
    return _amounts({name: sum(each.taken for each in own) for name, own in _by_type(damage)})


def _amounts(by_type: dict[str, int]) -> str:
    """Such as "9 slashing", or "14 (9 slashing + 5 fire)"."""
    dealt = {name: n for name, n in by_type.items() if n}
    if not dealt:
        return "no damage"
    parts = [f"{n:,} {'damage' if name in (UNTYPED, MIXED) else name}" for name, n in dealt.items()]
    return f"{sum(dealt.values()):,} ({' + '.join(parts)})" if parts[1:] else parts[0]


def _changes(damage: Iterable[Dealt]) -> Iterator[str]:
    for name, rolled, taken, resisting in damage:
        if taken != rolled:
            cause = "immune" if resisting.is_immune else "resisted" if taken < rolled else "vulnerable"
            yield f"{rolled:,} {name}".strip() + f" → {taken:,}, {cause}"


def _dotted(*parts: Sequence[str | Span]) -> _Words:
    words: _Words = []
    for part in filter(any, parts):
        words += [" · ", *part] if words else part
    return words


def _notes(plan: Plan, *, hides: bool) -> Iterator[Line]:
    if (own := plan.replaced_bonus) is not None:
        was: Part = f"{own:+}" if isinstance(own, int) else code(own)
        yield ["The typed bonus replaces its own ", was, ". To add to that, type ", code("plus:2"), "."]
    named: list[Target] = [
        Target(plan.who.name, plan.who.creature, plan.who.book),
        *([] if hides else plan.targets),
    ]
    books = {each.book.value for each in named if each.book}
    if books:
        yield f"From the {listed([*map(str, sorted(books))])} rules"


def _tone(strikes: Sequence[Strike]) -> Tone:
    """Only attack rolls have a colour, since a save is good news for one side and bad for the other."""
    outcomes = {each.outcome for each in strikes if isinstance(each.attack.aim, AttackRoll)}
    if outcomes & {Outcome.HIT, Outcome.CRITICAL}:
        return Tone.GOOD
    return Tone.BAD if outcomes == {Outcome.MISS} else Tone.PLAIN
