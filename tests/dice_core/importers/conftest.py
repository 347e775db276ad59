import pytest

from dice_core.fair import Expectation
from dice_core.importers.roll_logs import read_file


@pytest.fixture
def read():
    """Read text or bytes as an upload."""

    def read(content, dice="d6", **options):
        raw = content.encode() if isinstance(content, str) else content
        return read_file("log", raw, Expectation(dice), **options)

    return read
