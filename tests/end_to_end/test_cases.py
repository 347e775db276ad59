"""Command lines whose answers came from icepool, SciPy, exact fractions and a separate simulator."""

import json
from functools import reduce

import pytest

from tests.support.player import ROOT

FOLDER = ROOT / "tests" / "cases"


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.jsonl")), ids=lambda file: file.stem)
def test_known_answers(player, file, monkeypatch):
    """In order, since a line may save what a later one uses."""
    monkeypatch.chdir(FOLDER)
    for line in file.read_text("utf-8").splitlines():
        check(player, json.loads(line))


def check(player, case):
    if "refused" in case or (case.get("or_refused") and player.shown(case["line"])[1].error):
        refusal = player.refusal(case["line"])
        assert case.get("refused", "") in refusal, case["line"]
        assert "without" not in case or case["without"] not in refusal, case["line"]
        return
    answer = player.json(case["line"])
    for path, expected in case["expect"].items():
        got = reduce(lambda at, key: at[int(key) if isinstance(at, list) else key], path.split("."), answer)
        if isinstance(expected, dict):
            low, high = expected["between"]
            assert low <= got <= high, (case["line"], path)
        elif expected is None:
            assert got is None, (case["line"], path)
        else:
            assert got == pytest.approx(expected, rel=1e-8, abs=0 if expected else 1e-12), (
                case["line"],
                path,
            )
