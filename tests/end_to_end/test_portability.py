"""What Windows lacks does not stop the tests or the benchmarks from loading."""

import subprocess
import sys

import pytest

from tests.support.player import ROOT

# psutil needs `resource` on Linux only, so it is loaded first.
WITHOUT_UNIX = "import sys, psutil, pytest; sys.modules['resource'] = None"


@pytest.mark.parametrize(
    "code",
    ["sys.exit(pytest.main(['--collect-only', '-qq']))", "import benchmarks.__main__"],
    ids=["tests", "benchmarks"],
)
def test_loading_needs_no_resource_module(code):
    command = [sys.executable, "-c", f"{WITHOUT_UNIX}; {code}"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
