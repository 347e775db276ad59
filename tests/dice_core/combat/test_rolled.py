"""The roller of attacks and the exact odds agree, on every path that the roller can take."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from bot.features import CATALOG
from bot.features.attack.plan import read_plan
from bot.features.combat.weapons import weapons_of
from bot.framework.line import read_request
from dice_core import DiceError
from dice_core.combat import FightBudget, dropped
from dice_core.combat.d20 import Outcome
from dice_core.combat.rolled import Case, roll_attacks
from dice_core.creatures.actions import Action, Rider, When
from dice_core.creatures.conditions import Save
from dice_core.creatures.creature import Creature
from dice_core.creatures.damage import Resistance
from dice_core.creatures.rules import Ability, Rules
from dice_core.odds import Budget
from dice_core.options.saved import Saved
from tests.support.expressions import chances, every_path

POISON = Rider(save=Save(12, Ability.CON, halves=True), damage="1d3 poison")
CREATURES = {
    "asp": Creature(
        name="Asp", actions=(Action(name="Bite", to_hit=4, damage="1d2 piercing", riders=(POISON,)),)
    ),
    "viper": Creature(
        name="Viper",
        rules=Rules.PATHFINDER,
        actions=(Action(name="Fangs", to_hit=8, damage="1d2 piercing", riders=(POISON,)),),
    ),
    "thug": Creature(
        name="Thug",
        actions=(
            Action(name="Multiattack", steps=(("Knife",), ("Knife",))),
            Action(
                name="Knife",
                to_hit=3,
                damage="1 piercing",
                riders=(
                    Rider(damage="1 fire"),
                    Rider(name="Sneak Attack", when=When.SNEAK, once_a_turn=True, damage="1d2"),
                    Rider(when=When.CHARGING, damage="1d12"),
                ),
            ),
        ),
    ),
    "dwarf": Creature(
        name="Dwarf", ac=13, hp=3, saves=(0, -1, 3, 0, 0, 0), resistances=(Resistance("poison"),)
    ),
}
SAVED = Saved({"sword": "1d3+1 bonus:+5 crit:19"}, CREATURES, frozenset(CREATURES))


def request(command, text):
    return replace(read_request(CATALOG.split(command)[0], {"dice": text}), saved=SAVED)


def every_round(text):
    plan = read_plan(request("/attack", text), Budget())
    rounds = list(every_path(plan.roll))
    assert sum(chance for _, chance in rounds) == 1
    return rounds


def weapon(text):
    return weapons_of(request("/damage", text), FightBudget())[0][0]


def total(rolled):
    return sum(strike.total for strike in rolled.strikes)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "1d4+1 bonus:5 ac:15",
            "1d3-2 bonus:-1 ac:25",
            "1d3 bonus:30 ac:2 crit:none",
            "2d2kh1 bonus:2 ac:12 crit:18",
        ),
        *(
            "1d2 bonus:5 ac:15 adv:adv",
            "1d2 bonus:5 ac:15 adv:dis",
            "1 bonus:0 ac:17 adv:elven",
            "1d2 bonus:2+1d4 ac:15",
        ),
        *("1d4 hit:65%", "1d2 hit:1/8 miss:1", "1d2 hit:50% once:1d2", "2d3", "sword ac:14"),
        *(
            "1d2 bonus:5 ac:15 attacks:2 once:1d2",
            "1d2 & 1d3 bonus:7/2 ac:15",
            "1d3 bonus:5 ac:15 miss:1d2-1",
        ),
        *("1d3 bonus:5 ac:15 brutal:1d3-2 resist:yes", "1d2 slashing + 1d3 fire bonus:5 ac:15 resist:fire"),
        "1d3-2 cold + 1d2 fire + 1d2 acid bonus:5 ac:15 vulnerable:cold,fire resist:fire immune:acid",
        *(
            "1d3 slashing bonus:5 ac:9 resist:nonmagical",
            "1d3 slashing bonus:5 ac:9 resist:nonmagical magical:yes",
        ),
        "1d3 piercing bonus:5 ac:9 once:1d2 resist:piercing",
        *("2d3 dc:13 save:2", "2d3 dc:13 save:1d4 half:yes resist:yes", "1d4 dc:13 save:2 half:yes adv:dis"),
        *("1d3-2 bonus:9 ac:15 rules:pf2e", "1d2 bonus:9 ac:14 rules:pf2e attacks:2 agile:yes once:1"),
        *("1d2+1 bonus:9 ac:12 rules:pf2e deadly:d3", "1d2+1d2 bonus:9 ac:12 rules:pf2e fatal:d4 resist:2"),
        *(
            "1d2 bonus:0 ac:29 rules:pf2e",
            "1d2 bonus:20 ac:5 rules:pf2e",
            "2d3 dc:15 save:5 rules:pf2e vulnerable:3",
        ),
        *("asp foe:dwarf", "asp ac:12", "viper ac:12 save:4", "thug ac:12", "asp x2 ac:24"),
    ],
)
def test_the_damage_of_a_round(text):
    exact = weapon(text).matchup.round_damage()
    assert chances(every_round(text), total) == {value: exact.probability(value) for value in exact.pmf}


@pytest.mark.parametrize(
    "text",
    [
        "2d3 dc:13 save:2 half:yes hp:3 targets:2",
        "1d2 fire + 1d3 cold dc:13 save:2 resist:cold hp:1d2+1 targets:2",
        "1d4 dc:13 save:2 rules:pf2e hp:3 targets:2",
    ],
)
def test_an_area_rolls_its_damage_once(text):
    def drops(rolled):
        return sum(sum(rolled.damage_to(n).values()) >= hp for n, hp in enumerate(rolled.hit_points))

    rolled = chances(every_round(text), drops)
    assert [float(rolled[n]) for n in range(3)] == pytest.approx(
        dropped(weapon(text).matchup, 2, FightBudget())
    )


def test_the_outcomes_are_those_of_the_books():
    """Counted by hand, since the odds share the rules with the roller."""

    def outcomes(text):
        counts = chances(every_round(text), lambda rolled: rolled.strikes[0].outcome)
        return [20 * counts[each] for each in Outcome]

    assert outcomes("1 bonus:5 ac:15") == [9, 0, 10, 1]
    assert outcomes("1 bonus:9 ac:15 rules:pf2e") == [5, 0, 10, 5]
    assert outcomes("1 dc:15 save:5 rules:pf2e") == [1, 10, 8, 1]
    assert outcomes("1 bonus:5") == [1, 0, 0, 1]


def test_todays_changes_are_the_same_as_typing_them_in():
    exact = weapon("1d3+1 + 1d2 radiant bonus:5+1d4 crit:19 ac:16 resist:radiant").matchup.round_damage()
    rolled = chances(every_round("sword +1d4 to hit +1d2 radiant ac:16 resist:radiant"), total)
    assert rolled == {value: exact.probability(value) for value in exact.pmf}


@pytest.mark.parametrize(
    "text", ["1d2 bonus:4 attacks:2 once:1d2 miss:1", "1d2+1 bonus:8 rules:pf2e deadly:d2"]
)
def test_with_no_ac_the_table_can_settle_it_to_the_same_odds(text):
    def settled(rolled):
        damage, has_hit = 0, False
        for strike in rolled.strikes:
            margin = strike.die.total - 14
            degree = (
                (margin >= -9)
                + (margin >= 0)
                + (margin >= 10)
                + (strike.die.natural == 20)
                - (strike.die.natural == 1)
            )
            if "pf2e" in text:
                damage += strike.otherwise[Case.CRITICAL] if degree >= 3 else strike.total * (degree == 2)
            elif strike.outcome is Outcome.MISS or (strike.outcome is None and margin < 0):
                damage += strike.otherwise.get(Case.MISSED, strike.total)
            else:
                damage += strike.total if has_hit else strike.otherwise.get(Case.FIRST_HIT, strike.total)
                has_hit = True
        return damage

    exact = weapon(f"{text} ac:14").matchup.round_damage()
    assert chances(every_round(text), settled) == {value: exact.probability(value) for value in exact.pmf}


def test_a_chance_with_endless_digits_is_exact():
    plan = read_plan(request("/attack", "1 hit:1/3"), Budget())
    assert chances(every_path(plan.roll, Fraction(1, 10**6)), total)[1] == Fraction(333_333, 10**6)


def test_attacks_take_their_targets_in_turn_and_an_area_catches_all():
    attacker = Creature(name="Wyrm")
    claw, breath = (
        Action(name="Claw", damage="1 slashing"),
        Action(name="Breath", damage="5 fire", is_area=True),
    )
    targets = read_plan(request("/attack", "1 targets:2"), Budget()).defences
    rolled = roll_attacks(attacker, [claw, breath, claw, claw], targets, Random(1))
    assert Counter(rolled.damage_to(0)) == {"slashing": 2, "fire": 5}
    assert Counter(rolled.damage_to(1)) == {"slashing": 1, "fire": 5}


@pytest.mark.parametrize("text", ["9000d6 bonus:1 attacks:100", "1 dc:1 save:0 attacks:11 targets:100"])
def test_too_much_is_refused_before_a_die_is_thrown(text):
    plan, rng = read_plan(request("/attack", text), Budget()), Random(1)
    with pytest.raises(DiceError, match="more than"):
        plan.roll(rng)
    assert rng.getstate() == Random(1).getstate()
