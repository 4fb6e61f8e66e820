"""The quick tests pass in a clone with nothing beside it, because they may not touch the records."""

import subprocess
import sys

import pytest

from tests.records import SHARED, record


def test_a_quick_test_may_not_open_the_records():
    with pytest.raises(pytest.fail.Exception, match="must stand without"):
        record("real-site")


@pytest.mark.unix  # Windows gives the hook a command as one string
def test_nor_hand_them_to_a_program():
    with pytest.raises(pytest.fail.Exception, match="must stand without"):
        subprocess.run([sys.executable, SHARED / "conform"])
