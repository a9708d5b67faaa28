"""What the browser tests share, besides fixtures."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
# Starting Python takes seconds, and many more on a busy machine.
PATIENCE_MS = 90_000

# A system Chromium if there is one, else the one from `playwright install chromium`.
LAUNCH = {"executable_path": os.environ.get("CHROMIUM") or shutil.which("chromium")}

DEVICES = {
    "desktop": {"viewport": {"width": 1200, "height": 800}},
    "phone": {
        "viewport": {"width": 390, "height": 844},
        "device_scale_factor": 2,
        "is_mobile": True,
        "has_touch": True,
    },
}


def wait_until_ready(page):
    """Wait for Python's first answer, and fail at once with the page's own words if it cannot start."""
    page.locator("html:not([data-engine=loading])").wait_for(state="attached", timeout=PATIENCE_MS)
    state = page.locator("html").get_attribute("data-engine")
    assert state == "ready", page.locator("#status").inner_text()


def wait_until_kept_offline(page):
    expect(page.locator("html")).to_have_attribute("data-offline", "ready", timeout=PATIENCE_MS)


def expect_suggestions(page, text, expected):
    """Put `text` in the pad and wait for the strip to offer exactly the `expected` words."""
    page.locator("textarea").fill(text)
    for word in expected:
        expect(page.locator(f'[data-suggestion="{word}"]')).to_be_visible()
    expect(page.locator("[data-suggestion]")).to_have_count(len(expected))


def cached_paths(page):
    """The files that the site keeps for offline use."""
    keys = "caches.open(`foreword:${location.pathname}:files`).then((cache) => cache.keys())"
    return {
        url.removeprefix(page.url) for url in page.evaluate(f"{keys}.then((all) => all.map((r) => r.url))")
    }
