"""Hypothesis strategies for any creature that the checks pass, with names chosen to be mistaken."""

from dataclasses import fields

from hypothesis import strategies as st

from dice_core.creatures.actions import Action, Cost, Pool, Reaction, Refill, Rider
from dice_core.creatures.checks import REPEATABLE
from dice_core.creatures.conditions import Affliction, Condition, Ends, Figure, Regurgitation, Save, Shift
from dice_core.creatures.creature import Casting, Creature, KnownSpell, Regeneration, Resolve
from dice_core.creatures.damage import Resistance
from dice_core.creatures.rules import Ability

AWKWARD = (
    "Bite|Claw|Claws|claw|Fire|Prone|ranged|reaction|nothing|Plus|Plus One|Saves|Uses|AC|HP 5|level|"
    "Bite or Claw|Bite (Wolf or Hybrid)|Slam (a, b)|2 Claw|1d6|a: b|a; b|Mr. X.|- x|**x**|`x`|“x”|costs Bite|"
    "Hunter’s Mark|  x|a\\b|(|all|nonmagical fire|fire 5|undead|Large giant|1/2|AC 15, HP 3|"
)
names = st.sampled_from(AWKWARD.split("|")) | st.text(max_size=6)
dice = st.sampled_from(
    (
        *(
            "5",
            "+5",
            "-1",
            "1d6",
            "d8",
            "2D6",
            "1d8+4 slashing + 2d6 fire",
            "(3d10/2) fire",
            "1d8  +  3",
            "3 acid",
        ),
        *("max(1,1d4-1)", "2d6[fire]", "1d8+3 radiant mace", "1d6 # a, b", "1d6−1", "2*1d4", "4d6kh3", "d%"),
        *("sneak", "long sword", "1d8+sneak", "prone", "1d{1,2,3}"),
    )
)
small = st.integers(0, 6)
signed = st.integers(-9, 30)


def rows(items, most=3):
    return st.lists(items, max_size=most).map(tuple)


def sparse(make, required=(), **known):
    """Any field may keep its default. One that is not `known` is drawn by its type, so none is missed."""
    each = {field.name: known.get(field.name) for field in fields(make)}
    each |= {field.name: st.from_type(field.type) for field in fields(make) if field.name not in known}
    always = {name: each.pop(name) for name in required}
    return st.fixed_dictionaries(always, optional=each).map(lambda values: make(**values))


conditions = rows(st.sampled_from(Condition))
saves = st.builds(Save, signed, ability=..., halves=..., immunizes=...)
afflictions = st.builds(
    Affliction,
    conditions=conditions,
    ends=rows(st.sampled_from(Ends)),
    repeat=st.none() | saves,
    damage=st.just("") | dice,
    shifts=rows(st.builds(Shift, st.sampled_from(Figure), dice), 2),
    turns=small,
    occupies=...,
    regurgitation=st.none() | st.builds(Regurgitation, small, signed),
)
afflictions |= st.builds(
    Affliction, conditions=conditions, repeat=saves, is_stubborn=..., worsens_to=afflictions
)
resistances = rows(st.builds(Resistance, st.sampled_from(("fire", "all")) | names, small, st.booleans()))


@st.composite
def creatures(draw):
    pools = []
    for name in draw(st.lists(names, max_size=4, unique=True)):
        refill = draw(st.sampled_from(Refill))
        pools.append(Pool(name, draw(small), refill, draw(st.integers(1, 6)) * (refill is Refill.RECHARGE)))
    pool_names = [pool.name for pool in pools]
    spenders = st.sampled_from(pool_names) | names if pools else names
    costs = rows(st.builds(Cost, st.sampled_from(pool_names), st.integers(1, 2)), 2) if pools else st.just(())

    spells = rows(sparse(KnownSpell, ["name"], name=spenders, level=small, costs=costs))
    casting = sparse(
        Casting, ["dc", "to_hit"], dc=small, to_hit=signed, modifier=signed, level=small, spells=spells
    )
    castings = draw(rows(casting, 2))
    common = {"costs": costs, "spares": rows(names), "save": saves, "damage": dice, "affliction": afflictions}

    actions = []
    known = [spell.name for each in castings for spell in each.spells]
    for name in draw(st.lists(spenders.filter(lambda name: name not in known), max_size=3, unique=True)):
        earlier = st.sampled_from(known) if known else st.nothing()
        rider = sparse(
            Rider,
            name=names,
            boon=afflictions,
            slays_up_to=small,
            up_to=small,
            follow_up=earlier | st.just(""),
            **common,
        )
        action = sparse(
            Action,
            ["name"],
            name=st.just(name),
            steps=rows(st.lists(earlier, min_size=1, max_size=2).map(tuple)) if known else st.just(()),
            targets=st.integers(1, 9),
            to_hit=signed | dice,
            chance=st.sampled_from(("65%", "0.5", "3/20", "1")),
            critical_from=st.none() | st.integers(2, 20),
            fatal=small,
            again=st.sampled_from(REPEATABLE),
            cures=conditions,
            riders=rows(rider, 2),
            **dict.fromkeys(("deadly", "brutal", "miss", "healing"), dice),
            **common,
        )
        actions.append(draw(action))
        known.append(name)

    creature = sparse(
        Creature,
        ["pools", "actions", "casting"],
        pools=st.just(tuple(pools)),
        actions=st.just(tuple(actions)),
        casting=st.just(castings),
        reactions=rows(
            sparse(Reaction, ["name"], name=spenders, costs=costs, ac=signed, reduces=dice, counters=small), 2
        ),
        hp=st.integers(1, 500) | dice,
        modifiers=st.tuples(*[signed] * 6),
        saves=st.tuples(*[signed | dice] * 6),
        skills=rows(st.tuples(names, signed)),
        resolves=rows(
            st.builds(Resolve, rows(st.sampled_from(Ability)), conditions, st.booleans(), st.booleans())
        ),
        absorbs=rows(st.just("fire") | names),
        regeneration=st.builds(Regeneration, small, rows(st.just("fire") | names)),
        **dict.fromkeys(("name", "kind", "challenge"), names),
        **dict.fromkeys(("level", "hit_die", "relentless"), small),
        **dict.fromkeys(("ac", "initiative"), signed),
        **dict.fromkeys(("resistances", "immunities", "vulnerabilities"), resistances),
        **dict.fromkeys(("unmodelled", "idle", "assumed"), rows(names)),
    )
    return draw(creature)
