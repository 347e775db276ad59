"""How long the largest fights take, from the typed line to the reply, and how much memory.

Each line runs in a process of its own. Peak memory is that of the whole process once it has drawn
the chart too.
"""

import os
import sys
import time
from multiprocessing import get_context

import psutil

from benchmarks.table import Row

HERO = "2d6+5 bonus:9 attacks:2 hp:150 ac:18"
LINES = {
    "1d6 against 10,000 hp": "/kill 1d6 hp:10000",
    "1d6 against 100,000 hp": "/kill 1d6 hp:100000",
    "four against four": "/encounter 1d8+4 bonus:6 attacks:2 hp:44 ac:18; 1d8+3 bonus:6 hp:38 ac:18; "
    "1d6+4 bonus:7 once:3d6 hp:33 ac:15; 2d10 bonus:7 hp:27 ac:12 foes: 4x 2d8+2 bonus:4 hp:27 ac:16",
    "six heroes against 5 × 300 hp": f"/encounter 6x {HERO} foes: 5x 2d10+8 bonus:11 attacks:2 hp:300 ac:19",
    "six heroes against 1 × 1,500 hp": f"/encounter 6x {HERO} foes: 4d10+10 bonus:14 attacks:3 hp:1500 ac:19",
    "six heroes against 100 × 15 hp": f"/encounter 6x {HERO} foes: 100x 1d6+2 bonus:4 hp:15 ac:13",
    "simulated: a million dragon fights": "/encounter level 11 vs young red dragon fights:1000000",
    "simulated: 8 against 50": "/encounter 8 level 7 heroes vs 40 gnolls, 8 worgs and 2 hill giants",
    "simulated: a range of twelve": "/encounter level 4 vs 1..12 ghouls",
}
REPEATS = 5
LONG_ENOUGH = 1.0  # seconds; anything slower is timed once


def measure(line: str) -> tuple[float, float]:
    """The best time in seconds, and the peak memory in MB."""
    from bot.features import CATALOG
    from bot.framework.reply import Run
    from bot.frontends.terminal.context import TerminalSession
    from bot.presentation.png import draw
    from dice_core.notation import parse_rolls

    session = TerminalSession(None)
    CATALOG.split(line)  # imports the command
    times: list[float] = []
    while len(times) < REPEATS and sum(times) < LONG_ENOUGH:
        parse_rolls.cache_clear()
        start = time.perf_counter()
        reply, _ = session.answer(Run(line))
        times.append(time.perf_counter() - start)
    draw(reply.chart)
    return min(times), _peak_bytes() / 1e6


def _peak_bytes() -> int:
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    import resource  # Windows has none

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def fights():
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in a worker
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name, line in LINES.items():
            seconds, megabytes = pool.apply(measure, (line,))
            yield Row(name, seconds, f"peak {megabytes:.0f} MB")
