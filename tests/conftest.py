import os
import platform
import shutil
import subprocess
import sys
from random import Random
from unittest.mock import Mock

import pytest

from tests.records import NAMES, SHARED, even_review

_OUT_OF_BOUNDS = []


@pytest.fixture(autouse=True, scope="session")
def own_settings(tmp_path_factory):
    """No test reads the user's mail configuration or git identity."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.setenv("APPDATA", os.environ["XDG_CONFIG_HOME"])
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        for name in ("AUTHOR_NAME", "AUTHOR_EMAIL", "COMMITTER_NAME", "COMMITTER_EMAIL"):
            patch.delenv(f"GIT_{name}", raising=False)
        yield


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """Only a power cut could tell the difference."""
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture(autouse=True)
def known_seeds(monkeypatch):
    """The computer's seats play the same in every run of a test."""
    monkeypatch.setattr("secrets.randbits", Random(1880).getrandbits)


@pytest.fixture(autouse=True)
def quick_review(monkeypatch, request):
    """A real one takes half a minute at the end of each game."""
    if "real_review" not in request.fixturenames:
        monkeypatch.setattr("pbem.referee.review.make", even_review)


@pytest.fixture
def real_review():
    """Asking for this leaves the review as it is."""


@pytest.fixture(autouse=True, scope="session")
def programs_that_windows_may_lack():
    """There, a test that starts one of them is skipped."""
    lacking = [name for name in ("git", "bash", "age", "node") if sys.platform == "win32" and not shutil.which(name)]
    start = subprocess.Popen.__init__

    def start_or_skip(process, words, *more, **how):
        if words[0] in lacking:
            process._child_created = False
            pytest.skip(f"{words[0]} is not installed")
        start(process, words, *more, **how)

    with pytest.MonkeyPatch.context() as patch:
        if lacking:
            patch.setattr(subprocess.Popen, "__init__", start_or_skip)
        yield


def _watch(event, values):
    if _OUT_OF_BOUNDS and event in ("open", "subprocess.Popen"):
        named = [values[0]] if event == "open" else values[1]
        if any(str(word).startswith(tuple(_OUT_OF_BOUNDS)) for word in named):
            pytest.fail("A quick test must stand without ../shared. Use a game of our own, or mark it `needs_records`.")


def _stay_on_this_machine(event, values):
    if event == "socket.getaddrinfo" and values[0] not in (None, "localhost", "127.0.0.1", "::1"):
        pytest.fail(f"A test may reach only its own servers, and this one looks up {values[0]}.")


sys.addaudithook(_watch)
sys.addaudithook(_stay_on_this_machine)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """While a quick test or one of its fixtures runs, the records may not be opened."""
    if not item.get_closest_marker("slow"):
        _OUT_OF_BOUNDS.extend(f"{folder}{os.sep}" for folder in (SHARED, SHARED.resolve()))
    try:
        return (yield)
    finally:
        _OUT_OF_BOUNDS.clear()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("records"):
            item.add_marker(pytest.mark.slow)


def pytest_configure():
    """Debian 12's Wine lacks CopyFile2 and stops at a WMI query. The standard library can do without both."""
    if sys.platform == "win32":
        vars(sys.modules["_winapi"]).pop("CopyFile2", None)
        platform._wmi_query = Mock(side_effect=OSError)


def pytest_runtest_setup(item):
    if not NAMES and item.get_closest_marker("records"):
        pytest.skip("the recorded games are not in ../shared")
    if sys.platform == "win32" and item.get_closest_marker("unix"):
        pytest.skip("needs Unix")


def pytest_sessionfinish(session):
    """With NO_SKIPS set, as in CI, a test that could not run fails the suite."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, and NO_SKIPS is set.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
