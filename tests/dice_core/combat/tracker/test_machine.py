"""Any run of changes, beside a plain ledger that is kept by other arithmetic."""

from copy import deepcopy
from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from dice_core import DiceError
from dice_core.combat.tracker import health, history, turns
from dice_core.combat.tracker.state import LiveFight
from dice_core.combat.tracker.stored import from_json, to_json
from dice_core.combat.tracker.view import json_of, view_of
from dice_core.creatures.creature import Creature
from dice_core.creatures.damage import Resistance

MASTER, PLAYERS = 1, (2, 3)
CREATURES = (
    Creature(name="Plain", ac=12),
    Creature(
        name="Salamander", ac=15, immunities=(Resistance("fire"),), vulnerabilities=(Resistance("cold"),)
    ),
    Creature(name="Ghost", ac=11, initiative=2, resistances=(Resistance("slashing", only_nonmagical=True),)),
)
FACTORS = {("Salamander", "fire"): 0, ("Salamander", "cold"): 2, ("Ghost", "slashing"): 0.5}
PICKS = st.integers(0, 99)


class Ledger:
    def __init__(self):
        self.rows, self.round = {}, 0  # by id
        self.acted = []  # in this round


class Tracker(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.fight, self.ledger, self.past = LiveFight(id=7, game_master=MASTER), Ledger(), []

    def pick(self, number):
        who = self.fight.scene.order[number % len(self.fight.scene.order)]
        self.remember()
        return who, self.ledger.rows[who.id]

    def remember(self):
        self.past = [*self.past, (self.fight.scene, deepcopy(self.ledger))][-history.STEPS_KEPT :]

    def record(self, scene):
        before = self.fight
        self.fight = history.record(before, scene, "news")
        assert self.fight.changes == before.changes + 1
        assert self.fight.turns == before.turns + (
            (scene.now, scene.turn) != (before.scene.now, before.scene.turn)
        )

    def change(self, who):
        self.record(self.fight.scene.having(who))

    def pass_turn(self):
        """Walks the order one place at a time, and counts conditions down as it passes where they began."""
        ledger = self.ledger
        able = [key for key, row in ledger.rows.items() if row["hp"] or row["state"] == "dying"]
        here = ledger.acted[-1] if ledger.acted else None
        later = sorted(ledger.rows[key]["place"] for key in able if here and ledger.rows[key]["place"] > here)
        there = later[0] if later else min(ledger.rows[key]["place"] for key in able)
        for row in ledger.rows.values():
            for words, (left, began) in [*row["marks"].items()]:
                if here is None:
                    passed = 0
                elif later:
                    passed = began is not None and here < began <= there
                else:
                    passed = 1 if began is None else (began > here) + (began <= there)
                row["marks"][words] = left - passed, began
                if left - passed <= 0:
                    del row["marks"][words]
        ledger.round += not later
        ledger.acted = [*ledger.acted, there] if later else [there]

    @precondition(lambda self: len(self.fight.scene.order) < 6)
    @rule(
        creature=st.sampled_from(CREATURES),
        initiative=st.integers(1, 4),
        hp=st.integers(1, 30),
        player=st.sampled_from((None, *PLAYERS)),
    )
    def enter(self, creature, initiative, hp, player):
        self.remember()
        arrival = turns.Arrival(creature.name, creature, initiative, hp, is_party=player is not None)
        self.fight, scene = turns.admit(self.fight, [arrival], player)
        self.record(scene)
        key = self.fight.arrivals
        self.ledger.rows[key] = {
            "kind": creature.name,
            "hp": hp,
            "most": hp,
            "temp": 0,
            "is_hero": player is not None,
            "state": "up",
            "saves": "",
            "marks": {},
            "place": (-initiative, -(creature.initiative or 0), key),
        }

    @precondition(lambda self: self.fight.scene.order)
    @rule(number=PICKS, amount=st.integers(0, 25), kind=st.sampled_from(["fire", "cold", "slashing", ""]))
    def damage(self, number, amount, kind):
        who, row = self.pick(number)
        taken = health.after_defences(self.fight.creature(who), {kind: amount}, is_magical=False)
        self.change(health.hurt(who, taken[kind]))
        was_down, spare, got_through = not row["hp"], 0, False
        for _ in range(int(amount * FACTORS.get((row["kind"], kind), 1))):
            got_through = got_through or not row["temp"]
            pool = "temp" if row["temp"] else "hp"
            spare += not row[pool]
            row[pool] = max(0, row[pool] - 1)
        if row["hp"] or not got_through or row["state"] == "dead":
            return
        row["saves"] += "f" * was_down
        is_killed = spare >= row["most"] or row["saves"].count("f") >= 3
        row["state"] = "down" if not row["is_hero"] else "dead" if is_killed else "dying"

    @precondition(lambda self: self.fight.scene.order)
    @rule(number=PICKS, amount=st.integers(1, 12), is_temporary=st.booleans())
    def heal(self, number, amount, is_temporary):
        who, row = self.pick(number)
        if is_temporary:
            self.change(health.with_temporary(who, amount))
            row["temp"] = max(row["temp"], amount)
        elif row["state"] == "dead":
            with pytest.raises(DiceError, match="is dead"):
                health.healed(who, amount)
            self.change(health.with_hp(who, 1))
            row.update(hp=1, state="up", saves="")
        else:
            self.change(health.healed(who, amount))
            row.update(hp=min(row["most"], row["hp"] + amount), state="up", saves="")

    @precondition(lambda self: any(each.is_dying for each in self.fight.scene.order))
    @rule(natural=st.sampled_from([1, 2, 9, 10, 19, 20]))
    def death_save(self, natural):
        who, row = self.pick([each.is_dying for each in self.fight.scene.order].index(True))
        self.change(health.after_death_save(who, natural))
        row["saves"] += {1: "ff", 2: "f", 9: "f"}.get(natural, "s")
        if natural == 20:
            row.update(hp=1, state="up", saves="")
        elif row["saves"].count("f") >= 3:
            row.update(state="dead")
        elif row["saves"].count("s") == 3:
            row.update(state="stable", saves="")

    @precondition(lambda self: self.fight.scene.order)
    @rule(number=PICKS, words=st.sampled_from(["prone", "on fire"]), rounds=st.integers(1, 3))
    def condition(self, number, words, rounds):
        who, row = self.pick(number)
        self.change(turns.marked(who, words, rounds, self.fight.scene.now))
        row["marks"][words] = rounds, self.ledger.acted[-1] if self.ledger.acted else None

    @precondition(lambda self: turns.can_go_on(self.fight.scene))
    @rule(times=st.integers(1, 4))
    def next_turn(self, times):
        for _ in range(times):
            self.remember()
            self.record(turns.next_turn(self.fight.scene))
            self.pass_turn()
            assert self.fight.scene.turn == self.ledger.acted[-1][-1]

    @precondition(lambda self: self.fight.scene.order)
    @rule(number=PICKS)
    def remove(self, number):
        who, _ = self.pick(number)
        was_acting = who.id == self.fight.scene.turn
        self.record(turns.remove(self.fight.scene, [who.id]))
        del self.ledger.rows[who.id]
        if was_acting and turns.can_go_on(self.fight.scene):
            self.pass_turn()

    @rule()
    def undo(self):
        before = self.fight
        with pytest.raises(DiceError):
            history.undo(before, PLAYERS[0])
        if not self.past:
            with pytest.raises(DiceError, match="nothing to take back"):
                history.undo(before, MASTER)
            return
        self.fight = history.undo(before, MASTER)
        scene, self.ledger = self.past.pop()
        assert self.fight.scene == scene
        assert self.fight.turns > before.turns or scene.turn == before.scene.turn  # an old button stays dead

    @invariant()
    def agrees_with_the_ledger(self):
        view, rows = view_of(self.fight, MASTER), self.ledger.rows
        assert view.round == self.ledger.round
        assert [each.id for each in view.order] == sorted(rows, key=lambda key: rows[key]["place"])
        assert len({each.name for each in view.order}) == len(rows)
        for each in view.order:
            row = rows[each.id]
            assert (each.figures.hp, each.figures.temporary_hp) == (row["hp"], row["temp"])
            assert each.health == row["state"] or row["state"] == "up"
            assert each.conditions == {words: left for words, (left, _) in row["marks"].items()}
        rounds = [each.now.round for each in self.fight.round_starts]
        assert rounds == [*range(view.round + 1 - len(rounds), view.round + 1)]

    @invariant()
    def is_stored_whole(self):
        assert from_json(to_json(self.fight)) == self.fight

    @invariant()
    def players_cannot_tell_it_from_one_with_other_foes(self):
        scene = self.fight.scene
        foes = (each for each in scene.order if not each.is_party)
        giants = (replace(e, max_hp=e.max_hp * 7, damage=e.damage * 7, temporary_hp=3) for e in foes)
        creatures = {key: replace(each, ac=30) for key, each in self.fight.creatures.items()}
        other = replace(self.fight, scene=scene.having(*giants), creatures=creatures)
        for viewer in (None, PLAYERS[0]):
            assert json_of(view_of(other, viewer)) == json_of(view_of(self.fight, viewer))

    @invariant()
    def can_forget_a_player(self):
        assert history.without_player(self.fight, PLAYERS[0]).people <= {MASTER, PLAYERS[1]}


TestTracker = Tracker.TestCase
TestTracker.settings = settings(max_examples=40, stateful_step_count=40)
