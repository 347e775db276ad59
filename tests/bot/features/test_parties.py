"""/party, and a party's name in /encounter."""

from pathlib import Path

import pytest

from dice_core.importers.typed_lines.parties import with_members
from dice_core.options.saved import Saved

SAVED = Saved(parties={"heroes": "ana, brom", "iron_band": "3 orcs", "fire_and_ice": "imp", "wolf": "x"})


@pytest.mark.parametrize(
    ("side", "members"),
    [
        ("Heroes", "ana, brom"),
        ("the heroes?", "ana, brom"),
        ("heroes and 2 guards", "ana, brom; 2 guards"),
        ("ogre, my Iron Band, and heroes + imp", "ogre; 3 orcs; ana, brom; imp"),
        ("fire and ice with heroes", "imp; ana, brom"),
        *((same, same) for same in ("4 heroes level 5", "heroes level 5", "Grok heroes", "wolf", "ogre")),
    ],
)
def test_a_name_stands_for_its_members_only_as_a_whole_entry(side, members):
    assert with_members(side, SAVED._replace(creature_names=frozenset({"wolf"}))) == members


@pytest.fixture
def player(player):
    player.reply("/macro save axe 1d12+3")
    player.reply("/creature save brom axe bonus:5 hp:20 ac:15")
    player.reply("/party save heroes brom and Ana 1d8+2 bonus:4 hp:12 ac:13")
    return player


def wins(player, party):
    return player.json(f"/encounter {party} vs Brute 2d6 bonus:4 hp:40 ac:12")["party_wins"]


def test_a_party_fights_as_its_members_do_today(player):
    ana = "Ana 1d8+2 bonus:4 hp:12 ac:13"
    assert wins(player, "heroes") == wins(player, f"brom, {ana}")
    player.reply("/creature save brom axe bonus:5 hp:40 ac:15")
    assert wins(player, "brom and heroes") == wins(player, f"brom, brom, {ana}")


def test_a_party_inside_another_is_stored_as_its_members(player):
    player.reply("/party save Iron Band: heroes and 2 guards")
    player.reply("/party save heroes heroes, wizard 5")
    assert player.json("/party list")["me"] == {
        "heroes": "brom and Ana 1d8+2 bonus:4 hp:12 ac:13; wizard 5",
        "iron_band": "brom and Ana 1d8+2 bonus:4 hp:12 ac:13; 2 guards",
    }


def test_parties_are_exported_imported_and_forgotten(player):
    before = player.json("/privacy export")["parties"]
    Path("parties.txt").write_bytes(player.reply("/party export").download.content)
    player.reply("/party delete heroes")
    assert "No parties yet" in player.text("/party list")
    assert "Imported 1 party" in player.text("/party import parties.txt")
    assert player.json("/party list")["me"] == before != {}
    player.reply("/privacy delete confirm:yes")
    assert player.json("/party list")["me"] == {}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/party save band nobody and brom", "`nobody` is neither"),
        ("/party save band", "needs `members`"),
        (f"/party save {'band' * 70} ogre", "cannot be a name"),
        ("/party save brom ogre", "name of a saved creature"),
        ("/party save band brom scope:server", "`brom`"),
        ("/party save band ogre hidden:yes", "cannot be hidden"),
        ("/encounter 2 heroes vs ogre", "is a party"),
        ("/kill 1d8 bonus:5 foe:heroes", "is a party"),
    ],
)
def test_refusals(player, line, cause):
    assert cause in player.refusal(line)
