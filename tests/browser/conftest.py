"""One server and one Chromium for all browser tests: `pytest -m browser`."""

import pytest

from tests.browser import driver


def pytest_ignore_collect(config):
    """Without the mark these files are not imported, so the other tests need no Playwright."""
    return config.getoption("markexpr") == "not browser" or None


@pytest.fixture(scope="session")
def server():
    with driver.serving() as server:
        yield server


@pytest.fixture(scope="session")
def browser():
    if not driver.find_chromium():
        pytest.skip("needs Chromium on the PATH, or its path in CHROMIUM")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture
def visitor(browser, server):
    """Every test also checks that the page asked no other host for anything and did not crash."""
    visitor = driver.Visitor(browser, server.url)
    yield visitor
    crashes = visitor.crashes.count()
    visitor.context.close()
    assert not crashes, server.log.read_text()
    assert visitor.outside_requests == []
