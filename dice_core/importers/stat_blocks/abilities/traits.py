"""Clauses of abilities that are always on, of those that add to attacks, and of reactions."""

import re
from dataclasses import replace

from dice_core.creatures.actions import LEGENDARY_RESISTANCE, Pool, Reaction, When
from dice_core.creatures.creature import Regeneration, Trait
from dice_core.importers.stat_blocks.abilities.clauses import Clauses, Unread
from dice_core.importers.stat_blocks.abilities.draft import Draft
from dice_core.importers.stat_blocks.abilities.effects import attack_named
from dice_core.importers.stat_blocks.words import DAMAGE_TYPE

TRAITS = Clauses[Draft]()

_ADVANTAGE = r"self has advantage on (?:an |melee )?attack rolls?"
_ALLY_NEAR = r"it is within 5 feet of an ally of self that isn't incapacitated"
_TRAITS = {
    rf"{_ADVANTAGE} against a creature if at least one of (?:self's|its) allies is within 5 feet of it "
    r"and the ally isn't incapacitated": Trait.PACK_TACTICS,
    rf"{_ADVANTAGE} against any creature that doesn't have all its hit points": Trait.BLOOD_FRENZY,
    rf"while bloodied, {_ADVANTAGE}|{_ADVANTAGE} while it is bloodied": Trait.BLOODIED_FURY,
    rf"(?:during its first turn|in the first round of (?:a )?combat), {_ADVANTAGE} against any creature "
    r"that hasn't taken a turn(?: yet)?": Trait.AMBUSHER,
    rf"{_ADVANTAGE} against any creature grappled by it": Trait.GRAPPLER,
    r"self can \w+ only it and has advantage on attack rolls to do so": Trait.GRAPPLER,
    r"at the start of its turn, self can gain advantage on all melee weapon attack rolls<words>, "
    r"but attack rolls against it have advantage until the start of its next turn": Trait.RECKLESS,
    r"^self is invisible$": Trait.INVISIBLE,
    r"attack rolls against self (?:are made with|have) disadvantage": Trait.BLURRED,
    r"self has advantage on saves against spells(?: and (?:other )?magical effects)?": Trait.MAGIC_RESISTANCE,
    r"if self is subjected to an effect that allows it to make a dexterity save to take only half damage, "
    r"(?:self|it) instead takes no damage if it succeeds.* if it fails": Trait.EVASION,
    r"if damage reduces self to 0 hit points, it (?:must make|makes) a constitution save "
    r"(?:with a dc of|\(dc) 5 ?(?:\+|plus) ?the damage taken.* radiant or from a critical hit": (
        Trait.UNDEAD_FORTITUDE
    ),
}


@TRAITS.on_each(_TRAITS)
def _trait(trait: Trait, draft: Draft, match: re.Match[str]) -> None:
    if draft.action.costs:  # then it is not always on
        raise Unread(match[0])
    draft.gain(trait)


@TRAITS.on(
    r"^self can't be affected or detected by spells of \w+ level or lower<words>$",
    r"^self automatically succeeds on saves against spells.*",
)
def _better_than_magic_resistance(draft: Draft, match: re.Match[str]) -> None:
    draft.gain(Trait.MAGIC_RESISTANCE)
    draft.is_partial = True


@TRAITS.on(r"if self fails a save, it can choose to succeed instead")
def _legendary_resistance(draft: Draft, match: re.Match[str]) -> None:
    if not draft.pools:
        raise Unread("no number of uses")
    draft.become(pools=(*draft.creature.pools, Pool(LEGENDARY_RESISTANCE, draft.pools[0].size)))


@TRAITS.on(r"self's weapon attacks are magical")
def _magic_weapons(draft: Draft, match: re.Match[str]) -> None:
    actions = draft.creature.actions
    draft.become(actions=tuple(a if a.to_hit is None else replace(a, is_magical=True) for a in actions))


