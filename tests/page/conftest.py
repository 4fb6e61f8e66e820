import shutil

import pytest

from tests.page import sites
from tests.page.hands import Visitor


@pytest.fixture(scope="module")
def browser():
    """Not kept for the session: while it lives, no other test can run an event loop."""
    if not shutil.which("chromium"):
        pytest.skip("chromium is not installed")
    with sites.chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def runtime():
    """The address of Pyodide's files, on an origin of their own."""
    if not sites.RUNTIME.is_dir():
        pytest.skip("Pyodide is not here: run `make runtime`")
    with sites.static(sites.RUNTIME) as url:
        yield url


@pytest.fixture
def visitor(browser):
    """Makes visitors, each with a browser profile of their own. None may meet an error in a script."""
    contexts, errors = [], []

    def new(by="mouse", hasty=False, **options):
        contexts.append(browser.new_context(**(sites.PHONE if by == "touch" else sites.DESK) | options))
        contexts[-1].set_default_timeout(60_000)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return Visitor(page, by, hasty)

    yield new
    for context in contexts:
        context.close()
    assert errors == []
