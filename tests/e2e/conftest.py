"""Real Chromium, the real Pyodide and the shipped models, with the site under a sub-path.

Every test fails on an uncaught error in a page, a breach of its policy, or a request that leaves the site.
"""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from foreword_builder.site.assembly import assemble
from tests.e2e.browsing import DEVICES, LAUNCH, wait_until_ready
from tests.e2e.hosting import Host
from tests.e2e.snapshots import Snapshot

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def site_files():
    return assemble()


@pytest.fixture(scope="session")
def site_host():
    host = Host()
    yield host
    host.stop()


@pytest.fixture(scope="session")
def site_url(site_host, site_files):
    return site_host.publish(site_files)


@pytest.fixture
def host():
    """An empty host of the test's own, to publish to, break and stop."""
    host = Host()
    yield host
    host.stop()


# Playwright keeps an event loop running in this thread, which must end before other folders' tests need one.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    browser = playwright.chromium.launch(**LAUNCH)
    yield browser
    browser.close()


@pytest.fixture(scope="package")
def snapshot(browser, site_url):
    return Snapshot(browser, site_url)


@pytest.fixture
def problems():
    """What went wrong in the test's pages. A test that expects a problem removes it."""
    found = []
    yield found
    assert not found


@pytest.fixture
def new_context(browser, problems):
    """Makes browser contexts, each with storage of its own."""
    contexts = []

    def check_request(request):
        if request.url.startswith(("http", "ws")) and not request.url.startswith("http://127.0.0.1:"):
            problems.append(f"a request left the site: {request.url}")

    def check_message(message):
        if message.type == "error" and "Content Security Policy" in message.text:
            problems.append(message.text)

    def new_context(device="desktop", **options):
        context = browser.new_context(**DEVICES[device] | options)
        context.on("weberror", lambda error: problems.append(error.error.stack or error.error.message))
        context.on("request", check_request)
        context.on("console", check_message)
        contexts.append(context)
        return context

    yield new_context
    for context in contexts:
        context.close()


@pytest.fixture
def visit(new_context, site_host, site_url, snapshot):
    """Opens the site in a new context, or as another tab of `context`.

    At `site_url` Python starts from a snapshot, in half the time. A test of a first visit has its own host.
    """

    def visit(device="desktop", *, ready=True, context=None, url=site_url, **options):
        page = (context or new_context(device, **options)).new_page()
        if url == site_url and len(page.context.pages) == 1:
            snapshot.give(page, site_host, f"foreword:{urlsplit(url).path}:")
        page.goto(url)
        if ready:
            wait_until_ready(page)
        return page

    return visit


@pytest.fixture
def desktop(visit):
    return visit("desktop")


@pytest.fixture
def phone(visit):
    return visit("phone")
