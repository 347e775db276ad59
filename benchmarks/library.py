"""The Python API, from text to answer, against each peer. Answers must agree."""

import math

import dice_core
from benchmarks import simulation
from benchmarks.fights import fights
from benchmarks.peers import time_in
from benchmarks.questions import KILLS, ODDS, ROLLS, SYSTEMS, short
from benchmarks.table import Row

SETUPS = {
    "Overkill": "from dice_core import *",
    "icepool": "from icepool import Die, Pool, Vector, d",
    "dyce": "from dyce import H, P, explode_n",
    "d20": "from d20 import roll",
    "SciPy": "from scipy.stats import chisquare",
}
_ROLLS_TIMED = 1000


def race(case, snippets, *, tolerance=1e-9, per=1):
    """`snippets` are by contestant. Only the fastest peer is shown."""
    results, patience = {}, 60
    for name, snippet in snippets.items():
        if result := time_in(name, SETUPS[name], snippet, patience):
            results[name] = result
            # Once a peer has answered, another matters only if it is about as quick.
            patience = patience if name == "Overkill" else 4 + 2 * result[0]
    ours, answer = results.pop("Overkill")
    for name, (_, theirs) in results.items():
        assert math.isclose(answer, theirs, rel_tol=tolerance), (case, name, answer, theirs)
    peer = min(results, key=lambda name: results[name][0])
    return Row(case, ours / per, peer, results[peer][0] / per)


def races(questions, snippets_for, name_of):
    return (race(name_of(each), snippets_for(each)) for each in questions)


def odds(question):
    text, icepool, dyce = question
    return {
        "Overkill": f"distribution({text!r}).mean",
        "icepool": f"({icepool}).mean()",
        "dyce": f"({dyce}).mean()",
    }


def kill(question):
    sides, plus, hp, hits = question
    text = f"1d{sides}+{plus}"
    horizon = len(dice_core.attacks_to_kill(text, hp=hp, hit=hits / 20).pmf)
    ours = f"attacks_to_kill({text!r}, hp={hp}, hit={hits / 20})"
    attack = f"Die([d({sides}) + {plus}, 0], times=[{hits}, {20 - hits}]).simplify()"
    return {
        "Overkill": f"(kill := {ours}).pmf[0] + kill.mean",
        "icepool": f"{attack}.time_to_sum({hp}, {horizon}).mean()",
    }


def system(question):
    text, outcome, icepool = question
    return {"Overkill": f"outcomes({text!r})[{outcome!r}]", "icepool": icepool}


def fairness(sides):
    counts = [40 + face * face % 11 for face in range(sides)]
    return {"Overkill": f"fairness('d{sides}', counts={counts}).p", "SciPy": f"chisquare({counts}).pvalue"}


def rolls():
    """The mean total stands in for the answer, so it only has to be close."""
    for text in ROLLS:
        for kind, number in (("repeated", "500"), ("new", "n")):
            one = f"str(r := roll({text!r}.format({number})))"
            snippet = f"sum(r.total for n in range({_ROLLS_TIMED}) if {one})"
            snippets = dict.fromkeys(("Overkill", "d20"), snippet)
            yield race(f"`{text.format('K')}`, {kind} text", snippets, tolerance=0.01, per=_ROLLS_TIMED)


def groups():
    for (title, target), questions in ODDS.items():
        yield title, target, races(questions, odds, lambda question: short(question[0]))
    yield (
        "Kill distribution",
        100,
        races(KILLS, kill, lambda q: f"`1d{q[0]}+{q[1]} hp:{q[2]} hit:{5 * q[3]}%`"),
    )
    yield "Game systems", 1, races(SYSTEMS, system, lambda question: f"`{question[0]}`")
    yield "Fairness", 1, races([6, 20, 200], fairness, lambda sides: f"counts of a d{sides}")
    yield "Large fights, from the line to the reply", None, fights()  # first, or its peaks inherit ours
    yield "Simulated fights", 20, simulation.throughput()
    yield "Simulated questions, beside 20,000 plain fights", 1, simulation.questions()
    yield "Roll and breakdown", 4, rolls()
