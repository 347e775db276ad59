"""Command lines whose answers were worked out with icepool, SciPy and exact fractions."""

import json
from functools import reduce

import pytest

from tests.support.player import ROOT

FOLDER = ROOT / "tests" / "cases"
CASES = [
    json.loads(line)
    for file in sorted(FOLDER.glob("*.jsonl"))
    for line in file.read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["line"][:60])
def test_known_answer(player, case, monkeypatch):
    monkeypatch.chdir(FOLDER)
    if "refused" in case:
        assert case["refused"] in player.refusal(case["line"])
        return
    answer = player.json(case["line"])
    for path, expected in case["expect"].items():
        got = reduce(lambda at, key: at[int(key) if isinstance(at, list) else key], path.split("."), answer)
        if isinstance(expected, dict):
            low, high = expected["between"]
            assert low <= got <= high, path
        elif expected is None:
            assert got is None, path
        else:
            assert got == pytest.approx(expected, rel=1e-8, abs=0 if expected else 1e-12), path
