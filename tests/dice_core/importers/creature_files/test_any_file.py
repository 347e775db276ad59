import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dice_core.creatures.spells import with_spells
from dice_core.creatures.stored import from_json, to_json
from dice_core.errors import DiceError
from dice_core.importers.creature_files import MOST_CHARACTERS, read_creatures
from tests.support import exports

DOCUMENTS = [
    exports.foundry_npc(),
    exports.foundry_character(),
    exports.pathfinder_npc(),
    exports.pathbuilder_character(),
    {"monster": [exports.fivetools_monster()]},
]
ODD_VALUES = st.one_of(
    st.sampled_from(
        [None, True, [], {}, [[]], [{}], {"a": 1}, "", "@mod", "1d6", "d0", "1/0", "²", "\ud800"]
    ),
    st.sampled_from([0, -1, 21, 10**6, 10**30, 0.5, float("nan"), float("inf")]),
    st.text(max_size=8),
)


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from places(value[key])


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.sampled_from(DOCUMENTS), st.lists(st.tuples(st.integers(0, 9999), ODD_VALUES), min_size=1, max_size=3)
)
def test_a_mutated_document_gives_a_creature_or_a_refusal(document, mutations):
    document = copy.deepcopy(document)
    found = list(places(document))
    for place, value in mutations:
        holder, key = found[place % len(found)]
        holder[key] = value
    try:
        creatures = read_creatures(json.dumps(document))
    except DiceError as error:
        assert error.reason.encode().endswith((b".", b"?"))
    else:
        assert all(with_spells(from_json(to_json(each))) == with_spells(each) for each in creatures)


@pytest.mark.parametrize("wrap", ["{}", "\ufeff{}\r\n", "```json\n{}\n```", "[{}]", "// mine\n{}"])
def test_json_is_read_however_it_was_saved(wrap):
    text = json.dumps(DOCUMENTS[0], indent=2).replace("\n", "\r\n")
    assert read_creatures(wrap.format(text)) == [exports.read(DOCUMENTS[0])]


def test_one_file_can_hold_a_document_on_each_line():
    names = [each.name for each in read_creatures("\n".join(map(json.dumps, DOCUMENTS)))]
    assert names == ["Bog Warden", "Bog Warden", "Ash Stalker", "Tamsin", "Reed Witch"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param(json.dumps(DOCUMENTS[0])[:400], "broken or cut short, at line 1", id="cut"),
        pytest.param('{"a":' * 100_000, "nested too deeply", id="deep"),
        pytest.param("x" * (MOST_CHARACTERS + 1), "at most 10,000,000 characters", id="long"),
        pytest.param(json.dumps([{}] * 1001), "more than 1,000 creatures", id="many"),
        pytest.param(json.dumps(DOCUMENTS[0] | {"type": "vehicle"}), "`vehicle`", id="vehicle"),
        pytest.param(
            json.dumps(exports.fivetools_monster(dex="high")), "`dex` should be a number", id="type"
        ),
        ('{"name": "Longsword", "type": "weapon", "system": {}}', "not a creature"),
        ('{"success": false}', "no character"),
        ("[]", "no creature"),
        ("Dear diary", "no creature"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(DiceError, match=cause):
        read_creatures(text)
