"""Real Chromium, for the tests of the table."""

import pytest
from playwright.sync_api import sync_playwright
from table.driving import GM, launch
from table.phones import sharing


# Not for the whole session: Playwright keeps an event loop running, which other tests' asyncio.run would trip over.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser of its own, given Playwright's context options. A script error fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options})
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)


@pytest.fixture(scope="module")
def table_url(tmp_path_factory):
    """The GM's link to a table that a module's tests share. For one with a data folder of its own, use `serving`."""
    with sharing(tmp_path_factory.mktemp("data")) as url:
        yield url


@pytest.fixture
def gm(page, table_url):
    """A GM at the home screen."""
    return GM(page, table_url)