@TRAITS.on(
    r"self regains (?P<amount>\d{1,3}) hit points at the start of (?:its turn|each of its turns)"
    r"(?: if it has at least 1 hit point)?(?: and isn't in sunlight or running water)?"
)
def _regeneration(draft: Draft, match: re.Match[str]) -> None:
    draft.become(regeneration=Regeneration(int(match["amount"])))


@TRAITS.on(
    rf"if self takes (?P<banes>(?:{DAMAGE_TYPE})(?:<or>(?:{DAMAGE_TYPE}))*) damage"
    r"(?: or damage from holy water)?, this trait doesn't function (?:at the start of|on) "
    r"(?:self's|its) next turn"
)
def _banes(draft: Draft, match: re.Match[str]) -> None:
    if not draft.creature.regeneration:
        raise Unread(match[0])
    banes = tuple(re.findall(DAMAGE_TYPE, match["banes"]))
    draft.become(regeneration=replace(draft.creature.regeneration, banes=banes))


@TRAITS.on(
    r"if self takes (?P<most>\d{1,3}) damage or less that would reduce it to 0 hit points, "
    r"it is reduced to 1 hit point instead"
)
def _relentless(draft: Draft, match: re.Match[str]) -> None:
    draft.become(relentless=int(match["most"]))


@TRAITS.on(
    r"^if self moves at least \d+ feet straight toward a (?:target|creature) and then hits it with "
    r"(?:an?|its) (?P<attack>[\w ]+?)(?: attack)? on the same turn"
)
def _charge(draft: Draft, match: re.Match[str]) -> None:
    draft.aim()
    draft.lent_to = (attack_named(draft, match["attack"]),)
    draft.provided(when=When.CHARGING)


@TRAITS.on(
    r"^(?:once per turn, )?self deals an extra <damage> when it hits a target with a weapon attack and has "
    rf"advantage on the attack roll, or when {_ALLY_NEAR} and self doesn't have disadvantage on the "
    r"attack roll",
    r"^once per turn, self can deal an extra <damage> to a creature it hits with a weapon attack if "
    rf"{_ALLY_NEAR}",
)
def _opportunist(draft: Draft, match: re.Match[str]) -> None:
    draft.aim()
    draft.lent_to = tuple(each.name for each in draft.creature.actions if each.to_hit is not None)
    when = When.SNEAK if "advantage" in match[0] else When.ALLY
    draft.branch(when=when, once_a_turn=True, damage=match["damage"])


@TRAITS.on(
    r"^(?:response: )?self adds (?P<ac>\d\d?) to its ac against (?:one melee attack that would hit it"
    r"|(?:that|the) attack, possibly causing (?:it|the attack) to miss)"
)
def _parry(draft: Draft, match: re.Match[str]) -> None:
    only_melee = draft.is_against_melee or "melee" in match[0]
    parry = Reaction(name=draft.action.name, costs=draft.action.costs, only_melee=only_melee)
    draft.react(replace(parry, ac=int(match["ac"])))


@TRAITS.on(
    r"^(?:when an attacker (?:that )?self can see hits it with an attack, )?self "
    r"(?:can use its reaction to )?halves? the "
    r"(?:attack's damage against it|damage that it takes from an attack that hits it)",
    r"^response: self halves the damage \(round down\) it takes from that attack",
)
def _dodge(draft: Draft, match: re.Match[str]) -> None:
    draft.react(Reaction(name=draft.action.name, costs=draft.action.costs, halves=True))


@TRAITS.on(r"^trigger: self is hit by an? (?P<melee>melee )?attack roll(?: while holding a weapon)?$")
def _trigger(draft: Draft, match: re.Match[str]) -> None:
    draft.is_against_melee = bool(match["melee"])


TRAITS.ignore(
    r"^(?:to do so, )?self must (?:be able to )?see the attacker(?: and be wielding a melee weapon)?",
    r"^on a success(?:ful save)?, self drops to 1 hit point instead",
    r"^it can't use this trait if it is incapacitated",
    r"(?!self's weapon attacks are magical).*\(included in the attacks?\)$",
    # Whoever is not a hero is out of a fight at 0 hit points.
    r"^self dies only if it starts its turn with 0 hit points and doesn't regenerate",
)
