import asyncio
import time

from bot.runtime.throttle import Pacer


async def test_after_a_huge_roll_others_go_first():
    pacer, finished = Pacer(), []

    def huge():
        until = time.thread_time() + 0.03
        while time.thread_time() < until:
            pass
        finished.append("hog")

    await asyncio.gather(
        pacer.run(1, huge), pacer.run(1, huge), pacer.run(2, lambda: finished.append("other"))
    )
    assert finished == ["hog", "other", "hog"]
