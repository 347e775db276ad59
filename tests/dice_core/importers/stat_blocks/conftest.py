from pathlib import Path

import pytest

BLOCKS = sorted(Path(__file__).with_name("blocks").glob("*.txt"))


@pytest.fixture(scope="session")
def blocks():
    return {path.stem: path.read_text(encoding="utf-8") for path in BLOCKS}


@pytest.fixture(params=[path.stem for path in BLOCKS])
def block(request, blocks):
    return blocks[request.param]
